"""The definitions of Li (1981), Chapter II, for any family of priors.

Every function, measure and set here is arbitrary. Whatever has many coordinates is coded as one real number:
a component rule as d, the past observations as y, and the whole sequence of observations as s.
"""

from collections.abc import Sequence
from typing import Any

from sympy import Abs, Basic, Eq, Expr, Function, Implies, Piecewise, Symbol, symbols

from symbolic.symbols import n, theta, x
from verify.kernel.terms import Term
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    AlongIntegers,
    Exists,
    Finite,
    ForAll,
    Inside,
    IsProbability,
    Lim,
    Mean,
    Measure,
    Member,
    Mixture,
    Same,
    Weighted,
)
from verify.tactics.lemmas import written_out
from verify.tactics.quantities import define
from verify.tactics.translation import term_of

w, w0, w1, v, y, s, d, e, B, M = symbols("w w_0 w_1 v y s d e B M", real=True)
epsilon, eta, delta, radius = symbols("epsilon eta delta rho", positive=True)
f, g, h, r, t, u, psi, L = map(Function, ["f", "g", "h", "r", "t", "u", "psi", "L"])
X, Y = Function("X"), Function("Y")
"""X(n, s) is the n-th observation of the sequence s, and Y(n, s) codes those before it."""

Lambda_, P, mu, nu = map(Measure, ("Lambda", "P", "mu", "nu"))
G, family, posteriors = Measure("G"), Measure("G", w), Measure("Lambdahat", n, s)
Omega = Member("Omega", w)


def _together(statements: Sequence[Any]) -> Basic:
    return All(*statements) if len(statements) > 1 else statements[0]


def given(*hypotheses: Any, then: Any) -> Basic:
    return Implies(_together(hypotheses), then, evaluate=False)


def on(law: Basic, point: Symbol, *statements: Any) -> ForAll:
    """The statements hold at each point of the set that carries the law."""
    return ForAll(point, given(Inside(point, law), then=_together(statements)))


def in_Omega(point: Symbol, *statements: Any) -> ForAll:
    return ForAll(point, given(Member("Omega", point), then=_together(statements)))


def tends(sequence: Expr, limit: Any) -> Eq:
    return Eq(Lim(sequence, n, AlongIntegers()), limit, evaluate=False)


def almost_surely(statement: Basic, law: Basic = P) -> AlmostEverywhere:
    return AlmostEverywhere(statement, s, law)


def indicator(event: Any) -> Expr:
    return Piecewise((1, event), (0, True), evaluate=False)


def weighted(value: Any, density: Expr) -> Expr:
    """Their product, which is 0 where the density is, even if the value is infinite there."""
    return Piecewise((value * density, density > 0), (0, True), evaluate=False)


def parts_of(statement: Basic | Term) -> tuple[Term, ...]:
    """The parts of a named hypothesis, so that a proof can work towards each in turn."""
    term = written_out(term_of(statement))
    return parts_of(term.args[1]) if term.op == "strict" else term.args


def condition(name: str, parameters: Sequence[Basic], body: Basic, says: str, shown: int = 0) -> Any:
    """A named hypothesis. Its first parameters are always ``shown``, and the rest only if unusual."""
    return define(name, parameters, body, says=says, tex=rf"\text{{{name}}}", implicit=parameters[shown:])


# Functions of w

law_on = condition(
    "law on Omega",
    [Lambda_, Omega],
    All(IsProbability(Lambda_), on(Lambda_, w, Omega)),
    "It is a probability law, and lies on Omega.",
    shown=1,
)
bounded = condition(
    "bounded",
    [psi(w), B, Omega],
    in_Omega(w, Abs(psi(w)) <= B),
    "On Omega, psi is at most B in size.",
    shown=2,
)
close = condition(
    "close",
    [psi(w), w0, epsilon, delta, Omega],
    in_Omega(v, given(Abs(v - w0) < delta, then=Abs(psi(v) - psi(w0)) < epsilon)),
    "On the part of Omega within delta of w0, psi is within epsilon of psi(w0).",
    shown=4,
)
continuous_at = condition(
    "continuous at",
    [psi(w), w0, Omega],
    ForAll(epsilon, Exists(delta, close(psi, w0, epsilon, delta, Omega))),
    "As a function on Omega, psi is continuous at w0.",
    shown=2,
)
continuous = condition(
    "continuous",
    [psi(w), Omega],
    ForAll(w1, given(Member("Omega", w1), then=continuous_at(psi, w1, Omega))),
    "As a function on Omega, psi is continuous.",
    shown=1,
)

# The posterior of w, and its consistency

posterior = define(
    "posterior",
    [L(w), Lambda_],
    Weighted(L(w) / Mean(L(w), w, Lambda_), w, Lambda_),
    tex=r"\mathrm{posterior}",
    implicit=[Lambda_],
    says="The posterior of w, for the prior Lambda and the likelihood L.",
)
random_laws = condition(
    "laws on Omega",
    [posteriors, Omega],
    ForAll(n, ForAll(s, law_on(posteriors, Omega))),
    "For each n and each sequence s of observations, the posterior is a probability law on Omega.",
)


def outside(law: Basic, distance: Expr = radius) -> Mean:
    """The mass that is at least this far from w0."""
    return Mean(indicator(Abs(w - w0) >= distance), w, law)


condition_A = condition(
    "Condition A",
    [posteriors, P, w0],
    ForAll(radius, almost_surely(tends(outside(posteriors), 0))),
    "Under P, the law of the observations at w0, the posterior mass outside each neighbourhood of w0 tends to"
    " 0 almost surely.",
)
condition_A_minus = condition(
    "Condition A-",
    [posteriors, P, w0, Omega],
    ForAll(
        psi(w),
        ForAll(
            B,
            given(
                bounded(psi, B, Omega),
                continuous(psi, Omega),
                then=almost_surely(tends(Mean(psi(w), w, posteriors), psi(w0))),
            ),
        ),
    ),
    "Under P, the law of the observations at w0, the posterior mean of each bounded continuous psi tends to"
    " psi(w0) almost surely.",
)

# The component problem, for any loss

R = define(
    "Risk",
    [G, d, r(theta, d)],
    Mean(r(theta, d), theta, G),
    tex="R",
    implicit=[r(theta, d)],
    says="The risk (1.1) of the component rule d against the prior G. Its risk at theta is r(theta, d).",
)
_is_bayes = condition(
    "Bayes",
    [d, G, r(theta, d)],
    ForAll(e, given(Finite(R(G, e, r)), then=R(G, d, r) <= R(G, e, r))),
    "No component rule has less risk against G than d has.",
    shown=2,
)
bounded_risks = condition(
    "bounded risks",
    [r(theta, d), M],
    ForAll(theta, ForAll(d, All(r(theta, d) >= 0, r(theta, d) <= M))),
    "The risk of every component rule at every theta is between 0 and M.",
)


def risk(prior: Basic, rule: Expr) -> Expr:
    return R(prior, rule, r)


def is_bayes(rule: Expr, prior: Basic) -> Basic:
    return All(Finite(rule), _is_bayes(rule, prior, r))


def mixed(law: Basic, priors: Basic = family) -> Mixture:
    """The mixture (2.3) of the priors by a law of w."""
    return Mixture(priors, w, law)


has_density = condition(
    "density",
    [G, g(theta), nu],
    All(
        IsProbability(G),
        on(nu, theta, g(theta) >= 0),
        ForAll(
            u(theta),
            given(
                ForAll(theta, u(theta) >= 0),
                then=Same(Mean(u(theta), theta, G), Mean(u(theta) * g(theta), theta, nu)),
            ),
        ),
    ),
    "The law G has the density g against the measure nu.",
    shown=3,
)
densities = condition(
    "densities",
    [family, g(theta, w), nu, Omega],
    in_Omega(w, has_density(family, g(theta, w), nu)),
    "Each prior G(w) has the density g(theta, w) against nu, which in the thesis is Lebesgue measure.",
)
continuous_densities = condition(
    "continuous densities",
    [family, g(theta, w), nu, Omega],
    All(densities(family, g, nu, Omega), on(nu, theta, continuous(g(theta, w), Omega))),
    "Each prior has a density, which is continuous in w for each theta.",
)

# A component with a density f(x, theta) against mu


def marginal_of(density: Expr, prior: Basic) -> Expr:
    return Mean(density, theta, prior)


def rule_of(density: Expr, prior: Basic) -> Expr:
    """The posterior mean (2.10) of theta."""
    return Mean(theta * density, theta, prior) / marginal_of(density, prior)


def risk_of(loss: Expr, density: Expr, base: Basic, prior: Basic) -> Expr:
    """The risk (1.1), for a loss that is a function of x and theta."""
    return Mean(Mean(loss * density, x, base), theta, prior)


def marginal(density: Expr, base: Basic = mu) -> Weighted:
    """The law of x that has this density."""
    return Weighted(density, x, base)
