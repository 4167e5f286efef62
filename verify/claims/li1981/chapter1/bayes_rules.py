"""Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w."""

from sympy import Eq, Expr, Function, Ge, Implies, Interval, Lambda, Le, Lt, Not, Symbol, exp, oo

from symbolic.symbols import S, n, w, x
from verify.claims.li1981.chapter1.model import (
    NESTED,
    Lambda_,
    T,
    component_risk,
    marginal,
    over_sample,
    overall_risk,
    squares,
    t,
)
from verify.claims.li1981.chapter1.normal_model import regret
from verify.claims.li1981.chapter1.posterior import (
    PRIOR,
    RATIO,
    SIZES,
    TOTAL,
    agreeing,
    know_posterior,
    likelihood_ratio,
    mean_at,
    mean_decreases,
    over_prior,
    posterior_mean_formula,
    under_w_1,
    weight,
)
from verify.claims.li1981.chapter1.sampling import SAMPLES, past_is_a_law
from verify.ledger.claim import claim
from verify.tactics.language import All, Finite, ForAll, Mean, Normal, NotNegative, Same, Slope
from verify.tactics.lemmas import Lemma, law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

F, G, K = map(Function, "FGK")
v = Symbol("v", real=True)
h = Symbol("h", positive=True)

bayes_risk = define(
    "R_Lambda",
    [t(x, T), Lambda_, n],
    over_prior(overall_risk(t(x, T), n, w)),
    tex=r"R_{n,\Lambda}",
    implicit=[Lambda_, n],
    says="The Bayes risk (1.6) of a rule t: its empirical Bayes risk, averaged over the prior Lambda on w.",
)
bayes_rule = define(
    "t_Lambda",
    [x, T, Lambda_, n],
    (1 - mean_at(TOTAL)) * x,
    tex=r"t^\Lambda",
    implicit=[x, T, Lambda_, n],
    says="The rule (1.24), which shrinks the last observation x by the posterior mean of w.",
)
RULE, BAYES = t(x, T), bayes_rule(x, T, Lambda_, n)
THROUGH_T = (
    "The thesis allows any function of the n observations. That a rule gains nothing by seeing more of the"
    " earlier ones follows from the sufficiency of T, which is not checked here."
)


def risk_of(rule: Expr) -> Expr:
    return bayes_risk(rule, Lambda_, n)


def error_of(rule: Expr) -> Expr:
    """The squared distance from the rule that knows w."""
    return (rule - (1 - w) * x) ** 2


def everywhere(statement: Expr) -> ForAll:
    return ForAll(x, ForAll(T, statement))


def jointly(function: Expr) -> Expr:
    """The mean over w and the observations."""
    return over_prior(over_sample(function))


@claim(
    "1.23/given-w",
    "The risk of any rule in X_n and T, the sum of the earlier squares, is the envelope plus its mean squared"
    " distance from (1 - w) X_n.",
    Same(overall_risk(RULE, n, w), 1 - w + over_sample(error_of(RULE))),
    SAMPLES,
    expect="proved",
)
def risk_given_w(p: Proof) -> None:
    past, distance = squares(n - 1, w), Mean(error_of(RULE), x, marginal(w))
    p.use(past_is_a_law)
    with p.fix(T) as q:
        given_past = q.use(regret.at(d=Lambda(x, RULE)))
    p.chain(
        p.formula.lhs,
        ("=", Mean(component_risk(RULE, w), T, past), "By definition", overall_risk),
        ("=", Mean(1 - w + distance, T, past), "Given the past, by (1.10)", given_past),
        ("=", p.formula.rhs, "The envelope is constant"),
    )


@claim(
    "1.23",
    "The Bayes risk of a rule is the mean envelope plus its mean squared distance from (1 - w) X_n, the means"
    " being over w and the observations.",
    Implies(PRIOR, Same(risk_of(RULE), over_prior(1 - w) + jointly(error_of(RULE)))),
    SIZES,
    expect="proved",
    reading="partial",
)
def bayes_risk_formula(p: Proof) -> None:
    distance = over_sample(error_of(RULE))
    with p.showing(p.formula) as q:
        q.have(Le(over_prior(1 - w), 1), "The envelope is bounded")
        q.chain(
            risk_of(RULE),
            ("=", over_prior(overall_risk(RULE, n, w)), "By definition", bayes_risk),
            ("=", over_prior(distance + (1 - w)), "Given w", risk_given_w),
            (
                "=",
                over_prior(1 - w) + jointly(error_of(RULE)),
                "Split the mean",
                law("integrable summand", M=Lambda_, f=Lambda(w, distance), g=Lambda(w, 1 - w)),
            ),
        )


@claim(
    "1.24/posterior",
    "A mean over w and the observations may be taken over w first, with the likelihood for its weight.",
    Implies(
        All(PRIOR, everywhere(ForAll(v, NotNegative(K(x, T, v))))),
        Same(jointly(K(x, T, w)), under_w_1(over_prior(K(x, T, w) * RATIO))),
    ),
    SIZES,
    expect="proved",
)
def posterior_first(p: Proof) -> None:
    weighted, past = K(x, T, w) * RATIO, squares(n - 1, 1)
    p.use(past_is_a_law.at(w=1))
    with p.showing(p.formula) as q:
        with q.fix(w, given=w <= 1) as r:
            given_w = r.use(likelihood_ratio.at(F=Lambda((x, T), K(x, T, w))))
        q.chain(
            jointly(K(x, T, w)),
            ("=", over_prior(under_w_1(weighted)), "The likelihood", given_w),
            ("=", Mean(over_prior(Mean(weighted, x, Normal(0, 1))), T, past), "Tonelli", law("Tonelli")),
            ("=", under_w_1(over_prior(weighted)), "Tonelli", law("Tonelli")),
        )


@claim(
    "1.24/posterior-loss",
    "Given the observations, the posterior loss of an estimate exceeds that of the Bayes rule by the square"
    " of their difference.",
    Implies(
        PRIOR,
        Same(
            over_prior(error_of(RULE) * RATIO),
            over_prior(error_of(BAYES) * RATIO) + over_prior((RULE - BAYES) ** 2 * RATIO),
        ),
    ),
    SIZES,
    expect="proved",
)
def posterior_loss(p: Proof) -> None:
    def in_moments(square: Expr) -> Lemma:
        factors = square.expand().as_poly(w).all_coeffs()[::-1]
        parts = {f"c{j + 1}": c * exp(TOTAL / 2) for j, c in enumerate(factors)}
        parts |= {f"f{j + 1}": Lambda(w, weight(n / 2 + j, TOTAL)) for j in range(len(factors))}
        return law("linearity", len(factors), M=Lambda_, g=Lambda(w, square * RATIO), **parts)

    with p.showing(p.formula) as q:
        know_posterior(q, TOTAL, powers=3)
        q.have(Finite(BAYES), by=bayes_rule)
        with q.showing(Implies(Finite(RULE), p.formula.args[1]), reason="Where the estimate is defined") as r:
            for square in (error_of(RULE), error_of(BAYES), (RULE - BAYES) ** 2):
                r.use(in_moments(square))
            r.have(p.formula.args[1], "Expand the squares: the cross term is 0, by (1.25)", by=bayes_rule)
        with q.showing(
            Implies(Not(Finite(RULE)), p.formula.args[1]), reason="Elsewhere neither side is"
        ) as r:
            for square in (error_of(RULE), (RULE - BAYES) ** 2):
                r.use(law("undefined integrand", M=Lambda_, f=Lambda(w, square * RATIO)))


@claim(
    "1.25/adding",
    "Means of nonnegative functions of the observations add, whether or not they are finite.",
    Implies(
        All(everywhere(NotNegative(F(x, T))), everywhere(NotNegative(G(x, T)))),
        Same(under_w_1(F(x, T) + G(x, T)), under_w_1(F(x, T)) + under_w_1(G(x, T))),
    ),
    SIZES,
    expect="proved",
)
def adding(p: Proof) -> None:
    add, normal, past = law("nonnegative summands"), Normal(0, 1), squares(n - 1, 1)
    first, second = Mean(F(x, T), x, normal), Mean(G(x, T), x, normal)
    p.use(past_is_a_law.at(w=1))
    with p.showing(p.formula) as q:
        outer = q.use(add.at(M=past, f=Lambda(T, first), g=Lambda(T, second)))
        with q.fix(T) as r:
            inner = r.use(add.at(M=normal, f=Lambda(x, F(x, T)), g=Lambda(x, G(x, T))))
        q.chain(
            under_w_1(F(x, T) + G(x, T)),
            ("=", Mean(first + second, T, past), "For the last observation", inner),
            ("=", under_w_1(F(x, T)) + under_w_1(G(x, T)), "And then for the past", outer),
        )


@claim(
    "1.25/unique",
    "Any other rule in X_n and T has a Bayes risk larger by its mean squared distance from the Bayes rule.",
    Implies(PRIOR, Same(risk_of(RULE), risk_of(BAYES) + jointly((RULE - BAYES) ** 2))),
    SIZES,
    expect="proved",
)
def uniqueness(p: Proof) -> None:
    own, least, gap = squared = error_of(RULE), error_of(BAYES), (RULE - BAYES) ** 2
    whole, first, second = (over_prior(square * RATIO) for square in squared)
    p.use(past_is_a_law.at(w=1))
    with p.showing(p.formula) as q:
        split = q.use(adding.at(F=Lambda((x, T), first), G=Lambda((x, T), second)))
        with q.fix(T) as r:
            with r.fix(x) as s:
                s.use(posterior_loss)
            r.use(agreeing(Normal(0, 1), x, whole, first + second))
        given_past = (Mean(each, x, Normal(0, 1)) for each in (whole, first + second))
        pointwise = q.use(agreeing(squares(n - 1, 1), T, *given_past))
        turned = [q.use(posterior_first.at(K=Lambda((x, T, w), square))) for square in squared]
        q.chain(
            jointly(own),
            ("=", under_w_1(whole), "Given the observations", turned[0]),
            ("=", under_w_1(first + second), "The posterior loss", pointwise),
            ("=", under_w_1(first) + under_w_1(second), "Both parts are nonnegative", split),
            ("=", jointly(least) + jointly(gap), "Given w again", *turned[1:]),
        )
        q.use(bayes_risk_formula, "By (1.23)")
        q.use(bayes_risk_formula.at(t=Lambda((x, T), BAYES)))


@claim(
    "1.24",
    "Of all rules in X_n and T, the sum of the earlier squares, the one that shrinks by the posterior mean of"
    " w has the least Bayes risk.",
    Implies(All(PRIOR, Finite(risk_of(RULE))), Le(risk_of(BAYES), risk_of(RULE))),
    SIZES,
    expect="proved",
    reading="partial",
    note=THROUGH_T,
)
def minimiser(p: Proof) -> None:
    with p.showing(p.formula) as q:
        q.use(uniqueness, "The two risks differ by a mean square")
        q.have(NotNegative(jointly((RULE - BAYES) ** 2)))


@claim(
    "1.25/finite-risk",
    "Under every prior the least Bayes risk is finite: it is at most 1.",
    Implies(PRIOR, Le(risk_of(BAYES), 1)),
    SIZES,
    expect="proved",
)
def finite_risk(p: Proof) -> None:
    with p.fix(w, given=w <= 1) as q:
        q.use(past_is_a_law)
        q.have(Eq(component_risk(x, w), 1), "The risk of X_n itself", by=component_risk)
        unshrunk = q.have(Eq(overall_risk(x, n, w), 1), "Whatever the past", by=overall_risk)
    with p.showing(p.formula) as q:
        q.have(Eq(risk_of(x), 1), "Whatever the prior", by=[bayes_risk, unshrunk])
        q.use(minimiser.at(t=Lambda((x, T), x)), "By (1.24)")


@claim(
    "remark-1.1",
    "Under every prior the Bayes rule never decreases in X_n, whatever the other observations.",
    Implies(PRIOR, Ge(bayes_rule(x + h, T, Lambda_, n), BAYES)),
    {x: Interval(-oo, oo), h: Interval.open(0, oo), T: Interval(0, oo), **SIZES},
    expect="proved",
    note="The increase is not always strict: under the point mass at w = 1 the rule is 0.",
)
def monotone(p: Proof) -> None:
    moved, conclusion = (x + h) ** 2 + T, p.formula.args[1]
    with p.showing(p.formula) as q:
        for total in (TOTAL, moved):
            q.use(posterior_mean_formula.at(S=total))
        for case, nearer, further in ((x >= 0, TOTAL, moved), (x + h <= 0, moved, TOTAL)):
            with q.suppose(case) as r:
                r.use(mean_decreases.at(S=nearer, h=further - nearer))
                r.have(conclusion, "The point further from 0 is shrunk less", by=bayes_rule)
        with q.suppose(x < 0, x + h > 0) as r:
            r.have(conclusion, "Shrinking never changes a sign", by=bayes_rule)


def _slope_at_zero(factor: Expr) -> Expr:
    return Slope((1 - factor.subs(S, x**2 + (n - 2) / 2)) * x, x, 0)


@claim(
    "remark-1.1/nested",
    "None of t^1 to t^4 is monotone in X_n: if the earlier squares add to (n - 2)/2, then t^j falls"
    " through X_n = 0 for every n >= 4j - 1.",
    [Implies(n >= 4 * j - 1, Lt(_slope_at_zero(factor), 0)) for j, factor in NESTED.items()],
    {n: Interval(3, oo)},
    expect="proved",
    note="For some other pasts the rules are monotone.",
)
def nested_not_monotone(p: Proof) -> None:
    p.by(reason="The slope at 0 is 1 less the shrinking factor, which is above 1 there")
