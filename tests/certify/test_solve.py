"""``solve``. Most exact answers are in docs/literature.md, and so in test_literature.py."""

import json
from decimal import Decimal

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar

import verify
from verify.reference.compound_risks import normal_risk


def solved(ebverify, *arguments):
    status, out, _ = ebverify("solve", *arguments, "--json")
    return status, json.loads(out)


def test_ends_are_formulas_in_the_other_variables(ebverify):
    status, found = solved(ebverify, "bayes(alpha)", "--for", "n", "--given", "alpha > 0", "--minimax")
    assert (status, found["undecided"]) == (0, [])
    assert found["holds"] == [
        {
            "from": {"exact": "2*alpha + 4", "lower": None, "upper": None, "closed": True},
            "to": {"exact": "inf", "lower": None, "upper": None, "closed": False},
        }
    ]


def test_at_one_n_ends_are_numbers(ebverify):
    _, found = solved(ebverify, "(n-2-a/S)/S", "--for", "a", "--n", 9, "--dominates", "james_stein")
    assert found["holds"] == [
        {
            "from": {"exact": "0", "lower": "0", "upper": "0", "closed": False},
            "to": {"exact": "12", "lower": "12", "upper": "12", "closed": True},
        }
    ]


@pytest.mark.parametrize(
    ("rule", "n", "options", "answer"),
    [
        ("c^2/(S+1)", 3, {"minimax": True}, ["-sqrt(2) <= c <= sqrt(2)"]),
        ("(c-3)*(c-1)/S", 2, {"minimax": True}, ["c = 1", "c = 3"]),
        ("c/S", 5, {"minimax": True, "given": "c > 1"}, ["1 < c <= 6"]),
        ("c*exp(-S)", "1..2", {"minimax": True, "risk": "eb"}, ["c = 0"]),
        ("c/S^2", 5, {"minimax": True}, ["c = 0"]),
        ("1/(c*S)", 5, {"minimax": True}, ["c >= 1/6"]),
        ("c/(S+b)", "1..", {"monotone": True, "given": "b > 0"}, ["-8*b <= c <= b"]),
        ("c/(S+c)", 5, {"minimax": True, "model": "poisson"}, ["0 <= c <= 8"]),
        ("c*V/S", 5, {"minimax": True, "df": 1}, ["0 <= c <= 2"]),
    ],
)
def test_exact_sets(rule, n, options, answer):
    solution = verify.solve(rule, "c", n, **options)
    assert [each.text("c") for each in solution.holds] == answer and not solution.undecided


def test_an_algebraic_end_is_enclosed_and_known_to_be_included():
    ((_, end),) = verify.solve("(c^3+c)/S", "c", 5, minimax=True).holds
    assert (end.exact, end.closed) == (None, True)
    assert Decimal(end.lower) ** 3 + Decimal(end.lower) < 6 < Decimal(end.upper) ** 3 + Decimal(end.upper)


def test_an_end_with_no_formula_is_enclosed_to_a_millionth(ebverify):
    def largest_excess(c):
        def risk(theta2):
            return normal_risk(lambda s: np.where(s < c, 1, 3 / s), 5, theta2, [c])

        return -minimize_scalar(lambda theta2: -risk(theta2), bounds=(5, 20)).fun - 1

    near = "--given", "8.7613 < c < 8.7614"  # the benchmark solves on the whole line
    status, found = solved(ebverify, "where(S<c,1,james_stein)", "--for", "c", "--n", 5, "--minimax", *near)
    ((start, stop),) = [(each["from"], each["to"]) for each in found["holds"]]
    assert (status, start["exact"], stop["exact"], stop["closed"]) == (0, "8.7613", None, None)
    assert (
        float(stop["lower"])
        < brentq(largest_excess, 8, 9)
        < float(stop["upper"])
        <= float(stop["lower"]) + 1e-6
    )


def test_boxes_reach_to_infinity():
    solution = verify.solve("where(S<c,1,james_stein)", "c", 5, minimax=True, given="c > 10")
    assert (solution.holds, solution.undecided) == ((), ())


def test_an_answer_that_changes_its_form_with_n_is_given_by_cases(ebverify):
    status, found = solved(ebverify, "c/(S+1)", "--for", "c", "--minimax")  # n = 1 is unlike the rest
    assert (status, found["holds"]) == (3, []) and any("holds" in note for note in found["notes"])


def test_what_was_settled_survives_a_timeout():
    solution = verify.solve("where(S<c,1,james_stein)", "c", 5, minimax=True, timeout=1)
    assert solution.undecided and all(float(each.stop.upper) < 8.77 for each in solution.holds)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["1/S", "--for", "c", "--minimax"], "does not depend on c"),
        (["c/S", "--for", "S", "--minimax"], "already has a meaning"),
        (["c/S", "--for", "c d", "--minimax"], "name of a constant"),
        (["c/S", "--for", "c"], "exactly one of"),
        (["c/S", "--for", "c", "--minimax", "--n", "9..3"], "rising range"),
        (["c/S", "--for", "c", "--minimax", "--given", "1 < c < 0"], "contradict"),
    ],
)
def test_bad_input(ebverify, arguments, complaint):
    status, out, err = ebverify("solve", *arguments)
    assert (status, out) == (2, "") and complaint in err
