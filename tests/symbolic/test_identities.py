import pytest
from sympy import Abs, Integral, Interval, Rational, cos, exp, factorial, gamma, log, oo, sin, sqrt

from symbolic.algebra.domains import Domain
from symbolic.algebra.identities import vanishes
from symbolic.symbols import alpha, n, w, x

INNER = Domain({w: Interval.open(0, 1), n: Interval(5, oo)})


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((x**2 - 1) / (x + 1), x - 1),
        (gamma(n / 2 + 1), n * gamma(n / 2) / 2),
        (factorial(n), n * gamma(n)),
        ((w / (1 - w)) ** alpha * (1 - w) ** (alpha + 1), w**alpha * (1 - w)),
        (((w - 1) / (w - 2)) ** alpha, (1 - w) ** alpha / (2 - w) ** alpha),
        (log(w / (1 - w)), log(w) - log(1 - w)),
        (log((w - 1) ** 2), 2 * log(1 - w)),
        (log(6 * w * exp(x)), log(2) + log(3 * w) + x),
        (sqrt(w / (1 - w)) * sqrt(1 - w), sqrt(w)),
        (sqrt(w**2 - 2 * w + 1), 1 - w),
        (Abs(w - 1), 1 - w),
        (sin(x) ** 2, 1 - cos(x) ** 2),
    ],
)
def test_an_identity_is_shown_and_its_near_miss_is_not(left, right):
    assert vanishes(left - right, INNER)
    assert not vanishes(left + right, INNER)
    assert not vanishes(left - right + Rational(1, 10**40), INNER)


@pytest.mark.parametrize(
    "expression",
    [
        sqrt(x**2) - x,
        sqrt(x**2) + x,
        sqrt(w**2 - 2 * w + 1) - (1 - w),
        log(x**2 + 2 * x + 1) - 2 * log(x + 1),
    ],
)
def test_what_holds_on_part_of_the_line_is_not_an_identity(expression):
    assert not vanishes(expression, Domain())


def test_a_whole_power_is_not_a_multiple():
    assert not vanishes((1 - w) ** (alpha + 2) - 2 * (1 - w) * (1 - w) ** alpha, INNER)
    assert not vanishes((1 - w) ** (alpha + 2) - (1 - w) ** (alpha + 1) - (1 - w) ** (alpha + 1), INNER)


def test_an_integral_is_never_handed_to_sympy():
    """SymPy gives 0 for this integral, which is -4/9."""
    assert not vanishes(Integral(sqrt(1 - x) * log(1 - x), (x, 0, 1)), Domain())
    assert not vanishes(Integral(x, (x, 0, 1)) - Rational(1, 2), Domain())
