"""Each defined symbol of a formula is tied to its definition, and nothing else is."""

from xml.etree.ElementTree import fromstring

import pytest

from verify.report.typesetting import mathml

DEFINED = [
    "w",
    r"\hat{w}",
    "X_i",
    r"\text{bounded}(f)",
    "t^{1}",
    "t^{2}",
    "R(w)",
    "R_n(w, t)",
    r"\mathrm{Ex}(a)",
    r"\mathrm{Ex}(b)",
]


@pytest.mark.parametrize(
    ("latex", "linked"),
    [
        (r"\frac{\hat{w}^2 - w^2}{y}", [r"\hat{w}", "w"]),
        ("w_n + t^{3} + t", []),
        ("X_n^2 + X_1", ["X_i", "X_i"]),
        ("t^{2} - t^{1}", ["t^{2}", "t^{1}"]),
        ("R_{11}(1, 2) - R(1)", ["R_n(w, t)", "R(w)"]),
        (r"\mathrm{Ex}(b) < \mathrm{Ex}(a)", [r"\mathrm{Ex}(b)", r"\mathrm{Ex}(a)"]),
        (r"\operatorname{Ex}(b)", [r"\mathrm{Ex}(b)"]),
        ("e^{-w} + y_w", ["w"]),
        (r"\text{bounded}(g)\ \text{and}\ y > 0", [r"\text{bounded}(f)"]),
        (r"E_{y \sim R(w)}[y]", ["R(w)", "w"]),
    ],
)
def test_symbols_are_linked(latex, linked):
    tree = fromstring(mathml({"latex": latex, "text": ""}, [(name, k) for k, name in enumerate(DEFINED)]))
    assert [DEFINED[int(node.get("data-defined"))] for node in tree.iterfind(".//*[@data-defined]")] == linked
