import json
from decimal import Decimal

import pytest


def test_risk_takes_many_values_in_any_spelling(ebverify):
    status, out, _ = ebverify(
        "risk", "--w", "0.5", "1e-12", "james_stein", "--n", 4, "--w=1", "1/4,.1", "--json"
    )
    values = json.loads(out)["values"]
    assert status == 0 and [value["at"] for value in values] == ["0.5", "1e-12", "1", "1/4", ".1"]
    assert Decimal(values[1]["lower"]) <= Decimal("5e-13") <= Decimal(values[1]["upper"])
    assert values[0] == {"at": "0.5", "lower": "0.25", "upper": "0.25"}


def test_an_infinite_risk_and_a_rule_that_starts_with_a_minus(ebverify):
    _, out, _ = ebverify("risk", "-tanh(S)/S^3", "--n", 3, "--theta2", 0, "--json")
    assert json.loads(out)["values"] == [{"at": "0", "lower": "inf", "upper": "inf"}]


def test_a_risk_that_cannot_be_bounded_is_undecided(ebverify):
    status, out, err = ebverify("risk", "S^log(S)", "--n", 3, "--w", 1)
    assert (status, out) == (3, "") and "cannot bound" in err


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        (["plus(james_stein)", "--dominates", "james_stein", "--risk", "compound"], 0, "holds"),
        (["james_stein", "--dominates", "james_stein"], 1, "fails"),
        (["S^log(S)", "--minimax"], 3, "undecided"),
    ],
)
def test_certify_statuses(ebverify, arguments, status, verdict):
    done = ebverify("certify", *arguments, "--n", 5, "--json")
    found = json.loads(done.out)
    assert (done.status, found["verdict"], found["witness"], done.err) == (status, verdict, None, "")


def test_risk_confirms_a_printed_witness(ebverify):
    witness = json.loads(ebverify("certify", "bayes(1)", "--n", 5, "--minimax", "--json").out)["witness"]
    (value,) = json.loads(ebverify("risk", "bayes(1)", "--n", 5, "--w", witness["w"], "--json").out)["values"]
    assert value == {"at": witness["w"], **witness["risk"]}
    assert Decimal(value["lower"]) > Decimal(witness["w"])


def test_a_sweep_is_summarised_in_runs(ebverify):
    status, out, _ = ebverify("certify", "nested(2)", "--n", "6..9", "--dominates", "james_stein")
    assert status == 1
    assert out.splitlines()[1:] == [
        "  n = 6: fails (exact rational risk)",
        "  n = 7..9: holds (exact rational risk)",
    ]


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        (["risk", "exp(S/8)", "--w", "0.3", "0.9"], "infinite or unknown"),
        (["certify", "(6 + 1e-7)/(S+1)", "--minimax"], "witness: w = 1e-8"),
        (["certify", "where(S < 4, 1, 0)", "--minimax", "--risk", "compound"], "witness: theta2"),
        (["certify", "james_stein", "--monotone"], "witness: S"),
    ],
)
def test_plots_show_the_witness(ebverify, tmp_path, arguments, label):
    ebverify(*arguments, "--n", 5, "--plot", tmp_path / "curve.svg")
    assert label in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["risk", "0", "--n", 3], "either --w or --theta2"),
        (["risk", "0", "--n", 3, "--w", 0], "w must be in (0, 1]"),
        (["risk", "0", "--n", 3, "--w", "nan"], "must be a number"),
        (["risk", "0", "--n", 3, "--w", "1e-99999999999"], "beyond the limits"),
        (["risk", "0", "--n", 3, "--theta2", 1, -1], "cannot be -1"),
        (["risk", "0", "--n", 0, "--w", 1], "n must be a whole number"),
        (["risk", "0", "--n", 3, "--w", 1, "--digits", 10**6], "digits must be"),
        (["risk", "0", "--n", 3, "--w", 1, "--plot", "curve.bmp"], ".png"),
        (["risk", "sqrt(S-2)", "--n", 3, "--w", 1], "complex for 0 < S < 2"),
        (["certify", "0", "--n", 3], "exactly one"),
        (["certify", "0", "--n", "9..3", "--minimax"], "rising range"),
        (["certify", "0", "--n", 3, "--dominates", "jamesstein"], "nearest: james_stein"),
    ],
)
def test_bad_input(ebverify, arguments, cause):
    status, out, err = ebverify(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_crash_is_undecided_and_never_false(ebverify, monkeypatch):
    monkeypatch.setattr("verify.models.normal_means.risks.excess_balls", lambda *_: {}["fault"])
    status, out, err = ebverify("risk", "james_stein", "--n", 5, "--w", 1)
    assert (status, out) == (3, "") and "KeyError: 'fault'" in err
