import mpmath
import pytest
from sympy import (
    Interval,
    Rational,
    Symbol,
    exp,
    factorial,
    gamma,
    lambdify,
    oo,
    sin,
    sqrt,
)

from symbolic.integration.standard_forms import classical

t = Symbol("t", real=True)
a, b = Symbol("a", positive=True), Symbol("b", positive=True)
HALF_LINE, UNIT, LINE = Interval(0, oo), Interval(0, 1), Interval(-oo, oo)


@pytest.mark.parametrize(
    ("function", "support"),
    [
        (3 * t ** Rational(3, 2) * exp(1 - 2 * t), HALF_LINE),
        (t**2 * exp(-3 * t), Interval(2, oo)),
        (t**-6 * exp(-3 / t), HALF_LINE),
        (5 * t**2 * exp(-3 * t**2), HALF_LINE),
        (exp(-3 * (t - 2) ** 2) * exp(t), LINE),
        (7 * t**2 * (1 - t) ** 3, UNIT),
        (5 * t**2 * (2 + 3 * t) ** -9, HALF_LINE),
        (3 * t**-6, Interval(2, oo)),
        (3 * t**2, Interval(2, 5)),
        (3 * t**2, Interval(1, 5)),
        (exp(-3 * t), Interval(2, oo)),
        (sqrt(a * t) * sqrt(a / t) ** -1 / a, Interval(0, 3)),
        (Rational(1, 3), Interval(-1, 2)),
    ],
)
def test_mass_and_moments_match_quadrature(function, support):
    found = classical(function, t, support)
    plain = lambdify(t, function.subs(a, 2), "mpmath")
    ends = [support.start, support.end] if support != LINE else [-oo, 2, oo]
    totals = [mpmath.quad(lambda v, k=k: v**k * plain(v), [float(end) for end in ends]) for k in range(4)]
    assert float(found.mass.subs(a, 2)) == pytest.approx(totals[0], rel=1e-9)
    assert [float(found.moment(k)) for k in range(4)] == pytest.approx(
        [v / totals[0] for v in totals], rel=1e-9
    )


@pytest.mark.parametrize(
    ("term", "support"),
    [
        (5 * 3**t / factorial(t), HALF_LINE),
        (gamma(t + Rational(5, 2)) / factorial(t) / 3**t, HALF_LINE),
        (2 * Rational(1, 4) ** t, HALF_LINE),
        (t + 1, Interval(1, 4)),
    ],
)
def test_series_match_their_partial_sums(term, support):
    found = classical(term, t, support, discrete=True)
    terms = {j: float(term.subs(t, j)) for j in range(support.start, min(support.end + 1, 60))}
    mass = sum(terms.values())
    assert float(found.mass) == pytest.approx(mass)
    assert float(found.moment(3)) == pytest.approx(sum(j**3 * value for j, value in terms.items()) / mass)


@pytest.mark.parametrize(
    ("function", "support", "discrete", "conditions"),
    [
        (t ** (a - 1) * exp(-b * t), HALF_LINE, False, {a, b}),
        (t * exp(-b * t), Interval(1, oo), False, {b}),
        (t ** (-a - 1) * exp(-b / t), HALF_LINE, False, {a, a - 2, b}),
        (exp(-(t**2) / (2 * b)), LINE, False, {b}),
        (t ** (a - 1) * (1 - t) ** (b - 1), UNIT, False, {a, b}),
        (t**2 * (b + 5 * t) ** -a, HALF_LINE, False, {3, a - 5, b, 5}),
        (t ** (-a - 1), Interval(b, oo), False, {a - 2, b}),
        (t ** (a - 1), Interval(0, b), False, {a, b}),
        (t ** (a - 1), Interval(1, b), False, {a, b - 1}),
        (t ** (a - 1) * exp(-b * t**2), HALF_LINE, False, {a / 2, (a + 2) / 2, b}),
        (b**t, HALF_LINE, True, {b, 1 - b}),
        (b**t / factorial(t), HALF_LINE, True, set()),
    ],
)
def test_conditions_for_a_second_moment(function, support, discrete, conditions):
    assert set(classical(function, t, support, discrete).positive(2)) == conditions


@pytest.mark.parametrize(
    ("function", "support", "discrete"),
    [
        (t**t, UNIT, False),
        (exp(sin(t)), UNIT, False),
        (exp(-sqrt(t)), HALF_LINE, False),
        (exp(-t), UNIT, False),
        (exp(-t - 1 / t), HALF_LINE, False),
        (sqrt(t) * exp(-t), Interval(1, oo), False),
        (exp(-t) / t, Interval(1, oo), False),
        (t * exp(-(t**2)), LINE, False),
        (exp(-(t**4)), LINE, False),
        ((1 + t) * exp(-t), HALF_LINE, False),
        ((1 + t) ** -2 * (2 + t) ** -2, HALF_LINE, False),
        ((1 + t**2) ** -2, HALF_LINE, False),
        ((1 + t) ** -2, UNIT, False),
        (1 / t, Interval(1, 2), False),
        (sqrt(t), Interval(-1, 1), False),
        (t**-2, HALF_LINE, False),
        (1 / (t + 1) ** 2, HALF_LINE, True),
        (1 / factorial(t), Interval(1, oo), True),
    ],
)
def test_other_functions_are_not_classical(function, support, discrete):
    assert classical(function, t, support, discrete) is None


def test_parameters_of_unknown_sign():
    r = Symbol("r", real=True)
    assert classical(sqrt(r * t), t, UNIT).mass == 2 * sqrt(r) / 3
    assert classical(t ** (r - 1), t, Interval(0, 2)).mass == 2**r / r
    assert classical(r ** (a * (t + 1)), t, HALF_LINE, discrete=True).mass == r**a / (1 - r**a)
