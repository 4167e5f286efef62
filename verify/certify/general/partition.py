"""Cutting a region into parts, on each of which one exact argument settles the claim."""

from collections.abc import Iterator
from typing import NamedTuple

from sympy import Integer

from symbolic.errors import BeyondLimits, InputError
from symbolic.symbols import n
from verify.certify.admissibility import criteria
from verify.certify.general import arguments
from verify.certify.general.claims import Claim, Finding
from verify.certify.general.regions import Condition, Depends, Region, Values
from verify.certify.outcome import Verdict
from verify.interval.limits import Unresolved
from verify.models.inputs import MAX_N

MOST_ONE_BY_ONE = 1024
_MOST_CUTS = 14
_STRIDES = (1, 2, 4, 8, 16, 64, 256)


class Part(NamedTuple):
    region: Region
    finding: Finding | None
    obstacle: str = ""


def at_point(claim: Claim, values: Values) -> Verdict:
    """The verdict at one n, with a value for each constant. An undefined rule raises ``InputError``."""
    try:
        if values[n] > MAX_N:
            raise Unresolved(f"n is over {MAX_N:,}")
        return claim.at(values).decide(int(values[n]))
    except (Unresolved, BeyondLimits) as error:
        return Verdict("undecided", "no method applies", (f"Stopped because {error}.",))


def judged(claim: Claim, region: Region) -> Finding | None:
    if claim.model.leaves_one_out:
        raise Unresolved("maritz is not a function of S")
    if (finding := arguments.undefined(claim, region)) is not None:
        return finding
    if claim.kind == "admissible":
        return criteria.throughout(claim, region)
    if claim.kind == "monotone":
        return arguments.monotone(claim, region)
    return arguments.first_of(
        [arguments.Comparison(claim, region).decide, lambda: criteria.unbeatable(claim, region)]
    )


def parts_of(claim: Claim, region: Region, cuts: int = _MOST_CUTS) -> Iterator[Part]:
    """Parts that cover the region without overlapping. One with no finding is left to other methods."""
    obstacle = "no exact argument applies"
    try:
        if (finding := judged(claim, region)) is not None:
            yield Part(region, finding)
            return
    except Depends as depends:
        if cuts:
            for relation in ("<", ">", "=="):
                if not (part := region.where(Condition(depends.polynomial, relation))).is_empty:
                    yield from parts_of(claim, part, cuts - 1)
            return
    except Unresolved as error:
        obstacle = str(error)
    least = region.least_n()
    for start in (least + stride for stride in _STRIDES):
        if (large := region.where(Condition(n - start, ">="))).is_empty:
            break
        try:
            finding = judged(claim, large)
        except (Depends, Unresolved):
            continue
        if finding is not None:  # it is only small n that the arguments do not reach
            yield Part(region.where(Condition(n - start, "<")), None, obstacle)
            yield Part(large, finding)
            return
    yield Part(region, None, obstacle)


def sizes_in(region: Region, most: int = MOST_ONE_BY_ONE) -> Iterator[tuple[Integer, Region]]:
    """The first few n in the region, each with its own part of it."""
    size = region.least_n() - 1
    for _ in range(most):
        if (rest := region.where(Condition(n - size - 1, ">="))).is_empty:
            return
        size = max(size + 1, rest.least_n())
        if not (one := region.where(Condition(n - size, "=="))).is_empty:
            yield Integer(size), one


def has_few_sizes(region: Region, most: int = MOST_ONE_BY_ONE) -> bool:
    return region.where(Condition(n - region.least_n() - most, ">=")).is_empty


def exact_parts(claim: Claim, region: Region) -> Iterator[Part]:
    """The parts; and where constants are free and a few n are left unsettled, the parts at each of those."""
    for part in parts_of(claim, region):
        if (
            part.finding
            or len(region.names) == 1
            or has_few_sizes(region, 1)
            or not has_few_sizes(part.region)
        ):
            yield part
            continue
        for size, one in sizes_in(part.region):
            try:
                yield from parts_of(claim.at({n: size}), one)
            except InputError as error:
                yield Part(one, Finding("undefined", "undefined rule", (str(error),)))
