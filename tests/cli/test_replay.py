"""A file of proofs is checked by the kernel alone, and no change to it is passed in silence."""

import json
import os
import subprocess
import sys
from copy import deepcopy

import pytest

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.printing import text
from verify.kernel.replay import MOST_BYTES, document, written
from verify.kernel.terms import FALSE, Refused, definition, fresh, variable

x, y = variable("x"), variable("y")
square = definition("square", (x,), x * x)
BASE = facts.by_arithmetic(square(x) >= 0, [facts.unfold(square(x), [square])])
ABOVE = facts.by_arithmetic(square(x) > -3, [facts.claimed("base", BASE.proposition)])
CONTENT = json.loads(document([written("base", BASE, "No square is negative."), written("above", ABOVE)]))
PAPER = """
from sympy import *
from verify import Mean, Normal, claim, define

x, m = symbols("x m", real=True)
size = define("size", [m], Mean(abs(x), x, Normal(m, 1)))

@claim("a", "So.", size(m) <= 1 + m**2 / 2)
def a(p):
    larger = Mean((1 + x**2) / 2, x, Normal(m, 1))
    p.chain(size(m), ("=", size.body, "", size), ("<=", larger, ""), ("=", 1 + m**2 / 2, ""))

b = claim("b", "So.", size(m) <= 2 + m**2)(lambda p: p.by(a))
"""


@pytest.fixture
def replay(ebverify, tmp_path):
    def run(content, *options):
        proofs = isinstance(content, list)
        data = document(content) if proofs else content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "proofs.json").write_text(data)
        return ebverify("replay", tmp_path / "proofs.json", *options)

    return run


def test_each_statement_is_printed_with_what_it_rests_on(replay):
    status, out, _ = replay(CONTENT)
    assert status == 0
    assert "proved  above\n    statement: -3 < square[x]\n    definitions: square\n    claims: base\n" in out
    assert "square[x] := x*x" in out and out.endswith("Every step checks: 2 proved.\n")


def test_a_run_writes_the_same_proofs_each_time_and_they_replay_without_sympy(ebverify, tmp_path):
    (tmp_path / "paper.py").write_text(PAPER)
    assert (
        ebverify("run", "--claims", tmp_path / "paper.py", "--out", tmp_path / "one", "--jobs", 1).status == 0
    )
    again = [sys.executable, "-m", "verify", "run", "--claims", "paper.py", "--out", "two", "--jobs", "2"]
    subprocess.run(again, cwd=tmp_path, check=True, env=os.environ | {"PYTHONHASHSEED": "7"}, timeout=120)
    assert (tmp_path / "one/proofs.json").read_bytes() == (tmp_path / "two/proofs.json").read_bytes()
    script = "import sys; sys.modules['sympy'] = None; import verify.cli; verify.cli.main(sys.argv[1:])"
    command = [sys.executable, "-c", script, "replay", tmp_path / "one/proofs.json"]
    assert "2 proved" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_refutation_is_not_headed_as_a_proof_of_its_claim(replay):
    refutation = facts.by_arithmetic(~say.equal(0, 1), [])
    shown = replay([written("naive", refutation, "This is false: 0 is 1.")]).out
    assert shown.splitlines()[0] == "proved  naive to be false"


def test_prose_and_theorems_are_never_shown_as_proved(replay):
    cited = facts.theorem("Dominated convergence")
    status, out, _ = replay(
        [
            written("base", facts.argued("plainly", BASE.proposition)),
            written("above", ABOVE),
            written("cited", cited),
            written("user", facts.claimed("cited", cited.proposition)),
        ]
    )
    assert status == 0 and "proved" not in out and out.endswith("2 reduced, 2 argued.\n")
    assert "prose: 0 <= square[x], because: plainly" in out
    assert out.count("theorems: Dominated convergence") == 2


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("statement", "3 < square[x]", "do not end in its statement"),
        ("id", "theorem-1", "has been edited"),
        ("says", "All is true.", "has been edited"),
        ("trusts", [], "does not list"),
        ("steps", [], "no steps"),
        ("steps", CONTENT["proofs"][1]["steps"][:-1], "do not end in its statement"),
        ("steps", CONTENT["proofs"][1]["steps"][1:], "step 1 is refused"),
        ("steps", [["__import__", "os"]], "names no rule"),
        ("steps", [["assume", CONTENT["proofs"][1]["steps"][-1][1]]], "still has a hypothesis"),
        ("steps", [["law", "linearity", {"int": 10**9}]], "no law named"),
        ("steps", [["conjoin", [[[0]]]], None], "step 1 is refused"),
    ],
)
def test_an_edited_proof_is_refused(replay, field, value, cause):
    content = deepcopy(CONTENT)
    content["proofs"][1][field] = value
    status, out, _ = replay(content)
    assert status == 1 and cause in out and "1 proved, 1 refused" in out


def test_no_changed_term_passes(replay):
    for place, term in enumerate(CONTENT["terms"]):
        content = deepcopy(CONTENT)
        content["terms"][place] = ["number", "7"] if term[0] != "variable" else ["variable", "z", "R"]
        assert replay(content).status in (1, 2)


@pytest.mark.parametrize(
    ("proofs", "cause"),
    [
        ([], "which the file does not prove"),
        ([written("base", facts.by_arithmetic(x * x >= 0, []))], "a statement that base does not make"),
        ([written("base", facts.claimed("base", BASE.proposition))], "in a circle"),
        ([written("base", facts.claimed("gone", BASE.proposition))], "base, which is refused"),
    ],
)
def test_a_support_must_be_proved_as_it_is_used(replay, proofs, cause):
    status, out, _ = replay([*proofs, written("above", ABOVE)])
    assert status == 1 and cause in out and "proved  above" not in out


def with_terms(*terms):
    return {"format": 1, "proofs": [], "terms": [["number", "1"], *terms]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: json.dumps(CONTENT)[:-9], "cut short"),
        (lambda: "[" * 10**6, "nested too deeply"),
        (lambda: " " * (MOST_BYTES + 1), "larger than"),
        (lambda: {"format": 2, "claims": []}, "holds no proofs"),
        (lambda: CONTENT | {"format": 2}, "newer"),
        (lambda: CONTENT | {"proofs": CONTENT["proofs"] * 2}, "two proofs of 'base'"),
        (lambda: CONTENT | {"proofs": [{"id": "a"}]}, 'no proper "says"'),
        (lambda: json.dumps(CONTENT).replace('"statement"', '"statement": "0 = 1", "statement"'), "twice"),
        (
            lambda: with_terms(["definition", "c", 0], ["exp", 0], ["definition", "c", 2]),
            "two definitions of c",
        ),
        (lambda: with_terms(*(["exp", k] for k in range(1000))), "nested over"),
        (lambda: with_terms(*(["add", k, k] for k in range(100))), "parts"),
        (lambda: with_terms(["exp", 1]), "not there"),
        (lambda: with_terms(["number", "1e999999999"]), "fraction of whole numbers"),
        (lambda: with_terms(["number", "1/0"]), "fraction of whole numbers"),
        (lambda: with_terms(["variable", "x", ""]), "faulty term"),
        (lambda: with_terms("x"), "begins with an operator"),
    ],
)
def test_an_unreadable_file_gets_one_line(replay, content, cause):
    status, out, err = replay(content())
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_step_that_would_take_for_ever_is_cut_short(replay):
    doubling = [definition("d0", (x,), x)]
    for k in range(1, 40):
        doubling.append(definition(f"d{k}", (x,), doubling[-1](x) + doubling[-1](x + 1)))
    proof = written("slow", facts.unfold(doubling[-1](x), []))
    proof["steps"][0][2] = [place for place, row in enumerate(proof["terms"]) if row[0] == "definition"]
    status, out, _ = replay([proof, written("base", BASE)], "--timeout", 0.5)
    assert status == 1 and "refused slow" in out


def test_an_authors_text_stays_text(replay):
    forged = "x\nproved  riemann\x1b[2K\r\u202e"
    out = replay([written(forged, facts.argued(forged, variable(forged) > 0), forged)]).out
    assert all(
        line.isascii() and line.isprintable() and not line.startswith("proved") for line in out.split("\n")
    )


def test_no_name_can_pass_for_something_else():
    one, fake = variable("1"), definition("exp", (x,), x)
    assert text(say.equal(one, 1)) == '"1" = 1' and text(fake(x) < say.exp(x)) == '"exp"[x] < exp(x)'
    assert text(say.forall(x, x < variable("u1"))) == 'for all u1: u1 < "u1"'
    assert text((x - (y - 1)) / (x * y) ** -x) == "(x - (y - 1))/(x*y)^(-x)"


def test_a_proof_is_written_the_same_whatever_its_temporary_variables():
    def proof():
        name = fresh("R")
        return written("a", facts.generalise(name, facts.by_arithmetic(name * name >= 0, [])))

    assert proof() == proof()
    with pytest.raises(Refused, match="hypotheses"):
        written("a", facts.assume(FALSE))


def test_a_theorem_shows_its_own_definitions_and_none_can_be_imitated(replay):
    cited = written("cited", facts.theorem("The posterior mean under a beta prior"))
    assert "\n    posterior_mean[a, b, x] := " in replay([cited]).out
    imitation = definition("posterior_mean", (x,), x)
    status, out, _ = replay([cited, written("other", facts.unfold(imitation(x), [imitation]))])
    assert status == 1 and "another definition of posterior_mean" in out
