"""Arb balls from exact SymPy expressions, and their outward-rounded decimal form."""

from collections.abc import Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import lru_cache

import sympy
from flint import arb

from symbolic.normal_means.posterior_mean import BetaPosteriorMean, PosteriorMean
from symbolic.rules import constants
from symbolic.rules.constants import power as power
from symbolic.rules.constants import sign_of as sign_of
from verify.interval.tilted_beta import tilted_mean
from verify.interval.truncated_gamma import posterior_mean

FUNCTIONS: constants.Enclosers = {
    **constants.ELEMENTARY,
    type(sympy.EulerGamma): arb.const_euler,
    sympy.sin: arb.sin,
    sympy.cos: arb.cos,
    sympy.tan: arb.tan,
    sympy.atan: arb.atan,
    sympy.sinh: arb.sinh,
    sympy.cosh: arb.cosh,
    sympy.floor: arb.floor,
    sympy.ceiling: arb.ceil,
    sympy.zeta: lambda s, shift=None: s.zeta(shift),
    sympy.erfc: arb.erfc,
    sympy.loggamma: arb.lgamma,
    sympy.factorial: lambda k: (k + 1).gamma(),
    sympy.lowergamma: lambda a, z: z.gamma_lower(a) if a > 0 else arb("nan"),  # else it diverges
    sympy.uppergamma: lambda a, z: z.gamma_upper(a),
    PosteriorMean: posterior_mean,
    BetaPosteriorMean: tilted_mean,
}


def ball(expression: sympy.Expr, at: Mapping[sympy.Expr, arb] | None = None) -> arb:
    """Enclose ``expression`` at the working precision, with the balls ``at`` for its symbols.

    The result is nan where the expression is not real, or holds a function with no enclosure here.
    """
    return constants.enclosed(expression, at, FUNCTIONS)


def accurate(number: sympy.Expr) -> arb:
    """Enclose ``number`` to about the working precision, unless thousands of bits cancel in it."""
    return constants.accurate(number, FUNCTIONS)


def is_enclosable(number: sympy.Expr) -> bool:
    """Whether ``ball`` knows every part of ``number``."""
    return bool(number.is_Rational or isinstance(number, constants.Constant)) or (
        number.func in FUNCTIONS and all(map(is_enclosable, number.args))
    )


def decimal_ends(value: arb, digits: int) -> tuple[Decimal, Decimal]:
    """Decimals of ``digits`` significant digits, rounded outward, that enclose ``value``."""
    if not value.is_finite():
        return Decimal("-inf"), Decimal("inf")
    middle, radius, exponent = map(int, value.mid_rad_10exp(digits + 5))
    down, up = _roundings(digits)
    return down.normalize(down.scaleb(middle - radius, exponent)), up.normalize(
        up.scaleb(middle + radius, exponent)
    )


def decimal_bounds(value: arb, digits: int) -> tuple[str, str]:
    """The same as text."""
    lower, upper = (
        format(end, "g") if end.is_finite() else str(float(end)) for end in decimal_ends(value, digits)
    )
    return lower, upper


@lru_cache(maxsize=16)
def _roundings(digits: int) -> list[Context]:
    return [
        Context(prec=digits, rounding=way, Emin=MIN_EMIN, Emax=MAX_EMAX)
        for way in (ROUND_FLOOR, ROUND_CEILING)
    ]
