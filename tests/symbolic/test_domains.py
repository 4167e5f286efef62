from itertools import islice

import pytest
from sympy import FiniteSet, Float, I, Interval, Rational, Symbol, Union, oo, pi, solve, symbols

from symbolic.algebra.domains import Domain, samples, substitutions
from symbolic.errors import InputError, unknown
from symbolic.symbols import alpha, n, w, x

k = Symbol("k", integer=True)
half = Rational(1, 2)


@pytest.mark.parametrize(
    ("symbol", "values", "expected"),
    [
        (n, Interval(3, oo), [3, 4, 5, 10, 103, 10_003]),
        (n, Interval.open(3, oo), [4, 5, 6, 11, 104, 10_004]),
        (n, Interval(Rational(5, 2), Rational(9, 2)), [3, 4]),
        (k, Interval.open(-oo, 0), [-1, -2, -3, -8, -101, -10_001]),
        (k, Interval.open(0, 1), []),
        (k, Interval(-oo, oo), [0, -2, 8, -56, 1600, -320_000]),
        (k, Interval(pi, 2 * pi), [5, 6, 4]),
        (x, FiniteSet(1, half), [half, 1]),
        (x, Interval.open(2, oo), [3, Rational(7, 3), 7, 102, Rational(2001, 1000)]),
        (x, Interval.open(2, 9), ["11/2", 3, "83/10", "2007/1000", "8993/1000"]),
        (x, Interval(2, 9), ["11/2", 9, 2, 3, "83/10", "2007/1000", "8993/1000"]),
    ],
)
def test_samples(symbol, values, expected):
    assert samples(symbol, values) == [Rational(value) for value in expected]


def covers(pieces, value):
    return any(
        solve(piece - value, *piece.free_symbols) if piece.free_symbols else piece == value
        for piece in pieces
    )


@pytest.mark.parametrize("low", [-oo, Rational(-3)])
@pytest.mark.parametrize("high", [Rational(5), oo])
@pytest.mark.parametrize("low_open", [False, True])
@pytest.mark.parametrize("high_open", [False, True])
def test_substitutions_cover_a_range_exactly(low, high, low_open, high_open):
    values = Interval(low, high, low_open, high_open)
    pieces = substitutions(x, values)
    for value in map(Rational, (-4, -3, "-5/2", 0, "9/2", 5, 6)):
        assert covers(pieces, value) == (value in values)


@pytest.mark.parametrize(
    ("values", "first", "last"),
    [
        (Interval.open(half, Rational(7, 2)), 1, 3),
        (Interval.open(1, 4), 2, 3),
        (Interval(half, Rational(7, 2)), 1, 3),
    ],
)
def test_an_integer_substitution_reaches_the_first_and_last_whole_number(values, first, last):
    pieces = substitutions(k, values)
    assert [value for value in range(6) if covers(pieces, value)] == list(range(first, last + 1))


def test_later_ranges_follow_earlier_values():
    domain = Domain({alpha: Interval.open(0, oo), n: Interval(4 + 2 * alpha, oo)})
    points = list(domain.points())
    assert points[:3] == [{alpha: 1, n: 6}, {alpha: 1, n: 7}, {alpha: Rational(1, 3), n: 5}]
    assert len(points) == 30 and all(point in domain for point in points)
    (substitution,) = domain.substitutions()
    assert (substitution[n] - 4 - 2 * substitution[alpha]).is_nonnegative


def test_every_point_of_a_finite_domain_comes_once():
    points = [
        tuple(point.values())
        for point in Domain({k: FiniteSet(*range(20)), x: FiniteSet(*range(9))}).points()
    ]
    assert sorted(points) == [(i, j) for i in range(20) for j in range(9)]
    assert list(Domain().points()) == [{}]


def test_membership():
    domain = Domain({n: Interval(3, oo), w: Interval.Lopen(0, 1)})
    inside = [
        {n: Rational(a), w: Rational(b)} in domain for a, b in ((3, 1), (2, 1), ("7/2", 1), (3, 0), (3, half))
    ]
    assert inside == [True, False, False, False, True]


def test_a_point_is_excluded_only_if_surely_outside():
    domain = Domain({alpha: Interval(1, 2), n: Interval(3 * alpha, oo)})
    named = [
        {},
        {"n": 4},
        {"n": 4, "alpha": 1},
        {"other": 0},
        {"n": 4, "alpha": 2},
        {"alpha": 3},
        {"n": "9/2"},
    ]
    excluded = [domain.excludes({name: Rational(value) for name, value in point.items()}) for point in named]
    assert excluded == [False] * 4 + [True] * 3


def test_covering_keeps_what_a_range_needs_and_widens_the_rest():
    domain = Domain({alpha: Interval(1, 2), w: Interval(alpha, 3), x: Interval(0, 1), n: Interval(w, oo)})
    assert list(domain.covering(n).ranges) == [alpha, w, n]
    signs = [
        Symbol(fact, **{fact: True})
        for fact in ("positive", "nonnegative", "negative", "nonpositive", "real")
    ]
    assert [Domain().covering(symbol).ranges[symbol] for symbol in signs] == [
        Interval.open(0, oo),
        Interval(0, oo),
        Interval.open(-oo, 0),
        Interval(-oo, 0),
        Interval(-oo, oo),
    ]


@pytest.mark.parametrize(
    "values", [Interval(0, 1), Interval.open(0, 1), Interval(-oo, oo), Interval.open(-oo, 3), Interval(2, oo)]
)
def test_halves_of_a_real_range_make_it_up(values):
    parts = [part.ranges[x] for part in Domain({x: values}).halves(x)]
    assert len(parts) == 2 and Union(*parts) == values and values not in parts


@pytest.mark.parametrize(
    "values", [Interval(3, oo), Interval(3, 6), Interval(3, 11), Interval.open(3, 12), Interval(-oo, 4)]
)
def test_halves_of_an_integer_range_lose_no_integer(values):
    parts = [part.ranges[k] for part in Domain({k: values}).halves(k)]
    for value in range(-20, 20):
        assert sum(value in part for part in parts) == (value in values)


def test_finite_and_dependent_ranges_are_not_cut():
    domain = Domain({x: FiniteSet(1, 2), w: Interval(x, 5)})
    assert domain.halves(x) == domain.halves(w) == []


y, z = symbols("y z", real=True)


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({x: (0, 1)}, "must be an Interval"),
        ({"x": Interval(0, 1)}, "must be an Interval"),
        ({x: Interval(1, 0)}, "not empty"),
        ({x: Interval(0, Float(0.5))}, "holds a float"),
        ({x: Interval(y, oo), y: Interval(0, 1)}, "listed before it"),
        ({k: FiniteSet(1, half)}, "must be integers"),
        ({x: FiniteSet(1, I)}, "must be real"),
        ({x: FiniteSet(1, oo)}, "must be real"),
        ({x: Interval(0, 1), Symbol("x"): Interval(0, 1)}, "two different symbols"),
        ({w: Interval(0, 1)}, "declared positive"),
        ({w: FiniteSet(0, 1)}, "declared positive"),
        ({w: Interval.open(-1, 1)}, "declared positive"),
        ({y: Interval(-1, 1), w: Interval.open(y, 2)}, "declared positive"),
        ({Symbol("v", nonnegative=True): Interval(-1, 1)}, "declared nonnegative"),
        ({Symbol("v", negative=True): Interval(-1, 0)}, "declared negative"),
        ({Symbol("v", nonpositive=True): Interval.open(-1, 1)}, "declared nonpositive"),
        ({Symbol("v", negative=True): Interval.open(-1, oo)}, "declared negative"),
        ({w: Interval.open(-oo, 1)}, "declared positive"),
        ({Symbol("v", even=True): Interval(1, 9)}, "and nothing else"),
    ],
)
def test_a_range_that_would_mislead_is_refused(ranges, message):
    with pytest.raises(InputError, match=message):
        Domain(ranges)


@pytest.mark.parametrize(
    "ranges",
    [
        {w: Interval.Lopen(0, 1)},
        {Symbol("v", nonnegative=True): Interval(0, 1)},
        {Symbol("v", negative=True): Interval.Ropen(-1, 0)},
        {Symbol("v", nonpositive=True): Interval(-1, 0)},
        {n: Interval(3, oo), w: Interval(n - 2, oo)},
        {Symbol("v"): Interval(-1, 1)},
    ],
)
def test_a_range_within_its_symbols_assumptions_is_taken(ranges):
    assert all(point in Domain(ranges) for point in islice(Domain(ranges).points(), 3))


def test_an_unknown_name_gets_the_nearest_even_if_none_is_near():
    assert str(unknown("claim", "zzz", ["a", "b"])) == "unknown claim 'zzz'; nearest: b, a"
