"""Li (1981), Section 1.2: rules that dominate James-Stein's."""

from itertools import pairwise

from sympy import (
    And,
    Eq,
    Expr,
    FiniteSet,
    Gt,
    Implies,
    Interval,
    Lambda,
    Le,
    Lt,
    Mul,
    Rational,
    Symbol,
    oo,
)

from symbolic.normal_means.moments import laurent_excess_risk
from symbolic.symbols import S, n, w
from verify.claims.li1981.chapter1.model import (
    NESTED,
    UNIT,
    Ex,
    clip,
    excess,
    formula_of,
    over_S,
    phi,
    phi_1,
    phi_2,
    phi_3,
    phi_4,
)
from verify.claims.li1981.chapter1.normal_model import risk_formula
from verify.claims.li1981.chapter1.sampling import positive_mean
from verify.ledger.claim import claim
from verify.tactics.language import Finite, ForAll
from verify.tactics.lemmas import Lemma, law
from verify.tactics.proof import Proof

c, v = Symbol("c", real=True), Symbol("v", positive=True)
q = n**2 - 28 * n + 188


def from_n(least: int) -> dict:
    """Every n from ``least`` on, and every w in (0, 1]."""
    return {n: Interval(least, oo), w: UNIT}


def falling(k: int) -> Expr:
    """n (n - 2) ... (n - 2k), the denominator of the risks."""
    return Mul(*(n - 2 * i for i in range(k + 1)))


def risk_of(p: Proof, factor: Expr, at: Expr = w) -> Lemma:
    """Work out the excess risk of a polynomial in 1/S. SymPy proposes the value, and the kernel checks it."""
    integral = over_S((factor - w) ** 2 * S).subs(w, at) / n
    value = laurent_excess_risk(formula_of(factor)).subs(w, at).factor()
    return p.chain(
        excess(factor, n, at),
        ("=", integral, "By (1.13)", risk_formula),
        ("=", value, "The moments of S, term by term"),
    )


@claim(
    "1.14",
    "The excess risk of James-Stein's rule is 2w/n.",
    Eq(Ex(phi_1), 2 * w / n),
    from_n(3),
    expect="proved",
    reading="reconstructed",
    note="The value is stated legibly after (1.52); that it bore this number is a guess.",
)
def james_stein_excess(p: Proof) -> None:
    p.chain(
        Ex(phi_1),
        ("=", over_S(((n - 2) / S - w) ** 2 * S) / n, "By (1.13)", risk_formula),
        ("=", ((n - 2) ** 2 * over_S(1 / S) - 2 * (n - 2) * w + w**2 * over_S(S)) / n, "Expand the square"),
        ("=", 2 * w / n, "The means of 1/S and of S are w/(n - 2) and n/w"),
    )


@claim(
    "1.14/domination",
    "James-Stein's rule has a smaller risk than X_n itself, whose shrinking factor is 0.",
    Lt(Ex(phi_1), Ex(0)),
    from_n(3),
    expect="proved",
    reading="reconstructed",
)
def james_stein_over_x(p: Proof) -> None:
    risk_of(p, Rational(0))
    p.by(james_stein_excess, reason="By (1.14), since n > 2")


def is_best(j: int) -> Le:
    """That at w = 1 no other multiple of X_n/S^j, added to the rule before, does better than stage j."""
    return Le(excess(NESTED[j], n, 1), excess(NESTED[j - 1] - c / S**j, n, 1))


def construction(p: Proof, j: int) -> None:
    risk_of(p, NESTED[j], Rational(1))
    risk_of(p, NESTED[j - 1] - c / S**j, Rational(1))
    p.by(reason="The difference is a positive multiple of a square")


@claim(
    "1.15",
    "The second rule adds 2(n - 6) X_n/S^2 to James-Stein's. Of all multiples c of X_n/S^2, that gives the"
    " least risk at w = 1.",
    is_best(2),
    {n: Interval(7, oo), c: Interval(-oo, oo)},
    expect="proved",
    reading="reconstructed",
    note="The sentence after (1.17) gives the coefficient. The criterion is inferred: it yields all three.",
)
def second_rule(p: Proof) -> None:
    construction(p, 2)


@claim(
    "1.16",
    "The excess risk of the second rule.",
    Eq(Ex(phi_2), 2 * w / n - 4 * w**2 * (n - 6) * (2 - w) / falling(2)),
    from_n(7),
    expect="proved",
    reading="reconstructed",
    note="The form in which the thesis wrote it is lost.",
)
def second_excess(p: Proof) -> None:
    p.chain(
        Ex(phi_2),
        ("=", over_S((formula_of(phi_2) - w) ** 2 * S) / n, "By (1.13)", risk_formula),
        ("=", p.formula.rhs, "The moments of S, term by term"),
    )


@claim(
    "1.17",
    "For n > 6 the second rule has a smaller risk than James-Stein's at every w, by at least the margin"
    " below.",
    (Lt(Ex(phi_2), Ex(phi_1)), Le(Ex(phi_2), Ex(phi_1) - 4 * w**2 * (n - 6) / falling(2))),
    from_n(7),
    expect="proved",
    reading="partial",
    note="The margin is reconstructed on the pattern of (1.20). It is attained at w = 1.",
    main="(1.17), a rule that dominates James-Stein",
)
def second_dominates(p: Proof) -> None:
    p.chain(
        Ex(phi_1) - Ex(phi_2),
        (
            "=",
            4 * w**2 * (n - 6) * (2 - w) / falling(2),
            "By (1.14) and (1.16)",
            james_stein_excess,
            second_excess,
        ),
        (">=", 4 * w**2 * (n - 6) / falling(2), "Since w <= 1"),
    )


@claim(
    "1.17/coefficient",
    "Other coefficients dominate too. For 0 < c <= 4(n - 6), adding c X_n/S^2 to James-Stein's rule never"
    " raises the risk, and lowers it for w < 1. Any other c but 0 raises it at w = 1.",
    [
        Implies((c > 0) & (c <= 4 * (n - 6)), Le(Ex(phi_1 - c / S**2), Ex(phi_1))),
        Implies((c > 0) & (c <= 4 * (n - 6)) & (w < 1), Lt(Ex(phi_1 - c / S**2), Ex(phi_1))),
        Implies(((c < 0) | (c > 4 * (n - 6))) & Eq(w, 1), Gt(Ex(phi_1 - c / S**2), Ex(phi_1))),
    ],
    {**from_n(7), c: Interval(-oo, oo)},
    expect="proved",
)
def coefficient_range(p: Proof) -> None:
    adjusted = phi_1 - c / S**2
    p.have(
        Eq(Ex(adjusted), Ex(phi_1) + c * w**2 * (c * w - 4 * (n - 6)) / falling(3)),
        "By (1.13) and the moments of S",
        by=risk_formula,
    )


j = Symbol("j", integer=True, positive=True)
ADDED, OVERSHOOT = over_S(S ** (1 - 2 * j)), over_S((phi(S) - w) * S ** (1 - j))


@claim(
    "1.17/construction",
    "At any stage j with n > 4j - 2, the construction never raises the risk at the w for which it is made,"
    " which in the thesis is 1. It adds c X_n/S^j with the c below, the vertex of a parabola.",
    Implies(Finite(Ex(phi)), Le(Ex(phi(S) - OVERSHOOT / ADDED / S**j), Ex(phi))),
    {j: Interval(1, oo), n: Interval(4 * j - 1, oo), w: UNIT},
    expect="proved",
    note="It may raise the risk at other w, as t^4 does for n = 15 and 16.",
)
def any_stage(p: Proof) -> None:
    error, step = (phi(S) - w) ** 2 * S, S ** (1 - 2 * j)
    p.have(ADDED > 0, "The moment exists, since n > 4j - 2")
    with p.suppose(Finite(Ex(phi))) as s:
        s.have(Eq(over_S(error), n * Ex(phi)), "By (1.13)", by=risk_formula)
        s.have(Finite(over_S(error + step)))
        cross = law(
            "domination where defined",
            M=ADDED.args[2],
            g=Lambda(S, OVERSHOOT.args[0]),
            h=Lambda(S, error + step),
        )
        s.use(cross)
        with s.fix(c) as t:
            parabola = t.have(
                Eq(Ex(phi(S) - c / S**j), Ex(phi) + (c**2 * ADDED - 2 * c * OVERSHOOT) / n),
                "Expand the square in (1.13)",
                by=risk_formula,
            )
        s.have(p.formula.args[1], "At the vertex", by=parabola.at(OVERSHOOT / ADDED))


@claim(
    "1.18",
    "The third rule adds 2(n - 10)^2 X_n/S^3, by the same construction.",
    is_best(3),
    {n: Interval(11, oo), c: Interval(-oo, oo)},
    expect="proved",
    reading="partial",
    note="The scan displaces the square; the derivation confirms it.",
)
def third_rule(p: Proof) -> None:
    construction(p, 3)


@claim(
    "1.19",
    "The fourth rule adds 2(n - 14)(n^2 - 28 n + 188) X_n/S^4, by the same construction.",
    is_best(4),
    {n: Interval(15, oo), c: Interval(-oo, oo)},
    expect="proved",
)
def fourth_rule(p: Proof) -> None:
    construction(p, 4)


def gain(p: Proof, j: int) -> Expr:
    """Work out by how much stage j lowers the risk of the stage before."""
    before, after = NESTED[j - 1], NESTED[j]
    value = (laurent_excess_risk(formula_of(before)) - laurent_excess_risk(formula_of(after))).factor()
    p.chain(
        Ex(before) - Ex(after),
        ("=", (over_S((before - w) ** 2 * S) - over_S((after - w) ** 2 * S)) / n, "By (1.13)", risk_formula),
        ("=", value, "The moments of S, term by term"),
    )
    return value


@claim(
    "1.20",
    "For n > 10 the third rule has a smaller risk than the second at every w, by at least the margin below.",
    (Lt(Ex(phi_3), Ex(phi_2)), Le(Ex(phi_3), Ex(phi_2) - 4 * w**3 * (n - 10) ** 3 / falling(4))),
    from_n(11),
    expect="proved",
    reading="partial",
    note="The scan shows n - 5 for n - 6, and cannot tell < from <=. The margin is attained at w = 1.",
)
def third_dominates(p: Proof) -> None:
    p.have(gain(p, 3) >= 4 * w**3 * (n - 10) ** 3 / falling(4), "The difference has the factor 1 - w")


@claim(
    "1.21",
    "For n > 16 the fourth rule has a smaller risk than the third at every w, by at least the margin below.",
    (Lt(Ex(phi_4), Ex(phi_3)), Le(Ex(phi_4), Ex(phi_3) - 4 * w**4 * (n - 14) * q**2 / falling(6))),
    from_n(17),
    expect="proved",
    reading="partial",
    note="Only the numerator survives. The range of n, the denominator and the square are reconstructed.",
)
def fourth_dominates(p: Proof) -> None:
    p.have(gain(p, 4) >= 4 * w**4 * (n - 14) * q**2 / falling(6), "The difference has the factor 1 - w")


@claim(
    "1.21/small-n",
    "From n = 15 on, where its risk is finite, t^4 dominates t^3 exactly when n >= 17. At n = 15 and 16 its"
    " risk is the larger for every w up to 9/10.",
    [
        Implies(n >= 17, Lt(Ex(phi_4), Ex(phi_3))),
        Implies((n < 17) & (w <= Rational(9, 10)), Gt(Ex(phi_4), Ex(phi_3))),
    ],
    from_n(15),
    expect="proved",
    reading="reconstructed",
    limit="The scan lost the range of n in (1.21). The ranges n > 6 and n > 10 before it might suggest n >"
    " 14.",
)
def small_n(p: Proof) -> None:
    gain(p, 4)
    p.have(Implies(n < 17, Eq(n, 15) | Eq(n, 16)))
    p.by(reason="Its sign changes with that of n^2 - 28 n + 188")


@claim(
    "1.17/nested",
    "Continuing the construction gives nested risks: for n > 16 each of the four rules has a smaller risk"
    " than the one before, at every w.",
    [Lt(Ex(after), Ex(before)) for before, after in pairwise([0, *NESTED.values()])],
    from_n(17),
    expect="proved",
    note="The thesis says this after (1.17), and takes it as far as t^4. Each stage needs a larger n: see"
    " beyond/nested for the next four. That it can go on without end is not shown.",
)
def nested_risks(p: Proof) -> None:
    earlier = (james_stein_over_x, second_dominates, third_dominates, fourth_dominates)
    for formula, stage in zip(p.formulas, earlier, strict=True):
        p.have(formula, f"By ({stage.id})", by=stage)


@claim(
    "1.22/any-factor",
    "Clipping a shrinking factor to [0, 1] never raises a finite risk. It lowers it if the factor lies"
    " outside [0, 1] for all small S.",
    [
        Implies(Finite(Ex(phi)), Le(Ex(clip(phi(S))), Ex(phi))),
        Implies(
            Finite(Ex(phi)) & ForAll(S, Implies(S < v, (phi(S) > 1) | (phi(S) < 0))),
            Lt(Ex(clip(phi(S))), Ex(phi)),
        ),
    ],
    {**from_n(1), v: Interval.open(0, oo)},
    expect="proved",
)
def any_clipping(p: Proof) -> None:
    loss, less = (phi(S) - w) ** 2 * S, (clip(phi(S)) - w) ** 2 * S
    chi = over_S(1).args[2]
    with p.suppose(Finite(Ex(phi))) as s:
        s.have(Eq(over_S(loss), n * Ex(phi)), "By (1.13)", by=risk_formula)
        s.use(
            law("domination where defined", M=chi, g=Lambda(S, less), h=Lambda(S, loss)), "Since 0 < w <= 1"
        )
        s.have(Eq(over_S(less), n * Ex(clip(phi(S)))), "By (1.13)", by=risk_formula)
        with s.suppose(p.formulas[1].args[0]) as t:
            t.have(Eq(over_S(loss - less), over_S(loss) - over_S(less)))
            gain = positive_mean.at(f=Lambda(S, loss - less), r=v)
            t.have(over_S(loss - less) > 0, "The gain is positive for small S", by=gain)


@claim(
    "1.22",
    "Clipping the shrinking factor of t^j to [0, 1] gives a rule t^j+ that has a smaller risk at every w, for"
    " each n at which the risk of t^j is finite.",
    [
        Lt(Ex(clip(phi_1)), Ex(phi_1)),
        *(Implies(Finite(Ex(f)), Lt(Ex(clip(f)), Ex(f))) for f in (phi_2, phi_3, phi_4)),
    ],
    from_n(3),
    expect="proved",
    reading="partial",
)
def clipping(p: Proof) -> None:
    p.have(Finite(Ex(phi_1)), "By (1.14)", by=james_stein_excess)
    # The sign of each pole depends on where n lies among the roots of the coefficients.
    p.have(And(*((n <= k) | (n >= k + 1) for k in (5, 6, 9, 10, 11, 13, 14, 16))), "n is a whole number")
    for formula, factor in zip(p.formulas, NESTED.values(), strict=True):
        clipped = any_clipping.at(phi=Lambda(S, factor), v=Rational(1, 100))
        p.have(formula, "The factor is outside [0, 1] for S < 1/100", by=clipped)


clipped_order = claim(
    "1.22/order",
    "The clipped rules are not nested: at n = 20 and w = 1 their order is reversed.",
    (Gt(Ex(clip(phi_2)), Ex(clip(phi_1))), Gt(Ex(clip(phi_3)), Ex(clip(phi_2)))),
    {n: FiniteSet(20), w: FiniteSet(1)},
    expect="certified",
    note="The thesis does not say that they are; a reader might assume it.",
)


@claim(
    "1.22/rate",
    "The positive-part rule t^1+ is asymptotically optimal at the rate 1/n, uniformly in w.",
    Le(Ex(clip(phi_1)), 2 / n),
    from_n(3),
    expect="proved",
)
def clipped_rate(p: Proof) -> None:
    p.chain(
        Ex(clip(phi_1)),
        ("<", Ex(phi_1), "By (1.22)", clipping),
        ("=", 2 * w / n, "By (1.14)", james_stein_excess),
        ("<=", 2 / n, "Since w <= 1"),
    )
