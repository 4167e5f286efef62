"""Li (1981), Section 1.2: Maritz's delete rule."""

from sympy import Eq, Ge, Implies, Interval, Lambda, Le, Lt, Min, Not, oo

from symbolic.symbols import n, w, x
from verify.claims.li1981.chapter1.model import (
    UNIT,
    T,
    chi_square,
    clip,
    envelope,
    marginal,
    over_sample,
    overall_risk,
    phi_1,
)
from verify.claims.li1981.chapter1.normal_model import inverse_moments, risk_formula
from verify.claims.li1981.chapter1.sampling import law_of_squares, normal_marginal
from verify.ledger.claim import claim, definition
from verify.tactics.language import Finite, Mean, Slope
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

maritz_factor = define(
    "w_M",
    [T, n],
    (n - 1) / T,
    implicit=[T, n],
    says="Maritz's estimate (1.51) of w, from the sum T of the squares of the first n - 1 observations.",
)
w_M = maritz_factor(T, n)
maritz_rule = define(
    "delta", [x, T, n], (1 - Min(1, w_M)) * x, implicit=[x, T, n], says="Maritz's delete rule (1.50)."
)
delta = maritz_rule(x, T, n)


def over_past(function: object) -> Mean:
    """The mean of a function of T, when w T is chi-square on n - 1 degrees of freedom."""
    return Mean(function, T, chi_square(n - 1, w))


delete_excess = define(
    "Ex_delta",
    [n, w],
    overall_risk(Lambda((x, T), delta), n, w) - envelope(w),
    tex=r"\mathrm{Ex}_\delta",
    implicit=[n, w],
    says="The excess risk of Maritz's delete rule.",
    domain={n: Interval(2, oo), w: UNIT},
    computed_as=over_past((w - Min(1, w_M)) ** 2) / w,
)
Ex = delete_excess(n, w)
UNCLIPPED = over_past((w - w_M) ** 2) / w
BOUND = 2 * w * (n + 3) / ((n - 3) * (n - 5))
PASTS = {n: Interval(2, oo), T: Interval.open(0, oo)}

delete_rule = definition(
    "1.50",
    "Maritz's rule delta shrinks by an estimate of w from the first n - 1 observations, clipped at 1.",
    Eq(delta, maritz_rule.body, evaluate=False),
    reading="partial",
)

delete_factor = definition(
    "1.51",
    "Maritz's estimate of w is n - 1 over the sum T of the squares of the first n - 1 observations.",
    Eq(w_M, maritz_factor.body, evaluate=False),
    reading="partial",
)


@claim(
    "1.51/delete",
    "Maritz's rule is a delete version of the positive part, up to a constant: its factor is James-Stein's on"
    " the first n - 1 observations, times (n - 1)/(n - 3), and then clipped.",
    Eq(delta, (1 - clip((n - 1) / (n - 3) * phi_1.func(T, n - 1))) * x),
    {n: Interval(4, oo), T: Interval.open(0, oo), x: Interval(-oo, oo)},
    expect="proved",
    note="By a delete version the thesis means only that w is estimated without X_n. It does not say that the"
    " constants agree, and they do not: James-Stein's would be n - 3, where Maritz has n - 1.",
)
def delete_version(p: Proof) -> None:
    p.by(reason="Both factors are min(1, (n - 1)/T)")


@claim(
    "1.50/monotone",
    "The rule never decreases in X_n, since its factor does not depend on X_n.",
    Ge(Slope(delta, x, x), 0),
    {**PASTS, x: Interval(-oo, oo)},
    expect="proved",
)
def delete_monotone(p: Proof) -> None:
    p.chain(p.formula.lhs, ("=", 1 - Min(1, w_M), "The slope"), (">=", 0, "The factor is clipped at 1"))


@claim(
    "1.52/exact",
    "Its excess risk is the mean squared error of the clipped factor, over w.",
    Eq(Ex, delete_excess.computed_as),
    {n: Interval(2, oo), w: UNIT},
    expect="proved",
    reading="partial",
)
def delete_formula(p: Proof) -> None:
    error = (Min(1, w_M) - w) ** 2
    p.have(over_past(error) <= 1, "Both factors lie in [0, 1]")
    p.chain(
        Ex,
        (
            "=",
            over_sample(error * x**2),
            "By (1.13)",
            delete_excess,
            risk_formula.at(psi=Lambda((x, T), Min(1, w_M))),
        ),
        ("=", over_past(Mean(error * x**2, x, marginal(w))), "The law of T", law_of_squares.at(n=n - 1)),
        ("=", p.formula.rhs, "X_n is independent of T, with variance 1/w", normal_marginal),
    )


@claim(
    "1.52",
    "For n > 5 its excess risk is at most that of the unclipped factor, which has a closed form.",
    (Le(Ex, UNCLIPPED), Eq(UNCLIPPED, BOUND)),
    {n: Interval(6, oo), w: UNIT},
    expect="proved",
    reading="partial",
    note="No range of n can be seen in the scan.",
)
def delete_risk(p: Proof) -> None:
    p.have(Eq(UNCLIPPED, BOUND), "The moments of T")
    p.chain(
        Ex,
        ("=", delete_excess.computed_as, "By (1.13)", delete_formula),
        ("<=", UNCLIPPED, "Clipping at 1 moves the factor towards w"),
    )


@claim(
    "1.52/small-n",
    "The bound (1.52) needs n > 5: for 2 <= n <= 5 the mean in it is infinite, and at n = 4 its closed form"
    " is negative.",
    [Not(Finite(UNCLIPPED)), Implies(Eq(n, 4), Lt(BOUND, 0))],
    {n: Interval(2, 5), w: UNIT},
    expect="proved",
    reading="partial",
    limit="No range of n can be seen in the scan of (1.52), and Table 1.1 uses the rule only from n = 11.",
)
def delete_at_small_n(p: Proof) -> None:
    with p.suppose(Finite(UNCLIPPED)) as q:
        bound = (2 * over_past((w - w_M) ** 2) + 2 * w**2) / (n - 1) ** 2
        q.have(over_past(T**-2) <= bound, "Then the mean of 1/T^2 would be finite")
    p.have(Not(Finite(over_past(T**-2))), "But it is not", by=inverse_moments.at(n=n - 1, k=2))


@claim(
    "1.52/rate",
    "Maritz's delete rule is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(Ex, 36 / n),
    {n: Interval(6, oo), w: UNIT},
    expect="proved",
)
def delete_rate(p: Proof) -> None:
    p.chain(Ex, ("<=", BOUND, "By (1.52)", delete_risk), ("<=", 36 / n, "Since w <= 1 and n >= 6"))
