"""Li (1981), Chapter II: the rule as a posterior mean."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from sympy import Basic, Eq, Expr, Function, Lambda

from symbolic.symbols import theta, x
from verify.claims.li1981.chapter2.analysis import (
    TERMS,
    count_of_terms,
    finite_sum,
    i,
    mean_of_sum,
    posterior_means,
    size,
    summed,
)
from verify.claims.li1981.chapter2.cross_checks import in_finite_models
from verify.claims.li1981.chapter2.model import (
    B,
    G,
    L,
    Lambda_,
    Omega,
    d,
    e,
    f,
    family,
    given,
    h,
    in_Omega,
    mixed,
    on,
    posterior,
    psi,
    rule_of,
    u,
    w,
    w0,
)
from verify.ledger.claim import Statement, claim, definition
from verify.ledger.evidence import Evidence
from verify.reference.finite_models import FiniteModel
from verify.tactics.language import Beta, Finite, Mean, Member, Same
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

rule, phi = Function("d"), Function("phi")
"""The component Bayes rule d_w(x), and its factors in x. Those in w are psi."""
UNIFORMLY = "p, the phi_i and the psi_i do not depend on w"

_bayes_rule = define(
    "d_Bayes",
    [x, G, f(x, theta)],
    rule_of(f(x, theta), G),
    tex="d",
    implicit=[f(x, theta)],
    says="The posterior mean of theta, when x has the density f(x, theta) and theta the prior G.",
)


def _under(prior: Basic, value: Any = 1) -> Mean:
    return Mean(value * f(x, theta), theta, prior)


@claim(
    "2.10/affine",
    "If two losses differ by e + B (theta - d), where d is the posterior mean, their posterior means"
    " differ by e.",
    given(
        Eq(_under(G, theta), d * _under(G)),
        on(G, theta, Eq(u(theta), psi(theta) + e + B * (theta - d)), Finite(f(x, theta))),
        then=Same(_under(G, u(theta)), _under(G, psi(theta)) + e * _under(G)),
    ),
    expect="proved",
    note="Both are multiplied by the marginal density of x, so that it may be 0.",
)
def affine_change(p: Proof) -> None:
    change = (e + B * (theta - d)) * f(x, theta)
    with p.granting() as q:
        terms = {
            "c1": e - B * d,
            "f1": Lambda(theta, f(x, theta)),
            "c2": B,
            "f2": Lambda(theta, theta * f(x, theta)),
        }
        q.use(law("linearity", 2, M=G, g=Lambda(theta, change), **terms), "The mean of the difference")
        parts = psi(theta) * f(x, theta), change
        q.use(law("integrable summand", M=G, f=Lambda(theta, parts[0]), g=Lambda(theta, change)))
        q.use(
            law("integrands agree", M=G, f=Lambda(theta, u(theta) * f(x, theta)), g=Lambda(theta, sum(parts)))
        )


_mean = _bayes_rule(x, G, f)


@claim(
    "2.10",
    "Under squared error the Bayes rule is the posterior mean, wherever that exists: any other action e costs"
    " more, by a square.",
    given(
        on(G, theta, f(x, theta) >= 0),
        Finite(_mean),
        then=Same(
            _under(G, (e - theta) ** 2) / _under(G),
            _under(G, (_mean - theta) ** 2) / _under(G) + (e - _mean) ** 2,
        ),
    ),
    expect="proved",
    reading="partial",
)
def posterior_mean(p: Proof) -> None:
    with p.granting() as q:
        q.have(Eq(_mean, _bayes_rule.body), by=_bayes_rule)
        losses = {"u": Lambda(theta, (e - theta) ** 2), "psi": Lambda(theta, (_mean - theta) ** 2)}
        q.use(affine_change.at(d=_mean, e=(e - _mean) ** 2, B=2 * (_mean - e), **losses), "Expand the square")


def _by_enumeration(_: Statement) -> Iterator[Evidence]:
    def agrees(model: FiniteModel) -> bool:
        return all(
            model.posterior_mean(model.mixture((first, second)), last)
            == sum(
                weight * model.posterior_mean(prior, last)
                for weight, prior in zip(model.posterior((first, second, last)), model.priors, strict=True)
            )
            for first, second, last in product((0, 1), repeat=3)
        )

    yield in_finite_models("(2.10) for the mixture against (2.11)", agrees)


_before, _after = posterior(L, Lambda_), posterior(h(x, w) * L(w), Lambda_)
_each_prior = on(
    Lambda_,
    w,
    L(w) >= 0,
    h(x, w) >= 0,
    Eq(_under(family), h(x, w)),
    Eq(_under(family, theta), rule(x, w) * h(x, w)),
)


@claim(
    "2.11",
    "Under squared error the rule (2.2) is the mean of d_w(X_n) under Lambda_(n+1), the posterior given "
    "all n observations, wherever that rule exists.",
    given(
        _each_prior,
        Mean(L(w), w, Lambda_) > 0,
        Finite(_bayes_rule(x, mixed(_before), f)),
        then=Eq(_bayes_rule(x, mixed(_before), f), Mean(rule(x, w), w, _after)),
    ),
    expect="proved",
    note="Here x is X_n, L(w) the joint density of the past, h(x, w) the marginal density and d(x, w) the"
    " component Bayes rule (2.10).",
    evidence=_by_enumeration,
)
def averaged_rule(p: Proof) -> None:
    mass, joint = Mean(L(w), w, Lambda_), Mean(h(x, w) * L(w), w, Lambda_)
    with p.granting() as q:
        q.have(Eq(p.formula.args[1].lhs, rule_of(f(x, theta), mixed(_before))), "(2.10)", by=_bayes_rule)
        for value, given_w in ((1, h(x, w)), (theta, rule(x, w) * h(x, w))):
            q.use(posterior_means.at(f=Lambda(w, given_w)))
            q.use(law("mixture", M=_before, K=Lambda(w, family), f=Lambda(theta, value * f(x, theta))))
            q.chain(
                _under(mixed(_before), value),
                ("=", Mean(_under(family, value), w, _before), "Fubini"),
                ("=", Mean(given_w, w, _before), "For each w"),
                ("=", Mean(given_w * L(w), w, Lambda_) / mass, "The posterior given the past"),
            )
        q.have(joint >= 0)
        updating = posterior_means.at(f=Lambda(w, rule(x, w)), L=Lambda(w, h(x, w) * L(w)))
        q.use(updating, "The density of the past cancels")


factors = summed(phi(i, x) * psi(i, w))

factorised = definition(
    "2.12",
    f"The hypothesis that the component Bayes rule is a finite sum of products, in which {UNIFORMLY}.",
    Eq(rule(x, w), factors),
    reading="partial",
)


def error(law: Basic) -> Expr:
    """That of the posterior mean of psi_i."""
    return Mean(psi(i, w), w, law) - psi(i, w0)


@claim(
    "2.13",
    "The rule (2.11) misses d_w0(X_n) by the sum over i of phi_i(X_n) times the error in the posterior "
    "mean of psi_i.",
    given(
        on(Lambda_, w, Omega),
        Member("Omega", w0),
        in_Omega(w, Eq(rule(x, w), factors)),
        on(TERMS, i, Finite(phi(i, x) * error(Lambda_))),
        then=Eq(Mean(rule(x, w), w, Lambda_) - rule(x, w0), summed(phi(i, x) * error(Lambda_))),
    ),
    expect="proved",
    reading="partial",
    examples=[
        {
            rule(x, w): Lambda((x, w), summed(x**i * w**i)),
            phi(i, x): Lambda((i, x), x**i),
            psi(i, w): Lambda((i, w), w**i),
            Omega: Lambda(w, w > 0),
            Lambda_: Beta(2, 3),
        }
    ],
    note="Lambda is any law of w, such as the posterior given all n observations.",
)
def error_of_rule(p: Proof) -> None:
    term, estimate = phi(i, x) * psi(i, w), phi(i, x) * Mean(psi(i, w), w, Lambda_)
    with p.granting() as q:
        q.use(q.recall(p.formula.args[0].args[2]).at(w0))
        with q.showing(
            on(TERMS, i, Eq(Mean(term, w, Lambda_), estimate)), i, reason="phi_i is free of w"
        ) as b:
            b.use(b.recall(p.formula.args[0].args[3]).at(i))
        q.use(mean_of_sum.at(mu=Lambda_, F=Lambda((i, w), term)))
        q.chain(
            Mean(rule(x, w), w, Lambda_),
            ("=", Mean(factors, w, Lambda_), "(2.12)"),
            ("=", summed(Mean(term, w, Lambda_)), "Term by term"),
            ("=", summed(estimate), "As above"),
        )
        q.use(finite_sum.at(f=Lambda(i, estimate)))
        terms = {"c1": 1, "f1": Lambda(i, estimate), "c2": -1, "f2": Lambda(i, phi(i, x) * psi(i, w0))}
        q.use(law("linearity", 2, M=TERMS, g=Lambda(i, phi(i, x) * error(Lambda_)), **terms), "Subtract")


estimated = definition(
    "2.14",
    "psi_hat_i is the mean of psi_i(w) under Lambda_(n+1).",
    Mean(psi(i, w), w, _after),
)


@claim(
    "2.15",
    "The square of the error (2.13) is at most p times the sum of the squares of its p terms f(i).",
    given(on(TERMS, i, Finite(f(i))), then=summed(f(i)) ** 2 <= size * summed(f(i) ** 2)),
    expect="proved",
    reading="partial",
)
def cauchy_schwarz(p: Proof) -> None:
    centre = summed(f(i)) / size
    spread = Lambda(i, (f(i) - centre) ** 2)
    with p.granting() as q:
        q.use(count_of_terms)
        for power in (1, 2):
            q.use(finite_sum.at(f=Lambda(i, f(i) ** power)))
        terms = {"c1": 1, "f1": Lambda(i, f(i) ** 2), "c2": -2 * centre, "f2": Lambda(i, f(i))}
        expanded = law("linearity", 3, M=TERMS, g=spread, c3=centre**2, f3=Lambda(i, 1), **terms)
        q.use(expanded, "The sum of squares about the mean")
        q.have(Eq(summed(0), 0))
        q.use(law("order", M=TERMS, f=Lambda(i, 0), g=spread), "It is not negative")
