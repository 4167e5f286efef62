"""Li (1981), Section 1.2: the posterior of w under a Beta prior, which is a gamma law cut off at 1."""

from sympy import Eq, Expr, Gt, Interval, Lambda, Le, Lt, Symbol, exp, lowergamma, oo, pi

from symbolic.symbols import S, alpha, n, w
from verify.claims.li1981.chapter1.model import (
    a,
    beta_mean,
    likelihood,
    posterior_mean,
    truncated_mean,
    w_hat,
)
from verify.claims.li1981.chapter1.posterior import is_prior
from verify.ledger.claim import claim
from verify.tactics.language import Beta, Lebesgue, Mean, Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

s, y = Symbol("s", positive=True), Symbol("y", positive=True)
POSITIVE = Interval.open(0, oo)
SHAPES = {a: POSITIVE, S: POSITIVE}
BETA = {alpha: POSITIVE, n: Interval(1, oo), S: POSITIVE}
SHAPE = n / 2 + alpha
"""The posterior density of w is proportional to w^(SHAPE - 1) exp(-w S/2) on (0, 1)."""
mu = truncated_mean(a, S)


def unnormalised(shape: Expr) -> Expr:
    return w ** (shape - 1) * exp(-w * S / 2)


def over_unit(function: Expr) -> Expr:
    return Mean(function, w, Lebesgue(0, 1))


mass = define(
    "I",
    [a, S],
    over_unit(unnormalised(a)),
    says="The integral that makes w^(a - 1) exp(-w S/2) a density on (0, 1).",
    domain=SHAPES,
    computed_as=(2 / S) ** a * lowergamma(a, S / 2),
)


def riccati_slope(mean: Expr, shape: Expr) -> Expr:
    """The derivative of the posterior mean in S, in terms of the mean itself."""
    return (mean**2 - mean) / 2 + (shape - (shape + 1) * mean) / S


beta_is_a_prior = claim(
    "1.26/prior",
    "Beta(alpha, 1) is a prior on (0, 1], so all that holds under every prior holds under it.",
    is_prior(Beta(alpha, 1)),
    {alpha: POSITIVE},
    expect="proved",
)


@claim(
    "1.26/integral",
    "The unnormalised posterior has a finite, positive integral.",
    [Gt(mass(a, S), 0), Le(exp(-S / 2) / a, mass(a, S)), Le(mass(a, S), 1 / a)],
    SHAPES,
    expect="proved",
)
def mass_bounds(p: Proof) -> None:
    p.chain(
        over_unit(unnormalised(a)),
        ("<=", over_unit(w ** (a - 1)), "The exponential is at most 1"),
        ("=", 1 / a, "The integral of a power"),
    )
    p.chain(
        over_unit(unnormalised(a)),
        (">=", over_unit(exp(-S / 2) * w ** (a - 1)), "It is least at w = 1"),
        ("=", exp(-S / 2) / a, "The integral of a power"),
    )
    p.have(Eq(mass(a, S), over_unit(unnormalised(a))), "By definition", by=mass)


@claim(
    "1.26/by-parts",
    "Integration by parts relates the integrals for a and a + 1.",
    Eq(a * mass(a, S) - S * mass(a + 1, S) / 2, exp(-S / 2)),
    SHAPES,
    expect="proved",
)
def by_parts(p: Proof) -> None:
    slope = a * unnormalised(a) - S * unnormalised(a + 1) / 2
    for shape in (a, a + 1):
        p.have(Gt(over_unit(unnormalised(shape)), 0), by=[mass_bounds.at(a=shape), mass])
    p.have(Eq(over_unit(slope), p.formula.lhs), "Both integrals are finite", by=mass)
    p.use(
        law("fundamental theorem", f=Lambda(w, slope), g=Lambda(w, unnormalised(a + 1)), low=0, high=1),
    )
    p.have(Eq(over_unit(slope), exp(-S / 2)), "The integrand is the derivative of w^a exp(-w S/2)")


@claim(
    "1.26/mean",
    "The mean of the posterior is a ratio of two such integrals. It lies in (0, 1), and below 2 a/S.",
    [
        Eq(mu, mass(a + 1, S) / mass(a, S)),
        Eq(S * mu, 2 * a - 2 * exp(-S / 2) / mass(a, S)),
        Gt(mu, 0),
        Lt(mu, 1),
        Lt(S * mu, 2 * a),
    ],
    SHAPES,
    expect="proved",
)
def mean_formulas(p: Proof) -> None:
    p.use(mass_bounds)
    p.use(mass_bounds.at(a=a + 1))
    p.have(p.formulas[0], "By definition", by=[truncated_mean, mass])
    p.have(Lt(mass(a + 1, S), mass(a, S)), "Since w < 1", by=mass)
    p.have(p.formulas[1], "By parts", by=by_parts.at(a=a))


@claim(
    "1.26/beta",
    "Under the Beta(alpha, 1) prior, the posterior mean of w is the mean of that density with a = n/2 +"
    " alpha.",
    [Eq(w_hat, truncated_mean(SHAPE, S)), Gt(w_hat, 0), Lt(w_hat, 1), Lt(S * w_hat, n + 2 * alpha)],
    BETA,
    expect="proved",
)
def beta_is_truncated(p: Proof) -> None:
    for power in (0, 1):
        p.use(mass_bounds.at(a=SHAPE + power))
        joint = w**power * likelihood(w, n, S)
        p.chain(
            Mean(joint, w, Beta(alpha, 1)),
            ("=", over_unit(joint * alpha * w ** (alpha - 1)), "The prior's density", law("beta density")),
            ("=", alpha * mass(SHAPE + power, S) / (2 * pi) ** (n / 2), "Collect the powers of w", mass),
        )
    p.use(mean_formulas.at(a=SHAPE))
    p.have(p.formula, "The constants cancel", by=[beta_mean, posterior_mean])


@claim(
    "1.26/integral-slope",
    "The integral of the unnormalised posterior may be differentiated in S under the sign.",
    Eq(Slope(mass(a, S), S, S), -mass(a + 1, S) / 2),
    SHAPES,
    expect="proved",
)
def mass_slope(p: Proof) -> None:
    plain = y ** (a - 1) * exp(-y / 2)
    area = Mean(plain, y, Lebesgue(0, s))
    with p.fix(s) as q:
        q.use(mass_bounds.at(S=s))
        scaling = {"g": Lambda(w, w * s), "h": Lambda(y, y / s), "start": 0, "stop": s}
        q.use(law("change of variable", f=Lambda(y, plain), low=0, high=1, **scaling))
        scaled = q.have(Eq(mass(a, s), area / s**a), "Put y for w s", by=mass)
    p.use(scaled.at(S))
    p.use(scaled.at(S + 1))
    p.use(law("slope of an integral", f=Lambda(y, plain), low=0, c=S, d=1))
    p.use(law("derivatives agree", f=Lambda(s, mass(a, s)), g=Lambda(s, area / s**a), c=S, d=S))
    p.use(mass_bounds)
    p.chain(
        p.formula.lhs,
        ("=", (exp(-S / 2) - a * mass(a, S)) / S, "By the fundamental theorem of calculus"),
        ("=", p.formula.rhs, "By parts", by_parts.at(a=a)),
    )


@claim(
    "1.26/slope",
    "The mean of the posterior solves a Riccati equation in S.",
    Eq(Slope(mu, S, S), riccati_slope(mu, a)),
    SHAPES,
    expect="proved",
)
def riccati(p: Proof) -> None:
    first, second, third = (mass(a + j, S) for j in range(3))
    with p.fix(s) as q:
        q.have(Eq(truncated_mean(a, s), mass(a + 1, s) / mass(a, s)), by=mean_formulas.at(S=s))
    p.use(law("derivatives agree", f=Lambda(S, mu), g=Lambda(S, second / first), c=S, d=S))
    for shape in (a, a + 1):
        for known in (mass_bounds, mass_slope, by_parts):
            p.use(known.at(a=shape))
    p.chain(
        p.formula.lhs,
        ("=", (mu**2 - third / first) / 2, "The quotient rule"),
        ("=", p.formula.rhs, "By parts, twice"),
    )


SLOPE = riccati_slope(w_hat, SHAPE)
EDGE_DENSITY = SHAPE - S * w_hat / 2
"""The f of Li (1981), (1.44), which is the posterior density at w = 1."""


@claim(
    "1.26/beta-slope",
    "So does the posterior mean under the Beta(alpha, 1) prior.",
    Eq(Slope(w_hat, S, S), SLOPE),
    BETA,
    expect="proved",
)
def beta_slope(p: Proof) -> None:
    with p.fix(s) as q:
        q.have(Eq(beta_mean(s, n, alpha), truncated_mean(SHAPE, s)), by=beta_is_truncated.at(S=s))
    p.use(law("derivatives agree", f=Lambda(S, w_hat), g=Lambda(S, truncated_mean(SHAPE, S)), c=S, d=S))
    p.by(riccati.at(a=SHAPE), reason="With a = n/2 + alpha")
