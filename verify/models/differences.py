"""A difference of risks as the mean of one function D(S), cut into segments of one sign."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

import sympy
from flint import arb
from sympy import Expr

from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.density import Density
from verify.interval.evaluators import at
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, Point
from verify.interval.quadrature import means
from verify.interval.sign_tables import sign_table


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
    """The first risk less the second is the mean of D(S)/n, where S has ``degrees`` degrees of freedom.

    ``origin`` is the sentence that says why, and ``identity`` its name.
    """

    degrees: int
    segments: list[Segment]
    origin: str
    identity: str = "Stein's identity"

    @property
    def tail(self) -> Expr:
        """The formula for D at all large S."""
        pieces = (piece for segment in self.segments for piece in segment.pieces)
        return next((piece.formula for piece in pieces if piece.high is INFINITY), sympy.S.Zero)

    def describe(self) -> list[str]:
        lines = [self.origin]
        pieces = [piece for segment in self.segments for piece in segment.pieces]
        if len({piece.formula for piece in pieces}) == 1 and sympy.count_ops(pieces[0].formula) < 25:
            formula = pieces[0].formula
            tidied = sympy.factor(formula) if formula.is_rational_function(S) else sympy.expand_mul(formula)
            lines.append(f"Where it is not zero, D(S) = {spelled(tidied, self.degrees)}.")
        signs = "; ".join(map(str, self.segments))
        return [*lines, f"Apart from zeros, D is {signs}." if signs else "D is zero for every S."]


def segments_of(piece: Piece) -> list[Segment]:
    spans = sign_table(piece.formula, piece.low, piece.high)
    return [Segment(sign, low, high, [Piece(low, high, piece.formula)]) for low, high, sign in spans]


def merged(parts: Iterable[Segment]) -> list[Segment]:
    """The parts without those that are zero, and with neighbours of one sign joined."""
    joined = []
    for _, group in groupby((part for part in parts if part.sign), key=lambda part: part.sign):
        run = list(group)
        pieces, masses = [p for part in run for p in part.pieces], [m for part in run for m in part.masses]
        joined.append(replace(run[0], high=run[-1].high, pieces=pieces, masses=masses))
    return joined
