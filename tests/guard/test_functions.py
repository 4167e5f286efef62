"""A function that misbehaves gets a report, and never harms its caller."""

import os
import signal
import sys
import time
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from mpmath import mpf

from tests.guard.implementations import posterior_mean
from verify import InputError, assert_matches


def report(function, target="posterior-mean", **options):
    with pytest.raises(AssertionError) as failure:
        assert_matches(function, target, **options)
    return str(failure.value)


def at_zero(misbehave):
    """Right, but for S = 0."""
    return lambda S, n, alpha: posterior_mean(S, n, alpha) if S else misbehave()


@pytest.mark.parametrize("kind", [np.float64, np.array, mpf, Decimal, Fraction])
def test_any_kind_of_real_number_will_do(kind):
    assert_matches(lambda S, n, alpha: kind(posterior_mean(S, n, alpha)), "posterior-mean")


def test_n_is_an_int_and_the_rest_are_floats():
    def strict(S, n, alpha):
        assert (type(S), type(n), type(alpha)) == (float, int, float)
        return posterior_mean(S, n, alpha)

    assert_matches(strict, "posterior-mean")


def test_a_function_may_overwrite_its_argument_and_return_a_list():
    def in_place(x):
        x *= 1 - (len(x) - 2) / (x @ x)
        return list(x)

    assert_matches(in_place, "james-stein")


@pytest.mark.parametrize(
    ("misbehave", "says"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero (test_functions.py, line"),
        (lambda: sys.exit(0), "raised SystemExit"),
        (input, "raised "),
        (lambda: float("nan"), "returned nan"),
        (lambda: -np.inf, "returned -inf"),
        (lambda: None, "returned None in place of one number"),
        (lambda: "0.6", "returned '0.6' in place"),
        (lambda: True, "returned True in place"),
        (lambda: np.complex128(0.6), "0.6+0j) in place"),
        (lambda: [0.6], "wrong shape, (1,), in place of one number"),
        (lambda: os._exit(0), "at S = 0, n = 1, alpha = 1 the function crashed: its process exited with"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "killed by signal 9"),
    ],
)
def test_misbehaviour_is_named_with_its_input(misbehave, says):
    text = report(at_zero(misbehave))
    assert says in text and "S = 0, n = 1, alpha = 1" in text and "Ordinary inputs: all" in text


@pytest.mark.parametrize("function", [lambda x: x[1:], lambda x: x[:, None], lambda x: 1.0])
def test_a_vector_of_the_wrong_shape(function):
    assert "wrong shape" in report(function, "james-stein")


def chatter():
    while True:
        print("still going")


@pytest.mark.parametrize(
    "hang", [lambda: time.sleep(600), lambda: sum(range(10**15)), chatter], ids=["asleep", "in C", "printing"]
)
def test_a_hang_is_reported_and_ended(hang, tmp_path):
    def misbehave():
        (tmp_path / "pid").write_text(str(os.getpid()))
        hang()

    assert "at S = 0, n = 1, alpha = 1 the function timed out" in report(at_zero(misbehave), timeout=1)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_the_limit_is_scaled_to_the_functions_own_speed():
    assert "no answer within 2 s" in report(at_zero(lambda: time.sleep(600)))


def test_a_function_may_take_longer_over_its_first_call():
    waits = [2.5]
    assert_matches(lambda w, n: (waits and time.sleep(waits.pop())) or 2 * w / n, "excess-risk-james-stein")


def test_the_timeout_is_for_each_call():
    assert_matches(lambda w, n: time.sleep(0.02) or 2 * w / n, "excess-risk-james-stein", timeout=1)


def test_printing_is_remarked_on_and_kept_out_of_the_callers_output(capfd):
    def talkative(S, n, alpha):
        print("x" * 1000)
        os.write(2, b"\xff done\n")
        return posterior_mean(S, n, alpha)

    with pytest.warns(UserWarning, match="also printed output.*done"):
        assert_matches(talkative, "posterior-mean")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((posterior_mean, "posterior_mean"), "nearest: posterior-mean"),
        ((posterior_mean, None), "must be a name"),
        (("posterior-mean", posterior_mean), "must be a function"),
        *(
            ((posterior_mean, "posterior-mean", rtol), "rtol must")
            for rtol in (0, -1, np.nan, np.inf, "1e-9")
        ),
    ],
)
def test_bad_input_is_no_mismatch(arguments, says):
    with pytest.raises(InputError, match=says):
        assert_matches(*arguments)


def test_an_exception_does_not_hide_a_wrong_number():
    text = report(lambda S, n, alpha: posterior_mean(S, n, alpha) * (2 if n > 1000 else 1) * S / S)
    assert "ZeroDivisionError" in text and "relative error 1, 16 digits lost" in text


def test_a_function_that_spoils_its_own_cache_is_caught():
    seen = {}

    def memoised(x):
        kept = seen.setdefault(x.tobytes(), x)
        kept *= 1 - (len(x) - 2) / (x @ x)
        return kept

    assert "was right once, and when asked again returned" in report(memoised, "james-stein")
