"""The arguments that carry a sign from one parameter to the next, each at its boundary."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from flint import arb, ctx
from sympy import Integer, exp

import verify
from symbolic.symbols import S
from tests.certify.risk_models import COMPOUND, EB
from verify.certify.covering import Covering, Evaluation
from verify.interval.density import as_ball
from verify.interval.limits import Unresolved
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, Point
from verify.models.differences import Difference, Segment
from verify.models.spaces import decimal


def with_shares(shares, model=EB, tied=False):
    """A covering whose segments have the signs of ``shares``, and their sizes at every parameter."""
    segments = [
        SimpleNamespace(sign=1 if share.mid() > 0 else -1, mean=lambda *_, share=share: abs(share), pieces=[])
        for share in map(arb, shares)
    ]
    return Covering(Difference(2, segments, ""), model, lambda: tied)


def evaluation(at, positive=0, negative=0, heads=0, tails=9, total=-1):
    return Evaluation(Fraction(at), [], arb(total), arb(positive), arb(negative), heads, tails)


def argument_at(index, *evaluations, limit=None):
    cover = with_shares([])
    cover.evaluations, cover.limit = list(evaluations), limit
    return cover.argument(index)


@pytest.mark.parametrize(
    ("shares", "heads", "tails"),
    [
        ([1, -3], 0, 0),
        ([-3, 1], 2, 2),
        ([-2, 2, -1, 0.5], 4, 4),
        ([-2, 2.5, -1], 1, 2),
        ([-2, 3, -5, 2, -2], 1, 0),
        ([arb(-(2**-9), 1), 1, -4], 1, 0),
        ([-4, arb(4, 2**-9), -8], 1, 0),
        ([-8, arb(4, 2**-9), -4], 3, 2),
    ],
    ids=str,
)
def test_partial_sums_count_only_while_surely_not_positive(shares, heads, tails):
    found = with_shares(shares).evaluate(Fraction(1, 2))
    assert (found.heads, found.tails) == (heads, tails)


@pytest.mark.parametrize(
    ("model", "point", "front"), [(EB, "1/2", 0.25), (EB, 0, 1), (COMPOUND, 0, 1), (COMPOUND, 2, 0.36787944)]
)
def test_the_two_parts_are_taken_without_their_common_factor(model, point, front):
    found = with_shares([1, -3, 4, -8], model).evaluate(Fraction(point))
    assert found.total == -6
    assert abs(found.log_positive.exp() * front - 5) + abs(found.log_negative.exp() * front - 11) < 1e-6


@pytest.mark.parametrize(("model", "point"), [(EB, "1/3"), (COMPOUND, "7")])
def test_the_common_factor_leaves_a_transform_that_is_convex_in_the_coordinate(model, point):
    # For a mass at S = 1, what is left is exp(-w/2), or a constant times a series in |theta|^2.
    p = Fraction(point)
    (mean,) = model.law(7, [p]).sums([arb(0)], [arb(1)], [arb(1)])
    left, x = mean / model.log_front(7, p).exp(), model.coordinate(p)
    if model is EB:
        assert left.overlaps((-x / 2).exp()) and x.overlaps(as_ball(p))
    else:
        assert left.overlaps(arb(2) ** -3.5 * arb(-0.5).exp() * (x.exp() / 4).hypgeom_0f1(3.5, True))


def test_a_tie_is_used_only_at_the_closed_end_and_only_if_proved():
    shares = [arb(1, 2**-200), -1]
    tie = with_shares(shares, tied=True).evaluate(EB.space.start)
    assert tie.total.is_zero() and tie.tails == 0
    for found in (
        with_shares(shares).evaluate(EB.space.start),
        with_shares(shares, tied=True).evaluate(Fraction(1, 2)),
    ):
        assert not found.total.is_zero() and found.tails == 1
    assert with_shares([1, -1, arb(1, 2**-200), -1], tied=True).evaluate(EB.space.start).tails == 3


def test_precision_rises_until_the_total_has_a_sign():
    asked = []

    def mean(law, degrees, point, bits):
        asked.append((bits, ctx.prec > 2 * bits + 40))
        return arb(2.0**-150, 2.0**-bits)

    cover = Covering(Difference(2, [SimpleNamespace(sign=1, mean=mean)], ""), COMPOUND, lambda: False)
    assert cover.evaluate(Fraction(2**40)).total > 0
    assert asked == [(36, True), (110, True), (400, True)]


def test_partial_sums_from_the_right_carry_outward_only():
    evaluations = evaluation(1), evaluation("0.5", tails=0), evaluation("0.2"), evaluation("0.1")
    assert [argument_at(index, *evaluations) for index in range(4)] == [None, *["partial sums"] * 3]
    assert argument_at(0, evaluation(1, tails=1)) is None


@pytest.mark.parametrize(("heads", "argument"), [(1, None), (2, "partial sums"), (3, "partial sums")])
def test_the_two_runs_of_partial_sums_must_meet(heads, argument):
    inner = evaluation(1, tails=2)
    assert argument_at(0, inner, evaluation("0.5", heads=heads), evaluation("0.2", heads=9)) == argument
    assert argument_at(0, inner, limit=evaluation(0, heads=heads)) == argument


@pytest.mark.parametrize(("positive", "argument"), [(2.99, "convexity"), (3, None)])
def test_monotone_parts_are_compared_across_the_gap(positive, argument):
    assert argument_at(0, evaluation(1, 0, 3), evaluation("0.5", positive, 9)) == argument


@pytest.mark.parametrize(
    ("near", "far", "argument"), [(2.99, 6.99, "convexity"), (3, 6.99, None), (2.99, 7, None)]
)
def test_a_chord_is_extended_outward(near, far, argument):
    # From 1 at w = 7/8 through 3 at w = 3/4, the line reaches 7 at w = 1/2.
    evaluations = (
        evaluation(1, 9, 3),
        evaluation("7/8", 0, 1),
        evaluation("3/4", near, 3),
        evaluation("1/2", far, 99),
    )
    assert argument_at(2, *evaluations) == argument_at(1, *evaluations[1:]) == argument


@pytest.mark.parametrize(
    ("near", "far", "argument"), [(6.99, 2.99, "convexity"), (7, 2.99, None), (6.99, 3, None)]
)
def test_a_chord_is_extended_inward(near, far, argument):
    # From 9 at w = 3/8 through 7 at w = 1/2, the line falls to 3 at w = 3/4.
    evaluations = evaluation("3/4", far, 4), evaluation("1/2", near, 7), evaluation("3/8", 0, 9)
    assert argument_at(0, *evaluations) == argument_at(0, *evaluations, evaluation("1/4", 0, 8)) == argument


def test_what_is_settled_leaves_out_each_gap():
    for model, points, expected in (
        (EB, ["1", "0.5", "0.2", "0.1"], (("0", "0.1"), ("0.2", "1"))),
        (COMPOUND, ["0", "2", "10", "30"], (("0", "10"), ("30", "inf"))),
    ):
        cover = with_shares([], model)
        cover.evaluations = [evaluation(point) for point in points]
        a, b = map(Fraction, points[2:])
        assert cover.settled([(a, b)]) == expected
        assert cover.settled([(a, b), (b, None)]) == (expected[model is EB],)


def test_a_mean_of_exactly_zero_is_no_violation():
    assert with_shares([1, -1]).run(lambda ranges: None) is None
    assert with_shares([1.25, -1]).run(lambda ranges: None).at == 1


@pytest.mark.parametrize(
    ("totals", "best"),
    [
        ({2: 3e-28, 10: 1}, 2),
        ({2: 1e-28, 10: 1.5e-28, 30: 1, 100: 2}, 30),
        ({2: 1e-40, 10: 1e-35}, 10),
    ],
)
def test_a_faint_violation_is_followed_outward_while_it_grows(totals, best):
    cover = with_shares([], COMPOUND)
    cover.evaluate = lambda point: evaluation(point, total=totals.get(point, -1))
    assert cover.plainest(cover.evaluate(Fraction(2))).at == best


def test_a_faint_violation_is_followed_back_towards_the_last_parameter_that_held():
    cover = with_shares([], COMPOUND)
    cover.evaluations = [evaluation(0), evaluation(2), evaluation(10), evaluation(100)]
    cover.evaluate = lambda point: evaluation(
        point, total=-1 if point < 24 else 1 if point < 29 else 1e-40 / point
    )
    assert cover.plainest(cover.evaluate(Fraction(30))).total == 1


@pytest.mark.parametrize(("model", "start", "last"), [(EB, 1, Fraction(1, 10**300)), (COMPOUND, 0, 10**300)])
def test_a_grid_runs_outward_from_the_central_law(model, start, last):
    distances = [model.space.distance(rung) for rung in model.space.grid]
    assert (model.space.start, model.space.grid[-1]) == (start, last) and distances == sorted(set(distances))


def test_decimals_are_exact():
    for text in ("9999999999", "1e+10", "0.5", "1e-9", "1234.5678901234567890123456789012345678901"):
        assert decimal(Fraction(text)) == text
    assert Fraction(decimal(Fraction(1, 2**90))) == Fraction(1, 2**90)


def test_each_stretch_is_a_gap_until_it_is_covered():
    cover = with_shares([], COMPOUND)
    cover.evaluations = [evaluation(0), evaluation(2, heads=9), evaluation(10), evaluation(30)]
    assert cover.gaps() == [(2, 10), (10, 30), (30, None)] and cover.arguments == {(0, 2): "partial sums"}


@pytest.mark.parametrize(("tail", "used"), [(exp(-S), True), (1 / S, False)])
def test_the_limit_is_used_only_where_it_exists(tail, used):
    one = Point(Integer(1))
    cover = Covering(Difference(2, [Segment(1, one, INFINITY, [Piece(one, INFINITY, tail)])], ""), EB, bool)
    cover.evaluate = evaluation
    cover.gaps = lambda: [(cover.evaluations[-1].at, None)] * (len(cover.evaluations) < 3)
    assert cover.run(lambda ranges: None) is None
    assert (cover.limit is not None) is used


def test_a_search_that_settles_nothing_ends_unresolved():
    cover = with_shares([], COMPOUND)
    cover.evaluate, cover.gaps = evaluation, lambda: [(Fraction(1), 1 + Fraction(1, 10**99))]
    with pytest.raises(Unresolved, match=r"near theta2 = 1$"):
        cover.run(lambda ranges: None)


def test_no_sign_is_carried_outward_from_a_law_that_is_a_point_mass():
    """At a total mean of zero every count is zero, which says nothing of the positive part at S = 9."""
    assert not verify.is_minimax("where(S < 9, 0.1, where(S < 10, 5, 0))", 5, model="poisson")
