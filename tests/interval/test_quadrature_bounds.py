"""Each term of the quadrature's error, against an integral or a figure that is known in closed form."""

from fractions import Fraction
from math import inf
from math import log as ln

import pytest
from flint import acb, arb, ctx
from sympy import Rational, log, sqrt

from symbolic.symbols import S
from verify.interval import panels
from verify.interval.expansions import Lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, X
from verify.interval.panels import Panel, Tail, exp_bound, gauss_error, stretches_of
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, ZERO, Point
from verify.interval.quadrature import means, plan
from verify.models.normal_means.densities import Flat, Scaled, SquaredError

LEBESGUE = Flat(2, [Fraction(0)])  # the density S in u, which is dS
THREE = Rational(3)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


def panel(formula, low, high, ends=(None, None)):
    return Panel(formula, arb(low), arb(high), ends)


def near(found, value, tolerance=1e-6):
    return abs(found / value - 1) < tolerance


class Scripted(Panel):
    """A panel of about unit size that answers as it is told, and notes the tolerances asked of it."""

    is_tiny = True

    def __init__(self, size, rule=None, substitute=None):
        super().__init__(S, arb(1), arb(1), (None, None))
        self.answers, self.tolerances = (arb(size), rule, substitute), []

    def bound(self, density):
        return self.answers[0]

    def estimate(self, density):
        return 0

    def order(self, density, log_tolerance, most):
        self.tolerances.append(log_tolerance)
        return self.answers[1]

    def by_expansion(self, density, log_tolerance):
        self.tolerances.append(log_tolerance)
        return self.answers[2]


def test_every_source_of_error_is_added_up():
    summed = [Scripted(9, rule=(4, arb(1))), Scripted(7, rule=(6, arb(2)))]
    replaced = [Scripted(8, substitute=(Scripted(2**-12), arb(e))) for e in (4, 8)]
    too_narrow, negligible = [Scripted(16), Scripted(3 * 2**-11)], Scripted(3 * 2**-12)
    rules, error = plan([*summed, *replaced, *too_narrow, Scripted(5), negligible], LEBESGUE, 10)
    assert rules == [(summed[0], 4), (summed[1], 6)]
    assert error == 1 + 2 + 4 + 8 + 16 + 5 + (2 + 6 + 3) * 2**-12
    assert too_narrow[1].tolerances == pytest.approx([ln(2**-10)] * 2) and not negligible.tolerances


def test_a_panel_that_can_be_neither_bounded_nor_halved_is_refused():
    with pytest.raises(Unresolved, match=r"cannot integrate S near S = 2\.71828$"):
        plan([Scripted("inf")], LEBESGUE, 10)


def test_a_panel_is_too_narrow_to_halve_once_rounding_blurs_its_ends():
    assert panel(S, 0, 2.0**-93).is_tiny and not panel(S, 0, 2.0**-88).is_tiny
    assert Panel(S, arb(1000), 1000 + arb(2) ** -84, (None, None)).is_tiny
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
    stretch = Panel(formula, *(u, u + side * 1e-4)[::side], ends)
    true = 6 * (stretch.high.exp() - stretch.low.exp()).sqrt()
    assert 1 < stretch.bound(LEBESGUE) / true < 1.001


@pytest.mark.parametrize(("start", "finite"), [(13, True), (14, False)])
def test_a_singular_end_is_bounded_only_within_reach_of_its_expansion(monkeypatch, start, finite):
    monkeypatch.setattr(panels, "lead", lambda *_: Lead(start, ONE, arb(1)))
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
def test_an_expansions_error_is_length_times_shift_times_density(monkeypatch, side):
    asked = []

    def truncated(formula, end, start, order):
        asked.append((end, start))
        return None if order == 2 else (THREE, X**-2, arb(0, 5))

    monkeypatch.setattr(panels, "truncated", truncated)
    low, high = (4.125 * side, 4.25 * side)[::side]
    stretch = panel(1 / (sqrt(S ** (2 * side) + 1) - S**side), low, high)
    true = 0.125 * 5 * arb(-2 * 4.125).exp() * arb(high).exp()
    found, error = stretch.by_expansion(LEBESGUE, float(true.log()) + 0.01)
    assert (found.formula, found.low, found.high) == (3, low, high) and near(error, true)
    assert set(asked) == {((INFINITY if side > 0 else ZERO).exact, 4)}
    assert stretch.by_expansion(LEBESGUE, float(true.log()) - 0.01) is None


def test_an_expansion_is_not_used_before_its_expansion_starts(monkeypatch):
    monkeypatch.setattr(panels, "truncated", lambda *_: (THREE, X**-2, arb(0, 5)))
    assert panel(1 / (sqrt(S**2 + 1) - S), arb(4, 1e-9), 4.125).by_expansion(LEBESGUE, 0) is None


@pytest.mark.parametrize(("start", "finite"), [(8, False), (9, True)])
def test_a_tail_is_bounded_only_where_its_expansion_holds(start, finite):
    tail = Tail(S, False, start)
    tail.lead = tail.lead._replace(start=12)  # log 2^12 is 8.3
    assert tail.bound(LEBESGUE).is_finite() is finite


def test_a_tail_with_a_squared_error_is_over_its_integral():
    # Near S = 0, (w - phi)^2 is 25 to within S, and the density is w/2.
    found = Tail(S - 4, False, 20).bound(SquaredError(2, [Fraction(1)]))
    assert 1 < found / (25 * arb(-20).exp() / 2) < 1.3


@pytest.mark.parametrize(
    ("right", "last", "place"),
    [(True, 10**4, "to infinity$"), (False, 10**9, "to 0$")],
    ids=["right", "left"],
)
def test_a_tail_is_cut_without_a_gap_until_it_is_hopeless(right, last, place):
    first, rest = Tail(THREE, right, last).parts
    ends = (first.low, first.high) if right else (-first.high, -first.low)
    assert ends == (last, rest.start) and rest.start > last and rest.right is right
    with pytest.raises(Unresolved, match=place):
        Tail(THREE, right, last + 1).parts  # noqa: B018


@pytest.mark.parametrize("place", [Rational(1, 10**9), Rational(1), Rational(10**9)])
def test_stretches_tile_a_piece_and_know_its_inner_ends(place):
    end = Point(place)
    (below, left), (above, right) = (
        stretches_of(Piece(*ends, S), 100) for ends in ((ZERO, end), (end, INFINITY))
    )
    assert -left.start == below.low < below.high and below.high.overlaps(above.low)
    assert above.low < above.high == right.start and min(left.start, right.start) >= 1
    assert (below.ends, above.ends) == ((None, end), (end, None))


def test_a_singularity_at_the_upper_end():
    piece = Piece(Point(Rational(1)), Point(Rational(2)), log(2 - S))
    (found,) = means([piece], Flat, 2, [Fraction(0)], 12)
    assert found.contains(-1) and found.rad() < 0.1


def test_the_exponential_of_a_bound_is_a_bound():
    assert near(exp_bound(arb(1, 1)), arb(2).exp()) and 0 < exp_bound(arb("-1e300")) < arb("1e-1000000")
    assert exp_bound(arb("nan")) == exp_bound(arb(0, "inf")) == arb("inf")


def test_a_band_shares_the_largest_error_of_its_members():
    ws = [Fraction(1, 2), Fraction(1, 10**6), Fraction(1), Fraction(1, 2)]
    for w, found in zip(ws, means([Piece(ZERO, INFINITY, S)], Scaled, 4, ws, 20), strict=True):
        assert found.contains(int(4 / w)) and found.rad() < 1e-3 / float(w)


def test_strips_bound_the_function_on_an_ellipse_whose_rectangle_holds_a_pole():
    stretch, width, height = (
        panel(1 / ((log(S) - Rational(3, 2)) ** 2 + Rational(3, 2)), -1, 1),
        arb(5) / 3,
        arb(4) / 3,
    )
    bound = stretch.in_strips(width, height)
    assert bound.is_finite() and not stretch.on_ellipse(3)[3].is_finite()
    for k in range(50):
        u = acb(width * arb(k / 8).cos(), height * arb(k / 8).sin())
        assert bound.contains(1 / ((u - 1.5) ** 2 + 1.5))
    assert not panel(1 / (log(S) ** 2 + 1), -1, 1).in_strips(width, height).is_finite()
