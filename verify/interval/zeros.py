"""Every zero of an analytic function on an interval of S, each in a bracket of its own."""

from collections import defaultdict
from functools import lru_cache

import sympy
from flint import acb, arb, ctx, fmpq, fmpq_poly
from sympy import Expr, Rational

from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.balls import sign_of
from verify.interval.evaluators import at, box, real, taylor
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved, check_time
from verify.interval.points import (
    INFINITY,
    Point,
    compare,
    fraction,
    vanishes,
)

_TAYLOR_LENGTH = 16
_MAX_INTERVALS = 20_000
# Off centre, so that no cut lands on a zero at a round number.
_CUT = 0.4871


def zeros_of(function: Expr, low: Point, high: Point) -> list[Point]:
    """Every zero of a factor in (low, high), and perhaps some outside."""
    constant, rest = function.as_coeff_Add()
    slope, variable = rest.as_coeff_Mul()
    if variable == S:  # the commonest case
        return [Point(-constant / slope)]
    # A power of a sum that factoring left whole is too high to multiply out.
    if function.is_polynomial(S) and not any(p.base.is_Add and p.has(S) for p in function.atoms(sympy.Pow)):
        coefficients = sympy.Poly(function, S).all_coeffs()[::-1]
        if len(coefficients) <= 2:
            return [Point(-coefficients[0] / slope) for slope in coefficients[1:]]
        if all(c.is_Rational for c in coefficients):
            polynomial = fmpq_poly([fmpq(c.p, c.q) for c in coefficients])
            with ctx.workprec(64):
                roots = polynomial.numer().complex_roots()
            if all(multiplicity == 1 for _, multiplicity in roots) and len(polynomial.factor()[1]) == 1:
                with ctx.workprec(4096):  # enough to keep the ends of Arb's isolating balls exact
                    reals = [root.real for root, _ in roots if root.imag.is_zero() and not root.real < 0]
                    return [Point(function=function, bracket=(x.lower(), x.upper())) for x in reals]
    return isolated_zeros(function, low, high)


def isolated_zeros(function: Expr, low: Point, high: Point) -> list[Point]:
    """The zeros, by cutting the interval until each part has none, or one that is simple."""
    start, stop = clear_of(function, low, 1), clear_of(function, high, -1)
    pending = [(start, stop)] if start < stop else []
    zeros: list[Point] = []
    for _ in range(_MAX_INTERVALS):
        if not pending:
            return zeros
        check_time()
        a, b = pending.pop()
        with ctx.workprec(192 + 4 * min(int(abs(float(a.log()))), 500)):
            count = count_zeros(function, a, b)
            if count == 1:
                zero = Point(function=function, bracket=(a, b))
                zeros.append(rational_zero(function, zero.ball()) or zero)
            elif count is None and b - a < a * arb((1, -70)):
                # A multiple zero. At a rational point the expansions there take over.
                touch = rational_zero(function, arb(a.mid(), a * 1e-9))
                if touch is None or not compare(low, touch) < 0 < compare(high, touch):
                    break
                return [*isolated_zeros(function, low, touch), touch, *isolated_zeros(function, touch, high)]
            elif count is None:
                cut = (a * ((b / a).log() * _CUT).exp()).mid()
                pending += [(cut, b), (a, cut)]
    raise Unresolved(f"cannot isolate the zeros of {spelled(function)} near S = {a.str(6, radius=False)}")


def rational_zero(function: Expr, region: arb) -> Point | None:
    """A zero in ``region`` that is a simple fraction, if one is proved."""
    guess = fraction(region).limit_denominator(10**4)
    point = Point(Rational(guess))
    return point if guess > 0 and region.overlaps(point.ball()) and vanishes(function, point) else None


def clear_of(function: Expr, end: Point, side: int) -> arb:
    """A number from which to search, such that no zero lies strictly between ``end`` and it."""
    with ctx.workprec(128):
        if end.is_inner:
            place = end.ball()
            edge = place.upper() if side > 0 else place.lower()  # rounded outward, so it may lie past a zero
            if sign_of(at(function, place.union(edge))):
                return edge
            if end.exact is None:
                return (place * (1 - side * arb((1, -50)))).mid()
    found = lead(function, end.exact, side)
    if not found.is_sharp:
        raise Unresolved(f"cannot find the sign of {spelled(function)} as S tends to {end}")
    if end is INFINITY:
        return arb((1, found.start))
    with ctx.workprec(found.start + 256 + int(fraction(end.ball())).bit_length()):
        place, reach = end.ball(), arb((1, -found.start))
        edge = (place + side * reach / 2).mid()
        if not 0 < side * (edge - place) < reach:
            raise Unresolved(f"cannot locate S = {end} closely enough")
        return edge


def count_zeros(function: Expr, a: arb, b: arb) -> int | None:
    """The number of zeros in [a, b], if it can be shown to be 0, or 1 and simple."""
    if sign_of(real(function)(a.log().union(b.log()), a.union(b))):
        return 0
    if b - a > 20 and has_dominant_term(function, a, b):
        return 0
    if 4 * b > 5 * a:
        return None
    centre = ((a + b) / 2).mid()
    radius = (b - centre).max(centre - a).upper()
    error = taylor_remainder(function, centre, radius)
    if not error.is_finite():
        return None
    sizes = [abs(c) * radius**k for k, c in enumerate(taylor(function, centre, _TAYLOR_LENGTH))]
    if sizes[0] > sum(sizes[1:]) + error:
        return 0
    # The derivative's terms are k times as large, which multiplies the geometric rest by under 2K.
    if sizes[1] > sum(k * size for k, size in enumerate(sizes) if k > 1) + 2 * _TAYLOR_LENGTH * error:
        return {1: 0, -1: 1, None: None}[sign_of(at(function, a) * at(function, b))]
    return None


def has_dominant_term(function: Expr, a: arb, b: arb) -> bool:
    """Whether the terms that share one exponential outweigh all the others on [a, b].

    Sizes are compared by their logarithms: a ball for exp(-S) holds zero once it is some 20 wide in S.
    """
    groups = _by_exponent(function)
    if len(groups) < 2:
        return False
    u, s = a.log().union(b.log()), a.union(b)
    values = [(real(exponent)(u, s), real(coefficient)(u, s)) for exponent, coefficient in groups]
    # The logarithm of a lower bound of zero is nan, with which no comparison holds.
    lows = [g.lower() + c.abs_lower().log() for g, c in values]
    highs = [g.upper() + (len(groups) * c.abs_upper()).log() for g, c in values]
    return any(all(low > high for j, high in enumerate(highs) if j != i) for i, low in enumerate(lows))


@lru_cache(maxsize=256)
def _by_exponent(function: Expr) -> list[tuple[Expr, Expr]]:
    """The pairs (g, c) for which ``function`` is the sum of c exp(g)."""
    groups: dict[Expr, list[Expr]] = defaultdict(list)
    for term in sympy.Add.make_args(function):
        steep, rest = sympy.sift(sympy.Mul.make_args(term), lambda x: isinstance(x, sympy.exp), binary=True)
        groups[sympy.Add(*(each.args[0] for each in steep))].append(sympy.Mul(*rest))
    return [(exponent, sympy.Add(*terms)) for exponent, terms in groups.items()]


def taylor_remainder(function: Expr, centre: arb, radius: arb) -> arb:
    """Cauchy's bound on the terms left out of the Taylor series, from the best of a few discs."""
    best = arb("inf")
    for ratio in (3, 24, 1000):
        reach = (ratio * radius / centre).upper()
        if not reach < 0.6:
            break
        # |log(1 + t)| <= -log(1 - |t|), so this box in log S covers the disc.
        spread = arb(0, -(-reach).log1p())
        size = box(function, acb(centre.log() + spread, spread))
        if not size.is_finite():
            break
        best = best.min(size.abs_upper() / arb(ratio) ** _TAYLOR_LENGTH * ratio / (ratio - 1))
    return best.upper()
