import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from verify.report.results import standing

COUNTED = """
from verify import Twin, claim, fact

runs = []

def checks(s):
    runs.append(s["true"])
    yield fact("As given", s["true"])

data = {"given": {"true": True}, "twin": Twin("No.", given={"true": False})}
base = alias = claim("base", "So.", **data)(checks)
above = [claim("above", "So.", rests_on="base", **data)(checks), base]

def test_each_trial_ran_once():
    assert sorted(runs) == [False, False, True, True]
"""
CIRCLE = """
from verify import Twin, claim

a = claim("a", "So.", twin=Twin("No."), rests_on="b")(print)
b = claim("b", "So.", twin=Twin("No."), rests_on="a")(print)
"""


def test_claims_and_twins_are_tests_in_a_users_project(tmp_path, sound, unsound):
    for name in ("sound.py", "unsound.py"):
        shutil.copy(Path(__file__).parent / "ledgers" / name, tmp_path)
    (tmp_path / "test_paper.py").write_text("from sound import *")
    (tmp_path / "counted.py").write_text(COUNTED)
    (tmp_path / "circle.py").write_text(CIRCLE)
    names = ["test_paper.py", "unsound.py", "counted.py", "circle.py"]
    command = [sys.executable, "-m", "pytest", "-rA", "--continue-on-collection-errors", *names]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120).stdout
    for name, overview in (("test_paper.py", sound), ("unsound.py", unsound)):
        for id, record in overview.claims.items():
            assert f"{'PASSED' if standing(record) == 'passes' else 'FAILED'} {name}::claim[{id}]" in out
            if record["twin"]:
                assert f"{'PASSED' if record['twin']['rejected'] else 'FAILED'} {name}::twin[{id}]" in out
    assert "counterexample. At x = 1/3: x^2 is 1/9" in out
    assert "PASSED counted.py::test_each_trial_ran_once" in out
    assert out.count("PASSED counted.py::claim[base]") == 1
    assert "claims rest on each other in a circle" in out
    assert "8 failed, 21 passed, 1 error" in out


@pytest.mark.parametrize("name", ["verify", "symbolic"])
def test_a_project_keeps_its_own_module_of_our_name(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("MINE = True")
    (tmp_path / "test_mine.py").write_text(
        f"import sys, {name}\n"
        "def test_mine(pytestconfig):\n"
        f"    assert {name}.MINE and pytestconfig.pluginmanager.has_plugin('ebverify')\n"
        "    assert not {'sympy', 'mpmath', 'click'} & set(sys.modules)"
    )
    run = subprocess.run([sys.executable, "-P", "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in run.stdout
