"""Beyond the thesis: Strawderman's condition is necessary."""

from collections.abc import Iterator

from sympy import (
    Eq,
    Expr,
    Ge,
    Gt,
    Implies,
    Interval,
    Lambda,
    Le,
    Min,
    Rational,
    Symbol,
    exp,
    gamma,
    oo,
)

from symbolic.symbols import S, alpha, n, w
from verify.certify.verdicts import is_minimax
from verify.claims.certifier_evidence import engine_refutes
from verify.claims.extensions.posterior_bounds import posterior_bounds
from verify.claims.li1981.chapter1.beta_posterior import POSITIVE, SHAPE, beta_is_truncated
from verify.claims.li1981.chapter1.model import UNIT, Ex, excess, over_S, w_hat
from verify.claims.li1981.chapter1.normal_model import normal_envelope, risk_formula
from verify.claims.li1981.chapter1.strawderman import EVERY_CASE, RISK, bounded_means
from verify.interval.balls import ball
from verify.ledger.claim import Statement, claim
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, Exhibit, chart, every
from verify.models.normal_means.risks import excess_risk
from verify.tactics.language import All, Exists, ForAll, FromRight, Lim
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof

c, y, epsilon, radius = (Symbol(name, positive=True) for name in ("c", "y", "epsilon", "d"))
QUARTER = Rational(1, 4)
WEIGHT = S / (c + S) ** 2
OFFSET = 2 * SHAPE + 2


def floor_from(mean: Expr) -> Expr:
    """The lower bound on (R_n - 1)/w that one on the mean of WEIGHT/w gives."""
    return 4 * SHAPE * (SHAPE * mean.subs(c, OFFSET) - 1) / n


@claim(
    "beyond/remark-1.3/floor",
    "The rational bounds on w_hat give a lower bound on the risk of the Bayes rule.",
    Ge((RISK - 1) / w, floor_from(over_S(WEIGHT) / w)),
    EVERY_CASE,
    expect="proved",
)
def risk_floor(p: Proof) -> None:
    squared, weight = over_S(S * w_hat**2), WEIGHT.subs(c, OFFSET)
    p.use(bounded_means)
    loss = over_S((w_hat - w) ** 2 * S)
    p.have(Eq(loss, squared - 2 * w * over_S(S * w_hat) + n * w), "Expand the square")
    p.have(Eq(Ex(w_hat), loss / n), "By (1.13)", by=risk_formula.at(phi=Lambda(S, w_hat)))
    p.have(Eq(RISK, 1 - w + Ex(w_hat)), "By (1.11)", by=[excess, normal_envelope])
    with p.showing(ForAll(S, Le(weight, S * w_hat**2 / (2 * SHAPE) ** 2)), S, reason="The lower bound") as q:
        q.use(beta_is_truncated)
        q.use(posterior_bounds.at(a=SHAPE))
    p.have(Le(over_S(weight), squared / (2 * SHAPE) ** 2), "Take means")


_SLIGHT = 2 ** Rational(-5, 4) * gamma(n / 2 - Rational(5, 4)) / gamma(n / 2)
MANY = 1 / (n - 2) - _SLIGHT * c**QUARTER * w**QUARTER


@claim(
    "beyond/remark-1.3/many",
    "From n = 3 on, and for small w, the mean of S/(c + S)^2 is nearly as large as that of 1/S.",
    Ge(over_S(WEIGHT) / w, MANY),
    {c: POSITIVE, n: Interval(3, oo), w: UNIT},
    expect="proved",
)
def weight_for_many(p: Proof) -> None:
    lower = (1 - c**QUARTER / S**QUARTER) / S
    p.have(Le(over_S(WEIGHT), 1 / c), "The function is bounded")
    with p.showing(ForAll(S, Ge(WEIGHT, lower)), S) as q:
        plain = q.have(ForAll(y, Ge(1 / (1 + y**4) ** 2, 1 - y)))
        q.use(plain.at(c**QUARTER / S**QUARTER))
    p.have(Eq(over_S(lower), w * MANY), "Euler's integral")
    p.have(Ge(over_S(WEIGHT), over_S(lower)), "Take means")


_NEAR = 400 * w**2 * exp(-12 * w * S)
"""It stands in for 1/(c + S)^2 where w S is small, and its products with powers of S have simple means."""
FEW = 800 * n / 5 ** (n + 2) - 400**2 * n / 7 ** (n + 2) * (
    (c * w) ** 2 + 2 * c * w * (n + 2) / 49 + (n + 2) * (n + 4) / 49**2
)


@claim(
    "beyond/remark-1.3/few",
    "Another lower bound on that mean, which serves for n = 1 and 2.",
    Ge(over_S(WEIGHT) / w, FEW),
    {c: POSITIVE, n: Interval(1, oo), w: UNIT},
    expect="proved",
)
def weight_for_few(p: Proof) -> None:
    lower = S * (2 * _NEAR - _NEAR**2 * (c + S) ** 2)
    p.have(Le(over_S(WEIGHT), 1 / c), "The function is bounded")
    p.have(ForAll(S, Ge(WEIGHT, lower)), "The difference is S times a square")
    p.have(Eq(over_S(lower), w * FEW), "Euler's integral")
    p.have(Ge(over_S(WEIGHT), over_S(lower)), "Take means")


def _near_zero(s: Statement) -> Iterator[Evidence | Exhibit]:
    near, slight = Rational(1, 10**6), Rational(1, 100)
    above = (
        enclosure(
            f"Ex at alpha = {shape}, n = {size}",
            excess_risk(f"bayes({shape})", size, near, 15).ball,
            ">",
            near,
        )
        for shape, size in ((slight, 1), (slight, 2), (slight, 4), (1, 5), (8 + slight, 20))
    )
    yield every(f"The enclosed excess risk is above w at w = {near}", above)
    yield engine_refutes("At alpha = 1 and n = 5 it is not minimax", is_minimax("bayes(1)", 5, "eb"))
    ws = [Rational(k * k, 3200) for k in range(1, 41)]
    curves = {
        f"n = {size}": (
            ws,
            [
                risk.ball + ball(1 - at)
                for at, risk in zip(ws, excess_risk("bayes(1)", size, ws, 6), strict=True)
            ],
        )
        for size in (3, 4, 5, 6, 7)
    }
    note = "The risk stays below 1 exactly when n >= 6."
    yield chart(
        "The risk of the Bayes rule under the uniform prior", "w", "risk", curves, log_x=True, note=note
    )


def _above_one(small: Expr) -> ForAll:
    return ForAll(w, Implies(All(w < small, w <= 1), Gt(RISK, 1 + small * w)))


@claim(
    "beyond/remark-1.3",
    "The condition n >= 4 + 2 alpha of Remark 1.3 is also necessary: for every smaller n, the risk of the "
    "Bayes rule is above 1 at all w near 0, and by at least a multiple of w.",
    Exists(epsilon, _above_one(epsilon)),
    {alpha: POSITIVE, n: Interval.Ropen(1, 4 + 2 * alpha)},
    expect="proved",
    evidence=_near_zero,
)
def necessity(p: Proof) -> None:
    cases = ((n >= 3, MANY, weight_for_many), (n < 3, FEW, weight_for_few))
    for case, mean, bound in cases:
        floor = floor_from(mean)
        start = floor.subs(w, 0)
        with p.showing(Implies(case, p.formula), reason="In two cases") as q:
            if bound is weight_for_few:
                q.have(Eq(n, 1) | Eq(n, 2))
                for size in (1, 2):
                    with q.suppose(Eq(n, size)) as r:
                        r.have(Gt(start, 0))
            q.have(Gt(start, 0), "The lower bound on (R_n - 1)/w is positive at w = 0")
            q.have(Eq(Lim(-floor, w, FromRight(0)), -start), "And it is continuous there")
            q.obtain(
                radius, q.use(law("limit is approached", A=FromRight(0), f=Lambda(w, -floor), c=-start / 2))
            )
            small = Min(start / 2, radius, evaluate=False)
            with q.showing(_above_one(small), w) as r:
                r.have(Gt(floor, start / 2))
                r.use(bound.at(c=OFFSET))
                r.use(risk_floor)
            q.serves(small)
