"""Textbook theorems, as schemas. A proof that cites one must prove its hypotheses, and is ``reduced``."""

from typing import NamedTuple

from verify.kernel.laws import F, always, c, d, g, h, mean, x, y
from verify.kernel.notation import (
    INTEGERS,
    absolute,
    defined,
    derivative,
    each,
    equal,
    forall,
    integer,
    limit,
    where,
)
from verify.kernel.terms import Term


class Textbook(NamedTuple):
    says: str
    statement: Term


THEOREMS: dict[str, Textbook] = {
    "Differentiation under the integral": Textbook(
        "If F(x, c) is integrable, and near c the slope of F(x, y) in y is at most an integrable h(x) in"
        " size, then the integral of F has the integral of that slope as its derivative at c.",
        each(
            d > 0,
            defined(mean(F(x, c))),
            defined(mean(h(x))),
            always(forall(y, (absolute(y - c) < d) >> (absolute(derivative(y, F(x, y))) <= h(x)))),
        )
        >> equal(derivative(y, mean(F(x, y)), c), mean(derivative(y, F(x, y), c))),
    ),
    "Dominated convergence": Textbook(
        "If F(x, n) tends to g(x) for almost every x, and is at most an integrable h(x) in size, then its"
        " integral tends to that of g.",
        each(
            defined(mean(h(x))),
            always(forall(y, (integer(y) & (y > d)) >> (absolute(F(x, y)) <= h(x)))),
            equal(mean(where(equal(limit(INTEGERS, y, F(x, y)), g(x)), 0, 1)), 0),
        )
        >> equal(limit(INTEGERS, y, mean(F(x, y))), mean(g(x))),
    ),
}
