"""Beyond the thesis: sharp bounds on the posterior mean."""

from collections.abc import Iterator

from flint import arb
from sympy import Eq, Expr, Ge, Gt, Interval, Le, Lt, Min, Rational, Symbol, cancel, exp, oo, pi, sqrt

from symbolic.algebra.domains import Domain
from symbolic.normal_means.posterior_mean import PosteriorMean, by_parts, kernel
from symbolic.symbols import S, w
from verify.claims.li1981.chapter1.bounding import (
    LIKELIHOOD_RATIO,
    enclosed_at,
    implied,
    integrated,
    log_slope,
)
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, w_hat
from verify.interval.balls import ball
from verify.interval.truncated_gamma import posterior_mean
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, derived, every
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

a, m, t, y = (Symbol(name, positive=True) for name in "amty")


def mean_floor(shape: Expr) -> Expr:
    return 2 * shape / (2 * shape + 2 + S)


def mean_ceiling(shape: Expr) -> Expr:
    return shape * (shape + 2) / ((shape + 1) * (shape + 2) + S / 2)


def _enclosed(s: Statement, part: int, shape: Expr, point: dict[Symbol, Expr]) -> Evidence:
    """A formula of the claim at one point, with Arb's value of the posterior mean."""
    mean = posterior_mean(ball(shape.xreplace(point)), ball(point[S]))
    return enclosed_at(s, point, {w_hat: mean}, part)


@claim(
    "beyond/posterior-bounds",
    "With a = n/2 + alpha, the posterior mean of w lies between rational functions of S.",
    [Lt(w_hat, 2 * a / S), Gt(w_hat, mean_floor(a)), Le(w_hat, mean_ceiling(a))],
    {a: POSITIVE, S: POSITIVE},
    rests_on="1.31",
    expect="argued",
    twin=Twin(
        "The last bound with S in place of S/2.", swap={mean_ceiling(a): mean_ceiling(a).subs(S, 2 * S)}
    ),
)
def posterior_bounds(s: Statement) -> Iterator[Evidence]:
    yield derived(
        "Let I_k integrate w^(a+k-1) exp(-w S/2) over (0, 1], so that w_hat = I_1/I_0; let g = I_2/I_1"
    )
    zeroth, first, g = Symbol("I_0", positive=True), Symbol("I_1", positive=True), Symbol("g", positive=True)
    once = by_parts(a, zeroth, first)
    twice = by_parts(a + 1, first, Symbol("I_2")).subs(first, once)
    yield holds("By parts, I_1 < 2 a I_0 / S", once, "<", 2 * a * zeroth / S, s.domain)
    yield implied(s, "That is the first bound", {w_hat: 2 * a * t / S}, {t: OPEN_UNIT})

    mean = a / (a + 1 + S * (1 - g) / 2)
    quotient = cancel((once / mean).subs(g, twice / once))
    yield identity(
        "By parts twice, I_1 over a / (a + 1 + S (1 - g)/2) is I_0: so that is w_hat", quotient, zeroth
    )
    yield LIKELIHOOD_RATIO
    reference = (a + 1) * w**a
    ratio_slope = log_slope(kernel(a + 1) / reference, w)
    yield holds("g is the mean of a density whose ratio to Beta(a + 1, 1) falls", ratio_slope, "<", 0)
    top = (a + 1) / (a + 2)
    yield identity("That law has the mean (a + 1)/(a + 2)", (top * w ** (a + 2)).diff(w), w * reference)
    for part, side in ((1, "lower"), (2, "upper")):
        yield implied(
            s, f"The {side} bound, from the range of g", {w_hat: mean}, {g: Interval.Lopen(0, top)}, part
        )

    points = [
        {a: shape, S: value}
        for shape in (Rational(3, 5), Rational(11))
        for value in (Rational(1, 10), Rational(25))
    ]
    yield cross_check(
        every("Against Arb's posterior mean", (_enclosed(s, i, a, p) for p in points for i in range(3)))
    )


slope_of_mean = Quantity("dw_hat/dS", r"d\hat{w}/dS")
RICCATI = PosteriorMean(a, S).diff(S).xreplace({PosteriorMean(a, S): w_hat})


@claim(
    "beyond/riccati",
    "With a = n/2 + alpha, the posterior mean of w solves a Riccati equation, and falls as S grows. "
    "The proof needs no differentiation under an integral.",
    [Eq(slope_of_mean, RICCATI), Lt(slope_of_mean, 0)],
    {a: POSITIVE, S: POSITIVE},
    rests_on="1.31",
    expect="argued",
    twin=Twin("With twice that slope.", swap={RICCATI: 2 * RICCATI}),
)
def riccati(s: Statement) -> Iterator[Evidence]:
    integrand = kernel(a).subs({S: 1, w: y})
    yield identity(
        "With y = w S, the integral I_0 of the kernel is L/S^a, where L integrates this over (0, S)",
        integrand,
        S ** (a - 1) * kernel(a).subs(w, y / S),
    )
    area, zeroth, first = (Symbol(name, positive=True) for name in ("L", "I_0", "I_1"))
    once = by_parts(a, zeroth, first)
    mean = (once / zeroth).subs(zeroth, area / S**a).expand()
    yield derived("By parts, w_hat is", mean)
    slope = mean.diff(S) + mean.diff(area) * integrand.subs(y, S)
    yield implied(s, "The fundamental theorem gives dL/dS", {slope_of_mean: slope, w_hat: mean})
    twice = by_parts(a + 1, first, Symbol("I_2")).subs(first, once)
    variance = Symbol("v", positive=True)
    yield identity(
        "By parts again, that slope is minus half the posterior variance v",
        RICCATI.subs(w_hat, once / zeroth),
        -(twice / zeroth - (once / zeroth) ** 2) / 2,
    )
    yield implied(s, "Which is positive, as the law has a density", {slope_of_mean: -variance / 2}, part=1)


def _half_normal() -> tuple[Expr, Expr, Evidence]:
    """The integrals of exp(-m t^2/4) and of t exp(-m t^2/4) over t > 0, by way of t = sqrt(y)."""
    changed = exp(-m * t**2 / 4).subs(t, sqrt(y)) * sqrt(y).diff(y)
    (mass, first), (moment, second) = (
        integrated(f"t^{k}", sqrt(y) ** k * changed, y, Domain()) for k in (0, 1)
    )
    return (
        mass,
        moment,
        every("The half-normal kernel exp(-m t^2/4) has a finite mass and mean", [first, second]),
    )


def _scaled_gap(size: int, ratio: arb) -> arb:
    gap = posterior_mean(arb(size) / 2 + 1, size * ratio) - (1 / ratio).min(1)
    return size * gap * gap


mode = Min(1, m / S)


@claim(
    "beyond/lemma-1.1",
    "Lemma 1.1 holds with 4/pi in place of 4 pi, for every m = n + 2 alpha - 2 > 0.",
    Le(m * (w_hat - mode) ** 2, 4 / pi),
    {m: POSITIVE, S: POSITIVE},
    rests_on="1.31",
    expect="argued",
    twin=Twin("The same with 5/4, which is 2% less.", swap={4 / pi: Rational(5, 4)}),
)
def sharp_lemma(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield derived(
        "On each side of the mode w_n = min(1, m/S), compare the posterior law of t = |w - w_n| with the "
        "half-normal law of kernel exp(-m t^2/4). The ratio of the densities drops to 0 where w leaves (0, 1]"
    )
    inside = Interval.open(m, oo)
    for where, centre, sums, values, rising in (
        ("S <= m, where no w is above the mode", 1, Interval.Lopen(0, m), OPEN_UNIT, ">="),
        ("S > m, below the mode", m / S, inside, Interval.open(0, m / S), ">="),
        ("S > m, above the mode", m / S, inside, Interval.open(m / S, 1), "<="),
    ):
        slope = log_slope(kernel(m / 2 + 1) / exp(-m * (w - centre) ** 2 / 4), w)
        yield holds(
            f"The ratio falls as t grows: {where}", slope, rising, 0, s.domain.where({S: sums, w: values})
        )
    yield LIKELIHOOD_RATIO
    mass, moment, finite = _half_normal()
    yield finite
    yield derived(
        "So on each side, and hence in all, E|w - w_n| is at most the half-normal mean", moment / mass
    )
    share = Symbol("share", real=True)
    yield implied(
        s,
        "w_hat - w_n is a share of that mean, between -1 and 1",
        {w_hat - mode: share * moment / mass},
        {share: Interval(-1, 1)},
    )

    points = [
        {m: size, S: size * ratio}
        for size in (Rational(1, 10), Rational(20), Rational(10**4))
        for ratio in (Rational(1, 2), 1, 2)
    ]
    yield cross_check(every("Against Arb's posterior mean", (_enclosed(s, 0, m / 2 + 1, p) for p in points)))
    ratios = [arb(k) / 40 for k in range(1, 101)]
    curves = {f"m = {size}": (ratios, [_scaled_gap(size, r) for r in ratios]) for size in (4, 20, 200, 2000)}
    yield chart(
        "The squared gap between the posterior mean and mode",
        "S/m",
        "m (w_hat - w_n)^2",
        curves | {"4/pi": ([ratios[0], ratios[-1]], [ball(4 / pi)] * 2)},
    )


gap_at_m = Quantity("gap", r"(1 - \hat{w})_{S = m}")
limit_at_m = Quantity("lim m gap^2", r"\lim_{m \to \infty} m (1 - \hat{w})^2_{S = m}")


@claim(
    "beyond/lemma-1.1/sharp",
    "No constant below 4/pi serves in Lemma 1.1: at S = m, where the mode is 1, the gap 1 - w_hat comes "
    "within 2/m of its bound, and so m times its square tends to 4/pi.",
    [Ge(gap_at_m, 2 / sqrt(pi * m) - 2 / m), Eq(limit_at_m, 4 / pi)],
    {m: POSITIVE},
    rests_on="beyond/lemma-1.1",
    expect="argued",
    twin=Twin("The gap comes within 1/m of its bound.", swap={-2 / m: -1 / m}),
)
def lemma_is_sharp(s: Statement) -> Iterator[Evidence]:
    posterior = kernel(m / 2 + 1).subs(S, m)
    yield derived("Let Z be the integral over (0, 1] of the posterior kernel, scaled to be 1 at w = 1")
    scaled, whole = Symbol("Z", positive=True), Symbol("I_0", positive=True)
    mean = (by_parts(m / 2 + 1, whole, Symbol("I_1")) / whole).subs(
        {S: m, whole: scaled * posterior.subs(w, 1)}
    )
    gap = 2 * (1 / scaled - 1) / m
    yield identity("By parts, the gap is 2 (1/Z - 1)/m", 1 - mean, gap, s.domain)
    yield holds(
        "The scaled kernel is below exp(-m (1 - w)^2/4), as their ratio rises to 1 at w = 1",
        log_slope(posterior / exp(-m * (1 - w) ** 2 / 4), w),
        ">=",
        0,
        s.domain.where({w: OPEN_UNIT}),
    )
    mass, moment, finite = _half_normal()
    yield finite
    yield implied(
        s,
        "So Z is a share t of the half-normal mass",
        {gap_at_m: gap.subs(scaled, t * mass).expand()},
        {t: Interval.Lopen(0, 1)},
    )
    # In the variable 1/sqrt(m) both bounds on sqrt(m) gap are polynomials, so their limits are values at 0.
    lower, upper = (
        (sqrt(m) * bound).subs(m, 1 / y**2).expand().as_poly(y).eval(0)
        for bound in (s.formula.rhs, moment / mass)
    )
    yield identity("The two bounds on sqrt(m) times the gap have one limit", lower, upper)
    yield s.check("Its square", {limit_at_m: upper**2}, part=1)

    gaps = {size: 1 - posterior_mean(arb(size) / 2 + 1, arb(size)) for size in (1, 100, 10**5)}
    cases = (enclosed_at(s, {m: Rational(size)}, {gap_at_m: value}) for size, value in gaps.items())
    yield cross_check(every("Against Arb's posterior mean", cases))
