"""Li (1981), Chapter II: when the posterior of w is consistent."""

from collections.abc import Iterator
from typing import Any

from flint import arb
from hypothesis import strategies as st
from sympy import Eq, Expr, Function, Interval, Rational, Symbol, exp, log, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.families import laws
from symbolic.families.examples import EXAMPLES
from symbolic.families.family import Family
from symbolic.integration.iterated import Over
from symbolic.symbols import n, theta, w, x
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, REAL
from verify.claims.li1981.chapter2.notation import DOMINATED_CONVERGENCE, SCHWARTZ, equal_integrals, meet, w0
from verify.interval.balls import ball
from verify.ledger.claim import Finding, Statement, Twin, claim, definition, unchecked
from verify.ledger.evidence import Evidence, Theorem, cite, cross_check, derived, settles
from verify.ledger.exact import fact, holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import for_all

h = Function("h")
ALL = tuple(EXAMPLES.values())
HALF = Rational(1, 2)

KARLIN_RUBIN = Theorem(
    "The Neyman-Pearson lemma under a monotone likelihood ratio",
    "If the likelihood ratio is monotone in T, a one-sided test on T is most powerful of its size against "
    "every alternative on that side, and its power is monotone in the parameter.",
)

schwartz = unchecked(
    "theorem-6.1",
    SCHWARTZ.statement,
    why="It is cited from Schwartz (1965), and not proved in the thesis. What uses it is at best reduced.",
    reading="partial",
)

information = definition(
    "2.18",
    "K(w, w0) is the mean of log h(X|w) when w0 is true. The Kullback-Leibler divergence is K(w0, w0) - "
    "K(w, w0).",
    Eq(Quantity("K(w, w0)", "K(w, w_0)"), Over(log(h(x, w)) * h(x, w0), x), evaluate=False),
    reading="partial",
    note="The scan has lost the logarithm, which is reconstructed: Schwartz's theorem needs it.",
)


def _gibbs(family: Family) -> Evidence:
    def is_positive(**values: Expr) -> bool:
        point = {symbol: values[symbol.name] for symbol in family.pairs.ranges}
        divergence = ball(family.divergence, {symbol: ball(value) for symbol, value in point.items()})
        return divergence.contains(0) if point[w] == point[w0] else divergence > 0

    return for_all(
        f"The divergence of {family.name} is positive unless w = w0", is_positive, family.pairs, examples=20
    )


@claim(
    "2.18/gibbs",
    "Gibbs' inequality: K(w, w0) is never above K(w0, w0).",
    given={"relation": "<="},
    expect="argued",
    twin=Twin("It is always below it.", given={"relation": "<"}),
)
def gibbs(s: Statement) -> Iterator[Evidence]:
    u = Symbol("u", positive=True)
    gap = log(u) - (u - 1)
    yield holds("log u - (u - 1) rises up to u = 1, and then falls", (u - 1) * gap.diff(u), "<=", 0)
    yield holds("So it is at most its value there", gap.subs(u, 1), s["relation"], 0)
    yield equal_integrals(
        "With u = h(x|w)/h(x|w0), the mean of u - 1 is a mass of at most 1, less a mass of 1",
        Over((h(x, w) / h(x, w0) - 1) * h(x, w0), x),
        Over(h(x, w), x) - Over(h(x, w0), x),
    )
    yield from (cross_check(_gibbs(family)) for family in ALL)


def _ratio_is_monotone(family: Family) -> Evidence:
    assert family.likelihood_ratio is not None
    statistic, direction = family.likelihood_ratio
    top = 1 if family.finite else 30
    sample = st.lists(st.integers(0 if family.support.contains(0) else 1, top), min_size=3, max_size=3)

    def is_ordered(first: list[int], second: list[int], **values: Any) -> bool:
        at = {symbol: ball(values[symbol.name]) for symbol in family.pairs.ranges}
        ratios, sums = [], []
        for observations in (first, second):
            points = [at | {x: ball(Rational(value))} for value in observations]
            ratios.append(
                sum((ball(family.marginal, p) / ball(family.marginal, p | {w: p[w0]})).log() for p in points)
            )
            sums.append(sum(statistic.subs(x, value) for value in observations))
        order = direction * (values[w.name] - values[w0.name]) * (sums[0] - sums[1])
        change = arb(ratios[0] - ratios[1])
        return change.contains(0) if order == 0 else change * ball(order) > 0

    what = f"The likelihood ratio of {family.name} orders samples of three as their sums of T do"
    return for_all(what, is_ordered, family.pairs, examples=12, first=sample, second=sample)


@claim(
    "2.19",
    "If h(x|w) = c(w) exp(Q(w) T(x)) b(x) with Q monotone, the joint density has a monotone likelihood "
    "ratio in the sum of the T(x_i), for every n.",
    given={"monotone": True},
    note="If Q falls, the ratio rises in minus that sum.",
    expect="argued",
    twin=Twin("The same for any Q.", given={"monotone": False}),
)
def exponential_family(s: Statement) -> Iterator[Evidence]:
    c1, c2, b = symbols("c_1 c_2 b", positive=True)
    Q1, Q2, T, total = symbols("Q_1 Q_2 T T_n", real=True)
    ratio = (c2 / c1) ** n * exp((Q2 - Q1) * total)
    yield identity("With no observations the ratio is 1", ratio.subs({n: 0, total: 0}), 1)
    yield identity(
        "One more observation keeps its form",
        ratio * (c2 * exp(Q2 * T) * b) / (c1 * exp(Q1 * T) * b),
        ratio.xreplace({n: n + 1, total: total + T}),
    )
    rising = Domain({Q1: REAL, Q2: Interval(Q1, oo) if s["monotone"] else REAL})
    yield holds("It rises with the sum, where Q does with w", ratio.diff(total), ">=", 0, rising)
    yield from (cross_check(_ratio_is_monotone(family)) for family in ALL)


@claim(
    "2.19/examples",
    "The marginals of all four examples have the form (2.19), with Q strictly monotone.",
    given={"families": ALL},
    expect="argued",
    twin=Twin(
        "So has the Poisson family whose gamma prior has the shape w.",
        given={"families": (Family("poisson-shape", laws.poisson(theta), laws.gamma(w, 1), POSITIVE),)},
    ),
)
def examples_are_exponential(s: Statement) -> Iterator[Evidence]:
    yield from meet(s["families"], "2.4")
    for family in s["families"]:
        form, ratio = family.exponential_form, family.likelihood_ratio
        yield identity(
            f"{family.name}: T = {form.T}", family.marginal, form.density, family.with_x(family.domain)
        )
        yield holds(f"{family.name}: Q is monotone", ratio[1] * form.Q.diff(w), ">", 0, family.domain)


def _chebyshev() -> Evidence:
    p, gap = symbols("p delta", positive=True)
    return holds(
        "Distinct marginals differ by some delta on some set. By Chebyshev's inequality a test on that set's "
        "frequency errs with a chance that tends to 0",
        p * (1 - p) / n / (gap / 2) ** 2,
        "<=",
        1 / (n * gap**2),
        Domain({p: Interval.Lopen(0, 1)}),
    )


@claim(
    "theorem-2.4",
    "Repaired, and not as printed: let Omega be an interval, let the marginals be identifiable, let the "
    "joint density have a monotone likelihood ratio for each n, and let K(w, w0) be finite and continuous "
    "in w. Then (A) holds at every w0 in the support of Lambda. All four examples are such.",
    expect="argued",
    rests_on=("2.1/assumptions", "2.18"),
    given={"interval": True},
    note="The thesis lets Omega be any set of reals, and so stated it is false: see theorem-2.4/gap. "
    "It asks for full support, but its proof needs only w0 to be in the support.",
    main="Theorem 2.4, consistency",
    repaired="Omega must be an interval.",
    twin=Twin("The same if Omega may have a gap next to w0.", given={"interval": False}),
)
def theorem_2_4(s: Statement) -> Iterator[Evidence]:
    yield _chebyshev()
    radius, room, share = symbols("r l u", positive=True)
    gap = Symbol("gap", nonnegative=True)
    # Omega's points at one side of w0 fill the distances from gap to gap + l, and V reaches out to r.
    yield holds(
        "On either side, Omega is empty or has points of V as near w0 as one likes, to test against",
        gap + share * radius * room / (radius + room),
        "<",
        radius,
        Domain({share: OPEN_UNIT, gap: Interval(0, 0 if s["interval"] else oo)}),
    )
    yield cite(KARLIN_RUBIN)
    yield derived(
        "So the two one-sided tests are consistent uniformly outside V. K is continuous, so it is near "
        "K(w0, w0) on a neighbourhood of w0, which Lambda weights"
    )
    yield cite(SCHWARTZ)
    yield from meet(ALL, "2.4")


mu = Symbol("mu", positive=True)
LOCATION = Family("location", laws.normal(theta, 1), laws.normal(mu, 1), Interval.open(0, 2), w=mu)


@claim(
    "theorem-2.4/gap",
    "As printed: the hypotheses of Theorem 2.4 give (A) when Omega is any set of reals, as (1.5) allows.",
    expect="refuted",
    given={"gap": 1},
    finding=Finding(
        "theorem-2.4",
        "author",
        "The proof tests w0 against a point of Omega just below it, and there may be none. No example"
        " is affected.",
        place="Li (1981), page 25, Theorem 2.4, with Omega as in (1.5)",
        cause="Theorem 2.4 lets Omega be any set of reals, and fails if it has a gap.",
        harms=("theorem-2.4",),
    ),
    note="The counterexample: X is N(theta, 1), and G_w is N(mu, 1), where mu = w on (0, 1) and mu = w - 1 "
    "on [2, 3). Lambda is uniform on these two pieces, w0 = 2, and V is the part of Omega within 1/2 of w0.",
    twin=Twin(
        "With the gap closed, so that mu = w on (0, 2), the mass outside V at w0 = 1 tends to 0.",
        given={"gap": 0},
    ),
)
def any_omega(s: Statement) -> Iterator[Evidence]:
    gap, density = s["gap"], LOCATION.marginal
    yield from meet([LOCATION], "2.4")
    yield derived(
        "mu is continuous and strictly increasing on Omega, so the hypotheses hold in w as they do in mu"
    )
    outside = (Interval.open(0, 1) - Interval.open(1 + gap - HALF, oo)) | Interval.Ropen(1 + HALF, 2)
    yield derived(
        "In terms of mu, Lambda is uniform on (0, 2) and the truth is 1. The complement of V runs "
        + " and ".join(f"from {part.start} to {part.end}" for part in outside.args)
    )
    if outside.closure.contains(1):
        yield identity(
            "Reflecting x and mu about 1 keeps the likelihood, and so the truth, and Lambda too",
            density.xreplace({x: 2 - x, mu: 2 - mu}),
            density,
            LOCATION.domain,
        )
        yield fact(
            "It exchanges (0, 1), which lies outside V, with (1, 2)", Interval.open(0, 1).is_subset(outside)
        )
        yield cite(DOMINATED_CONVERGENCE)
        least = HALF
    else:
        yield _chebyshev()
        yield from map(cite, (KARLIN_RUBIN, SCHWARTZ))
        least = Rational(0)
    detail = f"it is at least {least} for every n" if least else "by Schwartz's theorem"
    yield settles(fact("The mean posterior mass outside V tends to 0", least == 0, detail))
