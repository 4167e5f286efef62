import numpy as np
import pytest
from mpmath import hyp1f1
from scipy import stats
from sympy import Rational

from symbolic.examples import BERNOULLI_BETA, NORMAL, POISSON_GAMMA, UNIFORM_GAMMA, a, alpha0
from verify.estimators.learning import learning
from verify.reference import normal_means


def test_the_normal_example_has_the_risk_of_chapter_one():
    exact = normal_means.excess_risk(lambda S: hyp1f1(4, 5, -S / 2) / hyp1f1(3, 4, -S / 2) * 3 / 4, 4, 0.5)
    assert learning(NORMAL, {}, 0.5, 0.1, 0.5, [4]).squared == pytest.approx([float(exact)], rel=1e-6)


def test_bernoulli_concentration_is_a_binomial_sum():
    ones = np.arange(10)
    posterior = stats.beta(ones + 1, 10 - ones)
    outside = stats.binom(9, 0.3).pmf(ones) @ (posterior.cdf(0.2) + posterior.sf(0.4))
    found = learning(BERNOULLI_BETA, {alpha0: Rational(2)}, 0.3, 0.1, 0.5, [10])
    assert found.outside == pytest.approx([outside])


U = (np.arange(120) + 0.5) / 120
SETTINGS = [
    (
        NORMAL,
        {},
        0.5,
        0.5,
        U,
        lambda w: stats.norm(0, w**-0.5),
        lambda x, w: stats.norm((1 - w) * x, (1 - w) ** 0.5),
    ),
    (
        POISSON_GAMMA,
        {alpha0: Rational(2)},
        0.5,
        2.2,
        U,
        lambda w: stats.nbinom(2, 1 - w),
        lambda x, w: stats.gamma(2 + x, scale=w),
    ),
    (
        BERNOULLI_BETA,
        {alpha0: Rational(2)},
        0.5,
        0.56,
        U,
        stats.bernoulli,
        lambda x, w: stats.beta(2 + x, 2 / w - 1 - x),
    ),
    (
        UNIFORM_GAMMA,
        {a: Rational(1)},
        2.0,
        1.0,
        1 / (1 - U),
        lambda w: stats.expon(0, 1 / w),
        lambda x, w: stats.expon(x, 1 / w),
    ),
]


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting[0].name)
def test_all_four_curves_against_simulation(setting):
    family, constants, w0, cut, ws, marginal, posterior = setting
    trials, n, radius = 5000, 6, w0 / 5
    data = marginal(w0).rvs((trials, n, 1), random_state=1)
    logs = getattr(marginal(ws), "logpmf" if family.component.discrete else "logpdf")(data)
    before, after = (np.exp(logs[:, :count].sum(axis=1)) for count in (n - 1, n))
    guess, truth = posterior(data[:, -1], ws), posterior(data[:, -1, 0], w0)
    mean, above = ((after * part).sum(axis=1) / after.sum(axis=1) for part in (guess.mean(), guess.sf(cut)))
    draws = [
        (mean - truth.mean()) ** 2,
        (truth.mean() - cut) * (1.0 * (truth.mean() > cut) - (mean > cut)),
        (2 * truth.sf(cut) - 1) * (1.0 * (truth.sf(cut) > 0.5) - (above > 0.5)),
        before @ (abs(ws - w0) > radius) / before.sum(axis=1),
    ]
    for (value,), sample in zip(learning(family, constants, w0, radius, cut, [n]), draws, strict=True):
        assert abs(value - sample.mean()) < 4 * sample.std() / trials**0.5 + 0.01 * value
