"""Li (1981), Table 1.1: excess risks, as printed and as they are."""

from collections.abc import Iterator

from sympy import Interval, Rational, oo

from symbolic.normal_means.nested import nested
from symbolic.symbols import S, n
from verify.claims.li1981.chapter1.table_cells import (
    BAYES,
    BY_FORMULA,
    CORRECTED,
    DELETE,
    DELETE_CORRECTED,
    FIRST_COLUMN,
    FROM_MARITZ,
    PLUS,
    ROUNDING,
    RULES,
    SIMULATED,
    STEIN,
    VARIANCES,
    each_judged,
    exact,
    name,
    precision_of,
    rounded_to,
    side_by_side,
    simulation_agrees,
    standard_error,
)
from verify.ledger.claim import Finding, Statement, Twin, claim, unchecked
from verify.ledger.enclosed import enclosure, within
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, every, settles
from verify.ledger.exact import holds
from verify.models.normal_means.risks import excess_risk


@claim(
    "table-1.1",
    "For n = 10 and 20, the printed excess risks of the Bayes rule t^(1), of t^1+ and of t^1 are right to"
    " within their rounding and, for the first two, three standard errors of 1,000 trials.",
    reading="partial",
    rests_on=("1.13", "1.14", "1.26"),
    expect="argued",
    given={"printed": {cell: figure for cell, figure in (SIMULATED | BY_FORMULA).items() if cell[2] > 4}},
    twin=Twin("So is .05 for t^(1) at w = .667, n = 10.", given={"printed": {(BAYES, "0.5", 10): ".05"}}),
)
def risk_table(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield from each_judged("Each cell", s["printed"])
    yield cross_check(simulation_agrees(SIMULATED | BY_FORMULA))
    yield side_by_side(SIMULATED | BY_FORMULA | FROM_MARITZ)
    grid = [Rational(i, 50) for i in range(1, 51)]
    rules = {**RULES, **{f"t^{j}": nested(j) for j in (2, 3, 4)}}
    curves = {label: (grid, excess_risk(rule, 20, grid, digits=8)) for label, rule in rules.items()}
    key = (
        "t^(1) is the Bayes rule under the uniform prior, t^1 James-Stein's, t^1+ its positive part, "
        "delta Maritz's delete rule, and t^2 to t^4 the nested rules."
    )
    yield chart("The excess risk of each rule for n = 20", "w", "excess risk", curves, note=key)


@claim(
    "table-1.1/margins",
    "The columns w and R(w) are the prior variances' 1/(1 + variance) and 1 - w, to three places.",
    rests_on="1.11",
    given={"rows": (".167 .833", ".333 .667", ".500 .500", ".667 .333", ".909 .091", ".990 .010")},
    expect="argued",
    twin=Twin("With .166 in the first row.", given={"rows": (".166 .834",)}),
)
def margins(s: Statement) -> Iterator[Evidence]:
    cases = (
        holds(figure, abs(value - Rational(figure)), "<=", Rational(5, 10_000))
        for variance, row in zip(VARIANCES, s["rows"], strict=False)
        for value, figure in zip(
            (precision_of(variance), 1 - precision_of(variance)), row.split(), strict=True
        )
    )
    yield settles(every("Each figure", cases))


@claim(
    "table-1.1/james-stein",
    "For n = 4 the figures for t^1 are 2w/n, rounded to two places.",
    rests_on="1.14",
    expect="refuted",
    given={"printed": {cell: figure for cell, figure in BY_FORMULA.items() if cell[2] == 4}},
    finding=Finding(
        "table-1.1/corrected",
        "unknown",
        "It may have been rounded twice, or misread by the scanner.",
        place="Li (1981), page 17, Table 1.1",
        cause="One figure for James-Stein's rule is .46, where 2w/n is .4545.",
        harms=(),
    ),
    twin=Twin("The same with .45 at w = .909.", given={"printed": {(STEIN, "0.1", 4): ".45"}}),
)
def formula_column(s: Statement) -> Iterator[Evidence]:
    yield from each_judged("The other cells", s["printed"])


@claim(
    "table-1.1/small-n",
    "For n = 4 too, the simulated figures are within their rounding and three standard errors of the truth.",
    reading="partial",
    rests_on=("1.13", "1.26"),
    expect="refuted",
    given={"printed": FIRST_COLUMN},
    finding=Finding(
        "table-1.1/corrected",
        "unknown",
        "It may be chance: one unlucky set of draws, used for every cell, would do that.",
        place="Li (1981), pages 16 and 17, Table 1.1",
        cause="The twelve simulated risks for n = 4 are all too high.",
        harms=(),
    ),
    twin=Twin(
        "The corrected figures are.", given={"printed": {cell: CORRECTED[cell] for cell in FIRST_COLUMN}}
    ),
)
def simulated_column(s: Statement) -> Iterator[Evidence]:
    yield from each_judged("The other cells", s["printed"])


@claim(
    "table-1.1/corrected",
    "To three places, for n = 4 and w from .167 to .990, t^(1) has excess risk .125, .074, .039, .046,"
    " .118, .155 and t^1+ has .075, .139, .197, .252, .335, .364. At w = .909, t^1 has .455.",
    rests_on=("1.13", "1.26"),
    expect="argued",
    given={"figures": CORRECTED},
    twin=Twin("The first is .126.", given={"figures": {(BAYES, "5", 4): ".126"}}),
)
def corrected(s: Statement) -> Iterator[Evidence]:
    yield rounded_to("Each cell", s["figures"])


@claim(
    "table-1.1/standard-errors",
    "The standard errors of 1,000 trials are generally about 8% of the risks: their average share rounds"
    " to that.",
    rests_on="1.13",
    expect="argued",
    given={"share": Rational(8, 100)},
    twin=Twin("It rounds to 7%.", given={"share": Rational(7, 100)}),
)
def standard_errors(s: Statement) -> Iterator[Evidence]:
    average = sum(standard_error(cell) / exact(cell) for cell in SIMULATED) / len(SIMULATED)
    yield settles(within("The average share over the 36 simulated cells", average, s["share"], ROUNDING))


history = unchecked(
    "table-1.1/history",
    "The simulated figures came from 1,000 trials, and those for Maritz's rules from his book.",
    why="Neither the draws nor the book is among the sources.",
)


def compared(variance: str, relation: str, rivals: tuple[str, ...]) -> Evidence:
    """The excess risk of Maritz's delete rule beside others', at his two sample sizes."""
    cases = (
        enclosure(
            f"beside {rule} at n = {size}",
            exact((DELETE, variance, size)),
            relation,
            exact((rule, variance, size)),
        )
        for size in (11, 21)
        for rule in rivals
    )
    verb = "worse" if relation == ">" else "better"
    return settles(every(f"At w = {float(precision_of(variance)):.3f}, delta is {verb}", cases))


@claim(
    "table-1.1/maritz",
    "The rows for Maritz's delete rule are the risks of (1.50), to within .02, and show it to be worse"
    " than the Bayes rule at every w tried.",
    reading="partial",
    rests_on=("1.13", "1.51"),
    expect="refuted",
    given={"printed": FROM_MARITZ, "worse at": VARIANCES[2:5]},
    finding=Finding(
        "table-1.1/maritz-corrected",
        "unknown",
        "Li quotes the rows from Maritz, whose book was not consulted, and (1.51) is only partly "
        "legible. They may belong to a rule that also estimates the prior mean.",
        place="Li (1981), pages 16 and 17, Table 1.1",
        cause="The rows for Maritz's delete rule are not the risks of (1.50).",
        harms=(),
    ),
    twin=Twin(
        "The same for the corrected rows, and for w = .5 and .667.",
        given={"printed": DELETE_CORRECTED, "worse at": VARIANCES[2:4]},
    ),
)
def maritz_rows(s: Statement) -> Iterator[Evidence]:
    yield from each_judged("The other cells", s["printed"])
    for variance in s["worse at"]:
        yield compared(variance, ">", (BAYES,))


@claim(
    "table-1.1/maritz-conclusion",
    "The table shows Maritz's delete rule doing worse even than James-Stein's at each w tried.",
    rests_on=("1.14", "1.51"),
    expect="refuted",
    given={"worse at": VARIANCES[2:5]},
    finding=Finding(
        "table-1.1/maritz-corrected",
        "author",
        "The thesis says this first of selected values, then of all those tested. At w = .909 its own figures"
        " for both of Maritz's rules are below James-Stein's.",
    ),
    twin=Twin("It does worse at w = .5.", given={"worse at": ("1",)}),
)
def maritz_conclusion(s: Statement) -> Iterator[Evidence]:
    for variance in s["worse at"]:
        printed = Rational(FROM_MARITZ[DELETE, variance, 11]), Rational(BY_FORMULA[STEIN, variance, 10])
        yield settles(holds(f"As printed for {name((DELETE, variance, 11))}", printed[0], ">", printed[1]))
        yield compared(variance, ">", (STEIN,))


@claim(
    "table-1.1/maritz-corrected",
    "For n = 11 and 21 the delete rule has excess risk .120 and .066 at w = .5, .080 and .055 at w = .667,"
    " and .039 and .026 at w = .909. Among the four rules it is the worst at w = .5, between the Bayes"
    " rule and James-Stein's at w = .667, and the best at w = .909.",
    rests_on=("1.13", "1.51"),
    expect="argued",
    given={"best at": "0.1"},
    twin=Twin("It is the best at w = .667.", given={"best at": "0.5"}),
)
def maritz_corrected(s: Statement) -> Iterator[Evidence]:
    yield rounded_to("Each cell", DELETE_CORRECTED)
    yield compared("1", ">", (BAYES, PLUS, STEIN))
    yield compared("0.5", ">", (BAYES,))
    yield compared("0.5", "<", (STEIN,))
    yield compared(s["best at"], "<", (BAYES, PLUS, STEIN))
    yield cross_check(simulation_agrees(FROM_MARITZ))


@claim(
    "table-1.1/similar",
    "For n = 20 the excess risks of t^(1) and t^1+ differ by less than .04 at each w in the table.",
    rests_on="1.13",
    expect="argued",
    given={"gap": Rational(4, 100)},
    note="They are similar only in absolute terms: at w = .667 one is more than twice the other.",
    twin=Twin("By less than .03.", given={"gap": Rational(3, 100)}),
)
def similar(s: Statement) -> Iterator[Evidence]:
    cases = (
        within(name((BAYES, v, 20)), exact((BAYES, v, 20)), exact((PLUS, v, 20)), s["gap"]) for v in VARIANCES
    )
    yield settles(every("Beside t^1+", cases))


@claim(
    "table-1.1/unclipped",
    "t^1+ is t^1 wherever S >= n - 2.",
    domain={n: Interval(3, oo), S: Interval(n - 2, oo)},
    expect="argued",
    twin=Twin("Wherever S >= (n - 2)/2.", ranges={S: Interval(n / 2 - 1, oo)}),
)
def unclipped(s: Statement) -> Iterator[Evidence]:
    yield settles(holds("The factor is at most 1", nested(1), "<=", 1, s.domain))
    yield settles(holds("And at least 0", nested(1), ">=", 0, s.domain))


@claim(
    "table-1.1/small-w",
    "So their risks are similar for small w: at w = .167 they differ by under 10% for n = 4, and under 1% for"
    " n = 10 and 20.",
    rests_on=("1.13", "table-1.1/unclipped"),
    expect="argued",
    given={"shares": {4: Rational(1, 10), 10: Rational(1, 100), 20: Rational(1, 100)}},
    twin=Twin("By under 1% for n = 4.", given={"shares": {4: Rational(1, 100)}}),
)
def small_w(s: Statement) -> Iterator[Evidence]:
    for size, share in s["shares"].items():
        ratio = exact((PLUS, "5", size)) / exact((STEIN, "5", size))
        yield settles(within(f"The ratio of the risks at n = {size}", ratio, 1, share))
