"""The risks and laws that the kernel's theorems speak of, evaluated as written, against the enclosures."""

from fractions import Fraction

import pytest

import verify
from verify.kernel import shrinkage
from verify.kernel.laws import g, h, k, m, mean, v, x
from verify.kernel.notation import function
from verify.kernel.terms import substitute
from verify.reference.terms.evaluation import Evaluator

RULE = {g: function(x, 2 / (x + 1)), h: function(x, -2 / (x + 1) ** 2)}
RISKS = {
    "normal means": lambda: verify.compound_risk("2/(S+1)", 4, 0.25, 9),
    "empirical Bayes": lambda: 0.5 + float(verify.excess_risk("2/(S+1)", 4, 0.5, 9)),
    "unknown variance": lambda: verify.compound_risk("2*V/(S+V)", 4, 0.25, 9, df=6),
    "Poisson means": lambda: verify.compound_risk("2/(S+1)", 4, total=0.5, digits=9, model="poisson"),
}


def value(term):
    point = {k: Fraction(4), m: Fraction(1, 2), v: Fraction(6)}
    return float(Evaluator(digits=10).value(substitute(term, RULE), point).ball)


@pytest.mark.parametrize("name", RISKS)
def test_the_unbiased_estimate_has_the_risk_as_its_mean(name):
    model = shrinkage.MODELS[name]
    assert value(1 + mean(model.sure, model.law) / k) == pytest.approx(float(RISKS[name]()), rel=1e-6)


@pytest.mark.parametrize("name", RISKS)
def test_the_definition_is_the_risk(name):
    defined = shrinkage.MODELS[name].risk(function(x, g(x)))
    assert value(defined) == pytest.approx(float(RISKS[name]()), rel=1e-5)
