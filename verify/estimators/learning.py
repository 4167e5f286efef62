"""How fast the Bayes empirical Bayes rule (2.2) of Li (1981) learns, in Examples 2.1 to 2.4.

The past enters only through the sum of T(X_i), so each risk is a double sum over that statistic and X_n.
It is for the examples alone: it takes the posterior of theta to be normal, beta or a shifted gamma, and
a continuous T(X) to have a gamma distribution.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special
from sympy import Expr, Symbol, lambdify, oo

from symbolic.families.family import Family
from symbolic.symbols import x

Floats = NDArray[np.float64]

_PANEL_NODES, _X_NODES, _SUM_NODES = 48, 1200, 200
_TAIL = 1e-12


class Learning(NamedTuple):
    """One value for each n: the excess risks under three losses, and the mean of Lambda_n outside V."""

    squared: list[float]
    linear: list[float]
    zero_one: list[float]
    outside: list[float]


def learning(
    family: Family,
    constants: Mapping[Symbol, Expr],
    w0: float,
    radius: float,
    cut: float,
    sizes: Sequence[int],
) -> Learning:
    """The risks at ``w0`` for each n in ``sizes``, with V the values of w within ``radius`` of ``w0``.

    The linear and the 0-1 loss are for deciding whether theta exceeds ``cut``. Lambda is uniform, or on an
    unbounded range makes w - a the odds of a uniform variable.
    """
    form = family.exponential_form
    assert form is not None

    def values(expression: Expr, xs: Floats, ws: Floats) -> Floats:
        function = lambdify((x, family.w), expression.xreplace(constants), ["scipy", "numpy"])
        return np.broadcast_to(function(xs[None, :], ws[:, None]), (len(ws), len(xs)))

    def at_truth(expression: Expr) -> float:
        return float(expression.xreplace(constants).subs(family.w, w0))

    low, high = (float(end.xreplace(constants)) for end in family.omega.args[:2])
    ws, prior = _hyperprior(low, high, w0, radius)
    ws = np.append(ws, w0)  # the last row of each table is the truth
    xs = _observations(family, at_truth(family.expectation(x)), at_truth(family.expectation(x * x)))
    h, rule = np.exp(values(family.log_marginal, xs, ws)), values(family.bayes_rule, xs, ws)
    above = _above(family, cut, xs, rule, values(family.posterior_variance, xs, ws))
    chances = h[-1] / h[-1].sum()
    log_c, Q = (values(part, xs[:1], ws[:-1])[:, 0] for part in (form.log_c, form.Q))
    mean, square = at_truth(family.expectation(form.T)), at_truth(family.expectation(form.T**2))
    found = Learning([], [], [], [])
    for n in sizes:
        sums, weights = (
            _sum_of_counts(chances, n - 1)
            if family.component.discrete
            else _sum_of_gammas(mean, square, n - 1)
        )
        posterior = special.softmax(np.log(prior) + (n - 1) * log_c + sums[:, None] * Q, axis=1)
        mixed = posterior @ h[:-1]
        estimate, odds = (posterior @ (h * part)[:-1] / mixed for part in (rule, above))
        losses = (
            (estimate - rule[-1]) ** 2,
            np.abs(rule[-1] - cut) * ((estimate > cut) != (rule[-1] > cut)),
            np.abs(2 * above[-1] - 1) * ((odds > 0.5) != (above[-1] > 0.5)),
        )
        for curve, loss in zip(found, losses, strict=False):
            curve.append(float(weights @ loss @ chances))
        found.outside.append(float(weights @ posterior @ (np.abs(ws[:-1] - w0) > radius)))
    return found


def _hyperprior(low: float, high: float, w0: float, radius: float) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights for Lambda, in panels that end where V does."""
    inner = np.array([w0 - radius, w0 + radius]) - low
    edges = np.r_[0, inner / (1 + inner if high == np.inf else high - low), 1]
    nodes, weights = special.roots_legendre(_PANEL_NODES)
    u = (edges[:-1, None] + np.diff(edges)[:, None] * (nodes + 1) / 2).ravel()
    return low + (u / (1 - u) if high == np.inf else (high - low) * u), np.outer(
        np.diff(edges), weights
    ).ravel()


def _observations(family: Family, mean: float, square: float) -> Floats:
    """Equally spaced values that hold all but a negligible part of the marginal."""
    low, high = (float(end) for end in family.support.args[:2])
    reach = (7 if low == -np.inf else 20) * np.sqrt(square - mean**2)
    low, high = max(low, mean - reach), min(high, mean + reach)
    if family.component.discrete:
        return np.arange(low, high + 1)
    return low + (high - low) * (np.arange(_X_NODES) + 0.5) / _X_NODES


def _above(family: Family, cut: float, xs: Floats, mean: Floats, variance: Floats) -> Floats:
    """P(theta > cut | x, w), from the posterior's support, mean and variance."""
    low, high = family.posterior_support.args[:2]
    if low == -oo:
        return special.ndtr((mean - cut) / np.sqrt(variance))
    if high == oo:
        shift = lambdify(x, low)(xs)
        rate = (mean - shift) / variance
        return special.gammaincc((mean - shift) * rate, np.maximum(cut - shift, 0) * rate)
    size = mean * (1 - mean) / variance - 1
    return special.betaincc(mean * size, (1 - mean) * size, cut)


def _sum_of_counts(chances: Floats, count: int) -> tuple[Floats, Floats]:
    weights = np.ones(1)
    for _ in range(count):
        weights = np.convolve(weights, chances)
        weights = weights[: np.flatnonzero(weights > _TAIL**2)[-1] + 1]
    return np.arange(len(weights), dtype=float), weights


def _sum_of_gammas(mean: float, square: float, count: int) -> tuple[Floats, Floats]:
    """The trapezoid rule in the log of a sum of ``count`` gamma variables with these two moments."""
    if count == 0:
        return np.zeros(1), np.ones(1)
    scale = square / mean - mean
    shape = count * mean / scale
    nodes = np.geomspace(special.gammaincinv(shape, _TAIL), special.gammainccinv(shape, _TAIL), _SUM_NODES)
    return scale * nodes, special.softmax(shape * np.log(nodes) - nodes)
