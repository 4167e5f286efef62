"""Rows that are sums of other rows, and would count their data twice."""

import re
from collections.abc import Sequence
from math import isclose, isfinite

from symbolic.errors import InputError
from verify.tables.table import Table, folded

_LABEL = re.compile(r"(grand |sub ?)?(totals?|sum|all|overall|both( sexes)?):?")
_LEAST = 10  # below this, chance would often make some rows the sum of the rest
_MOST_LABELS = 1000  # in a column of categories


def note_totals(table: Table, data: Sequence[Sequence[float]]) -> None:
    """Remark on a first or last row that is the sum of the others in each column of ``data``."""
    for end in (0, len(table.rows) - 1):
        if len(table.rows) > 3 and all(_are_totals([end], column) for column in data):
            table.remarks.append(f"{table.place(end)} is the sum of the others; if it is a total, remove it")


def refuse_margins(table: Table, counts: Sequence[float]) -> None:
    """Refuse a category such as Total or All that has as many ``counts`` as all the others together."""
    for place, name in enumerate(table.header):
        labels = {row[place] for row in table.rows}
        if len(labels) > _MOST_LABELS:
            continue
        for label in sorted(label for label in labels if _LABEL.fullmatch(folded(label))):
            rows = [i for i, row in enumerate(table.rows) if row[place] == label]
            if len(rows) > 1 and _are_totals(rows, counts):
                raise InputError(
                    f"the {len(rows):,} rows with {label.strip()!r} in column {name.strip()!r}, from line "
                    f"{table.lines[rows[0]]}, are totals of the others, which would count as groups; "
                    "remove them"
                )


def _are_totals(rows: list[int], column: Sequence[float]) -> bool:
    part = sum(column[row] for row in rows if isfinite(column[row]))
    return part >= _LEAST and isclose(2 * part, sum(filter(isfinite, column)))
