"""Numbers as people spell them: 1234.5, 1,234.5, 1234,5, 1.234,5 or 1 234,5."""

import re
from collections.abc import Iterable, Sequence
from math import inf, nan

from symbolic.errors import InputError
from verify.tables.table import Table

_NIL = {"none", "-", "–", "—"}  # no data; but official tables and accounting formats write a zero so
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", ".", "<na>", "#na", *_NIL}
_INFINITE = {"inf", "+inf", "infinity", "∞"}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_SPACES = " '’\u00a0\u202f\u2009"


class Stored(str):
    """The text of a cell that a workbook stores as a number, so that it has no decimal mark to settle."""


class Uncalculated(str):
    """The empty text of a workbook's cell whose formula has never been calculated."""


def _spelling(mark: str, grouping: str) -> tuple[re.Pattern[str], dict[int, str | None]]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{grouping}]\d{{3}})+)"
    pattern = re.compile(rf"[-+−]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][-+−]?\d+)?", re.ASCII)
    return pattern, str.maketrans({mark: ".", "−": "-", **dict.fromkeys(grouping)})


_SPELLINGS = {".": _spelling(".", "," + _SPACES), ",": _spelling(",", "." + _SPACES)}


def parse(cell: str, mark: str) -> float | None:
    """The number that ``cell`` spells with this decimal mark, if it spells one.

    >>> parse("1.234,5", ","), parse("1.234,5", "."), parse("1,234", ".")
    (1234.5, None, 1234.0)
    """
    pattern, plain = _SPELLINGS["." if isinstance(cell, Stored) else mark]
    text = (cell if cell.isascii() else cell.translate(_FULL_WIDTH)).strip()
    return float(text.translate(plain)) if pattern.fullmatch(text) else None


def is_number(cell: str) -> bool:
    return any(parse(cell, mark) is not None for mark in _SPELLINGS)


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING and not isinstance(cell, Uncalculated)


def is_nil(cell: str) -> bool:
    return cell.strip().casefold() in _NIL


def numeric_columns(
    table: Table, names: Sequence[str], mark: str | None = None, counts: Sequence[str] = ()
) -> list[list[float]]:
    """The named columns as numbers. Without a decimal ``mark``, the table must show which it uses.

    A missing value is nan. A cell that is no number is -inf, which every model refuses, so that it is listed
    with the other bad rows; ``table.unreadable`` says what is wrong with it. So is a dash among ``counts``
    that have no 0, since it may stand for one.
    """
    columns = [table.cells(name) for name in names]
    mark = (
        mark or _shown_mark(cell for cells in columns for cell in cells) or _usual_mark(table, names, columns)
    )
    numbers = [
        [_number(table, name, row, cell, mark) for row, cell in enumerate(cells)]
        for name, cells in zip(names, columns, strict=True)
    ]
    for name, cells, column in zip(names, columns, numbers, strict=True):
        if name in counts and 0 not in column:
            for row in (row for row, cell in enumerate(cells) if is_nil(cell)):
                fault = f"is {cells[row].strip()!r}, which could mean zero or no data (write 0 or NA)"
                column[row], table.unreadable[row, name] = -inf, fault
    return numbers


def _number(table: Table, name: str, row: int, cell: str, mark: str) -> float:
    value = parse(cell, mark)
    if value is not None:
        return value
    if is_missing(cell):
        return nan
    if cell.strip().casefold() in _INFINITE:
        return inf
    if isinstance(cell, Uncalculated):
        fault = "is a formula with no stored value; open the workbook in a spreadsheet, and save it"
    elif is_number(cell):
        fault = f"is {cell!r}, but the decimal mark elsewhere is {mark!r}"
    else:
        fault = f"is {cell[:40]!r}, which is not a number"
    table.unreadable[row, name] = fault
    return -inf


def _shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that can be read only one way."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark in _SPELLINGS if parse(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def _usual_mark(table: Table, names: Sequence[str], columns: list[list[str]]) -> str:
    """The mark for columns in which no cell settles it: 1,234 and 1.234 can each be read both ways."""
    if table.separator == ",":
        return "."
    for name, cells in zip(names, columns, strict=True):
        for row, cell in enumerate(cells):
            if ("," in cell or ("." in cell and table.separator == ";")) and is_number(cell):
                if mark := _shown_mark(other for cells in table.rows for other in cells):
                    return mark
                raise InputError(
                    f"{table.place(row)}: column {name!r} is {cell!r}, which could be "
                    f"{parse(cell, '.'):g} or {parse(cell, ','):g}; give the decimal mark with --decimal"
                )
    return "."
