"""One group's theta given mu and tau: its mode, how far it reaches, and nodes to integrate it on.

Arrays are (values of tau, groups, nodes); mu and tau^2 are (values of tau, 1, 1).
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.inputs import Array

DROP = 23.0  # an integrand is followed until its log has fallen this far: to 1e-10 of its peak
SIGMAS = np.sqrt(2 * DROP)

# A zero count under a wide prior has two scales: its density drops to nothing within about 1 above the
# empirical estimate, and trails off on the scale of tau below it. So nodes are evenly spaced in u, where
# theta = empirical + GRADING sinh(u).
GRADING = 2.5
_WIDEST_STEP = 0.075  # in u; 0.19 in theta at that drop, whose Fourier transform is 1e-9 at that frequency
_NODES_A_SIDE = 14  # between the mode and the nearer end: 0.48 sd apart for a normal, to a like effect


def blocks(count: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def graded(theta: Array, empirical: Array) -> Array:
    return np.arcsinh((theta - empirical) / GRADING)


class Conditional:
    """The density proportional to L(theta) N(theta; mu, tau^2)."""

    def __init__(self, likelihood: Likelihood, mu: Array, tau2: Array) -> None:
        self.likelihood, self.mu, self.tau2 = likelihood, mu, tau2
        theta = likelihood.near_mode(mu, tau2)
        for _ in range(10):
            slope, self.curvature = likelihood.derivatives(theta)
            step = (slope * tau2 - (theta - mu)) / (self.curvature * tau2 + 1)
            theta = theta + step
            if np.all(abs(step) <= 1e-5 + 1e-14 * abs(theta)):
                break
        self.mode = theta
        self.sd = np.sqrt(tau2 / (self.curvature * tau2 + 1))
        # At the mode the likelihood's slope equals (theta - mu) / tau^2. Take whichever does not cancel.
        self.score = np.where(self.curvature * tau2 < 1, slope - self.curvature * step, (theta - mu) / tau2)

    def residual(self, theta: Array, peak: Array) -> Array:
        """The log likelihood less its tangent at the mode, where its value is ``peak``. At most 0."""
        return self.likelihood.log(theta) - peak - self.score * (theta - self.mode)

    def end(self, side: Array, drop: float = DROP) -> Array:
        """A point on that ``side`` (-1 or 1) of the mode, just past where the log has fallen by ``drop``."""
        sigmas = np.sqrt(2 * drop)
        peak = self.likelihood.log(self.mode)

        def fall(distance: Array) -> Array:
            return distance**2 / (2 * self.tau2) - self.residual(self.mode + side * distance, peak)

        # The fall is convex in the distance, so one value of it brackets the answer.
        guess = sigmas * self.sd
        other = guess * drop / np.maximum(fall(guess), 1e-300)
        near = np.maximum(np.minimum(guess, other), np.minimum(guess, 1) / 3)
        far = np.minimum(np.maximum(guess, other), sigmas * np.sqrt(self.tau2))
        while np.any(far > 1.1 * near):
            middle = np.sqrt(near * far)
            beyond = fall(middle) > drop
            near, far = np.where(beyond, near, middle), np.where(beyond, middle, far)
        return self.mode + side * far


@dataclass
class Nodes:
    """A trapezoid rule in u. Every group has as many nodes as the one that needs most."""

    first: Array
    step: Array
    theta: Array
    log_weight: Array

    @classmethod
    def covering(cls, empirical: Array, modes: Array, ends: Array, coarseness: Array | float) -> "Nodes":
        """Nodes across all ``ends``, that resolve the density between each of them and its mode.

        They are fine enough to interpolate it. Twice the ``coarseness`` is still enough to integrate it.
        """
        u = graded(ends, empirical)
        allowed = np.minimum(abs(u - graded(modes, empirical)) / _NODES_A_SIDE, _WIDEST_STEP) * coarseness
        first, length = u.min(axis=0), np.ptp(u, axis=0)
        count = int((length / allowed.min(axis=0)).max()) + 2
        step = length / (count - 1)
        sinh = np.sinh(first + step * np.arange(count))
        return cls(
            first, step, empirical + GRADING * sinh, np.log1p(sinh * sinh) / 2 + np.log(GRADING * step)
        )
