"""The three kinds of finding and the main results, in the page, the Markdown and the terminal alike."""

import re
from html import unescape

import pytest
from click import unstyle
from markdown_it import MarkdownIt

from verify.report.overview import Overview
from verify.report.pages import render
from verify.report.results import assemble
from verify.report.text import claim_in_full, summary


def math(text, latex=None):
    return {"text": text, "latex": latex or text}


EXAMPLE = {
    "at": {"x": "1/3"},
    "sides": [{"formula": math("R(x)"), "value": "1/9"}, {"formula": math("B(x)"), "value": "1/3"}],
    "difference": "2/9",
    "argued": False,
}


def record(id, status="proved", **fields):
    texts = dict.fromkeys(["reason", "note", "main", "repaired", "limit"], "")
    lists = ["rests_on", "formulas", "trusts", "evidence", "exhibits", "derivation", "definitions", "gaps"]
    nothing = dict.fromkeys(["domain", "finding", "twin", "counterexample", "attack"])
    known = {
        "id": id,
        "status": status,
        "expected": status,
        "statement": f"Claim {id}.",
        "section": "A paper",
    }
    return texts | dict.fromkeys(lists, ()) | nothing | known | {"reading": "legible", "values": {}} | fields


def refuted(id, kind="error", cause="", harms=(), example=EXAMPLE):
    fault = "author" if kind == "error" else "unknown"
    finding = {"repair": "b", "fault": fault, "note": "", "place": f"page {id}", "cause": cause}
    return record(id, "refuted", counterexample=example, finding=finding | {"kind": kind, "harms": harms})


MAINS = [
    record("a", main="Theorem A, the rate"),
    record("b", main="Theorem B, the limit", repaired="For x > 1."),
]


def overview(*records, complete=True):
    return Overview(assemble(list(records), {"ledger": "paper.py", "complete": complete}, 50))


def outputs(view):
    files = render(view)
    pages = (
        re.sub(r"(?s)<(script|style)>.*?</\1>", "", files["index.html"]),
        MarkdownIt().render(files["report.md"]),
    )
    texts = [unescape(re.sub(r"<[^>]*>", "", page)) for page in pages] + [unstyle(summary(view, 100))]
    return [" ".join(text.split()) for text in texts]


def test_each_output_sorts_the_findings_into_three_kinds():
    view = overview(
        *MAINS,
        refuted("p", cause="A sign is lost."),
        refuted("q", cause="A case is left out.", harms=["b"]),
        refuted("r", cause="A case is left out."),
        refuted("s", "discrepancy", cause="A figure is off."),
        record("t", limit="The range is lost."),
    )
    assert [[r["id"] for r in error.records] for error in view.findings.errors] == [["q", "r"], ["p"]]
    for output in outputs(view):
        assert "Of 2 main results, 1 holds as printed and 1 holds only when repaired (Theorem B)." in output
        order = "Errors in the source.*case is left out.*page q.*sign is lost.*Discrepancies.*figure is off"
        assert re.search(order + ".*Limits that we found.*Claim t", output)
        for said in ("Harms Theorem B.", "Harms no main result.", "page r", "proved, as repaired"):
            assert said in output


def test_a_finding_that_says_nothing_of_harm_is_not_called_harmless():
    assert not any("Harms" in output for output in outputs(overview(*MAINS, refuted("p", harms=None))))


def test_a_discrepancy_is_never_called_an_error():
    for output in outputs(overview(*MAINS, refuted("p", "discrepancy"))):
        assert "Discrepancies" in output
        assert not re.search("errors? in the source", output, re.IGNORECASE)


def test_what_was_not_established_is_no_finding():
    failed = {"status": "undecided", "reason": "it ran out of time"}
    view = overview(MAINS[0] | failed, MAINS[1], refuted("p") | failed, record("t", limit="Lost.") | failed)
    assert view.findings.tally() == []
    for output in outputs(view):
        assert "1 is not established (Theorem A)" in output


def test_the_verdict_says_how_many_main_results_are_only_argued_and_if_some_were_not_run():
    found = overview(record("a", "argued", main="Theorem A")).findings
    assert found.verdict(complete=False) == (
        "Of 1 main result in this run, 1 holds as printed. "
        "Of those that hold, 1 is only argued: the proof is partly prose."
    )


def test_a_counterexample_names_its_quantities_and_their_difference():
    view = overview(*MAINS, refuted("p"))
    for output in (*outputs(view)[:2], " ".join(claim_in_full(view, "p", 100).split())):
        assert re.search(
            r"At x = 1/3: \W*R\(x\)\W* is 1/9.* \W*B\(x\)\W* is 1/3.* They differ by 2/9\.",
            output.replace(")is", ") is"),
        )
        assert "refuted, argued" not in output


@pytest.mark.parametrize("example", [EXAMPLE | {"argued": True}, None])
def test_an_argued_counterexample_is_labelled_wherever_its_status_is(example):
    view = overview(*MAINS, refuted("pq", example=example))
    for output in (*outputs(view), unstyle(claim_in_full(view, "pq", 100))):
        shown = re.findall(r"pq,?\W+refuted(, argued)?", output)
        assert shown and all(shown)


def test_supports_are_listed_through_every_level():
    view = overview(record("a"), record("b", rests_on=["a"]), record("c", rests_on=["b"]), record("d"))
    assert [support["id"] for support in view.supports("c")] == ["a", "b"]
    assert "proved: a, b\n" in claim_in_full(view, "c", 100) + "\n"


def test_show_prints_a_chain_and_folds_its_certificates():
    link = {"depth": 0, "left": None, "uses": [], "certificates": []}
    chain = [
        link | {"left": math("R(x)"), "relation": "=", "formula": math("x^2"), "reason": "by definition"},
        link
        | {"relation": "<=", "formula": math("x"), "reason": "algebra", "certificates": ["x - x^2 >= 0"]},
    ]
    view = overview(record("a", derivation=chain))
    folded = unstyle(claim_in_full(view, "a", 80))
    assert re.search(
        r"  R\(x\)\n    = x² +\[by definition\]\n    ≤ x +\[algebra\]\n  \(1 certificate not", folded
    )
    assert "x − x² ≥ 0" not in folded
    assert "x − x² ≥ 0" in claim_in_full(view, "a", 80, certificates=True)
