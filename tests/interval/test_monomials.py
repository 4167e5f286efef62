"""Orders of growth, against the functions that they stand for."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from sympy import Rational, exp, log, sqrt

from symbolic.symbols import S
from verify.interval.balls import ball
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, Monomial, X, tidy

LOG, LOG_LOG, LOG_LOG_LOG = (Monomial.of(level, 1) for level in (-1, -2, -3))
ROOT = Monomial.of(Fraction(1, 2), 1)
CASES = [
    (Monomial.of(2, -3) * ROOT**5, exp(-3 * S**2) * exp(5 * sqrt(S))),
    (Monomial.of(1, -1) * X**4, exp(-S) * S**4),
    (LOG**2 * LOG_LOG**3 / X**5, log(S) ** 2 * log(log(S)) ** 3 / S**5),
    (LOG_LOG / LOG**4, log(log(S)) / log(S) ** 4),
]


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


@pytest.mark.parametrize(("monomial", "formula"), CASES, ids=range(len(CASES)))
def test_the_value_and_the_slope_are_those_of_the_formula(monomial, formula):
    at, log_x = {S: arb(50)}, arb(50).log()
    assert monomial.formula(S) == formula
    assert abs(monomial.log(log_x) - ball(formula, at).log()) < 1e-20
    assert abs(monomial.slope(log_x) - ball(S * formula.diff(S) / formula, at)) < 1e-20
    assert abs(monomial.sup(log_x) / ball(formula, at) - 1) < 1e-20


def test_a_falling_factor_earns_no_credit_as_its_share_fades():
    assert (X**-2 / LOG**9).slope(arb(3)) == -2


def test_what_does_not_fall_has_no_bound():
    assert ONE.sup(arb(1)) == 1 and ONE.log(arb(1)) == 0
    for monomial in (LOG**2 / X, X ** Rational(1, 2)):  # the first is at its peak
        assert monomial.sup(arb(2)) == arb("inf") and monomial.log_integral(arb(2)) == arb("inf")
    assert ONE.log_integral(arb(1)) == arb("inf")
    assert abs((X ** Rational(-1, 2)).log_integral(arb(4)) - (arb(2).log() - 2)) < 1e-20


def test_levels_are_compared_only_where_each_logarithm_is_positive():
    assert not (LOG_LOG / X).slope(arb(2)).is_finite() and not (X**-1).slope(arb(0)).is_finite()
    assert (LOG_LOG / X).slope(arb(3)).is_finite()


def test_algebra():
    assert X**0 == X / X == Monomial.of(3, 0) == ONE
    assert (X * ROOT).parts == (ROOT * X).parts == ((Fraction(1, 2), 1), (0, 1))
    assert (X ** (1 + sqrt(2))) ** (sqrt(2) - 1) == X and tidy((1 + sqrt(2)) ** 2) == 3 + 2 * sqrt(2)


def test_the_highest_level_sets_the_trend():
    tiny = Rational(1, 10**30)
    assert [m.trend for m in (X**tiny / LOG**9, ONE, LOG**9 / X**tiny)] == [1, 0, -1]
    assert [Monomial.of(0, k * sqrt(2) / 9).trend for k in (1, -1)] == [1, -1]
    with pytest.raises(Unresolved, match="sign of the exponent"):
        Monomial.of(0, log(6) - log(2) - log(3)).trend  # noqa: B018


def test_divergence_on_the_edge():
    edge = (LOG * LOG_LOG) ** -1
    assert edge.diverges and (edge * LOG_LOG_LOG).diverges
    assert not (edge / LOG_LOG ** Rational(1, 9)).diverges and not (edge / LOG ** Rational(1, 9)).diverges
