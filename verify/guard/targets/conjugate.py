"""The three conjugate models that most empirical Bayes code uses, with the prior given."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import inf
from typing import Any

from flint import arb

from verify.guard.cases import ORDINARY, Suite, certified
from verify.guard.properties import bounded, monotone

Groups = dict[str, tuple[tuple[Any, Any], ...]]
"""Pairs of arguments, by region."""

_OBSERVATIONS: Groups = {
    ORDINARY: ((3.0, 1.0), (3.0, 2.0), (-1.0, 2.0), (0.0, 0.5), (1.5, 0.5), (120.0, 15.0), (0.04, 0.1)),
    "small-se": ((3.0, 1e-9),),
    "large-se": ((3.0, 1e9),),
    "large-x": ((1e12, 2.0),),
}
_NORMALS: Groups = {
    ORDINARY: ((0.0, 1.0), (0.0, 3.0), (1.0, 0.5), (-2.0, 2.0), (100.0, 10.0)),
    "zero-tau": ((1.0, 0.0),),
    "small-tau": ((1.0, 1e-9),),
    "large-tau": ((1.0, 1e9),),
}
_TRIALS: Groups = {
    ORDINARY: ((0, 1), (1, 1), (0, 10), (3, 10), (7, 10), (10, 10), (12, 45), (30, 100)),
    "no-trials": ((0, 0),),
    # Factorials overflow from 171, and binomial coefficients from 1030.
    "large-counts": (
        *((90, 200), (600, 2000), (0, 2000), (30_000, 100_000)),
        *((3, 10**7), (3 * 10**6, 10**7), (5, 10**9), (3 * 10**8, 10**9)),
    ),
}
_BETAS: Groups = {
    ORDINARY: ((1.0, 1.0), (2.0, 5.0), (0.5, 0.5), (8.0, 1.5), (80.0, 220.0)),
    "vague-prior": ((1e-3, 1e-3), (1e-8, 2.0)),
    # A fit runs off to such priors whenever the groups vary no more than binomially.
    "sharp-prior": ((3e3, 7e3), (3e7, 7e7), (3e11, 7e11)),
}
_EXPOSURES: Groups = {
    ORDINARY: ((0, 1.0), (1, 1.0), (0, 2.5), (4, 2.5), (17, 2.5), (3, 0.2), (60, 1500.0)),
    "no-exposure": ((0, 0.0),),
    "small-exposure": ((0, 1e-12), (2, 1e-12)),
    "large-counts": ((200, 150.0), (10**9, 3e9), (0, 1e12)),
}
_GAMMAS: Groups = {
    ORDINARY: ((1.0, 1.0), (2.0, 4.0), (3.0, 0.5), (0.5, 0.1), (40.0, 1000.0)),
    "vague-prior": ((1e-3, 1e-3), (1e-12, 1e-9)),
    "sharp-prior": ((2e12, 1e12),),
}
_LOG_ATOL = 1e-12  # by which the logarithm of a probability near 1 may pass 0


def normal_mean() -> Suite:
    def mean(x: arb, se: arb, mu: arb, tau: arb) -> list[arb]:
        return [(tau * tau * x + se * se * mu) / (tau * tau + se * se)]

    # Code may start from either of x and mu, and move towards the other.
    cases = (
        certified(region, at, mean, atol=[16 * sys.float_info.epsilon * (abs(at["x"]) + abs(at["mu"]))])
        for region, at in _crossed("x se mu tau", _OBSERVATIONS, _NORMALS)
    )
    return Suite(
        cases,
        bounded("range: between mu and x", lambda x, mu, **_: [(min(x, mu), max(x, mu))]),
        monotone("monotonicity: never falls as x grows", "x", lambda *_: 1),
    )


def beta_binomial_mean() -> Suite:
    def mean(successes: int, trials: int, a: arb, b: arb) -> list[arb]:
        return [(a + successes) / (a + b + trials)]

    return Suite(
        (certified(*point, mean) for point in _crossed("successes trials a b", _TRIALS, _BETAS)),
        bounded(
            "range: between the prior mean and the raw proportion",
            lambda successes, trials, a, b: _between(a / (a + b), successes, trials),
        ),
        monotone("monotonicity: never falls as the successes grow", "successes", lambda *_: 1),
    )


def beta_binomial_logpmf() -> Suite:
    def log_rising(start: arb, terms: int) -> arb:
        return (start + terms).lgamma() - start.lgamma() if terms else arb(0)

    def logpmf(successes: int, trials: int, a: arb, b: arb) -> list[arb]:
        failures = trials - successes
        ways = log_rising(arb(failures + 1), successes) - log_rising(arb(1), successes)
        return [ways + log_rising(a, successes) + log_rising(b, failures) - log_rising(a + b, trials)]

    points = _crossed("successes trials a b", _TRIALS, _BETAS)
    return Suite(
        # An absolute error in the logarithm is a relative error in the probability.
        (replace(certified(*point, logpmf, atol=[_LOG_ATOL]), unit=1.0) for point in points),
        bounded("range: never positive", lambda **_: [(-inf, 0)]),
    )


def gamma_poisson_mean() -> Suite:
    def mean(count: int, exposure: arb, shape: arb, rate: arb) -> list[arb]:
        return [(shape + count) / (rate + exposure)]

    return Suite(
        (certified(*point, mean) for point in _crossed("count exposure shape rate", _EXPOSURES, _GAMMAS)),
        bounded(
            "range: between the prior mean and the raw rate",
            lambda count, exposure, shape, rate: _between(shape / rate, count, exposure),
        ),
        monotone("monotonicity: never falls as the count grows", "count", lambda *_: 1),
    )


def _between(prior: float, events: float, size: float) -> list[tuple[float, float]]:
    raw = events / size if size else prior
    return [(min(prior, raw), max(prior, raw))]


def _crossed(names: str, data: Groups, priors: Groups) -> Iterator[tuple[str, dict[str, Any]]]:
    """All data with all priors, under the region of whichever is extreme."""
    for first, second in product(data, priors):
        region = second if first == ORDINARY else first
        for pair, prior in product(data[first], priors[second]):
            yield region, dict(zip(names.split(), (*pair, *prior), strict=True))
