"""Beyond the thesis: the risk of the Bayes rule."""

from collections.abc import Iterator

from sympy import (
    Eq,
    Expr,
    FiniteSet,
    Ge,
    Gt,
    Implies,
    Interval,
    Lambda,
    Le,
    Lt,
    Max,
    Rational,
    Symbol,
    oo,
    sqrt,
)

from symbolic.symbols import S, alpha, n, w
from verify.claims.extensions.posterior_bounds import mean_falls, posterior_bounds
from verify.claims.extensions.spot_checks import enclosed_at, spot_checks
from verify.claims.li1981.chapter1.beta_posterior import EDGE_DENSITY, POSITIVE, SHAPE, beta_is_truncated
from verify.claims.li1981.chapter1.model import Ex, beta_mean, excess, over_S, w_hat
from verify.claims.li1981.chapter1.normal_model import risk_formula
from verify.claims.li1981.chapter1.strawderman import EVERY_CASE, bounded_means, know_range, slope_by_parts
from verify.ledger.claim import Statement, claim
from verify.ledger.evidence import Evidence, Exhibit, chart
from verify.models.normal_means.risks import excess_risk
from verify.tactics.language import All, AlongIntegers, ForAll, Lim
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof

t = Symbol("t", positive=True)
j = Symbol("j", integer=True, positive=True)
AGAINST_ENGINE = "Against enclosures of (1.13)"
SCALED, LOSS = n * Ex(w_hat), (w_hat - w) ** 2 * S
MEAN, MEAN_F = over_S(w_hat), over_S(EDGE_DENSITY)
LARGE_N_SLOPE = 2 + 4 * (alpha + 1) ** 2 / (n - 2)
FROM_THREE = {**EVERY_CASE, n: Interval(3, oo)}


def _points(*points: tuple[Expr | int, int, Expr | int]) -> list[dict]:
    return [dict(zip((alpha, n, w), point, strict=True)) for point in points]


def _scaled_excess(size: Expr, shape: Expr, precision: Expr) -> Expr:
    return size * excess(beta_mean(S, size, shape), size, precision)


@claim(
    "beyond/bayes-risk",
    "For every n, the excess risk of the Bayes rule is linear in the means of w_hat and of "
    "f = n/2 + alpha - S w_hat/2, the function (1.44).",
    Eq(SCALED, 2 * (alpha + 1) * MEAN - 2 * alpha * w - 2 * (1 - w) * MEAN_F),
    EVERY_CASE,
    expect="proved",
)
def bayes_risk(p: Proof) -> None:
    p.use(bounded_means)
    p.have(Eq(MEAN_F, SHAPE - over_S(S * w_hat) / 2))
    p.chain(
        SCALED,
        ("=", over_S(LOSS), "By (1.13)", risk_formula.at(phi=Lambda(S, w_hat))),
        ("=", over_S(S * w_hat**2) - 2 * w * over_S(S * w_hat) + n * w, "Expand the square"),
        ("=", p.formula.rhs, "By parts, and the Riccati equation", slope_by_parts),
    )


def _know_linear_form(p: Proof) -> None:
    p.use(bounded_means)
    p.have(Eq(MEAN_F, SHAPE - over_S(S * w_hat) / 2), "The mean of f, which lies in (0, n/2 + alpha)")
    p.use(bayes_risk, "The excess risk")


@claim(
    "beyond/theorem-1.1/large-n",
    "The excess risk of the Bayes rule is at most that of James-Stein's rule, 2w/n, plus a term in w/n^2.",
    Lt(SCALED, w * LARGE_N_SLOPE),
    FROM_THREE,
    expect="proved",
    evidence=spot_checks(AGAINST_ENGINE, _points((1, 3, Rational(1, 10**6)), (5, 100, Rational(1, 2)))),
)
def large_n(p: Proof) -> None:
    _know_linear_form(p)
    know_range(p)
    p.chain(
        MEAN,
        ("<", over_S(2 * SHAPE / S), "Since S w_hat < n + 2 alpha"),
        ("=", 2 * SHAPE * w / (n - 2), "The mean of 1/S"),
    )


def _rates(s: Statement) -> Iterator[Evidence | Exhibit]:
    small = (Rational(1, 10), 2, Rational(1, 1000))
    yield from spot_checks(AGAINST_ENGINE, _points((1, 1, 1), (1, 1000, 1), small, (50, 20, Rational(1, 6))))(
        s
    )
    ws = [Rational(k, 50) for k in range(1, 51)]
    curves = {
        f"n = {size}": (ws, [size * risk.ball for risk in excess_risk("bayes(1)", size, ws, 6)])
        for size in (1, 4, 20, 100, 1000)
    }
    yield chart(
        "The excess risk of the Bayes rule under the uniform prior",
        "w",
        "n times the excess risk",
        curves | {"the bound": ([ws[0], 1], [2, 2])},
    )


@claim(
    "beyond/theorem-1.1",
    "Theorem 1.1 with an explicit constant, for every n and w: n times the excess risk of the Bayes rule "
    "is below 2 if alpha <= 1, the uniform prior included, and below 2 alpha otherwise.",
    Lt(SCALED, 2 * Max(1, alpha)),
    EVERY_CASE,
    expect="proved",
    evidence=_rates,
)
def explicit_rate(p: Proof) -> None:
    def ceiling(f: Expr) -> Expr:
        return (SHAPE + f / (SHAPE + 1)) / (SHAPE + 2)

    _know_linear_form(p)
    with p.showing(ForAll(S, Le(w_hat, ceiling(EDGE_DENSITY))), S, reason="The rational upper bound") as q:
        q.use(beta_is_truncated)
        q.use(posterior_bounds.at(a=SHAPE))
    p.have(Le(MEAN, ceiling(MEAN_F)), "Take means")
    start, lean = (alpha + 1) * SHAPE / (SHAPE + 2), (alpha + 1) / ((SHAPE + 1) * (SHAPE + 2))
    p.have(Le(SCALED / 2, start - alpha * w + (lean - 1 + w) * MEAN_F), "Put that bound in")
    for shapes, larger in ((alpha <= 1, 1), (alpha > 1, alpha)):
        cut, wanted = (start - larger) / alpha, Lt(SCALED, 2 * larger)
        with p.showing(Implies(shapes, wanted), reason="In two cases") as q:
            with q.showing(Implies(w >= cut, wanted), reason="For large w") as r:
                greatest = Lt(start - alpha * w + (lean - 1 + w) * SHAPE, larger)
                r.have(Implies(lean - 1 + w >= 0, greatest), "With f at its greatest")
            with q.showing(Implies(w < cut, wanted), reason="For small w") as r:
                r.have(n > 2)
                r.have(n >= 3, "No w is this small for n = 1 or 2")
                r.have(Le(cut * LARGE_N_SLOPE, 2 * larger), "At the largest such w")
                r.use(large_n, "The bound for large n")


_AT_ONE, _SHORTFALL = _scaled_excess(n, alpha, 1), sqrt(2 / (n - 2))
_BOUNDS_AT_ONE = [Lt(_AT_ONE, 2), Gt(_AT_ONE, 2 - 2 * (alpha + 1) * _SHORTFALL)]
_SIZES = {alpha: POSITIVE, n: Interval(3, oo)}


@claim(
    "beyond/theorem-1.1/at-one",
    "At w = 1, n times the excess risk of the Bayes rule is below 2, by at most a multiple of n^(-1/2).",
    _BOUNDS_AT_ONE,
    _SIZES,
    expect="proved",
)
def rate_at_one(p: Proof) -> None:
    mean, loss = MEAN.subs(w, 1), over_S(LOSS).subs(w, 1)
    p.use(bounded_means.at(w=1))
    p.have(Eq(MEAN_F.subs(w, 1), SHAPE - over_S(S * w_hat).subs(w, 1) / 2))
    p.have(Eq(_AT_ONE, 2 * (alpha + 1) * mean - 2 * alpha), "At w = 1", by=bayes_risk.at(w=1))
    p.have(p.formula, "Since w_hat < 1")
    p.have(Eq(loss, _AT_ONE), "By (1.13)", by=risk_formula.at(phi=Lambda(S, w_hat), w=1))
    know_range(p)
    with p.showing(ForAll(t, Le(1 - mean, t * loss / 2 + 1 / (2 * t * (n - 2)))), t) as q:
        inverse = over_S(1 / S).subs(w, 1)
        q.have(Eq(inverse, 1 / (n - 2)), "The mean of 1/S")
        q.have(
            Le(1 - mean, t * loss / 2 + inverse / (2 * t)), "Twice a product is at most the sum of squares"
        )
    p.use(q.result.at(_SHORTFALL / 2))
    p.have(Lt(1 - mean, _SHORTFALL), "With the best t, since the loss has a mean below 2")


def _squeezed(p: Proof, lower: Expr, middle: Expr, upper: Expr | int) -> None:
    functions = {name: Lambda(j, f) for name, f in zip("fgh", (lower, middle, upper), strict=True)}
    p.use(law("squeeze", A=AlongIntegers(), d=2, **functions))
    p.have(p.formulas[-1], "The two bounds have one limit")


@claim(
    "beyond/theorem-1.1/limit",
    "At w = 1, n times the excess risk of the Bayes rule tends to 2 from below, for every alpha. "
    "So for alpha <= 1 no constant below 2 serves in Theorem 1.1.",
    [*_BOUNDS_AT_ONE, Eq(Lim(_AT_ONE, n, AlongIntegers()), 2)],
    {**_SIZES, w: FiniteSet(1)},
    expect="proved",
    evidence=spot_checks(AGAINST_ENGINE, _points((1, 10_000, 1), (3, 500, 1)), parts=[1]),
)
def limit_of_rate(p: Proof) -> None:
    p.use(rate_at_one)
    lower, middle = 2 - 6 * (alpha + 1) / sqrt(j), _scaled_excess(j, alpha, 1)
    with p.showing(ForAll(j, Implies(j > 2, All(lower <= middle, middle <= 2))), j) as q:
        q.have(j >= 3)
        q.have(Le(_SHORTFALL.subs(n, j), 3 / sqrt(j)))
        q.use(rate_at_one.at(n=j))
    _squeezed(p, lower, middle, 2)


_MATCHED = n / (2 * SHAPE)


@claim(
    "beyond/theorem-1.1/floor",
    "At w = n/(n + 2 alpha), each t > 0 gives a lower bound on n times the excess risk of the Bayes rule.",
    Ge(_scaled_excess(n, alpha, _MATCHED), 2 * alpha - n - 4 * t * SHAPE * (1 + SHAPE / n) - 2 / t),
    {alpha: POSITIVE, n: Interval(1, oo), t: POSITIVE},
    expect="proved",
)
def floor_of_rate(p: Proof) -> None:
    f, square = EDGE_DENSITY, 2 * SHAPE + (SHAPE - S / 2) ** 2
    lower = 4 * SHAPE - 2 * t * square - 2 / t - (2 * w + 1) * S
    mean_square = 2 * SHAPE + (SHAPE - n / (2 * w)) ** 2 + n / (2 * w**2)
    bound = Ge(SCALED, 4 * SHAPE - 2 * t * mean_square - 2 / t - (2 * w + 1) * n / w)
    with p.showing(ForAll(w, Implies(w <= 1, bound)), w) as any_w:
        with any_w.showing(ForAll(S, Ge(LOSS, lower)), S) as q:
            q.use(beta_is_truncated)
            q.use(mean_falls.at(a=SHAPE))
            q.have(Lt(f**2 + f * (1 - SHAPE + S / 2), SHAPE), "The slope of w_hat is negative")
            q.have(Le(f**2, square), "Since f > 0")
            q.chain(
                LOSS,
                (">=", 4 * (SHAPE - f) - (2 * w + 1) * S, "The loss is above a tangent"),
                (">=", lower + 2 * t * (square - f**2), "Twice a product is at most the sum of squares"),
                (">=", lower, "By the bound on f^2"),
            )
        any_w.use(bayes_risk)
        any_w.have(Eq(over_S(LOSS), SCALED), "By (1.13)", by=risk_formula.at(phi=Lambda(S, w_hat)))
        any_w.have(Eq(over_S(lower), bound.rhs), "The first two moments of S")
        any_w.have(Ge(over_S(LOSS), over_S(lower)), "Take means")
    p.use(any_w.result.at(_MATCHED))


_SHARE = _scaled_excess(j**2, j**3, 1 / (1 + 2 * j)) / j**3


@claim(
    "beyond/theorem-1.1/large-alpha",
    "The constant 2 alpha is the best for large alpha: with n = j^2, alpha = j^3 and w = n/(n + 2 alpha), "
    "n times the excess risk, divided by alpha, tends to 2. So Theorem 1.1 is not uniform in alpha.",
    Eq(Lim(_SHARE, j, AlongIntegers()), 2),
    expect="proved",
)
def large_alpha(p: Proof) -> None:
    along = {"n": j**2, "alpha": j**3}
    lower = 2 - 20 / j
    with p.showing(ForAll(j, All(lower <= _SHARE, _SHARE <= 2)), j) as q:
        q.have((j, ">=", 1))
        q.use(floor_of_rate.at(t=1 / j**2, **along), "From below, with t = 1/j^2")
        q.use(explicit_rate.at(w=1 / (1 + 2 * j), **along), "From above")
    _squeezed(p, lower, _SHARE, 2)


def _enclosure(s: Statement) -> Iterator[Evidence]:
    for point in s.domain.points():
        yield enclosed_at(s, point)


two_fails = claim(
    "beyond/theorem-1.1/alpha-4",
    "The constant 2 does not serve for alpha = 4.",
    Gt(SCALED, 2),
    {alpha: FiniteSet(4), n: FiniteSet(4), w: FiniteSet(Rational(1, 5))},
    expect="certified",
    evidence=_enclosure,
)
