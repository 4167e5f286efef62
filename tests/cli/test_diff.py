import json
from pathlib import Path

import pytest


@pytest.fixture
def diff(ebverify, tmp_path):
    def run(old, new, *options):
        for name, claims in (("old", old), ("new", new)):
            text = claims if isinstance(claims, str) else json.dumps({"format": 2, "claims": claims})
            (tmp_path / name).write_text(text, encoding="utf-8-sig")
        return ebverify("diff", tmp_path / "old", tmp_path / "new", *options)

    return run


def claim(status="proved", id="1.13", **values):
    bounds = {name: {"lower": lower, "upper": upper} for name, (lower, upper) in values.items()}
    return {"id": id, "status": status} | ({"values": bounds} if values else {})


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("proved", "reduced", 1),
        ("reduced", "certified", 1),
        ("certified", "argued", 1),
        ("argued", "checked", 1),
        ("argued", "proved", 0),
        ("checked", "definition", 1),
        ("definition", "unchecked", 1),
        ("unchecked", "undecided", 1),
        ("proved", "refuted", 1),
        ("refuted", "proved", 1),
        ("undecided", "refuted", 1),
        ("checked", "proved", 0),
        ("undecided", "checked", 0),
    ],
)
def test_statuses(diff, old, new, status):
    outcome = diff([claim(old)], [claim(new)])
    assert outcome.status == status
    verb = "changed" if "refuted" in (old, new) else "weakened" if status else "strengthened"
    assert f"1.13: {verb} from {old} to {new}" in outcome.out


def test_a_claim_that_now_says_less_is_named(diff):
    old, new = (claim() | {"statement": "So.", "domain": {"text": f"n >= {n}"}} for n in (3, 300))
    assert diff([old], [new]).out.startswith("note 1.13: its domain changed\n")
    assert diff([old], [claim()]).out == "No regression in 1 claim.\n"


def test_what_the_first_format_called_proved_is_argued(diff):
    released = Path(__file__).with_name("results-format-1.json").read_text()
    claims = json.loads(released)["claims"]
    now = [c | {"status": "argued"} if c["status"] in ("proved", "reduced") else c for c in claims]
    assert diff(released, now) == diff(released, released) == (0, "No regression in 5 claims.\n", "")
    assert "1.14: strengthened from argued to proved" in diff(released, claims).out
    assert "FAIL 1.8: weakened from reduced to argued" in diff(claims, released).out


def test_no_change(diff):
    claims = [claim("refuted", risk=("1", "2"))]
    assert diff(claims, claims, "--strict") == (0, "No regression in 1 claim.\n", "")


def test_vanished_and_new_claims(diff):
    outcome = diff([claim(id="a"), claim(id="b"), claim(id="c")], [claim(id="b")])
    assert outcome.status == 1
    assert outcome.out.splitlines()[:2] == [f"FAIL {id}: vanished (it was proved)" for id in "ac"]
    assert diff([], [claim()]).status == 0
    outcome = diff([], [claim()], "--strict")
    assert (outcome.status, outcome.out.splitlines()[0]) == (1, "FAIL 1.13: only in the new results (proved)")


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"risk": ("2", "3")}, "No regression"),
        ({"risk": ("0", "1")}, "No regression"),
        ({"risk": ("-inf", "inf")}, "'risk' is no longer bounded"),
        ({"risk": ("1", "inf")}, "'risk' is no longer bounded"),
        ({"risk": ("2.0000000000000000000000000000000001", "3")}, "'risk' moved from [1, 2]"),
        ({"risk": ("0", "9e-1")}, "'risk' moved from [1, 2] to [0, 0.9]"),
        ({}, "'risk' vanished"),
    ],
)
def test_values(diff, values, said):
    outcome = diff([claim(risk=("1", "2"))], [claim(**values)])
    assert said in outcome.out
    assert outcome.status == (said != "No regression")


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ('{"format": 1, "claims": [{"id"', "truncated"),
        ("", "truncated"),
        pytest.param("[" * 100_000, "truncated", id="deep"),
        ('{"format": 3}', "format 3, newer"),
        ("[]", "holds no results"),
        ('{"format": 1}', "holds no results"),
        ([3], "has no id"),
        ([claim("true")], "no known status"),
        ([claim(), claim()], "twice"),
        ([claim(risk=("nan", "1"))], "not a lower and an upper bound"),
        ([claim(risk=("2", "1"))], "not a lower and an upper bound"),
        ([claim() | {"values": [1]}], "not a lower and an upper bound"),
    ],
)
def test_bad_files(diff, new, cause):
    status, out, err = diff([], new)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_missing_file(ebverify, tmp_path):
    assert "cannot read" in ebverify("diff", tmp_path / "none", tmp_path).err
