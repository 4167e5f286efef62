"""The engine: integrate a model's posteriors given tau over tau, and summarise each group.

The trapezoid rule converges geometrically on these smooth integrands. A rough first pass (the survey) finds
where they matter, and the rule is refined until its own terms show that it resolves every one of them. Many
groups confine tau to so short a range that the posteriors are computed at a few points of it, and
interpolated to the rest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from symbolic.errors import InputError
from verify.estimators.hierarchy.polynomials import Interpolation
from verify.estimators.hierarchy.priors import Prior
from verify.estimators.hierarchy.roots import normal_quantile, rising_root
from verify.estimators.inputs import Array

_DROP = 27.0  # a value of tau is left out if its share of every integral is below e^-27 = 2e-12
_SLOWEST_DECAY = 0.1  # a slower one leaves mass at values of tau^2 that a double cannot hold

# The rule's error is the integrand's Fourier transform at one cycle a step. That falls at least
# exponentially, so it is below 1e-3^(1/0.4) = 3e-8 if the terms themselves show 1e-3 at 0.4 cycles a step.
_FREQUENCY, _ROUGHNESS = 0.4, 1e-3
_LAST_COEFFICIENTS = 2e-6  # of an interpolant in t; the first one left out is some 50 times smaller


class Part(Protocol):
    """Some groups' posteriors given each tau."""

    mean: Array  # (values of tau, groups), in units of the part's choosing
    variance: Array
    moments: Array  # how many of those two are finite once tau is integrated out
    centre: Array  # roughly the mean and sd of theta, to start the search for its quantiles
    radius: Array

    def distribution(self, theta: Array) -> tuple[Array, Array]:
        """The distribution function and the density, (points, values of tau, groups), at (points, groups)."""

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        """The mean, the sd and the quantiles, in increasing order, on the original scale."""


class Parts(Protocol):
    """The posteriors given each of some values of tau."""

    def __call__(self, best: int) -> Iterable[Part]:
        """Every group in order. ``best`` is the index of the likeliest tau."""


@dataclass(frozen=True)
class Posterior:
    """A finished integration."""

    summaries: Array  # a column for each group: its mean, its sd and its quantiles
    t: Array  # the nodes of the trapezoid rule, which are evenly spaced in a smooth function of log tau^2
    probabilities: Array  # theirs
    parts: Any  # what the model gave at those nodes, or at the fewer from which they were interpolated
    weights: Array  # those of the latter
    decay: float  # the posterior of log tau falls like tau^-decay


class Model(Protocol):
    """Data and a likelihood. Throughout, t is log tau^2."""

    tail: float  # the likelihood of tau falls like tau^-tail
    span: Array  # the range of t in which it can bend

    def survey(self, t: Array) -> tuple[Array, Array]:
        """Roughly: the log likelihood of each t, and there the log variance of each group."""

    def given(self, t: Array) -> tuple[Array, Parts]:
        """Exactly: the log likelihood of each t, and the posteriors there."""


@dataclass(frozen=True)
class Axis:
    """t = s - e^(low - s) + e^(s - high), which crosses the featureless tails of t in a few steps of s."""

    low: float
    high: float
    prior: Prior

    @classmethod
    def spanning(cls, span: Array, prior: Prior) -> "Axis":
        return cls(min(span[0], prior.span[0]) - 1, max(span[1], prior.span[1]) + 2, prior)

    def t(self, s: Array) -> Array:
        return s - np.exp(self.low - s) + np.exp(s - self.high)

    def log_prior(self, s: Array) -> Array:
        return self.prior.log_density(self.t(s)) + np.log1p(np.exp(self.low - s) + np.exp(s - self.high))


def require_proper(tail: float, prior: Prior, slowest: float = _SLOWEST_DECAY) -> float:
    """The posterior of log tau falls like tau^-k. Return k, which must be above ``slowest``."""
    decay = tail + prior.decay
    if decay <= 0:
        raise InputError(
            "too few groups are informative for a proper posterior under this prior; raise alpha or nu"
        )
    if decay < slowest:
        raise InputError(
            f"too few groups are informative: under this prior the integral over tau falls only like "
            f"tau^-{decay:.2g}, which is all but improper; raise alpha or nu"
        )
    return decay


def integrate(model: Model, prior: Prior, tails: Array) -> Posterior:
    """Each group's posterior mean and sd, and its quantiles at ``tails``, which are symmetric about 1/2."""
    decay = require_proper(model.tail, prior)
    axis = Axis.spanning(model.span, prior)
    surveyed, importance, step = _survey(model, axis, axis.high + np.log(30 + 2 * _DROP / decay))
    first, last = surveyed[
        np.clip(np.flatnonzero(importance > -_DROP)[[0, -1]] + [-1, 1], 0, len(surveyed) - 1)
    ]
    for _ in range(12):
        s = np.arange(first, last, step)
        places = np.flatnonzero(np.interp(s, surveyed, importance) > -_DROP)
        rule = axis.t(s[places]), axis.log_prior(s[places]), np.exp(2j * np.pi * _FREQUENCY * places)
        for attempt in (_interpolated, _direct):
            if (found := attempt(model, *rule)) is not None:
                probabilities, parts, weights, checks = found
                if (summaries := _mix(parts, weights, checks, tails[:, None])) is not None:
                    return Posterior(summaries, rule[0], probabilities, parts, weights, decay)
        step *= 0.6
    raise ArithmeticError("the integral over tau did not converge")


# The probabilities of the nodes; the posteriors at some values of t and their weights; and rows of other
# weights, each of which must take every integrand to less than _ROUGHNESS.
_Rule = tuple[Array, Parts, Array, Array]


def _normalised(log: Array) -> Array:
    weights = np.exp(log - log.max())
    return weights / weights.sum()


def _direct(model: Model, t: Array, log_prior: Array, wave: Array) -> _Rule | None:
    """The trapezoid rule, or None if the Fourier component ``wave`` of its terms shows it too coarse."""
    log, parts = model.given(t)
    weights = _normalised(log + log_prior)
    return (weights, parts, weights, (weights * wave)[None]) if abs(weights @ wave) <= _ROUGHNESS else None


def _interpolated(model: Model, t: Array, log_prior: Array, wave: Array) -> _Rule | None:
    """The same from fewer values of t, or None if that would save little or polynomials do not follow."""
    middle, radius = (t[-1] + t[0]) / 2, (t[-1] - t[0]) / 2
    points = 8 + int(11 * radius)
    if points > 0.7 * len(t):
        return None
    few = Interpolation(points)
    log, parts = model.given(middle + radius * few.nodes)
    log, basis = log - log.max(), few.basis((t - middle) / radius)
    if not abs(few.last @ log).max() <= _LAST_COEFFICIENTS:
        return None
    weights = _normalised(basis @ log + log_prior)
    if not abs(weights @ wave) <= _ROUGHNESS:
        return None
    checks = np.vstack([(weights * wave) @ basis, few.last * (_ROUGHNESS / _LAST_COEFFICIENTS)])
    return weights, parts, weights @ basis, checks


def _survey(model: Model, axis: Axis, last: float) -> tuple[Array, Array, float]:
    """Points s, the log of the largest share that each has in any integral wanted, and a step to try."""
    fresh = np.linspace(axis.low - 3.3, last, int((last - axis.low) / 0.8) + 6)
    s, log, shares = np.empty(0), np.empty(0), list[Array]()
    while fresh.size:
        fresh_log, emphasis = model.survey(axis.t(fresh))
        fresh_log = fresh_log + axis.log_prior(fresh)
        emphasis += fresh_log[:, None]
        s, log = np.append(s, fresh), np.append(log, fresh_log)
        shares.append(emphasis)
        order = s.argsort()
        largest = np.max([share.max(axis=0) for share in shares], axis=0)
        importance = np.concatenate([(share - largest).max(axis=1) for share in shares])
        importance = np.maximum(importance, log - log.max())[order]

        # Halve each interval in which the curvature could hide a peak, or the edge of one, that matters.
        gaps = np.diff(s[order])
        curvature = np.pad(-np.diff(np.diff(log[order]) / gaps) * 2 / (gaps[1:] + gaps[:-1]), 1)
        hidden = np.maximum(curvature[1:], curvature[:-1]) * gaps**2 / 8
        peaks = np.diff(np.sign(np.diff(log[order], prepend=-np.inf, append=-np.inf))) < 0
        matters = np.maximum(importance[1:], importance[:-1]) + 2 * hidden * (peaks[1:] | peaks[:-1]) > -_DROP
        fresh = (s[order][:-1] + gaps / 2)[matters & (hidden > 2)]
    sharpest = curvature[log[order] > log.max() - 3].max()
    return s[order], importance, 0.6 / np.sqrt(max(sharpest, 3))


def _mix(parts: Parts, weights: Array, checks: Array, levels: Array) -> Array | None:
    """The summaries of the mixture over tau, or None if one of the ``checks`` finds its values too few."""
    summaries = []
    for part in parts(int(weights.argmax())):
        limits, tails, density = quantiles(part, weights, levels)
        beyond = np.minimum(levels, 1 - levels)
        # A limit far out in a flat tail, such as a rate of 1e-200, magnifies the error of its probability.
        leverage = np.maximum(beyond / np.maximum(3 * density, beyond / 250), 1)[:, None] ** _FREQUENCY
        means = np.where(part.moments >= 1, part.mean, 0)
        mean = weights @ means
        squares = np.where(part.moments >= 2, part.variance + (means - mean) ** 2, 1)
        variance = weights @ squares
        roughness = [
            abs(checks @ (means - mean)) / np.where(part.moments >= 2, np.sqrt(variance), 1 + mean),
            abs(checks @ squares) / variance,
            *abs(checks @ tails) * leverage / (3 * np.minimum(beyond, 0.025)[..., None]),
        ]
        if not np.max(roughness) <= _ROUGHNESS:
            return None
        mean, variance = (
            np.where(part.moments >= 1, mean, np.inf),
            np.where(part.moments >= 2, variance, np.inf),
        )
        summaries.append(part.restore(weights, mean, np.sqrt(variance), limits))
    return np.hstack(summaries)


def quantiles(part: Part, weights: Array, levels: Array) -> tuple[Array, Array, Array]:
    """The quantiles of theta, the probability beyond each of them given each tau, and the density there."""
    below, density = np.empty((2, len(levels), *part.mean.shape))

    def excess(theta: Array) -> tuple[Array, Array]:
        below[:], density[:] = part.distribution(theta)
        return weights @ below - levels, weights @ density

    start = part.centre + normal_quantile(levels) * part.radius
    limits = rising_root(excess, start, part.radius, 1.2e-4 * min(levels.min(), 0.025))
    return limits, np.where(levels[..., None] > 0.5, 1 - below, below), weights @ density
