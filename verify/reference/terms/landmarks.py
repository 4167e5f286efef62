"""Where an integrand may have a peak, a pole, a kink or a jump, as far as its form shows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from verify.kernel import notation as say
from verify.kernel.terms import Refused, Term, make, subterms, variables
from verify.reference.terms.preparation import ONE, coefficients, parts

_MOST_BRANCHES = 16


class Shape(NamedTuple):
    """A polynomial of degree 1 or 2, near whose ``vertex`` or ``roots`` the integrand may change quickly.

    One with no coefficients stands for a kink or a jump whose place cannot be found.
    """

    coefficients: tuple[Term, ...]
    vertex: bool = False
    roots: bool = False


@lru_cache(maxsize=1024)
def shapes(body: Term, x: Term) -> tuple[Shape, ...]:
    return tuple(dict.fromkeys(_shapes(body, x, frozenset())))


def _shapes(body: Term, x: Term, inner: frozenset[Term]) -> Iterator[Shape]:
    """``inner`` are the variables of integrals inside the integrand, which smooth what depends on them."""
    for term in subterms(body):
        op, args = term.op, term.args
        if x not in term.free:
            continue
        if op == "lambda":
            name, inside = parts(term)
            yield from _shapes(inside, x, inner | {name})
        elif not inner.isdisjoint(term.free):
            continue
        elif op in ("=", "!=", "<", "<=", "min", "max", "abs"):
            yield from _zeros(args[0] if op == "abs" else args[0] - args[1], x)
        elif op in ("floor", "integer"):
            yield Shape(())
        elif op in ("log", "erf", "exp", "pow") and coefficients(term, x) is None:
            found = coefficients(args[0], x) or ()
            yield from [Shape(found, vertex=True, roots=op != "exp")] if 1 < len(found) <= 3 else []


def _zeros(term: Term, x: Term) -> Iterator[Shape]:
    """Where a function that is rational between its own kinks may change sign."""
    try:
        branches = list(islice(_branches(term, x), _MOST_BRANCHES + 1))
        found = [coefficients(_fraction(branch, x)[0], x) for branch in branches[:_MOST_BRANCHES]]
    except Refused:
        branches, found = [], [None]
    for each in found + [None] * (len(branches) > _MOST_BRANCHES):
        if each is None or len(each) > 1:
            yield Shape(each, roots=True) if each and len(each) <= 3 else Shape(())


def _branches(term: Term, x: Term) -> Iterator[Term]:
    """The formulas that a term may equal, whichever way each choice in it goes."""
    if x not in term.free or term.op not in ("add", "mul", "pow", "min", "max", "abs", "if", "strict"):
        yield term
    elif term.op in ("add", "mul", "pow"):
        choices = [list(islice(_branches(arg, x), _MOST_BRANCHES + 1)) for arg in term.args]
        yield from (make(term.op, *chosen) for chosen in product(*choices))
    else:
        args = (term.args[0], -term.args[0]) if term.op == "abs" else term.args
        for arg in args[term.op in ("if", "strict") :]:
            yield from _branches(arg, x)


def _fraction(term: Term, x: Term) -> tuple[Term, Term]:
    """A numerator and a denominator, which are polynomials in x if the term is rational in it."""
    if x not in variables(term) or coefficients(term, x):
        return term, ONE
    if term.op == "pow" and term.args[1].op == "number" and term.args[1].data.denominator == 1:
        top, bottom = (part ** abs(term.args[1].data) for part in _fraction(term.args[0], x))
        return (top, bottom) if term.args[1].data > 0 else (bottom, top)
    if term.op not in ("add", "mul"):
        return term, ONE
    tops, bottoms = zip(*(_fraction(arg, x) for arg in term.args), strict=True)
    if term.op == "mul":
        return say.product(*tops), say.product(*bottoms)
    distinct = list(dict.fromkeys(bottoms))
    scaled = [
        say.product(top, *(d for d in distinct if d is not own))
        for top, own in zip(tops, bottoms, strict=True)
    ]
    return say.total(*scaled), say.product(*distinct)
