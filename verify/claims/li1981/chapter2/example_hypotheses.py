"""Li (1981), Examples 2.1 to 2.4: the hypotheses of the theorems."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sympy import Abs, Basic, Eq, Lambda, Not, Piecewise, gamma, log, oo

from symbolic.examples import NORMAL
from symbolic.symbols import theta, x
from verify.certify.families.hypotheses import HYPOTHESES, Hypotheses, decide
from verify.claims.li1981.chapter2.analysis import between, differentiable, i
from verify.claims.li1981.chapter2.consistency import exponential_family, total_of
from verify.claims.li1981.chapter2.cross_checks import decision
from verify.claims.li1981.chapter2.example_families import (
    LINE,
    OPEN_UNIT,
    Example,
    bernoulli,
    example_of,
    normal,
    within,
)
from verify.claims.li1981.chapter2.examples import (
    divergences,
    envelopes,
    formulas,
    marginals,
    mean_of,
    under_marginal,
)
from verify.claims.li1981.chapter2.excess_risk import (
    LINEAR,
    SQUARED,
    Loss,
    component_risk,
    linear_risk_is_finite,
)
from verify.claims.li1981.chapter2.model import (
    L,
    X,
    continuous_densities,
    g,
    given,
    has_density,
    indicator,
    marginal,
    marginal_of,
    on,
    parts_of,
    rule_of,
    u,
    w,
    w0,
    w1,
)
from verify.claims.li1981.chapter2.optimality import SUITS, as_named
from verify.claims.li1981.chapter2.sampling_model import is_exponential, is_regular
from verify.ledger.claim import Claim, Finding, Statement, claim
from verify.ledger.evidence import Evidence, Exhibit, table
from verify.tactics import standard
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    Counting,
    Exists,
    Finite,
    ForAll,
    IsProbability,
    Mean,
    Same,
)
from verify.tactics.lemmas import law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof

_EACH = [
    example_of("example-2.1"),
    example_of("example-2.2"),
    example_of("example-2.3"),
    example_of("example-2.4"),
]
below_one = replace(normal, family=replace(NORMAL, name="normal, w < 1", omega=OPEN_UNIT))
vars(below_one).update(h=normal.h, d=normal.d, R=normal.R)  # the same quantities, on a smaller Omega
_LEFT_OUT = ", if w = 1 is left out"


def _omega(example: Example) -> Lambda:
    return Lambda(w, within(example.omega))


def _exponential(example: Example) -> Basic:
    return is_exponential(example.h(x, w), *example.exponential, example.base, _omega(example))


def _form(example: Example, suffix: str = "") -> Claim:
    rate = example.exponential[1]
    inside = within(example.omega), within(example.omega, w1)

    @claim(
        f"{example.id}/exponential{suffix}",
        f"The marginals have the form (2.19), with Q strictly monotone{_LEFT_OUT if suffix else ''}.",
        [_exponential(example), ForAll(w, ForAll(w1, given(*inside, w < w1, then=rate < rate.subs(w, w1))))],
        example.domain(),
        expect="proved",
    )
    def is_exponential_example(p: Proof) -> None:
        form, rises = parts_of(p.formula)
        p.cite_sparingly()
        with p.showing(form, w, x) as q:
            q.use(formulas[example.place], "The marginal")
        for statement in (rises, p.formulas[1]):
            with p.showing(statement, w, w1) as q:
                if rate.has(log):
                    q.use(law("log increases", a=rate.args[0], b=rate.args[0].subs(w, w1)))

    return is_exponential_example


forms = [_form(example) for example in _EACH]
form_below_one = _form(below_one, "-below-1")


@claim(
    "2.19/examples",
    "The marginals of all four examples have the form (2.19), with Q strictly monotone.",
    [formula for example in _EACH for formula in forms[example.place].statement.formulas],
    expect="proved",
)
def examples_are_exponential(p: Proof) -> None:
    p.cite_sparingly()
    for example in _EACH:
        p.quote(forms[example.place], f"Example 2.{example.number}")


def regular(example: Example) -> Basic:
    return is_regular(example.h(x, w), example.base, _omega(example), total_of(example.exponential[2]), L, X)


def _regular(example: Example, suffix: str = "") -> Claim:
    base, omega = example.base, _omega(example)

    @claim(
        f"{example.id}/regular{suffix}",
        f"The example meets the hypotheses of Theorem 2.4{_LEFT_OUT if suffix else ''}.",
        regular(example),
        example.domain(),
        expect="proved",
    )
    def is_consistent_example(p: Proof) -> None:
        statistic, (_, identifiable, information, monotone) = example.exponential[2], parts_of(p.formula)
        with p.granting() as q:
            with q.showing(identifiable, w, w1, reason="The mean of T determines w") as b:
                sides = [statistic * example.h(x, at) for at in (w, w1)]
                for at, side in zip((w, w1), sides, strict=True):
                    b.use(marginals[example.place].at(w_0=at))
                    b.have(Eq(Mean(side, x, base), mean_of(example, at)))
                equal = AlmostEverywhere(Eq(example.h(x, w), example.h(x, w1)), x, base)
                almost_everywhere(b, AlmostEverywhere(Same(*sides), x, base), [equal])
                agreeing = b.use(
                    law(
                        "integrands agree almost everywhere",
                        M=base,
                        f=Lambda(x, sides[0]),
                        g=Lambda(x, sides[1]),
                    )
                )
                b.have(Eq(mean_of(example, w), mean_of(example, w1)), by=agreeing)
            with q.showing(information, w0, reason="K is continuous") as b:
                smooth = {"psi": Lambda(w, example.K()), "f": Lambda(w, example.K(w0) - example.divergence)}
                with b.establishing(differentiable.at(Omega=omega, **smooth), w) as c:
                    c.use(divergences[example.place])
            q.quote(form_below_one if suffix else forms[example.place])
            with q.showing(monotone, reason="The marginals are an exponential family") as b:
                parts = dict(zip("fgtu", map(Lambda, (w, w, x, x), example.exponential), strict=True))
                b.use(exponential_family.at(h=Lambda((x, w), example.h(x, w)), mu=base, Omega=omega, **parts))

    return is_consistent_example


def has_densities(example: Example) -> Basic:
    return continuous_densities(example.prior, *example.prior_density, _omega(example))


def _densities(p: Proof, example: Example) -> None:
    density, base = example.prior_density
    every_w, every_theta = parts_of(has_densities(example))
    name, letters = standard.DENSITIES[example.prior.op]
    with p.granting() as q:
        with q.showing(every_w, w) as b:
            b.use(b.recall(IsProbability(example.prior)))
            parameters = dict(zip(letters, example.prior.args, strict=True))
            with b.showing(parts_of(has_density(example.prior, density, base))[2], u(theta)) as c:
                c.use(law(name, f=Lambda(theta, u(theta)), **parameters), "The density")
        with q.showing(every_theta, theta, reason="It is continuous in w") as b:
            function = Lambda(w, density)
            with b.establishing(differentiable.at(Omega=_omega(example), psi=function, f=function), w) as c:
                for part in sorted(density.atoms(gamma), key=str):
                    if part.has(w):
                        c.use(law("gamma is differentiable", a=part.args[0]))


def _density(example: Example) -> Claim:
    @claim(
        f"{example.id}/density",
        "The prior has a density, which is continuous in w for each theta.",
        has_densities(example),
        example.domain(),
        expect="proved",
        note="The beta density is taken on 0 < theta < 1." if example is bernoulli else "",
    )
    def density_is_continuous(p: Proof) -> None:
        _densities(p, example)

    return density_is_continuous


NO_DENSITY = "Example 2.1 gives the prior a density at w = 1, where it is a point mass."


@claim(
    "example-2.1/density",
    "As printed: for every w in (0, 1] the normal prior has a density, which is continuous in w for each "
    "theta.",
    Exists(g(theta), has_density(normal.prior, g(theta), LINE)),
    normal.domain(w),
    expect="refuted",
    false_at={w: 1},
    because=ForAll(g(theta), Not(has_density(normal.prior, g(theta), LINE))),
    finding=Finding(
        "example-2.1/density-below-1",
        "author",
        "G_1 has variance 0, so Theorem 2.1 does not apply at w = 1.",
        place="Li (1981), page 26, the last sentence of Example 2.1",
        cause=NO_DENSITY,
        harms=("conclusion",),
    ),
    note="The formula leaves out continuity, since there is no density at all.",
)
def normal_density(p: Proof) -> None:
    at_zero, mass = indicator(Eq(theta, 0)), normal.prior
    with p.granting(g(theta)) as q, q.suppose(has_density(mass, g(theta), LINE)) as b:
        b.use(
            law("point mass", m=0, v=(1 - w) / w, f=Lambda(theta, at_zero)),
            "The prior gives the point 0 mass 1",
        )
        b.use(b.recall(parts_of(has_density(mass, g(theta), LINE))[2]).at(Lambda(theta, at_zero)))
        b.use(law("points are null", low=-oo, high=oo, c=0))
        b.use(law("null set", M=LINE, P=Lambda(theta, Eq(theta, 0)), f=Lambda(theta, g(theta))))
        there = Piecewise((g(theta), Eq(theta, 0)), (0, True))
        b.use(law("integrands agree", M=LINE, f=Lambda(theta, at_zero * g(theta)), g=Lambda(theta, there)))
        b.have(Eq(Mean(at_zero, theta, mass), 0), "A density would give it none")
        b.have((1, "=", 0), "Which is absurd", by=b.recall(Eq(Mean(at_zero, theta, mass), 0)))


@claim(
    "example-2.1/density-below-1",
    "For every w in (0, 1) the normal prior has a density, which is continuous in w for each theta.",
    has_densities(below_one),
    expect="proved",
    repaired="w = 1 is left out.",
)
def normal_density_below_one(p: Proof) -> None:
    _densities(p, below_one)


def values_of(example: Example) -> dict[str, Any]:
    """What the variables of the theorems stand for in the example."""
    first, second, count, most = example.factors
    return {
        "G": Lambda(w, example.prior),
        "h": Lambda((x, w), example.h(x, w)),
        "mu": example.base,
        "Omega": _omega(example),
        "f": Lambda((x, theta), example.density),
        "d": Lambda((x, w), example.d(x, w)),
        "phi": Lambda((i, x), first),
        "psi": Lambda((i, w), second),
        "p": count,
        "B": most,
    }


def suits(example: Example, chosen: Loss) -> Basic:
    values = values_of(example)
    first = [values[name] for name in ("G", "h", "mu", "Omega", "f", "d", "phi", "psi", "p", "B")]
    return as_named(SUITS[chosen.power], *first)


def _hypotheses(example: Example) -> Claim:
    with_density = [] if example is normal else [has_densities(example)]

    def decided(_: Statement) -> Iterator[Evidence | Exhibit]:
        family = example.family
        yield from (decision(family, name) for name in HYPOTHESES if with_density or name != "density")
        found = Hypotheses(family.name, {name: decide(family, name) for name in HYPOTHESES})
        marked = [(index, 2) for index, row in enumerate(found.rows()) if row[2] != "holds"]
        note = "The marked hypotheses do not hold." if marked else ""
        yield table(
            f"{example.heading}: which theorems' hypotheses hold",
            found.COLUMNS,
            found.rows(),
            marked=marked,
            note=note,
        )

    @claim(
        f"{example.id}/hypotheses",
        f"The example meets the hypotheses of Theorems {'2.1' if with_density else '2.2'} to 2.4.",
        [*with_density, suits(example, SQUARED), suits(example, LINEAR), regular(example)],
        example.domain(),
        expect="proved",
        evidence=decided,
    )
    def meets_hypotheses(p: Proof) -> None:
        if with_density:
            p.quote(densities_of[example.place], "Theorem 2.1")
        p.quote(factorisations[example.place], "Theorems 2.2 and 2.3")
        p.quote(regularity[example.place], "Theorem 2.4")

    return meets_hypotheses


def _factorisation(example: Example) -> Claim:
    base, prior = example.base, example.prior.subs(w, w0)
    first, second, count, _ = example.factors
    true_h, true_d = example.h(x, w0), example.d(x, w0)

    @claim(
        f"{example.id}/factors",
        "The Bayes rule has the form (2.12), with square integrable phi_i and bounded continuous"
        " psi_i, and the"
        " envelopes are finite. So Theorems 2.2 and 2.3 apply.",
        All(suits(example, SQUARED), suits(example, LINEAR)),
        example.domain(),
        expect="proved",
    )
    def is_factorised_example(p: Proof) -> None:
        terms, law_of_x = Counting(1, count), marginal(true_h, base)
        squared, linear = p.formula.args
        component, factors, _, _ = parts_of(parts_of(squared)[1])
        two_moments = on(terms, i, Finite(Mean(first**2, x, law_of_x)))
        p.cite_sparingly()
        with p.showing(squared, reason="Under squared error") as b:
            b.use(marginals[example.place].at(f=Lambda(x, 1)))
            with b.showing(parts_of(component)[0], x) as c:
                c.use(formulas[example.place].at(w=w0))
                c.have(Eq(true_h, marginal_of(example.density, prior)), by=example.h)
                c.have(Eq(true_d, rule_of(example.density, prior)), by=example.d)
            with b.showing(parts_of(factors)[0], x, w, reason="(2.12)") as c:
                c.use(formulas[example.place])
            with b.showing(parts_of(factors)[3], i, reason="Each psi_i is continuous") as c:
                c.use(differentiable.at(Omega=_omega(example), psi=Lambda(w, second), f=Lambda(w, second)))
            with b.showing(two_moments, i, reason="Two moments") as c:
                c.use(under_marginal(example, first**2))
            b.use(envelopes[example.place].at(w=w0))
            risk = component_risk(true_d, prior, SQUARED.loss, example.density, base)
            b.have(Eq(risk, example.R(w0)), "The envelope", by=[component_risk, example.R])
        with p.showing(linear, reason="Under linear loss") as q:
            parts = {"f": Lambda((x, theta), example.density), "t": Lambda(x, true_d)}
            with q.showing(on(base, x, Finite(true_d)), x) as c:
                c.use(formulas[example.place].at(w=w0))
            q.use(linear_risk_is_finite.at(G=prior, mu=base, **parts), "The envelope is finite")
            q.use(marginals[example.place].at(f=Lambda(x, 1)))
            q.use(b.result)
            with q.showing(
                on(terms, i, Finite(Mean(Abs(first), x, law_of_x))), i, reason="So one moment"
            ) as c:
                c.use(c.recall(two_moments).at(i))
                summands = {"c1": 1, "f1": Lambda(x, 1), "c2": 1, "f2": Lambda(x, first**2)}
                c.use(law("linearity", 2, M=law_of_x, g=Lambda(x, 1 + first**2), **summands))
                between(c, *(Mean(each, x, law_of_x) for each in (0, Abs(first), 1 + first**2)))

    return is_factorised_example


regularity = [_regular(example) for example in _EACH]
regular_below_one = _regular(below_one, "-below-1")
densities_of = [normal_density_below_one, *map(_density, _EACH[1:])]
factorisations = [_factorisation(example) for example in _EACH]
hypotheses = [_hypotheses(example) for example in _EACH]
