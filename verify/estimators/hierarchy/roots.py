"""Newton's method for many equations at once. SciPy's takes longer to import than a small job takes."""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from verify.estimators.inputs import Array

normal_quantile = np.vectorize(NormalDist().inv_cdf, otypes=[float])


def rising_root(
    function: Callable[[Array], tuple[Array, Array]], start: Array, radius: Array, tolerance: float
) -> Array:
    """Where each entry of an increasing ``function``, which returns values and slopes, is zero.

    A step is at most ``radius``, which grows while it binds, and one that leaves the bracket found so far
    bisects it. An entry whose value is within ``tolerance`` stays put, and takes one last step at the end.

    >>> rising_root(lambda x: (np.arctan(x - 50), 1 / (1 + (x - 50) ** 2)), np.zeros(1), np.ones(1), 1e-9)
    array([50.])
    """
    x, low, high = start, np.full(start.shape, -np.inf), np.full(start.shape, np.inf)
    for _ in range(1000):
        value, slope = function(x)
        with np.errstate(over="ignore"):
            step = np.clip(-value / np.maximum(slope, 1e-300), -radius, radius)
        low, high = np.where(value < 0, x, low), np.where(value > 0, x, high)
        close = abs(value) <= tolerance
        done = close | (high - low <= 1e-15 * abs(x)) | (x + step == x)
        if done.all():
            return np.where(close, x + step, x)
        radius = np.where(abs(step) >= radius, 3 * radius, radius)
        inside = (low < x + step) & (x + step < high)
        with np.errstate(invalid="ignore"):
            x = np.where(done, x, np.where(inside, x + step, (low + high) / 2))
    raise ArithmeticError("Newton's method did not converge")
