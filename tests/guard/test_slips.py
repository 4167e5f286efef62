"""The slips that people make are caught, and the same code without the slip passes."""

import math
from functools import partial

import numpy as np
import pytest
from scipy.special import betaln, comb, gammaln

from tests.guard import implementations as theirs
from verify import assert_matches
from verify.reference.between_study import reml_maxima

ESTIMATORS = [name for name in theirs.CORRECT if name.startswith(("james-stein", "positive-part", "nested"))]


def report(function, target, **options):
    with pytest.raises(AssertionError) as failure, np.errstate(all="ignore"):
        assert_matches(function, target, **options)
    return str(failure.value)


def ways(k, n):
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def by_betaln(k, n, a, b):
    return ways(k, n) + betaln(a + k, b + n - k) - betaln(a, b)


def one_pass(x, se):
    w = se**-2.0
    return max(0, (w @ x**2 - (w @ x) ** 2 / w.sum() - len(x) + 1) / (w.sum() - w @ w / w.sum()))


WRONG = {
    "normal-mean": {
        "se for se^2": lambda x, se, mu, tau: mu + tau**2 / (tau**2 + se) * (x - mu),
        "tau for tau^2": lambda x, se, mu, tau: mu + tau / (tau + se**2) * (x - mu),
        "weights exchanged": lambda x, se, mu, tau: mu + se**2 / (tau**2 + se**2) * (x - mu),
        "towards 0": lambda x, se, mu, tau: tau**2 / (tau**2 + se**2) * x,
    },
    "beta-binomial-mean": {
        "the mode": lambda k, n, a, b: (k + a - 1) / (n + a + b - 2),
        "trials for failures": lambda k, n, a, b: (k + a) / (k + a + n + b),
        "a and b exchanged": lambda k, n, a, b: (k + b) / (n + a + b),
    },
    "beta-binomial-logpmf": {
        "no binomial coefficient": lambda k, n, a, b: by_betaln(k, n, a, b) - ways(k, n),
        "trials for failures": lambda k, n, a, b: ways(k, n) + betaln(a + k, b + n) - betaln(a, b),
        "not normalised": lambda k, n, a, b: ways(k, n) + betaln(a + k, b + n - k),
    },
    "gamma-poisson-mean": {
        "a scale for a rate": lambda y, t, shape, rate: (y + shape) / (t + 1 / rate),
        "no exposure": lambda y, t, shape, rate: (y + shape) / (1 + rate),
        "the expected count": lambda y, t, shape, rate: t * (y + shape) / (t + rate),
    },
    "tau2-dl": {
        "se for se^2": lambda x, se: theirs.dersimonian_laird(x, np.sqrt(se)),
        "no truncation at 0": partial(theirs.dersimonian_laird, least=-math.inf),
        "k for k - 1": partial(theirs.dersimonian_laird, lost=0),
        "tau for tau^2": lambda x, se: math.sqrt(theirs.dersimonian_laird(x, se)),
        "unweighted": lambda x, se: max(0, x.var(ddof=1) - np.mean(se**2)),
    },
    "tau2-reml": {
        "se for se^2": lambda x, se: theirs.reml(x, np.sqrt(se)),
        "maximum likelihood": partial(theirs.reml, restricted=False),
        "no truncation at 0": lambda x, se: theirs.reml(x, se) or -0.1 * se.min() ** 2,
        "DerSimonian-Laird": theirs.dersimonian_laird,
    },
}


@pytest.mark.parametrize(("target", "slip"), [(target, slip) for target in WRONG for slip in WRONG[target]])
def test_a_wrong_formula_fails_on_ordinary_inputs_even_at_a_loose_rtol(target, slip):
    assert "Ordinary inputs: all" not in report(WRONG[target][slip], target, rtol=1e-3)


@pytest.mark.parametrize(
    ("target", "corner", "function"),
    [
        ("normal-mean", "zero-tau", lambda x, se, mu, t: (x / se**2 + mu / t**2) / (1 / se**2 + 1 / t**2)),
        ("beta-binomial-mean", "no-trials", lambda k, n, a, b: (n * (k / n) + a) / (n + a + b)),
        ("beta-binomial-logpmf", "large-counts", by_betaln),
        ("beta-binomial-logpmf", "sharp-prior", by_betaln),
        (
            "beta-binomial-logpmf",
            "large-counts",
            lambda k, n, a, b: theirs.logpmf(k, n, a, b) - ways(k, n) + np.log(comb(n, k)),
        ),
        ("gamma-poisson-mean", "no-exposure", lambda y, t, shape, rate: (t * (y / t) + shape) / (t + rate)),
        ("tau2-dl", "far-from-zero", one_pass),
        ("tau2-reml", "small-units", lambda x, se: theirs.reml(x, se, xtol=1e-14 / se.min() ** 2)),
    ],
)
def test_fragile_code_fails_in_its_corner_alone(target, corner, function):
    text = report(function, target)
    assert "Ordinary inputs: all" in text and f"{corner} (" in text


def test_an_optimiser_that_stops_near_the_answer_needs_only_a_looser_rtol():
    def optimised(x, se):
        return theirs.reml(x, se) + 1e-7 * se.min() ** 2

    assert "raise rtol" in report(optimised, "tau2-reml")
    assert_matches(optimised, "tau2-reml", 1e-6)


def test_every_maximum_of_a_restricted_likelihood_is_found():
    x, se = np.array([0, 0.01, 10, -10]), np.array([0.1, 0.1, 2, 2])

    def log_likelihood(t):
        w = 1 / (se**2 + t)
        return np.log(w).sum() - np.log(w.sum()) - w @ (x - np.average(x, weights=w)) ** 2

    grid = np.geomspace(1e-6, 1e4, 2000)
    heights = np.array([-np.inf, *map(log_likelihood, grid), -np.inf])
    peaks = grid[(heights[1:-1] > heights[:-2]) & (heights[1:-1] > heights[2:])]
    assert len(peaks) == 2
    assert list(map(float, reml_maxima(x, se))) == pytest.approx(peaks, rel=0.02, abs=2e-6)


@pytest.mark.parametrize("target", ESTIMATORS)
def test_se_for_its_square_is_caught_with_se(target):
    def scaled(power):
        return lambda x, *rest: rest[-1] ** power * theirs.CORRECT[target](x / rest[-1] ** power, *rest[:-1])

    assert_matches(scaled(1), target, se=True)
    assert "Ordinary inputs: all" not in report(scaled(0.5), target, se=True)


RULES = {
    "james_stein": lambda S, n: (n - 2) / S,
    "min(1, (n-2)/(S+1))": lambda S, n: min(1, (n - 2) / (S + 1)),
    "where(n < S <= 2*n, 0.5, 1/(1 + S))": lambda S, n: 0.5 if n < S <= 2 * n else 1 / (1 + S),
    "tanh(S)": lambda S, n: math.tanh(S),
    "sqrt(2)/((n - 4)*S)": lambda S, n: math.sqrt(2) / ((n - 4) * S),
    "bayes(1)": lambda S, n: theirs.posterior_mean(S, n, 1),
}


@pytest.mark.parametrize("rule", RULES)
def test_any_rule_is_a_target(rule):
    def estimate(x, se=1.0, error=0.0):
        return (1 - RULES[rule](x @ x / se**2, len(x)) * (1 + error)) * x

    assert_matches(estimate, rule)
    assert_matches(estimate, rule, se=True)
    assert "Ordinary inputs: all" not in report(partial(estimate, error=1e-7), rule)


def test_a_jump_in_slightly_the_wrong_place_is_caught():
    assert "kink (" in report(lambda x: x * (x @ x > 1.00001 * len(x)), "where(S < n, 1, 0)")


def test_the_delete_rule_leaves_each_observation_out():
    def estimate(x):
        others = np.array([np.sum(np.delete(x, i) ** 2) for i in range(len(x))])
        return (1 - np.minimum(1, (len(x) - 1) / others)) * x

    assert_matches(estimate, "maritz")
    report(theirs.CORRECT["positive-part"], "maritz")
