"""Li (1981), Examples 2.1 to 2.4."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from mpmath import mp
from sympy import Eq, Expr, Interval, Rational, Sum, Symbol, exp, factorial, gamma, log, oo, pi, sqrt

from symbolic.families import laws
from symbolic.families.examples import BERNOULLI_BETA, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA, a, alpha0
from symbolic.families.family import Family
from symbolic.symbols import theta, w, x
from verify.certify.families.conditions import converges, with_densities
from verify.certify.families.hypotheses import (
    HYPOTHESES,
    Hypotheses,
    decide,
    doubt_about_laws,
    doubt_about_marginal,
)
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE
from verify.claims.li1981.chapter2.notation import condition, w0
from verify.estimators.learning import learning
from verify.ledger.claim import Claim, Finding, Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, derived, outcome_of, settles, table
from verify.ledger.exact import describe, fact
from verify.ledger.notation import Quantity
from verify.ledger.sampled import compare
from verify.reference.family_integrals import Definitions

h, rule, envelope = Quantity("h(x|w)"), Quantity("d_w(x)"), Quantity("R(w)")
K, divergence = Quantity("K(w, w0)", "K(w, w_0)"), Quantity("K(w0, w0) - K(w, w0)", "K(w_0, w_0) - K(w, w_0)")

THIRD, SIZES = Rational(1, 3), tuple(2**k for k in range(2, 9))


@dataclass(frozen=True)
class Example:
    """An example as printed, what it leaves unprinted, and the values at which it is tried."""

    id: str
    says: str
    family: Family
    marginal: Expr
    rule: Expr
    envelope: Expr
    divergence: Expr
    constants: Mapping[Symbol, Expr]
    w0: Expr
    cut: Expr
    """The threshold of the two decision problems."""
    spoilt: tuple[str, Family]
    """A neighbouring family, in which a hypothesis fails."""
    legible: bool = True
    caveat: str = ""
    """What else the example prints that is false."""


def _defined(example: Example, quantity: Callable[..., object], *names: Symbol) -> Callable[..., object]:
    return lambda **at: quantity(Definitions(example.family, at), *(at[name.name] for name in names))


def _point(example: Example, **more: Expr) -> dict[Symbol, Expr]:
    # A shape that is no integer, so that the gamma and beta densities are no polynomials.
    constants = {symbol: value * Rational(3, 4) for symbol, value in example.constants.items()}
    return constants | {w: example.w0 * Rational(4, 5)} | {{"x": x, "w0": w0}[k]: v for k, v in more.items()}


def _converges(family: Family, order: int) -> Evidence:
    doubt = doubt_about_laws(family) or doubt_about_marginal(family)
    finite = converges(family.posterior, order, family.with_x(with_densities(family)))
    return fact(
        "Both laws are distributions, the integrals converge, and the formulas hold for a point mass too",
        (finite and not doubt) or None,
        *filter(None, [doubt]),
    )


def formulas(example: Example) -> Claim:
    family = example.family

    @claim(
        example.id,
        f"{example.says} Its marginal density and its component Bayes rule are as follows." + example.caveat,
        [Eq(h, example.marginal), Eq(rule, example.rule)],
        family.with_x(family.domain),
        reading="legible" if example.legible else "partial",
        rests_on="2.10",
        expect="argued",
        twin=Twin(
            "The same with the Bayes rule taken at x + 1.", swap={example.rule: example.rule.subs(x, x + 1)}
        ),
    )
    def checks(s: Statement) -> Iterator[Evidence]:
        yield derived("The joint density of x and theta", family.joint)
        yield _converges(family, 1)
        yield s.check("Integrate theta out", {h: family.marginal}, part=0)
        yield s.check("The posterior mean (2.10)", {rule: family.bayes_rule}, part=1)
        points = [_point(example, x=Rational(1 if family.finite else 3))]
        for part, quantity in enumerate((Definitions.marginal, Definitions.bayes_rule)):
            defined, formula = _defined(example, quantity, x, w), s.formulas[part]
            yield cross_check(compare(f"{formula.lhs} by quadrature", defined, formula.rhs, points))

    return checks


def bayes_envelope(example: Example) -> Claim:
    family = example.family

    @claim(
        f"{example.id}/envelope",
        "The Bayes envelope under squared error, which the thesis does not print.",
        Eq(envelope, example.envelope),
        family.domain,
        rests_on=example.id,
        expect="argued",
        twin=Twin("It is twice that.", Eq(envelope, 2 * example.envelope)),
    )
    def checks(s: Statement) -> Iterator[Evidence]:
        yield _converges(family, 2)
        yield derived("The posterior variance", family.posterior_variance)
        yield fact("The marginal has two moments", converges(family.marginal_form, 2, family.domain) or None)
        yield s.check("Average it over the marginal", {envelope: family.envelope})
        defined = _defined(example, Definitions.envelope, w)
        yield cross_check(
            compare("E theta^2 - E d_w(X)^2 by quadrature", defined, s.formula.rhs, [_point(example)])
        )

    return checks


def information(example: Example, printed: Expr | None = None) -> Claim:
    family = example.family

    @claim(
        f"{example.id}/information",
        "K(w, w0) is finite and continuous in w, and gives this Kullback-Leibler divergence.",
        [Eq(divergence, example.divergence), *([] if printed is None else [Eq(K, printed)])],
        family.pairs,
        reading="legible" if printed is None else "reconstructed",
        rests_on=(example.id, "2.18/gibbs", "2.19/examples"),
        expect="argued",
        twin=Twin(
            "The same with w and w0 exchanged.",
            swap={example.divergence: example.divergence.xreplace({w: w0, w0: w})},
        ),
    )
    def checks(s: Statement) -> Iterator[Evidence]:
        yield condition(family, "information")
        yield derived("The mean of log h, term by term", Eq(K, family.information, evaluate=False))
        yield s.check("What is free of w cancels", {divergence: family.divergence}, part=0)
        if printed is not None:
            yield s.check("K itself", {K: family.information}, part=1)
        points = [_point(example, w0=example.w0 / 2 + THIRD / 2)]
        # At that w0 the terms of a series fall by more than a decimal digit in every four.
        summed = family.information.replace(Sum, lambda term, limits: Sum(term, (x, 0, 4 * mp.dps)))
        for name, quantity, closed in (
            ("K", Definitions.information, summed),
            ("The divergence", Definitions.divergence, s.formula.rhs),
        ):
            yield cross_check(
                compare(f"{name} from (2.18)", _defined(example, quantity, w, w0), closed, points)
            )

    return checks


def _heading(example: Example) -> str:
    return f"{example.id.replace('-', ' ').capitalize()} ({example.family.name})"


def hypotheses(example: Example) -> Claim:
    density = example.family is not NORMAL
    how, spoilt = example.spoilt

    @claim(
        f"{example.id}/hypotheses",
        f"The example meets the hypotheses of Theorems {'2.1' if density else '2.2'} to 2.4.",
        rests_on=(example.id, "2.19", "2.18/gibbs"),
        given={"family": example.family},
        note="The beta density is taken to be 0 at theta = 0 and 1."
        if example.family is BERNOULLI_BETA
        else "",
        expect="argued",
        twin=Twin(f"The same {how}.", given={"family": spoilt}),
    )
    def checks(s: Statement) -> Iterator[Evidence | Exhibit]:
        family = s["family"]
        yield from (condition(family, name) for name in HYPOTHESES if density or name != "density")
        found = Hypotheses(family.name, {name: decide(family, name) for name in HYPOTHESES})
        marked = [(index, 2) for index, row in enumerate(found.rows()) if row[2] != "holds"]
        title = f"{_heading(example)}: which theorems' hypotheses hold"
        note = "The marked hypotheses do not hold." if marked else ""
        yield table(title, found.COLUMNS, found.rows(), marked=marked, note=note)

    return checks


def convergence(example: Example) -> Claim:
    family, radius = example.family, example.w0 / 5
    hyperprior = "w - a is the odds of a uniform variable" if family.omega.end == oo else "Lambda is uniform"
    setting = describe({**example.constants, w0: example.w0})

    @claim(
        f"{example.id}/learning",
        f"With {setting}, the excess risk under each of the three losses and the mean posterior mass "
        f"further than {radius} from w0 all fall at each doubling of n from 32 to 256.",
        expect="checked",
        rests_on=example.id,
        given={"sizes": SIZES, "from": 32},
        note=f"Here {hyperprior}. The linear and the 0-1 loss are for deciding whether theta exceeds "
        f"{example.cut}. Quadrature in double precision illustrates the limits, and cannot prove them.",
        twin=Twin("They fall at each doubling from n = 2 to 8.", given={"sizes": (2, 4, 8), "from": 2}),
    )
    def checks(s: Statement) -> Iterator[Evidence | Exhibit]:
        sizes = s["sizes"]
        found = learning(
            family, example.constants, float(example.w0), float(radius), float(example.cut), sizes
        )
        risks = {"squared error": found.squared, "linear loss": found.linear, "0-1 loss": found.zero_one}
        for name, curve in (risks | {"posterior mass": found.outside}).items():
            late = curve[sizes.index(s["from"]) :]
            falls = all(0 <= after < before for before, after in pairwise(late))
            yield Evidence(
                "sample",
                f"The {name} falls",
                outcome_of(falls),
                detail=(", ".join(f"{v:.2g}" for v in late),),
            )
        curves = {name: (sizes, curve) for name, curve in risks.items()}
        title, note = f"{_heading(example)}: the excess risk as n grows", f"With {setting}; {hyperprior}."
        yield chart(title, "n", "excess risk", curves, log_x=True, log_y=True, note=note)
        outside = {f"|w - w0| > {radius}": (sizes, found.outside)}
        title = f"{_heading(example)}: the posterior of w concentrates at w0"
        yield chart(title, "n", "mean posterior mass", outside, log_x=True, log_y=True, note=note)

    return checks


def _claims(example: Example, printed_K: Expr | None = None) -> list[Claim]:
    parts = (formulas, bayes_envelope, lambda e: information(e, printed_K), hypotheses, convergence)
    return [part(example) for part in parts]


HALF = Rational(1, 2)

normal = _claims(
    Example(
        "example-2.1",
        "X is N(theta, 1), and theta is N(0, (1 - w)/w).",
        NORMAL,
        marginal=sqrt(w / (2 * pi)) * exp(-w * x**2 / 2),
        rule=(1 - w) * x,
        envelope=1 - w,
        divergence=(w / w0 - 1 - log(w / w0)) / 2,
        constants={},
        w0=HALF,
        cut=HALF,
        spoilt=(
            "for the prior N(w, 1), with w > 0",
            Family("location", NORMAL.component, laws.normal(w, 1), POSITIVE),
        ),
        legible=False,
        caveat=" Only these formulas are claimed here, and not the whole example as printed: its sentence on "
        "the prior's density is false at w = 1 (see example-2.1/density).",
    ),
    printed_K=log(sqrt(w / (2 * pi))) - w / (2 * w0),
)

BELOW_ONE = replace(NORMAL, name="normal, w < 1", omega=OPEN_UNIT)
NO_DENSITY = "Example 2.1 gives the prior a density at w = 1, where it is a point mass."


@claim(
    "example-2.1/density",
    "As printed: for every w in (0, 1] the normal prior has a density, which is continuous in w for each "
    "theta.",
    expect="refuted",
    given={"family": NORMAL},
    finding=Finding(
        "example-2.1/density-below-1",
        "author",
        "G_1 has variance 0, so Theorem 2.1 does not apply at w = 1.",
        place="Li (1981), page 26, the last sentence of Example 2.1",
        cause=NO_DENSITY,
        harms=("conclusion",),
    ),
    twin=Twin("The same for w in (0, 1).", given={"family": BELOW_ONE}),
)
def normal_density(s: Statement) -> Iterator[Evidence]:
    yield settles(condition(s["family"], "density"))


@claim(
    "example-2.1/density-below-1",
    "For every w in (0, 1) the normal prior has a density, which is continuous in w for each theta.",
    given={"family": BELOW_ONE},
    repaired="w = 1 is left out.",
    expect="argued",
    twin=Twin("The same for w in (0, 1].", given={"family": NORMAL}),
)
def normal_density_below_one(s: Statement) -> Iterator[Evidence]:
    yield derived("The density", s["family"].prior.density(theta))
    yield condition(s["family"], "density")


poisson = _claims(
    Example(
        "example-2.2",
        "X is Poisson(theta), and theta is gamma with the shape alpha_0 and the scale w/(1 - w).",
        POISSON_GAMMA,
        marginal=gamma(alpha0 + x) / (gamma(alpha0) * factorial(x)) * w**x * (1 - w) ** alpha0,
        rule=(alpha0 + x) * w,
        envelope=alpha0 * w**2 / (1 - w),
        divergence=alpha0 * (log((1 - w0) / (1 - w)) + w0 / (1 - w0) * log(w0 / w)),
        constants={alpha0: Rational(2)},
        w0=HALF,
        cut=Rational(11, 5),
        spoilt=(
            "when w > 0 is the prior's shape",
            Family("poisson-shape", POISSON_GAMMA.component, laws.gamma(w, 1), POSITIVE),
        ),
        legible=False,
    )
)

bernoulli = _claims(
    Example(
        "example-2.3",
        "X is Bernoulli(theta), and theta is Beta(alpha_0, alpha_0 (1 - w)/w).",
        BERNOULLI_BETA,
        marginal=w**x * (1 - w) ** (1 - x),
        rule=(alpha0 + x) * w / (alpha0 + w),
        envelope=alpha0 * w**2 * (1 - w) / (alpha0 + w) ** 2,
        divergence=w0 * log(w0 / w) + (1 - w0) * log((1 - w0) / (1 - w)),
        constants={alpha0: Rational(2)},
        w0=HALF,
        cut=Rational(14, 25),
        spoilt=(
            "for the prior Beta(w, w)",
            Family("symmetric", BERNOULLI_BETA.component, laws.beta(w, w), OPEN_UNIT),
        ),
    )
)

uniform = _claims(
    Example(
        "example-2.4",
        "X is uniform on (0, theta), and theta is gamma with the shape 2 and the scale 1/w.",
        UNIFORM_GAMMA,
        marginal=w * exp(-w * x),
        rule=x + 1 / w,
        envelope=1 / w**2,
        divergence=w / w0 - 1 - log(w / w0),
        constants={a: Rational(1)},
        w0=Rational(2),
        cut=Rational(1),
        spoilt=("for all w > 0", replace(UNIFORM_GAMMA, omega=Interval.open(0, oo), constants={})),
    )
)
