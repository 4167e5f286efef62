"""What the risk and verdict functions accept, checked and made exact."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import SupportsFloat, TypeAlias

from sympy import Expr

from symbolic.errors import InputError
from symbolic.rules.expressions import adopted
from symbolic.rules.grammar import MARITZ, parse_rule

Rule: TypeAlias = str | Expr
Number = str | SupportsFloat

MAX_N = 10**6
MAX_DIGITS = 1000
MAX_DECADES = 300


def whole(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
    return int(value)


def factor_of(rule: Rule, n: int) -> Expr:
    """The shrinking factor of a rule given as text, or as an expression in S and n."""
    if isinstance(rule, str):
        return parse_rule(rule, n)
    if not isinstance(rule, Expr):
        raise InputError(f"a rule is text or a SymPy expression, not {type(rule).__name__}")
    return rule if rule == MARITZ else adopted(rule, n)


def exact(name: str, value: object) -> Fraction:
    """A number read from how it prints, so that the float 0.1 is one tenth."""
    try:
        above, *below = (Decimal(part) for part in str(value).split("/", 1))
        if any(part and abs(part.adjusted()) > MAX_DECADES for part in (above, *below)):
            raise InputError(f"{name} = {value} is beyond the limits of 1e-{MAX_DECADES} and 1e{MAX_DECADES}")
        return Fraction(above) / Fraction(below[0] if below else 1)
    except InputError:
        raise
    except (ArithmeticError, ValueError):
        raise InputError(f"{name} must be a number, not {str(value)!r}") from None


def several(values: Number | Iterable[Number]) -> list[Number] | None:
    """The items of a sequence or an array; None for one number."""
    if isinstance(values, str) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        return None
    return list(values)


def exact_w(value: Number) -> Fraction:
    if not 0 < (w := exact("w", value)) <= 1:
        raise InputError(f"w must be in (0, 1], not {value}")
    return w


def exact_theta2(value: Number) -> Fraction:
    if (theta2 := exact("theta2", value)) < 0:
        raise InputError(f"theta2 is a squared length and cannot be {value}")
    return theta2
