"""The normal posterior of theta = X beta + level + u, given likelihoods exp(h theta - r theta^2 / 2).

beta and the groups' levels are flat. u has precision matrix Q: independent, or a stationary AR(1). With
S = (Q + diag r)^-1, the covariance of theta is S, plus a matrix of rank one within each group, plus one of
rank p. None of these is ever formed. Arrays have a first axis of values of the hyperparameters.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from verify.estimators.inputs import Array


@dataclass(frozen=True)
class Layout:
    """What is known of the rows before any data. They are sorted by group, and within it by their order."""

    design: Array
    copies: Array
    group: Array | None = None  # numbered from 0; each group has a level of its own
    gaps: Array | None = None  # the distance in ranks to the next row; infinite where a series ends

    @cached_property
    def starts(self) -> Array:
        assert self.group is not None
        return np.flatnonzero(np.diff(self.group, prepend=-1))

    def totals(self, values: Array, axis: int = -1) -> Array:
        """For each row, the sum of ``values`` over its group."""
        assert self.group is not None
        return np.add.reduceat(values, self.starts, axis=axis).take(self.group, axis=axis)


class _Independent:
    def __init__(self, tau2: Array, r: Array, copies: Array) -> None:
        self.tau2 = tau2
        self.shrunk = 1 / (1 + tau2[:, None] * r)
        self.variance = tau2[:, None] * self.shrunk
        self.log_determinant = np.log(self.shrunk) @ copies  # of S Q

    def solve(self, x: Array) -> Array:
        """S x."""
        return self.variance[..., None] * x

    def precision(self, x: Array) -> Array:
        """Q x."""
        return x / self.tau2[:, None, None]

    def carry(self, x: Array) -> Array:
        """S Q x: how far a change x in the prior mean moves the posterior mean."""
        return self.shrunk[..., None] * x


class _Chain:
    """The same for an AR(1).

    The systems for all the hyperparameters are joined into one tridiagonal system.
    """

    def __init__(self, tau2: Array, log_rho: Array, gaps: Array, r: Array) -> None:
        log_link = log_rho[:, None] * gaps
        link, innovation = np.exp(log_link), -np.expm1(2 * log_link)
        self.off = -link / innovation / tau2[:, None]
        onward = -link * self.off
        self.diagonal = 1 / tau2[:, None] + onward + np.roll(onward, 1, axis=1)
        diagonal, off = (self.diagonal + r).ravel(), self.off.ravel()[:-1]
        self.pivots, self.multipliers, failed = lapack.dpttrf(diagonal, off)
        backward = lapack.dpttrf(diagonal[::-1], off[::-1])[0][::-1]
        if failed:
            raise ArithmeticError("the covariance of the ordered rows is singular to rounding")
        self.variance = 1 / (self.pivots + backward - diagonal).reshape(r.shape)
        pivots = self.pivots.reshape(r.shape)
        self.log_determinant = -np.log(pivots * tau2[:, None] * innovation).sum(axis=1)

    def solve(self, x: Array) -> Array:
        if not x.size:
            return x
        return lapack.dpttrs(self.pivots, self.multipliers, x.reshape(-1, x.shape[-1]))[0].reshape(x.shape)

    def precision(self, x: Array) -> Array:
        product = self.diagonal[..., None] * x
        product[:, :-1] += self.off[:, :-1, None] * x[..., 1:, :]
        product[:, 1:] += self.off[:, :-1, None] * x[..., :-1, :]
        return product

    def carry(self, x: Array) -> Array:
        return self.solve(self.precision(x))

    @cached_property
    def distance(self) -> Array:
        """For i < j, S[i, j] is S[j, j] times e to the minus the difference of this."""
        return np.r_[0, -np.log(np.maximum(-self.multipliers, 1e-20)).cumsum()]


class Gaussian:
    """The posterior. ``loadings`` times their transpose is the part of the covariance that beta causes."""

    def __init__(
        self, layout: Layout, tau2: Array, log_rho: Array, r: Array, h: Array, observed: Array | None = None
    ) -> None:
        """Each row (x, y) of ``observed`` is one more observation, that y is N(x'beta, 1)."""
        self.layout, design, copies = layout, layout.design, layout.copies
        self.tau2, self.log_rho = tau2, log_rho
        self.local = local = (
            _Independent(tau2, r, copies) if layout.gaps is None else _Chain(tau2, log_rho, layout.gaps, r)
        )
        carried, weight = local.carry(design), (copies * r)[..., None]
        self.mean, self.log = local.solve(h[..., None])[..., 0], local.log_determinant / 2
        self.level_loading = np.zeros(r.shape)
        if layout.group is not None:
            ones = local.carry(np.ones((len(design), 1)))[..., 0]
            precision = layout.totals(copies * r * ones)
            carried -= (ones / precision)[..., None] * layout.totals(weight * carried, axis=1)
            self.mean += ones * layout.totals(copies * h * ones) / precision
            self.level_loading = ones / np.sqrt(precision)
            self.log -= np.log(precision[:, layout.starts]).sum(axis=1) / 2
        extra = np.zeros((len(r), design.shape[1] + 1)) if observed is None else observed
        x, y = extra[:, None, :-1], extra[:, None, -1:]
        try:
            self.root = np.linalg.inv(np.linalg.cholesky(design.T @ (weight * carried) + x.mT @ x)).mT
        except np.linalg.LinAlgError:
            raise ArithmeticError("the coefficients' covariance is singular to rounding") from None
        self.loadings = carried @ self.root
        whitened = ((copies * h)[:, None] @ self.loadings + y * x @ self.root).mT
        self.coefficients = (self.root @ whitened)[..., 0]
        self.mean += (self.loadings @ whitened)[..., 0]
        self.shared = np.vecdot(self.loadings, self.loadings) + self.level_loading**2
        self.variance = local.variance + self.shared

        # The log of the integral of the prior times the sites, each scaled to be 1 at the posterior mean.
        # The sites' slopes there, h - r theta, would cancel in a precise row, so they are found as Q u.
        residual = h - r * (self.coefficients @ design.T)
        if layout.group is not None:
            residual -= r * layout.totals(copies * ones * residual) / precision
        u = local.solve(residual[..., None])
        self.slope = local.precision(u)[..., 0]
        self.log -= (u[..., 0] * self.slope) @ copies / 2
        self.log += np.log(np.diagonal(self.root, axis1=1, axis2=2)).sum(axis=1)

    # The rest is for a single value of the hyperparameters.

    def covariance(self, rows: Array, others: Array) -> Array:
        """Between these rows and those. Where a row meets itself, it is that between two of its copies."""
        result, group = self.loadings[0, rows] @ self.loadings[0, others].T, self.layout.group
        if group is not None:
            level = self.level_loading[0]
            result += np.outer(level[rows], level[others]) * (group[rows, None] == group[others])
        if isinstance(self.local, _Chain):
            distance, variance = self.local.distance, self.local.variance[0]
            later = np.where(rows[:, None] > others, variance[rows, None], variance[others])
            result += later * np.exp(-np.minimum(abs(distance[rows, None] - distance[others]), 50))
        return result

    def with_average(self, weights: Array) -> tuple[Array, Array]:
        """Each row's covariance with its group's weighted sum of theta, and that sum's loadings."""
        totals, counted = self.layout.totals, self.layout.copies * weights
        level, loadings = self.level_loading[0], totals(counted[:, None] * self.loadings[0], axis=0)
        local = self.local.solve(weights[None, :, None])[0, :, 0]
        return local + level * totals(counted * level) + np.vecdot(self.loadings[0], loadings), loadings
