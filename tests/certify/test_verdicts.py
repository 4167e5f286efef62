import pickle
import time
from fractions import Fraction

import pytest
import sympy

import verify
from symbolic.normal_means.nested import nested
from symbolic.symbols import S, n
from tests.certify.risk_models import COMPOUND, EB
from verify.certify.domination import Comparison
from verify.models.spaces import decimal


def test_a_violation_only_at_tiny_w_is_found():
    rule = "(2*(n-2) + 1e-7)/(S+1)"
    assert float(verify.is_minimax(rule, 5, "eb").witness["w"]) < 1e-6
    assert verify.excess_risk(rule, 5, "1e-6").upper < Fraction("1e-6")


def test_a_violation_only_at_huge_theta_is_found():
    witness = verify.is_minimax("(2*(n-2) + 1e-15)/(S+5)", 8, "compound").witness
    assert float(witness["theta2"]) > 1e16 and witness["risk"].lower > 1


def test_expressions_are_taken_as_well_as_text():
    assert verify.dominates(nested(2), (n - 2) / S, 7, "eb").method == "exact rational risk"
    assert verify.is_monotone(sympy.Piecewise((1, n > S), (0, True)), 4)


def test_a_witness_says_how_many_digits_confirm_it():
    rule = "where(S < 1e-3, 0, plus(james_stein))"
    witness = verify.dominates(rule, "plus(james_stein)", 30, "eb").witness
    assert witness["w"] == "1" and 50 < witness["digits"] < 80
    assert verify.excess_risk(rule, 30, 1, witness["digits"]) == witness["risk"]
    assert witness["risk"].lower > witness["other"].upper
    assert 0 < witness["difference"].lower < 1e-50


@pytest.mark.parametrize(
    ("rule", "other", "size"),
    [("max(0, 0.39 - S/210)", "0", 120), ("min(1, 2.2*james_stein)", "min(1, 1.9*james_stein)", 2000)],
)
def test_the_witness_is_moved_to_where_the_violation_is_plain(rule, other, size):
    assert verify.dominates(rule, other, size, "compound").witness["digits"] == 30


def test_a_rule_with_a_boundary_term_is_not_given_steins_identity():
    # At n = 1 the unbiased estimate of 1/sqrt(S) is 1 - 0/sqrt(S), but the identity misses a mass at 0.
    verdict = verify.is_minimax("1/sqrt(S)", 1)
    assert (verdict.verdict, verdict.method) == ("fails", "direct enclosures")


def test_a_faster_growth_is_refuted_where_only_it_is_infinite():
    witness = verify.dominates("exp(S/8)", "exp(S/9)", 3, "eb").witness
    assert Fraction(4, 9) < Fraction(witness["w"]) < Fraction(1, 2)
    assert witness["risk"].is_infinite and not witness["other"].is_infinite
    assert verify.dominates("exp(S/8)", "2*exp(S/8)", 3, "eb")


@pytest.mark.parametrize(("size", "expected"), [(3, False), (5, False), (11, True), (200, True)])
def test_maritz_is_minimax_for_large_n(size, expected):
    assert bool(verify.is_minimax("maritz", size, "eb")) is expected


def test_maritz_against_other_rules():
    assert verify.dominates("james_stein", "maritz", 11, "eb").witness["w"] == "1"
    assert verify.dominates("maritz", "maritz", 11, "eb").witness is None
    with pytest.raises(verify.InputError, match="only an empirical Bayes risk"):
        verify.is_minimax("maritz", 11, "compound")


def test_the_witness_of_a_jump_is_the_jump():
    witness = verify.is_monotone("where(S < 2.5, 0, 1e-9)", 3).witness
    assert float(witness["S_before"]) < float(witness["S"]) == 2.5 < float(witness["S_after"])


def test_a_stray_value_at_one_point_is_not_called_monotone():
    assert verify.is_monotone("where(S < 2, 0, where(S > 2, 0, 0.5))", 3).verdict == "undecided"


def test_undecided_has_no_truth_value():
    verdict = verify.is_minimax("S^log(S)", 3)
    assert verdict.verdict == "undecided"
    with pytest.raises(verify.Unresolved, match="neither true nor false"):
        bool(verdict)


def test_a_timeout_holds_inside_a_long_call_and_keeps_what_was_settled(monkeypatch):
    def stuck(comparison):
        comparison.report((("0.5", "1"),))
        time.sleep(600)

    monkeypatch.setattr(Comparison, "decide", stuck)
    verdict = verify.is_minimax("james_stein", 5, timeout=1)
    assert (verdict.verdict, verdict.method, verdict.settled) == ("undecided", "timeout", (("0.5", "1"),))
    assert "settled = [0.5, 1]" in repr(verdict)


def test_work_stops_by_itself_at_its_deadline():
    assert verify.Question("minimax", "bayes(3.3)", timeout=1e-9).answer_here(7).method == "timeout"


def test_bad_input_crosses_the_process_boundary():
    with pytest.raises(verify.InputError, match="undefined at S = 3"):
        verify.is_minimax("1/(S-3)", 5, timeout=60)
    with pytest.raises(verify.InputError, match="nearest: compound"):
        verify.is_minimax("0", 5, "compund")
    with pytest.raises(verify.InputError, match="timeout"):
        verify.is_minimax("0", 5, timeout=0)


def test_a_verdict_displays_escaped_and_survives_pickling():
    verdict = verify.is_minimax("where(S<n, 1, 0)", 5)
    page = verdict._repr_html_()
    assert (
        "where(S&lt;n" in page and "<strong>fails</strong>" in page and str(verdict.witness["risk"]) in page
    )
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_parameters_are_short_exact_decimals():
    assert [decimal(Fraction(t)) for t in ("0", "100", "0.125", "1e-40", "1e20")] == [
        "0",
        "100",
        "0.125",
        "1e-40",
        "1e+20",
    ]
    assert (EB.space.beyond(Fraction("0.3")), COMPOUND.space.beyond(Fraction(2))) == (Fraction("0.2"), 10)
    assert EB.space.beyond(EB.space.grid[-1]) is None
    assert 0 < COMPOUND.space.between(Fraction(0), Fraction(2)) < 2


@pytest.mark.parametrize(
    ("rule", "size"),
    [("2/S - 1/(exp(S/2) - 1)", 4), ("1/S - sqrt(2/(pi*S))*exp(-S/2)/erf(sqrt(S/2))", 3), ("bayes(-1)", 9)],
)
def test_kubokawas_rule_dominates_james_stein_however_it_is_written(rule, size):
    assert verify.dominates(rule, "james_stein", size)


def test_another_solution_of_its_equation_is_not_taken_for_it():
    other = COMPOUND.factor("2/S - 1/(2*exp(S/2) - 1)", 4)
    assert COMPOUND.central_risk(other, 4) is None


def test_a_float_in_an_expression_means_its_shortest_decimal():
    assert not verify.is_minimax(6.000000000000002 / S, 5) and verify.is_minimax(6.0 / S, 5)
    assert verify.is_minimax((n + 4) / S * (2 / 3), 5)
    assert not verify.is_minimax(sympy.Float("6.00000000000000000000001", 30) / S, 5)
    assert verify.excess_risk(0.1 / S, 5, 1) == verify.excess_risk("0.1/S", 5, 1)


def test_a_users_own_symbols_are_matched_by_name():
    s, size = sympy.symbols("S n")
    assert verify.is_monotone(sympy.Piecewise((1, s < size - 2), ((size - 2) / s, True)), 5)


@pytest.mark.parametrize(
    ("rule", "other", "eb", "compound"),
    [
        # Both risks are infinite for w <= 0.8, where the first rule would be the worse.
        ("where(S<50, 1, exp(S/5))", "where(S<50, 0, exp(S/5))", "holds", "fails"),
        ("where(S<50, 1, exp(S/10))", "where(S<50, 0, exp(S/10))", "fails", "fails"),
        ("where(S<50, 1, exp(S/(2*pi)))", "where(S<50, 0, exp(S/(2*pi)))", "holds", "fails"),
        # Both are finite only at w = 1 and theta = 0, where they are equal, or else the first is less.
        ("where(S<50, 0, exp(S/4)/S^9)", "where(S<50, 2, exp(S/4)/S^9)", "fails", "fails"),
        ("where(S<50, 1, exp(S/4)/S^9)", "where(S<50, 0, exp(S/4)/S^9)", "holds", "holds"),
    ],
)
def test_risks_are_compared_only_where_one_is_finite(rule, other, eb, compound):
    for risk, expected in (("eb", eb), ("compound", compound)):
        verdict = verify.dominates(rule, other, 5, risk)
        assert verdict.verdict == expected
        assert not verdict.witness or verdict.witness["risk"].lower > verdict.witness["other"].upper


@pytest.mark.parametrize(("c", "verdict"), [(6.000000000000002, "fails"), (0.1, "holds"), (600.0, "fails")])
def test_a_verdict_names_the_float_that_it_judged(c, verdict):
    assert str(verify.is_minimax(c / S, 5)).startswith(
        f"{verdict}: {repr(c).removesuffix('.0')}/S is minimax"
    )
