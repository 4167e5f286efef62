import pytest
from sympy import (
    Abs,
    E,
    FiniteSet,
    Function,
    I,
    Interval,
    Max,
    Min,
    Rational,
    Symbol,
    cos,
    erf,
    erfc,
    exp,
    factorial,
    gamma,
    log,
    oo,
    pi,
    sin,
    sqrt,
    tan,
    tanh,
)

from symbolic.algebra.domains import Domain
from symbolic.algebra.signs import critical_points, is_defined, positivity, sign
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, n, w, x

y, k = Symbol("y", real=True), Symbol("k", integer=True)
tiny = Rational(1, 10**30)
closed, opened, line = Interval(0, 1), Interval.open(0, 1), Interval(-oo, oo)


def found(expression, ranges):
    result = sign(expression, Domain(ranges))
    return result and {1: ">", -1: "<", 0: "="}[result.direction] + ("" if result.strict else "=")


@pytest.mark.parametrize(
    ("expression", "ranges", "expected"),
    [
        (x, {x: closed}, ">="),
        (x, {x: opened}, ">"),
        (x - 1, {x: closed}, "<="),
        (x - 1, {x: Interval.Ropen(0, 1)}, "<"),
        (x, {x: Interval(-1, 1)}, None),
        (-3 * x / (x - 2), {x: opened}, ">"),
        (Rational(1, 2) * x, {x: opened}, ">"),
        ((x - 2) ** 2 * (x - 3) ** 3, {x: opened}, "<"),
        (x**2, {x: line}, ">="),
        (x**3, {x: line}, None),
        (-((x - y) ** 2), {}, "<="),
        ((x + 1) ** 2 - x**2 - 2 * x - 1, {}, "=="),
        (x - 1, {x: FiniteSet(1)}, "=="),
        (x - 1, {x: FiniteSet(1, 2)}, ">="),
        (x - 1, {x: FiniteSet(0, 1)}, "<="),
        (x - 1, {x: FiniteSet(0, 2)}, None),
        (x + y, {x: closed, y: closed}, ">="),
        (x + y, {x: Interval(0, oo), y: Interval(0, oo)}, ">="),
        (x + y, {x: Interval(0, oo), y: Interval.open(0, oo)}, ">"),
        (x * y + y**2 + x, {x: Interval(0, oo), y: Interval(0, oo)}, ">="),
        (y - x, {x: line, y: Interval.open(x, oo)}, ">"),
        (x * y - 1, {x: Interval.open(-oo, 0), y: Interval.open(1 / x, oo)}, "<"),
        (x * y - 1, {x: line, y: Interval.open(1 / (x - 7), oo)}, None),
        # Sturm
        ((x - Rational(1, 3)) ** 2 + tiny, {x: line}, ">"),
        ((x - Rational(1, 3)) ** 2 - tiny / 3, {x: line}, None),
        (-(x**4) + x - 1, {x: line}, "<"),
        (x**2 - x + y, {x: Interval(0, oo), y: FiniteSet(Rational(1, 4))}, ">="),
        (x**3 - x**2 + x + y, {x: Interval(0, oo), y: FiniteSet(0)}, ">="),
        (x**3 - x**2 + x + y, {x: Interval.open(0, oo), y: FiniteSet(0)}, ">"),
        (x**2 - 2 * x + y, {x: Interval(0, oo), y: FiniteSet(1)}, ">="),
        ((x - 7) ** 3 + y, {x: Interval(0, oo), y: FiniteSet(0)}, None),
        ((x - 7) ** 4 + y, {x: Interval(0, oo), y: FiniteSet(0)}, ">="),
        ((3 * x - 7) ** 2 + y, {x: Interval(0, oo), y: FiniteSet(0)}, ">="),
        (x**2 - x + 1 - y, {x: Interval(0, oo), y: Interval(0, oo)}, None),
        # Cutting
        (x**2 - x, {x: FiniteSet(Rational(-1, 2), 2)}, ">"),
        (k**2 - 5 * k + Rational(31, 5), {k: Interval(0, oo)}, ">"),
        (x**2 - 5 * x + Rational(31, 5), {x: Interval(0, oo)}, None),
        (k**2 - 61 * k + Rational(1859, 2), {k: Interval(0, oo)}, None),
        (x**2 - x * y + y**2 + 1, {x: Interval(0, 3), y: Interval(0, 3)}, ">"),
        ((x**2 - x * y + y**2 + 1) ** 3, {x: Interval(0, 3), y: Interval(0, 3)}, ">"),
        (y - x, {x: Interval(1, 2), y: Interval(5 / (x / 3 + 1) + 1, oo)}, ">"),
        # Functions and constants
        (pi - 3, {}, ">"),
        (pi - Rational(22, 7), {}, "<"),
        (pi - Rational(314159265, 10**8), {}, None),
        (pi - Rational(314159266, 10**8), {}, None),
        (E - Rational(2718, 1000), {}, ">"),
        (E - Rational(2719, 1000), {}, "<"),
        (E - Rational(271828182, 10**8), {}, None),
        (E - Rational(271828183, 10**8), {}, None),
        (exp(x), {}, ">"),
        (exp(x) - 1, {}, None),
        (exp(x) - Rational(1, 100), {x: Interval(-oo, 0)}, None),
        (exp(x) - 1, {x: closed}, ">="),
        (exp(x) - 1, {x: opened}, ">"),
        (exp(x) - Rational(11, 10), {x: opened}, None),
        (exp(-x) - 1, {x: closed}, "<="),
        (exp(-x) - 1, {x: opened}, "<"),
        (exp(-x), {x: closed}, ">"),
        (log(w), {}, None),
        (log(w) + 100, {w: opened}, None),
        (log(w), {w: opened}, "<"),
        (log(w), {w: Interval.Lopen(0, 1)}, "<="),
        (log(w), {w: Interval.open(1, 2)}, ">"),
        (log(w), {w: Interval(1, 2)}, ">="),
        (log(w) - Rational(1, 2), {w: Interval(1, 2)}, None),
        (Abs(x), {}, ">="),
        (Abs(x) - Rational(1, 2), {}, None),
        (sqrt(x), {x: closed}, ">="),
        (sqrt(x) - Rational(1, 2), {x: closed}, None),
        (sqrt(x), {x: opened}, ">"),
        (x**k, {x: Interval(-2, -1)}, None),
        (gamma(x), {x: opened}, ">"),
        (gamma(x), {x: Interval.open(-1, 0)}, None),
        (factorial(k), {k: Interval(0, oo)}, ">"),
        (sin(x), {}, None),
        (sin(x) - 1, {}, "<="),
        (cos(x) + 1, {}, ">="),
        (tanh(x) - 1, {}, "<"),
        (erf(x) + 1, {}, ">"),
        (erfc(x) - 2, {}, "<"),
        (erfc(x) - 1, {}, None),
        (Max(x, 1) - 1, {}, ">="),
        (Min(x, 1) - x, {}, "<="),
        (Min(x, 1) - Max(x, 0), {}, "<="),
        (Max(x, 1) - 2, {}, None),
        (Abs(x) - x, {}, ">="),
        (Abs(x) + x, {}, ">="),
        (Abs(x) + 2 * x, {}, None),
        (k**2 - k, {k: Interval(0, oo)}, ">="),
        (k**2 - 2 * k, {k: Interval(0, oo)}, None),
        (x**2 - x, {x: Interval(0, oo)}, None),
        (sin(x) * x, {x: Interval(1, 9)}, None),
        (PosteriorMean(2, S), {}, ">"),
        (PosteriorMean(2, S) - 1, {}, "<"),
        (PosteriorMean(2, S) - Rational(1, 2), {}, None),
        (x - 3, {x: Interval(sqrt(2), 2)}, None),
    ],
)
def test_signs(expression, ranges, expected):
    assert found(expression, ranges) == expected


@pytest.mark.parametrize(
    ("length", "shown"), [(196, "y" * 196 + " + 1"), (197, "y" * 90 + " ... " + "y" * 56 + " + 1")]
)
def test_a_long_polynomial_is_abridged_in_its_certificate(length, shown):
    (line,) = positivity(Symbol("y" * length, positive=True) + 1, Domain())
    assert line.startswith(f"{shown} > 0")


def test_positivity_is_strict_unless_asked():
    domain = Domain({x: closed})
    assert positivity(x, domain) is None
    assert positivity(x, domain, strict=False) == ()
    assert positivity(-x - 1, domain, strict=False) is None
    assert positivity(x - 1, Domain({x: FiniteSet(1)}), strict=False) == ()


def test_a_certificate_says_why():
    assert positivity(
        (x**2 - x + 1) * (x - y) ** 2 * (2 - x), Domain({x: Interval(-oo, 1)}), strict=False
    ) == (
        "x - 2 < 0: with x = 1 - t_x, no coefficient has the other sign",
        "(x - y)^2 is a square",
        "x^2 - x + 1 > 0: with x = 1 - t_x, Sturm's theorem finds no change of sign",
    )


@pytest.mark.parametrize(
    ("expression", "values", "expected"),
    [
        (1 / x, closed, False),
        (1 / x, opened, True),
        (1 / (x - 2), closed, True),
        (1 + 1 / (3 * x - 1), closed, False),
        (x**2, line, True),
        (x**k, closed, False),
        (x**n, line, True),
        (sqrt(x), closed, True),
        (1 / sqrt(x), closed, False),
        (sqrt(x - 2), closed, False),
        (x**y, closed, False),
        (x**y, opened, True),
        (log(x), closed, False),
        (log(x) * pi, opened, True),
        (log(x - 2), opened, False),
        (gamma(x), closed, False),
        (gamma(x), opened, True),
        (factorial(x), Interval(-1, 0), False),
        (factorial(x), Interval.Lopen(-1, 0), True),
        (exp(Max(x, 0)), line, True),
        (exp(1 / x), line, False),
        (tan(x), Interval(1, 2), False),
        (Function("f")(x), opened, False),
        (I * x, opened, False),
        (x + oo, opened, False),
        (PosteriorMean(x, S), closed, False),
        (PosteriorMean(x, S), opened, True),
    ],
)
def test_definedness(expression, values, expected):
    assert is_defined(expression, Domain({x: values})) is expected


@pytest.mark.parametrize(
    ("expression", "ranges"),
    [
        ((x - Rational(2, 7)) ** 2 - tiny / 3, {x: closed}),
        (x - tiny, {x: Interval.Lopen(0, 1)}),
        ((x**2 - Rational(1, 2)) ** 2 - tiny / 3, {x: closed}),
        (10**40 - x, {x: Interval(0, oo)}),
        (10**40 + x, {x: line}),
        (1 / (x - tiny), {x: Interval.Lopen(0, 1)}),
        ((k - 5000) ** 2 - Rational(1, 2), {k: Interval(0, oo)}),
        ((x - 55 * y) ** 2 - tiny, {y: Interval(1, 2), x: Interval(0, oo)}),
    ],
)
def test_critical_points_find_a_narrow_failure(expression, ranges):
    points = list(critical_points(expression, Domain(ranges)))
    assert all(point in Domain(ranges) for point in points)
    assert any(expression.xreplace(point).is_negative for point in points)


def test_critical_points_include_rational_roots_and_whole_neighbours():
    assert {x: Rational(3, 77)} in list(critical_points((77 * x - 3) * (x**2 - 3), Domain({x: closed})))
    assert {k: 500} in list(critical_points(k**2 - 250_100, Domain({k: Interval(0, oo)})))
    assert list(critical_points(x * exp(y) - 1, Domain({y: FiniteSet(0), x: closed})))


def test_critical_points_pass_over_what_is_not_rational():
    assert not list(critical_points(exp(x) - 2, Domain({x: closed})))
    assert not list(critical_points(x - sqrt(2), Domain({x: closed})))


def test_critical_points_part_two_irrational_roots_that_nearly_meet():
    dip = (x**2 - Rational(1, 2)) * (x**2 - Rational(1, 2) - Rational(1, 10**30))
    assert any(dip.xreplace(point) < 0 for point in critical_points(dip, Domain({x: closed})))


def test_critical_points_include_the_sample_that_they_start_from():
    domain = Domain({x: closed})
    found = list(critical_points(x + 5, domain))
    assert all(point in found for point in list(domain.points())[:6])


def test_two_finite_variables_are_taken_value_by_value():
    domain = Domain({x: FiniteSet(-1, 2), y: FiniteSet(-1, 2)})
    assert positivity(x * (x - 1) * y * (y - 1), domain) is not None
