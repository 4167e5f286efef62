"""Where a report goes, and putting it there without harm to what the folder holds."""

import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from symbolic.errors import InputError
from verify.report.files import require_writable
from verify.report.results import BUILT_IN, read

RESULTS, PROOFS = "results.json", "proofs.json"
_PAGES = (RESULTS, PROOFS, "report.md", "index.html", "junit.xml")
_FIGURE = re.compile(r"figures/[\w.+~-]+\.svg")


def destination(out: Path, scope: Mapping[str, Any]) -> Path:
    """``out``, or a folder in it if this run would otherwise replace a complete report with something else.

    Refuses a folder that could not take the report.
    """
    require_writable(out)
    folder, ledger = out, scope["ledger"]
    while scope != {"ledger": BUILT_IN, "complete": True} and (folder / RESULTS).exists():
        held = _earlier(folder).get("scope")
        held = held if isinstance(held, dict) else {}
        if held.get("complete") is False or held == scope:
            break
        folder /= "partial" if ledger in (BUILT_IN, held.get("ledger")) else f"claims-{Path(ledger).stem}"
    require_writable(folder)
    require_writable(folder / "figures")
    for name in _PAGES:
        if (folder / name).is_dir():
            raise InputError(f"cannot write {folder / name}: it is a folder")
    return folder


def publish(folder: Path, files: Mapping[str, str]) -> None:
    """Replace the report in ``folder``, and remove the figures that only the earlier one listed.

    Nothing is replaced until every file is on the disk, so a full disk leaves the earlier report whole.
    """
    listed = _earlier(folder).get("figures")
    stale = [
        name
        for name in (listed if isinstance(listed, list) else [])
        if isinstance(name, str) and _FIGURE.fullmatch(name) and name not in files
    ]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        drafts = {name: Path(scratch, str(number)) for number, name in enumerate(files)}
        for name, draft in drafts.items():
            draft.write_bytes(files[name].encode())
        for name in stale:
            (folder / name).unlink(missing_ok=True)
        if stale:
            with suppress(OSError):  # it goes only if it is empty
                (folder / "figures").rmdir()
        for name, draft in drafts.items():
            (folder / name).parent.mkdir(exist_ok=True)
            draft.replace(folder / name)


def _earlier(folder: Path) -> dict[str, Any]:
    try:
        return read(folder / RESULTS)
    except InputError:
        return {}
