"""Attacking a statement apart from its proof: it is evaluated from its definitions, and so are its twins."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import Any, NamedTuple

from flint import arb, fmpq
from sympy import Basic, Expr, Implies, Interval, Rational, Set, Symbol
from sympy.core.relational import Relational

from symbolic.algebra.domains import Assignment, Domain
from verify.kernel import notation as say
from verify.kernel.terms import Term, called, number, substitute
from verify.ledger.evidence import Evidence
from verify.ledger.explicit import Explicit, evaluable, numbers_at
from verify.ledger.notation import plain, typeset
from verify.ledger.sampled import seeded_points
from verify.reference.terms import stock
from verify.reference.terms.evaluation import SECOND, Evaluator, Grade, OutOfWork, Truth, Value
from verify.reference.terms.meanings import Unevaluable
from verify.tactics.spelling import spelled

WHAT = "The statement itself, evaluated from its definitions"
_WORK = SECOND // 25
_POINTS, _MORE_POINTS, _EXAMPLES = 12, 200, 3
_MOST_WIDENINGS = 3
_SUBSTITUTING = 2000  # the work for each part of a term, under each binder
_DOUBLES = 7  # fewer digits than this come from a nest or a limit, which Arb would not improve
_FEW = 3


class Sample(NamedTuple):
    point: Assignment
    examples: dict[Term, Term]
    """For the variables that are functions or measures."""

    @property
    def key(self) -> Hashable:
        return frozenset(self.point.items()), frozenset(self.examples.items())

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
    statement: Explicit, digits: int, *, first: Sequence[Assignment] = (), thorough: bool = False
) -> Attack:
    """Evaluate a statement at the ``first`` points, and at others over its domain while the work lasts."""
    search = _Search(statement, digits)
    everything = range(len(statement.terms))
    search.through(_samples(statement, first, 0), everything, 8 * _WORK, enclosing=len(first))
    samples = _samples(statement, (), _MORE_POINTS if thorough else _POINTS)
    search.through(samples, everything, _WORK * 25 if thorough else _WORK // 2, enclosing=_POINTS * thorough)
    if unmet := [index for index, met in search.met.items() if not met]:
        search.through(_samples(statement, (), 4 * _POINTS), unmet, _WORK // 2, enclosing=0)
    search.refine(_WORK)
    return search.result()


class _Search:
    def __init__(self, statement: Explicit, digits: int) -> None:
        self.statement, self.digits, self.found = statement, digits, Attack()
        self.evaluator = statement.estimator(digits, 0)
        self.evaluator.fine = False
        self.met: dict[int, bool] = {}
        """For each formula, whether its hypotheses have ever not failed."""
        self._reached: dict[Hashable, tuple[Sample, dict[int, float]]] = {}
        """The digits to which each formula was compared at each sample."""
        self._doubted: set[Hashable] = set()
        self._doubts = 0  # each rough disagreement gets less work than the last
        self._hypotheses: dict[Hashable, bool | None] = {}
        self._rejected: set[Hashable] = set()
        self._why = "no value was narrow enough to compare"

    def through(self, samples: Iterable[Sample], formulas: Sequence[int], work: int, enclosing: int) -> None:
        """At the first ``enclosing`` samples, what cannot be estimated is enclosed, whatever that costs."""
        # The first few points of a costly statement may have more work than all the rest.
        spare = 0 if self._reached or self._rejected else 5 * _WORK
        self.evaluator.work, fruitless = work + spare, 0
        for count, sample in enumerate(samples):
            kept = 0 if not self._reached else spare if len(self._reached) >= _FEW else spare * 0.7
            exhausted = self.evaluator.work < kept or fruitless == _FEW
            if self.found.failure or (exhausted and count >= enclosing):
                return
            try:
                at = numbers_at(sample.point, self.evaluator)
                if _surely(self.evaluator.truth(self.statement.conditions, at)):
                    for index in formulas:
                        self._try(index, sample, at, enclose=count < enclosing)
            except Unevaluable as error:
                self._why, fruitless = str(error), fruitless + (not self._reached)
                if count < enclosing:
                    for index in formulas:
                        self._condemn(index, sample, Truth(None))
                elif isinstance(error, OutOfWork):
                    return

    def _try(self, index: int, sample: Sample, at: Mapping[Term, Any], *, enclose: bool) -> None:
        evaluator, given = self.evaluator, self._given(index, sample, at)
        self.met[index] = self.met.get(index, False) or given is not False
        if given is False:
            self._rejected.add(sample.key)
            return
        term = self._instance(self.statement.terms[index], sample)
        truth = evaluator.truth(term, at) if given else Truth(None)
        if truth.holds:
            self._reach(index, sample, truth)
            for name, twin in _twins(term):
                told = self.found.twins.get((index, name)) or evaluator.truth(twin, at).holds is False
                self.found.twins[index, name] = told
        elif truth.holds is False or (enclose and self.statement.enclosures):
            self._condemn(index, sample, truth)

    def _given(self, index: int, sample: Sample, at: Mapping[Term, Any]) -> bool | None:
        """Whether a formula's hypotheses hold. The simplest go first, and none is evaluated twice."""
        given: bool | None = True
        for part in _conjuncts(hypotheses_of(self.statement.terms[index])):
            key = (part, *(sample.examples[x] if x in sample.examples else str(at[x]) for x in part.free))
            if key not in self._hypotheses:
                try:
                    self._hypotheses[key] = self.evaluator.truth(self._instance(part, sample), at).holds
                except Unevaluable:
                    if not self._rejected:  # else it is only that the work has run out
                        self.met[index] = True
                    raise
            if self._hypotheses[key] is False:
                return False
            given = given and self._hypotheses[key]
        return given

    def _instance(self, term: Term, sample: Sample) -> Term:
        if sample.examples:
            self.evaluator.work -= term.size * (1 + term.height) * _SUBSTITUTING
        return substitute(term, sample.examples)

    def refine(self, work: int) -> None:
        """Take again in Arb the single integrals that were taken in doubles, while the work lasts."""
        self.evaluator.work, self.evaluator.fine = work, True
        for sample, reached in self._reached.values():
            at = numbers_at(sample.point, self.statement.encloser(self.digits, work))
            for index in [index for index in reached if _DOUBLES < reached[index] < self.digits]:
                try:
                    truth = self.evaluator.truth(substitute(self.statement.terms[index], sample.examples), at)
                except Unevaluable:
                    return
                if truth.holds is False:
                    self._condemn(index, sample, truth)
                    return
                if truth.holds:
                    self._reach(index, sample, truth)

    def _reach(self, index: int, sample: Sample, truth: Truth) -> None:
        reached = self._reached.setdefault(sample.key, (sample, {}))[1]
        reached[index] = max(reached.get(index, 0), min(truth.digits, self.digits))

    def _condemn(self, index: int, sample: Sample, truth: Truth) -> None:
        """A formula fails only by ball arithmetic, or else by a second, more careful estimate."""
        statement = self.statement
        if self.found.failure or not _surely(
            _safely(statement.encloser(self.digits, _WORK), statement.conditions, sample)
        ):
            return
        routes = [statement.encloser(self.digits, SECOND)]
        if truth.holds is False:
            self._doubts += truth.grade == Grade.ROUGH
            work = 3 * SECOND if truth.grade < Grade.ROUGH else 10 * _WORK // self._doubts**2
            routes.append(statement.estimator(self.digits, work, cautious=True))
        for evaluator in routes:
            again = _safely(evaluator, statement.terms[index], sample)
            if again.holds is False and again.grade <= Grade.ESTIMATED:
                sure = again.grade == Grade.RIGOROUS and not evaluator.estimate
                example = shown(statement.formulas[index], sample.named, again)
                self.found.counterexample = example if sure else None
                self.found.failure = _failure(statement.formulas[index], example, sure)
                self.evaluator.methods |= evaluator.methods
                self._reach(index, sample, again)
                return
        if again.holds is False:
            self._doubted.add(sample.key)

    def result(self) -> Attack:
        found, reached = self.found, sorted(min(each.values()) for _, each in self._reached.values())
        found.points, found.vacuous = len(reached), not found.failure and not all(self.met.values())
        notes = [", ".join(sorted(self.evaluator.methods)) or "exact and ball arithmetic"] * bool(reached)
        if reached:
            found.digits = max(0, int(reached[len(reached) // 2]))
            notes += [f"{int(reached[-1])} digits at best"] * (int(reached[-1]) > found.digits)
            if not self.statement.others and not found.failure:
                self.evaluator.work, self.evaluator.fine = _WORK // 3, False
                found.twins |= _widened(self.statement, self.evaluator)
        elif not self.met or any(self.met.values()):
            notes.append(f"not evaluated: {self._why}")
        if found.vacuous:
            whose = "its hypotheses" if len(self.statement.terms) == 1 else "the hypotheses of one formula"
            notes.append(f"none of the {len(self._rejected)} points tried meets {whose}")
        if self._doubted:
            notes.append(f"a sampled hypothesis or a rough value left {len(self._doubted)} unsettled")
        found.method = "; ".join(notes)
        return found


def _safely(evaluator: Evaluator, term: Term, sample: Sample) -> Truth:
    try:
        return evaluator.truth(substitute(term, sample.examples), numbers_at(sample.point, evaluator))
    except Unevaluable:
        return Truth(None)


def _failure(formula: Basic, example: dict[str, Any], sure: bool) -> Evidence:
    place = ", ".join(f"{name} = {value}" for name, value in example["at"].items())
    values = [(side["formula"]["text"], side["value"]) for side in example["sides"]]
    sides = " and ".join(f"{name} is {value}" for name, value in values if name != value)
    detail = f"at {place}, " * bool(place) + f"{plain(formula)} is false" + f": {sides}" * bool(sides)
    return Evidence("enclosure" if sure else "sample", WHAT, "fails", "statement", None, (detail,))


@lru_cache(maxsize=256)
def _conjuncts(proposition: Term) -> tuple[Term, ...]:
    if proposition.op == "call":
        (*parameters, body), values = proposition.args[0].args, proposition.args[1:]
        return _conjuncts(called(body, dict(zip(parameters, values, strict=True))))
    if proposition.op != "and":
        return (proposition,)
    parts = [part for arg in proposition.args for part in _conjuncts(arg)]
    return tuple(sorted(parts, key=lambda part: (len(part.free), part.size)))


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


def _beyond(domain: Domain, inside: Assignment) -> Iterator[tuple[Any, Assignment]]:
    for symbol, general in domain.ranges.items():
        if isinstance(general, Interval):
            step = 1 if symbol.is_integer else Rational(1, 2)
            for end, direction in ((general.start, -1), (general.end, 1)):
                if not end.is_infinite:
                    yield (symbol.name, direction), {symbol: end.xreplace(inside) + direction * step}


def _samples(statement: Explicit, first: Sequence[Assignment], count: int) -> Iterator[Sample]:
    """The ``first`` points and ``count`` others, each with examples for the functions and measures."""
    ranges = tuple(statement.domain.ranges.items())
    batches = (_points(ranges, size) for size in sorted({min(count, _POINTS), count}))
    points = _distinct(chain(first, chain.from_iterable(batches)))
    if not statement.others:
        yield from (Sample(point, {}) for point in points)
        return
    random, own = Random(0), statement.examples
    choices = {name: stock.of(name.sort) for name in statement.others}
    for turn, point in enumerate(islice(cycle(points), _EXAMPLES * max(count, len(first)))):
        picks = {
            name: each[(turn + i) % len(each)] if turn < _POINTS // 2 else random.choice(each)
            for i, (name, each) in enumerate(choices.items())
        }
        yield Sample(point, picks | (own[turn % len(own)] if turn < 3 * len(own) else {}))


@lru_cache(maxsize=256)
def _points(ranges: tuple[tuple[Symbol, Set], ...], count: int) -> list[Assignment]:
    """The plainest points, closed ends among them, in turn with seeded ones from the whole domain."""
    domain = Domain(dict(ranges))
    plainest = list(islice(domain.points(), count // 2))
    if not any(isinstance(values, Interval) for _, values in ranges):
        return list(islice(domain.points(), count))
    seeded = seeded_points(domain, count // 2)
    even = seeded_points(domain, count // 2 - len(plainest), evenly=True)
    # Where the plainest are few they all go first, since a plain counterexample is easier to check.
    first, others = (plainest, even) if even else ([], plainest)
    return first + [point for pair in zip_longest(others, seeded) for point in pair if point is not None]


def _distinct(points: Iterable[Assignment]) -> Iterator[Assignment]:
    seen = set()
    for point in points:
        if (key := frozenset(point.items())) not in seen:
            seen.add(key)
            yield point


def named_point(domain: Domain, named: Mapping[str, Expr]) -> list[Assignment]:
    """The point with these values, as a list of one; or none, if they leave out a variable."""
    if not all(symbol.name in named for symbol in domain.ranges):
        return []
    return [{symbol: named[symbol.name] for symbol in domain.ranges}]


def sides_at(statement: Explicit, formula: Basic, point: Assignment, digits: int) -> dict[str, Any]:
    """How a formula that is known to fail at a point looks there, as far as it can be evaluated."""
    sample = Sample(point, {})
    truth = _safely(statement.estimator(digits, 8 * _WORK), evaluable(formula), sample)
    return shown(formula, sample.named, truth if truth.holds is False else Truth(None))


def holds_at(statement: Explicit, point: Assignment, digits: int) -> bool:
    """Whether every formula is found true at a point, by ball arithmetic or by a careful estimate."""
    routes = statement.encloser(digits, SECOND), statement.estimator(digits, SECOND, cautious=True)
    truths = (_safely(route, say.each(*statement.terms), Sample(point, {})) for route in routes)
    return any(truth.holds and truth.grade <= Grade.ESTIMATED for truth in truths)
