"""A statement's term says what its formula says to a reader, or the statement is refused."""

import pytest
from sympy import (
    Derivative,
    Eq,
    Ge,
    Implies,
    Integral,
    Interval,
    Lambda,
    Limit,
    Not,
    Piecewise,
    Rational,
    Symbol,
    binomial,
    exp,
    factorial,
    gamma,
    oo,
    symbols,
)

from symbolic.algebra.domains import Domain
from verify.tactics.language import Exists, Finite, ForAll, Lebesgue, Mean, Same
from verify.tactics.proof import prove
from verify.tactics.quantities import define
from verify.tactics.translation import Untranslatable, statement_of, term_of

x, t = symbols("x t", real=True)
n, k = symbols("n k", integer=True)
other_x, even = Symbol("x", positive=True), Symbol("k", even=True)
BELOW_ZERO = {x: Interval.open(-1, 0)}
DIVERGENT = Mean(1 / t, t, Lebesgue(0, 1))
hidden = define("hidden", [t], gamma(t))

FALSE_TO_A_READER = [
    (Implies(gamma(x) < 0, x > 100), BELOW_ZERO),
    (Implies(hidden(x) < 0, x > 100), BELOW_ZERO),
    (Not(Finite(factorial(x - 1))), BELOW_ZERO),
    (Same(gamma(x), gamma(x - 1)), BELOW_ZERO),
    (Eq(Piecewise((1, gamma(x) < 0), (0, True)), 0), BELOW_ZERO),
    (Not(Exists(x, gamma(x) < 0)), {}),
    (Not(Finite(Mean(gamma(t - 1), t, Lebesgue(Rational(1, 3), Rational(1, 2))))), {}),
    (Implies(Eq(binomial(n, k), 0), k > 100), {n: Interval(1, 2), k: Interval(3, 4)}),
    (other_x > x + 5, {x: Interval(-2, -1)}),
    (Eq(Integral(x * other_x, (x, 0, 1)), Rational(1, 3)), {}),
    (Eq(Mean(x * other_x, x, Lebesgue(0, 1)), Rational(1, 3)), {}),
    (Eq(Limit(x + other_x, x, 0), 0), {}),
    (Eq(Derivative(x + other_x, x), 2), {}),
    (ForAll(other_x, x > 0), {}),
    (Exists(even, (even > 0) & (even < 2)), {}),
    (Ge(DIVERGENT - DIVERGENT, 0), {}),
]


@pytest.mark.parametrize(("formula", "domain"), FALSE_TO_A_READER, ids=str)
def test_a_formula_whose_term_would_say_less_is_refused(formula, domain):
    with pytest.raises(Untranslatable):
        statement_of([formula], Domain(domain))


@pytest.mark.parametrize("expression", [Lambda(x, x + other_x), Derivative(exp(x), (x, n))], ids=str)
def test_an_expression_with_no_faithful_term_is_refused(expression):
    with pytest.raises(Untranslatable):
        term_of(expression)


def test_gamma_may_stand_in_a_hypothesis_where_its_argument_is_positive():
    prove([Implies(gamma(x + 1) < 0, x > 100)], Domain(BELOW_ZERO))
    prove([Implies((x > 0) & (gamma(x) < 0), x > 100)], Domain())


def test_a_mean_is_not_taken_to_be_finite():
    for quantity in (DIVERGENT, define("divergent", [], DIVERGENT)()):
        assert term_of(quantity < oo) is term_of(Finite(quantity))
