"""The quicker ways to a sum, a factor or a sign give what the plain ways give, with their errors."""

import pytest
from flint import arb, arb_series, ctx, fmpq, fmpq_poly
from sympy import Integer, Rational, exp, log, sqrt

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S
from verify.interval import debye, points, sign_tables, truncated_gamma
from verify.interval.evaluators import taylor
from verify.interval.factors import factors
from verify.interval.points import Point
from verify.interval.power_sums import moments


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(200):
        yield


def test_debyes_polynomials_are_the_tabulated_ones():
    assert debye._polynomial(1) == fmpq_poly([0, 3, 0, -5]) / 24
    assert debye._polynomial(2) == fmpq_poly([0, 0, 81, 0, -462, 0, 385]) / 1152
    assert debye._variation(2).overlaps(arb(fmpq(81 + 462 + 385, 1152))) and debye._variation(2) < 1


@pytest.mark.parametrize("bits", [6, 12, 50])
@pytest.mark.parametrize("z", [0, 50, 10**4, 10**7])
def test_debyes_expansion_holds_the_function(bits, z):
    found = debye.debye(203, arb(z), bits)
    with ctx.workprec(3000):
        assert found.contains(arb(z).hypgeom_0f1(101.5)) and found.rel_accuracy_bits() >= bits - 2


@pytest.mark.parametrize(
    ("bits", "variation", "terms", "at_one"), [(7, 1 / 3, 1, 1), (8, 928 / 1152, 2, 1 - 1 / 1200)]
)
def test_debyes_expansion_has_olvers_error(bits, variation, terms, at_one):
    error = 2 * (arb(2) / 300).exp() * variation / 100**terms
    assert abs(debye._series(202, bits, 200)[0].rad() * at_one / error - 1) < 1e-6


def test_debyes_expansion_declines_what_it_cannot_give():
    assert debye.debye(199, arb(1), 10) is debye.debye(200, arb(1), 1000) is None
    assert debye.debye(200, arb(1), 10) is not None


@pytest.mark.parametrize("count", [1, 2, 7, 9, 10])
@pytest.mark.parametrize("rows", [[[1, 2]], [[1, 2], [3, -4], [0, 5]]], ids=["one row", "three"])
def test_moments(rows, count):
    found = moments([[arb(c) for c in row] for row in rows], [arb(2), arb(3)], count)
    assert [each[:count] for each in found] == [[a * 2**k + b * 3**k for k in range(count)] for a, b in rows]


def test_far_out_the_series_of_the_posterior_mean_is_that_of_2a_over_s():
    with ctx.workprec(60):
        found = taylor(PosteriorMean(3, S), arb(10**4), 8)
    for k, c in enumerate(found):
        true = -6 * arb(-(10**4)) ** (-k - 1)
        assert c.overlaps(true) and c.rad() < abs(true) * 1e-12


def test_a_high_power_of_a_positive_sum_is_not_multiplied_out():
    assert factors((S + 1) ** 65 - 2) == ((1 - 2 / (S + 1) ** 65, 1),)
    assert factors((S + 1) ** 64 - 2) == ((((S + 1) ** 64 - 2).expand(), 1),)
    assert factors((S - 1) ** 65) == ((S - 1, 65),) and factors(log(S) ** 65) == ((log(S), 65),)


def test_a_short_product_is_kept_in_place_of_its_long_factors():
    x = S * log(S)
    assert factors(x**5 - 1) == ((x**5 - 1, 1),)
    assert dict(factors(x**3 - 1)) == {x - 1: 1, x**2 + x + 1: 1}
    assert dict(factors((x**5 - 1) * (x - 1))) == {x - 1: 2, x**4 + x**3 + x**2 + x + 1: 1}
    assert len(factors(log(S) ** 5 - 1)) == 2


@pytest.mark.parametrize(
    ("function", "sign"),
    [
        ((S - 3) ** 3 * exp(-(10**9) * S), -1),
        (sqrt(S - Rational(3, 2)) / (S - 3) ** 2, 1),
        (1 / (S - 3), -1),
        (S - 2, 0),
        (sqrt(S - 2), 0),  # a root at the end of its piece is not positive
        (exp(1 / (S - 2)), 0),
    ],
    ids=str,
)
def test_a_sign_is_read_from_factors_only_where_each_has_one(function, sign):
    assert points._sign_of_factors(function, Point(Integer(2))) == sign


def test_a_sign_beyond_every_precision_is_read_from_factors():
    root = Point(function=S**2 - 2 * 10**8, bracket=(arb(10**4), arb(10**5)))
    assert points.sign_at(1 / (1 + exp(-S)) - 1, root) == -1


@pytest.mark.parametrize(
    ("function", "dominant"),
    [
        # On [10, 11] the least of one term must be over twice the greatest of the other.
        (exp(-S) - 4000 * exp(-2 * S), True),
        (exp(-S) - 4100 * exp(-2 * S), False),
        (exp(-S) / 10**9 - 10 * exp(-2 * S) / 10**5, False),
        (exp(-S) - 2 * 10**6 * exp(-2 * S), True),
        ((S - Rational(21, 2)) * exp(S) - exp(-S), False),
        (S - 1, False),
    ],
    ids=range(6),
)
def test_a_term_is_dominant_only_if_its_least_is_over_the_others_greatest(function, dominant):
    assert sign_tables._has_dominant_term(function, arb(10), arb(11)) is dominant


@pytest.mark.parametrize(("z", "replaced"), [(12, True), (2, False)])
def test_a_lost_shortfall_is_replaced_by_its_bound_only_past_the_mode(monkeypatch, z, replaced):
    monkeypatch.setattr(truncated_gamma, "_at_point", lambda a, z: (a + arb(0, 0.5)) / z)
    value = truncated_gamma.posterior_mean_series(arb(3), arb_series([2 * z, 1], prec=2))[0]
    shortfall = 3 - z * value  # f = z^a e^-z / (Gamma(a) P), with P over 1/2
    low, high = (0, z**3 * arb(-z).exp()) if replaced else (-0.5, 0.5)
    assert abs(shortfall.lower() - low) + abs(shortfall.upper() - high) < 1e-7


def test_a_tiny_value_at_an_exact_point_is_not_handed_to_sympy(monkeypatch):
    monkeypatch.setattr(points, "is_zero", None)
    assert points.sign_at(1 / (1 + exp(-S)) - 1, Point(Integer(10**6))) == -1
