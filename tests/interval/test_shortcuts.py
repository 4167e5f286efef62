"""The quicker ways to a sum, a factor or a sign give what the plain ways give, with their errors."""

import pytest
from flint import arb, ctx
from sympy import Integer, Rational, exp, log, sqrt

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S
from verify.interval import debye, points, zeros
from verify.interval.evaluators import taylor
from verify.interval.factors import factors
from verify.interval.points import Point


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(200):
        yield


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
    assert abs(debye.debye(202, arb(0), bits).rad() * at_one / error - 1) < 1e-6


def test_far_out_the_series_of_the_posterior_mean_is_that_of_2a_over_s():
    with ctx.workprec(60):
        found = taylor(PosteriorMean(3, S), arb(10**4), 8)
    for k, c in enumerate(found):
        true = -6 * arb(-(10**4)) ** (-k - 1)
        assert c.overlaps(true) and c.rad() < abs(true) * 1e-12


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
    assert points.sign_of_factors(function, Point(Integer(2))) == sign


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
    assert zeros.has_dominant_term(function, arb(10), arb(11)) is dominant


def test_a_tiny_value_at_an_exact_point_is_not_handed_to_sympy(monkeypatch):
    monkeypatch.setattr(points, "is_zero", None)
    assert points.sign_at(1 / (1 + exp(-S)) - 1, Point(Integer(10**6))) == -1
