"""The theorems whose integrals are nested too deeply for meaning.py, by the reference quadrature."""

from fractions import Fraction

import pytest

from tests.kernel.draws import HALF, x
from verify.kernel import shrinkage
from verify.kernel.notation import function
from verify.kernel.terms import number, substitute, variables
from verify.kernel.theorems import THEOREMS
from verify.reference.terms.evaluation import Evaluator

VALUES = {
    "f": function(x, shrinkage.NONCENTRAL_DENSITY),
    "g": function(x, 2 / (3 + x)),
    "h": function(x, -2 / (3 + x) ** 2),
}
NUMBERS = {"k": 4, "m": Fraction(2, 3), "v": 7, "a": 3 * HALF, "b": 2, "x": 3}


def conclusion(name):
    term = THEOREMS[name].statement.args[1]
    term = substitute(term, {each: VALUES[each.data] for each in variables(term) if each.data in VALUES})
    return substitute(term, {each: number(NUMBERS[each.data]) for each in variables(term)})


@pytest.mark.parametrize(
    "name",
    [
        "Stein's lemma",
        "Stein's identity (empirical Bayes)",
        "Stein's identity (unknown variance)",
        "The posterior mean under a beta prior",
    ],
)
def test_the_conclusion_holds_for_a_smooth_bounded_rule(name):
    truth = Evaluator(digits=15).truth(conclusion(name), {})
    assert truth.holds and truth.digits >= 4
