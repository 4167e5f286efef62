"""The three evaluators agree with direct evaluation, and say so when there is no value."""

from math import factorial

import pytest
from flint import acb, arb, ctx
from sympy import Rational, exp, log, pi, sin, sqrt, tanh

from symbolic.symbols import S
from verify.interval.balls import ball
from verify.interval.evaluators import at, box, real, taylor
from verify.interval.limits import Unresolved

FUNCTIONS = [
    S,
    log(S),
    pi,
    S + log(S) + 3,
    S ** Rational(-5, 2),
    S**S,
    (S + 1) ** Rational(3, 2),
    (S - 9) ** -3 * (S - 7) ** 2 * 5,
    tanh(S / 4),
    tanh(S - 5),
    (2 + 5 * exp(S)) ** -2,
    1 / (2 + 5 * exp(-S)),
    exp(-S) * log(1 + S),
]


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(100):
        yield


@pytest.mark.parametrize("function", FUNCTIONS, ids=str)
def test_values_and_derivatives_at_a_point(function):
    s = arb(3)
    true = [ball(function.diff(S, k), {S: s}) / factorial(k) for k in range(3)]
    found = [at(function, s), box(function, acb(s.log())), *taylor(function, s, 3)]
    assert all(abs(a - b) < 1e-20 for a, b in zip(found, [true[0], true[0], *true], strict=True))


@pytest.mark.parametrize("function", FUNCTIONS, ids=str)
def test_a_wide_ball_holds_the_values_at_its_ends(function):
    wide, boxed = at(function, arb(3, 0.5)), box(function, acb(arb(3, 0.5).log()))
    for s in (2.5, 3.5):
        true = ball(function, {S: arb(s)})
        assert wide.is_finite() and wide.overlaps(true) and boxed.is_finite() and boxed.overlaps(acb(true))


def test_a_power_of_s_follows_its_logarithm_round_the_origin():
    assert abs(box(sqrt(S), acb(0, 2 * arb.pi())) + 1) < 1e-20
    assert abs(box(S, acb(1, 2)) - acb(1, 2).exp()) < 1e-20


@pytest.mark.parametrize("side", [1, -1])
def test_tanh_is_steady_far_out(side):
    function, s = tanh(S - 1000), arb(1000 + 500 * side, 50)
    assert abs(box(function, acb(s.log(), arb(0, 0.1))) - side) < 1e-9
    value, slope = taylor(function, s, 2)
    assert abs(value - side) < 1e-9 and abs(slope) < 1e-9


def test_a_root_at_the_end_of_its_piece():
    found = at(sqrt(S - 3), arb(3, 0.25))
    assert found.contains(0) and found.contains(0.5) and found.rad() < 0.26
    assert at(sqrt(S - 3), arb(3)) == 0
    assert at(sqrt(S - 3), arb(3.25, 0.125)) > 0.25
    assert not at(1 / sqrt(S - 3), arb(3, 0.25)).is_finite()
    assert not at((S - 3) ** (S - 3), arb(3)).is_finite()
    assert not at(sqrt(1 + log(S - 3)), arb(3, 0.25)).is_finite()


def test_a_wide_divisor_is_inverted_before_it_is_raised():
    assert real((S + 1) ** -4)(arb(0), arb(1, 0.9)).is_finite()


def test_a_failed_step_is_not_hidden_by_a_later_one():
    assert not box(exp(-1 / (S - 1) ** 2), acb(arb(0, 0.1))).is_finite()
    assert not box(1 / log(S - 2), acb(0)).is_finite() and not box(sqrt(S - 2), acb(0)).is_finite()
    assert [c.is_finite() for c in taylor(1 / (S - 1), arb(1), 3)] == [False] * 3
    with pytest.raises(Unresolved, match="no enclosure for sin"):
        at(sin(S), arb(1))


def test_a_box_stops_at_the_first_step_that_is_not_analytic():
    assert not box(tanh(log(log(S))), acb(arb(0, 0.1))).is_finite()
