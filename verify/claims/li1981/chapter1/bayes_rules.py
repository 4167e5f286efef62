"""Li (1981), Section 1.2: Bayes empirical Bayes rules under any prior on w."""

from collections.abc import Iterator

from hypothesis import strategies as st
from mpmath import mp, mpf
from sympy import (
    Eq,
    Expr,
    FiniteSet,
    Ge,
    Gt,
    Integral,
    Interval,
    Le,
    Lt,
    Rational,
    Symbol,
    exp,
    lambdify,
    log,
    oo,
    solve,
    symbols,
)

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import normal_density, normal_expectation
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean, by_parts, likelihood
from symbolic.symbols import S, alpha, n, theta, w, x
from verify.claims.li1981.chapter1.notation import (
    NONNEGATIVE,
    POSITIVE,
    REAL,
    UNIT,
    Mean,
    X_n,
    certified_mean,
    from_n,
    inside,
    mu,
    posterior_average,
    posterior_of_theta,
    spread,
    t,
    w_hat,
)
from verify.interval.balls import ball
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.evidence import Evidence, Theorem, cite, cross_check, derived, every
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import for_all

LEIBNIZ = Theorem(
    "Differentiation under the integral",
    "An integral may be differentiated in a parameter under the sign if the derivative of the integrand is"
    " bounded by an integrable function.",
)
NULL_INTEGRAL = Theorem(
    "Functions of integral zero",
    "A nonnegative measurable function whose integral is zero is zero almost everywhere.",
)

Lambda = Symbol("Lambda")
bayes_risk = Quantity("R_n(Lambda,t)", r"R_n(\Lambda,t)")
least_risk = Quantity("R_n(Lambda,t^Lambda)", r"R_n(\Lambda,t^\Lambda)")
rule = Quantity("t^Lambda", r"t^\Lambda")
h = Symbol("h", positive=True)
j = Symbol("j", integer=True)
ANY_POSTERIOR = Domain({w_hat: UNIT, spread: NONNEGATIVE, X_n: REAL})

Prior = list[tuple[Rational, int]]
PRIORS = st.lists(
    st.tuples(st.integers(1, 1000).map(lambda k: Rational(k, 1000)), st.integers(1, 100)),
    min_size=1,
    max_size=5,
)
"""Discrete priors on (0, 1], as atoms with weights."""


def posterior_weights(prior: Prior, n: Expr, S: Expr) -> list[tuple[mpf, mpf]]:
    """Bayes' rule for a discrete prior, from the normal density of n observations of equal size."""
    size = mp.sqrt(mpf(S) / int(n))
    joint = [(mpf(at), weight * mp.npdf(size, 0, 1 / mp.sqrt(mpf(at))) ** int(n)) for at, weight in prior]
    total = mp.fsum(mass for _, mass in joint)
    return [(at, mass / total) for at, mass in joint]


def discrete_mean(prior: Prior, n: Expr, S: Expr) -> mpf:
    return mp.fdot(posterior_weights(prior, n, S))


def no_larger(left: mpf, right: mpf) -> bool:
    """``left <= right`` up to the rounding of the guard digits."""
    return left <= right + 10**9 * mp.eps * max(1, abs(right))


def distance_given_data(estimate: Expr) -> Expr:
    """The posterior mean of the integrand of (1.23), for any posterior with mean w_hat and variance v."""
    return posterior_average((estimate - (1 - w) * X_n) ** 2, w).subs(mu, w_hat)


@claim(
    "1.23",
    "The Bayes risk of a rule is the mean envelope plus its mean squared distance from (1 - w) X_n, the means"
    " being over w and the observations.",
    Eq(bayes_risk, Mean(1 - w) + Mean((t - (1 - w) * X_n) ** 2)),
    {w: UNIT},
    reading="partial",
    rests_on=("1.10", "1.11"),
    expect="argued",
    twin=Twin("Without the envelope.", swap={Mean(1 - w): 0}),
)
def bayes_risk_formula(s: Statement) -> Iterator[Evidence]:
    loss = normal_expectation((t - theta) ** 2, theta, *posterior_of_theta()).subs(x, X_n)
    yield identity("The loss given w and the observations", loss, inside(s.formula.rhs), s.domain)


@claim(
    "1.24",
    "The rule that minimises it shrinks by the posterior mean of w.",
    Eq(rule, (1 - w_hat) * X_n),
    ANY_POSTERIOR,
    reading="partial",
    rests_on="1.23",
    expect="argued",
    twin=Twin("It shrinks by the posterior mean of w^2.", swap={w_hat: w_hat**2 + spread}),
)
def minimiser(s: Statement) -> Iterator[Evidence]:
    distance = distance_given_data(t)
    yield derived("Given the observations, with v the posterior variance of w, the distance is", distance)
    yield holds("It is convex in t", distance.diff(t, 2), ">", 0)
    yield s.check("Its stationary point", {rule: solve(distance.diff(t), t)[0]})


@claim(
    "1.25",
    "The posterior mean of w depends on the observations through S alone.",
    Eq(
        w_hat,
        Integral(w ** (n / 2 + 1) * exp(-w * S / 2), Lambda)
        / Integral(w ** (n / 2) * exp(-w * S / 2), Lambda),
        evaluate=False,
    ),
    from_n(1).where({S: POSITIVE}),
    reading="partial",
    rests_on="1.10",
    expect="argued",
    twin=Twin("With exp(-w S) for exp(-w S/2).", swap={exp(-w * S / 2): exp(-w * S)}),
)
def posterior_mean_formula(s: Statement) -> Iterator[Evidence]:
    one = normal_density(x, 0, 1 / w)
    yield derived("The joint density of n observations", likelihood())
    yield identity("It is right for one", likelihood().subs({n: 1, S: x**2}), one, s.domain)
    yield identity(
        "And for one more", likelihood().subs({n: n + 1, S: S + x**2}), likelihood() * one, s.domain
    )
    above, below = (integral.function for integral in s.formula.rhs.as_numer_denom())
    yield identity(
        "The lower integrand is that, up to a constant", log(below / likelihood()).diff(w), 0, s.domain
    )
    yield identity("The upper one is w times the lower", above, w * below, s.domain)

    integrands = lambdify((n, S, w), (above, below), "mpmath")

    def agrees(n: Expr, S: Expr, prior: Prior) -> bool:
        terms = [[mass * part for part in integrands(mpf(n), mpf(S), mpf(at))] for at, mass in prior]
        upper, lower = map(mp.fsum, zip(*terms, strict=True))
        return mp.almosteq(upper / lower, discrete_mean(prior, n, S), 10**9 * mp.eps)

    sizes = Domain({n: Interval(1, oo), S: POSITIVE})
    yield cross_check(
        for_all("Against Bayes' rule, for discrete priors", agrees, sizes, examples=20, prior=PRIORS)
    )


@claim(
    "1.25/finite-risk",
    "Under every prior the least Bayes risk is finite: it is at most 1.",
    Le(least_risk, 1),
    rests_on=("1.10", "1.24"),
    expect="argued",
    twin=Twin("It is at most 1/2.", swap={1: Rational(1, 2)}),
)
def finite_risk(s: Statement) -> Iterator[Evidence]:
    yield holds(
        "The risk of X_n itself", normal_expectation((x - theta) ** 2, x, theta, 1), "<=", s.formula.rhs
    )

    def below_one(prior: Prior) -> bool:
        def loss(X: mpf, at: Rational) -> mpf:
            return (discrete_mean(prior, 1, X**2) - at) ** 2 * X**2 * mp.npdf(X, 0, 1 / mp.sqrt(at))

        with mp.workdps(6):
            risks = [
                1 - at + 2 * mp.quad(lambda X, at=at: loss(X, at), [0, 8 / mp.sqrt(at)], maxdegree=3)
                for at, _ in prior
            ]
            return mp.fdot(risks, [mass for _, mass in prior]) <= 1.001 * sum(mass for _, mass in prior)

    yield cross_check(
        for_all("By quadrature, for discrete priors and n = 1", below_one, Domain(), examples=5, prior=PRIORS)
    )


@claim(
    "1.25/equivalent",
    "Every marginal law of the observations has a positive density, so all have the same null sets.",
    Gt(Quantity("h(X_1..X_n|w)", r"h(X_1,\ldots,X_n \mid w)"), 0),
    from_n(1).where({S: POSITIVE}),
    rests_on="1.25",
    expect="argued",
    twin=Twin("The density is always above 1/100.", swap={0: Rational(1, 100)}),
)
def equivalent_marginals(s: Statement) -> Iterator[Evidence]:
    yield s.check("The joint density", {s.formula.lhs: likelihood()})

    def positive(**named: Expr) -> bool:
        return ball(likelihood(), {symbol: ball(named[symbol.name]) for symbol in s.domain.ranges}) > 0

    yield cross_check(for_all("In ball arithmetic", positive, s.domain))


@claim(
    "1.25/unique",
    "Any other rule has a Bayes risk larger by its mean squared distance from the Bayes rule, which is"
    " therefore unique almost everywhere.",
    Eq(bayes_risk - least_risk, Mean((t - rule) ** 2)),
    ANY_POSTERIOR,
    rests_on=("1.24", "1.25/finite-risk", "1.25/equivalent"),
    expect="argued",
    twin=Twin("By its mean absolute distance.", swap={(t - rule) ** 2: abs(t - rule)}),
)
def uniqueness(s: Statement) -> Iterator[Evidence]:
    best = minimiser.statement.formula.rhs
    increase = distance_given_data(t) - distance_given_data(best)
    yield identity("Given the observations", increase, inside(s.formula.rhs).subs(rule, best), s.domain)
    yield cite(NULL_INTEGRAL)

    def raised(n: Expr, x: Expr, h: Expr, prior: Prior) -> bool:
        posterior = posterior_weights(prior, n, 1 + x**2)
        bayes = (1 - mp.fdot(posterior)) * mpf(x)
        loss = [
            mp.fsum(p * (bayes + shift - (1 - at) * mpf(x)) ** 2 for at, p in posterior)
            for shift in (0, mpf(h))
        ]
        return no_larger(loss[1], loss[0] + mpf(h) ** 2) and no_larger(loss[0] + mpf(h) ** 2, loss[1])

    moves = Domain({n: Interval(2, oo), x: REAL, h: POSITIVE})
    yield cross_check(for_all("Perturbing the rule, for discrete priors", raised, moves, prior=PRIORS))


@claim(
    "remark-1.1",
    "Under every prior the Bayes rule never decreases in X_n, whatever the other observations.",
    Ge(Quantity("t(x+h)"), Quantity("t(x)")),
    {x: NONNEGATIVE, h: POSITIVE},
    rests_on=("1.24", "remark-1.1/decreasing"),
    given={"relation": ">="},
    note="The increase is not always strict: under the point mass at w = 1 the rule is 0.",
    expect="argued",
    twin=Twin("It always increases strictly.", given={"relation": ">"}),
)
def monotone(s: Statement) -> Iterator[Evidence]:
    later = Quantity("w_hat(x+h)", r"\hat{w}(x+h)", positive=True)
    estimate = minimiser.statement.formula.rhs
    means = s.domain.where({w_hat: UNIT, later: Interval.Lopen(0, w_hat)})
    moved = estimate.subs({w_hat: later, X_n: x + h})
    yield holds("For x >= 0, where S rises with x", moved, s["relation"], estimate.subs(X_n, x), means)
    yield identity("The rule is odd, as S is even", estimate.subs(X_n, -x), -estimate.subs(X_n, x))

    def discrete(x: Expr, h: Expr, n: Expr, S: Expr, prior: Prior) -> bool:
        return no_larger(*((1 - discrete_mean(prior, n, S + at**2)) * mpf(at) for at in (x, x + h)))

    def beta(x: Expr, h: Expr, n: Expr, S: Expr, alpha: Expr) -> bool:
        before, after = ((1 - certified_mean(n, alpha, S + at**2)) * ball(at) for at in (x, x + h))
        return before < after

    pasts = s.domain.where({x: REAL, n: Interval(2, oo), S: POSITIVE})
    yield cross_check(for_all("For discrete priors", discrete, pasts, prior=PRIORS))
    yield cross_check(for_all("For Beta priors", beta, pasts.where({alpha: POSITIVE})))


@claim(
    "remark-1.1/nested",
    "None of t^1 to t^4 is monotone in X_n: if the earlier squares add to (n - 2)/2, then t^j falls"
    " through X_n = 0 for every n >= 4j - 1.",
    Lt(Quantity("dt/dX_n", r"\partial t^j / \partial X_n"), 0),
    {j: FiniteSet(1, 2, 3, 4), n: Interval(4 * j - 1, oo)},
    rests_on=("1.15", "1.18", "1.19"),
    given={"past": (n - 2) / 2},
    note="For some other pasts the rules are monotone.",
    expect="argued",
    twin=Twin("It falls there if they add to n - 2.", given={"past": n - 2}),
)
def nested_not_monotone(s: Statement) -> Iterator[Evidence]:
    for stage in s.domain.ranges[j]:
        estimate = (1 - nested(int(stage)).subs(S, s["past"] + x**2)) * x
        slope, sizes = estimate.diff(x).subs(x, 0).factor(), s.domain.where({j: FiniteSet(stage)})
        yield holds(f"The slope of t^{stage} at 0", slope, "<", s.formula.rhs, sizes)

    def falls(**at: Expr) -> bool:
        return nested(int(at["j"])).subs(S, s["past"] + Rational(1, 100)).subs(n, at["n"]) > 1

    yield cross_check(for_all("The estimate at X_n = 1/10 is negative", falls, s.domain))


@claim(
    "remark-1.1/decreasing",
    "Under every prior the posterior mean of w never rises with S.",
    Le(Quantity("w_hat(S+h)", r"\hat{w}(S+h)"), Quantity("w_hat(S)", r"\hat{w}(S)")),
    {n: Interval(1, oo), S: POSITIVE, h: POSITIVE},
    reading="partial",
    rests_on="1.25",
    given={"move": h},
    expect="argued",
    twin=Twin("It never falls.", given={"move": -h}),
)
def mean_decreases(s: Statement) -> Iterator[Evidence]:
    # Over a common denominator the difference is a double integral, over two independent draws from the
    # posterior at S. Exchanging the draws leaves half its integrand, with w = u + d the larger.
    u, d = symbols("u d", positive=True)
    tilt = (likelihood().subs(S, S + s["move"]) / likelihood()).powsimp().simplify()
    yield derived("Moving S multiplies the posterior density by", tilt)
    one_way = (w - u) * tilt.subs(w, u)
    both = (one_way + one_way.subs({w: u, u: w}, simultaneous=True)).subs(w, u + d)
    scaled = (both / tilt.subs(w, u)).expand()
    yield holds("w_hat(S) - w_hat(S + h) integrates a positive multiple of", scaled, ">", 0, s.domain)

    def discrete(n: Expr, S: Expr, h: Expr, prior: Prior) -> bool:
        return no_larger(discrete_mean(prior, n, S + h), discrete_mean(prior, n, S))

    def beta(n: Expr, S: Expr, h: Expr, alpha: Expr) -> bool:
        return certified_mean(n, alpha, S + h) < certified_mean(n, alpha, S)

    yield cross_check(for_all("For discrete priors", discrete, s.domain, prior=PRIORS))
    yield cross_check(for_all("For Beta priors", beta, s.domain.where({alpha: POSITIVE})))


@claim(
    "remark-1.1/slope",
    "The derivative of w_hat in S is minus half the posterior variance v. Under a Beta prior, with"
    " a = n/2 + alpha, that makes it the solution of a Riccati equation.",
    (
        Eq(Quantity("dw_hat/dS", r"d\hat{w}/dS"), -spread / 2),
        Eq(
            2 * Quantity("dw_hat/dS", r"d\hat{w}/dS"),
            w_hat**2 - w_hat + 2 * (alpha + n / 2 - (alpha + n / 2 + 1) * w_hat) / S,
        ),
    ),
    {n: Interval(1, oo), alpha: POSITIVE, S: POSITIVE, w_hat: UNIT, spread: NONNEGATIVE},
    reading="partial",
    rests_on="1.25",
    expect="argued",
    twin=Twin("It is minus the variance.", swap={-spread / 2: -spread}),
)
def mean_slope(s: Statement) -> Iterator[Evidence]:
    score = (likelihood().diff(S) / likelihood()).simplify()
    yield holds(
        "Differentiating multiplies the integrand by a bounded factor", score**2, "<=", 1, Domain({w: UNIT})
    )
    yield cite(LEIBNIZ)
    derivative = posterior_average((w - w_hat) * score, w).subs(mu, w_hat)
    yield s.check("The quotient rule", {s.formula.lhs: derivative}, part=0)
    a, (M0, M1, M2) = n / 2 + alpha, symbols("M_0:3", positive=True)
    second = by_parts(a + 1, M1, M2) - by_parts(a, M0, M1) + M1  # the two boundary terms cancel
    riccati = derivative.subs(spread, (second / M0).subs(M1, w_hat * M0).expand() - w_hat**2)
    yield s.check("The second moment, by parts", {s.formula.lhs: riccati}, part=1)
    used = PosteriorMean(a, S).diff(S).subs(PosteriorMean(a, S), w_hat)
    yield identity("It is the derivative that the rule bayes(alpha) is given", used, riccati, s.domain)


@claim(
    "remark-1.2",
    "Under every prior the Bayes rule is admissible on (0, 1]: a rule whose risk is nowhere larger equals it"
    " almost everywhere, and so has the same risk.",
    rests_on=("1.25/unique", "1.25/equivalent"),
    expect="argued",
    given={"factor": w_hat},
    note="This is admissibility in empirical Bayes risk, and says nothing of compound risk.",
    main="Remark 1.2, admissibility",
    twin=Twin("So is the rule that shrinks by w_hat + 1.", given={"factor": w_hat + 1}),
)
def admissible(s: Statement) -> Iterator[Evidence]:
    candidate = (1 - s["factor"]) * X_n
    yield every(
        "Moving the estimate raises the posterior loss, so a rule that moves it has a larger risk at some w",
        (
            holds(
                name,
                distance_given_data(candidate + move),
                ">",
                distance_given_data(candidate),
                ANY_POSTERIOR,
            )
            for name, move in (("up", h), ("down", -h))
        ),
    )
