"""Leonard: Table 1, the share of women on ten courses."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from sympy import Add, And, Basic, Eq, FiniteSet, Gt, Implies, Interval, Le, Lt, Ne, Rational

from verify.claims.figures import distance, rounds_to
from verify.claims.leonard.course_estimates import (
    COURSES,
    EXACT,
    FEMALE,
    MALE,
    NU,
    PRINTED,
    PRINTED_MALE,
    THOUSANDTHS,
    TRIALS,
    collapsed_logit,
    expit,
    female,
    i,
    j,
    log_posterior,
    male,
    modal_logit,
    over_courses,
    posterior_mean,
    printed_male,
    raw,
)
from verify.ledger.claim import Finding, Statement, claim, unchecked
from verify.ledger.evidence import Evidence, Exhibit, outcome_of, table
from verify.ledger.explicit import evaluate
from verify.tactics.proof import Proof

EVERY_COURSE = {i: Interval(1, len(COURSES))}
HALF_A_UNIT = Rational(1, 2000)  # all that rounding to three decimals can explain
CORRECTIONS = {2: {9: ".420"}, 3: {9: ".420", 10: ".172"}, 4: {3: ".235"}}
MODES = ("leonard/prior", "leonard/modal-equations", "leonard/normal-approximation")
"""The claims whose formulas the enclosures of the modes are computed from."""
MEANS = (*MODES, "leonard/conditional-means")


def within(column: int, allowed: Rational = HALF_A_UNIT) -> Basic:
    return Le(distance(EXACT[column](i), PRINTED[column](i)), allowed)


def reproduced(column: int) -> list[Basic]:
    """That each figure of a column is correctly rounded, once its corrections are made."""
    corrections = CORRECTIONS.get(column, {})
    if not corrections:
        return [within(column)]
    others = And(*(Ne(i, course) for course in corrections))
    return [
        Implies(others, within(column)),
        *(rounds_to(EXACT[column](c), f) for c, f in corrections.items()),
    ]


def _value(quantity: Any, course: int) -> float:
    return float(evaluate(quantity(course)).ball)


def estimator_agrees(method: str, quantity: Any, s: Statement) -> Iterator[Evidence]:
    """The estimator that users run, as a second route."""
    from verify.estimators.shrink import shrink_binomial

    estimates = shrink_binomial(FEMALE, TRIALS, method=method, nu=float(NU), lam=1).estimate
    agrees = all(abs(_value(quantity, c) - found) < 1e-6 for c, found in zip(COURSES, estimates, strict=True))
    yield Evidence("sample", f"shrink_binomial with the method {method} agrees to 1e-6", outcome_of(agrees))


def printed_beside_exact(s: Statement) -> Iterator[Exhibit]:
    rows, marked = [], [(row, 2) for row, count in enumerate(MALE) if count != PRINTED_MALE[row]]
    for row, course in enumerate(COURSES):
        rows.append([str(course), str(FEMALE[row]), str(PRINTED_MALE[row])])
        for column, figures in THOUSANDTHS.items():
            if evaluate((within(column).lhs - HALF_A_UNIT).subs(i, course)).ball > 0:
                marked.append((row, len(rows[row])))
            rows[row] += [f"{figures[row] / 1000:.3f}", f"{_value(EXACT[column], course):.5f}"]
    yield table(
        "Leonard's Table 1, printed beside exact",
        ["Course", "Female", "Male"]
        + [f"({c}) {kind}" for c in THOUSANDTHS for kind in ("printed", "exact")],
        rows,
        marked=marked,
        note="Each column estimates the proportion of females: (1) is the raw proportion, (2) comes from a "
        "joint posterior mode of the logits, (3) from that mode under a normal approximation to the "
        "likelihood, and (4) from their posterior means under that approximation. The exact values take 20 "
        "males on course 1. A marked estimate misses by more than the 0.0005 that rounding explains.",
    )


whole_table = claim(
    "leonard",
    "With 20 males on course 1, the model reproduces the table. Of its 40 figures, 36 are the exact value "
    "correctly rounded. Three are one off in the last place: course 9 in columns (2) and (3) should be .420, "
    "and course 3 in column (4) .235. Course 10 in column (3) should be .172.",
    [formula for column in EXACT for formula in reproduced(column)],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MEANS,
    evidence=printed_beside_exact,
)

course_1 = claim(
    "leonard/course-1",
    "Course 1 has 7 females and 10 males, a proportion of .259, and the courses have 553 students in all.",
    [
        Eq(over_courses(female(j) + printed_male(j)), 553),
        rounds_to(female(1) / (female(1) + printed_male(1)), ".259"),
    ],
    expect="refuted",
    false_at={},
    finding=Finding(
        "leonard/column-1",
        "author",
        "A misprint in the appendix's copy of the table, which contradicts its own total and proportion. Its "
        "estimates agree with 20 males.",
        place="Leonard, Table 1, the first row",
        cause="Leonard's course 1 is printed with 10 males, for 20.",
        harms=(),
    ),
)


@claim(
    "leonard/column-1",
    "With 20 males on course 1 the courses total 170 females of 553, or .307, and column (1) holds the raw "
    "proportions.",
    [
        Eq(Add(*map(female, COURSES)), 170),
        Eq(Add(*map(male, COURSES)), 553 - 170),
        rounds_to(Add(*map(female, COURSES)) / 553, ".307"),
        within(1),
    ],
    {i: FiniteSet(*COURSES)},
    expect="proved",
    repaired="Course 1 has 20 males.",
)
def column_1(p: Proof) -> None:
    for formula in p.formulas[:3]:
        p.have(formula, "Adding the counts", by=[female, male])
    p.have(within(1), "Course by course", by=[raw, female, male, PRINTED[1]])


column_2 = claim(
    "leonard/column-2",
    "Column (2) is the inverse logit of a joint posterior mode, correctly rounded but for course 9, "
    "where .42045 is printed .421.",
    [*reproduced(2), rounds_to(EXACT[2](9), ".42045")],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MODES,
    evidence=partial(estimator_agrees, "mode", EXACT[2]),
    note="The text calls these estimates (1), which is the column of raw proportions.",
)

centre = claim(
    "leonard/centre",
    "The estimates of column (2) are drawn towards .280, the inverse logit of the mean of the modal logits.",
    rounds_to(expit(over_courses(modal_logit(j)) / len(COURSES)), ".280"),
    expect="certified",
    reading="reconstructed",
    rests_on=MODES,
)

column_3 = claim(
    "leonard/column-3",
    "Column (3) is the joint mode under the normal approximation, if only to one unit in its last place.",
    within(3, 2 * HALF_A_UNIT),
    EVERY_COURSE,
    expect="refuted",
    false_at={i: 10},
    reading="reconstructed",
    rests_on=MODES,
    finding=Finding(
        "leonard/column-3-corrected",
        "unknown",
        "It may have been copied from column (2), which has .169 too; but the source gives no equations, and "
        "the model is our reconstruction.",
        place="Leonard, Table 1, column (3)",
        cause="Course 10 is printed .169, and computes to .172.",
        harms=(),
    ),
)

column_3_corrected = claim(
    "leonard/column-3-corrected",
    "With .420 for course 9 and .172 for course 10, column (3) is the inverse logit of a joint mode under "
    "the normal approximation, correctly rounded.",
    reproduced(3),
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MODES,
    evidence=partial(estimator_agrees, "approx-mode", EXACT[3]),
)

approximations = claim(
    "leonard/approximations",
    "The approximations of column (3) are close to the exact modes of column (2): on every course they "
    "differ by less than .005, and by less than a sixth of the distance that column (2) moves the raw "
    "proportion.",
    [
        Lt(distance(EXACT[3](i), EXACT[2](i)), Rational(5, 1000)),
        Lt(distance(EXACT[3](i), EXACT[2](i)), distance(raw(i), EXACT[2](i)) / 6),
    ],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MODES,
    note="Leonard says only that they are reassuringly close; the two bounds are ours.",
)

column_4 = claim(
    "leonard/column-4",
    "Column (4) is the inverse logit of each logit's posterior mean under the normal approximation, "
    "correctly rounded but for course 3, where .23463 is printed .234.",
    [*reproduced(4), rounds_to(EXACT[4](3), ".23463")],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MEANS,
    evidence=partial(estimator_agrees, "approx-mean", EXACT[4]),
)

rounding = claim(
    "leonard/rounding",
    "Apart from course 10 in column (3), every estimate is right to its three printed decimals.",
    [within(2), Implies(Ne(i, 10), within(3)), within(4)],
    EVERY_COURSE,
    expect="refuted",
    false_at={i: 9},
    reading="reconstructed",
    rests_on=MEANS,
    note="Course 9 is printed .421 in columns (2) and (3), for .420; course 3 is .234 in column (4), for "
    ".235.",
    finding=Finding(
        "leonard",
        "unknown",
        "None of them is .001 from the exact value of the model, which is our reconstruction.",
        place="Leonard, Table 1, courses 3 and 9",
        cause="Three estimates are one off in the last place.",
        harms=(),
    ),
)

smoothing = claim(
    "leonard/smoothing",
    "Column (4) smooths less than the modes do: on every course its exact value lies strictly between the "
    "raw proportion and the value of column (2), and of column (3).",
    [Gt((EXACT[4](i) - raw(i)) * (EXACT[column](i) - EXACT[4](i)), 0) for column in (2, 3)],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MEANS,
    main="Leonard, means smooth less than modes",
)

local_mode = claim(
    "leonard/local-mode",
    "Column (2) is only a local mode. The posterior has a second one, collapsed, at which every proportion "
    "rounds to the pooled .307 and the log density is higher by 16.4.",
    [
        rounds_to(expit(collapsed_logit(i)), ".307"),
        rounds_to(
            log_posterior(*map(collapsed_logit, COURSES)) - log_posterior(*map(modal_logit, COURSES)), "16.4"
        ),
    ],
    EVERY_COURSE,
    expect="certified",
    reading="reconstructed",
    rests_on=MODES,
    limit="Leonard calls column (2) the exact joint posterior modes, without saying that they are only "
    "local, and the example a not too alarming case of collapse. Under our reconstruction of his model, the "
    "higher mode has collapsed altogether.",
)

_MEANS = (".2648", ".2260", ".2344", ".3549", ".1365", ".4521", ".2135", ".4238", ".4262", ".1611")


def beside_the_means(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield from estimator_agrees("mean", posterior_mean, s)
    quantities = (raw, EXACT[2], EXACT[4], posterior_mean)
    yield table(
        "The exact posterior means, beside the table's estimates",
        ["Course", "(1) raw", "(2) joint mode", "(4) approximate mean", "Posterior mean"],
        ([course, *(f"{_value(each, course):.4f}" for each in quantities)] for course in COURSES),
        note="Each column estimates the proportion of females. The first three are the exact values of "
        "Leonard's columns; the last uses the binomial likelihood itself.",
    )


posterior_means = claim(
    "leonard/posterior-means",
    "With no approximation to the likelihood, the posterior means of the ten proportions are "
    f"{', '.join(_MEANS)}. The table does not give them.",
    [rounds_to(posterior_mean(course), figure) for course, figure in zip(COURSES, _MEANS, strict=True)],
    expect="certified",
    reading="reconstructed",
    evidence=beside_the_means,
    note="Each is a ratio of integrals over s2, mu and the logits, by trapezoid rules with bounded errors.",
)

other_chapters = unchecked(
    "leonard/other-models",
    "The same recipe serves multinomials, histograms, contingency tables and regression.",
    why="The source names these by chapter title only, with no equations and no figures.",
)
