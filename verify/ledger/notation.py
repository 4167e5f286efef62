"""Mathematics as it is shown: plain text and LaTeX."""

from typing import Any, TypedDict

from sympy import Basic, FiniteSet, Ge, Gt, Interval, Le, Lt, Set, Symbol, latex, oo
from sympy.printing.latex import LatexPrinter

from symbolic.algebra.domains import Domain
from symbolic.printing import Printer


class Math(TypedDict):
    text: str
    latex: str


class Quantity(Symbol):
    """A named quantity in a formula, such as a risk, for which the checks put in what they derive.

    >>> typeset(Quantity("R(w)", r"R(\\omega)") > 0)
    {'text': 'R(w) > 0', 'latex': 'R(\\\\omega) > 0'}
    """

    def __new__(cls, name: str, tex: str | None = None, **assumptions: bool) -> "Quantity":
        quantity = Symbol.__xnew__(cls, name, **{"real": True, **assumptions})
        quantity.tex = tex or name
        return quantity

    def _latex(self, printer: Any) -> str:
        return self.tex


class _PositiveFirst:
    """A sum is written as b - a, and not as -a + b."""

    def _as_ordered_terms(self, expr: Basic, order: str | None = None) -> list[Basic]:
        terms = list(super()._as_ordered_terms(expr, order))  # type: ignore[misc]
        first = next((i for i, term in enumerate(terms) if not term.could_extract_minus_sign()), 0)
        return [terms[first], *terms[:first], *terms[first + 1 :]]


class _Text(_PositiveFirst, Printer):
    pass


class _Latex(_PositiveFirst, LatexPrinter):
    pass


def plain(expression: Basic) -> str:
    """
    >>> plain((Symbol("b") - Symbol("a")) ** 2)
    '(b - a)^2'
    """
    return _Text().doprint(expression)


def typeset(expression: Basic) -> Math:
    hatted = {
        symbol: latex(Symbol(symbol.name.replace("_hat", "hat")))  # SymPy's spelling of the accent
        for symbol in expression.atoms(Symbol)
        if "_hat" in symbol.name
    }
    return {
        "text": plain(expression),
        "latex": _Latex({"ln_notation": True, "symbol_names": hatted}).doprint(expression),
    }


def typeset_domain(domain: Domain) -> Math | None:
    """The ranges as conditions, such as ``n >= 3, 0 < w <= 1``."""
    parts = [_condition(symbol, values) for symbol, values in domain.ranges.items()]
    for part, (symbol, values) in zip(parts, domain.ranges.items(), strict=True):
        if symbol.is_integer and isinstance(values, Interval):
            part.update({"text": f"{part['text']} (integer)", "latex": part["latex"] + r"\ \text{(integer)}"})
    if not parts:
        return None
    return {
        "text": ", ".join(part["text"] for part in parts),
        "latex": r",\quad ".join(part["latex"] for part in parts),
    }


def _condition(symbol: Symbol, values: Set) -> Math:
    name = typeset(symbol)
    if isinstance(values, FiniteSet):
        listed = [typeset(value) for value in values]
        return {
            "text": f"{name['text']} = {', '.join(value['text'] for value in listed)}",
            "latex": f"{name['latex']} = {', '.join(value['latex'] for value in listed)}",
        }
    if values == Interval(-oo, oo):
        return {"text": f"any {name['text']}", "latex": rf"\text{{any }} {name['latex']}"}
    if values.end == oo:
        return typeset((Gt if values.left_open else Ge)(symbol, values.start, evaluate=False))
    upper = typeset((Lt if values.right_open else Le)(symbol, values.end, evaluate=False))
    if values.start == -oo:
        return upper
    start, (text, tex) = typeset(values.start), ("<", "<") if values.left_open else ("<=", r"\leq")
    return {
        "text": f"{start['text']} {text} {upper['text']}",
        "latex": f"{start['latex']} {tex} {upper['latex']}",
    }
