"""Does the normal prior fit? Each row's distance from its prediction should be a standard normal deviate."""

from math import erfc

import numpy as np

from verify.estimators.hierarchy.conditional import Conditional
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.inputs import Array

_FALSE_DISCOVERIES = (
    0.02  # the Benjamini-Hochberg rate; also the chance of naming any row if the prior is right
)
_LEAST_FOR_SHAPE = 100  # groups
_SHAPE_LIMIT = 4.5  # standard errors, for the skewness and the kurtosis
_MOST_NAMED = 10


def deviance_residuals(likelihood: Likelihood, mu: Array, tau2: Array) -> Array:
    """The signed root of twice the log density that a row loses by having to agree with N(mu, tau^2)."""
    given = Conditional(likelihood, mu, tau2)
    deviance = 2 * (likelihood.peak() - likelihood.log(given.mode)) + given.score**2 * tau2
    return (likelihood.sign * np.sign(given.score) * np.sqrt(np.maximum(deviance, 0)))[..., 0]


def unexplained(residuals: Array, weights: Array) -> Array:
    """The rows that are too far out to be chance, the furthest first."""
    far = np.flatnonzero((abs(residuals) > 2.3) & (weights > 0))
    far = far[np.argsort(-abs(residuals[far]), kind="stable")]
    chances = np.array([erfc(abs(z) / np.sqrt(2)) for z in residuals[far]])
    found = np.flatnonzero(chances <= _FALSE_DISCOVERIES * weights[far].cumsum() / weights.sum())
    return far[: found.max(initial=-1) + 1]


def misfit(residuals: Array, weights: Array, rows: Array, continuous: bool) -> str | None:
    """A remark on the unexplained ``rows`` or, for nearly ``continuous`` data, on the residuals' shape."""
    advice = "a covariate or factor may be missing"
    if rows.size:
        named = ", ".join(str(row + 1) for row in rows[:_MOST_NAMED])
        more = f" and {len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else ""
        return (
            f"the normal prior does not fit: it cannot explain row{'s' * (len(rows) > 1)} {named}{more}, "
            f"up to {abs(residuals[rows[0]]):.1f} sd from the prediction; such a row is shrunk too far, "
            f"and {advice}"
        )
    size = weights.sum()
    if not continuous or size < _LEAST_FOR_SHAPE:
        return None
    z = np.nan_to_num(residuals)
    z = z - weights @ z / size
    variance = weights @ z**2 / size
    if variance < 0.5:  # the rows agree more than chance allows, so the prior plays no part in their shape
        return None
    skewness, kurtosis = weights @ z**3 / size / variance**1.5, weights @ z**4 / size / variance**2 - 3
    # With very many groups, a departure too small to matter is still significant.
    if abs(skewness) > max(_SHAPE_LIMIT * np.sqrt(6 / size), 0.15):
        shape = f"skewed (skewness {skewness:.2f})"
    elif abs(kurtosis) > max(_SHAPE_LIMIT * np.sqrt(24 / size), 0.25):
        shape = f"{'long-tailed' if kurtosis > 0 else 'flat or in clusters'} (excess kurtosis {kurtosis:.2f})"
    else:
        return None
    return f"the normal prior does not fit: the rows are {shape}; {advice}"
