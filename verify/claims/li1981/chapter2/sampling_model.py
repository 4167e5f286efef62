"""The definitions for Theorem 2.4 of Li (1981): a sequence of observations, its tests, and its posteriors."""

from sympy import Abs, Add, Eq, Expr, Function, Mul, Symbol, exp, log

from symbolic.symbols import n, x
from verify.claims.li1981.chapter2.analysis import i, summed
from verify.claims.li1981.chapter2.bounded_loss import TRUE_W
from verify.claims.li1981.chapter2.model import (
    L,
    Lambda_,
    Omega,
    X,
    condition,
    continuous,
    delta,
    f,
    g,
    given,
    h,
    in_Omega,
    indicator,
    law_on,
    marginal,
    mu,
    on,
    posteriors,
    random_laws,
    s,
    t,
    tends,
    u,
    v,
    w,
    w0,
    w1,
)
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    Counting,
    ForAll,
    Inside,
    IsProbability,
    Mean,
    Measure,
    Member,
)
from verify.tactics.quantities import define

T, test, chance = Function("T"), Function("test"), Function("error")
s1 = Symbol("s_1", real=True)
laws_of_s, true_law_of_s = Measure("P", w), Measure("P", w0)


def _product(first: Expr, second: Expr) -> Expr:
    return Mul(first, second, evaluate=False)


are_densities = condition(
    "marginals",
    [h(x, w), mu, Omega],
    in_Omega(w, on(mu, x, h(x, w) >= 0), Eq(Mean(h(x, w), x, mu), 1)),
    "For each w in Omega, h(x, w) is a probability density against mu.",
)
is_sampled = condition(
    "sampled",
    [h(x, w), mu, Omega, laws_of_s, X(n, s)],
    All(
        are_densities(h, mu, Omega),
        ForAll(n, ForAll(s, Inside(X(n, s), mu))),
        in_Omega(w, IsProbability(laws_of_s)),
        in_Omega(
            w,
            ForAll(
                n,
                ForAll(
                    u(i, x),
                    given(
                        ForAll(v, ForAll(x, Abs(u(v, x)) <= 1)),
                        then=Eq(
                            Mean(exp(summed(u(i, X(i, s)), n)), s, laws_of_s),
                            exp(summed(log(Mean(_product(exp(u(i, x)), h(x, w)), x, mu)), n)),
                        ),
                    ),
                ),
            ),
        ),
    ),
    "Under P(w) the observations X(n, s) are independent, each with the density h(x, w): the mean of"
    " a product"
    " of bounded functions of them is the product of the means.",
)
_one_more = Eq(L(n, s, w), _product(L(Add(n, -1, evaluate=False), s, w), h(X(n, s), w)))
is_joint = condition(
    "joint density",
    [L(n, s, w), h(x, w), mu, Omega, X(n, s)],
    All(
        in_Omega(w, ForAll(s, Eq(L(0, s, w), 1))),
        in_Omega(w, ForAll(s, ForAll(n, given(Inside(X(n, s), mu), then=_one_more)))),
    ),
    "L(n, s, w) is the product of the densities of the first n observations.",
)
_evidence = Mean(L(n, s, w), w, Lambda_)
is_posterior = condition(
    "posteriors",
    [posteriors, Lambda_, L(n, s, w), Omega],
    All(
        law_on(Lambda_, Omega),
        random_laws(posteriors, Omega),
        ForAll(
            n,
            ForAll(
                s,
                given(
                    _evidence > 0,
                    then=ForAll(
                        u(w),
                        given(
                            ForAll(w, Abs(u(w)) <= 1),
                            then=Eq(
                                _product(Mean(u(w), w, posteriors), _evidence),
                                Mean(_product(u(w), L(n, s, w)), w, Lambda_),
                            ),
                        ),
                    ),
                ),
            ),
        ),
    ),
    "Lambda is a law on Omega, and these are its posteriors given the first n observations, by"
    " Bayes's theorem"
    " wherever that applies.",
    shown=1,
)
in_support = condition(
    "in the support",
    [w0, Lambda_, Omega],
    All(TRUE_W, ForAll(delta, Mean(indicator(Abs(w - w0) < delta), w, Lambda_) > 0)),
    "w0 is in Omega, and Lambda gives weight to each neighbourhood of it.",
    shown=1,
)

sees_n = condition(
    "statistic",
    [T(n, s), X(n, s)],
    ForAll(
        n,
        ForAll(
            s, ForAll(s1, given(on(Counting(1, n), v, Eq(X(v, s), X(v, s1))), then=Eq(T(n, s), T(n, s1))))
        ),
    ),
    "At each n it depends on the first n observations alone.",
    shown=1,
)
is_test = condition(
    "test",
    [test(n, s), X(n, s)],
    All(ForAll(n, ForAll(s, All(test(n, s) >= 0, test(n, s) <= 1))), sees_n(test, X)),
    "It is the chance of rejecting w0, given the first n observations.",
    shown=1,
)


def power(of: Expr, at: Expr) -> Mean:
    return Mean(of, s, Measure("P", at))


is_consistent = condition(
    "consistent",
    [test(n, s), chance(n), Member("A", w), w0, laws_of_s, X(n, s), Omega],
    All(
        is_test(test, X),
        tends(chance(n), 0),
        ForAll(n, power(test(n, s), w0) <= chance(n)),
        ForAll(n, in_Omega(w, given(Member("A", w), then=power(test(n, s), w) >= 1 - chance(n)))),
    ),
    "The test of w0 is uniformly consistent against the set A: at w0 and throughout A it errs with a"
    " chance of at"
    " most error(n), which tends to 0.",
    shown=3,
)
_rises = given(
    w < w1,
    T(n, s) <= T(n, s1),
    then=_product(L(n, s, w1), L(n, s1, w)) <= _product(L(n, s1, w1), L(n, s, w)),
)
is_monotone = condition(
    "monotone likelihood ratio",
    [T(n, s), L(n, s, w), Omega, X(n, s)],
    All(sees_n(T, X), in_Omega(w, in_Omega(w1, ForAll(n, ForAll(s, ForAll(s1, _rises)))))),
    "For each n and each w < w_1, the ratio of the joint densities at w_1 and at w rises with the"
    " statistic T.",
    shown=1,
)
is_interval = condition(
    "interval",
    [Omega],
    in_Omega(w, in_Omega(w1, ForAll(v, given(w <= v, v <= w1, then=Member("Omega", v))))),
    "Omega is an interval.",
)
is_identifiable = condition(
    "identifiable",
    [h(x, w), mu, Omega],
    in_Omega(w, in_Omega(w1, given(AlmostEverywhere(Eq(h(x, w), h(x, w1)), x, mu), then=Eq(w, w1)))),
    "Distinct values of w give distinct marginals.",
)
K = define(
    "K",
    [w, w0, h(x, w), mu],
    Mean(log(h(x, w)), x, marginal(h(x, w0))),
    implicit=[h(x, w), mu],
    says="The Kullback-Leibler information number (2.18): the mean of log h(X, w) when w0 is true.",
)
is_exponential = condition(
    "exponential family",
    [h(x, w), f(w), g(w), t(x), u(x), mu, Omega],
    All(
        in_Omega(w, on(mu, x, Eq(h(x, w), f(w) * exp(g(w) * t(x)) * u(x)), f(w) > 0, u(x) >= 0)),
        in_Omega(w, in_Omega(w1, given(w < w1, then=g(w) <= g(w1)))),
    ),
    "The marginals have the form (2.19), h(x, w) = f(w) exp(g(w) t(x)) u(x), where g rises.",
    shown=5,
)
SAMPLED, JOINT = is_sampled(h, mu, Omega, laws_of_s, X), is_joint(L, h, mu, Omega, X)
is_regular = condition(
    "regular",
    [h(x, w), mu, Omega, T(n, s), L(n, s, w), X(n, s)],
    All(
        is_interval(Omega),
        is_identifiable(h, mu, Omega),
        in_Omega(w0, continuous(K(w, w0, h, mu), Omega)),
        given(ForAll(n, ForAll(s, Inside(X(n, s), mu))), JOINT, then=is_monotone(T, L, Omega, X)),
    ),
    "The hypotheses of Theorem 2.4: Omega is an interval, the marginals are identifiable, K is finite and"
    " continuous, and the joint density has a monotone likelihood ratio in T.",
    shown=4,
)
REGULAR = is_regular(h, mu, Omega, T, L, X)
