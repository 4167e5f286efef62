"""The kernel's operations on numbers that are exact while they can be, and Arb balls after that.

An operation gives None where it is surely undefined, and a ball of nan where that cannot be told.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, inf, prod
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpz

from verify.interval.balls import power as whole_power

Number: TypeAlias = Any
"""An ``fmpq`` or an ``arb``."""
NAN = arb("nan")
_MOST_BITS = 3000  # of an exact power


def of(value: Fraction | int | Number) -> Number:
    return fmpq(value.numerator, value.denominator) if isinstance(value, Fraction | int) else value


def is_known(x: Number) -> bool:
    return isinstance(x, fmpq) or x.is_finite()


def is_integer(x: Number) -> bool | None:
    if isinstance(x, fmpq):
        return x.q == 1
    return True if x.is_integer() else False if x.is_finite() and not x.contains_integer() else None


def total(*terms: Number) -> Number:
    return sum(terms, fmpq(0))


def digits(left: arb, right: arb) -> float:
    """To how many digits two balls are compared: relative ones, unless both might be zero."""
    error, size = left.rad() + right.rad(), max(left.abs_lower(), right.abs_lower())
    if error == 0:
        return inf
    return float(((size if size > 0 else arb(1)) / error).log()) / 2.302585092994046


def _power(base: Number, exponent: Number) -> Number | None:
    whole = is_integer(exponent)
    if base == 0:
        return fmpq(0) if exponent > 0 else fmpq(1) if exponent == 0 else None if exponent < 0 else NAN
    if isinstance(base, fmpq) and isinstance(exponent, fmpq):
        small = abs(exponent.p) * base.height_bits() <= _MOST_BITS and exponent.q <= 64
        if small and (whole or base > 0):
            root = base if whole else fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
            if root ** int(exponent.q) == base:
                return root ** int(exponent.p)
    if whole and abs(exponent) < 2**200:
        return whole_power(
            arb(base), int(exponent.p if isinstance(exponent, fmpq) else exponent.unique_fmpz())
        )
    return arb(base) ** arb(exponent) if base > 0 else None if base < 0 and whole is False else NAN


def _if_positive(function: Callable[[Number], Number]) -> Callable[[Number], Number | None]:
    return lambda x: function(x) if x > 0 else None if x <= 0 else NAN


def _gamma(x: Number) -> Number:
    return fmpq(fmpz.fac_ui(int(x.p) - 1)) if isinstance(x, fmpq) and x.q == 1 and x < 300 else arb(x).gamma()


def _least(x: Number, y: Number) -> Number:
    gap = total(x, -y)
    return x if gap <= 0 else y if gap >= 0 else arb(x).min(arb(y))


OPERATIONS: dict[str, Callable[..., Number | None]] = {
    "add": total,
    "mul": lambda *factors: prod(factors, start=fmpq(1)),
    "pow": _power,
    "pi": arb.pi,
    "exp": lambda x: fmpq(1) if x == 0 else arb(x).exp(),
    "log": _if_positive(lambda x: fmpq(0) if x == 1 else arb(x).log()),
    "gamma": _if_positive(_gamma),
    "erf": lambda x: fmpq(0) if x == 0 else arb(x).erf(),
    "abs": abs,
    "floor": lambda x: fmpq(x.floor()) if isinstance(x, fmpq) else x.floor(),
    "min": _least,
    "max": lambda x, y: -_least(-x, -y),
}


def atoms(law: str, given: Sequence[Number], longest: int) -> list[tuple[Number, Number]] | None:
    """The points and weights of a measure that has at most ``longest`` of them, and otherwise None."""
    a, b = given[0], given[-1]
    if law == "normal" and b == 0:
        return [(a, fmpq(1))]
    if law == "counting" and isinstance(a, fmpq) and isinstance(b, fmpq) and b - a < longest:
        return [(fmpq(k), fmpq(1)) for k in range(int(a.ceil()), int(b.floor()) + 1)]
    if law == "binomial" and isinstance(a, fmpq) and a < longest:
        count = int(a.p)
        weights = [comb(count, k) * _power(b, fmpq(k)) * _power(1 - b, a - k) for k in range(count + 1)]  # type: ignore[operator]
        return [(fmpq(k), weight) for k, weight in enumerate(weights) if not weight == 0]  # noqa: SIM201
    return None
