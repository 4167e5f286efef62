"""The content of ``results.json``: making it, reading it back, and which of its claims pass."""

import json
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from symbolic.errors import InputError

FORMAT = 2
BUILT_IN = "built-in"
HOLDING = ("proved", "reduced", "certified", "argued", "checked")
STATUSES = (*HOLDING, "refuted", "definition", "unchecked", "undecided")

Record = dict[str, Any]
Results = dict[str, Any]
Standing = Literal["passes", "fails", "undecided"]


def scope_of(claims_file: Path | None, *, complete: bool) -> dict[str, Any]:
    """Which ledger a run is of, and whether all of it. A file goes by its name alone, the same everywhere."""
    return {"ledger": BUILT_IN if claims_file is None else claims_file.name, "complete": complete}


def assemble(records: list[Record], scope: dict[str, Any], digits: int) -> Results:
    header = {"format": FORMAT, "version": version("ebverify"), "scope": scope, "digits": digits}
    # A Python string may hold a lone surrogate, which no file can: it becomes a question mark.
    return json.loads(json.dumps(header | {"claims": records}, ensure_ascii=False).encode(errors="replace"))


def read(path: Path) -> Results:
    """The results in ``path``, once it is known that each claim has an id of its own and a status.

    In format 1, `proved` and `reduced` meant what `argued` does now, and they are read as that.
    """
    try:
        results = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is truncated or is not JSON: {error}") from None
    number = results.get("format") if isinstance(results, dict) else None
    if type(number) is int and number > FORMAT:
        raise InputError(f"{path} has format {number}, newer than this ebverify reads ({FORMAT}): upgrade it")
    if number not in (1, FORMAT) or not isinstance(results.get("claims"), list):
        raise InputError(f'{path} holds no results: it needs "format": {FORMAT} and a list of "claims"')
    seen = set()
    for place, record in enumerate(results["claims"], 1):
        if not isinstance(record, dict) or not isinstance(record.get("id"), str):
            raise InputError(f"{path}: claim number {place} has no id")
        if record.get("status") not in STATUSES:
            raise InputError(f"{path}: claim {record['id']!r} has no known status: {record.get('status')!r}")
        if record["id"] in seen:
            raise InputError(f"{path} lists claim {record['id']!r} twice")
        seen.add(record["id"])
        for field in ("status", "expected"):
            if number == 1 and record.get(field) in ("proved", "reduced"):
                record[field] = "argued"
    return results


def counterexamples(record: Record) -> list[Record]:
    """The failed tests of the statement itself."""
    return [item for item in record["evidence"] if item["outcome"] == "fails" and item["role"] == "statement"]


def failed_checks(record: Record) -> list[Record]:
    """The checks that failed, other than the counterexamples that a refutation is expected to have."""
    expected = counterexamples(record) if record["expected"] == "refuted" else []
    return [item for item in record["evidence"] if item["outcome"] == "fails" and item not in expected]


def standing(record: Record) -> Standing:
    """A claim passes if it has the status that it expects. It is undecided only if no check failed."""
    if record["status"] == record["expected"]:
        return "passes"
    return "undecided" if record["status"] == "undecided" and not failed_checks(record) else "fails"


def overall(records: Iterable[Record]) -> Standing:
    found = {standing(record) for record in records}
    return "fails" if "fails" in found else "undecided" if "undecided" in found else "passes"
