"""Irrational constants, kept so that SymPy never has to guess their signs.

SymPy finds the sign of a number in floating point, caches the answer, and simplifies accordingly. It
takes log(1 + exp(-30)) for zero. So every formula of a rule is built through ``applied``, which turns
such a number into a ``Constant``: a symbol whose sign comes from Arb. Only sums and products of
rationals, their roots, logarithms and exponentials, and pi stay as numbers. SymPy evaluates those with
error control, and exact cancellation between them is what proves that a rule is continuous at a kink.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from math import prod
from typing import Any

import sympy
from flint import arb, ctx, fmpq
from sympy import Basic, Expr, Rational, Symbol
from sympy.core.relational import Relational

from symbolic.rules.functions import ANALYTIC, KINKED
from symbolic.rules.spelling import spelled

Enclosers = Mapping[Any, Callable[..., arb]]

ELEMENTARY: Enclosers = {
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: prod(factors),
    sympy.Pow: pow,
    sympy.Min: lambda *values: reduce(arb.min, values),
    sympy.Max: lambda *values: reduce(arb.max, values),
    sympy.Abs: abs,
    type(sympy.pi): arb.pi,
    type(sympy.E): arb.const_e,
    **{head: getattr(arb, entry.arb) for head, entry in ANALYTIC.items()},
}
"""How Arb encloses each SymPy class that a rule's constant can hold."""

_EXTRA_BITS = (0, 256, 1024, 4096)
_BITS_LOST = 24
# Past this argument SymPy's exact value of the gamma function is too long to be of use.
_MAX_EXACT_GAMMA = 100


class Constant(Symbol):
    """The real number ``definition``, as an atom. It is positive or negative if Arb shows it to be."""

    __slots__ = ("definition",)

    def __new__(cls, definition: Expr) -> "Constant":
        with ctx.workprec(64):
            sign = sign_of(accurate(definition))
        text = spelled(definition)
        known = {"positive": True} if sign == 1 else {"negative": True} if sign == -1 else {"real": True}
        atom = Symbol.__xnew__(cls, text if definition.is_Function else f"({text})", **known)
        atom.definition = definition
        return atom

    def __getnewargs_ex__(self) -> tuple[tuple[Expr], dict]:
        return (self.definition,), {}

    def _hashable_content(self) -> tuple:
        return (self.definition,)

    def _eval_power(self, exponent: Expr) -> Expr | None:
        root = self.definition
        if root.is_Pow and exponent.is_Integer and (root.exp * exponent).is_Integer:
            return root.base ** (root.exp * exponent)
        return None

    def _eval_evalf(self, prec: int) -> Expr:
        with ctx.workprec(prec + 30):
            mantissa, exponent = accurate(self).mid().man_exp()
        return sympy.Float(int(mantissa), precision=prec) * sympy.Float(2, precision=prec) ** int(exponent)

    def _latex(self, printer: Any) -> str:
        return rf"\left({printer._print(self.definition)}\right)"


def is_constant(expression: Basic) -> bool:
    """Whether it is a number made of the grammar's functions, with no choice left in it."""
    if expression.is_Rational or isinstance(expression, Constant):
        return True
    return type(expression) in ELEMENTARY and all(map(is_constant, expression.args))


def applied(function: Callable[..., Basic], *arguments: Basic) -> Expr:
    """``function(*arguments)``, in which no step rests on a sign that SymPy guessed.

    >>> tiny = applied(sympy.log, 1 + sympy.exp(-30))
    >>> tiny, (10**14 * tiny).is_positive
    (log(exp(-30) + 1), True)
    """
    exact = all(argument.is_Rational for argument in arguments)
    if function in KINKED or (isinstance(function, type) and issubclass(function, Relational)):
        # SymPy's own comparisons are slow, and can be wrong. They are left to the sign tables.
        return function(*arguments, evaluate=exact)
    if function is sympy.gamma and exact and abs(arguments[0]) > _MAX_EXACT_GAMMA:
        return _guarded(function(*arguments, evaluate=False))
    if function in (sympy.exp, sympy.log) and isinstance(arguments[0], Constant):
        inner = arguments[0].definition
        if {function, inner.func} == {sympy.exp, sympy.log}:
            return inner.args[0]
    return _guarded(function(*arguments))


def substituted(expression: Basic, values: Mapping[Basic, Basic]) -> Expr:
    """``expression`` with ``values`` for its symbols, built again by ``applied`` from the leaves up."""
    done = dict(values)

    def build(node: Basic) -> Basic:
        if node not in done:
            arguments = tuple(map(build, node.args))
            done[node] = node if arguments == node.args else applied(node.func, *arguments)
        return done[node]

    return build(expression)


@lru_cache(maxsize=4096)
def _guarded(node: Basic) -> Basic:
    """``node`` with an atom for each number in it that SymPy cannot be trusted to evaluate."""
    if not node.args:
        return node
    arguments = tuple(map(_guarded, node.args))
    if arguments != node.args:
        return applied(node.func, *arguments)
    if node.is_Add or node.is_Mul or not is_constant(node) or _is_safe(node):
        return node
    if node.func in KINKED:
        return node
    with ctx.workprec(64):  # what is complex or undefined stays in sight, to be refused
        return Constant(node) if accurate(node).is_finite() else node


def _is_safe(number: Expr) -> bool:
    first = number.args[0]
    if number.func is sympy.exp:
        return bool(first.is_Rational)
    if number.func is sympy.log:
        return bool(first.is_Rational and abs(first - 1) > Rational(1, 100))
    if not (number.is_Pow and number.exp.is_Rational):
        return False
    if first.is_Rational or first is sympy.pi:
        return True
    with ctx.workprec(64):  # SymPy's power forgets that its base has lost its digits
        return bool(number.exp.is_Integer and not first.has(*KINKED) and sign_of(enclosed(first)))


def enclosed(expression: Expr, at: Mapping[Expr, arb] | None = None, table: Enclosers = ELEMENTARY) -> arb:
    """Enclose ``expression`` at the working precision, with the balls ``at`` for its symbols.

    The result is nan where the expression is not real, or holds a function that ``table`` lacks.
    """
    if at and expression in at:
        return at[expression]
    if expression.is_Rational:
        return arb(fmpq(expression.p, expression.q))
    if isinstance(expression, Constant):
        return enclosed(expression.definition)
    if expression.is_Pow and expression.exp.is_Integer:
        return power(enclosed(expression.base, at, table), int(expression.exp))
    if expression.func not in table:
        return arb("nan")
    arguments = [enclosed(argument, at, table) for argument in expression.args]
    # A bounded function must not make a number of an argument that is none.
    return table[expression.func](*arguments) if all(map(arb.is_finite, arguments)) else arb("nan")


def accurate(number: Expr, table: Enclosers = ELEMENTARY) -> arb:
    """Enclose ``number`` to about the working precision, unless thousands of bits cancel in it."""
    if number.is_Rational:
        return enclosed(number)
    for extra in _EXTRA_BITS:
        with ctx.workprec(ctx.prec + extra):
            value = enclosed(number, None, table)
        if value.is_finite() and value.rel_accuracy_bits() >= ctx.prec - _BITS_LOST:
            break
    return value


def sign_of(value: arb) -> int | None:
    return 1 if value > 0 else -1 if value < 0 else None


def power(base: Any, exponent: int) -> Any:
    """``base ** exponent`` by squaring: Arb's own power is nan for a ball that holds zero."""
    if exponent < 0:
        return 1 / power(base, -exponent)
    if exponent < 2:
        return base if exponent else arb(1)
    root = power(base, exponent // 2)
    return root * root * base if exponent % 2 else root * root
