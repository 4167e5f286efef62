"""Textbook theorems, as schemas. A proof that cites one must prove its hypotheses, and is ``reduced``."""

from typing import NamedTuple

from verify.kernel import consistency, shrinkage
from verify.kernel.laws import (
    HALF_LINE,
    F,
    P,
    a,
    always,
    b,
    c,
    d,
    f,
    g,
    h,
    k,
    lim,
    mean,
    r,
    x,
    y,
)
from verify.kernel.notation import (
    INTEGERS,
    TOP,
    absolute,
    defined,
    derivative,
    each,
    end,
    equal,
    exists,
    forall,
    from_left,
    from_right,
    function,
    integer,
    lebesgue,
    limit,
    same,
    where,
)
from verify.kernel.terms import FUNCTION, Term, make, variable


class Textbook(NamedTuple):
    says: str
    statement: Term


_WITH_DENSITY = make("weighted", HALF_LINE, function(x, f(x)))
_EVENT, _SET = variable("E", "R>R>P"), variable("S", "R>P")


def _almost_always(statement: Term) -> Term:
    return equal(mean(where(statement, 0, 1)), 0)


def _small_near(size: Term) -> Term:
    """``size``, a function of y, tends to 0 as y tends to c within the set S."""
    nearby = forall(y, _SET(y) >> ((absolute(y - c) < d) >> (size < r)))
    return forall(r, (r > 0) >> exists(d, (d > 0) & nearby))


_RATE = variable("rate", FUNCTION)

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
    "Integration by parts": Textbook(
        "On (0, oo), let f be an indefinite integral of h, and g be twice differentiable. If g h + g' f is"
        " integrable, then its integral is the difference of the limits of f g at the two ends.",
        each(
            forall(c, forall(d, ((c > 0) & (c < d)) >> equal(f(d) - f(c), mean(h(x), lebesgue(c, d))))),
            always(equal(derivative(x, g(x)), _RATE(x)) & defined(derivative(x, _RATE(x))), HALF_LINE),
            defined(mean(g(x) * h(x) + _RATE(x) * f(x), HALF_LINE)),
            equal(lim(f(x) * g(x), from_right(end(0))), a),
            equal(lim(f(x) * g(x), from_left(TOP)), b),
        )
        >> equal(mean(g(x) * h(x) + _RATE(x) * f(x), HALF_LINE), b - a),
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
    "Countable additivity": Textbook(
        "If each of a sequence of events E holds almost everywhere, so does whatever follows from them all.",
        each(
            forall(k, (integer(k) & (k > 0)) >> _almost_always(_EVENT(k, x))),
            forall(x, forall(k, (integer(k) & (k > 0)) >> _EVENT(k, x)) >> P(x)),
        )
        >> _almost_always(P(x)),
    ),
    "Scheffé's lemma": Textbook(
        "If probability densities F(x, y) tend to the density F(x, c) at each x, as y tends to c within a set"
        " S, then they tend to it in L1.",
        each(
            _SET(c),
            forall(y, _SET(y) >> (always(F(x, y) >= 0) & equal(mean(F(x, y)), 1))),
            always(_small_near(absolute(F(x, y) - F(x, c)))),
        )
        >> _small_near(mean(absolute(F(x, y) - F(x, c)))),
    ),
    "Stein's lemma": Textbook(
        "Let X be normal about theta in k dimensions, with unit variances, so that S = |X|^2 has the"
        " noncentral chi-square density f. Let g have the derivative h on (0, oo), or be an indefinite"
        " integral of h. Let S g^2, g and S h have finite means when S/2 is central chi-square, and hence"
        " under f. Then the mean of |(1 - g(S)) X - theta|^2 is k plus that of S g^2 - 2 k g - 4 S h.",
        each(
            integer(k),
            k >= 2,
            always(same(f(x), shrinkage.NONCENTRAL_DENSITY), HALF_LINE),
            shrinkage.HAS_SLOPE | shrinkage.IS_PRIMITIVE,
            shrinkage.SURE_IS_FINITE,
        )
        >> each(
            equal(mean(1, _WITH_DENSITY), 1),
            always(f(x) > 0, HALF_LINE),
            equal(shrinkage.TOTAL_RISK, k + mean(shrinkage.SURE, _WITH_DENSITY)),
        ),
    ),
}
THEOREMS |= {name: Textbook(*parts) for name, parts in (shrinkage.THEOREMS | consistency.THEOREMS).items()}
