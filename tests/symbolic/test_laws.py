import pytest
from sympy import Interval, Rational, exp, oo, simplify

from symbolic.families import laws
from symbolic.families.laws import Law
from symbolic.integration.standard_forms import classical
from symbolic.symbols import x

QUARTER = Rational(1, 4)


@pytest.mark.parametrize(
    ("name", "parameters", "mean", "variance", "positive"),
    [
        ("normal", (2, 3), 2, 3, {3}),
        ("gamma", (2, 3), 6, 18, {2, 3}),
        ("exponential", (4,), QUARTER, Rational(1, 16), {1, QUARTER}),
        ("inverse_gamma", (4, 6), 2, 2, {4, 6}),
        ("beta", (3, 4), Rational(3, 7), Rational(3, 98), {3, 4}),
        ("uniform", (1, 7), 4, 3, {6}),
        ("pareto", (3, 2), 3, 3, {3, 2}),
        ("poisson", (3,), 3, 3, {3}),
        ("binomial", (1, QUARTER), QUARTER, Rational(3, 16), {QUARTER, 1 - QUARTER}),
        ("binomial", (4, QUARTER), 1, Rational(3, 4), {QUARTER, 1 - QUARTER}),
        ("geometric", (QUARTER,), 3, 12, {QUARTER, 1 - QUARTER}),
    ],
)
def test_mass_moments_and_conditions(name, parameters, mean, variance, positive):
    law = getattr(laws, name)(*parameters)
    kernel = classical(law.formula(x), x, law.support, law.discrete)
    assert (simplify(kernel.mass), kernel.moment(1), kernel.moment(2) - mean**2) == (1, mean, variance)
    assert set(law.positive) == positive


@pytest.mark.parametrize(
    ("given", "values"),
    [
        (Interval.Ropen(0, 2), Interval(0, 1)),
        (Interval.open(0, oo), Interval(1, oo)),
        (Interval(Rational(1, 2), Rational(7, 2)), Interval(1, 3)),
        (Interval.open(Rational(1, 2), Rational(7, 2)), Interval(1, 3)),
    ],
)
def test_a_discrete_law_has_just_the_integers_of_its_support(given, values):
    assert Law(exp, given, discrete=True).support == values
    assert Law(exp, given).support == given
