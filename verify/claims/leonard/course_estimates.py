"""Leonard's Table 1: its counts and figures, and the estimates that the model gives for them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from flint import arb, ctx, fmpq
from sympy import Eq, Expr, Function, Piecewise, Rational, Sum, Symbol, exp, log, oo, symbols

from verify.interval.balls import ball
from verify.ledger.explicit import evaluate
from verify.reference.logits import modes
from verify.reference.logits.logit_means import approximate_means
from verify.reference.logits.logit_proportions import proportion_means
from verify.tactics.language import AlongIntegers, Lebesgue, Lim, Mean
from verify.tactics.quantities import define

FEMALE = (7, 3, 3, 10, 11, 42, 5, 32, 45, 12)
PRINTED_MALE = (10, 13, 12, 16, 84, 47, 22, 40, 57, 72)
MALE = (20, *PRINTED_MALE[1:])
TRIALS = tuple(map(sum, zip(FEMALE, MALE, strict=True)))
COURSES = range(1, 11)
THOUSANDTHS = {
    1: (259, 188, 200, 385, 116, 472, 185, 444, 441, 143),
    2: (267, 236, 243, 345, 145, 444, 223, 416, 421, 169),
    3: (268, 240, 247, 345, 149, 444, 227, 416, 421, 169),
    4: (265, 227, 234, 355, 139, 452, 215, 424, 426, 163),
}
NU = Rational(1, 10_000)
"""With lambda = 1."""

i, j, k = symbols("i j k", integer=True)
LOGITS = symbols("a_1:11", real=True)
_g, _c, _r, _a = Function("g")(*LOGITS), Function("c")(j), Symbol("r", real=True), Symbol("a", real=True)


def _listed(values: Sequence[Any]) -> Expr:
    return Piecewise(*((value, Eq(i, course)) for course, value in zip(COURSES, values, strict=True)))


def _by_course(name: str, values: Sequence[Any], says: str, tex: str | None = None) -> Any:
    return define(name, [i], _listed(values), says=says, tex=tex or rf"\mathrm{{{name}}}")


def over_courses(term: Expr) -> Expr:
    return Sum(term, (j, 1, len(COURSES)))


female = _by_course("female", FEMALE, "The number of females on course i.")
printed_male = _by_course(
    "male_printed", PRINTED_MALE, "The number of males, as printed.", r"\mathrm{male}_\mathrm{printed}"
)
male = _by_course("male", MALE, "The number of males on course i, with 20 for course 1.")
PRINTED = {
    column: _by_course(
        f"printed_{column}",
        [Rational(figure, 1000) for figure in figures],
        f"The figure for course i in Leonard's column ({column}).",
        rf"\mathrm{{printed}}_{column}",
    )
    for column, figures in THOUSANDTHS.items()
}
raw = define(
    "p_raw",
    [i],
    female(i) / (female(i) + male(i)),
    tex=r"p_\mathrm{raw}",
    says="The raw proportion of females on course i.",
)
expit = define(
    "inverse_logit", [_a], 1 / (1 + exp(-_a)), tex=r"\mathrm{expit}", says="The proportion whose logit is a."
)

# The posterior of the ten logits

_logit = define(
    "logit_of",
    [i, *LOGITS],
    _listed(LOGITS),
    tex=r"\mathrm{logit}",
    implicit=LOGITS,
    says="The logit a_i of course i.",
)
_own = _logit(j, *LOGITS)
_SPREAD = over_courses(_own**2) - over_courses(_own) ** 2 / len(COURSES)


def _log_posterior(name: str, tex: str, log_likelihood: Expr, says: str) -> Any:
    body = over_courses(log_likelihood) - (NU + len(COURSES) - 1) / 2 * log(NU + _SPREAD)
    return define(name, LOGITS, body, tex=tex, implicit=LOGITS, says=says)


log_posterior = _log_posterior(
    "log_posterior",
    r"\ell",
    female(j) * _own - (female(j) + male(j)) * log(1 + exp(_own)),
    "The log of the joint posterior density of the ten logits, less a constant; its prior is leonard/prior.",
)
_approximate = _log_posterior(
    "log_posterior_normal",
    r"\ell_\mathrm{normal}",
    -((_own - log(female(j) / male(j))) ** 2) / (2 * (1 / female(j) + 1 / male(j))),
    "The same, with each likelihood replaced by its normal approximation.",
)


def _integral(ranges: Callable[[int], Lebesgue]) -> Expr:
    body = _g
    for course, logit in reversed(list(zip(COURSES, LOGITS, strict=True))):
        body = Mean(body, logit, ranges(course))
    return body


_everywhere = define(
    "over_logits",
    [_g],
    _integral(lambda _: Lebesgue(-oo, oo)),
    tex=r"I",
    says="The integral of g over all ten logits.",
)
_in_box = define(
    "over_box",
    [_g, _c, _r],
    _integral(lambda course: Lebesgue(_c.func(course) - _r, _c.func(course) + _r)),
    tex=r"I_\mathrm{box}",
    says="The integral of g over the box in which each logit a_j is within r of c(j).",
)
_peak = define(
    "peak_in_box",
    [i, _g, _c, _r],
    Lim(_in_box(_logit(i, *LOGITS) * exp(k * _g), _c, _r) / _in_box(exp(k * _g), _c, _r), k, AlongIntegers()),
    tex=r"\mathrm{peak}",
    says="The value of a_i at the one point of that box where g is greatest, on which exp(k g) concentrates.",
)


def model(*, approximate: bool = False) -> modes.Model:
    return modes.Model(FEMALE, TRIALS, arb(fmpq(NU.p, NU.q)), arb(1), approximate)


def _each_course(compute: Callable[[], Sequence[arb]]) -> Callable[[Any], arb]:
    """All ten are computed at once, to far more bits than any figure has, and kept."""

    @cache
    def computed() -> Sequence[arb]:
        with ctx.workprec(128):
            return compute()

    return lambda course: computed()[int(course) - 1] if course in COURSES else arb("nan")


def _mode(name: str, centre: Expr, radius: Rational, says: str, *, approximate: bool = False) -> Any:
    """A joint mode of the logits, as the peak of a box round ``centre``, which is a function of j."""

    def enclosed() -> list[arb]:
        middle = [evaluate(centre.subs(j, course)).ball for course in COURSES]
        return modes.peak(model(approximate=approximate), middle, ball(radius))

    density = (_approximate if approximate else log_posterior)(*LOGITS)
    body = _peak(i, density, centre, radius)
    return define(
        f"a_{name}", [i], body, tex=rf"a_\mathrm{{{name}}}", says=says, enclosed_by=_each_course(enclosed)
    )


def _log_odds(proportion: Expr) -> Expr:
    return log(proportion / (1 - proportion))


def _mean(of: Expr, density: Expr) -> Expr:
    return _everywhere(of * exp(density)) / _everywhere(exp(density))


modal_logit = _mode(
    "mode",
    _log_odds(PRINTED[2](j)),
    Rational(1, 100),
    "The logit of course i at the joint mode near column (2).",
)
_approximate_mode = _mode(
    "normal",
    _log_odds(Piecewise((Rational(172, 1000), Eq(j, 10)), (PRINTED[3](j), True))),
    Rational(1, 100),
    "The logit of course i at the joint mode near column (3), under the normal approximation.",
    approximate=True,
)
collapsed_logit = _mode(
    "collapsed",
    log(Rational(sum(FEMALE), sum(MALE))),
    Rational(1, 400),
    "The logit of course i at the joint mode near the logit of the pooled proportion.",
)
_mean_logit = define(
    "a_mean",
    [i],
    _mean(_logit(i, *LOGITS), _approximate(*LOGITS)),
    tex=r"a_\mathrm{mean}",
    says="The posterior mean of the logit of course i, under the normal approximation.",
    enclosed_by=_each_course(lambda: approximate_means(model(approximate=True))),
)
posterior_mean = define(
    "p_mean",
    [i],
    _mean(expit(_logit(i, *LOGITS)), log_posterior(*LOGITS)),
    tex=r"p_\mathrm{mean}",
    says="The posterior mean of the proportion of females on course i, with no approximation.",
    enclosed_by=_each_course(lambda: proportion_means(model())),
)
EXACT = {1: raw} | {
    column: define(
        f"p_{column}",
        [i],
        expit(logit(i)),
        says=f"What column ({column}) should hold for course i, by the model.",
    )
    for column, logit in ((2, modal_logit), (3, _approximate_mode), (4, _mean_logit))
}
