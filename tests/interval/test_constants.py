"""Numbers whose signs floating point gets wrong, in SymPy, in rules and in claims."""

import subprocess
import sys
from contextlib import nullcontext
from math import isqrt
from unittest.mock import Mock

import pytest
from flint import arb, ctx
from mpmath import mp
from sympy import (
    FiniteSet,
    Float,
    I,
    Integer,
    Interval,
    Piecewise,
    PrecisionExhausted,
    Rational,
    Symbol,
    asinh,
    atan,
    ceiling,
    cosh,
    erf,
    exp,
    floor,
    log,
    oo,
    pi,
    sec,
    sin,
    sqrt,
    tanh,
    zeta,
)

import verify
from verify.interval import constants
from verify.interval.balls import accurate
from verify.interval.limits import Unresolved
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, Point, fraction, is_zero
from verify.interval.quadrature import _stretches


def small(k):
    return log(1 + exp(-Integer(k)))


@pytest.mark.parametrize(
    "number",
    [
        *(small(k) for k in (30, 200, 2500)),
        *(small(k) - small(k + 1) for k in (24, 28, 200)),
        -log(tanh(50)),
        exp(-3000) - (1 - tanh(1000)) ** 2,
    ],
    ids=str,
)
def test_sympy_sees_that_a_tiny_number_is_positive(number):
    assert (number.is_positive, number.is_negative, number.is_zero) == (True, False, False)
    assert ((-number).is_positive, (-number).is_negative) == (False, True)
    assert number.is_comparable and number > 0 and -number < 0 and not number <= 0
    assert tanh(number) != 0 and not is_zero(number)


def test_a_sign_that_arb_cannot_tell_is_unknown():
    number = small(9000) - small(9001)
    assert (number.is_positive, number.is_negative, number.is_zero) == (None, None, None)
    with pytest.raises(TypeError):
        bool(small(9000) > small(9001))


def test_an_exact_zero_has_neither_sign():
    zero = sin(0, evaluate=False)
    assert (zero.is_positive, zero.is_negative) == (False, False) and zero >= 0 and zero <= 0


def test_sympy_keeps_the_numbers_that_have_no_enclosure():
    assert (asinh(2) - 1).is_positive and asinh(2) > 1 and floor(asinh(2)) == 1 and asinh(2).is_comparable
    assert (Float(2.5) - exp(1)).is_negative and not (exp(1) + I).is_comparable
    assert (exp(1) + I).is_positive is False and (exp(Symbol("x", real=True)) - 2).is_positive is None


@pytest.mark.parametrize("k", [1, 20, 150, 700, 2500])
def test_cancellation_costs_an_enclosure_few_bits(k):
    with ctx.workprec(100):
        value = accurate(small(k))
        assert value.rel_accuracy_bits() >= 76 and value.overlaps(arb(-k).exp().log1p())


@pytest.mark.parametrize("name", ["identity", "Quantity", "laws", "excess_risk", "Question"])
def test_every_way_in_corrects_sympy(name):
    script = f"from verify import {name}; from sympy import *; assert log(1 + exp(-30)).is_zero is False"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("k", "outcome"), [(30, "fails"), (9000, "unknown")])
def test_two_tiny_numbers_are_not_proved_equal(k, outcome):
    assert verify.identity("", small(k), small(k + 1)).outcome == outcome


@pytest.mark.parametrize(
    ("rule", "factor"),
    [
        ("where(log(1+exp(-200)) > log(1+exp(-201)), 3, 0)", lambda: 3),
        ("tanh(log(1+exp(-30)) - log(1+exp(-40)))", lambda: mp.tanh(tiny(30) - tiny(40))),
        ("sqrt((1 - 1e14*log(1+exp(-30)))^2)", lambda: 10**14 * tiny(30) - 1),
        ("log(log(1+exp(-100)))", lambda: mp.log(tiny(100))),
        ("1/log(1+exp(-100))", lambda: 1 / tiny(100)),
        ("where(where(abs(S) < S - 1, 1, 3) < 2, 5, 4)", lambda: 4),
    ],
)
def test_a_constant_rule_has_the_risk_of_its_value(rule, factor):
    found = verify.excess_risk(rule, 5, 1)
    with mp.workdps(60):
        assert mp.mpf(str(found.lower)) <= (factor() - 1) ** 2 <= mp.mpf(str(found.upper))


def tiny(k):
    return mp.log1p(mp.exp(-k))


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        (("dominates", "log(1+exp(-200))/S", "log(1+exp(-201))/S", "compound"), "holds"),
        (("minimax", "tanh(S*(log(1+exp(-30)) - log(1+exp(-40))))"), "fails"),
        (("minimax", "sqrt((1 - 1e44*log(1+exp(-100)))^2)/S"), "holds"),
        (("minimax", "where(where(S < 3, log(tanh(50)), 1) < 0, 5, 0)"), "fails"),
        (
            ("monotone", "where(S<1, log(1+exp(50*(S-6))), log(1+exp(50*(S-5))))*where(S<2, 1, 0)"),
            "fails",
        ),
        (("monotone", "where(log(1+exp(-9000)) > log(1+exp(-9001)), S, 0)"), "undecided"),
        # It jumps to (e - 1)/4 at S = 3, where substitution gives 0^0.
        (("monotone", "where(S <= 3, 0, where(S < 3.5, ((S-3)^(1/(log(S-3)-1)) - 1)/4, 0))"), "undecided"),
    ],
    ids=str,
)
def test_verdicts(question, verdict):
    assert verify.Question(*question).answer(5).verdict == verdict


def test_a_cut_may_lie_at_a_number_that_cancels():
    found = verify.excess_risk("where(S < log(1+exp(-100)), 1e90, 1)", 1, 1, digits=10)
    with mp.workdps(60):
        true = (10**90 - 1) ** 2 * mp.gammainc(1.5, 0, tiny(100) / 2, regularized=True)
        assert mp.mpf(str(found.lower)) <= true <= mp.mpf(str(found.upper)) < true * 1.000001


def test_a_piece_whose_end_cannot_be_located_is_not_integrated():
    with pytest.raises(Unresolved, match="cannot locate"):
        _stretches(Piece(Point(small(9000)), INFINITY, Rational(1)))


@pytest.mark.parametrize("gap", ["1e-37", "1e-39", "1e-45"])
def test_a_sliver_next_to_an_irrational_cut_is_found(gap):
    rule = f"where(S^2 > 1 + 1e-20, where(log(S) < 5e-21 - 2.5e-41 + {gap}, 1e30, 1), 1)"
    found = verify.excess_risk(rule, 5, 1, digits=5)
    with mp.workdps(100):
        low, high = mp.sqrt(1 + mp.mpf("1e-20")), mp.exp(mp.mpf("5e-21") - mp.mpf("2.5e-41") + mp.mpf(gap))
        true = (10**30 - 1) ** 2 * mp.gammainc(3.5, low / 2, high / 2, regularized=True)
        assert 0 < mp.mpf(str(found.lower)) <= true <= mp.mpf(str(found.upper))


def test_an_algebraic_zero_is_still_proved():
    square, spelled_out = (1 + sqrt(2)) ** 2, 3 + 2 * sqrt(2)
    assert square >= spelled_out and square <= spelled_out and floor(square - 2 * sqrt(2)) == 3
    assert (log(6) - log(2) - log(3)).is_zero is None
    assert (sqrt(1 + Rational(1, 10**1400)) - 1).is_zero is not True


@pytest.mark.parametrize(
    ("number", "below"),
    [
        (tanh(1000), 0),
        (-tanh(1000), -1),
        (3 + small(200), 3),
        (sqrt(7), 2),
        (-exp(1), -3),
        (exp(50), 5184705528587072464087),
    ],
    ids=str,
)
def test_whole_parts_are_right(number, below):
    assert (floor(number), ceiling(number)) == (below, below + 1)


@pytest.mark.parametrize("number", [erf(100), exp(3000), exp(exp(exp(10)))], ids=str)
def test_a_whole_part_that_arb_cannot_tell_is_left_alone(number):
    assert isinstance(floor(number), floor)


x, k = Symbol("x", real=True), Symbol("k", integer=True)


def step(test):
    return Piecewise((1, test), (0, True))


@pytest.mark.parametrize(
    ("left", "right", "at", "outcome"),
    [
        (floor(erf(x)), 1, 100, "unknown"),
        (floor(2 * atan(exp(x)) / pi), 0, 1000, "holds"),
        (floor(sec(exp(-x))), 1, 30, "unknown"),
        (step(log(cosh(x)) > 0), 1, Rational(1, 10**6), "holds"),
        (step(log(cosh(exp(-x))) > 0), 0, 30, "fails"),
        (step(log(zeta(51)) > 0), 0, 0, "fails"),
        (step(log(sec(exp(-x))) > 0), 0, 30, "unknown"),
        (step(1 / (1 + 1 / x) < 1), 1, 0, "unknown"),
        (step((x > 1) & (log(sec(exp(-x))) > 0)), 0, 30, "unknown"),
        (step((x > 1) & (x < 2)), 0, 3, "holds"),
        (step((x > 1) | (x < -2)), 0, 3, "fails"),
    ],
    ids=str,
)
def test_a_claim_rests_on_no_guess(left, right, at, outcome):
    assert verify.holds("", left, "==", right, {x: FiniteSet(at)}).outcome == outcome


def test_an_integer_never_takes_a_fraction_where_its_range_shrinks_to_one():
    assert (
        verify.holds("", k * (k - 1), ">=", 0, {x: Interval(0, 1), k: Interval(x, 1 - x)}).outcome != "fails"
    )


def test_an_integers_range_starts_at_the_right_one():
    assert verify.holds("", k, ">", 1, {k: Interval.open(tanh(1000), oo)}).outcome == "fails"


@pytest.mark.parametrize("rule", ["where(S < exp(-1e7), 1, 0.25)", "min(1, exp(-exp(30))/S)"])
def test_a_cut_at_an_absurdly_small_number_is_unresolved(rule):
    with pytest.raises(Unresolved, match=r"^S = [0-9][.][0-9]{2}e-[0-9]+ is too close to 0"):
        verify.excess_risk(rule, 5, 1)


@pytest.mark.parametrize(("radius", "located"), [(0.2, True), (0.3, False), (1.2, False)])
def test_a_whole_part_needs_a_narrow_ball(monkeypatch, radius, located):
    monkeypatch.setattr(constants, "accurate", lambda _: arb(5, radius))
    monkeypatch.setattr(constants, "_sign", lambda _: -1)
    with nullcontext() if located else pytest.raises(PrecisionExhausted):
        assert constants._rounded(sqrt(24), -1, {}, True) == (4, 0)


@pytest.mark.parametrize(("lost", "tries"), [(24, 1), (25, 4)])
def test_more_bits_are_spent_only_on_a_number_that_lost_many(monkeypatch, lost, tries):
    value = Mock(rel_accuracy_bits=lambda: 100 - lost)
    monkeypatch.setattr(constants, "ball", enclose := Mock(return_value=value))
    with ctx.workprec(100):
        accurate(pi)
    assert enclose.call_count == tries


def test_a_large_number_has_a_whole_part():
    with mp.workdps(1200):
        assert floor(exp(2500)) == int(mp.floor(mp.exp(2500)))


@pytest.mark.parametrize(
    ("number", "sign"),
    [
        (sin(0, evaluate=False), 0),
        ((1 + sqrt(2)) ** 2 - 3 - 2 * sqrt(2), 0),
        (sqrt(2) - Rational(isqrt(2 * 4**4500), 2**4500), None),  # algebraic, and not zero
        (small(9000), None),
        (sqrt(1 - sqrt(2)), None),
    ],
    ids=["exact", "algebraic", "near", "transcendental", "complex"],
)
def test_zero_is_answered_only_when_it_is_proved(number, sign):
    assert constants._sign(number) == sign


@pytest.mark.parametrize("number", [small(9000), sqrt(1 - sqrt(2))], ids=str)
def test_only_a_real_number_made_of_roots_gets_a_minimal_polynomial(monkeypatch, number):
    monkeypatch.setattr(constants, "minimal_polynomial", None)
    assert constants._sign(number) is None


def test_the_limits_of_size_are_sharp(monkeypatch):
    assert fraction(arb((1, -100_000))) * 2**100_000 == 1
    monkeypatch.setattr(constants, "accurate", lambda _: arb(2**4000))
    with pytest.raises(PrecisionExhausted):
        constants._rounded(pi, -1, {}, True)
