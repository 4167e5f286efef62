"""A few pseudo-observations in place of a great many groups.

Everything that the engine computes about a group is an analytic function of its empirical estimate and its
log count. So the groups in a small bin of those two are replaced by pseudo-observations at Chebyshev points.
Their numbers of copies, which may be fractional or negative, make every sum over the bin exact for
polynomials, and their summaries are interpolated back. A bin in which interpolation fails is broken up.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from verify.estimators.hierarchy.engine import Posterior, integrate
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.hierarchy.polynomials import Interpolation
from verify.estimators.hierarchy.priors import Prior
from verify.estimators.hierarchy.slices import QuadratureModel
from verify.estimators.inputs import Array

_POINTS = 10  # along each side of a box
_ESTIMATE_WIDTH, _LOG_COUNT_WIDTH = 0.7, 1.0
_LEAST_MIXED_COUNT = 8  # smaller ones are too near the counts at which a moment ceases to exist
_MANY = 2000  # groups; with fewer, bins of mixed counts save little, and fail if tau may be near 0
_SAVING = 1.5  # the fewest groups in a bin for each pseudo-observation
_TOLERANCE = 3e-7  # for the last two coefficients of an interpolant: relative, and in posterior sds

_SIDE = Interpolation(_POINTS)


def integrate_binned(full: Likelihood, prior: Prior, tails: Array) -> Posterior:
    """What ``integrate`` gives for these groups, at the cost of their pseudo-observations."""
    freedom = np.where((full.rarer[:, 0] >= _LEAST_MIXED_COUNT) & (len(full) >= _MANY), 2, 1)
    while True:
        bins, alone = _gather(full, freedom)
        pieces = [full[alone], *(each.pseudo_observations for each in bins)]
        found = integrate(QuadratureModel(full.joined(pieces)), prior, tails)
        summaries, ends = np.empty((len(found.summaries), len(full))), np.cumsum([len(p) for p in pieces])
        summaries[:, alone], *shares = np.split(found.summaries, ends[:-1], axis=1)
        rough = [each for each, share in zip(bins, shares, strict=True) if not each.follows(share)]
        if not rough:
            for each, share in zip(bins, shares, strict=True):
                summaries[:, each.members] = each.expand(share)
            return replace(found, summaries=summaries)
        for each in rough:
            freedom[each.members] = each.freedom - 1


class _Bin:
    """The ``members``, which differ in their empirical estimates and, if ``freedom`` is 2, their counts."""

    def __init__(self, full: Likelihood, members: Array, freedom: int) -> None:
        self.members, self.freedom, groups = members, freedom, full[members]
        estimates, self.by_estimate = _side(groups.empirical[:, 0])
        counts, self.by_count = groups.rarer[0], np.ones((len(members), 1))
        if np.ptp(groups.rarer):
            log_counts, self.by_count = _side(np.log(groups.rarer[:, 0]))
            counts = np.exp(log_counts)
        copies = self.by_estimate.T @ (groups.copies * self.by_count)
        self.shape = copies.shape
        columns = np.broadcast_arrays(copies, counts, estimates[:, None])
        self.pseudo_observations = full.located(*(column.reshape(-1, 1) for column in columns))

    def _logs(self, summaries: Array) -> Array:
        """Interpolating logs keeps the digits of a limit that is next to 0."""
        return np.log(summaries.clip(1e-300, 1e300)).reshape(-1, *self.shape)

    def follows(self, summaries: Array) -> bool:
        """Whether polynomials follow these summaries of the pseudo-observations."""
        logs = self._logs(summaries)
        allowed = _TOLERANCE * np.exp(np.minimum(logs[1] - logs, 0)).min(axis=(1, 2), keepdims=True)
        sides = (side for side in (logs, logs.mT) if side.shape[1] == _POINTS)
        return all(np.all(abs(_SIDE.last @ side) <= allowed) for side in sides)

    def expand(self, summaries: Array) -> Array:
        """The members' summaries, from those of the pseudo-observations."""
        between = np.exp(np.vecdot(self.by_estimate @ self._logs(summaries), self.by_count))
        # What is the same throughout stays exact: an infinite moment, or a limit that rounds to 0.
        return np.where((summaries == summaries[:, :1]).all(axis=1)[:, None], summaries[:, :1], between)


def _side(x: Array) -> tuple[Array, Array]:
    """Nodes across the range of x, and the weights that interpolate from them to each x."""
    middle, radius = (x.max() + x.min()) / 2, np.ptp(x) / 2
    if radius == 0:
        return x[:1], np.ones((len(x), 1))
    return middle + radius * _SIDE.nodes, _SIDE.basis((x - middle) / radius)


def _gather(full: Likelihood, freedom: Array) -> tuple[list[_Bin], Array]:
    """The bins, with no group in one of more than its ``freedom``, and which groups are in none."""
    count, strip = full.rarer[:, 0], np.floor(full.empirical[:, 0] / _ESTIMATE_WIDTH)
    band = np.floor(np.log(np.maximum(count / _LEAST_MIXED_COUNT, 1)) / _LOG_COUNT_WIDTH)
    bins, alone = [], np.ones(len(full), dtype=bool)
    for ways, boxes in (2, strip + 1j * band), (1, strip + 1j * count):
        free = np.flatnonzero(alone & (freedom >= ways))
        for members in _alike(free, boxes[free], _SAVING * _POINTS**ways):
            bins.append(_Bin(full, members, ways))
            alone[members] = False
    return bins, alone


def _alike(groups: Array, keys: Array, least: float) -> Iterator[Array]:
    """Each set of at least ``least`` groups that have the same key."""
    order = keys.argsort()
    _, starts, sizes = np.unique(keys[order], return_index=True, return_counts=True)
    for start, size in zip(starts[sizes >= least], sizes[sizes >= least], strict=True):
        yield groups[order[start : start + size]]
