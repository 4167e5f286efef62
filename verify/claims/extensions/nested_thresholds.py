"""Beyond the thesis: where each nested rule dominates the one before."""

from collections.abc import Generator, Iterator

from mpmath import mpf
from sympy import Add, Eq, Expr, FiniteSet, Integer, Poly, Rational, Symbol, factor, floor, lambdify

from symbolic.normal_means.moments import excess_loss, finite_above, laurent_terms, moment
from symbolic.normal_means.nested import coefficient, nested
from symbolic.symbols import S, n, w
from verify.certify.verdicts import dominates
from verify.claims.certifier_evidence import engine_agrees, engine_refutes
from verify.claims.li1981.chapter1.nested_rules import from_n
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, cross_check, derived, settles, table
from verify.ledger.exact import fact, holds
from verify.ledger.notation import Quantity, plain
from verify.ledger.sampled import compare
from verify.reference import normal_means

STAGES = range(1, 9)
_C = {j: Symbol(f"c_{j}") for j in STAGES}


def least(j: int) -> Quantity:
    return Quantity(f"N_{j}", f"N_{{{j}}}")


def _worse_at(change: Expr, size: int) -> Rational | None:
    """A w at which the new rule has the larger risk, if one of 1/2, 1/4, ..., 2^-20 is."""
    polynomial = Poly(change.subs(n, size), w)
    return next((v for v in (Rational(1, 2**k) for k in range(1, 21)) if polynomial.eval(v) > 0), None)


def _loss(j: int) -> dict[int, Expr]:
    """The coefficient of each power of S in the loss (1.13) of t^j, with symbols for c_1 to c_j."""
    return laurent_terms(excess_loss(-Add(*(_C[i] / S**i for i in range(1, j + 1)))))


def _risk_change(j: int) -> Expr:
    """Ex(t^j) - Ex(t^(j-1)), where both are finite."""
    new, old = _loss(j), _loss(j - 1)
    change = Add(*((term - old.get(k, 0)) * moment(k) for k, term in new.items()))
    return factor(change.xreplace({_C[i]: coefficient(i) for i in range(1, j + 1)}))


def _against_integral(j: int, size: int, change: Expr) -> Evidence:
    factors = [lambdify(S, nested(stage).subs(n, size), "mpmath") for stage in (j, j - 1)]

    def difference(n: int, w: mpf) -> mpf:
        new, old = (normal_means.excess_risk(rule, n, w) for rule in factors)
        return new - old

    return cross_check(compare("Against the integral (1.13)", difference, change, [{n: size, w: 1}]))


def _listed(sizes: list[int]) -> str:
    return ", ".join(map(str, sizes)) or "none"


@claim(
    "beyond/nested",
    "Continue the construction of (1.15) to (1.19), from t^0 = X. Then t^j dominates t^(j-1) in EB risk for "
    "every n >= N_j, and for no smaller n, except that t^8 dominates t^7 at n = 31 and 32.",
    [Eq(least(j), size) for j, size in zip(STAGES, (3, 7, 11, 17, 26, 35, 46, 59), strict=True)],
    rests_on=("1.13", "1.13/moments"),
    given={"isolated": {8: [31, 32]}},
    expect="argued",
    twin=Twin(
        "t^4 dominates t^3 from n = 15, where its risk becomes finite.", swap={Integer(17): Integer(15)}
    ),
)
def nested_thresholds(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield derived(
        "t^j adds c_j X/S^j to t^(j-1). Where c_j = 0 the rules are the same. Elsewhere that term rules the "
        "loss near S = 0, so the risk is infinite for n <= 4j - 2. In neither case is there domination"
    )
    rows = []
    for j in STAGES:
        rows.append((yield from _stage(s, j)))
    columns = ["rule", "c_j", "finite risk from n", "dominates from n", "one n lower", "also at n"]
    yield table("Where each nested rule dominates the one before", columns, rows)


def _stage(s: Statement, j: int) -> Generator[Evidence, None, list[object]]:
    """Settle every n for the rule t^j, and return its row of the table."""
    power, leading = min(_loss(j).items())
    finite = finite_above(S**power) + 1
    yield fact(
        f"The loss of t^{j} starts with c_{j}^2 S^{power}/n, which has a mean from n = {finite}",
        leading == _C[j] ** 2 / n and coefficient(j).is_polynomial(n),
        f"c_{j} = {plain(coefficient(j))}",
    )
    change = _risk_change(j)
    # Only a guess at where domination sets in: the next step proves it from there.
    last_root = max(high for (_, high), _ in Poly(coefficient(j), n).intervals(eps=Rational(1, 10**4)))
    start = max(finite, int(floor(last_root)) + 1)
    yield holds(
        f"t^{j} has less risk than t^{j - 1} at every w, for n >= {start}", change, "<", 0, from_n(start)
    )

    witnesses = {size: _worse_at(change, size) for size in range(finite, start)}
    worse = {size: at for size, at in witnesses.items() if at is not None}
    better = [size for size in witnesses if size not in worse]
    if worse:
        yield fact(
            f"It has more risk at some w, for n = {_listed(list(worse))}",
            all(change.xreplace({n: size, w: at}) > 0 for size, at in worse.items()),
            *(f"n = {size}: w = {at}" for size, at in worse.items()),
        )
    if better:
        between = from_n(finite) | {n: FiniteSet(*better)}
        yield holds(f"It has less risk at every w, for n = {_listed(better)}", change, "<", 0, between)
        yield _against_integral(j, better[0], change)

    first = max(worse, default=finite - 1) + 1
    isolated = [size for size in better if size < first]
    yield s.check(f"So N_{j} = {first}", {least(j): Integer(first)}, part=j - 1)
    as_stated = isolated == s["isolated"].get(j, [])
    yield settles(fact(f"The smaller n at which t^{j} dominates: {_listed(isolated)}", as_stated))
    if j == STAGES[-1]:
        rules = f"nested({j})", f"nested({j - 1})"
        yield cross_check(engine_agrees(f"It dominates at n = {first}", dominates(*rules, first, "eb")))
        yield cross_check(engine_refutes(f"Not at n = {first - 1}", dominates(*rules, first - 1, "eb")))
    if worse:
        below = f"more risk at w = {worse[first - 1]}"
    else:
        below = "the same rule" if coefficient(j).subs(n, first - 1) == 0 else "infinite risk"
    return [f"t^{j}", plain(coefficient(j)), finite, first, below, _listed(isolated)]
