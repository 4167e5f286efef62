"""Terms as plain ASCII text, which no choice of names can make ambiguous.

A defined quantity takes its arguments in square brackets. Bound variables are u1, u2, ... Any other name that
is not a plain word, or that could pass for one of ours, is put in quotes.

>>> from verify.kernel.notation import exp, integral, lebesgue
>>> from verify.kernel.terms import variable
>>> x, t = variable("x"), variable("t")
>>> text((x > 0) >> (integral(lebesgue(0, x), t, exp(-t) / (1 + t)) < x))
'0 < x ==> integral(lebesgue(0, x), u1 -> exp(-u1)/(1 + u1)) < x'
"""

import json
import re

from verify.kernel.terms import SIGNATURES, Term

_BINDER, _IMPLIES, _JOINED, _NOT, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(9)
_INFIX = {
    "implies": (" ==> ", _IMPLIES),
    "iff": (" <==> ", _IMPLIES),
    "and": (" and ", _JOINED),
    "or": (" or ", _JOINED),
    "pow": ("^", _POWER),
    **{op: (f" {op} ", _RELATION) for op in ("=", "!=", "<", "<=")},
}
_EMPTY = {"and": "true", "or": "false", "add": "0", "mul": "1", "top": "oo", "bottom": "-oo"}
_RESERVED = {*(op.replace(" ", "_") for op in SIGNATURES), *_EMPTY.values(), "strict", "for", "all"}
_SORTS = {"R": "", "P": ":truth", "M": ":measure", "E": ":end", "A": ":approach"}


def text(term: Term) -> str:
    return _at_least(_BINDER, term)


def name_of(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) and not re.fullmatch(r"u\d+", name)
    return name if plain and name not in _RESERVED else json.dumps(name)


def _at_least(strength: int, term: Term) -> str:
    written, own = _written(term)
    return written if own >= strength else f"({written})"


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(text, terms))


def _written(term: Term) -> tuple[str, int]:
    """The text, and how tightly its outermost sign binds."""
    op, args = term.op, term.args
    if op == "number":
        return str(term.data), _SUM if term.data < 0 else _ATOM if term.data.denominator == 1 else _PRODUCT
    if op == "variable":
        bound = re.fullmatch(r"#([0-9]+)", term.data)
        return (f"u{bound[1]}" if bound else name_of(term.data)) + _SORTS[term.sort[-1]], _ATOM
    if not args and op != "definition":
        return _EMPTY.get(op, op.replace(" ", "_")), _ATOM
    if op == "end" or (len(args) == 1 and op in _EMPTY):
        return _written(args[0])
    match op:
        case "definition":
            return f"{name_of(term.data)}[{_listed(args[:-1])}] := {text(args[-1])}", _BINDER
        case "call":
            return f"{name_of(args[0].data)}[{_listed(args[1:])}]", _ATOM
        case "apply":
            return f"{text(args[0])}({_listed(args[1:])})", _ATOM
        case "lambda":
            return f"{text(args[0])} -> {text(args[1])}", _BINDER
        case "forall":
            return f"for all {text(args[0])}: {text(args[1])}", _BINDER
        case "not":
            return f"not {_at_least(_ATOM, args[0])}", _NOT
        case "add":
            first, *rest = (_at_least(_SUM, arg) for arg in args)
            return first + "".join(
                f" - {part[1:]}" if part[0] == "-" else f" + {part}" for part in rest
            ), _SUM
        case "mul":
            return _product(args)
    if op in _INFIX:
        sign, strength = _INFIX[op]
        return sign.join(_at_least(strength + 1, arg) for arg in args), strength
    return f"{op.replace(' ', '_')}({_listed(args)})", _ATOM


def _product(factors: tuple[Term, ...]) -> tuple[str, int]:
    sign = "-" if factors[0].op == "number" and factors[0].data < 0 else ""
    written = str(-factors[0].data) if sign else ""
    written = "" if written == "1" else written
    for factor in factors[bool(sign) :]:
        if factor.op == "pow" and factor.args[1].op == "number" and factor.args[1].data == -1:
            written = f"{written or 1}/{_at_least(_POWER, factor.args[0])}"
        else:
            written += "*" * bool(written) + _at_least(_PRODUCT, factor)
    return sign + written, _SUM if sign else _PRODUCT
