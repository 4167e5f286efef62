"""What the posterior says of the population: its mean or coefficients, tau, and a group not yet seen.

Given tau, each of these but tau itself is normal, or is close to a mixture of normals on a fine grid of mu.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import erfc
from typing import NamedTuple

import numpy as np

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.hierarchy.polynomials import refined
from verify.estimators.hierarchy.roots import normal_quantile, rising_root
from verify.estimators.inputs import Array

_FINER = 8  # points of a refined grid of mu for each one of the rule
_BLOCK = 200_000  # pairs of a component and a quantity, worked on at once


class Centre(NamedTuple):
    """The posterior of mu given one tau: nodes, and the logs of their probabilities."""

    tau2: float
    mu: Array
    log: Array


@cache
def _normal_table() -> tuple[Array, Array]:
    """The normal distribution function. SciPy's takes longer to import than a small job takes."""
    z = np.linspace(-8, 8, 8001)
    return z, np.array([erfc(-x / np.sqrt(2)) / 2 for x in z])


@dataclass(frozen=True)
class Mixture:
    """Mixtures of normals with the same ``weights``.

    ``means`` and ``variances`` are (components, mixtures).
    """

    weights: Array
    means: Array
    variances: Array

    @classmethod
    def on_grids(cls, t: Array, probabilities: Array, centres: list[Centre], unseen: bool) -> "Mixture":
        """mu or, if ``unseen``, a new theta, from the rule for t = log tau^2 and the ``centres`` along it.

        mu can move by several of its sds from one tau to the next. So more values of tau are put between,
        each with an interpolated mean and sd of mu, and the shape of the nearest grid.
        """
        shapes, found = [], []
        for tau2, mu, log in centres:
            mu, log = refined(mu, _FINER), refined(np.maximum(log, log.max() - 100), _FINER)
            mass = np.exp(log - log.max())
            mass /= mass.sum()
            sd = np.sqrt(mass @ (mu - mass @ mu) ** 2)
            shapes.append((mass, (mu - mass @ mu) / sd, (0.7 * np.gradient(mu) / sd) ** 2))
            found.append([np.log(tau2), mass @ mu, np.log(sd)])
        known, mean, log_sd = np.array(found).T
        origin, (t, weights) = mean[len(mean) // 2], _refined_rule(t, probabilities, 4)
        columns = (
            (mean - origin) / np.sqrt(1 + np.exp(known)),
            log_sd,
            np.arange(len(known)),
        )  # mu grows like tau
        along = np.maximum.accumulate(refined(known, 16))
        offset, log_sd, nearest = (np.interp(t, along, refined(column, 16)) for column in columns)

        components = []
        for i in np.flatnonzero(weights > 1e-14):
            (mass, z, blur), sd, tau2 = shapes[round(nearest[i])], np.exp(log_sd[i]), np.exp(t[i])
            # Each point is blurred into a density, and drawn in by as much as keeps the variance exact.
            variance = np.maximum(blur * sd**2, unseen * tau2)
            z = z * np.sqrt(1 - (mass @ variance - unseen * tau2) / sd**2)
            components.append([weights[i] * mass, origin + offset[i] * np.sqrt(1 + tau2) + sd * z, variance])
        weights, means, variances = np.hstack(components)
        kept = weights > 1e-12
        return cls(weights[kept], means[kept, None], variances[kept, None])

    def moments(self, transform: Callable[[Array], Array] | None = None) -> Array:
        """The mean and sd of each mixture, or of a bounded ``transform`` of it."""
        means, variances = self.means, self.variances
        if transform:
            z = np.linspace(-6.5, 6.5, 27 if self.weights @ (variances[:, 0] > 4) < 1e-3 else 131)
            weights = np.exp(-z * z / 2) / np.exp(-z * z / 2).sum()
            sds, means, variances = np.sqrt(variances), means.copy(), variances.copy()
            for some in blocks(len(means), _BLOCK // len(z)):
                values = transform(means[some, :, None] + sds[some, :, None] * z)
                means[some] = values @ weights
                variances[some] = (values - means[some, :, None]) ** 2 @ weights
        mean = self.weights @ means
        return np.stack([mean, np.sqrt(self.weights @ (variances + (means - mean) ** 2))])

    def quantiles(self, tails: Array) -> Array:
        some = blocks(self.means.shape[1], _BLOCK // len(self.weights))
        return np.hstack([self._quantiles(part, tails[:, None]) for part in some])

    def _quantiles(self, part: slice, levels: Array) -> Array:
        means, sds, best = self.means[:, part], np.sqrt(self.variances[:, part]), self.weights.argmax()

        def excess(x: Array) -> tuple[Array, Array]:
            z = np.clip((x[:, None] - means) / sds, -30, 30)
            density = np.exp(-z * z / 2) / (np.sqrt(2 * np.pi) * sds)
            return self.weights @ np.interp(z, *_normal_table()) - levels, self.weights @ density

        start = means[best] + normal_quantile(levels) * sds[best]
        return rising_root(excess, start, 3 * sds[best], 1e-4 * levels.min())


def weighted_quantiles(x: Array, weights: Array, tails: Array) -> Array:
    """The quantiles of a continuous law, from the probabilities of many small cells centred on ``x``."""
    order = x.argsort()
    below = (weights[order].cumsum() - weights[order] / 2) / weights.sum()
    return np.interp(tails, below, x[order])


def _refined_rule(t: Array, probabilities: Array, factor: int) -> tuple[Array, Array]:
    weights = np.exp(refined(np.log(np.maximum(probabilities, 1e-100)), factor))
    return refined(t, factor), weights / weights.sum()


def tau_quantiles(t: Array, probabilities: Array, tails: Array) -> Array:
    """From the nodes t = log tau^2 of a trapezoid rule, and their probabilities."""
    return np.exp(weighted_quantiles(*_refined_rule(t, probabilities, 64), tails) / 2)
