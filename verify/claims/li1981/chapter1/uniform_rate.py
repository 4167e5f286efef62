"""Li (1981), Section 1.2: Theorem 1.1, the Bayes rule's excess risk is of order 1/n uniformly."""

from collections.abc import Iterator

from mpmath import mpf
from sympy import (
    Eq,
    Expr,
    Gt,
    Integral,
    Interval,
    Le,
    Lt,
    Poly,
    Rational,
    Symbol,
    exp,
    expand_log,
    gamma,
    integrate,
    log,
    lowergamma,
    oo,
    symbols,
)

from symbolic.algebra.domains import Domain
from symbolic.normal_means.moments import density, excess_loss, expectation, moment
from symbolic.symbols import S, alpha, n, w
from verify.claims.li1981.chapter1.beta_posterior import BETA, SHAPE
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, Mean, from_n, inside, rhs, risk_points
from verify.claims.li1981.chapter1.risk_bound import SIZES, Ex, bounds_the_risk, risk_bound
from verify.ledger.claim import Finding, Statement, Twin, claim, definition
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, cross_check, derived, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare
from verify.reference import normal_means

Y, b, u = symbols("Y b u", positive=True)
a = SHAPE
tilted = Integral(u ** (a - 1) * exp((1 - u) * S / 2), (u, 0, 1))
f_S, f_Y = Quantity("f(S)", positive=True), Quantity("f(Y)", positive=True)
covariance = Quantity("Cov(Y,f(Y))", r"\mathrm{Cov}(Y,f(Y))")
chance = Quantity("P[wY<=b]", r"P[wY \leq b]", nonnegative=True)
mean_f, mean_square = (
    Quantity("E f", r"\mathrm{E}f", positive=True),
    Quantity("E f^2", r"\mathrm{E}f^2", positive=True),
)
at_threshold = Integral(u ** (a - 1) * exp((1 - u) * b / (2 * w)), (u, 0, 1))
CHEBYSHEV = 2 * (n - 2) / (n / 2 - alpha - 1) ** 2
LARGE_N = SIZES.where({n: Interval(4 * alpha + 4, oo)})
CUT = Rational(1, 4)


def averaged(quadratic: Expr) -> Expr:
    """The mean of a quadratic in Y and f(Y), in terms of the moments of f(Y) and its covariance with Y."""
    moments = {(i, 0): moment(i, n - 2) for i in range(3)}
    moments |= {(0, 1): mean_f, (0, 2): mean_square, (1, 1): covariance + moment(1, n - 2) * mean_f}
    return sum(coefficient * moments[powers] for powers, coefficient in Poly(quadratic, Y, f_Y).terms())


@claim(
    "theorem-1.1",
    "For each alpha the Bayes rule is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(Ex, (2 * alpha + 210) / n),
    LARGE_N,
    rests_on=("1.38", "1.47", "1.49/order"),
    note="The thesis states the order only. The constant is one that its proof supports, and is far from"
    " sharp.",
    main="Theorem 1.1, the rate 1/n",
    expect="argued",
    twin=Twin("At the rate 1/n^2.", swap={(2 * alpha + 210) / n: (2 * alpha + 210) / n**2}),
)
def theorem(s: Statement) -> Iterator[Evidence]:
    square = (1 + alpha - f_Y) ** 2
    yield holds("As f is positive", square, "<=", (1 + alpha) ** 2 + f_Y**2)
    near_zero = (
        rhs(without_cross_term).xreplace({Mean(square): (1 + alpha) ** 2 + rhs(mean_square_order)}) / n
    )
    yield holds(
        "For w <= 1/4, by (1.47)", near_zero, "<=", s.formula.rhs, s.domain.where({w: Interval.Lopen(0, CUT)})
    )
    yield holds(
        "For w >= 1/4, by (1.38)", rhs(risk_bound), "<=", s.formula.rhs, s.domain.where({w: Interval(CUT, 1)})
    )
    yield cross_check(bounds_the_risk(s.formula.rhs, s.domain))


@claim(
    "1.43",
    "The excess risk in terms of f, the reciprocal of the integral in (1.26).",
    Eq(n * Ex, Mean((n - 2 - w * S + 2 * (1 + alpha) - 2 * f_S) ** 2 / S), evaluate=False),
    SIZES.where({n: Interval(1, oo)}),
    reading="partial",
    rests_on=("1.13", "1.26"),
    expect="argued",
    twin=Twin("With f(S) for 2 f(S).", swap={f_S: f_S / 2}),
)
def risk_by_f(s: Statement) -> Iterator[Evidence]:
    factor = (n + 2 * alpha) / S - 2 * f_S / S
    yield identity("(1.26) in (1.13)", n * excess_loss(factor), inside(s.formula.rhs), s.domain)


reciprocal = definition("1.44", "The function f.", Eq(f_S, 1 / tilted, evaluate=False), reading="partial")


@claim(
    "1.44/decreasing",
    "f decreases strictly, from its value at 0.",
    Eq(Quantity("f(0)"), n / 2 + alpha),
    BETA,
    rests_on="1.44",
    expect="argued",
    twin=Twin("It starts from n/2 + alpha - 1.", swap={n / 2 + alpha: n / 2 + alpha - 1}),
)
def f_decreases(s: Statement) -> Iterator[Evidence]:
    yield holds("The integrand rises with S", tilted.function.diff(S), ">", 0, s.domain.where({u: OPEN_UNIT}))
    shape = Symbol("a", positive=True)
    start = integrate(tilted.function.subs(S, 0).subs(a, shape), (u, 0, 1)).subs(shape, a)
    yield s.check("At S = 0", {s.formula.lhs: 1 / start})


@claim(
    "1.44/change-of-variable",
    "For n > 2, dividing by S removes two degrees of freedom: w Y is chi-square on n - 2.",
    Eq(Mean(Quantity("g(S)") / S), w / (n - 2) * Mean(Quantity("g(Y)")), evaluate=False),
    from_n(3),
    reading="partial",
    rests_on="1.13/chi-square",
    expect="argued",
    twin=Twin("With n for n - 2 in the constant.", swap={n - 2: n}),
)
def change_of_variable(s: Statement) -> Iterator[Evidence]:
    constant = s.formula.rhs / Mean(Quantity("g(Y)"))
    yield identity("The two densities", density() / S, constant * density(n - 2), s.domain)


@claim(
    "1.45",
    "The variance of w Y.",
    Eq(Mean((n - 2 - w * Y) ** 2), 2 * (n - 2), evaluate=False),
    from_n(3),
    rests_on="1.13/moments",
    expect="argued",
    twin=Twin("It is 2n.", swap={2 * (n - 2): 2 * n}),
)
def variance(s: Statement) -> Iterator[Evidence]:
    yield s.check("From its moments", {s.formula.lhs: expectation(inside(s.formula.lhs).subs(Y, S), n - 2)})

    def integral(n: int, w: mpf) -> mpf:
        return normal_means.expectation(lambda Y: (n - 2 - w * Y) ** 2, n - 2, w)

    yield cross_check(compare("Against the integral", integral, s.formula.rhs, risk_points(3)))


@claim(
    "1.46",
    "Y and f(Y) are negatively correlated.",
    Lt(covariance, 0),
    from_n(3),
    rests_on="1.44/decreasing",
    expect="argued",
    twin=Twin("They are positively correlated.", Gt(covariance, 0)),
)
def negative_covariance(s: Statement) -> Iterator[Evidence]:
    other, its_f = symbols("Y' f'", positive=True)
    pair = (Y - other) * (f_Y - its_f) / 2
    over_both = averaged(averaged(pair).subs({other: Y, its_f: f_Y}))
    yield identity(
        "It is the mean of (Y - Y')(f(Y) - f(Y'))/2 over two draws", over_both, covariance, s.domain
    )
    ordered = Domain(
        {other: POSITIVE, Y: Interval.open(other, oo), its_f: POSITIVE, f_Y: Interval.open(0, its_f)}
    )
    yield holds("Where Y is the larger, f(Y) is the smaller", pair, s.formula.rel_op, 0, ordered)


@claim(
    "1.47",
    "So for n > 2 the cross term can be dropped.",
    Le(n * Ex, 2 * w + 4 * w * Mean((1 + alpha - f_Y) ** 2) / (n - 2), evaluate=False),
    SIZES,
    reading="partial",
    rests_on=("1.43", "1.44/change-of-variable", "1.45", "1.46"),
    expect="argued",
    twin=Twin("Without the term 2w.", swap={2 * w: 0}),
)
def without_cross_term(s: Statement) -> Iterator[Evidence]:
    squared = (inside(rhs(risk_by_f)) * S).subs({S: Y, f_S: f_Y})
    exact = (w / (n - 2) * averaged(squared)).expand()
    dropped = (exact - s.formula.rhs.replace(Mean, averaged)).factor()
    yield derived("The left side less the right is", dropped)
    yield holds(
        "Which is negative, by (1.46)", dropped, "<", 0, s.domain.where({covariance: Interval.open(-oo, 0)})
    )


@claim(
    "1.48",
    "For any b > 0, splitting at w Y = b bounds the mean square of f.",
    Le(mean_square, (n / 2 + alpha) ** 2 * chance + at_threshold**-2, evaluate=False),
    SIZES.where({b: POSITIVE}),
    reading="partial",
    rests_on="1.44/decreasing",
    note="The thesis writes f(0) as the reciprocal of its integral.",
    expect="argued",
    twin=Twin("Without the last term.", swap={at_threshold**-2: 0}),
)
def split(s: Statement) -> Iterator[Evidence]:
    yield identity(
        "The integral is 1/f(b/w)", at_threshold.function, tilted.function.subs(S, b / w), s.domain
    )
    there = Quantity("f(b/w)", positive=True)
    bound = s.formula.rhs.xreplace({at_threshold: 1 / there})
    for name, indicator, largest in (("w Y <= b", 1, rhs(f_decreases)), ("w Y > b", 0, there)):
        values = s.domain.where({there: POSITIVE, f_Y: Interval.Lopen(0, largest)})
        yield holds(f"Where {name}", f_Y**2, "<=", bound.subs(chance, indicator), values)


@claim(
    "1.48/chebyshev",
    "With b = n/2 + alpha - 1, Chebyshev's inequality bounds P[w Y <= b] in (1.48) for every n > 2.",
    Le(chance, CHEBYSHEV),
    {alpha: POSITIVE, n: Interval(3, oo)},
    rests_on="1.13/chi-square",
    expect="refuted",
    given={"points": ((4, 5), (3, 3))},
    finding=Finding(
        "1.48/chebyshev-repaired",
        "author",
        "Theorem 1.1 is unharmed, since it concerns large n.",
        place="Li (1981), page 14, after (1.48)",
        cause="Chebyshev's inequality is used for n > 2, but needs n > 2 alpha + 2.",
        harms=(),
    ),
    twin=Twin("The same at two points with n > 2 alpha + 2.", given={"points": ((14, 5), (30, 3))}),
)
def chebyshev(s: Statement) -> Iterator[Evidence]:
    probability = lowergamma(n / 2 - 1, (a - 1) / 2) / gamma(n / 2 - 1)
    yield derived("The chi-square distribution function", Eq(chance, probability))
    for size, shape in s["points"]:
        point = {n: size, alpha: shape}
        what = f"The probability at n = {size}, alpha = {shape}"
        yield settles(enclosure(what, probability.subs(point), "<=", s.formula.rhs.subs(point)))


@claim(
    "1.48/chebyshev-repaired",
    "Chebyshev's bound on P[w Y <= b] holds for n > 2 alpha + 2, which puts b below the mean of w Y.",
    Le(chance, CHEBYSHEV),
    {alpha: POSITIVE, n: Interval.open(2 * alpha + 2, oo)},
    rests_on="1.45",
    repaired="n must exceed 2 alpha + 2.",
    expect="argued",
    twin=Twin("The same for every n > 2.", ranges={n: Interval(3, oo)}),
)
def chebyshev_repaired(s: Statement) -> Iterator[Evidence]:
    gap = n - 2 - (a - 1)
    yield holds("b is below the mean n - 2", gap, ">", 0, s.domain)
    event = s.domain.where({Y: Interval.Lopen(0, a - 1)})
    yield holds("So on the event this square is at least 1", ((n - 2 - Y) / gap) ** 2, ">=", 1, event)
    yield identity("And its mean, by (1.45), is the bound", rhs(variance) / gap**2, s.formula.rhs, s.domain)


@claim(
    "1.49",
    "With that b, the integrand of the last term exceeds 1 between 2w and 1.",
    Gt(u**b * exp((1 - u) * b / (2 * w)), 1),
    {b: POSITIVE, w: Interval.open(0, Rational(1, 2)), u: Interval.open(2 * w, 1)},
    reading="partial",
    expect="argued",
    twin=Twin("It does between w and 1.", ranges={u: Interval.open(w, 1)}),
)
def integrand_above_one(s: Statement) -> Iterator[Evidence]:
    logarithm = expand_log(log(s.formula.lhs))
    yield identity("It is 1 at u = 1", s.formula.lhs.subs(u, 1), s.formula.rhs)
    yield holds("And its log falls on the way there", logarithm.diff(u), "<", 0, s.domain)


@claim(
    "1.49/last-term",
    "So with b = n/2 + alpha - 1 and w < 1/2, the last term of (1.48) is at most (1 - 2w)^-2.",
    Le(at_threshold.subs(b, a - 1) ** -2, (1 - 2 * w) ** -2, evaluate=False),
    SIZES.where({w: Interval.open(0, Rational(1, 2))}),
    rests_on="1.49",
    expect="argued",
    twin=Twin(
        "The same with b = 1/100.", swap={at_threshold.subs(b, a - 1): at_threshold.subs(b, Rational(1, 100))}
    ),
)
def last_term(s: Statement) -> Iterator[Evidence]:
    above_one = integrand_above_one.statement.formula.lhs.subs(b, a - 1)
    yield holds("b is positive", a - 1, ">", 0, s.domain)
    yield identity("The integrand is that of (1.49)", s.formula.lhs.base.function, above_one, s.domain)
    length = integrate(1, (u, 2 * w, 1))
    yield holds("It exceeds 1 over a length", length, ">", 0, s.domain)
    value = Symbol("J", positive=True)
    yield holds("So the integral is more than that", (length + value) ** -2, "<=", s.formula.rhs, s.domain)


@claim(
    "1.49/order",
    "So the mean square of f is of order n, uniformly for w <= 1/4.",
    Le(mean_square, 18 * n),
    LARGE_N.where({w: Interval.Lopen(0, CUT)}),
    reading="reconstructed",
    rests_on=("1.48", "1.48/chebyshev-repaired", "1.49/last-term"),
    note="The scan loses the fraction that ends the range of w; any below 1/2 serves. The constant is ours.",
    expect="argued",
    twin=Twin("It is at most 1/n.", swap={18 * n: 1 / n}),
)
def mean_square_order(s: Statement) -> Iterator[Evidence]:
    yield holds("Chebyshev's step applies", n, ">", 2 * alpha + 2, s.domain)
    bound = rhs(split).xreplace({chance: rhs(chebyshev_repaired), at_threshold**-2: rhs(last_term)})
    yield holds("The three bounds together", bound, "<=", s.formula.rhs, s.domain)
