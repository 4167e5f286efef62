"""Examples 2.1 to 2.4 of Li (1981): each component and prior, and what is printed of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sympy import (
    Basic,
    Eq,
    Expr,
    Interval,
    Piecewise,
    Rational,
    S,
    Symbol,
    exp,
    factorial,
    gamma,
    log,
    oo,
    pi,
    sqrt,
)

from symbolic.examples import BERNOULLI_BETA, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA, a, alpha0
from symbolic.families.family import Family
from symbolic.symbols import theta, x
from verify.claims.li1981.chapter2.analysis import i
from verify.claims.li1981.chapter2.model import marginal_of, risk_of, rule_of, w, w0
from verify.claims.li1981.chapter2.sampling_model import K
from verify.tactics.language import All, Beta, Counting, Gamma, Lebesgue, Normal
from verify.tactics.quantities import define

HALF = Rational(1, 2)
LINE, HALF_LINE, OPEN_UNIT = Lebesgue(-oo, oo), Lebesgue(0, oo), Interval.open(0, 1)


class Bound:
    """A quantity whose last arguments are the example's constants. A proof cites it to open it."""

    def __init__(self, quantity: Any, constants: list[Symbol]) -> None:
        self._quantity, self._constants, self.definition = quantity, constants, quantity.definition

    def __call__(self, *arguments: Any) -> Expr:
        return self._quantity(*arguments, *self._constants)


@dataclass(frozen=True, eq=False)
class Example:
    """Only ``density``, ``base`` and ``prior`` enter the definitions. The rest gets proved."""

    number: int
    says: str
    family: Family
    """The same family as the library declares it."""
    density: Expr
    """Of x given theta, against ``base``."""
    base: Basic
    prior: Basic
    marginal: Expr
    rule: Expr
    envelope: Expr
    divergence: Expr
    exponential: tuple[Expr, Expr, Expr, Expr]
    """c(w), Q(w), T(x) and b(x) of (2.19)."""
    factors: tuple[Expr, Expr, int, Expr]
    """phi_i(x), psi_i(w) and p of (2.12), and a bound on the psi_i."""
    prior_density: tuple[Expr, Basic]
    """With the interval that it is on."""
    cases: tuple[Basic, ...] = ()
    """Where the integrals over theta are worked out apart."""
    legible: bool = True

    @property
    def id(self) -> str:
        return f"example-2.{self.number}"

    @property
    def place(self) -> int:
        """In a list with one entry for each example."""
        return self.number - 1

    @property
    def heading(self) -> str:
        return f"Example 2.{self.number} ({self.family.name})"

    @property
    def omega(self) -> Interval:
        return self.family.omega

    def domain(self, *points: Symbol) -> dict[Symbol, Interval]:
        return {**self.family.constants, **dict.fromkeys(points, self.omega)}

    def _define(self, letter: str, names: list[Symbol], body: Expr, says: str, closed: Expr | None) -> Bound:
        constants = [each for each in self.family.constants if body.has(each)]
        name = self.family.name.partition("-")[0]
        quantity = define(
            f"{letter}_{name}",
            [*names, *constants],
            body,
            tex=rf"{letter}_{{\mathrm{{{name}}}}}",
            implicit=constants,
            says=f"{says} in Example 2.{self.number}.",
            computed_as=closed,
        )
        return Bound(quantity, constants)

    @cached_property
    def h(self) -> Any:
        return self._define(
            "h", [x, w], marginal_of(self.density, self.prior), "The marginal density", self.marginal
        )

    @cached_property
    def d(self) -> Any:
        return self._define(
            "d", [x, w], rule_of(self.density, self.prior), "The posterior mean (2.10)", self.rule
        )

    @cached_property
    def R(self) -> Any:
        risk = risk_of((self.d(x, w) - theta) ** 2, self.density, self.base, self.prior)
        return self._define("R", [w], risk, "The squared error of the posterior mean", None)

    def K(self, at: Expr = w) -> Expr:
        return K(at, w0, self.h(x, w), self.base)


def within(values: Interval, point: Expr = w) -> Basic:
    low = point > values.start if values.left_open else point >= values.start
    if values.end == oo:
        return low
    return All(low, point < values.end if values.right_open else point <= values.end)


_odds, _shape = w / (1 - w), alpha0 * (1 - w) / w
_ways = gamma(alpha0 + x) / (gamma(alpha0) * factorial(x))

normal = Example(
    1,
    "X is N(theta, 1), and theta is N(0, (1 - w)/w).",
    NORMAL,
    exp(-((x - theta) ** 2) / 2) / sqrt(2 * pi),
    LINE,
    Normal(0, (1 - w) / w),
    marginal=sqrt(w / (2 * pi)) * exp(-w * x**2 / 2),
    rule=(1 - w) * x,
    envelope=1 - w,
    divergence=(w / w0 - 1 - log(w / w0)) / 2,
    exponential=(sqrt(w / (2 * pi)), w, -(x**2) / 2, S.One),
    factors=(x, 1 - w, 1, S.One),
    prior_density=(exp(-_odds * theta**2 / 2) * sqrt(_odds / (2 * pi)), LINE),
    cases=(w < 1, Eq(w, 1)),
    legible=False,
)
poisson = Example(
    2,
    "X is Poisson(theta), and theta is gamma with the shape alpha_0 and the scale w/(1 - w).",
    POISSON_GAMMA,
    theta**x * exp(-theta) / factorial(x),
    Counting(0, oo),
    Gamma(alpha0, 1 / _odds),
    marginal=_ways * w**x * (1 - w) ** alpha0,
    rule=(alpha0 + x) * w,
    envelope=alpha0 * w**2 / (1 - w),
    divergence=alpha0 * (log((1 - w0) / (1 - w)) + w0 / (1 - w0) * log(w0 / w)),
    exponential=((1 - w) ** alpha0, log(w), x, _ways),
    factors=(alpha0 + x, w, 1, S.One),
    prior_density=(theta ** (alpha0 - 1) * exp(-theta / _odds) / (gamma(alpha0) * _odds**alpha0), HALF_LINE),
    legible=False,
)
bernoulli = Example(
    3,
    "X is Bernoulli(theta), and theta is Beta(alpha_0, alpha_0 (1 - w)/w).",
    BERNOULLI_BETA,
    theta**x * (1 - theta) ** (1 - x),
    Counting(0, 1),
    Beta(alpha0, _shape),
    marginal=w**x * (1 - w) ** (1 - x),
    rule=(alpha0 + x) * w / (alpha0 + w),
    envelope=alpha0 * w**2 * (1 - w) / (alpha0 + w) ** 2,
    divergence=w0 * log(w0 / w) + (1 - w0) * log((1 - w0) / (1 - w)),
    exponential=(1 - w, log(_odds), x, S.One),
    factors=(alpha0 + x, w / (alpha0 + w), 1, S.One),
    prior_density=(
        theta ** (alpha0 - 1)
        * (1 - theta) ** (_shape - 1)
        * gamma(alpha0 / w)
        / (gamma(alpha0) * gamma(_shape)),
        Lebesgue(0, 1),
    ),
    cases=(Eq(x, 0), Eq(x, 1)),
)
uniform = Example(
    4,
    "X is uniform on (0, theta), and theta is gamma with the shape 2 and the scale 1/w.",
    UNIFORM_GAMMA,
    Piecewise((1 / theta, x < theta), (0, True)),
    HALF_LINE,
    Gamma(2, w),
    marginal=w * exp(-w * x),
    rule=x + 1 / w,
    envelope=1 / w**2,
    divergence=w / w0 - 1 - log(w / w0),
    exponential=(w, w, -x, S.One),
    factors=((2 - i) * x + i - 1, 2 - i + (i - 1) / w, 2, 1 + 1 / a),
    prior_density=(w**2 * theta * exp(-w * theta), HALF_LINE),
)
ALL = (normal, poisson, bernoulli, uniform)


def example_of(id: str) -> Example:
    """A file of claims names its examples so, since a claim is found by searching files for its id."""
    return next(example for example in ALL if example.id == id)
