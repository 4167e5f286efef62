"""Ball arithmetic on a statement itself: at every point of a finite domain, or over boxes that cover it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq
from sympy import FiniteSet, Rational, Set, Symbol

from symbolic.algebra.domains import Assignment
from verify.interval.balls import decimal_bounds
from verify.kernel.terms import Term
from verify.ledger.evidence import Evidence
from verify.ledger.explicit import Explicit, evaluable
from verify.ledger.notation import plain
from verify.reference.terms.evaluation import SECOND, Evaluator, Grade, Truth
from verify.reference.terms.meanings import Unevaluable
from verify.tactics.spelling import spelled
from verify.tactics.translation import variable_of

WHAT = "The statement itself, in ball arithmetic"
MOST_BOXES = 20_000
_MOST_HALVINGS = 24  # for each variable
_MOST_UNSETTLED = 20
_RECORDED_DIGITS = 12


class _Span(NamedTuple):
    low: fmpq
    high: fmpq


Box = dict[Symbol, Any]
"""A number or a ``_Span`` for each variable."""


class _Undecided(Exception):
    def __init__(self, why: str, box: Box | None = None) -> None:
        self.why, self.box = why, box


def certify(statement: Explicit, digits: int) -> tuple[Evidence, list[Assignment]]:
    """Evidence that holds or is unknown; and, if it is unknown, a point at which to look for a failure."""
    evaluator = statement.encloser(digits, 10 * SECOND)
    count, spans, values = 0, False, {}
    try:
        if statement.others:
            raise _Undecided(f"{statement.others[0].data} ranges over functions or measures")
        with ctx.workdps(digits):
            for formula, term in zip(statement.formulas, statement.terms, strict=True):
                for box in _boxes(list(statement.domain.covering(formula).ranges.items()), {}, evaluator):
                    for truth in _covering(term, box, evaluator):
                        count, spans = count + 1, spans or any(isinstance(v, _Span) for v in box.values())
                        if count > MOST_BOXES:
                            raise _Undecided(f"it needs over {MOST_BOXES:,} points or boxes")
                        if not box and formula.is_Relational and truth.sides:
                            side = truth.sides[formula.rel_op in (">", ">=")]
                            values[plain(formula.lhs)] = decimal_bounds(side.ball, _RECORDED_DIGITS)
        if not count:
            raise _Undecided("the domain yields no points")
    except (_Undecided, Unevaluable) as stop:
        why, last = (stop.why, stop.box) if isinstance(stop, _Undecided) else (str(stop), None)
        near = [] if last is None else _middle(last, next(statement.domain.points(), {}))
        return Evidence("enclosure", WHAT, "unknown", "statement", detail=(why,)), near
    for call, ball in evaluator.enclosed.items():
        values[plain(spelled(call))] = decimal_bounds(ball, _RECORDED_DIGITS)
    methods = "".join(f", by {method}" for method in sorted(evaluator.methods))
    unit = ("box", "boxes") if spans else ("evaluation", "evaluations")
    detail = f"{count} {unit[count > 1]} over the whole domain{methods}"
    return Evidence("enclosure", WHAT, "holds", "statement", detail=(detail,), values=values), []


def _boxes(ranges: list[tuple[Symbol, Set]], box: Box, evaluator: Evaluator) -> Iterator[Box]:
    """Each choice of the discrete variables, with a span round the range of each of the others."""
    if not ranges:
        yield box
        return
    (symbol, values), at = ranges[0], _balls(box)
    ends = values.args if isinstance(values, FiniteSet) else (values.start, values.end)
    if any(end.is_infinite for end in ends):
        raise _Undecided(f"the range of {symbol} is unbounded")
    choices: Any = [evaluator.value(evaluable(end), at).number for end in ends]
    if not all(end is not None and arb(end).is_finite() for end in choices):
        raise _Undecided(f"the range of {symbol} cannot be enclosed")
    if not isinstance(values, FiniteSet):
        low, high = (
            end if isinstance(end, fmpq) else bound(end).fmpq()
            for end, bound in zip(choices, (arb.lower, arb.upper), strict=True)
        )
        choices = [_Span(low, high)] if low <= high else []
        if symbol.is_integer:
            first = low.floor() + 1 if values.left_open else low.ceil()
            last = high.ceil() - 1 if values.right_open else high.floor()
            choices = map(fmpq, range(int(first), int(last) + 1))
    for choice in choices:
        yield from _boxes(ranges[1:], box | {symbol: choice}, evaluator)


def _balls(box: Box) -> dict[Term, Any]:
    return {
        variable_of(symbol): arb(value.low).union(arb(value.high)) if isinstance(value, _Span) else value
        for symbol, value in box.items()
    }


def _covering(term: Term, whole: Box, evaluator: Evaluator) -> Iterator[Truth]:
    """The truth on each of some boxes that cover ``whole``, found by halving its spans in turn."""
    spans = [symbol for symbol, value in whole.items() if isinstance(value, _Span)]
    waiting, unsettled = [(whole, 0)], list[Box]()
    while waiting and len(unsettled) < _MOST_UNSETTLED:
        box, depth = waiting.pop()
        truth = evaluator.truth(term, _balls(box))
        sure = truth.grade == Grade.RIGOROUS
        if truth.holds and sure:
            yield truth
        elif truth.holds is False and sure:
            raise _Undecided("the balls contradict it", box)
        elif depth >= _MOST_HALVINGS * len(spans):
            unsettled.append(box)  # a box on which it is surely false may lie just beyond
        else:
            low, high = box[symbol := spans[depth % len(spans)]]
            halves = (_Span(low, (low + high) / 2), _Span((low + high) / 2, high))
            waiting += [(box | {symbol: half}, depth + 1) for half in halves]
    if unsettled:
        raise _Undecided("the balls do not show it, or a part of it has no enclosure", unsettled[0])


def _middle(box: Box, others: Assignment) -> list[Assignment]:
    middle = {name: (v.low + v.high) / 2 if isinstance(v, _Span) else v for name, v in box.items()}
    if not all(isinstance(value, fmpq) for value in middle.values()):
        return []
    return [others | {name: Rational(int(value.p), int(value.q)) for name, value in middle.items()}]
