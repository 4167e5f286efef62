"""A table of text, and the CSV that it becomes once the estimates are added."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from symbolic.errors import InputError

MOST_ROWS = 1_000_000


def folded(name: str) -> str:
    """A column's name without the differences that people do not mean: case, spaces, hyphens, quotes."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name).casefold()).strip(' "')


@dataclass
class Table:
    """Rows as wide as the header, with each cell as the file had it."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]  # where each row begins in the file
    separator: str  # empty for a workbook
    remarks: list[str] = field(default_factory=list)
    unreadable: dict[tuple[int, str], str] = field(default_factory=dict)  # the fault, by row and column

    def position(self, name: str) -> int:
        """The column of exactly this name or, failing that, of much the same."""
        found = [i for i, cell in enumerate(self.header) if cell.strip() == name]
        found = found or [i for i, cell in enumerate(self.header) if folded(cell) == folded(name)]
        if len(found) != 1:
            raise InputError(f"{len(found)} columns are named {name!r}; rename all but one")
        return found[0]

    def cells(self, name: str) -> list[str]:
        place = self.position(name)
        return [row[place] for row in self.rows]

    def place(self, row: int) -> str:
        """How a message names the row of this index."""
        return f"row {row + 1} (line {self.lines[row]})"

    def to_csv(self, added: Mapping[str, Sequence[float] | None]) -> str:
        """The table with more columns; None gives an empty one. A column that had such a name is renamed."""
        header = list(self.header)
        for i, name in enumerate(self.header):
            if name.strip() in added:
                header[i] = name.strip()
                while header[i] in added or header.count(header[i]) > 1:
                    header[i] = f"input_{header[i]}"
                self.remarks.append(f"the input's column {name!r} is written as {header[i]!r}")
        columns = [[""] * len(self.rows) if values is None else values for values in added.values()]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([*header, *added])
        writer.writerows([*row, *more] for row, *more in zip(self.rows, *columns, strict=True))
        return text.getvalue()
