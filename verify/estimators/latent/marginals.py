"""Marginal posteriors on nodes, and the summaries of their mixture over the hyperparameters.

Arrays are (values of the hyperparameters, rows, nodes).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.hierarchy.roots import normal_quantile, rising_root
from verify.estimators.inputs import Array
from verify.estimators.latent.corrections import interpolate
from verify.estimators.latent.sites import Cavity, Extent, Sites

_NODES = 56
_BLOCK = 2000  # densities worked on at once

Transform = Callable[[Array], Array]


@dataclass
class Marginals:
    """Densities proportional to the cavity, times the likelihood if any, times e to the correction.

    The corrections' ``tables`` are in z = (theta - cavity.centre) / sd.
    """

    cavity: Cavity
    sd: Array
    tables: Array
    sites: Sites | None = None

    def of(self, rows: Array | slice) -> "Marginals":
        sites = None if self.sites is None else self.sites[rows]
        return Marginals(self.cavity.of(rows), self.sd[:, rows], self.tables[:, rows], sites)

    @classmethod
    def stacked(cls, each: list["Marginals"]) -> "Marginals":
        """Those at several values of the hyperparameters, with the first one's likelihoods."""
        cavity = Cavity(*(np.concatenate(parts) for parts in zip(*(one.cavity for one in each), strict=True)))
        sd, tables = np.concatenate([one.sd for one in each]), np.concatenate([one.tables for one in each])
        return cls(cavity, sd, tables, each[0].sites)

    def _blocks(self) -> list[slice]:
        return list(blocks(self.sd.shape[1], _BLOCK // len(self.sd)))

    def expect(self, *functions: Transform) -> Array:
        """The mean of each function of theta, at each value of the hyperparameters."""
        densities = (_Density(self.of(some)) for some in self._blocks())
        return np.concatenate(
            [[np.vecdot(d.mass, f(d.theta)) for f in functions] for d in densities], axis=-1
        )

    def summarise(self, weights: Array, transform: Transform, tails: Array) -> Array:
        """The mean, sd and quantiles of a monotone ``transform`` of theta, with a column for each row."""
        found = [_Density(self.of(some)).summarise(weights, transform, tails) for some in self._blocks()]
        return np.hstack(found) if found else np.empty((2 + len(tails), 0))


class _Density:
    """Probabilities at nodes that are evenly spaced in u, where theta = origin + scale sinh(u)."""

    def __init__(self, marginals: Marginals) -> None:
        cavity, sd, sites = marginals.cavity, marginals.sd, marginals.sites
        plain = Extent(cavity.centre - 11 * sd, cavity.centre + 11 * sd, cavity.centre, 3 * sd)
        low, high, self.origin, self.scale = plain if sites is None else sites.extent(cavity, sd)
        self.first, last = (np.arcsinh((end - self.origin) / self.scale) for end in (low, high))
        self.step = (last - self.first) / (_NODES - 1)
        sinh = np.sinh(self.first[..., None] + self.step[..., None] * np.arange(_NODES))
        self.theta = self.origin[..., None] + self.scale[..., None] * sinh
        z = (self.theta - cavity.centre[..., None]) / sd[..., None]
        log = (
            cavity.log(self.theta)
            + interpolate(marginals.tables, z, cavity.precision * sd**2)
            + np.log1p(sinh * sinh) / 2
        )
        if sites is not None:
            log += sites.log(self.theta)
        self.mass = np.exp(np.maximum(log - log.max(axis=-1, keepdims=True), -700))
        self.mass /= self.mass.sum(axis=-1, keepdims=True)

    def summarise(self, weights: Array, transform: Transform, tails: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):  # in a moment that the caller knows to be infinite
            values = np.where(self.mass > 1e-300, transform(self.theta), 0)
            mean = weights @ np.vecdot(self.mass, values)
            sd = np.sqrt(weights @ np.vecdot(self.mass, (values - mean[:, None]) ** 2))
            return np.vstack([mean, sd, np.sort(transform(self._quantiles(weights, tails[:, None])), axis=0)])

    def _quantiles(self, weights: Array, levels: Array) -> Array:
        # The distribution function at the nodes is the trapezoid rule's, with the Euler-Maclaurin term.
        # Between them it is the cubic that also has the density as its slope.
        below = self.mass.cumsum(axis=-1) - self.mass / 2 - np.gradient(self.mass, axis=-1) / 12
        offsets = np.arange(0, below.size, _NODES).reshape(self.step.shape)

        def excess(theta: Array) -> tuple[Array, Array]:
            x = (theta[:, None] - self.origin) / self.scale
            free = (np.arcsinh(x) - self.first) / self.step
            place = free.clip(0, _NODES - 1 - 1e-9)
            node, f = offsets + place.astype(int), place % 1
            start, left, right = below.take(node), self.mass.take(node), self.mass.take(node + 1)
            rise = below.take(node + 1) - start
            square, cube = 3 * rise - 2 * left - right, left + right - 2 * rise
            slope = (left + f * (2 * square + 3 * f * cube)) / (self.step * self.scale * np.hypot(1, x))
            value = np.where(place == free, start + f * (left + f * (square + f * cube)), free > 0)
            return weights @ value - levels, weights @ (slope * (place == free))

        best = weights.argmax()
        centre = np.vecdot(self.mass[best], self.theta[best])
        radius = np.sqrt(np.vecdot(self.mass[best], (self.theta[best] - centre[:, None]) ** 2))
        radius = np.maximum(radius, (self.scale * self.step)[best])
        return rising_root(excess, centre + normal_quantile(levels) * radius, radius, 1e-3 * levels.min())
