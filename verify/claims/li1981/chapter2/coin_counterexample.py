"""Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps."""

from collections.abc import Generator, Iterator

from sympy import Eq, Expr, Interval, Rational, Symbol, binomial, factor, limit, oo

from symbolic.algebra.domains import Domain
from symbolic.families.examples import BERNOULLI_BETA
from symbolic.integration.standard_forms import classical
from symbolic.symbols import n, w, x
from verify.claims.li1981.chapter2.notation import condition
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, cross_check, derived, every, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

HALF = Rational(1, 2)
COINS = (
    "X is Bernoulli(theta), with squared error. G_w is the point mass at w, for w in (0, 1), except that "
    "G_(1/2) is uniform on (0, 1). Lambda is uniform."
)


def limiting_excess(width: Expr) -> Generator[Evidence, None, Expr]:
    """Derive the limit of the excess risk at w = 1/2, if G_(1/2) is uniform over ``width`` about 1/2."""
    first, second = HALF, HALF**2 + Rational(width) ** 2 / 12
    yield identity(
        "Each G_w has the mean w, so H_w is Bernoulli(w), as in Example 2.3",
        w**x * (1 - w) ** (1 - x),
        BERNOULLI_BETA.marginal,
        BERNOULLI_BETA.with_x(BERNOULLI_BETA.domain),
    )
    yield every(
        "So the marginals meet the hypotheses of Theorem 2.4, and (A) holds",
        (condition(BERNOULLI_BETA, name) for name in ("identifiable", "mlr", "information")),
    )
    ones = Symbol("T", nonnegative=True)
    form = classical(w ** (ones + x) * (1 - w) ** (n - ones - x), w, Interval(0, 1))
    assert form is not None
    rule = factor(form.moment(1))
    yield derived("d_w = w for almost every w, so with T ones in the past the rule (2.11) is", rule)
    bayes = {0: (first - second) / (1 - first), 1: second / first}
    errors = [rule.subs(x, value) - target for value, target in bayes.items()]
    # Each error is linear in T, which is binomial with mean (n - 1)/2 and variance (n - 1)/4.
    excess = factor(sum(e.subs(ones, (n - 1) / 2) ** 2 + e.diff(ones) ** 2 * (n - 1) / 4 for e in errors) / 2)
    yield derived(
        f"The Bayes rule at w = 1/2 is {bayes[0]} or {bayes[1]}, as x is 0 or 1, so by (1.4)",
        Eq(Quantity("Ex(1/2)", r"\mathrm{Ex}(1/2)"), excess),
    )
    summed = sum(binomial(6, k) * e.subs({n: 7, ones: k}) ** 2 for e in errors for k in range(7)) / 2**7
    yield cross_check(identity("The binomial sum at n = 7", summed, excess.subs(n, 7), Domain()))
    return limit(excess, n, oo)


@claim(
    "theorem-2.2/quantifier",
    "Theorem 2.2 needs one factorisation (2.12) for all w. If p, the phi_i and the psi_i could change with "
    "w, then phi = d_w and psi = 1 would serve for some coins for which the rule (2.11) is not optimal.",
    rests_on=("1.4", "2.11", "theorem-2.4"),
    expect="argued",
    given={"width": 1},
    note="This is no erratum: the order of the theorem's words allows either reading, and its notation and "
    "proof use the right one. The coins: " + COINS,
    twin=Twin("The rule still fails at w = 1/2 once G_(1/2) is a point mass too.", given={"width": 0}),
)
def one_factorisation(s: Statement) -> Iterator[Evidence]:
    remaining = yield from limiting_excess(s["width"])
    yield settles(holds("The excess risk has a limit above 0", remaining, ">", 0))
