import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

LEDGERS = Path(__file__).parents[1] / "report" / "ledgers"
SOUND, UNSOUND = (("--claims", LEDGERS / name) for name in ("sound.py", "unsound.py"))
HANGING = """
import pathlib, time
from verify import Twin, claim, definition

@claim("hangs", "It never ends.", twin=Twin("Nor does this."))
def hangs(s):
    pathlib.Path("started").touch()
    time.sleep(600)
    yield

other = definition("other", "The rest finish.")
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*.*")}


def statuses(folder="reports"):
    return {c["id"]: c["status"] for c in json.loads(Path(folder, "results.json").read_text())["claims"]}


def test_a_run_is_summarised_and_reproducible(ebverify, tmp_path):
    status, out, err = ebverify("run", *SOUND)
    assert (status, err) == (0, "")
    assert "Of 6 claims, 3 hold" in out
    assert "False: A square exceeds its root." in out
    written = contents("reports")
    assert {"results.json", "report.md", "index.html", "junit.xml", "proofs.json"} < set(written)
    assert not any(str(path).encode() in data for data in written.values() for path in (tmp_path, LEDGERS))
    again = [sys.executable, "-m", "verify", *SOUND, "--out", "again", "--jobs", "1"]
    subprocess.run(
        again, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONIOENCODING": "cp1252"}, timeout=120
    )
    assert contents("again") == written


def test_a_partial_run_keeps_clear_of_the_complete_report(ebverify):
    ebverify("run", *UNSOUND)
    before = contents("reports")
    assert "partial" in ebverify("run", "leaning", *UNSOUND).err
    assert before.items() < contents("reports").items()
    assert list(statuses("reports/partial")) == ["crashes", "leaning"]


@pytest.mark.parametrize(
    ("ids", "status"),
    [("true", 0), ("false", 1), ("sampled", 1), ("modest", 1), ("blind", 3), ("crashes false", 1)],
)
def test_exit_status(ebverify, ids, status):
    outcome = ebverify("run", *ids.split(), *UNSOUND)
    assert outcome.status == status
    assert "chatter" not in outcome.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hnags"], "nearest: hangs"),
        (["--digits", "3"], "--digits"),
        (["--jobs", "0"], "--jobs"),
        (["--timeout", "0"], "--timeout"),
        (["--timeout", "nan"], "--timeout"),
        (["--out", "paper.py/reports"], "cannot write to"),
        (["--claims", "none.py"], "does not exist"),
    ],
)
def test_bad_input_is_refused_before_the_work(ebverify, tmp_path, arguments, cause):
    Path("paper.py").write_text(HANGING)
    status, out, err = ebverify("run", "--claims", tmp_path / "paper.py", "--timeout", 1, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert set(os.listdir()) <= {"paper.py", "__pycache__"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("twin='No.'", "must be a Twin"),
        ("twin=Twin('No.'), expect='refuted', finding=Finding('b', 'autor')", "nearest: author"),
    ],
)
def test_a_bad_declaration_names_its_line(ebverify, tmp_path, arguments, cause):
    Path("paper.py").write_text(
        f"from verify import Finding, Twin, claim\na = claim('a', 'So.', {arguments})(print)"
    )
    status, _, err = ebverify("run", "--claims", tmp_path / "paper.py")
    assert status == 2
    assert "paper.py, line 2" in err
    assert cause in err


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("a = claim('a', 'So.', **T)(print); a = claim('b', 'So.', **T)(print)", "claim a would never be"),
        ("a = claim('a', 'No.', **T)(print); a = claim('a', 'So.', **T)(print)", "claim a would never be"),
        ("a = claim('a', 'So.', **T)(print); b = {1: claim('b', 'So.', **T)(print)}", "claim b would never"),
        ("a = claim('a', 'So.', **T, **R); b = unchecked('b', 'So.', why='')", "repair b must hold"),
        ("b = claim('b', 'So.', **T, **R)", "repair b must hold, not be refuted"),
    ],
)
def test_no_claim_or_repair_escapes_its_checks(ebverify, tmp_path, lines, cause):
    Path("paper.py").write_text(
        "from verify import Finding, Twin, claim, unchecked\n"
        f"T, R = dict(twin=Twin('No.')), dict(expect='refuted', finding=Finding('b'))\n{lines}"
    )
    status, _, err = ebverify("run", "--claims", tmp_path / "paper.py")
    assert status == 2
    assert cause in err


def test_show_does_not_pass_a_finding_whose_repair_fails(ebverify, tmp_path):
    text = (LEDGERS / "sound.py").read_text().replace("growth/repaired", "mended")
    Path("paper.py").write_text(text.replace("{x: Interval(1, oo)}", "{x: Interval(0, oo)}"))
    assert ebverify("show", "growth", "--claims", tmp_path / "paper.py").status == 1


def test_a_claim_that_hangs_is_undecided(ebverify, tmp_path):
    Path("paper.py").write_text(HANGING)
    status, out, _ = ebverify("run", "--claims", tmp_path / "paper.py", "--timeout", 1, "--jobs", 4)
    assert (status, statuses()) == (3, {"hangs": "undecided", "other": "definition"})
    assert "past the limit of 1 s" in out


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
def test_ctrl_c_leaves_no_worker_and_the_report_whole(ebverify):
    ebverify("run", "true", *UNSOUND)
    before = contents("reports")
    Path("paper.py").write_text(HANGING)
    with subprocess.Popen(
        [sys.executable, "-m", "verify", "run", "--claims", "paper.py", "--timeout", "60"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
    ) as run:
        while run.poll() is None and not Path("started").exists():
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGINT)
        # Every worker holds the pipe open, so it ends only when they all have.
        assert run.communicate(timeout=30)[1].strip() == "ebverify: interrupted"
    assert run.returncode == 130
    assert contents("reports") == before


def test_a_lone_surrogate_does_not_lose_the_report(ebverify):
    Path("paper.py").write_text(
        "from sympy import Interval, Symbol\n"
        "from verify import Twin, claim\n"
        "x = Symbol('x\\ud800', real=True)\n"
        "@claim('odd', 'So \\udfff.', x < 2, {x: Interval(0, 1)}, twin=Twin('No.', formula=x > 2))\n"
        "def odd(s):\n"
        "    yield s.check('By its sign')\n"
    )
    assert ebverify("run", "--claims", "paper.py").status == 0
    assert list(statuses()) == ["odd"] and "So ?." in Path("reports/index.html").read_text()


def test_show_prints_a_claim_and_its_parts(ebverify):
    status, out, _ = ebverify("show", "lemma-1", *SOUND)
    assert (status, os.listdir()) == (0, [])
    for said in (
        "lemma-1  ● proved",
        "x² ≥ 2·x − 1",
        "(x − 1)²",
        "Rejected",
        "definition: setting",
        "1.75†",
    ):
        assert said in out
    assert "\x1b" not in out


def test_show_gives_counterexamples(ebverify):
    status, out, _ = ebverify("show", "growth", *SOUND)
    assert status == 0
    assert "Counterexample\n  At x = 1/3: x² is 1/9, but x is 1/3." in out
    assert "growth/repaired (argued): So it does from 1 on." in out
    status, out, _ = ebverify("show", "false", *UNSOUND)
    assert status == 1
    assert "counterexample. At x = 1/3" in out
