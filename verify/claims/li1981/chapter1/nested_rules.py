"""Li (1981), Section 1.2: rules that dominate James-Stein's."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mpmath import mpf
from sympy import (
    Eq,
    Expr,
    FiniteSet,
    Gt,
    Interval,
    Le,
    Lt,
    Max,
    Min,
    Mul,
    Rational,
    Symbol,
    lambdify,
    oo,
    solve,
    symbols,
)

from symbolic.algebra.domains import Domain
from symbolic.normal_means.moments import excess_loss, finite_above, laurent_excess_risk
from symbolic.normal_means.nested import coefficient, nested, risk_change
from symbolic.symbols import S, n, w
from verify.certify.verdicts import dominates
from verify.claims.li1981.chapter1.notation import (
    OPEN_UNIT,
    UNIT,
    X_n,
    engine_agrees,
    engine_risk,
    excess,
    from_n,
    phi,
    rhs,
    risk_points,
)
from verify.ledger.claim import Finding, Statement, Twin, claim
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, cross_check, derived, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity, typeset
from verify.ledger.sampled import compare, for_all
from verify.reference import normal_means

RISKS = ("1.13", "1.13/moments")
Ex = {j: excess(f"t^{j}") for j in range(1, 5)}
t = {j: Quantity(f"t^{j}") for j in range(1, 5)}
q = n**2 - 28 * n + 188
c = Symbol("c", real=True)


def falling(k: int) -> Expr:
    """n (n - 2) ... (n - 2k), the denominator of the risks."""
    return Mul(*(n - 2 * i for i in range(k + 1)))


def clipped(factor: Expr) -> Expr:
    return Max(Min(factor, 1), 0)


def risk_integral(j: int) -> Callable[[int, mpf], mpf]:
    factor = lambdify((n, S), nested(j), "mpmath")
    return lambda n, w: normal_means.excess_risk(partial(factor, n), n, w)


def exact_risks(s: Statement, j: int) -> Iterator[Evidence]:
    """Decide a statement about the excess risks of stage ``j`` and the stages before it."""
    yield holds("The moments exist", n, ">", finite_above(excess_loss(nested(j))), s.domain)
    risks = {Ex[i]: laurent_excess_risk(nested(i)) for i in range(1, j + 1)}
    change = Ex[j] - Ex[j - 1] if j > 1 else Ex[j]
    yield derived("From (1.13) and the moments of S", Eq(change, change.xreplace(risks).factor()))
    for part, formula in enumerate(s.formulas):
        yield replace(s.check("For all n and w in the domain", risks, part), formula=typeset(formula))


def added_risk(j: int, domain: Domain) -> Iterator[Evidence]:
    """That ``risk_change``, on which the construction runs, is the difference of the two risks."""
    adjusted = nested(j - 1) - c / S**j
    yield holds("The moments exist", n, ">", finite_above(excess_loss(adjusted)), domain)
    difference = laurent_excess_risk(adjusted) - laurent_excess_risk(nested(j - 1))
    yield identity(f"What adding c X_n/S^{j} does to the risk", difference, risk_change(j, c), domain)


def construction(s: Statement, j: int) -> Iterator[Evidence]:
    """Decide a printed coefficient, by finding the one that does best at w = 1."""
    yield from added_risk(j, s.domain)
    change = risk_change(j, c)
    yield derived("At w = 1 that is", change.subs(w, 1).factor())
    yield holds("That is convex in c", change.diff(c, 2), ">", 0, s.domain)
    yield s.check("Its minimum", {t[j]: (1 - nested(j)) * X_n, t[j - 1]: (1 - nested(j - 1)) * X_n})


def stage(least: int) -> Domain:
    return from_n(least).where({S: Interval.open(0, oo), X_n: Interval(-oo, oo)})


def second_routes(j: int, least: int) -> Iterator[Evidence]:
    risk, before = laurent_excess_risk(nested(j)), laurent_excess_risk(nested(j - 1))
    yield cross_check(
        compare("The risk against the integral (1.13)", risk_integral(j), risk, risk_points(least))
    )
    gain = lambdify((n, w), before - risk, "sympy")
    yield cross_check(for_all("The risk falls", lambda n, w: gain(n, w) > 0, from_n(least)))
    yield cross_check(engine_agrees(f"At n = {least}", dominates(nested(j), nested(j - 1), least, "eb")))


@claim(
    "1.14",
    "The excess risk of James-Stein's rule is 2w/n.",
    Eq(Ex[1], 2 * w / n),
    from_n(3),
    reading="reconstructed",
    rests_on=RISKS,
    note="The value is stated legibly after (1.52); that it bore this number is a guess.",
    expect="argued",
    twin=Twin("It is 2w/(n - 2).", swap={2 * w / n: 2 * w / (n - 2)}),
)
def james_stein_excess(s: Statement) -> Iterator[Evidence]:
    yield from exact_risks(s, 1)
    yield identity("The rule is (1.7)", nested(1), (n - 2) / S)
    yield cross_check(compare("Against the integral (1.13)", risk_integral(1), s.formula.rhs, risk_points(3)))


@claim(
    "1.14/domination",
    "James-Stein's rule has a smaller risk than X_n itself.",
    Lt(Ex[1], excess("X_n")),
    from_n(3),
    reading="reconstructed",
    rests_on="1.14",
    expect="argued",
    twin=Twin("It has at most half the excess risk.", swap={Ex[1]: 2 * Ex[1]}),
)
def james_stein_over_x(s: Statement) -> Iterator[Evidence]:
    unshrunk = laurent_excess_risk(Rational(0))
    yield s.check(
        "From (1.14), and (1.13) with phi = 0", {Ex[1]: rhs(james_stein_excess), s.formula.rhs: unshrunk}
    )

    def smaller(n: Expr, w: Expr) -> bool:
        return engine_risk(nested(1), n, w) < engine_risk(Rational(0), n, w)

    yield cross_check(for_all("In ball arithmetic", smaller, s.domain, examples=15))


@claim(
    "1.15",
    "The second rule adds to James-Stein's the multiple of X_n/S^2 that gives the least risk at w = 1.",
    Eq(t[2], t[1] + 2 * X_n * (n - 6) / S**2),
    stage(7),
    reading="reconstructed",
    rests_on=RISKS,
    note="The sentence after (1.17) gives the coefficient. The criterion is inferred: it yields all three.",
    expect="argued",
    twin=Twin("With n - 4 for n - 6.", swap={n - 6: n - 4}),
)
def second_rule(s: Statement) -> Iterator[Evidence]:
    yield from construction(s, 2)


@claim(
    "1.16",
    "The excess risk of the second rule.",
    Eq(Ex[2], 2 * w / n - 4 * w**2 * (n - 6) * (2 - w) / falling(2)),
    from_n(7),
    reading="reconstructed",
    rests_on=(*RISKS, "1.15"),
    note="The form in which the thesis wrote it is lost.",
    expect="argued",
    twin=Twin("With 1 for 2 - w.", swap={2 - w: 1}),
)
def second_excess(s: Statement) -> Iterator[Evidence]:
    yield from exact_risks(s, 2)


@claim(
    "1.17",
    "For n > 6 the second rule has a smaller risk than James-Stein's at every w, by at least the margin"
    " below.",
    (Lt(Ex[2], Ex[1]), Le(Ex[2], Ex[1] - 4 * w**2 * (n - 6) / falling(2))),
    from_n(7),
    reading="partial",
    rests_on=("1.14", "1.16"),
    note="The margin is reconstructed on the pattern of (1.20). It is attained at w = 1.",
    main="(1.17), a rule that dominates James-Stein",
    expect="argued",
    twin=Twin("The margin has 5 w^2 for 4 w^2.", Le(Ex[2], Ex[1] - 5 * w**2 * (n - 6) / falling(2))),
)
def second_dominates(s: Statement) -> Iterator[Evidence]:
    yield from exact_risks(s, 2)
    yield from second_routes(2, 7)


@claim(
    "1.17/coefficient",
    "Other coefficients dominate too: adding c X_n/S^2 to James-Stein's rule does so exactly when"
    " 0 < c <= 4(n - 6).",
    domain=from_n(7),
    rests_on=RISKS,
    given={"largest": 4 * (n - 6)},
    expect="argued",
    twin=Twin("Up to 4(n - 6) + 1/1000.", given={"largest": 4 * (n - 6) + Rational(1, 1000)}),
)
def coefficient_range(s: Statement) -> Iterator[Evidence]:
    yield from added_risk(2, s.domain)
    change = risk_change(2, c).factor()
    allowed = s.domain.where({c: Interval.Lopen(0, s["largest"])})
    yield settles(holds("In the range it is never positive", change, "<=", 0, allowed))
    yield holds("And it is negative for w < 1", change, "<", 0, allowed.where({w: OPEN_UNIT}))
    for name, beyond in (("Above", Interval.open(s["largest"], oo)), ("Below", Interval.open(-oo, 0))):
        outside = s.domain.where({w: FiniteSet(1), c: beyond})
        yield holds(f"{name} the range it is positive at w = 1", change, ">", 0, outside)


A, B = symbols("A", positive=True), symbols("B", real=True)


@claim(
    "1.17/construction",
    "At any stage j with n > 4j - 2, the construction never raises the risk at w = 1. Adding c X_n/S^j"
    " changes that risk by A c^2 + B c, where A = E S^(1-2j)/n is positive.",
    Le(Quantity("change", r"\Delta"), 0),
    {A: Interval.open(0, oo), B: Interval(-oo, oo)},
    rests_on=RISKS,
    note="It may raise the risk at other w, as t^4 does for n = 15 and 16.",
    given={"multiple": 1},
    expect="argued",
    twin=Twin("Nor does three times the constructed c.", given={"multiple": 3}),
)
def any_stage(s: Statement) -> Iterator[Evidence]:
    j = Symbol("j", integer=True, positive=True)
    pointwise = excess_loss(phi - c / S**j) - excess_loss(phi)
    yield identity("The coefficient of c^2 in (1.13)", pointwise.diff(c, 2) / 2, S ** (1 - 2 * j) / n)
    change = A * c**2 + B * c
    yield s.check(
        "At the best c", {s.formula.lhs: change.subs(c, s["multiple"] * solve(change.diff(c), c)[0])}
    )


@claim(
    "1.18",
    "The third rule, by the same construction.",
    Eq(t[3], t[2] + 2 * X_n * (n - 10) ** 2 / S**3),
    stage(11),
    reading="partial",
    rests_on="1.15",
    note="The scan displaces the square; the derivation confirms it.",
    expect="argued",
    twin=Twin("Without the square.", swap={(n - 10) ** 2: n - 10}),
)
def third_rule(s: Statement) -> Iterator[Evidence]:
    yield from construction(s, 3)


@claim(
    "1.19",
    "The fourth rule, by the same construction.",
    Eq(t[4], t[3] + 2 * X_n * (n - 14) * q / S**4),
    stage(15),
    rests_on="1.18",
    expect="argued",
    twin=Twin("With 196 for 188.", swap={q: q + 8}),
)
def fourth_rule(s: Statement) -> Iterator[Evidence]:
    yield from construction(s, 4)


@claim(
    "1.20",
    "For n > 10 the third rule has a smaller risk than the second at every w, by at least the margin below.",
    (Lt(Ex[3], Ex[2]), Le(Ex[3], Ex[2] - 4 * w**3 * (n - 10) ** 3 / falling(4))),
    from_n(11),
    reading="partial",
    rests_on=("1.16", "1.18"),
    note="The scan shows n - 5 for n - 6, and cannot tell < from <=. The margin is attained at w = 1.",
    expect="argued",
    twin=Twin("The margin is always exceeded.", Lt(Ex[3], Ex[2] - 4 * w**3 * (n - 10) ** 3 / falling(4))),
)
def third_dominates(s: Statement) -> Iterator[Evidence]:
    yield from exact_risks(s, 3)
    yield from second_routes(3, 11)


@claim(
    "1.21",
    "For n > 16 the fourth rule has a smaller risk than the third at every w, by at least the margin below.",
    (Lt(Ex[4], Ex[3]), Le(Ex[4], Ex[3] - 4 * w**4 * (n - 14) * q**2 / falling(6))),
    from_n(17),
    reading="partial",
    rests_on="1.19",
    note="Only the numerator survives. The range of n, the denominator and the square are reconstructed.",
    expect="argued",
    twin=Twin("The same from n = 16 on.", ranges={n: Interval(16, oo)}),
)
def fourth_dominates(s: Statement) -> Iterator[Evidence]:
    yield from exact_risks(s, 4)
    yield from second_routes(4, 17)


@claim(
    "1.21/small-n",
    "The fourth rule dominates the third at n = 15 and 16 too, as the ranges n > 6 and n > 10 before it"
    " suggest.",
    Le(Ex[4], Ex[3]),
    {n: FiniteSet(15, 16), w: UNIT},
    reading="reconstructed",
    rests_on="1.19",
    expect="refuted",
    finding=Finding("1.21", "unknown", "The range of (1.21) is lost in the scan, and may have been n > 16."),
    twin=Twin("The same at n = 17 and 18.", ranges={n: FiniteSet(17, 18)}),
)
def small_n(s: Statement) -> Iterator[Evidence]:
    yield holds("The moments exist", n, ">", finite_above(excess_loss(nested(4))), s.domain)
    risks = {Ex[j]: laurent_excess_risk(nested(j)) for j in (3, 4)}
    for size in s.domain.ranges[n]:
        change = (risks[Ex[4]] - risks[Ex[3]]).subs(n, size).factor()
        yield settles(
            holds(f"Ex(t^4) - Ex(t^3) at n = {size}", change, s.formula.rel_op, 0, Domain({w: UNIT}))
        )


@claim(
    "1.22",
    "Clipping the shrinking factor of t^j to [0, 1] gives a rule t^j+ that has a smaller risk at every w.",
    Lt(excess("t^j+", "t^{j+}"), excess("t^j")),
    from_n(3),
    reading="partial",
    rests_on="1.13",
    given={"ends": (0, 1)},
    expect="argued",
    twin=Twin("Clipping it to [0, 9/10] does.", given={"ends": (0, Rational(9, 10))}),
)
def clipping(s: Statement) -> Iterator[Evidence]:
    low, high = s["ends"]
    for end, beyond in ((high, Interval.open(high, oo)), (low, Interval.open(-oo, low))):
        region = s.domain.where({phi: beyond})
        yield holds(f"Moving phi to {end} lowers (1.13)", excess_loss(end), "<", excess_loss(phi), region)
    yield holds("Every factor has a pole at S = 0, so some S is clipped", coefficient(1), "!=", 0, s.domain)
    j = Symbol("j", integer=True)

    def not_larger(j: Expr, n: Expr, w: Expr) -> bool:
        return not engine_risk(clipped(nested(int(j))), n, w) > engine_risk(nested(int(j)), n, w)

    stages = Domain({j: FiniteSet(1, 2, 3), **from_n(11).ranges})
    yield cross_check(for_all("In ball arithmetic", not_larger, stages, examples=10))
    yield cross_check(engine_agrees("For t^1+ at n = 3", dominates(clipped(nested(1)), nested(1), 3, "eb")))


@claim(
    "1.22/order",
    "The clipped rules are not nested: at n = 20 and w = 1 their order is reversed.",
    (
        Gt(excess("t^2+", "t^{2+}"), excess("t^1+", "t^{1+}")),
        Gt(excess("t^3+", "t^{3+}"), excess("t^2+", "t^{2+}")),
    ),
    {n: FiniteSet(20), w: FiniteSet(1)},
    rests_on="1.13",
    expect="argued",
    note="The thesis does not say that they are; a reader might assume it.",
    twin=Twin("It is reversed at w = 1/10 too.", ranges={w: FiniteSet(Rational(1, 10))}),
)
def clipped_order(s: Statement) -> Iterator[Evidence]:
    point = next(s.domain.points())
    risk = {j: engine_risk(clipped(nested(j)), point[n], point[w]) for j in (1, 2, 3)}
    for j in (2, 3):
        yield settles(enclosure(f"Ex(t^{j}+)", risk[j], ">", risk[j - 1]))


@claim(
    "1.22/rate",
    "The positive-part rule t^1+ is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(excess("t^1+", "t^{1+}"), 2 / n),
    from_n(3),
    rests_on=("1.14", "1.22"),
    expect="argued",
    twin=Twin("At the rate 1/n^2.", swap={2 / n: 2 / n**2}),
)
def clipped_rate(s: Statement) -> Iterator[Evidence]:
    yield holds("By (1.22) and (1.14)", rhs(james_stein_excess), "<=", s.formula.rhs, s.domain)
