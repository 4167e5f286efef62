"""Li (1981), Section 1.2: the Bayes rule under a Beta prior."""

from collections.abc import Iterator

from mpmath import mp, mpf
from sympy import Abs, Eq, Expr, Gt, Interval, Lambda, Le, Lt, Rational, Symbol, exp, factorial, lambdify, oo

from symbolic.symbols import S, alpha, n
from verify.claims.li1981.chapter1.beta_posterior import (
    BETA,
    POSITIVE,
    SHAPE,
    SHAPES,
    beta_is_truncated,
    beta_slope,
    by_parts,
    mass,
    mass_bounds,
    mean_formulas,
    mu,
)
from verify.claims.li1981.chapter1.model import NESTED, a, beta_mean, clip, formula_of, truncated_mean, w_hat
from verify.interval.balls import ball
from verify.ledger.claim import Statement, claim, unchecked
from verify.ledger.enclosed import enclosure, within
from verify.ledger.evidence import Evidence, Exhibit, chart, every
from verify.ledger.explicit import evaluate
from verify.ledger.sampled import compare
from verify.reference import normal_means
from verify.tactics.language import All, Counting, ForAll, FromLeft, FromRight, Lebesgue, Lim, Mean, Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof

u = Symbol("u", positive=True)
m, k, j = (Symbol(name, integer=True, nonnegative=True) for name in "mkj")
tilted = Mean(u ** (SHAPE - 1) * exp((1 - u) * S / 2), u, Lebesgue(0, 1))


def _at_extremes(s: Statement) -> Iterator[Evidence]:
    integral = Symbol("J")
    formula = lambdify((alpha, n, S, integral), s.formula.rhs.xreplace({tilted: integral}), "mpmath")

    def printed(alpha: mpf, n: int, S: mpf) -> mpf:
        # The two terms cancel to about S/n of their size, so the integral is needed to that many more digits.
        with mp.extradps(max(0, int(mp.log10(n / S)))):
            return formula(alpha, n, S, mp.exp(S / 2) * normal_means.kernel_integral(mpf(n) / 2 + alpha, S))

    def defined(alpha: mpf, n: int, S: mpf) -> mpf:
        return normal_means.posterior_mean(mpf(n) / 2 + alpha, S)

    points = [
        {alpha: shape, n: size, S: at}
        for shape, size in ((Rational(1, 3), 3), (2, 10_000))
        for at in (Rational(1, 10**30), 1, 10**4, 10**8)
    ]
    yield compare("Against the ratio of integrals (1.25), by mpmath", defined, printed, points)


@claim(
    "1.26",
    "Under the Beta(alpha, 1) prior the posterior mean needs one integral.",
    Eq(w_hat, (n + 2 * alpha) / S - 2 / (S * tilted)),
    BETA,
    expect="proved",
    evidence=_at_extremes,
    reading="partial",
)
def one_integral(p: Proof) -> None:
    p.use(mass_bounds.at(a=SHAPE))
    p.have(Eq(tilted, exp(S / 2) * mass(SHAPE, S)), "Take the constant out", by=mass)
    p.chain(
        w_hat,
        ("=", truncated_mean(SHAPE, S), "The posterior is a gamma law cut off at 1", beta_is_truncated),
        ("=", p.formula.rhs, "By parts", mean_formulas.at(a=SHAPE)),
    )


def partial_sum(last: Expr, total: Expr = S) -> Expr:
    """The exponential series for S/2, up to this power."""
    return Mean((total / 2) ** k / factorial(k), k, Counting(0, last))


def closed_mean(m: Expr, total: Expr = S) -> Expr:
    tail = exp(total / 2) - partial_sum(m, total)
    return 2 * (m + 1) / total - (total / 2) ** m / (factorial(m) * tail)


def _as_tail(m: Expr) -> Eq:
    scale = exp(S / 2) * (S / 2) ** (m + 1) / factorial(m)
    return Eq(scale * mass(m + 1, S), exp(S / 2) - partial_sum(m))


@claim(
    "1.27/integral",
    "For a whole power m, the integral of the unnormalised posterior is a multiple of a tail of the"
    " exponential series.",
    _as_tail(m),
    {m: Interval(0, oo), S: POSITIVE},
    expect="proved",
)
def whole_power(p: Proof) -> None:
    p.have(_as_tail(0), "For m = 0 the integrand is an exponential", by=mass)
    with p.inducting(_as_tail(j), j) as q:
        q.use(by_parts.at(a=j + 1), "By parts")
        term = Lambda(k, (S / 2) ** k / factorial(k))
        q.use(law("last term", low=0, b=j + 1, f=term), "The boundary term is the next in the series")
    p.use(q.result.at(m))


@claim(
    "1.27",
    "When m = n/2 + alpha - 1 is a whole number, the posterior mean has a closed form.",
    Eq(beta_mean(S, n, m + 1 - n / 2), closed_mean(m)),
    {m: Interval(0, oo), n: Interval(1, 2 * m + 1), S: POSITIVE},
    expect="proved",
    reading="partial",
)
def closed_form(p: Proof) -> None:
    p.use(mass_bounds.at(a=m + 1))
    p.use(beta_is_truncated.at(alpha=m + 1 - n / 2))
    p.chain(
        p.formula.lhs,
        ("=", truncated_mean(m + 1, S), "The shape is m + 1"),
        ("=", 2 * (m + 1 - exp(-S / 2) / mass(m + 1, S)) / S, "By parts", mean_formulas.at(a=m + 1)),
        ("=", p.formula.rhs, "And by parts m times more", whole_power),
    )


_SMALL, _VALUE, _HALF_DIGIT = Rational(1, 10), Rational("0.91637198668776"), Rational(5, 10**15)


def _in_100_digits(s: Statement) -> Iterator[Evidence]:
    yield within("In 100 digits", evaluate(closed_mean(10, _SMALL), 100).ball, _VALUE, _HALF_DIGIT)
    left, bound = s.formulas[1].args
    yield enclosure("The share of exp(S/2) that the subtraction leaves", evaluate(left, 100).ball, "<", bound)


precision = claim(
    "1.27/precision",
    "(1.27) gives any precision, if worked in enough digits. At n = 20, alpha = 1 and S = 1/10 it gives the"
    " value below, but its subtraction cancels more than the 16 digits of a double.",
    [
        Le(Abs(closed_mean(10, _SMALL) - _VALUE), _HALF_DIGIT),
        Lt(1 - exp(-_SMALL / 2) * partial_sum(10, _SMALL), Rational(1, 10**16)),
    ],
    expect="certified",
    rests_on="1.27",
    evidence=_in_100_digits,
    note="Typed into double precision, the formula returns numbers far outside (0, 1).",
)


@claim(
    "1.26/increasing",
    "r = S w_hat has a positive derivative, and lies strictly between 0 and n + 2 alpha.",
    [Gt(Slope(S * w_hat, S, S), 0), Gt(S * w_hat, 0), Lt(S * w_hat, n + 2 * alpha)],
    BETA,
    expect="proved",
    note="This is what Strawderman's result and Remark 1.3 need.",
)
def product_increases(p: Proof) -> None:
    p.use(beta_is_truncated, "By (1.26)")
    p.chain(
        p.formula.lhs,
        ("=", (SHAPE - S * w_hat / 2) * (1 - w_hat), "By the Riccati equation", beta_slope),
        (">", 0, "Both factors are positive"),
    )


@claim(
    "1.29/bounds",
    "Bounds on the mean of the posterior: the first two meet as S falls to 0, and the last is close"
    " for large S.",
    [
        Le(a / (a + 1) * exp(-S / 2), mu),
        Le(mu, a / (a + 1) * exp(S / 2)),
        Le(2 * a - 4 * a * (a + 1) / S, S * mu),
    ],
    SHAPES,
    expect="proved",
)
def mean_bounds(p: Proof) -> None:
    for shape in (a, a + 1):
        p.use(mass_bounds.at(a=shape), "The exponential lies between exp(-S/2) and 1")
    p.have(Eq(mu, mass(a + 1, S) / mass(a, S)), by=mean_formulas)
    for formula in p.formulas[:2]:
        p.have(formula, "Divide")
    p.use(by_parts.at(a=a), "By parts")
    p.have(Le(exp(-S / 2) / mass(a, S), 2 * a * (a + 1) / S), "So the boundary term is small")


@claim(
    "1.29",
    "The limits of the posterior mean as S falls to 0, and of S times it as S grows.",
    [
        Eq(Lim(w_hat, S, FromRight(0)), (n + 2 * alpha) / (n + 2 * alpha + 2)),
        Eq(Lim(S * w_hat, S, FromLeft(oo)), n + 2 * alpha),
    ],
    {alpha: POSITIVE, n: Interval(1, oo)},
    expect="proved",
    reading="partial",
)
def limits(p: Proof) -> None:
    start, top = SHAPE / (SHAPE + 1), 2 * SHAPE
    ends = {
        FromRight(0): (start * exp(-S / 2), w_hat, start * exp(S / 2)),
        FromLeft(oo): (top - top * (top + 2) / S, S * w_hat, top),
    }
    for approach, three in ends.items():
        with p.showing(
            ForAll(S, All(Le(*three[:2]), Le(*three[1:]))), S, reason="Two bounds with one limit"
        ) as q:
            q.use(beta_is_truncated)
            q.use(mean_bounds.at(a=SHAPE))
        functions = {name: Lambda(S, each) for name, each in zip("fgh", three, strict=True)}
        p.use(law("squeeze", A=approach, d=1, **functions))
    p.by(reason="Squeeze")


lost_figure = unchecked(
    "figure-1.1",
    "For n = 20, the clipped factors of t^1, t^2 and t^3 and the posterior mean for alpha = 1, against S.",
    why="The scan lost the figure. It is redrawn from its description, but cannot be compared.",
    reading="reconstructed",
)
_DRAWN = {f"t^{stage}+": clip(NESTED[stage].func(S, 20)) for stage in (1, 2, 3)}
_UNIFORM = beta_mean(S, 20, 1)


_SIDES = {18: Lt, 30: Gt, 60: Gt}


def _figure(s: Statement) -> Iterator[Evidence | Exhibit]:
    for at, side in _SIDES.items():
        mean = truncated_mean.enclosed_by(11, at)
        beside = (
            enclosure(f"beside {name}", mean, side.rel_op, formula_of(factor).subs(S, at))
            for name, factor in _DRAWN.items()
        )
        yield every(f"w_hat at S = {at}", beside)
    grid = [Rational(i, 4) for i in range(1, 241)]
    curves = {}
    for name, factor in _DRAWN.items():
        formula = formula_of(factor)
        curves[name] = (grid, [ball(formula, {S: ball(at)}) for at in grid])
    curves["Bayes, alpha = 1"] = (grid, [truncated_mean.enclosed_by(11, at) for at in grid])
    yield chart("Figure 1.1, redrawn: shrinking factors for n = 20", "S", "shrinking factor", curves)


redrawn_figure = claim(
    "figure-1.1/redrawn",
    "In the redrawn figure the posterior mean is below the three clipped factors at S = 18, and above them at"
    " S = 30 and S = 60.",
    [
        side(_UNIFORM.subs(S, at), factor.subs(S, at))
        for at, side in _SIDES.items()
        for factor in _DRAWN.values()
    ],
    expect="certified",
    evidence=_figure,
    reading="reconstructed",
)
