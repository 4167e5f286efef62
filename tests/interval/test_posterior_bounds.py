"""Each bound in the enclosures of the posterior mean, where it is the whole of the error."""

from types import SimpleNamespace

import pytest
from flint import acb, arb, ctx

from verify.interval import truncated_gamma
from verify.interval.truncated_gamma import mean_by_series, posterior_mean, posterior_mean_box


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


def true_mean(a, s):
    """The ratio of the two defining integrals, as Kummer functions."""
    with ctx.workprec(400):
        z, a = -acb(s) / 2, arb(a)
        return a / (a + 1) * z.hypgeom_1f1(a + 1, a + 2) / z.hypgeom_1f1(a, a + 1)


def same(found, expected):
    """Whether two balls or boxes agree in centre and in width."""
    found, expected = acb(found), acb(expected)
    return all(
        abs(x.mid() - y.mid()) + abs(x.rad() - y.rad()) < 1e-5 * y.rad() + 1e-25
        for x, y in ((found.real, expected.real), (found.imag, expected.imag))
    )


def square(radius):
    return acb(arb(0, radius), arb(0, radius))


def test_a_wide_ball_is_just_the_hull_of_its_ends():
    for low, high in ((0.25, 9), (-1, 3)):
        found = posterior_mean(arb(3), arb(low).union(high))
        assert same(found, true_mean(3, max(low, 0)).real.union(true_mean(3, high).real))
    assert posterior_mean(arb(3), arb(0)) == 0.75
    assert not posterior_mean(arb(3), arb(-0.5)).is_finite()


def test_far_out_the_mean_is_just_short_of_a_over_z(monkeypatch):
    monkeypatch.setattr(truncated_gamma, "ctx", SimpleNamespace(prec=7))
    a, z = 3, arb(12)
    shortfall = 2 * z**a * (-z).exp() / 6
    found = posterior_mean(arb(a), 2 * z)
    assert same(found, (a / z * (1 - shortfall)).union(a / z)) and found.contains(true_mean(a, 24).real)


def test_the_rest_of_the_series_is_geometric():
    # With a = 3 and z = 2 the terms are 1, 2/5, 4/30 and 8/210, and then fall by at least 2/8.
    head, rest = 1 + arb(2) / 5 + arb(4) / 30, arb(8) / 210 / (1 - 0.25)
    assert same(mean_by_series(arb(3), arb(2), 3), 3 / (4 / (head + arb(0, rest)) + 2))
    assert not mean_by_series(arb(3), arb(10), 3).is_finite()  # the terms are still rising


@pytest.mark.parametrize("a", [0.5, 3, 40, 3000])
@pytest.mark.parametrize("ratio", [0.001, 0.5, 1, 1.5, 30])
@pytest.mark.parametrize("bits", [30, 300, 900])
def test_the_series_is_long_enough_for_the_precision(a, ratio, bits):
    with ctx.workprec(bits):
        assert posterior_mean(arb(a), arb(2 * a * ratio)).rel_accuracy_bits() > bits - (
            12 if bits < 500 else 45
        )


@pytest.mark.parametrize("s", [acb(0.125), acb(1.75), acb(0, 1.5), acb(-3), acb(0, 3)], ids=str)
def test_near_zero_the_series_is_within_a_geometric_one_of_its_first_term(s):
    ratio = abs(s) / 2 / 8
    found = posterior_mean_box(arb(6), s)
    assert same(found, 6 / (7 / (1 + square(ratio / (1 - ratio))) + s / 2))
    assert found.contains(true_mean(6, s))


def test_a_large_box_left_of_zero_is_refused():
    assert not any(posterior_mean_box(arb(6), s).is_finite() for s in (acb(-8), acb(0, 8), acb(-20)))


@pytest.mark.parametrize(("a", "x", "y"), [(3, 8, 6), (0.5, 3, 4), (1.5, 4, 3)])
def test_far_out_a_box_is_bounded_through_the_incomplete_gamma_function(a, x, y):
    # The mean is (a - f)/z, where f = z^a e^-z / (Gamma(a) - Gamma(a, z)).
    z = acb(x, y)
    above = (abs(z) / x) ** max(a, 1) * arb(x) ** a * arb(-x).exp()
    missing = above / (x - max(a - 1, 0))
    assert abs(z.gamma_upper(a)) < missing
    found = posterior_mean_box(arb(a), 2 * z)
    assert same(found, (a - square(above / (arb(a).gamma() - missing))) / z)
    assert found.contains(true_mean(a, 2 * z))


@pytest.mark.parametrize(
    ("a", "x", "y", "rate"),
    [
        (3, 2.5, 2, None),
        (3, 4, 3, None),
        (3, 0.75, 1, None),
        (0.5, 0.75, 0.5, None),
        (40, 9, 12, 30),
        (100, 101, 1, None),
        (6, 1.0625, 0.125, None),
        (1, 2, 0.5, None),
    ],
)
def test_in_between_a_box_is_bounded_through_the_variance(a, x, y, rate):
    mean = true_mean(a, 2 * x).real
    variance = arb(2) / rate**2 if rate else mean**2 / a
    found = posterior_mean_box(arb(a), 2 * acb(x, y))
    assert same(found, mean + square(variance * y / (1 - variance * y**2 / 2)))
    assert found.contains(true_mean(a, 2 * acb(x, y)))


def test_a_wide_box_holds_the_mean_at_its_corners():
    found = posterior_mean_box(arb(6), acb(arb(8, 4), arb(0, 0.125)))
    assert all(found.contains(true_mean(6, acb(x, 0.125))) for x in (4, 12))


@pytest.mark.parametrize("points", [[0.001, 3, 9], [20, 150], [900, 5000], [1, 10**6]], ids=str)
def test_many_means_at_once(points):
    for s, found in zip(points, truncated_gamma.posterior_means(arb(3), [*map(arb, points)]), strict=True):
        assert found.overlaps(true_mean(3, s).real) and found.rel_accuracy_bits() > 85
