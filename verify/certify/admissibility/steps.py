"""A search, in floating point, for a step function whose addition to a rule lowers its risk everywhere.

Shao and Strawderman (1994; from memory) improved on the positive part with a small zigzag at its kink. The
change in risk is a linear plus a quadratic form in the steps' heights. A linear programme finds the heights
that make the linear part most negative at a grid of parameters, and they are then scaled down until it
outweighs the quadratic part. Nothing here is trusted: what it proposes is certified afterwards.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
import sympy
from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.symbols import S
from verify.interval.evaluators import at
from verify.interval.limits import Unresolved, check_time
from verify.interval.pieces import PiecewiseRule
from verify.models.risk_model import RiskModel

_HEIGHT = sympy.Dummy("height")
_OFFSETS = (-2, -1, -0.5, 0, 0.5, 1, 2)  # of the steps' ends from the centre, in spreads of log S
_NODES = 8


def improving_steps(
    rule: PiecewiseRule, size: int, model: RiskModel
) -> Iterator[tuple[list[str], list[str]]]:
    """The ends and the heights of step functions, the most promising first."""
    degrees = model.degrees(size)
    with ctx.workprec(64):
        kinks = [float(piece.low.ball()) for piece in rule.pieces[1:4]]
    typical = float(S * model.factor("james_stein", size) or 1)
    found = []
    for centre in kinks or [abs(typical) + 2, 4 * abs(typical) + 8]:
        for spread in (0.5 / degrees**0.5, 1.2 / degrees**0.5, 2.5 / degrees**0.5):
            ends = [
                f"{centre * np.exp(spread * offset):.{3 + len(str(degrees)) // 2}g}" for offset in _OFFSETS
            ]
            with suppress(Unresolved), ctx.workprec(80):
                found.append((*_best_heights(rule, size, model, [Fraction(end) for end in ends]), ends))
    for margin, heights, ends in sorted(found, key=lambda each: -each[0])[:2]:
        if margin > 1e-6:
            digits = 2 + int(-np.log10(margin))
            yield ends, [f"{height:.{digits}g}" for height in heights]


def _best_heights(
    rule: PiecewiseRule, size: int, model: RiskModel, ends: list[Fraction]
) -> tuple[float, Any]:
    from scipy.optimize import linprog  # which takes longer to import than most verdicts take

    linear, quadratic = _forms(rule, size, model, ends)
    scale = np.abs(linear).sum(axis=1, keepdims=True)
    count = len(ends) - 1
    # Maximise the margin by which each row is negative, with heights of size 1 at most.
    best = linprog(
        [0] * count + [-1],
        np.hstack([linear / scale, np.ones_like(scale)]),
        np.zeros(len(scale)),
        bounds=[(-1, 1)] * count + [(0, 1)],
    )
    if not best.success or best.x[-1] <= 0:
        raise Unresolved("no step function helps here")
    heights = best.x[:-1]
    gain, cost = -linear @ heights, np.abs(quadratic) @ heights**2
    return best.x[-1], heights * min(float((gain / cost).min()) / 4, 0.5)


def _forms(rule: PiecewiseRule, size: int, model: RiskModel, ends: list[Fraction]) -> tuple[Any, Any]:
    """For each parameter and step, the coefficients of its height and of the square, on any common scale."""
    roots, weights = np.polynomial.legendre.leggauss(_NODES)
    with ctx.workprec(64):
        edges = [float(piece.high.ball()) for piece in rule.pieces]
    terms: list[list[tuple[arb, arb, arb]]] = []
    for low, high in pairwise(map(float, ends)):
        terms.append([])
        marks = np.log([low, *(edge for edge in edges if low < edge < high), high])
        for a, b in pairwise(marks):
            phi = rule.pieces[int(np.searchsorted(edges, np.exp((a + b) / 2)))].formula
            change = model.sure(phi + _HEIGHT, size)
            for root, weight in zip(roots, weights, strict=True):
                terms[-1].append(_coefficients(change, (a + b + root * (b - a)) / 2, weight * (b - a) / 2))
        for end, sides in ((low, (0, _HEIGHT)), (high, (_HEIGHT, 0))):
            phi = rule.pieces[int(np.searchsorted(edges, end, "right" if end == low else "left"))].formula
            terms[-1].append(_coefficients(model.jump(*(phi + each for each in sides)), np.log(end), 1))
    rows = []
    for parameter in _parameters(model):
        check_time()
        law = model.law(model.degrees(size), [parameter])
        row = [
            law.sums([term[0] for term in step], [arb(1)] * len(step), [term[k] for term in step])[0]
            for k in (1, 2)
            for step in terms
        ]
        largest = max(abs(each).upper() for each in row)
        rows.append([float(each / largest) for each in row])
    linear, quadratic = np.hsplit(np.array(rows), 2)
    return linear, quadratic


def _coefficients(change: Expr, log_s: float, weight: float) -> tuple[arb, arb, arb]:
    """The node, and the weighted coefficients of a quadratic in the height, from three of its values."""
    down, level, up = (at(change.xreplace({_HEIGHT: Rational(h)}), arb(log_s).exp()) for h in (-1, 0, 1))
    return arb(log_s), float(weight) * (up - down) / 2, float(weight) * (up + down - 2 * level) / 2


def _parameters(model: RiskModel) -> list[Fraction]:
    space = model.space
    if space.end is not None:
        return [space.start + (space.end - space.start) * Fraction(k, 24) for k in range(24)] + [
            space.grid[6]
        ]
    return [space.start, *(Fraction(f"{1.4**k:.2g}") for k in range(-4, 30))]
