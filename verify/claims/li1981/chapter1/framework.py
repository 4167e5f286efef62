"""Li (1981), Section 1.1: the empirical Bayes problem."""

from collections.abc import Iterator

from sympy import Eq, Expr, Ge, Integral, Interval, Poly, Rational, Symbol, oo, solve, symbols

from symbolic.algebra.domains import Domain
from symbolic.symbols import theta
from verify.claims.li1981.chapter1.notation import NONNEGATIVE, REAL, Mean, inside
from verify.ledger.claim import Statement, Twin, claim, definition, unchecked
from verify.ledger.evidence import Evidence, Theorem, cite, derived
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

TOWER = Theorem(
    "Iterated expectation",
    "The mean of a nonnegative or integrable variable is the mean of its conditional mean, and conditioning"
    " further on independent variables changes nothing.",
)

t, mu = symbols("t mu", real=True)
spread = Symbol("v", nonnegative=True)
bayes_rule = Quantity("d_G")
envelope = Quantity("R(G)")
overall_risk = Quantity("R_n(G,t)")
POSTERIOR = Domain({mu: REAL, spread: NONNEGATIVE})


def posterior_average(quadratic: Expr, variable: Symbol = theta) -> Expr:
    """The mean of a quadratic in ``variable``, under any law with mean mu and variance v."""
    moments = (1, mu, mu**2 + spread)
    return sum(coefficient * moments[power] for (power,), coefficient in Poly(quadratic, variable).terms())


component_risk = definition(
    "1.1",
    "The risk of a rule d under a prior G is its loss, averaged over X given theta and then over theta.",
    Eq(Quantity("R(G,d)"), Integral(Quantity("L(theta,d(x))", r"L(\theta,d(x))"), *symbols("F_theta G"))),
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
    Eq(overall_risk, Mean(Quantity("R(G,t(X_1..X_(n-1)))", r"R(G,t(X_1,\ldots,X_{n-1}))"))),
    reading="partial",
)


@claim(
    "1.3/envelope",
    "Whatever the past, the rule that it selects has risk at least R(G); so has the average over the past.",
    Ge(overall_risk, envelope),
    expect="argued",
    twin=Twin("The risk is at least R(G) + 1/100.", swap={envelope: envelope + Rational(1, 100)}),
)
def envelope_bound(s: Statement) -> Iterator[Evidence]:
    selected = Symbol("r", real=True)
    above_the_infimum = Domain({envelope: NONNEGATIVE, selected: Interval(envelope, oo)})
    yield holds("The integrand of (1.3), by (1.2)", selected, ">=", s.formula.rhs, above_the_infimum)


asymptotic_optimality = definition(
    "definition-1.1",
    "A sequence of rules is asymptotically optimal on a family of priors if R_n(G, t) tends to R(G) for"
    " each G in it.",
)


@claim(
    "1.4/bayes-rule",
    "Under squared error the Bayes rule is the posterior mean mu, whatever the posterior variance v.",
    Eq(bayes_rule, mu),
    POSTERIOR,
    expect="argued",
    twin=Twin("It is the mean plus the variance.", swap={mu: mu + spread}),
)
def squared_error_rule(s: Statement) -> Iterator[Evidence]:
    loss = posterior_average((t - theta) ** 2)
    yield derived("The posterior loss of the estimate t", loss)
    yield holds("It is convex", loss.diff(t, 2), ">", 0)
    yield s.check("Its stationary point", {bayes_rule: solve(loss.diff(t), t)[0]})


@claim(
    "1.4/orthogonality",
    "With E theta^2 finite, the Bayes rule's error is orthogonal to the distance from it of any"
    " square-integrable rule t.",
    Eq(Mean((mu - theta) * (t - mu)), 0),
    rests_on="1.4/bayes-rule",
    expect="argued",
    twin=Twin("The error of t itself is orthogonal to it.", Eq(Mean((t - theta) * (t - mu)), 0)),
)
def orthogonality(s: Statement) -> Iterator[Evidence]:
    yield holds(
        "The product is integrable", 2 * (mu - theta) * (t - mu), "<=", (mu - theta) ** 2 + (t - mu) ** 2
    )
    yield identity("Given all the observations, t is a constant", posterior_average(inside(s.formula.lhs)), 0)
    yield cite(TOWER)


@claim(
    "1.4",
    "Under squared error, with E theta^2 finite, the excess risk of t is its mean squared distance from the"
    " Bayes rule.",
    Eq(overall_risk, envelope + Mean((t - bayes_rule) ** 2)),
    rests_on="1.4/bayes-rule",
    expect="argued",
    twin=Twin("It is half that distance.", Eq(overall_risk, envelope + Mean((t - bayes_rule) ** 2) / 2)),
)
def risk_decomposition(s: Statement) -> Iterator[Evidence]:
    printed = inside(s.formula.rhs).subs({envelope: posterior_average((mu - theta) ** 2), bayes_rule: mu})
    yield identity("Given all the observations", posterior_average((t - theta) ** 2), printed, POSTERIOR)
    yield cite(TOWER)


family = definition(
    "1.5",
    "The priors form a family G_w, indexed by a set Omega of real numbers.",
    note="Omega is not required to be an interval, which matters for Theorem 2.4.",
)

bayes_empirical_bayes = definition(
    "1.6",
    "Given a prior Lambda on w, a rule is Bayes empirical Bayes if it minimises its risk averaged over"
    " Lambda.",
    Eq(Quantity("R_n(Lambda,t)", r"R_n(\Lambda,t)"), Integral(Quantity("R_n(w,t)"), Symbol("Lambda"))),
)

literature = unchecked(
    "section-1.3",
    "The review of earlier work, and the attributions in Sections 1.1 and 1.2.",
    why="They report other papers, which are not among the sources.",
)
