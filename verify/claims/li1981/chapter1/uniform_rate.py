"""Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly."""

from sympy import (
    Eq,
    Expr,
    Function,
    Gt,
    Interval,
    Lambda,
    Le,
    Lt,
    Piecewise,
    Rational,
    Symbol,
    exp,
    gamma,
    log,
    lowergamma,
    oo,
)

from symbolic.symbols import S, alpha, n, w
from verify.claims.li1981.chapter1.beta_posterior import (
    SHAPE,
    beta_is_truncated,
    mass,
    mass_bounds,
    mean_formulas,
)
from verify.claims.li1981.chapter1.model import UNIT, Ex, chi_square, over_S, truncated_mean, w_hat
from verify.claims.li1981.chapter1.normal_model import risk_formula
from verify.claims.li1981.chapter1.posterior_tails import POSITIVE
from verify.claims.li1981.chapter1.risk_bound import BOUND, SIZES, risk_bound
from verify.claims.li1981.chapter1.sampling import positive_mean
from verify.ledger.claim import Finding, claim, definition
from verify.tactics.language import Finite, Lebesgue, Mean, Same
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

Y, b, u = (Symbol(name, positive=True) for name in "Ybu")
s = Symbol("s", nonnegative=True)
g = Function("g")
LARGE_N = {**SIZES, n: Interval(4 * alpha + 4, oo)}
CUT = Rational(1, 4)
THRESHOLD = SHAPE - 1
"""The b that the thesis chooses in (1.48)."""


def tilted(at: Expr, low: Expr | int = 0, high: Expr | int = 1) -> Expr:
    return Mean(u ** (SHAPE - 1) * exp((1 - u) * at / 2), u, Lebesgue(low, high))


reciprocal = define(
    "f",
    [S, n, alpha],
    1 / tilted(S),
    implicit=[n, alpha],
    says="The reciprocal (1.44) of the integral in (1.26).",
    computed_as=SHAPE - S * truncated_mean(SHAPE, S) / 2,
)


def f(at: Expr | int) -> Expr:
    return reciprocal(at, n, alpha)


def over_Y(function: Expr) -> Expr:
    """The mean of a function of Y, when w Y is chi-square on n - 2 degrees of freedom."""
    return Mean(function, Y, chi_square(n - 2, w))


BELOW = Piecewise((1, w * Y <= b), (0, True))
chance = define(
    "Pr",
    [b, n, w],
    over_Y(BELOW),
    tex=r"\mathrm{Pr}",
    implicit=[n, w],
    says="The probability that w Y is at most b, where w Y is chi-square on n - 2 degrees of freedom.",
    computed_as=lowergamma(n / 2 - 1, b / 2) / gamma(n / 2 - 1),
)
CHEBYSHEV = Le(chance(THRESHOLD, n, w), 2 * (n - 2) / (n / 2 - alpha - 1) ** 2)

function_f = definition(
    "1.44", "The function f.", Eq(f(S), reciprocal.body, evaluate=False), reading="partial"
)


@claim(
    "1.44/decreasing",
    "f decreases strictly, from its value at 0, and stays positive.",
    [Eq(f(0), SHAPE), Lt(f(S), f(s)), Gt(f(S), 0)],
    {alpha: POSITIVE, n: Interval(1, oo), s: Interval(0, oo), S: Interval.open(s, oo)},
    expect="proved",
)
def f_decreases(p: Proof) -> None:
    p.have(Eq(tilted(0), 1 / SHAPE), "At 0 it is the integral of a power")
    with p.fix(b) as q:
        q.use(mass_bounds.at(a=SHAPE, S=b))
        q.have(Eq(tilted(b), exp(b / 2) * mass(SHAPE, b)), "The integral is finite", by=mass)
        positive = q.have(tilted(b) > 0)
    p.use(positive.at(S))
    with p.suppose(s > 0) as q:
        q.use(positive.at(s))
    with p.suppose(Eq(s, 0)) as q:
        q.have(Eq(tilted(s), tilted(0)))
    p.have(Finite(tilted(s)))
    with p.fix(u, given=u < 1) as q:
        q.use(law("exp increases", a=(1 - u) * s / 2, b=(1 - u) * S / 2))
    p.have(tilted(s) < tilted(S), "The integrand rises with S")
    p.by(reciprocal, reason="Take reciprocals")


@claim(
    "1.44/mean",
    "By (1.26), S times the posterior mean is n + 2 alpha - 2 f(S). And f lies between 0 and n/2 + alpha.",
    [Eq(S * w_hat, n + 2 * alpha - 2 * f(S)), Gt(f(S), 0), Lt(f(S), SHAPE)],
    {alpha: POSITIVE, n: Interval(1, oo), S: POSITIVE},
    expect="proved",
)
def mean_by_f(p: Proof) -> None:
    p.use(mass_bounds.at(a=SHAPE))
    p.have(Eq(tilted(S), exp(S / 2) * mass(SHAPE, S)), "Take out a constant", by=mass)
    p.use(beta_is_truncated)
    p.by(mean_formulas.at(a=SHAPE), reciprocal, reason="By parts")


@claim(
    "1.43",
    "The excess risk in terms of f, the reciprocal of the integral in (1.26).",
    Eq(n * Ex(w_hat), over_S((n - 2 - w * S + 2 * (1 + alpha) - 2 * f(S)) ** 2 / S)),
    {**SIZES, n: Interval(1, oo)},
    expect="proved",
    reading="partial",
)
def risk_by_f(p: Proof) -> None:
    loss = over_S((w_hat - w) ** 2 * S)
    p.have(loss <= over_S(S), "The mean loss is finite", by=beta_is_truncated)
    p.have(Eq(p.formula.lhs, loss), "By (1.13)", by=risk_formula)
    p.have(Eq(p.formula.rhs, loss), "By (1.26)", by=mean_by_f)


@claim(
    "1.44/change-of-variable",
    "For n > 2, dividing by S removes two degrees of freedom: w Y is chi-square on n - 2.",
    Same(over_S(g(S) / S), w / (n - 2) * over_Y(g(Y))),
    {n: Interval(3, oo), w: UNIT},
    expect="proved",
    reading="partial",
)
def fewer_degrees(p: Proof) -> None:
    p.by(law("gamma density"), reason="One density over S is a multiple of the other")


@claim(
    "1.45",
    "The variance of w Y.",
    Eq(over_Y((n - 2 - w * Y) ** 2), 2 * (n - 2)),
    {n: Interval(3, oo), w: UNIT},
    expect="proved",
)
def variance(p: Proof) -> None:
    p.by(reason="From its first two moments")


@claim(
    "1.46/finite",
    "Since f is bounded, f(Y), its square and Y f(Y) have finite means.",
    [Le(over_Y(f(Y)), SHAPE), Le(over_Y(f(Y) ** 2), SHAPE**2), Le(over_Y(Y * f(Y)), SHAPE * (n - 2) / w)],
    SIZES,
    expect="proved",
)
def moments_of_f(p: Proof) -> None:
    p.have(p.formulas[0], "f is at most n/2 + alpha", by=mean_by_f)
    p.have(p.formulas[1], "Likewise", by=mean_by_f)
    p.chain(
        over_Y(Y * f(Y)),
        ("<=", over_Y(SHAPE * Y), "Likewise", mean_by_f),
        ("=", p.formulas[2].rhs, "The mean of Y"),
    )


@claim(
    "1.46",
    "Y and f(Y) are negatively correlated.",
    Lt(over_Y(Y * f(Y)) - over_Y(Y) * over_Y(f(Y)), 0),
    SIZES,
    expect="proved",
)
def negative_covariance(p: Proof) -> None:
    centre = (n - 2) / w
    product = (centre - Y) * (f(Y) - f(centre))
    p.use(moments_of_f)
    p.use(mean_by_f.at(S=centre))
    with p.fix(Y) as q:
        q.use(mean_by_f.at(S=Y))
        with q.suppose(Y < centre) as r:
            r.use(f_decreases.at(s=Y, S=centre))
        with q.suppose(Y > centre) as r:
            r.use(f_decreases.at(s=centre, S=Y))
        signs = q.have((product >= 0) & ((Y >= centre) | (product > 0)), "f falls as Y passes its mean")
    p.have(Eq(over_Y(product), -p.formula.lhs), "The covariance is minus the mean of that product")
    p.have(
        over_Y(product) > 0,
        "Which is positive",
        by=[signs, positive_mean.at(f=Lambda(Y, product), n=n - 2, r=centre)],
    )


@claim(
    "1.47",
    "So for n > 2 the cross term can be dropped.",
    Le(n * Ex(w_hat), 2 * w + 4 * w * over_Y((1 + alpha - f(Y)) ** 2) / (n - 2)),
    SIZES,
    expect="proved",
    reading="partial",
)
def without_cross_term(p: Proof) -> None:
    square = (n - 2 - w * Y + 2 * (1 + alpha) - 2 * f(Y)) ** 2
    covariance = over_Y(Y * f(Y)) - over_Y(Y) * over_Y(f(Y))
    p.use(moments_of_f)
    p.chain(
        n * Ex(w_hat),
        ("=", over_S(square.subs(Y, S) / S), "By (1.43)", risk_by_f),
        ("=", w / (n - 2) * over_Y(square), "Two degrees fewer", fewer_degrees.at(g=Lambda(Y, square))),
        ("=", p.formula.rhs + 4 * w**2 * covariance / (n - 2), "Expand the square, with (1.45)"),
        ("<=", p.formula.rhs, "By (1.46)", negative_covariance),
    )


@claim(
    "1.48",
    "For any b > 0, splitting at w Y = b bounds the mean square of f.",
    Le(over_Y(f(Y) ** 2), SHAPE**2 * chance(b, n, w) + f(b / w) ** 2),
    {**SIZES, b: POSITIVE},
    expect="proved",
    reading="partial",
    note="The thesis writes f(0) and f(b/w) as the reciprocals of their integrals.",
)
def split(p: Proof) -> None:
    p.use(mean_by_f.at(S=b / w))
    p.use(law("domination", M=chi_square(n - 2, w), f=Lambda(Y, 0), g=Lambda(Y, BELOW), h=Lambda(Y, 1)))
    with p.fix(Y) as q:
        q.use(mean_by_f.at(S=Y))
        with q.suppose(w * Y > b) as r:
            r.use(f_decreases.at(s=b / w, S=Y))
        bound = q.have(f(Y) ** 2 <= SHAPE**2 * BELOW + f(b / w) ** 2, "f decreases")
    p.have(over_Y(f(Y) ** 2) <= SHAPE**2 * over_Y(BELOW) + f(b / w) ** 2, "Take means", by=bound)
    p.use(p.have(Eq(chance(b, n, w), over_Y(BELOW)), by=chance))


@claim(
    "1.48/chebyshev",
    "With b = n/2 + alpha - 1, Chebyshev's inequality bounds P[w Y <= b] in (1.48) for every n > 2.",
    CHEBYSHEV,
    SIZES,
    expect="refuted",
    false_at={n: 4, alpha: 5, w: 1},
    finding=Finding(
        "1.48/chebyshev-repaired",
        "author",
        "Theorem 1.1 is unharmed, since it concerns large n.",
        place="Li (1981), page 14, after (1.48)",
        cause="Chebyshev's inequality is used for n > 2, but needs n > 2 alpha + 2.",
        harms=(),
    ),
)
def chebyshev(p: Proof) -> None:
    p.chain(
        p.formula.lhs,
        ("=", chance(6, 4, 1), "At this point b is 6"),
        ("=", 1 - exp(-3), "And w Y is exponential, with mean 2", chance),
    )


@claim(
    "1.48/chebyshev-repaired",
    "Chebyshev's bound on P[w Y <= b] holds for n > 2 alpha + 2, which puts b below the mean of w Y.",
    CHEBYSHEV,
    {**SIZES, n: Interval.open(2 * alpha + 2, oo)},
    expect="proved",
    repaired="n must exceed 2 alpha + 2.",
)
def chebyshev_repaired(p: Proof) -> None:
    p.chain(
        p.formula.lhs,
        ("=", over_Y(BELOW.subs(b, THRESHOLD)), "The mean of an indicator", chance),
        (
            "<=",
            over_Y((n - 2 - w * Y) ** 2) / (n - 2 - THRESHOLD) ** 2,
            "On the event, that ratio is at least 1",
        ),
        ("=", p.formula.rhs, "By (1.45)", variance),
    )


@claim(
    "1.49",
    "With that b, the integrand of the last term exceeds 1 between 2w and 1.",
    Gt(u**b * exp((1 - u) * b / (2 * w)), 1),
    {b: POSITIVE, w: Interval.open(0, Rational(1, 2)), u: Interval.open(2 * w, 1)},
    expect="proved",
    reading="partial",
)
def integrand_above_one(p: Proof) -> None:
    logarithm = b * (log(u) + (1 - u) / (2 * w))
    p.have(
        log(u) >= 1 - 1 / u, "The logarithm is below its tangent", by=law("log is below its tangent", a=1 / u)
    )
    p.have(logarithm > 0, "So its logarithm is positive, as u > 2w")
    p.use(law("exp increases", a=0, b=logarithm))


@claim(
    "1.49/last-term",
    "So with b = n/2 + alpha - 1 and w < 1/2, the last term of (1.48) is at most (1 - 2w)^-2.",
    Le(f(THRESHOLD / w) ** 2, (1 - 2 * w) ** -2),
    {**SIZES, w: Interval.open(0, Rational(1, 2))},
    expect="proved",
)
def last_term(p: Proof) -> None:
    at = THRESHOLD / w
    p.have(Eq(tilted(at), 1 / f(at)), "The integral is finite", by=[reciprocal, mean_by_f.at(S=at)])
    p.use(law("adjacent intervals", f=Lambda(u, tilted(at).args[0]), low=0, middle=2 * w, high=1))
    p.have(tilted(at, 0, 2 * w) >= 0, "Its integrand is positive")
    with p.fix(u, given=[u > 2 * w, u < 1]) as q:
        q.use(integrand_above_one.at(b=THRESHOLD))
    p.chain(
        tilted(at, 2 * w, 1),
        (">=", Mean(1, u, Lebesgue(2 * w, 1)), "By (1.49)"),
        ("=", 1 - 2 * w, "The length of the range"),
    )


@claim(
    "1.49/order",
    "So the mean square of f is of order n, uniformly for w <= 1/4.",
    Le(over_Y(f(Y) ** 2), 18 * n),
    {**LARGE_N, w: Interval.Lopen(0, CUT)},
    expect="proved",
    reading="reconstructed",
    note="The scan loses the fraction that ends the range of w; any below 1/2 serves. The constant is ours.",
)
def mean_square_order(p: Proof) -> None:
    p.chain(
        p.formula.lhs,
        ("<=", SHAPE**2 * CHEBYSHEV.lhs + f(THRESHOLD / w) ** 2, "By (1.48)", split.at(b=THRESHOLD)),
        (
            "<=",
            SHAPE**2 * CHEBYSHEV.rhs + f(THRESHOLD / w) ** 2,
            "By Chebyshev's inequality",
            chebyshev_repaired,
        ),
        ("<=", SHAPE**2 * CHEBYSHEV.rhs + 4, "By (1.49)", last_term),
        ("<=", p.formula.rhs, "Since n >= 4 alpha + 4"),
    )


@claim(
    "theorem-1.1",
    "For each alpha the Bayes rule is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(Ex(w_hat), (2 * alpha + 210) / n),
    LARGE_N,
    expect="proved",
    note="The thesis states the order only. The constant is one that its proof supports, and is far from"
    " sharp.",
    main="Theorem 1.1, the rate 1/n",
)
def theorem(p: Proof) -> None:
    with p.suppose(w <= CUT) as q:
        q.use(moments_of_f)
        q.chain(
            over_Y((1 + alpha - f(Y)) ** 2),
            ("<=", (1 + alpha) ** 2 + over_Y(f(Y) ** 2), "As f is positive", mean_by_f),
            ("<=", (1 + alpha) ** 2 + 18 * n, "Its mean square is of order n", mean_square_order),
        )
        small = 4 * ((1 + alpha) ** 2 + 18 * n) / (n - 2)
        q.have(n * Ex(w_hat) <= w * (2 + small), "By (1.47)", by=without_cross_term)
        q.have(2 + small <= 4 * (2 * alpha + 210), "Since n >= 4 alpha + 4")
    with p.suppose(w > CUT) as q:
        second = (4 * n + 8 * (alpha**2 - 1)) / (n * (n - 2))
        q.chain(
            Ex(w_hat),
            ("<=", BOUND, "By (1.38)", risk_bound),
            ("<=", 101 / (n + 2 * alpha - 2) + w * second, "Since 8 pi/w < 101"),
            ("<=", 202 / n + w * second, "Since n >= 4"),
            ("<=", 202 / n + second, "Since w <= 1"),
            ("<=", p.formula.rhs, "Since n >= 4 alpha + 4"),
        )
