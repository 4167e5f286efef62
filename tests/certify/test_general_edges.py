"""Statements at the edges of what ``certify --given`` and ``solve`` read: odd conditions, ends and limits."""

import pytest
import sympy

import verify
from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, n


@pytest.mark.parametrize(
    ("given", "claim", "answer"),
    [
        # At n = 5, 6/S has exactly the risk of not shrinking.
        ("0 <= c <= sqrt(6)", {"dominates": "0"}, ["0 < c < sqrt(6)"]),
        ("0 <= c < sqrt(6)", {"minimax": True}, ["0 <= c < sqrt(6)"]),
        ("c >= sqrt(6)", {"minimax": True}, ["c = sqrt(6)"]),
        ("c >= sqrt(6)", {"dominates": "0"}, []),
    ],
)
def test_an_end_that_two_polynomials_share_is_open_or_closed_as_both_require(given, claim, answer):
    found = verify.solve("c^2/S", "c", 5, given=given, **claim)
    assert ([each.text("c") for each in found.holds], found.undecided) == (answer, ())


def test_two_ends_that_agree_to_many_digits_are_not_taken_for_one():
    found = verify.solve("c/S", "c", 5, given=["c^2 > 2", "0 < c <= sqrt(2 + 1e-30)"], minimax=True)
    assert found.holds or found.undecided


def test_an_end_may_be_a_root_of_n():
    ((_, stop),) = verify.solve("c^2/S", "c", "3..", minimax=True).holds
    assert stop.closed
    assert sympy.sympify(stop.exact).subs("n", 10) == 4


def test_a_root_is_known_by_its_square():
    assert verify.is_minimax("sqrt(c)/S", "3..", given="0 < c <= 4*(n-2)^2").verdict == "holds"
    assert verify.is_minimax("sqrt(c)/S", "3..", given="0 < c <= 4*(n-2)^2 + 1").verdict == "fails"


@pytest.mark.parametrize(
    ("rule", "given", "options", "cause"),
    [
        ("where(S < 10, 1, 3/S)", "theta2 <= 1", {}, "theta2 is a parameter"),
        ("where(S < 10, 1, 3/S)", "theta <= 1", {}, "theta is a parameter"),
        ("w/S", "0 < w < 100", {"risk": "eb"}, "w is a parameter"),
        ("9/(S + 9)", "total > 9", {"model": "poisson"}, "total is a parameter"),
        ("risk/S", "risk > 0", {}, "risk is a field"),
    ],
)
def test_a_condition_that_would_be_ignored_or_hidden_is_refused(rule, given, options, cause):
    with pytest.raises(InputError, match=cause):
        verify.is_minimax(rule, 5, given=given, **options)


def test_w_is_free_to_be_a_constant_in_compound_risk():
    found = verify.is_minimax("w/S", 5, given="7 <= w <= 7")
    assert (found.verdict, found.witness["w"]) == ("fails", "7")


def test_a_pole_in_one_branch_of_a_condition_does_not_exclude_the_other_branch():
    with pytest.raises(InputError, match="choice of cases"):  # c = 0 is allowed, and does not dominate
        verify.dominates("c/S", "0", "3..", given=["where(c > 0, 1/c^2, 1) > 0", "0 <= c < 1"])


def test_a_change_at_one_value_of_s_is_no_improvement():
    rule = sympy.Piecewise((1 / S, sympy.Eq(S, 2)), (0, True))
    assert verify.dominates(rule, "0", "3..").verdict == "fails"


@pytest.mark.parametrize("rule", [PosteriorMean(n / 2, S / 10), PosteriorMean(n / 2 + S, S)])
def test_a_posterior_mean_at_another_point_is_not_taken_for_the_bayes_rule(rule):
    with pytest.raises(InputError, match="posterior mean"):
        verify.is_minimax(rule, "8..")


def test_a_limit_of_size_is_not_a_failure():
    rule = "where(S < 1, james_stein + 1/(S + 2)^n, james_stein)"
    found = verify.solve(rule, "n", "1001..1002", minimax=True)
    assert [each.text("n") for each in (*found.holds, *found.undecided)] == ["1001 <= n <= 1002"]


def test_a_solution_says_when_undefined_values_were_counted_as_failing():
    found = verify.solve("3/(S + b)", "b", 5, minimax=True)
    assert found.holds[0].text("b") == "b >= 0"
    assert any("undefined" in note for note in found.notes)


def test_the_certificate_for_counts_cites_their_own_identity():
    text = " ".join(verify.is_minimax("clevenson_zidek", "2..", model="poisson").certificate)
    assert "phi(S + 1)" in text
    assert "Stein" not in text


def test_a_pole_at_a_negative_s_is_no_obstacle():
    found = verify.solve("min(1, c/(S + 1))", "c", 5, dominates="min(1, 3/S)", given="0 < c < 9")
    assert (found.holds, found.undecided) == ((), ())
