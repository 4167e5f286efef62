"""Shorthand for writing terms, so that the laws read as they do in a book."""

from functools import partial

from verify.kernel.terms import Operand, Term, bind, make

exp, log, gamma, erf, floor = (partial(make, op) for op in ("exp", "log", "gamma", "erf", "floor"))
equal, unequal, same, iff = (partial(make, op) for op in ("=", "!=", "same", "iff"))
defined, integer, inside, near = (partial(make, op) for op in ("defined", "integer", "inside", "near"))
total, product, each, either = (partial(make, op) for op in ("add", "mul", "and", "or"))
absolute, where, end, before = (partial(make, op) for op in ("abs", "if", "end", "before"))
from_right, from_left = partial(make, "from right"), partial(make, "from left")
PI, TOP, BOTTOM, INTEGERS = make("pi"), make("top"), make("bottom"), make("along integers")
function, forall = partial(bind, "lambda"), partial(bind, "forall")


def exists(name: Term, body: Term) -> Term:
    return ~forall(name, ~body)


def integral(measure: Term, name: Term, body: Operand) -> Term:
    return make("integral", measure, function(name, _term(body)))


def limit(approach: Term, name: Term, body: Operand) -> Term:
    return make("limit", approach, function(name, _term(body)))


def derivative(name: Term, body: Term, at: Operand | None = None) -> Term:
    return make("derivative", function(name, body), name if at is None else at)


def throughout(measure: Term, name: Term, body: Term) -> Term:
    """``body`` holds at every point of the measure's carrier."""
    return forall(name, inside(name, measure) >> body)


def as_end(value: Operand) -> Term:
    return value if isinstance(value, Term) and value.sort == "E" else end(value)


def lebesgue(low: Operand, high: Operand) -> Term:
    return make("lebesgue", as_end(low), as_end(high))


def counting(low: Operand, high: Operand) -> Term:
    return make("counting", as_end(low), as_end(high))


def _term(value: Operand) -> Term:
    return make("add", value).args[0]
