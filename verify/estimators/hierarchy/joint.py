"""Each group's theta jointly with mu, on a grid of mu, for several values of tau at once.

With s the likelihood's slope at the conditional mode for the central mu, and d = s tau^2,

    L(theta) N(theta; mu, tau^2) = e^residual(theta) N(theta; mu + d, tau^2) e^(s mu) constant.

The first two factors stay within range however far the data lie from mu, and the rest is kept as a log.
"""

from abc import ABC, abstractmethod
from functools import cache

import numpy as np

from verify.estimators.hierarchy.conditional import GRADING, Conditional, Nodes
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.hierarchy.spectrum import Spectrum, transform
from verify.estimators.inputs import Array

_TINY = 1e-290
_hermite = cache(np.polynomial.hermite_e.hermegauss)


class Joint(ABC):
    """``offsets`` are the evenly spaced values of mu less ``mu``, shape (values of tau, 1, values of mu)."""

    theta: Array

    def __init__(self, likelihood: Likelihood, mu: Array, tau2: Array, offsets: Array) -> None:
        self.likelihood, self.offsets = likelihood, offsets
        self.given = Conditional(likelihood, mu, tau2)
        self.peak = likelihood.log(self.given.mode)

    @abstractmethod
    def _integral(self, log_factor: Array | float) -> Array:
        """The integral over theta of the first two factors times e^log_factor, for each mu."""

    @abstractmethod
    def posterior(self, mu_weights: Array) -> tuple[Array, Array, Spectrum]:
        """Nodes of theta and the logs of their probabilities when mu has these weights, and its spectrum."""

    def log_marginals(self) -> tuple[Array, Array]:
        """For each mu, the log likelihood of all these groups, and the most that any tilts its moments."""
        given, tilt = self.given, self.likelihood.log_tilt(self.theta)
        plain = np.log(self._integral(0.0) + _TINY)
        tilts = np.log(self._integral(tilt - self._tilt_peak(tilt)) + _TINY) - plain
        tilts -= np.take_along_axis(tilts, abs(self.offsets).argmin(axis=-1, keepdims=True), axis=-1)
        log = plain + self.peak + given.score * (self.offsets - given.score * given.tau2 / 2)
        return (self.likelihood.copies * log).sum(axis=1), tilts.max(axis=1)

    @abstractmethod
    def _tilt_peak(self, tilt: Array) -> Array:
        """What to take from the tilt so that its integral neither overflows nor underflows."""


class WideJoint(Joint):
    """For tau wider than the spacing of mu: one set of nodes of theta serves every mu."""

    # The nodes must reach as far as the moments do at the extreme values of mu, and resolve the centre well.
    _SIDES = np.array([-1.0, 1.0]).reshape(2, 1, 1, 1)
    _COARSENESS = np.array([1.0, 1.0, 2.0, 2.0]).reshape(4, 1, 1, 1)

    def __init__(self, likelihood: Likelihood, mu: Array, tau2: Array, offsets: Array) -> None:
        super().__init__(likelihood, mu, tau2, offsets)
        given, sides = self.given, self._SIDES
        extremes = mu + np.stack([offsets[..., :1], offsets[..., -1:]])
        outer = Conditional(likelihood.tilted(sides < 0, sides > 0), extremes, tau2)
        modes = np.stack([given.mode, given.mode, *outer.mode])
        ends = np.concatenate([given.end(sides), outer.end(sides)])
        self.nodes = Nodes.covering(likelihood.empirical, modes, ends, self._COARSENESS)
        self.theta = self.nodes.theta
        self.log_mass = given.residual(self.theta, self.peak) + self.nodes.log_weight - np.log(tau2) / 2

        # -(z - y)^2 / 2 as a product of matrices, which is several times as fast as broadcasting.
        z, y = (self.theta - given.mode) / np.sqrt(tau2), offsets / np.sqrt(tau2)
        left = np.stack([y, np.ones_like(y), -y * y / 2], axis=-1)
        self.kernel = left @ np.stack([z, -z * z / 2, np.ones_like(z)], axis=-2)
        np.exp(self.kernel, out=self.kernel)

    def _integral(self, log_factor: Array | float) -> Array:
        return (self.kernel @ np.exp(self.log_mass + log_factor)[..., None])[..., 0]

    def _tilt_peak(self, tilt: Array) -> Array:
        return (tilt + self.log_mass).max(axis=-1, keepdims=True)

    def posterior(self, mu_weights: Array) -> tuple[Array, Array, Spectrum]:
        others = mu_weights / (self._integral(0.0) + _TINY)
        with np.errstate(divide="ignore"):
            log_probability = self.log_mass + np.log((others[..., None, :] @ self.kernel)[..., 0, :])
        rate = 2 * np.pi / (self.theta.shape[-1] * self.nodes.step)
        coefficients = transform(np.exp(log_probability))
        spectrum = Spectrum(coefficients, self.likelihood.empirical, GRADING, self.nodes.first, rate)
        return self.theta, log_probability, spectrum


class NarrowJoint(Joint):
    """For tau so small that theta follows mu: Gauss-Hermite nodes around each mu."""

    def __init__(self, likelihood: Likelihood, mu: Array, tau2: Array, offsets: Array, order: int) -> None:
        super().__init__(likelihood, mu, tau2, offsets)
        z, self.weights = _hermite(order)
        self.jitter = np.sqrt(tau2) * z
        around = self.jitter[..., None] + offsets[..., None, :]
        self.theta = self.given.mode + around.reshape(len(mu), 1, -1)
        self.log_mass = self.given.residual(self.theta, self.peak)

    def _by_node(self, values: Array) -> Array:
        return values.reshape(*values.shape[:2], len(self.weights), -1)

    def _integral(self, log_factor: Array | float) -> Array:
        return self.weights @ self._by_node(np.exp(self.log_mass + log_factor))

    def _tilt_peak(self, tilt: Array) -> Array:
        return self.likelihood.log_tilt(self.given.mode)

    def posterior(self, mu_weights: Array) -> tuple[Array, Array, Spectrum]:
        with np.errstate(divide="ignore"):
            others = np.log(mu_weights / (self._integral(0.0) + _TINY))
        log_probability = self._by_node(self.log_mass) + others[..., None, :] + np.log(self.weights)[:, None]
        # Each Hermite node contributes a smooth density on the grid of mu, shifted by its own jitter.
        count = self.offsets.shape[-1]
        rate = 2 * np.pi * (count - 1) / (count * np.ptp(self.offsets, axis=-1, keepdims=True))
        shifts = np.exp(-1j * (rate * self.jitter)[..., None] * np.arange(1, (count + 1) // 2))
        coefficients = (transform(np.exp(log_probability)) * shifts).sum(axis=-2)
        flat = 1e9  # a scale on which asinh is linear to the last bit
        spectrum = Spectrum(coefficients, self.given.mode, flat, self.offsets[..., :1] / flat, rate * flat)
        return self.theta, log_probability.reshape(self.theta.shape), spectrum
