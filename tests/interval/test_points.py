"""Points are equal, and values zero, only where that is proved."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from sympy import Integer, Rational, exp, log, pi, sqrt

from symbolic.symbols import S
from verify.interval import points
from verify.interval.limits import Unresolved
from verify.interval.points import INFINITY, ZERO, Point, between, compare, is_zero, short_decimal, sign_at

UNSEEN = Rational(1, 10**150)  # beyond the precision at which an exact zero is first suspected


def exactly(value):
    return Point(Integer(1) * value)


def zero_of(function, low=1, high=2):
    return Point(function=function, bracket=(arb(low), arb(high)))


def test_the_sign_of_a_ball():
    balls = (arb(0.25), arb(-0.25), arb(0), arb(1, 2), arb("nan"))
    assert [points.sign_of(each) for each in balls] == [1, -1, None, None, None]
    assert points.fraction(arb(0.375, 1)) == Fraction(3, 8)


def test_a_point_describes_itself():
    each = [ZERO, exactly(1), exactly(Rational(1, 10**12)), exactly(10**15), zero_of(S**2 - 2), INFINITY]
    assert [point.is_inner for point in each] == [False, True, True, True, True, False]
    texts = ["0", "1", "1/1000000000000", "1.000000000e+15...", "1.414213562...", "infinity"]
    assert [str(point) for point in each] == texts and INFINITY.ball() == arb("inf")


def test_what_is_zero_everywhere():
    assert is_zero(exp(2 * S) - (exp(S) - 1) * (exp(S) + 1) - 1) and is_zero(log(6) - log(2) - log(3))
    assert not any(is_zero(each) for each in (Integer(1), Integer(-1), UNSEEN, S, S - 1, 1 / (S - 1)))


@pytest.mark.parametrize("point", [exactly(sqrt(2)), zero_of(S**2 - 2)], ids=["exact", "bracketed"])
def test_a_tiny_value_is_not_taken_for_zero(point):
    assert [sign_at(S**4 - 4 + k * UNSEEN, point) for k in (-1, 0, 1)] == [-1, 0, 1]
    assert sign_at((S**2 - 2) / (S - 7), point) == 0


@pytest.mark.parametrize("point", [exactly(sqrt(2)), zero_of(S**2 - 2)], ids=["exact", "bracketed"])
@pytest.mark.parametrize("function", [1 / (S**2 - 2), (S**2 - 2) * log(S**2 - 2)], ids=["pole", "no value"])
def test_what_has_no_value_has_no_sign(point, function):
    with pytest.raises(Unresolved, match="is zero at S"):
        sign_at(function, point)


def test_the_order_of_points():
    root = [exactly(sqrt(2)), zero_of(S**2 - 2), zero_of(S**4 - 4)]
    above = [exactly(sqrt(2) + UNSEEN), zero_of((S - UNSEEN) ** 2 - 2)]
    ranked = list(enumerate([[ZERO], root, above[:1], [exactly(pi)], [INFINITY]]))
    for i, left in ((i, point) for i, group in ranked for point in group):
        for j, right in ((j, point) for j, group in ranked for point in group):
            assert compare(left, right) == (i > j) - (i < j)
    assert [compare(point, above[1]) for point in root] == [-1] * 3
    assert compare(exactly(log(6)), exactly(log(2) + log(3))) == 0


def test_points_too_close_to_order_are_refused():
    low, high = exactly(pi), exactly(pi + UNSEEN**10)
    for function in (compare, between):
        with pytest.raises(Unresolved, match="cannot tell apart"):
            function(low, high)


def test_a_point_between_is_strictly_between():
    ends = [ZERO, exactly(UNSEEN), exactly(1), exactly(1 + UNSEEN), zero_of(S**2 - 2), exactly(99), INFINITY]
    for i, low in enumerate(ends):
        for high in ends[i + 1 :]:
            inside = Point(between(low, high))
            assert compare(low, inside) == compare(inside, high) == -1
    assert between(ZERO, INFINITY) == 1 and 200 <= between(exactly(100), INFINITY) <= 300
    with pytest.raises(Unresolved):
        between(exactly(1), exactly(1))


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [("1", "2", "1.6"), ("1", "4", "3"), ("0.31", "0.34", "0.33"), ("900", "1200", "1000"), ("2", "5", "4")],
)
def test_the_shortest_decimal_in_the_middle_third(low, high, expected):
    assert short_decimal(Fraction(low), Fraction(high)) == Fraction(expected)


@pytest.mark.parametrize("decades", [1, 2, 5, 40])
def test_a_wide_range_is_split_near_its_geometric_mean(decades):
    found = short_decimal(Fraction(1, 10**decades), Fraction(10**decades))
    assert Fraction(1, 2) < found < 8


@pytest.mark.parametrize(
    ("function", "low", "high", "zero"),
    [
        (S**2 - 2, 1, 2, lambda: arb(2).sqrt()),
        (exp(-S) - Rational(1, 2), 0.125, 4000, arb.const_log2),  # Newton's first step overshoots
        ((S**2 - 2) * (S - 3) * (S - Rational(1, 2)), 0.5625, 1.4375, lambda: arb(2).sqrt()),
        ((S**2 - 2) * (S - 1) * (S - 9), 1.0625, 8.75, lambda: arb(2).sqrt()),
        ((S - 1) * (S**2 - 2) * (S - Rational(3, 2)) ** 9, 1.375, 1.4375, lambda: arb(2).sqrt()),
    ],
    ids=range(5),
)
def test_a_zero_is_narrowed_inside_its_bracket(function, low, high, zero):
    point = zero_of(function, low, high)
    for bits in (40, 300):
        with ctx.workprec(bits):
            found = point.ball()
        with ctx.workprec(1000):
            assert found.contains(zero()) and found.rel_accuracy_bits() >= bits


def test_newtons_guess_is_not_believed_without_a_change_of_sign(monkeypatch):
    monkeypatch.setattr(points, "taylor", lambda *_: (arb(0), arb(1)))  # it never moves
    for function in (S**2 - 2, 2 - S**2):
        assert zero_of(function, 1, 2).ball().overlaps(arb(2).sqrt())
    with pytest.raises(Unresolved, match="cannot locate"):
        zero_of(S**2 + 1, 1, 1).ball()


def test_a_zero_that_factoring_finds_needs_no_simplifying(monkeypatch):
    monkeypatch.setattr(points.sympy, "simplify", None)
    assert is_zero((S + 1) ** 2 - S**2 - 2 * S - 1)


def test_two_close_zeros_of_one_function_are_two_points():
    gap = Rational(1, 2**299)
    with ctx.workprec(1000):
        edges = [1 + k * arb(2) ** -300 for k in (-1, 1, 3)]
    low, high = (zero_of((S - 1) * (S - 1 - gap), *edges[k : k + 2]) for k in (0, 1))
    assert [compare(low, exactly(1 + gap)), compare(low, exactly(1)), compare(high, exactly(1))] == [-1, 0, 1]
