"""Li (1981), Chapter II: the dominated convergence in Theorems 2.2 and 2.3."""

from sympy import Abs, Lambda, Max, Piecewise, Symbol, floor

from symbolic.symbols import n, x
from verify.claims.li1981.chapter2.analysis import (
    TERMS,
    F,
    between,
    eventually,
    i,
    limit_of_sum,
    mean_of_sum,
    monotone,
    sequence_limit,
    start,
    summed,
)
from verify.claims.li1981.chapter2.excess_risk import E, H, W, Z
from verify.claims.li1981.chapter2.model import (
    B,
    P,
    X,
    almost_surely,
    condition,
    delta,
    epsilon,
    given,
    on,
    s,
    tends,
    u,
)
from verify.ledger.claim import claim
from verify.tactics.language import All, AlongIntegers, Finite, ForAll, IsProbability, Mean, NotNegative, Same
from verify.tactics.lemmas import law, theorem
from verify.tactics.proof import Proof

has_one_law = condition(
    "one law",
    [H, X(n, s), P],
    ForAll(
        n,
        ForAll(
            u(x), given(ForAll(x, NotNegative(u(x))), then=Same(Mean(u(X(n, s)), s, P), Mean(u(x), x, H)))
        ),
    ),
    "Under P, every X(n, s) has the law H.",
    shown=1,
)
_tail = Mean(Max(Z(x) - n, 0), x, H)
_product = Mean(Z(X(n, s)) * E(n, s), s, P)
INTEGRABLE = All(ForAll(x, Z(x) >= 0), Finite(Mean(Z(x), x, H)))


@claim(
    "theorem-2.2/tail",
    "The part of an integrable function that is above n has a mean that tends to 0.",
    given(INTEGRABLE, then=tends(_tail, 0)),
    expect="reduced",
)
def vanishing_tail(p: Proof) -> None:
    above = _tail.args[0]
    with p.granting() as q:
        with q.showing(ForAll(x, tends(above, 0)), x, reason="It is 0 once n passes Z(x)") as b:
            b.use(b.recall(INTEGRABLE.args[0]).at(x))
            b.use(law("limits agree", A=AlongIntegers(), d=Z(x) + 1, f=Lambda(n, above), g=Lambda(n, 0)))
        q.use(law("linearity", 0, M=H, g=Lambda(x, 0)))
        q.use(
            law("linearity", 0, M=H, g=Lambda(x, Piecewise((0, tends(above, 0)), (1, True), evaluate=False)))
        )
        parts = {"F": Lambda((x, n), above), "g": Lambda(x, 0), "h": Lambda(x, Z(x))}
        q.use(theorem("Dominated convergence", M=H, d=0, **parts), "Dominated convergence")


@claim(
    "theorem-2.2/product",
    "If the X_n have one law, under which Z is integrable, and the E_n are bounded and tend to 0"
    " almost surely,"
    " then the mean of Z(X_n) E_n tends to 0.",
    given(
        IsProbability(P),
        has_one_law(H, X, P),
        INTEGRABLE,
        ForAll(n, ForAll(s, All(Finite(X(n, s)), E(n, s) >= 0, E(n, s) <= B))),
        almost_surely(tends(E(n, s), 0)),
        then=All(ForAll(n, Finite(_product)), tends(_product, 0)),
    ),
    expect="reduced",
)
def vanishing_product(p: Proof) -> None:
    level, small = Symbol("K", positive=True), Mean(E(n, s), s, P)
    over, tail = Max(Z(X(n, s)) - level, 0), _tail.subs(n, level)
    with p.granting() as q:
        q.have(B >= 0, by=q.use(q.recall(p.formula.args[0].args[3]).at(1, 0)))
        cut = All(_product >= 0, _product <= level * small + B * tail)
        with q.showing(ForAll(level, ForAll(n, cut)), level, n, reason="Cut Z off at any level K") as cutting:
            between(cutting, Mean(0, x, H), tail, Mean(Z(x), x, H))
            between(cutting, Mean(0, s, P), small, Mean(B, s, P))
            cutting.use(cutting.recall(has_one_law(H, X, P)).at(n, Lambda(x, tail.args[0])))
            most = level * E(n, s) + B * over
            terms = {"c1": level, "f1": Lambda(s, E(n, s)), "c2": B, "f2": Lambda(s, over)}
            cutting.use(law("linearity", 2, M=P, g=Lambda(s, most), **terms))
            between(cutting, Mean(0, s, P), _product, Mean(most, s, P))
        with q.showing(ForAll(n, Finite(_product)), n) as b:
            b.use(cutting.result.at(1, n))
        q.use(vanishing_tail, "The part above K is small if K is large")
        q.use(law("linearity", 0, M=P, g=Lambda(s, 0)))
        parts = {"F": Lambda((s, n), E(n, s)), "g": Lambda(s, 0), "h": Lambda(s, B)}
        q.use(theorem("Dominated convergence", M=P, d=0, **parts), "The mean of E_n tends to 0")
        approached = law("limit is approached", A=AlongIntegers())
        with q.establishing(
            sequence_limit.at(f=Lambda(n, _product), e=0), epsilon, reason="Given epsilon"
        ) as b:
            high = b.use(approached.at(f=Lambda(n, _tail), c=epsilon / (2 * B + 2)))
            whole = floor(delta) + 1
            b.use(b.obtain(delta, high).at(whole), "Choose the level")
            b.obtain(start, b.use(approached.at(f=Lambda(n, small), c=epsilon / (2 * whole))))
            with b.showing(eventually(Abs(_product) < epsilon), n) as c:
                c.use(cutting.result.at(whole, n))
            b.serves(start)


_each = Mean(F(i, n, s), s, P)


@claim(
    "theorem-2.2/sum",
    "If W_n is between 0 and a multiple of a sum of p terms whose means tend to 0, then its mean tends to 0.",
    given(
        B > 0,
        on(TERMS, i, ForAll(n, Finite(_each)), tends(_each, 0)),
        ForAll(n, ForAll(s, All(W(n, s) >= 0, W(n, s) <= B * summed(F(i, n, s))))),
        then=tends(Mean(W(n, s), s, P), 0),
    ),
    expect="proved",
)
def vanishing_sum(p: Proof) -> None:
    mean = Mean(W(n, s), s, P)
    with p.granting() as q:
        with q.showing(ForAll(n, All(mean >= 0, mean <= B * summed(_each))), n, reason="Average") as b:
            b.use(mean_of_sum.at(mu=P, F=Lambda((i, s), F(i, n, s))))
            b.use(monotone.at(mu=P, f=Lambda(s, W(n, s)), g=Lambda(s, summed(F(i, n, s)))))
        q.use(limit_of_sum.at(F=Lambda((i, n), _each)))
        ends = {"f": Lambda(n, 0), "h": Lambda(n, B * summed(_each))}
        q.use(law("squeeze", A=AlongIntegers(), d=1, g=Lambda(n, mean), **ends), "Squeeze")
