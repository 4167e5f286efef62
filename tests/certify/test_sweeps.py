import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import verify

QUESTION = verify.Question("minimax", "bayes(1)")
EXPECTED = [(5, "fails"), (6, "holds"), (7, "holds")]


def test_a_sweep_reports_progress_and_keeps_its_order():
    ticks = []
    found = verify.sweep(QUESTION, range(7, 4, -1), advance=lambda: ticks.append(1))
    assert [(each.n, each.verdict) for each in found] == EXPECTED[::-1]
    assert len(ticks) == 3


def test_a_callers_executor_is_used_and_left_running():
    with ThreadPoolExecutor(3) as executor:
        found = verify.sweep(QUESTION, range(5, 8), executor=executor)
        assert executor.submit(int, "1").result() == 1
    assert [(each.n, each.verdict) for each in found] == EXPECTED


def test_a_stuck_worker_is_killed(monkeypatch):
    monkeypatch.setattr("verify.certify.monotone.sign_table", lambda *_: time.sleep(600))
    (found,) = verify.sweep(verify.Question("monotone", "0", timeout=0.1), [3])
    assert (found.verdict, found.method) == ("undecided", "timeout")


def test_bad_input_names_its_n():
    with pytest.raises(verify.InputError, match="at n = 5: undefined"):
        verify.sweep(verify.Question("monotone", "1/(n-5)"), range(4, 7))


def test_ctrl_c_stops_a_sweep_and_its_workers():
    script = (
        "import contextlib, verify.cli, verify.cli.certify as c\n"
        "c.progress = lambda *_: contextlib.nullcontext(lambda: print(flush=True))\n"
        "verify.cli.main(['certify', 'bayes(1)', '--n', '6..20000', '--minimax'])"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        [sys.executable, "-c", script], start_new_session=True, preexec_fn=restore, **pipes
    ) as run:
        run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        _, err = run.communicate(timeout=60)  # the pipes close only when every worker is gone
    assert (run.returncode, err.decode().strip()) == (130, "ebverify: interrupted")


def test_a_dask_cluster(ebverify):
    distributed = pytest.importorskip("distributed")
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        address = cluster.scheduler_address
        status, out, _ = ebverify(
            "certify", "bayes(1)", "--n", "5..7", "--minimax", "--json", "--scheduler", address
        )
    assert status == 1
    assert [(each["n"], each["verdict"]) for each in json.loads(out)] == EXPECTED


def test_a_scheduler_without_dask_is_bad_input(ebverify, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = ebverify("certify", "0", "--n", 3, "--minimax", "--scheduler", "unused")
    assert status == 2 and "ebverify[dask]" in err
