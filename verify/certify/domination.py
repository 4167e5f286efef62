"""Whether one rule's risk is never above another's, over the whole range of the parameter."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import log

import sympy
from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.normal_means.stein import exact_excess
from symbolic.rules.grammar import MARITZ
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, w
from verify.certify.covering import Covering, Ranges
from verify.certify.outcome import Verdict
from verify.certify.ranges import EB, Range, decimal
from verify.certify.stein import Difference, difference, maritz_difference
from verify.interval.enclosure import Enclosure
from verify.interval.evaluators import at
from verify.interval.limits import OutOfTime, Unresolved
from verify.interval.monomials import Monomial
from verify.interval.pieces import PiecewiseRule, cut, overlay
from verify.interval.points import ZERO, Point, between, is_zero, short_decimal, sign_at
from verify.interval.sign_tables import chart
from verify.models.normal_means.risks import bits_for, growth, is_always_infinite, is_infinite, laurent_excess

_DIGITS, _MOST_DIGITS = 30, 400
_SHOWN_PROBES = 12


@dataclass(frozen=True)
class Comparison:
    """Is the risk of ``phi`` never above that of ``psi``, and if ``strict``, somewhere below it?"""

    phi: Expr
    psi: Expr
    n: int
    family: Range
    strict: bool
    report: Callable[[Ranges], None]

    def decide(self) -> Verdict:
        rule, other = (None if each == MARITZ else cut(each, self.n) for each in (self.phi, self.psi))
        try:
            if rule is None or other is None:
                return self.with_maritz()
            for method in (self.by_finiteness, self.by_polynomial, self.by_glance, self.by_losses):
                if (verdict := method(rule, other)) is not None:
                    return verdict
            return self.by_signs(difference(rule, other, self.n))
        except Unresolved:
            # No proof is at hand, but a witness needs none.
            for point in self.candidates(rule, other):
                with suppress(Unresolved):
                    return self.failure(point, "direct enclosures", [])
            raise

    def candidates(self, rule: PiecewiseRule | None, other: PiecewiseRule | None) -> Iterator[Fraction]:
        if self.family is EB and rule:  # a rule that grows like exp(qS) has infinite risk for w < 4q
            with suppress(Unresolved):
                low, high = (Fraction(str(min(4 * _rate(each), Rational(1)).n(60))) for each in (other, rule))
                if low < high:
                    yield short_decimal(low or high / 4, high)
        yield from self.family.ladder[:14]

    def equal(self, method: str, *lines: str) -> Verdict:
        closing = "So the two risks are equal everywhere" + (
            ", and neither dominates." if self.strict else "."
        )
        return Verdict("fails" if self.strict else "holds", method, (*lines, closing))

    def failure(self, point: Fraction, method: str, lines: list[str], gap: arb | None = None) -> Verdict:
        """The failure at ``point``, shown by the two risks as ``risk`` prints them, or else by ``gap``."""
        found: dict[str, Enclosure | int] = {} if gap is None else {"difference": Enclosure.of(gap, 3)}
        digits = _DIGITS
        with suppress(Unresolved, *([OutOfTime] if found else [])):
            first, second = self.risks_at(point, digits)
            if gap is not None and not first.lower > second.upper:
                digits = 3 + int(float((first.ball.abs_upper() / gap).upper().log()) / log(10))
                if _DIGITS < digits <= _MOST_DIGITS:
                    first, second = self.risks_at(point, digits)
            if first.lower > second.upper:
                found |= {"risk": first, "other": second, "digits": digits}
        place = f"{self.family.parameter} = {decimal(point)}"
        if not found:
            raise Unresolved(f"the two risks cannot be told apart at {place}")
        lines = [*lines, f"The first risk is the larger at {place}."]
        return Verdict("fails", method, tuple(lines), {self.family.parameter: decimal(point), **found})

    def risks_at(self, point: Fraction, digits: int) -> list[Enclosure]:
        balls = (self.family.risks(each, self.n, [point], bits_for(digits)) for each in (self.phi, self.psi))
        return [Enclosure.of(ball, digits) for (ball,) in balls]

    def with_maritz(self) -> Verdict:
        for each in (self.phi, self.psi):  # refuses the compound risk, and n = 1
            self.family.risks(each, self.n, [], 1)
        if self.phi == self.psi:
            return self.equal("identical rules")
        if self.psi != 0:
            raise Unresolved("maritz can be proved minimax, but only refuted against other rules")
        return self.by_signs(maritz_difference(self.n))

    def by_finiteness(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Settle the cases with a risk that is infinite everywhere. If it returns None, both risks are
        finite at the closed end, and the first is finite wherever the second is."""
        # The closed end has the lightest tail: what is infinite there is infinite everywhere.
        start = self.family.law(self.n + 2, [self.family.start])
        first, second = (
            is_always_infinite(each, self.n + 2) or is_infinite(each, start) for each in (rule, other)
        )
        method, reason = "infinite risk", "risk is infinite everywhere, as its phi^2 S is not integrable."
        if first and second:
            return self.equal(method, f"Each {reason}")
        if first:
            return self.failure(self.family.start, method, [f"The first {reason}"])
        if second:
            place = f"{self.family.parameter} = {decimal(self.family.start)}"
            return Verdict("holds", method, (f"The second {reason}", f"The first is finite at {place}."))
        bounded = _rate(rule) <= 0 if self.family is EB else _rate(rule) < Rational(1, 4)
        if not (
            bounded
            or (growth(other).is_sharp and (growth(rule).monomial / growth(other).monomial).trend <= 0)
        ):
            raise Unresolved("the first risk is infinite on part of the range")
        return None

    def by_polynomial(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        first, second = (
            laurent_excess(each, self.n + 2) if self.family is EB else None for each in (rule, other)
        )
        if first is None or second is None:
            return None
        gap = sympy.Add(*(Rational(first.get(k, 0) - second.get(k, 0)) * S**k for k in {*first, *second}))
        shown = sympy.factor(gap.xreplace({S: w}))
        method, line = "exact rational risk", f"The first risk less the second is exactly {spelled(shown)}."
        if gap == 0:
            return self.equal(method, line)
        one = Point(Rational(1))
        above = [between(a, b) for a, b, sign in chart(gap, ZERO, one) if sign > 0]
        if above:
            point = Rational(1) if sign_at(gap, one) > 0 else above[-1]
            with ctx.workprec(2000):
                size = at(gap, Point(point).ball())
            return self.failure(Fraction(point.p, point.q), method, [line], size)
        return Verdict(
            "holds", method, (line, "Its roots were isolated: apart from them it is negative on (0, 1].")
        )

    def by_glance(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Look for a witness first, if the rules are so involved that their sign charts would be slow."""
        formulas = [piece.formula for piece in rule.pieces + other.pieces]
        if sum(sympy.count_ops(each) for each in formulas if not each.is_rational_function(S)) < 12:
            return None
        points = self.family.ladder[:9]
        with suppress(Unresolved):
            first, second = (self.family.risks(each, self.n, points, 30) for each in (self.phi, self.psi))
            for point, a, b in zip(points, first, second, strict=True):
                if a > b:
                    return self.failure(point, "direct enclosures", [])
        return None

    def by_losses(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Compare the two losses at each S, which needs no derivative."""
        strict = False
        with suppress(Unresolved):
            for low, high, phi, psi in overlay(rule.pieces, other.pieces):
                gap = phi - psi
                tests = [gap * (phi + psi - 2), gap * (phi + psi) if self.family is EB else gap]
                with ctx.workprec(64):  # a quick refusal, before any chart is made
                    if any(at(test, Point(between(low, high)).ball()) > 0 for test in tests):
                        return None
                if any(span.sign for span in chart(gap, low, high)):
                    strict = True
                    if any(span.sign > 0 for test in tests for span in chart(test, low, high)):
                        return None
            if not strict:
                return self.equal("identical rules", "The two rules are the same function of S.")
            reason = (
                "At every S, (phi - w)^2 is no larger for the first rule at w = 0 and at w = 1. The "
                "difference is linear in w, so this holds for every w, strictly where the rules differ."
                if self.family is EB
                else "At every S the first rule has 1 - phi no smaller and (1 - phi)^2 no larger. The mean "
                "of X.theta given S is not negative, so its loss given S is no larger, and not always equal."
            )
            if _rate(rule) <= 0:
                return Verdict("holds", "pointwise loss", (reason,))
        return None

    def by_signs(self, d: Difference) -> Verdict:
        lines, signs = d.describe(), [segment.sign for segment in d.segments]
        if not signs:
            return self.equal("Stein's identity", *lines)
        if signs == [-1]:
            return Verdict(
                "holds", "Stein's identity", (*lines, "So its mean is negative at every parameter.")
            )
        covering = Covering(d, self.family, self.is_tied)
        if (found := covering.run(self.report)) is not None:
            return self.failure(found.at, "Stein's identity and enclosures", lines, found.total / self.n)
        for probe in covering.probes[:_SHOWN_PROBES]:
            value = (
                "exactly 0, in closed form"
                if probe.total.is_zero()
                else f"in {Enclosure.of(probe.total / self.n, 2)}"
            )
            lines.append(f"At {self.family.parameter} = {decimal(probe.at)} the difference is {value}.")
        if len(covering.probes) > _SHOWN_PROBES:
            lines.append(f"It was enclosed at {len(covering.probes)} parameters in all.")
        arguments = set(covering.bridges.values())
        if "partial sums" in arguments:
            lines.append(
                "The likelihood ratio is monotone in S, so where no partial integral of D from one side is "
                "positive, none is for any parameter further towards that side."
            )
        if "convexity" in arguments:
            lines.append(
                "Between enclosures the mean of D's positive part stays under that of its negative part, "
                "as both are monotone and log-convex after a common factor is removed."
            )
        lines.append("That covers the whole range, with its open end.")
        method = (
            " and total positivity" if len(covering.probes) == 1 else ", total positivity and subdivision"
        )
        return Verdict("holds", f"Stein's identity{method}", tuple(lines))

    def is_tied(self) -> bool:
        """Whether the risks are exactly equal at the closed end, where both are the mean of (phi - 1)^2 S."""
        if MARITZ in (self.phi, self.psi):
            return False
        pieces = list(overlay(cut(self.phi, self.n).pieces, cut(self.psi, self.n).pieces))
        if all(is_zero((phi - psi) * (phi + psi - 2)) for _, _, phi, psi in pieces):
            return True
        first, second = (exact_excess(each, self.n, Rational(1)) for each in pieces[0][2:])
        return len(pieces) == 1 and first is not None and second is not None and is_zero(first - second)


def _rate(rule: PiecewiseRule | None) -> Expr:
    """The least q >= 0 for which the rule grows more slowly than exp(rS) whenever r > q."""
    monomial = growth(rule).monomial if rule else Monomial()
    if monomial.trend <= 0 or monomial.parts[0][0] < 1:
        return Rational(0)
    level, exponent = monomial.parts[0]
    return exponent if level == 1 else sympy.oo
