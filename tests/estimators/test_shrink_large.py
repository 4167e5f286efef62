"""The faster rules for many groups must give what the plain rule gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import verify
from verify.estimators.hierarchy.binning import integrate_binned
from verify.estimators.hierarchy.engine import integrate
from verify.estimators.hierarchy.likelihoods import Logit, LogPrecision, LogRate
from verify.estimators.hierarchy.priors import BetaPrior, InverseChiSquarePrior
from verify.estimators.hierarchy.shared_grid import integrate_on_shared_grid
from verify.estimators.hierarchy.slices import QuadratureModel

pytestmark = pytest.mark.filterwarnings("error")

PRIOR, TAILS = BetaPrior(1, 0), np.array([0.025, 0.5, 0.975])


def likelihood(kind, first, second):
    return kind(np.ones((len(first), 1)), 1.0 * first[:, None], 1.0 * second[:, None])


def assert_as_plain(found, groups, prior=PRIOR, tails=TAILS):
    plain = integrate(QuadratureModel(groups), prior, tails).summaries
    assert (abs(found.summaries - plain) / np.minimum(plain, plain[1])).max() < 1e-6


@pytest.mark.parametrize("kind", ["rare successes", "rare failures", "small counts", "one df", "many counts"])
def test_binning_changes_nothing(kind):
    random = np.random.default_rng(2)
    size = random.integers(1000, 2500, 2000 if kind == "many counts" else 400)
    rare, common = random.poisson(random.gamma(2, size / 2000)), random.binomial(size, 0.1 + size % 50 / 1000)
    groups = {
        "rare successes": likelihood(Logit, rare, size - rare),
        "rare failures": likelihood(Logit, size - rare, rare),
        "small counts": likelihood(LogRate, rare, np.log(size)),
        "one df": likelihood(LogPrecision, np.full(len(size), 2.5), random.normal(size=len(size))),
        "many counts": likelihood(LogRate, common, np.log(size)),
    }[kind]
    assert_as_plain(integrate_binned(groups, PRIOR, TAILS), groups)


@pytest.mark.parametrize("kind", [Logit, LogRate])
@pytest.mark.parametrize(
    ("size", "mu", "tau"), [(20, -1, 0.5), (30, -1, 0), (30, -5, 0.5), (60, 2, 0.05), (400, -3, 1)]
)
def test_the_shared_grid_changes_nothing(kind, size, mu, tau):
    random = np.random.default_rng(size)
    trials = random.integers(5, 500, size)
    hits = random.binomial(trials, expit(random.normal(mu, tau, size)))
    groups = likelihood(kind, hits, trials - hits if kind is Logit else np.log(trials))
    for prior, tails in (PRIOR, TAILS), (InverseChiSquarePrior(2, -1), np.array([0.005, 0.995])):
        assert_as_plain(integrate_on_shared_grid(groups, prior, tails), groups, prior, tails)


def test_one_wild_group_among_many_alike_keeps_its_digits():
    count, exposure = np.r_[np.arange(90, 110), 9000], np.full(21, 100)
    weights = np.r_[np.full(20, 50_000), 1]
    groups = LogRate(1.0 * weights[:, None], 1.0 * count[:, None], np.log(exposure)[:, None])
    plain = integrate(QuadratureModel(groups), InverseChiSquarePrior(1, 0), TAILS).summaries
    assert_allclose(
        verify.shrink_poisson(count, exposure, weights=weights, nu=1, lam=1).estimate, plain[0], rtol=1e-6
    )


def test_a_limit_next_to_zero_does_not_depend_on_the_unit_of_exposure():
    lower = [
        verify.shrink_poisson([0, 3], np.array([94, 50]) * unit, alpha=0.4).lower[0] * unit
        for unit in (1, 777)
    ]
    assert 0 < lower[0] < 1e-40 and lower[0] == pytest.approx(lower[1], rel=1e-6, abs=0)
