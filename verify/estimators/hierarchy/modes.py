"""The joint posterior mode of every theta, with mu and tau integrated out: Leonard's columns (2) and (3).

There each theta is at its mode under N(mu, s^2), where mu is their mean, 1/s^2 = E[tau^-2 | SS], and SS is
their sum of squares about mu. For Leonard's prior, s^2 = (nu lambda + SS) / (nu + m - 1). The equations can
have several solutions, and the highest peak has often collapsed, with every theta all but equal. The one
found here has the largest s^2: iteration from the raw estimates reaches it, and Leonard printed it.
"""

from collections.abc import Callable

import numpy as np

from verify.estimators.hierarchy.centre import joint_centre
from verify.estimators.hierarchy.conditional import Conditional
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.hierarchy.priors import InverseChiSquarePrior, Prior
from verify.estimators.inputs import Array

Fit = Callable[[float], tuple[Array, Array]]  # s^2 -> every theta at its mode, and its distance from mu


def fit_likelihood(likelihood: Likelihood) -> Fit:
    mu = np.array([likelihood.pooled()[0]])

    def fit(s2: float) -> tuple[Array, Array]:
        mu[:] = joint_centre(likelihood, np.array([s2]), mu, tolerance=1e-6)
        given = Conditional(likelihood, mu, np.array(s2))
        return given.mode[:, 0], given.score[:, 0] * s2

    return fit


def fit_normal(copies: Array, values: Array, variances: Array) -> Fit:
    def fit(s2: float) -> tuple[Array, Array]:
        mu = np.average(values, weights=copies / (variances + s2))
        distance = s2 / (variances + s2) * (values - mu)
        return mu + distance, distance

    return fit


def joint_mode(fit: Fit, copies: Array, prior: Prior, span: Array) -> tuple[Array, bool]:
    """Every theta at the mode, and whether it has collapsed. ``span`` is as for ``engine.Model``."""

    def gain(t: float) -> float:
        """What one round of iteration adds to t = log s^2."""
        squares = max(float(copies @ fit(np.exp(t))[1] ** 2), 1e-200)
        return _log_spread(prior, squares, copies.sum()) - t

    upper, floor = max(span[1], prior.span[1]) + 6, min(span[0], prior.span[0]) - 40
    while (at_upper := gain(upper)) >= 0:
        upper += 6
    # A round never passes the largest solution. Taking at least 0.01 ends the crawl towards it.
    while upper > floor and (at_lower := gain(lower := max(upper + min(at_upper, -0.01), floor))) < 0:
        upper, at_upper = lower, at_lower
    if upper > floor:
        for _ in range(6):  # false position, on a bracket so short that the gain is all but straight
            t = lower + (upper - lower) * at_lower / (at_lower - at_upper)
            if (at_t := gain(t)) < 0:
                upper, at_upper = t, at_t
            else:
                lower, at_lower = t, at_t
        upper = t
    return fit(np.exp(upper))[0], upper < span[0] - 3


def _log_spread(prior: Prior, squares: float, groups: float) -> float:
    """-log E[tau^-2 | SS], where SS = ``squares`` has likelihood tau^-(m - 1) exp(-SS / 2 tau^2)."""
    freedom = groups - 1 + prior.decay
    if isinstance(prior, InverseChiSquarePrior):
        return np.log((prior.nu * np.exp(prior.log_lambda) + squares) / freedom)
    low, high = np.log(squares / freedom) - 5, max(np.log(squares), prior.span[1]) + 3 + 60 / freedom
    t = np.arange(low, high, min(0.25, 0.8 / np.sqrt(freedom)))
    log = prior.log_density(t) - (groups - 1) / 2 * t - squares / 2 * np.exp(-t)
    weights = np.exp(log - log.max())
    return np.log(weights.sum() / (weights @ np.exp(-t)))
