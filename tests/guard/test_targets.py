"""Every target passes independent code and catches the faults that people make."""

import math
from functools import partial

import numpy as np
import pytest
from flint import arb, ctx
from mpmath import mp

import verify
from tests.guard import implementations as theirs
from verify.guard.answers import Answers
from verify.guard.cases import ORDINARY
from verify.guard.catalogue import TARGETS, suite
from verify.guard.comparison import compare
from verify.reference.logits.modes import Model, expit, mode


def judged(function, target, rtol=1e-10):
    """The comparison, with no child process."""
    found = suite(TARGETS[target])
    arguments = ([np.array(v) if isinstance(v, tuple) else v for v in c.inputs.values()] for c in found.cases)
    with np.errstate(all="ignore"):
        answers = [tuple(np.atleast_1d(function(*row)).tolist()) for row in arguments]
    return compare(TARGETS[target], found, Answers(answers), rtol)


def broken(comparison):
    return [name.split(":")[0] for name, breaches in comparison.properties.items() if breaches]


@pytest.mark.parametrize("target", TARGETS)
def test_independent_code_passes_with_a_margin(target):
    verify.assert_matches(theirs.CORRECT[target], target, 1e-11)


@pytest.mark.parametrize("target", TARGETS)
def test_an_error_of_1e_8_fails_at_every_ordinary_input(target):
    comparison = judged(lambda *inputs: theirs.CORRECT[target](*inputs) * (1 + 1e-8), target)
    ordinary = comparison.parts["ordinary"]
    assert len(ordinary.failed) == sum(any(result.case.expected) for result in ordinary.tried) > 0
    assert comparison.parts["extreme"].failed and ordinary.worst.digits_lost == 8


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_signature_names_the_inputs(target):
    for case in suite(target).cases:
        names = (name + "[]" * isinstance(value, tuple) for name, value in case.inputs.items())
        assert f"f({', '.join(names)})" == target.signature


def test_the_packages_own_estimators_pass():
    verify.assert_matches(verify.posterior_mean, "posterior-mean", 1e-14)
    for method in ("mode", "approx-mode", "approx-mean"):

        def estimate(y, n, nu, lam, method=method):
            return verify.shrink_binomial(y, n, method=method, nu=nu, lam=lam).estimate

        verify.assert_matches(estimate, f"leonard-{method}", 1e-6)


def test_all_twenty_digits_are_mpmaths_at_the_exact_doubles():
    cases = [case for case in suite(TARGETS["posterior-mean"]).cases if case.inputs["n"] <= 2000]
    with mp.workdps(40):
        for case in cases:
            S, n, alpha = map(mp.mpf, case.inputs.values())
            a = n / 2 + alpha
            value = a / (a + 1) * mp.hyp1f1(1, a + 2, S / 2) / mp.hyp1f1(1, a + 1, S / 2)
            assert abs(mp.mpf(case.digits[0]) / value - 1) < 1e-19, case


@pytest.mark.parametrize(
    ("function", "target", "regions"),
    [
        (theirs.as_printed, "posterior-mean", {"small-S"}),
        (theirs.gammainc_ratio, "posterior-mean", {"zero-S", "small-S", "large-n"}),
        (lambda w, w0, a: w0 * math.log(w) + (1 - w0) * math.log(1 - w), "kl-bernoulli-beta", {"small-w"}),
        (lambda w, n: ((n - 2) * w - 2 * (n - 2) * w + n * w) / n, "excess-risk-james-stein", {"large-n"}),
    ],
    ids=["1.27-in-doubles", "gammainc-ratio", "log-for-log1p", "expanded-square"],
)
def test_a_right_formula_that_loses_digits_fails_in_the_corners_alone(function, target, regions):
    parts = judged(function, target, 1e-11).parts
    assert not parts["ordinary"].failed and regions <= set(parts["extreme"].regions)


def test_a_one_pass_sum_of_squares_fails_far_from_zero():
    def one_pass(x):
        return x.mean() + (1 - (len(x) - 3) / (x @ x - len(x) * x.mean() ** 2)) * (x - x.mean())

    assert list(judged(one_pass, "james-stein-to-mean").parts["extreme"].regions) == ["far-from-zero"]


@pytest.mark.parametrize(
    ("function", "target"),
    [
        (partial(theirs.to_mean, lost=2), "james-stein-to-mean"),
        (partial(theirs.to_mean, lost=2, low=0), "positive-part-to-mean"),
        (lambda x: (1 - (len(x) - 3) / (x @ x)) * x, "james-stein"),
        (theirs.nested, "positive-part"),
        (theirs.to_mean, "positive-part-to-mean"),
        (partial(theirs.nested, low=0), "james-stein"),
        (partial(theirs.nested, low=0), "nested-positive-part"),
        (lambda S, n, alpha: theirs.posterior_mean(S, n, alpha + 1), "posterior-mean"),
        (lambda S, n, alpha: theirs.posterior_mean(S, n, 1), "posterior-mean"),
        (lambda S, n, alpha: theirs.posterior_mean(S, n // 2 * 2, alpha), "posterior-mean"),
        (lambda w, n: 2 * w / n, "excess-risk-positive-part"),
        (theirs.leonard_mode, "leonard-approx-mode"),
    ],
)
def test_a_wrong_formula_fails_on_ordinary_inputs(function, target):
    assert judged(function, target).parts["ordinary"].failed


@pytest.mark.parametrize("n", [1, 20, 2000, 1_000_000])
def test_a_premature_asymptote_is_caught_at_each_size(n):
    def hasty(S, size, alpha):
        bend = size + 2 * alpha
        far = size == n and bend + 4 * math.sqrt(2 * bend) < S
        return bend / S if far else theirs.posterior_mean(S, size, alpha)

    assert not judged(hasty, "posterior-mean").matches


@pytest.mark.parametrize(
    ("measure", "low", "high", "factor"),
    [
        (lambda S, n, alpha: S, 0.1, 1e4, 1.6),
        (lambda S, n, alpha: S, 1e-7, 1e7, 2.5),
        (lambda S, n, alpha: S, 1e-20, 1e20, 11),
        (lambda S, n, alpha: S, 1e-300, 1e300, 1e17),
        (lambda S, n, alpha: S / (n + 2 * alpha), 0.01, 30, 1.25),
        (lambda S, n, alpha: n, 100, 1e6, 1.4),
        (lambda S, n, alpha: alpha, 0.01, 100, 1.15),
    ],
)
def test_no_band_of_inputs_wider_than_a_factor_goes_untried(measure, low, high, factor):
    tried = [measure(**case.inputs) for case in suite(TARGETS["posterior-mean"]).cases]
    assert np.diff(np.log(np.unique(np.clip(tried, low, high)))).max() < math.log(factor)


def test_every_n_up_to_100_is_tried_on_an_ordinary_input():
    cases = suite(TARGETS["posterior-mean"]).cases
    assert {case.inputs["n"] for case in cases if case.region == ORDINARY} == set(range(1, 101))


def test_the_kink_is_reached_from_both_sides_and_exactly():
    kink = [case for case in suite(TARGETS["positive-part"]).cases if case.region == "kink"]
    factors = {case.expected[0] / case.inputs["x"][0] for case in kink}
    assert 0 in factors and any(0 < factor < 2e-9 for factor in factors)
    assert all(max(case.atol) < 1e-12 for case in kink)


def test_well_past_the_kink_only_zero_will_do():
    clipped = [
        c for c in suite(TARGETS["positive-part"]).cases if c.region == ORDINARY and not any(c.expected)
    ]
    assert clipped and all(max(case.atol) < 1e-300 for case in clipped)


@pytest.mark.parametrize(
    ("function", "target", "names"),
    [
        (lambda S, n, a: 1.1 * theirs.posterior_mean(S, n, a), "posterior-mean", ["range", "Lemma 1.1"]),
        (lambda S, n, a: 0.9 * theirs.posterior_mean(S, n, a), "posterior-mean", ["Lemma 1.1"]),
        (
            lambda S, n, a: theirs.posterior_mean(S if S or n > 1 else 1, n, a),
            "posterior-mean",
            ["monotonicity"],
        ),
        (theirs.nested, "positive-part", ["range"]),
        (lambda w, n: 2.1 * w / n, "excess-risk-positive-part", ["domination"]),
        (lambda w, n, alpha: 1.1 * w, "excess-risk-bayes", ["Remark 1.3"]),
        (lambda x, w: (w - 1) * x, "bayes-rule-normal", ["monotonicity"]),
        (lambda w, w0: math.log(w) - 2 * w / w0, "kl-uniform-gamma", ["Gibbs"]),
        (lambda w, w0: math.log(w) - w / w0 / 2, "kl-uniform-gamma", ["Gibbs"]),
        (lambda w, w0: math.log(w0 / w), "divergence-uniform-gamma", ["Gibbs"]),
        (lambda y, n, nu, lam: 0.9 * y / n, "leonard-mode", ["range"]),
    ],
)
def test_a_broken_property_fails_however_loose_rtol_is(function, target, names):
    comparison = judged(function, target, 1e6)
    assert broken(comparison) == names and not comparison.matches


@pytest.mark.parametrize(("error", "rtol"), [(1e-8, 1e-7), (-1e-4, 1e-3), (1e-4, 1e-3)])
def test_an_error_within_rtol_breaks_no_property(error, rtol):
    assert judged(lambda *a: theirs.posterior_mean(*a) * (1 + error), "posterior-mean", rtol).matches


@pytest.mark.parametrize("method", ["mode", "approx-mode"])
def test_only_leonards_own_prior_leaves_a_choice_of_mode(method):
    for case in suite(TARGETS[f"leonard-{method}"]).cases:
        y, n, nu, lam = case.inputs.values()
        with ctx.workprec(128):
            pooled = [(arb(sum(y)) / (sum(n) - sum(y))).log()] * len(y)
            found = expit(mode(Model(y, n, arb(nu), arb(lam), method != "mode"), pooled)[0])
        assert (abs(found - case.expected[0]) < 1e-12) == (case.region != "vague-prior"), case


def test_cancellation_in_a_rule_excuses_no_wrong_answer():
    def shrink(x, far):
        squares = x @ x
        return (1 - (1 / (np.hypot(squares, 1) + squares) if squares < 1e15 else far)) * x

    verify.assert_matches(lambda x: shrink(x, 0), "sqrt(S^2 + 1) - S")
    with pytest.raises(AssertionError, match="large-S"):
        verify.assert_matches(lambda x: shrink(x, 100), "sqrt(S^2 + 1) - S")
