import numpy as np
import pytest
from flint import arb, ctx
from scipy import special, stats

from verify.reference.logits import logit_proportions
from verify.reference.logits.logit_proportions import (
    Integrals,
    binomial_growth,
    geometric_tail,
    normal_growth,
    proportion_means,
    with_errors,
)
from verify.reference.logits.modes import Model

PAIR = Model((3, 9), (10, 14), arb(6), arb(0.5))


@pytest.fixture(autouse=True)
def precision():
    with ctx.workprec(64):
        yield


def over_the_logits(prior):
    """Integrals over the plane of the two logits, given their prior as a function of SS."""
    a = np.array(np.meshgrid(*[np.arange(-14, 14, 0.1)] * 2))
    p = special.expit(a)
    scaled = (p[0] / 0.3) ** 3 * ((1 - p[0]) / 0.7) ** 7 * (p[1] * 14 / 9) ** 9 * ((1 - p[1]) * 14 / 5) ** 5
    mass = 0.01 * scaled * prior((a[0] - a[1]) ** 2 / 2)
    return mass.sum(), (mass * p[0]).sum(), (mass * p[1]).sum()


@pytest.mark.parametrize(
    ("nats", "reach", "width"), [(18, 9, 1e-6), (6, 9, 0.05), (10, 6, 1e-3)], ids=["fine", "coarse", "short"]
)
def test_the_means_enclose_those_with_mu_and_s2_integrated_out_by_hand(nats, reach, width):
    total, *weighted = over_the_logits(lambda SS: (3 + SS) ** -3.5)
    for mean, mass in zip(proportion_means(PAIR, nats, reach), weighted, strict=True):
        assert mean.contains(mass / total) and mean.rad() < width


@pytest.mark.parametrize(("nats", "elsewhere"), [(20, 0), (3, 0), (20, 1e6)], ids=["fine", "coarse", "cut"])
def test_the_likelihood_of_s2(nats, elsewhere):
    expected = over_the_logits(lambda SS: np.exp(-SS) / np.sqrt(2 * np.pi))
    found = Integrals(PAIR, nats, 9).over_mu(arb(0.5), arb(elsewhere))
    assert all(mass.is_finite() and mass.contains(x) for mass, x in zip(found, expected, strict=True))


def test_the_ceiling_is_the_limit_for_large_s2():
    limit = over_the_logits(lambda SS: 1 / np.sqrt(4 * np.pi))[0]
    assert abs(Integrals(PAIR, 18, 9).ceiling() / limit - 1) < 1e-12


def test_a_short_reach_is_paid_for_by_the_normal_tails():
    # So small an s2 leaves the likelihood of 1 in 2 at its peak; the step is 2^-11, or half a deviation.
    mass = Integrals(Model((1,), (2,), arb(1), arb(1)), 30, 2).over_logits(arb(2.0**-20))(0.0)[0]
    assert mass.contains(1 - 2.0**-22) and abs(mass.rad() - stats.norm.sf(2)) < 1e-6


def test_a_rule_has_a_step_exact_in_doubles_and_the_error_of_its_strip():
    step, error = Integrals(PAIR, 18, 9).trapezoid(64, lambda y: normal_growth(arb(1) / 64, y))
    y = 2 * np.arctan(np.pi / 8)
    assert step == 0.125 and abs(error * np.expm1(16 * np.pi * y) / (2 * np.exp(32 * y * y)) - 1) < 1e-9


def test_each_bound():
    assert abs(binomial_growth(5, 2 * arb.pi() / 3) - 32) < 1e-12
    assert abs(normal_growth(arb(3), arb(6)) - arb(6).exp()) < 1e-12
    assert abs(geometric_tail(arb(7, 1), arb(1.5, 0.5)) - 1) < 1e-6
    assert geometric_tail(arb(2), arb(2)) == geometric_tail(arb(2), arb(3)) == arb("inf")
    (found,) = with_errors([arb(3)], arb(1), arb(0.25))
    assert found.contains(arb(2.4)) and found.contains(arb(5.33)) and found.rad() < 2


def test_tails_too_wide_to_bound_and_a_zero_count_give_nan():
    assert proportion_means(Model((0, 3), (5, 5), arb(1), arb(1)))[0].is_nan()
    assert all(mean.is_nan() for mean in proportion_means(PAIR, 18, 0.5))


def test_the_ceiling_of_three_groups():
    # Each likelihood 4 p (1 - p) has the integral 4 over its logit.
    ceiling = Integrals(Model((1, 1, 1), (2, 2, 2), arb(1), arb(1)), 18, 9).ceiling()
    assert abs(ceiling - 64 / (2 * arb.pi() * arb(3).sqrt())) < 1e-12


def test_the_rule_over_s2_is_charged_its_strip_and_both_tails(monkeypatch):
    # A likelihood at its ceiling leaves no slack: the integrand is C exp(-7 t/2 - 3/2 exp(-t)).
    nodes, charged, ceiling = [], [], Integrals(PAIR, 8, 9).ceiling()

    def at_the_ceiling(self, s2, elsewhere):
        nodes.append(float(s2.log()))
        return [ceiling / s2.sqrt() * share for share in (1, 0.001, 0.5)]

    monkeypatch.setattr(Integrals, "over_mu", at_the_ceiling)
    monkeypatch.setattr(logit_proportions, "with_errors", lambda *given: charged.extend(given) or given[0])
    proportion_means(PAIR, 8)
    (sums, tails, relative), step = charged, nodes[1]
    t = step * np.arange(-9, 60)
    omitted = float(ceiling) * np.exp(-3.5 * t - 1.5 * np.exp(-t)).sum() - float(sums[0])
    assert omitted < tails < 1.05 * omitted and 0.01 < tails / sums[0] / np.exp(-8) < 2
    assert float(relative) == pytest.approx(2 * np.cos(1.2) ** -3.5 / np.expm1(2.4 * np.pi / step))
    assert float(relative) == pytest.approx(2 * np.exp(-8), rel=1e-3)


@pytest.mark.parametrize("s2", [0.125, 8])
def test_each_inner_rule_is_given_the_growth_of_its_integrand(monkeypatch, s2):
    given, rule = [], Integrals.trapezoid
    monkeypatch.setattr(Integrals, "trapezoid", lambda self, *both: given.append(both) or rule(self, *both))
    Integrals(PAIR, 3, 4).over_mu(arb(s2), arb(0))
    # The proportion is one more trial: 24 + 1 in all, and 14 + 1 in the larger group.
    over_mu, over_a_logit = (float(growth(arb(2))) for _, growth in given)
    assert over_mu == pytest.approx(min(np.cos(1) ** -25, np.exp(4 / s2)))
    assert over_a_logit == pytest.approx(np.cos(1) ** -15 * np.exp(2 / s2))
    for curvature, growth in given:
        assert float(growth(arb(1e-3)).log()) == pytest.approx(curvature * 1e-6 / 2, rel=1e-4)


def test_a_likelihood_that_cannot_be_told_from_zero_gives_nan_for_every_mass():
    masses = Integrals(PAIR, 18, 0.5).over_mu(arb(0.5), arb(0))
    assert len(masses) == 3 and all(mass.is_nan() for mass in masses)
