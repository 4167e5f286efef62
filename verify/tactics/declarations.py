"""SymPy simplifies with what a symbol is declared to be, so a bound variable or parameter must keep to that.

If x is declared positive, |x| is x before the kernel sees it, and its mean under N(0, 1) would be 0.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from sympy import Basic, Expr, Integer, Integral, Limit, Sum, Symbol, oo, preorder_traversal

from symbolic.algebra.domains import Assignment, Domain
from verify.tactics import language
from verify.tactics.language import Form

_POINTS = 8
_AGAINST = (("nonnegative", "negative"), ("nonpositive", "positive"), ("integer", "noninteger"))
_Range = tuple[Expr, Expr, bool]
"""Two ends, and whether the values are the integers from one to the other, or else all that lie between."""


def strays(expression: Basic, domain: Domain) -> Iterator[tuple[Symbol, Basic]]:
    """Each bound variable or parameter that is seen to go beyond its declaration, with where it does.

    An end or an argument that varies is looked at only at the plainest points of the domain.
    """

    @cache
    def points() -> list[Assignment]:
        return list(islice(domain.points(), _POINTS))

    def ever(value: Expr, fact: str) -> bool:
        if (known := getattr(value, f"is_{fact}")) is not None or value.has(Form):
            return bool(known)
        return any(getattr(value.xreplace(point), f"is_{fact}") for point in points())

    for node in preorder_traversal(expression):
        for symbol, (low, high, whole) in _ranges(node):
            below = "nonpositive" if whole and symbol.is_positive else "negative"
            above = "nonnegative" if whole and symbol.is_negative else "positive"
            if (
                (symbol.is_integer and not whole)
                or (symbol.is_nonnegative and ever(low, f"extended_{below}"))
                or (symbol.is_nonpositive and ever(high, f"extended_{above}"))
            ):
                yield symbol, node
        if getattr(node, "op", None) == "call":
            for symbol, value in zip(node.parameters, node.args, strict=True):
                if isinstance(symbol, Symbol) and any(
                    getattr(symbol, f"is_{declared}") and ever(value, fact) for declared, fact in _AGAINST
                ):
                    yield symbol, node


def _ranges(node: Any) -> Iterator[tuple[Symbol, _Range]]:
    if isinstance(node, Integral | Sum):
        step = int(isinstance(node, Sum))
        for symbol, low, high in (limits for limits in node.limits if len(limits) == 3):
            yield symbol, (low, high, bool(step))
            yield symbol, (high + step, low - step, bool(step))  # if the limits are in the wrong order
    elif isinstance(node, language.Slope) and node.args[1] != node.args[2]:
        for from_left in (False, True):
            yield from _near(node.args[1], node.args[2], from_left)
    elif isinstance(node, Limit):
        yield from _near(node.args[1], node.args[2], str(node.args[3]) == "-")
    elif isinstance(node, language.Lim) and isinstance(node.args[2], language.FromLeft | language.FromRight):
        yield from _near(node.args[1], node.args[2].args[0], isinstance(node.args[2], language.FromLeft))
    elif isinstance(node, Form) and node.binds is not None and (values := _carrier(node.args[2:3])):
        yield node.args[1], values


def _near(symbol: Symbol, point: Expr, from_left: bool) -> Iterator[tuple[Symbol, _Range]]:
    """Only the side of 0 on which the values lie matters."""
    side = Integer(-1 if from_left else 1) if point.is_zero else point
    yield symbol, (side, side, bool(point.is_infinite))


def _carrier(laws: tuple[Any, ...]) -> _Range | None:
    zero = Integer(0)
    match laws:
        case (language.Normal(),):
            return -oo, oo, False
        case (language.Gamma() | language.Beta(),):
            return zero, oo, False
        case (language.Poisson() | language.Binomial(),):
            return zero, oo, True
        case (language.Lebesgue() | language.Counting() as law,):
            return law.args[0], law.args[1], isinstance(law, language.Counting)
        case (language.Weighted() as law,):
            return _carrier(law.args[2:])
        case (language.Mixture() as law,):
            return _carrier(law.args[:1])
        case (law,) if getattr(law, "op", None) == "call":
            return _carrier((law.body.xreplace(dict(zip(law.parameters, law.args, strict=True))),))
    return None
