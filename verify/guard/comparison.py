"""Answers against reference values: where they differ, by how much, and which properties break."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from math import inf, isfinite, log10

from verify.guard.answers import Answers
from verify.guard.cases import ORDINARY, Case, Suite, Values
from verify.guard.catalogue import Target

_UNIT_ROUNDOFF = 2.0**-53
_MOST_SLACK = 1e-3  # however loose rtol is, a proved property may not be missed by more


@dataclass(frozen=True)
class Result:
    """The worst element of the answer to one case. ``error`` is relative, after ``atol`` is taken off."""

    case: Case
    element: int
    actual: float | None
    error: float
    problem: str = ""

    @property
    def digits_lost(self) -> float:
        """Of the 16 that a double holds."""
        return round(min(16, log10(max(1, self.error / _UNIT_ROUNDOFF))), 1)


@dataclass(frozen=True)
class Part:
    """The ordinary cases, or the extreme: their number, those that were tried, and those that failed."""

    points: int
    tried: Sequence[Result]
    failed: Sequence[Result]

    @property
    def worst(self) -> Result:
        return max(self.tried, key=lambda result: result.error)  # the first, and so the simplest, of equals

    @property
    def worst_number(self) -> Result | None:
        """The worst of the wrong numbers, which a nan or an exception elsewhere would hide."""
        return max((r for r in self.failed if not r.problem), key=lambda r: r.error, default=None)

    @property
    def simplest(self) -> Result:
        return min(self.failed, key=lambda result: result.case.complexity)

    @property
    def regions(self) -> dict[str, tuple[int, int]]:
        """For each region with a failure, the cases that failed and the cases tried."""
        tried = Counter(result.case.region for result in self.tried)
        failed = Counter(result.case.region for result in self.failed)
        return {region: (count, tried[region]) for region, count in failed.most_common()}

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The least and greatest value of each input among the failures."""
        places = [_place(result.case) for result in self.failed]
        return {
            name: (min(p[name] for p in places), max(p[name] for p in places))
            for place in places[:1]
            for name in place
        }


@dataclass(frozen=True)
class Comparison:
    """``properties`` gives the breaches of each; ``fault`` says why some cases were never answered."""

    target: Target
    rtol: float
    parts: Mapping[str, Part]
    properties: Mapping[str, Sequence[str]]
    fault: str
    printed: str
    suite: Suite

    @property
    def matches(self) -> bool:
        complete = all(len(part.tried) == part.points and not part.failed for part in self.parts.values())
        return complete and not self.fault and not any(self.properties.values())


def compare(target: Target, suite: Suite, answers: Answers, rtol: float) -> Comparison:
    answered = dict(zip(suite.cases, answers.found, strict=False))
    results = {case: _result(case, answer) for case, answer in answered.items()}
    for case, second in zip(suite.cases, map(_result, suite.cases, answers.again), strict=False):
        if results[case].error <= rtol < second.error:
            problem = second.problem or f"returned {second.actual!r}"
            results[case] = replace(second, problem=f"was right once, and when asked again {problem}")
    parts = {}
    for name, ordinary in (("ordinary", True), ("extreme", False)):
        cases = [case for case in suite.cases if (case.region == ORDINARY) == ordinary]
        tried = [results[case] for case in cases if case in results]
        parts[name] = Part(len(cases), tried, [result for result in tried if result.error > rtol])
    finite = {case: a for case, a in answered.items() if not isinstance(a, str) and all(map(isfinite, a))}
    # A bound is computed in doubles, and so is given a few roundings of its own.
    slack = min(rtol, _MOST_SLACK) + 8 * _UNIT_ROUNDOFF
    properties = {p.name: list(p.violations(finite, slack)) for p in suite.properties if finite}
    return Comparison(target, rtol, parts, properties, answers.fault, answers.printed, suite)


def relative_error(actual: float, expected: float, atol: float, unit: float = 0) -> float:
    """How far ``actual`` is beyond ``atol`` of ``expected``, relative to that or to a larger ``unit``.

    It is infinite for nan.

    >>> relative_error(2.5, 2, 0.25), relative_error(1e-20, 0, 1e-15), relative_error(1e-20, 0, 0)
    (0.125, 0.0, inf)
    """
    excess = abs(actual - expected) - atol
    if excess <= 0:
        return 0.0
    size = max(abs(expected), unit)
    return excess / size if size and isfinite(excess) else inf


def _result(case: Case, answer: Values | str) -> Result:
    if isinstance(answer, str):
        return Result(case, 0, None, inf, answer)
    errors = list(map(relative_error, answer, case.expected, case.atol, repeat(case.unit)))
    i = errors.index(max(errors))
    return Result(case, i, answer[i], errors[i], "" if isfinite(answer[i]) else f"returned {answer[i]}")


def _place(case: Case) -> dict[str, float]:
    place: dict[str, float] = {"length": case.length} if case.length else {}
    for name, value in case.inputs.items():
        place |= {f"max |{name}|": max(map(abs, value))} if isinstance(value, tuple) else {name: value}
    return place
