"""Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk."""

from collections.abc import Iterator

from mpmath import mpf
from sympy import Eq, Expr, FiniteSet, Interval, Le, Lt, Rational, oo, pi

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import normal_expectation
from symbolic.normal_means.moments import excess_loss, expectation, finite_above
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, alpha, n, w, x
from verify.claims.li1981.chapter1.mean_and_mode import lemma, mode
from verify.claims.li1981.chapter1.notation import (
    POSITIVE,
    UNIT,
    Mean,
    X_n,
    engine_risk,
    excess,
    inside,
    may_bound_a_risk,
    rhs,
    risk_points,
    w_hat,
)
from verify.interval.balls import ball
from verify.ledger.claim import Finding, Statement, Twin, claim
from verify.ledger.evidence import Evidence, cross_check
from verify.ledger.exact import holds
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare, for_all
from verify.reference import normal_means

m = n + 2 * alpha - 2
Ex = excess("t^(alpha)", r"t^{(\alpha)}")
SIZES = Domain({alpha: POSITIVE, n: Interval(3, oo), w: UNIT})
to_mode, from_mode = Mean((w_hat - mode) ** 2 * X_n**2), Mean((mode - w) ** 2 * X_n**2)
unclipped = Mean((m / S - w) ** 2 * X_n**2)
BOUND = 8 * pi / (m * w) + (4 * n + 8 * (alpha**2 - 1)) * w / (n * (n - 2))


def bounds_the_risk(bound: Expr, domain: Domain) -> Evidence:
    """Hypothesis looks for a certified excess risk of the Bayes rule that is above ``bound``."""

    def below(**at: Expr) -> bool:
        risk = engine_risk(PosteriorMean(at["n"] / 2 + at["alpha"], S), at["n"], at["w"])
        return risk < ball(bound.subs({symbol: at[symbol.name] for symbol in domain.ranges}))

    return for_all(
        "Against certified risks", below, domain.where({alpha: Interval.Lopen(0, 100)}), examples=15
    )


@claim(
    "1.38",
    "For n > 2 the two errors of (1.39) bound the Bayes rule's excess risk.",
    Le(Ex, BOUND),
    SIZES,
    reading="partial",
    rests_on=("1.39", "1.40", "1.41", "1.42"),
    note="The scan loses this result's heading, and all of its hypothesis but a final 0; n > 2 is"
    " reconstructed.",
    expect="argued",
    twin=Twin("With the bound divided by n.", swap={BOUND: BOUND / n}),
)
def risk_bound(s: Statement) -> Iterator[Evidence]:
    assembled = rhs(triangle).xreplace({to_mode: rhs(first_error), from_mode: rhs(unclipped_error)})
    yield holds("(1.40) to (1.42) in (1.39)", assembled, "<=", s.formula.rhs, s.domain)
    yield cross_check(bounds_the_risk(s.formula.rhs, s.domain))


@claim(
    "1.38/small-n",
    "The bound (1.38) needs only the hypothesis of Lemma 1.1, so it holds at n = 1 with alpha = 2.",
    Le(Ex, BOUND),
    {alpha: FiniteSet(2), n: FiniteSet(1), w: FiniteSet(1)},
    reading="reconstructed",
    expect="refuted",
    finding=Finding(
        "1.38", "unknown", "Of the hypothesis only a final 0 survives: it may have read n >= 3, alpha > 0."
    ),
    twin=Twin("The same at n = 3.", ranges={n: FiniteSet(3)}),
)
def bound_at_small_n(s: Statement) -> Iterator[Evidence]:
    yield may_bound_a_risk(s)


@claim(
    "1.38/not-uniform",
    "The bound (1.38) grows without limit as w falls to 0, so it gives no uniform rate.",
    Lt(Quantity("C", positive=True) / w, BOUND),
    SIZES,
    given={"constant": 8 * pi / m},
    expect="argued",
    twin=Twin("It exceeds 9 pi/(m w).", given={"constant": 9 * pi / m}),
)
def not_uniform(s: Statement) -> Iterator[Evidence]:
    yield holds("C is positive", s["constant"], ">", 0, s.domain)
    yield holds("And the bound exceeds C/w", BOUND - s["constant"] / w, ">", 0, s.domain)


@claim(
    "1.39",
    "The excess risk is at most twice the sum of two errors: from the mean to the mode, and from the mode"
    " to w.",
    Le(Ex, 2 * to_mode + 2 * from_mode, evaluate=False),
    rests_on=("1.13", "1.24"),
    expect="argued",
    twin=Twin("It is at most their sum.", Le(Ex, to_mode + from_mode, evaluate=False)),
)
def triangle(s: Statement) -> Iterator[Evidence]:
    anywhere = Domain({X_n: POSITIVE, w: UNIT, mode: UNIT, w_hat: UNIT})
    yield holds("Inside (1.13)", (w_hat - w) ** 2 * X_n**2, "<=", inside(s.formula.rhs), anywhere)


@claim(
    "1.40",
    "The first error is bounded by Lemma 1.1.",
    Le(to_mode, 4 * pi / (m * w), evaluate=False),
    SIZES.where({n: Interval(2, oo)}),
    reading="partial",
    rests_on=("1.10", "lemma-1.1"),
    expect="argued",
    twin=Twin("With a bound of order 1/n^3.", swap={4 * pi / (m * w): 4 * pi / (m**3 * w)}),
)
def first_error(s: Statement) -> Iterator[Evidence]:
    second_moment = normal_expectation(x**2, x, 0, 1 / w)
    yield holds("The lemma's bound times E X_n^2", rhs(lemma) * second_moment, "<=", s.formula.rhs, s.domain)


@claim(
    "1.41",
    "The second error only grows if the mode is not clipped at 1.",
    Le(from_mode, unclipped, evaluate=False),
    {alpha: POSITIVE, n: Interval(2, oo), w: UNIT},
    rests_on="1.31/mode",
    expect="argued",
    twin=Twin("The same for w up to 2.", ranges={w: Interval.Lopen(0, 2)}),
)
def second_error(s: Statement) -> Iterator[Evidence]:
    clipped, free = (inside(side).subs(X_n, 1) for side in s.formula.args)
    yield holds("For S <= m", clipped.subs(mode, 1), "<=", free, s.domain.where({S: Interval.Lopen(0, m)}))
    yield holds("For S > m they are equal", clipped.subs(mode, m / S), "==", free, s.domain)


@claim(
    "1.42",
    "The larger error in (1.41) has a closed form.",
    Eq(unclipped, (2 * n + 4 * (alpha**2 - 1)) * w / (n * (n - 2)), evaluate=False),
    SIZES,
    reading="partial",
    rests_on=("1.13", "1.13/moments"),
    note="The scan loses the denominator and displaces the square.",
    expect="argued",
    twin=Twin(
        "With (alpha - 1)^2 for alpha^2 - 1.", swap={2 * n + 4 * (alpha**2 - 1): 2 * n + 4 * (alpha - 1) ** 2}
    ),
)
def unclipped_error(s: Statement) -> Iterator[Evidence]:
    yield holds("The moments exist", n, ">", finite_above(excess_loss(m / S)), s.domain)
    yield s.check("From (1.13) and the moments of S", {unclipped: expectation(excess_loss(m / S))})

    def integral(alpha: mpf, n: int, w: mpf) -> mpf:
        return normal_means.excess_risk(lambda S: (n + 2 * alpha - 2) / S, n, w)

    points = [{alpha: Rational(5, 2), **point} for point in risk_points(3)]
    yield cross_check(compare("Against the integral", integral, s.formula.rhs, points))
