import pytest
from sympy import Interval, Rational, exp, limit, oo, sqrt

from symbolic.algebra.bounds import compactified, is_bounded, pole
from symbolic.algebra.domains import Domain
from symbolic.symbols import alpha, x

POSITIVE, UNIT, LINE = Interval.open(0, oo), Interval.open(0, 1), Interval(-oo, oo)


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (5 * x / (alpha + x), POSITIVE),
        (5 / x, Interval(alpha, oo)),
        (7 * x**2 / (1 + x**2), LINE),
        (3 / (2 - x), Interval(-oo, 1)),
        (3 / (x - 1), Interval.open(2, 3)),
        (exp(-x), POSITIVE),
        (-exp(-x), Interval(0, oo)),
    ],
)
def test_bounded(function, values):
    assert is_bounded(function, x, values, Domain({alpha: POSITIVE}))
    assert pole(function.subs(alpha, 1), x, values.subs(alpha, 1)) is None


@pytest.mark.parametrize(
    ("function", "values", "end"),
    [
        (1 / x, UNIT, 0),
        (1 / sqrt(x), UNIT, 0),
        (x / (1 - x), UNIT, 1),
        (1 / sqrt(1 - x), UNIT, 1),
        (1 / (3 - x), Interval.open(2, 3), 3),
        (-x, POSITIVE, oo),
        (x, LINE, -oo),
        (x, Interval(-oo, 1), -oo),
        (1 / (1 - x), Interval.open(-oo, 1), 1),
    ],
)
def test_unbounded(function, values, end):
    assert not is_bounded(function, x, values, Domain())
    assert pole(function, x, values) == end


def test_a_pole_inside_is_not_bounded():
    assert not is_bounded(1 / (3 * x - 1), x, UNIT, Domain())


@pytest.mark.parametrize("values", [LINE, Interval(-oo, 3), Interval(3, oo), Interval(3, 7)])
def test_the_unit_interval_is_stretched_over_the_whole_range(values):
    u, path = compactified(x, x, values)
    assert (limit(path, u, 0, "+"), limit(path, u, 1, "-")) == (values.start, values.end)
    steps = [path.subs(u, Rational(k, 12)) for k in range(1, 12)]
    assert steps == sorted(set(steps))
