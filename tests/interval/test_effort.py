"""Choices that affect only effort or tightness: the cheaper or the sharper way is the one taken."""

from fractions import Fraction
from math import log as ln
from unittest.mock import Mock

import pytest
from flint import acb, arb, ctx
from scipy.optimize import brentq
from sympy import Integer, Rational, exp, log, oo, pi, sqrt

from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S
from verify.interval import expansions, monomials, points, quadrature, sign_tables, truncated_gamma
from verify.interval.evaluators import at, box
from verify.interval.factors import factors
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, X
from verify.interval.pieces import cut
from verify.interval.points import Point
from verify.interval.quadrature import _Panel
from verify.models.normal_means import densities, risks
from verify.models.normal_means.densities import Flat, Noncentral, Scaled

LEBESGUE = Flat(2, [Fraction(0)])


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


@pytest.fixture
def spy(monkeypatch):
    def watch(owner, name):
        monkeypatch.setattr(owner, name, Mock(wraps=getattr(owner, name)))
        return getattr(owner, name)

    return watch


@pytest.mark.parametrize(
    ("law", "count", "most", "s", "by_series"),
    [
        (Scaled, 12, Fraction(1, 4), 9, False),
        (Scaled, 13, Fraction(1, 4), 100, True),
        (Scaled, 13, Fraction(1, 4), 110, False),
        (Scaled, 300, Fraction(1), 502, False),
        (Noncentral, 2, Fraction(4), 9, False),
        (Noncentral, 3, Fraction(4), 8100, True),
        (Noncentral, 3, Fraction(4), 8300, False),
    ],
)
def test_a_series_in_the_parameter_serves_many_parameters_if_it_is_short(spy, law, count, most, s, by_series):
    series, band = spy(densities, "_power_series"), [most * (k + 1) / count for k in range(count)]
    law(2, band).sums([arb(0), arb(s).log()], [arb(1)] * 2, [arb(1)] * 2)
    assert series.called is by_series


@pytest.mark.parametrize(
    ("degrees", "peak", "summed"),
    [
        (5, 0.01, True),
        (5, 40, True),
        (5, 100, False),
        (100, 620, True),
        (100, 630, False),
        (199, 9000, False),
    ],
)
def test_the_noncentral_series_is_summed_while_that_beats_the_bessel_function(
    monkeypatch, degrees, peak, summed
):
    lengths, kernel = [], Noncentral(degrees, [Fraction(1)])

    def hypgeom(z, *parameters, n):
        lengths.append(n)
        return acb(z).hypgeom(*parameters, n=n)

    monkeypatch.setattr(densities, "acb", lambda z: Mock(hypgeom=lambda *p, n: hypgeom(z, *p, n=n)))
    kernel.log_gamma = arb("nan") if summed else kernel.log_gamma  # only the Bessel form needs it
    assert kernel.series(arb(peak * (peak + degrees / 2)) / 3 * 3).rel_accuracy_bits() > 75
    assert len(lengths) == summed
    # The terms are like Poisson weights, which are negligible 2 sqrt(bits) deviations past their peak.
    assert all(n <= peak + 20 * peak**0.5 + 25 for n in lengths)


def test_a_power_series_stops_at_its_first_negligible_term_that_halves():
    def length(divisor):
        return densities.power_series([[arb(1)]], [arb(1)], arb(1), divisor).length()

    assert length(lambda k: 3) == 64  # 3^-64 < 2^-100 < 3^-63


@pytest.mark.parametrize(
    ("needs", "tried", "order"),
    [
        ([19.5, 9.5, 5.5], 3, 6),
        ([19.5, 18.5, 1], 2, 20),
        ([19.5, 17.5, 17.5], 3, 18),
        ([159, 100, 39.5], 3, 40),
        ([161, 1, 1], 1, None),
    ],
)
def test_wider_ellipses_are_tried_while_they_promise_fewer_nodes(needs, tried, order):
    stretch, asked = _Panel(S, arb(-1), arb(1), (None, None)), []

    def on_ellipse(ellipse):
        asked.append(ellipse)
        return arb(0), arb(0), arb(0), acb(2 * ln(ellipse) * needs[len(asked) - 1] - 2).exp()

    stretch.on_ellipse = on_ellipse
    found = stretch.order(LEBESGUE, 0, 40)
    assert (len(asked), found and found[0]) == (tried, order)


@pytest.mark.parametrize(
    ("low", "swell", "starts"), [(2, 1001, {2}), (1.9, 1001, set()), (2, 999, set()), (9.5, 1001, {8, 9})]
)
def test_a_stand_in_is_sought_far_out_where_the_box_is_a_thousand_times_the_value(
    monkeypatch, low, swell, starts
):
    asked = set()
    monkeypatch.setattr(quadrature, "truncated", lambda formula, end, start, order: asked.add(start))
    stretch = _Panel(Integer(5), arb(low), arb(low + 0.125), (None, None))
    stretch.on_ellipse = {3: (0, 0, 0, acb(5 * swell))}.get
    assert stretch.stand_in(LEBESGUE, 0) is None and asked == starts


@pytest.mark.parametrize(("size", "taken"), [(1999, True), (2001, False)])
def test_a_stand_in_that_is_wilder_than_its_formula_gives_way_to_a_longer_one(monkeypatch, size, taken):
    def truncated(formula, end, start, order):
        return Integer(size if order == 2 else 1), X**-9, arb(0)

    monkeypatch.setattr(quadrature, "truncated", truncated)
    stretch = _Panel(Rational(1, 2), arb(4.5), arb(4.625), (None, None))
    stretch.on_ellipse = {3: (0, 0, 0, acb(1000))}.get
    assert stretch.stand_in(LEBESGUE, 0)[0].formula == (size if taken else 1)


def test_a_singular_end_is_expanded_only_on_a_narrow_panel():
    ends = (Point(Integer(1)), None)
    assert not _Panel(log(S - 1), arb(0), arb(0.01), ends).bound(LEBESGUE).is_finite()


def test_the_posterior_series_has_few_different_lengths(spy):
    series = spy(truncated_gamma, "_series")
    for s in range(1, 120):
        truncated_gamma.posterior_mean(arb(3), arb(s))
    # Each has at most three significant bits.
    assert all(len(f"{call.args[2]:b}".rstrip("0")) <= 3 for call in series.call_args_list)


@pytest.mark.parametrize(("bits", "evaluations"), [(53, 1), (40, 2)])
def test_a_narrow_ball_needs_one_posterior_mean(spy, bits, evaluations):
    at_point = spy(truncated_gamma, "_at_point")
    truncated_gamma.posterior_mean(arb(3), arb(1, 2.0**-bits))
    assert at_point.call_count == evaluations


@pytest.mark.parametrize(
    ("a", "s", "through_variance"),
    [(6, 1.9, False), (6, 2.1, True), (1, 3.8, True), (1, 4.4, False), (1, 2.9, True), (0.5, 2.2, True)],
)
def test_a_posterior_box_goes_through_the_variance_only_between_its_two_simple_bounds(
    spy, a, s, through_variance
):
    at_point = spy(truncated_gamma, "_at_point")
    assert (
        truncated_gamma.posterior_mean_box(arb(a), acb(s)).is_finite() and at_point.called is through_variance
    )


@pytest.mark.parametrize("power", [1, 3])
def test_a_logistic_step_keeps_its_size_on_a_wide_ball(power):
    function = (2 + 3 * exp(S)) ** -power
    assert at(function, arb(500, 100)).abs_upper() < 1e-150
    assert box(function, acb(arb(500, 100).log())).abs_upper() < 1e-150
    assert at(1 / (2 + 3 * exp(S) + exp(2 * S)), arb(1)).is_finite()


def test_newtons_method_is_tried_until_it_settles_and_no_longer(spy):
    taylor, values = spy(points, "taylor"), spy(points, "at")
    assert points._narrowed(S**2 - 2, arb(1), arb(2), 1000).rel_accuracy_bits() >= 1000
    # It doubles 3 correct bits to over 1000 in 9 steps. One step more sees that, and two values prove it.
    assert taylor.call_count <= 10 and values.call_count == 2


def test_equal_points_are_recognised_at_modest_precision(spy):
    narrowed, root = spy(points, "_narrowed"), Point(function=S**2 - 2, bracket=(arb(1), arb(2)))
    assert points.compare(root, root) == 0 and not narrowed.called
    assert points.compare(root, Point(sqrt(2))) == points.sign_at(S**4 - 4, root) == 0
    assert max(call.args[-1] for call in narrowed.call_args_list) < 300


def test_a_chart_does_not_look_for_the_zeros_of_a_divisor(spy):
    zeros = spy(sign_tables, "_zeros")
    sign_tables.chart.__wrapped__((S - 1) / (S - 9), Point(Integer(2)), Point(Integer(3)))
    assert [call.args[0] for call in zeros.call_args_list] == [S - 1]


def test_only_a_wide_interval_is_searched_for_a_dominant_term(spy):
    dominant = spy(sign_tables, "_has_dominant_term")
    for width, calls in ((20, 0), (20.5, 1)):
        sign_tables._count(S - 40, arb(30), arb(30 + width))
        assert dominant.call_count == calls


def test_a_product_makes_no_exact_coefficient_that_it_would_fold_away(spy):
    combined, terms = spy(expansions, "_combined"), [(X**-k, pi**k) for k in range(3)]
    expansions._Expander(oo, 1, arb(3), 2).product(terms, terms)
    products = [call.args[1:] for call in combined.call_args_list if call.args[0].__name__ == "mul"]
    assert products == [(1, 1), (1, pi), (pi, 1)]


def test_trivial_products_and_sums_skip_the_algebra(spy):
    product, expand = spy(monomials, "_product"), spy(monomials, "expand")
    assert X * ONE == ONE * X == X / ONE == X and monomials.tidy(Rational(1, 2)) == Rational(1, 2)
    assert not product.called and not expand.called


def test_a_bounded_rule_is_not_tested_for_divergence_at_each_parameter(spy):
    infinite = spy(risks, "is_infinite")
    assert risks.excess_balls(Integer(1), 3, [Fraction(1)], 20) == [0] and not infinite.called


def test_a_large_parameter_is_given_more_bits_however_many_degrees_there_are():
    asked = []
    for parameter in (0, 2**40 - 1):
        risks.accurately(lambda *_: asked.append(ctx.prec) or [arb(1)], 2**40, [Fraction(parameter + 1)], 20)
    assert asked[1] > asked[0]


def test_of_equal_rivals_the_first_is_kept():
    (piece,) = cut(parse_rule("max(S*(S + 1), S^2 + S)"), 3).pieces
    assert piece.formula == parse_rule("max(S*(S + 1), S^2 + S)").args[0]


def test_only_a_sum_is_divided_by_its_high_power():
    assert factors(S**100 + S - 3) == ((S**100 + S - 3, 1),)


@pytest.mark.parametrize(("margin", "settled"), [(-3, True), (0.5, False)])
def test_the_limit_of_a_posterior_mean_serves_once_its_shortfall_is_below_the_precision(spy, margin, settled):
    series = spy(truncated_gamma, "_series")
    z = brentq(lambda z: ln(2 * z) - z - (margin - 100) * ln(2), 10, 200)  # at a = 1 the shortfall is 2z e^-z
    truncated_gamma.posterior_mean(arb(1), arb(2 * z))
    assert series.called is not settled


def test_a_sign_far_from_zero_needs_no_proof_that_it_is_zero(spy):
    is_at = spy(points, "_is_at")
    assert points.compare(Point(pi), Point(pi + Rational(1, 10**40))) == -1 and not is_at.called


def test_newtons_method_may_take_a_few_steps_to_get_close(spy):
    values = spy(points, "at")
    assert points._narrowed(S**2 - 2, arb(1), arb(9), 31).rel_accuracy_bits() >= 31 and values.call_count == 2


def test_a_late_start_is_worked_at_twice_its_bits(monkeypatch):
    seen = []

    def too_early(expander, node):
        seen.append((round(float(expander.log_x) / ln(2)), ctx.prec))
        raise expansions._TooEarly

    monkeypatch.setattr(expansions._Expander, "expand", too_early)
    with pytest.raises(Unresolved):
        expansions.lead.__wrapped__(S, oo)
    assert len({bits - 2 * start for start, bits in seen}) == 1 and seen[-1][0] > 1000
