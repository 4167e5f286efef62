"""The engine's savings must not show: each answer is compared with the one found without them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import verify
from verify.estimators.hierarchy import condensed, conditional, engine, slices

pytestmark = pytest.mark.filterwarnings("error")


def summaries(shrunk):
    return np.array([shrunk.estimate, shrunk.sd, shrunk.lower, shrunk.upper])


@pytest.fixture
def integrated(monkeypatch):
    """The numbers of groups and of values of tau in each integration."""
    sizes, given = [], slices.QuadratureModel.given

    def watched(self, t):
        sizes.append((len(self.likelihood), len(t)))
        return given(self, t)

    monkeypatch.setattr(slices.QuadratureModel, "given", watched)
    return sizes


def crowded(kind):
    random = np.random.default_rng(2)
    size = random.integers(1000, 2500, 400)
    rare, common = random.poisson(random.gamma(2, size / 2000)), random.binomial(size, 0.1 + size % 50 / 1000)
    return {
        "rare successes": (verify.shrink_binomial, rare, size),
        "rare failures": (verify.shrink_binomial, size - rare, size),
        "common successes": (verify.shrink_binomial, common, size),
        "small counts": (verify.shrink_poisson, rare, size),
        "large counts": (verify.shrink_poisson, common, size),
        "one df": (verify.shrink_variance, np.exp(random.normal(size=400)), 3),
        "many df": (verify.shrink_variance, np.exp(random.uniform(0, 0.6, 400)), size / 8),
    }[kind]


@pytest.mark.parametrize(
    "kind",
    [
        "rare successes",
        "rare failures",
        "common successes",
        "small counts",
        "large counts",
        "one df",
        "many df",
    ],
)
def test_stand_ins_for_crowds_change_nothing(kind, integrated, monkeypatch):
    monkeypatch.setattr(condensed, "_MANY", 0)
    shrink, *data = crowded(kind)
    quick = summaries(shrink(*data))
    assert integrated[-1][0] < 320
    monkeypatch.setattr(condensed, "_SAVING", np.inf)
    assert_allclose(quick, summaries(shrink(*data)), rtol=1e-7)
    assert integrated[-1][0] > 350


def test_a_crowd_that_polynomials_do_not_follow_is_broken_up(integrated, monkeypatch):
    monkeypatch.setattr(condensed, "_MANY", 0)
    monkeypatch.setattr(condensed, "_TOLERANCE", 0)
    shrink, *data = crowded("large counts")
    shrink(*data)
    assert integrated[0][0] < 320 and integrated[-1][0] == len(set(zip(*data, strict=True)))


def test_crowds_hold_when_the_groups_share_one_proportion(integrated):
    random = np.random.default_rng(5)
    trials = random.integers(1500, 4000, 20_000)
    verify.shrink_binomial(random.binomial(trials, 0.3), trials)
    assert max(groups for groups, _ in integrated) < 1000


def test_interpolating_in_tau_changes_nothing_and_checks_itself(integrated, monkeypatch):
    random = np.random.default_rng(3)
    trials = random.integers(5, 5000, 300)
    data = random.binomial(trials, special.expit(random.normal(-1, 0.6, 300))), trials
    quick = summaries(verify.shrink_binomial(*data))
    monkeypatch.setattr(engine, "_LAST_COEFFICIENTS", 1e-30)
    assert_allclose(quick, summaries(verify.shrink_binomial(*data)), rtol=1e-8)
    few, refused, every = (points for _, points in integrated)
    assert few == refused < 0.7 * every


def test_a_limit_next_to_zero_keeps_its_digits(monkeypatch):
    def lower():
        return verify.shrink_poisson([0, 3], [94, 50], alpha=0.4).lower[0]

    usual = lower()
    monkeypatch.setattr(engine, "_ROUGHNESS", 1e-5)
    assert 0 < usual < 1e-40 and usual == pytest.approx(lower(), rel=2e-7, abs=0)


def test_many_zero_counts_under_a_wide_prior_need_no_finer_nodes(monkeypatch):
    random = np.random.default_rng(4)
    exposure = random.integers(100, 110, 2000)
    data = random.poisson(np.exp(random.normal(-3, 5, 2000)).clip(0, 300)), exposure // 5
    usual = summaries(verify.shrink_poisson(*data))
    monkeypatch.setattr(conditional, "_WIDEST_STEP", 0.04)
    assert_allclose(usual, summaries(verify.shrink_poisson(*data)), rtol=1e-7)
