"""Li (1981), Section 1.2: the posterior of w under any prior, and how it depends on S."""

from sympy import Abs, Eq, Expr, Function, Gt, Implies, Interval, Lambda, Le, Symbol, exp, log, oo, pi

from symbolic.symbols import n, w, x
from verify.claims.li1981.chapter1.model import (
    Lambda_,
    T,
    a,
    chi_square,
    likelihood,
    marginal,
    over_sample,
    posterior_mean,
    squares,
)
from verify.claims.li1981.chapter1.sampling import (
    HALF,
    SAMPLES,
    law_of_squares,
    no_draws,
    normal_marginal,
    past_is_a_law,
)
from verify.ledger.claim import claim
from verify.tactics.language import All, ForAll, Inside, IsProbability, Mean, Normal, Same, Slope
from verify.tactics.lemmas import Lemma, law, theorem
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

# The law of a sum of squares is a law on the whole line, so the lemmas here are stated for every real S.
S, s, v = (Symbol(name, real=True) for name in "Ssv")
h = Symbol("h", nonnegative=True)
f, F = Function("f"), Function("F")
TANGENT = law("exp is above its tangent")
SIZES = {n: Interval(1, oo)}

is_prior = define(
    "prior",
    [Lambda_],
    All(IsProbability(Lambda_), ForAll(v, Implies(Inside(v, Lambda_), All(v > 0, v <= 1)))),
    tex=r"\mathrm{prior}",
    says="Lambda is a probability law on (0, 1].",
)
PRIOR = is_prior(Lambda_)


def over_prior(function: Expr) -> Expr:
    return Mean(function, w, Lambda_)


def weight(power: Expr, total: Expr = S) -> Expr:
    return w**power * exp(-w * total / 2)


def mean_at(total: Expr) -> Expr:
    return posterior_mean(Lambda_, n, total)


def under_w_1(function: Expr) -> Expr:
    """The mean of a function of x and T when w = 1, so that the observations are standard normal."""
    return Mean(Mean(function, x, Normal(0, 1)), T, squares(n - 1, 1))


def agreeing(measure: Expr, name: Symbol, first: Expr, second: Expr) -> Lemma:
    return law("integrands agree", M=measure, f=Lambda(name, first), g=Lambda(name, second))


def ratio(size: Expr, total: Expr) -> Expr:
    """The likelihood of w over that of 1, for so many observations with this sum of squares."""
    return w ** (size * HALF) * exp((1 - w) * total / 2)


TOTAL = x**2 + T
RATIO = ratio(n, TOTAL)


@claim(
    "1.25/likelihood",
    "L is the likelihood of w: a mean over the observations at any w is the mean at w = 1, weighted by"
    " L(w)/L(1).",
    [
        Same(over_sample(F(x, T)), under_w_1(F(x, T) * RATIO)),
        Eq(RATIO, likelihood(w, n, TOTAL) / likelihood(1, n, TOTAL)),
    ],
    SAMPLES,
    expect="proved",
)
def likelihood_ratio(p: Proof) -> None:
    given_past = Mean(F(x, T) * ratio(1, x**2), x, Normal(0, 1))
    last_sides = Mean(F(x, T), x, marginal(w)), given_past
    with p.fix(T) as q:
        q.chain(
            last_sides[0],
            ("=", Mean(F(x, T), x, Normal(0, 1 / w)), "The marginal law", normal_marginal),
            ("=", given_past, "The ratio of two normal densities", law("normal density")),
        )
    for at in (w, 1):
        p.use(past_is_a_law.at(w=at))
    here, there, weighted = squares(n - 1, w), squares(n - 1, 1), f(T) * ratio(n - 1, T)
    with p.showing(ForAll(f(T), Same(Mean(f(T), T, here), Mean(weighted, T, there))), f(T)) as past:
        with past.suppose(n >= 2) as q:
            q.chain(
                Mean(f(T), T, here),
                ("=", Mean(f(T), T, chi_square(n - 1, w)), "The earlier squares", law_of_squares.at(n=n - 1)),
                ("=", Mean(weighted, T, chi_square(n - 1, 1)), "Two gamma densities", law("gamma density")),
                ("=", Mean(weighted, T, there), "The squares at w = 1", law_of_squares.at(n=n - 1, w=1)),
            )
        with past.suppose(n < 2) as q:
            q.have(Eq(n, 1))
            for at, function in ((w, f(T)), (1, weighted)):
                q.have(IsProbability(marginal(at)), by=normal_marginal.at(w=at))
                q.chain(
                    Mean(function, T, squares(n - 1, at)),
                    ("=", Mean(function, T, squares(0, at)), "There is no past"),
                    ("=", f(0), "So T is 0", no_draws.at(M=marginal(at))),
                )
    p.chain(
        p.formula.lhs,
        ("=", Mean(given_past, T, here), "The last observation", agreeing(here, T, *last_sides)),
        (
            "=",
            Mean(given_past * ratio(n - 1, T), T, there),
            "The others",
            past.result.at(Lambda(T, given_past)),
        ),
        ("=", p.formula.rhs, "The two ratios multiply"),
    )


@claim(
    "1.25/integrals",
    "Under every prior the integrals in (1.25) are finite and positive.",
    Implies(PRIOR, Gt(over_prior(weight(a)), 0)),
    expect="proved",
)
def finite_integrals(p: Proof) -> None:
    with p.showing(p.formula) as q:
        with q.fix(w, given=w <= 1) as r:
            r.have(Le(w**a, 1), by=TANGENT.at(a=-a * log(w)))
            r.have(Le(exp(-w * S / 2), exp(Abs(S) / 2)), by=TANGENT.at(a=(Abs(S) + w * S) / 2))
        q.have(Le(over_prior(weight(a)), exp(Abs(S) / 2)), "The integrand is bounded")
        q.have(Gt(over_prior(weight(a)), 0), "It is positive")


UPPER, LOWER = over_prior(weight(n / 2 + 1)), over_prior(weight(n / 2))


@claim(
    "1.25",
    "The posterior mean of w depends on the observations through S alone. It lies in (0, 1].",
    Implies(PRIOR, All(Eq(mean_at(S), UPPER / LOWER), Gt(mean_at(S), 0), Le(mean_at(S), 1))),
    SIZES,
    expect="proved",
    reading="partial",
)
def posterior_mean_formula(p: Proof) -> None:
    with p.showing(p.formula) as q:
        for power, integral in ((0, LOWER), (1, UPPER)):
            q.use(finite_integrals.at(a=n / 2 + power))
            joint = over_prior(w**power * likelihood(w, n, S))
            q.have(Eq(joint, integral / (2 * pi) ** (n / 2)), "Take the constant out")
        q.have(Eq(mean_at(S), UPPER / LOWER), "Bayes' rule", by=posterior_mean)
        q.have(Le(UPPER, LOWER), "Since w is at most 1")


def know_posterior(p: Proof, total: Expr, powers: int = 2) -> None:
    """Bring in (1.25) at this sum of squares, and that the first few posterior moments are finite."""
    for power in range(powers):
        p.use(finite_integrals.at(a=n / 2 + power, S=total))
    p.use(posterior_mean_formula.at(S=total))


@claim(
    "remark-1.1/decreasing",
    "Under every prior the posterior mean of w never rises with S.",
    Implies(PRIOR, Le(mean_at(S + h), mean_at(S))),
    SIZES,
    expect="proved",
    reading="partial",
)
def mean_decreases(p: Proof) -> None:
    before, after = (w - v) * weight(n / 2), (w - v) * weight(n / 2, S + h)
    tilt, mean = Le(after, exp(-v * h / 2) * before), mean_at(S)
    with p.showing(
        ForAll(v, ForAll(w, tilt)), v, w, reason="The factor exp(-w h/2) falls as w grows"
    ) as tilted:
        for case, side in ((w >= v, 1), (w < v, -1)):
            with tilted.suppose(case) as q:
                q.have(tilt, by=TANGENT.at(a=side * (w - v) * h / 2))
    with p.showing(p.formula) as q:
        know_posterior(q, S)
        know_posterior(q, S + h)
        q.chain(
            over_prior(weight(n / 2 + 1, S + h)) - mean * over_prior(weight(n / 2, S + h)),
            ("=", over_prior(after.subs(v, mean)), "Take v for the mean at S"),
            ("<=", exp(-mean * h / 2) * (UPPER - mean * LOWER), "Integrate that", tilted.result.at(mean)),
            ("=", 0, "By (1.25)"),
        )


posterior_variance = define(
    "V_Lambda",
    [Lambda_, n, S],
    over_prior((w - mean_at(S)) ** 2 * weight(n / 2)) / LOWER,
    tex=r"V_\Lambda",
    implicit=[Lambda_, n, S],
    says="The posterior variance of w under the prior Lambda.",
)


@claim(
    "remark-1.1/integrals",
    "Each integral in (1.25) has minus half the next as its derivative in S.",
    Implies(PRIOR, Eq(Slope(over_prior(weight(a)), S, S), -over_prior(weight(a + 1)) / 2)),
    expect="reduced",
)
def integral_slope(p: Proof) -> None:
    with p.showing(p.formula) as q:
        for power, total in ((a, S), (a + 1, S), (a + 1, S - 1)):
            q.use(finite_integrals.at(a=power, S=total))
        bounded = {"F": Lambda((w, s), weight(a, s)), "h": Lambda(w, weight(a + 1, S - 1)), "c": S, "d": 1}
        q.use(theorem("Differentiation under the integral", M=Lambda_, **bounded))
        q.have(p.formula.args[1], "Differentiate under the integral")


@claim(
    "remark-1.1/slope",
    "Under every prior the derivative of the posterior mean in S is minus half the posterior variance.",
    Implies(PRIOR, Eq(Slope(mean_at(S), S, S), -posterior_variance(Lambda_, n, S) / 2)),
    SIZES,
    expect="reduced",
    reading="partial",
    note="Under a Beta prior this makes it the solution of a Riccati equation: see beyond/riccati.",
)
def mean_slope(p: Proof) -> None:
    second = over_prior(weight(n / 2 + 2))
    with p.showing(p.formula) as q:
        know_posterior(q, S, powers=3)
        with q.fix(s) as r:
            r.use(posterior_mean_formula.at(S=s))
        q.use(law("derivatives agree", f=Lambda(S, mean_at(S)), g=Lambda(S, UPPER / LOWER), c=S, d=1))
        for power in (n / 2, n / 2 + 1):
            q.use(integral_slope.at(a=power))
        q.chain(
            Slope(mean_at(S), S, S),
            ("=", -(second / LOWER - mean_at(S) ** 2) / 2, "The quotient rule"),
            ("=", -posterior_variance(Lambda_, n, S) / 2, "Expand the square", posterior_variance),
        )
