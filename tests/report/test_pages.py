import json
import re
from fractions import Fraction
from html import unescape
from typing import get_args
from xml.etree import ElementTree

import pytest
from click import unstyle
from markdown_it import MarkdownIt
from sympy import Integral, Piecewise, Subs, Sum, hyper, lowergamma, symbols

from verify.ledger.claim import Expectation
from verify.ledger.enclosed import within
from verify.ledger.evidence import chart
from verify.ledger.notation import typeset
from verify.ledger.status import PASSING
from verify.report import prose
from verify.report.pages import render
from verify.report.plots.exhibits import chart_svg
from verify.report.results import HOLDING, STATUSES, standing
from verify.report.text import summary
from verify.report.typesetting import displayed, markdown_math, mathml
from verify.report.wording import LOOKS, common_side

markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def pages(files):
    return files["index.html"], markdown(files["report.md"])


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", page)).split())


def test_every_status_of_the_ledger_has_a_mark_of_its_own():
    assert set(STATUSES) == {*get_args(Expectation), "undecided"} <= set(LOOKS)
    assert HOLDING == PASSING
    assert len({look.mark for look in LOOKS.values()}) == len(LOOKS)


def test_headlines(sound, unsound):
    assert sound.headline().startswith("Of 6 claims, 3 hold: 1 ")
    assert sound.headline().endswith(", 1 cannot be checked from the source and 1 is a definition.")
    assert unsound.headline().endswith(", 1 fails a check and 3 are undecided.")


def test_standing(unsound):
    assert {id: standing(record) for id, record in unsound.claims.items()} == {
        "true": "passes",
        **dict.fromkeys(["false", "sampled", "modest"], "fails"),
        **dict.fromkeys(["crashes", "leaning", "blind"], "undecided"),
    }


@pytest.mark.parametrize(("role", "expected"), [("statement", "undecided"), ("step", "fails")])
def test_only_its_counterexample_is_excused_in_a_refutation(role, expected):
    evidence = [{"outcome": "fails", "role": role}]
    assert standing({"status": "undecided", "expected": "refuted", "evidence": evidence}) == expected


def test_both_pages_say_the_same(files):
    for page in pages(files):
        for said in (
            "Of 6 claims, 3 hold",
            "At x = 1/3",
            "An error in the source.",
            "So it does from 1 on.",
            "The page is missing.",
            "reconstructed",
            "Archimedes' axiom. The integers are unbounded. Needed by growth/repaired.",
            "Complete the square",
            "Strictly. Rejected: By its sign: at x = 1 ",
            "From 2 on. Accepted",
            "Rests on 2 claims and 1 textbook theorem",
            "1.75†",
            "ebverify show lemma-1/root --claims sound.py",
        ):
            assert said in words(page)


def test_every_link_leads_somewhere(files):
    for page in pages(files):
        anchors = re.findall(r' id="([^"]+)"', page)
        assert len(anchors) == len(set(anchors))
        anchors += [title.lower().replace(" ", "-") for title in re.findall(r"<h2>(.*?)</h2>", page)]
        assert (
            {"claim-lemma-1/root", "erratum-growth"}
            <= set(re.findall(r'href="#([^"]+)"', page))
            <= set(anchors)
        )
    listed = json.loads(files["results.json"])["figures"]
    assert sorted(re.findall(r"\]\((figures/.*?)\)", files["report.md"])) == listed
    assert listed == sorted(name for name in files if name.startswith("figures/"))


def test_users_text_stays_text(files):
    for page in pages(files):
        assert "<script>alert(1)</script> [a](b) *c* $d$ | \ufffd[31m & `e`" in words(page)
        assert not re.search("<script>alert|<b>and|<q>|\x1b", page)
    for name, content in files.items():
        if name.endswith((".svg", ".xml")):
            assert not [node for node in ElementTree.fromstring(content).iter() if "script" in node.tag]
    chart = files["figures/growth~repaired-1.svg"]
    assert r"$\bad{$" in chart
    assert "_square" in chart


@pytest.mark.parametrize(
    "text", ["1. one", "- two", "# three", "> four", "---", "~~five~~", "&amp;", "![a](b)"]
)
def test_text_starts_no_markdown(text):
    page = markdown(prose.for_markdown(text))
    assert (re.findall(r"<\w+", page), words(page)) == (["<p"], text)


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("t^j_n <= S^(n/2 - 1)", "t<sup>j</sup><sub>n</sub> ≤ S<sup>n/2 − 1</sup>"),
        ("theta_1 >= 2 alpha/pi", "θ<sub>1</sub> ≥ 2 α/π"),
        ("a pilot, at --alpha, in james_stein", "a pilot, at --alpha, in james_stein"),
        ("t^(1), t^1, t^1+ and t^1+2", "t<sup>(1)</sup>, t<sup>1</sup>, t<sup>1+</sup> and t<sup>1</sup>+2"),
        ("x^2.5 and x^2.", "x<sup>2.5</sup> and x<sup>2</sup>."),
        ("psi_hat_i, d_w0, 2*sqrt(x**2)", "ψ\u0302<sub>i</sub>, d<sub>w₀</sub>, 2·√(x<sup>2</sup>)"),
        ("1/(t_psi_0 + t_R(G))", "1/(t<sub>ψ<sub>0</sub></sub> + t<sub>R(G)</sub>)"),
        ("is -2, for n > 2, in a t-test", "is −2, for n\u00a0&gt;\u00a02, in a t-test"),
        ("e^f(x) and 2^n!", "e^f(x) and 2<sup>n</sup>!"),
    ],
)
def test_mathematics_in_prose(text, page):
    assert prose.for_html(text) == page


def test_what_sympy_prints_is_typeset():
    x, k = symbols("x k")
    for formula in (
        Integral(lowergamma(k, x), (x, 0, 1)),
        Piecewise((1, x < 1), (0, True)),
        hyper([1], [k], x),
        Subs(x**2, x, 1),
        Sum(x * k, (x, 0, 1), (k, 0, 2)),
    ):
        assert mathml(typeset(formula)).startswith("<math>")
    assert mathml({"latex": r"\nosuch", "text": "a < b"}) == "<code>a &lt; b</code>"
    assert markdown_math({"latex": "a\n```\n\\operatorname{f}"}) == r"a ''' \mathrm{f}"


def test_only_brackets_round_something_tall_stretch():
    page = mathml({"latex": r"\left(\frac{1}{f\left(\left(x\right)\right)}\right)", "text": ""})
    assert (page.count("<mo>(</mo>"), page.count('stretchy="false">(')) == (1, 2)


def test_a_formula_can_break_only_between_its_sides():
    def pieces(latex):
        return [words(side) for side in displayed({"latex": latex, "text": ""}).split("</math>")[:-1]]

    assert pieces(r"P[a \leq b] = c") == ["P[a≤b]", "=c"]
    assert len(pieces(r"\begin{cases} 1 & a < b \\ 0 & a = b \end{cases}")) == 1


def test_an_accent_is_typeset():
    assert typeset(symbols("psi_hat"))["latex"] == r"\hat{\psi}"
    assert prose.for_terminal("w_hat - w_n in james_stein") == "ŵ − wₙ in james_stein"


def test_an_equation_with_equal_sides_is_shown_once():
    assert common_side({"text": "2*w = 2*w", "latex": "2 w = 2 w"}) == {"text": "2*w", "latex": "2 w"}
    assert common_side({"text": "2*w = w + w", "latex": "2 w = w + w"}) is None


def test_a_logarithmic_axis_within_one_decade_has_ticks():
    drawn = chart("", "", "", {"": ([10, 90], [0.15, 0.6])}, log_y=True)
    assert {"0.2", "0.5"} <= set(words(chart_svg(drawn.content)).split())


def test_a_false_claim_reads_as_false_everywhere(unsound):
    files = render(unsound)
    for output in (*map(words, pages(files)), files["junit.xml"], words(unstyle(summary(unsound, 100)))):
        assert "counterexample. At x = 1/3" in output
        assert "False where tested. The check “A search” fails: false at x = 1/3" in output
        assert "Every claim has the status" not in output


def test_junit_counts(files, unsound):
    passing = ElementTree.fromstring(files["junit.xml"])
    assert passing.attrib == {"name": "ebverify", "tests": "10", "failures": "0", "errors": "0"}
    root = ElementTree.fromstring(render(unsound)["junit.xml"])
    failed = [case.get("name") for case in root.iterfind(".//testcase[failure]")]
    assert failed == ["claim[false]", "claim[sampled]", "claim[modest]"]
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["14", "3", "5"]


def test_figures_that_print_alike_say_how_they_differ():
    close = 1 + Fraction(1, 2**40)
    assert within("It", close, 1, 0).detail[0].endswith("of 1.0000000: they differ by 9.0949470e-13")
    assert "differ" not in within("It", close, 1, 1).detail[0] + within("It", 2, 1, 0).detail[0]
