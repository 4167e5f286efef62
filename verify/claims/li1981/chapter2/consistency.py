"""Li (1981), Chapter II: when the posterior of w is consistent."""

from typing import Any

from sympy import Abs, Basic, Eq, Expr, Function, Lambda, Max, Not, Symbol, exp, log, true

from symbolic.symbols import n, x
from verify.claims.li1981.chapter2.analysis import between, finite_sum, i, k, summed
from verify.claims.li1981.chapter2.bounded_loss import TRUE_W
from verify.claims.li1981.chapter2.model import (
    L,
    Lambda_,
    Omega,
    X,
    condition_A,
    delta,
    epsilon,
    f,
    g,
    given,
    h,
    in_Omega,
    indicator,
    mu,
    on,
    parts_of,
    posteriors,
    radius,
    s,
    t,
    u,
    w,
    w0,
    w1,
    weighted,
)
from verify.claims.li1981.chapter2.sampling_model import (
    JOINT,
    REGULAR,
    SAMPLED,
    K,
    T,
    are_densities,
    chance,
    in_support,
    is_consistent,
    is_exponential,
    is_identifiable,
    is_interval,
    is_joint,
    is_monotone,
    is_posterior,
    is_regular,
    is_sampled,
    laws_of_s,
    power,
    s1,
    sees_n,
    test,
    true_law_of_s,
)
from verify.kernel.theorems import THEOREMS
from verify.ledger.claim import claim, definition, unchecked
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    Counting,
    Exists,
    Finite,
    ForAll,
    Inside,
    Mean,
    Member,
    Same,
)
from verify.tactics.lemmas import law, theorem
from verify.tactics.proof import Proof

schwartz = unchecked(
    "theorem-6.1",
    THEOREMS["Schwartz's theorem"].says,
    why="It is cited from Schwartz (1965), and not proved in the thesis. What uses it is at best reduced.",
    reading="partial",
)

information = definition(
    "2.18",
    "K(w, w0) is the mean of log h(X|w) when w0 is true. The Kullback-Leibler divergence is K(w0, w0) - "
    "K(w, w0).",
    Eq(K(w, w0, h, mu), K.body, evaluate=False),
    reading="partial",
    note="The scan has lost the logarithm, which is reconstructed: Schwartz's theorem needs it.",
)

_at_w, _at_w0 = K(w, w0, h, mu), K(w0, w0, h, mu)


@claim(
    "2.18/gibbs",
    "Gibbs' inequality: where both are finite, K(w, w0) is never above K(w0, w0).",
    given(are_densities(h, mu, Omega), Omega, TRUE_W, Finite(_at_w), Finite(_at_w0), then=_at_w <= _at_w0),
    expect="proved",
    examples=[
        {
            h(x, w): Lambda((x, w), exp(w * x) / (1 + exp(w))),
            mu: Counting(0, 1),
            Omega: Lambda(w, true),
        }
    ],
)
def gibbs(p: Proof) -> None:
    other, own = (weighted(log(h(x, at)), h(x, w0)) for at in (w, w0))
    most = own + h(x, w) - h(x, w0)
    with p.granting() as q:
        for at in (w0, w):
            q.use(q.recall(are_densities(h, mu, Omega)).at(at))
        for at, integrand in ((w, other), (w0, own)):
            q.use(law("weighted", M=mu, h=Lambda(x, h(x, w0)), f=Lambda(x, log(h(x, at)))))
            q.have(Eq(K(at, w0, h, mu), Mean(integrand, x, mu)), "(2.18)", by=K)
        terms = {"f1": Lambda(x, own), "f2": Lambda(x, h(x, w)), "f3": Lambda(x, h(x, w0))}
        q.use(
            law("linearity", 3, M=mu, g=Lambda(x, most), c1=1, c2=1, c3=-1, **terms),
            "Each density has mass 1",
        )
        with q.establishing(law("order", M=mu, f=Lambda(x, other), g=Lambda(x, most)), x) as b:
            tangent = law("log is below its tangent", a=h(x, w) / h(x, w0))
            with b.suppose(h(x, w0) > 0, h(x, w) > 0) as c:
                c.have(other <= most, "log u is at most u - 1", by=c.quote(tangent))


def total_of(statistic: Expr, count: Expr = n) -> Expr:
    """The sum of a function of x over the first observations."""
    return summed(statistic.subs(x, X(i, s)), count)


@claim(
    "2.19",
    "If h(x|w) = c(w) exp(Q(w) T(x)) b(x) with Q monotone, the joint density has a monotone likelihood "
    "ratio in the sum of the T(x_i), for every n.",
    given(
        is_exponential(h, f, g, t, u, mu, Omega),
        on(mu, x, Finite(t(x))),
        ForAll(n, ForAll(s, Inside(X(n, s), mu))),
        JOINT,
        then=is_monotone(total_of(t(x)), L, Omega, X),
    ),
    expect="proved",
    note="If Q falls, change the signs of Q and T.",
)
def exponential_family(p: Proof) -> None:
    def tilt(count: Expr, sample: Symbol) -> Expr:
        return (g(w1) - g(w)) * total_of(t(x), count).subs(s, sample)

    def ratios(count: Expr) -> Basic:
        first, second = L(count, s, w1) * L(count, s1, w), L(count, s1, w1) * L(count, s, w)
        return All(second >= 0, Eq(first, second * exp(tilt(count, s) - tilt(count, s1))))

    term = Lambda(i, t(X(i, s)))
    with p.granting() as q:
        form, observed = q.recall(is_exponential.body.args[0]), q.recall(p.formula.args[0].args[2])
        monotone = is_monotone.body.replace(T, Lambda((n, s), total_of(t(x))))
        with q.showing(monotone.args[0], n, s, s1) as b:
            with b.establishing(finite_sum.at(p=n, f=term), i) as c:
                c.use(observed.at(i, s))
            with b.establishing(
                law("integrands agree", M=Counting(1, n), f=term, g=term.subs(s, s1)), i
            ) as c:
                c.have(Eq(X(i, s), X(i, s1)))
        every_n = ForAll(k, ratios(k))
        with q.showing(in_Omega(w, in_Omega(w1, ForAll(s, ForAll(s1, every_n)))), w, w1, s, s1) as b:
            for sample in (s, s1):
                b.use(law("empty sum", a=1, b=0, f=term.subs(s, sample)))
            for at in (w, w1):
                b.use(observed.at(1, s))
                b.use(form.at(at, X(1, s)))
            with b.inducting(ratios(k), k) as c:
                for sample in (s, s1):
                    c.use(observed.at(k + 1, sample))
                    c.use(law("last term", low=1, b=k + 1, f=term.subs(s, sample)))
                    for at in (w, w1):
                        c.use(form.at(at, X(k + 1, sample)))
                        c.use(c.recall(is_joint.body.args[1]).at(at, sample, k + 1))
        with q.showing(monotone.args[1], w, w1, n, s, s1, reason="The ratio rises with the sum") as c:
            c.use(c.recall(is_exponential.body.args[1]).at(w, w1))
            c.use(b.result.at(w, w1, s, s1, n))
            c.quote(law("exp is above its tangent", a=tilt(n, s1) - tilt(n, s)))


_FAMILY = {"M": mu, "S": Lambda(w, Omega)}
_MODEL = (SAMPLED, JOINT, REGULAR, TRUE_W)
side = Symbol("sigma", real=True)


def separates(against: Basic, by: Any = test, error: Any = chance) -> Basic:
    return is_consistent(by, error, against, w0, laws_of_s, X, Omega)


def has_test(against: Basic) -> Exists:
    return Exists(test(n, s), Exists(chance(n), separates(against)))


@claim(
    "theorem-2.4/one-side",
    "On either side of w0, there is a uniformly consistent test against the w that are at least rho from it.",
    given(*_MODEL, Eq(side**2, 1), then=has_test(side * (w - w0) >= radius)),
    expect="reduced",
)
def one_sided_test(p: Proof) -> None:
    edge, beyond = w0 + side * radius, side * (w - w0) >= radius
    first, better, bound = Function("first")(n, s), Function("better")(n, s), Function("bound")(n)
    with p.granting() as q:
        with q.showing(
            given(Member("Omega", edge), then=has_test(beyond)), reason="If Omega reaches so far"
        ) as b:
            with b.suppose(AlmostEverywhere(Eq(h(x, w0), h(x, edge)), x, mu)) as c:
                c.use(c.recall(is_identifiable(h, mu, Omega)).at(w0, edge), "The laws there and at w0 differ")
            simple = b.use(
                theorem("Distinct laws have a consistent test", w_1=edge, **_FAMILY),
                "The law of large numbers gives a consistent test against the point at rho",
            )
            b.obtain(bound, b.obtain(first, simple))
            b.use(b.recall(is_regular.body.args[3]))
            lemma = "The Neyman-Pearson lemma under a monotone likelihood ratio"
            b.obtain(
                better,
                b.use(
                    theorem(lemma, w_1=edge, test=Lambda((n, s), first), **_FAMILY),
                    "By Neyman and Pearson, a one-sided test does as well there and beyond",
                ),
            )
            b.serves(Lambda((n, s), better), Lambda(n, bound))
        with q.showing(
            given(Not(Member("Omega", edge)), then=has_test(beyond)), reason="If it does not"
        ) as b:
            with b.showing(parts_of(separates(beyond, 0, 0))[3], n, w) as c:
                for sign, ends in ((1, (w0, w)), (-1, (w, w0))):
                    with c.suppose(Eq(side, sign)) as case:
                        inside = case.use(case.recall(is_interval(Omega)).at(*ends, edge))
                        case.have(Not(beyond), "An interval has nothing beyond", by=inside)
            b.use(law("linearity", 0, M=true_law_of_s, g=Lambda(s, 0)))
            b.serves(Lambda((n, s), 0), Lambda(n, 0), reason="So never reject")


@claim(
    "theorem-2.4/test",
    "There is a uniformly consistent test of w0 against the w that are at least rho from it.",
    given(*_MODEL, then=has_test(Abs(w - w0) >= radius)),
    expect="reduced",
)
def two_sided_test(p: Proof) -> None:
    tests = [Function(name)(n, s) for name in ("above", "below")]
    errors = [Function(f"error_{j}")(n) for j in (1, 2)]
    either = Max(*tests)
    with p.granting() as q:
        for sign, one, error in zip((1, -1), tests, errors, strict=True):
            q.obtain(
                error, q.obtain(one, q.use(one_sided_test.at(sigma=sign), "There is a test for this side"))
            )
        bounds = [power(either, w) >= power(one, w) for one in tests]
        combined = All(*bounds, power(either, w) <= sum(power(one, w) for one in tests))
        with q.showing(in_Omega(w, ForAll(n, combined)), w, n, reason="Reject if either does") as b:
            for one in tests:
                between(b, power(0, w), power(one, w), power(1, w))
            terms = {f"f{j}": Lambda(s, one) for j, one in enumerate(tests, 1)}
            b.use(law("linearity", 2, M=laws_of_s, g=Lambda(s, sum(tests)), c1=1, c2=1, **terms))
            for one in tests:
                between(b, power(one, w), power(either, w), power(sum(tests), w))
        for error, one in zip(errors, tests, strict=True):
            with q.showing(ForAll(n, error >= 0), n) as b:
                between(b, power(0, w0), power(one, w0), power(1, w0))
                b.use(b.recall(power(one, w0) <= error))
        with q.showing(sees_n(either, X), n, s, s1) as b:
            for one in tests:
                b.use(b.recall(sees_n(one, X)).at(n, s, s1))
        q.serves(Lambda((n, s), either), Lambda(n, sum(errors)))


LEARNING = All(SAMPLED, JOINT, in_support(w0, Lambda_, Omega))


@claim(
    "theorem-2.4",
    "Let Omega be an interval, let the marginals be identifiable, let the joint density have a monotone"
    " likelihood ratio for each n, and let K(w, w0) be finite and continuous in w. Then (A) holds at"
    " every w0 in"
    " the support of Lambda.",
    given(
        REGULAR,
        LEARNING,
        is_posterior(posteriors, Lambda_, L, Omega),
        then=condition_A(posteriors, true_law_of_s, w0),
    ),
    expect="reduced",
    note="The thesis lets Omega be any set of reals, and so stated it is false: see theorem-2.4/gap. "
    "It asks for full support, but its proof needs only w0 to be in the support.",
    main="Theorem 2.4, consistency",
    repaired="Omega must be an interval.",
)
def theorem_2_4(p: Proof) -> None:
    with p.granting(radius) as q:
        q.use(q.recall(is_sampled.body.args[2]).at(w0))
        q.obtain(chance(n), q.obtain(test(n, s), q.use(two_sided_test, "A uniformly consistent test")))
        with q.establishing(
            theorem("Schwartz's theorem", r=radius, **_FAMILY), epsilon, reason="By Schwartz's theorem"
        ) as b:
            b.obtain(delta, b.use(b.recall(is_regular.body.args[2]).at(w0, w0, epsilon), "K is continuous"))
            b.use(b.recall(in_support.body.args[1]).at(delta), "Lambda weights what is near w0")
            near, high = indicator(Abs(w - w0) < delta), indicator(K.body > K.body.subs(w, w0) - epsilon)
            with b.showing(on(Lambda_, w, near <= high, high <= 1), w) as c:
                for at in (w, w0):
                    c.have(Same(K(at, w0, h, mu), K.body.subs(w, at)), by=K)
            between(b, *(Mean(each, w, Lambda_) for each in (near, high, 1)))
