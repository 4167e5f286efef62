"""The points of the curves that ``--plot`` draws. They illustrate a result, and prove nothing."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import log10, nan, sqrt
from typing import NamedTuple

from flint import ctx
from sympy import Rational

from verify.certify.outcome import Verdict, Witness
from verify.certify.verdicts import Question
from verify.interval.density import as_ball
from verify.interval.enclosure import Enclosure
from verify.interval.evaluators import at
from verify.interval.limits import OutOfTime, Unresolved, working
from verify.interval.points import Point, compare
from verify.models.inputs import Rule
from verify.models.risk_model import RiskModel

_POINTS = 60
_SECONDS = 30

Line = tuple[str, Sequence[float], Sequence[float]]


class Panel(NamedTuple):
    """Labelled ``curves`` and ``marks``, and a vertical line at the ``witness``. Where y is not finite
    there is a gap."""

    x_label: str
    y_label: str
    curves: list[Line]
    marks: Sequence[Line] = ()
    witness: tuple[str, float] | None = None
    logarithmic: bool = False
    linear_within: float = 0
    """If positive, the y axis is logarithmic beyond this distance from zero."""


class Picture(NamedTuple):
    title: str
    panels: list[Panel]


def risk_picture(
    rule: str, n: int, model: RiskModel, points: Sequence[str], values: Sequence[Enclosure]
) -> Picture:
    """The risk curve, with the values that were asked for marked on it."""
    model = model.for_rules(rule)
    asked = [model.parameter(point) for point in points]
    grid, logarithmic = _grid(model, n, asked)
    curve = (rule, [float(p) for p in grid], [float(v) for v in _risks(rule, n, model, grid, 24, _SECONDS)])
    marks = [("enclosed", [float(p) for p in asked], [float(value) for value in values])]
    return Picture(f"Risk at n = {n}", [Panel(*model.labels, [curve], marks, None, logarithmic)])


def verdict_picture(question: Question, verdicts: Sequence[Verdict]) -> Picture:
    """The curves behind one verdict; of a sweep, the first that does not hold."""
    verdict = next((each for each in verdicts if each.verdict != "holds"), verdicts[0])
    title, n, model = (
        f"{verdict.claim}, at n = {verdict.n}: {verdict.verdict}",
        verdict.n,
        question.risk_model,
    )
    if question.kind == "monotone":
        return Picture(title, [_estimates(question.rule, verdict, model)])
    name = model.space.name
    place = verdict.witness[name] if verdict.witness else None
    grid, logarithmic = _grid(model, n, [Fraction(str(place))] if place else [])
    # The curves may agree to many digits, so their difference is drawn too.
    bits = 130 if place else 50
    seconds = min(question.timeout or _SECONDS, _SECONDS) / 2
    first, second = (_risks(each, n, model, grid, bits, seconds) for each in (question.rule, question.other))
    xs = [float(p) for p in grid]
    with working(), ctx.workprec(bits):
        gaps = [float(a - b) for a, b in zip(first, second, strict=True)]
    other = "not shrinking" if question.kind == "minimax" else str(question.other)
    curves: list[Line] = [(str(question.rule), xs, [*map(float, first)]), (other, xs, [*map(float, second)])]
    witness = (f"witness: {name} = {place}", float(Fraction(str(place)))) if place else None
    x_label, y_label = model.labels
    # A violation far smaller than the largest gap would not be seen on a linear axis.
    shown = gaps[xs.index(witness[1])] if witness else 0
    small = shown / 3 if 0 < 100 * shown < max(map(abs, gaps)) else 0
    below = Panel(x_label, "first less second", [("", xs, gaps)], (), witness, logarithmic, small)
    return Picture(title, [Panel("", y_label, curves, (), witness, logarithmic), below])


def _grid(model: RiskModel, n: int, wanted: list[Fraction]) -> tuple[list[Fraction], bool]:
    """Parameters that take in ``wanted``, and whether they are spaced logarithmically."""
    space = model.space
    if space.end == 0:
        low, high = min([Fraction(1, 100), *(p / 10 for p in wanted if p < 0.01)]), space.start
        logarithmic = low < 0.001
    else:
        high = space.end or max([Fraction(4 * n + 20), *(2 * p for p in wanted)])
        logarithmic = high > 100 * n + 500
        low = min([Fraction(1), *(p for p in wanted if p)]) if logarithmic else Fraction(0)
    steps = [Fraction(k, _POINTS) for k in range(_POINTS + 1)]
    if logarithmic:
        grid = [Fraction(f"{10 ** ((1 - t) * log10(low) + t * log10(high)):.4g}") for t in steps]
    else:
        grid = [low + t * (high - low) for t in steps]
    return sorted({*grid, *(p for p in wanted if p >= low)}), logarithmic


def _risks(rule: Rule, n: int, model: RiskModel, grid: list[Fraction], bits: int, seconds: float) -> list:
    with suppress(Unresolved, OutOfTime), working(seconds):
        return model.risks(model.factor(rule, n), n, grid, bits)
    return [nan] * len(grid)


def _estimates(rule: Rule, verdict: Verdict, model: RiskModel) -> Panel:
    """The estimate against its observation, with the other observations as in the witness."""
    n, witness = verdict.n, verdict.witness or {}
    others, where = (
        float(str(witness.get(key, default))) for key, default in (("others", 0), ("S_after", n))
    )
    xs = [2 * sqrt(where - others) * k / 400 for k in range(1, 401)]
    phi = model.factor(rule, n)
    curves: list[Line] = []
    for rest in [others] if witness or n == 1 else [0, n / 2, 2 * n]:
        with suppress(Unresolved, OutOfTime), working(_SECONDS), ctx.workprec(200):
            ys = []
            for x in xs:
                s = Fraction(rest) + (0 if model.leaves_one_out else Fraction(x) ** 2)
                piece = next(p for p in model.cut(phi, n).pieces if compare(Point(Rational(s)), p.high) < 0)
                ys.append(float((1 - at(piece.formula, as_ball(s))) * x))
            curves.append((f"other squares sum to {rest:g}", xs, ys))
    mark = (f"witness: S = {witness['S']}", sqrt(float(str(witness["S"])) - others)) if witness else None
    return Panel("observation", "estimate", curves, _fall(witness, others), mark)


def _fall(witness: Witness, others: float) -> list[Line]:
    """The two estimates that a witness compares. The curve need not be falling between them throughout."""
    before, after = witness.get("before"), witness.get("after")
    if not (isinstance(before, Enclosure) and isinstance(after, Enclosure)):
        return []
    first, last = (sqrt(float(str(witness[key])) - others) for key in ("S_before", "S_after"))
    mirrored = witness["S_before"] == witness["S_after"]  # at n = 1, -x is compared with x
    return [("before and after", [-first if mirrored else first, last], [float(before), float(after)])]
