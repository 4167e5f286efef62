"""A rule given as a SymPy expression, brought into the form that the parser gives to text."""

from collections.abc import Iterable
from functools import lru_cache

import sympy
from sympy import Basic, Expr, Rational, Symbol
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom

from symbolic import symbols
from symbolic.errors import BeyondLimits, InputError
from symbolic.rules.constants import ELEMENTARY, Constant, applied
from symbolic.rules.functions import POSTERIOR_MEANS, Where
from symbolic.rules.grammar import NORMAL, Vocabulary
from symbolic.rules.sizes import too_costly
from symbolic.rules.spelling import shortest

_HEADS = (*ELEMENTARY, *POSTERIOR_MEANS, Where, Relational, sympy.And, sympy.Or, sympy.Not)


def adopted(
    phi: Expr, n: int | None = None, constants: Iterable[str | Symbol] = (), vocabulary: Vocabulary = NORMAL
) -> Expr:
    """``phi`` in our own symbols, which are matched by name, with exact numbers and with n put in.

    >>> adopted(0.1 * Symbol("n") / Symbol("S"), 5)
    1/(2*S)
    """
    return _adopted(phi, n, tuple(constants), vocabulary)


@lru_cache(maxsize=256, typed=True)
def _adopted(phi: Expr, n: int | None, constants: tuple[str | Symbol, ...], vocabulary: Vocabulary) -> Expr:
    names = vocabulary.names(symbols.n if n is None else sympy.Integer(n))
    names |= {str(each): Symbol(each, real=True) if isinstance(each, str) else each for each in constants}

    def build(node: Basic) -> Basic:
        if node.is_Rational or isinstance(node, Constant | BooleanAtom) or node is sympy.nan:
            return node
        if node.is_Float:
            return Rational(shortest(node))
        if node.is_Symbol and node.name in names:
            return names[node.name]
        if isinstance(node, sympy.Piecewise):
            choice = sympy.nan
            for value, test in reversed(node.args):
                choice = Where(build(test), build(value), choice)
            return choice
        if isinstance(node, sympy.ITE):  # how Piecewise writes a test of another Piecewise
            return build(node.to_nnf(simplify=False))
        if not isinstance(node, _HEADS):
            if node.args:
                raise InputError(f"a rule cannot hold the function {node.func}")
            raise InputError(f"a rule is a real expression in S and n, but this one holds {node}")
        arguments = [build(argument) for argument in node.args]
        if isinstance(node, POSTERIOR_MEANS) and (
            arguments[-1] != symbols.S or any(shape.has(symbols.S) for shape in arguments[:-1])
        ):
            raise InputError("a posterior mean is taken at S itself, and its prior cannot depend on S")
        if reason := too_costly(node.func, *arguments):
            raise BeyondLimits(reason)
        return applied(node.func, *arguments) if arguments else node

    return build(phi)
