from decimal import Decimal

import pytest
import sympy
from flint import arb, ctx
from sympy import Rational

from symbolic.symbols import x
from verify.interval.balls import ball, decimal_bounds, power

ONE_ARGUMENT = [
    "Abs",
    "exp",
    "log",
    "sin",
    "cos",
    "tanh",
    "erf",
    "erfc",
    "gamma",
    "loggamma",
    "factorial",
    "sqrt",
]


@pytest.mark.parametrize(
    "expression",
    [
        *(getattr(sympy, name)(x) for name in ONE_ARGUMENT),
        *(getattr(sympy, name)(x) for name in ("tan", "atan", "sinh", "cosh", "floor", "ceiling", "zeta")),
        sympy.zeta(x, Rational(5, 3)),
        *(
            function(Rational(5, 3), x)
            for function in (sympy.lowergamma, sympy.uppergamma, sympy.Min, sympy.Max)
        ),
        sympy.pi * x**-3 + sympy.E * x**6 + sympy.EulerGamma,
    ],
)
def test_a_ball_is_tight_around_sympys_value(expression):
    with ctx.workprec(100):
        found = ball(expression, {x: ball(Rational(7, 3))})
        assert found.rel_accuracy_bits() > 80
        assert abs(found - arb(str(expression.subs(x, Rational(7, 3)).n(40)))) < 1e-22


@pytest.mark.parametrize("expression", [x, sympy.I, sympy.sec(3), sympy.log(Rational(-1), evaluate=False)])
def test_what_has_no_enclosure_is_nan(expression):
    assert ball(expression).is_nan()


@pytest.mark.parametrize("function", [sympy.tanh, sympy.sin, sympy.erf, lambda value: sympy.exp(-value)])
def test_a_bounded_function_of_a_pole_is_nan(function):
    assert ball(function(sympy.loggamma(x)), {x: arb(0)}).is_nan()
    assert ball(function(x), {x: arb("inf")}).is_nan()


def test_a_power_of_a_ball_around_zero():
    assert power(arb(0, 1), 2).is_finite() and power(arb(0, 1), 2).contains(1)
    assert [power(arb(2), exponent) for exponent in (-2, -1, 0, 1, 5)] == [0.25, 0.5, 1, 2, 32]


@pytest.mark.parametrize("sign", [1, -1])
def test_decimal_bounds_round_outward(sign):
    assert sorted(abs(Decimal(end)) for end in decimal_bounds(sign * arb(2) / 3, 3)) == [
        Decimal(".666"),
        Decimal(".667"),
    ]
    lower, upper = map(Decimal, decimal_bounds(arb(sign * 10, 1), 3))
    assert Decimal("-1.1") <= lower - sign * 10 <= -1 and 1 <= upper - sign * 10 <= Decimal("1.1")


def test_decimal_bounds_at_the_extremes():
    assert decimal_bounds(arb("nan"), 5) == ("-inf", "inf")
    assert decimal_bounds(arb(-(10**7)).exp(), 2) == ("1.5e-4342945", "1.6e-4342945")
