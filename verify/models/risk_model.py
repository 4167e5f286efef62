"""What a statistical model must supply, for the risks of its rules to be enclosed and compared.

In every model a rule is a factor phi of one statistic S, and its risk depends on one parameter. The
laws of S have a monotone likelihood ratio: S grows as the parameter moves out from its closed end.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

import sympy
from flint import arb, ctx
from sympy import Expr, Symbol, oo

from symbolic.errors import InputError
from symbolic.normal_means.stein import sure
from symbolic.rules.expressions import adopted
from symbolic.rules.grammar import MARITZ, Vocabulary, parse_rule
from verify.interval.density import Density, as_ball
from verify.interval.enclosure import GUARD_DIGITS, Enclosure
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved, in_time
from verify.interval.monomials import X
from verify.interval.pieces import Piece, PiecewiseRule, among, cut, overlay
from verify.interval.points import ZERO, is_zero, sign_at
from verify.models import inputs
from verify.models.differences import Difference, Segment, merged, segments_of
from verify.models.growth import growth, is_always_infinite, outgrows
from verify.models.inputs import Number, Rule
from verify.models.spaces import ParameterSpace, decimal, half_line
from verify.models.theory import Theory


class Powers(NamedTuple):
    """Conditions on a rule with no pole, which behaves as S^p at 0 and as S^q at infinity.

    Its risk is finite exactly if p > ``finite_at_zero`` and q < ``finite_at_infinity``. ``sure`` is then
    unbiased if also p > ``unbiased_at_zero`` and q < ``unbiased_at_infinity``.
    """

    finite_at_zero: Expr
    unbiased_at_zero: Expr
    finite_at_infinity: Expr = oo
    unbiased_at_infinity: Expr = oo


@dataclass(frozen=True)
class RiskModel(ABC):
    """A model with its loss. Unless a subclass says otherwise, the risk is the compound risk.

    A rule shrinks towards a subspace of dimension ``subspace``, along which it keeps the observations.
    Only parameters up to ``within`` are considered, if that is given.
    """

    subspace: int = 0
    within: Fraction | None = None

    key: ClassVar[str] = "compound"
    """The value of ``--risk``."""
    title: ClassVar[str] = "compound risk"
    labels: ClassVar[tuple[str, str]] = ("|θ|²", "risk per component")
    """The parameter and the risk, as the axes of a plot name them."""
    headings: ClassVar[tuple[str, str]] = ("|theta|^2", "compound risk")
    whole_space: ClassVar[ParameterSpace] = half_line("theta2")
    leaves_one_out: ClassVar[bool] = False
    """Whether S leaves out the observation whose mean is being estimated."""
    discrete: ClassVar[bool] = False
    """Whether S takes only the values 0, 1, 2, ... The closed end is then a limit, at which S is 0."""

    @property
    def space(self) -> ParameterSpace:
        return self.whole_space if self.within is None else self.whole_space.until(self.within, closed=True)

    @property
    def name(self) -> str:
        """The words that complete "it is minimax in"."""
        parts = [self.title]
        parts += [f"shrinking to a subspace of dimension {self.subspace}"] if self.subspace else []
        parts += [] if self.within is None else [f"within {self.headings[0]} <= {decimal(self.within)}"]
        return ", ".join(parts)

    @property
    def weaker(self) -> "RiskModel | None":
        """A model in which every claim holds that holds in this one, and perhaps more."""
        return None

    @property
    def theory(self) -> Theory:
        return Theory()

    def for_rules(self, *rules: Rule) -> "RiskModel":
        """The model in which these rules are functions of S."""
        return self

    # Rules. These methods also take n, the subspace and any constants as symbols.

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.subspace)

    def degrees(self, n: Any) -> Any:
        """The degrees of freedom of S."""
        return n - self.subspace

    def factor(self, rule: Rule, n: int | None = None, constants: Iterable[str | Symbol] = ()) -> Expr:
        """The shrinking factor of a rule, as a function of S alone."""
        if isinstance(n, int) and isinstance(self.subspace, int) and n <= self.subspace:
            raise InputError(f"n must be more than the subspace's dimension, {self.subspace}, but is {n}")
        if inputs.is_maritz(rule):
            if not self.leaves_one_out:
                raise InputError(
                    "maritz is not a function of S, and has only an empirical Bayes risk here"
                    " (--risk eb or --w, with no subspace)"
                )
            return MARITZ
        if isinstance(rule, str):
            return parse_rule(rule, n, constants, self.vocabulary)
        if not isinstance(rule, Expr):
            raise InputError(f"a rule is text or a SymPy expression, not {type(rule).__name__}")
        return adopted(rule, n, constants, self.vocabulary)

    def sure(self, phi: Expr, n: Any) -> Expr:
        """The B for which the risk is that of not shrinking plus E B(S) / n, where ``phi`` is smooth.

        For normal means this is Stein's unbiased risk estimate, less n. See ``powers`` and ``jump``.
        """
        return sure(phi, self.degrees(n))

    def jump(self, before: Expr, after: Expr) -> Expr:
        """Where phi jumps between these formulas at s, ``sure`` has a point mass of s times this."""
        return -4 * (after - before)

    def powers(self, n: Any) -> Powers:
        degrees = sympy.S(self.degrees(n))
        return Powers(-(degrees + 2) / 4, -degrees / 2)

    def pointwise(self, phi: Expr, psi: Expr) -> tuple[list[Expr], str] | None:
        """Functions which, if never positive, show that phi's loss given S is no larger; and why."""
        return [(phi - psi) * (phi + psi - 2), phi - psi], (
            "At every S the first rule has 1 - phi no smaller and (1 - phi)^2 no larger. The mean "
            "of X.theta given S is not negative, so its loss given S is no larger, and not always equal."
        )

    # Risks at one n.

    def cut(self, phi: Expr, n: int) -> PiecewiseRule:
        return cut(phi, n)

    def parameter(self, value: Number) -> Fraction:
        """A value of the parameter, checked and made exact."""
        if (point := inputs.exact(self.whole_space.name, value)).numerator < 0:
            raise InputError(f"{self.space.name} is never negative, and cannot be {value}")
        return point

    def unshrunk(self, point: Fraction) -> Fraction:
        """The risk of not shrinking."""
        return Fraction(1)

    def enclose(self, rule: Rule, n: int, at: Any, digits: int, timeout: float | None = None) -> Any:
        """An ``Enclosure`` of the risk at one value of the parameter, or a list of them for a sequence."""
        n, digits = inputs.whole("n", n, inputs.MAX_N), inputs.whole("digits", digits, inputs.MAX_DIGITS)
        items, model = inputs.several(at), self.for_rules(rule)
        points = [self.parameter(item) for item in ([at] if items is None else items)]

        def work() -> list[Enclosure]:
            values = model.risks(model.factor(rule, n), n, points, bits_for(digits))
            return [Enclosure.of(value, digits) for value in values]

        found = in_time(work, inputs.seconds(timeout))
        return found[0] if items is None else found

    def risks(self, phi: Expr, n: int, points: Sequence[Fraction], bits: int) -> list[arb]:
        """The risk at each point to ``bits`` bits, or Arb's infinity."""
        rule, degrees = self.cut(phi, n), self.degrees(n)
        finite = self.finite_among(rule, n, points)

        def attempt(points: list[Fraction], goal: int) -> list[arb]:
            values = self.integrals(rule, degrees, points, goal)
            if not self.subspace:
                return values
            kept = (self.subspace * as_ball(self.unshrunk(point)) for point in points)
            return [(degrees * value + rest) / n for value, rest in zip(values, kept, strict=True)]

        values = accurately(attempt, self.size(n), finite, bits)
        if len(finite) == len(points):
            return values
        found = dict(zip(finite, values, strict=True))
        return [found.get(point, arb("inf")) for point in points]

    @abstractmethod
    def integrals(self, rule: PiecewiseRule, degrees: int, points: list[Fraction], bits: int) -> list[arb]:
        """Finite risks with no subspace, at the precision in force, with errors of about 2^-bits."""

    def size(self, n: int) -> int:
        """How large the terms are that cancel in the logarithm of the density, the parameter apart."""
        return n + 2

    def finite_among(self, rule: PiecewiseRule, n: int, points: Iterable[Fraction]) -> list[Fraction]:
        """Those of the points at which the risk is finite."""
        degrees = self.degrees(n) + 2  # the loss holds phi^2 S, and weighting by S adds two degrees
        if is_always_infinite(rule, degrees):
            return []
        if growth(rule).monomial.trend <= 0:
            return list(points)
        return [point for point in points if not outgrows(rule, self.law(degrees, [point]))]

    def finite_until(self, rule: PiecewiseRule) -> Expr | None:
        """For a risk that is finite at the closed end, the parameter past which it is not, if any."""
        return None

    # Comparisons at one n.

    def difference(
        self, rule: PiecewiseRule, other: PiecewiseRule, n: int, less: Expr | int = 0
    ) -> Difference:
        """The first risk less the second, and less a constant. It holds where both risks are finite."""
        powers = self.powers(n)
        for each in (rule, other):
            edge = lead(each.pieces[0].formula, ZERO.exact).monomial * X**powers.unbiased_at_zero
            if each.poles or edge.trend >= 0:
                raise Unresolved("Stein's identity needs a rule that has no pole, with S^(n/2) phi -> 0 at 0")
            most = powers.unbiased_at_infinity
            if (
                most != oo
                and not growth(each).coefficient.is_zero()
                and (growth(each).monomial / X**most).diverges
            ):
                raise Unresolved(f"Stein's identity needs a rule that is under S^({most}) at infinity")
        parts: list[Segment] = []
        switches, before = rule.switches + other.switches, None
        for low, high, phi, psi in overlay(rule.pieces, other.pieces):
            if before is not None and among(low, switches):
                mass = self.jump(before[0], phi) - self.jump(before[1], psi)
                parts.append(Segment(sign_at(mass, low), low, low, masses=[(low, mass)]))
            parts += segments_of(Piece(low, high, self.sure(phi, n) - self.sure(psi, n) - n * less))
            before = phi, psi
        return Difference(self.degrees(n), merged(parts), self.origin)

    @property
    def origin(self) -> str:
        """Why ``difference`` holds, for a certificate."""
        degrees = f"(n - {self.subspace})" if self.subspace else "n"
        return (
            "By Stein's identity the first risk less the second is E D(S) / n, where D is the difference of "
            f"the two rules' S phi^2 - 2{degrees} phi - 4S phi', with a point mass at each jump."
        )

    def rational_difference(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> Expr | None:
        """The first risk less the second, if it is rational in the parameter, which is written S."""
        return None

    def is_tied(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> bool:
        """True only if the risks are equal at the closed end, where each is the mean of (phi - 1)^2 S."""
        pieces = list(overlay(rule.pieces, other.pieces))
        if all(is_zero((phi - psi) * (phi + psi - 2)) for _, _, phi, psi in pieces):
            return True
        if len(pieces) > 1:
            return False
        first, second = (self.central_risk(each, self.degrees(n)) for each in pieces[0][2:])
        return first is not None and second is not None and is_zero(first - second)

    def central_risk(self, phi: Expr, degrees: int) -> Expr | None:
        """The risk of a smooth rule at the closed end, in closed form if one is found."""
        return None

    # The laws of S. Divided by exp(``log_front``), the mean of a positive function of S increases
    # outward, is convex in the parameter, and has a logarithm that is convex in ``coordinate``. In a
    # compound risk it is a power series in the parameter, with positive coefficients.

    @property
    def law(self) -> type[Density]:
        raise NotImplementedError(f"S has no density in {self.name}")

    def share(self, segment: Segment, degrees: int, point: Fraction, bits: int) -> arb:
        """The size of a segment's share in the mean of D."""
        return segment.mean(self.law, degrees, point, bits)

    def log_front(self, degrees: int, point: Fraction) -> arb:
        return -as_ball(point) / 2

    def coordinate(self, point: Fraction) -> arb:
        return as_ball(point).log()

    def slope_at_start(self, segment: Segment, degrees: int, bits: int) -> arb:
        """The outward slope at the closed end of a segment's share, divided by exp(``log_front``)."""
        return self.share(segment, degrees + 2, self.space.start, bits) / 2

    def converges_at(self, d: Difference, end: Fraction | None) -> bool:
        """Whether each ``share``, without its common factor, can be taken at this open end as a limit."""
        return False


def bits_for(digits: int) -> int:
    return int(3.33 * (digits + GUARD_DIGITS - 1))


def accurately(
    attempt: Callable[[list[Fraction], int], list[arb]], size: int, points: list[Fraction], bits: int
) -> list[arb]:
    """Repeat ``attempt`` with more effort on the points whose values have fewer than ``bits`` bits."""
    found = [arb("nan")] * len(points)
    groups = [list(range(len(points)))] if points else []
    first = (bits + 10, 36) if len(points) > 1 else (bits + 6, 10)  # a band shares errors among its members
    for goal, spare in (first, (bits + 40, 100), (2 * bits + 100, 300), (2 * bits + 600, 1200)):
        for group in groups:
            chosen = [points[place] for place in group]
            # The density's logarithm is a difference of terms as large as the size and the parameter.
            largest = size + max(point.numerator // point.denominator for point in chosen)
            with ctx.workprec(goal + spare + largest.bit_length()):
                for place, value in zip(group, attempt(chosen, goal), strict=True):
                    found[place] = value
        groups = [[place] for group in groups for place in group if found[place].rel_accuracy_bits() < bits]
    if not all(value.is_finite() for value in found):
        raise Unresolved("the quadrature lost all its digits")
    return found
