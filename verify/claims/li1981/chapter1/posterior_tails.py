"""Li (1981), Section 1.2: the tails of the posterior of w, which prove Lemma 1.1."""

from sympy import (
    Abs,
    Eq,
    Expr,
    Ge,
    Gt,
    Implies,
    Interval,
    Lambda,
    Le,
    Lt,
    Min,
    Ne,
    Piecewise,
    Symbol,
    exp,
    log,
    oo,
    pi,
    sqrt,
)

from symbolic.symbols import S, alpha, n, w
from verify.claims.li1981.chapter1.beta_posterior import POSITIVE, mass, mass_bounds, mean_formulas
from verify.claims.li1981.chapter1.model import UNIT, likelihood, truncated_mean
from verify.ledger.claim import claim
from verify.tactics.language import All, ForAll, Lebesgue, Mean, Same, Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

m, t, u, v, y, c = (Symbol(name, positive=True) for name in "mtuvyc")
start = Symbol("l", nonnegative=True)
point, any_m = Symbol("v", real=True), Symbol("m", real=True)
SHAPES = {m: POSITIVE, S: POSITIVE}

height = define(
    "lambda",
    [w, any_m, S],
    w ** (any_m / 2) * exp(-w * S / 2),
    tex=r"\lambda",
    implicit=[any_m, S],
    says="The posterior density (1.31) of w on (0, 1], up to a constant, where m = n + 2 alpha - 2.",
)
posterior_mode = define(
    "w_n", [m, S], Min(1, m / S), implicit=[m, S], says="The posterior mode, where m = n + 2 alpha - 2."
)
mode, mean, total = posterior_mode(m, S), truncated_mean(m / 2 + 1, S), mass(m / 2 + 1, S)


def lam(at: Expr) -> Expr:
    return height(at, m, S)


def area(low: Expr, high: Expr, weight: Expr | int = 1) -> Expr:
    return Mean(weight * lam(y), y, Lebesgue(low, high))


right_tail = define(
    "P_above",
    [point, m, S],
    area(point, 1) / total,
    tex="P_>",
    implicit=[m, S],
    says="The posterior mass above v.",
)
left_tail = define(
    "P_below",
    [point, m, S],
    area(0, point) / total,
    tex="P_<",
    implicit=[m, S],
    says="The posterior mass below v.",
)


def above(at: Expr) -> Expr:
    return right_tail(at, m, S)


def below(at: Expr) -> Expr:
    return left_tail(at, m, S)


UPPER, LOWER = (Mean(tail, t, Lebesgue(0, oo)) for tail in (above(mode + t), below(mode - t)))


@claim(
    "1.31",
    "With m = n + 2 alpha - 2, the likelihood times the Beta(alpha, 1) density is proportional to lambda, and"
    " so is the posterior density of w on (0, 1].",
    Eq(
        likelihood(w, n, S) * alpha * w ** (alpha - 1),
        alpha / (2 * pi) ** (n / 2) * height(w, n + 2 * alpha - 2, S),
    ),
    {alpha: POSITIVE, n: Interval(1, oo), S: POSITIVE, w: UNIT},
    expect="proved",
    reading="partial",
)
def posterior_density(p: Proof) -> None:
    p.by(reason="Collect the powers of w")


@claim(
    "1.31/mass",
    "Each interval within (0, 1) has a positive posterior mass, of at most 1.",
    [Gt(area(start, v), 0), Le(area(start, v), total)],
    {**SHAPES, start: Interval.Ropen(0, 1), v: Interval.Lopen(start, 1)},
    expect="proved",
)
def interval_mass(p: Proof) -> None:
    p.use(mass_bounds.at(a=m / 2 + 1))
    p.have(Eq(area(0, 1), total), "The whole integral is finite", by=mass)
    p.use(law("adjacent intervals", f=Lambda(y, lam(y)), low=0, middle=start, high=1))
    p.use(law("adjacent intervals", f=Lambda(y, lam(y)), low=start, middle=v, high=1))
    p.have(area(start, v) > 0, "lambda is positive")
    p.have((area(0, start) >= 0) & (area(v, 1) >= 0), "And so the rest is not negative")


@claim(
    "1.31/log-concave",
    "For m > 0 both lambda(w) and lambda(1 - w) are log-concave.",
    [Lt(Slope(Slope(log(lam(at)), w, w), w, w), 0) for at in (w, 1 - w)],
    {**SHAPES, w: Interval.open(0, 1)},
    expect="proved",
    reading="partial",
)
def log_concavity(p: Proof) -> None:
    for formula, at, sign in zip(p.formulas, (w, 1 - w), (1, -1), strict=True):
        first = (sign * (m / at - S) / 2).subs(w, y)
        inner = Lambda(y, formula.lhs.args[0].args[0].subs(w, y))
        p.use(
            law(
                "derivatives agree",
                f=Lambda(y, Slope(inner(y), y, y)),
                g=Lambda(y, first),
                c=w,
                d=Min(w, 1 - w),
            )
        )
        p.chain(formula.lhs, ("=", -m / (2 * at**2), "Differentiate twice"), ("<", 0, "Since m > 0"))


@claim(
    "1.31/ratio",
    "So a step t to the right multiplies lambda by less, the further right it starts.",
    Lt(lam(v + t) * lam(u), lam(u + t) * lam(v)),
    {**SHAPES, t: POSITIVE, u: POSITIVE, v: Interval.open(u, oo)},
    expect="proved",
)
def falling_ratio(p: Proof) -> None:
    smaller, larger = (v + t) * u, (u + t) * v
    p.use(law("log increases", a=smaller, b=larger))
    p.use(law("exp increases", a=m / 2 * log(smaller), b=m / 2 * log(larger)))
    p.by(reason="The exponentials cancel, and (v + t) u < (u + t) v")


@claim(
    "1.32/areas",
    "The area under a tail of the posterior, beyond any point c, is the mean distance of w past c on that"
    " side.",
    [
        Same(Mean(area(c + t, 1), t, Lebesgue(0, oo)), area(c, 1, y - c)),
        Same(Mean(area(0, c - t), t, Lebesgue(0, oo)), area(0, c, c - y)),
    ],
    {**SHAPES, c: UNIT},
    expect="proved",
)
def layers(p: Proof) -> None:
    for formula, side, room in zip(p.formulas, (1, -1), (1 - c, c), strict=True):
        tail, span = formula.lhs.args[0], formula.rhs.args[2]
        layer = Piecewise((lam(y), side * (y - c) > t), (0, True))
        with p.fix(t) as q:
            with q.suppose(t < room) as s:
                s.have(Same(Mean(layer, y, span), tail))
            with q.suppose(t >= room) as s:
                s.have(Eq(Mean(layer, y, span), 0))
                s.have(Eq(tail, 0), by=law("empty interval"))
            cut = q.have(Same(tail, Mean(layer, y, span)))
        p.chain(
            formula.lhs,
            (
                "=",
                Mean(Mean(layer, y, span), t, Lebesgue(0, oo)),
                "The tail is where y is further than t",
                cut,
            ),
            ("=", Mean(Mean(layer, t, Lebesgue(0, oo)), y, span), "Tonelli", law("Tonelli")),
            ("=", formula.rhs, "That holds for t up to the distance"),
        )


@claim(
    "1.32",
    "The distance from the mode to the mean is at most the area under the two posterior tails.",
    Le(Abs(mean - mode), UPPER + LOWER),
    SHAPES,
    expect="proved",
    reading="partial",
)
def tail_areas(p: Proof) -> None:
    past, short = area(mode, 1, y - mode), area(0, mode, mode - y)
    for shape in (m / 2 + 1, m / 2 + 2):
        p.use(mass_bounds.at(a=shape))
    p.use(mean_formulas.at(a=m / 2 + 1))
    p.have(Eq(area(0, 1, y - mode), (mean - mode) * total), "The mean of w - w_n", by=mass)
    p.use(law("adjacent intervals", f=Lambda(y, (y - mode) * lam(y)), low=0, middle=mode, high=1))
    p.have(Eq(short, -area(0, mode, y - mode)))
    p.have((past >= 0) & (short >= 0), "It is the difference of two nonnegative parts")
    p.use(layers.at(c=mode))
    p.have(Eq(UPPER, past / total), "One is the area under the upper tail", by=right_tail)
    p.have(Eq(LOWER, short / total), "The other is that under the lower", by=left_tail)


PAIRS = {**SHAPES, u: Interval.open(0, 1)}


@claim(
    "1.33",
    "The density over the posterior mass to its right never falls as w grows.",
    Le(lam(u) / above(u), lam(v) / above(v)),
    {**PAIRS, v: Interval.open(u, 1)},
    expect="proved",
    reading="partial",
    note="At w = 1 that mass is 0.",
)
def upper_hazard(p: Proof) -> None:
    step = v - u
    for low, high in ((u, 1), (v, 1), (u, 1 - step), (1 - step, 1)):
        p.use(interval_mass.at(l=low, v=high))
    shift = {"g": Lambda(y, y + step), "h": Lambda(y, y - step), "start": v, "stop": 1}
    p.use(law("change of variable", f=Lambda(y, lam(y)), low=u, high=1 - step, **shift))
    p.use(law("adjacent intervals", f=Lambda(y, lam(y)), low=u, middle=1 - step, high=1))
    with p.fix(y, given=y > u) as q:
        q.use(falling_ratio.at(t=step, v=y))
    p.chain(
        area(v, 1),
        ("=", Mean(lam(y + step), y, Lebesgue(u, 1 - step)), "Shift by v - u"),
        ("<=", lam(v) / lam(u) * area(u, 1 - step), "By log-concavity"),
        ("<=", lam(v) / lam(u) * area(u, 1), "Widen the range"),
    )
    p.by(right_tail, reason="Divide")


@claim(
    "1.34",
    "The density over the posterior mass to its left never rises as w grows.",
    Ge(lam(u) / below(u), lam(v) / below(v)),
    {**PAIRS, v: Interval.Lopen(u, 1)},
    expect="proved",
    reading="partial",
)
def lower_hazard(p: Proof) -> None:
    step = v - u
    for low, high in ((0, u), (0, v), (step, v), (0, step)):
        p.use(interval_mass.at(l=low, v=high))
    shift = {"g": Lambda(y, y - step), "h": Lambda(y, y + step), "start": 0, "stop": u}
    p.use(law("change of variable", f=Lambda(y, lam(y)), low=step, high=v, **shift))
    p.use(law("adjacent intervals", f=Lambda(y, lam(y)), low=0, middle=step, high=v))
    with p.fix(y, given=[y > step, y < v]) as q:
        q.use(falling_ratio.at(t=step, u=y - step, v=u))
    p.chain(
        area(0, u),
        ("=", Mean(lam(y - step), y, Lebesgue(step, v)), "Shift by v - u"),
        ("<=", lam(u) / lam(v) * area(step, v), "By log-concavity"),
        ("<=", lam(u) / lam(v) * area(0, v), "Widen the range"),
    )
    p.by(left_tail, reason="Divide")


@claim(
    "1.35",
    "Each tail is at most the density there over the density at the mode. Outside (0, 1) it is 0.",
    [
        Implies(mode + t < 1, Le(above(mode + t), lam(mode + t) / lam(mode))),
        Implies(t < mode, Le(below(mode - t), lam(mode - t) / lam(mode))),
        Implies(mode + t >= 1, Eq(above(mode + t), 0)),
        Implies(t >= mode, Eq(below(mode - t), 0)),
    ],
    {**SHAPES, t: POSITIVE},
    expect="proved",
)
def tail_bounds(p: Proof) -> None:
    p.use(mass_bounds.at(a=m / 2 + 1))
    with p.fix(c, given=c <= 1) as q:
        with q.suppose(c + t < 1) as s:
            s.have(
                (above(c) <= 1) & (above(c) > 0) & (above(c + t) > 0),
                "No mass exceeds 1",
                by=[right_tail, interval_mass],
            )
            upper = s.have(above(c + t) <= lam(c + t) / lam(c), "By (1.33)", by=upper_hazard.at(u=c, v=c + t))
        with q.suppose(t < c) as s:
            s.have(
                (below(c) <= 1) & (below(c) > 0) & (below(c - t) > 0),
                "No mass exceeds 1",
                by=[left_tail, interval_mass],
            )
            lower = s.have(below(c - t) <= lam(c - t) / lam(c), "By (1.34)", by=lower_hazard.at(u=c - t, v=c))
    for formula, bound in zip(p.formulas, (upper, lower), strict=False):
        p.have(formula, "At the mode", by=bound.at(mode))
    for formula, tail in zip(p.formulas[2:], (right_tail, left_tail), strict=True):
        p.have(formula, "The range is empty", by=[tail, law("empty interval")])


@claim(
    "1.36",
    "On (0, 1] the log density falls away from the mode at least as fast as a parabola.",
    Le(log(lam(w)) - log(lam(mode)), -m * (w - mode) ** 2 / 4),
    {**SHAPES, w: UNIT},
    expect="proved",
    reading="reconstructed",
    note="The scan keeps only the mention of a Taylor expansion; this bound is the one that yields 4 pi.",
)
def parabola(p: Proof) -> None:
    with p.fix(c, given=[c <= 1, c * S <= m, Eq(c, 1) | Eq(c * S, m)]) as q:
        gap = m / 2 * log(y) - y * S / 2 + m * (y - c) ** 2 / 4
        with q.suppose(w <= c) as s:
            s.use(
                law("rising", f=Lambda(y, gap), a=w, b=c), "The left side less the right rises up to the mode"
            )
        with q.suppose(w > c) as s:
            s.use(law("rising", f=Lambda(y, -gap), a=c, b=w), "And falls after it")
        at_c = q.have(log(lam(w)) - log(lam(c)) <= -m * (w - c) ** 2 / 4)
    p.use(at_c.at(mode))


@claim(
    "1.31/mode",
    "For m > 0 the posterior mode is w_n = min(1, m/S): lambda is smaller at every other w in (0, 1].",
    Implies(Ne(w, mode), Lt(lam(w), lam(mode))),
    {**SHAPES, w: UNIT},
    expect="proved",
    reading="partial",
)
def is_the_mode(p: Proof) -> None:
    with p.showing(p.formula) as q:
        q.have(log(lam(w)) < log(lam(mode)), "By (1.36)", by=parabola)
        q.use(law("exp increases", a=log(lam(w)), b=log(lam(mode))))


GAUSSIAN = Mean(exp(-m * t**2 / 4), t, Lebesgue(0, oo))


@claim(
    "1.37",
    "So each integral in (1.32) is at most half a Gaussian integral.",
    [Eq(GAUSSIAN, sqrt(pi / m)), Le(UPPER, GAUSSIAN), Le(LOWER, GAUSSIAN)],
    SHAPES,
    expect="proved",
    reading="reconstructed",
)
def gaussian_area(p: Proof) -> None:
    p.have(p.formula, "The Gaussian integral")
    p.use(mass_bounds.at(a=m / 2 + 1))
    for formula, tail, at, within in (
        (p.formulas[1], right_tail, mode + t, mode + t < 1),
        (p.formulas[2], left_tail, mode - t, t < mode),
    ):
        mass_beyond = tail(at, m, S)
        bell = exp(-m * t**2 / 4)
        with p.showing(ForAll(t, All(mass_beyond >= 0, mass_beyond <= bell)), t) as q:
            q.use(tail_bounds)
            with q.suppose(within) as s:
                s.have(mass_beyond > 0, by=[tail, interval_mass])
                s.use(parabola.at(w=at))
                s.use(law("exp never falls", a=log(lam(at) / lam(mode)), b=log(bell)))
                s.chain(mass_beyond, ("<=", lam(at) / lam(mode), "By (1.35)"), ("<=", bell, "By (1.36)"))
        p.have(formula, "Integrate over t", by=q.result)
