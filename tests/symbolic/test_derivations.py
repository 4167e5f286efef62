import pytest
from sympy import Rational, Symbol, exp, integrate, latex, oo, sqrt
from sympy.core.function import ArgumentIndexError

from symbolic.normal_means.moments import (
    expectation,
    finite_above,
    laurent_excess_risk,
    laurent_terms,
    moment,
)
from symbolic.normal_means.nested import coefficient, nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, alpha, n, w, x


@pytest.mark.parametrize("k", range(-3, 4))
def test_moments_are_the_integrals_of_the_density(k):
    density = w**5 * S**4 * exp(-w * S / 2) / 768  # on ten degrees of freedom
    assert moment(k, Rational(10)) == integrate(density * S**k, (S, 0, oo))


def test_laurent_polynomials():
    assert laurent_terms((n / S + w + 1) * S**2 + 2) == {2: w + 1, 1: n, 0: 2}
    assert finite_above(S + 1 / S**3) == 6
    assert expectation(S - 1 / S, Rational(4)).subs(w, 1) == Rational(7, 2)
    assert laurent_excess_risk(Rational(0)) == w
    for other in (sqrt(S), exp(S), 1 / (1 + S)):
        with pytest.raises(ValueError, match="not a Laurent"):
            laurent_terms(other)


def test_the_coefficients_of_the_first_five_stages():
    assert [coefficient(j) for j in range(1, 6)] == [
        2 - n,
        (2 * (n - 6)).factor(),
        2 * (n - 10) ** 2,
        (2 * (n - 14) * (n**2 - 28 * n + 188)).factor(),
        (2 * (n - 18) * (n**3 - 54 * n**2 + 932 * n - 5176)).factor(),
    ]


@pytest.mark.parametrize("j", [1, 2, 3])
def test_each_coefficient_gives_the_least_risk_at_w_1(j):
    c = Symbol("c")
    risk = laurent_excess_risk(nested(j - 1) - c / S**j).subs(w, 1)
    assert risk.diff(c).subs(c, coefficient(j)).cancel() == 0


def test_the_posterior():
    assert latex(PosteriorMean(3, S) ** 2) == r"\hat{w}_{3}^{2}\left(S\right)"
    assert latex(PosteriorMean(3, S)) == r"\hat{w}_{3}\left(S\right)"
    assert PosteriorMean(alpha, S).is_positive
    assert PosteriorMean(x, S).is_positive is None


def test_the_slope_of_the_posterior_mean_is_that_of_its_closed_form():
    closed = 2 / S - 1 / (exp(S / 2) - 1)  # a = 1
    slope = PosteriorMean(1, S).diff(S).subs(PosteriorMean(1, S), closed)
    assert (slope - closed.diff(S)).simplify() == 0
    with pytest.raises(ArgumentIndexError):
        PosteriorMean(alpha, S).fdiff(1)
