"""Points of [0, infinity] known exactly or as a function's only zero in a bracket, and signs at them."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import prod

import sympy
from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.rules.constants import substituted
from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.balls import accurate, sign_of
from verify.interval.evaluators import at, taylor
from verify.interval.factors import factors
from verify.interval.limits import Unresolved, check_time

_PRECISIONS = (64, 256, 1024, 4096)
_MOST_BITS = 100_000


@dataclass(eq=False)
class Point:
    """A real point: ``exact``, or the one zero of ``function`` in ``bracket``, where it changes sign."""

    exact: Expr | None = None
    function: Expr | None = None
    bracket: tuple[arb, arb] = (arb(0), arb(0))
    _best: arb | None = field(default=None, repr=False)

    def ball(self) -> arb:
        """An enclosure to the working precision."""
        if self.exact is not None:
            return arb("inf") if self.exact == sympy.oo else accurate(self.exact)
        if self._best is None or self._best.rel_accuracy_bits() < ctx.prec:
            self._best = _narrowed(self.function, *self.bracket, ctx.prec + 4)
        return self._best

    @property
    def is_inner(self) -> bool:
        return self.exact not in (0, sympy.oo)

    def __str__(self) -> str:
        if self.exact is not None and len(text := spelled(self.exact)) < 16:
            return text.replace("oo", "infinity")
        with ctx.workprec(64):
            return self.ball().str(10, radius=False) + "..."


ZERO = Point(sympy.S.Zero)
INFINITY = Point(sympy.oo)


def fraction(exact: arb) -> Fraction:
    """The midpoint of a ball."""
    mantissa, exponent = exact.mid().man_exp()
    if abs(exponent) > _MOST_BITS:
        raise Unresolved(f"S = {exact.str(3, radius=False)} is too close to 0 or to infinity to work with")
    return int(mantissa) * Fraction(2) ** int(exponent)


def is_zero(expression: Expr) -> bool:
    """True only if ``expression`` is zero for every S."""
    if not expression.has(S) and sign_of(accurate(expression)):  # SymPy could take minutes over a tiny one
        return False
    return factors(expression)[0:1] == ((0, 1),) or sympy.simplify(sympy.expand(expression)) == 0


def sign_at(expression: Expr, point: Point) -> int:
    """The sign of ``expression`` at an inner point; 0 only if that is proved."""
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            if sign := sign_of(at(expression, point.ball())):
                return sign
            if bits == _PRECISIONS[1]:
                # Factors come first: SymPy takes minutes to simplify a number that holds exp(-10^6).
                if sign := sign_of_factors(expression, point):
                    return sign
                if vanishes(expression, point):
                    return 0
    raise Unresolved(f"cannot tell whether {spelled(expression)} is zero at S = {point}")


def sign_of_factors(expression: Expr, point: Point) -> int:
    """The sign of a difference too small for any precision, if factoring removes the small part; else 0."""
    with ctx.workprec(_PRECISIONS[1]):
        place = point.ball()
        # Factoring takes a root to be positive, which at the end of a piece it need not be.
        roots = (power.base for power in expression.atoms(sympy.Pow) if not power.exp.is_Integer)
        if not (at(expression, place).is_finite() and all(at(base, place) > 0 for base in roots)):
            return 0
        return prod((sign_of(at(part, place)) or 0) ** abs(k) for part, k in factors(expression))


def vanishes(expression: Expr, point: Point) -> bool:
    """True only if ``expression`` is zero at the point, and tends to zero there."""
    place = point.ball()
    # A finite ball shows that every part is continuous. Substitution alone would make 0^0 into 1.
    if not at(expression, place).is_finite():
        return False
    if point.exact is not None:
        return is_zero(substituted(expression, {S: point.exact}))
    # It vanishes if it is the point's own function times something that stays finite there.
    return all(sign_of(at(factor, place)) for factor, k in factors(expression / point.function) if k < 0)


def compare(left: Point, right: Point) -> int:
    """-1, 0 or 1 as ``left`` is below, at or above ``right``."""
    if left is right or (left.exact is not None and left.exact == right.exact):
        return 0
    if INFINITY in (left, right):
        return 1 if left is INFINITY else -1
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            if sign := sign_of(left.ball() - right.ball()):
                return sign
            if bits == _PRECISIONS[1] and (_is_at(left, right) or _is_at(right, left)):
                return 0
    raise Unresolved(f"cannot tell apart two points near S = {left}")


def _is_at(point: Point, other: Point) -> bool:
    if point.exact is not None:
        return other.exact is not None and is_zero(point.exact - other.exact)
    low, high = point.bracket
    return low < other.ball() < high and vanishes(point.function, other)


def between(low: Point, high: Point) -> Rational:
    """A short rational strictly between two different points, near their geometric mean."""
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            a, b = low.ball().upper(), high.ball()
            b = 4 * a + 2 if high is INFINITY else b.lower()
            if a < b:
                return Rational(short_decimal(fraction(a) or fraction(b) / 4, fraction(b)))
    raise Unresolved(f"cannot tell apart two points near S = {low}")


def short_decimal(low: Fraction, high: Fraction) -> Fraction:
    """A decimal of few digits well inside (low, high), on a logarithmic scale. Needs 0 < low < high."""
    while high > 4 * low:
        octaves = max(int(high / low).bit_length() // 4, 1)
        low, high = low * 2**octaves, high * Fraction(3, 2) / 2**octaves
    low, high = (2 * low + high) / 3, (low + 2 * high) / 3
    step = Fraction(10) ** int((high.numerator.bit_length() - high.denominator.bit_length()) * 0.302 + 2)
    while (choice := high // step * step) < low:
        step /= 10
    return choice


def _narrowed(function: Expr, low: arb, high: arb, bits: int) -> arb:
    """The zero to ``bits`` bits. Newton's method only guesses: a change of sign is the proof."""
    for extra in range(64, 64 * 40, 64):
        check_time()
        with ctx.workprec(bits + extra):
            guess = ((low + high) / 2).mid()
            for _ in range(bits.bit_length() + 2):
                value, slope = taylor(function, guess, 2)
                step = (value / slope).mid()
                guess = (guess - step).mid()
                if not abs(step) > guess * arb((1, -bits - 8)):
                    break
            margin = guess * arb((1, -bits - 2))
            a, b = (guess - margin).mid().max(low), (guess + margin).mid().min(high)
            if a < b and at(function, a) * at(function, b) < 0:
                return a.union(b)
            for _ in range(12):
                middle = (low + (high - low) * 0.4871).mid()
                side = at(function, middle) * at(function, low)
                low, high = (middle if side > 0 else low), (middle if side < 0 else high)
    raise Unresolved(f"cannot locate the zero of {spelled(function)}")
