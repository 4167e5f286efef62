"""Interpolation at Chebyshev points of [-1, 1], whose last coefficients show its error."""

import numpy as np
from numpy.polynomial import chebyshev

from verify.estimators.inputs import Array


class Interpolation:
    """``last`` takes values at the ``nodes`` to the last two coefficients of their interpolant.

    >>> cubic = Interpolation(4)
    >>> cubic.basis(np.array([0.5])) @ cubic.nodes**3, (cubic.last @ cubic.nodes**3).round(9) + 0
    (array([0.125]), array([0.  , 0.25]))
    """

    def __init__(self, points: int) -> None:
        self.nodes = chebyshev.chebpts1(points)
        self._to_coefficients = np.linalg.inv(chebyshev.chebvander(self.nodes, points - 1))
        self.last = self._to_coefficients[-2:]

    def basis(self, x: Array) -> Array:
        """For each x, the weights that give the interpolant there from the values at the nodes."""
        return chebyshev.chebvander(x, len(self.nodes) - 1) @ self._to_coefficients


def refined(values: Array, factor: int) -> Array:
    """Evenly spaced values of a smooth function, at ``factor`` times as many points, by local quintics.

    >>> refined(np.array([0.0, 1, 4]), 2).round(9).tolist()
    [0.0, 0.25, 1.0, 2.25, 4.0]
    """
    points, x = min(len(values), 6), np.arange((len(values) - 1) * factor + 1) / factor
    first = np.clip(x.astype(int) - (points - 1) // 2, 0, len(values) - points)
    basis = np.vander(x - first, points) @ np.linalg.inv(np.vander(np.arange(points)))
    return np.vecdot(basis, values[first[:, None] + np.arange(points)])
