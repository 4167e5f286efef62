"""Li (1981), Table 1.1: excess risks, as printed and as they are."""

from collections.abc import Iterator

from sympy import Add, Eq, FiniteSet, Gt, Interval, Lt, Rational, exp, oo, symbols

from symbolic.normal_means.nested import nested
from symbolic.symbols import S, n, w
from verify.claims.figures import distance, rounds_to
from verify.claims.li1981.chapter1.model import clip, envelope, phi_1
from verify.claims.li1981.chapter1.normal_model import normal_envelope
from verify.claims.li1981.chapter1.table_cells import (
    BAYES,
    DELETE,
    ERROR,
    KEY,
    MARITZ_ROWS,
    MARITZ_SIZES,
    PLUS,
    PRINTED,
    RISK,
    ROWS,
    RULES,
    SIZES,
    STEIN,
    VARIANCES,
    agrees,
    cells,
    side_by_side,
    simulation_agrees,
)
from verify.ledger.claim import Finding, Statement, Twin, claim, unchecked
from verify.ledger.evidence import Evidence, Exhibit, Theorem, chart, cite, derived
from verify.ledger.exact import identity
from verify.models.normal_means.risks import excess_risk
from verify.tactics.language import AlongIntegers, Lim
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

PLACE = "Li (1981), pages 16 and 17, Table 1.1"
FIRST_COLUMN = {n: FiniteSet(4), w: FiniteSet(*ROWS)}
HALF, TWO_THIRDS, NEAR_ONE = MARITZ_ROWS
BY_THE_ENGINE = ("1.13", "1.26/beta")
"""The claims whose formulas the enclosures are computed from."""


def beside_exact(s: Statement) -> Iterator[Evidence | Exhibit]:
    yield simulation_agrees(PRINTED)
    yield side_by_side()
    grid = [Rational(i, 50) for i in range(1, 51)]
    rules = {**RULES, **{f"t^{j}": nested(j) for j in (2, 3, 4)}}
    curves = {label: (grid, excess_risk(rule, 20, grid, digits=8)) for label, rule in rules.items()}
    key = f"{KEY} t^2 to t^4 are the nested rules."
    yield chart("The excess risk of each rule for n = 20", "w", "excess risk", curves, note=key)


risk_table = claim(
    "table-1.1",
    "For n = 10 and 20, the printed excess risks of the Bayes rule t^(1), of t^1+ and of t^1 are right to"
    " within their rounding and, for the first two, three standard errors of 1,000 trials.",
    [agrees(rule) for rule in (BAYES, PLUS, STEIN)],
    {n: FiniteSet(10, 20), w: FiniteSet(*ROWS)},
    expect="certified",
    reading="partial",
    rests_on=BY_THE_ENGINE,
    evidence=beside_exact,
)

_v = symbols("v", real=True)
w_for = define(
    "w_for",
    [_v],
    1 / (1 + _v),
    tex=r"w_\mathrm{for}",
    says="The w at which the prior variance (1 - w)/w is v.",
)
_MARGINS = (
    (".167", ".833"),
    (".333", ".667"),
    (".500", ".500"),
    (".667", ".333"),
    (".909", ".091"),
    (".990", ".010"),
)


@claim(
    "table-1.1/margins",
    "For the prior variances 5, 2, 1, .5, .1 and .01, the columns w and R(w) are 1/(1 + variance) and its "
    "Bayes envelope, to three places.",
    [
        formula
        for variance, (figure, risk) in zip(VARIANCES, _MARGINS, strict=True)
        for formula in (rounds_to(w_for(variance), figure), rounds_to(envelope(w_for(variance)), risk))
    ],
    expect="proved",
)
def margins(p: Proof) -> None:
    for variance in VARIANCES:
        at = 1 / (1 + variance)
        p.have(Eq(w_for(variance), at), "By definition", by=w_for)
        p.have(Eq(envelope(w_for(variance)), 1 - at), "The envelope is 1 - w", by=normal_envelope)


formula_column = claim(
    "table-1.1/james-stein",
    "For n = 4 the figures for t^1 are its excess risk 2w/n, rounded to two places.",
    agrees(STEIN),
    FIRST_COLUMN,
    expect="refuted",
    false_at={n: 4, w: NEAR_ONE},
    rests_on=BY_THE_ENGINE,
    note="At w = .909 the table has .46, and the excess risk is .4545.",
    finding=Finding(
        "table-1.1/corrected",
        "unknown",
        "It may have been rounded twice, or misread by the scanner.",
        place="Li (1981), page 17, Table 1.1",
        cause="One figure for James-Stein's rule is .46, where 2w/n is .4545.",
        harms=(),
    ),
)

simulated_column = claim(
    "table-1.1/small-n",
    "For n = 4 too, the simulated figures are within their rounding and three standard errors of the truth.",
    [agrees(PLUS), agrees(BAYES)],
    FIRST_COLUMN,
    expect="refuted",
    false_at={n: 4, w: ROWS[-1]},
    reading="partial",
    rests_on=BY_THE_ENGINE,
    note="At w = .990 the table has .48 for t^1+, whose excess risk is .364.",
    finding=Finding(
        "table-1.1/corrected",
        "unknown",
        "It may be chance: one unlucky set of draws, used for every cell, would do that. Li gives the "
        "figures as estimates, and the allowance of three standard errors is ours.",
        place=PLACE,
        cause="The twelve simulated risks for n = 4 are all too high.",
        harms=(),
    ),
)

_CORRECTED = {
    **cells(BAYES, ".125 | .074 | .039 | .046 | .118 | .155", sizes=(4,)),
    **cells(PLUS, ".075 | .139 | .197 | .252 | .335 | .364", sizes=(4,)),
    (STEIN, NEAR_ONE, 4): ".455",
}
corrected = claim(
    "table-1.1/corrected",
    "To three places, for n = 4 and w from .167 to .990, t^(1) has excess risk .125, .074, .039, .046,"
    " .118, .155 and t^1+ has .075, .139, .197, .252, .335, .364. At w = .909, t^1 has .455.",
    [rounds_to(RISK[rule](size, at), figure) for (rule, at, size), figure in _CORRECTED.items()],
    expect="certified",
    rests_on=BY_THE_ENGINE,
)

_share = define(
    "se_share",
    [n, w],
    Add(*(ERROR[rule](n, w) / RISK[rule](n, w) for rule in ERROR)) / 2,
    tex=r"\mathrm{share}",
    says="The standard error as a share of the excess risk, averaged over the two simulated rules.",
)
_mean_share = define(
    "mean_share",
    [n],
    Add(*(_share(n, at) for at in ROWS)) / len(ROWS),
    tex=r"\mathrm{share}_\mathrm{mean}",
    says="That share, averaged over the six rows of Table 1.1.",
)
standard_errors = claim(
    "table-1.1/standard-errors",
    "The standard errors of 1,000 trials are generally about 8% of the risks: their average share rounds"
    " to that.",
    rounds_to(Add(*map(_mean_share, SIZES)) / len(SIZES), ".08"),
    expect="certified",
    rests_on=BY_THE_ENGINE,
)

history = unchecked(
    "table-1.1/history",
    "The simulated figures came from 1,000 trials, and those for Maritz's rules from his book.",
    why="Neither the draws nor the book is among the sources.",
)

maritz_rows = claim(
    "table-1.1/maritz",
    "The rows for Maritz's delete rule are the risks of (1.50), to within their rounding and the stated "
    "margin of .02.",
    agrees(DELETE),
    {n: FiniteSet(*MARITZ_SIZES), w: FiniteSet(*MARITZ_ROWS)},
    expect="refuted",
    false_at={n: 11, w: NEAR_ONE},
    reading="partial",
    rests_on=BY_THE_ENGINE,
    note="At w = .909 and n = 11 the table has .12, and the excess risk is .039. All six figures are too "
    "high.",
    finding=Finding(
        "table-1.1/maritz-corrected",
        "unknown",
        "Li quotes the rows from Maritz, whose book was not consulted, and (1.51) is only partly legible. "
        "They may belong to a rule that also estimates the prior mean.",
        place=PLACE,
        cause="The rows for Maritz's delete rule are not the risks of (1.50).",
        harms=(),
    ),
)

_DELETE_CORRECTED = cells(DELETE, ".120 .066 | .080 .055 | .039 .026", MARITZ_ROWS, MARITZ_SIZES)
maritz_corrected = claim(
    "table-1.1/maritz-corrected",
    "For n = 11 and 21 the delete rule has excess risk .120 and .066 at w = .5, .080 and .055 at w = .667,"
    " and .039 and .026 at w = .909.",
    [rounds_to(RISK[DELETE](size, at), figure) for (_, at, size), figure in _DELETE_CORRECTED.items()],
    expect="certified",
    rests_on=BY_THE_ENGINE,
)

maritz_conclusion = claim(
    "table-1.1/maritz-conclusion",
    "Maritz's delete rule (1.50) is poor only at some of the w tried. It is the worst of the four rules at "
    "w = .5, between the Bayes rule and James-Stein's at w = .667, and the best at w = .909.",
    [
        *(Gt(RISK[DELETE](n, HALF), RISK[rule](n, HALF)) for rule in (BAYES, PLUS, STEIN)),
        Gt(RISK[DELETE](n, TWO_THIRDS), RISK[BAYES](n, TWO_THIRDS)),
        Lt(RISK[DELETE](n, TWO_THIRDS), RISK[STEIN](n, TWO_THIRDS)),
        *(Lt(RISK[DELETE](n, NEAR_ONE), RISK[rule](n, NEAR_ONE)) for rule in (BAYES, PLUS, STEIN)),
    ],
    {n: FiniteSet(*MARITZ_SIZES)},
    expect="certified",
    rests_on=BY_THE_ENGINE,
    limit="Li says that the rule loses to James-Stein's for selected values, which is true. He also calls it "
    "poor in the combinations tested, but there he judges by Maritz's figures, which are not the risks of "
    "(1.50): see table-1.1/maritz.",
)

ratio = define(
    "risk_ratio",
    [n, w],
    RISK[BAYES](n, w) / RISK[PLUS](n, w),
    tex=r"\mathrm{ratio}",
    says="The excess risk of the Bayes rule t^(1), over that of the positive part t^1+.",
)
similar = claim(
    "table-1.1/similar",
    "The excess risks of t^(1) and t^1+ are both small, but not alike. For n = 20 the first is 1.44 times "
    "the second at w = .167, and .40 times at w = .667. At w = 1 the ratio is 1.45 for n = 100, and 1.80 for "
    "n = 1,000.",
    [
        rounds_to(ratio(size, at), figure)
        for size, at, figure in (
            (20, ROWS[0], "1.44"),
            (20, TWO_THIRDS, ".40"),
            (100, 1, "1.45"),
            (1000, 1, "1.80"),
        )
    ],
    expect="certified",
    rests_on=BY_THE_ENGINE,
    limit="Li says that the two should have very similar risks for moderate to large n, and gives no "
    "measure. Their difference does tend to 0, since each does. At w = 1 their ratio tends to 2: see "
    "table-1.1/similar/limit.",
)


@claim(
    "table-1.1/similar/limit",
    "At w = 1, the excess risk of t^(1) tends to twice that of t^1+ as n grows.",
    Eq(Lim(ratio(n, 1), n, AlongIntegers()), 2),
    expect="argued",
    rests_on=("1.13", "beyond/theorem-1.1/limit"),
)
def ratio_tends_to_two(s: Statement) -> Iterator[Evidence]:
    g, a = symbols("g a", positive=True)
    yield derived(
        "By (1.13), n Ex(t^1+) at w = 1 is the mean of (S - (n - 2))^2/S over S > n - 2. With a = n/2 - 1, "
        "that is 2/a times the mean of (g - a)^2 over g > a, where g is gamma with shape a"
    )
    yield identity(
        "By this antiderivative it is 2 P[g > a] + 2 a^(a - 1) exp(-a)/gamma(a)",
        (-(g - a + 1) * g**a * exp(-g)).diff(g),
        ((g - a) ** 2 - a) * g ** (a - 1) * exp(-g),
    )
    yield cite(
        Theorem(
            "The central limit theorem for a gamma law", "If g is gamma with shape a, P[g > a] tends to 1/2."
        )
    )
    yield cite(Theorem("Stirling's formula", "gamma(a) is asymptotic to sqrt(2 pi/a) a^a exp(-a)."))
    yield derived("So n Ex(t^1+) tends to 1, while n Ex(t^(1)) tends to 2")


@claim(
    "table-1.1/unclipped",
    "t^1+ is t^1 wherever S >= n - 2.",
    Eq(clip(phi_1), phi_1),
    {n: Interval(3, oo), S: Interval(n - 2, oo)},
    expect="proved",
    twin=Twin("Wherever S >= (n - 2)/2.", ranges={S: Interval(n / 2 - 1, oo)}),
)
def unclipped(p: Proof) -> None:
    p.by(clip, phi_1.func, reason="The factor (n - 2)/S already lies in [0, 1]")


small_w = claim(
    "table-1.1/small-w",
    "The risks of t^1+ and t^1 are similar for small w: at w = .167 they differ by under 10% for n = 4, and "
    "under 1% for n = 10 and 20.",
    [
        Lt(distance(RISK[PLUS](size, ROWS[0]) / RISK[STEIN](size, ROWS[0]), 1), Rational(1, share))
        for size, share in ((4, 10), (10, 100), (20, 100))
    ],
    expect="certified",
    rests_on=BY_THE_ENGINE,
)
