"""One verdict for every n, or for every value of some constants."""

import json
from fractions import Fraction

import pytest

import verify

STEIN = ["b > 0", "0 <= c <= 2*(n-2)"]


@pytest.mark.parametrize(
    ("rule", "other", "n", "given", "options", "method"),
    [
        ("c/(S+b)", None, "3..", STEIN, {}, "Stein's identity"),
        ("c/(S+b)", None, range(3, 9), STEIN, {"risk": "eb"}, "Stein's identity"),
        ("c/S", None, "3..", ["abs(c-n+2) <= n-2"], {}, "Stein's identity"),
        ("bayes(alpha)", None, "1..", ["alpha > 0", "n >= 4+2*alpha"], {}, "Stein's identity"),
        ("(n-2-a/S)/S", "james_stein", "7..", ["0 < a <= 4*(n-6)"], {}, "exact moments"),
        ("bayes(-1)", "james_stein", "3..", [], {}, "total positivity"),
        ("plus(james_stein)", "james_stein", "3..", [], {}, "pointwise loss"),
        ("james_stein", "1/S^2", "3..6", [], {}, "infinite risk"),
        ("bayes(1/2, 1/2)", None, "22..", [], {}, "barrier"),
        ("c*erf(S)/S", "0", "3..", ["0 < c < 2*(n-2)"], {}, "Stein's identity"),
        ("where(S < c, 1, james_stein)", None, 6, ["0 < c <= 8.7"], {}, "boxes"),
        ("3/(S+b)", "james_stein", 5, ["0.1 <= b <= 0.2"], {}, "boxes"),
        ("where(S < 5, c, james_stein)", None, 7, ["-1 <= c <= 1"], {}, "convexity"),
    ],
)
def test_each_argument_proves_a_theorem(rule, other, n, given, options, method):
    question = verify.Question(
        "dominates" if other else "minimax", rule, other or "0", given=given, **options
    )
    verdict = question.answer(n)
    assert verdict.verdict == "holds" and method in verdict.method


@pytest.mark.parametrize(
    ("rule", "other", "n", "given"),
    [
        ("c/(S+b)", "0", "3..", ["b > 0", "0 < c <= 2*(n-2) + 1e-6"]),
        ("c/(S+1)", "0", "3..", ["-1e-9 <= c < 0"]),
        ("(n-2-a/S)/S", "james_stein", "7..", ["0 < a <= 4*(n-6) + 1e-9"]),
        ("(n-2-1/S)/S", "james_stein", "6..", []),
        ("min(n-2, 500)/S + max(0, n-900)/S*3", "0", "3..", []),
        ("bayes(alpha)", "0", "6..", ["0 < alpha <= 1.01"]),
        ("where(S < c, 1, james_stein)", "0", 5, ["8.7 < c <= 8.77"]),
        ("where(S < c, 1, 0)", "0", "3..", ["0 < c < 1"]),
    ],
)
def test_a_witness_names_n_and_the_constants_and_the_risks_confirm_it(rule, other, n, given):
    witness = verify.dominates(rule, other, n, given=given).witness
    for name in ("alpha", "a", "b", "c"):
        if name in witness:
            value = f"({Fraction(witness[name])})"
            rule = rule.replace("bayes", "BAYES").replace("james_stein", "JS").replace(name, value)
            rule = rule.replace("BAYES", "bayes").replace("JS", "james_stein")
    first, second = (
        verify.compound_risk(each, witness["n"], witness["theta2"], witness["digits"])
        for each in (rule, other)
    )
    assert first.lower > second.upper


def test_a_rule_does_not_dominate_itself_at_the_edge_of_a_range():
    verdict = verify.dominates("c/S", "0", "3..", given="0 < c <= 2*(n-2)")
    assert verdict.verdict == "fails" and verdict.witness == {"n": 3, "c": "2"}


def test_a_failure_says_whether_the_claim_holds_in_the_weaker_risk():
    verdict = verify.is_minimax("where(S < c, 1, james_stein)", 5, given="8.9 <= c <= 9")
    assert (verdict.verdict, verdict.in_eb_risk) == ("fails", "holds")


def test_monotone_for_every_n():
    assert verify.is_monotone("min(1, c/S)", "1..", given="c >= 0")
    assert verify.is_monotone("where(S < c, 0, 1/2)", "1..", given="c > 0").verdict == "fails"


def test_undecided_says_what_was_settled(ebverify):
    status, out, _ = ebverify("certify", "where(S < n, 1, james_stein)", "--n", "3..", "--minimax", "--json")
    found = json.loads(out)
    assert (status, found["verdict"], found["n"]) == (3, "undecided", "3..")
    assert found["settled"][0].startswith("n = 3..")


def test_conditions_that_no_known_point_meets_prove_nothing():
    assert verify.is_minimax("9/S", 5, given=["exp(c) < 2", "exp(2*c) > 5"]).verdict == "undecided"


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (["c > 2", "c < 1"], "contradict"),
        (["c > 0", "3.2 < n < 3.8"], "contradict"),
        (["c > 0", "n < 3"], "contradict"),
        (["c^2 + 1 < 0"], "contradict"),
        (["c > 0", "1 > 2"], "contradict"),
        (["exp(c) < 0"], "contradict"),
        (["c < S"], "depends on the data"),
        (["c"], "a condition is a comparison"),
        (["abs(c) > 1"], "choice of cases"),
        (["b > 0"], "unknown name 'c'"),
        (["c < 0"], "at n = 3, c = -1: the rule is undefined"),
    ],
)
def test_bad_conditions_are_refused_in_one_line(ebverify, given, complaint):
    options = [part for each in given for part in ("--given", each)]
    status, out, err = ebverify("certify", "1/(S+c)", "--n", "3..", "--minimax", *options)
    assert (status, out) == (2, "") and complaint in err and err.count("\n") == 1


def test_a_range_with_conditions_gives_one_verdict_and_a_plot_of_its_witness(ebverify, tmp_path):
    arguments = "c/S", "--n", "5..7", "--given", "0 < c < 7", "--minimax", "--plot", tmp_path / "risk.svg"
    status, out, _ = ebverify("certify", *arguments, "--json")
    found = json.loads(out)
    assert (status, found["n"], found["given"], found["witness"]["n"]) == (1, "5..7", ["0 < c < 7"], 5)
    assert f"c = {found['witness']['c']}" in (tmp_path / "risk.svg").read_text("utf-8")
