"""Checks in exact arithmetic."""

import pytest
from sympy import (
    Abs,
    Eq,
    FiniteSet,
    Function,
    Interval,
    Max,
    Min,
    Piecewise,
    Rational,
    Sum,
    Symbol,
    exp,
    false,
    floor,
    log,
    lowergamma,
    oo,
    pi,
    sin,
    sqrt,
    tanh,
    true,
)

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from symbolic.symbols import n, w, x
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, Theorem, cite, derived, every
from verify.ledger.exact import fact, holds, identity
from verify.ledger.sampled import compare, for_all

k = Symbol("k", integer=True)


UNIT, EMPTY = Domain({w: Interval.Lopen(0, 1)}), Domain({k: Interval.open(0, 1)})


tiny = Rational(1, 10**30)


@pytest.mark.parametrize(
    ("left", "relation", "right", "outcome"),
    [
        (w, "<=", 1, "holds"),
        (w, "<", 1, "fails"),
        (1, ">=", w, "holds"),
        (1, ">", w, "fails"),
        (w, "<", 2, "holds"),
        (w, ">", tiny, "fails"),
        (w, "!=", 2, "holds"),
        (w, "!=", 1, "fails"),
        (w, "!=", Rational(3, 77), "fails"),
        ((w**2 - Rational(1, 2)) ** 2, "!=", 0, "unknown"),
        ((w**2 - Rational(1, 2)) ** 2, ">", 0, "unknown"),
        ((w - Rational(3, 77)) ** 2, ">", 0, "fails"),
        ((w + 1) ** 2, "==", w**2 + 2 * w + 1, "holds"),
        ((w + 1) ** 2, "==", w**2 + 2 * w + 1 + tiny**9, "fails"),
        (exp(w), "==", exp(w) + tiny * log(w + 1), "fails"),
        (exp(w), "==", exp(w) + tiny**9 * log(w + 1), "unknown"),
        (Max(w, tiny), "==", w, "unknown"),
        (sin(w), "<", w, "unknown"),
        (1 / (w**2 - Rational(1, 2)) ** 2, ">", 0, "unknown"),
        (((77 * w) ** 2 - 9) / (77 * w - 3), "==", 77 * w + 3, "fails"),
        (77 * w + 3, "==", ((77 * w) ** 2 - 9) / (77 * w - 3), "fails"),
        (sqrt(w - 2), "!=", 7, "fails"),
        (7, "!=", sqrt(w - 2), "fails"),
        (pi, "<", Rational(314159266, 10**8), "unknown"),
        (x**2, ">=", 0, "holds"),
        (x + 1000, ">", 0, "fails"),
    ],
)
def test_exact_checks(left, relation, right, outcome):
    evidence = holds("it", left, relation, right, UNIT)
    assert (evidence.outcome, evidence.kind) == (outcome, "identity" if relation == "==" else "sign")


def test_a_finite_domain_is_decided_point_by_point():
    listed = Domain({x: FiniteSet(*range(1, 12))})
    assert holds("it", sin(x), "<", x, listed).detail == ("decided at every point of the domain",)
    assert holds("it", sin(x), ">", -Rational(99, 100), listed).outcome == "fails"
    assert holds("it", exp(x), "==", exp(x) + tiny**9 * log(x), listed).outcome == "unknown"
    assert holds("it", sin(x), "<", Rational(9999, 10_000) + w, listed).outcome == "unknown"


@pytest.mark.parametrize(
    ("left", "relation", "at", "outcome"),
    [
        (1 / (1 + 1 / x), "<=", 0, "fails"),
        (1 / log(x), "<=", 0, "fails"),
        (Abs(log(x)), ">=", 0, "fails"),
        (Abs(sqrt(x)), ">=", -4, "fails"),
        (sqrt(x) * sqrt(x - 3), "<=", -1, "fails"),
        (Min(1, 1 / x), ">=", 0, "fails"),
        (tanh(1 / x) + 2, ">=", 0, "fails"),
        (lowergamma(x, 1), "<=", Rational(-1, 2), "unknown"),
        (lowergamma(x, 1) - 1 + exp(-1), "==", 1, "holds"),
        (lowergamma(x, 1) - lowergamma(x + 1, 1) / x - exp(-1) / x, "==", Rational(-1, 2), "unknown"),
        (floor(x**2) - x**2, "==", 10**9, "unknown"),
        (Max(x**2, 0) - x**2, "==", 10**9, "holds"),
        (Function("f")(x), "==", 1, "unknown"),
        (Piecewise((1 / x, x > 0), (x, True)), "==", 0, "holds"),
        (Piecewise((1 / x, x >= 0), (x, True)), "==", 0, "fails"),
        (Piecewise((x, x > 0)), "==", 0, "unknown"),
        (floor(x), "==", Rational(1, 2), "holds"),
        (floor(x), "==", Rational(3, 2), "fails"),
        (Sum(k, (k, 1, x)), "==", 0, "unknown"),
        (2**x - 4 ** (x / 2) + floor(x) - x, "==", 10**9, "unknown"),
    ],
)
def test_a_point_is_evaluated_from_the_inside_out(left, relation, at, outcome):
    assert holds("it", left, relation, 0, {x: FiniteSet(at)}).outcome == outcome


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Rational(1, 1000), "1/1000"),
        (Rational(1, 1001), "1/1001 (about 0.000999001)"),
        (Rational(10**15 - 1), "999999999999999"),
        (Rational(10**15), "about 1.00000e+15"),
        (sum(log(p) for p in (2, 3, 5, 7)), "log(2) + log(3) + log(5) + log(7) (about 5.34711)"),
        (1 + sum(log(p) for p in (2, 3, 5, 7)), "about 6.34711"),
    ],
)
def test_a_value_is_shown_exactly_while_that_is_short(value, shown):
    assert identity("it", value, 0).detail == (f"the left side is {shown} and the right side is 0",)


def test_a_value_too_large_to_compute_exactly_is_shown_as_a_decimal():
    (detail,) = holds("it", 2**x, "<", 1, {x: FiniteSet(2000)}).detail
    assert "the left side is about 1.14813e+602" in detail
    assert holds("it", x**2 - floor(x / 10**9) * x * 10**9, "==", 0, {x: FiniteSet(10**9)}).outcome == "holds"


@pytest.mark.parametrize(("length", "shown"), [(400, True), (401, False)])
def test_a_long_formula_is_left_out(length, shown):
    assert (holds("it", Symbol("y" * (length - 4), positive=True), ">", 0).formula is not None) is shown


def test_an_unknown_says_what_was_missing():
    assert holds("it", sin(w), "<", w, UNIT).detail == ("no proof and no counterexample",)
    assert holds("it", 1 / (2 * w**2 - 1) ** 2, ">", 0, UNIT).detail == (
        "not shown to be defined throughout",
    )


def test_equal_irrational_sides_are_told_from_opposite_ones():
    at = {x: FiniteSet(1)}
    assert holds("it", floor(x) * sqrt(2), "<", sqrt(2), at).outcome == "fails"
    assert holds("it", floor(x) * sqrt(2), "<=", sqrt(2), at).outcome == "holds"


def test_a_slip_in_a_check_is_named():
    with pytest.raises(InputError, match="two different symbols are named w"):
        holds("it", Symbol("w"), "<=", 1, UNIT)
    with pytest.raises(InputError, match="must be one of < <= > >= == !=, not '='"):
        holds("it", w, "=", 1)
    with pytest.raises(InputError, match="must be one of < <= > >=, not '=='"):
        enclosure("it", 1, "==", 1)
    for case in (cite(Theorem("T", "")), derived("it")):
        with pytest.raises(InputError, match="is no case"):
            every("all", [case])


def test_a_counterexample_is_spelled_out():
    domain = UNIT.where({n: Interval(3, oo)})
    assert holds("it", pi * w, "<", 1, domain).detail == (
        "at w = 1/2 the left side is pi/2 (about 1.57080) and the right side is 1",
    )
    assert identity("it", 1 / (n - 3), tiny, domain).detail == (
        "at n = 3 the left side is undefined and the right side is about 1.00000e-30",
    )
    assert identity("it", 1, 2).detail == ("the left side is 1 and the right side is 2",)


def test_no_points_is_no_pass():
    outcomes = [
        identity("it", k, k, EMPTY),
        compare("it", lambda k: k, k, EMPTY),
        for_all("it", lambda k: True, EMPTY),
        every("it", []),
    ]
    assert [evidence.outcome for evidence in outcomes] == ["unknown"] * 4


def test_inexact_and_textual_input_is_refused():
    with pytest.raises(InputError, match="cannot hold a float"):
        identity("it", 0.5 * w, w / 2)
    for sides in (("w", w), (w, "w")):
        with pytest.raises(ValueError, match="SympifyError"):
            identity("it", *sides)
    with pytest.raises(TypeError, match="no error bound"):
        enclosure("it", 0.5, "<", 1)


def test_facts_are_three_valued():
    assert [fact("it", truth).outcome for truth in (True, true, False, false, None)] == [
        *["holds"] * 2,
        *["fails"] * 2,
        "unknown",
    ]
    assert fact("it", True, "why") == Evidence("exact", "it", "holds", detail=("why",))
    for vague in (1, [False], Eq(x, 1)):
        with pytest.raises(InputError, match="must be True, False or None"):
            fact("it", vague)
