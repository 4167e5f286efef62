"""The steps shared by the claims that go beyond the thesis."""

from flint import arb
from sympy import Interval, Lt, Rational, exp, gamma, oo

from symbolic.algebra.domains import Domain
from symbolic.symbols import S, n, w
from verify.claims.li1981.chapter1.bounding import bayes_excesses, enclosed_at, implied, integrated, log_slope
from verify.claims.li1981.chapter1.notation import UNIT, w_hat
from verify.ledger.claim import Statement

BELOW = Statement((Lt(w_hat, 2 * w),), Domain({w: UNIT}))


def test_ranges_that_are_too_wide_fail_a_step_and_refute_nothing():
    assert implied(BELOW, "", {}, {w_hat: Interval(0, w)}).outcome == "holds"
    wide = implied(BELOW, "", {}, {w_hat: Interval(0, 2 * w)})
    assert (wide.outcome, wide.role) == ("fails", "step")


def test_an_enclosure_at_a_point_has_three_outcomes():
    values = (arb(0), arb(2), arb(1, 1))
    found = [enclosed_at(BELOW, {w: Rational(1, 2)}, {w_hat: value}).outcome for value in values]
    assert found == ["holds", "fails", "unknown"]


def test_an_integral_is_refused_where_it_diverges():
    integrand = S ** (n / 2 - 2) * exp(-S)
    value, converges = integrated("", integrand, S, Domain({n: Interval(3, oo)}))
    assert (value, converges.outcome) == (gamma(n / 2 - 1), "holds")
    assert integrated("", integrand, S, Domain({n: Interval(2, oo)}))[1].outcome == "fails"


def test_log_slope():
    assert log_slope(w**n * exp(-w * S), w) == n / w - S


def test_the_excess_risk_of_the_bayes_rule():
    (risk,) = bayes_excesses(1, 11, [Rational(1, 2)])
    assert abs(risk - arb("0.0388")) < arb("0.00005")
