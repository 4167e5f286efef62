"""Li (1981), Section 1.2: Maritz's three-point rule."""

from collections.abc import Iterator

import numpy as np
from sympy import Add, Eq, Rational, exp, symbols

from symbolic.symbols import x
from verify.estimators.maritz import simulated_excess_risk, three_point_rule
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, Exhibit, cross_check, outcome_of, table
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

NO_DISTANCE = (
    "The thesis names no distance, and Maritz's book was not consulted. The one used here is Cramér's: the "
    "integral of the squared difference of the two distribution functions."
)
TRIALS = 2000

three_point = definition(
    "1.53",
    "D3 is the Bayes rule against the uniform prior on the three points whose mixture of N(theta, 1) is "
    "nearest to the empirical distribution of the first n - 1 observations.",
    Eq(Quantity("D3", "D_3"), Quantity("d_G_hat(X_n)", r"d_{\hat G}(X_n)")),
    note=NO_DISTANCE,
)


@claim(
    "1.53/monotone",
    "Whatever the three points, and so whatever the distance, D3 never decreases in X_n.",
    given={"relation": ">="},
    expect="argued",
    twin=Twin("It always increases strictly.", given={"relation": ">"}),
)
def monotone(s: Statement) -> Iterator[Evidence]:
    points, weights = symbols("theta_1:4", real=True), symbols("p_1:4", positive=True)
    likelihoods = [exp(point * x - point**2 / 2) for point in points]
    rule = Add(*(point * weight for point, weight in zip(points, weights, strict=True))) / Add(*weights)
    # By the chain rule, with p_i for the likelihood of theta_i, less a factor that all three share.
    slope = sum(rule.diff(p) * p * (f.diff(x) / f) for p, f in zip(weights, likelihoods, strict=True))
    terms = [
        weights[i] * weights[i - 1] * (points[i] - points[i - 1]) ** 2 / sum(weights) ** 2 for i in range(3)
    ]
    yield identity("Its slope is the posterior variance", slope, sum(terms))
    yield holds("Each of whose terms is a square", terms[1], s["relation"], 0)
    estimates = three_point_rule(np.random.default_rng(0).normal(0, 2, (50, 10)), np.linspace(-8, 8, 81))
    rises = bool((np.diff(estimates) > -1e-12).all())
    yield cross_check(Evidence("sample", "The implemented rule, for 50 random pasts", outcome_of(rises)))


@claim(
    "1.53/risk",
    "With Cramér's distance, the simulated excess risk of D3 agrees with each figure that Table 1.1 takes "
    "from Maritz, within his stated error of 0.02 and two standard errors of the simulation.",
    expect="checked",
    rests_on="1.13",
    reading="partial",
    given={
        "printed": {1: ("0.32", "0.19"), Rational(1, 2): ("0.22", "0.14"), Rational(1, 10): ("0.16", "0.07")}
    },
    note=NO_DISTANCE
    + " So agreement does not identify his distance, and a difference would be nobody's error.",
    twin=Twin(
        "It agrees as well with the figures of Maritz's other rule.", given={"printed": {1: ("0.17", "0.10")}}
    ),
)
def simulated(s: Statement) -> Iterator[Evidence | Exhibit]:
    rows = []
    for variance, figures in s["printed"].items():
        w = 1 / (1 + Rational(variance))
        for n, figure in zip((11, 21), figures, strict=True):
            mean, error = simulated_excess_risk(n, float(w), trials=TRIALS)
            near = abs(mean - float(figure)) <= 0.02 + 2 * error
            detail = f"simulated {mean:.3f}, standard error {error:.3f}, printed {figure}"
            yield Evidence("sample", f"At w = {w} and n = {n}", outcome_of(near), detail=(detail,))
            rows.append((w, n, figure, f"{mean:.3f}", f"{error:.3f}", f"{float(2 * w / n):.3f}"))
    yield table(
        "The excess risk of Maritz's three-point rule",
        ("w", "n", "Table 1.1", "simulated", "standard error", "James-Stein"),
        rows,
        note=f"{TRIALS} seeded pasts for each row, with X_n integrated out.",
    )
