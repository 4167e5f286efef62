"""Where a statement is made. One description gives the proof its substitutions and the tests their points."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product
from typing import TypeAlias

from sympy import (
    Dummy,
    Expr,
    FiniteSet,
    Float,
    Integer,
    Interval,
    Rational,
    S,
    Set,
    Symbol,
    ceiling,
    floor,
    oo,
)

from symbolic.errors import InputError

Assignment = dict[Symbol, Expr]

# Distances from a finite end, and shares of a bounded range: plain ones first, for counterexamples.
_STEPS = (0, 1, 2, 7, 100, 10_000)
_DISTANCES = (0, 1, Rational(1, 3), 5, 100, Rational(1, 1000))
_SHARES = (Rational(1, 2), 1, 0, Rational(1, 7), Rational(9, 10), Rational(1, 1000), Rational(999, 1000))
_SIGNS = (
    ("positive", 1, True),
    ("nonnegative", 1, False),
    ("negative", -1, True),
    ("nonpositive", -1, False),
)


class Domain:
    """Each variable with its range: a ``FiniteSet``, or an ``Interval`` whose ends may hold earlier ones.

    A variable declared ``integer=True`` takes the integers of its range.

    >>> from symbolic.symbols import n, w
    >>> next(Domain({n: Interval(3, oo), w: Interval.Lopen(0, 1)}).points())
    {n: 3, w: 1/2}
    """

    def __init__(self, ranges: Mapping[Symbol, Set] | None = None) -> None:
        self.ranges: dict[Symbol, Set] = {}
        for symbol, values in (ranges or {}).items():
            _validate(symbol, values, self)
            self.ranges[symbol] = values

    @staticmethod
    def of(ranges: Ranges | None) -> Domain:
        return ranges if isinstance(ranges, Domain) else Domain(ranges)

    def where(self, changes: Mapping[Symbol, Set]) -> Domain:
        """This domain with some ranges replaced or added."""
        return Domain({**self.ranges, **changes})

    def covering(self, expression: Expr) -> Domain:
        """The part of this domain that ``expression`` needs; its other symbols go as far as they can."""
        needed = set(expression.free_symbols)
        for symbol in reversed(self.ranges):
            if symbol in needed:
                needed |= self.ranges[symbol].free_symbols
        kept = {symbol: values for symbol, values in self.ranges.items() if symbol in needed}
        return Domain(kept | {symbol: _widest(symbol) for symbol in sorted(needed - set(kept), key=str)})

    def __contains__(self, point: Assignment) -> bool:
        return all(
            values.xreplace(point).contains(point[symbol]) is S.true
            and (point[symbol].is_integer or not symbol.is_integer)
            for symbol, values in self.ranges.items()
        )

    def excludes(self, named: Mapping[str, Expr]) -> bool:
        """Whether the values of some of the variables, given by name, are surely outside their ranges."""
        point = {symbol: named[symbol.name] for symbol in self.ranges if symbol.name in named}
        return any(
            self.ranges[symbol].xreplace(point).contains(value) is S.false
            or bool(symbol.is_integer and not value.is_integer)
            for symbol, value in point.items()
        )

    def points(self) -> Iterator[Assignment]:
        """Exact points of the domain, closed ends included, the plainest first."""
        depth = max([len(_SHARES), *(len(v) for v in self.ranges.values() if isinstance(v, FiniteSet))])
        for total in range(len(self.ranges) * depth + 1):
            yield from self._points({}, list(self.ranges), total)

    def _points(self, chosen: Assignment, left: list[Symbol], total: int) -> Iterator[Assignment]:
        """The completions of ``chosen`` whose ranks among the samples add up to ``total``."""
        if not left:
            if total == 0:
                yield chosen
            return
        for rank, value in enumerate(samples(left[0], self.ranges[left[0]].xreplace(chosen))[: total + 1]):
            yield from self._points(chosen | {left[0]: value}, left[1:], total - rank)

    def substitutions(self) -> Iterator[Assignment]:
        """Substitutions that together cover the domain, in new variables that are never negative."""
        for pieces in product(*(substitutions(symbol, values) for symbol, values in self.ranges.items())):
            substitution: Assignment = {}
            for symbol, piece in zip(self.ranges, pieces, strict=True):
                substitution[symbol] = piece.xreplace(substitution)
            yield substitution

    def halves(self, symbol: Symbol) -> list[Domain]:
        """Smaller domains that cover this one, or none if the range of ``symbol`` cannot be cut."""
        values = self.ranges[symbol]
        if isinstance(values, FiniteSet) or values.free_symbols:
            return []
        low, high, _, _ = _ends(symbol, values)
        if symbol.is_integer and low.is_finite:
            first = FiniteSet(*range(low, min(high + 1, low + 8)))
            parts = [first, Interval(low + 8, high)]
        else:
            inner = next(value for value in samples(Dummy(real=True), values) if low < value < high)
            parts = [values & Interval(-oo, inner), values & Interval.open(inner, oo)]
        return [self.where({symbol: part}) for part in parts if not part.is_empty]


Ranges: TypeAlias = Domain | Mapping[Symbol, Set]


def samples(symbol: Symbol, values: Set) -> list[Expr]:
    """Exact values of ``symbol`` in a range whose ends are numbers."""
    if not isinstance(values, Interval):
        # An interval that depends on other variables may have shrunk to a point that is not whole.
        return [value for value in values if value.is_integer or not symbol.is_integer]
    low, high, _, _ = _ends(symbol, values)
    distances = _STEPS if symbol.is_integer else _DISTANCES
    if low.is_finite and high.is_finite:
        found = [low + (high - low) * share for share in _SHARES]
    elif low.is_finite or high.is_finite:
        found = [low + distance if low.is_finite else high - distance for distance in distances]
    else:
        found = [Integer(-2) ** i * distance for i, distance in enumerate(distances)]
    rounded = dict.fromkeys(floor(value) if symbol.is_integer else value for value in found)
    return [value for value in rounded if _inside(value, values)]


def substitutions(symbol: Symbol, values: Set) -> list[Expr]:
    """Expressions that cover a range as their new variable runs over (0, oo), or [0, oo) for a closed end."""
    if isinstance(values, FiniteSet):
        return list(values)
    low, high, low_open, high_open = _ends(symbol, values)
    opened, closed = Dummy(f"t_{symbol.name}", positive=True), Dummy(f"t_{symbol.name}", nonnegative=True)
    if low == -oo and high == oo:
        return [closed, -opened]
    if high == oo:
        return [low + (opened if low_open else closed)]
    if low == -oo:
        return [high - (opened if high_open else closed)]
    return [low + (high - low) / (1 + (opened if high_open else closed))] + ([] if low_open else [low])


def _inside(value: Expr, values: Interval) -> bool:
    above = value > values.start if values.left_open else value >= values.start
    return bool(above and (value < values.end if values.right_open else value <= values.end))


def _ends(symbol: Symbol, values: Interval) -> tuple[Expr, Expr, bool, bool]:
    """The ends of a range and whether each is open; an integer's move in to whole numbers."""
    low, high, low_open, high_open = values.start, values.end, bool(values.left_open), bool(values.right_open)
    if symbol.is_integer and low.is_number and low.is_finite:
        low, low_open = floor(low) + 1 if low_open else ceiling(low), False
    if symbol.is_integer and high.is_number and high.is_finite:
        high, high_open = ceiling(high) - 1 if high_open else floor(high), False
    return low, high, low_open, high_open


def _widest(symbol: Symbol) -> Set:
    """The real numbers that the sign declared for ``symbol`` allows."""
    low, high = (0 if symbol.is_nonnegative else -oo), (0 if symbol.is_nonpositive else oo)
    return Interval(low, high, bool(symbol.is_positive), bool(symbol.is_negative))


def _validate(symbol: Symbol, values: Set, earlier: Domain) -> None:
    if not isinstance(symbol, Symbol) or not isinstance(values, Interval | FiniteSet):
        raise InputError(
            f"the range of {symbol} must be an Interval or a FiniteSet that is not empty, not {values}"
        )
    if values.has(Float):
        raise InputError(f"the range of {symbol} holds a float; write it as a Rational")
    if not values.free_symbols <= set(earlier.ranges):
        raise InputError(f"the range of {symbol} may hold only the variables listed before it")
    if not isinstance(symbol, Dummy) and symbol.name in {other.name for other in earlier.ranges}:
        raise InputError(f"two different symbols are named {symbol}: their assumptions differ")
    if isinstance(values, FiniteSet) and not all(
        v.is_integer if symbol.is_integer else v.is_real for v in values
    ):
        raise InputError(
            f"the values of {symbol} must be {'integers' if symbol.is_integer else 'real numbers'}"
        )
    # SymPy has already simplified with the symbol's assumptions, so no range may go outside them.
    for fact, sign, strict in _SIGNS:
        if getattr(symbol, f"is_{fact}") and not _has_sign(values, sign, strict, earlier):
            raise InputError(f"{symbol} is declared {fact}, but its range {values} may not be")
    if set(symbol.assumptions0.items()) - set(_allowed_assumptions(symbol).items()):
        raise InputError(f"{symbol} may be declared real, integer or of one sign, and nothing else")


def _has_sign(values: Set, sign: int, strict: bool, earlier: Domain) -> bool:
    if isinstance(values, FiniteSet):
        ends = [(value, False) for value in values]
    else:
        ends = [(values.start, values.left_open) if sign > 0 else (values.end, values.right_open)]

    def shown(end: Expr, excluded: bool) -> bool:
        return bool(end.is_positive if strict and not excluded else end.is_nonnegative)

    return all(
        shown(sign * end, excluded)
        or all(
            shown((sign * end).xreplace(substitution).cancel(), excluded)
            for substitution in earlier.substitutions()
        )
        for end, excluded in ends
    )


def _allowed_assumptions(symbol: Symbol) -> dict[str, bool]:
    facts = ("real", "integer", *(fact for fact, _, _ in _SIGNS))
    return Symbol("", **{fact: True for fact in facts if getattr(symbol, f"is_{fact}")}).assumptions0
