"""Formulas as MathML, with each defined symbol tied to its definition, and as LaTeX for Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from verify.report.prose import one_line

Math = Mapping[str, str]
Symbols = Sequence[tuple[str, int]]
"""The LaTeX of each defined symbol, with the number of its definition."""
_Shape = tuple[str, str, str]
"""The letter of a symbol, with any accent; its subscript; and its superscript."""

_MATHML = LatexToMathML(
    macros={"substack": r"\begin{subarray}{c}#1\end{subarray}"}, allow_unreliable_rendering=True
)
# SymPy makes every bracket stretchy, and Chromium pads those widely even round something short.
_SHORT_BRACKETS = re.compile(
    r"\\left([(\[])((?:(?!\\(?:left|right|middle|frac|binom|int|sum|prod|begin)).)*)\\right([)\]])"
)
_RELATION = re.compile(r" (?:[=<>]|\\[lgn]eq?|\\Rightarrow) ")
RELATIONS = {"=": "=", "<": "<", ">": ">", "<=": r"\leq", ">=": r"\geq", "!=": r"\neq"}


def mathml(math: Math, symbols: Symbols = (), display: bool = False) -> Markup:
    """A formula as MathML or, if its LaTeX is beyond the converter, as its plain text."""
    tree = _parsed(math["latex"], display)
    if tree is None:
        return Markup("<code>{}</code>").format(one_line(math["text"]))
    if symbols:
        _link(tree[:], [(*head, number) for latex, number in symbols if (head := _head(latex))])
    return Markup(tostring(tree, encoding="unicode"))


def displayed(math: Math, symbols: Symbols = ()) -> Markup:
    """A formula on a line of its own. Its two sides are set apart, so that a long one can break there."""
    latex = math["latex"]
    for found in _RELATION.finditer(latex):
        left, right = latex[: found.start()], latex[found.start() :]
        if sum(map(left.count, "{([")) == sum(map(left.count, "})]")) and "\\begin" not in left:
            sides = [mathml({**math, "latex": side}, symbols, display=True) for side in (left, "{}" + right)]
            if all(side.startswith("<math") for side in sides):
                return Markup("").join(sides)
    return mathml(math, symbols, display=True)


def continued(relation: str, right: Math) -> Math:
    """A link of a chain, which starts with its relation."""
    return {"text": f"{relation} {right['text']}", "latex": f"{{}}{RELATIONS[relation]} {right['latex']}"}


def markdown_math(math: Math) -> str:
    """LaTeX that cannot end its code span or fence. GitHub refuses the command for operators' names."""
    return one_line(math["latex"]).replace("`", "'").replace(r"\operatorname", r"\mathrm")


def _parsed(latex: str, display: bool = False) -> Element | None:
    changed = 1
    while changed:
        latex, changed = _SHORT_BRACKETS.subn(r"{\1\2\3}", latex)
    try:
        written = _MATHML.convert_with_local_state(latex, displaystyle=display)
        return fromstring(written.replace("&ApplyFunction;", "\u2061"))
    except (LatexError, ParseError):
        return None


def _text(*nodes: Element) -> str:
    return "".join(piece for node in nodes for piece in node.itertext()).replace("\u2061", "")


def _shape(node: Element) -> _Shape | None:
    """None unless the element is a name, perhaps with an accent and scripts."""
    parts = [part for part in node if part.tag != "mspace"]
    if node.tag in ("mi", "mtext") or (node.tag == "mover" and _shape(parts[0])):
        return _text(node), "", ""
    if node.tag == "mrow" and len(parts) == 1:
        return _shape(parts[0])
    if node.tag in ("msub", "msup", "msubsup") and (base := _shape(node[0])):
        below = base[1] if node.tag == "msup" else _text(node[1])
        return base[0], below, base[2] or ("" if node.tag == "msub" else _text(node[-1]))
    return None


@lru_cache(maxsize=4096)
def _head(latex: str) -> tuple[_Shape, str] | None:
    """The name with which a symbol starts, as R_n does in R_n(w, t), and the text of the whole symbol."""
    tree = _parsed(latex)
    shape = None if tree is None else next(filter(None, map(_shape, tree.iter())), None)
    return None if tree is None or shape is None else (shape, _text(tree))


def _link(nodes: Sequence[Element], heads: Sequence[tuple[_Shape, str, int]]) -> None:
    for place, node in enumerate(nodes):
        shape = _shape(node)
        if shape and (fits := list(_fits(shape, nodes[place:], heads))):
            node.set("data-defined", str(-max(fits)[-1]))
        _link(node[:] if shape is None else _formulas_in(node), heads)


def _formulas_in(name: Element) -> list[Element]:
    """A name's exponent, and a subscript such as the law of a mean. A mere index is part of the name."""
    below = [name[1]] if name.tag in ("msub", "msubsup") and name[1].find(".//mo") is not None else []
    return below + (name[-1:] if name.tag in ("msup", "msubsup") else [])


def _fits(
    shape: _Shape, onward: Sequence[Element], heads: Sequence[tuple[_Shape, str, int]]
) -> Iterator[tuple[int, int, int]]:
    """How well each definition fits a name: by its scripts, then by the arguments, then by coming first.

    A script that is a letter in the definition may be anything in a use, and any name may take a power.
    """
    letter, below, above = shape
    for (name, sub, sup), whole, number in heads:
        scripts = ((sub, below), (sup, above if sup else ""))
        if name == letter and all(a == b or (b and a.strip("()+").isalpha()) for a, b in scripts):
            alike = sum(takewhile(bool, map(str.__eq__, whole, _text(*onward))))
            yield (sub == below) + (sup == above), alike, -number
