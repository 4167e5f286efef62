"""The excess empirical Bayes risk of Li (1981), (1.13): the means are N(0, (1-w)/w), with 0 < w <= 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import sympy
from flint import arb
from sympy import Expr, Rational, oo

from symbolic.errors import InputError
from symbolic.normal_means.moments import laurent_terms, moment
from symbolic.rules.grammar import MARITZ
from symbolic.symbols import S, w
from verify.interval.balls import accurate
from verify.interval.density import Density, as_ball
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved
from verify.interval.pieces import Piece, PiecewiseRule, cut
from verify.interval.points import INFINITY, ZERO, Point
from verify.interval.quadrature import means
from verify.models import inputs
from verify.models.differences import Difference, Segment, merged, segments_of
from verify.models.growth import exponential_rate
from verify.models.inputs import Number, Rule
from verify.models.normal_means.densities import Flat, Scaled, SquaredError
from verify.models.normal_means.ties import central_risk
from verify.models.risk_model import RiskModel, accurately
from verify.models.spaces import DECADES, ParameterSpace
from verify.models.theory import EmpiricalBayesTheory, Theory

_GRID = (*map(Fraction, ("1", "0.5", "0.2", "0.05")), *(Fraction(1, 10**k) for k in DECADES))


@dataclass(frozen=True)
class EmpiricalBayes(RiskModel):
    """w S is chi-square. A mean without its common factor is a Laplace transform in w."""

    key = "eb"
    title = "empirical Bayes risk"
    labels = headings = ("w", "excess risk")
    whole_space = ParameterSpace("w", _GRID, Fraction(0))

    @property
    def theory(self) -> Theory:
        return EmpiricalBayesTheory()

    def for_rules(self, *rules: Rule) -> RiskModel:
        return Maritz() if not self.subspace and any(map(inputs.is_maritz, rules)) else self

    def pointwise(self, phi: Expr, psi: Expr) -> tuple[list[Expr], str]:
        return [(phi - psi) * (phi + psi - 2), (phi - psi) * (phi + psi)], (
            "At every S, (phi - w)^2 is no larger for the first rule at w = 0 and at w = 1. The "
            "difference is linear in w, so this holds for every w, strictly where the rules differ."
        )

    def parameter(self, value: Number) -> Fraction:
        if not 0 < (point := inputs.exact("w", value)).numerator <= point.denominator:
            raise InputError(f"w must be in (0, 1], not {value}")
        return point

    def unshrunk(self, point: Fraction) -> Fraction:
        return point

    def integrals(self, rule: PiecewiseRule, degrees: int, points: list[Fraction], bits: int) -> list[arb]:
        """Weighting by S adds two degrees of freedom, so the risk is the mean of (phi - w)^2 / w on those."""
        if (terms := laurent_excess(rule, degrees + 2)) is not None:
            return [as_ball(sum((c * p**k for k, c in terms.items()), Fraction(0))) for p in points]
        found = means(rule.pieces, SquaredError, degrees + 2, points, bits)
        return [value / as_ball(point) for value, point in zip(found, points, strict=True)]

    def finite_until(self, rule: PiecewiseRule) -> Expr | None:
        end = 4 * exponential_rate(rule)
        return Rational(1) if end == oo or accurate(end) > 1 else end or None

    def rational_difference(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> Expr | None:
        first, second = (laurent_excess(each, self.degrees(n) + 2) for each in (rule, other))
        if first is None or second is None:
            return None
        share = Rational(self.degrees(n), n)
        return sympy.Add(*(share * (first.get(k, 0) - second.get(k, 0)) * S**k for k in {*first, *second}))

    def central_risk(self, phi: Expr, degrees: int) -> Expr | None:
        return central_risk(phi, degrees)

    @property
    def law(self) -> type[Density]:
        return Scaled

    def share(self, segment: Segment, degrees: int, point: Fraction, bits: int) -> arb:
        return segment.mean(Scaled if point else Flat, degrees, point, bits)

    def log_front(self, degrees: int, point: Fraction) -> arb:
        return degrees * (as_ball(point) / 2).log() / 2 - (arb(degrees) / 2).lgamma() if point else arb(0)

    def coordinate(self, point: Fraction) -> arb:
        return as_ball(point)

    def slope_at_start(self, segment: Segment, degrees: int, bits: int) -> arb:
        front = self.log_front(degrees, self.space.start)
        return degrees * super().slope_at_start(segment, degrees, bits) * (-front).exp()

    def converges_at(self, d: Difference, end: Fraction | None) -> bool:
        assert end is not None
        size = lead(d.tail, oo).monomial * (Scaled if end else Flat)(d.degrees, [end]).floor()
        return d.tail == 0 or (size.trend < 0 and size.parts[0][0] >= 0)


@dataclass(frozen=True)
class Maritz(EmpiricalBayes):
    """The delete rule of Li (1981), (1.50) and (1.51): min(1, (n-1)/S), with S from the other observations.

    A rule of the usual kind keeps its usual risk here, so that a witness can order the two.
    """

    leaves_one_out = True

    def cut(self, phi: Expr, n: int) -> PiecewiseRule:
        return cut(sympy.Min(1, (n - 1) / S, evaluate=False) if phi == MARITZ else phi, n)

    def risks(self, phi: Expr, n: int, points: Sequence[Fraction], bits: int) -> list[arb]:
        if phi != MARITZ:
            return super().risks(phi, n, points, bits)
        if n < 2:
            raise InputError("maritz needs n of at least 2")
        # The factor is independent of its observation, so the mean of (phi - w)^2 / w is on n - 1 degrees.
        rule = self.cut(phi, n)
        return accurately(lambda some, goal: self.integrals(rule, n - 3, some, goal), n, list(points), bits)

    def difference(
        self, rule: PiecewiseRule, other: PiecewiseRule, n: int, less: Expr | int = 0
    ) -> Difference:
        """The risk of the delete rule less 1, which is the mean of phi^2/w - 2 phi on m = n - 1 degrees.

        With b = m/2, the mean of h/w is that of S^(1-b)/2 times the integral of h(s) s^(b-1) up to S.
        """
        if less or [piece.formula for piece in other.pieces] != [0]:
            raise Unresolved("maritz can be proved minimax, but only refuted against other rules")
        m, b = sympy.Integer(n - 1), Rational(n - 1, 2)
        kink = Point(m)
        fall = (S / m) ** (2 - b)
        gain = sympy.log(S / m) if b == 2 else (1 - fall) / (b - 2)
        beyond = m**2 / (2 * S) * (fall / b + gain) - 2 * m / S
        pieces = Piece(ZERO, kink, n * (S / m - 2)), Piece(kink, INFINITY, n * beyond)
        origin = "The risk less 1 is E D(S) / n, where S sums the squares of the other n - 1 observations."
        return Difference(n - 1, merged(part for piece in pieces for part in segments_of(piece)), origin)

    def is_tied(self, rule: PiecewiseRule, other: PiecewiseRule, n: int) -> bool:
        return False


@lru_cache(maxsize=256)
def laurent_excess(rule: PiecewiseRule, degrees: int) -> dict[int, Fraction] | None:
    """The coefficient of each power of w in the excess risk, if the rule is a sum of terms c S^k."""
    formula = rule.pieces[0].formula
    if len(rule.pieces) > 1 or formula.has(sympy.Function):
        return None
    powers = [term.as_coeff_exponent(S) for term in sympy.Add.make_args(formula)]
    if not all(c.is_Rational and k.is_Integer for c, k in powers):
        return None
    terms = laurent_terms((formula - w) ** 2 / w).items()
    risk = sympy.expand(sympy.Add(*(c * moment(k, sympy.Integer(degrees)) for k, c in terms)))
    return {
        int(k): Fraction(c.p, c.q) for c, k in (t.as_coeff_exponent(w) for t in sympy.Add.make_args(risk))
    }
