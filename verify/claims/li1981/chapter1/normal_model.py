"""Li (1981), Section 1.2: the normal model and its risk formula."""

from collections.abc import Iterator
from functools import partial

from mpmath import mpf
from sympy import Eq, Function, Implies, Interval, Lambda, Le, Not, Rational, Symbol, exp, gamma, oo

from symbolic.symbols import S, n, theta, w, x
from verify.claims.li1981.chapter1.model import (
    UNIT,
    Ex,
    T,
    chi_square,
    component_risk,
    component_rule,
    d,
    envelope,
    excess,
    marginal,
    over_S,
    over_sample,
    overall_risk,
    phi,
    phi_1,
    prior,
    shrinking,
    squares,
)
from verify.claims.li1981.chapter1.sampling import (
    HALF_LINE,
    OBSERVED,
    POSTERIOR,
    SAMPLES,
    bayes_theorem,
    exchangeable,
    gamma_density,
    normal_marginal,
    past_is_a_law,
    y,
)
from verify.ledger.claim import Statement, claim, definition
from verify.ledger.evidence import Evidence
from verify.ledger.sampled import compare
from verify.reference import normal_means
from verify.tactics.language import All, Finite, FromLeft, FromRight, Lim, Mean, Normal, Same
from verify.tactics.lemmas import law, theorem
from verify.tactics.proof import Proof
from verify.tactics.risks import is_primitive, sure

psi = Function("psi")
k = Symbol("k", integer=True, nonnegative=True)

james_stein = definition(
    "1.7",
    "James-Stein's rule t^1 is (1 - phi_1) X: it shrinks every observation by (n - 2)/S, where S is the sum"
    " of their squares.",
    Eq(phi_1, phi_1.body, evaluate=False),
    reading="partial",
)

normal_family = definition(
    "1.9",
    "X is N(theta, 1), and the prior G_w is N(0, (1 - w)/w) for 0 < w <= 1. G_1 is the point mass at 0.",
    Eq(prior(w), prior.body, evaluate=False),
    reading="reconstructed",
    note="Example 2.1 repeats the family legibly.",
)


@claim(
    "1.10/regret",
    "The risk of any rule d is 1 - w, plus its mean squared distance from (1 - w) X.",
    Same(component_risk(d(x), w), 1 - w + Mean((d(x) - (1 - w) * x) ** 2, x, marginal(w))),
    {w: UNIT},
    expect="proved",
    reading="reconstructed",
)
def regret(p: Proof) -> None:
    loss, distance = (d(x) - theta) ** 2, (d(x) - (1 - w) * x) ** 2
    given_x = bayes_theorem.at(F=Lambda((x, theta), loss))
    p.chain(
        p.formula.lhs,
        ("=", Mean(Mean(loss, x, Normal(theta, 1)), theta, prior(w)), "The mean loss", component_risk),
        ("=", Mean(Mean(loss, theta, POSTERIOR), x, OBSERVED), "Given X first", given_x),
        ("=", Mean(distance + 1 - w, x, OBSERVED), "Squared bias plus the posterior variance"),
        ("=", 1 - w + Mean(distance, x, OBSERVED), "The variance is constant"),
        ("=", p.formula.rhs, "That is the marginal law", normal_marginal.at(f=Lambda(x, distance))),
    )


@claim(
    "1.10",
    "The Bayes rule against G_w is (1 - w) x: that is the posterior mean, and no rule has a smaller risk. The"
    " marginal variance of X is 1/w.",
    [
        Eq(component_rule(x, w), (1 - w) * x),
        Implies(Finite(component_risk(d(x), w)), Le(component_risk((1 - w) * x, w), component_risk(d(x), w))),
        Eq(Mean((y - Mean(y, y, marginal(w))) ** 2, y, marginal(w)), 1 / w),
    ],
    {w: UNIT, x: Interval(-oo, oo)},
    expect="proved",
    reading="reconstructed",
    note="Inferred from its use in (1.23).",
)
def bayes_rule(p: Proof) -> None:
    posterior_mean, least, variance = p.formulas
    with p.suppose(w < 1) as q:
        q.have(posterior_mean, "Complete the square in theta", by=component_rule)
    with p.suppose(Eq(w, 1)) as q:
        q.have(posterior_mean, "The prior is a point mass", by=[component_rule, law("point mass")])
    p.have(Eq(component_risk((1 - w) * x, w), 1 - w), "The risk of that rule", by=component_risk)
    p.have(least, "Any other adds a mean square", by=regret)
    p.have(variance, "X is marginally N(0, 1/w)", by=normal_marginal)


@claim(
    "1.11",
    "The Bayes envelope is 1 - w.",
    Eq(envelope(w), 1 - w),
    {w: UNIT},
    expect="proved",
    reading="reconstructed",
    note="Table 1.1 confirms the value; that it bore this number is a guess.",
)
def normal_envelope(p: Proof) -> None:
    at_theta = (1 - w) ** 2 + w**2 * theta**2
    loss = Mean(((1 - w) * x - theta) ** 2, x, Normal(theta, 1))
    p.chain(
        envelope(w),
        ("=", Mean(loss, theta, prior(w)), "The mean loss of (1.10)", envelope, component_risk, bayes_rule),
        ("=", Mean(at_theta, theta, prior(w)), "Variance plus squared bias"),
        ("=", 1 - w, "The prior variance is (1 - w)/w"),
    )


shrinking_rule = definition(
    "1.12",
    "The rules considered shrink X_n by a factor phi that estimates w. Ex(phi) is the excess risk"
    " R_n(w, t) - R(w) of such a rule t.",
    Eq(Ex(phi), excess.body, evaluate=False),
    reading="reconstructed",
)


def from_the_loss(_: Statement) -> Iterator[Evidence]:
    def factor(S: mpf) -> mpf:
        return (25 - 7 * S + S**2) / 50

    def by_formula(n: int, w: mpf) -> mpf:
        return normal_means.excess_risk(factor, n, w)

    points = [{n: 2, w: 1}, {n: 7, w: Rational(1, 3)}, {n: 40, w: Rational(1, 1000)}]
    by_loss = partial(normal_means.excess_from_loss, factor, 2)
    yield compare("The mean loss of a quadratic factor, against the formula", by_loss, by_formula, points)


@claim(
    "1.13",
    "The excess risk of a shrinking factor phi(S) is the first mean below. For a factor psi that depends in"
    " any way on X_n and on the earlier squares T, it is the second.",
    [
        Same(Ex(phi), over_S((phi(S) - w) ** 2 * S) / n),
        Same(
            overall_risk(shrinking(psi(x, T)), n, w) - envelope(w), over_sample((psi(x, T) - w) ** 2 * x**2)
        ),
    ],
    SAMPLES,
    expect="proved",
    reading="reconstructed",
    note="Inferred from its use in (1.39), (1.43) and (1.52).",
    evidence=from_the_loss,
)
def risk_formula(p: Proof) -> None:
    past, rule = squares(n - 1, w), (1 - psi(x, T)) * x
    loss = Mean(Mean((rule - theta) ** 2, x, Normal(theta, 1)), theta, prior(w))
    distance = Mean((rule - (1 - w) * x) ** 2, x, marginal(w))
    p.use(past_is_a_law)
    with p.fix(psi(x, T)) as q:
        with q.fix(T) as s:
            given_past = s.have(
                Same(loss, 1 - w + distance),
                "Given the past",
                by=[regret.at(d=Lambda(x, rule)), component_risk],
            )
        any_factor = q.chain(
            p.formulas[1].lhs,
            (
                "=",
                Mean(loss, T, past) - (1 - w),
                "The mean loss, less (1.11)",
                overall_risk,
                component_risk,
                normal_envelope,
            ),
            ("=", Mean(1 - w + distance, T, past) - (1 - w), "The distance from the Bayes rule", given_past),
            ("=", p.formulas[1].rhs, "That distance is (psi - w) X_n"),
        )
    p.use(any_factor.at(psi=Lambda((x, T), psi(x, T))))
    of_S = any_factor.at(psi=Lambda((x, T), phi(x**2 + T)))
    p.chain(
        Ex(phi),
        ("=", over_sample((phi(S) - w) ** 2 * x**2), "With phi(S) for psi", excess, of_S),
        (
            "=",
            p.formula.rhs,
            "Each square is on average S/n",
            exchangeable.at(f=Lambda(y, (phi(y) - w) ** 2)),
        ),
    )


@claim(
    "1.13/shifted",
    "Equally, the excess risk is the mean squared error of phi(S), over w, when w S is chi-square on n + 2"
    " degrees of freedom.",
    Same(Ex(phi), over_S((phi(S) - w) ** 2, n + 2) / w),
    SAMPLES,
    expect="proved",
    reading="reconstructed",
)
def shifted_formula(p: Proof) -> None:
    p.chain(
        Ex(phi),
        ("=", over_S((phi(S) - w) ** 2 * S) / n, "By (1.13)", risk_formula),
        ("=", p.formula.rhs, "S times one density is a multiple of the other", law("gamma density")),
    )


slope = Function("phi'")
EDGE = S * gamma_density(S, n / 2, w / 2) * phi(S)


@claim(
    "1.13/stein",
    "Equally, the excess risk is w plus the mean of a function that is free of w, if phi is absolutely"
    " continuous, phi, phi^2 S and S phi' have finite means, and S phi(S) times the density of S vanishes at"
    " 0 and at infinity.",
    Implies(
        All(
            is_primitive(phi(S), slope(S)),
            *(Finite(over_S(each)) for each in (phi(S), phi(S) ** 2 * S, S * slope(S))),
            *(Eq(Lim(EDGE, S, end), 0) for end in (FromRight(0), FromLeft(oo))),
        ),
        Eq(Ex(phi), w + over_S(sure(phi(S), slope(S))) / n),
    ),
    SAMPLES,
    expect="reduced",
    reading="reconstructed",
    note="Stein's form, which the thesis does not use.",
)
def stein_formula(p: Proof) -> None:
    weight, vanishing = S * gamma_density(S, n / 2, w / 2), 2 * S * slope(S) + (n - w * S) * phi(S)
    parts = weight * slope(S) + weight.diff(S) * phi(S)
    with p.showing(p.formula) as q:
        bound = Lambda(S, phi(S) ** 2 * S + S)
        q.use(law("domination where defined", M=chi_square(n, w), g=Lambda(S, S * phi(S)), h=bound))
        q.have(Eq(over_S(vanishing), 2 * over_S(S * slope(S)) + n * over_S(phi(S)) - w * over_S(S * phi(S))))
        q.chain(over_S(vanishing), ("=", 2 * Mean(parts, S, HALF_LINE), "A derivative", law("gamma density")))
        functions = {"f": Lambda(S, phi(S)), "g": Lambda(S, weight), "h": Lambda(S, slope(S))}
        q.use(theorem("Integration by parts", a=0, b=0, rate=Lambda(S, weight.diff(S)), **functions))
        q.have(Eq(over_S(vanishing), 0), "By parts")
        q.have(p.formula.args[1], "Subtract twice that from (1.13)", by=risk_formula)


@claim(
    "1.13/moments",
    "For n > 2k the k-th inverse moment of S is w^k/((n - 2)(n - 4)...(n - 2k)); otherwise it is infinite.",
    [
        Implies(n > 2 * k, Eq(over_S(S**-k), (w / 2) ** k * gamma(n / 2 - k) / gamma(n / 2))),
        Implies(n <= 2 * k, Not(Finite(over_S(S**-k)))),
    ],
    {k: Interval(0, oo), **SAMPLES},
    expect="proved",
    reading="reconstructed",
)
def inverse_moments(p: Proof) -> None:
    euler = Mean(S ** (n / 2 - k - 1) * exp(-w * S / 2), S, HALF_LINE)
    p.chain(
        over_S(S**-k),
        ("=", (w / 2) ** (n / 2) / gamma(n / 2) * euler, "The density of S", law("gamma density")),
    )
    p.by(law("Euler's gamma integral", a=n / 2 - k, r=w / 2), reason="Euler's integral, which needs n/2 > k")
