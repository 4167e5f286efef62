"""Li (1981): the abstract."""

from collections.abc import Iterator

from symbolic.families.examples import BERNOULLI_BETA, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA
from verify.claims.li1981.chapter1 import admissibility, nested_rules, posterior, uniform_rate
from verify.claims.li1981.chapter2.coin_counterexample import COINS, limiting_excess
from verify.claims.li1981.chapter2.notation import meet
from verify.ledger.claim import Finding, Statement, Twin, claim, definition, unchecked
from verify.ledger.evidence import Evidence, settles
from verify.ledger.exact import identity
from verify.tactics.proof import Proof


@claim(
    "abstract",
    "Repaired, and not as printed: the Bayes empirical Bayes rule is asymptotically optimal if Omega is an "
    "interval and the support of Lambda, the marginals are identifiable with a monotone likelihood ratio "
    "and a finite continuous K, and the loss and the priors are as in Theorem 2.1, 2.2 or 2.3. Examples 2.2 "
    "to 2.4 meet the conditions of all three.",
    expect="argued",
    rests_on=("theorem-2.1", "theorem-2.2", "theorem-2.3", "theorem-2.4", "2.3/condition-a-minus"),
    given={"families": (POISSON_GAMMA, BERNOULLI_BETA, UNIFORM_GAMMA)},
    note="The abstract gives only the conditions on Lambda and the marginals, and so stated it is false: "
    "see abstract/sufficiency.",
    twin=Twin("So does Example 2.1.", given={"families": (NORMAL,)}),
)
def optimality(s: Statement) -> Iterator[Evidence]:
    yield from meet(s["families"], "2.1", "2.2", "2.3", "2.4")


@claim(
    "abstract/sufficiency",
    "As printed: the Bayes empirical Bayes rule is asymptotically optimal whenever the support of Lambda is "
    "Omega, and the marginals have a monotone likelihood ratio and a continuous K.",
    expect="refuted",
    rests_on=("1.4", "2.11"),
    given={"width": 1},
    finding=Finding(
        "abstract",
        "author",
        "An abbreviation: the theorems themselves also ask the priors or the Bayes rule to be continuous "
        "in w.",
    ),
    note="The counterexample: " + COINS,
    twin=Twin(
        "The rule is optimal at w = 1/2 for those coins once G_(1/2) is a point mass too.", given={"width": 0}
    ),
)
def sufficiency(s: Statement) -> Iterator[Evidence]:
    remaining = yield from limiting_excess(s["width"])
    yield settles(identity("The excess risk tends to 0", remaining, 0))


method = definition(
    "abstract/method",
    "A prior Lambda on a one-dimensional family of priors G_w gives a Bayes empirical Bayes estimator.",
)


@claim(
    "abstract/dominates",
    "In the normal case a simple estimator, t^2 of (1.15), has less empirical Bayes risk than "
    "James-Stein's at every w.",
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
    "In the normal case the Bayes estimator is admissible in empirical Bayes risk, for every Lambda.",
    admissibility.admissible.statement.formula,
    admissibility.admissible.statement.domain,
    expect="proved",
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
