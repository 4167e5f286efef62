"""Li (1981), Section 1.2: the normal model and its risk formula."""

from collections.abc import Iterator

from mpmath import mp, mpf
from sympy import Eq, Expr, Interval, Lt, Rational, Symbol, cancel, gamma, oo, sqrt

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import gamma_integral, normal_density, normal_expectation, normal_parameters
from symbolic.normal_means.moments import density, excess_loss, moment
from symbolic.normal_means.nested import nested
from symbolic.symbols import S, n, theta, w, x
from verify.certify.verdicts import is_minimax
from verify.claims.li1981.chapter1.notation import (
    OPEN_UNIT,
    POSITIVE,
    REAL,
    TINY,
    UNIT,
    Mean,
    X_n,
    engine_agrees,
    excess,
    from_n,
    inside,
    phi,
    rhs,
)
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, Theorem, cite, cross_check, derived, every
from verify.ledger.exact import fact, holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare
from verify.reference import normal_means

STEIN = Theorem(
    "Stein's lemma",
    "If X is N(theta, I) and g is weakly differentiable with integrable partial derivatives, then"
    " E (X - theta).g(X) = E div g(X).",
)

slope = Quantity("phi'", r"\phi'")
compound = Quantity("R(theta,t^1)", r"R(\theta,t^1)")
bayes_rule, marginal_variance, envelope = (
    Quantity("d_w(x)"),
    Quantity("Var X", r"\mathrm{Var}\,X"),
    Quantity("R(w)"),
)
k = Symbol("k", integer=True, nonnegative=True)
share = Symbol("B", positive=True)


def stein_integrand(factor: Expr, derivative: Expr) -> Expr:
    """What Stein's lemma adds to the compound risk 1 of X, from g = phi X: (|g|^2 - 2 div g) / n."""
    return (factor**2 * S - 2 * (n * factor + 2 * S * derivative)) / n


def posterior_of_theta() -> tuple[Expr, Expr]:
    """The mean and variance of theta given X = x, for w < 1."""
    return normal_parameters(normal_density(x, theta, 1) * normal_density(theta, 0, (1 - w) / w), theta)


james_stein = definition(
    "1.7",
    "James-Stein's rule t^1 shrinks every observation by (n - 2)/S, where S is the sum of their squares.",
    Eq(Quantity("t^1"), (1 - (n - 2) / S) * X_n),
    reading="partial",
)


@claim(
    "1.8",
    "From n = 3 on, the compound risk per component of James-Stein's rule is below 1 at every theta.",
    Lt(compound, 1),
    {n: Interval(3, oo)},
    expect="argued",
    twin=Twin("The same from n = 2 on.", ranges={n: Interval(2, oo)}),
)
def compound_domination(s: Statement) -> Iterator[Evidence]:
    gain = stein_integrand(nested(1), nested(1).diff(S))
    yield holds("The function whose mean is the risk", 1 + gain, "<", s.formula.rhs, s.domain)
    yield holds("The derivatives, of order 1/S, are integrable at 0: r^(n-3) is", n - 3, ">", -1, s.domain)
    yield cite(STEIN)
    yield cross_check(engine_agrees("At n = 3", is_minimax(nested(1), 3, risk="compound")))


@claim(
    "1.8/inadmissible",
    "X itself has compound risk 1, so from n = 3 on it is inadmissible.",
    Eq(Quantity("R(theta,X)", r"R(\theta,X)"), 1),
    {theta: REAL},
    rests_on="1.8",
    expect="argued",
    twin=Twin("Its risk is 1 + theta^2.", swap={1: 1 + theta**2}),
)
def inadmissibility(s: Statement) -> Iterator[Evidence]:
    yield s.check("Its squared error", {s.formula.lhs: normal_expectation((x - theta) ** 2, x, theta, 1)})


normal_family = definition(
    "1.9",
    "X is N(theta, 1), and the prior G_w is N(0, (1 - w)/w) for 0 < w <= 1. G_1 is the point mass at 0.",
    reading="reconstructed",
    note="Example 2.1 repeats the family legibly.",
)


@claim(
    "1.10",
    "The Bayes rule against G_w is (1 - w) x, and X is marginally N(0, 1/w).",
    (Eq(bayes_rule, (1 - w) * x), Eq(marginal_variance, 1 / w)),
    {w: UNIT, x: REAL},
    reading="reconstructed",
    note="Inferred from its use in (1.23).",
    expect="argued",
    twin=Twin("The Bayes rule is w x.", swap={1 - w: w}),
)
def component_rule(s: Statement) -> Iterator[Evidence]:
    mean, variance = posterior_of_theta()
    joint = normal_density(x, theta, 1) * normal_density(theta, 0, (1 - w) / w)
    marginal = joint / normal_density(theta, mean, variance)
    centre, spread = normal_parameters(marginal, x)
    yield s.check("Completing the square in theta", {bayes_rule: mean}, part=0)
    yield s.check("What is left is the marginal density", {marginal_variance: spread}, part=1)
    yield identity("Its centre", centre, 0)
    at_one = (mean.subs(w, 1), variance.subs(w, 1), spread.subs(w, 1))
    yield fact("At w = 1 the same formulas give theta = 0 and X ~ N(0, 1)", at_one == (0, 0, 1))

    def integral(w: mpf, x: mpf) -> mpf:
        def weight(theta: mpf) -> mpf:
            return mp.npdf(x, theta) * mp.npdf(theta, 0, mp.sqrt((1 - w) / w))

        # Folded at theta = 0.
        first = normal_means.positive_integral(lambda r: r * (weight(r) - weight(-r)), mpf(1), mpf(1) / 2)
        return first / normal_means.positive_integral(lambda r: weight(r) + weight(-r), mpf(1), mpf(1) / 2)

    points = [{w: Rational(1, 3), x: 2}, {w: TINY, x: -1}]
    yield cross_check(compare("Against the integral of theta", integral, s.formula.rhs, points))


@claim(
    "1.11",
    "The Bayes envelope is 1 - w.",
    Eq(envelope, 1 - w),
    {w: UNIT},
    reading="reconstructed",
    rests_on="1.10",
    note="Table 1.1 confirms the value; that it bore this number is a guess.",
    expect="argued",
    twin=Twin("It is the prior variance (1 - w)/w.", swap={1 - w: (1 - w) / w}),
)
def normal_envelope(s: Statement) -> Iterator[Evidence]:
    given_theta = normal_expectation((rhs(component_rule) - theta) ** 2, x, theta, 1)
    yield derived("The risk of d_w at theta", given_theta.factor())
    yield s.check(
        "Its mean under G_w", {envelope: cancel(normal_expectation(given_theta, theta, 0, (1 - w) / w))}
    )


shrinking_rule = definition(
    "1.12",
    "The rules considered shrink X_n by a factor phi that estimates w. Ex(t) is the excess risk R_n(w, t)"
    " - R(w).",
    Eq(Quantity("t"), (1 - phi) * X_n),
    reading="reconstructed",
)


@claim(
    "1.13/chi-square",
    "w S is chi-square on n degrees of freedom, with the density p_n below. It is independent of the share"
    " B = X_n^2/S, whose mean is 1/n.",
    (Eq(Quantity("p_n(S)"), density()), Eq(Mean(share), 1 / n)),
    from_n(2).where({S: POSITIVE}),
    rests_on="1.10",
    note="The thesis uses this after (1.41). For n = 1 the share is 1.",
    expect="argued",
    twin=Twin("It has n + 1 degrees of freedom.", swap={density(): density(n + 1)}),
)
def chi_square(s: Statement) -> Iterator[Evidence]:
    stated = s.formula.rhs
    one = 2 * normal_density(sqrt(S), 0, 1 / w) * sqrt(S).diff(S)
    yield identity("One square, by a change of variable", one, stated.subs(n, 1), s.domain)
    # The pair (X_n^2, the other n - 1 squares) becomes (S, B), with Jacobian S.
    joint = one.subs(S, S * share) * stated.subs({n: n - 1, S: S * (1 - share)}, simultaneous=True) * S
    p, q = Rational(1, 2), (n - 1) / 2

    def beta(p: Expr, q: Expr) -> Expr:
        return gamma(p) * gamma(q) / gamma(p + q)

    product = stated * share ** (p - 1) * (1 - share) ** (q - 1) / beta(p, q)
    within = s.domain.where({share: OPEN_UNIT})
    yield identity("Induction: the joint density is p_n(S) times a beta density", joint, product, within)
    yield s.check("The mean of that beta density", {Mean(share): beta(p + 1, q) / beta(p, q)}, part=1)


@claim(
    "1.13",
    "The excess risk of any shrinking factor is the first mean below. If the factor depends on S alone, it is"
    " the second.",
    (Eq(excess("t"), Mean((phi - w) ** 2 * X_n**2)), Eq(excess("t"), Mean((phi - w) ** 2 * S) / n)),
    from_n(1),
    reading="reconstructed",
    rests_on=("1.10", "1.11", "1.13/chi-square"),
    note="Inferred from its use in (1.39), (1.43) and (1.52).",
    expect="argued",
    twin=Twin("The error is measured from 1 - w.", swap={phi - w: phi - (1 - w)}),
)
def risk_formula(s: Statement) -> Iterator[Evidence]:
    # The other observations are independent of (theta_n, X_n), so given them all theta_n has this posterior.
    loss = normal_expectation(((1 - phi) * x - theta) ** 2, theta, *posterior_of_theta())
    regret = (loss - rhs(normal_envelope)).factor().subs(x, X_n)
    yield identity("The loss given the observations, less R(w)", regret, inside(s.formula.rhs), s.domain)
    given_s = regret.subs(X_n**2, S * rhs(chi_square, 1))
    yield identity("X_n^2 = S B, with B independent of S", given_s, inside(s.formulas[1].rhs), s.domain)
    yield identity("This is the function that every risk here averages", given_s, excess_loss(phi), s.domain)


@claim(
    "1.13/shifted",
    "Equally, the excess risk is the mean squared error of phi(Y), over w, where w Y is chi-square on n + 2"
    " degrees of freedom.",
    Eq(excess("t"), Mean((phi - w) ** 2) / w),
    from_n(1),
    reading="reconstructed",
    rests_on="1.13",
    given={"degrees": n + 2},
    expect="argued",
    twin=Twin("The same on n degrees of freedom.", given={"degrees": n}),
)
def shifted_formula(s: Statement) -> Iterator[Evidence]:
    shifted = inside(s.formula.rhs) * density(s["degrees"])
    yield identity("The two integrands", excess_loss(phi) * density(), shifted, s.domain)


@claim(
    "1.13/stein",
    "Equally, the excess risk is w plus the mean of a function that is free of w, if phi is absolutely"
    " continuous, phi^2 S and S phi' have finite means, and S p_n(S) phi(S) vanishes at 0 and at infinity.",
    Eq(excess("t"), w + Mean(phi**2 * S - 2 * n * phi - 4 * S * slope) / n),
    from_n(1),
    reading="reconstructed",
    rests_on="1.13",
    note="Stein's form, which the thesis does not use.",
    expect="argued",
    twin=Twin("With 2 S phi' for 4 S phi'.", swap={-4 * S * slope: -2 * S * slope}),
)
def stein_formula(s: Statement) -> Iterator[Evidence]:
    primitive = S * density() * (4 * phi - 2 * w) / n
    derivative = (primitive.diff(S) + primitive.diff(phi) * slope) / density()
    yield derived("This function of S vanishes at both ends, so its derivative integrates to 0", primitive)
    difference = excess_loss(phi) - inside(s.formula.rhs)
    yield identity(
        "The integrands differ by that derivative", difference, derivative.expand().powsimp(), s.domain
    )


@claim(
    "1.13/moments",
    "For n > 2k the k-th inverse moment of S is w^k/((n - 2)(n - 4)...(n - 2k)); otherwise it is infinite.",
    Eq(Mean(S**-k), (w / 2) ** k * gamma(n / 2 - k) / gamma(n / 2)),
    {k: Interval(0, oo), n: Interval(2 * k + 1, oo), w: UNIT},
    reading="reconstructed",
    rests_on="1.13/chi-square",
    expect="argued",
    twin=Twin("It is finite at n = 2k too.", ranges={k: Interval(1, oo), n: Interval(2 * k, oo)}),
)
def inverse_moments(s: Statement) -> Iterator[Evidence]:
    value, (shape, rate) = gamma_integral(density() / S**k, S)
    yield holds("The integral converges at 0", shape, ">", 0, s.domain)
    yield holds("And at infinity", rate, ">", 0, s.domain)
    yield s.check("Euler's integral", {s.formula.lhs: value})
    too_few = Domain({k: Interval(1, oo), n: Interval(1, 2 * k)})
    yield holds("For n <= 2k the power of S at 0 is -1 or below", shape - 1, "<=", -1, too_few)
    step = value.subs(k, k + 1) / value
    room = s.domain.where({n: Interval(2 * k + 3, oo)})
    yield identity("Each moment from the one before", step, w / (n - 2 * k - 2), room)
    yield every(
        "The moments that the risks below use",
        (identity(f"k = {i}", value.subs(k, i), moment(-i), from_n(max(1, 2 * i + 1))) for i in range(-2, 8)),
    )

    def integral(k: int, n: int, w: mpf) -> mpf:
        return normal_means.expectation(lambda S: S**-k, n, w)

    points = [{k: 1, n: 3, w: 1}, {k: 7, n: 15, w: TINY}, {k: 3, n: 10_000, w: Rational(1, 3)}]
    yield cross_check(compare("Against the integral", integral, s.formula.rhs, points))
    yield cross_check(compare("Where it diverges", integral, lambda k, n, w: mp.inf, [{k: 2, n: 4, w: 1}]))
