"""What is known of each model at every n at once. Each ``RiskModel`` has one of these as its ``theory``.

``degrees`` is that of S, and may hold symbols.
"""

from dataclasses import dataclass
from typing import ClassVar

from sympy import Expr, Integer, Mul, Rational

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.normal_means.stein import without_mean
from symbolic.rules.constants import substituted
from symbolic.symbols import S


@dataclass(frozen=True)
class Theory:
    """A model of which nothing more is known."""

    name: ClassVar[str] = ""
    """The name under which the kernel has the model's risk and its theorems."""
    identity: ClassVar[str] = "Stein's identity"
    basic_laws: ClassVar[str] = ""
    """The laws that ``moment`` is taken under, as a phrase in t."""
    admissibility: ClassVar[tuple[str, str] | None] = None
    """If the admissible rules are those of normal means with a known variance: the theorem, and its text."""

    def moment(self, power: int, degrees: Expr, t: Expr) -> tuple[Expr, list[Expr]] | None:
        """The mean of S^power under basic law number t >= 0, and what must be positive for it to exist.

        Every law of S is a mixture of the basic laws, and number 0 is the law at the closed end.
        """
        return None

    def at_closed_end(self, function: Expr, degrees: Expr) -> tuple[Expr, list[Expr]]:
        """A simpler function with the same mean at the closed end, and what must be positive for that."""
        return function, []

    def sure_at_zero(self, phi: Expr, degrees: Expr) -> Expr:
        """For counts, the unbiased estimate at S = 0."""
        raise NotImplementedError

    def tail_margin(self, power: Expr, degrees: Expr) -> Expr:
        """Unless this is negative, a function that ends as S^power has means of its last sign far out."""
        return Integer(1)


@dataclass(frozen=True)
class CompoundTheory(Theory):
    name = "normal means"
    basic_laws = "the central chi-square law on 2t more degrees of freedom"
    admissibility = (
        "Brown's theorem",
        "By Brown's theorem a generalised Bayes rule of bounded risk, whose marginal density is m(S), is "
        "admissible if the integral of 1/(S^(n/2) m) diverges at infinity.",
    )

    def moment(self, power: int, degrees: Expr, t: Expr) -> tuple[Expr, list[Expr]]:
        return Integer(2) ** power * _rising(degrees / 2 + t, power), [degrees / 2 + power]

    def at_closed_end(self, function: Expr, degrees: Expr) -> tuple[Expr, list[Expr]]:
        means = function.atoms(PosteriorMean)
        found = without_mean(function, means.pop(), degrees, Integer(1)) if len(means) == 1 else None
        return found or (function, [])


@dataclass(frozen=True)
class EmpiricalBayesTheory(CompoundTheory):
    name = "empirical Bayes"
    basic_laws = "the law of S at w = 1/(1 + t)"
    admissibility = (
        "uniqueness of the Bayes rule",
        "The loss is strictly convex, so a Bayes rule for a prior on w is unique, and hence admissible, if "
        "its integrated excess risk is finite. At the edge of that range, and for not shrinking at n <= 2, "
        "Blyth's limiting argument gives the same.",
    )

    def moment(self, power: int, degrees: Expr, t: Expr) -> tuple[Expr, list[Expr]]:
        return (2 * (1 + t)) ** power * _rising(degrees / 2, power), [degrees / 2 + power]

    def tail_margin(self, power: Expr, degrees: Expr) -> Expr:
        """As w tends to 0 the density flattens to S^(n/2 - 1), against which the tail must diverge."""
        return power + degrees / 2


@dataclass(frozen=True)
class UnknownVarianceTheory(Theory):
    df: int

    name = "unknown variance"
    basic_laws = "the central law of S/V, with 2t more degrees of freedom in S"

    def moment(self, power: int, degrees: Expr, t: Expr) -> tuple[Expr, list[Expr]]:
        half = Rational(self.df, 2)
        value = _rising(degrees / 2 + t, power) * _rising(half, -power) if power < half else Integer(0)
        return value, [degrees / 2 + power, half - power]


@dataclass(frozen=True)
class PoissonTheory(Theory):
    name = "Poisson means"
    identity = "the Poisson identity"

    def sure_at_zero(self, phi: Expr, degrees: Expr) -> Expr:
        first = substituted(phi, {S: Integer(1)})
        return degrees * first * (first - 2)


def _rising(start: Expr, count: int) -> Expr:
    """gamma(start + count) / gamma(start)."""
    if count < 0:
        return 1 / _rising(start + count, -count)
    return Mul(*(start + i for i in range(count)))
