"""What the risk and verdict functions accept, checked and made exact."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Integral
from typing import SupportsFloat, TypeAlias

from sympy import Expr

from symbolic.errors import InputError
from symbolic.rules.grammar import MARITZ

Rule: TypeAlias = str | Expr
Number = str | SupportsFloat

MAX_N = 10**6
MAX_DIGITS = 1000
MAX_DECADES = 300


def whole(name: str, value: object, most: int, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value)


def subspace(dimension: object) -> int:
    return whole("subspace", dimension, MAX_N - 1, least=0)


def seconds(timeout: float | None) -> float | None:
    if timeout is not None and not 0 < timeout < inf:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    return timeout


def is_maritz(rule: object) -> bool:
    return rule.strip() == MARITZ.name if isinstance(rule, str) else isinstance(rule, Expr) and rule == MARITZ


def exact(name: str, value: object) -> Fraction:
    """A number read from how it prints, so that the float 0.1 is one tenth."""
    try:
        parts = [Decimal(part) for part in str(value).split("/", 1)]
        for part in parts:
            if abs(part.adjusted()) > MAX_DECADES and part:
                raise InputError(
                    f"{name} = {value} is beyond the limits of 1e-{MAX_DECADES} and 1e{MAX_DECADES}"
                )
        number = Fraction(*parts[0].as_integer_ratio())
        return number / Fraction(parts[1]) if parts[1:] else number
    except InputError:
        raise
    except (ArithmeticError, ValueError):
        raise InputError(f"{name} must be a number, not {str(value)!r}") from None


def several(values: Number | Iterable[Number]) -> list[Number] | None:
    """The items of a sequence or an array; None for one number."""
    if isinstance(values, str) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        return None
    return list(values)
