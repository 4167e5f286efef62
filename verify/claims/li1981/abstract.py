"""Li (1981): the abstract."""

from sympy import Eq

from symbolic.symbols import x
from verify.claims.li1981.chapter1 import admissibility, nested_rules, posterior, uniform_rate
from verify.claims.li1981.chapter2.coin_counterexample import (
    COINS,
    LIMITING_EXCESS,
    TOSS,
    UNIT,
    coin_marginal,
    coins,
    one_factorisation,
)
from verify.claims.li1981.chapter2.example_families import bernoulli
from verify.claims.li1981.chapter2.examples import formulas
from verify.claims.li1981.chapter2.model import on, w
from verify.claims.li1981.chapter2.optimality import bounded_is_optimal, linear_is_optimal, squared_is_optimal
from verify.ledger.claim import claim, definition, unchecked
from verify.tactics.proof import Proof

_JOINED = (bounded_is_optimal, squared_is_optimal, linear_is_optimal)


@claim(
    "abstract",
    "The Bayes empirical Bayes rule is asymptotically optimal on the support of Lambda if Omega is"
    " an interval,"
    " the marginals are identifiable with a monotone likelihood ratio and a finite continuous K, and"
    " the loss and"
    " the priors are as in Theorem 2.1, 2.2 or 2.3.",
    [result.statement.formula for result in _JOINED],
    expect="reduced",
    note="The abstract is a summary, and names only the conditions on Lambda and the marginals. Here"
    " it has the"
    " theorems' other hypotheses too, which are needed: see abstract/sufficiency.",
)
def optimality(p: Proof) -> None:
    p.cite_sparingly()
    for result, number in zip(_JOINED, ("2.1", "2.2", "2.3"), strict=True):
        p.quote(result, f"Theorem 2.4 with Theorem {number}")


@claim(
    "abstract/sufficiency",
    "Conditions on the marginals alone do not give asymptotic optimality: some coins have the marginals of"
    " Example 2.3, and an excess risk that tends to 1/36.",
    [on(TOSS, x, on(UNIT, w, Eq(coin_marginal(x, w), bernoulli.h(x, w)))), LIMITING_EXCESS],
    expect="proved",
    limit="The abstract of Li (1981) is a summary, and names only the conditions on Lambda and the marginals."
    " Its theorems also ask the priors or the Bayes rule to be continuous in w, so this is no error.",
    note="The coins: " + COINS,
)
def sufficiency(p: Proof) -> None:
    p.cite_sparingly()
    with p.showing(p.formula, x, w, reason="The marginals") as q:
        q.use(coins)
        q.use(formulas[bernoulli.place])
        for value in (0, 1):
            with q.suppose(Eq(x, value)) as b:
                b.have(Eq(bernoulli.marginal, bernoulli.marginal.subs(x, value)))
    p.use(one_factorisation, "The excess risk at w = 1/2")


method = definition(
    "abstract/method",
    "A prior Lambda on a one-dimensional family of priors G_w gives a Bayes empirical Bayes estimator.",
)


@claim(
    "abstract/dominates",
    "In the normal case a simple estimator, t^2 of (1.15), has less empirical Bayes risk than "
    "James-Stein's at every w, for n > 6.",
    nested_rules.second_dominates.statement.formula,
    nested_rules.second_dominates.statement.domain,
    expect="proved",
)
def dominates(p: Proof) -> None:
    p.by(nested_rules.second_dominates, reason="By (1.17)")


_SMOOTH = (posterior.mean_slope, posterior.posterior_mean_formula, posterior.integral_slope)


@claim(
    "abstract/smooth",
    "In the normal case the Bayes estimator is smooth, for every Lambda. Its shrinking factor has the"
    " derivative below. It is a ratio of two integrals from a sequence in which each has a multiple of the"
    " next as its derivative, so it has derivatives of all orders in S.",
    [each.statement.formula for each in _SMOOTH],
    posterior.SIZES,
    expect="reduced",
)
def smooth(p: Proof) -> None:
    for each in _SMOOTH:
        p.use(each)


@claim(
    "abstract/admissible",
    "In the normal case the Bayes estimator is admissible in empirical Bayes risk, for every Lambda, among"
    " the rules in X_n and T, the sum of the earlier squares.",
    admissibility.admissible.statement.formula,
    admissibility.admissible.statement.domain,
    expect="proved",
    note=admissibility.admissible.note,
    examples=admissibility.admissible.examples,
)
def admissible(p: Proof) -> None:
    p.by(admissibility.admissible, reason="By Remark 1.2")


@claim(
    "abstract/rate",
    "In the normal case, with Lambda = Beta(alpha, 1), the excess risk of the Bayes estimator is O(1/n) "
    "uniformly in w, so that it is asymptotically optimal.",
    uniform_rate.theorem.statement.formula,
    uniform_rate.theorem.statement.domain,
    expect="proved",
    note="The abstract names no Lambda. The thesis proves the rate for these alone.",
)
def rate(p: Proof) -> None:
    p.by(uniform_rate.theorem, reason="By Theorem 1.1")


monte_carlo = unchecked(
    "abstract/monte-carlo",
    "A Monte Carlo study shows the Bayes estimator's risk to compare favourably with its competitors'.",
    why="Favourably is not defined. The study is Table 1.1, whose figures are recomputed under table-1.1.",
)
