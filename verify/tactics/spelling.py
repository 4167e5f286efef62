"""From the kernel's terms back to SymPy: to be shown, or to have algebra done on them."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy
from sympy import Basic, Dummy, Expr, Symbol

from verify.kernel.terms import MEASURE, REAL, TRUTH, Term, opened, substitute, variable, variables
from verify.tactics import language
from verify.tactics.likeness import fingerprint
from verify.tactics.quantities import QUANTITIES
from verify.tactics.translation import term_of, variable_of

_ALGEBRAIC: dict[str, Callable[..., Any]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "exp": sympy.exp,
    "log": sympy.log,
    "gamma": sympy.gamma,
    "erf": sympy.erf,
    "pi": lambda: sympy.pi,
    "strict": lambda _, value: value,
}
_FORMS = {
    form.op: form
    for form in vars(language).values()
    if isinstance(form, type) and issubclass(form, language.Form) and hasattr(form, "arity")
}
_OTHERS: dict[str, Callable[..., Any]] = {
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "min": lambda *args: sympy.Min(*args, evaluate=False),
    "max": lambda *args: sympy.Max(*args, evaluate=False),
    "if": lambda test, yes, no: sympy.Piecewise((yes, test), (no, True), evaluate=False),
    **{op: lambda a, b, op=op: sympy.Rel(a, b, op, evaluate=False) for op in ("!=", "<", "<=")},
    "=": lambda a, b: sympy.Eq(a, b, evaluate=False),
    "and": sympy.And,
    "or": sympy.Or,
    "not": lambda a: sympy.Not(a, evaluate=False),
    "implies": sympy.Implies,
    "iff": sympy.Equivalent,
    "end": lambda a: a,
    "top": lambda: sympy.oo,
    "bottom": lambda: -sympy.oo,
    "before": lambda a, b: sympy.Lt(a, b, evaluate=False),
}


class _Named(language.Proposition):
    """A proposition that has no form of its own."""

    def __new__(cls, name: Any, *args: Basic) -> Any:
        return Basic.__new__(cls, Symbol(str(name)), *args)

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0]}({', '.join(map(printer._print, self.args[1:]))})"

    _latex = _sympystr


def spelled(term: Term, symbols: Mapping[str, Symbol] = {}) -> Any:
    """An expression for a reader. SymPy may simplify it, so nothing should be proved from it."""
    op = term.op
    if op == "number":
        return sympy.Rational(term.data.numerator, term.data.denominator)
    if op == "variable":
        plain = symbols.get(term.data, Symbol(term.data, real=True))
        return language.Measure(term.data) if term.sort == MEASURE else plain
    if op in ("lambda", "forall"):
        x = unused(term, term.args[0].sort, "x" if term.args[0].sort == REAL else "f")
        name, body = (
            Symbol(x.data, real=True),
            spelled(opened(term, x), {**symbols, x.data: Symbol(x.data, real=True)}),
        )
        if op == "forall":
            return language.ForAll(name, body)
        if not isinstance(body, sympy.Lambda):
            return sympy.Lambda(name, body)
        if name in body.variables:  # the function ignores this argument, so a later one took its name
            name = Symbol(unused(term, REAL, "x", frozenset(map(str, body.variables))).data, real=True)
        return sympy.Lambda((name, *body.variables), body.expr)
    if op == "strict":
        return spelled(term.args[1], symbols)
    args = [spelled(arg, symbols) for arg in term.args[op in ("apply", "call") :]]
    if op == "call" and term.args[0] in QUANTITIES:
        return QUANTITIES[term.args[0]](*args)
    if op in ("apply", "call"):
        name = term.args[0].data
        makers = {MEASURE: language.Measure, TRUTH: language.Member}
        return makers[term.sort](name, *args) if term.sort in makers else sympy.Function(name)(*args)
    if op not in _FORMS:
        return {**_ALGEBRAIC, **_OTHERS}.get(op, lambda *parts: _Named(op, *parts))(*args)
    if _FORMS[op].binds is None:
        return _FORMS[op](*args)
    function, *rest = args if op == "derivative" else args[::-1]
    return _FORMS[op](function.expr, *function.variables, *rest)


def unused(term: Term, sort: str, stem: str, taken: frozenset[str] = frozenset()) -> Term:
    """A variable with a plain name that is neither ``taken`` nor free in the term."""
    names = taken | {free.data for free in variables(term)}
    choices = (f"{stem}_{i}" if i else stem for i in range(len(names) + 1))
    return variable(next(name for name in choices if name not in names), sort)


class Algebra:
    """A view of terms for SymPy to compute with, in which whatever is not a formula is one symbol.

    Every symbol is taken to be positive. That can mislead a search, but the kernel checks what comes of it.
    """

    def __init__(self) -> None:
        self.terms: dict[Symbol, Term] = {}
        self._symbols: dict[object, Symbol] = {}

    def expression(self, term: Term) -> Expr:
        if term.op == "number":
            return sympy.Rational(term.data.numerator, term.data.denominator)
        if term.op == "strict":
            return self.expression(term.args[1])
        if term.op in _ALGEBRAIC:
            return _ALGEBRAIC[term.op](*map(self.expression, term.args))
        key = term if term.op == "variable" else fingerprint(term)
        if key not in self._symbols:
            self._symbols[key] = Symbol(f"<{len(self._symbols):03}>", positive=True)
            self.terms[self._symbols[key]] = term
        return self._symbols[key]

    def term(self, expression: Any) -> Term:
        expression = sympy.sympify(expression)
        values = {variable_of(s): self.terms[s] for s in expression.free_symbols if not isinstance(s, Dummy)}
        return substitute(term_of(expression), values)

    def depending_on(self, x: Term) -> list[Symbol]:
        return [symbol for symbol, term in self.terms.items() if x in variables(term)]
