import pytest
from sympy import Rational, exp, simplify, sqrt

import verify
from symbolic.normal_means.moments import expectation, laurent_excess_risk
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.normal_means.stein import exact_excess, sure
from symbolic.symbols import S, n, w


def test_the_bracket_gives_the_risk_that_the_loss_gives():
    assert simplify(expectation(sure(nested(2), n)) / n + w - laurent_excess_risk(nested(2))) == 0


@pytest.mark.parametrize("phi", [2 * exp(-S / 3), 1 / sqrt(S) - exp(S / 20), 3 / S + Rational(1, 7)])
def test_closed_forms_lie_in_the_enclosures(phi):
    found = verify.excess_risk(phi, 5, "0.5")
    assert abs(exact_excess(phi, 5, Rational(1, 2)).n(40) - Rational(str(found.lower))) < 1e-28


def test_kubokawas_rule_ties_with_james_stein_only_at_the_origin():
    assert exact_excess(PosteriorMean(4, S), 10, Rational(1)) == Rational(2, 10)
    assert exact_excess(PosteriorMean(4, S), 10, Rational(1, 2)) is None
    assert exact_excess(PosteriorMean(5, S), 10, Rational(1)) is None


@pytest.mark.parametrize("phi", [1 / (S + 1), S**-2, exp(S)])
def test_no_closed_form_is_invented(phi):
    assert exact_excess(phi, 5, Rational(1)) is None
