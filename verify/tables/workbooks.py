"""The cells of a workbook as text, including those that hold an error or a formula never calculated."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError

from symbolic.errors import InputError
from verify.tables.numbers import Stored, Uncalculated

_FORMULA = re.compile(r"\s*(=.|[-+@].*[(|!])", re.DOTALL)
_FORMULA_TAG = re.compile(rb"<(\w+:)?f[ >/]")
_UNCALCULATED_IN_ODS = re.compile(rb"<table:table-cell(?![^>]*value-type=)[^>]*table:formula=[^>]*/>")


class Workbook:
    """An .xlsx, .xls or .ods file. ``sheets`` are all of them, or only the one asked for."""

    def __init__(self, data: bytes, sheet: str | None) -> None:
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            if sheet is not None and sheet not in book.sheet_names:
                raise InputError(
                    f"no sheet {sheet!r}; the sheets are {', '.join(map(repr, book.sheet_names))}"
                )
            names = [sheet] if sheet else book.sheet_names
            self.sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
            self._uncalculated = (
                _uncalculated(zipfile.ZipFile(io.BytesIO(data))) if data.startswith(b"PK") else {}
            )
        except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
            raise InputError(f"cannot read the file as a workbook: {error}") from None

    def rows(self, name: str, most: int | None = None) -> Iterator[tuple[int, list[str]]]:
        """Each row's number in the sheet, and its cells."""
        sheet, uncalculated = self.sheets[name], self._uncalculated.get(name, {})
        top, left = sheet.start or (0, 0)
        rows: list[Any] = sheet.to_python(nrows=most, preserve_errors=True)
        beyond = 0 if most else max(uncalculated, default=0) - top - len(rows)
        for line, values in enumerate(rows + [[]] * beyond, top + 1):
            cells = [_text(value) for value in values] or [""] * sheet.width
            for column in uncalculated.get(line, ()):
                if 0 <= column - left < len(cells):
                    cells[column - left] = Uncalculated()
            yield line, cells


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return Stored(repr(cell).removesuffix(".0"))
    # CSV has no types, so without the apostrophe a spreadsheet would run this text as a formula.
    return f"'{cell}" if _FORMULA.match(str(cell)) else str(cell)


def _uncalculated(archive: zipfile.ZipFile) -> dict[str, dict[int, list[int]]]:
    """By sheet and row, the columns of the formulas that have no stored value.

    Calamine reads them as empty.
    """
    parts = archive.namelist()
    if "content.xml" in parts and _UNCALCULATED_IN_ODS.search(archive.read("content.xml")):
        raise InputError(
            "the workbook has formulas with no stored value; open it in a spreadsheet, and save it"
        )
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(parts):
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    found = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        path = next((paths.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
        if path in parts and _FORMULA_TAG.search(xml := archive.read(path)):
            found[sheet.get("name", "")] = dict(_uncalculated_rows(xml))
    return found


def _uncalculated_rows(xml: bytes) -> Iterator[tuple[int, list[int]]]:
    line = 0
    for _, row in ElementTree.iterparse(io.BytesIO(xml)):
        if not row.tag.endswith(("}row", ":row")) and row.tag != "row":
            continue
        line, column, columns = int(row.get("r", line + 1)), 0, []
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = sum(26**i * (ord(letter) - 64) for i, letter in enumerate(letters[::-1])) or column + 1
            # A formula whose value is the empty text has the type "str".
            if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                columns.append(column - 1)
        if columns:
            yield line, columns
        row.clear()
