"""X is N(theta, sigma^2 I), and V / sigma^2 is an independent chi-square on m degrees of freedom.

A rule is a function of the ratio S/V, so its risk over sigma^2 depends only on L = |theta|^2 / sigma^2.
Once a rule has been read, V is set to 1, and S stands for that ratio.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy
from flint import arb
from sympy import Basic, Expr, Rational, Symbol, gamma
from sympy.core.relational import Relational

from symbolic.errors import InputError
from symbolic.normal_means.stein import power_terms, slope
from symbolic.rules.constants import substituted
from symbolic.rules.functions import KINKED, Where
from symbolic.rules.grammar import Vocabulary
from symbolic.symbols import S, V
from verify.interval.density import Density
from verify.interval.pieces import PiecewiseRule
from verify.models.inputs import Rule
from verify.models.mixtures import compound_risks
from verify.models.risk_model import Powers, RiskModel
from verify.models.theory import Theory, UnknownVarianceTheory
from verify.models.unknown_variance.density import ratio_law


@dataclass(frozen=True)
class UnknownVariance(RiskModel):
    df: int = 1

    labels = ("|θ|²/σ²", "risk per component, over σ²")

    @property
    def name(self) -> str:
        return f"{super().name}, with the variance estimated on {self.df} degrees of freedom"

    @property
    def theory(self) -> Theory:
        return UnknownVarianceTheory(self.df)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.subspace, self.df)

    def factor(self, rule: Rule, n: int | None = None, constants: Iterable[str | Symbol] = ()) -> Expr:
        phi = super().factor(rule, n, constants)
        if _degree(phi) != 0:
            raise InputError("with --df a rule must be written as a function of S/V, such as min(1, 2*V/S)")
        return substituted(phi, {V: sympy.S.One})

    def sure(self, phi: Expr, n: Any) -> Expr:
        """Stein's identity in X, and then E h(V) V / sigma^2 = E[m h + 2V h'] for the term in phi^2."""
        cross = 2 * self.degrees(n) * phi + 4 * S * slope(phi)
        return (self.df - 2) * S * phi**2 - 4 * S**2 * phi * slope(phi) - cross

    def jump(self, before: Expr, after: Expr) -> Expr:
        return super().jump(before, after) - 2 * S * (after**2 - before**2)

    def powers(self, n: Any) -> Powers:
        m = sympy.S(self.df)
        return super().powers(n)._replace(finite_at_infinity=m / 4, unbiased_at_infinity=(m - 2) / 4)

    @property
    def origin(self) -> str:
        degrees = f"(n - {self.subspace})" if self.subspace else "n"
        return (
            "Write S for S/V. By Stein's identity and its like for V, the first risk less the second is "
            "E D(S) / n, where D is the difference of the two rules' "
            f"(m - 2) S phi^2 - 4S^2 phi phi' - 2{degrees} phi - 4S phi', with a point mass at each jump."
        )

    @property
    def law(self) -> type[Density]:
        return ratio_law(self.df)

    def size(self, n: int) -> int:
        return n + self.df + 4

    def integrals(self, rule: PiecewiseRule, degrees: int, points: list[Fraction], bits: int) -> list[arb]:
        return compound_risks(rule, ratio_law(self.df), degrees, points, bits)

    def central_risk(self, phi: Expr, degrees: int) -> Expr | None:
        """From the moments of the ratio, for a sum of powers."""
        terms, b, c = power_terms((phi - 1) ** 2), Rational(degrees, 2) + 1, Rational(self.df, 2)
        if terms is None or any(rate != 0 or not -b < p < c for _, p, rate in terms):
            return None
        if all(p.is_Integer for _, p, _ in terms):
            return sympy.Add(*(k * sympy.rf(b, p) * sympy.rf(c, -p) for k, p, _ in terms))
        if self.size(degrees) > 2000:
            return None  # the exact numbers would be huge
        return sympy.Add(*(k * gamma(b + p) * gamma(c - p) / (gamma(b) * gamma(c)) for k, p, _ in terms))


def _degree(node: Basic) -> Expr | None:
    """The k for which scaling both S and V by t scales ``node`` by t^k; None if its form shows none."""
    if not node.has(S, V):
        return sympy.S.Zero
    if node in (S, V):
        return sympy.S.One
    degrees = [_degree(argument) for argument in node.args if argument != 0]  # zero has every degree
    if None in degrees:
        return None
    if node.is_Mul:
        return sympy.expand(sympy.Add(*degrees))
    if node.is_Pow and not node.exp.has(S, V):
        return degrees[0] * node.exp
    if node.func is Where:
        degrees = degrees[1:] or [sympy.S.Zero]
    if isinstance(node, Relational):
        return sympy.S.Zero if len(set(degrees)) == 1 else None
    if node.is_Add or node.func in (*KINKED, Where):
        return degrees[0] if len(set(degrees)) == 1 else None
    return sympy.S.Zero if set(degrees) == {0} else None
