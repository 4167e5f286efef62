"""Each claim with its computed status and evidence, in the form that ``results.json`` holds."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from verify.kernel import replay
from verify.ledger.book import Book
from verify.ledger.claim import Claim, Finding
from verify.ledger.evidence import Evidence
from verify.ledger.notation import plain, typeset, typeset_domain
from verify.ledger.runner import Trials
from verify.ledger.status import PASSING, Judgement, judge, rejection, resting_on

Record = dict[str, Any]


class Outcome:
    """The claims that were tried, each judged with all that it rests on, in the order of the book."""

    def __init__(self, book: Book, trials: Trials) -> None:
        self._book, self._trials = book, trials
        self._ids = [id for id in book.claims if (id, False) in trials]
        self._judged: dict[str, Judgement] = {}
        self._theorems: dict[str, dict[str, str]] = {}
        self._open: list[str] = []
        self._circular: set[str] = set()
        """Where a circle was found. Their records name no supports, so that a report's graph has none."""
        self._named: dict[tuple[str, str], tuple[str, str]] = {}
        for id in self._ids:
            self.judgement(id)

    def judgement(self, id: str) -> Judgement:
        if id not in self._judged:
            self._open.append(id)
            self._judged[id] = self._judge(self._book.claim(id))
            self._open.pop()
        return self._judged[id]

    def _supports(self, id: str) -> list[str]:
        used = [
            other for other, _ in self._trials[id, False].derivation.uses if (other, False) in self._trials
        ]
        return list(dict.fromkeys([*self._book.claim(id).rests_on, *used]))

    def _judge(self, claim: Claim) -> Judgement:
        trial = self._trials[claim.id, False]
        cited = {item.what: item.detail[0] for item in trial.evidence if item.kind == "theorem"}
        judged = judge(claim, trial)
        theorems = self._theorems[claim.id] = dict(trial.derivation.theorems if judged.by_kernel else cited)
        if circle := [id for id in self._supports(claim.id) if id in self._open]:
            self._circular.add(claim.id)
            ring = [*self._open[self._open.index(circle[0]) :], circle[0]]
            return Judgement("undecided", f"proofs use each other in a circle: {' -> '.join(ring)}")
        below = {id: self.judgement(id).status for id in self._supports(claim.id)}
        for id in below:
            theorems |= self._theorems[id]
        # An unexpected counterexample speaks for itself; any other verdict needs checks that can tell.
        if judged.status == "undecided" or (judged.status == "refuted" and claim.expect != "refuted"):
            return judged
        if claim.twin and not (told := rejection(claim, self._trials[claim.id, True]))[0]:
            return Judgement("undecided", f"its checks cannot tell it from its twin: {told[1]}")
        return (
            Judgement("undecided", fault) if (fault := self._misuse(claim.id)) else resting_on(judged, below)
        )

    def _misuse(self, id: str) -> str:
        """What is wrong with the way that a proof names other claims and quantities, if anything is."""
        trial = self._trials[id, False]
        for other, fingerprint in trial.derivation.uses:
            if (other, False) not in self._trials:
                return f"its proof uses {other}, which is not among the claims"
            made = self._trials[other, False].fingerprint
            if made != fingerprint and self.judgement(other).status in (*PASSING, "definition"):
                return f"its proof uses {other} for a statement that {other} does not make"
        proved = [("proof", *pair) for pair in replay.definitions_of(trial.derivation.proof).items()]
        stated = [("text", each["name"], each["formula"]["text"]) for each in trial.definitions]
        for kind, name, fingerprint in proved + stated:
            known, first = self._named.setdefault((kind, name), (fingerprint, id))
            if known != fingerprint or not known:
                return f"two quantities are named {name}, here and in {first}; rename one"
        return ""

    def records(self) -> list[Record]:
        return [self.record(id) for id in self._ids]

    def record(self, id: str) -> Record:
        claim, trial, judged = self._book.claim(id), self._trials[id, False], self.judgement(id)
        twin = None
        if claim.twin:
            rejected, how = rejection(claim, self._trials[id, True])
            twin = {"statement": claim.twin.says, "rejected": rejected, "how": how}
        definitions = {entry["name"]: entry for entry in (*trial.definitions, *trial.derivation.definitions)}
        return {
            "id": id,
            "status": judged.status,
            "expected": claim.expect or (judged.status if judged.status in PASSING[:-1] else "argued"),
            "reason": judged.reason,
            "reading": claim.reading,
            "rests_on": [] if id in self._circular else self._supports(id),
            "section": self._book.sections[id],
            "statement": claim.says,
            "formulas": [typeset(formula) for formula in claim.statement.formulas],
            "domain": typeset_domain(claim.statement.domain),
            "note": claim.note,
            "finding": claim.finding and _finding(claim.finding),
            "main": claim.main,
            "repaired": claim.repaired,
            "limit": claim.limit,
            "trusts": [
                {"name": name, "statement": says} for name, says in sorted(self._theorems[id].items())
            ],
            "definitions": list(definitions.values()),
            "derivation": list(trial.derivation.lines),
            "gaps": list(judged.gaps),
            "counterexample": self._counterexample(id),
            "attack": trial.attack,
            "evidence": [_evidence(item) for item in trial.evidence],
            "twin": twin,
            "values": {
                name: {"lower": lower, "upper": upper}
                for item in trial.evidence
                for name, (lower, upper) in item.values.items()
            },
            "exhibits": [{"kind": item.kind, "title": item.title, **item.content} for item in trial.exhibits],
        }

    def _counterexample(self, id: str) -> Record | None:
        trial, judged = self._trials[id, False], self.judgement(id)
        if judged.status != "refuted":
            return None
        if trial.counterexample:
            return trial.counterexample | {"argued": bool(judged.gaps)}
        failed = next(item for item in trial.evidence if item.role == "statement" and item.outcome == "fails")
        at = {name: plain(value) for name, value in failed.counterexample.items()}
        return {"at": at, "sides": [], "difference": "", "argued": True}

    def proofs(self) -> Iterator[replay.Proof]:
        """Each proof that stands, and a link of prose for each claim that one uses and that has none."""
        standing = {id: self._trials[id, False].derivation for id in self._ids if self._judged[id].by_kernel}
        used = {other for derivation in standing.values() for other, _ in derivation.uses}
        for id in self._ids:
            proof = standing[id].proof if id in standing else id in used and self._trials[id, False].assumed
            if proof:
                yield proof


def _finding(finding: Finding) -> dict[str, Any]:
    harms = None if finding.harms is None else list(finding.harms)
    return asdict(finding) | {"kind": finding.kind, "harms": harms}


def _evidence(item: Evidence) -> dict[str, Any]:
    shown = {name: getattr(item, name) for name in ("kind", "role", "outcome", "what", "formula")}
    return shown | {"detail": list(item.detail)}
