"""The cells of Li (1981), Table 1.1: as printed, as they are, and how far the two may differ."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np
from flint import arb
from sympy import Basic, Eq, Expr, Le, Min, Piecewise, Rational, sqrt

from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, n, w, x
from verify.claims.figures import distance
from verify.claims.li1981.chapter1 import model
from verify.claims.li1981.chapter1.delete_rule import delete_excess
from verify.claims.li1981.chapter1.model import Ex, beta_mean, clip, phi_1
from verify.estimators.shrinking_factor import posterior_mean
from verify.estimators.simulation import Factor, simulated_excess
from verify.ledger.evidence import Evidence, Exhibit, outcome_of, table
from verify.ledger.explicit import evaluate
from verify.models.normal_means.risks import excess_risk
from verify.tactics.quantities import define

Cell = tuple[str, Rational, int]
"""A rule, a value of w and a sample size."""
Cells = Mapping[Cell, str]

BAYES, PLUS, STEIN, DELETE = "t^(1)", "t^1+", "t^1", "delta"
RULES = {BAYES: PosteriorMean(n / 2 + 1, S), PLUS: Min(1, nested(1)), STEIN: nested(1), DELETE: "maritz"}
"""As the engine of ``ebverify risk`` takes them."""
KEY = (
    "t^(1) is the Bayes rule under the uniform prior, t^1 James-Stein's rule, t^1+ its positive part, and "
    "delta Maritz's delete rule."
)
VARIANCES = tuple(map(Rational, ("5", "2", "1", "0.5", "0.1", "0.01")))
ROWS = tuple(1 / (1 + variance) for variance in VARIANCES)
SIZES = (4, 10, 20)
MARITZ_ROWS, MARITZ_SIZES = ROWS[2:5], (11, 21)
TRIALS = 1000


def cells(
    rule: str, figures: str, rows: tuple[Rational, ...] = ROWS, sizes: tuple[int, ...] = SIZES
) -> dict[Cell, str]:
    """One rule's figures, from rows parted by bars: a row for each w, a figure for each size."""
    return {
        (rule, at, size): figure
        for at, row in zip(rows, figures.split("|"), strict=True)
        for size, figure in zip(sizes, row.split(), strict=True)
    }


PRINTED = {
    **cells(BAYES, ".13 .05 .02 | .09 .06 .04 | .06 .04 .04 | .07 .03 .03 | .16 .07 .04 | .20 .10 .06"),
    **cells(PLUS, ".09 .03 .02 | .18 .06 .03 | .25 .09 .05 | .33 .10 .06 | .44 .12 .07 | .48 .13 .07"),
    **cells(STEIN, ".08 .03 .02 | .17 .07 .03 | .25 .10 .05 | .33 .13 .07 | .46 .18 .09 | .50 .20 .10"),
    **cells(DELETE, ".17 .10 | .16 .09 | .12 .07", MARITZ_ROWS, MARITZ_SIZES),
}


@cache
def exact(rule: str, size: int, at: Rational) -> arb:
    return excess_risk(RULES[rule], int(size), at, 15).ball


@cache
def _standard_error(rule: str, size: int, at: Rational) -> arb:
    # A trial's square has mean 3 E[(phi - w)^4 S^2] / (n (n + 2)), a multiple of this factor's excess risk.
    factor = at + (RULES[rule].subs(n, size) - at) ** 2 * sqrt(S)
    square = excess_risk(factor, int(size), at, 12).ball * 3 / int(size + 2)
    return ((square - exact(rule, size, at) ** 2) / TRIALS).sqrt()


_FACTORS = {BAYES: beta_mean(S, n, 1), PLUS: clip(phi_1), STEIN: phi_1}
_NAMES = {
    BAYES: ("Bayes", "the Bayes rule t^(1), whose prior on w is uniform"),
    PLUS: ("plus", "t^1+, the positive part of James-Stein's rule"),
    STEIN: ("Stein", "James-Stein's rule t^1"),
    DELETE: ("Maritz", "Maritz's delete rule (1.50)"),
}


def _of_rule(kind: str, rule: str, body: Expr, says: str, **options: Any) -> Any:
    name, words = _NAMES[rule]
    tex = rf"\mathrm{{{kind}}}_\mathrm{{{name}}}"
    return define(
        f"{kind}_{name}", [n, w], body, tex=tex, implicit=[n, w], says=says.format(words), **options
    )


RISK = {
    rule: _of_rule(
        "Ex",
        rule,
        delete_excess(n, w) if rule == DELETE else Ex(_FACTORS[rule]),
        "The excess risk of {}.",
        enclosed_by=partial(exact, rule),
    )
    for rule in RULES
}
ERROR = {
    rule: _of_rule(
        "se",
        rule,
        sqrt((model.over_sample((_FACTORS[rule] - w) ** 4 * x**4) - RISK[rule](n, w) ** 2) / TRIALS),
        "The standard error of a mean of 1,000 draws of (phi - w)^2 X_n^2, for {}.",
        enclosed_by=partial(_standard_error, rule),
    )
    for rule in (BAYES, PLUS)
}
FIGURE = {
    rule: _of_rule(
        "printed",
        rule,
        Piecewise(
            *((Rational(f), Eq(n, size) & Eq(w, at)) for (r, at, size), f in PRINTED.items() if r == rule),
            evaluate=False,
        ),
        "The figure that Table 1.1 prints for {}.",
    )
    for rule in RULES
}


def agrees(rule: str) -> Basic:
    """That a figure is off by at most its rounding, plus three standard errors or Maritz's stated margin."""
    error = 3 * ERROR[rule](n, w) if rule in ERROR else Rational(2, 100) if rule == DELETE else 0
    return Le(distance(RISK[rule](n, w), FIGURE[rule](n, w)), Rational(1, 200) + error)


def sample_factors(size: int) -> dict[str, Factor]:
    """The four rules again, written on the observations, as a second route."""
    return {
        BAYES: lambda past, last: posterior_mean(past + last**2, size),
        PLUS: lambda past, last: np.minimum(1, (size - 2) / (past + last**2)),
        STEIN: lambda past, last: (size - 2) / (past + last**2),
        DELETE: lambda past, last: np.minimum(1, (size - 1) / past),
    }


def simulation_agrees(chosen: Cells) -> Evidence:
    """The exact values against a seeded simulation of the loss, which shares no formula with them."""
    trials, scores = 100_000, []
    for seed, (at, size) in enumerate(dict.fromkeys(cell[1:] for cell in chosen)):
        wanted = {rule: factor for rule, factor in sample_factors(size).items() if (rule, at, size) in chosen}
        found = simulated_excess(wanted, size, float(at), trials=trials, seed=seed)
        scores += [abs(mean - float(exact(rule, size, at))) / error for rule, (mean, error) in found.items()]
    detail = (
        f"{len(scores)} cells, {trials:,} trials each; the worst is {max(scores):.1f} standard errors away"
    )
    return Evidence(
        "sample", "A simulation of the loss itself", outcome_of(max(scores) < 4), detail=(detail,)
    )


def side_by_side() -> Exhibit:
    rows: list[list[str]] = []
    marked = []
    for at in ROWS:
        for rule in RULES:
            sizes = [size for r, row, size in PRINTED if (r, row) == (rule, at)]
            if not sizes:
                continue
            row = [f"w = {float(at):.3f}, {rule}".replace("0.", "."), *[""] * 2 * (3 - len(sizes))]
            for size in sizes:
                miss, allowed = (evaluate(side.xreplace({n: size, w: at})).ball for side in agrees(rule).args)
                if miss > allowed:
                    marked.append((len(rows), len(row)))
                row += [PRINTED[rule, at, size], f"{float(exact(rule, size, at)):.4f}".removeprefix("0")]
            rows.append(row)
    columns = ["w and rule", *(f"{kind}, n = {size}" for size in SIZES for kind in ("printed", "exact"))]
    note = (
        f"Each pair of columns is the excess risk as printed, and as computed here. {KEY} The rows for delta "
        "have n = 11 and 21. A marked figure misses by more than its rounding plus, if it was simulated, "
        "three standard errors of 1,000 trials (for delta, the stated margin of .02)."
    )
    return table("Table 1.1: printed beside exact", columns, rows, marked=marked, note=note)
