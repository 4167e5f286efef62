"""Li (1981), Chapter II: the conclusion."""

from collections.abc import Iterator

from sympy import Interval, Rational, exp, factor, limit, log, oo

from symbolic.algebra.domains import Domain
from symbolic.families.examples import BERNOULLI_BETA, EXAMPLES, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA, alpha0
from symbolic.integration.standard_forms import classical
from symbolic.symbols import theta, w, x
from verify.certify.families.conditions import point_masses
from verify.claims.li1981.chapter1.notation import POSITIVE
from verify.claims.li1981.chapter2.examples import BELOW_ONE, NO_DENSITY
from verify.claims.li1981.chapter2.notation import meet
from verify.ledger.claim import Finding, Statement, Twin, claim, unchecked
from verify.ledger.evidence import Evidence, derived, settles
from verify.ledger.exact import fact, holds, identity

WITH_DENSITIES = (POISSON_GAMMA, BERNOULLI_BETA, UNIFORM_GAMMA)


@claim(
    "conclusion",
    "Repaired, and not as printed: in each of the four examples the rule (2.2) is asymptotically optimal on "
    "the support of Lambda, under squared error, linear loss or any bounded loss, except that for a bounded "
    "loss Example 2.1 must leave w = 1 out of Omega.",
    expect="argued",
    rests_on=("theorem-2.1", "theorem-2.2", "theorem-2.3", "theorem-2.4", "2.3/condition-a-minus"),
    given={"normal": BELOW_ONE},
    note="The thesis makes no exception, and so stated it is false: see conclusion/bounded-loss.",
    main="Chapter II's conclusion",
    repaired="For a bounded loss, Example 2.1 must leave out w = 1.",
    twin=Twin("The same with no exception.", given={"normal": NORMAL}),
)
def conclusion(s: Statement) -> Iterator[Evidence]:
    yield from meet([s["normal"], *WITH_DENSITIES], "2.1", "2.4")
    yield from meet(list(EXAMPLES.values()), "2.2", "2.3", "2.4")


@claim(
    "conclusion/bounded-loss",
    "As printed: in Example 2.1 the rule (2.2) is asymptotically optimal on the support of Lambda under "
    "every bounded loss.",
    expect="refuted",
    rests_on="example-2.1",
    given={"w0": Rational(1)},
    finding=Finding(
        "conclusion",
        "author",
        "It relies on example-2.1/density, which is false at w = 1.",
        place="Li (1981), page 27, the last paragraph",
        cause=NO_DENSITY,
        harms=("conclusion",),
    ),
    note="The counterexample: decide whether theta > 0, with 0-1 loss, Lambda uniform on (0, 1], and w0 = 1.",
    twin=Twin("In that test the rule is optimal at w0 = 1/2.", given={"w0": Rational(1, 2)}),
)
def bounded_loss(s: Statement) -> Iterator[Evidence]:
    odds, w0 = exp(2 * theta * x), s["w0"]
    yield identity(
        "For w < 1, and so for the mixture, the posterior odds of theta against -theta are exp(2 theta x)",
        NORMAL.joint,
        odds * NORMAL.joint.subs(theta, -theta),
        NORMAL.interior,
    )
    for side, relation in ((POSITIVE, ">"), (Interval.open(-oo, 0), "<")):
        domain = Domain({theta: POSITIVE, x: side})
        yield holds(f"For theta > 0 and x {relation} 0", odds, relation, 1, domain)
    yield derived(
        "So whatever the past, the rule says that theta > 0 just when X_n > 0, as d_w does for each w < 1"
    )
    excess = Rational(0)
    if w0 in (masses := point_masses(NORMAL)):
        yield identity(
            "At w0 the prior is a point mass at 0, so the rule that never says so has no risk", masses[w0], 0
        )
        half = classical(NORMAL.marginal.subs(w, w0), x, POSITIVE)
        assert half is not None
        excess = half.mass
    yield settles(identity("The excess risk at w0, which is the same for every n, is 0", excess, 0))


@claim(
    "1.6/infinite-minimum",
    "To minimise the overall risk (1.6) is not enough. In Example 2.2, with squared error and Lambda "
    "uniform on (0, 1), the least overall risk is infinite, so every procedure minimises it: even the "
    "estimate 0, which is not asymptotically optimal.",
    expect="argued",
    rests_on=("1.4", "1.6", "example-2.2", "example-2.2/envelope"),
    given={"top": Rational(1)},
    limit="Li (1981) defines a Bayes rule by (1.6), but claims optimality for the rule (2.2), which is "
    "still well defined. So this is no error.",
    twin=Twin("The same with Lambda uniform on (0, 1/2).", given={"top": Rational(1, 2)}),
)
def infinite_minimum(s: Statement) -> Iterator[Evidence]:
    family, top = POISSON_GAMMA, s["top"]
    excess = factor(family.expectation(family.bayes_rule**2))
    yield holds(
        "The estimate 0 has this excess risk for every n, so it is not optimal", excess, ">", 0, family.domain
    )
    area = -log(1 - w) - w - w**2 / 2
    yield identity(
        "No procedure has less risk than the envelope, the derivative of",
        alpha0 * area.diff(w),
        family.envelope,
        family.domain,
    )
    least = limit(area, w, top, "-") - area.subs(w, 0)
    yield settles(
        fact(
            "So every procedure has an infinite overall risk",
            least == oo,
            f"the envelope's integral over (0, {top}) is alpha_0 times {least}",
        )
    )


higher_dimensions = unchecked(
    "conclusion/higher-dimensions",
    "For families of more dimensions, the one difficulty in using Schwartz's theorem is to find a uniformly "
    "consistent test.",
    why="It is an informal remark, with no statement to test.",
)
