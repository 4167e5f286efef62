"""Each term of the quadrature's error, against an integral or a figure that is known in closed form."""

from fractions import Fraction
from math import inf
from math import log as ln

import pytest
from flint import acb, arb, ctx
from sympy import Rational, exp, log, sqrt

from symbolic.symbols import S
from verify.interval import quadrature
from verify.interval.expansions import Lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, X
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, ZERO, Point
from verify.interval.quadrature import _exp, _Panel, _plan, _stretches, _Tail, gauss_error, means
from verify.models.normal_means.densities import Flat, Scaled, SquaredError

LEBESGUE = Flat(2, [Fraction(0)])  # the density S in u, which is dS
THREE = Rational(3)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


def panel(formula, low, high, ends=(None, None)):
    return _Panel(formula, arb(low), arb(high), ends)


def near(found, value, tolerance=1e-6):
    return abs(found / value - 1) < tolerance


class Scripted(_Panel):
    """A panel of about unit size that answers as it is told, and notes the tolerances asked of it."""

    is_tiny = True

    def __init__(self, size, rule=None, substitute=None):
        super().__init__(S, arb(1), arb(1), (None, None))
        self.answers, self.tolerances = (arb(size), rule, substitute), []

    def bound(self, kernel):
        return self.answers[0]

    def estimate(self, kernel):
        return 0

    def order(self, kernel, log_tolerance, most):
        self.tolerances.append(log_tolerance)
        return self.answers[1]

    def stand_in(self, kernel, log_tolerance):
        self.tolerances.append(log_tolerance)
        return self.answers[2]


def test_every_source_of_error_is_added_up():
    summed = [Scripted(9, rule=(4, arb(1))), Scripted(7, rule=(6, arb(2)))]
    replaced = [Scripted(8, substitute=(Scripted(2**-12), arb(e))) for e in (4, 8)]
    too_narrow, negligible = [Scripted(16), Scripted(3 * 2**-11)], Scripted(3 * 2**-12)
    rules, error = _plan([*summed, *replaced, *too_narrow, Scripted(5), negligible], LEBESGUE, 10)
    assert rules == [(summed[0], 4), (summed[1], 6)]
    assert error == 1 + 2 + 4 + 8 + 16 + 5 + (2 + 6 + 3) * 2**-12
    assert too_narrow[1].tolerances == pytest.approx([ln(2**-10)] * 2) and not negligible.tolerances


def test_a_panel_that_can_be_neither_bounded_nor_halved_is_refused():
    with pytest.raises(Unresolved, match=r"cannot integrate S near S = 2\.71828$"):
        _plan([Scripted("inf")], LEBESGUE, 10)


def test_a_panel_is_too_narrow_to_halve_once_rounding_blurs_its_ends():
    assert panel(S, 0, 2.0**-93).is_tiny and not panel(S, 0, 2.0**-88).is_tiny
    assert _Panel(S, arb(1000), 1000 + arb(2) ** -84, (None, None)).is_tiny
    assert panel(S, arb(1, 1e-9), 1 + 1e-8).is_tiny and not panel(S, arb(1, 1e-9), 1 + 1e-6).is_tiny


def test_trefethens_bound():
    assert near(gauss_error(arb(5), 3, 2), 64 * 5 / (15 * 8 * 9))
    assert near(gauss_error(arb(1), 7, 4), 64 / (15 * 48 * 7**6))


def test_the_outright_bound_is_length_times_height():
    assert near(panel(-THREE, 1, 1.5).bound(LEBESGUE), 0.5 * 3 * arb(1.5).exp())
    assert near(panel(S, -9, -1).bound(LEBESGUE), 8 * arb(-2).exp())


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("place", [Rational(1, 8), Rational(8)])
def test_the_bound_at_a_singular_end_is_nearly_the_integral(place, side):
    end, formula = Point(place), 3 / sqrt(side * (S - place))
    u, ends = end.ball().log(), (end, None)[::side]
    stretch = _Panel(formula, *(u, u + side * 1e-4)[::side], ends)
    true = 6 * (stretch.high.exp() - stretch.low.exp()).sqrt()
    assert 1 < stretch.bound(LEBESGUE) / true < 1.001


@pytest.mark.parametrize(("start", "finite"), [(13, True), (14, False)])
def test_a_singular_end_is_bounded_only_within_reach_of_its_expansion(monkeypatch, start, finite):
    monkeypatch.setattr(quadrature, "lead", lambda *_: Lead(start, ONE, arb(1)))
    stretch = panel(log(S - 1), 0, 1e-4, (Point(Rational(1)), None))  # 2^-14 < 1e-4 < 2^-13
    assert stretch.bound(LEBESGUE).is_finite() is finite


def test_a_singular_end_that_is_not_known_exactly_has_no_bound():
    end = Point(function=S - 1, bracket=(arb(0.5), arb(2)))
    assert not panel(log(S - 1), 0, 1e-4, (end, None)).bound(LEBESGUE).is_finite()
    assert not panel(log(S - 1), 0, 1e-4).bound(LEBESGUE).is_finite()


def test_a_panel_with_no_value_in_the_middle_does_not_set_the_scale():
    assert panel(1 / (S - 1), -1, 1).estimate(LEBESGUE) == -inf
    assert panel(THREE, 1, 1.5).estimate(LEBESGUE) == pytest.approx(ln(3 * 0.25) + 1.25)
    assert panel(THREE, 0, 4).estimate(Flat(16, [Fraction(0)])) == pytest.approx(8 * 2)


def test_the_rectangle_just_holds_the_ellipse():
    # With a semi-axis sum of 3, the semi-axes are 5/3 and 4/3 of the radius.
    low, high, height, value = panel(log(S), 4, 10).on_ellipse(3)
    assert near(low, 2) and near(high, 12) and near(height, 4)
    assert value.contains(acb(2, 4)) and value.contains(acb(12, -4)) and not value.contains(acb(12.1))


def test_a_rules_error_is_trefethens_bound_on_the_best_ellipse():
    # On the widest ellipse, the integrand 3 e^u reaches 3 exp((30 + 1/30)/2 times the radius).
    order, error = panel(THREE, -0.25, 0.25).order(LEBESGUE, -30, 40)
    size = 0.25 * 3 * (arb(901) / 240).exp()
    assert order == 6 and near(error, 64 * size / (15 * 899 * 30**10))
    assert panel(THREE, -0.25, 0.25).order(LEBESGUE, -30, 5) is None
    assert panel(THREE, -0.25, 0.25).order(LEBESGUE, 30, 40)[0] == 2


def test_a_narrow_ellipse_serves_where_a_wide_one_meets_a_pole():
    stretch = panel(1 / (log(S) - 3), -1, 1)
    assert not stretch.on_ellipse(7)[3].is_finite()
    assert stretch.order(LEBESGUE, -20, 40)[1] < arb(-20).exp()


@pytest.mark.parametrize("side", [1, -1])
def test_a_stand_ins_error_is_length_times_shift_times_density(monkeypatch, side):
    asked = []

    def truncated(formula, end, start, order):
        asked.append((end, start))
        return None if order == 2 else (THREE, X**-2, arb(0, 5))

    monkeypatch.setattr(quadrature, "truncated", truncated)
    low, high = (4.125 * side, 4.25 * side)[::side]
    stretch = panel(1 / (sqrt(S ** (2 * side) + 1) - S**side), low, high)
    true = 0.125 * 5 * arb(-2 * 4.125).exp() * arb(high).exp()
    found, error = stretch.stand_in(LEBESGUE, float(true.log()) + 0.01)
    assert (found.formula, found.low, found.high) == (3, low, high) and near(error, true)
    assert set(asked) == {((INFINITY if side > 0 else ZERO).exact, 4)}
    assert stretch.stand_in(LEBESGUE, float(true.log()) - 0.01) is None


def test_a_stand_in_is_not_used_before_its_expansion_starts(monkeypatch):
    monkeypatch.setattr(quadrature, "truncated", lambda *_: (THREE, X**-2, arb(0, 5)))
    assert panel(1 / (sqrt(S**2 + 1) - S), arb(4, 1e-9), 4.125).stand_in(LEBESGUE, 0) is None


@pytest.mark.parametrize(
    ("formula", "low", "high"),
    [(sqrt(S + 1), 4.125, 4.25), (1 / (sqrt(S**2 + 1) - S), 4.125, 5), (1 / (1 + exp(99 * S)), 1.25, 1.375)],
)
def test_no_stand_in_for_a_panel_that_is_tame_or_wide_or_central(formula, low, high):
    assert panel(formula, low, high).stand_in(LEBESGUE, 1000) is None


@pytest.mark.parametrize(("start", "finite"), [(8, False), (9, True)])
def test_a_tail_is_bounded_only_where_its_expansion_holds(start, finite):
    tail = _Tail(S, False, start)
    tail.lead = tail.lead._replace(start=12)  # log 2^12 is 8.3
    assert tail.bound(LEBESGUE).is_finite() is finite


def test_a_tail_with_a_squared_error_is_over_its_integral():
    # Near S = 0, (w - phi)^2 is 25 to within S, and the density is w/2.
    found = _Tail(S - 4, False, 20).bound(SquaredError(2, [Fraction(1)]))
    assert 1 < found / (25 * arb(-20).exp() / 2) < 1.3


@pytest.mark.parametrize(
    ("right", "last", "place"),
    [(True, 10**4, "to infinity$"), (False, 10**9, "to 0$")],
    ids=["right", "left"],
)
def test_a_tail_is_cut_without_a_gap_until_it_is_hopeless(right, last, place):
    first, rest = _Tail(THREE, right, last).parts
    ends = (first.low, first.high) if right else (-first.high, -first.low)
    assert ends == (last, rest.start) and rest.start > last and rest.right is right
    with pytest.raises(Unresolved, match=place):
        _Tail(THREE, right, last + 1).parts  # noqa: B018


@pytest.mark.parametrize("place", [Rational(1, 10**9), Rational(1), Rational(10**9)])
def test_stretches_tile_a_piece_and_know_its_inner_ends(place):
    end = Point(place)
    (below, left), (above, right) = _stretches(Piece(ZERO, end, S)), _stretches(Piece(end, INFINITY, S))
    assert -left.start == below.low < below.high and below.high.overlaps(above.low)
    assert above.low < above.high == right.start and min(left.start, right.start) >= 1
    assert (below.ends, above.ends) == ((None, end), (end, None))


def test_a_singularity_at_the_upper_end():
    piece = Piece(Point(Rational(1)), Point(Rational(2)), log(2 - S))
    (found,) = means([piece], Flat, 2, [Fraction(0)], 12)
    assert found.contains(-1) and found.rad() < 0.1


def test_the_exponential_of_a_bound_is_a_bound():
    assert near(_exp(arb(1, 1)), arb(2).exp()) and 0 < _exp(arb("-1e300")) < arb("1e-1000000")
    assert _exp(arb("nan")) == _exp(arb(0, "inf")) == arb("inf")


def test_a_band_shares_the_largest_error_of_its_members():
    ws = [Fraction(1, 2), Fraction(1, 10**6), Fraction(1), Fraction(1, 2)]
    for w, found in zip(ws, means([Piece(ZERO, INFINITY, S)], Scaled, 4, ws, 20), strict=True):
        assert found.contains(int(4 / w)) and found.rad() < 1e-3 / float(w)


def test_a_rule_is_nearly_the_shortest_that_meets_the_tolerance():
    stretch = panel(exp(-S), 0, 0.25)
    boxes = {ellipse: stretch.on_ellipse(ellipse) for ellipse in (3, 7, 30)}
    sizes = {key: value.abs_upper() * high.exp() / 8 for key, (_, high, _, value) in boxes.items()}
    for log_tolerance in range(-60, -5, 4):
        shortest = min(
            order
            for ellipse in (3, 7, 30)
            for order in range(2, 40, 2)
            if gauss_error(sizes[ellipse], ellipse, order).log() < log_tolerance
        )
        order, error = stretch.order(LEBESGUE, log_tolerance, 40)
        assert error.log() < log_tolerance and order <= shortest + 2


@pytest.mark.parametrize(("width", "starts"), [(2**-6, [4, 5]), (2**-9, [4, 5, 5.75])])
def test_a_narrow_panel_tries_an_expansion_that_starts_close_by(monkeypatch, width, starts):
    asked = set()
    monkeypatch.setattr(quadrature, "truncated", lambda formula, end, start, order: asked.add(start))
    assert panel(1 / (sqrt(S**2 + 1) - S), 5.76, 5.76 + width).stand_in(LEBESGUE, 0) is None
    assert sorted(asked) == starts


def test_the_right_tail_advances_by_steps_and_the_left_by_doubling():
    # The density falls doubly exponentially in u on the right, and only exponentially on the left.
    assert [_Tail(THREE, right, 100).parts[1].start for right in (True, False)] == [104, 200]
