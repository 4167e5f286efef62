"""How a formula with symbols in it behaves as S tends to 0 or to infinity.

Each function in it is replaced by a few terms of its expansion and an unknown bounded remainder. What is
left is a quotient of polynomials, whose first terms are read off.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

import sympy
from sympy import Dummy, Expr, Rational

from symbolic.rules.functions import POSTERIOR_MEANS
from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.certify.general.cases import Case
from verify.certify.general.regions import Region, atoms_in, ratio
from verify.interval.limits import Unresolved

ZERO, INFINITY = -1, 1
_UNKNOWN = "a function has no leading power of S at 0 or at infinity"
_NEGLIGIBLE = 8  # what falls exponentially is bounded by this power of 1/S


class Leading(NamedTuple):
    """The formula over S^power tends to ``coefficient``, which has this sign. Sign 0 is the function 0."""

    sign: int
    power: Rational
    coefficient: Expr


def leading(formula: Expr, end: int, region: Region) -> Leading:
    quotient, root = _expanded(formula, end, region)
    (down, divisor), (up, first) = (_first(part, end, region) for part in (quotient.denom, quotient.numer))
    if divisor == 0 or first.has(Dummy) or divisor.has(Dummy):
        raise Unresolved(_UNKNOWN)
    return Leading(region.sign(first) * region.sign(divisor), Rational(up - down, root), first / divisor)


def order(formula: Expr, end: int, region: Region) -> Rational | None:
    """A p for which the formula is O(S^p) throughout the region; None for the function 0."""
    quotient, root = _expanded(formula, end, region)
    down, divisor = _first(quotient.denom, end, region)
    if divisor == 0 or divisor.has(Dummy):
        raise Unresolved(_UNKNOWN)
    return next((Rational(up - down, root) for up, _ in _terms(quotient.numer, end)), None)


def last_case(cases: Sequence[Case], end: int, region: Region) -> Case:
    """The case that holds all the way to this end."""
    for case in cases:
        if all(each.allows(leading(each.expression, end, region).sign) for each in case.conditions):
            return case
    raise Unresolved("no formula holds at an end of the range")


def _first(polynomial: Any, end: int, region: Region) -> tuple[int, Expr]:
    terms = _terms(polynomial, end)
    return next(((k, c) for k, c in terms if c.has(Dummy) or region.sign(c)), (0, sympy.S.Zero))


def _terms(polynomial: Any, end: int) -> Iterator[tuple[int, Expr]]:
    for power in sorted({powers[0] for powers in polynomial}, reverse=end == INFINITY):
        yield power, polynomial.coeff_wrt(0, power).as_expr()


def _expanded(formula: Expr, end: int, region: Region) -> tuple[Any, int]:
    """A quotient of polynomials in the ``root``-th root of S, which is written S."""
    atoms = [atom for atom in dict.fromkeys(atoms_in(formula)) if atom.has(S) and atom != S]
    roots = [atom for atom in atoms if atom.is_Pow and atom.base == S and atom.exp.is_Rational]
    root = lcm(*(atom.exp.q for atom in roots))
    expanded = formula.xreplace({atom: _series(atom, end, region) for atom in atoms if atom not in roots})
    quotient = ratio(expanded.xreplace({S: S**root}))
    if any(atom != S and atom.has(S) for atom in quotient.field.symbols):
        raise Unresolved(f"{spelled(formula)} has no expansion here")
    return quotient, root


def _series(atom: Expr, end: int, region: Region) -> Expr:
    rest, x = _remainder(atom), atom.args[0]
    if atom.func in POSTERIOR_MEANS:
        a, b = x, atom.args[1] if len(atom.args) == 3 else 1
        if end == ZERO:
            return a / (a + b) + rest * S
        return 2 * a / S + (rest / S**_NEGLIGIBLE if b == 1 else 4 * a * (1 - b) / S**2 + rest / S**3)
    if atom.func in (sympy.exp, sympy.tanh, sympy.log):
        x -= int(atom.func is sympy.log)
        if all(each == S or not each.has(S) or (each.is_Pow and each.base == S) for each in atoms_in(x)):
            sign, power, _ = leading(x, end, region)
            if not sign or power * end < 0:  # the argument tends to zero
                start = {sympy.exp: 1 + x + x**2 / 2, sympy.tanh: x, sympy.log: x - x**2 / 2}[atom.func]
                return start + rest * x**3
            if power * end > 0 and atom.func is sympy.tanh:
                return sign + rest / S ** (_NEGLIGIBLE * end)
            if power * end > 0 and atom.func is sympy.exp and sign < 0:
                return rest / S ** (_NEGLIGIBLE * end)
    raise Unresolved(f"{spelled(atom)} has no expansion here while n or a constant is free")


@lru_cache(maxsize=256)
def _remainder(atom: Expr) -> Dummy:
    return Dummy("bounded", real=True)
