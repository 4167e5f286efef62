"""Laws written with binomial coefficients, rising factorials and beta functions."""

import pytest
import sympy
from sympy import Interval, Rational, Symbol, binomial, factorial, oo, rf

from symbolic.symbols import x
from verify import Family, Law, hypotheses, laws, theta, w

COUNTS, r = Interval(0, oo), Symbol("r", positive=True)


def family(component, prior=None):
    return Family("counts", component, prior or laws.beta(3, w), Interval(1, 2), {r: Interval.open(0, oo)})


@pytest.mark.parametrize(
    "coefficient",
    [
        lambda k: binomial(k + r - 1, k),
        lambda k: binomial(k + r - 1, r - 1),
        lambda k: rf(r, k) / factorial(k),
        lambda k: (-1) ** k * binomial(-r, k),
        lambda k: 1 / ((k + r) * sympy.beta(r, k + 1)),
    ],
    ids=range(5),
)
def test_every_spelling_has_the_beta_negative_binomial_marginal(coefficient):
    made = family(Law(lambda k: coefficient(k) * theta**r * (1 - theta) ** k, COUNTS, discrete=True))
    # At r = 2 and w = 1, h(x) = (x + 1) B(5, x + 1) / B(3, 1).
    assert made.marginal.subs({r: 2, w: 1, x: 2}) == Rational(3, 35)
    assert sympy.simplify(made.bayes_rule - (r + 3) / (r + 3 + w + x)) == 0


def test_every_hypothesis_is_decided():
    written = Law(lambda k: binomial(k + r - 1, k) * theta**r * (1 - theta) ** k, COUNTS, discrete=True)
    for component in (written, laws.negative_binomial(r, theta)):
        answers = hypotheses(family(component)).answers
        assert {name for name, answer in answers.items() if answer} == {
            "density",
            "identifiable",
            "information",
        }
