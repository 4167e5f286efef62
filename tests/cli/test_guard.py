import csv
import inspect
import io
import json
import re
import shlex
import sys

import pytest

from tests.guard import implementations
from verify.guard.catalogue import TARGETS

THEIRS = implementations.__file__
RISK = "excess-risk-james-stein"


def awk(body):
    """A program for ``RISK``, whose right answer is 2w/n."""
    return "awk -F, " + shlex.quote("NR > 1 { w = $1; n = $2; " + body + " }")


RIGHT = 'printf "%.17g\\n", 2 * w / n'


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize("name", ["guard", "reference"])
def test_help_lists_every_target_with_its_signature(ebverify, name):
    words = " ".join(ebverify(name, "--help").out.split())
    assert all(f"{target.name} {target.signature}" in words for target in TARGETS.values())


def test_a_right_function_passes(ebverify):
    status, out, err = ebverify("guard", "posterior-mean", "--python", f"{THEIRS}:posterior_mean")
    assert (status, err) == (0, "") and out.startswith("posterior-mean: matches")


def test_a_mismatch_is_reported_in_full(ebverify):
    arguments = "guard", "posterior-mean", "--python", f"{THEIRS}:as_printed"
    status, out, _ = ebverify(*arguments)
    assert status == 1
    assert all(word in out for word in ("worst", "simplest", "expected", "actual", "digits lost", "small-S"))
    report = strict_json(ebverify(*arguments, "--json").out)
    assert (report["verdict"], report["ordinary"]["failed"]) == ("fails", 0)
    worst = report["extreme"]["worst_number"]
    assert worst["actual"] == implementations.as_printed(**worst["input"])
    assert worst["expected"] == pytest.approx(implementations.posterior_mean(**worst["input"]), rel=1e-14)
    assert not any(item["holds"] for item in report["properties"])


def test_json_stays_strict_beside_nan_and_printing(ebverify, tmp_path):
    (tmp_path / "neighbour.py").write_text("print('importing')\nnan = float('nan')")
    (tmp_path / "mine.py").write_text(
        "from neighbour import nan\ndef f(*a):\n    return nan\nif __name__ == '__main__':\n    1 / 0"
    )
    status, out, _ = ebverify("guard", RISK, "--python", f"{tmp_path}/mine.py:f", "--json")
    report = strict_json(out)
    assert (status, report["ordinary"]["worst"]["problem"]) == (1, "returned nan")
    assert report["notes"] == ["it also printed output, which ends: importing"]


def test_rtol_is_honoured(ebverify):
    program = awk(RIGHT + " * (1 + 1e-8)")
    assert [ebverify("guard", RISK, "--command", program, "--rtol", r).status for r in (2e-8, 5e-9)] == [0, 1]


def test_a_file_that_hangs_on_import(ebverify, tmp_path):
    (tmp_path / "mine.py").write_text("import time\ntime.sleep(600)")
    status, out, _ = ebverify("guard", RISK, "--python", f"{tmp_path}/mine.py:f", "--timeout", 0.3)
    assert status == 1 and "importing the file timed out" in out


@pytest.mark.parametrize(
    "program",
    [
        awk(RIGHT),
        awk('printf "  %.17g\\r\\n\\n", 2 * w / n'),
        f'printf %s "$({awk(RIGHT)})"',
        f"sleep 600 & {awk(RIGHT)}",
        f"head -c 1000000 /dev/zero >&2; {awk(RIGHT)}",
    ],
    ids=["plain", "blank lines and CRLF", "no last newline", "leaves a child", "floods stderr"],
)
def test_a_right_program_passes(ebverify, program):
    assert ebverify("guard", RISK, "--command", program).status == 0


def test_a_program_gets_vectors_by_case(ebverify, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import csv, itertools, sys\n"
        "for _, rows in itertools.groupby(csv.DictReader(sys.stdin), lambda row: row['case']):\n"
        "    x = [float(row['x']) for row in rows]\n"
        "    kept = max(0, 1 - (len(x) - 2) / sum(v * v for v in x))\n"
        "    print(*(kept * v for v in x), sep='\\n')\n"
    )
    program = shlex.join([sys.executable, str(tmp_path / "mine.py")])
    assert ebverify("guard", "positive-part", "--command", program).status == 0
    assert ebverify("guard", "james-stein", "--command", program).status == 1


def test_a_program_reads_the_documented_header(ebverify):
    assert "printed 'S,n,alpha' as line 1" in ebverify("guard", "posterior-mean", "--command", "cat").out


@pytest.mark.parametrize(
    ("program", "says"),
    [
        (awk(f"if (NR < 5) {RIGHT}"), "too few lines: 3 for 72 rows"),
        ("true", "too few lines: 0 for 72 rows"),
        ("yes 0.5", "too many lines"),
        ("cat /dev/zero", "which is not a number"),
        ("echo '[1] 0.5'", "printed '[1] 0.5' as line 1, which is not a number"),
        ("echo out of memory >&2; exit 3", "exited with status 3 after 0 of 72 lines"),
        ("echo out of memory >&2; exit 3", "which ends: out of memory"),
        (f"{awk(RIGHT)}; exit 1", "exited with status 1 after 72 of 72 lines"),
        ("kill -KILL $$", "killed by signal 9"),
        (awk('print "NA"'), "returned nan"),
        (awk("print 2 * w / n"), "rounded to a few digits"),
    ],
)
def test_a_program_that_misbehaves(ebverify, program, says):
    status, out, _ = ebverify("guard", RISK, "--command", program)
    assert status == 1 and says in out


def test_a_hang_is_traced_to_its_input(ebverify):
    program = awk(f'if (w == 0.5 && n == 21) system("sleep 600"); {RIGHT}')
    status, out, _ = ebverify("guard", RISK, "--command", program, "--timeout", 0.7)
    assert status == 1 and "at w = 0.5, n = 21 the program timed out" in out


def test_the_limit_is_scaled_to_the_programs_own_speed(ebverify):
    program = awk(f'if (w == 0.5 && n == 21) system("sleep 600"); {RIGHT}')
    out = ebverify("guard", RISK, "--command", program).out
    assert float(re.search(r"at w = 0.5, n = 21 the program timed out.* within ([\d.]+) s", out)[1]) < 15


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("[t]", "matches"),
        ("[t] * len(x)", "matches"),
        ("[t] * 2", "lines, for"),
        ("x * t", "different numbers"),
    ],
)
def test_one_number_for_a_vector_is_printed_once_or_on_each_row(ebverify, tmp_path, lines, says):
    (tmp_path / "mine.py").write_text(
        f"import sys, numpy as np\n{inspect.getsource(implementations.dersimonian_laird)}"
        "table = np.genfromtxt(sys.stdin, delimiter=',', names=True)\n"
        "for case in np.unique(table['case']):\n"
        "    x, se = (table[name][table['case'] == case] for name in ('x', 'se'))\n"
        "    t = dersimonian_laird(x, se)\n"
        f"    print(*{lines}, sep='\\n')\n"
    )
    program = shlex.join([sys.executable, str(tmp_path / "mine.py")])
    assert says in ebverify("guard", "tau2-dl", "--command", program).out


def test_a_match_without_se_says_so(ebverify, tmp_path):
    (tmp_path / "mine.py").write_text("def f(x, se=1):\n    return (1 - (len(x) - 2) * se / (x @ x)) * x")
    arguments = "guard", "james-stein", "--python", f"{tmp_path}/mine.py:f"
    status, out, _ = ebverify(*arguments)
    assert status == 0 and "only variance 1 was tried" in out
    assert ebverify(*arguments, "--se").status == 1


def test_the_table_of_a_rule_with_se(ebverify):
    rows = list(csv.DictReader(io.StringIO(ebverify("reference", "min(1, 2/S)", "--se").out)))
    assert all(None not in row for row in rows)
    assert ("8", "2", "7") in {(row["x"], row["se"], row["expected"]) for row in rows}


def test_a_program_too_slow_for_the_whole_table_gets_it_in_parts(ebverify):
    program = awk(f'if (NR > 30) system("sleep 600"); {RIGHT}')
    assert ebverify("guard", RISK, "--command", program, "--timeout", 0.7).status == 0


def test_a_slow_program_is_never_given_a_table_of_one_row(ebverify):
    program = awk(f'if (NR > 30) system("sleep 600"); {RIGHT} }} END {{ exit NR < 3')
    assert ebverify("guard", RISK, "--command", program, "--timeout", 0.7).status == 0


def test_a_program_that_is_slow_to_start_is_not_started_for_each_row(ebverify, tmp_path):
    program = f"echo >> {tmp_path}/starts; sleep 0.5; {awk(RIGHT)}"
    assert ebverify("guard", RISK, "--command", program, "--timeout", 2).status == 0
    assert len((tmp_path / "starts").read_text()) < 10


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["guard", RISK], "either --python"),
        (["guard", RISK, "--python", "mine.py:f", "--command", "cat"], "either --python"),
        (["guard", "posterior", "--command", "cat"], "nearest: posterior-mean"),
        (["guard", "plus(1/S", "--command", "cat"], "of the rule"),
        (["guard", "sqrt(-1-S)", "--command", "cat"], "no finite real value"),
        (["guard", RISK, "--se", "--command", "cat"], "--se is for the estimators"),
        (["reference", "posterior"], "nearest: posterior-mean"),
        (["guard", RISK, "--python", "absent.py:f"], "no file absent.py"),
        (["guard", RISK, "--python", "mine.py"], "FILE:FUNCTION"),
        (["guard", RISK, "--python", "mine.py:g"], "defines no function g"),
        (["guard", RISK, "--python", "mine.py:f"], "f in mine.py is not a function"),
        (["guard", RISK, "--python", "broken.py:f"], "SyntaxError"),
        (["guard", RISK, "--command", "./absent"], "cannot run the command"),
        (["guard", RISK, "--command", " "], "empty"),
        (["guard", RISK, "--command", "cat", "--rtol", "nan"], "rtol must"),
        (["guard", RISK, "--command", "cat", "--timeout", "0"], "timeout must"),
    ],
)
def test_bad_input_gets_one_line(ebverify, tmp_path, monkeypatch, arguments, says):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("f = 3")
    (tmp_path / "broken.py").write_text("def f(:")
    status, out, err = ebverify(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and says in err


@pytest.mark.parametrize("target", TARGETS)
def test_the_table_needs_no_more_than_a_split_on_commas(ebverify, target):
    text = ebverify("reference", target).out
    header, *rows = (line.split(",") for line in text.splitlines())
    assert text.isascii() and not set("\"'#") & set(text)
    assert header[-5:] == ["expected", "atol", "region", "format", "provenance"]
    assert all(len(row) == len(header) and row[-2] == "1" and "Arb" in row[-1] for row in rows)
    assert all(abs(float(cell)) < float("inf") for row in rows for cell in row[:-3])


def test_the_table_tests_a_function_by_itself(ebverify, tmp_path):
    assert ebverify("reference", "posterior-mean", "--out", tmp_path / "table.csv") == (0, "", "")
    text = (tmp_path / "table.csv").read_text()
    assert text == ebverify("reference", "posterior-mean").out and text.count("\n") > 400
    for row in csv.DictReader(io.StringIO(text)):
        value = implementations.posterior_mean(float(row["S"]), int(row["n"]), float(row["alpha"]))
        assert abs(value / float(row["expected"]) - 1) < 1e-13
