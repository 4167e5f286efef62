"""Li (1981), Chapter II: Theorem 2.4 joined to each of the other three."""

from typing import Any

from sympy import Basic, Lambda

from symbolic.symbols import n, theta, x
from verify.claims.li1981.chapter2.analysis import i, size
from verify.claims.li1981.chapter2.bayes_rule import weak_consistency
from verify.claims.li1981.chapter2.bounded_loss import (
    BAYES_RULES,
    BOUNDED,
    CONTINUOUS,
    OPTIMAL,
    TRUE_W,
    d0,
    theorem_2_1,
)
from verify.claims.li1981.chapter2.consistency import LEARNING, theorem_2_4
from verify.claims.li1981.chapter2.excess_risk import LINEAR, SQUARED, Loss, actions, cut
from verify.claims.li1981.chapter2.model import (
    B,
    L,
    Lambda_,
    M,
    Omega,
    P,
    X,
    Y,
    condition,
    d,
    f,
    family,
    given,
    h,
    mu,
    posteriors,
    psi,
    r,
    s,
    t,
    w,
    w0,
    y,
)
from verify.claims.li1981.chapter2.posterior_mean import phi, rule
from verify.claims.li1981.chapter2.sampling_model import REGULAR, is_posterior, laws_of_s, true_law_of_s
from verify.claims.li1981.chapter2.unbounded_loss import (
    OBSERVED,
    hypotheses_of,
    optimal,
    theorem_2_2,
    theorem_2_3,
)
from verify.ledger.claim import Claim, claim
from verify.tactics.language import All, Measure
from verify.tactics.proof import Proof

_SETTING = [laws_of_s, X(n, s), L(n, s, w), Lambda_, w0]
_TRUE = {P: true_law_of_s}
_ALONG = Measure("Lambdahat", n, Y(n, s), X(n, s))

is_optimal_if_bounded = condition(
    "optimal for bounded loss",
    [family, h(x, w), mu, Omega, *_SETTING, posteriors, r(theta, d), M, t(n, s), d0],
    given(
        LEARNING,
        is_posterior(posteriors, Lambda_, L, Omega),
        BOUNDED,
        BAYES_RULES,
        then=OPTIMAL.xreplace(_TRUE),
    ),
    "If the risks are bounded and w0 is in the support of Lambda, the risk at w0 of the Bayes rule"
    " against the"
    " posterior mixture of the first n observations tends to the envelope.",
    shown=4,
)


def _optimality(name: str, chosen: Loss, *more: Basic) -> Any:
    return condition(
        f"optimal for {name}",
        [
            family,
            h(x, w),
            mu,
            Omega,
            f(x, theta),
            rule(x, w),
            *_SETTING,
            Measure("Lambdahat", n, y, x),
            Y(n, s),
            *more,
        ],
        given(
            *chosen.needs,
            LEARNING,
            is_posterior(_ALONG, Lambda_, L, Omega),
            OBSERVED.xreplace(_TRUE),
            then=optimal(chosen).xreplace(_TRUE),
        ),
        f"Under {name}, if w0 is in the support of Lambda, the risk at w0 of the rule (2.11) tends to"
        " the envelope.",
        shown=6,
    )


is_optimal_if_squared = _optimality("squared error", SQUARED)
is_optimal_if_linear = _optimality("linear loss", LINEAR, cut(i), actions)


def _suits(name: str, number: str, chosen: Loss, *more: Basic) -> Any:
    return condition(
        f"suits {name}",
        [family, h(x, w), mu, Omega, f(x, theta), rule(x, w), phi(i, x), psi(i, w), size, B, w0, *more],
        given(TRUE_W, *chosen.needs, then=All(*hypotheses_of(chosen))),
        f"The hypotheses of Theorem {number} at w0: the Bayes rule has the form (2.12), with each"
        " psi_i bounded"
        f" and continuous and each phi_i {'square ' * (chosen.power - 1)}integrable, and the envelope"
        " is finite.",
        shown=10,
    )


SUITS = {2: _suits("squared error", "2.2", SQUARED), 1: _suits("linear loss", "2.3", LINEAR, cut(i), actions)}
"""By the power of the error."""


def as_named(condition: Any, *first: Any) -> Basic:
    """The condition at these first arguments, with the others left arbitrary."""
    return condition(*first, *condition.parameters[len(first) :])


def _consistent(q: Proof, laws: Basic) -> None:
    chosen = {"Lambdahat": Lambda((n, s), laws)}
    q.use(theorem_2_4.at(**chosen), "Theorem 2.4 gives (A)")
    q.use(weak_consistency.at(P=true_law_of_s, **chosen), "And so (A-)")


@claim(
    "theorem-2.1/consistent",
    "Under the hypotheses of Theorems 2.1 and 2.4, the rule (2.2) is asymptotically optimal on the support of"
    " Lambda, for any bounded loss.",
    given(REGULAR, CONTINUOUS, then=as_named(is_optimal_if_bounded)),
    expect="reduced",
)
def bounded_is_optimal(p: Proof) -> None:
    with p.granting() as q:
        _consistent(q, posteriors)
        q.use(theorem_2_1.at(P=true_law_of_s), "Theorem 2.1")


def _joined(id: str, name: str, chosen: Loss, result: Claim, is_optimal: Any) -> Claim:
    number = id.removeprefix("theorem-")

    @claim(
        f"{id}/consistent",
        f"Under the hypotheses of Theorems {number} and 2.4, the rule (2.11) is asymptotically optimal on the"
        f" support of Lambda, under {name}.",
        given(REGULAR, as_named(SUITS[chosen.power]), then=as_named(is_optimal)),
        expect="reduced",
    )
    def is_optimal_on_support(p: Proof) -> None:
        with p.granting() as q:
            q.use(q.recall(p.formula.args[0].args[1]))
            _consistent(q, _ALONG)
            q.use(result.at(P=true_law_of_s), f"Theorem {number}")

    return is_optimal_on_support


squared_is_optimal = _joined("theorem-2.2", "squared error", SQUARED, theorem_2_2, is_optimal_if_squared)
linear_is_optimal = _joined("theorem-2.3", "linear loss", LINEAR, theorem_2_3, is_optimal_if_linear)
