"""Each claim with its computed status and evidence, in the form that ``results.json`` holds."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from verify.ledger.book import Book
from verify.ledger.claim import Claim, Finding
from verify.ledger.evidence import Evidence
from verify.ledger.notation import typeset, typeset_domain
from verify.ledger.runner import Trials
from verify.ledger.status import Judgement, Trial, judge, rejection, resting_on

Record = dict[str, Any]


def records(book: Book, ids: Sequence[str], trials: Trials) -> list[Record]:
    """The records of ``ids``, which must include all that they rest on, in the order given."""
    done: dict[str, Record] = {}
    for id in book.dependencies_first(ids):
        claim = book.claims[id]
        below = [done[other] for other in claim.rests_on]
        done[id] = _record(claim, book.sections[id], trials[id, False], trials[id, True], below)
    return [done[id] for id in ids]


def _record(claim: Claim, section: str, trial: Trial, twin_trial: Trial, below: list[Record]) -> Record:
    judged, twin = Judgement(claim.expect), None
    if claim.twin is not None:
        judged = judge(trial)
        rejected, how = rejection(twin_trial, of_refutation=claim.expect == "refuted")
        twin = {"statement": claim.twin.says, "rejected": rejected, "how": how}
        # An unexpected counterexample speaks for itself; any other verdict needs checks that can tell.
        surprise = judged.status == "refuted" and claim.expect != "refuted"
        if not rejected and not surprise and judged.status != "undecided":
            judged = Judgement("undecided", f"its checks cannot tell it from its twin: {how}")
        judged = resting_on(judged, {record["id"]: record["status"] for record in below})
    trusts = {item.what: item.detail[0] for item in trial.evidence if item.kind == "theorem"}
    trusts |= {theorem["name"]: theorem["statement"] for record in below for theorem in record["trusts"]}
    return {
        "id": claim.id,
        "status": judged.status,
        "expected": claim.expect,
        "reason": judged.reason,
        "reading": claim.reading,
        "rests_on": list(claim.rests_on),
        "section": section,
        "statement": claim.says,
        "formulas": [typeset(formula) for formula in claim.statement.formulas],
        "domain": typeset_domain(claim.statement.domain),
        "note": claim.note,
        "finding": claim.finding and _finding(claim.finding),
        "main": claim.main,
        "repaired": claim.repaired,
        "limit": claim.limit,
        "trusts": [{"name": name, "statement": trusts[name]} for name in sorted(trusts)],
        "evidence": [_evidence(item) for item in trial.evidence],
        "twin": twin,
        "values": {
            name: {"lower": lower, "upper": upper}
            for item in trial.evidence
            for name, (lower, upper) in item.values.items()
        },
        "exhibits": [{"kind": item.kind, "title": item.title, **item.content} for item in trial.exhibits],
    }


def _finding(finding: Finding) -> dict[str, Any]:
    harms = None if finding.harms is None else list(finding.harms)
    return asdict(finding) | {"kind": finding.kind, "harms": harms}


def _evidence(item: Evidence) -> dict[str, Any]:
    shown = {name: getattr(item, name) for name in ("kind", "role", "outcome", "what", "formula")}
    return shown | {"detail": list(item.detail)}
