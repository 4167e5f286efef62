"""The quantities and ranges that recur in Li (1981), Chapter I."""

from typing import Any

from flint import arb
from sympy import Expr, Function, Interval, Max, Min, Poly, Rational, Symbol, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import normal_density, normal_parameters
from symbolic.symbols import S, n, theta, w, x
from verify.certify.outcome import Verdict
from verify.interval.balls import ball
from verify.interval.truncated_gamma import posterior_mean
from verify.ledger.claim import Claim, Statement
from verify.ledger.evidence import Evidence, Theorem, outcome_of, settles
from verify.ledger.exact import holds
from verify.ledger.notation import Quantity
from verify.models.normal_means.risks import excess_risk

POSITIVE = Interval.open(0, oo)
NONNEGATIVE = Interval(0, oo)
REAL = Interval(-oo, oo)
UNIT = Interval.Lopen(0, 1)
OPEN_UNIT = Interval.open(0, 1)

TINY = Rational(1, 10**12)

w_hat = Quantity("w_hat", r"\hat{w}")
X_n = Quantity("X_n")
phi = Symbol("phi", real=True)


def from_n(least: int) -> Domain:
    """Every n from ``least`` on, and every w in (0, 1]."""
    return Domain({n: Interval(least, oo), w: UNIT})


def excess(rule: str, tex: str | None = None) -> Quantity:
    """The excess risk R_n(w, t) - R(w) of the rule t."""
    return Quantity(f"Ex({rule})", rf"\mathrm{{Ex}}({tex or rule})")


def risk_points(least: int) -> list[dict]:
    """Where closed forms meet their integrals: n least, usual and large; w at 1 and near 0."""
    return [{n: least, w: 1}, {n: least, w: TINY}, {n: least + 17, w: Rational(1, 3)}, {n: 10_000, w: 1}]


class Mean(Function):
    """An expectation, for display. A check reads what is inside it."""

    nargs = 1
    is_real = True

    def _latex(self, printer: Any) -> str:
        return rf"\mathrm{{E}}\left[{printer._print(self.args[0])}\right]"

    def _sympystr(self, printer: Any) -> str:
        return f"E[{printer._print(self.args[0])}]"


def inside(expression: Expr) -> Expr:
    """``expression`` with each expectation replaced by the function that it averages."""
    return expression.replace(Mean, lambda function: function)


def rhs(of: Claim, part: int = 0) -> Expr:
    """The right side of another claim's formula, for a claim that rests on it."""
    return of.statement.formulas[part].rhs


def may_bound_a_risk(s: Statement) -> Evidence:
    return settles(
        holds("An excess risk is never negative, so neither is a bound", s.formula.rhs, ">=", 0, s.domain)
    )


def certified_mean(n: Expr | int, alpha: Expr | int, S: Expr | int) -> arb:
    """A ball around w_hat under the Beta(alpha, 1) prior."""
    return posterior_mean(ball(Rational(n, 2) + alpha), ball(Rational(S)))


def engine_risk(rule: Expr | str, n: Expr | int, w: Expr | int, digits: int = 12) -> arb:
    """A ball around the excess risk, from the engine of ``ebverify risk``."""
    return excess_risk(rule, int(n), Rational(w), digits).ball


def engine_agrees(what: str, verdict: Verdict) -> Evidence:
    """A verdict of ``ebverify certify``, as evidence."""
    outcome = outcome_of({"holds": True, "fails": False}.get(verdict.verdict))
    return Evidence("enclosure", f"{what}, by the certifier", outcome, detail=(verdict.method,))


STEIN = Theorem(
    "Stein's lemma",
    "If X is N(theta, I) and g is weakly differentiable with integrable partial derivatives, then"
    " E (X - theta).g(X) = E div g(X).",
)

slope = Quantity("phi'", r"\phi'")
t, mu = symbols("t mu", real=True)
spread = Symbol("v", nonnegative=True)


def stein_integrand(factor: Expr, derivative: Expr) -> Expr:
    """What Stein's lemma adds to the compound risk 1 of X, from g = phi X: (|g|^2 - 2 div g) / n."""
    return (factor**2 * S - 2 * (n * factor + 2 * S * derivative)) / n


def posterior_of_theta() -> tuple[Expr, Expr]:
    """The mean and variance of theta given X = x, for w < 1."""
    return normal_parameters(normal_density(x, theta, 1) * normal_density(theta, 0, (1 - w) / w), theta)


def posterior_average(quadratic: Expr, variable: Symbol = theta) -> Expr:
    """The mean of a quadratic in ``variable``, under any law with mean mu and variance v."""
    moments = (1, mu, mu**2 + spread)
    return sum(coefficient * moments[power] for (power,), coefficient in Poly(quadratic, variable).terms())


def clipped(factor: Expr) -> Expr:
    return Max(Min(factor, 1), 0)
