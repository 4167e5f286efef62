"""Li (1981), Section 1.1: the empirical Bayes problem."""

from sympy import Eq, Expr, Function, Implies, Lambda, Symbol

from symbolic.symbols import theta, w, x
from verify.ledger.claim import claim, definition, unchecked
from verify.tactics.language import All, Finite, ForAll, IsProbability, Mean, Measure, NotNegative, Same
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

y, z, r, estimate = (Symbol(name, real=True) for name in ("y", "z", "r", "a"))
d, t, loss, u = Function("d"), Function("t"), Function("loss"), Function("u")
# The past X_1, ..., X_(n-1) is coded as one real number y, under any law P.
G, H, P, F, POSTERIOR = Measure("G"), Measure("H"), Measure("P"), Measure("F", theta), Measure("Pi", x)

risk = define(
    "R_G",
    [d(x), loss(theta, estimate), F, G],
    Mean(Mean(loss(theta, d(x)), x, F), theta, G),
    implicit=[loss(theta, estimate), F, G],
    says="The risk (1.1) of the rule d, when X given theta has the law F(theta) and theta the prior G.",
)
average_risk = define(
    "R_nG",
    [t(y, x), loss(theta, estimate), F, G, P],
    Mean(risk(t(y, x), loss, F, G), y, P),
    tex="R_{n,G}",
    implicit=[loss(theta, estimate), F, G, P],
    says="The risk (1.3) of a rule t that is chosen by the past y, whose law is P.",
)
mean_given = define(
    "d_G", [x, POSTERIOR], Mean(theta, theta, POSTERIOR), implicit=[POSTERIOR], says="The posterior mean."
)
d_G, SQUARED = mean_given(x, POSTERIOR), (estimate - theta) ** 2

component_risk = definition(
    "1.1",
    "The risk of a rule d under a prior G is its loss, averaged over X given theta and then over theta.",
    Eq(risk(d, loss, F, G), risk.body, evaluate=False),
)

bayes_envelope = definition(
    "1.2",
    "The Bayes envelope R(G) is the infimum of R(G, d) over the rules d. A rule d_G that attains it is"
    " Bayes.",
    note="The thesis assumes throughout that the infimum is attained.",
)

empirical_risk = definition(
    "1.3",
    "An empirical Bayes rule t picks a component rule from the first n - 1 observations and applies it to the"
    " last. Its risk is the risk of that choice, averaged over the first n - 1.",
    Eq(average_risk(t, loss, F, G, P), average_risk.body, evaluate=False),
    reading="partial",
)


@claim(
    "1.3/envelope",
    "If no component rule has a risk below r, as with r = R(G), then no empirical Bayes rule has.",
    Implies(
        All(IsProbability(P), ForAll(d(x), NotNegative(risk(d, loss, F, G) - r))),
        NotNegative(average_risk(t, loss, F, G, P) - r),
    ),
    expect="proved",
)
def envelope_bound(p: Proof) -> None:
    overall = average_risk(t, loss, F, G, P)
    with p.showing(p.formula) as q, q.suppose(Finite(overall)) as s:
        s.chain(
            overall,
            ("=", average_risk.body, "By (1.3)", average_risk),
            (">=", r, "Whatever the past, the rule that it selects has risk at least r"),
        )


asymptotic_optimality = definition(
    "definition-1.1",
    "A sequence of rules is asymptotically optimal on a family of priors if R_n(G, t) tends to R(G) for"
    " each G in it.",
)


def has_two_moments(measure: Expr) -> All:
    return All(IsProbability(measure), Finite(Mean(theta**2, theta, measure)))


ONE = Measure("Pi_0")
CENTRE = Mean(theta, theta, ONE)


@claim(
    "1.4/bayes-rule",
    "Under squared error the Bayes rule is the posterior mean: any other estimate a adds its squared distance"
    " from it to the posterior loss.",
    Implies(
        has_two_moments(ONE),
        Eq(Mean(SQUARED, theta, ONE), Mean((CENTRE - theta) ** 2, theta, ONE) + (estimate - CENTRE) ** 2),
    ),
    expect="proved",
)
def squared_error_rule(p: Proof) -> None:
    second = Mean(theta**2, theta, ONE)
    with p.showing(p.formula) as q:
        q.use(law("domination", M=ONE, f=Lambda(y, -1 - y**2), g=Lambda(y, y), h=Lambda(y, 1 + y**2)))
        q.have(
            Eq(Mean(SQUARED, theta, ONE), estimate**2 - 2 * estimate * CENTRE + second), "Expand the square"
        )
        q.have(Eq(Mean((CENTRE - theta) ** 2, theta, ONE), second - CENTRE**2), "Likewise at the mean")


PROPER = ForAll(x, has_two_moments(POSTERIOR))
IS_POSTERIOR = ForAll(
    u(x, theta),
    Implies(
        ForAll(y, ForAll(z, NotNegative(u(y, z)))),
        Same(Mean(Mean(u(x, theta), x, F), theta, G), Mean(Mean(u(x, theta), theta, POSTERIOR), x, H)),
    ),
)


@claim(
    "1.4/orthogonality",
    "Where the posterior has two moments, the Bayes rule's error is orthogonal to the distance from it of any"
    " rule t, given the observations and so on average.",
    Implies(
        All(PROPER, Finite(H), Finite(P), ForAll(y, ForAll(x, Finite(t(y, x))))),
        Eq(Mean(Mean(Mean((d_G - theta) * (t(y, x) - d_G), theta, POSTERIOR), x, H), y, P), 0),
    ),
    expect="proved",
)
def orthogonality(p: Proof) -> None:
    with p.showing(p.formula) as q:
        with q.fix(y, x) as s:
            s.use(s.recall(PROPER).at(x))
            s.use(
                law("domination", M=POSTERIOR, f=Lambda(z, -1 - z**2), g=Lambda(z, z), h=Lambda(z, 1 + z**2))
            )
            given = s.have(
                Eq(Mean((d_G - theta) * (t(y, x) - d_G), theta, POSTERIOR), 0),
                "Given all the observations, t is a constant",
                by=mean_given,
            )
        q.have(p.formula.args[1], "Average over them", by=given)


@claim(
    "1.4",
    "Under squared error, with E theta^2 finite, the risk of t is that of the Bayes rule, plus its mean"
    " squared distance from that rule. H is the marginal law of X, and Pi(x) the posterior.",
    Implies(
        All(
            has_two_moments(G),
            ForAll(theta, IsProbability(F)),
            IsProbability(P),
            Finite(H),
            PROPER,
            IS_POSTERIOR,
        ),
        Same(
            average_risk(t, SQUARED, F, G, P),
            risk(d_G, SQUARED, F, G) + Mean(Mean((t(y, x) - d_G) ** 2, x, H), y, P),
        ),
    ),
    expect="proved",
)
def risk_decomposition(p: Proof) -> None:
    def posterior_loss(rule: Expr) -> Expr:
        return Mean((rule - theta) ** 2, theta, POSTERIOR)

    envelope, distance = risk(d_G, SQUARED, F, G), Mean((d(x) - d_G) ** 2, x, H)
    with p.showing(p.formula) as q:
        reverse = q.recall(IS_POSTERIOR)
        with q.fix(d(x)) as s:
            given_x = s.have(
                Same(risk(d, SQUARED, F, G), Mean(posterior_loss(d(x)), x, H)),
                "Given X first",
                by=[risk, reverse.at(Lambda((x, theta), (d(x) - theta) ** 2))],
            )
        with q.fix(x, estimate) as s:
            s.use(s.recall(PROPER).at(x))
            split = s.have(
                Eq(posterior_loss(estimate), posterior_loss(d_G) + (estimate - d_G) ** 2),
                "The posterior loss of any estimate",
                by=[mean_given, squared_error_rule.at(Pi_0=POSTERIOR)],
            )
        q.chain(
            envelope,
            ("=", Mean(posterior_loss(d_G), x, H), "Given X first", given_x),
            ("<=", Mean(posterior_loss(0), x, H), "It is no worse than the rule 0", split.at(a=0)),
            ("=", risk(0, SQUARED, F, G), "Given X first", given_x),
            ("=", Mean(theta**2, theta, G), "Whose risk is finite", risk),
        )
        q.have(Eq(Mean(posterior_loss(d_G), x, H), envelope), by=given_x)
        with q.fix(d(x)) as s:
            with s.fix(x) as v:
                parts = posterior_loss(d_G) + (d(x) - d_G) ** 2
                pointwise = v.have(Same(posterior_loss(d(x)), parts), by=split.at(x, d(x)))
            summand = {"f": Lambda(x, (d(x) - d_G) ** 2), "g": Lambda(x, posterior_loss(d_G))}
            s.use(law("integrable summand", M=H, **summand))
            regret = s.chain(
                risk(d, SQUARED, F, G),
                ("=", Mean(posterior_loss(d(x)), x, H), "Given X first", given_x),
                ("=", Mean(parts, x, H), "The posterior loss", pointwise),
                ("=", Mean(posterior_loss(d_G), x, H) + distance, "The first part is finite"),
            )
        q.chain(
            average_risk(t, SQUARED, F, G, P),
            (
                "=",
                Mean(envelope + Mean((t(y, x) - d_G) ** 2, x, H), y, P),
                "For each past",
                average_risk,
                regret,
            ),
            ("=", p.formula.args[1].rhs, "Average over the past"),
        )


family = definition(
    "1.5",
    "The priors form a family G_w, indexed by a set Omega of real numbers.",
    note="Omega is not required to be an interval, which matters for Theorem 2.4.",
)

bayes_empirical_bayes = definition(
    "1.6",
    "Given a prior Lambda on w, a rule is Bayes empirical Bayes if it minimises its risk averaged over"
    " Lambda, which is this.",
    Mean(average_risk(t, loss, F, Measure("G", w), Measure("P", w)), w, Measure("Lambda")),
)

literature = unchecked(
    "section-1.3",
    "The review of earlier work, and the attributions in Sections 1.1 and 1.2.",
    why="They report other papers, which are not among the sources.",
)
