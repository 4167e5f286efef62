"""The certifier's verdicts as evidence."""

from verify.certify.outcome import Verdict
from verify.ledger.evidence import Evidence, outcome_of


def engine_agrees(what: str, verdict: Verdict) -> Evidence:
    """A verdict of ``ebverify certify``, as evidence."""
    return _from_certifier(what, verdict, {"holds": True, "fails": False})


def engine_refutes(what: str, verdict: Verdict) -> Evidence:
    """A negative verdict of ``ebverify certify``, as evidence for ``what``."""
    return _from_certifier(what, verdict, {"fails": True, "holds": False})


def _from_certifier(what: str, verdict: Verdict, truths: dict[str, bool]) -> Evidence:
    outcome = outcome_of(truths.get(verdict.verdict))
    return Evidence("enclosure", f"{what}, by the certifier", outcome, detail=(verdict.method,))
