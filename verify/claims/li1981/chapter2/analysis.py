"""Li (1981), Chapter II: small facts of analysis that its proofs use without remark."""

from typing import Any

from sympy import Abs, Basic, Eq, Expr, Function, Lambda, Min, Not, Symbol, symbols

from symbolic.symbols import n, x
from verify.claims.li1981.chapter2.model import (
    B,
    L,
    Lambda_,
    Omega,
    close,
    continuous,
    e,
    epsilon,
    f,
    g,
    given,
    in_Omega,
    mu,
    on,
    posterior,
    psi,
    tends,
    u,
    v,
    w,
    w1,
    weighted,
)
from verify.ledger.claim import claim
from verify.tactics.language import (
    All,
    AlongIntegers,
    Counting,
    Exists,
    Finite,
    ForAll,
    FromLeft,
    FromRight,
    IsProbability,
    Lim,
    Mean,
    Same,
    Slope,
)
from verify.tactics.lemmas import Lemma, law
from verify.tactics.proof import Proof

F = Function("F")
i, size = symbols("i p", integer=True, positive=True)
k = Symbol("k", integer=True, nonnegative=True)
TERMS = Counting(1, size)


def summed(term: Expr, count: Expr = size) -> Mean:
    return Mean(term, i, Counting(1, count))


def between(p: Proof, low: Any, middle: Any, high: Any, reason: str = "", by: Any = ()) -> None:
    """Show that a mean is finite, and lies between two finite ones, because its integrand does."""
    parts = {
        name: Lambda(mean.args[1], mean.args[0])
        for name, mean in zip("fgh", (low, middle, high), strict=True)
    }
    for end in (low, high):
        if not end.args[0].has(end.args[1]):
            constant, unit = end.args[0], Lambda(end.args[1], 1)
            terms = {"c1": constant, "f1": unit} if constant != 0 else {}
            p.use(law("linearity", len(terms) // 2, M=end.args[2], g=Lambda(end.args[1], constant), **terms))
    p.use(law("domination", M=middle.args[2], **parts), reason, by=by)


def by_terms(p: Proof, statement: Basic, term: Expr) -> None:
    """Show a statement about the sum of the first k terms at k = p, by adding one term at a time."""
    p.use(law("empty sum", a=1, b=0, f=Lambda(i, term)))
    with p.inducting(given(k <= size, then=statement), k) as q:
        q.use(law("last term", low=1, b=k + 1, f=Lambda(i, term)))
    p.use(q.result.at(size))


@claim(
    "2.12/finite-sum",
    "A sum of p finite terms is finite.",
    given(on(TERMS, i, Finite(f(i))), then=Finite(summed(f(i)))),
    expect="proved",
)
def finite_sum(p: Proof) -> None:
    with p.granting() as q:
        by_terms(q, Finite(summed(f(i), k)), f(i))


@claim("2.12/count", "A sum of p ones is p.", Eq(summed(1), size), expect="proved")
def count_of_terms(p: Proof) -> None:
    by_terms(p, Eq(summed(1, k), k), 1)


@claim(
    "2.12/mean-of-sum",
    "The mean of a sum of p integrable terms is the sum of their means.",
    given(
        on(TERMS, i, Finite(Mean(F(i, x), x, mu))),
        then=Eq(Mean(summed(F(i, x)), x, mu), summed(Mean(F(i, x), x, mu))),
    ),
    expect="proved",
)
def mean_of_sum(p: Proof) -> None:
    with p.granting() as q:
        with q.showing(on(TERMS, i, Finite(Mean(Abs(F(i, x)), x, mu))), i, reason="Each is integrable") as r:
            r.use(law("absolute value", M=mu, f=Lambda(x, F(i, x))))
        q.use(finite_sum.at(f=Lambda(i, Mean(Abs(F(i, x)), x, mu))))
        q.use(law("Fubini", M=TERMS, N=mu, F=Lambda((i, x), F(i, x))), "Fubini")


@claim(
    "2.12/limit-of-sum",
    "If each of p sequences tends to 0, so does their sum.",
    given(on(TERMS, i, tends(F(i, n), 0)), then=tends(summed(F(i, n)), 0)),
    expect="proved",
)
def limit_of_sum(p: Proof) -> None:
    def agree(q: Proof, count: Expr, value: Expr, rule: Lemma) -> None:
        with q.showing(ForAll(n, Same(summed(F(i, n), count), value)), n) as r:
            r.use(rule.at(f=Lambda(i, F(i, n))))
        sequences = {"f": Lambda(n, summed(F(i, n), count)), "g": Lambda(n, value)}
        q.use(law("limits agree", A=AlongIntegers(), d=1, **sequences))

    with p.granting() as q:
        agree(q, 0, 0, law("empty sum", a=1, b=0))
        with q.inducting(given(k <= size, then=tends(summed(F(i, n), k), 0)), k) as r:
            r.have(tends(summed(F(i, n), k) + F(k + 1, n), 0), "Limits add")
            agree(r, k + 1, summed(F(i, n), k) + F(k + 1, n), law("last term", low=1, b=k + 1))
        q.use(r.result.at(size))


@claim(
    "2.3/differentiable",
    "A function that agrees on Omega with a differentiable one is continuous on Omega.",
    given(in_Omega(w, Eq(psi(w), f(w)), Finite(Slope(f(v), v, w))), then=continuous(psi, Omega)),
    expect="proved",
)
def differentiable(p: Proof) -> None:
    with p.granting(w1, epsilon) as q:
        q.use(q.recall(p.formula.args[0]).at(w1))
        q.use(law("differentiable is continuous", f=Lambda(v, f(v)), c=w1))
        reaches, gap = symbols("delta_1:3", positive=True), Abs(f(v) - f(w1))
        for reach, side in zip(reaches, (FromLeft(w1), FromRight(w1)), strict=True):
            q.have(Eq(Lim(gap, v, side), 0), "f is continuous from this side")
            q.obtain(reach, q.use(law("limit is approached", A=side, f=Lambda(v, gap), c=epsilon)))
        with q.showing(close(psi, w1, epsilon, Min(*reaches), Omega), v, reason="Take the nearer") as r:
            r.use(r.recall(p.formula.args[0]).at(v))
            with r.suppose(Eq(v, w1)) as there:
                there.have(Eq(f(v), f(w1)))
            r.have(gap < epsilon, "On either side")
        q.serves(Min(*reaches))


@claim(
    "2.1/posterior",
    "If the likelihood has a positive, finite mean under Lambda, the posterior is a probability law, and its"
    " means are ratios of means under Lambda.",
    given(
        on(Lambda_, w, L(w) >= 0, Finite(f(w))),
        Mean(L(w), w, Lambda_) > 0,
        then=All(
            IsProbability(posterior(L, Lambda_)),
            Same(
                Mean(f(w), w, posterior(L, Lambda_)), Mean(f(w) * L(w), w, Lambda_) / Mean(L(w), w, Lambda_)
            ),
        ),
    ),
    expect="proved",
)
def posterior_means(p: Proof) -> None:
    mass = Mean(L(w), w, Lambda_)
    with p.granting() as q:
        for averaged in (1, f(w)):
            q.use(law("weighted", M=Lambda_, h=Lambda(w, L(w) / mass), f=Lambda(w, averaged)))
            q.use(law("constant factor", M=Lambda_, c=1 / mass, f=Lambda(w, averaged * L(w))))
            q.chain(
                Mean(averaged, w, posterior(L, Lambda_)),
                ("=", Mean(weighted(averaged, L(w) / mass), w, Lambda_), "The posterior's density"),
                ("=", Mean(averaged * L(w) / mass, w, Lambda_), "It is never negative"),
            )


start = Symbol("N", positive=True)


def eventually(statement: Basic) -> ForAll:
    return ForAll(n, given(n > start, then=statement))


@claim(
    "2.3/sequence",
    "A sequence that comes within each epsilon of e, and stays there, tends to e.",
    given(ForAll(epsilon, Exists(start, eventually(Abs(f(n) - e) < epsilon))), then=tends(f(n), e)),
    expect="proved",
)
def sequence_limit(p: Proof) -> None:
    with p.granting() as q:
        rule = law("definition of a limit", A=AlongIntegers(), f=Lambda(n, f(n)), a=e)
        with q.establishing(rule, epsilon) as r:
            r.obtain(start, r.use(r.recall(p.formula.args[0]).at(epsilon)))
            r.serves(start)


_sizes = [Mean(Abs(each(x)), x, mu) for each in (f, g, u)]


@claim(
    "2.7/triangle",
    "The L1 norms of two functions differ by at most that of their difference.",
    given(
        *map(Finite, _sizes),
        on(mu, x, Eq(u(x), f(x) - g(x))),
        then=All(_sizes[0] - _sizes[1] <= _sizes[2], _sizes[1] - _sizes[0] <= _sizes[2]),
    ),
    expect="proved",
)
def triangle(p: Proof) -> None:
    with p.granting() as q:
        for one, other in ((f, g), (g, f)):
            both = Mean(Abs(other(x)) + Abs(u(x)), x, mu)
            q.have(Eq(both, Mean(Abs(other(x)), x, mu) + _sizes[2]))
            q.use(
                law("order", M=mu, f=Lambda(x, Abs(one(x))), g=Lambda(x, both.args[0])),
                "It is so at each point",
            )


@claim(
    "2.16/monotone",
    "If f is between 0 and B g wherever g is finite, the same holds of their means.",
    given(
        B > 0,
        on(mu, x, given(Finite(g(x)), then=All(f(x) >= 0, f(x) <= B * g(x)))),
        Finite(Mean(g(x), x, mu)),
        then=All(Mean(f(x), x, mu) >= 0, Mean(f(x), x, mu) <= B * Mean(g(x), x, mu)),
    ),
    expect="proved",
)
def monotone(p: Proof) -> None:
    with p.granting() as q:
        q.use(law("constant factor", M=mu, c=B, f=Lambda(x, g(x))))
        for part in (f(x), B * g(x) - f(x)):
            q.use(
                law("domination where defined", M=mu, g=Lambda(x, part), h=Lambda(x, B * g(x))), "Domination"
            )
        q.use(
            law("linearity", 2, M=mu, g=Lambda(x, part), c1=B, f1=Lambda(x, g(x)), c2=-1, f2=Lambda(x, f(x)))
        )


@claim(
    "2.16/constant",
    "Under a probability law, a constant passes out of a mean, whether that is finite or not.",
    given(
        IsProbability(mu),
        on(mu, x, Same(f(x), e + g(x))),
        then=Same(Mean(f(x), x, mu), e + Mean(g(x), x, mu)),
    ),
    expect="proved",
)
def shifted(p: Proof) -> None:
    with p.granting() as q:
        q.have(Eq(Mean(e, x, mu), e), "The law has mass 1")
        q.use(law("integrable summand", M=mu, f=Lambda(x, g(x)), g=Lambda(x, e)))
        q.use(law("integrands agree", M=mu, f=Lambda(x, f(x)), g=Lambda(x, g(x) + e)))


@claim(
    "2.16/infinite-constant",
    "Under a probability law, the mean of a constant is that constant, even if it is infinite.",
    given(IsProbability(mu), then=Same(Mean(f(0), x, mu), f(0))),
    expect="proved",
)
def constant_mean(p: Proof) -> None:
    with p.granting() as q:
        with q.suppose(Finite(f(0))) as b:
            b.have(Eq(Mean(f(0), x, mu), f(0)), "The law has mass 1")
        with q.suppose(Not(Finite(f(0)))) as b:
            b.use(law("undefined integrand", M=mu, f=Lambda(x, f(0))), "So is the mean")
