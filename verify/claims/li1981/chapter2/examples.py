"""Li (1981), Examples 2.1 to 2.4: their marginals, Bayes rules and information numbers."""

from contextlib import nullcontext

from sympy import Abs, Eq, Expr, Interval, Lambda, Symbol, log, oo, pi, simplify, sqrt, true

from symbolic.examples import alpha0
from symbolic.symbols import theta, x
from verify.claims.li1981.chapter2.analysis import k
from verify.claims.li1981.chapter2.example_families import (
    LINE,
    Example,
    bernoulli,
    example_of,
    normal,
    poisson,
)
from verify.claims.li1981.chapter2.excess_risk import marginal_law
from verify.claims.li1981.chapter2.model import f, marginal, on, risk_of, w, w0, weighted
from verify.claims.li1981.chapter2.sampling_model import K
from verify.ledger.claim import Claim, claim
from verify.tactics.language import Counting, IsProbability, Mean, Same
from verify.tactics.lemmas import Lemma, law
from verify.tactics.proof import Proof

_EACH = [
    example_of("example-2.1"),
    example_of("example-2.2"),
    example_of("example-2.3"),
    example_of("example-2.4"),
]
_CAVEAT = (
    " Only these formulas are claimed here, and not the whole example as printed: its sentence on the prior's"
    " density is false at w = 1 (see example-2.1/density)."
)


def _formulas(example: Example) -> Claim:
    values = (-oo, oo) if example.base == LINE else example.base.args
    discrete = isinstance(example.base, Counting)
    point = Symbol("x", integer=True) if discrete else x
    marginal, rule = example.h(x, w), example.d(x, w)

    @claim(
        example.id,
        f"{example.says} Its marginal density and its component Bayes rule are as follows."
        + (_CAVEAT if example is normal else ""),
        [
            Eq(*(side.subs(x, point) for side in sides))
            for sides in ((marginal, example.marginal), (rule, example.rule))
        ],
        {**example.domain(w), point: Interval(*values) if discrete else Interval.open(*values)},
        expect="proved",
        reading="legible" if example.legible else "partial",
    )
    def marginal_and_rule(p: Proof) -> None:
        for case in example.cases or [true]:
            with p.suppose(case) if example.cases else nullcontext(p) as q:
                if case == Eq(w, 1):
                    for value in (1, theta):
                        q.use(law("point mass", m=0, v=(1 - w) / w, f=Lambda(theta, value * example.density)))
                if example is bernoulli:
                    _at_one_toss(q, case.rhs)
                q.have(Eq(marginal, example.marginal), "Integrate theta out", by=example.h)
                q.have(Eq(rule, example.rule), "The posterior mean (2.10)", by=example.d)

    return marginal_and_rule


def _at_one_toss(q: Proof, value: Expr) -> None:
    q.use(q.recall(Eq(bernoulli.marginal, bernoulli.marginal.subs(x, value))))


formulas = [_formulas(example) for example in _EACH]


def _envelope(example: Example) -> Claim:
    @claim(
        f"{example.id}/envelope",
        "The Bayes envelope under squared error, which the thesis does not print.",
        Eq(example.R(w), example.envelope),
        example.domain(w),
        expect="proved",
    )
    def bayes_envelope(p: Proof) -> None:
        p.chain(
            example.R(w),
            (
                "=",
                risk_of((example.rule - theta) ** 2, example.density, example.base, example.prior),
                "The risk of the Bayes rule",
                example.R,
                formulas[example.place],
            ),
            ("=", example.envelope, "Average over x, and then over theta"),
        )

    return bayes_envelope


@claim(
    "example-2.2/coefficient",
    "The logarithm of the coefficient in the marginal grows no faster than x, which keeps K finite.",
    Abs(log(poisson.exponential[3].subs(x, k))) <= k * (alpha0 + 1 / alpha0),
    expect="proved",
)
def coefficient_is_tame(p: Proof) -> None:
    j = Symbol("j", integer=True, nonnegative=True)
    with p.inducting(p.formula.subs(k, j), j) as q:
        for ratio in ((alpha0 + j) / (j + 1), (j + 1) / (alpha0 + j)):
            q.use(law("log is below its tangent", a=ratio))
            q.have(log(ratio) <= alpha0 + 1 / alpha0, "The ratio of two coefficients is bounded")
    p.use(q.result.at(k))


def _information(example: Example) -> Claim:
    true_marginal = example.marginal.subs(w, w0)
    printed = [Eq(example.K(), log(sqrt(w / (2 * pi))) - w / (2 * w0))] if example is normal else []

    @claim(
        f"{example.id}/information",
        "K(w, w0) is finite, and gives this Kullback-Leibler divergence, which is continuous in w.",
        [Eq(example.K(w0) - example.K(), example.divergence), *printed],
        example.domain(w, w0),
        expect="proved",
        reading="reconstructed" if printed else "legible",
    )
    def divergence(p: Proof) -> None:
        scale, rate, statistic, rest = example.exponential
        free_of_w = Mean(log(rest) * true_marginal, x, example.base)
        if example is poisson:
            most = x * (alpha0 + 1 / alpha0) * true_marginal
            with p.establishing(
                law(
                    "domination where defined",
                    M=example.base,
                    g=Lambda(x, free_of_w.args[0]),
                    h=Lambda(x, most),
                ),
                x,
                reason="The part that is free of w is finite",
            ) as q:
                q.use(coefficient_is_tame.at(k=x))
        mean = Mean(statistic * true_marginal, x, example.base)
        p.have(Eq(Mean(true_marginal, x, example.base), 1), "The marginal has mass 1")
        p.have(Eq(mean, mean_of(example, w0)), "The mean of T")
        for at in (w0, w):
            integrand = log(example.h(x, at))
            p.use(under_marginal(example, integrand))
            with p.showing(on(example.base, x, Eq(integrand, log(example.marginal.subs(w, at)))), x) as q:
                q.use(formulas[example.place].at(w=at))
            terms = {"c1": log(scale.subs(w, at)), "f1": Lambda(x, true_marginal)}
            terms |= {"c2": rate.subs(w, at), "f2": Lambda(x, mean.args[0])}
            terms |= {"c3": 1, "f3": Lambda(x, free_of_w.args[0])} if rest != 1 else {}
            p.use(
                law(
                    "linearity",
                    len(terms) // 2,
                    M=example.base,
                    g=Lambda(x, integrand * true_marginal),
                    **terms,
                )
            )
            value = log(scale) + rate * mean_of(example, w0) + (free_of_w if rest != 1 else 0)
            p.have(Eq(example.K(at), value.subs(w, at)), "The mean of log h, term by term", by=K)

    return divergence


def mean_of(example: Example, at: Expr) -> Expr:
    """That of T, which in an exponential family is minus the slope of log c in Q."""
    scale, rate, _, _ = example.exponential
    return simplify(-log(scale).diff(w) / rate.diff(w)).subs(w, at)


def under_marginal(example: Example, value: Expr) -> Lemma:
    """A mean under the marginal at w0, as an integral against its closed form."""
    return marginals[example.place].at(f=Lambda(x, value))


def _marginal(example: Example) -> Claim:
    law_of_x, closed = marginal(example.h(x, w0), example.base), example.marginal.subs(w, w0)

    @claim(
        f"{example.id}/marginal",
        "The marginal density is positive, and a mean under the marginal law is an integral against it.",
        [
            on(example.base, x, Eq(example.h(x, w0), closed), example.h(x, w0) > 0),
            Same(Mean(f(x), x, law_of_x), Mean(f(x) * closed, x, example.base)),
            Eq(Mean(example.h(x, w0), x, example.base), 1),
            IsProbability(law_of_x),
        ],
        example.domain(w0),
        expect="proved",
    )
    def marginal_means(p: Proof) -> None:
        with p.showing(p.formula, x) as q:
            q.use(formulas[example.place].at(w=w0))
        p.use(law("weighted", M=example.base, h=Lambda(x, example.h(x, w0)), f=Lambda(x, f(x))))
        p.use(
            law(
                "integrands agree",
                M=example.base,
                f=Lambda(x, weighted(f(x), example.h(x, w0))),
                g=Lambda(x, f(x) * closed),
            )
        )
        p.have(p.formulas[2], "It has mass 1")
        p.use(marginal_law.at(h=Lambda(x, example.h(x, w0)), mu=example.base))

    return marginal_means


marginals = [_marginal(example) for example in _EACH]
envelopes = [_envelope(example) for example in _EACH]
divergences = [_information(example) for example in _EACH]
