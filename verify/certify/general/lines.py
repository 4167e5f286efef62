"""The range of one variable, cut at the roots of the polynomials that describe some regions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import sympy
from flint import arb, ctx, fmpq, fmpq_poly
from sympy import Expr, Rational, Symbol, oo

from symbolic.rules.constants import accurate, substituted
from symbolic.rules.spelling import spelled
from verify.certify.general.regions import Condition, Region, Values, atoms_in, factored, sign_of_number
from verify.interval.limits import Unresolved
from verify.interval.points import fraction

_BITS = 200
_TOO_CLOSE = "two ends are too close to order"


@dataclass(frozen=True)
class Mark:
    """A point of the extended line, from ``low`` to ``high``, and the only root of ``polynomial`` there."""

    low: Expr
    high: Expr
    exact: Expr | None = field(default=None, compare=False)
    """A formula for it, in which the other variables are symbols."""
    polynomial: Expr | None = field(default=None, compare=False)

    @staticmethod
    def at(number: Expr) -> "Mark":
        return Mark(number, number, number)


class Cell(NamedTuple):
    """The open interval between two marks, or one mark if they are the same."""

    start: Mark
    stop: Mark

    @property
    def is_point(self) -> bool:
        return self.start == self.stop


def cells(name: Symbol, others: Values, regions: Sequence[Region]) -> Iterator[tuple[Cell, int | None]]:
    """Each cell in order, with the number of the region that holds it, when the other variables are fixed."""
    marks: dict[Mark, list[Mark]] = {}
    conditions = dict.fromkeys(each for region in regions for each in region.conditions)
    for factor in dict.fromkeys(
        f for each in conditions for f, _ in factored(each.expression)[1] if f.has(name)
    ):
        for mark in _roots(factor, name, others):
            marks.setdefault(mark, []).append(mark)
    line = [Mark.at(-oo), *sorted(marks, key=lambda mark: mark.low), Mark.at(oo)]
    if any(left.high >= right.low for left, right in pairwise(line)) or not all(
        _is_one_point(alike, name, others) for alike in marks.values()
    ):
        raise Unresolved(_TOO_CLOSE)
    for left, right in pairwise(line):
        low, high = left.high, right.low
        inside = (low + high) / 2 if oo not in (-low, high) else low + 1 if low != -oo else min(high - 1, 0)
        for cell, value in [
            (Cell(left, right), inside),
            *([(Cell(right, right), high)] if high != oo else []),
        ]:
            values = {**others, name: Rational(value)}
            zero = [each.polynomial for each in marks[right]] if cell.is_point else []
            owners = (
                i for i, r in enumerate(regions) if all(_holds(c, values, name, zero) for c in r.conditions)
            )
            yield cell, next(owners, None)


def _is_one_point(alike: Sequence[Mark], name: Symbol, others: Values) -> bool:
    """Whether marks with the same decimals are the same number, as are roots of c^2 - 6 and c - sqrt(6)."""
    polynomials = {each.polynomial for each in alike}
    if len(polynomials) == 1 or alike[0].low == alike[0].high:
        return True
    exact = next((each.exact for each in alike if each.exact is not None), None)
    return exact is not None and not any(
        sign_of_number(substituted(each, {name: substituted(exact, others)})) for each in polynomials
    )


def _holds(condition: Condition, values: Values, name: Symbol, zero: Sequence[Expr | None]) -> bool:
    """Whether it holds at the values, or next to them at the point where these polynomials are zero."""
    if zero:
        others = {each: value for each, value in values.items() if each != name}
        powers = [k for each, k in factored(substituted(condition.expression, others))[1] if each in zero]
        if powers:
            return min(powers) > 0 and condition.allows(0)
    return condition.holds_at(values)


def _roots(factor: Expr, name: Symbol, others: Values) -> Iterator[Mark]:
    if any(atom != name and atom.has(name) for atom in atoms_in(factor)):
        raise Unresolved(f"{spelled(factor)} = 0 cannot be solved for {name}")
    formulas = _formulas(factor, name) if factor.free_symbols & set(others) else None
    for polynomial, _ in factored(substituted(factor, others))[1]:
        if not polynomial.has(name):
            continue
        with ctx.workprec(_BITS):
            seen = []
            for ball, exact in _real_roots(polynomial, name):
                ends = [exact] * 2 if exact is not None and exact.is_Rational else _ends(ball)
                if ends in seen:
                    raise Unresolved(_TOO_CLOSE)
                seen.append(ends)
                if formulas is not None:
                    values = ((each, accurate(substituted(each, others))) for each in formulas)
                    exact = next((each for each, x in values if x.is_finite() and x.overlaps(ball)), None)
                yield Mark(ends[0], ends[1], exact, polynomial)


def _formulas(polynomial: Expr, name: Symbol) -> list[Expr]:
    match sympy.Poly(polynomial, name).all_coeffs():
        case [b, c]:
            return [sympy.cancel(-c / b)]
        case [a, b, c]:
            root = sympy.sqrt(sympy.factor_terms(sympy.expand(b**2 - 4 * a * c)))
            return [sympy.cancel(-b / (2 * a)) + sign * root / (2 * a) for sign in (-1, 1)]
    return []


def _real_roots(polynomial: Expr, name: Symbol) -> Iterator[tuple[arb, Expr | None]]:
    coefficients = sympy.Poly(polynomial, name).all_coeffs()
    if len(coefficients) <= 3:
        yield from ((x, each) for each in _formulas(polynomial, name) if (x := accurate(each)).is_finite())
    elif all(each.is_Rational for each in coefficients):
        roots = fmpq_poly([fmpq(each.p, each.q) for each in reversed(coefficients)]).numer().complex_roots()
        yield from ((root.real, None) for root, _ in roots if root.imag.is_zero())
    else:
        raise Unresolved(f"{spelled(polynomial)} = 0 cannot be solved for {name}")


def _ends(ball: arb) -> list[Rational]:
    """Decimals round the ball, the same for any tight ball round the same number."""
    low, high = (fraction(end) for end in (ball.lower(), ball.upper()))
    step = Fraction(1, 10**20)
    return [Rational(low // step * step), Rational(-(-high // step) * step)]
