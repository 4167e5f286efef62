"""Li (1981), Section 1.2: the Bayes rule under a Beta prior."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from flint import arb, ctx, fmpq
from mpmath import mp, mpf
from sympy import (
    Eq,
    Expr,
    Integral,
    Interval,
    Lt,
    Rational,
    Sum,
    Symbol,
    Tuple,
    exp,
    factorial,
    integrate,
    lambdify,
    limit,
    log,
    oo,
    symbols,
)

from symbolic.algebra.domains import Domain
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean, by_parts, kernel, likelihood
from symbolic.symbols import S, alpha, n, w
from verify.certify.verdicts import is_minimax
from verify.claims.li1981.chapter1.bayes_rules import LEIBNIZ
from verify.claims.li1981.chapter1.notation import (
    OPEN_UNIT,
    POSITIVE,
    STEIN,
    UNIT,
    Mean,
    certified_mean,
    clipped,
    engine_agrees,
    engine_risk,
    phi,
    rhs,
    slope,
    stein_integrand,
    w_hat,
)
from verify.interval.balls import ball
from verify.ledger.claim import Statement, Twin, claim, unchecked
from verify.ledger.enclosed import enclosure, within
from verify.ledger.evidence import Evidence, Exhibit, chart, cite, cross_check, derived, every, settles
from verify.ledger.exact import fact, holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare, for_all
from verify.reference import normal_means

a = n / 2 + alpha
u = Symbol("u", positive=True)
m, k = symbols("m k", integer=True, nonnegative=True)
lower, upper, J = symbols("A B J", positive=True)
BETA = Domain({alpha: POSITIVE, n: Interval(1, oo), S: POSITIVE})
LARGE_N = Domain({alpha: POSITIVE, n: Interval(4 + 2 * alpha, oo)})
bayes_rule = PosteriorMean(a, S)
tilted = Integral(u ** (a - 1) * exp((1 - u) * S / 2), (u, 0, 1))
bayes_risk = Quantity("R_n(w,t^(alpha))", r"R_n(w,t^{(\alpha)})")
EXTREMES = (Rational(1, 10**30), 1, 10**4, 10**8)


def unit_integral(power: Expr) -> Expr:
    """The integral over (0, 1] of a power of w above -1."""
    return integrate(power, (w, 0, 1), conds="none")


def literal_closed_form(m: int, S: fmpq, bits: int) -> arb:
    """(1.27) just as it is written, in balls of so many bits."""
    with ctx.workprec(bits):
        z, term, partial = S / 2, arb(1), arb(1)
        for i in range(1, m + 1):
            term = term * z.p / (z.q * i)
            partial += term
        return (m + 1) / z - term / (arb(z).exp() - partial)


def bits_lost(m: int, S: mpf) -> int:
    """An allowance for the two subtractions in (1.27): of the partial sum, and of the second term."""
    first_omitted = (m + 2) * mp.log(S / 2) - mp.loggamma(m + 3) - S / 2
    return 64 + (int(-1.5 * first_omitted) if 2 * m + 4 > S else 0)


@claim(
    "1.26",
    "Under the Beta(alpha, 1) prior the posterior mean needs one integral.",
    Eq(w_hat, (n + 2 * alpha) / S - 2 / (S * tilted), evaluate=False),
    BETA,
    reading="partial",
    rests_on="1.25",
    expect="argued",
    twin=Twin("With n + 2 alpha - 2 for n + 2 alpha.", swap={n + 2 * alpha: n + 2 * alpha - 2}),
)
def one_integral(s: Statement) -> Iterator[Evidence]:
    posterior = likelihood() * alpha * w ** (alpha - 1)
    yield identity(
        "Prior times likelihood is a multiple of this kernel",
        log(posterior).diff(w),
        log(kernel(a)).diff(w),
        s.domain,
    )
    yield holds("w times the kernel vanishes at w = 0", a, ">", 0, s.domain)
    mean = by_parts(a, lower, upper) / lower
    yield derived("By parts, with A the integral of the kernel", Eq(w_hat, mean.expand()))
    (integral,) = s.formula.atoms(Integral)
    multiple = (integral.function / kernel(a).subs(w, u)).expand().powsimp()
    yield fact("The printed integral is a multiple of A", not multiple.has(u), f"the multiple is {multiple}")
    yield identity("So the two agree", mean, s.formula.rhs.xreplace({integral: multiple * lower}), s.domain)

    formula = lambdify((alpha, n, S, J), s.formula.rhs.xreplace({integral: J}), "mpmath")

    def printed(alpha: mpf, n: int, S: mpf) -> mpf:
        # The two terms cancel to about S/n of their size, so the integral is needed to that many more digits.
        with mp.extradps(max(0, int(mp.log10(n / S)))):
            value = mp.exp(S / 2) * normal_means.kernel_integral(mpf(n) / 2 + alpha, S)
            return formula(alpha, n, S, value)

    def defined(alpha: mpf, n: int, S: mpf) -> mpf:
        return normal_means.posterior_mean(mpf(n) / 2 + alpha, S)

    points = [
        {alpha: shape, n: size, S: at}
        for shape, size in ((Rational(1, 3), 3), (2, 10_000))
        for at in EXTREMES
    ]
    yield cross_check(compare("Against the ratio of integrals (1.25)", defined, printed, points))


@claim(
    "1.27",
    "When m = n/2 + alpha - 1 is a whole number, the posterior mean has a closed form.",
    Eq(
        w_hat,
        2 / S * (m + 1)
        - (S / 2) ** m / (factorial(m) * (exp(S / 2) - Sum((S / 2) ** k / factorial(k), (k, 0, m)))),
        evaluate=False,
    ),
    {m: Interval(0, oo), S: POSITIVE},
    reading="partial",
    rests_on="1.26",
    expect="argued",
    twin=Twin("With the sum from k = 1.", swap={Tuple(k, 0, m): Tuple(k, 1, m)}),
)
def closed_form(s: Statement) -> Iterator[Evidence]:
    # T_m is the integral of kernel(m + 1), scaled so that integrating by parts only adds a term to it.
    scale = exp(S / 2) * (S / 2) ** (m + 1) / factorial(m)
    yield derived("Let T_m be the integral of w^m exp(-w S/2) over (0, 1], times", scale)
    first = (scale.subs(m, 0) * integrate(kernel(1), (w, 0, 1))).expand()
    step = (scale.subs(m, m + 1) * by_parts(m + 1, lower, upper) - scale * lower).subs(lower, J)
    (total,) = s.formula.atoms(Sum)
    (index, start, end), term = total.limits[0], total.function
    opening = Sum(term, (index, start, end.subs(m, 0))).doit()
    yield identity("The bracket is T_0 for m = 0", first, exp(S / 2) - opening, s.domain)
    yield identity(
        "Induction: T_(m+1) - T_m is minus the sum's next term", step, -term.subs(index, end + 1), s.domain
    )
    mean = (by_parts(m + 1, lower, upper) / lower).subs(lower, J / scale)
    yield identity("(1.26) in terms of T_m", mean, s.formula.rhs.xreplace({total: exp(S / 2) - J}), s.domain)

    def literal(m: int, S: mpf) -> mpf:
        exact = fmpq(*Fraction(mp.nstr(S, 15)).as_integer_ratio())
        return mpf(literal_closed_form(m, exact, mp.prec + bits_lost(m, S)).mid())

    # m = 1 and 5,000 are n = 3 with alpha = 1/2, and n = 10,000 with alpha = 1.
    points = [{m: size, S: at} for size in (1, 5000) for at in EXTREMES]
    yield cross_check(
        compare("Against (1.25)", lambda m, S: normal_means.posterior_mean(mpf(m + 1), S), literal, points)
    )


@claim(
    "1.27/precision",
    "(1.27) gives any precision, if worked in enough digits. At n = 20, alpha = 1 and S = 1/10 its"
    " subtraction cancels more than the 16 digits of a double, while 100 digits give the value below.",
    given={"value": Rational("0.91637198668776")},
    formula=Eq(w_hat, Quantity("0.91637198668776")),
    rests_on="1.27",
    expect="argued",
    note="Typed into double precision, the formula returns numbers far outside (0, 1).",
    twin=Twin("The last digit is 7.", given={"value": Rational("0.91637198668777")}),
)
def precision(s: Statement) -> Iterator[Evidence]:
    value = literal_closed_form(10, fmpq(1, 10), bits=333)
    yield settles(within("In 100 digits", value, s["value"], Rational(5, 10**15)))
    z = Rational(1, 20)
    left = 1 - exp(-z) * sum(z**i / factorial(i) for i in range(11))
    with ctx.workprec(333):
        yield enclosure(
            "The share of exp(S/2) that the subtraction leaves", ball(left), "<", Rational(1, 10**16)
        )


@claim(
    "1.26/increasing",
    "r = S w_hat has a positive derivative, and lies strictly between 0 and n + 2 alpha.",
    Lt(S * w_hat, n + 2 * alpha),
    BETA,
    rests_on="1.26",
    expect="argued",
    note="This is what the next two claims need.",
    twin=Twin("It stays below n + 2 alpha - 1.", swap={n + 2 * alpha: n + 2 * alpha - 1}),
)
def product_increases(s: Statement) -> Iterator[Evidence]:
    r = (S * rhs(one_integral).xreplace({tilted: J})).expand()
    yield holds("With J > 0 the integral in (1.26)", r, "<", s.formula.rhs, s.domain)
    yield holds("And as a mean of w > 0", S * bayes_rule, ">", 0, s.domain)
    yield holds("r rises with J", r.diff(J), ">", 0, s.domain)
    rate, inner = log(tilted.function).diff(S).simplify(), s.domain.where({u: OPEN_UNIT})
    yield holds("J's integrand rises with S", rate, ">", 0, inner)
    yield holds("At a bounded rate", rate, "<", 1, inner)
    yield cite(LEIBNIZ)


def baranchik_terms(integrand: Expr, domain: Domain) -> tuple[Expr, Domain]:
    """A function of phi and phi' in terms of r = S w_hat and r', with the ranges that these have."""
    r, rise = Symbol("r", positive=True), Quantity("r'", positive=True)
    ranges = domain.where({r: Interval.open(0, n + 2 * alpha), rise: POSITIVE, S: POSITIVE})
    return integrand.xreplace({phi: r / S, slope: rise / S - r / S**2}).expand().collect(r), ranges


@claim(
    "1.26/strawderman",
    "For n >= 4 + 2 alpha the Bayes rule, applied to every component, has compound risk below 1 at every"
    " theta.",
    Lt(Quantity("R(theta,t^(alpha))", r"R(\theta,t^{(\alpha)})"), 1),
    LARGE_N,
    rests_on=("1.26/increasing", "remark-1.1/slope"),
    expect="argued",
    note="The thesis quotes this from Strawderman (1971); here it is derived.",
    twin=Twin("The same for n >= 3 + 2 alpha.", ranges={n: Interval(3 + 2 * alpha, oo)}),
)
def strawderman(s: Statement) -> Iterator[Evidence]:
    gain, ranges = baranchik_terms(stein_integrand(phi, slope), s.domain)
    yield holds("The function whose mean is the risk", 1 + gain, "<", s.formula.rhs, ranges)
    yield derived(
        "The factor lies in (0, 1) and its derivative in (-1/2, 0), so the derivatives are integrable"
    )
    yield cite(STEIN)
    yield cross_check(engine_agrees("At n = 6, alpha = 1", is_minimax("bayes(1)", 6, risk="compound")))


@claim(
    "remark-1.3",
    "If n >= 4 + 2 alpha, the Bayes rule's empirical Bayes risk is below 1 at every w, since it is the mean"
    " of a compound risk that is below 1.",
    Eq(bayes_risk, Mean(Quantity("R(theta,t^(alpha))", r"R(\theta,t^{(\alpha)})"))),
    LARGE_N,
    rests_on=("1.26/strawderman", "1.28"),
    expect="argued",
    given={"weight": 1 / n},
    twin=Twin("It averages the sum of the components' risks.", given={"weight": 1}),
)
def averaged_compound_risk(s: Statement) -> Iterator[Evidence]:
    # The pairs (theta_i, X_i) are exchangeable and S is symmetric, so every component has the same mean loss.
    total = Sum(bayes_risk, (k, 1, n)).doit()
    yield identity(
        "The mean over components of their mean losses", s["weight"] * total, s.formula.lhs, s.domain
    )


@claim(
    "1.28",
    "For n >= 4 + 2 alpha the Bayes rule has empirical Bayes risk below 1 at every w.",
    Lt(bayes_risk, 1),
    LARGE_N.where({w: UNIT}),
    rests_on=("1.11", "1.13/stein", "1.26/increasing"),
    expect="argued",
    twin=Twin("The same for n >= 3 + 2 alpha.", ranges={n: Interval(3 + 2 * alpha, oo)}),
)
def risk_below_one(s: Statement) -> Iterator[Evidence]:
    risk, ranges = baranchik_terms(1 + stein_integrand(phi, slope), s.domain)
    yield holds(
        "The factor is bounded, so Stein's form of (1.13) applies, and averages",
        risk,
        "<",
        s.formula.rhs,
        ranges,
    )

    def below_one(alpha: Expr, n: Expr, w: Expr) -> bool:
        return engine_risk(PosteriorMean(n / 2 + alpha, S), n, w, digits=25) < ball(w)

    shapes = s.domain.where({alpha: Interval.Lopen(0, 100)})
    yield cross_check(for_all("In ball arithmetic", below_one, shapes, examples=15))


@claim(
    "1.29",
    "The limits of the posterior mean as S falls to 0, and of S times it as S grows.",
    (
        Eq(Quantity("lim w_hat", r"\lim_{S \to 0} \hat{w}"), (n + 2 * alpha) / (n + 2 * alpha + 2)),
        Eq(Quantity("lim S w_hat", r"\lim_{S \to \infty} S\hat{w}"), n + 2 * alpha),
    ),
    {alpha: POSITIVE, n: Interval(1, oo)},
    reading="partial",
    rests_on="1.26",
    expect="argued",
    twin=Twin("The first limit is 1.", swap={n + 2 * alpha + 2: n + 2 * alpha}),
)
def limits(s: Statement) -> Iterator[Evidence]:
    shape = Symbol("a", positive=True)
    decay = kernel(1)
    yield holds("The exponential in (1.25) is at most 1", decay, "<=", 1, Domain({w: UNIT}))
    yield holds("And at least exp(-S/2)", (decay * exp(S / 2)).powsimp(), ">=", 1, Domain({w: UNIT}))
    ratio = (unit_integral(w**shape) / unit_integral(w ** (shape - 1))).subs(shape, a)
    for side, squeeze in (("lower", exp(-S / 2)), ("upper", exp(S / 2))):
        yield s.check(
            f"The {side} bound on w_hat tends to it", {s.formula.lhs: ratio * limit(squeeze, S, 0)}, part=0
        )
    early = BETA.where({u: Interval.Lopen(0, Rational(1, 2))})
    growth = (tilted.function / u ** (a - 1) / exp(S / 4)).powsimp()
    yield holds("For u <= 1/2 the exponential in (1.26) is at least exp(S/4)", growth, ">=", 1, early)
    # So the integral is at least J exp(S/4), where J > 0 is the integral of the power over (0, 1/2].
    product = (S * rhs(one_integral).xreplace({tilted: J * exp(S / 4)})).expand()
    yield s.check(
        "So that integral grows without bound", {s.formulas[1].lhs: limit(product, S, oo).expand()}, part=1
    )

    def near(S: mpf, power: int) -> Callable[[mpf, int], mpf]:
        return lambda alpha, n: S**power * normal_means.posterior_mean(mpf(n) / 2 + alpha, S)

    points = [{alpha: Rational(1, 3), n: 3}, {alpha: 2, n: 10_000}]
    yield cross_check(compare("(1.25) at a negligible S", near(mp.eps, 0), s.formula.rhs, points))
    yield cross_check(compare("(1.25) at S = 1e8", near(mpf(10) ** 8, 1), s.formulas[1].rhs, points))


lost_figure = unchecked(
    "figure-1.1",
    "For n = 20, the clipped factors of t^1, t^2 and t^3 and the posterior mean for alpha = 1, against S.",
    why="The scan lost the figure. It is redrawn from its description, but cannot be compared.",
    reading="reconstructed",
)


@claim(
    "figure-1.1/redrawn",
    "In the redrawn figure the posterior mean is below the three clipped factors at S = 18, and above them at"
    " S = 30 and S = 60.",
    reading="reconstructed",
    rests_on=("1.19", "1.26"),
    expect="argued",
    given={"sides": {18: "<", 30: ">", 60: ">"}},
    twin=Twin("It is still below them at S = 30.", given={"sides": {30: "<"}}),
)
def redrawn_figure(s: Statement) -> Iterator[Evidence | Exhibit]:
    factors = {f"t^{j}+": clipped(nested(j).subs(n, 20)) for j in (1, 2, 3)}
    for at, side in s["sides"].items():
        mean = certified_mean(20, 1, at)
        cases = (
            enclosure(f"beside {name}", mean, side, factor.subs(S, at)) for name, factor in factors.items()
        )
        yield settles(every(f"w_hat at S = {at}", cases))
    grid = [Rational(i, 4) for i in range(1, 241)]
    curves = {name: (grid, [ball(factor, {S: ball(at)}) for at in grid]) for name, factor in factors.items()}
    curves["Bayes, alpha = 1"] = (grid, [certified_mean(20, 1, at) for at in grid])
    yield chart("Figure 1.1, redrawn: shrinking factors for n = 20", "S", "shrinking factor", curves)
