"""Shrinking data under Examples 2.2 to 2.4 of Li (1981), by his rule (2.11)."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from sympy import Symbol

from symbolic import examples
from symbolic.errors import InputError
from symbolic.families.family import Family
from verify.estimators.conjugate import FamilyModel
from verify.estimators.design import Design
from verify.estimators.fitting import Data
from verify.estimators.hierarchy.engine import integrate
from verify.estimators.hierarchy.priors import BetaPrior
from verify.estimators.inputs import Array, Rows, number
from verify.estimators.result import Shrunk, interval


def shrink_poisson_gamma(
    values: ArrayLike,
    *,
    a0: float = 1,
    weights: ArrayLike | None = None,
    alpha: float = 1,
    method: str = "mean",
    level: float = 0.95,
) -> Shrunk:
    """Example 2.2: Poisson counts whose means are gamma with shape ``a0`` and scale w / (1 - w).

    w is Beta(``alpha``, 1). The estimate is (a0 + x) E[w | all the data].

    >>> shrink_poisson_gamma([0, 2, 5]).estimate.round(4).tolist()
    [0.6667, 2.0, 4.0]
    """
    rows = Rows()
    data = _data("poisson-gamma", rows, rows.counts(values, "values"), weights, method, level)
    shape = number(a0, "a0", 0.01, 1e4)
    return _shrink(examples.POISSON_GAMMA, {examples.alpha0: shape}, data, alpha)


def shrink_bernoulli_beta(
    values: ArrayLike,
    *,
    a0: float = 1,
    weights: ArrayLike | None = None,
    alpha: float = 1,
    method: str = "mean",
    level: float = 0.95,
) -> Shrunk:
    """Example 2.3: zeros and ones whose probabilities are Beta(``a0``, a0 (1 - w) / w).

    w is Beta(``alpha``, 1). The estimate is (a0 + x) E[w / (a0 + w) | all the data].

    >>> shrink_bernoulli_beta([0, 1]).estimate.round(4).tolist()
    [0.3178, 0.6355]
    """
    rows = Rows()
    outcomes = rows.column(values, "values")
    rows.require((outcomes == 0) | (outcomes == 1), outcomes, "values", "must be 0 or 1")
    data = _data("bernoulli-beta", rows, outcomes, weights, method, level)
    return _shrink(examples.BERNOULLI_BETA, {examples.alpha0: number(a0, "a0", 0.01, 1e4)}, data, alpha)


def shrink_uniform_gamma(
    values: ArrayLike,
    *,
    a: float | None = None,
    weights: ArrayLike | None = None,
    alpha: float = 1,
    method: str = "mean",
    level: float = 0.95,
) -> Shrunk:
    """Example 2.4: values uniform on (0, theta), where theta is gamma with shape 2 and scale 1/w.

    w is at least ``a``, and a / w is Beta(``alpha``, 1). The estimate is x + E[1/w | all the data]. Without
    ``a`` it is the limit as a falls to 0, which does not depend on the unit of x.

    >>> shrink_uniform_gamma([1.0, 2.0, 4.0, 5.0]).estimate.round(4).tolist()
    [7.0, 8.0, 10.0, 11.0]
    """
    rows = Rows()
    sizes = rows.column(values, "values")
    rows.require((sizes >= 0) & (sizes <= 1e200), sizes, "values", "must be between 0 and 1e200")
    data = _data("uniform-gamma", rows, sizes, weights, method, level)
    copies = data.weights[data.seen]
    unit, groups = np.average(sizes[data.seen], weights=copies), int(copies.sum())
    if not unit:
        raise InputError("all values are zero, so there is no proper posterior")
    if a is not None:
        least = number(a, "a", 1e-25 / unit, 1e25 / unit) * unit
    elif groups >= number(alpha, "alpha") + 3:
        least = 1e-14  # even in the variance, w below this has a share of about that much
    else:
        raise InputError(
            f"too few groups: without a bound a on w, uniform-gamma needs alpha + 3 rows, not {groups}"
        )
    return _shrink(examples.UNIFORM_GAMMA, {examples.a: least}, data, alpha, unit)


def _data(model: str, rows: Rows, raw: Array, weights: ArrayLike | None, method: str, level: float) -> Data:
    copies = rows.weights(weights)
    return Data.checked(model, raw, np.isfinite(raw), copies, Design(rows, None, None, None), method, level)


def _shrink(
    family: Family, constants: dict[Symbol, float], data: Data, alpha: float, unit: float = 1
) -> Shrunk:
    prior, request = BetaPrior(number(alpha, "alpha", 1e-6, 1e6), 0), data.request
    values, rows = np.unique(data.raw[data.seen] / unit, return_inverse=True)
    model = FamilyModel(family, constants, values, np.bincount(rows, data.weights[data.seen]))
    posterior = integrate(model, prior, request.tails)
    prediction = unit * request.reported(*model.predict(posterior, request.with_median))
    reported = np.tile(prediction, len(data.raw))
    reported[:, data.seen] = unit * request.reported(posterior.summaries)[:, rows]
    return data.result(reported, partial(dict, prediction=interval(*prediction[[0, 2, 3], 0])))
