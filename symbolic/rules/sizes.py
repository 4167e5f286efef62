"""Limits on the numbers and powers in a rule, past which exact arithmetic would not finish."""

from collections.abc import Callable

import sympy
from flint import arb, ctx
from sympy import Expr

from symbolic.rules.constants import Constant, accurate, is_constant

MAX_EXPONENT = 1000
MAX_DIGITS = 1000
# SymPy raises each prime of a number to the numerator of its exponent.
_MAX_ROOT = 10_000
_MAX_GAMMA = 10**7


def too_costly(function: Callable[..., Expr], *arguments: Expr) -> str | None:
    """Why SymPy must not start to work out this power or exponential, if it must not."""
    if function is sympy.exp:  # SymPy turns exp(c log b) into b^c
        terms = (term.as_coeff_Mul() for term in sympy.Add.make_args(arguments[0]))
        reasons = (too_costly(sympy.Pow, rest.args[0], c) for c, rest in terms if isinstance(rest, sympy.log))
        return next(filter(None, reasons), None)
    if function is sympy.Pow:
        base, exponent = arguments
        if any(abs(term.as_coeff_Mul()[0]) > MAX_EXPONENT for term in sympy.Add.make_args(exponent)):
            return f"an exponent is beyond the limit of {MAX_EXPONENT}"
        if exponent.as_coeff_Add()[0].q > _MAX_ROOT and abs(base.as_coeff_Mul()[0]) != 1:
            return "an exponent of a number can have at most 4 decimal places"
    return None


def too_large(value: Expr) -> str | None:
    """The limit that ``value`` is past, if any."""
    long = f"a number has more than {MAX_DIGITS} digits"
    if not value.is_Rational and is_constant(value) and _is_huge(value):
        return long
    for part in sympy.preorder_traversal(value):
        if part.is_Rational and max(abs(part.p), part.q).bit_length() > 3.33 * MAX_DIGITS:
            return long
        if part.is_Pow and part.exp.is_Rational and abs(part.exp.p) > MAX_EXPONENT * part.exp.q:
            return f"an exponent is beyond the limit of {MAX_EXPONENT}"
    if value.is_Pow and _stacked(value) > MAX_EXPONENT:
        return f"nested exponents multiply to beyond the limit of {MAX_EXPONENT}"
    return None


def _stacked(node: Expr) -> Expr | int:
    """The largest product of exponents that stand one over another, as 2 and 3 do in (S^2 + 1)^3."""
    inner = max(map(_stacked, node.args), default=1)
    return inner * max(abs(node.exp), 1) if node.is_Pow and node.exp.is_Rational else inner


def _is_huge(number: Expr) -> bool:
    # A gamma function of n may be huge by itself, on the way to a ratio of two.
    if any(map(_is_moderate_gamma, number.as_powers_dict())):
        return False
    with ctx.workprec(64):
        if number.func is sympy.exp:  # Arb gives up on the exponential of a huge number
            return accurate(number.args[0]) > MAX_DIGITS * arb(10).log()
        return abs(accurate(number)) > arb(10) ** MAX_DIGITS


def _is_moderate_gamma(factor: Expr) -> bool:
    definition = factor.definition if isinstance(factor, Constant) else factor
    return definition.func is sympy.gamma and abs(accurate(definition.args[0])) < _MAX_GAMMA
