"""The default prior, weights, rows without data, levels, medians, the summary and the check of fit."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

import verify
from tests.benchmarks.default_prior import simulate

pytestmark = pytest.mark.filterwarnings("error")

NAN = np.nan
TABLES = {
    "normal": ([28.0, 8, -3, 7, -1, 1], [15, 10, 16, 11, 9, 11]),
    "binomial": ([0, 3, 9, 4, 12, 7], [10, 20, 30, 8, 15, 40]),
    "poisson": ([0, 3, 9, 4, 12, 7], [1, 2, 3, 0.8, 1.5, 4]),
    "variance": ([0.2, 3, 0.9, 4, 1.2, 7], [10, 20, 30, 8, 15, 5]),
    "poisson_gamma": ([0, 3, 9, 4, 12, 7],),
    "bernoulli_beta": ([0, 1, 1, 0, 0, 0],),
    "uniform_gamma": ([0.2, 3, 0.9, 4, 1.2, 7],),
}


def shrink(model, *data, **options):
    return getattr(verify, f"shrink_{model}")(*(data or TABLES[model]), **options)


def summaries(shrunk):
    return np.array([shrunk.estimate, shrunk.sd, shrunk.lower, shrunk.upper])


def values(entry):
    return [entry["estimate"], entry["lower"], entry["upper"]]


def test_one_precise_row_does_not_pool_the_others():
    shrunk = verify.shrink_normal([0, 1.9, -1.6, 2.4, 0.3, -2.1, 1.2, -0.7], [0.01] + [1] * 7)
    assert summaries(shrunk)[[0, 2, 3], 3] == pytest.approx([1.47, -0.18, 3.44], abs=0.2)  # tau flat
    assert not shrunk.remarks


def test_large_groups_that_agree_do_not_pool_a_small_one():
    shrunk = verify.shrink_binomial([3010, 2985, 3022, 10, 0], [20000] * 3 + [30, 30])
    assert shrunk.lower[4] < 0.01 and shrunk.estimate[4] < 0.12 and shrunk.upper[3] > 0.33


def test_noisy_rows_beside_precise_ones_are_covered():
    (precise, noisy, error, _), _ = simulate("normal", "one in eight", 8, 1, 300)
    assert min(precise, noisy) > 0.92 and error < 1


def test_four_groups_with_equal_errors_lose_under_five_percent_at_any_tau():
    """The estimate is linear in x given S, which is chi-square(3) / w, so the risk is one integral."""
    squares = np.geomspace(0.01, 3000, 80)
    x = np.array([1, -1, 0, 0]) / np.sqrt(2)
    shrinking = np.array(
        [1 - verify.shrink_normal(x * s**0.5, 1).estimate[0] / (x[0] * s**0.5) for s in squares]
    )
    for w in (0.5, 0.2, 0.1, 0.05, 0.02):
        density = stats.chi2.pdf(squares * w, 3) * w
        assert (
            1 - 3 * w / 4 + np.trapezoid((shrinking - w) ** 2 * squares**2 * density, np.log(squares)) / 4
            < 1.05
        )


@pytest.mark.parametrize("model", TABLES)
def test_weights_are_repeated_rows(model):
    weights = np.array([3, 1, 2, 1, 4, 2])
    repeated = shrink(model, *(np.repeat(column, weights) for column in TABLES[model]))
    assert_allclose(
        summaries(shrink(model, weights=weights)), summaries(repeated)[:, weights.cumsum() - 1], rtol=1e-6
    )


@pytest.mark.parametrize("model", TABLES)
def test_a_row_of_weight_zero_is_estimated_but_moves_nothing(model):
    shrunk = shrink(model, weights=[1, 1, 1, 1, 1, 0])
    assert_allclose(
        summaries(shrunk)[:, :5], summaries(shrink(model, *(c[:5] for c in TABLES[model]))), rtol=1e-6
    )
    assert shrunk.lower[5] < shrunk.estimate[5] < shrunk.upper[5]


@pytest.mark.parametrize(
    ("model", "empty"),
    [
        ("normal", [(NAN, 1), (1, None), (2, np.inf)]),
        ("binomial", [(0, 0), (NAN, 5), (3, NAN)]),
        ("poisson", [(0, 0), (None, 410)]),
        ("variance", [(NAN, 4), (0, 0)]),
        ("poisson_gamma", [(NAN,)]),
        ("bernoulli_beta", [(NAN,)]),
        ("uniform_gamma", [(NAN,)]),
    ],
)
def test_rows_without_data_are_predicted_and_move_nothing(model, empty):
    shrunk = shrink(
        model,
        *([*extra, *column] for extra, column in zip(zip(*empty, strict=True), TABLES[model], strict=True)),
    )
    assert_allclose(summaries(shrunk)[:, len(empty) :], summaries(shrink(model)), rtol=1e-9)
    for row in range(len(empty)):
        assert summaries(shrunk)[[0, 2, 3], row].tolist() == values(shrunk.summary["prediction"])
        assert np.isnan(shrunk.raw[row]) and shrunk.lower[row] < shrunk.estimate[row] < shrunk.upper[row]
    assert shrunk.remarks[0].startswith(f"{len(empty)} row")


@pytest.mark.parametrize(("model", "faint"), [("normal", (0, 1e6)), ("poisson", (0, 1e-25))])
def test_a_prediction_is_what_a_row_with_next_to_no_data_gets(model, faint):
    options = {"nu": 8, "lam": 2, "method": "median"}
    nearly = shrink(
        model, *([*column, extra] for column, extra in zip(TABLES[model], faint, strict=True)), **options
    )
    assert_allclose(
        values(shrink(model, **options).summary["prediction"]), summaries(nearly)[[0, 2, 3], -1], rtol=2e-3
    )


def test_the_prediction_of_a_gamma_mean_is_beta_prime():
    """w is Beta(1 + sum x, 1 + n), and theta is exponential with scale w / (1 - w)."""
    prediction = shrink("poisson_gamma").summary["prediction"]
    above = stats.betaprime(36, 7).expect(lambda scale: np.exp(-prediction["upper"] / scale))
    assert (prediction["estimate"], above) == pytest.approx((36 / 6, 0.025), rel=1e-5)


@pytest.mark.parametrize(
    "options", [{}, {"covariates": [1, 2, 3, 5, 4, 0]}, {"ordered": range(6)}, {"df": 5}]
)
def test_a_row_with_no_error_keeps_its_value(options):
    y, se = TABLES["normal"]
    shrunk = verify.shrink_normal(y, [0, *se[1:]], **options)
    assert summaries(shrunk)[:, 0].tolist() == [28, 0, 28, 28] and np.isfinite(summaries(shrunk)).all()
    if "df" not in options:
        assert_allclose(
            shrunk.estimate, verify.shrink_normal(y, [1e-3, *se[1:]], **options).estimate, atol=0.05
        )


def test_exact_rows_that_agree_do_not_force_tau_to_zero():
    shrunk = verify.shrink_normal([0, 0, 3, -2, 5, 1, 4], [0, 0, 1, 1, 1, 1, 1])
    assert_allclose(summaries(shrunk)[:, 2:], summaries(verify.shrink_normal([3, -2, 5, 1, 4], 1)))
    assert shrunk.estimate[:2].tolist() == [0, 0] and "left out of the fit" in shrunk.remarks[0]


def test_every_bad_row_is_listed():
    with pytest.raises(
        verify.InputError, match=r"row 1: succ.* negative; row 3: .* than the trials; row 4: trials"
    ):
        verify.shrink_binomial([-1, 2, 9, 1], [5, 5, 5, 2.5])
    with pytest.raises(verify.InputError, match="; and 980 more"):
        verify.shrink_poisson(-np.ones(1000))


def test_sampling_variances_are_squared_standard_errors():
    y, se = TABLES["normal"]
    assert_allclose(
        summaries(verify.shrink_normal(y, sampling_variance=np.square(se))), summaries(shrink("normal"))
    )


@pytest.mark.parametrize("model", TABLES)
def test_levels_nest_about_the_median(model):
    narrow, wide = shrink(model, level=0.01, method="median"), shrink(model, level=0.999)
    chain = [wide.lower, shrink(model).lower, narrow.lower, narrow.estimate, narrow.upper, wide.upper]
    assert np.all(np.diff(chain, axis=0) > 0)
    assert_allclose(narrow.estimate, (narrow.lower + narrow.upper) / 2, rtol=1e-3)


def test_medians_of_variances_on_one_degree_are_finite_and_distinct():
    shrunk = verify.shrink_variance([0.0004, 0.003, 0.02, 0.08, 0.15, 0.31, 0.6, 4.9], 1, method="median")
    assert np.isfinite(shrunk.estimate).all() and np.all(np.diff(np.log(shrunk.estimate)) > 0.02)


def test_the_normal_summary_and_limits_against_plain_sums():
    y, se = map(np.array, TABLES["normal"])
    t = np.linspace(-5, 25, 6001)
    tau2 = np.exp(t)[:, None]
    precision = 1 / (se**2 + tau2)
    variance = 1 / precision.sum(axis=1, keepdims=True)
    mu = precision @ y[:, None] * variance
    log = (np.log(precision) - precision * (y - mu) ** 2).sum(axis=1) / 2 + np.log(variance[:, 0]) / 2
    weights = special.softmax(log - 1.5 * t - 1.5 * 40 * np.exp(-t))
    shrunk = verify.shrink_normal(y, se, nu=3, lam=40, level=0.8)
    for name, spread in ("mu", variance), ("prediction", variance + tau2):
        mean, *limits = values(shrunk.summary[name])
        assert mean == pytest.approx(weights @ mu[:, 0])
        assert_allclose(weights @ special.ndtr((limits - mu) / np.sqrt(spread)), [0.1, 0.9], atol=1e-5)
    below = np.interp(2 * np.log(values(shrunk.summary["tau"])), t, weights.cumsum() - weights / 2)
    assert_allclose(below, [0.5, 0.1, 0.9], atol=1e-4)
    kept = tau2 * precision
    z = (shrunk.upper - mu - kept * (y - mu)) / np.sqrt(kept * se**2 + (1 - kept) ** 2 * variance)
    assert_allclose(weights @ special.ndtr(z), 0.9, atol=1e-7)


@pytest.mark.parametrize("groups", [6, 40])
def test_the_summary_of_large_counts_is_that_of_their_logs(groups):
    count = np.round(20_000 * np.exp(np.random.default_rng(1).normal(0, 0.05, groups)))
    options = {"nu": 2, "lam": 0.01, "method": "median"}
    normal = verify.shrink_normal(np.log(count), count**-0.5, **options).summary
    for summary in (
        verify.shrink_poisson(count, **options).summary,
        verify.shrink_variance(count, 2 * count, **options).summary,
    ):
        assert_allclose(values(summary["mu"]), values(normal["mu"]), atol=1e-4)
        assert_allclose(values(summary["tau"]), values(normal["tau"]), rtol=2e-3)
        assert_allclose(np.log(values(summary["prediction"])), values(normal["prediction"]), atol=2e-4)


@pytest.mark.parametrize("model", TABLES)
def test_a_result_can_be_stored(model):
    shrunk = shrink(model)
    assert pickle.loads(pickle.dumps(shrunk)).summary == shrunk.summary


def test_rows_that_the_prior_cannot_explain_are_named():
    noise = stats.norm.ppf((np.arange(198) + 0.5) / 198)
    for shrunk in (
        verify.shrink_normal([*noise, 6, -6.1], 1),
        verify.shrink_normal([*noise, 6, -6.1], 1, covariates=np.arange(200) % 7),
        verify.shrink_poisson([*np.round(100 + 10 * noise), 175, 35]),
        verify.shrink_binomial([*np.round(200 + 10 * noise), 260, 139], 400, factors=np.arange(200) % 2),
    ):
        assert sorted(shrunk.unexplained) == [198, 199] and "does not fit" in shrunk.remarks[0]
        assert shrunk.residuals[198] > 4 and shrunk.residuals[199] < -4


def test_two_clusters_are_noticed_though_no_row_is_far_out():
    shrunk = verify.shrink_normal(np.random.default_rng(0).normal(np.repeat([-3, 3], 200)), 1)
    assert "clusters" in shrunk.remarks[0] and not shrunk.unexplained


def test_data_from_the_prior_are_seldom_said_not_to_fit():
    random, alarms = np.random.default_rng(3), 0
    for tau in np.linspace(0.1, 1, 40):
        theta = random.normal(0, tau, 150)
        alarms += bool(verify.shrink_normal(random.normal(theta, 0.5), 0.5).remarks)
        alarms += bool(verify.shrink_poisson(random.poisson(3 * np.exp(theta))).remarks)
    assert alarms <= 4


@pytest.mark.parametrize("option", ["covariates", "factors", "ordered"])
def test_a_masked_term_is_missing(option):
    column = np.ma.masked_equal([1, 2, -999, 3, 4, 5], -999)
    with pytest.raises(verify.InputError, match=r"row 3: .* is missing"):
        verify.shrink_normal(*TABLES["normal"], **{option: column})


def test_exact_rows_that_differ_inform_tau_beside_a_useless_row():
    values, prior = [-1, 4, 1, 2, 3, 5], {"nu": 2, "lam": 1}
    without = verify.shrink_normal(values, [0, 0, 1, 1, 1, 1], **prior)
    beside = verify.shrink_normal([*values, 9], [0, 0, 1, 1, 1, 1, 1e12], **prior)
    assert_allclose(beside.estimate[:6], without.estimate, atol=1e-5)
    assert not np.signbit(beside.sd).any()


def test_a_note_says_that_shares_beside_a_missing_cell_exceed_one():
    shrunk = verify.shrink_multinomial([3, None, 5, 9])
    assert shrunk.estimate[[0, 2, 3]].sum() == pytest.approx(1) and "more than 1" in shrunk.remarks[-1]
