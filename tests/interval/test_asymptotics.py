from fractions import Fraction

import pytest
from flint import arb, ctx
from sympy import Rational, exp, log, oo, sqrt, tanh

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S
from verify.interval.balls import ball
from verify.interval.expansions import lead, truncated
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, Monomial, X

ZERO, LOG = Rational(0), Monomial.of(-1, 1)
CASES = [
    (sqrt(S**2 + 1) - S, oo, X**-1, 0.5),
    (sqrt(2 * S**2 + 1) - sqrt(2) * S, oo, X**-1, 0.35355),
    ((1 - S - exp(-S)) / S**2, ZERO, ONE, -0.5),
    (1 - tanh(S), oo, Monomial.of(1, -2), 2),
    (1 + tanh(-S), oo, Monomial.of(1, -2), 2),
    (tanh(S) - S, ZERO, X**-3, -1 / 3),
    (log(1 + S) - log(S) - 1 / S, oo, X**-2, -0.5),
    (log(3 * S), ZERO, LOG, -1),
    (log(log(S + 3)), oo, Monomial.of(-2, 1), 1),
    (2**-S * (1 - S) ** -7, oo, Monomial.of(1, -log(2)) * X**-7, -1),
    (exp(2 + sqrt(S)), oo, Monomial.of(Fraction(1, 2), 1), 7.38905),
    (PosteriorMean(3, S) - 6 / S, oo, Monomial.of(1, Fraction(-1, 2)) * X**2, -0.1251),
    (PosteriorMean(3, S) - Rational(3, 4), ZERO, X**-1, -0.01875),
]


@pytest.mark.parametrize(("function", "end", "monomial", "limit"), CASES, ids=str)
def test_the_leading_term_holds_from_its_start(function, end, monomial, limit):
    found = lead(function, end)
    assert found.monomial == monomial and found.is_sharp
    assert found.coefficient.overlaps(arb(limit, 1e-4))
    with ctx.workprec(3000):
        for factor in (1, 3):
            x = arb(2) ** found.start * factor
            ratio = ball(function, {S: x if end == oo else 1 / x}) / monomial.log(x.log()).exp()
            assert ratio.rad() < 1e-9 and found.coefficient.overlaps(ratio)


@pytest.mark.parametrize("order", [1, 2, 5])
@pytest.mark.parametrize(("function", "end"), [case[:2] for case in CASES], ids=str)
def test_each_remainder_holds(function, end, order):
    formula, monomial, rest = truncated(function, end, 3.0, order)
    with ctx.workprec(1500):
        x = arb(3).exp()
        error = ball(function - formula, {S: x if end == oo else 1 / x})
        assert (rest * monomial.log(arb(3)).exp()).overlaps(error)


def test_an_inner_end_has_two_sides():
    assert lead(log(S) / (S - 1) ** 2, Rational(1), 1).coefficient > 0
    assert lead(log(S) / (S - 1) ** 2, Rational(1), -1).coefficient < 0


def test_what_is_beyond_the_scale_is_only_bounded_or_refused():
    found = lead(exp(-exp(S)), oo)
    assert not found.is_sharp and found.monomial.trend < 0
    with pytest.raises(Unresolved):
        lead(S**S, oo)


def test_a_monomial_is_bounded_only_past_its_peak():
    hump = Monomial.of(1, -1) * X**10
    assert not hump.sup(arb(9).log()).is_finite()
    assert abs(hump.sup(arb(11).log()) / (arb(11) ** 10 * arb(-11).exp()) - 1) < 1e-9
    true = arb(20).gamma_upper(10)
    assert true < hump.log_integral(arb(20).log()).exp() < 1.2 * true
    assert abs((X**-3).log_integral(arb(1)) + 3 + arb(3).log()) < 1e-9
    assert not (LOG**-2).log_integral(arb(5)).is_finite()


def test_divergence():
    assert [m.diverges for m in (X, ONE, LOG**-1, LOG**-2, X**-1)] == [True, True, True, False, False]
