"""Whether the estimate (1 - phi(S0 + x^2)) x never decreases in x, whatever S0 >= 0.

Its slope, 1 - phi(S) - 2 x^2 phi'(S), is linear in x^2, which runs from 0 to S. So it is enough, and
necessary, that the slope is nowhere negative at those two extremes and that phi never jumps up.
"""

from fractions import Fraction

from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.normal_means.stein import slope
from symbolic.symbols import S
from verify.certify.outcome import Verdict
from verify.interval.density import as_ball
from verify.interval.enclosure import Enclosure
from verify.interval.evaluators import at
from verify.interval.limits import Unresolved
from verify.interval.pieces import PiecewiseRule, value_at
from verify.interval.points import Point, between, compare, sign_at
from verify.interval.sign_tables import sign_table
from verify.models.risk_model import RiskModel
from verify.models.spaces import decimal

_METHOD = "sign of the slope"


def monotone(phi: Expr, n: int, model: RiskModel) -> Verdict:
    rule = model.cut(phi, n)
    if model.leaves_one_out:
        if any(span.sign > 0 for low, high, each in rule.pieces for span in sign_table(each - 1, low, high)):
            raise Unresolved("the factor does not depend on X_n, but is not always at most 1")
        return Verdict("holds", _METHOD, ("The factor does not depend on X_n, and is at most 1.",))
    for alone, name in ((True, "1 - phi - 2S phi'"), (False, "1 - phi")):
        for low, high, formula in rule.pieces:
            for a, b, sign in sign_table(1 - formula - (2 * S * slope(formula) if alone else 0), low, high):
                if sign < 0:
                    inside = Point(between(a, b))
                    first, last = between(a, inside), between(inside, b)
                    line = f"The slope {name} is negative for {a} < S < {b}."
                    if not alone and n == 1:  # there are no other observations, so x goes from -x to x
                        return _failure(rule, line, inside.exact, inside.exact, inside.exact, 0, -1)
                    return _failure(rule, line, inside.exact, first, last, 0 if alone else first)
    for point, _, sign in rule.jumps():
        if sign > 0:
            return _at_jump(rule, point)
    for point in rule.switches:
        left = next(piece.formula for piece in rule.pieces if compare(point, piece.high) <= 0)
        right = next(piece.formula for piece in rule.pieces if compare(point, piece.high) < 0)
        value = value_at(phi, point)
        if sign_at(left - value, point) < 0 or sign_at(value - right, point) < 0:
            raise Unresolved(f"the rule's value at the one point S = {point} is out of line")
    lines = (
        "The slope in x is 1 - phi(S) - 2 x^2 phi'(S), which is linear in x^2 from 0 to S.",
        "Sign tables of 1 - phi and of 1 - phi - 2S phi' on all S > 0 show that neither is ever negative.",
        "And phi never jumps upward.",
    )
    return Verdict("holds", _METHOD, lines)


def _at_jump(rule: PiecewiseRule, point: Point) -> Verdict:
    """Close in on an upward jump of phi until it outweighs the slope on each side."""
    low = next(piece.low for piece in rule.pieces if piece.high is point)
    high = next(piece.high for piece in rule.pieces if piece.low is point)
    for _ in range(2000):
        low, high = Point(between(low, point)), Point(between(point, high))
        exact = point.exact is not None and point.exact.is_Rational and 10**50 % point.exact.q == 0
        line = f"phi jumps upward at S = {point}."
        try:
            return _failure(rule, line, point.exact if exact else low.exact, low.exact, high.exact, 0)
        except Unresolved:
            continue
    raise Unresolved(f"the jump at S = {point} is too small to show")


def _failure(
    rule: PiecewiseRule,
    line: str,
    where: Rational,
    first: Rational,
    last: Rational,
    others: Rational | int,
    side: int = 1,
) -> Verdict:
    """The estimate falls as S goes from ``first`` to ``last``; the other squares sum to ``others``."""

    def estimate(s: Rational) -> arb:
        formula = next(piece.formula for piece in rule.pieces if compare(Point(s), piece.high) < 0)
        return (1 - at(formula, as_ball(_fraction(s)))) * as_ball(_fraction(s - others)).sqrt()

    for digits in (30, 300):
        with ctx.workprec(8 * digits):
            before, after = Enclosure.of(side * estimate(first), digits), Enclosure.of(estimate(last), digits)
        if after.upper < before.lower:
            places = {"S": where, "others": Rational(others), "S_before": first, "S_after": last}
            witness = {name: decimal(_fraction(value)) for name, value in places.items()}
            change = "x rises from -sqrt(S) to sqrt(S)" if side < 0 else "x takes S from S_before to S_after"
            story = f"With the other squares summing to {witness['others']}, the estimate falls as {change}."
            return Verdict("fails", _METHOD, (line, story), {**witness, "before": before, "after": after})
    raise Unresolved(f"{line[:-1]}, but by too little to show")


def _fraction(number: Rational) -> Fraction:
    return Fraction(number.p, number.q)
