"""From a trial to a status. No status is declared: a declaration only says which one it expects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from verify.ledger.claim import Claim
from verify.ledger.evidence import STRENGTH, Evidence, summary
from verify.ledger.trial import Trial

PASSING = ("proved", "reduced", "certified", "argued", "checked")
"""The statuses of a claim that holds, strongest first."""
UNTIED = "Each step was executed, but that the steps give the statement is prose."


@dataclass(frozen=True)
class Judgement:
    status: str
    reason: str = ""
    gaps: tuple[str, ...] = ()
    """The links that are prose. A refutation that has any is only argued."""
    by_kernel: bool = False


def judge(claim: Claim, trial: Trial) -> Judgement:
    """The status that a claim earns by itself, before what it rests on is looked at."""
    if claim.expect in ("definition", "unchecked"):
        return Judgement(claim.expect)
    derivation, refuting = trial.derivation, claim.expect == "refuted"
    counted = [item for item in trial.evidence if item.kind in STRENGTH]
    against = [item for item in counted if item.role == "statement" and item.outcome == "fails"]
    if trial.counterexample and not refuting:
        return Judgement("refuted", summary(against[-1]))
    if trial.error:
        return Judgement("undecided", trial.error)
    needed = [item for item in counted if not (refuting and against and item.role == "statement")]
    settled = derivation.proof or trial.certified or trial.counterexample
    for item in needed:
        if item.outcome == "fails":
            argued = item.role == "statement" and item.kind != "sample"
            lead = (
                "a counterexample is argued, but not computed from the statement"
                if argued
                else "a check failed"
            )
            return Judgement("undecided", f"{lead}: {summary(item)}")
    for item in needed:
        if item.outcome == "unknown" and (item.role == "cross-check" or not settled):
            return Judgement("undecided", f"a check did not decide: {summary(item)}")
    if claim.script and not derivation.proof:
        return Judgement("undecided", derivation.left)
    if derivation.proof:
        gaps = derivation.gaps
        if refuting:
            how = "its negation follows if the prose is right" if gaps else "the kernel derived its negation"
            return Judgement("refuted", how, gaps, by_kernel=True)
        status = "argued" if gaps else "reduced" if derivation.theorems else "proved"
        return Judgement(status, "a link of its proof is prose" if gaps else "", gaps, by_kernel=True)
    if trial.counterexample:
        return Judgement("refuted", summary(against[-1]))
    unaided = f"the kernel found no proof unaided ({derivation.left})" if derivation.left else ""
    if trial.certified:
        return Judgement("certified", unaided)
    if claim.argument is None:
        return Judgement("undecided", derivation.left or "nothing establishes or refutes it")
    return _argued(needed, against if refuting else [], unaided)


def _argued(needed: Sequence[Evidence], against: Sequence[Evidence], unaided: str = "") -> Judgement:
    """What the steps of an argument earn, given that each of them holds."""
    steps = [item for item in needed if item.role != "cross-check"]
    strengths = [STRENGTH[item.kind] for item in steps]
    if against:
        exact = next((item for item in against if item.kind != "sample"), None)
        if exact is None or "checked" in strengths:
            return Judgement("undecided", f"a counterexample rests on sampled steps: {summary(against[0])}")
        return Judgement("refuted", summary(exact), (UNTIED,))
    if all(item.kind == "theorem" for item in steps):
        return Judgement("undecided", "its checks computed nothing")
    return Judgement("checked") if "checked" in strengths else Judgement("argued", unaided, (UNTIED,))


def rejection(claim: Claim, twin: Trial) -> tuple[bool, str]:
    """Whether a twin was told from its claim, and how. An error or an unknown tells nothing."""
    if claim.expect == "refuted":
        if claim.argument is None:
            failures = [summary(item) for item in twin.evidence if item.outcome == "fails"]
            tried = bool(twin.attack and twin.attack["points"])
            how = "no counterexample to it is found" if tried else "it could not be evaluated"
            return tried and not twin.failed, twin.error or next(iter(failures), how)
        judged = judge(claim, twin)
        accepted = judged.status in PASSING
        return accepted, "the same checks find no counterexample" if accepted else judged.reason
    for item in twin.evidence:
        if item.outcome == "fails" and (item.role != "cross-check" or claim.argument is None):
            return True, summary(item)
    if twin.derivation.left:
        return True, f"the same proof stops at {twin.derivation.left}"
    return False, twin.error or "no step of the argument fails for it"


def resting_on(own: Judgement, below: Mapping[str, str]) -> Judgement:
    """``own``, held down to the statuses of the claims that it rests on."""
    if own.status not in PASSING and not (own.status == "refuted" and (own.gaps or own.by_kernel)):
        return own
    supports = {id: status for id, status in below.items() if status != "definition"}
    allowed = PASSING[:-1] if own.status == "refuted" else PASSING
    for id, status in supports.items():
        if status not in allowed:
            return Judgement("undecided", f"it rests on {id}, which is {status}")
    prose = [f"It rests on {id}, which is only argued." for id in supports if supports[id] == "argued"]
    gaps = (*own.gaps, *prose)
    status = (
        own.status
        if own.status == "refuted"
        else max(own.status, *supports.values(), "proved", key=PASSING.index)
    )
    if status == own.status:
        return Judgement(status, own.reason, gaps, own.by_kernel)
    weakest = next(id for id in supports if supports[id] == status)
    return Judgement(status, f"it rests on {weakest}, which is {status}", gaps, own.by_kernel)
