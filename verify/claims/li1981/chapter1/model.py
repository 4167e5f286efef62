"""The definitions of Li (1981), Chapter I. Every claim about normal means is proved from these."""

from typing import Any

from flint import arb, ctx
from sympy import Basic, Expr, Function, Interval, Lambda, Max, Min, Rational, Symbol, exp, oo, pi

from symbolic.families.laws import normal_density
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, alpha, n, theta, w, x
from verify.interval import truncated_gamma
from verify.interval.balls import ball
from verify.models.normal_means.risks import excess_risk
from verify.tactics.language import Beta, Gamma, Lebesgue, Mean, Measure, Mixture, Normal, SumOfDraws
from verify.tactics.quantities import Defined, define

T = Symbol("T", real=True)
"""The sum of the squares of the first n - 1 observations. The last is x, so that S is x^2 + T."""
a = Symbol("a", positive=True)
d, phi, t = Function("d"), Function("phi"), Function("t")
Lambda_ = Measure("Lambda")
UNIT = Interval.Lopen(0, 1)

prior = define(
    "G",
    [w],
    Normal(0, (1 - w) / w),
    says="The prior of each mean theta. At w = 1 it is the point mass at 0.",
)
marginal = define(
    "H",
    [w],
    Mixture(Normal(theta, 1), theta, prior(w)),
    says="The law of one observation: N(theta, 1), with theta drawn from the prior.",
    computed_as=Normal(0, 1 / w),
)
squares = define(
    "Q",
    [n, w],
    SumOfDraws(x**2, x, marginal(w), n),
    says="The law of the sum of the squares of n independent observations.",
)
chi_square = define(
    "chi2",
    [n, w],
    Gamma(n / 2, w / 2),
    tex=r"\chi^2",
    says="The law of S when w S is chi-square on n degrees of freedom.",
)


def over_S(function: Expr, degrees: Expr = n) -> Expr:
    """The mean of a function of S, when w S is chi-square."""
    return Mean(function, S, chi_square(degrees, w))


def over_sample(function: Expr) -> Expr:
    """The mean of a function of the last observation x, of T, and of S = x^2 + T."""
    return Mean(Mean(function.subs(S, x**2 + T), x, marginal(w)), T, squares(n - 1, w))


_density = normal_density(x, theta, 1)
component_rule = define(
    "d_w",
    [x, w],
    Mean(theta * _density, theta, prior(w)) / Mean(_density, theta, prior(w)),
    implicit=[w],
    says="The posterior mean of theta, given one observation x.",
    domain={w: UNIT, x: Interval(-oo, oo)},
    computed_as=(1 - w) * x,
)
component_risk = define(
    "r",
    [d(x), w],
    Mean(Mean((d(x) - theta) ** 2, x, Normal(theta, 1)), theta, prior(w)),
    implicit=[w],
    says="The squared error of the rule d, averaged over x given theta and then over the prior.",
)
envelope = define(
    "R",
    [w],
    component_risk(component_rule(x, w), w),
    says="The Bayes envelope: the risk of the posterior mean, which by (1.10) no rule improves on.",
    domain={w: UNIT},
    computed_as=1 - w,
)
overall_risk = define(
    "R_n",
    [t(x, T), n, w],
    Mean(component_risk(t(x, T), w), T, squares(n - 1, w)),
    implicit=[n, w],
    says="The empirical Bayes risk (1.3) of a rule t that sees the past through its sum of squares T.",
)


def shrinking(factor: Expr) -> Lambda:
    """The rule (1 - factor) x, for a factor in x, T and S."""
    return Lambda((x, T), (1 - factor.subs(S, x**2 + T)) * x)


def formula_of(expression: Expr) -> Expr:
    """The expression with each quantity in it written out, as the numerical engine takes a rule."""

    def written(call: Any) -> Expr:
        body = call.body if call.computed_as is None else call.computed_as
        return formula_of(body.xreplace(dict(zip(call.parameters, call.args, strict=True))))

    return expression.replace(lambda part: isinstance(part, Defined), written)


def _enclosed_excess(factor: Lambda, n: Expr, w: Any) -> arb:
    if isinstance(w, arb):  # the engine takes points, not boxes
        return arb("nan")
    return excess_risk(formula_of(factor(S)), int(n), w, min(ctx.dps, 20)).ball


excess = define(
    "Ex",
    [phi(S), n, w],
    overall_risk(shrinking(phi(S)), n, w) - envelope(w),
    tex=r"\mathrm{Ex}",
    implicit=[n, w],
    says="The excess risk R_n - R(w) of the rule (1 - phi(S)) X_n.",
    computed_as=over_S((phi(S) - w) ** 2, n + 2) / w,
    enclosed_by=_enclosed_excess,
)


def Ex(factor: Any) -> Expr:
    return excess(factor, n, w)


def _factor(j: int, body: Expr, says: str) -> Expr:
    return define(f"phi_{j}", [S, n], body, implicit=[S, n], says=says)(S, n)


phi_1 = _factor(1, (n - 2) / S, "James-Stein's shrinking factor (1.7).")
phi_2 = _factor(2, phi_1 - 2 * (n - 6) / S**2, "The shrinking factor of the second rule (1.15).")
phi_3 = _factor(3, phi_2 - 2 * (n - 10) ** 2 / S**3, "The shrinking factor of the third rule (1.18).")
phi_4 = _factor(
    4,
    phi_3 - 2 * (n - 14) * (n**2 - 28 * n + 188) / S**4,
    "The shrinking factor of the fourth rule (1.19).",
)
NESTED = {1: phi_1, 2: phi_2, 3: phi_3, 4: phi_4}

_u = Symbol("u", real=True)
clip = define("clip", [_u], Max(Min(_u, 1), 0), tex=r"\mathrm{clip}", says="The nearest point of [0, 1].")

_total = Symbol("S", real=True)  # the law of a sum of squares is a law on the whole line
likelihood = define(
    "L",
    [w, n, _total],
    (w / (2 * pi)) ** (n / 2) * exp(-w * _total / 2),
    implicit=[n, _total],
    says="The joint density of n independent N(0, 1/w) observations whose squares add to S.",
)
posterior_mean = define(
    "w_Lambda",
    [Lambda_, n, _total],
    Mean(w * likelihood(w, n, _total), w, Lambda_) / Mean(likelihood(w, n, _total), w, Lambda_),
    tex=r"\hat{w}_\Lambda",
    implicit=[Lambda_, n, _total],
    says="The posterior mean of w under the prior Lambda, given all n observations.",
)


def _power_mean(power: Basic) -> Expr:
    return Mean(w**power * exp(-w * S / 2), w, Lebesgue(0, 1))


def _ball(value: Any) -> arb:
    return value if isinstance(value, arb) else ball(Rational(value))


def _enclosed_mean(a: Any, S: Any) -> arb:
    return truncated_gamma.posterior_mean(_ball(a), _ball(S))


truncated_mean = define(
    "mu",
    [a, S],
    _power_mean(a) / _power_mean(a - 1),
    says="The mean of the density proportional to w^(a - 1) exp(-w S/2) on (0, 1).",
    domain={a: Interval.open(0, oo), S: Interval.open(0, oo)},
    computed_as=PosteriorMean(a, S),
    enclosed_by=_enclosed_mean,
)
beta_mean = define(
    "w_hat",
    [S, n, alpha],
    posterior_mean(Beta(alpha, 1), n, S),
    tex=r"\hat{w}",
    implicit=[S, n, alpha],
    says="The posterior mean of w under the prior Beta(alpha, 1).",
    domain={n: Interval(1, oo), alpha: Interval.open(0, oo), S: Interval.open(0, oo)},
    computed_as=truncated_mean(n / 2 + alpha, S),
    enclosed_by=lambda S, n, alpha: _enclosed_mean(_ball(n) / 2 + _ball(alpha), S),
)
w_hat = beta_mean(S, n, alpha)
