"""The posterior given tau for a likelihood that is not normal, by the trapezoid rule in mu."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from verify.estimators.hierarchy.centre import joint_centre, log_emphasis, marginal_centre
from verify.estimators.hierarchy.conditional import DROP, SIGMAS, Conditional, blocks
from verify.estimators.hierarchy.joint import Joint, NarrowJoint, WideJoint
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.hierarchy.population import Centre
from verify.estimators.inputs import Array

_BLOCK = 45_000  # triples of a tau, a group and a mu, worked on at once

# The rule for theta, by the largest ratio of tau to the scale of mu that it serves. Values of tau that share
# a rule are worked on together and take the nodes of the most demanding, so it pays to sort them more finely
# once the groups are many.
_FEW_RULES = ((0.6, partial(NarrowJoint, order=12)), (np.inf, WideJoint))
_RULES = (
    (0.05, partial(NarrowJoint, order=4)),
    (0.25, partial(NarrowJoint, order=7)),
    _FEW_RULES[0],
    *((ratio, WideJoint) for ratio in (1.2, 3, np.inf)),
)


@dataclass
class _Grid:
    """Evenly spaced values of mu for some values of tau, and the log likelihood at each."""

    slices: Array  # which values of tau
    kind: Callable[..., Joint]
    mu: Array
    tau2: Array
    offsets: Array
    log: Array

    def joint(self, likelihood: Likelihood) -> Joint:
        return self.kind(likelihood, self.mu[:, None, None], self.tau2[:, None, None], self.offsets[:, None])

    def only(self, chosen: Array) -> "_Grid":
        arrays = (self.mu, self.tau2, self.offsets, self.log)
        return _Grid(self.slices[chosen], self.kind, *(array[chosen] for array in arrays))


class QuadratureModel:
    """What ``engine.integrate`` needs of a likelihood, with mu flat."""

    def __init__(self, likelihood: Likelihood) -> None:
        self.likelihood, self.tail = likelihood, likelihood.tail()
        self.pooled, variance = likelihood.pooled()
        self.span = np.log([variance / likelihood.copies.sum(), 4 + np.ptp(likelihood.empirical) ** 2])
        # t, and there the mode and the log sd of mu. Both grow like tau, so they are kept in that unit.
        self._surveyed = np.empty((3, 0))

    def _centres(self, t: Array) -> tuple[Array, Array]:
        known, mu, log_sd = self._surveyed[:, self._surveyed[0].argsort()]
        unit = np.sqrt(1 + np.exp(t))
        return self.pooled + unit * np.interp(t, known, mu), unit * np.exp(np.interp(t, known, log_sd))

    def survey(self, t: Array) -> tuple[Array, Array]:
        # Far below the variance of the pooled mean, tau changes nothing, and derivatives in mu would cancel.
        tau2 = np.exp(np.maximum(t, self.span[0] - 7))
        if self._surveyed.size:
            start = self._centres(t)[0]
        else:
            start = joint_centre(self.likelihood, tau2, np.full(len(t), self.pooled), tolerance=1)
        mu, sd, log = marginal_centre(self.likelihood, tau2, start)
        unit = np.sqrt(1 + tau2)
        self._surveyed = np.hstack([self._surveyed, [t, (mu - self.pooled) / unit, np.log(sd / unit)]])
        return log, log_emphasis(self.likelihood, mu, tau2)

    def given(self, t: Array) -> tuple[Array, "_Parts"]:
        grids = list(_settled_grids(self.likelihood, np.exp(t), *self._centres(t)))
        log = np.empty(len(t))
        for grid in grids:
            top = grid.log.max(axis=1, keepdims=True)
            total = np.exp(grid.log - top).sum(axis=1, keepdims=True)
            grid.log -= top + np.log(total)
            log[grid.slices] = (top + np.log(total))[:, 0] + np.log(grid.offsets[:, 1] - grid.offsets[:, 0])
        return log, _Parts(self.likelihood, grids)


def _settled_grids(likelihood: Likelihood, tau2: Array, mu: Array, sd: Array) -> Iterator[_Grid]:
    """Lay out grids of mu as if it were normal; widen and refine each until its values show it will do."""
    tau = np.sqrt(tau2)
    reach = 1.12 * SIGMAS * sd[:, None] * [-1, 1]
    scale = np.minimum(0.9 * sd, np.hypot(0.5, tau))  # the sd of a normal that is as hard to resolve
    pending = np.ones(len(mu), dtype=bool)
    bands = np.log1p(tau) // 10  # a zero count needs nodes in proportion to log tau
    edges, kinds = zip(*(_RULES if len(likelihood) > 40 else _FEW_RULES), strict=True)
    for _ in range(40):
        step = scale * np.maximum(0.52, 0.95 * tau / np.hypot(scale, tau))
        rules = np.searchsorted(edges, tau / scale)
        for rule, band in sorted(set(zip(rules[pending], bands[pending], strict=True))):
            slices, kind = np.flatnonzero(pending & (rules == rule) & (bands == band)), kinds[rule]
            count = int((np.ptp(reach, axis=1) / step)[slices].max()) + 2
            offsets = np.linspace(reach[slices, 0], reach[slices, 1], count, axis=1)
            grid = _Grid(slices, kind, mu[slices], tau2[slices], offsets, np.zeros(offsets.shape))
            tilt = np.zeros(offsets.shape)
            for groups in blocks(len(likelihood), _BLOCK // offsets.size):
                log, tilts = grid.joint(likelihood[groups]).log_marginals()
                grid.log += log
                tilt = np.maximum(tilt, tilts)
            fall = grid.log.max(axis=1, keepdims=True) - grid.log
            reach[slices], covered = _needed_reach(offsets, fall - tilt)
            needed = _needed_scale(offsets, fall)
            settled = covered & (scale[slices] <= 1.08 * needed)
            scale[slices] = np.clip(0.97 * needed, scale[slices] / 3, scale[slices])
            pending[slices[settled]] = False
            if settled.any():
                yield grid.only(settled)
        if not pending.any():
            return
    raise ArithmeticError("the integral over mu did not converge")


def _needed_reach(offsets: Array, fall: Array) -> tuple[Array, Array]:
    """Where a log-concave integrand has fallen by DROP on each side, and whether the grid got that far."""
    step, length = offsets[:, 1:2] - offsets[:, :1], np.ptp(offsets, axis=1, keepdims=True)
    at_ends, rise = fall[:, [0, -1]], fall[:, [0, -1]] - fall[:, [1, -2]]
    # By concavity, the tangent at an end that falls short overshoots.
    further = np.minimum((DROP + 1 - at_ends) / np.maximum(rise, 1e-9) * step, 2 * length)
    counts = fall <= DROP + 1
    spare = np.stack([counts.argmax(axis=1), counts[:, ::-1].argmax(axis=1)], axis=1) - 1
    change = np.where(at_ends <= DROP + 1, further, -spare * step)
    return offsets[:, [0, -1]] + change * [-1, 1], at_ends.min(axis=1) > DROP - 3


def _needed_scale(offsets: Array, fall: Array) -> Array:
    """The sd of the normal density that falls as quickly as this one does on its steeper side."""
    sharpened = np.exp(-4 * fall)
    peak = (sharpened * offsets).sum(axis=1, keepdims=True) / sharpened.sum(axis=1, keepdims=True)
    scales = abs(offsets - peak) / np.sqrt(2 * np.clip(fall, 8, DROP))
    return np.where(fall > 8, scales, np.inf).min(axis=1)


@dataclass
class _Parts:
    likelihood: Likelihood
    grids: list[_Grid]

    def centres(self) -> list[Centre]:
        """The posterior of mu at each value of tau, in order."""
        found = {
            index: Centre(tau2, mu + offsets, log)
            for grid in self.grids
            for index, tau2, mu, offsets, log in zip(
                grid.slices, grid.tau2, grid.mu, grid.offsets, grid.log, strict=True
            )
        }
        return [found[index] for index in sorted(found)]

    def __call__(self, best: int) -> Iterator["_Part"]:
        size = _BLOCK // sum(grid.offsets.size for grid in self.grids)
        return (
            _Part(self.likelihood[groups], self.grids, best) for groups in blocks(len(self.likelihood), size)
        )


class _Part:
    """Some groups' posteriors given each tau. The moments are those of g / g(reference) - 1."""

    def __init__(self, likelihood: Likelihood, grids: list[_Grid], best: int) -> None:
        self.likelihood, self.moments = likelihood, likelihood.moments[:, 0]
        order = np.concatenate([grid.slices for grid in grids]).argsort()
        mu, tau2 = np.hstack([(grid.mu, grid.tau2) for grid in grids])[:, order[best]]
        reference = np.clip(
            Conditional(likelihood, mu, tau2).mode, likelihood.empirical - 150, likelihood.empirical + 150
        )
        self.log_reference = likelihood.log_parameter(reference)

        moments, spectra = [], []
        for grid in grids:
            theta, log_probability, spectrum = grid.joint(likelihood).posterior(np.exp(grid.log)[:, None])
            moments.append(self._moments(theta, log_probability))
            spectra.append(spectrum)
            for row in np.flatnonzero(grid.slices == best):
                probability = np.exp(log_probability[row])
                centre = np.vecdot(probability, theta[row])
                self.radius = np.sqrt(np.vecdot(probability, (theta[row] - centre[:, None]) ** 2))
                self.centre = centre
        self.mean, self.variance = np.concatenate(moments, axis=1)[:, order]
        self.spectra, self.order = spectra, order

    def distribution(self, theta: Array) -> tuple[Array, Array]:
        below, density = np.concatenate([spectrum(theta) for spectrum in self.spectra], axis=2)
        return below[:, self.order], density[:, self.order]

    def _moments(self, theta: Array, log_probability: Array) -> Array:
        # Each deviation is multiplied by the root of its probability before it is formed, since far out
        # it can overflow where the probability underflows. Infinite moments are discarded later.
        x = self.likelihood.log_parameter(theta) - self.log_reference
        with np.errstate(over="ignore", invalid="ignore"):
            half = log_probability / 2
            root = np.exp(half)
            relative, larger = np.copysign(np.expm1(-abs(x)), x), half + np.maximum(x, 0)
            deviation, mean = relative * np.exp(larger), np.vecdot(relative, np.exp(larger + half))
            deviation -= mean[..., None] * root
            return np.stack([mean, np.vecdot(deviation, deviation)])

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        unit = np.exp(self.log_reference[:, 0])
        ends = np.sort(np.exp(self.likelihood.log_parameter(limits)), axis=0)
        return np.stack([unit + unit * mean, unit * sd, *ends])
