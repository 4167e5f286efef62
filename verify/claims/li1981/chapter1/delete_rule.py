"""Li (1981), Section 1.2: Maritz's delete rule."""

from collections.abc import Iterator

from mpmath import mpf
from sympy import Eq, FiniteSet, Ge, Interval, Le, Min, Symbol, oo

from symbolic.integration.euler import normal_expectation
from symbolic.normal_means.moments import expectation, finite_above
from symbolic.symbols import S, n, w, x
from verify.claims.li1981.chapter1.normal_model import risk_formula
from verify.claims.li1981.chapter1.notation import (
    Mean,
    X_n,
    excess,
    from_n,
    inside,
    may_bound_a_risk,
    phi,
    rhs,
    risk_points,
)
from verify.ledger.claim import Finding, Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, cross_check
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare
from verify.reference import normal_means

w_M, past = Symbol("w_M", positive=True), Quantity("S_(n-1)", "S_{n-1}", positive=True)
Ex = excess("delta", r"\delta")
BOUND = 2 * w * (n + 3) / ((n - 3) * (n - 5))

delete_rule = definition(
    "1.50",
    "Maritz's rule delta shrinks by an estimate of w from the first n - 1 observations, clipped at 1.",
    Eq(Quantity("delta", r"\delta"), (1 - Min(1, w_M)) * X_n),
    reading="partial",
)

delete_factor = definition(
    "1.51",
    "Maritz's estimate of w is n - 1 over the sum of the squares of the first n - 1 observations.",
    Eq(w_M, (n - 1) / past),
    reading="partial",
    note="The thesis likens the rule to t^1+ on n - 1 observations, which would have n - 3 for n - 1.",
)


@claim(
    "1.50/monotone",
    "The rule never decreases in X_n, since its factor does not depend on X_n.",
    Ge(Quantity("d delta/dX_n", r"\partial \delta / \partial X_n"), 0),
    rests_on=("1.50", "1.51"),
    given={"ceiling": 1},
    expect="argued",
    twin=Twin("Nor does it with the factor clipped at 2.", given={"ceiling": 2}),
)
def delete_monotone(s: Statement) -> Iterator[Evidence]:
    slope = rhs(delete_rule).xreplace({Min(1, w_M): phi}).diff(X_n)
    yield holds(
        "Its slope", slope, ">=", s.formula.rhs, from_n(2).where({phi: Interval.Lopen(0, s["ceiling"])})
    )


@claim(
    "1.52",
    "For n > 5 its excess risk is at most that of the unclipped factor, which has a closed form.",
    (Le(Ex, Mean((w - w_M) ** 2) / w, evaluate=False), Eq(Mean((w - w_M) ** 2) / w, BOUND, evaluate=False)),
    from_n(6),
    reading="partial",
    rests_on=("1.13", "1.13/moments", "1.51"),
    note="No range of n can be seen in the scan.",
    expect="argued",
    twin=Twin("With n + 1 for n + 3.", swap={n + 3: n + 1}),
)
def delete_risk(s: Statement) -> Iterator[Evidence]:
    given_past = normal_expectation(inside(rhs(risk_formula)).subs({X_n: x, phi: w_M}), x, 0, 1 / w)
    yield identity("(1.13), with the factor independent of X_n", given_past, inside(s.formula.rhs), s.domain)
    yield holds(
        "Clipping helps", given_past.subs(w_M, 1), "<=", given_past, s.domain.where({w_M: Interval(1, oo)})
    )
    loss = given_past.subs(w_M, rhs(delete_factor).subs(past, S))
    yield holds("The moments exist", n - 1, ">", finite_above(loss), s.domain)
    yield s.check(
        "From the moments on n - 1 degrees of freedom", {s.formulas[1].lhs: expectation(loss, n - 1)}, 1
    )

    def integral(n: int, w: mpf) -> mpf:
        return normal_means.expectation(lambda S: (w - (n - 1) / S) ** 2 / w, n - 1, w)

    yield cross_check(compare("Against the integral", integral, s.formulas[1].rhs, risk_points(6)))


@claim(
    "1.52/small-n",
    "The bound (1.52) holds at n = 4, the smallest size in Table 1.1.",
    Le(Ex, BOUND),
    {n: FiniteSet(4), w: FiniteSet(1)},
    reading="partial",
    expect="refuted",
    finding=Finding(
        "1.52", "unknown", "For n <= 5 the mean is infinite. The table uses the rule only from n = 11."
    ),
    twin=Twin("It holds at n = 6.", ranges={n: FiniteSet(6)}),
)
def delete_at_small_n(s: Statement) -> Iterator[Evidence]:
    yield may_bound_a_risk(s)


@claim(
    "1.52/rate",
    "Maritz's delete rule is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(Ex, 36 / n),
    from_n(6),
    rests_on="1.52",
    expect="argued",
    twin=Twin("At the rate 1/n^2.", swap={36 / n: 36 / n**2}),
)
def delete_rate(s: Statement) -> Iterator[Evidence]:
    yield holds("By (1.52)", rhs(delete_risk, 1), "<=", s.formula.rhs, s.domain)
