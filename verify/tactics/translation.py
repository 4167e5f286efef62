"""From SymPy's expressions to the kernel's terms, word for word.

What a symbol was declared to be does not pass into its term. It becomes a hypothesis instead.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import sympy
from sympy import Basic, Dummy, FiniteSet, Set, Symbol, oo
from sympy.core.function import AppliedUndef

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from verify.kernel import notation as say
from verify.kernel.printing import text
from verify.kernel.terms import END, FALSE, MEASURE, REAL, TRUE, TRUTH, Refused, Term, make, number, variable
from verify.tactics import language
from verify.tactics.conditions import beyond_gamma
from verify.tactics.declarations import strays
from verify.tactics.language import Form, Measure, Member


class Untranslatable(InputError):
    """The expression holds something that the kernel has no term for."""


def _hyperbolic(top: int, bottom: int | None) -> Callable[[Term], Term]:
    def term(x: Term) -> Term:
        up, down = say.exp(x), say.exp(-x)
        return (up + top * down) / (2 if bottom is None else up + bottom * down)

    return term


def _factorial(k: Term) -> Term:
    return say.gamma(k + 1)


FUNCTIONS: dict[Any, Callable[..., Term]] = {
    sympy.Add: say.total,
    sympy.Mul: say.product,
    sympy.Pow: lambda base, power: base**power,
    sympy.exp: say.exp,
    sympy.log: say.log,
    sympy.gamma: say.gamma,
    sympy.erf: say.erf,
    sympy.Abs: say.absolute,
    sympy.floor: say.floor,
    sympy.Min: lambda *values: reduce(lambda a, b: make("min", a, b), values),
    sympy.Max: lambda *values: reduce(lambda a, b: make("max", a, b), values),
    sympy.ceiling: lambda x: -say.floor(-x),
    sympy.sign: lambda x: make("strict", x, say.where(x > 0, 1, say.where(x < 0, -1, 0))),
    sympy.erfc: lambda x: 1 - say.erf(x),
    sympy.loggamma: lambda x: say.log(say.gamma(x)),
    sympy.factorial: _factorial,
    sympy.binomial: lambda n, k: _factorial(n) / (_factorial(k) * _factorial(n - k)),
    sympy.beta: lambda a, b: say.gamma(a) * say.gamma(b) / say.gamma(a + b),
    sympy.sinh: _hyperbolic(-1, None),
    sympy.cosh: _hyperbolic(1, None),
    sympy.tanh: _hyperbolic(-1, 1),
    sympy.Eq: say.equal,
    sympy.Ne: say.unequal,
    sympy.Lt: lambda a, b: a < b,
    sympy.Le: lambda a, b: a <= b,
    sympy.Gt: lambda a, b: a > b,
    sympy.Ge: lambda a, b: a >= b,
    sympy.And: say.each,
    sympy.Or: say.either,
    sympy.Not: lambda a: ~a,
    sympy.Implies: lambda a, b: a >> b,
    sympy.Equivalent: say.iff,
}
_STATED = ("integer", "positive", "nonnegative", "negative", "nonpositive")
_ANY_FUNCTION = sympy.Function("f", real=True).default_assumptions
_CONSTANTS = {sympy.pi: say.PI, sympy.E: say.exp(1), sympy.true: TRUE, sympy.false: FALSE}


def statement_of(formulas: Iterable[Basic], domain: Domain) -> Term:
    """That the formulas hold throughout the domain. Its variables are free, and so may take any value."""
    formulas = tuple(formulas)
    if any(formula is sympy.true for formula in formulas):
        raise Untranslatable("SymPy made a formula True as it was built; write it with evaluate=False")
    _require_distinct(set(domain.ranges).union(*(formula.free_symbols for formula in formulas)))
    require_declared(formulas, domain)
    statement = say.each(*conditions_of(formulas, domain)) >> say.each(*map(term_of, formulas))
    if (argument := beyond_gamma(statement)) is not None:
        raise Untranslatable(
            f"a condition holds gamma({text(argument)}), perhaps as a factorial or a binomial coefficient,"
            " so the domain must keep that argument positive"
        )
    return statement


def require_declared(expressions: Iterable[Basic], domain: Domain) -> None:
    whole = sympy.Tuple(*expressions)
    for symbol in sorted(whole.atoms(Symbol), key=str):
        declared(symbol)  # which refuses even, nonzero and the like, for a bound variable too
    for symbol, place in strays(whole, domain):
        raise Untranslatable(
            f"in {place}, {symbol} takes values that its declaration rules out, and SymPy may have simplified"
            " with that: declare it real"
        )


def _require_distinct(symbols: Iterable[Basic]) -> None:
    """The kernel knows a variable by its name alone."""
    seen: dict[Term, Basic] = {}
    for symbol in symbols:
        if isinstance(symbol, Symbol) and seen.setdefault(variable_of(symbol), symbol) != symbol:
            raise Untranslatable(f"two different symbols are named {symbol}: their assumptions differ")


def _bound(pattern: Basic, body: Basic) -> Term:
    _require_distinct([pattern, *body.free_symbols])
    return variable_of(pattern)


def conditions_of(formulas: Iterable[Basic], domain: Domain) -> list[Term]:
    """The domain as hypotheses. A symbol that it leaves out keeps to what it was declared to be."""
    others = set().union(*(formula.free_symbols for formula in formulas)) - set(domain.ranges)
    ranged = [part for symbol, values in domain.ranges.items() for part in _range(symbol, values)]
    return ranged + [part for symbol in sorted(others, key=sympy.srepr) for part in declared(symbol)]


def _range(symbol: Symbol, values: Set) -> list[Term]:
    x, parts = term_of(symbol), []
    if symbol.is_integer:
        parts.append(say.integer(x))
    if isinstance(values, FiniteSet):
        cases = [say.equal(x, term_of(value)) for value in values]
        return [*parts, cases[0] if len(cases) == 1 else say.either(*cases)]
    if values.start != -oo:
        parts.append(x > term_of(values.start) if values.left_open else x >= term_of(values.start))
    if values.end != oo:
        parts.append(x < term_of(values.end) if values.right_open else x <= term_of(values.end))
    return parts


def declared(symbol: Basic) -> list[Term]:
    """What a symbol was declared to be: whole, or of one sign."""
    if not isinstance(symbol, Symbol):
        return []
    x = term_of(symbol)
    stated = Symbol("", real=True, **{fact: True for fact in _STATED if getattr(symbol, f"is_{fact}")})
    if not symbol.assumptions0.items() <= stated.assumptions0.items():
        raise Untranslatable(f"{symbol} may be declared real, integer or of one sign, and nothing else")
    low = [x > 0] if symbol.is_positive else [x >= 0] if symbol.is_nonnegative else []
    high = [x < 0] if symbol.is_negative else [x <= 0] if symbol.is_nonpositive else []
    return [*([say.integer(x)] if symbol.is_integer else []), *low, *high]


def variable_of(pattern: Basic) -> Term:
    """The variable that a symbol, ``f(x)`` or a ``Measure`` names."""
    if isinstance(pattern, Symbol):
        return variable(
            f"{pattern.name}~{pattern.dummy_index}" if isinstance(pattern, Dummy) else pattern.name
        )
    if isinstance(pattern, AppliedUndef):
        if not pattern.func.default_assumptions.items() <= _ANY_FUNCTION.items():
            raise Untranslatable(f"{pattern.func} may be declared real and nothing else: state a hypothesis")
        return variable(pattern.func.__name__, "R>" * len(pattern.args) + REAL)
    if isinstance(pattern, Measure | Member):
        sort = MEASURE if isinstance(pattern, Measure) else TRUTH
        return variable(str(pattern.args[0]), "R>" * (len(pattern.args) - 1) + sort)
    raise Untranslatable(f"{pattern} is not a variable")


def term_of(expression: Any, sort: str | None = None) -> Term:
    """The term for an expression. ``sort`` is needed only to read a number as the end of an interval."""
    if not isinstance(expression, Term):
        expression = sympy.sympify(expression, strict=True)
        if sort == END and expression in (oo, -oo):
            return say.TOP if expression == oo else say.BOTTOM
        try:
            expression = _term(expression)
        except Refused as refusal:
            raise Untranslatable(f"{expression} makes no sense: {refusal}") from None
    return say.as_end(expression) if sort == END else expression


@lru_cache(maxsize=50_000, typed=True)
def _term(expression: Basic) -> Term:
    args = expression.args
    if expression.is_Rational:
        return number(Fraction(expression.p, expression.q))
    if isinstance(expression, Symbol):
        return variable_of(expression)
    if expression in _CONSTANTS:
        return _CONSTANTS[expression]
    if isinstance(expression, AppliedUndef | Measure | Member):
        arguments = args[isinstance(expression, Form) :]
        return variable_of(expression)(*map(_term, arguments)) if arguments else variable_of(expression)
    if isinstance(expression, Form):
        return _form(expression)
    if isinstance(expression, sympy.Lt | sympy.Gt) and expression.gts == oo:
        return say.defined(_term(expression.lts))
    if expression.func in FUNCTIONS and (expression.func is not sympy.Equivalent or len(args) == 2):
        return FUNCTIONS[expression.func](*map(_term, args))
    if expression.func in _BINDERS or isinstance(expression, sympy.Lambda):
        return _BINDERS.get(expression.func, _lambda)(expression)
    if expression.is_Float:
        raise Untranslatable(f"an exact statement cannot hold the float {expression}; write it as a Rational")
    raise Untranslatable(f"the kernel has no term for {expression}")


def _form(form: Any) -> Term:
    op, args = form.op, form.args
    if op == "call":
        return form.definition(*map(_term, args))
    if isinstance(form, language.IsProbability):
        return say.equal(say.integral(_term(args[0]), variable("x"), 1), 1)
    if isinstance(form, language.AlmostEverywhere):
        return say.equal(
            say.integral(_term(args[2]), _bound(args[1], args[0]), say.where(_term(args[0]), 0, 1)), 0
        )
    if isinstance(form, language.NotNegative):
        return ~(_term(args[0]) < 0)
    if isinstance(form, language.ForAll):
        x, given, body = _bound(args[0], args[1]), declared(args[0]), _term(args[1])
        if op == "exists":
            return say.exists(x, say.each(*given, body) if given else body)
        return say.forall(x, say.each(*given) >> body if given else body)
    if form.binds is None:
        ends = op in ("lebesgue", "counting", "from right", "from left")
        return make(op, *(term_of(arg, END if ends else None) for arg in args))
    function, rest = say.function(_bound(args[1], args[0]), _term(args[0])), [_term(arg) for arg in args[2:]]
    return make(op, function, *rest) if op == "derivative" else make(op, *reversed(rest), function)


def _lambda(function: sympy.Lambda) -> Term:
    body = _term(function.expr)
    for x in reversed(function.variables):
        body = say.function(_bound(x, function.expr), body)
    return body


def _piecewise(expression: sympy.Piecewise) -> Term:
    result = number(0) ** -1  # where no branch applies
    for branch, condition in reversed(expression.args):
        result = (
            _term(branch) if condition is sympy.true else say.where(_term(condition), _term(branch), result)
        )
    return result


def _integral(expression: sympy.Integral | sympy.Sum) -> Term:
    """SymPy's integrals and sums change sign when their limits are in the wrong order."""
    body, step = _term(expression.function), int(isinstance(expression, sympy.Sum))
    over = say.counting if step else say.lebesgue
    for limits in expression.limits:
        if len(limits) != 3 or limits[1] == oo or limits[2] == -oo:
            raise Untranslatable(f"{expression} needs a lower limit below oo and an upper one above -oo")
        x, low, high = limits
        _require_distinct([x, *expression.function.free_symbols, *expression.free_symbols])
        if step and not all(end.is_integer or end.is_infinite for end in (low, high)):
            raise Untranslatable(f"the limits of {expression} must be declared integers")
        forward = say.integral(over(term_of(low, END), term_of(high, END)), variable_of(x), body)
        if low == -oo or high == oo or ((high + step - low).is_Rational and high + step >= low):
            body = forward
        else:
            backward = say.integral(over(_term(high + step), _term(low - step)), variable_of(x), body)
            body = say.where(_term(low) <= _term(high + step), forward, -backward)
    return body


def _limit(expression: sympy.Limit) -> Term:
    body, x, point, side = expression.args
    if x.is_integer and point == oo:
        return say.limit(say.INTEGERS, _bound(x, body), _term(body))
    approaches: Mapping[str, Callable[[Term], Term]] = {"+": say.from_right, "-": say.from_left}
    if str(side) not in approaches:
        raise Untranslatable(f"state {expression} as two limits, one from each side")
    return say.limit(approaches[str(side)](term_of(point, END)), _bound(x, body), _term(body))


def _derivative(expression: sympy.Derivative) -> Term:
    body = _term(expression.expr)
    for x, order in expression.variable_count:
        if not (isinstance(x, Symbol) and order.is_Integer):
            raise Untranslatable(f"{expression} must be taken in a symbol, a fixed number of times")
        for _ in range(order):
            body = say.derivative(_bound(x, expression.expr), body)
    return body


_BINDERS: dict[Any, Callable[[Any], Term]] = {
    sympy.Piecewise: _piecewise,
    sympy.Integral: _integral,
    sympy.Sum: _integral,
    sympy.Limit: _limit,
    sympy.Derivative: _derivative,
}
