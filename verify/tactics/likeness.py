"""Guessing that two terms are equal, and finding the values that make a pattern a given term."""

import cmath
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from zlib import crc32

from verify.kernel import notation as say
from verify.kernel.terms import REAL, TRUTH, Term, fresh, opened, subterms, variables

OPAQUE = ("apply", "call", "integral", "limit", "derivative")
INDIVISIBLE = ("forall", "mixture", "sums", "weighted")
"""The other things that arithmetic takes whole."""


def atoms(*terms: Term) -> list[Term]:
    """The parts that arithmetic does not look into, other than variables and quantified statements."""
    return list(dict.fromkeys(atom for term in terms for atom in _atoms(term)))


@lru_cache(maxsize=50_000)
def _atoms(term: Term) -> tuple[Term, ...]:
    return tuple(part for part in subterms(term) if part.op in OPAQUE and part.sort in (REAL, TRUTH))


@lru_cache(maxsize=100_000)
def fingerprint(term: Term) -> str:
    """The value at one arbitrary point, with arbitrary functions for whatever is not a formula."""
    value = _value(term, {})
    return f"{value.real:.9e}"


def _scatter(name: str) -> float:
    return 0.31 + 0.6 * crc32(name.encode("utf-8", "replace")) / 2**32


@lru_cache(maxsize=100_000)
def _whole(term: Term) -> complex:
    return _computed(term, {})


def _value(term: Term, bound: Mapping[Term, complex]) -> complex:
    if term in bound:
        return bound[term]
    return _whole(term) if term.free.isdisjoint(bound) else _computed(term, bound)


def _computed(term: Term, bound: Mapping[Term, complex]) -> complex:
    op = term.op
    if op in ("number", "variable", "definition"):
        return float(term.data) if op == "number" and abs(term.data) < 1e300 else _scatter(str(term.data))
    if op in ("lambda", "forall"):
        return _value(term.args[1], {**bound, term.args[0]: _scatter(term.args[0].data)})
    args = [_value(arg, bound) for arg in term.args]
    try:
        match op:
            case "add":
                return sum(args)
            case "mul":
                return math.prod(args)
            case "pow":
                return complex(args[0]) ** args[1]
            case "exp" | "log":
                return getattr(cmath, op)(args[0])
            case "gamma":
                return math.gamma(args[0].real)
            case "erf":
                return math.erf(args[0].real)
            case "pi":
                return math.pi
            case "strict":
                return args[1]
            case "abs":
                args = [abs(args[0])]
    except (ArithmeticError, ValueError):
        pass
    args = sorted(args, key=abs) if op in ("min", "max", "and", "or", "=", "!=") else args
    mixed = (
        math.atan(_scatter(f"{op}{i}") * (arg.real + arg.imag / 3) + i + 1) for i, arg in enumerate(args)
    )
    return _scatter(op) + reduce(lambda so_far, new: (so_far + 0.4) * (2 + math.sin(3 * new)) / 3, mixed, 0.1)


def matches(pattern: Term, target: Term, names: frozenset[Term]) -> dict[Term, Term] | None:
    """Values of ``names`` read off ``target``. Parts that are formulas in them are passed over."""
    if pattern.op != target.op or (pattern.op == "call" and pattern.args[0] is not target.args[0]):
        return None
    if pattern.op == "apply" and pattern.args[0] not in names and pattern.args[0] is not target.args[0]:
        return None
    found: dict[Term, Term] = {}
    for name, value in _read(pattern, target, names, ()):
        found.setdefault(name, value)
    return found


def _read(
    pattern: Term, target: Term, names: frozenset[Term], bound: tuple[Term, ...]
) -> Iterator[tuple[Term, Term]]:
    if pattern.sort != target.sort or names.isdisjoint(variables(pattern)):
        return
    head, rest = (pattern.args[0], pattern.args[1:]) if pattern.op == "apply" else (pattern, ())
    if head in names and (bound or not rest) and set(rest) <= set(bound) and len(set(rest)) == len(rest):
        value = reduce(lambda body, x: say.function(x, body), reversed(rest), target)
        if variables(value).isdisjoint(bound):
            yield head, value
    elif pattern.op == target.op == "lambda":
        x = fresh(REAL, pattern, target)
        yield from _read(opened(pattern, x), opened(target, x), names, (*bound, x))
    elif pattern.op == target.op and len(pattern.args) == len(target.args) and pattern.op != "forall":
        pairs = list(zip(pattern.args, target.args, strict=True))
        if pattern.op not in ("add", "mul", "pow"):
            for mine, theirs in pairs[pattern.op == "apply" :]:
                yield from _read(mine, theirs, names, bound)
