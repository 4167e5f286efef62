"""All that is done to one claim: its evidence is gathered, its statement attacked, and its proof run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from flint import ctx
from mpmath import mp
from sympy import Tuple
from sympy.core.function import AppliedUndef

from symbolic.algebra.domains import Assignment
from symbolic.errors import InputError
from verify.kernel import facts, replay
from verify.kernel.terms import Refused, Term
from verify.ledger.attack import Attack, attack, holds_at, hypotheses_of, named_point, sides_at
from verify.ledger.certification import certify
from verify.ledger.claim import Claim, Statement
from verify.ledger.evidence import Evidence, Exhibit, cross_check, summary
from verify.ledger.explicit import Explicit
from verify.ledger.proving import Derivation, assumed, definitions_of, derive
from verify.ledger.sampled import GUARD_DIGITS
from verify.tactics.language import Form
from verify.tactics.translation import Untranslatable

DIGITS = 50


@dataclass
class Trial:
    """What one run of a claim yielded, as plain data, and the error that cut it short, if one did."""

    evidence: list[Evidence] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)
    error: str = ""
    derivation: Derivation = field(default_factory=Derivation)
    certified: bool = False
    counterexample: dict[str, Any] | None = None
    """From ball arithmetic on the statement, or else from the proof of its negation."""
    attack: dict[str, Any] | None = None
    definitions: tuple[dict[str, Any], ...] = ()
    fingerprint: str = ""
    """Of the statement, if the kernel can state it."""
    assumed: replay.Proof | None = None

    @property
    def failed(self) -> bool:
        return bool(self.error) or any(item.outcome == "fails" for item in self.evidence)


def attempt(claim: Claim, *, twin: bool = False, digits: int = DIGITS, briefly: bool = False) -> Trial:
    """Try a claim or its twin. Whatever is raised on the way is recorded, never passed on.

    ``briefly`` is for a claim of which only the status is wanted: if the kernel proves it, no more is done.
    """
    if briefly and not twin and claim.argument is None and claim.expect in ("proved", "reduced"):
        with suppress(Exception):  # the full attempt will record it
            if (derivation := derive(claim, shown=False)).proof:
                return Trial(derivation=derivation, fingerprint=replay.fingerprint(claim.statement.term))
    trial = Trial()
    with mp.workdps(digits + GUARD_DIGITS), ctx.workdps(digits + GUARD_DIGITS), _recording(trial, "it"):
        if twin:
            _try_twin(claim, trial, digits)
        else:
            trial.definitions = definitions_of(claim.statement.formulas)
            if claim.expect not in ("definition", "unchecked"):
                _try(claim, trial, digits)
    return trial


@contextmanager
def _recording(trial: Trial, what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as raised:
        trial.error = trial.error or " ".join(f"{what} raised {type(raised).__name__}: {raised}".split())


def _try(claim: Claim, trial: Trial, digits: int) -> None:
    _gather(claim, claim.statement, trial)
    explicit = _explicit(claim, claim.statement)
    if explicit is None:
        return
    if next(explicit.domain.points(), None) is None:
        trial.error = "the domain yields no points"
        return
    first = [claim.false_at] if claim.false_at is not None else []
    first += [p for item in trial.evidence if item.outcome == "fails" for p in _place(item, explicit)]
    found = _attacked(trial, explicit, digits, first, thorough=claim.expect == "refuted" and not first)
    if found.vacuous and _contradictory(explicit):
        trial.error = "it says nothing, since no point of its domain can meet its hypotheses"
        return
    if not found.counterexample or (claim.script and claim.false_at is not None):
        near = _establish(claim, trial, explicit, digits)
        proved = trial.derivation.proof and not trial.derivation.gaps
        if not (proved or trial.certified or found.failure):
            # More examples of functions and measures cost much, and seldom meet the hypotheses.
            stands = (
                claim.expect is not None and not trial.failed and (claim.argument or trial.derivation.proof)
            )
            if not (stands and explicit.others):
                found = _attacked(trial, explicit, digits, first + near, thorough=True)
            if claim.expect == "refuted" and not found.failure:
                trial.error = trial.error or _true_after_all(explicit, first, digits)
    trial.evidence += [found.failure] if found.failure else []
    trial.counterexample = found.counterexample
    if trial.derivation.proof and claim.false_at is not None and not found.counterexample:
        trial.counterexample = sides_at(explicit, explicit.formulas[0], claim.false_at, digits)


def _true_after_all(explicit: Explicit, points: list[Assignment], digits: int) -> str:
    """What evaluation has against a counterexample that is only argued, if anything."""
    if points:
        held = all(holds_at(explicit, point, digits) for point in points)
        return "evaluated from its definitions, it holds where it is said to fail" * held
    return "ball arithmetic shows that it holds" * (certify(explicit, digits)[0].outcome == "holds")


def _contradictory(explicit: Explicit) -> bool:
    def refuted(hypotheses: Term) -> bool:
        with suppress(Refused):
            return bool(facts.by_arithmetic(~(explicit.conditions & hypotheses), []))
        return False

    return all(refuted(hypotheses_of(term)) for term in explicit.terms)


def _place(item: Evidence, explicit: Explicit) -> list[Assignment]:
    return named_point(explicit.domain, item.counterexample)


def _attacked(
    trial: Trial, explicit: Explicit, digits: int, first: list[Assignment], *, thorough: bool
) -> Attack:
    try:
        found = attack(explicit, digits, first=first, thorough=thorough)
    except InputError:
        raise
    except Exception as error:  # which says nothing against the claim
        found = Attack(method=f"not evaluated: the evaluation raised {type(error).__name__}: {error}")
    trial.attack = found.record
    return found


def _establish(claim: Claim, trial: Trial, explicit: Explicit, digits: int) -> list[Assignment]:
    """By the kernel or by ball arithmetic, as far as the claim expects it. Returns points that look bad."""
    unaided = claim.expect in (None, "proved", "reduced") and not trial.failed
    with _recording(trial, "its proof"):
        try:
            if claim.expect != "refuted":
                trial.fingerprint, trial.assumed = replay.fingerprint(claim.statement.term), assumed(claim)
            if claim.script or unaided or (claim.false_at is not None and claim.argument is None):
                trial.derivation = derive(claim)
        except Untranslatable as error:
            if claim.script:
                raise
            trial.derivation = Derivation(left=str(error))
    if claim.script or trial.derivation.proof or trial.failed or not (unaided or claim.expect == "certified"):
        return []
    evidence, near = certify(explicit, digits)
    trial.certified = evidence.outcome == "holds"
    if trial.certified or (claim.expect == "certified" and claim.argument is None):
        trial.evidence.append(evidence)
    return near


def _explicit(claim: Claim, statement: Statement) -> Explicit | None:
    """None for a claim that is argued by evidence, if only that evidence says what its symbols stand for."""
    if claim.argument is None:
        statement.require_explicit()
        return Explicit(statement.formulas, statement.domain, claim.examples)
    symbols = set().union(*(formula.free_symbols for formula in statement.formulas))
    parts = Tuple(*statement.formulas)
    # In a formula that SymPy alone can write, R(w) may be a name for what the steps derive.
    named = parts.has(AppliedUndef) and not parts.has(Form)
    if statement.formulas and symbols <= set(statement.domain.ranges) and not named:
        with suppress(Untranslatable):
            return Explicit(statement.formulas, statement.domain)
    return None


def _gather(claim: Claim, statement: Statement, trial: Trial, *, until_failure: bool = False) -> None:
    statement = replace(statement, tested=[])
    with _recording(trial, "its checks"):
        for checks in filter(None, (claim.argument, claim.evidence)):
            for item in checks(statement):
                if isinstance(item, Exhibit):
                    trial.exhibits.append(item)
                    continue
                if not isinstance(item, Evidence):
                    raise TypeError(f"checks must yield evidence, not {item!r}")
                if item.role == "statement" and statement.domain.excludes(item.counterexample):
                    raise InputError(f"{summary(item)}, but that point is outside the claim's domain")
                shows = checks is claim.argument or (claim.expect == "refuted" and item.role == "statement")
                trial.evidence.append(item if shows else cross_check(item))
                if until_failure and item.outcome == "fails" and item.role != "cross-check":
                    return
        if claim.argument and claim.expect != "refuted":
            trial.evidence += statement.overlooked()


def _try_twin(claim: Claim, trial: Trial, digits: int) -> None:
    """An argument is run again. Any other twin is evaluated, and is put to the proof only if it survives."""
    assert claim.twin is not None
    statement = claim.twin.of(claim.statement)
    if claim.argument is None:
        explicit = _explicit(claim, statement)
        assert explicit is not None
        first = named_point(explicit.domain, {s.name: value for s, value in (claim.false_at or {}).items()})
        if failure := _attacked(
            trial, explicit, digits, first, thorough=not claim.script and claim.expect != "refuted"
        ).failure:
            trial.evidence.append(failure)
            return
    _gather(claim, statement, trial, until_failure=True)
    if claim.script and claim.expect != "refuted" and not trial.failed:
        trial.derivation = derive(replace(claim, statement=statement))
