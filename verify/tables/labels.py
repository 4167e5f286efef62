"""A column of categories or dates, with notes on labels that may not mean what they say."""

import re

from verify.tables.numbers import is_missing, is_nil, parse
from verify.tables.table import Table

_ERROR = re.compile(r"#N/A|#[A-Z]+(/0)?[!?]")  # a spreadsheet's


def label_column(table: Table, name: str) -> list[str]:
    """A spreadsheet's error is read as empty, which every model refuses; ``table.unreadable`` says why."""
    labels = [cell.strip() for cell in table.cells(name)]
    distinct = [label for label in dict.fromkeys(labels) if label]
    errors = set(filter(_ERROR.fullmatch, distinct))
    for row, label in enumerate(labels):
        if label in errors:
            labels[row], table.unreadable[row, name] = "", f"is the spreadsheet's error {label}"
    spellings: dict[object, str] = {}
    for label in distinct:
        number = parse(label, ".")
        meaning = label.casefold().rstrip(".") if number is None else number
        if (first := spellings.setdefault(meaning, label)) != label:
            table.remarks.append(
                f"{first!r} and {label!r} in column {name!r} are read as different categories"
            )
            break
    table.remarks += [
        f"{label} in column {name!r} is read as a category, not as a missing value"
        for label in distinct
        if is_missing(label) and not is_nil(label)
    ]
    return labels
