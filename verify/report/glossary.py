"""The symbols of a run, each with its definition, numbered so that a page can link to them."""

import json
from collections.abc import Iterable
from typing import Any

from verify.report.results import Record
from verify.report.wording import in_statement

# The letters that the built-in claims take from their sources, by the start of a section's title.
_NORMAL = ("Li (1981), Section 1.2", "Li (1981), Table", "Li (1981): the abstract", "Beyond the thesis")
_THESIS = ("Li (1981)", "Beyond the thesis")
_LETTERS = (
    (_THESIS, "n", "n", "The number of observations, the last of which is X_n."),
    (_THESIS, "w", "w", "The index of the prior G_w of theta; the thesis writes omega. In the normal case "
        "G_w is N(0, (1 - w)/w), for 0 < w <= 1."),
    (_THESIS, "w0", "w_0", "The true value of w."),
    (_THESIS, "theta", r"\theta", "The parameter to be estimated, drawn from the prior G_w."),
    (_THESIS, "x", "x", "A value of one observation."),
    (_THESIS, "X_i", "X_i", "Observation number i. In the normal case it is N(theta_i, 1)."),
    (_THESIS, "Lambda", r"\Lambda", "The prior on w."),
    (_THESIS, "Omega", r"\Omega", "The set of values of w."),
    (_NORMAL, "S", "S", "The sum of the squares of the n observations."),
    (_NORMAL, "alpha", r"\alpha", "The parameter of the Beta(alpha, 1) prior on w; 1 makes it uniform."),
    (_NORMAL, "phi", r"\phi", "A shrinking factor: the rule estimates theta_n by (1 - phi) X_n."),
)  # fmt: skip


class Glossary:
    """The letters of the sources, then the quantities that the claims define, in the order of first use."""

    def __init__(self, records: Iterable[Record], *, built_in: bool) -> None:
        self.entries: list[dict[str, Any]] = []
        self.used: dict[str, list[dict[str, Any]]] = {}
        """The quantities in each claim's statement."""
        self.symbols: dict[str, list[tuple[str, int]]] = {}
        """What to link in each claim's formulas."""
        records = list(records)
        letters = [
            (sections, {"symbol": {"text": text, "latex": latex}, "formula": None, "says": says})
            for sections, text, latex, says in (_LETTERS if built_in else ())
            if any(record["section"].startswith(sections) for record in records)
        ]
        self._known: dict[str, dict[str, Any]] = {}
        numbered = [(sections, self._entry(letter, None)) for sections, letter in letters]
        for record in records:
            own = [self._entry(definition, record["id"]) for definition in record["definitions"]]
            taken = {entry["symbol"]["latex"] for entry in own}
            shared = [
                entry
                for sections, entry in numbered
                if record["section"].startswith(sections) and entry["symbol"]["latex"] not in taken
            ]
            self.used[record["id"]] = [entry for entry in own if in_statement(record, entry)]
            self.symbols[record["id"]] = [(e["symbol"]["latex"], e["number"]) for e in (*own, *shared)]

    def _entry(self, definition: dict[str, Any], first_user: str | None) -> dict[str, Any]:
        key = json.dumps(definition, sort_keys=True)
        if key not in self._known:
            self._known[key] = definition | {"number": len(self.entries) + 1, "claim": first_user}
            self.entries.append(self._known[key])
        return self._known[key]
