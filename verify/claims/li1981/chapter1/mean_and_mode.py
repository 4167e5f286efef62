"""Li (1981), Section 1.2: Lemma 1.1, the posterior mean is near the posterior mode."""

from collections.abc import Iterator

from flint import arb
from mpmath import mp, mpf
from sympy import (
    Abs,
    Eq,
    Expr,
    FiniteSet,
    Ge,
    Integral,
    Interval,
    Le,
    Lt,
    Max,
    Min,
    Rational,
    Symbol,
    exp,
    expand_log,
    log,
    oo,
    pi,
    sqrt,
    symbols,
)

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import gamma_integral
from symbolic.normal_means.posterior_mean import kernel, likelihood
from symbolic.symbols import S, alpha, n, w
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, UNIT, rhs, w_hat
from verify.interval.balls import ball
from verify.interval.truncated_gamma import posterior_mean
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, derived, every
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare, for_all
from verify.reference import normal_means

m, t = symbols("m t", positive=True)
mode = Symbol("w_n", positive=True)
log_density = expand_log(log(kernel(m / 2 + 1)))
above, below = Quantity("P[w>w_n+t]", r"P[w>w_n+t]"), Quantity("P[w<w_n-t]", r"P[w<w_n-t]")
SHAPES = Domain({m: POSITIVE, S: POSITIVE})
# The mode is 1 while S <= m. Beyond that it is m/S, so S = m/w_n.
MODES = (
    ("at 1", {mode: 1}, Domain({m: POSITIVE, S: Interval.Lopen(0, m), w: UNIT})),
    ("at m/S", {S: m / mode}, Domain({m: POSITIVE, mode: UNIT, w: UNIT})),
)


def density_at(where: str) -> Quantity:
    return Quantity(f"lambda({where})", rf"\lambda({where})", positive=True)


def scaled_gap(m: Expr, S: Expr) -> arb:
    """m (w_hat - w_n)^2, which the lemma bounds by 4 pi."""
    gap = posterior_mean(ball(m / 2 + 1), ball(S)) - ball(Min(1, m / S))
    return ball(m) * gap * gap


@claim(
    "lemma-1.1",
    "If m = n + 2 alpha - 2 is positive, the squared distance from the posterior mean to the mode"
    " w_n = min(1, m/S) is at most 4 pi/m, whatever S.",
    Le((w_hat - mode) ** 2, 4 * pi / (n + 2 * alpha - 2)),
    {alpha: POSITIVE, n: Interval(2, oo)},
    reading="partial",
    rests_on="1.30",
    note="For n = 1 the hypothesis is alpha > 1/2.",
    main="Lemma 1.1, mean near mode",
    expect="argued",
    twin=Twin("With 1 for 4 pi.", swap={4 * pi / (n + 2 * alpha - 2): 1 / (n + 2 * alpha - 2)}),
)
def lemma(s: Statement) -> Iterator[Evidence | Exhibit]:
    proved = rhs(mean_near_mode).subs(m, n + 2 * alpha - 2)
    for name, domain in (
        ("n >= 2", s.domain),
        ("n = 1", Domain({alpha: Interval.open(Rational(1, 2), oo), n: FiniteSet(1)})),
    ):
        yield holds(f"For {name}, m is positive", n + 2 * alpha - 2, ">", 0, domain)
        yield holds("And (1.30) applies", proved, "<=", s.formula.rhs, domain)

    def near(alpha: Expr, n: Expr, t: Expr) -> bool:
        return scaled_gap(n + 2 * alpha - 2, t * (n + 2 * alpha - 2)) < 4 * arb.pi()

    yield cross_check(
        for_all("Around S = m, where it is tightest", near, s.domain.where({t: Interval.open(0, 2)}))
    )
    ratios = [Rational(i, 40) for i in range(2, 121)]
    curves = {
        f"m = {size}": (ratios, [scaled_gap(Rational(size), size * r) for r in ratios])
        for size in (2, 20, 200)
    }
    curves["the bound, 4 pi"] = ([ratios[0], ratios[-1]], [4 * arb.pi()] * 2)
    floored = {name: (xs, [y if y > 1e-3 else "nan" for y in ys]) for name, (xs, ys) in curves.items()}
    yield chart("The slack in Lemma 1.1", "S / m", "m (w_hat - w_n)^2", floored, log_y=True)


@claim(
    "lemma-1.1/close",
    "The posterior mean is close to the positive-part factor min(1, (n - 2)/S), whatever S.",
    Le(Abs(w_hat - Min(1, (n - 2) / S)), sqrt(4 * pi / m) + 2 * alpha / m, evaluate=False),
    {alpha: POSITIVE, n: Interval(3, oo)},
    rests_on="lemma-1.1",
    note="Here m = n + 2 alpha - 2. The thesis says only that they are close; the bound is ours.",
    expect="argued",
    twin=Twin("It is within 2 alpha/m.", Le(Abs(w_hat - Min(1, (n - 2) / S)), 2 * alpha / m, evaluate=False)),
)
def close_to_positive_part(s: Statement) -> Iterator[Evidence]:
    size = n + 2 * alpha - 2
    room = (s.formula.rhs - sqrt(rhs(mean_near_mode))).subs(m, size)
    for name, gap, sums in (
        ("both are", 0, Interval.Lopen(0, n - 2)),
        ("only w_n is", 1 - (n - 2) / S, Interval(n - 2, size)),
        ("neither is", 2 * alpha / S, Interval(size, oo)),
    ):
        where = s.domain.where({S: sums})
        yield holds(f"Where {name} clipped, w_n exceeds the factor by", gap, "<=", room, where)


@claim(
    "1.30",
    "For m > 0 and every S, the squared distance from the posterior mean to the mode is at most 4 pi/m.",
    Le((w_hat - mode) ** 2, 4 * pi / m),
    SHAPES,
    reading="partial",
    rests_on=("1.32", "1.37"),
    note="The constant is hard to read in the scan; 4 pi is what the proof gives.",
    expect="argued",
    twin=Twin("It is at most 1/m.", swap={4 * pi / m: 1 / m}),
)
def mean_near_mode(s: Statement) -> Iterator[Evidence]:
    yield holds("Two areas, squared", (2 * rhs(gaussian_area)) ** 2, "<=", s.formula.rhs, s.domain)
    constant = ball(s.formula.rhs * m)
    yield cross_check(for_all("In ball arithmetic", lambda m, S: scaled_gap(m, S) < constant, s.domain))


@claim(
    "1.31",
    "With m = n + 2 alpha - 2, the posterior density of w on (0, 1] is proportional to lambda.",
    Eq(density_at("w"), w ** (n / 2 + alpha - 1) * exp(-w * S / 2)),
    {alpha: POSITIVE, n: Interval(1, oo), S: POSITIVE, w: UNIT},
    reading="partial",
    rests_on="1.25",
    expect="argued",
    twin=Twin("With one more power of w.", swap={n / 2 + alpha - 1: n / 2 + alpha}),
)
def posterior_density(s: Statement) -> Iterator[Evidence]:
    joint = likelihood() * alpha * w ** (alpha - 1)
    score = (s.formula.rhs.diff(w) / s.formula.rhs).expand()
    yield identity(
        "Its log has the slope of that of prior times likelihood", score, log(joint).diff(w), s.domain
    )
    yield identity("In terms of m", score, log_density.diff(w).subs(m, n + 2 * alpha - 2), s.domain)


@claim(
    "1.31/mode",
    "For m > 0 the posterior mode is w_n.",
    Eq(mode, Min(1, m / S)),
    SHAPES,
    reading="partial",
    rests_on="1.31",
    expect="argued",
    twin=Twin("It is min(1, (m + 2)/S).", swap={m: m + 2}),
)
def posterior_mode(s: Statement) -> Iterator[Evidence]:
    (inner,) = set(s.formula.rhs.args) - {1}
    slope = log_density.diff(w)
    yield holds("ln lambda rises up to m/S", slope, ">", 0, s.domain.where({w: Interval.open(0, inner)}))
    yield holds("And falls after it", slope, "<", 0, s.domain.where({w: Interval.open(inner, oo)}))


@claim(
    "1.31/log-concave",
    "For m > 0 both lambda(w) and lambda(1 - w) are log-concave.",
    Lt(Quantity("(ln lambda)''", r"(\ln \lambda)''"), 0),
    SHAPES.where({w: OPEN_UNIT}),
    reading="partial",
    rests_on="1.31",
    expect="argued",
    twin=Twin("They are strictly so for m = 0 too.", given={"m": 0}),
    given={"m": m},
)
def log_concavity(s: Statement) -> Iterator[Evidence]:
    for name, at in (("lambda(w)", w), ("lambda(1 - w)", 1 - w)):
        yield s.check(name, {s.formula.lhs: log_density.subs({m: s["m"], w: at}).diff(w, 2)})


@claim(
    "1.32",
    "The distance from the mode to the mean is at most the area under the two posterior tails.",
    Le(Abs(w_hat - mode), Integral(above, (t, 0, oo)) + Integral(below, (t, 0, oo)), evaluate=False),
    reading="partial",
    rests_on="1.31",
    given={"tails": (1, -1)},
    expect="argued",
    twin=Twin("The upper tail alone is enough.", given={"tails": (1,)}),
)
def tail_areas(s: Statement) -> Iterator[Evidence]:
    d = Symbol("d", nonnegative=True)
    for name, deviation in (("above", d), ("below", -d)):
        # By Tonelli's theorem each integral is the mean length of the set of t in its tail.
        length = sum(Max(side * deviation, 0) for side in s["tails"])
        yield identity(f"For w at distance d {name} the mode, the tails hold t over a length", length, d)
        for side in (1, -1):
            yield holds(f"Which is at least {side} times w - w_n", length, ">=", side * deviation)


def hazard(s: Statement, direction: int) -> Iterator[Evidence]:
    """The tail over the density is the integral of lambda(w + direction t)/lambda(w), over a range of t."""
    reach = 1 - w if direction > 0 else w
    shifted = log_density.subs(w, w + direction * t) - log_density
    inside = s.domain.where({t: Interval.open(0, reach)})
    yield derived("The reciprocal of the ratio is", Integral(exp(shifted), (t, 0, reach)))
    yield holds(
        "The log of its integrand moves against the ratio", -shifted.diff(w), s.formula.rel_op, 0, inside
    )
    yield holds("And so does its range", -reach.diff(w), s.formula.rel_op, 0, s.domain)


UPPER_HAZARD = Quantity("d/dw lambda(w)/P[w,1]", r"\frac{d}{dw}\frac{\lambda(w)}{P[w,1]}")
LOWER_HAZARD = Quantity("d/dw lambda(w)/P(0,w]", r"\frac{d}{dw}\frac{\lambda(w)}{P(0,w]}")


@claim(
    "1.33",
    "The density over the posterior mass to its right increases with w.",
    Ge(UPPER_HAZARD, 0),
    SHAPES.where({w: OPEN_UNIT}),
    reading="partial",
    rests_on="1.31",
    note="At w = 1 that mass is 0.",
    expect="argued",
    twin=Twin("It decreases.", Le(UPPER_HAZARD, 0)),
)
def upper_hazard(s: Statement) -> Iterator[Evidence]:
    yield from hazard(s, 1)


@claim(
    "1.34",
    "The density over the posterior mass to its left decreases with w.",
    Le(LOWER_HAZARD, 0),
    SHAPES.where({w: UNIT}),
    reading="partial",
    rests_on="1.31",
    expect="argued",
    twin=Twin("It increases.", Ge(LOWER_HAZARD, 0)),
)
def lower_hazard(s: Statement) -> Iterator[Evidence]:
    yield from hazard(s, -1)


peak, right, left = density_at("w_n"), density_at("w_n+t"), density_at("w_n-t")


@claim(
    "1.35",
    "Each tail is at most the density there over the density at the mode, with lambda = 0 outside (0, 1].",
    (Le(above, right / peak), Le(below, left / peak)),
    rests_on=("1.33", "1.34"),
    expect="argued",
    twin=Twin(
        "It is at most the square of that.", (Le(above, (right / peak) ** 2), Le(below, (left / peak) ** 2))
    ),
)
def tail_bounds(s: Statement) -> Iterator[Evidence]:
    # A tail is the density over the ratio in (1.33) or (1.34). That ratio is at least its value at the
    # mode, which is at least lambda(w_n) since no posterior mass exceeds 1.
    at_mode, further = symbols("h_0 h_t", positive=True)
    for formula, height in zip(s.formulas, (right, left), strict=True):
        ratios = {
            peak: POSITIVE,
            height: POSITIVE,
            at_mode: Interval(peak, oo),
            further: Interval(at_mode, oo),
        }
        yield holds(f"{formula.lhs}, with h the ratio", height / further, "<=", formula.rhs, Domain(ratios))

    def bounded(m: Expr, S: Expr, w: Expr) -> bool:
        shape, rate, at, top = mpf(m) / 2 + 1, mpf(S) / 2, mpf(w), min(1, mpf(m / S))
        ends = (at * rate, rate) if at > top else (0, at * rate)
        tail = mp.gammainc(shape, *ends) / mp.gammainc(shape, 0, rate)
        return tail <= (at / top) ** (shape - 1) * mp.exp(rate * (top - at))

    moderate = Domain({m: Interval.Lopen(0, 200), S: Interval.Lopen(0, 400), w: OPEN_UNIT})
    yield cross_check(for_all("By incomplete gamma functions", bounded, moderate))


@claim(
    "1.36",
    "On (0, 1] the log density g falls away from the mode at least as fast as a parabola.",
    Le(Quantity("g(w)") - Quantity("g(w_n)"), -m * (w - mode) ** 2 / 4),
    SHAPES.where({w: UNIT}),
    reading="reconstructed",
    rests_on="1.31/mode",
    note="The scan keeps only the mention of a Taylor expansion; this bound is the one that yields 4 pi.",
    expect="argued",
    twin=Twin("With m/3 for m/4.", Le(Quantity("g(w)") - Quantity("g(w_n)"), -m * (w - mode) ** 2 / 3)),
)
def parabola(s: Statement) -> Iterator[Evidence]:
    yield identity("Both sides vanish at the mode", s.formula.rhs.subs(w, mode), 0)
    outward = (w - mode) * (log_density - s.formula.rhs).diff(w)
    for name, case, domain in MODES:
        yield holds(
            f"With the mode {name}, left less right falls outward", outward.subs(case), "<=", 0, domain
        )


@claim(
    "1.37",
    "So each integral in (1.32) is at most half a Gaussian integral.",
    Eq(Integral(exp(-m * t**2 / 4), (t, 0, oo)), sqrt(pi / m), evaluate=False),
    {m: POSITIVE},
    reading="reconstructed",
    rests_on=("1.35", "1.36"),
    expect="argued",
    twin=Twin("It is half as large.", swap={sqrt(pi / m): sqrt(pi / m) / 2}),
)
def gaussian_area(s: Statement) -> Iterator[Evidence]:
    integrand, y = s.formula.lhs.function, Symbol("y", positive=True)
    for side in (1, -1):
        yield identity("(1.36) in (1.35)", exp(rhs(parabola).subs(w, mode + side * t)), integrand, s.domain)
    area, conditions = gamma_integral(integrand.subs(t, sqrt(y)) * sqrt(y).diff(y), y)
    yield every("It converges", (holds(f"{part} > 0", part, ">", 0, s.domain) for part in conditions))
    yield s.check("Euler's integral, with t^2 = y", {s.formula.lhs: area})

    def integral(m: mpf) -> mpf:
        return normal_means.positive_integral(lambda t: mp.exp(-m * t**2 / 4), 1 / mp.sqrt(m), mpf(1) / 2)

    yield cross_check(compare("By quadrature", integral, s.formula.rhs, [{m: 3}, {m: 10_000}]))
