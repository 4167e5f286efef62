"""The results of a run, sorted as a reader wants them. Every output is written from this."""

import shlex
from collections import Counter
from typing import Any

from verify.report.findings import Findings
from verify.report.results import (
    BUILT_IN,
    HOLDING,
    STATUSES,
    Record,
    Results,
    failed_checks,
    overall,
    standing,
)
from verify.report.wording import counted, is_argued, listed


class Overview:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.ledger: str = results["scope"]["ledger"]
        self.built_in = self.ledger == BUILT_IN
        self.complete: bool = results["scope"]["complete"]
        self.claims: dict[str, Record] = {record["id"]: record for record in results["claims"]}
        records = self.claims.values()
        tally = Counter(record["status"] for record in records)
        self.counts = {status: tally[status] for status in STATUSES if tally[status]}
        self.argued = sum(map(is_argued, records))
        self.standing = overall(records)
        self.troubles = sorted(
            (record for record in records if standing(record) != "passes"),
            key=lambda record: standing(record) == "undecided",
        )
        self.findings = Findings(self.claims)
        self.unchecked = [record for record in records if record["status"] == "unchecked"]
        self.sections: dict[str, list[Record]] = {}
        self.users: dict[str, list[str]] = {id: [] for id in self.claims}
        self.repairs: dict[str, list[str]] = {id: [] for id in self.claims}
        self.theorems: dict[str, dict[str, Any]] = {}
        self.exhibits: list[dict[str, Any]] = []
        for record in records:
            self._file(record)

    def _file(self, record: Record) -> None:
        id = record["id"]
        self.sections.setdefault(record["section"], []).append(record)
        for other in record["rests_on"]:
            self.users[other].append(id)
        if record["status"] == record["expected"] == "refuted":
            self.repairs[record["finding"]["repair"]].append(id)
        for theorem in record["trusts"]:
            self.theorems.setdefault(theorem["name"], theorem | {"claims": []})["claims"].append(id)
        for place, exhibit in enumerate(record["exhibits"], 1):
            name = f"{id.replace('/', '~')}-{place}"  # no id holds a tilde, so no two names are the same
            self.exhibits.append(exhibit | {"claim": id, "name": name, "number": len(self.exhibits) + 1})

    @property
    def subject(self) -> str:
        whole = "Li (1981) and Leonard's binomial table" if self.built_in else self.ledger
        return whole if self.complete else f"Selected claims of {whole}"

    def command(self, *words: str) -> str:
        """The ``ebverify`` command of these words, on this ledger."""
        return shlex.join(["ebverify", *words, *([] if self.built_in else ["--claims", self.ledger])])

    def rerun(self) -> str:
        """The command that checks the same claims again. Those that others rest on need no naming."""
        return self.command("run", *(id for id in self.claims if not (self.complete or self.users[id])))

    def headline(self) -> str:
        """How many claims hold, and what the others are."""
        records = self.claims.values()
        holding = [f"{self.counts[status]} {status}" for status in HOLDING if status in self.counts]
        held = sum(self.counts.get(status, 0) for status in HOLDING)
        failed = sum(record["status"] == "undecided" and bool(failed_checks(record)) for record in records)
        how = f" ({self.argued} by an argued counterexample)" if self.argued else ""
        others = [
            (self.counts.get("refuted", 0), "is", "are", f" refuted{how}"),
            (failed, "fails", "fail", " a check"),
            (self.counts.get("undecided", 0) - failed, "is", "are", " undecided"),
            (len(self.unchecked), "cannot", "cannot", " be checked from the source"),
            (self.counts.get("definition", 0), "is a definition", "are definitions", ""),
        ]
        first = f"{counted(held, 'holds', 'hold')}: {', '.join(holding)}" if held else "none is shown to hold"
        rest = listed(counted(number, one, many) + what for number, one, many, what in others if number)
        return f"Of {counted(len(records), 'claim')}, {first}.{f' {rest}.' if rest else ''}"

    def supports(self, id: str) -> list[Record]:
        """Every claim that ``id`` rests on, directly or through others, in the order of the source."""
        found: set[str] = set()
        wanted = [id]
        while wanted:
            new = set(self.claims[wanted.pop()]["rests_on"]) - found
            found |= new
            wanted += new
        return [record for other, record in self.claims.items() if other in found]

    def controls(self) -> str:
        """Whether the run passes, and how its twins fared."""
        twins = [record["twin"]["rejected"] for record in self.claims.values() if record["twin"]]
        told = f" Twins told apart from their claims: {sum(twins)} of {len(twins)}." if twins else ""
        if not self.troubles:
            return f"Every claim has the status that it expects.{told}"
        return f"{counted(len(self.troubles), 'claim does', 'claims do')} not pass.{told}"

    def repair(self, record: Record) -> Record:
        return self.claims[record["finding"]["repair"]]
