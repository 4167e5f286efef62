"""The steps of a sign table: factoring, clearing the ends, and counting zeros on an interval."""

import pytest
from flint import acb, arb, ctx
from sympy import Integer, Rational, exp, log, pi, sqrt, tanh

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S
from verify.interval import zeros
from verify.interval.expansions import Lead
from verify.interval.factors import factors
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE
from verify.interval.points import INFINITY, ZERO, Point
from verify.interval.sign_tables import sign_table

TINY = Rational(1, 10**12)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


def exactly(value):
    return Point(Integer(1) * value)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (Rational(1, 3), {}),
        (-1 / (3 * S + 3), {-1: 1}),
        ((S / 9 - 1) ** 3 / (2 - S) ** 2, {S - 9: 3, S - 2: -2}),
        (1 / (S - 1) - 1 / (S + 1), {S - 1: -1}),
        (S - 3 * sqrt(S) + 2, {sqrt(S) - 1: 1, sqrt(S) - 2: 1}),
        (exp(2 * S) - 2 * exp(S) + 1, {1 - exp(-S): 2}),
        (exp(-S / 2) - exp(-S / 3), {-1: 1, 1 - exp(-S / 6): 1}),
        (exp(S) + exp(64 * S) - 3, {1 + exp(-63 * S) - 3 * exp(-64 * S): 1}),
        (exp(S) + exp(65 * S) - 3, {exp(-S) + exp(-65 * S) - 3 * exp(-66 * S): 1}),
        (2**S - 3, {1 - 3 * exp(-S * log(2)): 1}),
        (tanh(S), {1 - exp(-2 * S): 1}),
        (2 * tanh(S) - 1, {1 - 3 * exp(-2 * S): 1}),
        (log(S) + 1, {log(S) + 1: 1}),
        (log(S) ** 3 - 2, {log(S) ** 3 - 2: 1}),
        (exp(S + S**2) - 2, {1 - 2 * exp(-S) * exp(-(S**2)): 1}),
        (exp(-S - S**2) - 2, {-1: 1, 2 - exp(-S) * exp(-(S**2)): 1}),
        (S * PosteriorMean(pi, S) - 1, {S * PosteriorMean(pi, S) - 1: 1}),
        (log(S) ** 2 * (S + 1), {log(S): 2}),
        (7 - S * PosteriorMean(Rational(7, 2), S), {}),
        (3 - S * PosteriorMean(3, S), {3 - S * PosteriorMean(3, S): 1}),
        (pi * 2 - S * PosteriorMean(pi, S), {}),
        (S - S * exp(S) * exp(-S), {0: 1}),
    ],
    ids=str,
)
def test_factors(function, expected):
    assert dict(factors(function)) == expected


@pytest.mark.parametrize(
    ("function", "low", "high", "signs", "roots"),
    [
        ((S - 1) * (S - 2) * (S - 3), 1, 3, [1, -1], [2]),
        ((S**2 - 2) * (S - sqrt(2)), 1, 3, [1, 1], [2**0.5]),
        ((S - 2) ** 3 / (S - 9) ** 3, 1, 3, [1, -1], [2]),
        (1 / (S - 9) ** 2, 1, 3, [1], []),
        (S - pi, 1, 4, [-1, 1], [3.14159265]),
        (S**2 - pi, 1, 4, [-1, 1], [1.77245385]),
        (8 * S**2 - 8 * S + 1, TINY, 4, [1, -1, 1], [0.14644661, 0.85355339]),
        (S**2 - 2 * S + 2, TINY, 4, [1], []),
        (log(S) - (S - 1) * (1 - TINY), 1, 4, [1, -1], [1]),
        (log(S) - (S - 1) * (1 + TINY), TINY, 1, [-1, 1], [1]),
        (log(S) - S + 1, TINY, 4, [-1, -1], [1]),
        (log(2 * S) - 2 * S + 1, TINY, 4, [-1, -1], [0.5]),
        (log(S) - TINY, 1, 4, [-1, 1], [1]),
    ],
    ids=str,
)
def test_sign_tables_on_an_interval(function, low, high, signs, roots):
    spans = sign_table(function, exactly(low), exactly(high))
    assert [span.sign for span in spans] == signs
    assert [float(span.high.ball()) for span in spans[:-1]] == pytest.approx(roots)


def test_a_zero_is_called_rational_only_if_it_is():
    assert sign_table(log(S) + S - 1, ZERO, INFINITY)[0].high.exact == 1
    assert zeros.rational_zero(log(9973 * S), arb(1) / 9973).exact == Rational(1, 9973)
    assert zeros.rational_zero(log(S) - TINY**3, arb(1, 1e-9)) is None
    assert zeros.rational_zero(log(S), arb(1 + 1e-9)) is None
    assert zeros.rational_zero(S, arb(0, 1e-9)) is None
    assert zeros.rational_zero(1 / log(S), arb(1)) is None


def test_a_repeated_root_of_a_polynomial_is_not_bracketed():
    (zero,) = zeros.zeros_of((S**2 - 2 * S + 1), exactly(Rational(1, 2)), exactly(2))
    assert zero.exact == 1


@pytest.mark.parametrize("side", [1, -1])
def test_the_search_starts_where_no_zero_can_be_missed(monkeypatch, side):
    monkeypatch.setattr(zeros, "lead", lambda *_: Lead(8, ONE, arb(1)))
    assert zeros.clear_of(log(S / 3), exactly(3), side) == 3 + side / 2**9
    assert zeros.clear_of(S, INFINITY, -1) == 2**8 and zeros.clear_of(S, ZERO, 1) == 2**-9
    with ctx.workprec(300):
        # From an end that is no zero it may start inside; from an inexact zero it must start outside.
        assert 0 < side * (zeros.clear_of(S, exactly(pi), side) - arb.pi()) < 1e-30
        root = Point(function=S**2 - 5, bracket=(arb(2), arb(3)))
        outside = side * (1 - zeros.clear_of(S**2 - 5, root, side) / arb(5).sqrt())
        assert abs(outside * 2**50 - 1) < 1e-9


def test_an_end_with_no_sign_is_refused(monkeypatch):
    monkeypatch.setattr(zeros, "lead", lambda *_: Lead(8, ONE, arb(0, 1)))
    with pytest.raises(Unresolved, match="cannot find the sign"):
        zeros.clear_of(S, INFINITY, -1)


@pytest.mark.parametrize(
    ("coefficients", "error", "count"),
    [
        # On a radius of 1/2, no zero needs |c0| > |c1|/2 + |c2|/4 + ... + error.
        ([-5, 2, 4, -8], 1.75, 0),
        ([-5, 2, 4, -8], 2, None),
        # One zero needs |c1|/2 > 2 |c2|/4 + 3 |c3|/8 + ... + 2 * 16 error.
        ([0, -14, 4, -8], 63 / 1024, 1),
        ([0, -14, 4, -8], 64 / 1024, None),
        ([0, 0, 0, 0], 0, None),
        ([9, 0, 0, 0], "inf", None),
    ],
)
def test_zeros_are_counted_from_a_taylor_series_and_its_error(monkeypatch, coefficients, error, count):
    def truncation(function, centre, radius):
        assert (centre, radius) == (8, 0.5)
        return arb(error)

    monkeypatch.setattr(zeros, "taylor", lambda *_: [arb(c) for c in coefficients])
    monkeypatch.setattr(zeros, "taylor_remainder", truncation)
    assert zeros.count_zeros(S - 8, arb(7.5), arb(8.5)) == count


def test_a_monotone_function_has_a_zero_just_if_its_ends_differ_in_sign():
    def count(zero, high=10):
        return zeros.count_zeros((S + 3) * (S - zero) - S * (S - zero), arb(8), arb(high))

    assert [count(zero) for zero in (9, 10 + TINY, 8 - TINY, 10, 99)] == [1, 0, 0, None, 0]


@pytest.mark.parametrize(("radius", "ratio"), [(1, 3), (0.125, 24), (2**-9, 1000)])
def test_cauchys_bound_is_a_geometric_series_on_the_best_disc(monkeypatch, radius, ratio):
    boxes = []
    monkeypatch.setattr(zeros, "box", lambda function, u: boxes.append(u) or acb(3, 4))
    found = zeros.taylor_remainder(S, arb(8), arb(radius))
    assert abs(found / sum(5 * arb(ratio) ** -k for k in range(16, 99)) - 1) < 1e-9
    reach = arb(ratio * radius)
    for edge in (acb(8 - reach), acb(8 + reach), acb(8, reach), acb(8, -reach)):
        assert boxes[-1].overlaps(edge.log())
    assert not boxes[-1].overlaps(acb(7.99 - reach).log())


def test_cauchys_bound_needs_a_disc_clear_of_zero_and_of_poles():
    assert not zeros.taylor_remainder(S, arb(8), arb(2)).is_finite()
    assert not zeros.taylor_remainder(1 / (S - 6), arb(8), arb(1)).is_finite()
    assert zeros.taylor_remainder(1 / (S - 6), arb(8), arb(0.125)).is_finite()


def test_nothing_is_searched_where_the_two_ends_clear_it_all(monkeypatch):
    monkeypatch.setattr(zeros, "clear_of", lambda function, end, side: arb({1: 3, -1: 2}[side]))
    monkeypatch.setattr(zeros, "count_zeros", None)
    assert zeros.isolated_zeros(S, ZERO, INFINITY) == []


@pytest.mark.parametrize(("low", "high"), [(1, 2), (Rational(1, 2), 1)])
def test_a_search_that_stalls_at_an_end_gives_up(monkeypatch, low, high):
    counted = []
    monkeypatch.setattr(zeros, "clear_of", lambda function, end, side: 1 - side * arb(2) ** -80)
    monkeypatch.setattr(zeros, "count_zeros", lambda *interval: counted.append(interval))
    with pytest.raises(Unresolved, match=r"zeros of log\(S\) near S = 1\.00000$"):
        zeros.isolated_zeros(log(S), exactly(low), exactly(high))
    assert len(counted) == 1
