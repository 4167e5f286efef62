"""Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode."""

from collections.abc import Iterator

from flint import arb
from sympy import Abs, Expr, Interval, Le, Max, Min, Rational, oo, pi, sqrt

from symbolic.symbols import S, alpha, n
from verify.claims.li1981.chapter1.beta_posterior import beta_is_truncated
from verify.claims.li1981.chapter1.model import truncated_mean, w_hat
from verify.claims.li1981.chapter1.posterior_tails import (
    LOWER,
    POSITIVE,
    SHAPES,
    UPPER,
    gaussian_area,
    m,
    mean,
    mode,
    posterior_mode,
    tail_areas,
)
from verify.interval.balls import ball
from verify.ledger.claim import Statement, claim
from verify.ledger.evidence import Exhibit, chart
from verify.tactics.proof import Proof

size = n + 2 * alpha - 2
"""The thesis's m."""
w_n = posterior_mode(size, S)
WITH_A_MODE = {n: Interval(1, oo), alpha: Interval.open(Max(0, 1 - n / 2), oo)}
"""Every n and alpha for which m is positive."""


def slack(_: Statement) -> Iterator[Exhibit]:
    def scaled_gap(m: Expr, S: Expr) -> arb:
        gap = truncated_mean.enclosed_by(m / 2 + 1, S) - ball(Min(1, m / S))
        return ball(m) * gap * gap

    ratios = [Rational(i, 40) for i in range(2, 121)]
    curves = {f"m = {m}": (ratios, [scaled_gap(Rational(m), m * r) for r in ratios]) for m in (2, 20, 200)}
    curves["the bound, 4 pi"] = ([ratios[0], ratios[-1]], [4 * arb.pi()] * 2)
    floored = {name: (xs, [y if y > 1e-3 else "nan" for y in ys]) for name, (xs, ys) in curves.items()}
    yield chart("The slack in Lemma 1.1", "S / m", "m (w_hat - w_n)^2", floored, log_y=True)


@claim(
    "1.30",
    "For m > 0 and every S, the squared distance from the posterior mean to the mode is at most 4 pi/m.",
    Le((mean - mode) ** 2, 4 * pi / m),
    SHAPES,
    expect="proved",
    reading="partial",
    note="The constant is hard to read in the scan; 4 pi is what the proof gives.",
)
def mean_near_mode(p: Proof) -> None:
    p.chain(
        Abs(mean - mode),
        ("<=", UPPER + LOWER, "By (1.32)", tail_areas),
        ("<=", 2 * sqrt(pi / m), "By (1.37)", gaussian_area),
    )


@claim(
    "lemma-1.1",
    "If m = n + 2 alpha - 2 is positive, the squared distance from the posterior mean to the mode"
    " w_n = min(1, m/S) is at most 4 pi/m, whatever S.",
    Le((w_hat - w_n) ** 2, 4 * pi / size),
    {**WITH_A_MODE, S: POSITIVE},
    expect="proved",
    reading="partial",
    main="Lemma 1.1, mean near mode",
    evidence=slack,
)
def lemma(p: Proof) -> None:
    p.chain(
        p.formula.lhs,
        (
            "=",
            (truncated_mean(size / 2 + 1, S) - w_n) ** 2,
            "The posterior is that of (1.31)",
            beta_is_truncated,
        ),
        ("<=", p.formula.rhs, "By (1.30)", mean_near_mode.at(m=size)),
    )


@claim(
    "lemma-1.1/close",
    "The posterior mean is close to the positive-part factor min(1, (n - 2)/S), whatever S.",
    Le(Abs(w_hat - Min(1, (n - 2) / S)), sqrt(4 * pi / size) + 2 * alpha / size),
    {alpha: POSITIVE, n: Interval(3, oo), S: POSITIVE},
    expect="proved",
    note="The thesis says only that they are close; the bound is ours.",
)
def close_to_positive_part(p: Proof) -> None:
    p.have(Abs(w_hat - w_n) <= sqrt(4 * pi / size), "By Lemma 1.1", by=lemma)
    p.have(Abs(w_n - Min(1, (n - 2) / S)) <= 2 * alpha / size, "The two clipped factors")
