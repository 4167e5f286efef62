"""Each row's likelihood, integrated against a normal cavity.

Arrays are (values of the hyperparameters, rows). A cavity is exp(slope x - precision x^2 / 2) in
x = theta - centre, so that it may be flat.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr, ndtri

from verify.estimators.fit_check import deviance_residuals
from verify.estimators.hierarchy.conditional import GRADING, Conditional, Nodes
from verify.estimators.hierarchy.likelihoods import Likelihood, LogPrecision
from verify.estimators.inputs import Array

_SIDES = np.array([-1.0, 1.0]).reshape(2, 1, 1, 1)
_DROP = 17.0  # an integrand is followed until its log has fallen this far
_COARSENESS = 2.6  # of the nodes, beside those of the exact rule: the moments keep six digits


class Cavity(NamedTuple):
    centre: Array
    precision: Array
    slope: Array

    @property
    def mean(self) -> Array:
        return self.centre + self.slope / self.precision

    def log(self, theta: Array) -> Array:
        """At nodes along a last axis."""
        x = theta - self.centre[..., None]
        return x * (self.slope[..., None] - self.precision[..., None] / 2 * x)

    def of(self, rows: Array | slice) -> "Cavity":
        return Cavity(*(part[:, rows] for part in self))


class Tilted(NamedTuple):
    """The cavity times the likelihood: the log of its integral, and the shape of the normalised density."""

    log: Array
    shift: Array  # the mean less the cavity's centre
    variance: Array
    skewness: Array
    kurtosis: Array  # in excess of the normal's


class Extent(NamedTuple):
    """A density lies from ``low`` to ``high``, with its finest detail within ``scale`` of ``origin``."""

    low: Array
    high: Array
    origin: Array
    scale: Array


def _tilted(log: Array, x: Array, variances: Array | float = 0.0) -> Tilted:
    """Of a mixture along the last axis, of normals with means x and these logs of weights."""
    top = log.max(axis=-1, keepdims=True)
    weights = np.exp(np.maximum(log - top, -200))
    total = weights.sum(axis=-1)
    shift = np.vecdot(weights, x) / total
    x = x - shift[..., None]
    squares = x * x
    variance = np.vecdot(weights, squares + variances) / total
    third = np.vecdot(weights, x * (squares + 3 * variances)) / total
    fourth = np.vecdot(weights, squares * (squares + 6 * variances) + 3 * variances**2) / total
    return Tilted(
        top[..., 0] + np.log(total), shift, variance, third / variance**1.5, fourth / variance**2 - 3
    )


class Sites(ABC):
    """The likelihoods of the rows that have data."""

    @abstractmethod
    def __getitem__(self, rows: Array | slice) -> Self: ...

    def at(self, points: Array | slice) -> Self:
        """For only these values of the hyperparameters."""
        return self

    @abstractmethod
    def start(self) -> tuple[Array, Array]:
        """The mean and precision of a normal approximation to each."""

    @property
    @abstractmethod
    def scale(self) -> Array | float:
        """The distance in theta over which the curvature of the log likelihood changes."""

    def least_precision(self, cavity: Cavity, tau2: Array, variance: Array) -> Array:
        """The floor of each site's precision. ``variance`` is that of the normal marginal."""
        return 1e-7 / variance

    @abstractmethod
    def tilted(self, cavity: Cavity) -> Tilted: ...

    @abstractmethod
    def log(self, theta: Array) -> Array:
        """The log likelihood, at nodes along a last axis."""

    @abstractmethod
    def extent(self, cavity: Cavity, sd: Array) -> Extent:
        """Of the cavity times the likelihood, whose sd is about ``sd``."""

    @abstractmethod
    def residuals(self, cavity: Cavity) -> Array:
        """How far each row's data are from what the cavity predicts, as standard normal deviates."""


@dataclass(frozen=True)
class LogConcave(Sites):
    """Binomial and Poisson counts, and sample variances."""

    likelihood: Likelihood

    scale = 1.0

    def __getitem__(self, rows: Array | slice) -> Self:
        return type(self)(self.likelihood[rows])

    def start(self) -> tuple[Array, Array]:
        theta = self.likelihood.empirical
        return theta.T, self.likelihood.derivatives(theta)[1].T

    def tilted(self, cavity: Cavity) -> Tilted:
        given = _conditional(self.likelihood, cavity)
        nodes = Nodes.covering(self.likelihood.empirical, given.mode, given.end(_SIDES, _DROP), _COARSENESS)
        log = self.log(nodes.theta) + cavity.log(nodes.theta) + nodes.log_weight
        return _tilted(log, nodes.theta - cavity.centre[..., None])

    def log(self, theta: Array) -> Array:
        return self.likelihood.log(theta)

    def extent(self, cavity: Cavity, sd: Array) -> Extent:
        # The moments of the parameter reach further than its probability does.
        outer = _conditional(self.likelihood.tilted(_SIDES < 0, _SIDES > 0), cavity)
        low, high = outer.end(_SIDES, _DROP - 3)[..., 0]
        low, high = np.minimum(low, cavity.centre - 9 * sd), np.maximum(high, cavity.centre + 5 * sd)
        return Extent(low, high, self.likelihood.empirical.T.clip(low, high), np.full(low.shape, GRADING / 2))

    def residuals(self, cavity: Cavity) -> Array:
        return deviance_residuals(self.likelihood, cavity.mean[..., None], 1 / cavity.precision[..., None])


def _conditional(likelihood: Likelihood, cavity: Cavity) -> Conditional:
    return Conditional(likelihood, cavity.mean[..., None], 1 / cavity.precision[..., None])


@dataclass(frozen=True)
class NormalMixture(Sites):
    """Normal values whose variances are uncertain: the choices and their weights lie along a last axis."""

    values: Array
    variances: Array
    log_weights: Array

    @classmethod
    def known(cls, values: Array, variances: Array) -> Self:
        return cls(values, variances[None, :, None], np.zeros((1, len(values), 1)))

    @classmethod
    def estimated(cls, values: Array, spreads: LogPrecision, mean: Array, variance: Array) -> Self:
        """The sample variances are ``spreads``, and minus the logs of the true ones are N(mean, variance)."""
        mean, variance = mean[:, None, None], variance[:, None, None]
        given = Conditional(spreads, mean, variance)
        nodes = Nodes.covering(spreads.empirical, given.mode, given.end(_SIDES, _DROP), _COARSENESS)
        prior = -((nodes.theta - mean) ** 2) / (2 * variance) - np.log(variance) / 2
        return cls(
            values, np.exp(-nodes.theta.clip(-150, 150)), spreads.log(nodes.theta) + prior + nodes.log_weight
        )

    def __getitem__(self, rows: Array | slice) -> Self:
        return type(self)(self.values[rows], self.variances[:, rows], self.log_weights[:, rows])

    def at(self, points: Array | slice) -> Self:
        if len(self.variances) == 1:
            return self
        return type(self)(self.values, self.variances[points], self.log_weights[points])

    @property
    def _probabilities(self) -> Array:
        weights = np.exp(self.log_weights - self.log_weights.max(axis=-1, keepdims=True))
        return weights / weights.sum(axis=-1, keepdims=True)

    def start(self) -> tuple[Array, Array]:
        return self.values[None], np.vecdot(self._probabilities, 1 / self.variances)

    @property
    def scale(self) -> Array | float:
        return np.inf if self.variances.shape[-1] == 1 else self.start()[1] ** -0.5

    def least_precision(self, cavity: Cavity, tau2: Array, variance: Array) -> Array:
        # Without this, two rows that disagree could each give way to the other without end.
        return 0.02 / (1 / self.start()[1] + tau2[:, None] + (self.values - cavity.centre) ** 2)

    def tilted(self, cavity: Cavity) -> Tilted:
        distance, precision, slope = (a[..., None] for a in (self.values - cavity.centre, *cavity[1:]))
        kept, pulled = 1 / (1 + precision * self.variances), slope * self.variances
        log = np.log(kept) + kept * (distance * (2 * slope - precision * distance) + slope * pulled)
        return _tilted(self.log_weights + log / 2, (distance + pulled) * kept, self.variances * kept)

    def log(self, theta: Array) -> Array:
        squares, total = (theta - self.values[:, None]) ** 2 / 2, np.full(theta.shape, -np.inf)
        for j in range(self.variances.shape[-1]):
            variance, weight = self.variances[..., j, None], self.log_weights[..., j, None]
            total = np.logaddexp(total, weight - np.log(variance) / 2 - squares / variance)
        return total

    def extent(self, cavity: Cavity, sd: Array) -> Extent:
        # An estimated variance gives the likelihood long tails, which only the cavity cuts off.
        tails = np.minimum(5 * cavity.precision**-0.5 + abs(cavity.mean - cavity.centre), 60 * sd)
        reach = np.maximum(7 * sd, tails if self.variances.shape[-1] > 1 else 0)
        return Extent(
            cavity.centre - reach, cavity.centre + reach, cavity.centre, 2 * np.minimum(sd, self.scale)
        )

    def residuals(self, cavity: Cavity) -> Array:
        distance = self.values - cavity.mean
        z = abs(distance)[..., None] / np.sqrt(self.variances + 1 / cavity.precision[..., None])
        return -np.sign(distance) * ndtri(np.vecdot(self._probabilities, ndtr(-z)).clip(1e-300, 0.5))
