import math

import pytest
from flint import arb

from verify.guard.answers import Answers
from verify.guard.cases import Case, Suite, case_of, certified, described
from verify.guard.catalogue import find
from verify.guard.comparison import compare, relative_error


def test_the_reference_is_at_the_double_and_not_at_its_decimal():
    assert certified("r", {"x": 0.1}, lambda x: [x]).digits == ("0.10000000000000000555",)


def test_precision_rises_until_cancellation_costs_nothing():
    assert certified("r", {"x": 1e-100}, lambda x: [(1 + x) - 1]).expected == (1e-100,)


@pytest.mark.parametrize("value", [arb(1, 1e-18), arb("nan"), arb("inf"), arb(0, 1e-300)])
def test_a_wide_ball_is_never_a_reference(value):
    with pytest.raises(ArithmeticError, match="no certified value at x = 1"):
        case_of("r", {"x": 1}, [value])


def test_a_result_that_underflows_may_be_zero_or_subnormal():
    case = certified("r", {"x": 1e-160}, lambda x: [x * x])
    assert case.digits == ("0",)
    assert [relative_error(v, 0, case.atol[0]) for v in (0, 1e-320, 1e-300)] == [0, 0, math.inf]


def test_blur_follows_the_terms_that_cancel():
    case = certified("r", {"x": 1000.0, "k": 1000}, lambda x, k: [x - k], blur=True)
    assert case.expected == (0,) and case.atol == (3.8e-12,)


@pytest.mark.parametrize("actual", [math.nan, math.inf, -math.inf])
def test_what_is_not_finite_matches_nothing(actual):
    assert relative_error(actual, 1, 1e300) == math.inf


def test_the_worst_the_simplest_and_the_region_are_told_apart():
    cases = [Case("ordinary", {"x": x}, ("1",), (0.0,)) for x in (1.0, 2.0, 30.5, 400.25)]
    ordinary = compare(find("0"), Suite(cases), Answers([(1.0,), (1.001,), (3.0,), (1.5,)]), 1e-10).parts[
        "ordinary"
    ]
    assert (ordinary.worst.case, ordinary.simplest.case) == (cases[2], cases[1])
    assert ordinary.ranges == {"x": (2, 400.25)} and ordinary.simplest.digits_lost == 13


def test_an_unanswered_case_is_no_match():
    suite = Suite(Case("ordinary", {"x": x}, ("1",), (0.0,)) for x in (1, 2))
    assert compare(find("0"), suite, Answers([(1.0,), (1.0,)]), 1e-10).matches
    assert not compare(find("0"), suite, Answers([(1.0,)]), 1e-10).matches


def test_a_long_vector_is_abridged():
    assert described({"x": tuple(range(21))}) == "x = [0, 1, 2, 3, 4, ... (21 values)]"
