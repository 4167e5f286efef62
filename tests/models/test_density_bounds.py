"""The bounds on each law of S, against the densities themselves."""

from fractions import Fraction

import pytest
from flint import acb, arb, ctx

from verify.interval.density import as_ball
from verify.interval.monomials import ONE, Monomial, X
from verify.interval.power_sums import power_series
from verify.models.normal_means.densities import Flat, Noncentral, Scaled, SquaredError

HALF = Fraction(1, 2)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


def near(found, value, tolerance=1e-12):
    return abs(found - value) < tolerance * (1 + abs(value))


def log_density(law, degrees, parameter, u):
    """The logarithm of the size of the density in u = log S, from its textbook form."""
    b, p, u = arb(degrees) / 2, as_ball(Fraction(parameter)), acb(u)
    s = u.exp()
    if law is Noncentral:
        return (b * (u - arb(2).log()) - (s + p) / 2).real + abs((p * s / 4).hypgeom_0f1(b, True)).log()
    return (b * (u + (p / 2).log()) - p * s / 2).real - b.lgamma()


def log_tail(kernel, right, log_x):
    constant, monomial = kernel.tail(right)
    return constant + monomial.log(arb(log_x))


@pytest.mark.parametrize("height", [None, 0.5, 1.3])
@pytest.mark.parametrize(("low", "high", "w", "u"), [(-2, -1, HALF, -1), (6, 7, Fraction(1, 4), 6)])
def test_a_scaled_bound_is_attained_at_a_corner_away_from_the_peak(low, high, w, u, height):
    bound = Scaled(7, [Fraction(1, 4), HALF]).log_sup(arb(low), arb(high), height and arb(height))
    assert near(bound, log_density(Scaled, 7, w, acb(u, height or 0)))


@pytest.mark.parametrize("height", [1.6, 2.3, 3.14159265])
def test_a_scaled_bound_holds_where_the_density_grows(height):
    bound = Scaled(7, [HALF]).log_sup(arb(1), arb(3), arb(height))
    assert near(bound, log_density(Scaled, 7, HALF, acb(3, arb.pi())))


def test_scaled_tails_are_exact_for_one_parameter():
    kernel = Scaled(7, [HALF])
    assert near(log_tail(kernel, True, 3), log_density(Scaled, 7, HALF, 3))
    assert near(log_tail(kernel, False, 40), log_density(Scaled, 7, HALF, -40))


@pytest.mark.parametrize(
    ("law", "band"),
    [
        (Scaled, ["1/8", "1/4", "1/2"]),
        (Noncentral, ["0"]),
        (Noncentral, ["1/2"]),
        (Noncentral, ["0", "1", "15.9"]),
        (Noncentral, ["30", "31", "46"]),
    ],
)
@pytest.mark.parametrize("degrees", [1, 7])
def test_the_tails_hold_for_every_parameter_of_a_band(law, band, degrees):
    kernel = law(degrees, [Fraction(p) for p in band])
    for p in band:
        for u in (1, 3, 12):
            assert not log_tail(kernel, True, u) < log_density(law, degrees, p, u)
            assert not log_tail(kernel, False, u) < log_density(law, degrees, p, -u)


def test_noncentral_tails_bound_the_series_by_an_exponential():
    central = log_density(Scaled, 7, 1, 4)
    assert near(log_tail(Noncentral(7, [Fraction(0)]), True, 4), central)
    kernel = Noncentral(7, [Fraction(3), Fraction(8)])  # 3 is the next whole number above sqrt(8)
    assert near(log_tail(kernel, True, 4), central - 1.5 + 3 * arb(2).exp())
    assert near(log_tail(kernel, False, 40), log_density(Scaled, 7, 1, -40) - 1.5 + arb(8).sqrt())


@pytest.mark.parametrize(("theta2", "root"), [("0", 0), ("9", "3/2"), ("1/9", "1/6"), ("25/4", "5/4")])
def test_the_noncentral_floor_has_half_the_true_rate_in_root_s(theta2, root):
    expected = Monomial.of(1, -HALF) * Monomial.of(HALF, Fraction(root)) * Monomial.of(0, Fraction(7, 2))
    assert Noncentral(7, [Fraction(theta2), Fraction(99)]).floor() == expected


@pytest.mark.parametrize("degrees", [1, 2, 3, 7, 40])
@pytest.mark.parametrize("theta2", [0, 5, 300])
def test_the_noncentral_bound_on_a_stretch_is_the_largest_of_those_at_its_points(degrees, theta2):
    kernel = Noncentral(degrees, [Fraction(theta2)])
    whole = kernel.log_sup(arb(-3), arb(9))
    low, high = arb(-3), arb(9)
    for _ in range(40):  # a search for the one peak
        a, b = ((2 * low + high) / 3).mid(), ((low + 2 * high) / 3).mid()
        low, high = (a, high) if kernel.log_sup(a, a) < kernel.log_sup(b, b) else (low, b)
    assert near(whole, kernel.log_sup(low, low), 1e-8)
    for u in (arb(-3), low, arb(9)):
        assert -1e-20 < kernel.log_sup(u, u) - log_density(Noncentral, degrees, theta2, u) < 5


@pytest.mark.parametrize(("degrees", "series"), [(1, 12), (2, 12), (12, 8 - 5 * arb("1.8").log())])
def test_the_bound_on_the_noncentral_series(degrees, series):
    # At z = 36: log 0F1 <= 2k - c log(1 + k/c), where k (k + c) = z and c = max(b - 1, 0).
    u = arb(16).log()
    bound = Noncentral(degrees, [Fraction(8), Fraction(9)]).log_sup(u, u)
    assert near(bound, log_density(Scaled, degrees, 1, u) - 4 + series)


@pytest.mark.parametrize(("height", "share"), [(0.5, 1 / 16), (1.5, 9 / 16), (3.1, 1), (9, 1)])
def test_leaving_the_real_axis_costs_a_share_of_s(height, share):
    # |exp(-S/2)| gains |S| (1 - cos h)/2, which is below both h^2/4 and 1 times |S|.
    kernel, low, high = Noncentral(3, [Fraction(2)]), arb(1), arb(2)
    assert near(kernel.log_sup(low, high, arb(height)) - kernel.log_sup(low, high), share * high.exp())


def test_the_flat_law():
    kernel = Flat(6, [Fraction(0)])
    assert kernel.log_sup(arb(1), arb(2), arb(5)) == 6
    assert (kernel.tail(True), kernel.tail(False)) == ((0, X**3), (0, X**-3))


def test_a_squared_error_is_bounded_at_the_worse_end_of_the_band():
    kernel = SquaredError(3, [Fraction(1, 4), Fraction(3, 4)])
    assert near(kernel.size(arb(5.25)), 25, 1e-6) and near(kernel.size(acb(-2.25, 4)), 25, 1e-6)
    assert near(kernel.change(arb(5.25), arb(3)), 8**2 - 5**2, 1e-6)
    ((size, monomial),) = kernel.majorants(arb(5.25), ONE)
    assert near(size, 25, 1e-6) and monomial == ONE
    # (a - b)^2 <= 2 a^2 + 2 b^2
    assert kernel.majorants(arb(-3), X**3) == [(18, X**6), (2 * 0.75**2, ONE)]


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("law", [Scaled, SquaredError, Noncentral])
def test_sums_are_the_same_for_a_few_parameters_and_for_many(law, count):
    band = [Fraction(k + 1, 20) for k in range(count)]
    nodes, weights, values = ([arb(x) for x in row] for row in ((1, 1.5), (0.5, 3), (7, -5)))
    for p, found in zip(band, law(5, band).sums(nodes, weights, values), strict=True):
        true = sum(
            c * ((v - as_ball(p)) ** 2 if law is SquaredError else v) * log_density(law, 5, p, u).exp()
            for u, c, v in zip(nodes, weights, values, strict=True)
        )
        assert found.overlaps(true) and found.rad() < 1e-24


@pytest.mark.parametrize(("degrees", "z"), [(5, 0), (5, 3), (5, 10**9), (3, 40_000), (600, 10**5)])
def test_the_noncentral_series_keeps_its_digits(degrees, z):
    found = Noncentral(degrees, [Fraction(1)]).series(arb(z))
    with ctx.workprec(1000):
        assert found.overlaps(arb(z).hypgeom_0f1(arb(degrees) / 2)) and found.rel_accuracy_bits() > 70


def test_the_noncentral_terms_peak_where_their_ratio_is_one():
    assert Noncentral(10, [Fraction(1)]).index(arb(3 * (3 + 5))) == pytest.approx(3)


@pytest.mark.parametrize("row", [0, 1, 2])
def test_the_rest_of_a_power_series_is_twice_its_first_missing_term(row):
    rows = [[arb(5), arb(-2)] if i == row else [arb(0), arb(0)] for i in range(3)]
    with ctx.workprec(60):
        # With these divisors the terms are powers of two, and nothing is rounded.
        series = power_series(rows, [arb(0.25), arb(0.5)], arb(4), lambda k: 2**k)
    kept = series.length() - row
    first_missing = arb(2) ** (kept - kept * (kept + 1) // 2)
    assert first_missing < 2.0**-60 and near(series[0].rad() / first_missing, 2 * 7 * 4**row, 1e-6)


def test_a_power_series_goes_on_until_its_terms_halve():
    # At 2 bits the terms (3/5)^k are soon negligible, but a geometric bound needs a ratio below 1/2.
    with ctx.workprec(2):
        series = power_series([[arb(1)]], [arb(1)], arb(3), lambda k: 5 if k < 9 else 2**k)
    assert series.length() == 9


@pytest.mark.parametrize(
    ("law", "degrees", "first", "last", "joins", "leaves"),
    [
        (Scaled, 1, "0.01", "0.02", "0.1", "0.101"),
        (Scaled, 400, "0.1", "0.2", "0.4", "0.401"),
        (Noncentral, 5, "3", "9", "19", "19.1"),
    ],
)
def test_a_band_holds_only_laws_that_overlap(law, degrees, first, last, joins, leaves):
    found = [law.shares_band(degrees, *map(Fraction, (first, last, each))) for each in (joins, leaves)]
    assert found == [True, False]
