"""The engine against mpmath, where it is hardest: two groups, so that the tails of tau are heaviest.

With mu flat, the prior of two thetas depends only on their difference d, and tau integrates out of it in
closed form. Given d, the first theta has a classical posterior. So one integral is left, over d.
"""

import mpmath as mp
import numpy as np
import pytest
from scipy.special import expit, gammainc, log_expit, ndtr

import verify

LEONARD = {"nu": 1e-4, "lam": 1}


def difference_prior(options, typical):
    if "nu" in options:
        nu, lam = options["nu"], options["lam"]
        return lambda d: (1 + d * d / (2 * nu * lam)) ** (-(nu + 1) / 2)
    alpha = options["alpha"]
    return lambda d: mp.hyperu(alpha + 0.5, 0.5, d * d / (4 * typical))


def rule(options, typical, landmarks):
    """mpmath's Gauss-Legendre nodes in d, on panels that double away from each landmark, with the prior."""
    steps = 2.0 ** np.r_[-7:7, 7:44:2]
    edges = np.unique([mark + sign * steps[:15] for mark in landmarks for sign in (-1, 1)])
    edges = np.unique([*edges, *landmarks, *steps, *-steps])
    base = mp.calculus.quadrature.GaussLegendre(mp.mp).get_nodes(-1, 1, 3, 53)
    prior = difference_prior(options, typical)
    panels = zip((edges[1:] + edges[:-1]) / 2, np.diff(edges) / 2, strict=True)
    nodes = [(middle + half * x, half * weight) for middle, half in panels for x, weight in base]
    return [(d, weight * prior(d)) for d, weight in nodes]


def check(shrunk, terms):
    """``terms`` gives, for each d, its weight and the first group's two moments and distribution function."""
    mass, first, second, lower, upper = (
        mp.fsum(column) for column in zip(*([w, *(w * v for v in rest)] for w, *rest in terms), strict=True)
    )
    sd = mp.sqrt(second / mass - (first / mass) ** 2)
    assert shrunk.estimate[0] == pytest.approx(float(first / mass), rel=2e-7, abs=0)
    assert shrunk.sd[0] == pytest.approx(float(sd), rel=5e-7, abs=0)
    assert [float(lower / mass), float(upper / mass)] == pytest.approx([0.025, 0.975], abs=5e-8)


@pytest.mark.parametrize(
    ("count", "exposure", "options"),
    [
        ([3, 12], [1, 2], LEONARD),
        ([0, 1], [1, 1], {"alpha": 1}),
        ([0, 40], [1e-6, 5], {"nu": 3, "lam": 0.5}),
        ([200, 3], [2e9, 1e9], {"nu": 1, "lam": 1}),
    ],
)
def test_poisson(count, exposure, options):
    shrunk, total = verify.shrink_poisson(count, exposure, **options), sum(count)
    limits = np.array([shrunk.lower[0], shrunk.upper[0]])
    ratio = np.log(exposure[0] / exposure[1])

    def terms():
        for d, weight in rule(options, 2, [0, ratio, *np.log(count[1] / exposure[1] / limits)]):
            rate = exposure[0] + exposure[1] * mp.exp(d)
            below = gammainc(total, limits * float(min(rate, 1e300)))
            yield (
                weight * mp.exp(count[1] * d) / rate**total,
                total / rate,
                total * (total + 1) / rate**2,
                *below,
            )

    check(shrunk, terms())


@pytest.mark.parametrize(
    ("variance", "df", "options"),
    [
        ([1e-9, 7e-9], [6, 9], LEONARD),
        ([1, 3], [4, 1], {"nu": 2, "lam": 1}),  # the sd only just exists
        ([1, 3], [4.01, 5], {"nu": 1, "lam": 1}),
    ],
)
def test_variance(variance, df, options):
    shrunk, shape = verify.shrink_variance(variance, df, **options), sum(df) / 2
    limits = np.array([shrunk.lower[0], shrunk.upper[0]])

    def terms():
        for d, weight in rule(options, 2, [0]):
            scale = (df[0] * variance[0] + df[1] * variance[1] * mp.exp(d)) / 2
            moments = scale / (shape - 1), scale**2 / ((shape - 1) * (shape - 2))
            below = 1 - gammainc(shape, float(min(scale, 1e200)) / limits)
            yield weight * mp.exp(df[1] / 2 * d) / scale**shape, *moments, *below

    check(shrunk, terms())


@pytest.mark.parametrize(
    ("values", "se", "options"), [([1, 9], [1, 2], LEONARD), ([5, 5], [30, 0.5], {"alpha": 0.75})]
)
def test_normal(values, se, options):
    shrunk = verify.shrink_normal(values, se, **options)
    limits, (first, second) = np.array([shrunk.lower[0], shrunk.upper[0]]), np.square(se, dtype=float)
    variance = 1 / (1 / first + 1 / second)

    def terms():
        for d, weight in rule(
            options,
            max(first, second) + abs(first - second),
            [0, values[1] - values[0], *(values[1] - limits)],
        ):
            mean = variance * (values[0] / first + (values[1] - d) / second)
            likelihood = mp.npdf(values[1] - values[0], d, mp.sqrt(first + second))
            yield weight * likelihood, mean, mean**2 + variance, *ndtr((limits - float(mean)) / variance**0.5)

    check(shrunk, terms())


@pytest.mark.parametrize(
    ("successes", "trials", "options"),
    [
        ([0, 7], [5, 7], {"nu": 3, "lam": 2}),
        ([2, 30], [9, 40], LEONARD),
        ([1, 3], [1, 10**6], {"nu": 2, "lam": 1}),
    ],
)
def test_binomial(successes, trials, options):
    """No closed form given d, so the two logits are integrated on a plane of Gauss-Legendre panels."""
    shrunk = verify.shrink_binomial(successes, trials, **options)
    with np.errstate(divide="ignore"):
        cuts = np.clip([np.log(p / (1 - p)) for p in (shrunk.lower[0], shrunk.upper[0])], -1e3, 1e3)
    x, weights = np.polynomial.legendre.leggauss(12)

    def panels(edges):
        half = np.diff(np.unique(edges))[:, None] / 2
        return (np.unique(edges)[:-1, None] + half * (1 + x)).ravel(), (half * weights).ravel()

    def likelihood(i, theta):
        return np.exp(successes[i] * log_expit(theta) + (trials[i] - successes[i]) * log_expit(-theta))

    steps, near = 1.6 ** np.arange(-12, 40), np.arange(-20, 20, 0.5)
    prior = difference_prior(options, None)
    theta, mass = panels([*near, *steps, *-steps, *cuts])
    for i, first in enumerate(theta):
        second, weight = panels([*near, *steps, *-steps, *(first + steps), *(first - steps)])
        mass[i] *= likelihood(0, first) * (weight * prior(second - first)) @ likelihood(1, second)
    p = expit(theta)
    assert cuts[1] < 1e3 or mass[theta > 36].sum() > 0.025 * mass.sum()  # the limit rounds to 1
    above = theta < cuts[1] if cuts[1] < 20 else np.full(len(theta), 0.975)
    check(shrunk, zip(mass, p, p * p, (theta < cuts[0]) * 1.0, above * 1.0, strict=True))
