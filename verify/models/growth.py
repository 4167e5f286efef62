"""Whether the square of a rule has a finite mean, from its growth at 0, at infinity and at its poles."""

from fractions import Fraction

import sympy
from sympy import Expr, Rational, oo

from symbolic.rules.spelling import spelled
from verify.interval.density import Density
from verify.interval.expansions import Lead, lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import Monomial
from verify.interval.pieces import PiecewiseRule, among


def growth(rule: PiecewiseRule) -> Lead:
    """How the rule behaves as S tends to infinity."""
    return lead(rule.pieces[-1].formula, oo)


def exponential_rate(rule: PiecewiseRule) -> Expr:
    """The least q >= 0 for which the rule grows more slowly than exp(rS) whenever r > q.

    It is only an upper bound if ``growth`` is not sharp.
    """
    monomial = growth(rule).monomial
    if monomial.trend <= 0 or monomial.parts[0][0] < 1:
        return Rational(0)
    level, exponent = monomial.parts[0]
    return exponent if level == 1 else oo


def is_always_infinite(rule: PiecewiseRule, degrees: int) -> bool:
    """Whether phi^2 fails to be integrable against every chi-square law on ``degrees``."""
    first, last = rule.pieces[0].formula, rule.pieces[-1].formula
    try:
        growth(rule)
    except Unresolved:
        # Growth such as S^S has no expansion, but its reciprocal has a bound. No density is thinner
        # than exp(-S/2).
        if (lead(1 / last, oo).monomial ** 2 * Monomial.of(1, Fraction(1, 2))).trend <= 0:
            return True
        raise
    if diverges(first, lead(first, sympy.S.Zero), Monomial.of(0, Fraction(-degrees, 2))):
        return True
    return any(
        diverges(formula, lead(formula, end.exact, side), Monomial.of(0, -1))
        for low, high, formula in rule.pieces
        for end, side in ((low, 1), (high, -1))
        if among(end, rule.poles)
    )


def outgrows(rule: PiecewiseRule, density: Density) -> bool:
    """Whether phi^2 is not integrable at infinity against the density, which has one parameter."""
    found, formula = growth(rule), rule.pieces[-1].formula
    if found.monomial.trend <= 0:
        return False
    if diverges(formula, found, density.floor()):
        return True
    if (found.monomial**2 * density.tail(True)[1]).diverges:
        raise unknown_finiteness(formula)
    return False


def diverges(formula: Expr, found: Lead, density: Monomial) -> bool:
    """Whether the square of ``formula``, which behaves as ``found``, has no integral against ``density``."""
    if found.coefficient.is_zero() or not (found.monomial**2 * density).diverges:
        return False
    if not found.is_sharp:
        raise unknown_finiteness(formula)
    return True


def unknown_finiteness(formula: Expr) -> Unresolved:
    return Unresolved(f"cannot tell whether {spelled(formula)} has a finite risk")
