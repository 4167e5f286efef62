"""A comparison as text for a person, and as data for a program."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from verify.guard.comparison import Comparison, Part, Result

FORMAT = 1
_NEAR = 1e-3


def as_text(comparison: Comparison) -> str:
    verdict = "matches" if comparison.matches else "does NOT match"
    lines = [
        f"{comparison.target.name}: {verdict} the {_kind(comparison)} values at rtol {comparison.rtol:g}"
    ]
    if comparison.fault:
        lines.append(f"Stopped: {comparison.fault}")
    for name, part in comparison.parts.items():
        lines += _part(name, part)
    for name, breaches in comparison.properties.items():
        lines.append(f"Property {'FAILS' if breaches else 'holds'} ({name})")
        lines += [f"  breaches: {len(breaches)}; the first: {first}" for first in breaches[:1]]
    return "\n".join(lines + [f"Note: {note}" for note in notes(comparison)])


def notes(comparison: Comparison) -> list[str]:
    """What is worth knowing, and has no bearing on the verdict."""
    found = [f"it also printed output, which ends: {comparison.printed}"] if comparison.printed else []
    failed = [result for part in comparison.parts.values() for result in part.failed]
    if failed and all(_is_rounded(result) for result in failed):
        found.append("every failing answer is the right value rounded to a few digits; give all 17")
    elif failed and (worst := max(result.error for result in failed)) < _NEAR:
        found.append(
            f"no relative error is above {worst:.1g}: digits are lost, or an iteration stops early; "
            "if that is accurate enough, raise rtol"
        )
    if comparison.matches and comparison.target.se is False:
        found.append("only variance 1 was tried; if your code takes a standard error, test it with --se")
    cases = comparison.suite.cases
    if computed := sum(not case.certified for case in cases):
        found.append(
            f"{computed} of the {len(cases)} reference values are computed to high precision, and not "
            "certified: their errors are estimated, not bounded"
        )
    return [*found, *comparison.suite.notes]


def _kind(comparison: Comparison) -> str:
    return "certified" if all(case.certified for case in comparison.suite.cases) else "computed"


def as_data(comparison: Comparison) -> dict[str, Any]:
    """Strict JSON: a number that is not finite is null, and ``problem`` says what it was."""
    parts = {
        name: {
            "points": part.points,
            "tried": len(part.tried),
            "failed": len(part.failed),
            "worst": _result_data(part.worst) if part.tried else None,
            "worst_number": _result_data(part.worst_number) if part.worst_number else None,
            "simplest": _result_data(part.simplest) if part.failed else None,
            "regions": {region: {"failed": k, "tried": n} for region, (k, n) in part.regions.items()},
            "ranges": part.ranges,
        }
        for name, part in comparison.parts.items()
    }
    properties = [
        {"name": name, "holds": not breaches, "breaches": len(breaches), "first": next(iter(breaches), None)}
        for name, breaches in comparison.properties.items()
    ]
    return {
        "format": FORMAT,
        "target": comparison.target.name,
        "signature": comparison.target.signature,
        "verdict": "holds" if comparison.matches else "fails",
        "values": _kind(comparison),
        "rtol": comparison.rtol,
        "fault": comparison.fault or None,
        **parts,
        "properties": properties,
        "notes": notes(comparison),
    }


def _part(name: str, part: Part) -> Iterator[str]:
    title, untried = f"{name.capitalize()} inputs", part.points - len(part.tried)
    rest = f" ({untried} more were not reached)" if untried else ""
    if not part.tried:
        yield f"{title}: none of the {part.points} was compared"
    elif not part.failed:
        yield f"{title}: all {len(part.tried)} match, to a relative error of {part.worst.error:.2g}{rest}"
    else:
        yield f"{title}: {len(part.failed)} of {len(part.tried)} fail{rest}"
        spans = (
            f"{k} = {a:g}" if a == b else f"{k} from {a:g} to {b:g}" for k, (a, b) in part.ranges.items()
        )
        yield f"  region:   {', '.join(spans)}"
        if name == "extreme":
            corners = (f"{region} ({k} of {n})" for region, (k, n) in part.regions.items())
            yield f"  corners:  {', '.join(corners)}"
        shown = {"worst:": part.worst, "simplest:": part.simplest}
        if part.worst.problem and part.worst_number:
            shown["also:"] = part.worst_number
        for label, result in shown.items():
            yield f"  {label:9} {result.case}"
            yield f"            {_outcome(result)}"


def _outcome(result: Result) -> str:
    element = f"element {result.element + 1} of {len(result.case.digits)}: " if result.case.is_vector else ""
    expected = f"{element}expected {result.case.expected[result.element]!r}"
    if result.problem:
        return f"{expected}, but it {result.problem}"
    size = f"relative error {result.error:.2g}, {result.digits_lost:g} digits lost"
    return f"{expected}, actual {result.actual!r}: {size}"


def _result_data(result: Result) -> dict[str, Any]:
    return {
        "input": dict(result.case.inputs),
        "region": result.case.region,
        "element": result.element + 1 if result.case.is_vector else None,
        "expected": result.case.expected[result.element],
        "actual": None if result.problem else result.actual,
        "relative_error": result.error if isfinite(result.error) else None,
        "digits_lost": result.digits_lost,
        "problem": result.problem or None,
    }


def _is_rounded(result: Result) -> bool:
    """R's ``cat`` and C's ``%g`` print 7 and 6 digits unless told otherwise."""
    expected = result.case.expected[result.element]
    return result.actual in {float(f"{expected:.{digits}g}") for digits in range(3, 13)}
