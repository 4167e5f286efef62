"""A term made ready to evaluate: definitions written out, and the means of polynomials taken exactly.

The mean of a polynomial comes from the moments of its law. That is what an exact Gauss rule gives, and it
leaves a polynomial for the next mean out, so a whole nest of them can vanish.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import zip_longest
from math import comb, prod

from verify.kernel import notation as say
from verify.kernel.terms import (
    REAL,
    Refused,
    Term,
    applied,
    bind,
    called,
    fresh,
    make,
    number,
    opened,
    variables,
)
from verify.reference.terms.meanings import admissible

MOST_DEGREE = 16
_STEP = 12_000  # the work of rebuilding one term
ZERO, ONE = number(0), number(1)
_UNDEFINED = ZERO**-1


@lru_cache(maxsize=4096)
def parts(binder: Term) -> tuple[Term, Term]:
    """A new variable, and the body of a lambda or a ``forall`` in terms of it."""
    name = fresh(binder.args[0].sort, binder)
    return name, opened(binder, name)


class Preparation:
    """``bodies`` gives some definitions another body, in the same parameters, or None to keep them shut."""

    def __init__(self, bodies: Mapping[Term, Term | None], spend: Callable[[int], None]) -> None:
        self._bodies, self._spend = bodies, spend
        self._done: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if term not in self._done:
            self._spend(_STEP * (1 + term.height * term.size // 4 if term.op in ("lambda", "forall") else 1))
            self._done[term] = self._prepared(term)
        return self._done[term]

    def _prepared(self, term: Term) -> Term:
        if not term.args or term.op == "definition":
            return term
        if term.op in ("lambda", "forall"):
            name, body = parts(term)
            return bind(term.op, name, self(body))
        args = [self(arg) for arg in term.args]
        if term.op == "call":
            *parameters, body = args[0].args
            if (chosen := self._bodies.get(args[0], body)) is not None:
                written = called(self(chosen), dict(zip(parameters, args[1:], strict=True)))
                return written if all(each.sort == REAL for each in parameters) else self(written)
        if term.op == "integral":
            return self._mean(args[0], *parts(args[1]))
        return make(term.op, *args)

    def _mean(self, measure: Term, x: Term, body: Term) -> Term:
        match measure.op, measure.args:
            case "strict", (needed, inner):
                return make("strict", needed, self._mean(inner, x, body))
            case "weighted", (base, weight):
                density = self(applied(weight, x))
                return self._mean(base, x, make("strict", density ** Fraction(1, 2), body * density))
            case "mixture", (base, laws):
                y, law = parts(laws)
                return self._mean(base, y, self._mean(law, x, body))
        with suppress(Refused):  # the sum may be too large a term
            found = coefficients(body, x) or ()
            if found and (moments := self._moments(measure, len(found))):
                value = say.total(*(c * moment for c, moment in zip(found, moments, strict=True)))
                for needed in [arg for arg in measure.args if arg.sort == REAL]:
                    value = make("strict", needed, value)
                return say.where(admissible(measure), value, _UNDEFINED)
        if measure.op == "sums" and (named := _law_of_sum(*measure.args)) is not None:
            count = measure.args[0]
            several = say.where(admissible(measure), say.integral(named, x, body), _UNDEFINED)
            return say.where(say.equal(count, 0), self(applied(say.function(x, body), ZERO)), several)
        return say.integral(measure, x, body)

    def _moments(self, measure: Term, count: int) -> list[Term] | None:
        """The first raw moments, from the zeroth on."""
        a, b, *_ = (*measure.args, ONE, ONE)
        orders = range(count)
        match measure.op:
            case "normal":
                return [
                    say.total(
                        *(
                            comb(j, i) * prod(range(1, i, 2)) * a ** (j - i) * b ** (i // 2)
                            for i in range(0, j + 1, 2)
                        )
                    )
                    for j in orders
                ]
            case "gamma law":
                return [_stepping(a, 1, j) / b**j for j in orders]
            case "beta law":
                return [_stepping(a, 1, j) / _stepping(a + b, 1, j) for j in orders]
            case "poisson" | "binomial":
                falling = [a**i if measure.op == "poisson" else _stepping(a, -1, i) * b**i for i in orders]
                return [say.total(*(_stirling(j, i) * falling[i] for i in range(j + 1))) for j in orders]
            case "lebesgue" if a.op == b.op == "end":
                low, high = a.args[0], make("max", a.args[0], b.args[0])
                return [(high ** (j + 1) - low ** (j + 1)) / (j + 1) for j in orders]
            case "sums" if b.op in ("normal", "gamma law", "beta law", "poisson", "binomial"):
                x, draw = parts(measure.args[2])
                single = [self._mean(b, x, draw**j) for j in orders]
                found = [single[0]]
                for j in orders[1:]:  # Miller's recurrence for a power of the moment series
                    weights = [a * comb(j - 1, i - 1) - comb(j - 1, i) for i in range(1, j + 1)]
                    found.append(say.total(*(c * single[i] * found[j - i] for i, c in enumerate(weights, 1))))
                return found
        return None


def _law_of_sum(count: Term, law: Term, function: Term) -> Term | None:
    """For one draw or more, where that is a named law."""
    x, draw = parts(function)
    if law.op == "normal" and law.args[0] is ZERO and draw is x**2:
        return make("gamma law", count / 2, 1 / (2 * law.args[1]))
    scaled = {"normal": 2, "gamma law": 1, "poisson": 1, "binomial": 1}.get(law.op)
    if draw is x and scaled:
        return make(law.op, *(count * arg for arg in law.args[:scaled]), *law.args[scaled:])
    return None


def _stepping(start: Term, step: int, count: int) -> Term:
    """A rising or a falling factorial."""
    return say.product(*(start + step * i for i in range(count)))


@cache
def _stirling(j: int, i: int) -> int:
    return int(j == i) if 0 in (j, i) else i * _stirling(j - 1, i) + _stirling(j - 1, i - 1)


@lru_cache(maxsize=4096)
def coefficients(term: Term, x: Term) -> tuple[Term, ...] | None:
    """Those of a polynomial in x, constant first; None if its form is not that of one of modest degree.

    Nothing is cancelled, so that a coefficient is undefined wherever the polynomial is.
    """
    if x not in variables(term):
        return (term,)
    if term is x:
        return (ZERO, ONE)
    factors = term.args
    if term.op == "pow" and term.args[1].op == "number" and term.args[1].data in range(MOST_DEGREE + 1):
        factors = (term.args[0],) * int(term.args[1].data) or (make("strict", term.args[0], 1),)
    elif term.op == "if" and x not in variables(term.args[0]):
        factors = term.args[1:]
    elif term.op not in ("add", "mul", "strict") or term.args[0].sort != REAL:
        return None
    found = [part for factor in factors if (part := coefficients(factor, x))]
    if len(found) < len(factors):
        return None
    columns = list(zip_longest(*found, fillvalue=ZERO))
    if term.op == "add":
        return tuple(_sum(*column) for column in columns)
    if term.op == "if":
        return tuple(say.where(term.args[0], *column) for column in columns)
    if term.op == "strict":
        return (make("strict", _sum(*found[0]), found[1][0]), *found[1][1:])
    if sum(len(each) - 1 for each in found) > MOST_DEGREE:
        return None
    result = found[0]
    for other in found[1:]:
        result = tuple(
            _sum(*(_product(c, other[j - i]) for i, c in enumerate(result) if 0 <= j - i < len(other)))
            for j in range(len(result) + len(other) - 1)
        )
    return result


def _sum(*terms: Term) -> Term:
    kept = [term for term in terms if term is not ZERO] or [ZERO]
    return kept[0] if len(kept) == 1 else say.total(*kept)


def _product(first: Term, second: Term) -> Term:
    if first.op == second.op == "number":
        return number(first.data * second.data)
    return second if first is ONE else first if second is ONE else first * second
