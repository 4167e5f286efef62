"""Li (1981), Remark 1.3: for n >= 4 + 2 alpha the Bayes rule under a Beta prior has risk below 1."""

from collections.abc import Iterator

from sympy import Eq, Expr, Interval, Lambda, Le, Lt, Piecewise, Symbol, exp, factorial, oo, sqrt

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, alpha, n, theta, w
from verify.certify.verdicts import is_minimax
from verify.claims.certifier_evidence import engine_agrees
from verify.claims.li1981.chapter1.beta_posterior import POSITIVE, SHAPE, SLOPE, beta_is_truncated, beta_slope
from verify.claims.li1981.chapter1.model import (
    UNIT,
    Ex,
    chi_square,
    excess,
    over_S,
    overall_risk,
    shrinking,
    w_hat,
)
from verify.claims.li1981.chapter1.normal_model import normal_envelope, risk_formula
from verify.claims.li1981.chapter1.sampling import HALF_LINE, gamma_density
from verify.interval.balls import ball
from verify.ledger.claim import Statement, claim
from verify.ledger.evidence import Evidence
from verify.ledger.sampled import for_all
from verify.models.normal_means.risks import excess_risk
from verify.tactics.language import (
    All,
    Counting,
    ForAll,
    FromLeft,
    FromRight,
    IsProbability,
    Lim,
    Mean,
    Same,
    Slope,
)
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.risks import (
    compound_risk,
    given_theta,
    noncentral,
    noncentral_density,
    size_of_sure,
    stein,
    sure,
    under_wider_law,
)

EVERY_CASE = {alpha: POSITIVE, n: Interval(1, oo), w: UNIT}
LARGE_N = {alpha: POSITIVE, n: Interval(4 + 2 * alpha, oo)}
RISK = overall_risk(shrinking(w_hat), n, w)
SURE = sure(w_hat, SLOPE)
IN_RANGE = All(w_hat > 0, w_hat < 1, S * w_hat < n + 2 * alpha)


def know_range(p: Proof) -> None:
    """Make the range of w_hat known at every S, without its formula."""
    with p.showing(ForAll(S, IN_RANGE), S, reason="By (1.26)") as q:
        q.use(beta_is_truncated)


@claim(
    "1.28/negative",
    "For n >= 4 + 2 alpha, Stein's estimate of the Bayes rule's gain in risk is negative at every S.",
    Lt(SURE, 0),
    {**LARGE_N, S: POSITIVE},
    expect="proved",
)
def sure_is_negative(p: Proof) -> None:
    r = S * w_hat
    p.use(beta_is_truncated)
    p.chain(
        SURE,
        (
            "=",
            r * (r - 2 * (n - 2)) / S - 4 * (SHAPE - r / 2) * (1 - w_hat),
            "In terms of r = S w_hat and r'",
        ),
        ("<", 0, "r rises, and stays below n + 2 alpha <= 2 (n - 2)"),
    )


@claim(
    "1.26/stein",
    "Stein's estimate is unbiased for the compound risk of the Bayes rule.",
    [
        Eq(compound_risk(w_hat, n, theta), 1 + given_theta(SURE) / n),
        IsProbability(noncentral(n, theta)),
        ForAll(S, noncentral_density(S, n, theta) > 0),
    ],
    {alpha: POSITIVE, n: Interval(2, oo), theta: Interval(0, oo)},
    expect="reduced",
)
def stein_estimate(p: Proof) -> None:
    know_range(p)
    size = under_wider_law(size_of_sure(w_hat, SLOPE))
    p.have(Le(size, 3 * SHAPE + 2), "The factor is bounded, and so is S times its slope")
    p.use(stein(w_hat, SLOPE), by=beta_slope)
    p.by(reason="By Stein's lemma")


def _certified(s: Statement) -> Iterator[Evidence]:
    yield engine_agrees("At n = 6, alpha = 1", is_minimax("bayes(1)", 6, risk="compound"))


@claim(
    "1.26/strawderman",
    "For n >= 4 + 2 alpha the Bayes rule, applied to every component, has compound risk below 1 at every"
    " theta.",
    Lt(compound_risk(w_hat, n, theta), 1),
    {**LARGE_N, theta: Interval(0, oo)},
    expect="reduced",
    evidence=_certified,
    note="The thesis quotes this from Strawderman (1971); here it is derived.",
)
def strawderman(p: Proof) -> None:
    p.use(stein_estimate)
    p.chain(
        p.formula.lhs,
        ("=", 1 + given_theta(SURE) / n, "By Stein's lemma"),
        ("<", 1, "That is the mean of something negative", sure_is_negative),
    )


@claim(
    "1.28/means",
    "w_hat, S w_hat and S w_hat^2 are bounded, and so have finite means.",
    [
        All(over_S(each) > 0, over_S(each) < top)
        for each, top in ((w_hat, 1), (S * w_hat, 2 * SHAPE), (S * w_hat**2, 2 * SHAPE))
    ],
    EVERY_CASE,
    expect="proved",
)
def bounded_means(p: Proof) -> None:
    know_range(p)
    for formula in p.formulas:
        for part in formula.args[::-1]:
            p.have(part, "Take means")


@claim(
    "1.28/by-parts",
    "Integration by parts against the density of S relates those three means.",
    Eq(over_S(S * w_hat**2), (1 + w) * over_S(S * w_hat) + 2 * (alpha + 1) * over_S(w_hat) - 2 * SHAPE),
    EVERY_CASE,
    expect="proved",
)
def slope_by_parts(p: Proof) -> None:
    density, vanishing = gamma_density(S, n / 2, w / 2), 2 * S * SLOPE + (n - w * S) * w_hat
    edge = 2 * S * density
    p.use(bounded_means)
    know_range(p)
    p.have(Eq(over_S(vanishing), p.formula.lhs - p.formula.rhs), "With the slope from the Riccati equation")
    p.have(
        Eq(Mean(vanishing * density, S, HALF_LINE), over_S(vanishing)),
        by=law("gamma density", f=Lambda(S, vanishing), a=n / 2, r=w / 2),
    )
    between = {"f": Lambda(S, 0), "g": Lambda(S, edge * w_hat), "h": Lambda(S, edge)}
    for end in (FromRight(0), FromLeft(oo)):
        p.use(law("squeeze", A=end, d=1, **between))
        p.have(Eq(Lim(edge * w_hat, S, end), 0), "Since 0 < w_hat < 1")
    with p.showing(
        ForAll(S, Eq(Slope(edge * w_hat, S, S), vanishing * density)), S, reason="The product rule"
    ) as q:
        q.use(beta_slope)
    p.use(law("fundamental theorem", f=Lambda(S, vanishing * density), g=between["g"], low=0, high=oo))
    p.have(Eq(over_S(vanishing), 0), "The fundamental theorem of calculus")


@claim(
    "1.28/unbiased",
    "The risk of the Bayes rule is 1 plus the mean of Stein's estimate of its gain, per component.",
    Eq(RISK, 1 + over_S(SURE) / n),
    EVERY_CASE,
    expect="proved",
)
def unbiased(p: Proof) -> None:
    loss, squared = over_S((w_hat - w) ** 2 * S), over_S(S * w_hat**2)
    p.use(bounded_means)
    in_means = squared - 2 * w * over_S(S * w_hat) + n * w
    p.have(Eq(loss, in_means), "Expand the square")
    p.have(
        Eq(over_S(SURE), 2 * over_S(S * w_hat) + 4 * (alpha + 1) * over_S(w_hat) - 4 * SHAPE - squared),
        "And the estimate",
    )
    p.use(slope_by_parts, "By parts")
    p.have(Eq(Ex(w_hat), loss / n), "By (1.13)", by=risk_formula.at(phi=Lambda(S, w_hat)))
    p.have(Eq(RISK, 1 - w + Ex(w_hat)), "By (1.11)", by=[excess, normal_envelope])


def _enclosed_risks(s: Statement) -> Iterator[Evidence]:
    def below_one(alpha: Expr, n: Expr, w: Expr) -> bool:
        return excess_risk(PosteriorMean(n / 2 + alpha, S), int(n), w, 25).ball < ball(w)

    yield for_all(
        "In ball arithmetic", below_one, s.domain.where({alpha: Interval.Lopen(0, 100)}), examples=10
    )


@claim(
    "1.28",
    "For n >= 4 + 2 alpha the Bayes rule has empirical Bayes risk below 1 at every w.",
    Lt(RISK, 1),
    {**LARGE_N, w: UNIT},
    expect="proved",
    evidence=_enclosed_risks,
)
def risk_below_one(p: Proof) -> None:
    p.use(unbiased, "By parts")
    p.have(Lt(over_S(SURE), 0), "That is the mean of something negative", by=sure_is_negative)


Q = Symbol("Q", positive=True)
LENGTH = sqrt((1 - w) / w * Q)
"""The length of n independent means from the prior G_w, when Q is chi-square on n degrees of freedom."""


def over_means(function: Expr) -> Expr:
    return Mean(function, Q, chi_square(n, 1))


@claim(
    "remark-1.3/mixture",
    "Averaged over means that are drawn from the prior, the noncentral density of S is its marginal density.",
    Eq(over_means(noncentral_density(S, n, LENGTH)), gamma_density(S, n / 2, w / 2)),
    {n: Interval(1, oo), w: UNIT, S: POSITIVE},
    expect="proved",
)
def mixed_density(p: Proof) -> None:
    summand, j, naturals = noncentral_density.body.args
    term, marginal = summand.subs(theta, LENGTH), p.formula.rhs
    with p.suppose(w < 1) as q:
        averaged = marginal * exp(-(1 - w) * S / 2) * ((1 - w) * S / 2) ** j / factorial(j)
        q.chain(
            p.formula.lhs,
            ("=", over_means(Mean(term, j, naturals)), "By definition", noncentral_density),
            ("=", Mean(over_means(term), j, naturals), "Tonelli", law("Tonelli")),
            ("=", Mean(averaged, j, naturals), "Euler's integral"),
            ("=", marginal, "The exponential series"),
        )
    with p.suppose(Eq(w, 1)) as q:
        central = summand.subs(theta, 0)
        at_zero = noncentral_density(S, n, 0)
        with q.fix(Q) as r:
            r.have(Same(noncentral_density(S, n, LENGTH), at_zero), "The means are 0")
        q.use(law("first term", a=0, high=oo, f=Lambda(j, central)))
        q.use(law("linearity", 0, M=Counting(1, oo), g=Lambda(j, central)))
        q.have(Eq(at_zero, marginal), "So one term is left", by=noncentral_density)
        q.have(p.formula)


@claim(
    "remark-1.3",
    "If n >= 4 + 2 alpha, the Bayes rule's empirical Bayes risk is below 1 at every w. It is the mean, as the"
    " n means are drawn from the prior, of a compound risk that is below 1.",
    [Eq(RISK, over_means(compound_risk(w_hat, n, LENGTH))), Lt(RISK, 1)],
    {**LARGE_N, w: UNIT},
    expect="reduced",
)
def averaged_compound_risk(p: Proof) -> None:
    gain, density = -SURE / n, noncentral_density(S, n, LENGTH)
    p.use(unbiased)
    p.use(risk_below_one, "By (1.28)")
    with p.showing(ForAll(Q, ForAll(S, density > 0)), Q, S) as q:
        q.use(stein_estimate.at(theta=LENGTH))
    with p.showing(ForAll(S, gain > 0), S) as q:
        q.use(sure_is_negative)
    with p.showing(
        ForAll(Q, Eq(Mean(gain * density, S, HALF_LINE), 1 - compound_risk(w_hat, n, LENGTH))),
        Q,
        reason="Given the means, by Stein's lemma",
    ) as given:
        given.use(stein_estimate.at(theta=LENGTH))
        given.use(law("weighted", M=HALF_LINE, h=Lambda(S, density), f=Lambda(S, SURE)))
        weighted = Mean(Piecewise((SURE * density, density > 0), (0, True)), S, HALF_LINE)
        given.have(Same(weighted, -n * Mean(gain * density, S, HALF_LINE)))
    mixed = Same(over_means(gain * density), gain * gamma_density(S, n / 2, w / 2))
    with p.showing(ForAll(S, mixed), S, reason="The density of S, averaged over the means") as marginally:
        marginally.use(mixed_density)
    saved = over_means(1 - compound_risk(w_hat, n, LENGTH))
    p.chain(
        saved,
        ("=", over_means(Mean(gain * density, S, HALF_LINE)), "Given the means", given.result),
        ("=", Mean(over_means(gain * density), S, HALF_LINE), "Tonelli", law("Tonelli")),
        (
            "=",
            Mean(gain * gamma_density(S, n / 2, w / 2), S, HALF_LINE),
            "The marginal density",
            marginally.result,
        ),
        ("=", over_S(gain), "Which is a gamma density", law("gamma density")),
        ("=", 1 - RISK, "By parts"),
    )
    p.have(p.formula)
