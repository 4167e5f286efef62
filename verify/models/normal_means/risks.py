"""Rigorous enclosures of a rule's two risks. Neither uses Stein's identity, so neither needs smoothness."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, overload

import sympy
from flint import arb, ctx
from sympy import Expr, oo

from symbolic.errors import InputError
from symbolic.normal_means.moments import laurent_terms, moment
from symbolic.rules.grammar import MARITZ
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, w
from verify.interval.density import Density, as_ball
from verify.interval.enclosure import GUARD_DIGITS, Enclosure
from verify.interval.expansions import Lead, lead
from verify.interval.limits import Unresolved, working
from verify.interval.monomials import Monomial
from verify.interval.pieces import Piece, PiecewiseRule, among, cut
from verify.interval.quadrature import means
from verify.models import inputs
from verify.models.inputs import Number, Rule
from verify.models.normal_means.densities import Noncentral, Scaled, SquaredError


@overload
def excess_risk(rule: Rule, n: int, w: Number, digits: int = 30) -> Enclosure: ...  # type: ignore[overload-overlap]
@overload
def excess_risk(rule: Rule, n: int, w: Iterable[Number], digits: int = 30) -> list[Enclosure]: ...
def excess_risk(rule: Rule, n: int, w: Any, digits: int = 30) -> Enclosure | list[Enclosure]:
    """Enclose the excess empirical Bayes risk E[(phi(S) - w)^2 S] / n of Li (1981), (1.13).

    A sequence of w gives a list, and one w gives one enclosure.

    >>> excess_risk("plus(james_stein)", 11, [0.5], digits=5)
    [Enclosure(0.078488773, 0.078488774)]
    >>> excess_risk("james_stein + 1/S^2", 6, 1)
    Enclosure(inf, inf)
    """
    return _enclosures(excess_balls, inputs.exact_w, rule, n, w, digits)


@overload
def compound_risk(rule: Rule, n: int, theta2: Number, digits: int = 30) -> Enclosure: ...  # type: ignore[overload-overlap]
@overload
def compound_risk(rule: Rule, n: int, theta2: Iterable[Number], digits: int = 30) -> list[Enclosure]: ...
def compound_risk(rule: Rule, n: int, theta2: Any, digits: int = 30) -> Enclosure | list[Enclosure]:
    """Enclose the risk per component, E|(1 - phi(S)) X - theta|^2 / n, where |theta|^2 = ``theta2``.

    >>> 0.4 in compound_risk("james_stein", 5, 0, digits=5)
    True
    """
    return _enclosures(compound_balls, inputs.exact_theta2, rule, n, theta2, digits)


def _enclosures(
    balls: Callable[[Expr, int, list[Fraction], int], list[arb]],
    read: Callable[[Number], Fraction],
    rule: Rule,
    n: int,
    at: Any,
    digits: int,
) -> Enclosure | list[Enclosure]:
    n, digits = inputs.whole("n", n, inputs.MAX_N), inputs.whole("digits", digits, inputs.MAX_DIGITS)
    items = inputs.several(at)
    parameters = [read(item) for item in ([at] if items is None else items)]
    with working():
        values = balls(inputs.factor_of(rule, n), n, parameters, bits_for(digits))
        found = [Enclosure.of(value, digits) for value in values]
    return found[0] if items is None else found


def bits_for(digits: int) -> int:
    return int(3.33 * (digits + GUARD_DIGITS - 1))


def excess_balls(phi: Expr, n: int, ws: Sequence[Fraction], bits: int) -> list[arb]:
    """The excess risk at each w to ``bits`` bits, or Arb's infinity.

    Weighting by S adds two degrees of freedom, so the risk is the mean of (phi - w)^2 / w on n + 2.
    """
    degrees = n + 2
    if phi == MARITZ:  # its factor is independent of X_n, and rests on the other n - 1 observations
        if n < 2:
            raise InputError("maritz needs n of at least 2")
        phi, degrees = sympy.Min(1, (n - 1) / S, evaluate=False), n - 1
    rule = cut(phi, n)

    def attempt(parameters: list[Fraction], goal: int) -> list[arb]:
        if (terms := laurent_excess(rule, degrees)) is not None:
            return [as_ball(sum((c * p**k for k, c in terms.items()), Fraction(0))) for p in parameters]
        found = means(rule.pieces, SquaredError, degrees, parameters, goal)
        return [value / as_ball(p) for value, p in zip(found, parameters, strict=True)]

    return _finite_ones(attempt, lambda p: is_infinite(rule, Scaled(degrees, [p])), rule, degrees, ws, bits)


def compound_balls(phi: Expr, n: int, theta2s: Sequence[Fraction], bits: int) -> list[arb]:
    """The compound risk at each |theta|^2 = L to ``bits`` bits, or Arb's infinity.

    With k = 1 - phi the loss is k^2 S - 2 k X.theta + L, and the mean of k X.theta is L times that
    of k on n + 2 degrees of freedom.
    """
    if phi == MARITZ:
        raise InputError("maritz is not a function of S, and has only an empirical Bayes risk here")
    rule = cut(phi, n)
    kept = [Piece(low, high, 1 - formula) for low, high, formula in rule.pieces if formula != 1]
    squares = [Piece(low, high, formula**2 * S) for low, high, formula in kept]

    def attempt(parameters: list[Fraction], goal: int) -> list[arb]:
        goal += int(max(parameters)).bit_length()  # terms of size L cancel
        with ctx.workprec(ctx.prec + int(max(parameters)).bit_length()):
            moved = [p for p in parameters if p]
            cross = dict(zip(moved, means(kept, Noncentral, n + 2, moved, goal), strict=True))
            first = means(squares, Noncentral, n, parameters, goal)
            return [
                (v + as_ball(p) * (1 - 2 * cross.get(p, 0))) / n
                for v, p in zip(first, parameters, strict=True)
            ]

    return _finite_ones(
        attempt, lambda p: is_infinite(rule, Noncentral(n + 2, [p])), rule, n + 2, theta2s, bits
    )


def _finite_ones(
    attempt: Callable[[list[Fraction], int], list[arb]],
    infinite: Callable[[Fraction], bool],
    rule: PiecewiseRule,
    degrees: int,
    parameters: Sequence[Fraction],
    bits: int,
) -> list[arb]:
    always = is_always_infinite(rule, degrees)
    grows = not always and growth(rule).monomial.trend > 0
    finite = [p for p in set(parameters) if not (always or (grows and infinite(p)))]
    found = dict(zip(finite, accurately(attempt, degrees, finite, bits), strict=True))
    return [found.get(p, arb("inf")) for p in parameters]


def accurately(
    attempt: Callable[[list[Fraction], int], list[arb]], degrees: int, parameters: list[Fraction], bits: int
) -> list[arb]:
    """Repeat ``attempt`` with more effort on the parameters whose values have fewer than ``bits`` bits."""
    found: dict[Fraction, arb] = {}
    groups = [parameters] if parameters else []
    for goal, spare in ((bits + 15, 12), (bits + 40, 100), (2 * bits + 100, 300), (2 * bits + 600, 1200)):
        for group in groups:
            size = degrees + int(max(group))  # the density's logarithm is a difference of such terms
            with ctx.workprec(goal + spare + size.bit_length()):
                found.update(zip(group, attempt(group, goal), strict=True))
        groups = [[p] for p, value in found.items() if value.rel_accuracy_bits() < bits]
    if not all(value.is_finite() for value in found.values()):
        raise Unresolved("the quadrature lost all its digits")
    return [found[p] for p in parameters]


@lru_cache(maxsize=256)
def laurent_excess(rule: PiecewiseRule, degrees: int) -> dict[int, Fraction] | None:
    """The coefficient of each power of w in the excess risk, if the rule is a sum of terms c S^k."""
    formula = rule.pieces[0].formula
    powers = [term.as_coeff_exponent(S) for term in sympy.Add.make_args(formula)]
    if len(rule.pieces) > 1 or not all(c.is_Rational and k.is_Integer for c, k in powers):
        return None
    terms = laurent_terms((formula - w) ** 2 / w).items()
    risk = sympy.expand(sympy.Add(*(c * moment(k, sympy.Integer(degrees)) for k, c in terms)))
    return {
        int(k): Fraction(c.p, c.q) for c, k in (t.as_coeff_exponent(w) for t in sympy.Add.make_args(risk))
    }


def growth(rule: PiecewiseRule) -> Lead:
    """How the rule behaves as S tends to infinity."""
    return lead(rule.pieces[-1].formula, oo)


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
    if _diverges(first, lead(first, sympy.S.Zero), Monomial.of(0, Fraction(-degrees, 2))):
        return True
    return any(
        _diverges(formula, lead(formula, end.exact, side), Monomial.of(0, -1))
        for low, high, formula in rule.pieces
        for end, side in ((low, 1), (high, -1))
        if among(end, rule.poles)
    )


def is_infinite(rule: PiecewiseRule, kernel: Density) -> bool:
    """Whether phi^2 outgrows the density of the kernel's one parameter."""
    found, formula = growth(rule), rule.pieces[-1].formula
    if _diverges(formula, found, kernel.floor()):
        return True
    if (found.monomial**2 * kernel.tail(True)[1]).diverges:
        raise Unresolved(f"cannot tell whether {spelled(formula)} has a finite risk")
    return False


def _diverges(formula: Expr, found: Lead, density: Monomial) -> bool:
    if found.coefficient.is_zero() or not (found.monomial**2 * density).diverges:
        return False
    if not found.is_sharp:
        raise Unresolved(f"cannot tell whether {spelled(formula)} has a finite risk")
    return True
