"""Li (1981), Chapter II: the conclusion."""

from sympy import Abs, Basic, Eq, Expr, Implies, Lambda, Le, Not, Symbol, erf, exp, log, sign, sqrt

from symbolic.examples import alpha0
from symbolic.symbols import n, theta, x
from verify.claims.li1981.chapter2.analysis import between, monotone
from verify.claims.li1981.chapter2.consistency import total_of
from verify.claims.li1981.chapter2.example_families import ALL, HALF, Example, normal, poisson
from verify.claims.li1981.chapter2.example_hypotheses import (
    NO_DENSITY,
    below_one,
    densities_of,
    factorisations,
    regular_below_one,
    regularity,
    values_of,
)
from verify.claims.li1981.chapter2.examples import envelopes
from verify.claims.li1981.chapter2.model import given, indicator, on, risk_of, s, tends, u, w
from verify.claims.li1981.chapter2.optimality import (
    as_named,
    bounded_is_optimal,
    is_optimal_if_bounded,
    is_optimal_if_linear,
    is_optimal_if_squared,
    linear_is_optimal,
    squared_is_optimal,
)
from verify.ledger.claim import Finding, claim, unchecked
from verify.tactics.language import (
    All,
    AlongIntegers,
    Finite,
    ForAll,
    Gamma,
    Lebesgue,
    Lim,
    Mean,
    Normal,
    NotNegative,
    Same,
)
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

WITH_DENSITIES = (below_one, *ALL[1:])


def _if_bounded(example: Example) -> Basic:
    values = values_of(example)
    return as_named(is_optimal_if_bounded, *(values[name] for name in ("G", "h", "mu", "Omega")))


def _if_unbounded(example: Example) -> list[Basic]:
    first = [values_of(example)[name] for name in ("G", "h", "mu", "Omega", "f", "d")]
    return [as_named(is_optimal, *first) for is_optimal in (is_optimal_if_squared, is_optimal_if_linear)]


@claim(
    "conclusion",
    "In each of the four examples the rule (2.2) is asymptotically optimal on the support of Lambda, under"
    " squared error, linear loss or any bounded loss, except that for a bounded loss Example 2.1 must leave"
    " w = 1 out of Omega.",
    [*map(_if_bounded, WITH_DENSITIES), *(formula for example in ALL for formula in _if_unbounded(example))],
    expect="reduced",
    note="The thesis makes no exception, and so stated it is false: see conclusion/bounded-loss.",
    main="Chapter II's conclusion",
    repaired="For a bounded loss, Example 2.1 must leave out w = 1.",
)
def conclusion(p: Proof) -> None:
    p.cite_sparingly()
    for example in (below_one, *ALL):
        values = values_of(example) | {"T": Lambda((n, s), total_of(example.exponential[2]))}
        p.quote(regular_below_one if example is below_one else regularity[example.place])
        if example in WITH_DENSITIES:
            p.quote(densities_of[example.place])
            density, base = example.prior_density
            shared = {name: values[name] for name in ("G", "h", "mu", "Omega", "T")}
            bounded_loss = bounded_is_optimal.at(g=Lambda((theta, w), density), nu=base, **shared)
            p.quote(bounded_loss, f"Example 2.{example.number}, under a bounded loss", granted=True)
        if example in ALL:
            p.quote(factorisations[example.place])
            for result, name in ((squared_is_optimal, "squared error"), (linear_is_optimal, "linear loss")):
                p.quote(result.at(**values), f"Example 2.{example.number}, under {name}", granted=True)


squares = Symbol("T", positive=True)
"""The sum of the squares of the n past observations."""
_lean = Mean(sign(theta) * normal.density, theta, normal.prior)
_likelihood = w ** (n / 2) * exp(-w * squares / 2)
_odds = Mean(_lean * _likelihood, w, Lebesgue(0, 1))
says_positive = define(
    "says_positive",
    [x, squares, n],
    indicator(_odds > 0),
    tex=r"t_{>}",
    says="The rule (2.2) for 0-1 loss and a uniform Lambda in Example 2.1: it is 1 if theta > 0 is"
    " more likely"
    " than not, given x and the sum T of the squares of n past observations.",
)


def _errs(decision: Expr) -> Expr:
    """The chance of a wrong decision at w = 1."""
    return Mean(Mean(Abs(decision - indicator(theta > 0)), x, Normal(theta, 1)), theta, Normal(0, 0))


_overall_error = Mean(_errs(says_positive(x, squares, n)), squares, Gamma(n / 2, HALF))


@claim(
    "conclusion/bounded-loss",
    "As printed: in Example 2.1 the rule (2.2) is asymptotically optimal on the support of Lambda under "
    "every bounded loss.",
    Le(Lim(_overall_error, n, AlongIntegers()), _errs(0)),
    expect="refuted",
    false_at={},
    because=[tends(_overall_error, HALF), Eq(_errs(0), 0)],
    finding=Finding(
        "conclusion",
        "author",
        "It relies on example-2.1/density, which is false at w = 1.",
        place="Li (1981), page 27, the last paragraph",
        cause=NO_DENSITY,
        harms=("conclusion",),
    ),
    note="The formula is one case of it: decide whether theta > 0, with 0-1 loss, Lambda uniform on"
    " (0, 1] and"
    " w0 = 1. The rule would have to do as well in the limit as the one that never says so.",
)
def bounded_loss(p: Proof) -> None:
    unit, integrand = Lebesgue(0, 1), _odds.args[0]
    closed = normal.marginal * erf(x * sqrt((1 - w) / 2))
    decision = says_positive(x, squares, n)
    signs = All(Implies(x > 0, integrand > 0), Implies(x <= 0, integrand <= 0), integrand <= 1)
    p.cite_sparingly()
    with p.showing(
        ForAll(n, ForAll(squares, ForAll(x, Eq(decision, indicator(x > 0))))),
        n,
        squares,
        x,
        reason="Whatever the past",
    ) as q:
        with q.showing(on(unit, w, signs), w) as b:
            b.have(Eq(_lean, closed), "For w < 1, the odds lean the way of x")
            for power in (-n * log(w) / 2 + w * squares / 2, w * x**2 / 2):
                b.quote(law("exp is above its tangent", a=power))
            b.have(_likelihood <= 1)
            b.have(normal.marginal <= 1)
        q.use(law("linearity", 0, M=unit, g=Lambda(w, 0)))
        with q.suppose(x > 0) as b:
            between(b, Mean(0, w, unit), _odds, Mean(1, w, unit))
            b.use(law("positive integrand", M=unit, f=Lambda(w, integrand)), "So they do under the mixture")
        with q.suppose(x <= 0, Finite(_odds)) as b:
            b.use(law("order", M=unit, f=Lambda(w, integrand), g=Lambda(w, 0)))
        q.have(
            Eq(decision, indicator(x > 0)),
            "So the rule says that theta > 0 just when x > 0",
            by=says_positive,
        )
    for rule_used, chance in ((0, 0), (indicator(x > 0), HALF)):
        p.use(law("point mass", m=0, v=0, f=Lambda(theta, _errs(rule_used).args[0])))
        p.have(Eq(_errs(rule_used), chance), "At w = 1, theta is 0")
    with p.showing(ForAll(n, Eq(_overall_error, HALF)), n, reason="So for every n") as q:
        q.use(q.recall(ForAll(squares, Same(_overall_error.args[0], _errs(indicator(x > 0))))))
    p.use(law("limits agree", A=AlongIntegers(), d=1, f=Lambda(n, _overall_error), g=Lambda(n, HALF)))


_envelope, _unit = poisson.R(w), Lebesgue(0, 1)


@claim(
    "1.6/infinite-minimum",
    "To minimise the overall risk (1.6) is not enough. In Example 2.2, with squared error and Lambda "
    "uniform on (0, 1), the least overall risk is infinite, so every procedure minimises it: even the "
    "estimate 0, which is not asymptotically optimal.",
    [
        given(on(_unit, w, NotNegative(u(w) - _envelope)), then=Not(Finite(Mean(u(w), w, _unit)))),
        on(_unit, w, risk_of(theta**2, poisson.density, poisson.base, poisson.prior) > _envelope),
    ],
    expect="proved",
    limit="Li (1981) defines a Bayes rule by (1.6), but claims optimality for the rule (2.2), which is "
    "still well defined. So this is no error.",
    note="Here u(w) is the risk of any procedure, which is never below the envelope.",
)
def infinite_minimum(p: Proof) -> None:
    share = w**2 / (1 - w)
    p.cite_sparingly()
    with p.showing(p.formulas[1], w, reason="The estimate 0 has this risk for every n") as q:
        q.use(envelopes[poisson.place])
    with p.showing(p.formula, reason="Every overall risk is infinite") as q:
        q.use(law("Euler's beta integral", a=3, b=0))
        q.have(Not(Finite(Mean(share, w, _unit))), "The envelope has no finite integral")
        with q.suppose(Finite(Mean(u(w), w, _unit))) as b:
            with b.showing(
                on(_unit, w, given(Finite(u(w)), then=All(share >= 0, share <= u(w) / alpha0))), w
            ) as c:
                c.use(envelopes[poisson.place])
            b.use(monotone.at(mu=_unit, f=Lambda(w, share), g=Lambda(w, u(w)), B=1 / alpha0))


higher_dimensions = unchecked(
    "conclusion/higher-dimensions",
    "For families of more dimensions, the one difficulty in using Schwartz's theorem is to find a uniformly "
    "consistent test.",
    why="It is an informal remark, with no statement to test.",
)
