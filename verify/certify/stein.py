"""A difference of risks as the mean of one function D(S), cut into stretches of one sign."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

import sympy
from flint import arb
from sympy import Expr, Rational, oo

from symbolic.normal_means.stein import sure
from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.density import Density
from verify.interval.evaluators import at
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import Monomial
from verify.interval.pieces import Piece, PiecewiseRule, among, overlay
from verify.interval.points import INFINITY, ZERO, Point, sign_at
from verify.interval.quadrature import means
from verify.interval.sign_tables import chart
from verify.models.normal_means.densities import Flat


@dataclass
class Segment:
    """Adjacent parts of D that share a sign. A mass (s, m) is a point mass s m(s) at S = s."""

    sign: int
    low: Point
    high: Point
    pieces: list[Piece] = field(default_factory=list)
    masses: list[tuple[Point, Expr]] = field(default_factory=list)

    def mean(self, law: type[Density], degrees: int, parameter: Fraction, bits: int) -> arb:
        """The size of this segment's share in the mean of D."""
        (total,) = means(self.pieces, law, degrees, [parameter], bits)
        for point, mass in self.masses:
            s = point.ball()
            total += law(degrees, [parameter]).sums([s.log()], [arb(1)], [at(mass, s)])[0]
        return (self.sign * total).nonnegative_part()

    def __str__(self) -> str:
        word = "positive" if self.sign > 0 else "negative"
        return f"{word} on ({self.low}, {self.high})" if self.pieces else f"a {word} mass at {self.low}"


@dataclass(frozen=True)
class Difference:
    """The first risk less the second is the mean of D(S)/n, where S has ``degrees`` degrees of freedom."""

    degrees: int
    segments: list[Segment]
    origin: str

    def describe(self) -> list[str]:
        lines = [self.origin]
        pieces = [piece for segment in self.segments for piece in segment.pieces]
        if len({piece.formula for piece in pieces}) == 1 and sympy.count_ops(pieces[0].formula) < 25:
            formula = pieces[0].formula
            tidied = sympy.factor(formula) if formula.is_rational_function(S) else sympy.expand_mul(formula)
            lines.append(f"Where it is not zero, D(S) = {spelled(tidied)}.")
        signs = "; ".join(map(str, self.segments))
        return [*lines, f"Apart from zeros, D is {signs}." if signs else "D is zero for every S."]

    def converges_at_limit(self) -> bool:
        """Whether D S^(n/2 - 1) is integrable, so that its mean over w^(n/2) has a limit at w = 0."""
        tails = [p for segment in self.segments for p in segment.pieces if p.high is INFINITY]
        sizes = [
            lead(tail.formula, oo).monomial * Flat(self.degrees, [Fraction(0)]).floor() for tail in tails
        ]
        return all(size.trend < 0 and size.parts[0][0] >= 0 for size in sizes)


def difference(rule: PiecewiseRule, other: PiecewiseRule, n: int) -> Difference:
    """Stein's identity for two rules of finite risk."""
    for each in (rule, other):
        edge = lead(each.pieces[0].formula, ZERO.exact).monomial * Monomial.of(0, Fraction(-n, 2))
        if each.poles or edge.trend >= 0:
            raise Unresolved("Stein's identity needs a rule that has no pole, with S^(n/2) phi -> 0 at 0")
    parts: list[Segment] = []
    switches, before = rule.switches + other.switches, None
    for low, high, phi, psi in overlay(rule.pieces, other.pieces):
        if before is not None and among(low, switches):
            mass = -4 * (phi - psi - before)
            parts.append(Segment(sign_at(mass, low), low, low, masses=[(low, mass)]))
        parts += _charted(Piece(low, high, sure(phi, n) - sure(psi, n)))
        before = phi - psi
    origin = (
        "By Stein's identity the first risk less the second is E D(S) / n, where D is the difference of "
        "the two rules' S phi^2 - 2n phi - 4S phi', with a point mass at each jump."
    )
    return Difference(n, _merged(parts), origin)


def maritz_difference(n: int) -> Difference:
    """The risk of the delete rule less 1, which is the mean of phi^2/w - 2 phi on m = n - 1 degrees.

    With b = m/2, the mean of h/w is that of S^(1-b)/2 times the integral of h(s) s^(b-1) up to S.
    """
    m, b = sympy.Integer(n - 1), Rational(n - 1, 2)
    kink = Point(m)
    fall = (S / m) ** (2 - b)
    gain = sympy.log(S / m) if b == 2 else (1 - fall) / (b - 2)
    beyond = m**2 / (2 * S) * (fall / b + gain) - 2 * m / S
    parts = [*_charted(Piece(ZERO, kink, n * (S / m - 2))), *_charted(Piece(kink, INFINITY, n * beyond))]
    origin = "The risk less 1 is E D(S) / n, where S sums the squares of the other n - 1 observations."
    return Difference(n - 1, _merged(parts), origin)


def _charted(piece: Piece) -> list[Segment]:
    spans = chart(piece.formula, piece.low, piece.high)
    return [Segment(sign, low, high, [Piece(low, high, piece.formula)]) for low, high, sign in spans]


def _merged(parts: Iterable[Segment]) -> list[Segment]:
    merged = []
    for sign, group in groupby((part for part in parts if part.sign), key=lambda part: part.sign):
        run = list(group)
        pieces, masses = [p for part in run for p in part.pieces], [m for part in run for m in part.masses]
        merged.append(Segment(sign, run[0].low, run[-1].high, pieces, masses))
    return merged
