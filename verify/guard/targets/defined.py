"""A defined quantity: values from its definition, inputs from its domain, properties from its claims."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

from flint import arb, ctx
from sympy import Derivative, Dummy, Interval, Symbol
from sympy.core.relational import Relational

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from verify.guard import corners
from verify.guard.cases import (
    ORDINARY,
    Case,
    Property,
    Suite,
    Uncertified,
    Values,
    case_of,
    certified,
    sharpened,
)
from verify.guard.formulas import crossings
from verify.kernel.terms import Term, subterms
from verify.ledger.claim import Claim
from verify.ledger.explicit import Explicit, evaluable, numbers_at, quantities_in
from verify.reference.terms.evaluation import SECOND, Evaluator, Grade
from verify.reference.terms.meanings import Unevaluable
from verify.reference.terms.preparation import Preparation
from verify.tactics.language import Finite, Slope
from verify.tactics.translation import variable_of

_WORK, _LEAST_POINTS = SECOND, 12  # in all, unless it gives fewer points than this
_DIGITS = 20  # asked of a quadrature
_ACCURACY = 1e-11  # that a quadrature's own estimate of its error must reach
_ROUNDINGS = 16 * sys.float_info.epsilon
_NUDGE = 2.0**-20
_COMPARED = 5  # inputs at which a shortcut is compared with the definition
_INSTANCES = 40  # of each formula of a claim

Arguments = tuple[Any, ...]


def suite(quantity: Any, claims: Sequence[Claim], unused: Sequence[str] = ()) -> Suite:
    """``claims`` are those proved of the quantity, and ``unused`` says why others were not taken."""
    values = _Values(quantity)
    for region, point in corners.points(values.domain):
        values.case(region, tuple(point[name] for name in quantity.parameters))
    if not any(case.region == ORDINARY for case in values.cases):
        raise InputError(
            f"{quantity.name} could not be evaluated to {_ACCURACY:g} at any ordinary point of its domain: "
            "check the domain, or say what it is computed_as or enclosed_by"
        )
    properties, notes = [], [*values.check_shortcuts(), *unused]
    for arguments in values.kinks():
        values.case("kink", arguments)
    for claim in claims:
        values.work = max(values.work, _WORK / 4 / len(claims))
        if found := _property(claim, values):
            properties.append(found)
        else:
            notes.append(f"claim {claim.id} is not checked: it cannot be told from values at single points")
    if missing := sum(case is None for case in values.tried.values()):
        notes.append(
            f"{missing} inputs were left out, where no accurate value in the range of doubles was found"
        )
    return Suite(values.cases, *properties, notes=notes)


class _Values:
    """The cases of a quantity, made as they are asked for while the work allowed lasts."""

    def __init__(self, quantity: Any) -> None:
        self.quantity, self.names = quantity, [name.name for name in quantity.parameters]
        call = quantity(*quantity.parameters)
        self.explicit = Explicit([Finite(call)], quantity.domain or Domain())
        self.domain, self.term = self.explicit.domain, evaluable(call)
        if others := set(self.domain.ranges) - set(quantity.parameters):
            raise InputError(f"the domain of {quantity.name} holds {min(map(str, others))}, not a parameter")
        self.variables = [variable_of(name) for name in quantity.parameters]
        self.enclosing, self.estimating = self.explicit.encloser(30, 0), self.explicit.estimator(_DIGITS, 0)
        self.tried: dict[Arguments, Case | None] = {}
        self.work: float = _WORK

    @property
    def cases(self) -> list[Case]:
        return [case for case in self.tried.values() if case]

    def doubles(self, arguments: Iterable[Any]) -> Arguments:
        pairs = zip(self.quantity.parameters, arguments, strict=True)
        return tuple(round(float(x)) if name.is_integer else float(x) for name, x in pairs)

    def contains(self, arguments: Iterable[Any]) -> bool:
        self.enclosing.work = SECOND
        return bool(self.enclosing.truth(self.explicit.conditions, self._point(arguments)).holds)

    def case(self, region: str, arguments: Iterable[Any]) -> Case | None:
        key = self.doubles(arguments)
        if key not in self.tried and self.work > (0 if len(self.cases) >= _LEAST_POINTS else -3 * _WORK):
            self.tried[key] = None
            for method in (self._enclosed, self._estimated):
                with suppress(Uncertified):
                    self.tried[key] = method(region, dict(zip(self.names, key, strict=True)))
                    break
        return self.tried.get(key)

    def check_shortcuts(self) -> list[str]:
        """A note on each ``computed_as`` or ``enclosed_by`` in use. Nothing proves one right, so the first
        values are compared with the definition, and a difference is refused."""
        estimated = not all(case.certified for case in self.cases)
        shortcuts = " and ".join(
            f"what {each.name} is {how}"
            for each in quantities_in(self.quantity(*self.quantity.parameters))
            for how, used in (("enclosed_by", True), ("computed_as", estimated))
            if used and getattr(each, how) is not None
        )
        if not shortcuts:
            return []
        direct, work, agreed = self.explicit.estimator(_DIGITS, 0, shortcuts=False), self.work, 0
        for case in islice((case for case in self.cases if case.region == ORDINARY), _COMPARED):
            value = self._ball(direct, case.inputs.values())
            if not value.is_finite():
                break
            if not (value + arb(0, 10 * value.rad())).overlaps(_widened(case.expected[0], case, 1e-8)):
                raise InputError(
                    f"at {case} the definition of {self.quantity.name} gives {float(value):.10g}, "
                    f"but {shortcuts} gives {case.expected[0]:.10g}"
                )
            agreed += 1
        self.work = work
        checked = f"agrees with the definition at {agreed} inputs" if agreed else "could not be checked"
        return [f"the reference values rely on {shortcuts}, which is not proved, and {checked}"]

    def kinks(self) -> Iterator[Arguments]:
        """At and beside the places where the definition changes branch, as one argument moves."""
        written = Preparation(dict.fromkeys(self.explicit.enclosures), lambda work: None)(self.term)
        switches = [
            part.args[0] if part.op == "abs" else part.args[0] - part.args[1]
            for part in subterms(written)
            if part.op in ("abs", "min", "max", "<", "<=")
        ]
        keys = [tuple(case.inputs.values()) for case in self.cases]
        bases = [tuple(case.inputs.values()) for case in self.cases if case.region == ORDINARY][:3]
        for i, variable in enumerate(self.variables):
            grid = sorted({key[i] for key in keys if isinstance(key[i], float)})
            for base, switch in ((b, s) for s in switches if variable in s.free | {s} for b in bases):

                def moved(x: Any, base: Arguments = base, i: int = i) -> Arguments:
                    return (*base[:i], x, *base[i + 1 :])

                def gap(x: arb, switch: Term = switch, moved: Callable[[Any], Arguments] = moved) -> arb:
                    return self._ball(self.enclosing, moved(x), switch)

                for root in crossings(gap, grid) if self.work > 0 else ():
                    nearby = (moved(root + (abs(root) or 1) * step) for step in (0, 1e-3, -1e-3, 1e-9, -1e-9))
                    yield from filter(self.contains, nearby)

    def _point(self, arguments: Iterable[Any]) -> dict[Term, Any]:
        exact = (Fraction(x) if isinstance(x, float) else x for x in arguments)
        return dict(zip(self.variables, exact, strict=True))

    def _ball(self, evaluator: Evaluator, arguments: Iterable[Any], term: Term | None = None) -> arb:
        """The value, or nan if the evaluator has none that can be relied on."""
        evaluator.work, self.enclosing.digits = SECOND, max(ctx.dps, 30)
        try:
            value = evaluator.value(self.term if term is None else term, self._point(arguments))
        except Unevaluable:
            return arb("nan")
        finally:
            self.work -= SECOND - evaluator.work
        reliable = Grade.ESTIMATED if evaluator.estimate else Grade.RIGOROUS
        return value.ball if value.grade <= reliable else arb("nan")

    def _enclosed(self, region: str, inputs: dict[str, Any]) -> Case:
        def formula(**at: Any) -> list[arb]:
            # Exact arguments stay exact, so that a branch is decided even at its very edge.
            exact = (float(x) if isinstance(x, arb) and x.is_exact() else x for x in at.values())
            if not (value := self._ball(self.enclosing, exact)).is_finite():
                raise Uncertified
            return [value]

        # Code may take a correction from an input, or from 1, and so carries the rounding of that.
        floor = _ROUNDINGS * max([1.0, *(abs(x) for x in inputs.values() if isinstance(x, float))])
        with suppress(Uncertified):
            return sharpened(certified(region, inputs, formula, blur=True), formula, floor)
        case = certified(region, inputs, formula)  # at an edge of its domain, where a ball would overlap
        return replace(
            case, atol=(max(case.atol[0], self._rounding(self.enclosing, inputs, case.expected[0])),)
        )

    def _estimated(self, region: str, inputs: dict[str, Any]) -> Case:
        self.estimating.fine = True
        if not (value := self._ball(self.estimating, inputs.values())).is_finite():
            raise Uncertified
        self.estimating.fine = False
        middle, error = float(value), float(value.rad())
        rounding = self._rounding(self.estimating, inputs, middle)
        if not error <= _ACCURACY * max(abs(middle), rounding / _ROUNDINGS):
            raise Uncertified
        shown = arb(0) if value.contains(0) else value.mid()
        return replace(case_of(region, inputs, [shown], [rounding + 2 * error]), certified=False)

    def _rounding(self, evaluator: Evaluator, inputs: Mapping[str, Any], value: float) -> float:
        """How far the value moves when each input moves by 16 roundings, by the slope of a short chord."""
        key, total = tuple(inputs.values()), 0.0
        for i, x in enumerate(key):
            for sign in (1, -1) if isinstance(x, float) and x else ():
                moved = self._ball(evaluator, (*key[:i], x * (1 + sign * _NUDGE), *key[i + 1 :]))
                if moved.is_finite():
                    total += float((moved - value).abs_lower()) / _NUDGE * _ROUNDINGS
                    break
        return float(f"{total:.1e}")


def _property(claim: Claim, values: _Values) -> Property | None:
    """The claim at points of its own domain, with the code's answers in the place of the quantity.

    A point is kept only if the claim is seen to hold there with the reference values.
    """
    instances: list[tuple[Callable[[Callable[..., arb]], Any], list[Case]]] = []
    for formula in claim.statement.formulas:
        explicit = Explicit(*_without_slope(formula, claim.statement.domain))
        if explicit.others or values.quantity not in quantities_in(formula):
            continue
        judge = _Judge(explicit, values)
        for region, point in islice(corners.points(explicit.domain), _INSTANCES):
            used: list[Case] = []

            def reference(*arguments: Any, region: str = region, used: list[Case] = used) -> arb:
                if not (values.contains(arguments) and (case := values.case(region, arguments))):
                    return arb("nan")
                used.append(case)
                return _widened(case.expected[0], case, _ROUNDINGS)

            if judge(point, reference) is not False and used and judge.compared:
                instances.append((partial(judge, point), list(dict.fromkeys(used))))

    def violations(answers: Mapping[Case, Values], slack: float) -> Iterator[str]:
        def answer(*arguments: Any) -> arb:
            case = values.tried.get(values.doubles(arguments))
            return _widened(answers[case][0], case, slack) if case and case in answers else arb("nan")

        for holds, cases in instances:
            if holds(answer) is False:
                yield " and ".join(f"{answers[case][0]!r} at {case}" for case in cases if case in answers)

    return Property(f"claim {claim.id}: {' '.join(claim.says.split())}", violations) if instances else None


class _Judge:
    """Whether a formula holds at a point, when a given function stands for the quantity."""

    def __init__(self, explicit: Explicit, values: _Values) -> None:
        self.term, self.compared = explicit.terms[0], False
        self.function: Callable[..., arb] = lambda *_: arb("nan")
        explicit.enclosures[values.quantity.definition] = lambda *arguments: self.function(*arguments)
        self.evaluator = explicit.encloser(30, 0)

    def __call__(self, point: Mapping[Symbol, Any], function: Callable[..., arb]) -> bool | None:
        self.function, self.evaluator.work, self.compared = function, SECOND, False
        try:
            truth = self.evaluator.truth(self.term, numbers_at(point, self.evaluator))
        except Unevaluable:
            return None
        self.compared = truth.holds is not None
        return truth.holds if truth.holds or truth.grade == Grade.RIGOROUS else None


def _widened(value: float, case: Case, share: float) -> arb:
    return arb(value, share * abs(value) + case.atol[0])


def _without_slope(formula: Any, domain: Domain) -> tuple[list[Any], Domain]:
    """The sign of a derivative as the order of two values, by the mean value theorem; any other as it is."""
    slope = formula.lhs if isinstance(formula, Relational) and formula.rhs == 0 else None
    if isinstance(slope, Slope) and slope.args[1] == slope.args[2]:
        body, x = slope.args[:2]
    elif isinstance(slope, Derivative) and slope.derivative_count == 1:
        body, x = slope.expr, slope.variables[0]
    else:
        return [formula], domain
    whole = domain.where(domain.covering(formula).ranges)
    line, tied = whole.ranges[x], any(values.has(x) for values in whole.ranges.values())
    if tied or x.is_integer or not isinstance(line, Interval) or formula.rel_op == "!=":
        return [formula], domain
    later = Dummy(x.name, real=True)
    ordered = formula.func(body.xreplace({x: later}), body, evaluate=False)
    return [ordered], whole.where({later: Interval(x, line.end, True, line.right_open)})
