"""Li (1981), Chapter II: the Bayes empirical Bayes rule, and when its posterior is consistent."""

from collections.abc import Iterator

from sympy import Abs, Eq, Expr, Lambda, Not, Symbol, floor

from symbolic.symbols import n, theta
from verify.claims.li1981.chapter2.analysis import between, sequence_limit
from verify.claims.li1981.chapter2.cross_checks import in_finite_models
from verify.claims.li1981.chapter2.model import (
    B,
    G,
    L,
    Lambda_,
    Omega,
    P,
    R,
    almost_surely,
    bounded,
    close,
    condition_A,
    condition_A_minus,
    continuous,
    d,
    delta,
    e,
    epsilon,
    family,
    given,
    is_bayes,
    law_on,
    mixed,
    mu,
    nu,
    on,
    outside,
    posterior,
    posteriors,
    psi,
    r,
    random_laws,
    risk,
    s,
    t,
    tends,
    u,
    v,
    w,
    w0,
    weighted,
    y,
)
from verify.ledger.claim import Statement, claim, definition
from verify.ledger.evidence import Evidence
from verify.reference.finite_models import FiniteModel, Past, Rule, procedures
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    AlongIntegers,
    Finite,
    ForAll,
    IsProbability,
    Mean,
    Member,
    Mixture,
    Normal,
    NotNegative,
    Same,
    Weighted,
)
from verify.tactics.lemmas import law, theorem
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

assumptions = definition(
    "2.1/assumptions",
    "Throughout the chapter the marginals H_w are identifiable, and have densities h(x|w) that are jointly "
    "measurable in x and w.",
)

past_density = Mean(L(y, w), w, Lambda_)
past, updated = Weighted(past_density, y, nu), posterior(L(y, w), Lambda_)
SAMPLING = All(
    on(nu, y, past_density > 0, on(Lambda_, w, L(y, w) >= 0)),
    on(Lambda_, w, on(nu, y, L(y, w) >= 0)),
    on(Lambda_, w, Finite(family)),
    ForAll(theta, ForAll(d, NotNegative(r(theta, d)))),
)
PAST = (
    "Here y is the past, and L(y, w) its joint density against nu. Pasts whose marginal density is 0 or"
    " infinite have probability 0, and are left out of nu."
)

bayes_risk = define(
    "Overall",
    [t(y), Lambda_, family, L(y, w), nu, r(theta, d)],
    Mean(Mean(risk(family, t(y)), y, Weighted(L(y, w), y, nu)), w, Lambda_),
    tex=r"R_{n,\Lambda}",
    implicit=[Lambda_, family, L(y, w), nu, r(theta, d)],
    says="The overall risk (1.6) of the procedure that uses the component rule t(y) after the past y.",
)


def overall(procedure: Expr) -> Expr:
    return bayes_risk(procedure, Lambda_, family, L, nu, r)


def _overall_by_enumeration(_: Statement) -> Iterator[Evidence]:
    def agrees(model: FiniteModel) -> bool:
        rules: dict[Past, Rule] = {(0,): (0, 1), (1,): (1, 1)}
        start = model.mixture(())
        return model.overall_risk(rules) == sum(
            model.likelihood(start, past) * model.risk(model.mixture(past), rule)
            for past, rule in rules.items()
        )

    yield in_finite_models("both sides by enumeration", agrees)


@claim(
    "2.1/nonnegative",
    "A risk is nonnegative or infinite.",
    given(ForAll(theta, ForAll(d, NotNegative(r(theta, d)))), then=NotNegative(risk(G, e))),
    expect="proved",
)
def nonnegative_risk(p: Proof) -> None:
    with p.suppose(p.formula.args[0], Finite(risk(G, e))) as q:
        q.have(Eq(risk(G, e), Mean(r(theta, e), theta, G)), by=R)
        q.have(risk(G, e) >= 0, "It is the mean of a loss")


@claim(
    "2.1",
    "The overall risk of a procedure t is its posterior risk given the past, averaged over the past.",
    given(
        SAMPLING,
        on(nu, y, Finite(t(y))),
        then=Same(overall(t(y)), Mean(Mean(risk(family, t(y)), w, updated), y, past)),
    ),
    expect="proved",
    reading="partial",
    note=PAST,
    evidence=_overall_by_enumeration,
)
def overall_risk(p: Proof) -> None:
    loss = risk(family, t(y))
    joint, given_past = weighted(loss, L(y, w)), Mean(loss, w, updated)
    with p.granting() as q:
        with q.showing(
            on(Lambda_, w, Same(Mean(loss, y, Weighted(L(y, w), y, nu)), Mean(joint, y, nu))), w
        ) as a:
            a.use(law("weighted", M=nu, h=Lambda(y, L(y, w)), f=Lambda(y, loss)))
        with q.showing(on(nu, y, Same(Mean(joint, w, Lambda_), given_past * past_density)), y) as a:
            a.use(q.recall(SAMPLING.args[0]).at(y))
            share = weighted(loss, L(y, w) / past_density)
            a.use(law("weighted", M=Lambda_, h=Lambda(w, L(y, w) / past_density), f=Lambda(w, loss)))
            a.use(law("constant factor", M=Lambda_, c=past_density, f=Lambda(w, share)))
            a.have(Same(Mean(joint, w, Lambda_), Mean(past_density * share, w, Lambda_)), "Bayes's theorem")
        q.use(law("weighted", M=nu, h=Lambda(y, past_density), f=Lambda(y, given_past)))
        q.chain(
            overall(t(y)),
            ("=", Mean(Mean(joint, y, nu), w, Lambda_), "The density of the past given w", bayes_risk),
            ("=", Mean(Mean(joint, w, Lambda_), y, nu), "Tonelli", law("Tonelli"), nonnegative_risk),
            ("=", Mean(weighted(given_past, past_density), y, nu), "Bayes's theorem"),
            ("=", Mean(given_past, y, past), "The marginal density of the past"),
        )


@claim(
    "2.3/risk",
    "The risk of a component rule against a mixture of priors is the mean of its risks against them.",
    given(
        on(Lambda_, w, Finite(family)),
        ForAll(theta, ForAll(d, NotNegative(r(theta, d)))),
        then=Same(risk(mixed(Lambda_), e), Mean(risk(family, e), w, Lambda_)),
    ),
    expect="proved",
)
def mixture_risk(p: Proof) -> None:
    with p.granting() as q:
        q.use(law("mixture", M=Lambda_, K=Lambda(w, family), f=Lambda(theta, r(theta, e))), "Tonelli")
        q.have(p.formula.args[1], "That is the risk", by=R)


def _least_by_enumeration(_: Statement) -> Iterator[Evidence]:
    def is_least(model: FiniteModel) -> bool:
        rule: dict[Past, Rule] = {(x,): model.bayes_rule(model.mixture((x,))) for x in (0, 1)}
        return model.overall_risk(rule) == min(map(model.overall_risk, procedures()))

    yield in_finite_models("none of the 16 procedures does better", is_least)


@claim(
    "2.2",
    "The procedure t that uses, for each past, the component Bayes rule against the mixture (2.3) minimises "
    "the overall risk: no procedure u has less.",
    given(
        SAMPLING,
        on(nu, y, is_bayes(t(y), mixed(updated)), Finite(u(y))),
        Finite(overall(u(y))),
        then=overall(t(y)) <= overall(u(y)),
    ),
    expect="proved",
    reading="partial",
    note="It is taken for granted that component Bayes rules exist, and can be chosen measurably. " + PAST,
    evidence=_least_by_enumeration,
)
def bayes_eb_rule(p: Proof) -> None:
    best, other = (Mean(risk(family, rule), w, updated) for rule in (t(y), u(y)))
    with p.granting() as q:
        for rule in (t, u):
            q.use(overall_risk.at(t=Lambda(y, rule(y))), "(2.1)")
        with q.showing(
            on(past, y, given(Finite(other), then=Abs(best) <= other)), y, reason="Given the past"
        ) as a:
            for hypothesis in (SAMPLING.args[0], p.formula.args[0].args[1]):
                a.use(a.recall(hypothesis).at(y))
            for rule in (t, u):
                a.use(
                    mixture_risk.at(Lambda=updated, e=rule(y)),
                    "A posterior risk is a risk against the mixture",
                )
            a.use(nonnegative_risk.at(G=mixed(updated), e=t(y)))
        q.use(law("domination where defined", M=past, g=Lambda(y, best), h=Lambda(y, other)), "Average it")


mixture = definition(
    "2.3",
    "G_hat_n is the mixture of the priors G_w by Lambda_n, the posterior of w given the first n - 1 "
    "observations.",
)

_normals = Mixture(Normal(0, v), v, mu)
_fourth, _second = (Mean(theta**power, theta, _normals) for power in (4, 2))


@claim(
    "2.3/not-normal",
    "A mixture of the priors N(0, v) is not normal unless v is constant: its fourth moment is infinite, or "
    "above a normal's.",
    given(
        IsProbability(mu),
        on(mu, v, v >= 0),
        ForAll(e, Not(AlmostEverywhere(Eq(v, e), v, mu))),
        Finite(_fourth),
        then=_fourth > 3 * _second**2,
    ),
    expect="proved",
)
def not_normal(p: Proof) -> None:
    mean, square = Mean(v, v, mu), Mean(v**2, v, mu)
    spread = Mean((v - mean) ** 2, v, mu)
    with p.granting() as q:
        for power, moment, value in ((4, _fourth, 3 * square), (2, _second, mean)):
            q.use(law("mixture", M=mu, K=Lambda(v, Normal(0, v)), f=Lambda(theta, theta**power)))
            q.have(Same(moment, value), "Average the normal's moment over v")
        q.have(mean <= Mean(1 + v**2, v, mu), "So v has a mean")
        terms = {
            "c1": 1,
            "f1": Lambda(v, v**2),
            "c2": -2 * mean,
            "f2": Lambda(v, v),
            "c3": mean**2,
            "f3": Lambda(v, 1),
        }
        q.use(law("linearity", 3, M=mu, g=Lambda(v, (v - mean) ** 2), **terms), "Its variance")
        q.use(law("linearity", 0, M=mu, g=Lambda(v, 0)))
        ordered = {"M": mu, "f": Lambda(v, 0), "g": Lambda(v, (v - mean) ** 2)}
        q.use(law("order", **ordered), "It is a mean square")
        q.use(q.recall(p.formula.args[0].args[2]).at(mean))
        with q.suppose(Eq(spread, 0)) as a:
            a.use(law("strict order", **ordered))
            flat = AlmostEverywhere(Eq(0, (v - mean) ** 2, evaluate=False), v, mu)
            almost_everywhere(a, AlmostEverywhere(Eq(v, mean), v, mu), [flat], "Then v would be constant")


consistency = definition(
    "2.3/condition-a",
    "Condition (A): for each w0 and each neighbourhood V of it, the posterior mass outside V tends to 0 "
    "almost surely when w0 is true.",
    condition_A(posteriors, P, w0),
)


@claim(
    "2.3/posterior-mean",
    "If |psi| <= B, and psi is within epsilon of psi(w0) near w0, its mean is within epsilon of"
    " psi(w0), but for"
    " 2 B times the mass that is not near.",
    given(
        law_on(Lambda_, Omega),
        Member("Omega", w0),
        bounded(psi, B, Omega),
        close(psi, w0, epsilon, delta, Omega),
        then=Abs(Mean(psi(w), w, Lambda_) - psi(w0)) <= epsilon + 2 * B * outside(Lambda_, delta),
    ),
    expect="proved",
)
def mean_is_close(p: Proof) -> None:
    slack = epsilon + 2 * B * outside(Lambda_, delta).args[0]
    with p.granting() as q:
        q.have(Abs(psi(w0)) <= B)
        q.have(outside(Lambda_, delta) <= 1, "A probability")
        ends = [Mean(psi(w0) + sign * slack, w, Lambda_) for sign in (-1, 1)]
        for sign, end in zip((-1, 1), ends, strict=True):
            q.have(Eq(end, psi(w0) + sign * (epsilon + 2 * B * outside(Lambda_, delta))), "Linearity")
        between(q, ends[0], Mean(psi(w), w, Lambda_), ends[1], "psi lies between these")


@claim(
    "2.3/condition-a-minus",
    "Condition (A) implies (A-): the posterior mean of each bounded continuous psi(w) tends to psi(w0) "
    "almost surely.",
    given(
        random_laws(posteriors, Omega),
        Member("Omega", w0),
        condition_A(posteriors, P, w0),
        then=condition_A_minus(posteriors, P, w0, Omega),
    ),
    expect="reduced",
    reading="partial",
)
def weak_consistency(p: Proof) -> None:
    j, start, mean = (
        Symbol("j", integer=True, positive=True),
        Symbol("N", positive=True),
        Mean(psi(w), w, posteriors),
    )
    with p.granting(psi(w), B) as q:
        q.have(B >= 0, by=q.have(Abs(psi(w0)) <= B))
        at_w0 = q.use(q.recall(continuous(psi, Omega)).at(w0))
        settles = ForAll(j, tends(outside(posteriors, 1 / j), 0))
        with q.showing(
            ForAll(s, given(settles, then=tends(mean, psi(w0)))), s, reason="For one sequence"
        ) as a:
            near = ForAll(n, given(n > start, then=Abs(mean - psi(w0)) < epsilon))
            with a.establishing(
                sequence_limit.at(f=Lambda(n, mean), e=psi(w0)), epsilon, reason="Given epsilon"
            ) as b:
                b.obtain(delta, b.use(at_w0.at(epsilon / 2)))
                fine = floor(1 / delta) + 1
                far = outside(posteriors, 1 / fine)
                b.use(b.recall(settles).at(fine))
                small = law(
                    "limit is approached", A=AlongIntegers(), f=Lambda(n, far), c=epsilon / (4 * B + 1)
                )
                b.obtain(start, b.use(small))
                with b.showing(near, n) as c:
                    c.use(c.recall(random_laws(posteriors, Omega)).at(n, s))
                    c.use(
                        mean_is_close.at(Lambda=posteriors, epsilon=epsilon / 2, delta=1 / fine),
                        "Split the mean",
                    )
                b.serves(start)
        events = {"E": Lambda((j, s), settles.args[1]), "P": Lambda(s, tends(mean, psi(w0)))}
        with q.showing(ForAll(j, almost_surely(settles.args[1])), j) as a:
            a.use(a.recall(condition_A(posteriors, P, w0)).at(1 / j))
        q.use(theorem("Countable additivity", M=P, **events), "One null set serves for every radius 1/j")
