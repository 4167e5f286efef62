"""Compound risks in floating point, from the loss of the estimate itself.

No identity and no noncentral law is used, so these can judge the enclosures. A rule is a NumPy function.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from scipy import stats

Factor = Callable[[np.ndarray], np.ndarray]

_NODES = 48
_REACH = 9  # standard deviations


def _gauss(edges: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    panels = [(a + (b - a) * (nodes + 1) / 2, (b - a) * weights / 2) for a, b in pairwise(edges)]
    return np.concatenate([x for x, _ in panels]), np.concatenate([c for _, c in panels])


def normal_risk(phi: Factor, n: int, theta2: float, kinks: Sequence[float] = ()) -> float:
    """E|(1 - phi(S)) X - theta|^2 / n, over the length of X and its angle to theta."""
    length = np.sqrt(theta2)
    top = length + np.sqrt(n) + _REACH
    r, by_r = _gauss(sorted({0, top / 8, top / 2, top, *(np.sqrt(s) for s in kinks if s < top**2)}))
    if n == 1:
        cosine, by_angle = np.array([1.0, -1.0]), np.ones(2)
    else:
        angle, by_angle = _gauss([0, np.pi / 4, np.pi])
        cosine, by_angle = np.cos(angle), by_angle * np.sin(angle) ** (n - 2)
    along = np.outer(r, cosine) * length
    mass = np.outer(by_r * r ** (n - 1), by_angle) * np.exp(along - (r[:, None] ** 2 + theta2) / 2)
    kept = (1 - phi(r**2))[:, None]
    return float(np.average((kept * r[:, None]) ** 2 - 2 * kept * along + theta2, weights=mass)) / n


def unknown_variance_risk(phi: Factor, n: int, m: int, theta2: float, kinks: Sequence[float] = ()) -> float:
    """The same for a function of S/V, averaged over a V that is chi-square on m degrees of freedom."""
    middle = np.sqrt(m)
    roots, weights = _gauss([0, middle, middle + _REACH])
    risks = [normal_risk(lambda s, v=v: phi(s / v), n, theta2, [v * f for f in kinks]) for v in roots**2]  # type: ignore[misc]
    return float(np.average(risks, weights=weights * stats.chi.pdf(roots, m)))


def poisson_risk(phi: Factor, means: Sequence[float]) -> float:
    """The mean of (d_i - lambda_i)^2 / lambda_i, summed over every vector of counts that matters."""
    ranges = [np.arange(mean + _REACH * np.sqrt(mean) + 20) for mean in means]
    counts = np.stack(np.meshgrid(*ranges, indexing="ij"), axis=-1)
    estimates = (1 - phi(np.maximum(counts.sum(axis=-1), 1)))[..., None] * counts
    losses = ((estimates - means) ** 2 / means).mean(axis=-1)
    return float(np.sum(stats.poisson.pmf(counts, means).prod(axis=-1) * losses))


def subspace_losses(phi: Factor, design: np.ndarray, theta: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """The loss per component of shrinking theta + noise towards the columns of ``design``, for each row."""
    x = theta + noise
    residuals = x - x @ design @ np.linalg.pinv(design)
    estimates = x - phi((residuals**2).sum(axis=1))[:, None] * residuals
    return ((estimates - theta) ** 2).mean(axis=1)
