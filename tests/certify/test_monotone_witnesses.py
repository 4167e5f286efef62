"""A witness against monotonicity is checked from the definition of the estimate."""

import pytest
from sympy import Rational, sqrt

import verify
from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S


@pytest.mark.parametrize(
    ("rule", "n", "alone", "first_sign"),
    [
        ("S/9", 3, True, 1),
        ("S/9", 1, True, 1),
        ("3/S", 2, False, 1),
        ("3/S", 1, True, -1),
        ("where(S < 2, 0, 0.5)", 3, True, 1),
        ("where(S < 1/3, 0, 1e-9)", 3, True, 1),
        ("where(S^2 < 2, 0, 1e-40)", 3, True, 1),
        ("where(S < 1, 0.5, where(S < 1.001, 0, where(S < 1.002, 0.5, -9)))", 3, True, 1),
    ],
)
def test_the_witness_holds_two_estimates_in_the_wrong_order(rule, n, alone, first_sign):
    verdict = verify.is_monotone(rule, n)
    witness = verdict.witness
    where, others, first, last = (Rational(witness[key]) for key in ("S", "others", "S_before", "S_after"))
    assert (others == 0) is alone and first <= where <= last
    for key, s, sign in (("before", first, first_sign), ("after", last, 1)):
        true = (1 - parse_rule(rule, n).subs(S, s)) * sign * sqrt(s - others)
        assert Rational(str(witness[key].lower)) <= Rational(true.n(400)) <= Rational(str(witness[key].upper))
    assert witness["after"].upper < witness["before"].lower
    assert ("from -sqrt(S)" in verdict.certificate[-1]) is (first_sign < 0)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("1 - 1/sqrt(S)", "holds"),  # the estimate is constant when the observation is alone
        ("1 - S^-0.501", "fails"),
        ("where(S < 2, 0.5, where(S > 2, 0, 0.25))", "holds"),
        ("where(S <= 2, 0.5, 0)", "holds"),
        ("where(S < 2, 0.5, where(S > 2, 0, 0.75))", "undecided"),
        ("where(S < 2, 0.5, where(S > 2, 0, -0.25))", "undecided"),
        ("where(S^2 < 2, 0.5, 0)", "holds"),
        ("where((S^2 - 2)^2 > 0, 0, 5)", "undecided"),
        ("where(2 <= S^2 <= 2, 5, 0)", "undecided"),
        ("where(exp(S) < 3, 0, where(exp(S) > 3, 0, 5))", "undecided"),
        ("where(S^2 < 2, 0.5, where(S^2 > 2, 0, min(S/5, 9)))", "holds"),
        ("where(S^2 < 2, 0.5, where(S^2 > 2, 0, max(S/5, 9)))", "undecided"),
        ("where(S^2 < 2, 0.5, where(S^2 > 2, 0, abs(1 - S)))", "holds"),
        ("where(S^2 < 2, 0.5, where(S^2 > 2, 0, abs(S - 1)))", "holds"),
        ("where(S^2 < 2, 0.5, where(S^2 > 2, 0, 1/(S^2 - 2)))", "undecided"),
        ("where(S < 1, 1, where(S < 2, 0.5, where(S > 2, 0, 0.75)))", "undecided"),
        ("where(S < 2, 0.5, where(S > 2, 0.25, 0))", "undecided"),
    ],
)
def test_the_edge_of_monotonicity(rule, expected):
    assert verify.is_monotone(rule, 3).verdict == expected


def test_a_fall_too_small_to_show_is_no_witness():
    found = verify.is_monotone("1 + exp(-3000*(S + 1))", 3)
    assert found.verdict == "undecided" and "too little to show" in found.certificate[0]


def test_a_jump_at_a_short_decimal_is_named_exactly():
    assert verify.is_monotone("where(S < 2.001, 0, 0.5)", 3).witness["S"] == "2.001"
