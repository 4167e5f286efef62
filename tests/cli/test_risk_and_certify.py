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
    witness = json.loads(
        ebverify("certify", "bayes(1)", "--n", 5, "--minimax", "--risk", "eb", "--json").out
    )["witness"]
    (value,) = json.loads(ebverify("risk", "bayes(1)", "--n", 5, "--w", witness["w"], "--json").out)["values"]
    assert value == {"at": witness["w"], **witness["risk"]}
    assert Decimal(value["lower"]) > Decimal(witness["w"])


def test_a_sweep_is_summarised_in_runs(ebverify):
    status, out, _ = ebverify(
        "certify", "nested(2)", "--n", "6..9", "--dominates", "james_stein", "--risk", "eb"
    )
    assert status == 1
    assert out.splitlines()[1:] == [
        "  n = 6: fails (exact rational risk)",
        "  n = 7..9: holds (exact rational risk)",
    ]


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        (["risk", "exp(S/8)", "--w", "0.3", "0.9"], "infinite or unknown"),
        (["certify", "(6 + 1e-7)/(S+1)", "--minimax", "--risk", "eb"], "witness: w = 1e-8"),
        (["certify", "where(S < 4, 1, 0)", "--minimax", "--risk", "compound"], "witness: theta2"),
        (["certify", "james_stein", "--monotone"], "witness: S"),
        (["certify", "8.5/(S+8.5)", "--minimax", "--model", "poisson"], "witness: total"),
        (["certify", "0.6*V/S", "--minimax", "--df", 10, "--subspace", 1], "witness: theta2"),
        (["risk", "james_stein", "--max"], "risk per component"),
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
        (["risk", "0", "--n", 3, "--theta2", 1, "--max"], "or else --max"),
        (["risk", "0", "--n", 3, "--theta2", 1, "--within", 2], "only with --max"),
        (["risk", "0", "--n", 3, "--max", "--within", 0], "must be positive"),
        (["risk", "0", "--n", 3, "--total", 1], "parameter is --theta2"),
        (["risk", "0", "--n", 3, "--theta2", 1, "--model", "poisson"], "parameter is --total"),
        (["risk", "0", "--n", 3, "--w", 1, "--df", 4], "only with the compound risk"),
        (["risk", "0", "--n", 3, "--theta2", 1, "--df", 0], "df must be a whole number"),
        (["risk", "0", "--n", 3, "--theta2", 1, "--subspace", 3], "more than the subspace"),
        (["risk", "0", "--n", 3, "--total", 1, "--model", "poisson", "--df", 4], "only with normal means"),
        (["risk", "3/S", "--n", 5, "--theta2", 1, "--df", 4], "function of S/V"),
        (["risk", "V/S", "--n", 5, "--theta2", 1], "unknown name 'V'"),
        (["risk", "0", "--n", 3, "--w", 1, "--timeout", 0], "positive number of seconds"),
        (["certify", "0", "--n", 3, "--minimax", "--within", 1], "only with --dominates"),
        (["certify", "0", "--n", 3, "--monotone", "--df", 4], "only for normal means"),
        (["certify", "0", "--n", 3], "exactly one"),
        (["certify", "0", "--n", "9..3", "--minimax"], "rising range"),
        (["certify", "0", "--n", 3, "--dominates", "jamesstein"], "nearest: james_stein"),
    ],
)
def test_bad_input(ebverify, arguments, cause):
    status, out, err = ebverify(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_crash_is_undecided_and_never_false(ebverify, monkeypatch):
    monkeypatch.setattr("verify.models.normal_means.empirical_bayes.laurent_excess", lambda *_: {}["fault"])
    status, out, err = ebverify("risk", "james_stein", "--n", 5, "--w", 1)
    assert (status, out) == (3, "") and "KeyError: 'fault'" in err


def test_minimax_means_the_compound_risk_and_a_failure_speaks_of_the_other(ebverify):
    arguments = "certify", "where(S<2*n,1,james_stein)", "--n", 5, "--minimax"
    status, out, _ = ebverify(*arguments)
    assert status == 1 and "In empirical Bayes risk (--risk eb) the claim does hold." in out
    assert ebverify(*arguments, "--risk", "eb").status == 0
    assert (
        json.loads(ebverify("certify", "7/S", "--n", 5, "--minimax", "--json").out)["in_eb_risk"] == "fails"
    )


def test_the_largest_risk(ebverify):
    status, out, _ = ebverify("risk", "where(S<2,1,0)", "--n", 1, "--max", "--json")
    found = json.loads(out)["max"]
    assert status == 0 and set(found) == {"lower", "upper", "at"}
    assert Decimal("1.65056201") < Decimal(found["lower"]) < Decimal(found["upper"]) < Decimal("1.65056202")


def test_risk_stops_at_its_timeout(ebverify):
    status, out, err = ebverify("risk", "bayes(1)", "--n", 20, "--w", 0.5, "--digits", 1000, "--timeout", 0.1)
    assert (status, out) == (3, "") and "0.1 s allowed ran out" in err
