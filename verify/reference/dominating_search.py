"""A numerical search for a shrinking factor that dominates a given one in empirical Bayes risk.

A candidate is the given factor plus any broken line in log S. At each w the excess risk is convex and
quadratic in the heights of that line, so the search is a convex problem, and finds the best candidate.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, stats

Array = NDArray[np.float64]
PRECISIONS = np.unique(np.concatenate([np.geomspace(1e-3, 0.1, 24), np.linspace(0.1, 1, 37)]))
"""The values of w at which the risks are compared."""
_KNOTS, _NODES = 16, 800


def best_saving(factor: Callable[[Array], Array], n: int) -> float:
    """The most that a candidate saves with no loss at any w, as an average share of the excess risk.

    It is nan if the search ends at a candidate that loses somewhere.

    >>> best_saving(lambda S: 8 / S, 10) > 0.1  # James-Stein's rule is inadmissible
    True
    """
    w = PRECISIONS[:, None]
    logs, step = np.linspace(np.log(1e-4), np.log((4 * n + 60) / w.min()), _NODES, retstep=True)
    S = np.exp(logs)
    weights = stats.chi2.pdf(w * S, n) * w * S**2 * step
    error = factor(S) - w
    weights /= (weights * error**2).sum(axis=1, keepdims=True)

    # The line ends well before the sums of squares that only a w below the grid would give.
    knots = np.linspace(np.log(n / 10), np.log(n / (30 * w.min())), _KNOTS + 1)
    hats = np.array([np.interp(logs, knots, row) for row in np.eye(_KNOTS + 1)[:-1]])
    hats /= np.sqrt((weights @ hats.T**2).max(axis=0))[:, None]
    linear, quadratic = (
        (weights * error) @ hats.T,
        np.einsum("ws,is,js->wij", weights, hats, hats, optimize=True),
    )

    def savings(heights: Array) -> Array:
        return -(2 * linear + quadratic @ heights) @ heights

    def slopes(heights: Array) -> Array:
        return -2 * (linear + quadratic @ heights)

    found = optimize.minimize(
        lambda heights: -savings(heights).mean(),
        np.zeros(_KNOTS),
        jac=lambda heights: -slopes(heights).mean(axis=0),
        constraints={"type": "ineq", "fun": savings, "jac": slopes},
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 200},
    )
    saved = savings(found.x)
    return float(saved.mean()) if saved.min() > -1e-9 else float("nan")
