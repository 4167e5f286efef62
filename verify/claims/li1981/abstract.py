"""Li (1981): the abstract."""

from collections.abc import Iterator

from sympy import Eq, Interval, Lt, Rational, Symbol, exp, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.families.examples import BERNOULLI_BETA, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA
from symbolic.normal_means.moments import excess_loss, finite_above, laurent_excess_risk
from symbolic.normal_means.nested import nested
from symbolic.symbols import S, n, w, x
from verify.claims.li1981.chapter1.notation import POSITIVE, UNIT, excess, from_n, w_hat
from verify.claims.li1981.chapter2.coin_counterexample import COINS, limiting_excess
from verify.claims.li1981.chapter2.notation import DOMINATED_CONVERGENCE, meet
from verify.ledger.claim import Finding, Statement, Twin, claim, definition, unchecked
from verify.ledger.evidence import Evidence, cite, derived, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity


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
    Lt(excess("t^2"), excess("t^1")),
    from_n(7),
    rests_on="1.17",
    expect="argued",
    twin=Twin("The same at n = 6.", ranges={n: Interval(6, oo)}),
)
def dominates(s: Statement) -> Iterator[Evidence]:
    yield holds("The moments exist", n, ">", finite_above(excess_loss(nested(2))), s.domain)
    yield s.check("From the moments of S", {excess(f"t^{j}"): laurent_excess_risk(nested(j)) for j in (1, 2)})


slope, spread = Quantity("dw_hat/dS", r"d\hat w/dS"), Quantity("Var(w|S)", r"\mathrm{Var}(w|S)")
moments = symbols("m_0:3", positive=True)


@claim(
    "abstract/smooth",
    "In the normal case the Bayes estimator is smooth, for every Lambda: its shrinking factor has "
    "derivatives of all orders in S, and this is the first.",
    Eq(slope, -spread / 2),
    dict.fromkeys(moments, POSITIVE),
    expect="argued",
    rests_on="1.25",
    note="The factor is m_1/m_0, where m_k is the integral of w^(n/2 + k) exp(-w S/2) against Lambda.",
    twin=Twin("The same without the half.", Eq(slope, -spread)),
)
def smooth(s: Statement) -> Iterator[Evidence]:
    k = Symbol("k", integer=True, nonnegative=True)
    integrand = w ** (n / 2 + k) * exp(-w * S / 2)
    yield identity(
        "The integrand of m_k has minus half the next as its derivative",
        integrand.diff(S),
        -integrand.subs(k, k + 1) / 2,
    )
    yield holds("Each is at most 1, as its log shows", -w * S / 2, "<=", 0)
    yield cite(DOMINATED_CONVERGENCE)
    m0, m1, m2 = moments
    chain = -((m1 / m0).diff(m0) * m1 + (m1 / m0).diff(m1) * m2) / 2
    yield s.check("The quotient rule", {slope: chain, spread: m2 / m0 - (m1 / m0) ** 2})


@claim(
    "abstract/admissible",
    "In the normal case the Bayes estimator is admissible in empirical Bayes risk, for every Lambda.",
    expect="argued",
    rests_on="remark-1.2",
    given={"factor": w_hat},
    twin=Twin("So is James-Stein's estimator, for n >= 7.", given={"factor": (n - 2) / S}),
)
def admissible(s: Statement) -> Iterator[Evidence]:
    t, second = symbols("t m_2", real=True)
    chosen = (1 - s["factor"]) * x
    loss = t**2 - 2 * t * (1 - w_hat) * x + second
    yield identity(
        "Any other estimate t has more posterior loss, so none can have less risk everywhere",
        loss - loss.subs(t, chosen),
        (t - chosen) ** 2,
    )


@claim(
    "abstract/rate",
    "In the normal case, with Lambda = Beta(alpha, 1), the excess risk of the Bayes estimator is O(1/n) "
    "uniformly in w, so that it is asymptotically optimal.",
    rests_on="theorem-1.1",
    given={"least": 0},
    note="The abstract names no Lambda. The thesis proves the rate for these alone.",
    expect="argued",
    twin=Twin("The same if Lambda is cut down to (1/2, 1].", given={"least": Rational(1, 2)}),
)
def rate(s: Statement) -> Iterator[Evidence]:
    least = Rational(s["least"])
    yield derived(
        "w_hat is never below the least point c of Lambda's support, so at any w < c the excess risk is at "
        "least (c - w)^2/w for every n"
    )
    yield settles(holds("No w lies below the support", w, ">", least, Domain({w: UNIT})))
    yield derived("Lambda is then the prior of Theorem 1.1, which gives the rate")


monte_carlo = unchecked(
    "abstract/monte-carlo",
    "A Monte Carlo study shows the Bayes estimator's risk to compare favourably with its competitors'.",
    why="Favourably is not defined. The study is Table 1.1, whose figures are recomputed under table-1.1.",
)
