"""Closed forms of the excess risk: exact where the integrals converge, and absent where they do not."""

import pytest
from sympy import Integer, Rational, exp, log, pi, sqrt

from symbolic.normal_means import stein
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, w

ONE, HALF = Integer(1), Rational(1, 2)


def test_terms():
    assert set(stein.power_terms(3 + pi * sqrt(S) * exp(-S / 3))) == {(3, 0, 0), (pi, HALF, -Rational(1, 3))}
    for function in (2**S, S**pi, exp(S**2), exp(pi * S), log(S), sqrt(S + 1)):
        assert stein.power_terms(function) is None


@pytest.mark.parametrize(
    ("function", "n", "at", "mean"),
    [
        (S**2, 3, w, 15 / w**2),
        (1 / S, 3, w, w),
        (1 / S, 2, w, None),
        (sqrt(S), 1, ONE, sqrt(2 / pi)),
        (S * exp(S / 8), 2, HALF, 16),
        (exp(S / 5), 2, HALF, 5),
        (exp(S / 4), 2, HALF, None),
        (exp(S), 2, HALF, None),
        (exp(S / 8), 2, w, None),
        (exp(-S / 2), 2000, ONE, HALF**1000),
        (exp(-S / 2), 2001, ONE, None),
        (sqrt(S), 2001, ONE, None),
        (S, 2001, ONE, 2001),
    ],
    ids=lambda value: str(value)[:20],
)
def test_chi_square_means(function, n, at, mean):
    assert stein.chi_square_mean(function, n, at) == mean


@pytest.mark.parametrize("at", [ONE, HALF])
@pytest.mark.parametrize(
    ("c", "n", "removed"),
    [(S**2, 3, True), (1 / S, 3, True), (1 / S, 2, False), (exp(S), 3, False), (log(S), 3, False)],
    ids=str,
)
def test_a_derivative_is_removed_only_if_its_integral_is_zero(c, n, removed, at):
    mean = PosteriorMean(Rational(5, 2), S)
    f, density = Rational(5, 2) - S * mean / 2, S ** Rational(n, 2) * exp(-at * S / 2)
    derivative = (S * (c * f * density).diff(S) / density).expand()
    rest, positive = stein.without_mean(derivative + 7, mean, n, at) or (None, [0])
    assert (rest == 7 and all(each > 0 for each in positive)) == removed
    assert stein.without_mean(derivative + f, mean, n, at) is None


def test_only_a_quadratic_in_one_posterior_mean_is_reduced():
    mean = PosteriorMean(4, S)
    for phi in (mean**2, exp(mean), mean + PosteriorMean(5, S)):
        assert stein.exact_excess(phi, 10, ONE) is None
