"""The compound risk of normal means: the mean squared error per component, at a fixed theta."""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx
from sympy import Expr, Rational

from symbolic.symbols import S
from verify.interval.density import Density, as_ball
from verify.interval.monomials import Monomial
from verify.interval.pieces import Piece, PiecewiseRule
from verify.interval.quadrature import means
from verify.models.growth import growth
from verify.models.normal_means.densities import Noncentral
from verify.models.normal_means.empirical_bayes import EmpiricalBayes
from verify.models.normal_means.ties import central_risk
from verify.models.risk_model import RiskModel
from verify.models.theory import CompoundTheory, Theory


@dataclass(frozen=True)
class Compound(RiskModel):
    """S is noncentral chi-square, with the parameter L = |theta|^2."""

    @property
    def theory(self) -> Theory:
        return CompoundTheory()

    @property
    def weaker(self) -> RiskModel | None:
        return EmpiricalBayes(self.subspace) if self.within is None else None

    @property
    def law(self) -> type[Density]:
        return Noncentral

    def integrals(self, rule: PiecewiseRule, degrees: int, points: list[Fraction], bits: int) -> list[arb]:
        """With k = 1 - phi the loss is k^2 S - 2 k X.theta + L, and the mean of k X.theta is L times that
        of k on two more degrees of freedom. This needs no smoothness."""
        kept = [Piece(low, high, 1 - formula) for low, high, formula in rule.pieces if formula != 1]
        squares = [Piece(low, high, formula**2 * S) for low, high, formula in kept]
        bits += int(max(points)).bit_length()  # terms of size L cancel
        with ctx.workprec(ctx.prec + int(max(points)).bit_length()):
            moved = [p for p in points if p]
            cross = dict(zip(moved, means(kept, Noncentral, degrees + 2, moved, bits), strict=True))
            first = means(squares, Noncentral, degrees, points, bits)
            return [
                (v + as_ball(p) * (1 - 2 * cross.get(p, 0))) / degrees
                for v, p in zip(first, points, strict=True)
            ]

    def finite_until(self, rule: PiecewiseRule) -> Expr | None:
        """The density is about exp(sqrt(L S) - S/2), so what counts is the rule beside exp(S/4)."""
        rest = growth(rule).monomial * Monomial.of(1, Fraction(-1, 4))
        level, exponent = rest.parts[0] if rest.parts else (0, Rational(0))
        return None if level > Fraction(1, 2) else 4 * exponent**2 if level == Fraction(1, 2) else Rational(0)

    def central_risk(self, phi: Expr, degrees: int) -> Expr | None:
        return central_risk(phi, degrees)
