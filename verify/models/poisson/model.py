"""X_i is Poisson with mean lambda_i, S is the total count, and the loss is (d - lambda)^2 / lambda.

Given S the counts are multinomial, so the risk of (1 - phi(S)) X depends only on the total T of the
means. Only the rule's values at S = 1, 2, ... matter. At T = 0 the risk is defined by its limit.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy
from flint import arb, ctx
from sympy import Expr, Integer, Rational, Symbol, oo

from symbolic.errors import InputError
from symbolic.rules.constants import substituted
from symbolic.rules.functions import POSTERIOR_MEANS
from symbolic.rules.grammar import Vocabulary
from symbolic.symbols import S
from verify.interval.density import as_ball
from verify.interval.limits import Unresolved
from verify.interval.pieces import Piece, PiecewiseRule, cut, value_at
from verify.interval.points import INFINITY, Point, compare, fraction, sign_at
from verify.interval.sign_tables import sign_table
from verify.models.differences import Difference, Segment, merged
from verify.models.growth import exponential_rate, growth, unknown_finiteness
from verify.models.inputs import Rule
from verify.models.poisson.sums import Run, poisson_means
from verify.models.risk_model import Powers, RiskModel
from verify.models.spaces import half_line
from verify.models.theory import PoissonTheory, Theory

_ONE = Point(Integer(1))


@dataclass(frozen=True)
class Poisson(RiskModel):
    title = "compound risk, for Poisson means"
    labels = ("sum of the means", "risk per component")
    headings = ("total", "compound risk")
    whole_space = half_line("total")
    discrete = True

    @property
    def theory(self) -> Theory:
        return PoissonTheory()

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(counts=True)

    def factor(self, rule: Rule, n: int | None = None, constants: Iterable[str | Symbol] = ()) -> Expr:
        phi = super().factor(rule, n, constants)
        if phi.has(*POSTERIOR_MEANS):
            raise InputError("bayes(...) is a rule for normal means, not for Poisson counts")
        return phi

    def sure(self, phi: Expr, n: Any) -> Expr:
        """It holds at S = 1, 2, ... for any rule of finite risk. At S = 0 its term 2 S phi(S) is zero."""
        return _estimate(phi, substituted(phi, {S: S + 1}), S, n)

    def jump(self, before: Expr, after: Expr) -> Expr:
        return sympy.S.Zero

    def powers(self, n: Any) -> Powers:
        return Powers(-oo, -oo)

    @property
    def origin(self) -> str:
        return (
            "Since E[S g(S)] is T E g(S + 1) at the total mean T, the first risk less the second is "
            "E D(S) / n, where D is the difference of the two rules' "
            "(S + n) phi(S + 1) (phi(S + 1) - 2) + 2S phi(S)."
        )

    def pointwise(self, phi: Expr, psi: Expr) -> None:
        return None

    def cut(self, phi: Expr, n: int) -> PiecewiseRule:
        return cut(phi, n, _ONE)

    def finite_among(self, rule: PiecewiseRule, n: int, points: Iterable[Fraction]) -> list[Fraction]:
        if exponential_rate(rule) != oo:
            return list(points)
        if not growth(rule).is_sharp:
            raise unknown_finiteness(rule.pieces[-1].formula)
        return []

    def integrals(self, rule: PiecewiseRule, degrees: int, points: list[Fraction], bits: int) -> list[arb]:
        runs = self.runs(rule, self.cut(sympy.S.Zero, degrees), degrees)
        return [1 + value / degrees for value in poisson_means(runs, points, bits)]

    @lru_cache(maxsize=64)  # noqa: B019  (a model is a small value, which the cache may keep)
    def runs(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> list[Run]:
        """D on the whole numbers: one by one where S or S + 1 is next to a kink or jump, and else in runs."""
        ends = [point for each in (rule, other) for point in (*each.switches, *(p.low for p in each.pieces))]
        counts = sorted({_nearest(point) - back for point in ends for back in (0, 1)})
        runs = []
        for count, following in zip(counts, [*counts[1:], None], strict=True):
            first, second = (
                _estimate(_value(each, count), _value(each, count + 1), count, n) for each in (rule, other)
            )
            runs.append(Run(count, count, first - second))
            if following != count + 1:
                inside = Point(Integer(count + 1))
                phi, psi = (
                    next(p.formula for p in each.pieces if compare(inside, p.high) < 0)
                    for each in (rule, other)
                )
                runs.append(
                    Run(count + 1, following and following - 1, self.sure(phi, n) - self.sure(psi, n))
                )
        return runs

    def difference(
        self, rule: PiecewiseRule, other: PiecewiseRule, n: int, less: Expr | int = 0
    ) -> Difference:
        runs = (Run(first, last, formula - n * less) for first, last, formula in self.runs(rule, other, n))
        return Difference(
            n, merged(part for run in runs for part in _signed(run)), self.origin, "the Poisson identity"
        )

    def is_tied(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> bool:
        """No proof is needed: if D(0) is zero it is in no segment, and the mean at T = 0 is exactly zero."""
        return False

    def share(self, segment: Segment, degrees: int, point: Fraction, bits: int) -> arb:
        runs = [Run(_nearest(a), None if b is INFINITY else _nearest(b), f) for a, b, f in segment.pieces]
        return (segment.sign * poisson_means(runs, [point], bits)[0]).nonnegative_part()

    def log_front(self, degrees: int, point: Fraction) -> arb:
        return -as_ball(point)


class Counts(Segment):
    """A segment of whole numbers. Each of its pieces includes both its ends."""

    def __str__(self) -> str:
        word = "positive" if self.sign > 0 else "negative"
        if self.high is INFINITY:
            return f"{word} from S = {self.low} on"
        return f"{word} at S = {self.low}" + f" to {self.high}" * (self.low.exact != self.high.exact)


def _estimate(here: Expr, following: Expr, s: Expr | int, n: Any) -> Expr:
    return (s + n) * following * (following - 2) + 2 * s * here


def _value(rule: PiecewiseRule, count: int) -> Expr:
    """The rule at a count. At zero, where the estimate is zero whatever the factor is, any value serves."""
    value = value_at(rule.whole, Point(Integer(count))) if count else sympy.S.Zero
    if value is sympy.nan:
        raise InputError(f"the rule is undefined at S = {count}")
    return value


def _nearest(point: Point) -> int:
    """A whole number within 0.6 of the point."""
    with ctx.workprec(64):
        size = int(fraction(point.ball())).bit_length()
    with ctx.workprec(64 + size):
        place = point.ball()
        if not place.rad() < 0.1:
            raise Unresolved(f"cannot locate S = {point} among the counts")
        return round(fraction(place))


def _signed(run: Run) -> Iterator[Segment]:
    """The run in parts of one sign. The count nearest to each zero of the formula is judged by itself."""
    first, last, formula = run

    def part(low: int, high: int | None) -> Segment:
        a, b = Point(Integer(low)), INFINITY if high is None else Point(Integer(high))
        # Zero is in no run of more than one count, so its formula is a constant.
        return Counts(sign_at(formula, a if low else _ONE), a, b, [Piece(a, b, formula)])

    if first != last:
        margin = Rational(1, 4)
        spans = sign_table(formula, Point(first - margin), INFINITY if last is None else Point(last + margin))
        if not spans[0].sign:
            return
        for zero in sorted({_nearest(span.low) for span in spans[1:]}):
            if first <= zero and (last is None or zero <= last):
                yield from [part(first, zero - 1)] if first < zero else []
                yield part(zero, zero)
                first = zero + 1
    if last is None or first <= last:
        yield part(first, last)
