"""The bounds on each law of S, against the densities themselves."""

from fractions import Fraction

import pytest
from flint import acb, arb, ctx

from verify.interval.density import as_ball
from verify.interval.monomials import ONE, Monomial, X
from verify.models.mixtures import loss_law
from verify.models.normal_means.densities import Flat, Noncentral, Scaled, SquaredError
from verify.models.unknown_variance.density import Ratio, ratio_law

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
    if issubclass(law, Ratio):
        c = arb(law.m) / 2
        # The powers are continued along the line from the real axis, which may wind round F = 0.
        log_sum = s.log1p() if u.real < 0 else u + (1 / s).log1p()
        with ctx.workprec(1500):
            s = u.exp()
            series = abs((p / (2 + 2 / s)).hypgeom_1f1(b + c, b)).log()
        return (b * u - (b + c) * log_sum).real - p / 2 + series + (b + c).lgamma() - b.lgamma() - c.lgamma()
    if law is Noncentral:
        return (b * (u - arb(2).log()) - (s + p) / 2).real + abs((p * s / 4).hypgeom_0f1(b, True)).log()
    return (b * (u + (p / 2).log()) - p * s / 2).real - b.lgamma()


def log_tail(density, right, log_x):
    constant, monomial = density.tail(right)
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
    density = Scaled(7, [HALF])
    assert near(log_tail(density, True, 3), log_density(Scaled, 7, HALF, 3))
    assert near(log_tail(density, False, 40), log_density(Scaled, 7, HALF, -40))


@pytest.mark.parametrize(
    ("law", "band"),
    [
        (Scaled, ["1/8", "1/4", "1/2"]),
        (Noncentral, ["0"]),
        (Noncentral, ["1/2"]),
        (Noncentral, ["0", "1", "15.9"]),
        (Noncentral, ["30", "31", "46"]),
        (ratio_law(1), ["0", "3", "40"]),
        (ratio_law(9), ["300", "400"]),
    ],
)
@pytest.mark.parametrize("degrees", [1, 7])
def test_the_tails_hold_for_every_parameter_of_a_band(law, band, degrees):
    density = law(degrees, [Fraction(p) for p in band])
    for p in band:
        for u in (1, 3, 12):
            assert not log_tail(density, True, u) < log_density(law, degrees, p, u)
            assert not log_tail(density, False, u) < log_density(law, degrees, p, -u)


def test_noncentral_tails_bound_the_series_by_an_exponential():
    central = log_density(Scaled, 7, 1, 4)
    assert near(log_tail(Noncentral(7, [Fraction(0)]), True, 4), central)
    density = Noncentral(7, [Fraction(3), Fraction(8)])  # 3 is the next whole number above sqrt(8)
    assert near(log_tail(density, True, 4), central - 1.5 + 3 * arb(2).exp())
    assert near(log_tail(density, False, 40), log_density(Scaled, 7, 1, -40) - 1.5 + arb(8).sqrt())


@pytest.mark.parametrize(("theta2", "root"), [("0", 0), ("9", "3/2"), ("1/9", "1/6"), ("25/4", "5/4")])
def test_the_noncentral_floor_has_half_the_true_rate_in_root_s(theta2, root):
    expected = Monomial.of(1, -HALF) * Monomial.of(HALF, Fraction(root)) * Monomial.of(0, Fraction(7, 2))
    assert Noncentral(7, [Fraction(theta2), Fraction(99)]).floor() == expected


@pytest.mark.parametrize("degrees", [1, 2, 3, 7, 40])
@pytest.mark.parametrize("theta2", [0, 5, 300])
def test_the_noncentral_bound_on_a_stretch_is_the_largest_of_those_at_its_points(degrees, theta2):
    density = Noncentral(degrees, [Fraction(theta2)])
    whole = density.log_sup(arb(-3), arb(9))
    low, high = arb(-3), arb(9)
    for _ in range(40):  # a search for the one peak
        a, b = ((2 * low + high) / 3).mid(), ((low + 2 * high) / 3).mid()
        low, high = (a, high) if density.log_sup(a, a) < density.log_sup(b, b) else (low, b)
    assert near(whole, density.log_sup(low, low), 1e-8)
    for u in (arb(-3), low, arb(9)):
        assert -1e-20 < density.log_sup(u, u) - log_density(Noncentral, degrees, theta2, u) < 5


@pytest.mark.parametrize(("height", "share"), [(0.5, 1 / 16), (1.5, 9 / 16), (3.1, 1), (9, 1)])
def test_leaving_the_real_axis_costs_a_share_of_s(height, share):
    # |exp(-S/2)| gains |S| (1 - cos h)/2, which is below both h^2/4 and 1 times |S|.
    density, low, high = Noncentral(3, [Fraction(2)]), arb(1), arb(2)
    assert near(density.log_sup(low, high, arb(height)) - density.log_sup(low, high), share * high.exp())


def test_the_flat_law():
    density = Flat(6, [Fraction(0)])
    assert density.log_sup(arb(1), arb(2), arb(5)) == 6
    assert (density.tail(True), density.tail(False)) == ((0, X**3), (0, X**-3))


def test_a_squared_error_is_bounded_at_the_worse_end_of_the_band():
    density = SquaredError(3, [Fraction(1, 4), Fraction(3, 4)])
    assert near(density.size(arb(5.25)), 25, 1e-6) and near(density.size(acb(-2.25, 4)), 25, 1e-6)
    assert near(density.change(arb(5.25), arb(3)), 8**2 - 5**2, 1e-6)
    ((size, monomial),) = density.majorants(arb(5.25), ONE)
    assert near(size, 25, 1e-6) and monomial == ONE
    # (a - b)^2 <= 2 a^2 + 2 b^2
    assert density.majorants(arb(-3), X**3) == [(18, X**6), (2 * 0.75**2, ONE)]


@pytest.mark.parametrize(("degrees", "z"), [(5, 0), (5, 3), (5, 10**9), (3, 40_000), (600, 10**5)])
def test_the_noncentral_series_keeps_its_digits(degrees, z):
    found = Noncentral(degrees, [Fraction(1)]).series(arb(z))
    with ctx.workprec(1000):
        assert found.overlaps(arb(z).hypgeom_0f1(arb(degrees) / 2)) and found.rel_accuracy_bits() > 70


LAWS = [Noncentral, ratio_law(1), ratio_law(6), ratio_law(300)]
BANDS = [[0], [20], [0, 7, 30, 100], [400, 420, 600]]
BOXES = [
    (-6, -2, 7),
    (-3, 7, None),
    (-0.5, 0.5, 1.3),
    (1, 1.25, 0.25),
    (3, 4, 0.5),
    (4, 6.5, 2.5),
    (6, 6, None),
]


def grid(low, high, height):
    return [acb(low + (high - low) * k / 8, y) for k in range(9) for y in {0, height or 0}]


@pytest.mark.parametrize("law", [Scaled, *LAWS], ids=range(5))
@pytest.mark.parametrize("degrees", [1, 2, 23])
def test_a_density_is_under_its_bound_throughout_a_band_and_a_box(law, degrees):
    for band in [[HALF, Fraction(3, 4), 1]] if law is Scaled else BANDS:
        density = law(degrees, [Fraction(p) for p in band])
        for low, high, height in BOXES:
            bound = density.log_sup(arb(low), arb(high), height and arb(height))
            largest = max(
                log_density(law, degrees, p, u).lower() for p in band for u in grid(low, high, height)
            )
            assert largest <= bound.upper()
            assert low < high or len(band) > 1 or bound < largest + 8


@pytest.mark.parametrize("law", LAWS[:3], ids=range(3))
@pytest.mark.parametrize("centred", [False, True])
def test_the_loss_is_under_its_bound(law, centred):
    """Its integrand is g (n f + L f'') + 2L h f, where f and f'' are on n + 2 and n + 4 degrees."""
    for band in BANDS:
        loss = loss_law(law, centred)(5, [Fraction(p) for p in band])
        for phi in (arb(-3), arb(0.5), arb(40)):
            g, h = (phi * (phi - 2), phi) if centred else ((1 - phi) ** 2, phi - 1)
            assert loss.change(phi, arb(0.25)) >= 0.25 * abs((3 + loss.most) * 2 * (phi - 1) + 2 * loss.most)
            assert sum(c for c, _ in loss.majorants(phi, X)) >= loss.size(phi) * 0.999999
            for u, p in ((u, p) for u in (-4, 1, 5, 8) for p in band):
                near, far = (log_density(law, degrees, p, u).exp() for degrees in (5, 7))
                size = (abs(g) * (3 * near + p * far) + 2 * p * abs(h) * near) / loss.size(phi)
                assert not size.log() > loss.log_sup(arb(u), arb(u))
                assert not size.log() > log_tail(loss, u > 0, abs(u))


@pytest.mark.parametrize("bits", [6, 70])
@pytest.mark.parametrize("count", [1, 5, 20])
@pytest.mark.parametrize("law", [Scaled, SquaredError, Noncentral, ratio_law(3)], ids=range(4))
def test_a_sum_holds_the_terms_that_its_series_leaves_out(law, count, bits):
    band = [Fraction(k + 10, 30) for k in range(count)]
    nodes, weights, values = ([arb(x) for x in row] for row in ((1, 3), (0.5, 3), (7, 5)))
    density = law(5, band)
    density.bits = bits
    for p, found in zip(band, density.sums(nodes, weights, values), strict=True):
        true = sum(
            c * ((v - as_ball(p)) ** 2 if law is SquaredError else v) * log_density(law, 5, p, u).exp()
            for u, c, v in zip(nodes, weights, values, strict=True)
        )
        assert found.overlaps(true) and found.rel_accuracy_bits() > bits - 6


@pytest.mark.parametrize(("degrees", "m", "y"), [(5, 4, 10**9), (2000, 3000, 30), (2000, 3000, 40_000)])
def test_the_ratios_series_keeps_its_digits(degrees, m, y):
    density = ratio_law(m)(degrees, [Fraction(1)])
    density.bits = 60
    found = density.series(arb(y))
    with ctx.workprec(4000):
        true = arb(y).hypgeom_1f1(arb(degrees + m) / 2, arb(degrees) / 2)
    assert true.rel_accuracy_bits() > 100 and found.contains(true) and found.rel_accuracy_bits() > 60
