"""Recognising a frequency table, in which a row is a value and the number of groups that have it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import isfinite

from verify.tables.numbers import is_missing, is_number, parse
from verify.tables.table import Table, folded

_NAMED = re.compile(r"freq(uency|uencies)?|n groups|number of groups")
_LEAST_BARE = 4  # rows, for a table that only its order and its lack of other columns give away

Strata = list[list[int]]  # the rows of each


def frequency_column(
    table: Table, values: Sequence[float], others: Sequence[Sequence[object]], used: Sequence[str]
) -> str | None:
    """A column, not among those ``used``, that seems to count how often each of ``values`` occurs.

    The rows that agree in the model's ``others`` columns, and perhaps in the unused columns of labels, are a
    stratum. No value may repeat in one. The column must be named as a frequency, or else the values must look
    tabulated in every stratum.
    """
    taken = set(map(table.position, used))
    spare = [place for place in range(len(table.header)) if place not in taken]
    if not spare:
        return None
    known = [row for row, value in enumerate(values) if isfinite(value)]
    named = [place for place in spare if _NAMED.fullmatch(folded(table.header[place]))]
    first = table.rows[0]
    labels = [
        [row[i] for row in table.rows] for i in spare if not (is_number(first[i]) or is_missing(first[i]))
    ]
    for columns in dict.fromkeys([0, len(others), len(others) + len(labels)]):
        if columns < len(others) and not named:
            continue
        if not (strata := _strata(known, values, [*others, *labels][:columns])):
            continue
        bare = len(spare) == 1 and len(known) >= _LEAST_BARE
        tabulated = columns >= len(others) and all(
            _tabulated([values[row] for row in rows], bare) for rows in strata if len(rows) > 1
        )
        for place in spare if tabulated else named:
            if _counts_groups([row[place] for row in table.rows], strata):
                return table.header[place].strip()
    return None


def _strata(rows: list[int], values: Sequence[float], columns: Sequence[Sequence[object]]) -> Strata:
    """None at all if a value repeats in one, or if they are so small that the columns must label the rows."""
    strata = defaultdict[tuple[object, ...], dict[float, int]](dict)
    for row in rows:
        if strata[tuple(column[row] for column in columns)].setdefault(values[row], row) != row:
            return []
        if 2 * len(strata) > len(rows):
            return []
    return [list(stratum.values()) for stratum in strata.values()]


def _tabulated(values: list[float], bare: bool) -> bool:
    """Whether they run 0, 1, 2, ... or 1, 2, 3, .... Less will do in a table ``bare`` of any other column."""
    rising, whole = sorted(values), all(value.is_integer() for value in values)
    in_order = values in (rising, rising[::-1])
    if whole and rising[:3] in ([0, 1], [0, 1, 2], [1, 2, 3]):
        return in_order or rising[-1] < len(values) + 1 > 5
    if not (bare and in_order):
        return False
    steps = [f"{after - before:.6g}" for before, after in pairwise(rising)]
    even = len(steps) >= 3 and 3 * steps.count(steps[len(steps) // 2]) > 2 * len(steps)
    return even or (whole and rising[:2] == [0, 1])


def _counts_groups(cells: list[str], strata: Strata) -> bool:
    counts = [[_count(cells[row]) for row in rows if not is_missing(cells[row])] for rows in strata]
    steps = {after - before for stratum in counts for before, after in pairwise(stratum)}
    # Row numbers and years rise in equal steps, and a constant counts nothing.
    return steps not in (set(), {0}, {1}) and all(count >= 0 for stratum in counts for count in stratum)


def _count(cell: str) -> float:
    """The whole number in a cell, with either mark for thousands; or -1."""
    numbers = (parse(cell, mark) for mark in ".,")
    return next((number for number in numbers if number is not None and number.is_integer()), -1)
