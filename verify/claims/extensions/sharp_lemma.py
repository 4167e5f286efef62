"""Beyond the thesis: the best constant in Lemma 1.1.

On each side of the mode c, the posterior density is the curve exp(-m (w - c)^2/4) times a function
that falls away from c. So the mean distance from c is at most that under the half-normal law.
"""

from collections.abc import Iterator
from typing import NamedTuple

from flint import arb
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
    erf,
    exp,
    log,
    oo,
    pi,
    sqrt,
)

from symbolic.symbols import S, w
from verify.claims.extensions.posterior_bounds import AGAINST_ARB
from verify.claims.extensions.spot_checks import spot_checks
from verify.claims.li1981.chapter1.beta_posterior import (
    POSITIVE,
    mass,
    mass_bounds,
    mean_formulas,
    over_unit,
    unnormalised,
)
from verify.claims.li1981.chapter1.model import UNIT, truncated_mean
from verify.claims.li1981.chapter1.posterior import TANGENT
from verify.interval.balls import ball
from verify.interval.truncated_gamma import posterior_mean
from verify.ledger.claim import Statement, claim
from verify.ledger.evidence import Evidence, Exhibit, chart
from verify.tactics.language import All, Finite, ForAll, FromLeft, Inside, Lebesgue, Lim, Mean
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof

m, c, u, v, z, t, k = (Symbol(name, positive=True) for name in "mcuvztk")
SHAPE = m / 2 + 1
MEAN, DENSITY = truncated_mean(SHAPE, S), unnormalised(SHAPE)
HALF_NORMAL_MEAN = 2 / sqrt(pi * m)
NORMAL = exp(-m * (w - c) ** 2 / 4)
CENTRES = {m: POSITIVE, S: POSITIVE, c: UNIT}


def ratio(at: Expr) -> Expr:
    return (DENSITY / NORMAL).subs(w, at)


@claim(
    "beyond/lemma-1.1/ratio",
    "The ratio of the posterior density to exp(-m (w - c)^2/4) rises up to c if c <= m/S, and falls from c on"
    " if c >= m/S.",
    [
        Implies(All(v <= c, c * S <= m), Le(ratio(u), ratio(v))),
        Implies(All(c <= u, c * S >= m), Le(ratio(v), ratio(u))),
    ],
    {**CENTRES, v: UNIT, u: Interval.Lopen(0, v)},
    expect="proved",
)
def ratio_is_unimodal(p: Proof) -> None:
    logarithm = m * log(w) / 2 - w * S / 2 + m * (w - c) ** 2 / 4
    rise = logarithm.subs(w, v) - logarithm.subs(w, u)
    for formula, side in zip(p.formulas, (1, -1), strict=True):
        with p.showing(formula) as q:
            q.use(law("rising", f=Lambda(w, side * logarithm), a=u, b=v))
            q.have(Ge(side * rise, 0), "The slope of the logarithm has one sign")
            q.have(Ge(exp(side * rise), 1), by=TANGENT.at(a=side * rise))


@claim(
    "beyond/lemma-1.1/half-normal",
    "Cut off at any z >= 1/sqrt(pi), the half-normal curve exp(-t^2) has a mean of at most 1/sqrt(pi).",
    Le(1 - exp(-(z**2)), erf(z)),
    {z: Interval(1 / sqrt(pi), oo)},
    expect="proved",
)
def half_normal(p: Proof) -> None:
    tail = Mean((t - 1 / sqrt(pi)) * exp(-(t**2)), t, Lebesgue(z, oo))
    p.chain(
        (exp(-(z**2)) + erf(z) - 1) / 2,
        ("=", tail, "The part that is cut off"),
        (">=", 0, "Its integrand is positive"),
    )


class Side(NamedTuple):
    """The values of w on one side of c. ``sign`` is that of w - c."""

    sign: int
    span: Lebesgue
    length: Expr
    condition: Expr
    """When the ratio falls away from c on this side."""

    @property
    def beyond(self) -> Expr:
        return self.sign * (w - c) - HALF_NORMAL_MEAN

    def integral(self, weight: Expr) -> Expr:
        return Mean(self.beyond * weight, w, self.span)


SIDES = Side(-1, Lebesgue(0, c), c, c * S <= m), Side(1, Lebesgue(c, 1), 1 - c, c * S >= m)


def _under_normal(side: Side) -> Eq:
    scaled = side.length * sqrt(m) / 2
    return Eq(side.integral(NORMAL), 2 * (1 - exp(-(scaled**2)) - erf(scaled)) / m)


@claim(
    "beyond/lemma-1.1/normal",
    "On each side of c, the integral against the normal curve of the distance from c, less 2/sqrt(pi m).",
    [Implies(side.length > HALF_NORMAL_MEAN, _under_normal(side)) for side in SIDES],
    {m: POSITIVE, c: UNIT},
    expect="proved",
)
def normal_integrals(p: Proof) -> None:
    for side in SIDES:
        (low, high), integrand = side.span.args, Lambda(w, side.beyond * NORMAL)
        primitive = Lambda(w, -2 * (side.sign * NORMAL + erf((w - c) * sqrt(m) / 2)) / m)
        with p.showing(Implies(side.length > 0, _under_normal(side)), reason="By an antiderivative") as q:
            q.use(law("continuous is integrable", f=integrand, a=low, b=high))
            q.use(law("fundamental theorem", f=integrand, g=primitive, low=low, high=high))


@claim(
    "beyond/lemma-1.1/compared",
    "Against the unnormalised posterior those integrals are not positive.",
    [
        Implies(
            All(side.condition, side.length > HALF_NORMAL_MEAN, Finite(side.integral(DENSITY))),
            Le(side.integral(DENSITY), 0),
        )
        for side in SIDES
    ],
    CENTRES,
    expect="proved",
)
def compared(p: Proof) -> None:
    for side, formula in zip(SIDES, p.formulas, strict=True):
        pivot, integrand = c + side.sign * HALF_NORMAL_MEAN, side.beyond * DENSITY
        bound = ratio(pivot) * side.beyond * NORMAL
        with p.showing(formula) as q:
            below = ForAll(w, Implies(Inside(w, side.span), Le(integrand, bound)))
            with q.showing(below, w, reason="The ratio falls away from c") as pointwise:
                for case, ends in ((w <= pivot, (w, pivot)), (w > pivot, (pivot, w))):
                    with pointwise.showing(Implies(case, Le(integrand, bound)), reason="In two cases") as r:
                        r.use(ratio_is_unimodal.at(u=ends[0], v=ends[1]))
            q.have(_under_normal(side), "Under the normal curve", by=normal_integrals)
            q.have(
                Le(side.integral(NORMAL), 0), "It is cut off", by=half_normal.at(z=side.length * sqrt(m) / 2)
            )
            functions = {"f1": Lambda(w, side.beyond * NORMAL), "g": Lambda(w, bound)}
            q.use(law("linearity", 1, M=side.span, c1=ratio(pivot), **functions))
            q.use(law("order", M=side.span, f=Lambda(w, integrand), g=functions["g"]))


@claim(
    "beyond/lemma-1.1/sides",
    "The posterior mean is at most 2/sqrt(pi m) below any c <= m/S, and at most that far above any c >= m/S.",
    [Implies(side.condition, Le(side.sign * (MEAN - c), HALF_NORMAL_MEAN)) for side in SIDES],
    CENTRES,
    expect="proved",
)
def each_side(p: Proof) -> None:
    for shape in (SHAPE, SHAPE + 1):
        p.have(Gt(mass(shape, S), 0), by=mass_bounds.at(a=shape))
        p.have(Eq(mass(shape, S), over_unit(unnormalised(shape))), by=mass)
    p.have(Eq(MEAN, mass(SHAPE + 1, S) / mass(SHAPE, S)), by=mean_formulas.at(a=SHAPE))
    for side, other, formula in zip(SIDES, SIDES[::-1], p.formulas, strict=True):
        integrand = side.beyond * DENSITY
        whole, rest = over_unit(integrand), Mean(integrand, w, other.span)
        with p.showing(formula) as q:
            excess = side.sign * (MEAN - c) - HALF_NORMAL_MEAN
            q.have(Eq(whole, excess * mass(SHAPE, S)), "What must not be positive")
            q.use(law("adjacent intervals", f=Lambda(w, integrand), low=0, middle=c, high=1))
            q.have(Le(rest, 0), "The other side of c")
            with q.suppose(side.length <= HALF_NORMAL_MEAN) as r:
                r.have(Le(side.integral(DENSITY), 0), "No w is that far from c")
            with q.suppose(side.length > HALF_NORMAL_MEAN) as r:
                r.have(Le(side.integral(DENSITY), 0), "By comparison with the normal curve", by=compared)


def _scaled_gap(size: int, share: arb) -> arb:
    gap = posterior_mean(arb(size) / 2 + 1, size * share) - (1 / share).min(1)
    return size * gap * gap


def _gaps(s: Statement) -> Iterator[Evidence | Exhibit]:
    sizes = (Rational(1, 10), 20, 10**4)
    points = [{m: size, S: size * share} for size in sizes for share in (Rational(1, 2), 1, 2)]
    yield from spot_checks(AGAINST_ARB, points)(s)
    shares = [arb(i) / 40 for i in range(1, 101)]
    curves = {f"m = {size}": (shares, [_scaled_gap(size, r) for r in shares]) for size in (4, 20, 200, 2000)}
    yield chart(
        "The squared gap between the posterior mean and mode",
        "S/m",
        "m (w_hat - w_n)^2",
        curves | {"4/pi": ([shares[0], shares[-1]], [ball(4 / pi)] * 2)},
    )


@claim(
    "beyond/lemma-1.1",
    "Lemma 1.1 holds with 4/pi in place of 4 pi, for every m = n + 2 alpha - 2 > 0.",
    Le(m * (MEAN - Min(1, m / S)) ** 2, 4 / pi),
    {m: POSITIVE, S: POSITIVE},
    expect="proved",
    evidence=_gaps,
)
def sharp_lemma(p: Proof) -> None:
    p.have(MEAN < 1, by=mean_formulas.at(a=SHAPE))
    for case, mode in ((S <= m, 1), (S > m, m / S)):
        with p.suppose(case) as q:
            q.use(each_side.at(c=mode))
            q.have(Le(abs(MEAN - mode), HALF_NORMAL_MEAN), "On each side of the mode")
            q.have(p.formula)


GAP = 1 - truncated_mean(SHAPE, m)


@claim(
    "beyond/lemma-1.1/gap",
    "At S = m, where the mode is 1, the gap 1 - w_hat comes within 2/m of its bound.",
    Ge(GAP, HALF_NORMAL_MEAN - 2 / m),
    {m: POSITIVE},
    expect="proved",
)
def gap_at_m(p: Proof) -> None:
    posterior, normal = DENSITY.subs(S, m), NORMAL.subs(c, 1) * exp(-m / 2)
    p.use(mass_bounds.at(a=SHAPE, S=m))
    p.have(Eq(mass(SHAPE, m), over_unit(posterior)), by=mass)
    with p.fix(w, given=w < 1) as q:
        q.use(ratio_is_unimodal.at(u=w, v=1, c=1, S=m))
        below = q.have(Le(posterior, normal), "The ratio of the kernels is greatest at w = 1")
    p.have(Eq(over_unit(normal), exp(-m / 2) * sqrt(pi / m) * erf(sqrt(m) / 2)), "The normal integral")
    p.have(Le(over_unit(posterior), over_unit(normal)), "Integrate", by=below)
    p.have(Le(mass(SHAPE, m), exp(-m / 2) * sqrt(pi / m)))
    p.have(Eq(GAP, 2 * (exp(-m / 2) / mass(SHAPE, m) - 1) / m), "By parts", by=mean_formulas.at(a=SHAPE, S=m))


@claim(
    "beyond/lemma-1.1/sharp",
    "No constant below 4/pi serves in Lemma 1.1: at S = m, where the mode is 1, the gap 1 - w_hat comes "
    "within 2/m of its bound, and so m times its square tends to 4/pi.",
    [Ge(GAP, HALF_NORMAL_MEAN - 2 / m), Eq(Lim(m * GAP**2, m, FromLeft(oo)), 4 / pi)],
    {m: POSITIVE},
    expect="proved",
    evidence=spot_checks(AGAINST_ARB, [{m: size} for size in (1, 100, 10**5)]),
)
def lemma_is_sharp(p: Proof) -> None:
    three = [each.subs(m, k) for each in (4 / pi - 8 / sqrt(pi * m), m * GAP**2, 4 / pi)]
    with p.showing(
        ForAll(k, All(Le(*three[:2]), Le(*three[1:]))), k, reason="Two bounds with one limit"
    ) as q:
        q.use(gap_at_m.at(m=k))
        q.use(sharp_lemma.at(m=k, S=k))
    p.use(
        law(
            "squeeze",
            A=FromLeft(oo),
            d=1,
            **{name: Lambda(k, f) for name, f in zip("fgh", three, strict=True)},
        )
    )
    p.use(gap_at_m)
    p.have(p.formulas[1], "Squeeze")
