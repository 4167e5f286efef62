"""Covariates, factors, order, multinomials and estimated standard errors."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats

import verify
from tests.estimators.general_cases import cases

pytestmark = pytest.mark.filterwarnings("error")

NUTS = json.loads(Path(__file__).with_name("nuts.json").read_text())
X = [-0.9, 0.3, 1.4, -1.6, 0.7, -0.2, 1.9, -0.5]
Y, SE = [0.3, 1.9, -0.8, 2.6, 0.1, 1.2, 3.9, -1.4], [0.5, 1.1, 0.3, 0.9, 0.7, 1.6, 0.8, 0.4]
COUNTS = [4, 0, 9, 2, 14, 3, 7, 1]


def summaries(shrunk):
    return np.array([shrunk.estimate, shrunk.sd, shrunk.lower, shrunk.upper])


def values(entry):
    return [entry["estimate"], entry["lower"], entry["upper"]]


def distance(found, expected):
    """The largest difference between two tables of summaries, in posterior sds."""
    return abs((found - expected) / expected[1]).max()


@pytest.mark.parametrize("name", cases())
def test_against_a_long_run_of_nuts(name):
    model, data = cases()[name]
    shrunk = getattr(verify, f"shrink_{model}")(**data)
    rows, monte_carlo = np.array(NUTS[name]["rows"]), np.array(NUTS[name]["error"])
    assert np.all(abs(summaries(shrunk) - rows) < 0.02 * rows[1] + 3 * monte_carlo)
    assert abs((shrunk.estimate - rows[0]) / rows[1]).max() < 0.02
    assert 0 < shrunk.error < 0.05
    for scale in {"tau", "rho"} & set(NUTS[name]):
        assert values(shrunk.summary[scale])[:2] == pytest.approx(NUTS[name][scale][:2], rel=0.06)


@pytest.mark.parametrize(
    ("model", "data"),
    [
        ("poisson", ([0, 1, 0, 0, 2, 0, 40, 25], 1)),
        ("binomial", ([0, 1, 0, 0, 3, 4, 4, 0], 4)),
        ("variance", ([0.1, 1, 3, 0.5, 9, 2, 1, 1], 7)),
    ],
)
def test_with_tau_fixed_the_levels_of_a_factor_are_separate_exact_fits(model, data):
    shrink, prior, (y, n) = getattr(verify, f"shrink_{model}"), {"nu": 1e6, "lam": 0.7}, data
    halves = shrink(y[:4], n, **prior), shrink(y[4:], n, **prior)
    joint = shrink(y, n, factors={"half": list("aaaabbbb")}, **prior)
    assert distance(summaries(joint), np.hstack([summaries(half) for half in halves])) < min(
        joint.error, 0.02
    )
    assert_allclose(
        values(joint.summary["coefficients"]["intercept"]), values(halves[0].summary["mu"]), atol=0.04
    )


def test_thousands_of_sparse_rows_against_the_exact_fit():
    random, prior = np.random.default_rng(0), {"nu": 1e7, "lam": 0.5}
    count, level = np.r_[random.poisson(0.5, 1500), [0] * 38, 1, 2], np.repeat([0, 1], [1500, 40])
    exact = np.hstack([summaries(verify.shrink_poisson(count[level == k], **prior)) for k in (0, 1)])
    assert distance(summaries(verify.shrink_poisson(count, factors=level, **prior)), exact) < 0.02


@pytest.mark.parametrize("ordered", [False, True])
def test_normal_regression_against_dense_algebra(ordered):
    """The last row has no data, and the order is not that of the rows."""
    y, se, x, place = np.array(Y), np.array(SE), np.array([*X, 3.0]), np.array([3, 0, 8, 1, 5, 7, 2, 6, 4])
    design, lags, found = np.c_[np.ones(9), x], abs(place[:, None] - place), []
    nodes, spans = np.polynomial.legendre.leggauss(24)
    for rho, span in zip((nodes + 1) / 2, spans, strict=True) if ordered else [(0, 1)]:
        for t in np.arange(-4, 12, 0.25):
            prior = np.exp(t) * rho**lags
            inverse = np.linalg.inv(prior[:8, :8] + np.diag(se**2))
            covariance = np.linalg.inv(design[:8].T @ inverse @ design[:8])
            beta = covariance @ design[:8].T @ inverse @ y
            residual, gain = y - design[:8] @ beta, prior[:, :8] @ inverse
            rest = design - gain @ design[:8]
            variance = np.diag(prior - gain @ prior[:8] + rest @ covariance @ rest.T)
            log = np.log(np.linalg.det(inverse) * np.linalg.det(covariance)) - residual @ inverse @ residual
            found.append(
                (
                    log / 2 - 2 * t - 2 * np.exp(-t) + np.log(span),
                    design @ beta + gain @ residual,
                    variance,
                    beta,
                )
            )
    log, means, variances, betas = map(np.array, zip(*found, strict=True))
    weights, tolerance = special.softmax(log), 0.01 if ordered else 1e-5
    order = 10 * place**2 if ordered else None
    shrunk = verify.shrink_normal([*Y, None], [*SE, 1], covariates={"x": x}, ordered=order, nu=4, lam=1)
    assert_allclose(shrunk.estimate / shrunk.sd, weights @ means / shrunk.sd, atol=tolerance)
    assert_allclose(shrunk.sd**2, weights @ (variances + (means - weights @ means) ** 2), rtol=2 * tolerance)
    assert_allclose(
        weights @ special.ndtr((shrunk.lower - means) / variances**0.5), 0.025, atol=tolerance / 10
    )
    assert_allclose(
        [c["estimate"] for c in shrunk.summary["coefficients"].values()], weights @ betas, atol=tolerance
    )


def test_two_cells_are_a_binomial_with_a_normal_prior_on_the_logit():
    psi = np.linspace(-12, 12, 4801)
    mass = special.softmax(stats.binom.logpmf(1, 9, special.expit(psi)) - psi**2 / 4)
    p = special.expit(psi)
    limits = np.interp([0.025, 0.975], mass.cumsum() - mass / 2, p)
    exact = np.array([mass @ p, np.sqrt(mass @ p**2 - (mass @ p) ** 2), *limits])
    assert distance(summaries(verify.shrink_multinomial([1, 8], nu=1e6, lam=1))[:, 0], exact) < 0.01


def test_shares_sum_to_one_in_each_group_and_an_empty_group_is_predicted():
    count, by = [5, 2, 0, 9, 3, 3, 7, 0, 1, 0, 0, 0], np.repeat(list("abcd"), 3)
    shrunk = verify.shrink_multinomial(count, by, factors={"cell": list("xyz") * 4})
    assert_allclose(shrunk.estimate.reshape(4, 3).sum(axis=1), 1)
    assert shrunk.estimate[9] > 0.5 and shrunk.sd[9] > shrunk.sd[:9].max() and "3 rows" in shrunk.remarks[0]


def test_a_table_that_is_independent_stays_so():
    table = np.outer([10, 20, 40], [5, 3, 2, 8])
    rows, columns = np.indices(table.shape).reshape(2, -1)
    shrunk = verify.shrink_poisson(table.ravel(), factors={"row": rows, "column": columns})
    assert_allclose(shrunk.estimate, table.ravel(), rtol=0.01)
    assert shrunk.summary["coefficients"]["row=2"]["estimate"] == pytest.approx(np.log(4), abs=0.02)


def test_standard_errors_on_many_degrees_are_as_good_as_known():
    known = summaries(verify.shrink_normal(Y, SE))
    assert distance(summaries(verify.shrink_normal(Y, SE, df=1e5)), known) < 0.02
    assert verify.shrink_normal(Y, SE, df=2).sd[2] > 1.5 * known[1, 2]  # the smallest se is doubted


@pytest.mark.parametrize(
    ("model", "data"),
    [("normal", (Y, SE)), ("poisson", (COUNTS, np.ones(8))), ("multinomial", (COUNTS, list("aabbaabb")))],
)
def test_weights_row_order_and_units_with_a_covariate(model, data):
    shrink, weights = getattr(verify, f"shrink_{model}"), np.array([2, 1, 1, 3, 1, 1, 2, 1])
    first, second, x = (np.repeat(column, weights)[::-1] for column in (*data, X))
    weighted, repeated = (
        shrink(*data, covariates=X, weights=weights),
        shrink(first, second, covariates=1e9 + 1e3 * x),
    )
    assert distance(summaries(repeated)[:, ::-1][:, weights.cumsum() - 1], summaries(weighted)) < 0.01
    slopes = [values(fit.summary["coefficients"]["covariate"]) for fit in (weighted, repeated)]
    assert_allclose(slopes[0], 1e3 * np.array(slopes[1]), atol=0.01)


def test_everything_combines_and_is_deterministic():
    def fit():
        dates = [f"2024-0{month}-01" for month in range(8, 0, -1)]
        return verify.shrink_normal(
            Y, SE, df=6, covariates={"x": X}, factors={"f": list("abababab")}, ordered=dates
        )

    shrunk = fit()
    assert list(shrunk.summary) == ["coefficients", "tau", "rho", "prediction"]
    assert list(shrunk.summary["coefficients"]) == ["intercept", "x", "f=b"]
    assert np.array_equal(summaries(shrunk), summaries(fit()))


def test_moments_of_a_variance_that_do_not_exist_stay_infinite():
    shrunk = verify.shrink_variance(SE, [1, 2, 3, 5, 9, 9, 9, 9], covariates=X)
    assert np.isinf(shrunk.estimate).tolist() == [True] + [False] * 7
    assert np.isinf(shrunk.sd).tolist() == [True] * 3 + [False] * 5


@pytest.mark.parametrize(
    ("model", "data", "options", "message"),
    [
        (
            "normal",
            (Y, SE),
            {"covariates": {"a": X, "b": SE, "c": 2 * np.array(X) + 1}},
            "'a' and 'c' are collinear",
        ),
        ("normal", (Y, SE), {"covariates": {"a": [3] * 8}}, "'a' is constant"),
        (
            "poisson",
            (COUNTS,),
            {"factors": {"f": list("aabbccdd"), "g": list("xxxxyyyy")}},
            "'g=y' are collinear",
        ),
        (
            "poisson",
            (COUNTS,),
            {"factors": {"f": list("abaaaaaa")}},
            "level 'b' of factor 'f' has only zero counts",
        ),
        (
            "binomial",
            (COUNTS, 14),
            {"factors": {"f": list("aaaabaaa")}},
            "level 'b' of factor 'f' has no failures",
        ),
        (
            "normal",
            ([*Y, None], 1),
            {"factors": {"f": list("aaaabbbbc")}},
            "level 'c' of factor 'f' has no data",
        ),
        ("binomial", ([0, 0, 0, 1, 3, 3], 3), {"covariates": {"dose": range(6)}}, "'dose' can separate"),
        (
            "multinomial",
            (COUNTS, list("aaaabbbb")),
            {"factors": {"f": list("xxxxyyyy")}},
            "constant within each",
        ),
        ("multinomial", (COUNTS, list("aaaaaaab")), {}, "level 'b' of by has one"),
        ("poisson", (COUNTS,), {"covariates": {"x": [*X[:7], None]}}, "row 8: covariate 'x' is missing"),
        ("poisson", (COUNTS,), {"factors": [None, *"aaabbbb"]}, "row 1: factor 'factor' is missing"),
        (
            "poisson",
            (COUNTS,),
            {"ordered": [1, 2, 3, 4, 2, 6, 7, 8]},
            "row 5: ordered is the same as in row 2",
        ),
        ("poisson", (COUNTS,), {"ordered": list("abcdefgh")}, "numbers, or dates"),
        ("poisson", (COUNTS,), {"ordered": X, "weights": 2}, "weights do not apply"),
        ("poisson", (COUNTS,), {"covariates": X, "method": "mode"}, "takes no covariates"),
        ("normal", (Y, SE), {"covariates": X, "center": 0}, "center fixes the mean"),
        ("normal", (Y, SE), {"factors": list("abcdefgh")}, "a mean with 8 terms needs at least 9 rows"),
    ],
)
def test_what_cannot_be_fitted_is_named(model, data, options, message):
    with pytest.raises(verify.InputError, match=message):
        getattr(verify, f"shrink_{model}")(*data, **options)


def test_rows_far_more_precise_than_they_are_alike_give_the_same_rho():
    rho = [verify.shrink_normal(Y, se, ordered=range(8)).summary["rho"] for se in (1e-3, 1e-10)]
    assert_allclose(values(rho[1]), values(rho[0]), atol=0.005)
