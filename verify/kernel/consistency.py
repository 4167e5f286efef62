"""Three textbook theorems on tests and posteriors, for independent observations from one of a family of laws.

The parameter w is in the set S. The sequence of observations is coded as one number s, whose law is P(w). Its
n-th term X(n, s) has the density h(x, w) against M, and L(n, s, w) is the joint density of its first n terms.
"""

from verify.kernel.laws import M, c, r, x
from verify.kernel.notation import (
    INTEGERS,
    absolute,
    counting,
    each,
    equal,
    exists,
    exp,
    forall,
    function,
    inside,
    integer,
    integral,
    limit,
    log,
    throughout,
    unequal,
    where,
)
from verify.kernel.terms import FUNCTION, MEASURE, Term, make, variable

n, i, s, other, w, w0, w1 = map(variable, ["n", "i", "s", "s_1", "w", "w_0", "w_1"])
X, h, T, u, test, better = (variable(name, "R>R>R") for name in ("X", "h", "T", "u", "test", "better"))
L, S, P = variable("L", "R>R>R>R"), variable("S", "R>P"), variable("P", "R>M")
f, error = variable("f", FUNCTION), variable("error", FUNCTION)
PRIOR, POSTERIOR = variable("Lambda", MEASURE), variable("Lambdahat", "R>R>M")


def _each_n(body: Term) -> Term:
    return forall(n, each(integer(n), n > 0) >> body)


def _each_w(body: Term, name: Term = w) -> Term:
    return forall(name, S(name) >> body)


def _law_on_S(law: Term) -> Term:
    return equal(integral(law, w, 1), 1) & throughout(law, w, S(w))


def _sees_n(statistic: Term) -> Term:
    """At each n it depends on the first n observations alone."""
    agree = throughout(counting(1, n), i, equal(X(i, s), X(i, other)))
    return _each_n(forall(s, forall(other, agree >> equal(statistic(n, s), statistic(n, other)))))


def _is_test(chance: Term) -> Term:
    return _each_n(forall(s, (chance(n, s) >= 0) & (chance(n, s) <= 1))) & _sees_n(chance)


def _power(chance: Term, at: Term) -> Term:
    return integral(P(at), s, chance(n, s))


def _is_consistent(against: Term) -> Term:
    """At w0, and at each w for which ``against`` holds, the test errs with a chance of at most error(n)."""
    return each(
        _is_test(test),
        equal(limit(INTEGERS, n, error(n)), 0),
        _each_n(_power(test, w0) <= error(n)),
        _each_n(_each_w(against >> (_power(test, w) >= 1 - error(n)))),
    )


def _information(at: Term) -> Term:
    return integral(make("weighted", M, function(x, h(x, w0))), x, log(h(x, at)))


# The mean of a product of bounded positive functions of the observations is the product of their means.
_INDEPENDENT = forall(i, forall(x, absolute(u(i, x)) <= 1)) >> equal(
    integral(P(w), s, exp(integral(counting(1, n), i, u(i, X(i, s))))),
    exp(integral(counting(1, n), i, log(integral(M, x, exp(u(i, x)) * h(x, w))))),
)
_SAMPLED = each(
    _each_w(throughout(M, x, h(x, w) >= 0) & equal(integral(M, x, h(x, w)), 1)),
    _each_n(forall(s, inside(X(n, s), M))),
    _each_w(equal(integral(P(w), s, 1), 1)),
    _each_w(_each_n(forall(u, _INDEPENDENT))),
)
_JOINT = each(
    _each_w(forall(s, equal(L(0, s, w), 1))),
    _each_w(forall(s, _each_n(inside(X(n, s), M) >> equal(L(n, s, w), L(n - 1, s, w) * h(X(n, s), w))))),
)
_RISES = ((w < w1) & (T(n, s) <= T(n, other))) >> (
    L(n, s, w1) * L(n, other, w) <= L(n, other, w1) * L(n, s, w)
)
_MONOTONE = _sees_n(T) & _each_w(_each_w(_each_n(forall(s, forall(other, _RISES))), w1))
_EVIDENCE = integral(PRIOR, w, L(n, s, w))
_BAYES = (_EVIDENCE > 0) >> forall(
    f,
    forall(w, absolute(f(w)) <= 1)
    >> equal(integral(POSTERIOR(n, s), w, f(w)) * _EVIDENCE, integral(PRIOR, w, f(w) * L(n, s, w))),
)
_FAR = absolute(w - w0) >= r
_SETTLES = equal(limit(INTEGERS, n, integral(POSTERIOR(n, s), w, where(_FAR, 1, 0))), 0)

THEOREMS: dict[str, tuple[str, Term]] = {
    "Distinct laws have a consistent test": (
        "If the laws of an observation at w0 and at w1 differ, then by the law of large numbers some"
        " test of w0"
        " against w1 errs with chances that tend to 0.",
        each(_SAMPLED, S(w0), S(w1), ~equal(integral(M, x, where(equal(h(x, w0), h(x, w1)), 0, 1)), 0))
        >> exists(test, exists(error, _is_consistent(equal(w, w1)))),
    ),
    "The Neyman-Pearson lemma under a monotone likelihood ratio": (
        "Let the likelihood ratio be monotone in T. For any test of w0 against w1, a one-sided test"
        " on T has no"
        " greater size, and has at least that power at w1 and at each w beyond it.",
        each(_SAMPLED, _JOINT, _MONOTONE, S(w0), S(w1), unequal(w0, w1), _is_test(test))
        >> exists(
            better,
            each(
                _is_test(better),
                _each_n(_power(better, w0) <= _power(test, w0)),
                _each_n(_each_w(((w - w1) * (w1 - w0) >= 0) >> (_power(better, w) >= _power(test, w1)))),
            ),
        ),
    ),
    "Schwartz's theorem": (
        "Schwartz (1965), Theorem 6.1, as Li (1981) quotes it. Let w0 have a uniformly consistent"
        " test against"
        " the w at least r from it, and for each c > 0 let the prior give weight to the w with K(w, w0) >"
        " K(w0, w0) - c. Then the posterior mass at least r from w0 tends to 0 almost surely.",
        each(
            _SAMPLED,
            _JOINT,
            _law_on_S(PRIOR),
            _each_n(forall(s, _law_on_S(POSTERIOR(n, s)))),
            _each_n(forall(s, _BAYES)),
            S(w0),
            r > 0,
            _is_consistent(_FAR),
            forall(
                c,
                (c > 0) >> (integral(PRIOR, w, where(_information(w) > _information(w0) - c, 1, 0)) > 0),
            ),
        )
        >> equal(integral(P(w0), s, where(_SETTLES, 0, 1)), 0),
    ),
}
