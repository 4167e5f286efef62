"""Li (1981), Section 1.2: Maritz's three-point rule."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
from sympy import Add, Eq, Interval, Lambda, Le, Rational, Symbol, exp, oo, symbols

from symbolic.symbols import x
from verify.claims.li1981.chapter1.table_cells import BAYES, MARITZ_ROWS, MARITZ_SIZES, STEIN, cells, exact
from verify.estimators.maritz import Simulated, simulated_excess_risk, three_point_rule
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, Exhibit, outcome_of, table
from verify.ledger.notation import Quantity
from verify.tactics.language import Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

NO_DISTANCE = (
    "The thesis names no distance, and Maritz's book was not consulted. The one used here is Cramér's: the "
    "integral of the squared difference of the two distribution functions."
)
TRIALS = 2000

POINTS, y = symbols("theta_1:4", real=True), Symbol("y", real=True)
_weights = [exp(-((x - point) ** 2) / 2) for point in POINTS]
rule = define(
    "D_3",
    [x, *POINTS],
    Add(*(point * weight for point, weight in zip(POINTS, _weights, strict=True))) / Add(*_weights),
    implicit=POINTS,
    says="The posterior mean of theta given x, under the uniform prior on theta_1, theta_2 and theta_3.",
)

three_point = definition(
    "1.53",
    "D_3 is the Bayes rule against the uniform prior on the three points whose mixture of N(theta, 1) is "
    "nearest to the empirical distribution of the first n - 1 observations.",
    Eq(Quantity("estimate", r"\text{estimate}"), rule(Symbol("X_n", real=True), *POINTS)),
    note=NO_DISTANCE,
)


def implemented_rule_rises(s: Statement) -> Iterator[Evidence]:
    estimates = three_point_rule(np.random.default_rng(0).normal(0, 2, (50, 10)), np.linspace(-8, 8, 81))
    rises = bool((np.diff(estimates) > -1e-12).all())
    yield Evidence("sample", "The implemented rule, for 50 random pasts", outcome_of(rises))


@claim(
    "1.53/monotone",
    "Whatever the three points, and so whatever the distance, D_3 never decreases in X_n.",
    Le(rule(x, *POINTS), rule(y, *POINTS)),
    {x: Interval(-oo, oo), y: Interval(x, oo)},
    expect="proved",
    evidence=implemented_rule_rises,
)
def monotone(p: Proof) -> None:
    u = Symbol("u", real=True)
    weights = [weight.subs(x, u) for weight in _weights]
    pairs = Add(*(weights[i] * weights[i - 1] * (POINTS[i] - POINTS[i - 1]) ** 2 for i in range(3)))
    with p.fix(u) as q:
        q.chain(
            Slope(rule(u, *POINTS), u, u),
            ("=", pairs / Add(*weights) ** 2, "The slope is the posterior variance", rule),
            (">=", 0, "No term is negative"),
        )
    p.use(law("rising").at(f=Lambda(u, rule(u, *POINTS)), a=x, b=y), "So the rule rises")


@cache
def _simulated(size: int, at: Rational) -> Simulated:
    return simulated_excess_risk(size, float(at), trials=TRIALS)


def _place(size: int, at: Rational) -> str:
    return f"w = {float(at):.3f}, n = {size}"


@claim(
    "1.53/risk",
    "With Cramér's distance, the simulated excess risk of D_3 agrees with each figure that Table 1.1 takes "
    "from Maritz, within his stated error of 0.02 and two standard errors of the simulation.",
    expect="checked",
    reading="partial",
    given={"printed": ".32 .19 | .22 .14 | .16 .07"},
    note=f"{NO_DISTANCE} So agreement does not identify his distance, and a difference would be nobody's "
    "error.",
    twin=Twin(
        "It agrees as well with the figures of Maritz's other rule.",
        given={"printed": ".17 .10 | .16 .09 | .12 .07"},
    ),
)
def simulated(s: Statement) -> Iterator[Evidence | Exhibit]:
    rows = []
    for (_, at, size), figure in cells("D_3", s["printed"], MARITZ_ROWS, MARITZ_SIZES).items():
        mean, error = _simulated(size, at)
        near = abs(mean - float(figure)) <= 0.02 + 2 * error
        detail = f"simulated {mean:.3f}, standard error {error:.3f}, printed {figure}"
        yield Evidence("sample", f"At {_place(size, at)}", outcome_of(near), detail=(detail,))
        values = (mean, error, *(float(exact(other, size, at)) for other in (BAYES, STEIN)))
        rows.append((_place(size, at), figure, *(f"{value:.3f}".removeprefix("0") for value in values)))
    yield table(
        "The excess risk of Maritz's three-point rule",
        ("w and n", "printed", "simulated", "standard error", "Bayes rule", "James-Stein"),
        rows,
        note=f"The figure in Table 1.1; our simulation of it, from {TRIALS:,} seeded pasts with X_n "
        "integrated out; that simulation's standard error; and the exact excess risks of t^(1) and t^1 for "
        "the same n.",
    )


@claim(
    "1.53/poor",
    "D_3 is poor at each w and n tested: with Cramér's distance, its simulated excess risk is over 1.5 times "
    "that of the Bayes rule t^(1). It is above James-Stein's too at w = .5 and .667, but below it at w = "
    ".909.",
    expect="checked",
    reading="partial",
    given={"above James-Stein": MARITZ_ROWS[:2]},
    note=f"Where it is said to be higher, it is so by three standard errors. {NO_DISTANCE}",
    twin=Twin("It is above James-Stein's at all three.", given={"above James-Stein": MARITZ_ROWS}),
)
def poor(s: Statement) -> Iterator[Evidence]:
    for at, size in product(MARITZ_ROWS, MARITZ_SIZES):
        mean, error = _simulated(size, at)
        bayes, stein = (float(exact(other, size, at)) for other in (BAYES, STEIN))
        least = mean - 3 * error
        holds = least > 1.5 * bayes and (least > stein if at in s["above James-Stein"] else mean < stein)
        detail = (
            f"simulated {mean:.3f}, standard error {error:.3f}; t^(1) has {bayes:.3f} and t^1 {stein:.3f}"
        )
        yield Evidence("sample", f"At {_place(size, at)}", outcome_of(holds), detail=(detail,))
