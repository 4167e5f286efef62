import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import ndtr

from verify import InputError
from verify.estimators.maritz import simulated_excess_risk, three_point_rule, three_points


def cramer(points, data):
    """The distance from its definition, by Gauss-Legendre panels between the jumps."""
    edges = np.unique(np.r_[data, np.arange(data.min() - 9, data.max() + 10)])
    nodes, weights = np.polynomial.legendre.leggauss(8)
    at = edges[:-1, None] + np.diff(edges)[:, None] * (nodes + 1) / 2
    gap = ndtr(at[..., None] - points).mean(axis=-1) - (at[..., None] > data).mean(axis=-1)
    return gap**2 @ weights @ np.diff(edges) / 2


@pytest.mark.parametrize(("size", "spread"), [(2, 3), (4, 6), (10, 0.5), (10, 1.4), (20, 1.1), (20, 3)])
def test_no_other_three_points_are_nearer(size, spread):
    random = np.random.default_rng(size)
    data = random.normal(0, spread, size)
    candidates = [minimize(cramer, random.normal(0, spread, 3), args=(data,)).fun for _ in range(4)]
    assert cramer(three_points(data), data) <= min(candidates) + 1e-10


def test_rows_are_fitted_apart_and_move_with_the_data():
    data = np.random.default_rng(1).normal(0, 3, (5, 12))
    assert three_points(data + 1e6) - 1e6 == pytest.approx(
        np.array([three_points(row) for row in data]), abs=1e-5
    )


def test_the_rule_is_the_posterior_mean():
    odds = np.exp(40 * 0.01)
    assert three_point_rule([-40, 0, 40], [20.01, 1e4]) == pytest.approx([40 * odds / (1 + odds), 40])
    assert three_point_rule([3, 3], 0) == pytest.approx([3], abs=1e-3)


def test_one_past_value_is_the_estimate():
    # So the excess risk is E (X_1 - (1 - w) X_2)^2.
    mean, error = simulated_excess_risk(2, 0.25, trials=2000)
    assert abs(mean - (1 + 0.75**2) / 0.25) < 3 * error < 0.4


@pytest.mark.parametrize(
    "call", [lambda: three_points([]), lambda: three_points([1, np.nan]), lambda: simulated_excess_risk(5, 2)]
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
