"""The compound risk of normal means: the mean squared error per component, at a fixed theta."""

from dataclasses import dataclass
from fractions import Fraction

from flint import arb
from sympy import Expr, Rational

from verify.interval.density import Density
from verify.interval.monomials import Monomial
from verify.interval.pieces import PiecewiseRule
from verify.models.growth import growth
from verify.models.mixtures import compound_risks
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
        return compound_risks(rule, Noncentral, degrees, points, bits)

    def finite_until(self, rule: PiecewiseRule) -> Expr | None:
        """The density is about exp(sqrt(L S) - S/2), so what counts is the rule beside exp(S/4)."""
        rest = growth(rule).monomial * Monomial.of(1, Fraction(-1, 4))
        level, exponent = rest.parts[0] if rest.parts else (0, Rational(0))
        return None if level > Fraction(1, 2) else 4 * exponent**2 if level == Fraction(1, 2) else Rational(0)

    def central_risk(self, phi: Expr, degrees: int) -> Expr | None:
        return central_risk(phi, degrees)
