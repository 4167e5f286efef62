"""Ranges that recur in the claims, and the certifier's verdicts as evidence."""

from sympy import Interval, oo

from symbolic.algebra.domains import Domain
from symbolic.symbols import n, w
from verify.certify.outcome import Verdict
from verify.ledger.evidence import Evidence, outcome_of

POSITIVE = Interval.open(0, oo)
REAL = Interval(-oo, oo)
OPEN_UNIT = Interval.open(0, 1)


def from_n(least: int) -> Domain:
    """Every n from ``least`` on, and every w in (0, 1]."""
    return Domain({n: Interval(least, oo), w: Interval.Lopen(0, 1)})


def engine_agrees(what: str, verdict: Verdict) -> Evidence:
    """A verdict of ``ebverify certify``, as evidence."""
    return _from_certifier(what, verdict, {"holds": True, "fails": False})


def engine_refutes(what: str, verdict: Verdict) -> Evidence:
    """A negative verdict of ``ebverify certify``, as evidence for ``what``."""
    return _from_certifier(what, verdict, {"fails": True, "holds": False})


def _from_certifier(what: str, verdict: Verdict, truths: dict[str, bool]) -> Evidence:
    outcome = outcome_of(truths.get(verdict.verdict))
    return Evidence("enclosure", f"{what}, by the certifier", outcome, detail=(verdict.method,))
