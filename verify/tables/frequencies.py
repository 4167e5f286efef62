"""Recognising a frequency table, in which a row is a value and the number of groups that have it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isfinite

from verify.tables.numbers import parse
from verify.tables.table import Table, folded

_NAMED = re.compile(r"freq(uency|uencies)?|n groups|number of groups")


def frequency_column(
    table: Table, values: Sequence[float], others: Sequence[Sequence[object]], used: Sequence[str]
) -> str | None:
    """A column, not among those ``used``, that seems to count how often each of ``values`` occurs.

    The values must be distinct, and the model's ``others`` columns constant or, like failures, their mirror
    image. The column must be named as a frequency, or else the values must run 0, 1, 2, ... or 1, 2, 3, ....
    """
    known = [value for value in values if isfinite(value)]
    if len(set(known)) < len(known) or len(known) < 2:
        return None
    least = sorted(known)[:3]
    runs = least in ([0, 1], [0, 1, 2], [1, 2, 3]) and all(value.is_integer() for value in known)
    runs = runs and (known in (sorted(known), sorted(known)[::-1]) or max(known) < len(known) + 1 > 5)
    runs = runs and all(len(set(other)) == 1 or _mirrors(other, values) for other in others)
    taken = set(map(table.position, used))
    for place, name in enumerate(table.header):
        if place in taken or not (runs or _NAMED.fullmatch(folded(name))):
            continue
        counts = [_count(row[place]) for row in table.rows]
        steps = {after - before for before, after in pairwise(counts)}
        # Row numbers and years rise in equal steps, and a constant counts nothing.
        if min(counts) >= 0 and (len(steps) > 1 or not steps <= {0, 1}):
            return name.strip()
    return None


def _count(cell: str) -> float:
    """The whole number in a cell, with either mark for thousands; or -1."""
    numbers = (parse(cell, mark) for mark in ".,")
    return next((number for number in numbers if number is not None and number.is_integer()), -1)


def _mirrors(other: Sequence[object], values: Sequence[float]) -> bool:
    return len({isinstance(a, float) and a + b for a, b in zip(other, values, strict=True)} - {False}) == 1
