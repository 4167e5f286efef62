"""Leonard: Table 1, the share of women on ten courses."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from flint import arb, fmpq

from verify.ledger.claim import Finding, Statement, Twin, claim, unchecked
from verify.ledger.enclosed import enclosure, within
from verify.ledger.evidence import Evidence, Exhibit, cross_check, every, outcome_of, settles, table
from verify.ledger.exact import fact
from verify.reference.logits.logit_means import approximate_means
from verify.reference.logits.logit_proportions import proportion_means
from verify.reference.logits.modes import Model, expit, mode

Cell = tuple[int, int]
"""A column, and a course."""
Figures = Mapping[Cell, int]
"""Proportions, in thousandths."""

FEMALE = (7, 3, 3, 10, 11, 42, 5, 32, 45, 12)
PRINTED_MALE = (10, 13, 12, 16, 84, 47, 22, 40, 57, 72)
MALE = (20, *PRINTED_MALE[1:])
TRIALS = tuple(map(sum, zip(FEMALE, MALE, strict=True)))
COURSES = range(1, 11)
_COLUMNS = {
    1: (259, 188, 200, 385, 116, 472, 185, 444, 441, 143),
    2: (267, 236, 243, 345, 145, 444, 223, 416, 421, 169),
    3: (268, 240, 247, 345, 149, 444, 227, 416, 421, 169),
    4: (265, 227, 234, 355, 139, 452, 215, 424, 426, 163),
}
PRINTED = {(column, course): row[course - 1] for column, row in _COLUMNS.items() for course in COURSES}
MISPRINT = {(3, 10): 172}
CORRECTED = PRINTED | MISPRINT | {(2, 9): 420, (3, 9): 420, (4, 3): 235}

HALF_A_UNIT = Fraction(1, 2000)  # all that rounding to three decimals can explain
_METHODS = {2: "mode", 3: "approx-mode", 4: "approx-mean"}
_MODES = ("leonard/modal-equations", "leonard/normal-approximation")
_CERTIFICATE = (
    "Krawczyk's test encloses one solution of the modal equations, and the Hessian is negative definite there"
)


def _model(*, approximate: bool = False) -> Model:
    return Model(FEMALE, TRIALS, arb(fmpq(1, 10_000)), arb(1), approximate)


def _exact(column: int) -> list[arb] | list[Fraction]:
    if column == 1:
        return [Fraction(y, n) for y, n in zip(FEMALE, TRIALS, strict=True)]
    model = _model(approximate=column > 2)
    return [expit(logit) for logit in (approximate_means(model) if column == 4 else mode(model))]


def _cells(column: int, figures: Figures, allowed: Fraction = HALF_A_UNIT) -> Iterator[Evidence]:
    """Each figure of a column against its exact value."""
    for course, value in zip(COURSES, _exact(column), strict=True):
        what, figure = f"Column ({column}), course {course}", Fraction(figures[column, course], 1000)
        if isinstance(value, Fraction):  # 3/16 is a tie, which no ball could settle
            yield fact(what, abs(value - figure) <= allowed, f"{value} against {_decimal(figure, 3)}")
        else:
            yield within(what, value, figure, allowed)


def _reproduced(column: int, figures: Figures) -> Iterator[Evidence]:
    """A certified column, and the estimator that users run against it."""
    exact = _exact(column)
    if column < 4:
        yield _is_mode(exact)
    yield settles(every("Each value rounds to its figure", _cells(column, figures)))
    yield _estimator_agrees(_METHODS[column], exact)


def _is_mode(balls: Sequence[arb], which: str = "") -> Evidence:
    return Evidence(
        "enclosure", which + _CERTIFICATE, "holds" if all(b.is_finite() for b in balls) else "unknown"
    )


def _estimator_agrees(method: str, exact: Sequence[arb | Fraction]) -> Evidence:
    from verify.estimators.shrink import shrink_binomial

    estimates = shrink_binomial(FEMALE, TRIALS, method=method, nu=1e-4, lam=1).estimate
    agrees = all(abs(float(a) - b) < 1e-6 for a, b in zip(exact, estimates, strict=True))
    what = f"shrink_binomial with the method {method} agrees to 1e-6"
    return cross_check(Evidence("sample", what, outcome_of(agrees)))


def _decimal(value: arb | Fraction | float, places: int) -> str:
    return f"{float(value):.{places}f}"


@claim(
    "leonard",
    "With 20 males on course 1, the model reproduces the table. Of its 40 figures, 36 are the exact value "
    "correctly rounded. Three are one off in the last place: course 9 in columns (2) and (3) should be .420, "
    "and course 3 in column (4) .235. Course 10 in column (3) should be .172.",
    expect="argued",
    reading="reconstructed",
    rests_on=(*_MODES, "leonard/conditional-means"),
    given={"figures": CORRECTED},
    twin=Twin("With course 9 of column (2) left at .421.", given={"figures": CORRECTED | {(2, 9): 421}}),
)
def whole_table(s: Statement) -> Iterator[Evidence | Exhibit]:
    for column in _COLUMNS:
        yield settles(every(f"Rounded, column ({column})", _cells(column, s["figures"])))
    judged = [cell for column in _COLUMNS for cell in _cells(column, PRINTED)]
    wrong = [cell for cell, evidence in zip(PRINTED, judged, strict=True) if evidence.outcome == "fails"]
    changed = [cell for cell in PRINTED if PRINTED[cell] != s["figures"][cell]]
    yield fact("Those four printed figures, and no others, miss by more than rounding", wrong == changed)
    yield _printed_beside_exact(wrong)


def _printed_beside_exact(wrong: Sequence[Cell]) -> Exhibit:
    exact = {(c, course): x for c in _COLUMNS for course, x in zip(COURSES, _exact(c), strict=True)}
    rows = [
        [course, FEMALE[course - 1], PRINTED_MALE[course - 1]]
        + [
            x
            for c in _COLUMNS
            for x in (_decimal(PRINTED[c, course] / 1000, 3), _decimal(exact[c, course], 5))
        ]
        for course in COURSES
    ]
    misses = [
        f"column ({c}), course {course}, by {abs(float(exact[c, course]) - PRINTED[c, course] / 1000):.5f}"
        for c, course in wrong
    ]
    return table(
        "Leonard's Table 1, printed beside exact",
        ["Course", "Female", "Male"] + [f"({c}) {kind}" for c in _COLUMNS for kind in ("printed", "exact")],
        rows,
        marked=[(i, 2) for i in range(len(MALE)) if MALE[i] != PRINTED_MALE[i]]
        + [(course - 1, 2 * c + 1) for c, course in wrong],
        note="The exact values take 20 males on course 1. Rounding explains a miss of up to 0.00050; "
        f"the marked figures miss by more: {'; '.join(misses)}.",
    )


def _counts(s: Statement) -> Iterator[Evidence]:
    trials = [y + rest for y, rest in zip(FEMALE, s["male"], strict=True)]
    women, everyone = sum(FEMALE), sum(trials)
    yield settles(
        fact(
            "The counts total 170 of 553",
            (women, everyone) == (170, 553),
            f"they total {women} of {everyone}",
        )
    )
    share = Fraction(FEMALE[0], trials[0])
    rounds = abs(share - Fraction(PRINTED[1, 1], 1000)) <= HALF_A_UNIT
    yield settles(fact("Course 1's share rounds to .259", rounds, f"it is {share} = {_decimal(share, 4)}"))


@claim(
    "leonard/course-1",
    "Course 1 has 7 females and 10 males, a proportion of .259, and the courses total 170 females of 553.",
    expect="refuted",
    given={"male": PRINTED_MALE},
    finding=Finding(
        "leonard/column-1",
        "author",
        "A misprint in the appendix's copy of the table, which contradicts its own total and "
        "proportion. Its estimates agree with 20 males.",
        place="Leonard, Table 1, the first row",
        cause="Leonard's course 1 is printed with 10 males, for 20.",
        harms=(),
    ),
    twin=Twin("With 20 males.", given={"male": MALE}),
)
def course_1(s: Statement) -> Iterator[Evidence]:
    yield from _counts(s)


@claim(
    "leonard/column-1",
    "With 20 males on course 1 the courses total 170 females of 553, or .307, and column (1) holds the raw "
    "proportions.",
    given={"male": MALE},
    expect="argued",
    twin=Twin("With 21 males.", given={"male": (21, *MALE[1:])}),
)
def column_1(s: Statement) -> Iterator[Evidence]:
    yield from _counts(s)
    yield fact(
        "170/553 rounds to .307", abs(Fraction(sum(FEMALE), sum(TRIALS)) - Fraction(307, 1000)) <= HALF_A_UNIT
    )
    yield settles(every("Each proportion rounds to its figure", _cells(1, PRINTED)))


@claim(
    "leonard/column-2",
    "Column (2) is the inverse logit of a joint posterior mode, correctly rounded but for course 9, "
    "where .42045 is printed .421.",
    expect="argued",
    reading="reconstructed",
    rests_on=_MODES[0],
    given={"figures": CORRECTED},
    note="The text calls these estimates (1), which is the column of raw proportions.",
    twin=Twin("With course 9 correctly rounded too.", given={"figures": PRINTED}),
)
def column_2(s: Statement) -> Iterator[Evidence]:
    yield from _reproduced(2, s["figures"])


@claim(
    "leonard/centre",
    "The estimates of column (2) are drawn towards .280, the inverse logit of the mean of the modal logits.",
    expect="argued",
    reading="reconstructed",
    rests_on=_MODES[0],
    given={"centre": Fraction(280, 1000)},
    twin=Twin("Towards .279.", given={"centre": Fraction(279, 1000)}),
)
def centre(s: Statement) -> Iterator[Evidence]:
    logits = mode(_model())
    yield _is_mode(logits)
    yield settles(within("The centre", expit(sum(logits) / len(logits)), s["centre"], HALF_A_UNIT))


@claim(
    "leonard/column-3",
    "Column (3) is the joint mode under the normal approximation, if only to one unit in its last place.",
    expect="refuted",
    reading="reconstructed",
    rests_on=_MODES,
    given={"figures": PRINTED},
    finding=Finding(
        "leonard/column-3-corrected",
        "unknown",
        "It may have been copied from column (2), which has .169 too; but the source gives no "
        "equations, and the model is our reconstruction.",
        place="Leonard, Table 1, column (3)",
        cause="Course 10 is printed .169, and computes to .172.",
        harms=(),
    ),
    twin=Twin("With .172 for course 10.", given={"figures": PRINTED | MISPRINT}),
)
def column_3(s: Statement) -> Iterator[Evidence]:
    yield _is_mode(_exact(3))
    yield settles(every("Each value is within .001 of its figure", _cells(3, s["figures"], 2 * HALF_A_UNIT)))


@claim(
    "leonard/column-3-corrected",
    "With .420 for course 9 and .172 for course 10, column (3) is the inverse logit of a joint mode under "
    "the normal approximation, correctly rounded.",
    expect="argued",
    reading="reconstructed",
    rests_on=_MODES,
    given={"figures": CORRECTED},
    twin=Twin("With course 9 left at .421.", given={"figures": PRINTED | MISPRINT}),
)
def column_3_corrected(s: Statement) -> Iterator[Evidence]:
    yield from _reproduced(3, s["figures"])


@claim(
    "leonard/column-4",
    "Column (4) is the inverse logit of each logit's posterior mean under the normal approximation, "
    "correctly rounded but for course 3, where .23463 is printed .234.",
    expect="argued",
    reading="reconstructed",
    rests_on=(_MODES[1], "leonard/conditional-means"),
    given={"figures": CORRECTED},
    twin=Twin("With course 3 correctly rounded too.", given={"figures": PRINTED}),
)
def column_4(s: Statement) -> Iterator[Evidence]:
    yield from _reproduced(4, s["figures"])


@claim(
    "leonard/rounding",
    "Apart from course 10 in column (3), every estimate is right to its three printed decimals.",
    expect="refuted",
    reading="reconstructed",
    rests_on=(*_MODES, "leonard/conditional-means"),
    given={"figures": PRINTED | MISPRINT},
    finding=Finding(
        "leonard",
        "unknown",
        "None of them is .001 from the exact value of the model, which is our reconstruction.",
        place="Leonard, Table 1, courses 3 and 9",
        cause="Three estimates are one off in the last place.",
        harms=(),
    ),
    twin=Twin("With those three corrected.", given={"figures": CORRECTED}),
)
def rounding(s: Statement) -> Iterator[Evidence]:
    for column in _METHODS:
        yield settles(every(f"Rounded, column ({column})", _cells(column, s["figures"])))


@claim(
    "leonard/smoothing",
    "Column (4) smooths less than the modes do: on every course its exact value lies strictly between the "
    "raw proportion and the value of column (2), and of column (3).",
    expect="argued",
    rests_on=(*_MODES, "leonard/conditional-means"),
    given={"less": 4, "more": (2, 3)},
    main="Leonard, means smooth less than modes",
    twin=Twin("Column (3) smooths less than column (2) on every course.", given={"less": 3, "more": (2,)}),
)
def smoothing(s: Statement) -> Iterator[Evidence]:
    raw = [arb(y) / n for y, n in zip(FEMALE, TRIALS, strict=True)]
    for more in s["more"]:
        rows = zip(COURSES, raw, _exact(s["less"]), _exact(more), strict=True)
        cases = (enclosure(f"Course {course}", (a - p) * (b - a), ">", 0) for course, p, a, b in rows)
        yield settles(every(f"The steps from column (1) to it, and on to ({more}), have one sign", cases))


@claim(
    "leonard/local-mode",
    "Column (2) is only a local mode. The posterior has a second one, collapsed, at which every proportion "
    "rounds to the pooled .307 and the log density is higher by 16.4.",
    expect="argued",
    reading="reconstructed",
    rests_on=_MODES[0],
    given={"gain": Fraction(164, 10)},
    note="This is the collapse that the source warns of, complete. A joint mode is no safe default.",
    limit="Leonard calls column (2) the exact joint posterior modes, and does not say that they are "
    "only local.",
    twin=Twin("Higher by 16.5.", given={"gain": Fraction(165, 10)}),
)
def local_mode(s: Statement) -> Iterator[Evidence]:
    model = _model()
    pooled = (arb(sum(FEMALE)) / sum(MALE)).log()
    printed, collapsed = mode(model), mode(model, [pooled] * len(FEMALE))
    yield _is_mode(printed, "At column (2): ")
    yield _is_mode(collapsed, "Near the pooled logit: ")
    shares = (
        within(f"Course {course}", expit(logit), Fraction(307, 1000), HALF_A_UNIT)
        for course, logit in zip(COURSES, collapsed, strict=True)
    )
    yield every("At the second mode each proportion rounds to .307", shares)
    gain = model.log_posterior(collapsed) - model.log_posterior(printed)
    yield settles(within("The gain in log density", gain, s["gain"], Fraction(1, 20)))


POSTERIOR_MEANS = (2648, 2260, 2344, 3549, 1365, 4521, 2135, 4238, 4262, 1611)
"""In ten-thousandths."""


@claim(
    "leonard/posterior-means",
    "With no approximation to the likelihood, the posterior means of the ten proportions are "
    + ", ".join(f".{figure}" for figure in POSTERIOR_MEANS)
    + ". The table does not give them.",
    expect="argued",
    reading="reconstructed",
    given={"figures": POSTERIOR_MEANS},
    note="Each is a ratio of integrals over s2, mu and the logits, by trapezoid rules with bounded errors.",
    twin=Twin(
        "With .1390 for course 5, as in column (4).",
        given={"figures": (*POSTERIOR_MEANS[:4], 1390, *POSTERIOR_MEANS[5:])},
    ),
)
def posterior_means(s: Statement) -> Iterator[Evidence | Exhibit]:
    means = proportion_means(_model())
    cases = (
        within(f"Course {course}", mean, Fraction(figure, 10_000), HALF_A_UNIT / 10)
        for course, mean, figure in zip(COURSES, means, s["figures"], strict=True)
    )
    yield settles(every("Each mean rounds to its figure", cases))
    yield _estimator_agrees("mean", means)
    columns = zip(_exact(1), _exact(2), _exact(4), means, strict=True)
    yield table(
        "The exact posterior means, beside the table's estimates",
        ["Course", "(1) raw", "(2) joint mode", "(4) approximate mean", "Posterior mean"],
        ([course, *(_decimal(x, 4) for x in row)] for course, row in zip(COURSES, columns, strict=True)),
    )


other_chapters = unchecked(
    "leonard/other-models",
    "The same recipe serves multinomials, histograms, contingency tables and regression.",
    why="The source names these by chapter title only, with no equations and no figures.",
)
