"""The Bayes rules and Kullback-Leibler numbers of the four examples, from the formulas that SymPy derives."""

from collections.abc import Callable, Iterator
from itertools import product
from math import e, inf
from typing import Any

from flint import arb
from sympy import Expr, Sum

from symbolic.examples import EXAMPLES, alpha0
from symbolic.families.family import Family
from symbolic.symbols import x
from verify.guard.cases import ORDINARY, Case, Suite, certified
from verify.guard.properties import bounded, monotone
from verify.interval.balls import ball
from verify.reference.negative_binomial import mean_log_gamma_ratio

Points = dict[str, tuple[Any, ...]]
"""The values of one argument, by region."""

_UNIT: Points = {ORDINARY: (0.1, 0.25, 0.5, 0.9), "small-w": (1e-12, 1e-100), "w-near-1": (0.999999,)}
_W: dict[str, Points] = {
    "normal": _UNIT | {"w-near-1": (0.999999, 1.0)},
    "poisson-gamma": _UNIT,
    "bernoulli-beta": _UNIT,
    # K(e, e) is zero.
    "uniform-gamma": {
        ORDINARY: (0.1, 0.5, 1.0, 7.0),
        "small-w": (1e-100,),
        "large-w": (1e100,),
        "zero-K": (e,),
    },
}
_X: dict[str, Points] = {
    "normal": {ORDINARY: (-3.0, 0.0, 0.5, 2.0), "large-x": (1e150,), "underflow": (1e-305,)},
    "poisson-gamma": {ORDINARY: (0, 1, 2, 17), "large-x": (200, 1_000_000)},
    "bernoulli-beta": {ORDINARY: (0, 1)},
    "uniform-gamma": {ORDINARY: (0.1, 1.0, 2.5, 20.0), "large-x": (1e4, 1e150), "small-x": (1e-300,)},
}
_SHAPES: Points = {ORDINARY: (1.0, 2.5), "extreme-alpha0": (0.01, 50.0)}


def bayes_rule(name: str) -> Suite:
    family = EXAMPLES[name]
    cases = _cases(family, family.bayes_rule, {"x": _X[name], "w": _W[name]})
    return Suite(cases, monotone("monotonicity: never falls as x grows", "x", lambda *_: 1))


def information(name: str) -> Suite:
    family = EXAMPLES[name]
    peaks = monotone("Gibbs: rises with w up to w0, and falls beyond", "w", _towards_the_truth)
    return Suite(_cases(family, family.information, _pairs(family)), peaks)


def divergence(name: str) -> Suite:
    family = EXAMPLES[name]
    positive = bounded("Gibbs: never negative", lambda **_: [(0, inf)])
    return Suite(_cases(family, family.divergence, _pairs(family)), positive)


def _towards_the_truth(first: Case, second: Case) -> int:
    truth = first.inputs["w0"]
    return (second.inputs["w"] <= truth) - (first.inputs["w"] >= truth)


def _pairs(family: Family) -> dict[str, Points]:
    values = _W[family.name]
    # A series for K has about 1/(1 - w0) terms, too many for anyone's code near 1.
    summable = {region: ws for region, ws in values.items() if region != "w-near-1"}
    return {"w": values, "w0": summable if family.information.has(Sum) else values}


def _cases(family: Family, formula: Expr, axes: dict[str, Points]) -> Iterator[Case]:
    """Every combination of the values, under the region of its first extreme one."""
    axes = axes | ({"alpha0": _SHAPES} if alpha0 in family.constants else {})
    reference = _reference(family, formula)
    labelled = ([(region, v) for region, values in axis.items() for v in values] for axis in axes.values())
    for point in product(*labelled):
        region = next((region for region, _ in point if region != ORDINARY), ORDINARY)
        yield certified(region, dict(zip(axes, (v for _, v in point), strict=True)), reference, blur=True)


def _reference(family: Family, formula: Expr) -> Callable[..., list[arb]]:
    symbols = {"x": x, "w": family.w, "w0": family.w0, "alpha0": alpha0}
    series = formula.atoms(Sum)  # only Example 2.2 has one

    def reference(**inputs: arb) -> list[arb]:
        at = {symbols[name]: arb(value) for name, value in inputs.items()}
        return [
            ball(formula, at | {term: mean_log_gamma_ratio(at[alpha0], at[family.w0]) for term in series})
        ]

    return reference
