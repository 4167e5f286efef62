"""The cells of Li (1981), Table 1.1: as printed, as they are, and how one is judged by the other."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np
from flint import arb
from sympy import Rational, sqrt

from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, n
from verify.claims.li1981.chapter1.notation import clipped, engine_risk
from verify.estimators.shrinking_factor import posterior_mean
from verify.estimators.simulation import Factor, simulated_excess
from verify.interval.balls import ball
from verify.ledger.enclosed import within
from verify.ledger.evidence import Evidence, Exhibit, every, outcome_of, settles, table
from verify.ledger.exact import holds

Cell = tuple[str, str, int]
"""A rule, a prior variance and a sample size."""
Cells = Mapping[Cell, str]

BAYES, PLUS, STEIN, DELETE = "t^(1)", "t^1+", "t^1", "delta"
RULES = {BAYES: PosteriorMean(n / 2 + 1, S), PLUS: clipped(nested(1)), STEIN: nested(1), DELETE: "maritz"}
VARIANCES = ("5", "2", "1", "0.5", "0.1", "0.01")
SIZES = (4, 10, 20)
ROUNDING = Rational(5, 1000)
TRIALS = 1000
ERRORS_ALLOWED = 3
MARITZ_MARGIN = Rational(2, 100)


def cells(
    rule: str, rows: str, variances: tuple[str, ...] = VARIANCES, sizes: tuple[int, ...] = SIZES
) -> dict[Cell, str]:
    """One rule's figures, from rows parted by bars: a row for each variance, a figure for each size."""
    return {
        (rule, variance, size): figure
        for variance, row in zip(variances, rows.split("|"), strict=True)
        for size, figure in zip(sizes, row.split(), strict=True)
    }


def delete_cells(rows: str) -> dict[Cell, str]:
    return cells(DELETE, rows, VARIANCES[2:5], (11, 21))


SIMULATED = {
    **cells(BAYES, ".13 .05 .02 | .09 .06 .04 | .06 .04 .04 | .07 .03 .03 | .16 .07 .04 | .20 .10 .06"),
    **cells(PLUS, ".09 .03 .02 | .18 .06 .03 | .25 .09 .05 | .33 .10 .06 | .44 .12 .07 | .48 .13 .07"),
}
BY_FORMULA = cells(STEIN, ".08 .03 .02 | .17 .07 .03 | .25 .10 .05 | .33 .13 .07 | .46 .18 .09 | .50 .20 .10")
FROM_MARITZ = delete_cells(".17 .10 | .16 .09 | .12 .07")
FIRST_COLUMN = {cell: figure for cell, figure in SIMULATED.items() if cell[2] == 4}
CORRECTED = {
    **cells(BAYES, ".125 | .074 | .039 | .046 | .118 | .155", sizes=(4,)),
    **cells(PLUS, ".075 | .139 | .197 | .252 | .335 | .364", sizes=(4,)),
    (STEIN, "0.1", 4): ".455",
}
DELETE_CORRECTED = delete_cells(".120 .066 | .080 .055 | .039 .026")


def precision_of(variance: str) -> Rational:
    return 1 / (1 + Rational(variance))


def name(cell: Cell) -> str:
    return f"{cell[0]} at w = {float(precision_of(cell[1])):.3f}, n = {cell[2]}"


@cache
def exact(cell: Cell) -> arb:
    rule, variance, size = cell
    return engine_risk(RULES[rule], size, precision_of(variance), digits=15)


@cache
def standard_error(cell: Cell) -> arb:
    """Of the mean of 1,000 draws of (phi - w)^2 X_n^2, the quantity in (1.13)."""
    rule, variance, size = cell
    w, factor = precision_of(variance), RULES[rule].subs(n, size)
    # The square has mean 3 E[(phi - w)^4 S^2] / (n (n + 2)), a multiple of the excess risk of this factor.
    square = engine_risk(w + (factor - w) ** 2 * sqrt(S), size, w) * 3 / (size + 2)
    return ((square - exact(cell) ** 2) / TRIALS).sqrt()


def allowance(cell: Cell) -> arb:
    """How far a printed cell may be from the truth: its rounding, and the error of its simulation if any."""
    if cell[0] == STEIN:
        return ball(ROUNDING)
    return ball(ROUNDING) + (
        ball(MARITZ_MARGIN) if cell[0] == DELETE else ERRORS_ALLOWED * standard_error(cell)
    )


def judged(cell: Cell, figure: str) -> Evidence:
    if cell[0] == STEIN:  # exactly, since a rational risk can lie on the very edge of its rounding
        return holds(name(cell), abs(2 * precision_of(cell[1]) / cell[2] - Rational(figure)), "<=", ROUNDING)
    return within(name(cell), exact(cell), Rational(figure), allowance(cell))


def each_judged(what: str, printed: Cells) -> Iterator[Evidence]:
    """Every cell that misses on a line of its own, and the rest together."""
    verdicts = [judged(cell, figure) for cell, figure in printed.items()]
    yield from (settles(verdict) for verdict in verdicts if verdict.outcome != "holds")
    if held := [verdict for verdict in verdicts if verdict.outcome == "holds"]:
        yield settles(every(what, held))


def rounded_to(what: str, figures: Cells) -> Evidence:
    half_unit = Rational(5, 10_000)
    return settles(
        every(what, (within(name(cell), exact(cell), Rational(f), half_unit) for cell, f in figures.items()))
    )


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
    for seed, (variance, size) in enumerate(dict.fromkeys(cell[1:] for cell in chosen)):
        wanted = {
            rule: factor for rule, factor in sample_factors(size).items() if (rule, variance, size) in chosen
        }
        found = simulated_excess(wanted, size, float(precision_of(variance)), trials=trials, seed=seed)
        scores += [
            abs(mean - float(exact((rule, variance, size)))) / error for rule, (mean, error) in found.items()
        ]
    detail = (
        f"{len(scores)} cells, {trials:,} trials each; the worst is {max(scores):.1f} standard errors away"
    )
    return Evidence(
        "sample", "A simulation of the loss itself", outcome_of(max(scores) < 4), detail=(detail,)
    )


def side_by_side(printed: Cells) -> Exhibit:
    rows: list[list[str]] = []
    marked = []
    for variance in VARIANCES:
        for rule in RULES:
            present = [cell for cell in printed if cell[:2] == (rule, variance)]
            if not present:
                continue
            row = [f"{float(precision_of(variance)):.3f}", rule, *[""] * 2 * (3 - len(present))]
            for cell in present:
                if judged(cell, printed[cell]).outcome != "holds":
                    marked.append((len(rows), len(row)))
                row += [printed[cell], f"{float(exact(cell)):.4f}".removeprefix("0")]
            rows.append(row)
    columns = ["w", "rule", *(heading for size in SIZES for heading in (f"n = {size}, printed", "exact"))]
    note = (
        "A marked cell misses by more than its rounding plus, if it was simulated, three standard errors"
        " of 1,000 trials (for delta, the stated margin of .02). The rows for delta, Maritz's delete rule,"
        " have n = 11 and 21. t^(1) is the Bayes rule, t^1 James-Stein's and t^1+ its positive part."
    )
    return table("Table 1.1: printed beside exact", columns, rows, marked=marked, note=note)
