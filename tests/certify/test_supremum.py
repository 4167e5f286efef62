"""The largest risk, and domination within a ball."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import verify
from verify.reference.compound_risks import normal_risk


def test_hard_thresholding():
    found = verify.max_risk("where(S < 2, 1, 0)", 1)
    peak = minimize_scalar(lambda t: -normal_risk(lambda s: 1.0 * (s < 2), 1, t, [2]), bounds=(1, 9))
    assert -peak.fun == pytest.approx(float(found), abs=2e-9) and found.upper - found.lower < 1e-8
    assert verify.compound_risk("where(S < 2, 1, 0)", 1, found.at).lower >= found.lower


def test_a_higher_peak_beyond_the_first_is_found():
    rule = "where(S < 2, 1, where(5000 < S < 5100, 0.1, 0))"
    found = verify.max_risk(rule, 1, 4)
    assert found.lower > 5 and 4800 < float(found.at) < 5300
    risks = verify.compound_risk(rule, 1, np.arange(4800, 5300, 25), 6)
    assert max(risk.lower for risk in risks) <= found.upper


@pytest.mark.parametrize(
    ("rule", "n", "options", "value", "at"),
    [
        ("james_stein", 5, {}, 1, "inf"),
        ("7/S", 5, {}, Fraction(22, 15), "0"),
        ("min(1, 1/sqrt(S))", 1, {}, 2, "inf"),
        ("1", 5, {"within": "1/3"}, Fraction(1, 15), "1/3"),
        ("clevenson_zidek", 5, {"model": "poisson"}, 1, "inf"),
        ("V/S", 5, {"df": 10}, Fraction(5), "0"),
    ],
    ids=str,
)
def test_known_suprema(rule, n, options, value, at):
    found = verify.max_risk(rule, n, **options)
    assert value in found and found.upper - found.lower < 1e-8 * float(value) and found.at == at


@pytest.mark.parametrize(("rule", "at"), [("0.5", "inf"), ("1/S^2", "0")])
def test_an_unbounded_risk(rule, at):
    found = verify.max_risk(rule, 3)
    assert found.is_infinite and found.at == at


def test_domination_within_a_ball():
    rules = "1 - tanh(sqrt(S))/sqrt(S)", "max(0, 1 - 1/sqrt(S))"
    assert verify.dominates(*rules, 1, within=1) and not verify.dominates(*rules, 1)
    # Estimating zero has the risk |theta|^2 / n, which passes 1 at |theta|^2 = n.
    assert verify.dominates("1", "0", 3, within="2.999999")
    assert verify.dominates("1", "0", 3, within="3.000001").witness["theta2"] == "3.000001"
    assert verify.dominates("1", "0", 3, within="10/3").witness["theta2"] == "10/3"
