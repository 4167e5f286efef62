"""Terms: immutable, never simplified, and the same object whenever they are equal up to bound names.

A term may be *undefined*, as 1/0 and a divergent integral are, and then so is whatever is computed from
it. A comparison is true only if both sides are defined, so ``a <= b`` says that too. A variable is always
defined, but a function variable ranges over all measurable functions, partial ones included. A mean of
something nonnegative is undefined just when it is infinite.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

# The sorts. "R>X" is a function from the reals to the sort X.
REAL, TRUTH, MEASURE, END, APPROACH, FUNCTION = "R", "P", "M", "E", "A", "R>R"
MOST_DEPTH, MOST_SIZE = 150, 200_000

SIGNATURES: dict[str, tuple[str, str]] = {
    # The sorts of the arguments ("*": any number; "?": any one sort), and of the result.
    **dict.fromkeys(["add", "mul"], ("R *", REAL)),
    **dict.fromkeys(["exp", "log", "gamma", "erf", "abs", "floor"], ("R", REAL)),  # gamma needs x > 0
    **dict.fromkeys(["min", "max"], ("R R", REAL)),
    "pow": ("R R", REAL),  # a negative base needs a whole exponent; 0^0 is 1
    "pi": ("", REAL),
    "if": ("P R R", REAL),
    "integral": ("M R>R", REAL),  # Lebesgue's, if the function is defined almost everywhere and integrable
    "limit": ("A R>R", REAL),  # if it is finite, and the function is defined all the way in
    "derivative": ("R>R R", REAL),  # two-sided
    **dict.fromkeys(["=", "!=", "<", "<="], ("R R", TRUTH)),
    **dict.fromkeys(["and", "or"], ("P *", TRUTH)),
    "not": ("P", TRUTH),
    "implies": ("P P", TRUTH),
    "iff": ("P P", TRUTH),
    "same": ("R R", TRUTH),  # equal, or both undefined
    "defined": ("?", TRUTH),
    "integer": ("R", TRUTH),
    "inside": ("R M", TRUTH),  # in the measure's carrier, a set whose complement is null
    "before": ("E E", TRUTH),  # the order of the extended reals
    "near": ("R A R", TRUTH),  # within the given distance of a finite end, or beyond it towards infinity
    "end": ("R", END),
    **dict.fromkeys(["top", "bottom"], ("", END)),
    **dict.fromkeys(["from right", "from left"], ("E", APPROACH)),  # an infinite end has only one side
    "along integers": ("", APPROACH),
    # Measures are s-finite, so that Tonelli's theorem holds of them.
    "lebesgue": ("E E", MEASURE),  # on the open interval, which may be empty
    "counting": ("E E", MEASURE),  # on the integers of the closed interval
    "normal": ("R R", MEASURE),  # mean and variance; variance 0 is a point mass
    "gamma law": ("R R", MEASURE),  # shape and rate
    "beta law": ("R R", MEASURE),
    "poisson": ("R", MEASURE),
    "binomial": ("R R", MEASURE),
    "weighted": ("M R>R", MEASURE),  # by a density, which must be nonnegative almost everywhere
    "mixture": ("M R>M", MEASURE),
    "sums": ("R M R>R", MEASURE),  # the law of g(X_1) + ... + g(X_k), for independent draws from a law
}
_BINDERS = ("lambda", "forall")
_TOTAL = {"add", "mul", "exp", "erf", "abs", "floor", "min", "max", "pi", "lebesgue", "counting"}
_TOTAL |= {"end", "top", "bottom", "from right", "from left", "along integers"}
_STRICT_NOWHERE = {"or", "not", "implies", "iff", "same", "lambda", "forall", "if", "definition"}


class Refused(Exception):
    """The kernel will not make this term or take this step."""


class Term:
    """Made only by this module's functions. Arithmetic, ``< <= > >=``, ``& | ~`` and ``>>`` build terms."""

    __slots__ = ("__weakref__", "args", "data", "depth", "free", "height", "op", "quantifies", "size", "sort")
    op: str
    sort: str
    args: tuple[Term, ...]
    data: Any
    free: frozenset[Term]
    """The variables that are free in the arguments; see ``variables``."""
    height: int
    """How deeply binders nest. A binder's variable is named after its height, which makes names canonical."""
    quantifies: bool
    depth: int
    size: int

    def __setattr__(self, name: str, value: object) -> None:
        raise Refused("a term cannot be changed")

    def __bool__(self) -> bool:
        raise Refused("a term is neither true nor false in Python")

    def __call__(self, *arguments: Operand) -> Term:
        return make("call" if self.op == "definition" else "apply", self, *arguments)

    # fmt: off
    def __add__(self, other: Operand) -> Term: return make("add", self, other)
    def __radd__(self, other: Operand) -> Term: return make("add", other, self)
    def __mul__(self, other: Operand) -> Term: return make("mul", self, other)
    def __rmul__(self, other: Operand) -> Term: return make("mul", other, self)
    def __neg__(self) -> Term: return -1 * self
    def __sub__(self, other: Operand) -> Term: return self + -other
    def __rsub__(self, other: Operand) -> Term: return other + -self
    def __truediv__(self, other: Operand) -> Term: return self * _reciprocal(other)
    def __rtruediv__(self, other: Operand) -> Term: return other * self ** -1
    def __pow__(self, other: Operand) -> Term: return make("pow", self, other)
    def __rpow__(self, other: Operand) -> Term: return make("pow", other, self)
    def __lt__(self, other: Operand) -> Term: return make("<", self, other)
    def __le__(self, other: Operand) -> Term: return make("<=", self, other)
    def __gt__(self, other: Operand) -> Term: return make("<", other, self)
    def __ge__(self, other: Operand) -> Term: return make("<=", other, self)
    def __and__(self, other: Term) -> Term: return make("and", self, other)
    def __or__(self, other: Term) -> Term: return make("or", self, other)
    def __invert__(self) -> Term: return make("not", self)
    def __rshift__(self, other: Term) -> Term: return make("implies", self, other)
    # fmt: on


Operand = Term | int | Fraction
_TERMS: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()
_FRESH = count()


def _node(op: str, sort: str, args: tuple[Term, ...] = (), data: Any = None) -> Term:
    key = (op, sort, args, data)
    if (term := _TERMS.get(key)) is not None:
        return term
    free: frozenset[Term] = frozenset()
    height, depth, size, quantifies = 0, 1, 1, op == "forall"
    for arg in args:
        depth, quantifies = max(depth, arg.depth + 1), quantifies or arg.quantifies
        if op != "definition":  # which is closed, and is never looked into
            free, height, size = free | variables(arg), max(height, arg.height), size + arg.size
    if op in _BINDERS:
        free, height = free - {args[0]}, height + 1
    if depth > MOST_DEPTH or size > MOST_SIZE:
        raise Refused(f"a term is nested over {MOST_DEPTH} deep, or has over {MOST_SIZE:,} parts")
    if quantifies and op != "definition" and sort[-1] != TRUTH:  # or a function might not be measurable
        raise Refused("only a proposition may hold a quantifier")
    term = object.__new__(Term)
    values = (args, data, depth, free, height, op, quantifies, size, sort)
    for name, value in zip(Term.__slots__[1:], values, strict=True):
        object.__setattr__(term, name, value)
    return _TERMS.setdefault(key, term)


def _reciprocal(value: Operand) -> Operand:
    return value**-1 if isinstance(value, Term) else 1 / Fraction(value)


def variables(term: Term) -> frozenset[Term]:
    return frozenset([term]) if term.op == "variable" else term.free


@lru_cache(maxsize=4096, typed=True)
def number(value: int | Fraction) -> Term:
    if type(value) not in (int, Fraction):
        raise Refused(f"{value!r} is not an exact number")
    return _node("number", REAL, data=Fraction(value))


def variable(name: str, sort: str = REAL) -> Term:
    if type(name) is not str or sort.rpartition(">")[2] not in (REAL, TRUTH, MEASURE, END, APPROACH):
        raise Refused(f"there is no variable {name!r} of the sort {sort!r}")
    if sort != "R>" * sort.count(">") + sort[-1]:
        raise Refused("a function takes real arguments")
    return _node("variable", sort, data=name)


def fresh(sort: str, *avoided: Term) -> Term:
    """A variable that is free in none of the terms."""
    while True:
        new = variable(f"%{next(_FRESH)}", sort)
        if not any(new in variables(term) for term in avoided):
            return new


def make(op: str, *operands: Operand) -> Term:
    """The term ``op(operands)``, if the sorts fit. A function is passed as a lambda, never by name."""
    args = tuple(arg if isinstance(arg, Term) else number(arg) for arg in operands)
    passed, sorts = args, [arg.sort for arg in args]
    if op in _BINDERS and len(args) == 2 and args[0] is _bound_name(args[0].sort, args[1]):
        passed = args[1:]
        fits = sorts[0] == REAL if op == "lambda" else sorts[1] == TRUTH
        result = f"R>{sorts[1]}" if op == "lambda" else TRUTH
    elif op == "apply" and len(args) > 1 and args[0].op == "variable":
        passed, result = args[1:], sorts[0][-1]
        fits = sorts[1:] == sorts[0].split(">")[:-1]
    elif op == "call" and args and args[0].op == "definition":
        *parameters, body = args[0].args
        passed, result, fits = args[1:], body.sort, sorts[1:] == [parameter.sort for parameter in parameters]
    elif op == "strict" and len(args) == 2:  # the second, where the first is defined; else undefined or false
        result, fits = sorts[1], sorts[0] in (REAL, MEASURE, END, APPROACH) and ">" not in sorts[1]
    elif op in SIGNATURES:
        wanted, result = SIGNATURES[op]
        if wanted == "?":
            fits = sorts in ([REAL], [MEASURE], [END], [APPROACH])
        else:
            fits = sorts == ([wanted[0]] * len(args) if "*" in wanted else wanted.split())
    else:
        fits = False
    if not fits or any(arg.op == "definition" or (">" in arg.sort and arg.op != "lambda") for arg in passed):
        raise Refused(f"{op} cannot take arguments of the sorts ({', '.join(sorts)})")
    return _node(op, result, args)


def _bound_name(sort: str, body: Term) -> Term:
    return variable(f"#{body.height + 1}", sort)


def is_whole(term: Term) -> bool:
    """Whether a term stands by itself, and is not the inside of a binder."""
    return not any(free.data.startswith("#") for free in variables(term))


def bind(op: str, name: Term, body: Term) -> Term:
    """``lambda`` or ``forall`` over the variable ``name``."""
    if name.op != "variable" or not is_whole(body) or not is_whole(name):
        raise Refused("only a variable can be bound, and only in a whole term")
    bound = _bound_name(name.sort, body)
    return make(op, bound, _substituted(body, {name: bound}, {name: bound}))


def definition(name: str, parameters: tuple[Term, ...], body: Term) -> Term:
    """A name for ``body`` as a function of ``parameters``, among which are all of its variables."""
    named = all(each.op == "variable" and is_whole(each) for each in parameters)
    distinct = len(set(parameters)) == len(parameters)
    if not (type(name) is str and named and distinct and variables(body) <= set(parameters)):
        raise Refused(f"the definition of {name} must list each of its variables once")
    if ">" in body.sort or body.op == "definition":
        raise Refused(f"the definition of {name} must take all of its arguments as parameters")
    return _node("definition", "definition", (*parameters, body), name)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Put each value for its variable, all at once. A function's value is a lambda, or another variable."""
    for name, value in values.items():
        if name.op != "variable" or name.sort != value.sort or not is_whole(value):
            raise Refused("a variable can be replaced only by a whole term of its sort")
    return _substituted(term, values, dict(values))


def _substituted(term: Term, values: Mapping[Term, Term], done: dict[Term, Term]) -> Term:
    if term in done or term.free.isdisjoint(values):
        return done.get(term, term)
    # A binder keeps its variable unless a value has binders of its own, and so may change its height.
    if term.op in _BINDERS and (term.args[0] in values or any(value.height for value in values.values())):
        name = fresh(term.args[0].sort, term, *values.values())
        inner = {**values, term.args[0]: name}
        result = bind(term.op, name, _substituted(term.args[1], inner, dict(inner)))
    else:
        args = tuple([_substituted(arg, values, done) for arg in term.args])
        result = applied(*args) if term.op == "apply" else _node(term.op, term.sort, args)
    done[term] = result
    return result


@lru_cache(maxsize=4096)
def opened(binder: Term, name: Term) -> Term:
    """The body of a lambda or a ``forall``, with ``name`` for its variable."""
    return substitute(binder.args[1], {binder.args[0]: name})


def applied(function: Term, *arguments: Term) -> Term:
    if function.op != "lambda":
        return make("apply", function, *arguments)
    names = []
    for _ in arguments:
        names.append(fresh(REAL, function, *arguments))
        function = opened(function, names[-1])
    return called(function, dict(zip(names, arguments, strict=True)))


def called(body: Term, values: Mapping[Term, Term]) -> Term:
    """``body`` at ``values``. It is undefined if one of them is, even one that it does not use."""
    result = substitute(body, values)
    for name, value in values.items():
        if not is_total(value) and not _needs(body, name):
            result = make("strict", value, result)
    return result


def is_total(term: Term) -> bool:
    """Whether the form of a term alone shows that it is defined."""
    if ">" in term.sort or term.sort == TRUTH or term.op in ("variable", "number"):
        return True
    if term.op == "pow":
        base, power = term.args
        return power.op == "number" and power.data.denominator == 1 and power.data >= 0 and is_total(base)
    return term.op in _TOTAL and all(map(is_total, term.args))


def _needs(term: Term, name: Term) -> bool:
    """Whether ``term`` is undefined, or false, whenever what stands for ``name`` is undefined."""
    if name not in term.free or term.op in _STRICT_NOWHERE:
        return term is name
    parts = term.args if term.op == "and" else [arg for arg in term.args if arg.sort != TRUTH]
    return any(_needs(part, name) for part in parts)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each term and its parts, once, parts first. Binders and definitions are not looked into."""
    seen: dict[Term, None] = {}

    def visit(parts: tuple[Term, ...]) -> None:
        for part in parts:
            if part not in seen:
                if part.args and part.op not in ("lambda", "forall", "definition"):
                    visit(part.args)
                seen[part] = None

    visit(terms)
    return iter(seen)


TRUE, FALSE = make("and"), make("or")
