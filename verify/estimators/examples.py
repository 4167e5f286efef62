"""Shrinking data under Examples 2.2 to 2.4 of Li (1981), by his rule (2.11)."""

import numpy as np
from numpy.typing import ArrayLike
from sympy import Symbol

from symbolic.errors import InputError
from symbolic.families import examples
from symbolic.families.family import Family
from verify.estimators.catalogue import require_method
from verify.estimators.conjugate import FamilyModel
from verify.estimators.hierarchy.engine import summarise
from verify.estimators.hierarchy.priors import choose_prior
from verify.estimators.inputs import Array, column, counts, number, require
from verify.estimators.result import Shrunk


def shrink_poisson_gamma(
    values: ArrayLike, *, a0: float = 1, alpha: float = 1, method: str = "mean"
) -> Shrunk:
    """Example 2.2: Poisson counts whose means are gamma with shape ``a0`` and scale w / (1 - w).

    w is Beta(``alpha``, 1). The estimate is (a0 + x) E[w | all the data].

    >>> shrink_poisson_gamma([0, 2, 5]).estimate.round(4).tolist()
    [0.6667, 2.0, 4.0]
    """
    require_method("poisson-gamma", method)
    shape = number(a0, "a0", 0.01, 1e4)
    return _shrink(examples.POISSON_GAMMA, {examples.alpha0: shape}, counts(values, "values"), alpha)


def shrink_bernoulli_beta(
    values: ArrayLike, *, a0: float = 1, alpha: float = 1, method: str = "mean"
) -> Shrunk:
    """Example 2.3: zeros and ones whose probabilities are Beta(``a0``, a0 (1 - w) / w).

    w is Beta(``alpha``, 1). The estimate is (a0 + x) E[w / (a0 + w) | all the data].

    >>> shrink_bernoulli_beta([0, 1]).estimate.round(4).tolist()
    [0.3178, 0.6355]
    """
    require_method("bernoulli-beta", method)
    outcomes = column(values, "values")
    require((outcomes == 0) | (outcomes == 1), outcomes, "values", "must be 0 or 1")
    return _shrink(examples.BERNOULLI_BETA, {examples.alpha0: number(a0, "a0", 0.01, 1e4)}, outcomes, alpha)


def shrink_uniform_gamma(
    values: ArrayLike, *, a: float | None = None, alpha: float = 1, method: str = "mean"
) -> Shrunk:
    """Example 2.4: values uniform on (0, theta), where theta is gamma with shape 2 and scale 1/w.

    w is at least ``a``, and a / w is Beta(``alpha``, 1). The estimate is x + E[1/w | all the data]. Without
    ``a`` it is the limit as a falls to 0, which does not depend on the unit of x.

    >>> shrink_uniform_gamma([1.0, 2.0, 4.0, 5.0]).estimate.round(4).tolist()
    [7.0, 8.0, 10.0, 11.0]
    """
    require_method("uniform-gamma", method)
    sizes = column(values, "values")
    require((sizes >= 0) & (sizes <= 1e200), sizes, "values", "must be between 0 and 1e200")
    if not sizes.any():
        raise InputError("all values are zero, so there is no proper posterior")
    unit = sizes.mean()
    if a is not None:
        least = number(a, "a", 1e-25 / unit, 1e25 / unit) * unit
    elif len(sizes) >= number(alpha, "alpha") + 3:
        least = 1e-14  # even in the variance, w below this has a share of about that much
    else:
        raise InputError(
            f"too few groups: without a bound a on w, uniform-gamma needs alpha + 3 rows, not {len(sizes)}"
        )
    return _shrink(examples.UNIFORM_GAMMA, {examples.a: least}, sizes, alpha, unit)


def _shrink(
    family: Family, constants: dict[Symbol, float], raw: Array, alpha: float, unit: float = 1
) -> Shrunk:
    prior = choose_prior(alpha, None, None, typical=1)
    values, rows, copies = np.unique(raw / unit, return_inverse=True, return_counts=True)
    return Shrunk(raw, *unit * summarise(FamilyModel(family, constants, values, copies), prior)[:, rows])
