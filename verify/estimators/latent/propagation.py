"""Expectation propagation: adjust the sites until the normal marginals have the tilted moments."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.inputs import Array
from verify.estimators.latent.gaussian import Gaussian, Layout
from verify.estimators.latent.sites import Cavity, Sites, Tilted

_BLOCK = 4000  # cavities integrated at once
_MOST_ROUNDS = 80
_FLAT = 1e-7  # the least share of a marginal's precision that its cavity may have


@dataclass
class Approximation:
    """The sites exp(h theta - r theta^2 / 2) at some values of the hyperparameters, and what they give."""

    gaussian: Gaussian
    r: Array
    h: Array
    seen: Array  # the rows that have a likelihood
    unsettled: float = 0  # the largest step, in sds, that was still to be taken

    @cached_property
    def cavity(self) -> Cavity:
        precision = 1 / self.gaussian.variance
        return Cavity(
            self.gaussian.mean, np.maximum(precision - self.r, _FLAT * precision), -self.gaussian.slope
        )


def tilt(sites: Sites, cavity: Cavity) -> Tilted:
    """``sites.tilted``, in blocks that fit the cache."""
    points, rows = cavity.centre.shape
    found = [sites[some].tilted(cavity.of(some)) for some in blocks(rows, _BLOCK // points)]
    return Tilted(*(np.concatenate(part, axis=1) for part in zip(*found, strict=True)))


def propagate(
    layout: Layout,
    seen: Array,
    sites: Sites,
    tau2: Array,
    log_rho: Array,
    start: Array,
    tolerance: float,
    pinned: Array | None = None,
    observed: Array | None = None,
) -> tuple[Approximation, Array]:
    """The settled approximation, and the log likelihood of each value of the hyperparameters.

    ``start`` holds r and h for every row; those of rows not ``seen`` are kept. ``tolerance`` is in sds.
    Where a row is ``pinned``, its site is kept in place of its likelihood. ``observed`` is as for
    ``Gaussian``.
    """
    r, h = (np.broadcast_to(part, (len(tau2), len(layout.copies))).copy() for part in start)
    log, active = np.empty(len(tau2)), np.arange(len(tau2))
    damping, before = np.ones(len(tau2)), np.full(len(tau2), np.inf)
    for left in range(_MOST_ROUNDS, -1, -1):
        extra = None if observed is None else observed[active]
        gaussian = Gaussian(layout, tau2[active], log_rho[active], r[active], h[active], extra)
        now = Approximation(gaussian, r[active], h[active], seen)
        cavity, variance = now.cavity.of(seen), gaussian.variance[:, seen]
        tilted = tilt(sites.at(active), cavity)
        free = True if pinned is None else ~pinned[np.ix_(active, seen)]
        log[active] = gaussian.log + (free * (tilted.log - np.log(variance) / 2)) @ layout.copies[seen]

        # A likelihood that is not log-concave may ask for a negative precision. It gets a small one, and
        # the corrections make up the variance that is then missing.
        precision = np.maximum(
            1 / tilted.variance - cavity.precision,
            sites.at(active).least_precision(cavity, tau2[active], variance),
        )
        slope = (cavity.precision + precision) * tilted.shift - cavity.slope
        precision, slope = (
            np.where(free, precision, now.r[:, seen]),
            np.where(free, slope, gaussian.slope[:, seen]),
        )
        gap = np.maximum(
            free * abs(tilted.shift) / np.sqrt(variance), abs(precision - now.r[:, seen]) * variance
        )
        # The rows' steps add up in beta, so many small ones may still move it far.
        pull = (slope - gaussian.slope[:, seen]) * layout.copies[seen]
        gap = np.maximum(
            gap.max(axis=1), abs(pull[:, None] @ gaussian.loadings[:, seen]).max(axis=(1, 2), initial=0)
        )
        if not np.isfinite(gap).all():
            break
        moving = gap > tolerance
        if not (left and moving.any()):
            if len(active) < len(tau2):
                gaussian = Gaussian(layout, tau2, log_rho, r, h, observed)
            return Approximation(gaussian, r, h, seen, gap.max()), log
        damping[active] = np.where(
            gap > 0.9 * before[active], 0.6 * damping[active], 1.15 * damping[active]
        ).clip(0.05, 1)
        before[active], active = gap, active[moving]
        place, step = np.ix_(active, seen), damping[active, None]
        r[place] += step * (precision[moving] - r[place])
        h[place] += step * ((slope + precision * cavity.centre)[moving] - h[place])
    raise ArithmeticError("expectation propagation did not converge")
