"""What a run found about its sources: whether the main results stand, and the three kinds of finding."""

from collections.abc import Mapping, Sized
from dataclasses import dataclass

from verify.report.results import HOLDING, Record
from verify.report.wording import counted, is_argued, listed, short_name


@dataclass
class Slip:
    """An error or a discrepancy: the refuted claims that have one cause."""

    cause: str
    records: list[Record]
    harm: str
    """A sentence on the main results that it harms, or nothing if that was not assessed."""

    @property
    def id(self) -> str:
        return str(self.records[0]["id"])

    @property
    def argued(self) -> bool:
        return any(map(is_argued, self.records))

    @property
    def places(self) -> str:
        return "; ".join(dict.fromkeys(filter(None, (record["finding"]["place"] for record in self.records))))


class Findings:
    """Only a claim that earned the status it expects is a finding: any other is reported as not passing."""

    def __init__(self, claims: Mapping[str, Record]) -> None:
        self._claims = claims
        records = claims.values()
        self.refuted = [record for record in records if record["status"] == record["expected"] == "refuted"]
        self.errors = self._slips("error")
        self.discrepancies = self._slips("discrepancy")
        self.limits = [record for record in records if record["limit"] and record["status"] in HOLDING]
        self.main = [record for record in records if record["main"]]

    def _slips(self, kind: str) -> list[Slip]:
        """Those that harm a main result come first."""
        groups: dict[str, list[Record]] = {}
        for record in self.refuted:
            if record["finding"]["kind"] == kind:
                groups.setdefault(record["finding"]["cause"] or record["id"], []).append(record)
        ordered = sorted(groups.values(), key=lambda group: not any(r["finding"]["harms"] for r in group))
        return [
            Slip(group[0]["finding"]["cause"] or f"False: {group[0]['statement']}", group, self._harm(group))
            for group in ordered
        ]

    def _harm(self, group: list[Record]) -> str:
        harms = [record["finding"]["harms"] for record in group]
        names = dict.fromkeys(short_name(self._claims[id]) for ids in harms for id in ids or ())
        if names:
            return f"Harms {listed(names)}."
        return "" if None in harms else "Harms no main result."

    def slip_of(self, record: Record) -> Slip:
        return next(slip for slip in (*self.errors, *self.discrepancies) if record in slip.records)

    def verdict(self, *, complete: bool) -> str:
        """Whether the main results stand, in a sentence or two; nothing if no claim is marked as one."""
        if not self.main:
            return ""
        held = [record for record in self.main if record["status"] in HOLDING]
        repaired = [short_name(record) for record in held if record["repaired"]]
        missing = [short_name(record) for record in self.main if record not in held]
        groups = [
            (len(held) - len(repaired), "holds", "hold", " as printed"),
            (len(repaired), "holds", "hold", f" only when repaired ({listed(repaired)})"),
            (len(missing), "is", "are", f" not established ({listed(missing)})"),
        ]
        parts = [counted(number, one, many) + rest for number, one, many, rest in groups if number]
        among = counted(len(self.main), "main result") + ("" if complete else " in this run")
        said = f"Of {among}, {listed(parts)}."
        for status, doubt in (("argued", "the proof is partly prose"), ("checked", "nothing was proved")):
            if number := sum(record["status"] == status for record in held):
                said += f" Of those that hold, {counted(number, 'is', 'are')} only {status}: {doubt}."
        return said

    def tally(self) -> list[tuple[str, str]]:
        """Each kind of finding that there is, and how many: ``("errors", "2 errors in the source")``."""
        kinds: list[tuple[str, Sized, str, str]] = [
            ("errors", self.errors, "error in the source", "errors in the source"),
            ("discrepancies", self.discrepancies, "discrepancy", "discrepancies"),
            ("limits", self.limits, "limit that we found", "limits that we found"),
        ]
        return [(kind, counted(len(found), one, many)) for kind, found, one, many in kinds if found]
