"""A distribution function between the nodes of a trapezoid rule, from the density's Fourier series."""

import numpy as np

from verify.estimators.inputs import Array


def transform(probabilities: Array) -> Array:
    """E exp(-i k phase) for k = 1, 2, ... below half their number, if they lie evenly round a circle."""
    return np.fft.rfft(probabilities)[..., 1 : (probabilities.shape[-1] + 1) // 2]


class Series:
    """Densities of a phase from 0 to 2 pi, from their ``coefficients`` as ``transform`` gives them."""

    def __init__(self, coefficients: Array) -> None:
        # Term by term: the series of the density, and of its integral.
        frequencies = np.arange(1, coefficients.shape[-1] + 1).reshape(-1, *[1] * (coefficients.ndim - 1))
        self.terms = np.empty((len(frequencies), 2, *coefficients.shape[:-1]), complex)
        self.terms[:, 0] = np.moveaxis(coefficients, -1, 0)
        np.multiply(self.terms[:, 0], 1 / frequencies, out=self.terms[:, 1])
        self.constant = self.terms[:, 1].sum(axis=0).imag

    def __call__(self, phase: Array) -> tuple[Array, Array]:
        """The distribution function and the density. ``phase`` has a first axis of points."""
        turn = np.exp(1j * phase)[:, None]
        total = self.terms[-1] * turn
        for term in self.terms[-2::-1]:
            total += term
            total *= turn
        return (phase / 2 + total[:, 1].imag - self.constant) / np.pi, (total[:, 0].real + 0.5) / np.pi


class Spectrum:
    """Densities of theta whose phase is (asinh((theta - origin) / scale) - first) * rate.

    ``coefficients`` have the shape (values of tau, groups, frequencies).
    """

    def __init__(self, coefficients: Array, origin: Array, scale: float, first: Array, rate: Array) -> None:
        self.origin, self.scale, self.first, self.rate = origin[..., 0], scale, first[..., 0], rate[..., 0]
        self.series = Series(coefficients)

    def __call__(self, theta: Array) -> Array:
        """The distribution function and the density, each (points, values of tau, groups)."""
        x = theta[:, None] - self.origin
        free = (np.arcsinh(x / self.scale) - self.first) * self.rate
        phase = np.clip(free, 0, 2 * np.pi)
        below, density = self.series(phase)
        return np.stack([below, density * self.rate / np.hypot(x, self.scale) * (phase == free)])
