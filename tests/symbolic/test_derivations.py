import pytest
from sympy import Rational, Symbol, exp, gamma, latex, log, pi, sqrt
from sympy.core.function import ArgumentIndexError

from symbolic.integration.euler import gamma_integral, normal_density, normal_expectation, normal_parameters
from symbolic.normal_means.moments import (
    density,
    expectation,
    finite_above,
    laurent_excess_risk,
    laurent_terms,
    moment,
)
from symbolic.normal_means.nested import coefficient, nested, risk_change
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, alpha, n, w, x


def test_gamma_integrals_come_with_their_conditions():
    value, positive = gamma_integral((3 + S) * S**alpha * exp(-w * S), S)
    assert value == 3 * gamma(alpha + 1) / w ** (alpha + 1) + gamma(alpha + 2) / w ** (alpha + 2)
    assert set(positive) == {alpha + 1, alpha + 2, w}
    assert gamma_integral(exp(-S) / S**2, S).positive == (-1, 1)


@pytest.mark.parametrize("integrand", [exp(-(S**2)), exp(-S) / (1 + S), log(S) * exp(-S), exp(-S - 1 / S)])
def test_other_integrands_are_refused(integrand):
    with pytest.raises(ValueError, match="not of the form"):
        gamma_integral(integrand, S)


def test_normal_laws():
    assert normal_density(Rational(5), 2, Rational(3)) == exp(-Rational(3, 2)) / sqrt(6 * pi)
    assert normal_parameters(7 * normal_density(x, alpha, w), x) == (alpha, w)
    assert normal_expectation(x**6 + x**3 + 1, x, 2, 3) == (64 + 720 + 1620 + 405) + (8 + 18) + 1


@pytest.mark.parametrize("kernel", [exp(x), exp(x**2), exp(-(x**4))])
def test_a_kernel_that_is_not_normal_is_refused(kernel):
    with pytest.raises(ValueError, match="not proportional"):
        normal_parameters(kernel, x)


@pytest.mark.parametrize("k", range(-3, 4))
def test_moments_are_the_integrals_of_the_density(k):
    nine = Rational(9)
    assert moment(k, nine) == gamma_integral(density(nine) * S**k, S).value.simplify()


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
def test_the_change_in_risk_is_the_difference_of_the_risks(j):
    c = Symbol("c")
    direct = laurent_excess_risk(nested(j - 1) - c / S**j) - laurent_excess_risk(nested(j - 1))
    assert (direct - risk_change(j, c)).cancel() == 0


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
