"""Reading a text table or a workbook.

The columns that the user asked for identify the header, and with it the separator or the sheet. So titles
and comments above the header need no rules of their own, and nothing is guessed from the data.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from symbolic.errors import InputError
from verify.tables.numbers import Uncalculated, is_number
from verify.tables.table import MOST_ROWS, Table, folded

MOST_BYTES = 250_000_000
_HEADER_WITHIN = 1000  # lines
_SEPARATORS = (",", ";", "\t", "|", " ")
_WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COMMENT = re.compile(r"#(\s|$)|```$")  # the second ends a table pasted from Markdown
_TOTAL = re.compile(r"(grand )?(totals?|sum):?")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(
    file: BinaryIO, wanted: Sequence[str], encoding: str | None = None, sheet: str | None = None
) -> Table:
    """The table in ``file`` that has the ``wanted`` columns."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(f"the file is larger than the limit of {MOST_BYTES // 10**6} MB")
    if data.startswith(_WORKBOOK_MAGIC):
        return _from_workbook(data, wanted, sheet)
    if sheet is not None:
        raise InputError("--sheet is for workbooks, and this file is text")
    try:
        text = data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        raise InputError(
            f"the file is not text in the encoding expected ({error}); "
            "save it as UTF-8, or name its encoding, as in --encoding cp1252"
        ) from None
    return _from_text(text, wanted)


def _from_text(text: str, wanted: Sequence[str]) -> Table:
    csv.field_size_limit(MOST_BYTES)
    lines = io.StringIO(text, newline="").readlines()
    tops = {separator: list(_split(lines[:_HEADER_WITHIN], separator)) for separator in _SEPARATORS}
    found = {separator: header for separator, top in tops.items() if (header := _header(top, wanted))}
    if not found:
        raise _no_header(tops, wanted)
    if len(found) > 1:
        found.pop(" ", None)  # spaces also occur inside names and titles
    separator = max(found, key=lambda separator: len(found[separator].cells))
    header = found[separator]
    if len(header.cells) == 1 and separator == ",":
        separator = "\t"  # in a lone column, a comma belongs to the number
    below = _split(lines[header.line - 1 :], separator, header.line, strict=True)
    next(below)
    top = list(islice(below, _HEADER_WITHIN))
    named = separator in " \t" and _has_row_names(top, len(header.cells))
    table = _table([""] * named + header.cells, chain(top, below), separator, wanted)
    if named:
        table.remarks.append("the header is one cell short, so the first column is read as row names")
    return table


def _has_row_names(top: list[_Row], width: int) -> bool:
    """Whether each row starts with a name or its own number that the header omits, as R writes a table."""
    rows = [row.cells for row in top if row.cells]
    return any(cells[-1].strip() for cells in rows) and all(
        len(cells) == width + 1 and (cells[0] == str(i) or not is_number(cells[0]))
        for i, cells in enumerate(rows, 1)
    )


def _split(lines: list[str], separator: str, first: int = 1, strict: bool = False) -> Iterator[_Row]:
    spaced = separator == " "
    source = (line.replace("\t", " ").strip() for line in lines) if spaced else lines
    reader, line = csv.reader(source, delimiter=separator, skipinitialspace=spaced, strict=strict), first
    try:
        for cells in reader:
            yield _Row(line, cells)
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {line}: a quotation mark is unmatched or misplaced ({error})") from None


def _from_workbook(data: bytes, wanted: Sequence[str], sheet: str | None) -> Table:
    from verify.tables.workbooks import Workbook

    book = Workbook(data, sheet)
    tops = {name: [_Row(*row) for row in book.rows(name, _HEADER_WITHIN)] for name in book.sheets}
    found = {name: header for name, top in tops.items() if (header := _header(top, wanted))}
    if not found:
        raise _no_header(tops, wanted)
    if len(found) > 1:
        raise InputError(f"sheets {', '.join(map(repr, found))} all have these columns; choose with --sheet")
    ((name, header),) = found.items()
    return _table(header.cells, (_Row(*row) for row in book.rows(name) if row[0] > header.line), "", wanted)


def _header(top: list[_Row], wanted: Sequence[str]) -> _Row | None:
    """The last row that names every wanted column before the numbers start. A title may name them too."""
    names, header, places = set(map(folded, wanted)), None, list[int]()
    for line, cells in top:
        if any(is_number(cells[i]) for i in places if i < len(cells)):
            break
        for candidate in (cells, _uncommented(cells)):
            if names <= set(map(folded, candidate)):
                header = _Row(line, candidate)
                places = [i for i, cell in enumerate(candidate) if folded(cell) in names]
                if cells[0] != "#" or any(len(row.cells) == len(cells) for row in top if row.line > line):
                    break
    return header


def _uncommented(cells: list[str]) -> list[str]:
    """A header without the # that NumPy and gnuplot put before it."""
    if not cells or not cells[0].startswith("#"):
        return cells
    return cells[1:] if cells[0] == "#" else [cells[0][1:].lstrip(), *cells[1:]]


def _no_header(tops: dict[str, list[_Row]], wanted: Sequence[str]) -> InputError:
    """Name the missing column, and those of the row that looks most like the header."""

    def likeness(separator: str, cells: list[str]) -> tuple[int, bool, bool, int]:
        names = [folded(cell) for cell in cells if cell.strip() and not is_number(cell)]
        named = sum(folded(name) in names for name in wanted)
        return named, not cells[0].startswith("#"), separator != " " and len(cells) > 1, len(names)

    rows = [
        (key, row.cells) for key, top in tops.items() for row in top[:50] if any(map(str.strip, row.cells))
    ]
    if not rows:
        return InputError("the file is empty")
    cells = max(rows, key=lambda row: likeness(*row))[1]
    missing = next(name for name in wanted if folded(name) not in map(folded, cells))
    listed = ", ".join(repr(cell[:40]) for cell in cells[:20]) + (", ..." if len(cells) > 20 else "")
    return InputError(f"no column {missing!r}; the header seems to be {listed}")


def _table(header: list[str], below: Iterable[_Row], separator: str, wanted: Sequence[str]) -> Table:
    table, width = Table(list(header), [], [], separator), len(header)
    places, skipped = [table.position(name) for name in wanted], []
    # Where every column is wanted, a full row of empty cells is how a program writes a group without data.
    # Beside a column of labels, or after the last group, it is only a spacer.
    unlabelled, empty = bool(separator) and len(set(places)) == width, list[int]()
    for line, cells in below:
        if not "".join(cells).strip() and not any(isinstance(cell, Uncalculated) for cell in cells):
            if unlabelled and cells == [""] * width and width == 1:
                table.rows.append(cells)  # a lone "", which no spreadsheet writes for a spacer
                table.lines.append(line)
            elif unlabelled and cells == [""] * width:
                empty.append(line)
            else:
                skipped.append(line)
            continue
        if _COMMENT.match(cells[0]) and _is_comment(cells, places, width, separator):
            skipped.append(line)
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip() or (separator == " " and len(cells) < width):
                raise InputError(f"line {line} has {len(cells)} cells, but the header has {width}")
            cells = (cells + [""] * width)[:width]
        table.rows += [*([""] * width for _ in empty), cells]
        table.lines += [*empty, line]
        empty.clear()
        if len(table.rows) > MOST_ROWS:
            raise InputError(f"the table has more than the limit of {MOST_ROWS:,} rows")
    if not table.rows:
        raise InputError("the table has a header, but no rows")
    for end in (0, -1):
        totals = (i for i, cell in enumerate(table.rows[end]) if _TOTAL.fullmatch(folded(cell)))
        if any(sum(row[i] == table.rows[end][i] for row in table.rows) == 1 for i in totals):
            raise InputError(
                f"line {table.lines[end]} is a row of totals, which would count as a group; remove it"
            )
    if within := [line for line in skipped if table.lines[0] < line < table.lines[-1]]:
        table.remarks.append(f"skipped {len(within):,} blank or comment lines, the first at line {within[0]}")
    if empty:
        table.remarks.append(f"skipped the empty rows at the end ({len(empty):,}), from line {empty[0]}")
    while not table.header[-1].strip() and not any(row[-1].strip() for row in table.rows):
        for cells in (table.header, *table.rows):  # a column that only a trailing separator made
            cells.pop()
    return table


def _is_comment(cells: list[str], places: list[int], width: int, separator: str) -> bool:
    """Whether a line that starts with # is a comment, and not a row whose label does."""
    if len(cells) != width:
        return separator == " " or not any(is_number(cells[i]) for i in places if i < len(cells))
    return not any(is_number(cells[i]) for i in places) and (width == 1 or not "".join(cells[1:]).strip())
