"""Beyond the thesis: the risk of the Bayes rule."""

from collections.abc import Iterator

from flint import arb
from mpmath import mp, mpf
from sympy import Eq, Expr, FiniteSet, Gt, Interval, Lt, Max, Rational, Symbol, lambdify, oo, sqrt

from symbolic.algebra.domains import Domain
from symbolic.normal_means.moments import density, excess_loss, expectation, finite_above, moment
from symbolic.symbols import S, alpha, n, w
from verify.claims.extensions.posterior_bounds import RICCATI, a, mean_ceiling
from verify.claims.li1981.chapter1.bounding import (
    EDGE_DENSITY,
    SHAPE,
    bayes_excess,
    bayes_excesses,
    enclosed_at,
    implied,
    integrated,
    log_slope,
)
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, UNIT, w_hat
from verify.interval.truncated_gamma import posterior_mean
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, derived, every, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare
from verify.models.normal_means.risks import excess_risk
from verify.reference import normal_means

mean_w_hat = Quantity("E[w_hat]", r"\mathrm{E}\,\hat{w}")
mean_f = Quantity("E[f]", r"\mathrm{E}\,f")
t = Symbol("t", positive=True)

EVERY_CASE = {alpha: POSITIVE, n: Interval(1, oo), w: UNIT}
SLOPE = RICCATI.subs(a, SHAPE)
SCALED_EXCESS = 2 * (alpha + 1) * mean_w_hat - 2 * alpha * w - 2 * (1 - w) * mean_f


@claim(
    "beyond/bayes-risk",
    "For every n, the excess risk of the Bayes rule is linear in the means of w_hat and of "
    "f = n/2 + alpha - S w_hat/2, the function (1.44).",
    Eq(n * bayes_excess, SCALED_EXCESS),
    EVERY_CASE,
    rests_on=("1.13", "1.13/chi-square", "beyond/riccati"),
    expect="argued",
    twin=Twin("The same without the term in f.", swap={mean_f: 0}),
)
def bayes_risk(s: Statement) -> Iterator[Evidence]:
    yield integrated(
        "The density p of S has the form S^(k-1) exp(-r S) with k, r > 0", density(), S, s.domain
    )[1]
    yield derived(
        "So G = 2 (w_hat - w) S p vanishes at both ends, as 0 < w_hat < 1, and G'/p has mean 0. "
        "The Riccati equation gives the derivative of w_hat"
    )
    factor = 2 * (w_hat - w) * S
    null = factor.diff(S) + factor.diff(w_hat) * SLOPE + factor * log_slope(density(), S)
    yield implied(
        s,
        "The loss in (1.13), less G'/(n p), is the right side before its means are taken",
        {bayes_excess: excess_loss(w_hat) - null / n, mean_w_hat: w_hat, mean_f: EDGE_DENSITY},
        {S: POSITIVE, w_hat: OPEN_UNIT},
    )
    integrand = s.formula.rhs.xreplace({mean_w_hat: w_hat, mean_f: EDGE_DENSITY})
    right = lambdify((alpha, n, w, S, w_hat), integrand, "mpmath")

    def by_definition(alpha: mpf, n: int, w: mpf) -> mpf:
        return n * mpf(excess_risk(f"bayes({int(alpha)})", n, str(w), mp.dps).text()["lower"])

    def by_formula(alpha: mpf, n: int, w: mpf) -> mpf:
        shape = arb(n / 2 + alpha)
        return normal_means.expectation(
            lambda S: right(alpha, n, w, S, mpf(posterior_mean(shape, arb(S)).mid())), n, w
        )

    points = [{alpha: 1, n: 1, w: Rational(1, 4)}, {alpha: 3, n: 20, w: Rational(3, 4)}]
    yield cross_check(compare("Against (1.13), both by quadrature", by_definition, by_formula, points))


LARGE_N_SLOPE = 2 + 4 * (alpha + 1) ** 2 / (n - 2)


def _edge_density_is_bounded(domain: Domain) -> Iterator[Evidence]:
    below = domain.where({S: POSITIVE, w_hat: Interval.open(0, 2 * SHAPE / S)})
    yield holds("f > 0, as w_hat < 2a/S with a = n/2 + alpha", EDGE_DENSITY, ">", 0, below)
    yield holds("f < a, as w_hat > 0", EDGE_DENSITY, "<", SHAPE, below)


def _at(s: Statement, shape: Expr | int, size: Expr | int, precision: Expr | int, part: int = 0) -> Evidence:
    point = {alpha: Rational(shape), n: Rational(size), w: Rational(precision)}
    return enclosed_at(s, point, {bayes_excess: bayes_excesses(shape, size, [precision])[0]}, part)


def _against_quadrature(s: Statement, points: list[tuple[Expr, Expr, Expr]], part: int = 0) -> Evidence:
    """The claim at some values of (alpha, n, w), with the excess risk enclosed from its definition."""
    return cross_check(every("Against enclosures of (1.13)", (_at(s, *point, part=part) for point in points)))


@claim(
    "beyond/theorem-1.1/large-n",
    "The excess risk of the Bayes rule is at most that of James-Stein's rule, 2w/n, plus a term in w/n^2.",
    Lt(n * bayes_excess, w * LARGE_N_SLOPE),
    EVERY_CASE | {n: Interval(3, oo)},
    rests_on=("1.13/moments", "beyond/bayes-risk", "beyond/posterior-bounds"),
    expect="argued",
    twin=Twin("The same with 3 in place of 4.", swap={LARGE_N_SLOPE: 2 + 3 * (alpha + 1) ** 2 / (n - 2)}),
)
def large_n(s: Statement) -> Iterator[Evidence]:
    yield from _edge_density_is_bounded(s.domain)
    yield holds("1/S has a mean", n, ">", finite_above(1 / S), s.domain)
    yield implied(
        s,
        "The mean of w_hat is below that of 2a/S, and the mean of f is positive",
        {bayes_excess: SCALED_EXCESS / n},
        {mean_w_hat: Interval.open(0, 2 * SHAPE * moment(-1)), mean_f: POSITIVE},
    )
    yield _against_quadrature(s, [(1, 3, Rational(1, 10**6)), (5, 100, Rational(1, 2))])


@claim(
    "beyond/theorem-1.1",
    "Theorem 1.1 with an explicit constant, for every n and w: n times the excess risk of the Bayes rule "
    "is below 2 if alpha <= 1, the uniform prior included, and below 2 alpha otherwise.",
    Lt(n * bayes_excess, 2 * Max(1, alpha)),
    EVERY_CASE,
    rests_on=("beyond/bayes-risk", "beyond/posterior-bounds", "beyond/theorem-1.1/large-n"),
    expect="argued",
    twin=Twin("It is below 2 for every alpha.", swap={Max(1, alpha): 1}),
)
def explicit_rate(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield from _edge_density_is_bounded(s.domain)
    ceiling = (SHAPE + mean_f / (SHAPE + 1)) / (SHAPE + 2)
    yield holds(
        "The rational upper bound on w_hat is linear in w_hat and f, so their means obey it too",
        w_hat,
        "<=",
        ceiling.subs(mean_f, EDGE_DENSITY),
        s.domain.where({S: POSITIVE, w_hat: Interval.Lopen(0, mean_ceiling(SHAPE))}),
    )
    v = Quantity("v")  # w without its sign, since the cut below may be negative
    for case, shapes, larger in (("alpha <= 1", UNIT, 1), ("alpha > 1", Interval.open(1, oo), alpha)):
        bound = s.formula.rhs.xreplace({Max(1, alpha): larger})
        domain = s.domain.where({alpha: shapes})
        cut = ((alpha + 1) * SHAPE / (SHAPE + 2) - bound / 2) / alpha
        yield derived(f"For {case}, cut the range of w at", cut)
        above = {v: Interval(cut, 1), mean_f: Interval.open(0, SHAPE), mean_w_hat: Interval.Lopen(0, ceiling)}
        yield holds(
            "For w = v from the cut up, these ranges of the two means give the claim",
            SCALED_EXCESS.subs(w, v),
            s.formula.rel_op,
            bound,
            domain.where(above),
        )
        yield holds("For n = 1 and 2 no w is below the cut", cut, "<=", 0, domain.where({n: FiniteSet(1, 2)}))
        rest = domain.where({n: Interval(3, oo)})
        yield holds("For n >= 3 the bound for large n rises with w", LARGE_N_SLOPE, ">", 0, rest)
        yield holds("And at the cut it is still within the claim", cut * LARGE_N_SLOPE, "<=", bound, rest)

    yield _against_quadrature(
        s, [(1, 1, 1), (1, 1000, 1), (Rational(1, 10), 2, Rational(1, 1000)), (50, 20, Rational(1, 6))]
    )
    ws = [Rational(k, 50) for k in range(1, 51)]
    curves = {
        f"n = {size}": (ws, [size * risk for risk in bayes_excesses(1, size, ws, 6)])
        for size in (1, 4, 20, 100, 1000)
    }
    yield chart(
        "The excess risk of the Bayes rule under the uniform prior",
        "w",
        "n times the excess risk",
        curves | {"the bound": ([ws[0], 1], [2, 2])},
    )


limit_at_one = Quantity("lim n Ex(t^alpha)", r"\lim_{n \to \infty} n\,\mathrm{Ex}(t^{(\alpha)})")


@claim(
    "beyond/theorem-1.1/limit",
    "At w = 1, n times the excess risk of the Bayes rule tends to 2 from below, for every alpha. "
    "So for alpha <= 1 no constant below 2 serves in Theorem 1.1.",
    [
        Lt(n * bayes_excess, 2),
        Gt(n * bayes_excess, 2 - 2 * (alpha + 1) * sqrt(2 / (n - 2))),
        Eq(limit_at_one, 2),
    ],
    {alpha: POSITIVE, n: Interval(3, oo), w: FiniteSet(1)},
    rests_on=("1.13/moments", "beyond/bayes-risk"),
    expect="argued",
    twin=Twin("It stays below 1.99.", [Lt(n * bayes_excess, Rational(199, 100))]),
)
def limit_of_rate(s: Statement) -> Iterator[Evidence]:
    at_one = {bayes_excess: SCALED_EXCESS.subs(w, 1) / n}
    yield implied(s, "The upper bound, as w_hat < 1", at_one, {mean_w_hat: OPEN_UNIT})
    yield holds(
        "For any t > 0, the loss bounds 1 - w_hat",
        1 - w_hat,
        "<=",
        t * n * excess_loss(w_hat).subs(w, 1) / 2 + 1 / (2 * t * S),
    )
    yield holds("1/S has a mean", n, ">", finite_above(1 / S), s.domain)
    shortfall = sqrt(2 / (n - 2))
    yield identity(
        "Take means, with n Ex < 2 and the best t: 1 - E w_hat is below this",
        (t * s.formula.rhs / 2 + moment(-1).subs(w, 1) / (2 * t)).subs(t, shortfall / 2),
        shortfall,
        s.domain,
    )
    near = {bayes_excess: at_one[bayes_excess].subs(mean_w_hat, 1 - t * shortfall)}
    yield implied(s, "The lower bound, with a share t of that", near, {t: OPEN_UNIT}, part=1)
    # In the variable sqrt(2/(n - 2)) the lower bound is a polynomial, so its limit is its value at 0.
    lowest = s.formulas[1].rhs.subs(n, 2 + 2 / t**2).as_poly(t).eval(0)
    yield identity("The two bounds have one limit", lowest, s.formula.rhs)
    yield s.check("That limit", {limit_at_one: lowest}, part=2)
    yield _against_quadrature(s, [(1, 10_000, 1), (3, 500, 1)], part=1)


limit_of_share = Quantity(
    "lim n Ex(t^alpha)/alpha", r"\lim_{j \to \infty} n\,\mathrm{Ex}(t^{(\alpha)})/\alpha"
)


@claim(
    "beyond/theorem-1.1/large-alpha",
    "The constant 2 alpha is the best for large alpha: with n = j^2, alpha = j^3 and w = n/(n + 2 alpha), "
    "n times the excess risk, divided by alpha, tends to 2. So Theorem 1.1 is not uniform in alpha.",
    Eq(limit_of_share, 2),
    rests_on=("1.13/moments", "beyond/theorem-1.1", "beyond/posterior-bounds", "beyond/riccati"),
    expect="argued",
    twin=Twin("It tends to 1.", Eq(limit_of_share, 1)),
)
def large_alpha(s: Statement) -> Iterator[Evidence]:
    f = EDGE_DENSITY
    yield from _edge_density_is_bounded(Domain(EVERY_CASE))
    yield identity(
        "The slope of w_hat is negative, which says that f^2 + f (1 - a + S/2) < a",
        SHAPE - f**2 - f * (1 - SHAPE + S / 2),
        -(S**2) * SLOPE / 2,
    )
    positive_f, gap = Symbol("f", positive=True), Symbol("d", real=True)
    yield holds(
        "As f > 0, f^2 - f d < a with d = a - S/2; so f^2 < 2a + d^2",
        2 * (positive_f**2 - positive_f * gap),
        ">=",
        positive_f**2 - gap**2,
    )
    mean_square = 2 * SHAPE + expectation((SHAPE - S / 2) ** 2)
    yield holds("For any t > 0, f^2 bounds f", positive_f, "<=", t * positive_f**2 / 2 + 1 / (2 * t))
    tangent = (2 * (w_hat - w) - 1) * S
    yield holds("The loss is above its tangent where w_hat - w = 1", n * excess_loss(w_hat), ">=", tangent)
    linear = 4 * (SHAPE - mean_f) - (2 * w + 1) * S
    yield identity("That tangent is linear in f and S", tangent, linear.subs(mean_f, f))
    lower = expectation(linear).subs(mean_f, t * mean_square / 2 + 1 / (2 * t))
    j = Symbol("j", positive=True)
    share = (
        (lower / alpha).subs(w, n / (2 * SHAPE)).subs({n: j**2, alpha: j**3, t: 1 / j**2}).cancel().expand()
    )
    yield derived("Take means, with t = 1/j^2. Then n Ex/alpha is below 2 and at least", share)
    lowest = share.subs(j, 1 / t).as_poly(t).eval(0)
    yield identity("This polynomial in 1/j tends to the upper bound", lowest, 2)
    yield s.check("So that is the limit", {limit_of_share: lowest})


@claim(
    "beyond/theorem-1.1/alpha-4",
    "The constant 2 does not serve for alpha = 4.",
    Gt(n * bayes_excess, 2),
    {alpha: FiniteSet(4), n: FiniteSet(4), w: FiniteSet(Rational(1, 5))},
    rests_on="1.13",
    expect="argued",
    twin=Twin("Nor for alpha = 3, at the same n and w.", ranges={alpha: FiniteSet(3)}),
)
def two_fails(s: Statement) -> Iterator[Evidence]:
    for point in s.domain.points():
        yield settles(_at(s, point[alpha], point[n], point[w]))
