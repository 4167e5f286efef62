"""Li (1981), Chapter II: bounded losses."""

from sympy import Abs, Eq, Expr, Lambda, Le, Symbol, exp, oo

from symbolic.symbols import n, theta
from verify.claims.li1981.chapter2.analysis import between, triangle
from verify.claims.li1981.chapter2.bayes_rule import mixture_risk
from verify.claims.li1981.chapter2.model import (
    G,
    Lambda_,
    M,
    Omega,
    P,
    R,
    almost_surely,
    bounded,
    bounded_risks,
    close,
    condition_A_minus,
    continuous,
    continuous_densities,
    delta,
    densities,
    e,
    epsilon,
    eta,
    family,
    g,
    given,
    has_density,
    in_Omega,
    is_bayes,
    law_on,
    mixed,
    nu,
    on,
    posteriors,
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
    w1,
)
from verify.ledger.claim import claim
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    AlongIntegers,
    Finite,
    ForAll,
    Gamma,
    IsProbability,
    Lebesgue,
    Mean,
    Measure,
    Member,
    Same,
)
from verify.tactics.lemmas import law, theorem
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

G0, G_hat, d0, d_G = Measure("G", w0), Measure("Ghat"), Symbol("d_0", real=True), Symbol("d_G", real=True)
BOUNDED, DENSITIES = bounded_risks(r, M), densities(family, g, nu, Omega)
CONTINUOUS, TRUE_W = continuous_densities(family, g, nu, Omega), Member("Omega", w0)

_EXPONENTIALS = {
    family: Lambda(w, Gamma(1, w)),
    g(theta, w): Lambda((theta, w), w * exp(-w * theta)),
    nu: Lebesgue(0, oo),
    Omega: Lambda(w, w > 0),
    Lambda_: Gamma(3, 1),
}

_distance = define(
    "L1",
    [w0, w, g(theta, w), nu],
    Mean(Abs(g(theta, w) - g(theta, w0)), theta, nu),
    tex=r"D_{L^1}",
    implicit=[g(theta, w), nu],
    says="The L1 distance between the densities of the priors at w0 and at w.",
)


def distance(to: Expr = w, start: Expr = w0) -> Expr:
    return _distance(start, to, g, nu)


@claim(
    "2.5",
    "The excess risk at w0 of the Bayes rule against any prior is at most the sum of two changes in "
    "the risk of a fixed rule, as the prior moves between that one and G_w0.",
    given(
        is_bayes(d0, G0),
        is_bayes(d_G, G_hat),
        Finite(risk(G0, d_G)),
        Finite(risk(G_hat, d0)),
        then=All(
            Le(0, risk(G0, d_G) - risk(G0, d0)),
            risk(G0, d_G) - risk(G0, d0) <= risk(G0, d_G) - risk(G_hat, d_G) + risk(G_hat, d0) - risk(G0, d0),
        ),
    ),
    expect="proved",
    reading="partial",
)
def two_changes(p: Proof) -> None:
    with p.granting() as q:
        q.have(risk(G0, d0) <= risk(G0, d_G), "d_0 is Bayes against G_w0")
        q.have(risk(G_hat, d_G) <= risk(G_hat, d0), "d_G is Bayes against the other prior")


@claim(
    "2.6/mass",
    "A density integrates to 1.",
    given(has_density(G, g(theta), nu), then=Eq(Mean(g(theta), theta, nu), 1)),
    expect="proved",
    examples=[{G: Gamma(1, 1), g(theta): Lambda(theta, exp(-theta)), nu: Lebesgue(0, oo)}],
)
def unit_mass(p: Proof) -> None:
    with p.granting() as q:
        q.use(q.recall(has_density.body.args[2]).at(Lambda(theta, 1)), "Average the constant 1")


_g_hat = Mean(g(theta, w), w, Lambda_)


@claim(
    "2.6",
    "The mixture (2.3) has the mean of the densities as its density: the two give every nonnegative u(theta)"
    " the same integral.",
    given(
        law_on(Lambda_, Omega),
        DENSITIES,
        ForAll(theta, u(theta) >= 0),
        then=Same(Mean(u(theta), theta, mixed(Lambda_)), Mean(u(theta) * _g_hat, theta, nu)),
    ),
    expect="proved",
    examples=[_EXPONENTIALS | {u(theta): Lambda(theta, 1 / (1 + theta**2))}],
    note="Lambda is any law of w, such as the posterior.",
)
def mixture_density(p: Proof) -> None:
    def swapped(q: Proof, weight: Expr) -> Mean:
        q.use(law("Tonelli", M=Lambda_, N=nu, F=Lambda((w, theta), weight * g(theta, w))), "Tonelli")
        return Mean(weight * g(theta, w), w, Lambda_)

    with p.granting() as q:
        each = Same(Mean(u(theta), theta, family), Mean(u(theta) * g(theta, w), theta, nu))
        facts = All(
            IsProbability(family), on(nu, theta, g(theta, w) >= 0), each, Eq(Mean(g(theta, w), theta, nu), 1)
        )
        with q.showing(on(Lambda_, w, facts), w, reason="Each prior has its density") as b:
            b.use(b.recall(DENSITIES).at(w, Lambda(theta, u(theta))))
            b.use(unit_mass.at(G=family, g=Lambda(theta, g(theta, w))))
        q.use(law("mixture", M=Lambda_, K=Lambda(w, family), f=Lambda(theta, u(theta))))
        q.have(Same(Mean(u(theta), theta, mixed(Lambda_)), Mean(each.args[1], w, Lambda_)), "Given w")
        inner = swapped(q, u(theta))
        q.have(Eq(Mean(Mean(g(theta, w), theta, nu), w, Lambda_), 1), "Each density has mass 1")
        swapped(q, 1)
        q.use(law("strict order", M=nu, f=Lambda(theta, _g_hat), g=Lambda(theta, _g_hat)))
        finite, agree = Eq(_g_hat, _g_hat, evaluate=False), Same(inner, u(theta) * _g_hat)
        with q.showing(on(nu, theta, given(Finite(_g_hat), then=agree)), theta) as b:
            b.have(Eq(inner, u(theta) * _g_hat))
        almost_everywhere(
            q,
            AlmostEverywhere(agree, theta, nu),
            [AlmostEverywhere(finite, theta, nu)],
            "So the mean of the densities is finite almost everywhere",
        )
        sides = {"f": Lambda(theta, inner), "g": Lambda(theta, u(theta) * _g_hat)}
        q.use(law("integrands agree almost everywhere", M=nu, **sides))


@claim(
    "2.7/bounded",
    "If the risks lie in [0, M] at each theta, so do the risks against any prior.",
    given(BOUNDED, IsProbability(G), then=All(risk(G, e) >= 0, risk(G, e) <= M)),
    expect="proved",
)
def risk_is_bounded(p: Proof) -> None:
    with p.granting() as q:
        between(q, *(Mean(each, theta, G) for each in (0, r(theta, e), M)))
        q.have(p.formula.args[1], "A mean lies between the bounds", by=R)


@claim(
    "2.7/distance",
    "The L1 distance between two densities lies in [0, 2].",
    given(DENSITIES, TRUE_W, Omega, then=All(distance() >= 0, distance() <= 2)),
    expect="proved",
)
def two_distances(p: Proof) -> None:
    both = g(theta, w) + g(theta, w0)
    with p.granting() as q:
        for point in (w0, w):
            q.use(q.recall(DENSITIES).at(point))
            q.use(unit_mass.at(G=Measure("G", point), g=Lambda(theta, g(theta, point))))
        q.have(Eq(Mean(both, theta, nu), 2), "Each density has mass 1")
        between(q, Mean(0, theta, nu), _distance.body, Mean(both, theta, nu), "The triangle inequality")
        q.have(p.formula.args[1], by=_distance)


@claim(
    "2.7/two-priors",
    "The risks of a rule against two priors differ by at most M times the L1 distance between their"
    " densities.",
    given(BOUNDED, DENSITIES, TRUE_W, Omega, then=Abs(risk(G0, e) - risk(family, e)) <= M * distance()),
    expect="proved",
)
def two_priors(p: Proof) -> None:
    change, most = r(theta, e) * (g(theta, w0) - g(theta, w)), M * _distance.body.args[0]
    with p.granting() as q:
        for point in (w0, w):
            q.use(q.recall(DENSITIES).at(point, Lambda(theta, r(theta, e))))
            q.use(risk_is_bounded.at(G=Measure("G", point)))
            density = Mean(r(theta, e) * g(theta, point), theta, nu)
            q.have(Eq(risk(Measure("G", point), e), density), "By the density", by=R)
        q.use(two_distances)
        q.have(Eq(distance(), _distance.body), by=_distance)
        q.have(Eq(Mean(change, theta, nu), risk(G0, e) - risk(family, e)), "The difference as one integral")
        q.have(Eq(Mean(most, theta, nu), M * _distance.body))
        bound = law("domination where defined", M=nu, g=Lambda(theta, change), h=Lambda(theta, most))
        q.use(bound, "Bound its integrand")


_right_side = M * Mean(distance(), w, Lambda_)


@claim(
    "2.7",
    "If the risks lie in [0, M], the risk of any rule against G_w0 differs from its risk against the mixture "
    "by at most M times the posterior mean of the L1 distance between g(.|w0) and g(.|w).",
    given(
        BOUNDED,
        DENSITIES,
        TRUE_W,
        law_on(Lambda_, Omega),
        then=Abs(risk(G0, e) - risk(mixed(Lambda_), e)) <= _right_side,
    ),
    expect="proved",
    note="Lambda is any law of w, such as the posterior.",
)
def risk_difference(p: Proof) -> None:
    with p.granting() as q:
        q.use(q.recall(DENSITIES).at(w0))
        q.use(risk_is_bounded.at(G=G0))
        near = All(
            Finite(family),
            distance() >= 0,
            distance() <= 2,
            Abs(risk(G0, e) - risk(family, e)) <= M * distance(),
        )
        with q.showing(on(Lambda_, w, near), w, reason="For each w") as b:
            b.use(two_distances)
            b.use(two_priors)
        low, high = (Mean(end, w, Lambda_) for end in (0, 2))
        between(q, low, Mean(distance(), w, Lambda_), high, "So the right side is finite")
        ends = [Mean(risk(G0, e) + sign * M * distance(), w, Lambda_) for sign in (-1, 1)]
        for sign, end in zip((-1, 1), ends, strict=True):
            q.have(Eq(end, risk(G0, e) + sign * _right_side))
        between(q, ends[0], Mean(risk(family, e), w, Lambda_), ends[1], "Average over w")
        q.use(mixture_risk, "The risk against the mixture")


@claim(
    "2.7/continuity",
    "If g(theta|w) is continuous in w for each theta, the L1 distance from g(.|w0) is continuous in w, and "
    "at most 2.",
    given(CONTINUOUS, TRUE_W, then=All(bounded(distance(), 2, Omega), continuous(distance(), Omega))),
    expect="reduced",
)
def distance_is_continuous(p: Proof) -> None:
    with p.granting() as q:
        with q.showing(bounded(distance(), 2, Omega), w) as b:
            b.use(two_distances)
        with q.showing(
            in_Omega(w, on(nu, theta, g(theta, w) >= 0), Eq(Mean(g(theta, w), theta, nu), 1)), w
        ) as b:
            b.use(b.recall(DENSITIES).at(w))
            b.use(unit_mass.at(G=family, g=Lambda(theta, g(theta, w))))
        with q.showing(continuous(distance(), Omega), w1, epsilon, reason="At any w_1") as b:
            scheffe = theorem(
                "Scheffé's lemma", M=nu, S=Lambda(w, Omega), F=Lambda((theta, w), g(theta, w)), c=w1
            )
            with b.establishing(scheffe, theta, eta, reason="The densities converge in L1") as c:
                c.obtain(delta, c.use(c.recall(continuous_densities.body.args[1]).at(theta, w1, eta)))
                c.serves(delta)
            b.obtain(delta, b.use(c.result.at(epsilon)))
            with b.showing(close(distance(), w1, epsilon, delta, Omega), v) as c:
                for start, to in ((w0, v), (w0, w1), (w1, v)):
                    c.use(two_distances.at(w_0=start, w=to))
                    c.have(Eq(distance(to, start), _distance.body.xreplace({w0: start, w: to})), by=_distance)
                gaps = {
                    "f": Lambda(theta, g(theta, v) - g(theta, w0)),
                    "g": Lambda(theta, g(theta, w1) - g(theta, w0)),
                }
                c.use(
                    triangle.at(mu=nu, u=Lambda(theta, g(theta, v) - g(theta, w1)), **gaps),
                    "The triangle inequality",
                )
            b.serves(delta)


LEARNT = All(TRUE_W, random_laws(posteriors, Omega), condition_A_minus(posteriors, P, w0, Omega))
_mean_distance = Mean(distance(), w, posteriors)


@claim(
    "2.8",
    "Under (A-) the posterior mean of the distance, and with it the right side of (2.7), tends to 0 almost"
    " surely.",
    given(CONTINUOUS, LEARNT, then=almost_surely(tends(_mean_distance, 0))),
    expect="reduced",
)
def bound_vanishes(p: Proof) -> None:
    with p.granting() as q:
        q.use(distance_is_continuous, "The distance is bounded and continuous")
        q.use(q.recall(LEARNT.args[2]).at(Lambda(w, distance()), 2))
        q.use(q.recall(DENSITIES).at(w0))
        q.have(Eq(distance(w0), 0), "It is 0 at w0", by=_distance)
        almost_everywhere(
            q, p.formula.args[1], [almost_surely(tends(_mean_distance, distance(w0)))], "By (A-)"
        )


BAYES_RULES = All(is_bayes(d0, G0), ForAll(n, ForAll(s, is_bayes(t(n, s), mixed(posteriors)))))
_given_past = risk(G0, t(n, s))
CONVERGES = almost_surely(tends(_given_past, risk(G0, d0)))
OPTIMAL = tends(Mean(_given_past, s, P), risk(G0, d0))
RULES = (
    "Here s is the sequence of observations, P its law at w0, and t(n, s) the component rule that is chosen"
    " from the past. The proof needs no more of the posteriors than that they are laws on Omega."
)


@claim(
    "2.9",
    "Given the past, the excess risk of the rule (2.2) is at most twice the right side of (2.7), and so "
    "tends to 0 almost surely.",
    given(
        BOUNDED,
        CONTINUOUS,
        LEARNT,
        BAYES_RULES,
        then=All(
            ForAll(
                n,
                ForAll(
                    s, All(_given_past >= risk(G0, d0), _given_past - risk(G0, d0) <= 2 * M * _mean_distance)
                ),
            ),
            CONVERGES,
        ),
    ),
    expect="reduced",
    reading="partial",
    note=RULES,
)
def conditional_risk_converges(p: Proof) -> None:
    vanishes = tends(_mean_distance, 0)
    with p.granting() as q:
        with q.showing(p.formula.args[1].args[0], n, s) as b:
            for hypothesis in (LEARNT.args[1], BAYES_RULES.args[1]):
                b.use(b.recall(hypothesis).at(n, s))
            for rule in (t(n, s), d0):
                b.use(risk_difference.at(Lambda=posteriors, e=rule), "(2.7) bounds this change")
            b.use(two_changes.at(Ghat=mixed(posteriors), d_G=t(n, s)), "(2.5)")
        q.use(bound_vanishes, "(2.8)")
        with q.showing(ForAll(s, given(vanishes, then=CONVERGES.args[0])), s, reason="Squeeze") as c:
            c.use(q.recall(DENSITIES).at(w0))
            c.use(risk_is_bounded.at(G=G0, e=d0))
            ends = {"f": Lambda(n, risk(G0, d0)), "h": Lambda(n, risk(G0, d0) + 2 * M * _mean_distance)}
            c.use(law("squeeze", A=AlongIntegers(), d=1, g=Lambda(n, _given_past), **ends), by=b.result)
        almost_everywhere(q, CONVERGES, [almost_surely(vanishes)])


@claim(
    "2.4",
    "If the risks are bounded, the almost sure convergence (2.9) makes the overall risk R_n(w0) tend to "
    "R(w0).",
    given(
        BOUNDED,
        IsProbability(P),
        IsProbability(G0),
        ForAll(n, ForAll(s, Finite(t(n, s)))),
        CONVERGES,
        then=OPTIMAL,
    ),
    expect="reduced",
)
def expected_risk_converges(p: Proof) -> None:
    with p.granting() as q:
        q.use(risk_is_bounded.at(G=G0, e=d0))
        with q.showing(
            ForAll(n, ForAll(s, Abs(_given_past) <= M)), n, s, reason="The risks are bounded"
        ) as b:
            b.use(risk_is_bounded.at(G=G0, e=t(n, s)))
        parts = {"F": Lambda((s, n), _given_past), "g": Lambda(s, risk(G0, d0)), "h": Lambda(s, M)}
        q.use(theorem("Dominated convergence", M=P, d=0, **parts), "Dominated convergence")


@claim(
    "theorem-2.1",
    "If the component risks are bounded, and each G_w has a density that is continuous in w, then the rule "
    "(2.2) is asymptotically optimal at each w0 where (A-) holds.",
    given(BOUNDED, CONTINUOUS, IsProbability(P), LEARNT, BAYES_RULES, then=OPTIMAL),
    expect="reduced",
    note=RULES,
    main="Theorem 2.1, bounded loss",
)
def theorem_2_1(p: Proof) -> None:
    with p.granting() as q:
        q.use(q.recall(DENSITIES).at(w0))
        q.use(conditional_risk_converges, "The risk given the past converges")
        q.use(expected_risk_converges, "So does its mean")
