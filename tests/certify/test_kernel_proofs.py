"""``--proof``: the file is a proof about the risks, which ``replay`` checks; or nothing is written."""

import json

import pytest

import verify
from verify.certify.general.proofs import proof_of
from verify.certify.general.scopes import Sizes
from verify.certify.general.statements import stated
from verify.models.catalogue import risk_model

THEOREMS = [
    ("c/(S+b)", None, "3..", ["b >= 0", "0 <= c <= 2*(n-2)"], {}),
    ("james_stein", "0", 5, [], {"risk": "eb"}),
    ("(n-2-a/S)/S", "james_stein", "7..", ["0 < a <= 4*(n-6)"], {}),
    ("nested(4)", "nested(3)", "17..", [], {"risk": "eb"}),
    ("bayes(alpha)", None, "1..", ["alpha > 0", "n >= 4+2*alpha"], {}),
    ("bayes(-1)", "james_stein", "3..", [], {}),
    ("bayes(1/2, 1/2)", None, "22..", [], {}),
    ("plus(james_stein)", "james_stein", "3..", [], {}),
    ("plus(m/S)", None, "3..", ["0 <= m <= 2*(n-2)"], {}),
    ("theta*(1-exp(-b*S))/S", None, "3..", ["b > 0", "0 <= theta <= 2*(n-2)"], {}),
    ("bayes(a, b)", None, "3..", ["-1 <= a <= n/2-2", "b >= 1"], {}),
    ("plus(nested(2))", "nested(2)", "7..", [], {"risk": "eb"}),
    ("james_stein", "0", "4..", [], {"subspace": 1}),
    ("c*V/S", None, "3..", ["0 <= c <= 2*(n-2)/(m+2)"], {"df": 10}),
    ("clevenson_zidek", "0", "2..", [], {"model": "poisson"}),
]


@pytest.mark.parametrize(("rule", "other", "n", "given", "options"), THEOREMS)
def test_replay_accepts_the_proof(ebverify, tmp_path, rule, other, n, given, options):
    path, kind = tmp_path / "proof.json", "dominates" if other else "minimax"
    assert verify.Question(kind, rule, other or "0", given=given, proof=path, **options).answer(n)
    status, out, _ = ebverify("replay", path)
    (proof,) = json.loads(path.read_text("utf-8"))["proofs"]
    assert status == 0 and out.startswith("reduced") and "_risk[" in proof["statement"]


@pytest.mark.parametrize(
    ("rule", "other", "n", "given", "options"),
    [
        ("c/(S+b)", None, "3..", ["b > 0", "0 <= c <= 2*(n-2) + 1e-9"], {}),
        ("c/S", "0", "3..", ["0 <= c < 1"], {}),
        ("(n-2-1/S)/S", "james_stein", "6..", [], {}),
        ("bayes(-0.99)", "james_stein", "3..", [], {}),
        ("where(S < 10, 1, james_stein)", None, 5, [], {}),
        ("james_stein", "plus(james_stein)", "3..", [], {}),
        ("0.51*V/S", None, 5, [], {"df": 10}),
        ("8.5/(S+8.5)", None, 5, [], {"model": "poisson"}),
    ],
)
def test_no_proof_is_found_of_a_false_claim(rule, other, n, given, options):
    kind, model = "dominates" if other else "minimax", risk_model(**options)
    assert proof_of(*stated(kind, (rule, other or "0"), model, Sizes.of(n), tuple(given)), "") is None


def test_the_command_writes_the_proof(ebverify, tmp_path):
    path = tmp_path / "new" / "proof.json"
    status, out, _ = ebverify("certify", "james_stein", "--n", "3..9", "--minimax", "--proof", path, "--json")
    assert (status, json.loads(out)["proof"], ebverify("replay", path)[0]) == (0, True, 0)


@pytest.mark.parametrize(("rule", "status"), [("where(S < 8, 1, james_stein)", 0), ("7/S", 1)])
def test_any_other_verdict_says_so_and_leaves_the_file_alone(ebverify, tmp_path, rule, status):
    (path := tmp_path / "proof.json").write_text("earlier")
    found, out, err = ebverify("certify", rule, "--n", 5, "--minimax", "--proof", path)
    assert (found, path.read_text()) == (status, "earlier")
    assert "No proof is written" in out and "nothing is written" in err
