from fractions import Fraction

import pytest
from flint import acb, arb, ctx
from sympy import Rational, exp, log, sqrt, tanh

from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S
from verify.interval import zeros
from verify.interval.evaluators import at, box, taylor
from verify.interval.limits import Unresolved
from verify.interval.pieces import cut
from verify.interval.points import INFINITY, ZERO, Point, compare, short_decimal
from verify.interval.sign_tables import sign_table

TINY = Rational(1, 10**12)


@pytest.mark.parametrize(
    ("function", "signs", "roots"),
    [
        ((S**2 - 2) ** 2 * (S - 3) / (S + 1), [-1, -1, 1], [2**0.5, 3]),
        (exp(S - 1) - S, [1, 1], [1]),
        (exp(S - 1) - S + TINY, [1], []),
        (exp(S - 1) - S - TINY, [1, -1, 1], [1 - 2**0.5 * 1e-6, 1 + 2**0.5 * 1e-6]),
        (log(S) - 100, [-1, 1], [2.6881171418e43]),
        (log(S) + 100, [-1, 1], [3.7200759760e-44]),
        (1 - tanh(S), [1], []),
        (S * PosteriorMean(50001, S) - 100002, [-1], []),
        (tanh(S) - (1 - exp(-2 * S)) / (1 + exp(-2 * S)), [0], []),
        (sqrt(S**2 + 1) - S - 1 / (sqrt(S**2 + 1) + S), [0], []),
        (sqrt(S) - sqrt(2) * S, [1, -1], [0.5]),
    ],
    ids=str,
)
def test_signs_and_zeros(function, signs, roots):
    spans = sign_table(function, ZERO, INFINITY)
    assert [span.sign for span in spans] == signs
    assert [float(span.high.ball()) for span in spans[:-1]] == pytest.approx(roots, rel=1e-10, abs=0)


def test_a_zero_is_refined_and_recognised_in_another_form():
    zero = sign_table(exp(S) - 2, ZERO, INFINITY)[0].high
    with ctx.workprec(500):
        assert zero.ball().overlaps(arb.const_log2()) and zero.ball().rel_accuracy_bits() >= 500
    assert (
        compare(zero, Point(log(2)))
        == compare(zero, sign_table(4 * exp(-2 * S) - 1, ZERO, INFINITY)[0].high)
        == 0
    )
    assert compare(zero, Point(log(2) + TINY**9)) == -1


def test_a_touch_at_an_unknown_point_is_not_guessed():
    with pytest.raises(Unresolved, match="cannot isolate"):
        sign_table(log(S) - S / exp(1), ZERO, INFINITY)


def test_cauchys_bound_holds_and_is_not_slack():
    function, centre, radius = 1 / (S - 6), arb(10), arb(1)
    with ctx.workprec(100):
        head = sum(c * (-1) ** k for k, c in enumerate(taylor(function, centre, 16)))
        true = abs(at(function, arb(9)) - head)
        assert true < zeros.taylor_remainder(function, centre, radius) < 1e5 * true


@pytest.mark.parametrize("function", [sqrt(S - 1), log(S - 1), 1 / (S - 1), tanh(1 / (S - 1))], ids=str)
def test_a_box_over_a_branch_point_or_a_pole_is_not_finite(function):
    assert not box(function, acb(arb(0, 0.1), arb(0, 0.1))).is_finite()
    assert box(function, acb(arb(1, 0.1), arb(0, 0.1))).contains(acb(at(function, arb(1).exp())))


@pytest.mark.parametrize(
    ("rule", "formulas", "jumps"),
    [
        ("plus(3/S - 1)", [1, 3 / S - 1, 0], []),
        ("max(1, 1 - (S-2)^2)", [1], []),
        ("where(S < 3, 1, 3/S)", [1, 3 / S], []),
        ("min(S, 2) + where(S >= 2, 1, 0)", [S, 3], [1]),
        ("where(1 < S < 2, 1, 0)", [0, 1, 0], [1, -1]),
        ("sqrt((S-1)^2)", [1 - S, S - 1], []),
        ("where(S > 2, sqrt(S-2), 0)", [0, sqrt(S - 2)], []),
    ],
)
def test_pieces(rule, formulas, jumps):
    found = cut(parse_rule(rule, 5), 5)
    assert [piece.formula for piece in found.pieces] == formulas
    assert [sign for _, _, sign in found.jumps()] == jumps


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("1/(S^2-2)^2", "undefined at S = 1[.]41421"),
        ("1/abs(S-2)", "undefined at S = 2"),
        ("where(S < 2, 0, 1/(S-2))", "undefined at S = 2"),
        ("log(max(0, S-1))", "undefined for 0 < S < 1"),
        ("sqrt(1e9 - S)", "complex for 1000000000 < S < infinity"),
        ("(S-1)^S", "complex for 0 < S < 1"),
    ],
)
def test_an_undefined_rule_says_where(rule, message):
    with pytest.raises(InputError, match=message):
        cut(parse_rule(rule, 5), 5)


@pytest.mark.parametrize(
    ("low", "high"), [("1", "4.1"), ("1e-300", "1e300"), ("0.3", "0.3000001"), ("1", "5")]
)
def test_short_decimals(low, high):
    found = short_decimal(Fraction(low), Fraction(high))
    assert Fraction(low) < found < Fraction(high) and 10**400 % found.denominator == 0
