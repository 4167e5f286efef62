"""Li (1981), Section 1.2: a first bound on the Bayes rule's excess risk."""

from sympy import Eq, Expr, FiniteSet, Ge, Implies, Interval, Lambda, Le, Lt, Not, oo, pi

from symbolic.symbols import S, alpha, n, w, x
from verify.claims.li1981.chapter1.beta_posterior import beta_is_truncated
from verify.claims.li1981.chapter1.mean_and_mode import WITH_A_MODE, lemma, size, w_n
from verify.claims.li1981.chapter1.model import UNIT, Ex, over_S, over_sample, w_hat
from verify.claims.li1981.chapter1.normal_model import risk_formula
from verify.claims.li1981.chapter1.posterior_tails import POSITIVE
from verify.claims.li1981.chapter1.sampling import exchangeable
from verify.ledger.claim import claim
from verify.tactics.language import Finite
from verify.tactics.proof import Proof

SIZES = {alpha: POSITIVE, n: Interval(3, oo), w: UNIT}
BOUND = 8 * pi / (size * w) + (4 * n + 8 * (alpha**2 - 1)) * w / (n * (n - 2))


def error(gap: Expr) -> Expr:
    """The mean of gap^2 X_n^2, for a function of S."""
    return over_sample(gap**2 * x**2)


def by_S(p: Proof, gap: Expr) -> Expr:
    """Show that such an error is a mean over S alone, and return that mean."""
    mean = over_S(gap**2 * S) / n
    p.chain(error(gap), ("=", mean, "Each square is on average S/n", exchangeable.at(f=Lambda(S, gap**2))))
    return mean


@claim(
    "1.39",
    "The excess risk is at most twice the sum of two errors: from the mean to the mode, and from the mode"
    " to w.",
    Le(Ex(w_hat), 2 * error(w_hat - w_n) + 2 * error(w_n - w)),
    {**WITH_A_MODE, w: UNIT},
    expect="proved",
)
def triangle(p: Proof) -> None:
    first, second = by_S(p, w_hat - w_n), by_S(p, w_n - w)
    p.have(
        (first <= over_S(S) / n) & (second <= over_S(S) / n),
        "Both are finite, as each factor is in [0, 1]",
        by=beta_is_truncated,
    )
    p.chain(
        Ex(w_hat),
        ("=", over_S((w_hat - w) ** 2 * S) / n, "By (1.13)", risk_formula),
        (
            "<=",
            2 * first + 2 * second,
            "The square of a sum is at most twice the sum of squares",
            beta_is_truncated,
        ),
    )


@claim(
    "1.40",
    "The first error is bounded by Lemma 1.1.",
    Le(error(w_hat - w_n), 4 * pi / (size * w)),
    {**WITH_A_MODE, w: UNIT},
    expect="proved",
    reading="partial",
)
def first_error(p: Proof) -> None:
    p.chain(
        by_S(p, w_hat - w_n),
        ("<=", over_S(4 * pi / size * S) / n, "By Lemma 1.1", lemma),
        ("=", p.formula.rhs, "The mean of S is n/w"),
    )


@claim(
    "1.42",
    "Without the clipping at 1, the second error has a closed form.",
    Eq(error(size / S - w), (2 * n + 4 * (alpha**2 - 1)) * w / (n * (n - 2))),
    SIZES,
    expect="proved",
    reading="partial",
    note="The scan loses the denominator and displaces the square.",
)
def unclipped_error(p: Proof) -> None:
    p.have(Eq(by_S(p, size / S - w), p.formula.rhs), "The moments of S")


@claim(
    "1.41",
    "The second error only grows if the mode is not clipped at 1, wherever it then stays finite.",
    Implies(Finite(error(size / S - w)), Le(error(w_n - w), error(size / S - w))),
    {**WITH_A_MODE, w: UNIT},
    expect="proved",
    note="It does for n > 2, by (1.42).",
)
def second_error(p: Proof) -> None:
    with p.showing(p.formula) as q:
        q.have(by_S(q, w_n - w) <= by_S(q, size / S - w), "Since w <= 1")


@claim(
    "1.38",
    "For n > 2 the two errors of (1.39) bound the Bayes rule's excess risk.",
    Le(Ex(w_hat), BOUND),
    SIZES,
    expect="proved",
    reading="partial",
    note="The scan loses this result's heading, and all of its hypothesis but a final 0; n > 2 is"
    " reconstructed.",
)
def risk_bound(p: Proof) -> None:
    p.use(unclipped_error)
    p.chain(
        Ex(w_hat),
        ("<=", 2 * error(w_hat - w_n) + 2 * error(w_n - w), "By (1.39)", triangle),
        (
            "<=",
            8 * pi / (size * w) + 2 * error(size / S - w),
            "By (1.40) and (1.41)",
            first_error,
            second_error,
        ),
        ("=", BOUND, "By (1.42)"),
    )


@claim(
    "1.38/small-n",
    "The bound (1.38) needs n > 2, and not only the hypothesis of Lemma 1.1. At n = 2 it is undefined, and at"
    " n = 1, alpha = 2 and w = 1 it is negative, and so below the risk.",
    [
        Implies(Eq(n, 1) & Eq(alpha, 2) & Eq(w, 1), Lt(BOUND, 0) & Ge(Ex(w_hat), 0)),
        Implies(Eq(n, 2), Not(Finite(BOUND))),
    ],
    {**SIZES, n: FiniteSet(1, 2)},
    expect="proved",
    reading="reconstructed",
    limit="Of the hypothesis of (1.38) only a final 0 survives in the scan: it may have read n >= 3, alpha >"
    " 0.",
)
def bound_at_small_n(p: Proof) -> None:
    loss = over_S((w_hat - w) ** 2 * S)
    p.have(loss <= over_S(S), "The mean loss is finite", by=beta_is_truncated)
    p.chain(Ex(w_hat), ("=", loss / n, "By (1.13)", risk_formula), (">=", 0, "It is a mean square"))


@claim(
    "1.38/not-uniform",
    "The bound (1.38) grows without limit as w falls to 0, so it gives no uniform rate.",
    Lt(8 * pi / (size * w), BOUND),
    SIZES,
    expect="proved",
)
def not_uniform(p: Proof) -> None:
    p.by(reason="Its second term is positive")
