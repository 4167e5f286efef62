"""Whether one rule's risk is never above another's, over the whole range of the parameter."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import log

import sympy
from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.certify.covering import Covering, Evaluation, Ranges
from verify.certify.outcome import Verdict
from verify.interval.enclosure import Enclosure
from verify.interval.evaluators import at
from verify.interval.limits import OutOfTime, Unresolved
from verify.interval.pieces import PiecewiseRule, overlay
from verify.interval.points import Point, between, fraction, sign_at
from verify.interval.sign_tables import sign_table
from verify.models.differences import Difference
from verify.models.growth import growth
from verify.models.risk_model import RiskModel, bits_for
from verify.models.spaces import ParameterSpace, decimal

_DIGITS, _MOST_DIGITS = 30, 400
_SHOWN_EVALUATIONS = 12


@dataclass(frozen=True)
class Comparison:
    """Is the risk of ``phi`` never above that of ``psi``, and if ``strict``, somewhere below it?

    Two infinite risks count as equal. ``report`` is told the ranges on which the claim is proved so far.
    """

    phi: Expr
    psi: Expr
    n: int
    model: RiskModel
    strict: bool
    report: Callable[[Ranges], None]

    @property
    def rules(self) -> tuple[PiecewiseRule, PiecewiseRule]:
        return self.model.cut(self.phi, self.n), self.model.cut(self.psi, self.n)

    def decide(self) -> Verdict:
        rule, other = self.rules
        methods = [self.by_finiteness, self.by_polynomial, self.by_search, self.by_losses]
        try:
            if self.model.leaves_one_out:  # the two rules may then be functions of different statistics
                self.risks_at(self.model.space.start, 1)
                if self.phi == self.psi:
                    return self.equal("identical rules")
                methods = []
            for method in methods:
                if (verdict := method(rule, other)) is not None:
                    return verdict
            return self.by_signs(self.model.difference(rule, other, self.n))
        except Unresolved:
            # No proof is at hand, but a witness needs none.
            for point in self.candidates(rule, other):
                with suppress(Unresolved):
                    return self.failure(point, "direct enclosures", [])
            raise

    def finite_part(self, rule: PiecewiseRule) -> ParameterSpace:
        """The parameters at which a risk is finite, given that it is so at the closed end.

        The far end is left out. Both risks are continuous from within up to it, infinity allowed, so
        an order that holds before it holds there too.
        """
        space, end = self.model.space, self.model.finite_until(rule)
        if end is None:
            return space
        if end.is_Rational:
            return space.until(Fraction(end.p, end.q), closed=False)
        with ctx.workprec(400):
            place = Point(end).ball()
            if not place.is_finite():
                raise Unresolved("the risk is infinite everywhere")
            return space.until(
                max(fraction(place.lower()), fraction(place.upper()), key=space.distance), False
            )

    def candidates(self, rule: PiecewiseRule, other: PiecewiseRule) -> Iterator[Fraction]:
        """Where to look for a witness: first where only the first risk is infinite."""
        space = self.model.space
        with suppress(Unresolved):
            first, second = self.finite_part(rule).end, self.finite_part(other).end
            if first is not None and (second is None or space.distance(first) < space.distance(second)):
                yield space.between(first, 2 * first + 2 if second is None else second)
        yield from space.grid[:14]

    def equal(self, method: str, *lines: str) -> Verdict:
        closing = "So the two risks are equal everywhere" + (
            ", and neither dominates." if self.strict else "."
        )
        return Verdict("fails" if self.strict else "holds", method, (*lines, closing))

    def failure(self, point: Fraction, method: str, lines: list[str], gap: arb | None = None) -> Verdict:
        """The failure at ``point``, shown by the two risks as ``risk`` prints them, or else by ``gap``."""
        if self.model.discrete and point == self.model.space.start:  # which is only a limit
            for decades in (1, 3, 8, 25):
                with suppress(Unresolved):
                    return self.failure(point + Fraction(1, 10**decades), method, lines)
        found: dict[str, Enclosure | int] = {} if gap is None else {"difference": Enclosure.of(gap, 3)}
        digits = _DIGITS
        with suppress(Unresolved, *([OutOfTime] if found else [])):
            first, second = self.risks_at(point, digits)
            if gap is not None and not first.lower > second.upper and not first.is_infinite:
                digits = 3 + int(float((first.ball.abs_upper() / gap).upper().log()) / log(10))
                if _DIGITS < digits <= _MOST_DIGITS:
                    first, second = self.risks_at(point, digits)
            if first.lower > second.upper:
                found |= {"risk": first, "other": second, "digits": digits}
        place = self.place(point)
        if not found:
            raise Unresolved(f"the two risks cannot be told apart at {place}")
        lines = [*lines, f"The first risk is the larger at {place}."]
        return Verdict("fails", method, tuple(lines), {self.model.space.name: decimal(point), **found})

    def risks_at(self, point: Fraction, digits: int) -> list[Enclosure]:
        balls = (self.model.risks(each, self.n, [point], bits_for(digits)) for each in (self.phi, self.psi))
        return [Enclosure.of(ball, digits) for (ball,) in balls]

    def by_finiteness(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Settle the cases with a risk that is infinite everywhere. If it returns None, both risks are
        finite at the closed end, and the first is finite wherever the second is."""
        # The closed end has the lightest tail: what is infinite there is infinite everywhere.
        start = self.model.space.start
        first, second = (not self.model.finite_among(each, self.n, [start]) for each in (rule, other))
        method, reason = "infinite risk", "risk is infinite everywhere, as its phi^2 S is not integrable."
        if first and second:
            return self.equal(method, f"Each {reason}")
        if first:
            return self.failure(start, method, [f"The first {reason}"])
        if second:
            return Verdict(
                "holds", method, (f"The second {reason}", f"The first is finite at {self.place(start)}.")
            )
        if self.finite_part(other) != self.model.space and not growth(other).is_sharp:
            raise Unresolved("it is not known where the second risk is finite")
        if self.finite_part(rule) != self.model.space and not (
            growth(other).is_sharp and (growth(rule).monomial / growth(other).monomial).trend <= 0
        ):
            raise Unresolved("the first risk is infinite on part of the range")
        return None

    def by_polynomial(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        gap, space = self.model.rational_difference(rule, other, self.n), self.model.space
        if gap is None or space.end is None:
            return None
        shown = sympy.factor(gap.xreplace({S: sympy.Symbol(space.name, positive=True)}))
        method, line = "exact rational risk", f"The first risk less the second is exactly {spelled(shown)}."
        if gap == 0:
            return self.equal(method, line)
        low, high = (Point(Rational(end)) for end in sorted((space.start, space.end)))
        above = [between(a, b) for a, b, sign in sign_table(gap, low, high) if sign > 0]
        if above:
            point = Rational(space.start) if sign_at(gap, Point(Rational(space.start))) > 0 else above[-1]
            with ctx.workprec(2000):
                size = at(gap, Point(point).ball())
            return self.failure(Fraction(point.p, point.q), method, [line], size)
        roots = f"Its roots were isolated: apart from them it is negative on ({low}, {high}]."
        return Verdict("holds", method, (line, roots))

    def by_search(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Look for a witness first, if the rules are so involved that their sign tables would be slow."""
        formulas = [piece.formula for piece in rule.pieces + other.pieces]
        if sum(sympy.count_ops(each) for each in formulas if not each.is_rational_function(S)) < 12:
            return None
        points = self.model.space.grid[:9]
        with suppress(Unresolved):
            first, second = (self.model.risks(each, self.n, points, 30) for each in (self.phi, self.psi))
            for point, a, b in zip(points, first, second, strict=True):
                if a > b:
                    return self.failure(point, "direct enclosures", [])
        return None

    def by_losses(self, rule: PiecewiseRule, other: PiecewiseRule) -> Verdict | None:
        """Compare the two losses at each S, which needs no derivative."""
        strict, reason = False, ""
        with suppress(Unresolved):
            for low, high, phi, psi in overlay(rule.pieces, other.pieces):
                if (pointwise := self.model.pointwise(phi, psi)) is None:
                    return None
                tests, reason = pointwise
                with ctx.workprec(64):  # a quick refusal, before any sign table is made
                    if any(at(test, Point(between(low, high)).ball()) > 0 for test in tests):
                        return None
                if any(span.sign for span in sign_table(phi - psi, low, high)):
                    strict = True
                    if any(span.sign > 0 for test in tests for span in sign_table(test, low, high)):
                        return None
            if not strict:
                return self.equal("identical rules", "The two rules are the same function of S.")
            # At the closed end the losses may be equal, so the first risk must be finite beyond it.
            if self.finite_part(rule).end != self.model.space.start:
                return Verdict("holds", "pointwise loss", (reason,))
        return None

    def by_signs(self, d: Difference) -> Verdict:
        """The difference of the risks is the mean of D, wherever the second is finite."""
        lines, signs = d.describe(), [segment.sign for segment in d.segments]
        space = self.finite_part(self.rules[1])
        if space.end == space.start:
            return self.at_one_point(d, space)
        if space != self.model.space:
            assert space.end is not None
            lines.append(f"Past {space.name} = {float(space.end):.10g} the second risk is infinite.")
        if not signs:
            return self.equal(d.identity, *lines)
        if signs == [-1]:
            return Verdict("holds", d.identity, (*lines, "So its mean is negative at every parameter."))
        covering = Covering(d, self.model, self.is_tied, space)
        if (found := covering.run(self.report)) is not None:
            return self.failure(found.at, f"{d.identity} and enclosures", lines, found.total / self.n)
        lines += [self.enclosed(each) for each in covering.evaluations[:_SHOWN_EVALUATIONS]]
        if len(covering.evaluations) > _SHOWN_EVALUATIONS:
            lines.append(f"It was enclosed at {len(covering.evaluations)} parameters in all.")
        arguments = set(covering.arguments.values())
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
        lines.append("That covers the whole range" + ("." if space.is_closed else ", with its open end."))
        once = len(covering.evaluations) == 1
        method = " and total positivity" if once else ", total positivity and subdivision"
        return Verdict("holds", d.identity + method, tuple(lines))

    def at_one_point(self, d: Difference, space: ParameterSpace) -> Verdict:
        """The verdict when the second risk is finite only at the closed end."""
        found, method = Covering(d, self.model, self.is_tied, space).evaluate(space.start), "infinite risk"
        lines = [*d.describe(), f"The second risk is finite only at {self.place(space.start)}."]
        if found.total > 0:
            return self.failure(space.start, method, lines, found.total / self.n)
        if not found.total <= 0:
            raise Unresolved(f"the two risks are too close to order at {self.place(space.start)}")
        lines.append(self.enclosed(found))
        if found.total < 0:
            return Verdict("holds", method, tuple(lines))
        if self.finite_part(self.rules[0]).end != space.start:
            return Verdict("holds", method, (*lines, "The first risk is finite a little further."))
        if not (found.total.is_zero() and growth(self.rules[0]).is_sharp):
            raise Unresolved("the first risk is not shown to be the smaller anywhere")
        return self.equal(method, *lines, "So is the first.")

    def place(self, point: Fraction) -> str:
        return f"{self.model.space.name} = {decimal(point)}"

    def enclosed(self, found: Evaluation) -> str:
        is_tie = found.total.is_zero()
        value = "exactly 0, in closed form" if is_tie else f"in {Enclosure.of(found.total / self.n, 2)}"
        return f"At {self.place(found.at)} the difference is {value}."

    def is_tied(self) -> bool:
        return self.model.is_tied(*self.rules, self.n)
