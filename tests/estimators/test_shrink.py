import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, special, stats

import verify

pytestmark = pytest.mark.filterwarnings("error")

FEMALE = np.array([7, 3, 3, 10, 11, 42, 5, 32, 45, 12])
MALE = np.array([20, 13, 12, 16, 84, 47, 22, 40, 57, 72])
LEONARD = {"nu": 1e-4, "lam": 1}


def summaries(shrunk):
    return np.array([shrunk.estimate, shrunk.sd, shrunk.lower, shrunk.upper])


@pytest.mark.parametrize(
    ("method", "thousandths"),
    [
        ("mode", [267, 236, 243, 345, 145, 444, 223, 416, 421, 169]),
        ("approx-mode", [268, 240, 247, 345, 149, 444, 227, 416, 421, 172]),  # the last is printed as 169
        ("approx-mean", [265, 227, 234, 355, 139, 452, 215, 424, 426, 163]),
    ],
)
def test_leonards_columns(method, thousandths):
    shrunk = verify.shrink_binomial(FEMALE, failures=MALE, method=method, **LEONARD)
    assert_allclose(1000 * shrunk.estimate, thousandths, atol=1)
    assert (shrunk.sd is None) == method.endswith("mode") and not shrunk.remarks


def brute_force(log_likelihood, copies, log_prior, theta, mu, t):
    """Every group's posterior probabilities on a grid of theta, by plain sums over grids of mu and t."""
    likelihood = np.exp(log_likelihood - log_likelihood.max(axis=1, keepdims=True))
    kernel = np.vstack([stats.norm.pdf(theta, mu[:, None], np.exp(at / 2)) for at in t])
    marginals = kernel @ likelihood.T + 1e-300
    log = np.log(marginals) @ copies + np.repeat(log_prior(t), len(mu))
    weights = np.exp(log - log.max())
    return likelihood * ((weights[:, None] / weights.sum() / marginals).T @ kernel)


def assert_summarises(shrunk, rows, probabilities, theta, inverse, link):
    mean = probabilities @ inverse(theta)
    assert_allclose(shrunk.estimate[rows], mean, rtol=3e-7)
    sd = np.sqrt((probabilities * (inverse(theta) - mean[:, None]) ** 2).sum(axis=1))
    assert_allclose(shrunk.sd[rows], sd, rtol=5e-7)
    for limit, level in (shrunk.lower, 0.025), (shrunk.upper, 0.975):
        share = (
            0.5
            + special.sici(np.pi * (link(limit[rows])[:, None] - theta) / (theta[1] - theta[0]))[0] / np.pi
        )
        assert_allclose((probabilities * share).sum(axis=1), level, atol=5e-8)


def test_zeros_all_successes_and_unequal_trials_against_plain_sums():
    successes, trials = np.array([0, 0, 1, 6, 9, 70, 3]), np.array([1, 30, 1, 6, 50, 200, 4])
    copies, theta = np.array([3, 2, 1, 1, 3, 2, 3]), np.arange(-70, 70, 0.07)
    log = stats.binom.logpmf(successes[:, None], trials[:, None], special.expit(np.clip(theta, -70, 36)))
    mu, t = np.arange(-11, 11, 0.15), np.arange(-2.2, 6, 0.2)
    exact = brute_force(log, copies, lambda t: -4 * t - 4 * np.exp(-t), theta, mu, t)
    shrunk = verify.shrink_binomial(successes.repeat(copies), trials.repeat(copies), nu=8, lam=1)
    assert_summarises(shrunk, copies.cumsum() - 1, exact, theta, special.expit, special.logit)


def test_a_hundred_thousand_groups_against_plain_sums():
    count = np.arange(40)
    copies = np.ceil(100_000 * stats.nbinom.pmf(count, 2, 0.5)).astype(int)
    theta = np.arange(-8, 6, 0.04)
    log = stats.poisson.logpmf(count[:, None], np.exp(theta))
    mu, t = np.arange(0.43, 0.51, 0.002), np.arange(-0.9, -0.68, 0.005)
    exact = brute_force(log, copies, lambda t: t - 2 * np.log(2 + np.exp(t)), theta, mu, t)
    shrunk = verify.shrink_poisson(count.repeat(copies))
    assert_summarises(shrunk, copies.cumsum() - 1, exact, theta, np.exp, np.log)


@pytest.mark.parametrize(
    ("n", "spread", "alpha"), [(1, 2, 1), (4, 0, 1), (20, 1, 0.01), (5000, 1, 3), (9, 1e9, 1)]
)
def test_unit_errors_and_a_zero_centre_give_lis_rule(n, spread, alpha):
    x = spread * np.random.default_rng(n).normal(size=n)
    w = verify.posterior_mean(x @ x, n, alpha)
    w_variance = w * (verify.posterior_mean(x @ x, n + 2, alpha) - w)
    shrunk = verify.shrink_normal(x, 1, center=0, alpha=alpha)
    assert_allclose(shrunk.estimate, (1 - w) * x, rtol=1e-9)
    assert_allclose(shrunk.sd, np.sqrt(1 - w + x * x * w_variance), rtol=1e-8)


def test_an_estimated_centre_costs_one_observation():
    x = np.array([3.0, -1, 0.5, 2, 7])
    w = verify.posterior_mean(4 * x.var(ddof=1), 4)
    assert_allclose(verify.shrink_normal(x, 1).estimate, x - w * (x - x.mean()), rtol=1e-9)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), (1e-200, 0), (1e200, 0)])
def test_normal_values_may_have_any_unit_and_origin(scale, shift):
    x, se = np.array([28.0, 8, -3, 7, -1, 1, 18, 12]), np.array([15, 10, 16, 11, 9, 11, 10, 18])
    moved = summaries(verify.shrink_normal(scale * x + shift, scale * se)) - [[shift], [0], [shift], [shift]]
    assert_allclose(moved / scale, summaries(verify.shrink_normal(x, se)), atol=1e-6)


@pytest.mark.parametrize("spread", [0, 3])
def test_huge_counts_approach_the_normal_model(spread):
    """This reaches tau near 0, and the rules that are kept for many groups."""
    trials = np.r_[np.linspace(1e12, 9e12, 49).round(), 5e12]
    se = np.sqrt(0.21 / trials)
    successes = np.round(trials * (0.3 + spread * se * np.random.default_rng(0).normal(size=50)))
    binomial = verify.shrink_binomial(successes, trials, nu=0.01, lam=1e-14 / 0.21**2)
    normal = verify.shrink_normal(successes / trials, se, nu=0.01, lam=1e-14)
    assert abs((summaries(binomial) - summaries(normal)) / normal.sd).max() < 2e-5


def test_rare_successes_approach_the_poisson_model():
    count, exposure = [0, 0, 1, 4, 2, 9, 0, 3, 1, 2], np.arange(1, 11) * 1e11
    binomial, poisson = verify.shrink_binomial(count, exposure), verify.shrink_poisson(count, exposure)
    assert_allclose(summaries(binomial), summaries(poisson), rtol=1e-6)
    mirrored = verify.shrink_binomial(exposure - count, exposure)
    assert_allclose(mirrored.sd, binomial.sd, rtol=1e-6)


@pytest.mark.parametrize(
    ("shrink", "small", "giant"),
    [
        (verify.shrink_binomial, [4, 10, 16, 5, 15, 8], lambda n: n // 2),
        (verify.shrink_poisson, [4, 10, 19, 5, 17, 8], lambda n: n // 2),
        (verify.shrink_variance, [0.5, 1, 2, 0.6, 1.7, 0.9], lambda n: 1),
    ],
)
def test_one_giant_group_does_not_pool_the_rest(shrink, small, giant):
    modest, huge = (shrink([*small, giant(n)], [20] * 6 + [n]) for n in (200, 10**6))
    assert_allclose(summaries(huge)[:, :6], summaries(modest)[:, :6], rtol=0.03)


def test_all_but_empty_groups_do_not_make_the_prior_vague():
    small, smaller = (verify.shrink_poisson([0, 0, 0, 30, 25], [size] * 3 + [1, 1]) for size in (1e-6, 1e-9))
    assert_allclose(summaries(smaller)[:, 3:], summaries(small)[:, 3:], rtol=1e-2)
    assert smaller.upper[0] == pytest.approx(small.upper[0], rel=0.2) and smaller.upper[0] < 5000


def test_james_stein_says_that_it_ignores_unequal_errors():
    values = [1, -2, 3, 0, 0]
    assert "same factor" in verify.shrink_normal(values, [1, 1, 1, 1, 2], method="james-stein").remarks[0]
    assert not verify.shrink_normal(values, 1, method="james-stein").remarks


@pytest.mark.parametrize("method", ["mean", "james-stein"])
def test_one_wild_value_leaves_the_others_their_digits(method):
    values = [1.1, 5.3, 2.7, -9e18]
    assert_allclose(verify.shrink_normal(values, 1, method=method).estimate, values, rtol=1e-12)


def test_counts_may_be_small_integers_or_rounded_products():
    expected = verify.shrink_binomial([7, 29, 55], 300).estimate
    assert np.array_equal(verify.shrink_binomial(np.array([0.07, 0.29, 0.55]) * 100, 300).estimate, expected)
    narrow = verify.shrink_binomial(np.uint8([107, 129, 155]), failures=np.uint8([193, 171, 145]))
    assert np.array_equal(narrow.estimate, verify.shrink_binomial([107, 129, 155], 300).estimate)


def test_a_result_does_not_share_the_callers_array():
    values = np.array([1.0, 2, 3])
    assert not np.shares_memory(verify.shrink_normal(values, 1).raw, values)


def test_order_does_not_matter_and_equal_rows_get_equal_answers():
    successes, trials = np.array([0, 1, 5, 5, 312_345, 0]), np.array([1, 1, 20, 20, 10**6, 40])
    forward = summaries(verify.shrink_binomial(successes, trials))
    assert np.array_equal(forward[:, ::-1], summaries(verify.shrink_binomial(successes[::-1], trials[::-1])))
    assert np.array_equal(forward[:, 2], forward[:, 3])
    assert successes.sum() / trials.sum() < forward[0, 4] < 0.312345


def test_moments_of_a_variance_that_do_not_exist_are_infinite():
    shrunk = verify.shrink_variance([1, 2, 3, 4, 5], [1, 1.9, 2, 3.9, 4])
    assert np.isinf(shrunk.estimate).tolist() == [True, True, False, False, False]
    assert np.isinf(shrunk.sd).tolist() == [True, True, True, True, False]
    assert np.all((shrunk.lower > 0) & (shrunk.lower < shrunk.upper) & (shrunk.upper < np.inf))
    assert "below 2 (2 of 5 rows)" in shrunk.remarks[0] and "below 4 (4 of 5 rows)" in shrunk.remarks[1]


def test_approx_mean_is_the_normal_model_on_empirical_logits():
    shrunk = verify.shrink_binomial(FEMALE, failures=MALE, method="approx-mean", **LEONARD)
    logits = verify.shrink_normal(np.log(FEMALE / MALE), np.sqrt(1 / FEMALE + 1 / MALE), **LEONARD)
    assert_allclose(summaries(shrunk)[[0, 2, 3]], special.expit(summaries(logits)[[0, 2, 3]]), rtol=1e-7)
    assert_allclose(shrunk.sd, logits.sd * shrunk.estimate * (1 - shrunk.estimate), rtol=0.05)


@pytest.mark.parametrize("model", ["poisson", "variance"])
@pytest.mark.parametrize("prior", [{}, {"nu": 2, "lam": 0.5}])
def test_the_mode_maximises_the_joint_density(model, prior):
    data, size = np.array([1, 30, 4, 90, 11]), np.array([3, 8, 6, 9, 20])

    def deficit(theta):
        squares = 5 * theta.var()
        if prior:
            density = (1 + squares) ** -3
        else:
            integrand = lambda s2: np.exp(-squares / (2 * s2)) / (s2 * (2 + s2)) ** 2  # noqa: E731
            density = integrate.quad(integrand, 0, np.inf, epsabs=0, epsrel=1e-12)[0]
        if model == "poisson":
            return size @ np.exp(theta) - data @ theta - np.log(density)
        return size / 2 @ (theta + data * np.exp(-theta)) - np.log(density)

    shrunk = getattr(verify, f"shrink_{model}")(data, size, method="mode", **prior)
    best = optimize.minimize(deficit, np.log(shrunk.raw), jac="3-point", options={"gtol": 1e-8})
    assert_allclose(shrunk.estimate, np.exp(best.x), rtol=1e-6)


def test_a_collapsed_mode_says_so():
    shrunk = verify.shrink_binomial([4, 5, 6, 5], 20, method="mode")
    assert_allclose(shrunk.estimate, 0.25, rtol=1e-12)
    assert "collapsed" in shrunk.remarks[0]


def test_james_stein():
    def estimate(*data, **options):
        return verify.shrink_normal(*data, method="james-stein", **options).estimate

    x = np.array([-3.0, -1, 0, 1, 3])
    assert_allclose(estimate(x + 10, 1), 10 + (1 - 2 / 20) * x)
    assert_allclose(estimate(x + 10, 2, center=10), 10 + (1 - 3 / 5) * x)
    assert_allclose(estimate(x, [3, 1, 1, 1, 3]), (1 - 2 / 4) * x, atol=1e-15)
    assert_allclose(estimate(x + 10, 9), 10)
    assert_allclose(estimate(0 * x, 1), 0)


@pytest.mark.parametrize(
    ("model", "data", "options", "message"),
    [
        ("binomial", ([0, 0], [3, 4]), {}, "all successes are zero, so there is no proper posterior"),
        ("binomial", ([3, 4], [3, 4]), {}, "every trial is a success"),
        ("binomial", ([0, 4], [3, 4]), {"alpha": 0.5}, "too few groups are informative for a proper"),
        ("binomial", ([0, 4], [3, 4]), {**LEONARD, "method": "mode"}, "for a proper posterior"),
        ("binomial", ([0, 1], [3, 4]), LEONARD, "all but improper"),
        ("binomial", ([1], [3]), {}, "too few groups"),
        ("binomial", ([1, 5], [3, 4]), {}, "row 2: successes is 5, but cannot be more than the trials"),
        ("binomial", ([1, 0.5], 4), {}, "row 2: successes is 0.5, but must be a whole number"),
        ("binomial", ([1, 0], [3, 0]), {}, "needs at least 2 rows, not 1"),
        ("binomial", ([1, 2], [3, 4, 5]), {}, "trials has 3 values for 2 groups"),
        ("binomial", ([1, 2],), {}, "either the trials or the failures"),
        ("binomial", ([1, 0], 4), {"method": "approx-mean"}, "row 2: .* empirical logit"),
        ("binomial", ([1, 2], 4), {"method": "james-stein"}, "no method 'james-stein'"),
        ("poisson", ([0, 0],), {}, "all counts are zero"),
        ("poisson", ([1, -2],), {}, "row 2: count is -2, but must not be negative"),
        ("poisson", ([1, 2], [1, 0]), {}, "row 2: exposure is 0, but must be above 0"),
        ("poisson", ([1, 2e13],), {}, "the limit is 1e"),
        ("poisson", ([1, 2],), {"nu": 1}, "needs both nu and lambda"),
        ("poisson", ([1, 2],), {"alpha": 1, **LEONARD}, "not both"),
        ("poisson", ([1, 2],), {"alpha": 0}, "alpha must be between"),
        ("variance", ([1, 0], 5), {}, "row 2: variance is 0"),
        ("variance", ([1, 2], 0.5), {}, "df is 0.5"),
        ("normal", ([1, np.inf], 1), {}, "row 2: values is inf"),
        ("normal", ([1, 2], 1), {"level": 95}, "level must be between"),
        ("normal", ([1, 2], 1), {"weights": [1, 0.5]}, "row 2: weights is 0.5"),
        ("normal", (np.ma.array([1, 2], mask=[1, 1]), 1), {}, "no row has any data"),
        ("normal", (np.array([1, "NaT"], "m8[D]"), 1), {}, "must be real numbers: not timedelta64"),
        ("normal", ([1, 2j], 1), {}, "must be real numbers: not complex"),
        ("poisson", ([1, 7.0000000000001],), {}, "7.0000000000001, but must be a whole number"),
        ("normal", ([[1, 2]], 1), {}, "one number a group"),
        ("normal", ([1, 1e300], 1), {}, "standard errors of the centre"),
        ("normal", ([1, 2], 1), {"center": "median"}, "center must be"),
        ("normal", ([1, 2, 3], 1), {"method": "james-stein"}, "needs at least 4 rows, not 3"),
    ],
)
def test_bad_data_are_named(model, data, options, message):
    with pytest.raises(verify.InputError, match=message):
        getattr(verify, f"shrink_{model}")(*data, **options)
