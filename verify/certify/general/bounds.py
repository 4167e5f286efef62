"""One function, with no constants in it, whose mean is above that of D for all the constants in a box.

Where the edge of a case moves with the constants, the bound is a number. A moving point mass is put at the
end of its range where it counts for most, since the likelihood ratio is monotone in S.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise, product

import sympy
from flint import arb, ctx
from sympy import Expr, Integer, Rational, Symbol, oo

from symbolic.rules.constants import enclosed, substituted
from symbolic.rules.functions import KINKED, POSTERIOR_MEANS, Where
from symbolic.symbols import S, n
from verify.certify.general import arguments
from verify.certify.general.cases import Case, cases, edges
from verify.certify.general.claims import Claim
from verify.certify.general.regions import Condition, Region, factored, parameters
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import X
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, Point, between, fraction
from verify.models.differences import Difference, Segment, merged, segments_of

Box = Mapping[Symbol, tuple[Expr, Expr]]
"""The closed range of each constant. An end is rational or infinite."""

_BITS = 100
_MOST_POWER = 1000


def limits(box: Box) -> list[Condition]:
    return [
        Condition(name - end, relation)
        for name, ends in box.items()
        for end, relation in zip(ends, (">=", "<="), strict=True)
        if end.is_finite
    ]


def is_linear(phi: Expr) -> bool:
    """Whether the rule is a fixed function plus each constant times a fixed function."""
    if not parameters(phi) or phi.is_Symbol:
        return True
    if isinstance(phi, Where):
        return not parameters(phi.args[0]) and all(map(is_linear, phi.args[1:]))
    moving = [each for each in phi.args if parameters(each)]
    return bool(phi.is_Add or (phi.is_Mul and len(moving) == 1)) and all(map(is_linear, moving))


class Shape:
    """The cases of D, once it is shown that they change only at ``edges`` for the constants in a box."""

    def __init__(self, claim: Claim, size: Integer, box: Box) -> None:
        self.model, self.size, self.box = claim.model, size, box
        region = _region(size, box)
        if arguments.undefined(claim, region) or not all(
            arguments.finite_risk(claim, cases([each], region), region) for each in (claim.phi, claim.psi)
        ):
            raise Unresolved("a rule is undefined, or has an infinite risk")
        comparison = arguments.Comparison(claim, region)
        self.d, self.masses = (
            [Case(conditions, (substituted(formula, {n: size}),)) for conditions, (formula,) in each]
            for each in (comparison.d, comparison.masses)
        )
        conditions = [each for case in (*self.d, *self.masses) for each in case.conditions]
        for condition in conditions:
            for factor, _ in factored(condition.expression)[1]:
                region.sign(factor.diff(S) if factor.has(S) else factor)
        self.edges = [edge for edge in edges(conditions) if region.sign(edge) > 0]


def _region(size: Integer, box: Box) -> Region:
    return Region((n, *box), (Condition(n - size, "=="), *limits(box)))


class Bound:
    """Functions free of the constants that lie above D, or above -D, on a box inside that of ``shape``."""

    def __init__(self, shape: Shape, box: Box) -> None:
        self.model, self.size, self.box, self.region = shape.model, shape.size, box, _region(shape.size, box)
        self.d, self.masses, self.edges = shape.d, shape.masses, shape.edges
        self.is_bounded = all(end.is_finite for ends in box.values() for end in ends)
        self.centre = {
            name: (low + high) / 2 if self.is_bounded else low for name, (low, high) in box.items()
        }
        if not self.is_bounded and (
            any(parameters(case.formulas[0]) for case in self.d) or -oo in self.centre.values()
        ):
            raise Unresolved("the box is unbounded")

    def ball(self, expression: Expr, low: Expr = oo, high: Expr = oo) -> arb:
        """Round its values over the box, with S from ``low`` to ``high``."""
        ranges = {name: ends for name, ends in {**self.box, S: (low, high)}.items() if oo not in ends}
        value = enclosed(
            expression, {name: enclosed(a).union(enclosed(b)) for name, (a, b) in ranges.items()}
        )
        if not value.is_finite():
            raise Unresolved("the box is too wide")
        return value

    def span(self, edge: Expr) -> tuple[Expr, Expr]:
        """Where an edge can be."""
        if edge.is_Rational:
            return edge, edge
        if is_linear(edge):
            ends = [
                edge.xreplace(dict(zip(self.box, corner, strict=True)))
                for corner in product(*self.box.values())
            ]
            if all(end.is_Rational or end == oo for end in ends):
                return min(ends), max(ends)
        value = self.ball(edge)
        if not value > 0:
            raise Unresolved("an edge comes too near to 0")
        return _down(value), -_down(-value)

    def above(self, sign: int) -> Difference:
        with ctx.workprec(_BITS + self.model.size(int(self.size)).bit_length()):
            spans = {edge: self.span(edge) for edge in self.edges}
            marks = sorted({sympy.S.Zero, oo, *(end for span in spans.values() for end in span)})
            masses = [mass for edge, span in spans.items() for mass in self.moved(edge, *span, sign)]
            parts = []
            for low, high in pairwise(marks):
                a, b = Point(low), INFINITY if high == oo else Point(high)
                here = [(a, mass) for place, mass in masses if place == low]
                parts += [Segment(int(sympy.sign(mass)), a, a, masses=[(a, mass)]) for a, mass in here]
                moving = any(first <= low and high <= last for first, last in spans.values())
                formula = self.across(low, high, sign) if moving else self.between(a, b, sign)
                self.require_finite_mean(formula, low, high)
                parts += segments_of(Piece(a, b, formula))
        return Difference(self.model.degrees(int(self.size)), merged(parts), "")

    def require_finite_mean(self, formula: Expr, low: Expr, high: Expr) -> None:
        """A bound can lose a cancellation on which the mean of D depends. D grows as S phi^2 at most."""
        powers = self.model.powers(self.size)
        most = min(2 * powers.unbiased_at_infinity + 1, _MOST_POWER)
        for end, power in ((low, powers.unbiased_at_zero), (high, -most)):
            if end in (0, oo) and formula != 0 and (lead(formula, end).monomial * X**power).trend >= 0:
                raise Unresolved("the bound on D has no finite mean")

    def between(self, low: Point, high: Point, sign: int) -> Expr:
        """By the mean value theorem, where one case holds for the whole box."""
        inside = {**self.centre, S: between(low, high)}
        (formula,) = next(c.formulas for c in self.d if all(each.holds_at(inside) for each in c.conditions))
        if any(parameters(each) for each in formula.atoms(*POSTERIOR_MEANS, sympy.gamma)):
            raise Unresolved("a constant is inside a function whose slope in it is not known")
        slack = (
            (last - first) / 2 * self.largest(sympy.factor(formula.diff(name)))
            for name, (first, last) in self.box.items()
            if formula.has(name)
        )
        return sign * substituted(formula, self.centre) + sympy.Add(*slack)

    def across(self, low: Expr, high: Expr, sign: int) -> Expr:
        """Where any of several cases may hold."""
        within = [Condition(S - low, ">"), *([Condition(S - high, "<")] if high != oo else [])]
        formulas = [c.formulas[0] for c in self.d if self.region.allows(*c.conditions, *within)]
        if high != oo:
            return max(-_down(-sign * self.ball(each, low, high)) for each in formulas)
        return sympy.Add(
            *(
                self.largest(sympy.factor(each))
                for each in formulas
                if self.region.allows(*within, Condition(sign * each, ">"))
            )
        )

    def moved(self, edge: Expr, low: Expr, high: Expr, sign: int) -> Iterator[tuple[Expr, Expr]]:
        """The place and size of a fixed mass that counts for no less than the one at this edge."""
        at_edge = Condition(S - edge, "==")
        jumps = [case for case in self.masses if self.region.allows(*case.conditions, at_edge)]
        if not jumps:
            return
        if high == oo:
            if any(self.region.allows(at_edge, Condition(sign * mass, ">")) for _, (mass,) in jumps):
                raise Unresolved("a mass of the wrong sign moves without bound")
            return
        size = max(-_down(-sign * self.ball(mass, low, high)) for _, (mass,) in jumps)
        # A negative mass is dropped if it may be absent, or may be counted at another edge too.
        doubts = [each.negated() for case in jumps for each in case.conditions]
        doubts += [Condition(S - other, "==") for other in self.edges if other != edge]
        if any(self.region.allows(at_edge, doubt) for doubt in doubts):
            size = max(size, sympy.S.Zero)
        law = self.model.law(self.model.degrees(int(self.size)), [self.model.space.start])
        place = high if size > 0 else low
        anywhere, there = (
            law.sums([s.log()], [arb(1)], [arb(1)])[0]
            for s in (enclosed(low).union(enclosed(high)), enclosed(place))
        )
        yield place, -_down(-enclosed(size) * anywhere / there)

    def largest(self, node: Expr, side: int = 1) -> Expr:
        """A function of S that is no smaller than its size; or with ``side`` -1, positive and no larger."""
        if not node.has(S):
            size = abs(self.ball(node))
            if side < 0 and not size > 0:
                raise Unresolved("a divisor may be zero")
            return abs(node) if node.is_Rational else -side * _down(-side * size)
        if node == S or (node.func in POSTERIOR_MEANS and not parameters(node)):
            return node
        if node.is_Mul:
            return sympy.Mul(*(self.largest(each, side) for each in node.args))
        if node.is_Pow and node.exp.is_Rational:
            return self.largest(node.base, side if node.exp > 0 else -side) ** node.exp
        if node.is_Add and (side > 0 or abs(sum(map(self.sign_of, node.args))) == len(node.args)):
            return sympy.Add(*(self.largest(each, side) for each in node.args))
        if node.func is sympy.exp and (sign := self.sign_of(node.args[0])):
            return sympy.exp(sign * self.largest(node.args[0], side * sign))
        if node.func in (sympy.tanh, sympy.erf) and side > 0:
            return sympy.S.One
        if not node.has(Where, *KINKED) and not parameters(node) and (sign := self.sign_of(node)):
            return sign * node
        raise Unresolved("no bound over the box is known")

    def sign_of(self, node: Expr) -> int:
        """The sign that it has for every S, or else 0."""
        return next((s for s in (1, -1) if self.region.implies(Condition(s * node, ">"))), 0)


def _down(value: arb) -> Rational:
    """A rational of about 14 digits under the ball."""
    if not value.is_finite():
        raise Unresolved("the box is too wide")
    with ctx.workprec(48):
        return Rational(fraction(value.lower()))
