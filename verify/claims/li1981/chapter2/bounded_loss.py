"""Li (1981), Chapter II: the Bayes empirical Bayes rule, and bounded losses."""

from collections.abc import Iterator

from sympy import Abs, Eq, Function, Gt, Interval, Le, Rational, Symbol, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.families.examples import BERNOULLI_BETA, EXAMPLES, POISSON_GAMMA, UNIFORM_GAMMA
from symbolic.integration.euler import normal_expectation
from symbolic.integration.iterated import Over
from symbolic.symbols import theta, w
from verify.claims.li1981.chapter1.notation import NONNEGATIVE, POSITIVE, REAL
from verify.claims.li1981.chapter2.notation import (
    DOMINATED_CONVERGENCE,
    MEASURES,
    equal_integrals,
    in_finite_models,
    likelihood,
    meet,
    posterior,
    w0,
    y,
)
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, Theorem, cite
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.reference.finite_models import FiniteModel, Past, Rule, procedures

R, t, g = Function("R"), Function("t"), Function("g")
d = Symbol("d")
M = Symbol("M", positive=True)
epsilon = Symbol("epsilon", positive=True)

SCHEFFE = Theorem(
    "Scheffé's lemma", "Densities that converge at every point to a density converge to it in L1."
)
COUNTABLE = Theorem("Countable additivity", "Countably many almost sure events occur together almost surely.")


assumptions = definition(
    "2.1/assumptions",
    "Throughout the chapter the marginals H_w are identifiable, and have densities h(x|w) that are jointly "
    "measurable in x and w.",
)


@claim(
    "2.1",
    "The overall risk of a procedure t is its posterior risk given the past, averaged over the past.",
    Eq(
        Over(Over(R(w, t(y)) * likelihood, y), w),
        Over(Over(R(w, t(y)) * posterior, w) * Over(likelihood, w), y),
        evaluate=False,
    ),
    reading="partial",
    rests_on=("1.3", "1.6"),
    note=MEASURES,
    expect="argued",
    twin=Twin(
        "The same with the prior of w in place of its posterior.", swap={R(w, t(y)) * posterior: R(w, t(y))}
    ),
)
def overall_risk(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals("Risks are nonnegative, so the integrals may change places", *s.formula.args)

    def agrees(model: FiniteModel) -> bool:
        rules: dict[Past, Rule] = {(0,): (0, 1), (1,): (1, 1)}
        start = model.mixture(())
        return model.overall_risk(rules) == sum(
            model.likelihood(start, past) * model.risk(model.mixture(past), rule)
            for past, rule in rules.items()
        )

    yield in_finite_models("both sides by enumeration", agrees)


best, other = Quantity("R(G_hat)", r"R(\hat G_n)"), Quantity("R(G_hat, t(y))", r"R(\hat G_n, t(y))")


@claim(
    "2.2",
    "The procedure that uses, for each past, the component Bayes rule against the mixture (2.3) minimises "
    "the overall risk.",
    reading="partial",
    rests_on="2.1",
    given={"weight": posterior},
    note="It is taken for granted that component Bayes rules exist, and can be chosen measurably. "
    + MEASURES,
    expect="argued",
    twin=Twin(
        "So does the Bayes rule against the mixture by Lambda, which ignores the past.", given={"weight": 1}
    ),
)
def bayes_eb_rule(s: Statement) -> Iterator[Evidence]:
    mixture = Over(g(theta, w) * s["weight"], w)
    yield equal_integrals(
        "The posterior risk of a component rule d is its risk against the mixture",
        Over(Over(R(theta, d) * g(theta, w), theta) * posterior, w),
        Over(R(theta, d) * mixture, theta),
    )
    m = Quantity("m(y)")
    ranges = Domain({m: NONNEGATIVE, best: NONNEGATIVE, other: Interval(best, oo)})
    yield holds(
        "So the integrand of (2.1), with m the density of the past, is least",
        m * best,
        "<=",
        m * other,
        ranges,
    )

    def is_least(model: FiniteModel) -> bool:
        rule: dict[Past, Rule] = {(x,): model.bayes_rule(model.mixture((x,))) for x in (0, 1)}
        return model.overall_risk(rule) == min(map(model.overall_risk, procedures()))

    yield in_finite_models("none of the 16 procedures does better", is_least)


mixture = definition(
    "2.3",
    "G_hat_n is the mixture of the priors G_w by Lambda_n, the posterior of w given the first n - 1 "
    "observations.",
)

fourth, second = Quantity("E theta^4", r"E\theta^4"), Quantity("E theta^2", r"E\theta^2")
mean_v, variance_v = Quantity("E v", r"\mathrm{E}\,v"), Quantity("Var v", r"\mathrm{Var}\,v")


@claim(
    "2.3/not-normal",
    "A mixture of the priors N(0, v) is not normal unless v is constant: its fourth moment is infinite, or "
    "above a normal's.",
    Gt(fourth, 3 * second**2),
    {mean_v: POSITIVE, variance_v: POSITIVE},
    expect="argued",
    twin=Twin("The same if v is constant.", ranges={variance_v: NONNEGATIVE}),
)
def not_normal(s: Statement) -> Iterator[Evidence]:
    v = Symbol("v", nonnegative=True)
    moments = {k: normal_expectation(theta**k, theta, 0, v) for k in (2, 4)}
    yield identity("Every centred normal has equality", moments[4], 3 * moments[2] ** 2)
    mixed = {k: moment.xreplace({v**2: mean_v**2 + variance_v, v: mean_v}) for k, moment in moments.items()}
    yield s.check("Average each moment over v", {second: mixed[2], fourth: mixed[4]})


consistency = definition(
    "2.3/condition-a",
    "Condition (A): for each w0 and each neighbourhood V of it, the posterior mass outside V tends to 0 "
    "almost surely when w0 is true.",
)


@claim(
    "2.3/condition-a-minus",
    "Condition (A) implies (A-): the posterior mean of each bounded continuous psi(w) tends to psi(w0) "
    "almost surely.",
    reading="partial",
    expect="argued",
    given={"bounded": True},
    twin=Twin("The same for every continuous psi, bounded or not.", given={"bounded": False}),
)
def weak_consistency(s: Statement) -> Iterator[Evidence]:
    psi, psi0, p = symbols("psi psi_0 p", real=True)
    values = Domain({M: POSITIVE, psi: Interval(-M, M) if s["bounded"] else REAL, psi0: Interval(-M, M)})
    yield holds("Outside V, psi is within 2M of psi(w0)", (psi - psi0) ** 2, "<=", 4 * M**2, values)
    yield holds(
        "Let psi be within epsilon of psi(w0) on V. The mean is within 2 epsilon once the mass p outside "
        "is small",
        epsilon * (1 - p) + 2 * M * p,
        "<=",
        2 * epsilon,
        Domain({M: POSITIVE, epsilon: POSITIVE, p: Interval(0, epsilon / (2 * M))}),
    )
    yield cite(COUNTABLE)


# The risks of the two Bayes rules, d_G and d_w0, against each of the two priors.
true_own = Quantity("R(w0)", r"R(w_0)")
true_other = Quantity("R(w0, d_G)", r"R(w_0, d_G)")
guess_own = Quantity("R(G, d_G)")
guess_other = Quantity("R(G, d_w0)", r"R(G, d_{w_0})")


@claim(
    "2.4",
    "If the risks are bounded, the almost sure convergence (2.9) makes the overall risk R_n(w0) tend to "
    "R(w0).",
    rests_on="2.9",
    expect="argued",
    given={"top": M},
    twin=Twin("The same for risks with no bound.", given={"top": oo}),
)
def expected_risk_converges(s: Statement) -> Iterator[Evidence]:
    risks = Domain({M: POSITIVE, true_other: Interval(0, s["top"]), true_own: Interval(0, true_other)})
    yield holds(
        "The conditional excess risk is at most the constant M", true_other - true_own, "<=", M, risks
    )
    yield cite(DOMINATED_CONVERGENCE)


@claim(
    "2.5",
    "The excess risk at w0 of the Bayes rule against any prior G is at most the sum of two changes in "
    "the risk of a fixed rule, as the prior moves between G and G_w0.",
    [
        Le(0, true_other - true_own),
        Le(true_other - true_own, true_other - guess_own + guess_other - true_own),
    ],
    {
        true_own: NONNEGATIVE,
        true_other: Interval(true_own, oo),
        guess_own: NONNEGATIVE,
        guess_other: Interval(guess_own, oo),
    },
    reading="partial",
    note="The domain says only that each Bayes rule is best against its own prior.",
    expect="proved",
    twin=Twin("The first change alone bounds it.", swap={guess_other: true_own}),
)
def two_changes(s: Statement) -> Iterator[Evidence]:
    yield s.check("d_w0 is Bayes against G_w0", part=0)
    yield s.check("d_G is Bayes against G", part=1)


on_set = Function("u")(theta)


@claim(
    "2.6",
    "The mixture (2.3) has the posterior mean of the densities as its density: the two give every "
    "nonnegative u(theta) the same integral.",
    Eq(
        Over(Over(on_set * g(theta, w), theta) * posterior, w),
        Over(on_set * Over(g(theta, w) * posterior, w), theta),
        evaluate=False,
    ),
    note=MEASURES,
    expect="argued",
    twin=Twin("The same with the prior mean of the densities.", swap={g(theta, w) * posterior: g(theta, w)}),
)
def mixture_density(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals("The integrals may change places", *s.formula.args)


distance = Quantity("int|g(w0) - g(w)|", r"\int |g(\theta|w_0) - g(\theta|w)|\,d\theta")


@claim(
    "2.7",
    "If the risks lie in [0, M], the risk of any rule against G_w0 differs from its risk against the mixture "
    "by at most M times the posterior mean of the L1 distance between g(.|w0) and g(.|w).",
    rests_on="2.6",
    given={"bound": M},
    note=MEASURES,
    expect="argued",
    twin=Twin("The same with M/3.", given={"bound": M / 3}),
)
def risk_difference(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals(
        "The difference as one integral",
        Over(R(theta, d) * g(theta, w0), theta) - Over(R(theta, d) * Over(g(theta, w) * posterior, w), theta),
        Over(Over(R(theta, d) * (g(theta, w0) - g(theta, w)), theta) * posterior, w),
    )
    risk, gap = Symbol("r", nonnegative=True), Symbol("delta", real=True)
    yield holds(
        "Bound its integrand, a risk r times a difference delta of densities",
        Abs(risk * gap),
        "<=",
        s["bound"] * Abs(gap),
        Domain({M: POSITIVE, risk: Interval(0, M)}),
    )

    def is_bounded(model: FiniteModel) -> bool:
        truth, past, rule = model.priors[0], (0, 1, 1), (0, 1)
        distances = [sum(abs(p - q) for p, q in zip(truth, prior, strict=True)) for prior in model.priors]
        mean = sum(p * far for p, far in zip(model.posterior(past), distances, strict=True))
        change = model.risk(truth, rule) - model.risk(model.mixture(past), rule)
        return abs(change) <= max(map(max, model.loss)) * mean

    yield in_finite_models("the bound", is_bounded)


@claim(
    "2.7/continuity",
    "If g(theta|w) is continuous in w for each theta, the L1 distance from g(.|w0) is continuous in w, and "
    "at most 2.",
    Le(distance, 2),
    expect="argued",
    twin=Twin("It is at most 1.", Le(distance, 1)),
)
def distance_is_continuous(s: Statement) -> Iterator[Evidence]:
    g0, g1 = symbols("g_0 g_1", nonnegative=True)
    yield holds("|g_0 - g_1| is at most g_0 + g_1", (g0 - g1) ** 2, "<=", (g0 + g1) ** 2)
    yield holds("Each density integrates to 1", (g0 + g1).xreplace({g0: 1, g1: 1}), "<=", s.formula.rhs)
    yield cite(SCHEFFE)


@claim(
    "2.8",
    "Under (A-) the right side of (2.7) tends to 0 almost surely.",
    rests_on="2.7/continuity",
    expect="argued",
    given={"limit": w0},
    twin=Twin("The same if the posterior settles on some other value of w.", given={"limit": w}),
)
def bound_vanishes(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals(
        "The distance is bounded and continuous, so (A-) takes its posterior mean to its value at w0",
        Over(Abs(g(theta, w0) - g(theta, s["limit"])), theta),
        Rational(0),
    )


bound = Quantity("RHS(2.7)", r"\mathrm{RHS}(2.7)")


@claim(
    "2.9",
    "Given the past, the excess risk of the rule (2.2) is at most twice the right side of (2.7), and so "
    "tends to 0 almost surely.",
    reading="partial",
    rests_on=("2.5", "2.7", "2.8"),
    expect="argued",
    given={"multiple": 2},
    twin=Twin("It is at most half of the right side of (2.7).", given={"multiple": Rational(1, 2)}),
)
def conditional_risk_converges(s: Statement) -> Iterator[Evidence]:
    first, second = symbols("b_1 b_2", real=True)
    brackets = Domain({bound: NONNEGATIVE, first: Interval(-bound, bound), second: Interval(-bound, bound)})
    yield holds("(2.7) bounds both changes in (2.5)", first + second, "<=", s["multiple"] * bound, brackets)


@claim(
    "theorem-2.1",
    "If the component risks are bounded, and each G_w has a density that is continuous in w, then the rule "
    "(2.2) is asymptotically optimal at each w0 where (A-) holds. Examples 2.2 to 2.4 have such densities.",
    rests_on=("2.2", "2.4"),
    expect="argued",
    given={"families": (POISSON_GAMMA, BERNOULLI_BETA, UNIFORM_GAMMA)},
    main="Theorem 2.1, bounded loss",
    twin=Twin("So has Example 2.1.", given={"families": tuple(EXAMPLES.values())}),
)
def theorem_2_1(s: Statement) -> Iterator[Evidence]:
    yield from meet(s["families"], "2.1")
