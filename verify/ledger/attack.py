"""Attacking a statement apart from its proof: it is evaluated from its definitions, and so are its twins."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import Any, NamedTuple

from flint import arb, fmpq
from sympy import Basic, Expr, Implies, Interval, Rational, Set, Symbol
from sympy.core.relational import Relational

from symbolic.algebra.domains import Domain, Point
from symbolic.printing import plain
from verify.kernel import notation as say
from verify.kernel.terms import Term, number, substitute
from verify.ledger.evidence import Evidence
from verify.ledger.explicit import Explicit, evaluable, numbers_at
from verify.ledger.notation import typeset
from verify.ledger.sampled import seeded_points
from verify.reference.terms import stock
from verify.reference.terms.evaluation import SECOND, Evaluator, Grade, OutOfWork, Truth, Value
from verify.reference.terms.quadrature import Unevaluable
from verify.tactics.spelling import spelled

WHAT = "The statement itself, evaluated from its definitions"
_WORK = SECOND // 25
_POINTS, _MORE_POINTS, _EXAMPLES = 12, 200, 60
_MOST_WIDENINGS = 3
_HOPELESS = 3  # points with no value, after which no more are tried


class Sample(NamedTuple):
    point: Point
    examples: dict[Term, Term]
    """For the variables that are functions or measures."""

    @property
    def named(self) -> dict[str, str]:
        examples = {name.data: plain(spelled(value)) for name, value in self.examples.items()}
        return {str(symbol): plain(value) for symbol, value in self.point.items()} | examples


@dataclass
class Attack:
    points: int = 0
    """At which a formula was compared, its hypotheses being met."""
    digits: int = 0
    """Those reached at half of the points or more."""
    method: str = ""
    twins: dict[Any, bool] = field(default_factory=dict)
    vacuous: bool = False
    """Whether some formula has hypotheses that failed at every point tried."""
    failure: Evidence | None = None
    counterexample: dict[str, Any] | None = None
    """Only if ball arithmetic shows the statement to be false."""

    @property
    def record(self) -> dict[str, Any]:
        counts = {"twins": len(self.twins), "twins_rejected": sum(self.twins.values())}
        return {name: getattr(self, name) for name in ("points", "digits", "method", "vacuous")} | counts


def attack(
    statement: Explicit, digits: int, *, first: Sequence[Point] = (), thorough: bool = False
) -> Attack:
    """Evaluate a statement at the ``first`` points, and at others over its domain while the work lasts."""
    found, reached, doubted = Attack(), list[float](), 0
    evaluator = statement.estimator(digits, 0)
    met: dict[int, bool] = {}
    why = "no value was narrow enough to compare"
    allowed = _WORK * (25 if thorough else 1)
    spare = 8 * _WORK  # for a first point that needs more than all the others may have
    evaluator.work = allowed + spare
    for count, sample in enumerate(_samples(statement, first, _MORE_POINTS if thorough else _POINTS)):
        if evaluator.work < (spare if reached else 0):
            break
        evaluator.fine = evaluator.work > spare + allowed * 0.6
        try:
            at = numbers_at(sample.point, evaluator)
            if not _surely(evaluator.truth(statement.conditions, at)):
                continue
            truths = dict(_truths(statement, sample, evaluator, at, met))
            enclosable = statement.enclosures and (count < len(first) or (thorough and count < _POINTS))
            for index, truth in truths.items():
                if truth.holds is False or (truth.holds is None and enclosable):
                    if _condemned(found, statement, index, sample, truth, digits):
                        found.points, found.digits = len(reached) + 1, int(max(0, min(truth.digits, digits)))
                        found.method = _method(evaluator)
                        return found
                    doubted += truth.holds is False and truth.grade == Grade.ROUGH
                elif truth.holds:
                    for name, twin in _twins(substitute(statement.terms[index], sample.examples)):
                        told = found.twins.get((index, name)) or evaluator.truth(twin, at).holds is False
                        found.twins[index, name] = told
        except Unevaluable as error:
            why = str(error)
            if count >= len(first) and (isinstance(error, OutOfWork) or (count >= _HOPELESS and not reached)):
                break
            truths = {}
            if count < len(first) and any(
                _condemned(found, statement, index, sample, Truth(None), digits)
                for index in range(len(statement.terms))
            ):
                return found
        if held := [truth.digits for truth in truths.values() if truth.holds]:
            if not reached and not thorough:
                evaluator.work = max(evaluator.work, spare + _WORK // 4)
            reached.append(min(digits, *held))
    found.points, found.vacuous = len(reached), not all(met.values())
    found.method = _method(evaluator) if reached else f"not evaluated: {why}"
    if reached:
        found.digits = max(0, int(sorted(reached)[len(reached) // 2]))
        if (best := int(max(reached))) > found.digits:
            found.method += f"; {best} digits at best"
        if not statement.others:
            evaluator.work, evaluator.fine = _WORK // 3, False
            found.twins |= _widened(statement, evaluator)
    if found.vacuous:
        found.method = f"{found.method}; " * bool(reached) + "no point that was tried meets its hypotheses"
    if doubted:
        found.method += f"; at {doubted} more it seemed false, by a method too rough to rely on"
    return found


def _truths(
    statement: Explicit, sample: Sample, evaluator: Evaluator, at: Mapping[Term, Any], met: dict[int, bool]
) -> Iterator[tuple[int, Truth]]:
    """That of each formula whose hypotheses do not fail here. ``met`` learns which those are."""
    for index, general in enumerate(statement.terms):
        term = substitute(general, sample.examples)
        given = evaluator.truth(_split(term)[0], at).holds
        met[index] = met.get(index, False) or given is not False
        if given:
            yield index, evaluator.truth(term, at)


def hypotheses_of(term: Term) -> Term:
    return _split(term)[0]


def _split(term: Term) -> tuple[Term, Term]:
    """The hypotheses, and the conclusion."""
    given: list[Term] = []
    while term.op == "implies":
        given, term = [*given, term.args[0]], term.args[1]
    return say.each(*given), term


def _surely(truth: Truth) -> bool:
    return bool(truth.holds) and truth.grade == Grade.RIGOROUS


def _method(evaluator: Evaluator) -> str:
    return ", ".join(sorted(evaluator.methods)) or "exact and ball arithmetic"


def _condemned(
    found: Attack, statement: Explicit, index: int, sample: Sample, truth: Truth, digits: int
) -> bool:
    """Whether a formula is false here by ball arithmetic, or else by a second, more careful estimate."""
    term = substitute(statement.terms[index], sample.examples)
    routes = [statement.encloser(digits, SECOND)]
    if truth.holds is False and truth.grade <= Grade.ESTIMATED:
        routes.append(statement.estimator(digits, 3 * SECOND, cautious=True))
    for evaluator in routes:
        try:
            again = evaluator.truth(term, numbers_at(sample.point, evaluator))
        except Unevaluable:
            continue
        if again.holds is False and again.grade <= Grade.ESTIMATED:
            sure = again.grade == Grade.RIGOROUS and not evaluator.estimate
            example = shown(statement.formulas[index], sample.named, again)
            found.counterexample = example if sure else None
            place = ", ".join(f"{name} = {value}" for name, value in example["at"].items())
            sides = " and ".join(
                f"{side['formula']['text']} is {side['value']}"
                for side in example["sides"]
                if side["formula"]["text"] != side["value"]
            )
            detail = (
                f"at {place}, " * bool(place)
                + f"{plain(statement.formulas[index])} is false"
                + f": {sides}" * bool(sides)
            )
            found.failure = Evidence(
                "enclosure" if sure else "sample", WHAT, "fails", "statement", None, (detail,)
            )
            return True
    return False


def shown(formula: Basic, at: dict[str, str], truth: Truth) -> dict[str, Any]:
    """A counterexample as ``results.json`` holds it."""
    while isinstance(formula, Implies):
        formula = formula.args[1]
    sides, difference = [], ""
    if isinstance(formula, Relational) and len(truth.sides) == 2:
        values = truth.sides[::-1] if formula.rel_op in (">", ">=") else truth.sides
        sides = [
            {"formula": typeset(f), "value": _text(v)} for f, v in zip(formula.args, values, strict=True)
        ]
        if all(value.number is not None for value in values):
            difference = _text(Value(abs(values[0].number - values[1].number)))  # type: ignore[operator]
    inner = {f"the quantified variable{f' {i}' * (i > 1)}": str(x) for i, x in enumerate(truth.instance, 1)}
    return {"at": at | inner, "sides": sides, "difference": difference, "argued": False}


def _text(value: Value) -> str:
    if value.number is None:
        return "undefined"
    if isinstance(value.number, fmpq) and value.number.height_bits() < 20:
        return str(value.number)
    return f"about {arb(value.number).str(6, radius=False)}"


def _twins(term: Term) -> Iterator[tuple[str, Term]]:
    """Near misses of a conclusion. One that is true is not told apart, and shows how much slack there is."""
    conclusion = _split(term)[1]
    yield "negated", ~conclusion
    if conclusion.op in ("=", "same", "<", "<=") and number(0) not in conclusion.args:
        left, right = conclusion.args
        equation = conclusion.op in ("=", "same")
        yield "scaled", say.equal(left * 17, right * 16) if equation else left + say.absolute(left) <= right


def _widened(statement: Explicit, evaluator: Evaluator) -> dict[Any, bool]:
    """For some ends of the ranges, whether the statement fails a little beyond."""
    told, inside = {}, next(statement.domain.points())
    for name, value in islice(_beyond(statement.domain, inside), _MOST_WIDENINGS):
        try:
            holds = evaluator.truth(say.each(*statement.terms), numbers_at(inside | value, evaluator)).holds
        except Unevaluable:
            break
        told[name] = holds is False
    return told


def _beyond(domain: Domain, inside: Point) -> Iterator[tuple[Any, Point]]:
    for symbol, general in domain.ranges.items():
        if isinstance(general, Interval):
            step = 1 if symbol.is_integer else Rational(1, 2)
            for end, direction in ((general.start, -1), (general.end, 1)):
                if not end.is_infinite:
                    yield (symbol.name, direction), {symbol: end.xreplace(inside) + direction * step}


def _samples(statement: Explicit, first: Sequence[Point], count: int) -> Iterator[Sample]:
    ranges = tuple(statement.domain.ranges.items())
    batches = (_points(ranges, size) for size in sorted({_POINTS, count}))
    points = _distinct(chain(first, chain.from_iterable(batches)))
    if not statement.others:
        yield from (Sample(point, {}) for point in points)
        return
    random = Random(0)
    for turn, point in enumerate(islice(cycle(points), max(count, _EXAMPLES))):
        choices = [stock.of(name.sort) for name in statement.others]
        picks = [
            each[(turn + i) % len(each)] if turn < 6 else random.choice(each)
            for i, each in enumerate(choices)
        ]
        yield Sample(point, dict(zip(statement.others, picks, strict=True)))


@lru_cache(maxsize=256)
def _points(ranges: tuple[tuple[Symbol, Set], ...], count: int) -> list[Point]:
    """The plainest points, closed ends among them, in turn with seeded ones from the whole domain."""
    domain = Domain(dict(ranges))
    plainest = list(islice(domain.points(), count // 2))
    seeded = seeded_points(domain, count // 2) if len(plainest) == count // 2 else []
    return [point for pair in zip_longest(plainest, seeded) for point in pair if point is not None]


def _distinct(points: Iterable[Point]) -> Iterator[Point]:
    seen = set()
    for point in points:
        if (key := frozenset(point.items())) not in seen:
            seen.add(key)
            yield point


def named_point(domain: Domain, named: Mapping[str, Expr]) -> list[Point]:
    """The point with these values, as a list of one; or none, if they leave out a variable."""
    if not all(symbol.name in named for symbol in domain.ranges):
        return []
    return [{symbol: named[symbol.name] for symbol in domain.ranges}]


def sides_at(statement: Explicit, formula: Basic, point: Point, digits: int) -> dict[str, Any]:
    """How a formula that is known to fail at a point looks there, as far as it can be evaluated."""
    evaluator = statement.estimator(digits, 8 * _WORK)
    try:
        truth = evaluator.truth(evaluable(formula), numbers_at(point, evaluator))
    except Unevaluable:
        truth = Truth(None)
    return shown(formula, Sample(point, {}).named, truth if truth.holds is False else Truth(None))
