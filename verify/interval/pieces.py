"""A rule at one n, cut at its kinks and jumps into pieces on which it is analytic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

import sympy
from sympy import Expr
from sympy.core.relational import Relational

from symbolic.errors import BeyondLimits, InputError
from symbolic.rules.constants import applied
from symbolic.rules.expressions import adopted
from symbolic.rules.functions import ANALYTIC, KINKED, POSTERIOR_MEANS, Where
from symbolic.rules.sizes import too_costly, too_large
from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.balls import accurate
from verify.interval.limits import check_time
from verify.interval.points import INFINITY, ZERO, Point, compare, sign_at
from verify.interval.sign_tables import sign_table


class Piece(NamedTuple):
    """A formula that is real and analytic on the open interval from ``low`` to ``high``."""

    low: Point
    high: Point
    formula: Expr


@dataclass(frozen=True, eq=False)
class PiecewiseRule:
    """A rule in pieces. It is continuous except perhaps at ``switches``, and bounded near every
    inner point except perhaps at ``poles``."""

    pieces: tuple[Piece, ...]
    switches: tuple[Point, ...] = ()
    poles: tuple[Point, ...] = ()
    whole: Expr = sympy.nan
    """The rule before it was cut, which has its values at the points between the pieces."""

    def jumps(self) -> list[tuple[Point, Expr, int]]:
        """Each point where the rule jumps, the formula for the rise there, and its sign."""
        found = []
        for left, right in zip(self.pieces, self.pieces[1:], strict=False):
            rise = right.formula - left.formula
            if among(left.high, self.switches) and (sign := sign_at(rise, left.high)):
                found.append((left.high, rise, sign))
        return found


@lru_cache(maxsize=256)
def cut(phi: Expr, n: int, low: Point = ZERO) -> PiecewiseRule:
    """Cut ``phi``, and refuse it if it is undefined or complex for some S > ``low``.

    >>> [(str(piece.high), piece.formula) for piece in cut(sympy.Min(1, 3 / S), 5).pieces]
    [('3', 1), ('infinity', 3/S)]
    """
    phi, cutter = adopted(phi, n), _Cutter()
    pieces: list[Piece] = []
    for piece in cutter.split(phi, low, INFINITY):
        if pieces and pieces[-1].formula == piece.formula and not among(piece.low, cutter.singular):
            piece = piece._replace(low=pieces.pop().low)
        pieces.append(piece)
    for pole in cutter.poles:
        if pole.exact is None or value_at(phi, pole) is sympy.nan:
            raise InputError(f"the rule is undefined at S = {pole}")
    return PiecewiseRule(tuple(pieces), tuple(cutter.switches), tuple(cutter.poles), phi)


def among(point: Point, points: Sequence[Point]) -> bool:
    return any(compare(point, other) == 0 for other in points)


def overlay(first: Sequence[Piece], second: Sequence[Piece]) -> Iterator[tuple[Point, Point, Expr, Expr]]:
    """The intervals on which both functions have one formula, with those formulas."""
    low, i, j = first[0].low, 0, 0
    while i < len(first):
        order = compare(first[i].high, second[j].high)
        high = first[i].high if order <= 0 else second[j].high
        yield low, high, first[i].formula, second[j].formula
        low, i, j = high, i + (order <= 0), j + (order >= 0)


def value_at(node: Expr, s: Point) -> Expr:
    """A rule's value at one point, with only the branches that apply; nan if it has none.

    At a point that is not known exactly, it is a formula in S.
    """
    if branches := _branches(node):
        return next((value_at(value, s) for value, test in branches if value_at(test, s)), sympy.nan)
    if not node.args:
        return s.exact if node == S and s.exact is not None else node
    arguments = [value_at(argument, s) for argument in node.args]
    if sympy.nan in arguments:
        return sympy.nan
    if isinstance(node, Relational):
        return node.func(sign_at(arguments[0] - arguments[1], s), 0)
    if node.func in KINKED:
        side, candidates = _candidates(node.func, arguments)
        return reduce(
            lambda best, candidate: candidate if sign_at(candidate - best, s) == side else best, candidates
        )
    value = applied(node.func, *arguments)
    return sympy.nan if value.has(sympy.zoo, sympy.I) else value


def _branches(node: Expr) -> Sequence[tuple[Expr, Expr]]:
    """The pairs (value, test) of a node that chooses, in the order in which they are tried."""
    if isinstance(node, Where):
        test, first, second = node.args
        return (first, test), (second, sympy.true)
    return ()


def _candidates(function: type, arguments: list[Expr]) -> tuple[int, list[Expr]]:
    """A kinked function as the least (-1) or the greatest (1) of some formulas."""
    side = -1 if function is sympy.Min else 1
    return side, [*arguments, -arguments[0]] if function is sympy.Abs else arguments


class _Cutter:
    def __init__(self) -> None:
        self.switches: list[Point] = []
        self.poles: list[Point] = []
        self.singular: list[Point] = []

    def split(self, node: Expr, low: Point, high: Point) -> Iterator[Piece]:
        check_time()
        if branches := _branches(node):
            yield from self.branches(branches, low, high)
        elif node in (sympy.nan, sympy.zoo, sympy.I):
            raise InputError(
                f"the rule is {'complex' if node is sympy.I else 'undefined'} for {low} < S < {high}"
            )
        elif not node.args:
            yield Piece(low, high, node)
        else:
            for a, b, arguments in self.jointly(node.args, low, high):
                yield from self.apply(node.func, arguments, a, b)

    def jointly(
        self, nodes: Sequence[Expr], low: Point, high: Point
    ) -> list[tuple[Point, Point, list[Expr]]]:
        parts: list[tuple[Point, Point, list[Expr]]] = [(low, high, [])]
        for node in nodes:
            parts = [
                (piece.low, piece.high, [*formulas, piece.formula])
                for a, b, formulas in parts
                for piece in self.split(node, a, b)
            ]
        return parts

    def apply(self, function: type, arguments: list[Expr], low: Point, high: Point) -> list[Piece]:
        if function in KINKED:
            side, (first, *candidates) = _candidates(function, arguments)

            def extreme(pieces: list[Piece], candidate: Expr) -> list[Piece]:
                return [
                    Piece(span.low, span.high, formula if side * span.sign >= 0 else candidate)
                    for a, b, formula in pieces
                    for span in sign_table(formula - candidate, a, b)
                ]

            return reduce(extreme, candidates, [Piece(low, high, first)])
        if function is sympy.Pow or (function in ANALYTIC and ANALYTIC[function].needs_positive):
            return self.guarded(function, arguments, low, high)
        if function in POSTERIOR_MEANS and any(sign_at(a, Point(sympy.S.One)) <= 0 for a in arguments[:-1]):
            raise InputError("bayes(alpha, b) needs constants alpha > -n/2 and b > 0")
        return [Piece(low, high, _built(function, arguments, low, high))]

    def guarded(self, function: type, arguments: list[Expr], low: Point, high: Point) -> list[Piece]:
        """A power, a logarithm or a gamma function, which asks something of the sign of its base."""
        base, exponent = arguments[0], (arguments[1] if function is sympy.Pow else None)
        whole = exponent is not None and exponent.is_Integer
        if (
            base == S
            or (function is sympy.Pow and base.func is sympy.gamma and base.has(S))
            or (whole and arguments[1] >= 0)
        ):
            return [Piece(low, high, _built(function, arguments, low, high))]
        takes_zero = exponent is not None and not exponent.has(S) and accurate(exponent) > 0
        spans, name = sign_table(base, low, high), spelled(base)
        for a, b, sign in spans:
            if sign < 0 and not whole:
                fault = "outside the domain of gamma" if function is sympy.gamma else "complex"
                raise InputError(f"the rule is {fault} for {a} < S < {b}, where {name} is negative")
            if sign == 0 and not takes_zero:
                raise InputError(
                    f"the rule is undefined for {a} < S < {b}, where it divides by 0 or takes log 0"
                )
        if len(spans) > 1 and not takes_zero:
            raise InputError(f"the rule is undefined at S = {spans[0].high}, where {name} is zero")
        # Any end may be a branch point, across which equal formulas are not one analytic function.
        self.singular += [point for span in spans for point in span[:2] if base.has(S)]
        if not takes_zero and base.has(S):
            self.poles += [end for end in (low, high) if end.is_inner and self.is_zero_at(base, end)]
        formula = _built(function, arguments, low, high)
        pieces = [Piece(a, b, formula if sign else sympy.S.Zero) for a, b, sign in spans]
        if formula.has(sympy.Abs):  # SymPy writes the root of a square so
            return [part for a, b, formula in pieces for part in self.split(formula, a, b)]
        return pieces

    def is_zero_at(self, formula: Expr, end: Point) -> bool:
        """Whether it may vanish at an end. At a known pole it need have no value, and counts as zero."""
        return among(end, self.poles) or sign_at(formula, end) == 0

    def branches(self, branches: Sequence[tuple[Expr, Expr]], low: Point, high: Point) -> Iterator[Piece]:
        value, test = branches[0]
        for a, b, holds in self.truth(test, low, high):
            yield from self.split(value, a, b) if holds else self.branches(branches[1:], a, b)

    def truth(self, test: Expr, low: Point, high: Point) -> list[tuple[Point, Point, bool]]:
        if isinstance(test, Relational):
            spans = []
            for a, b, (left, right) in self.jointly(test.args, low, high):
                for span in sign_table(left - right, a, b):
                    spans.append((span.low, span.high, bool(test.func(span.sign, 0))))
                    self.switches += [
                        end
                        for end in span[:2]
                        if end.is_inner and (end not in (low, high) or self.is_zero_at(left - right, end))
                    ]
            return spans
        parts: list[tuple[Point, Point, list[bool]]] = [(low, high, [])]
        for argument in test.args:
            parts = [(c, d, [*known, t]) for a, b, known in parts for c, d, t in self.truth(argument, a, b)]
        return [(a, b, bool(test.func(*known) if known else test)) for a, b, known in parts]


def _built(function: type, arguments: list[Expr], low: Point, high: Point) -> Expr:
    """The formula on one piece. A branch or a kink can hide its size from the parser."""

    def refuse(reason: str | None) -> None:
        if reason:
            raise BeyondLimits(f"{reason}, for {low} < S < {high}")

    refuse(too_costly(function, *arguments))
    formula = applied(function, *arguments)
    if function not in (sympy.Add, sympy.Mul):
        refuse(too_large(formula))
    return formula
