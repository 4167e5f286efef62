import json

import pytest

import verify

RISKS = pytest.mark.parametrize("risk", ["compound", "eb"])


@RISKS
@pytest.mark.parametrize(
    ("rule", "n"),
    [
        ("0", 1),
        ("0", 2),
        ("1/3", 9),
        ("1", 4),
        ("bayes(-1)", 3),
        ("bayes(1/2, 1/2)", 5),
        ("2/S-1/(exp(S/2)-1)", 4),
    ],
)
def test_admissible_rules(rule, n, risk):
    assert verify.is_admissible(rule, n, risk)


@RISKS
@pytest.mark.parametrize(
    ("rule", "n"),
    [
        ("0", 3),
        ("james_stein", 5),
        ("plus(james_stein)", 3),
        ("plus(james_stein)", 20),
        ("bayes(-1.01)", 5),
        ("1/(S+1)", 5),
        ("9*exp(-S)/(10+S)", 4),
        ("where(S<3,1,0)", 1),
        ("-1/2", 1),
        ("2", 1),
    ],
)
def test_an_inadmissible_rule_comes_with_a_better_one(rule, n, risk):
    verdict = verify.is_admissible(rule, n, risk)
    assert verdict.verdict == "fails" and verify.dominates(verdict.witness["rule"], rule, n, risk)


def test_the_improvement_on_the_positive_part_shows_in_the_risks():
    better = verify.is_admissible("plus(james_stein)", 5).witness["rule"]
    first, second = (
        verify.compound_risk(each, 5, [0, 1, 5, 30], 20) for each in (better, "plus(james_stein)")
    )
    assert all(a.upper < b.lower for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize(
    ("rule", "options"),
    [("james_stein", {"df": 6}), ("0", {"model": "poisson"}), ("james_stein", {"subspace": 1})],
)
def test_other_models_refute_by_a_better_rule(rule, options):
    assert verify.dominates(verify.is_admissible(rule, 5, **options).witness["rule"], rule, 5, **options)


@pytest.mark.parametrize(
    ("rule", "n", "options"), [("0", 4, {"subspace": 2}), ("0", 1, {"model": "poisson"})]
)
def test_no_rule_is_called_admissible_outside_the_theorems(rule, n, options):
    assert verify.is_admissible(rule, n, **options).verdict == "undecided"


def test_for_every_n(ebverify):
    assert verify.is_admissible("bayes(alpha)", "3..", "eb", given="alpha >= -1")
    status, out, _ = ebverify(
        "certify", "bayes(a)", "--n", "3..", "--given", "-1.2 < a", "--admissible", "--json"
    )
    witness = json.loads(out)["witness"]
    assert status == 1 and float(witness["a"]) < -1
    assert verify.dominates(witness["rule"], f"bayes({witness['a']})", witness["n"])
