"""Exact numbers such as log(1 + exp(-30)): enclosures that outlast cancellation, and signs.

SymPy finds the sign of such a number in floating point, and can be wrong: it takes the one above for
zero, and then simplifies accordingly. Importing this module makes SymPy ask Arb for signs, orders and
floors. Its own guesses remain only for numbers that ``ball`` cannot enclose.
"""

from contextlib import suppress

from flint import arb, ctx
from sympy import Expr, Function, Integer, PrecisionExhausted, minimal_polynomial
from sympy.core import relational
from sympy.functions.elementary import integers
from sympy.polys.polyerrors import NotAlgebraic

from verify.interval.balls import ball, is_enclosable, sign_of

_EXTRA_BITS = (0, 256, 1024, 4096)
_BITS_LOST = 24


def accurate(number: Expr) -> arb:
    """Enclose ``number`` to about the working precision, unless thousands of bits cancel in it."""
    for extra in _EXTRA_BITS:
        with ctx.workprec(ctx.prec + extra):
            value = ball(number)
        if value.is_finite() and value.rel_accuracy_bits() >= ctx.prec - _BITS_LOST:
            break
    return value


def _sign(number: Expr) -> Integer | None:
    with ctx.workprec(64):
        value = accurate(number)
    if sign := sign_of(value):
        return Integer(sign)
    if value.is_zero():
        return Integer(0)
    if value.is_finite() and not number.has(Function):
        with suppress(NotAlgebraic, NotImplementedError):
            return Integer(0) if minimal_polynomial(number).is_Symbol else None
    return None


def _has_sign(number: Expr, positive: bool) -> bool | None:
    if not is_enclosable(number):
        return _guess_sign(number, positive)
    sign = _sign(number)
    return None if sign is None else sign == (1 if positive else -1)


def _difference(first: Expr, second: Expr) -> Expr | None:
    known = is_enclosable(first) and is_enclosable(second)
    return _sign(first - second) if known else _guess_difference(first, second)


def _is_comparable(number: Expr) -> bool:
    return (is_enclosable(number) and accurate(number).is_finite()) or _guess_comparable(number)


def _rounded(number: Expr, direction: int, options: dict, return_ints: bool) -> tuple[int, int]:
    """The real and imaginary parts of the floor (``direction`` -1) or the ceiling."""
    if not is_enclosable(number):
        return _guess_rounded(number, direction, options, return_ints)
    with ctx.workprec(_EXTRA_BITS[-1]):
        value = accurate(number)
        located = abs(value) < 2**4000 and value.rad() < 0.25
        nearest = int((value.mid() + 0.5).floor().mid().unique_fmpz()) if located else None
    if nearest is None or (side := _sign(number - nearest)) is None:
        raise PrecisionExhausted
    return nearest + (direction if side == direction else 0), 0


_guess_sign, Expr._eval_is_extended_positive_negative = Expr._eval_is_extended_positive_negative, _has_sign
_guess_comparable, Expr._eval_is_comparable = Expr._eval_is_comparable, _is_comparable
_guess_difference, relational._n2 = relational._n2, _difference
_guess_rounded, integers.get_integer_part = integers.get_integer_part, _rounded
