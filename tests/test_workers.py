"""Time limits, worker processes, and how a command ends."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from verify import workers

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def misbehave(how):
    if how == "hangs":
        while True:
            with suppress(BaseException):
                time.sleep(600)
    if how == "dies":
        os._exit(7)
    return os.getpid()


def test_a_task_that_hangs_or_dies_spoils_only_itself():
    ticks = []
    tasks = ["fine", "fine", "hangs", "dies", "fine"]
    first, second, hung, dead, last = workers.each(
        misbehave, tasks, 0.3, jobs=1, advance=lambda: ticks.append(1)
    )
    assert first == second != last != os.getpid() and len(ticks) == 5
    assert isinstance(hung, workers.OutOfTime) and str(dead) == "exited with status 7"
    for pid in (first, last):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_each_job_has_a_worker():
    assert len(set(workers.each(misbehave, ["fine"] * 6, jobs=3))) == 3


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        workers.run(lambda: 1 / 0, float("inf"))


def test_what_was_told_survives_and_the_work_can_shorten_its_limit():
    def work():
        workers.tell("so far")
        workers.allow(0.01)
        while True:
            workers.tell("more")

    heard = []
    with pytest.raises(workers.OutOfTime):
        workers.run(work, 600, listen=heard.append)
    assert heard[:2] == ["so far", "more"]


def test_output_is_handed_over(capfd):
    printed = []
    workers.run(lambda: (print("one"), os.system("echo two >&2")), printed=printed.append)
    assert b"".join(printed) == b"one\ntwo\n" and capfd.readouterr() == ("", "")


def test_a_new_interpreter_needs_no_main_guard_and_its_start_is_not_timed(tmp_path):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(1)\ndef work(): return 'in time'")
    (tmp_path / "script.py").write_text(
        "import slow_to_import, verify.workers\n"
        "verify.workers.START_METHOD = 'spawn'\n"
        "print(verify.workers.run(slow_to_import.work, 0.3))\n"
        "print(verify.is_minimax('james_stein', 5, timeout=30).verdict)\n"
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], timeout=120, **PIPES)
    assert (run.stdout, run.stderr) == ("in time\nholds\n", "")


@pytest.mark.parametrize(
    ("number", "status", "said"),
    [(signal.SIGINT, 130, "ebverify: interrupted"), (signal.SIGTERM, -15, ""), (signal.SIGKILL, -9, "")],
)
def test_a_signal_leaves_no_worker_and_no_traceback(number, status, said):
    script = (
        "import signal, time, verify.cli\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job would ignore it
        "verify.Question.answer_here = lambda *_: (print(flush=True), time.sleep(600))\n"
        "verify.cli.main(['certify', '0', '--n', '6', '--minimax'])"
    )
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **PIPES) as run:
        run.stdout.readline()
        (os.killpg if number == signal.SIGINT else os.kill)(run.pid, number)
        _, err = run.communicate(timeout=30)  # the pipes close only when every worker is gone
    assert (run.returncode, err.strip()) == (status, said)


@pytest.mark.parametrize("arguments", ["certify james_stein --n 5 --minimax", "--help", "no-such-command"])
def test_a_closed_pipe_is_not_called_false(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([sys.executable, "-m", "verify", *arguments.split()], stdout=writer, stderr=writer)
    os.close(writer)
    assert run.returncode == 141
