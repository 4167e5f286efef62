"""Arb balls from exact SymPy expressions, and their outward-rounded decimal form."""

from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context
from functools import reduce
from math import prod

import sympy
from flint import arb, fmpq

from symbolic.normal_means.posterior_mean import PosteriorMean
from verify.interval.truncated_gamma import posterior_mean

FUNCTIONS: dict[type, Callable[..., arb]] = {
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: prod(factors),
    sympy.Pow: lambda base, exponent: base**exponent,
    sympy.Min: lambda *values: reduce(arb.min, values),
    sympy.Max: lambda *values: reduce(arb.max, values),
    sympy.Abs: abs,
    sympy.exp: arb.exp,
    sympy.log: arb.log,
    sympy.sin: arb.sin,
    sympy.cos: arb.cos,
    sympy.tan: arb.tan,
    sympy.atan: arb.atan,
    sympy.sinh: arb.sinh,
    sympy.cosh: arb.cosh,
    sympy.tanh: arb.tanh,
    sympy.floor: arb.floor,
    sympy.ceiling: arb.ceil,
    sympy.zeta: lambda s, shift=None: s.zeta(shift),
    sympy.erf: arb.erf,
    sympy.erfc: arb.erfc,
    sympy.gamma: arb.gamma,
    sympy.loggamma: arb.lgamma,
    sympy.factorial: lambda k: (k + 1).gamma(),
    sympy.lowergamma: lambda a, z: z.gamma_lower(a) if a > 0 else arb("nan"),  # else it diverges
    sympy.uppergamma: lambda a, z: z.gamma_upper(a),
    PosteriorMean: posterior_mean,
}
_CONSTANTS: dict[sympy.Expr, Callable[[], arb]] = {
    sympy.pi: arb.pi,
    sympy.E: arb.const_e,
    sympy.EulerGamma: arb.const_euler,
}


def ball(expression: sympy.Expr, at: Mapping[sympy.Expr, arb] | None = None) -> arb:
    """Enclose ``expression`` at the working precision, with the balls ``at`` for its symbols.

    The result is nan where the expression is not real, or holds a function with no enclosure here.
    """
    if at and expression in at:
        return at[expression]
    if expression.is_Rational:
        return arb(fmpq(expression.p, expression.q))
    if expression in _CONSTANTS:
        return _CONSTANTS[expression]()
    if expression.is_Pow and expression.exp.is_Integer:
        return power(ball(expression.base, at), int(expression.exp))
    if expression.func not in FUNCTIONS:
        return arb("nan")
    arguments = [ball(argument, at) for argument in expression.args]
    # A bounded function must not make a number of an argument that is none.
    return FUNCTIONS[expression.func](*arguments) if all(map(arb.is_finite, arguments)) else arb("nan")


def is_enclosable(number: sympy.Expr) -> bool:
    """Whether ``ball`` knows every part of ``number``."""
    return bool(number.is_Rational or number in _CONSTANTS) or (
        number.func in FUNCTIONS and all(map(is_enclosable, number.args))
    )


def sign_of(value: arb) -> int | None:
    return 1 if value > 0 else -1 if value < 0 else None


def power(base: arb, exponent: int) -> arb:
    """``base ** exponent`` by squaring: Arb's own power is nan for a ball that holds zero."""
    if exponent < 0:
        return 1 / power(base, -exponent)
    if exponent == 0:
        return arb(1)
    root = power(base, exponent // 2)
    return root * root * base if exponent % 2 else root * root


def decimal_bounds(value: arb, digits: int) -> tuple[str, str]:
    """Decimal strings of ``digits`` significant digits, rounded outward, that enclose ``value``."""
    if not value.is_finite():
        return "-inf", "inf"
    middle, radius, exponent = (int(part) for part in value.mid_rad_10exp(digits + 5))
    lower, upper = (
        Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)
        for rounding in (ROUND_FLOOR, ROUND_CEILING)
    )
    return (
        format(lower.scaleb(middle - radius, exponent).normalize(lower), "g"),
        format(upper.scaleb(middle + radius, exponent).normalize(upper), "g"),
    )
