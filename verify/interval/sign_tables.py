"""The sign of a kink-free expression on all of an interval of S, open ends included."""

from functools import cmp_to_key, lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from flint import ctx
from sympy import Expr

from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.evaluators import at
from verify.interval.factors import factors
from verify.interval.limits import Unresolved
from verify.interval.points import (
    Point,
    between,
    compare,
    is_zero,
    sign_at,
)
from verify.interval.zeros import zeros_of


class Span(NamedTuple):
    """An open interval on which a function has one sign, or is zero throughout."""

    low: Point
    high: Point
    sign: int


@lru_cache(maxsize=1024)
def sign_table(expression: Expr, low: Point, high: Point) -> list[Span]:
    """Cut (low, high) at each zero of ``expression``, which must be analytic there.

    >>> import sympy
    >>> from verify.interval.points import INFINITY, ZERO
    >>> [(str(span.high), span.sign) for span in sign_table(sympy.exp(S) - 3 * S, ZERO, INFINITY)]
    [('0.6190612867...', 1), ('1.512134552...', -1), ('infinity', 1)]
    """
    parts = factors(expression)
    sample = Point(between(low, high))
    with ctx.workprec(256):
        if any(k > 0 and at(part, sample.ball()).contains(0) and is_zero(part) for part, k in parts):
            return [Span(low, high, 0)]
    cuts = [low]
    found = [zero for part, k in parts if k > 0 and part.has(S) for zero in zeros_of(part, low, high)]
    for zero in sorted(found, key=cmp_to_key(compare)):
        if compare(cuts[-1], zero) < 0 and compare(zero, high) < 0:
            cuts.append(zero)
    spans = []
    for a, b in pairwise([*cuts, high]):
        inside = Point(between(a, b))
        spans.append(Span(a, b, prod(sign_at(part, inside) ** abs(k) for part, k in parts)))
        if not spans[-1].sign:
            raise Unresolved(f"{spelled(expression)} has no sign at S = {inside}")
    return spans
