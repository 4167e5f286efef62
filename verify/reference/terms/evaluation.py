"""Terms at a point, in exact arithmetic or Arb, with how far each answer can be relied on.

>>> from fractions import Fraction
>>> from verify.kernel.notation import exp, integral, lebesgue
>>> from verify.kernel.terms import variable
>>> x, t = variable("x"), variable("t")
>>> found = Evaluator(digits=30).value(integral(lebesgue(0, x), t, exp(-t)), {x: Fraction(1)})
>>> found.ball.str(20, radius=False), found.grade.name
('0.63212055882855767840', 'ESTIMATED')
"""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx, fmpq

from verify.kernel import notation as say
from verify.kernel.terms import REAL, Term, number, opened, substitute, subterms, variables
from verify.reference.terms import numbers, stock
from verify.reference.terms.meanings import Unevaluable, meaning, soundness
from verify.reference.terms.numbers import NAN, Number
from verify.reference.terms.preparation import Preparation, parts
from verify.reference.terms.quadrature import Quadrature, Rule

SECOND = 300_000_000
"""About how many units of work take a second. Work is counted, never timed, so that a run is repeatable."""
LEAST_DIGITS, MOST_DEPTH = 2, 4
_STEP = 1800
_ENCLOSURE = 6000
_LONGEST_SUM = 400


class Grade(IntEnum):
    """How an answer was reached. The later, the less it can be relied on."""

    RIGOROUS = 0
    UNDEFINED = 1
    """Sure, but only because a term has no finite real value."""
    ESTIMATED = 2
    """With the error of a quadrature or a difference quotient, which is estimated and not bounded."""
    ROUGH = 3
    """With a limit, a sampled quantifier, an unlocated jump or an equation that holds to some digits."""


class Value(NamedTuple):
    number: Number | None
    """None if it is surely undefined, and a ball of nan if nothing is known."""
    grade: Grade = Grade.RIGOROUS

    @property
    def ball(self) -> arb:
        return NAN if self.number is None else arb(self.number)


class Truth(NamedTuple):
    holds: bool | None
    grade: Grade = Grade.RIGOROUS
    digits: float = inf
    """The fewest that any comparison was made to."""
    sides: tuple[Value, ...] = ()
    """Of the last comparison that decided it."""
    instance: tuple[Number, ...] = ()
    """The values of quantified variables at which that comparison was made, outermost first."""

    def negated(self) -> "Truth":
        return self._replace(holds=None if self.holds is None else not self.holds)


class OutOfWork(Unevaluable):
    pass


class _Place(NamedTuple):
    """Values for variables, and for each term that has been evaluated with them."""

    values: dict[Term, Value]

    def within(self, name: Term, at: Number) -> "_Place":
        kept = {term: value for term, value in self.values.items() if name not in term.free}
        return _Place(kept | {name: Value(at)})


Assignment = Mapping[Term, Fraction | int | arb]


class Evaluator:
    """Evaluates terms until it has done ``work`` units of work, and then raises ``OutOfWork``.

    ``cheaper`` gives definitions an equal body to use instead. ``enclosures`` gives others a function from
    exact or enclosed arguments to a ball. With ``estimate`` off, every answer is rigorous or unknown. A
    ``cautious`` one uses other and finer rules, and allows far more for their errors.
    """

    def __init__(
        self,
        digits: int = 50,
        *,
        work: float = 10 * SECOND,
        cheaper: Mapping[Term, Term] | None = None,
        enclosures: Mapping[Term, Callable[..., Any]] | None = None,
        estimate: bool = True,
        cautious: bool = False,
    ) -> None:
        self.digits, self.work, self.estimate, self.cautious = digits, work, estimate, cautious
        self.methods: set[str] = set()
        """What it has used besides exact and ball arithmetic."""
        self.enclosed: dict[Term, arb] = {}
        """Each quantity that was enclosed at exact arguments."""
        self.fine = True
        """Whether a single integral is taken to ``digits``, and not merely in doubles."""
        self._enclosures = enclosures or {}
        self._prepared = Preparation({**(cheaper or {}), **dict.fromkeys(self._enclosures)}, self._spend)
        self._last: tuple[Assignment, _Place] | None = None

    def value(self, term: Term, point: Assignment) -> Value:
        with ctx.workdps(2 * self.digits + 30):
            return self._value(self._prepared(term), self._place(point))

    def truth(self, proposition: Term, point: Assignment) -> Truth:
        with ctx.workdps(2 * self.digits + 30):
            return self._truth(self._prepared(proposition), self._place(point))

    def _place(self, point: Assignment) -> _Place:
        if self._last is None or self._last[0] is not point:
            self._last = point, _Place({name: Value(numbers.of(value)) for name, value in point.items()})
        return self._last[1]

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OutOfWork("it takes too long to evaluate")

    # Numbers

    def _value(self, term: Term, place: _Place) -> Value:
        if (found := place.values.get(term)) is None:
            self._spend(_STEP)
            found = place.values[term] = self._computed(term, place)
        return found

    def _computed(self, term: Term, place: _Place) -> Value:
        op, args = term.op, term.args
        match op:
            case "number":
                return Value(numbers.of(term.data))
            case "if":
                return self._choice(self._truth(args[0], place), args[1:], place)
            case "strict":
                needed = self._defined(args[0], place)
                return self._choice(needed, args[1:], place) if needed.holds else _lacking(needed)
            case "integral":
                return self._integral(term, place)
            case "derivative" | "limit" if not self.estimate:
                return Value(NAN)
            case "derivative":
                return self._slope(*parts(args[0]), self._value(args[1], place), place)
            case "limit":
                return self._limit(args[0], *parts(args[1]), place)
            case "variable" | "apply":
                raise Unevaluable(f"{(args or [term])[0].data} has no value")
        values = [self._value(arg, place) for arg in args if arg.sort == REAL]
        grade = max((value.grade for value in values), default=Grade.RIGOROUS)
        known = [value.number for value in values if value.number is not None]
        if len(known) < len(values):
            return Value(None, grade)
        if not all(map(numbers.is_known, known)):
            return Value(NAN)
        if op == "call":
            given = [known.pop(0) if arg.sort == REAL else _closed(arg, place) for arg in args[1:]]
            return Value(self._enclosed(args[0], given), grade)
        return Value(numbers.OPERATIONS[op](*known), grade)

    def _enclosed(self, definition: Term, given: list[Any]) -> arb:
        # Where every argument of a special function is large, its series is as long as their square root.
        sizes = [abs(float(each)) for each in given if not isinstance(each, Term)]
        self._spend(int(_ENCLOSURE * max(1, min(1e18, *sizes) / 100 if len(sizes) > 1 else 0) ** 0.5))
        self.methods.add(definition.data if self.estimate else f"the enclosure of {definition.data}")
        with ctx.workdps(min(ctx.dps, self.digits + 10)):
            ball = self._enclosures[definition](*given)
        if not any(isinstance(each, arb) for each in given):
            exact = (each if isinstance(each, Term) else Fraction(int(each.p), int(each.q)) for each in given)
            self.enclosed[definition(*exact)] = ball
        return ball

    def _choice(self, condition: Truth, branches: tuple[Term, ...], place: _Place) -> Value:
        if condition.holds is not None and (self.estimate or condition.grade <= Grade.UNDEFINED):
            value = self._value(branches[not condition.holds], place)
            return value._replace(grade=max(value.grade, condition.grade))
        both = [self._value(branch, place) for branch in branches]
        known = len(both) == 2 and all(value.ball.is_finite() for value in both)
        return Value(both[0].ball.union(both[1].ball) if known else NAN, max(value.grade for value in both))

    def _integral(self, term: Term, place: _Place) -> Value:
        measure, (x, body) = term.args[0], parts(term.args[1])
        if not (sound := self._defined(measure, place)).holds:
            return _lacking(sound)
        ends = [arg.args[0] if arg.op == "end" else arg for arg in measure.args]
        given = [self._value(end, place) if end.sort == REAL else Value(NAN) for end in ends]
        longest = 8 if self.estimate and _depth(body) else _LONGEST_SUM * (1 if self.estimate else 50)
        if (atoms := numbers.atoms(measure.op, [value.number for value in given], longest)) is not None:
            terms = [(weight, self._value(body, place.within(x, at))) for at, weight in atoms]
            grade = max([sound.grade, *(value.grade for _, value in terms)])
            if any(value.number is None for _, value in terms):
                return Value(NAN)
            return Value(numbers.total(*(weight * value.number for weight, value in terms)), grade)
        value = self._estimated(term, place) if self.estimate else Value(NAN)
        return value._replace(grade=max(value.grade, sound.grade))

    def _estimated(self, term: Term, place: _Place) -> Value:
        """From two rules, whose nodes and reach both differ. Their gap stands for the error."""
        grades, bits = [Grade.ESTIMATED], ctx.prec

        def known(part: Term) -> arb:
            with ctx.workprec(bits):
                value = self._value(part, place)
            grades.append(value.grade)
            # A double keeps no radius, so it may stand only for what is known to all of its digits.
            if value.ball.rad() > abs(value.ball) * 1e-13:
                grades.append(Grade.ROUGH)
            return value.ball

        depth = _depth(term)
        if depth > MOST_DEPTH:
            raise Unevaluable("its integrals are nested too deeply")
        many = depth == 1 and self.fine
        self.methods.add("quadrature" if many else "quadrature in doubles")
        found = []
        for rule in _rules(depth, self.digits if many else 0, self.cautious):
            quadrature = Quadrature(rule, known, self._enclosed, self._spend)
            with ctx.workdps(self.digits + 25):
                found.append(quadrature.estimate(term))
            grades += [Grade.ROUGH] * quadrature.rough
        (coarse, _), (value, size) = found
        gap = abs(value - coarse)
        # Nothing but zeros may mean that every node missed a peak.
        if not (size > 0 and gap <= size * (1e-5 if self.cautious else 1e-3)):
            return Value(NAN)
        error = gap + size * (arb(10) ** -(self.digits + 5) if many else 1e-13)
        return Value(value + arb(0, (error * (1000 if self.cautious else 4)).upper()), max(grades))

    def _slope(self, x: Term, body: Term, at: Value, place: _Place) -> Value:
        if (
            at.number is None
            or not (middle := self._value(body, place.within(x, at.number))).ball.is_finite()
        ):
            return Value(NAN)
        self.methods.add("difference quotients")
        bits = min(max(middle.ball.rel_accuracy_bits(), 30), ctx.prec) // 3
        step = (abs(at.ball).mid() if at.ball != 0 else arb(1)) / arb(2) ** bits
        values = [self._value(body, place.within(x, at.ball + k * step)) for k in (-2, -1, 1, 2)]
        a, b, c, d = (value.ball for value in values)
        near, far = (c - b) / (2 * step), (d - a) / (4 * step)
        bend = abs(c - 2 * middle.ball + b) / step  # the gap between the slopes on the two sides
        if not bend < (abs(near) + abs(middle.ball)) / arb(2) ** (bits // 2) and bend != 0:
            return Value(NAN)
        error = abs(near - far) * (1000 if self.cautious else 2) + step * step
        grade = max(Grade.ESTIMATED if bits > 40 else Grade.ROUGH, at.grade, *(each.grade for each in values))
        return Value(near + arb(0, error.upper()), grade)

    def _limit(self, approach: Term, x: Term, body: Term, place: _Place) -> Value:
        self.methods.add("values near a limit")
        end = approach.args[0] if approach.args else say.TOP
        if end.op not in ("end", "top", "bottom"):
            raise Unevaluable("a limit is taken at an unknown end")
        found = []
        for power in (3, 4) if _depth(body) else (self.digits // 2, self.digits):
            far = fmpq(10) ** power + power % 3
            at = far if end.op == "top" else -far
            if end.op == "end":
                start = self._value(end.args[0], place).number
                at = NAN if start is None else start + (1 if approach.op == "from right" else -1) / far
            found.append(self._value(body, place.within(x, at)).ball)
        return Value(found[1] + arb(0, (4 * abs(found[1] - found[0])).upper()), Grade.ROUGH)

    # Propositions

    def _truth(self, term: Term, place: _Place) -> Truth:
        self._spend(_STEP)
        op, args = term.op, term.args
        match op:
            case "and":
                return _all(self._truth(arg, place) for arg in args)
            case "or":
                return _all(self._truth(arg, place).negated() for arg in args).negated()
            case "not":
                return self._truth(args[0], place).negated()
            case "implies" | "iff" | "strict" | "inside" | "before" | "near":
                plainer = meaning(term)
                return self._truth(self._prepared(plainer) if op == "inside" else plainer, place)
            case "=" | "!=" | "<" | "<=" | "same":
                return self._compared(op, self._value(args[0], place), self._value(args[1], place))
            case "defined":
                return self._defined(args[0], place)
            case "integer":
                value = self._value(args[0], place)
                whole = False if value.number is None else numbers.is_integer(value.number)
                return Truth(whole, value.grade)
            case "forall":
                return self._sampled(term, place)
        raise Unevaluable(f"{(args or [term])[0].data} has no value")

    def _compared(self, relation: str, left: Value, right: Value) -> Truth:
        grade, sides = max(left.grade, right.grade), (left, right)
        if left.number is None or right.number is None:
            if relation == "same" and not all(v.number is None or v.ball.is_finite() for v in sides):
                return Truth(None)
            both = relation == "same" and left.number is right.number
            return Truth(both, max(grade, Grade.UNDEFINED), sides=sides)
        if not (numbers.is_known(left.number) and numbers.is_known(right.number)):
            return Truth(None)
        digits, gap = numbers.digits(left.ball, right.ball), numbers.total(left.number, -right.number)
        below, above, level = gap < 0, gap > 0, gap == 0
        if relation in ("<", "<=") and (gap >= 0 if relation == "<" else gap <= 0):
            return Truth(relation == "<=", grade, digits, sides)
        if not (below or above or level):
            if relation in ("<", "!=") or digits < LEAST_DIGITS:
                return Truth(None)
            level, grade = True, Grade.ROUGH
        holds = {"<": below, "<=": not above, "!=": not level}.get(relation, level)
        return Truth(holds, grade, digits, sides)

    def _defined(self, term: Term, place: _Place) -> Truth:
        if term.sort != REAL:
            if term.op in ("variable", "apply"):
                raise Unevaluable(f"{(term.args or [term])[0].data} has no value")
            found = self._truth(soundness(term), place)
            unsure = found.holds and term.op in ("weighted", "mixture", "sums")
            return found._replace(grade=Grade.ROUGH) if unsure else found
        value = self._value(term, place)
        if value.number is None:
            return Truth(False, max(value.grade, Grade.UNDEFINED))
        # An integral that diverges slowly enough can look as if it converged.
        grade = Grade.ROUGH if value.grade >= Grade.ESTIMATED else value.grade
        return (
            Truth(True, grade, numbers.digits(value.ball, value.ball))
            if numbers.is_known(value.number)
            else Truth(None)
        )

    def _sampled(self, term: Term, place: _Place) -> Truth:
        """False if it is at one of the stock's examples. Otherwise it is only roughly true."""
        self.methods.add("examples for quantifiers")
        x, body = parts(term)
        found = []
        if x.sort == REAL:
            near = [
                place.values[name].number
                for name in sorted(term.free, key=lambda name: name.data)
                if name in place.values
            ]
            for at in [*stock.REALS, *(value / 2 for value in near[:3] if isinstance(value, fmpq))]:
                truth = self._truth(body, place.within(x, at))
                found.append(truth._replace(instance=(at, *truth.instance)))
                if truth.holds is False:
                    break
        else:
            for each in stock.of(x.sort):
                found.append(self._truth(self._prepared(opened(term, each)), place))
                if found[-1].holds is False:
                    break
        together = _all(truth for truth in found if truth.holds is not None)
        if together.holds is False:
            return together
        unknown = sum(truth.holds is None for truth in found)
        return Truth(None) if 2 * unknown >= len(found) else together._replace(grade=Grade.ROUGH)


def _closed(term: Term, place: _Place) -> Term:
    """A function or a measure, with the values of its variables put in."""
    exact = {name: getattr(place.values.get(name), "number", None) for name in variables(term)}
    if not all(isinstance(value, fmpq) for value in exact.values()):
        raise Unevaluable("a function can be enclosed only at exact values of its constants")
    return substitute(term, {name: number(Fraction(int(x.p), int(x.q))) for name, x in exact.items()})  # type: ignore[union-attr]


def _lacking(needed: Truth) -> Value:
    return Value(None, needed.grade) if needed.holds is False else Value(NAN)


def _all(truths: Iterable[Truth]) -> Truth:
    seen = []
    for truth in truths:
        if truth.holds is False and truth.grade <= Grade.ESTIMATED:
            return truth
        seen.append(truth)
    for outcome in (False, None):
        for truth in seen:
            if truth.holds is outcome:
                return truth
    if not seen:
        return Truth(True)
    return seen[-1]._replace(grade=max(t.grade for t in seen), digits=min(t.digits for t in seen))


@lru_cache(maxsize=4096)
def _depth(term: Term) -> int:
    """How deeply integrals nest. One that ignores the variable of another is not inside it."""
    if term.op != "integral":
        return max((_depth(part) for part in subterms(term) if part.op == "integral"), default=0)
    x, body = parts(term.args[1])
    return 1 + max((_depth(p) for p in subterms(body) if p.op == "integral" and x in p.free), default=0)


def _rules(depth: int, digits: int, cautious: bool) -> tuple[Rule, Rule]:
    """A rule and a finer one: in Arb for so many digits, or else in floating point."""
    if digits:
        step, reach = 0.8 / digits / (1.7 if cautious else 1), 6 * digits + 10
        return Rule(step, reach, object), Rule(step * 0.85, reach * 1.2, object)
    step = {1: 0.04, 2: 0.06}.get(depth, 0.2) / (1.7 if cautious else 1)
    reach = {1: 50, 2: 30}.get(depth, 16)
    return Rule(step, reach), Rule(step * 0.8, reach * 1.3, np.longdouble if cautious else np.float64)
