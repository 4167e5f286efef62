"""Running a claim's proof, and reading off the kernel's fact what it has shown and what it rests on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sympy import And, Basic, FiniteSet, Not
from sympy.core.relational import Relational

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from verify.kernel import facts, replay
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import FALSE, Refused, Term, is_total, variables
from verify.kernel.theorems import THEOREMS
from verify.ledger.claim import Claim, Script
from verify.ledger.evidence import Evidence
from verify.ledger.explicit import quantities_in
from verify.ledger.notation import typeset
from verify.tactics.proof import Line, Proof, Unproved, prove
from verify.tactics.translation import statement_of, term_of, variable_of

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True)
class Derivation:
    """What came of a proof, as plain data. It has a ``proof``, or else a goal that is ``left``."""

    lines: tuple[dict[str, Any], ...] = ()
    definitions: tuple[dict[str, Any], ...] = ()
    proof: replay.Proof | None = None
    left: str = ""
    uses: tuple[tuple[str, str], ...] = ()
    """Each claim that it trusts, with the fingerprint of the statement that it takes that claim to make."""
    theorems: dict[str, str] = field(default_factory=dict)
    gaps: tuple[str, ...] = ()


def derive(claim: Claim, *, shown: bool = True) -> Derivation:
    """Prove the claim's statement or, if the claim says where that is false, its negation."""
    statement = claim.statement
    try:
        if claim.false_at is None:
            wanted, says = statement.term, claim.says
            fact, lines = prove(statement.formulas, statement.domain, _checked(claim.script))
        else:
            wanted, says = ~_closed(statement.term), replay.REFUTING + claim.says
            point = Domain({symbol: FiniteSet(value) for symbol, value in claim.false_at.items()})
            if claim.because:  # a formula must not fail merely for want of gamma at a negative argument
                statement_of([Not(And(*statement.formulas), evaluate=False)], point)
            fact, lines = prove(
                claim.because or [opposite(statement.formulas)], point, _checked(claim.script)
            )
            fact = _refutation(statement.term, claim.false_at, fact)
    except Unproved as stuck:
        return Derivation(*_for_the_reader(stuck.lines), left=str(stuck))
    if type(fact) is not Fact or fact.hypotheses or fact.proposition is not wanted:
        return Derivation(
            *_for_the_reader(lines), left="its proof ends in something other than its statement"
        )
    trusted = {kind: sorted({t.name for t in fact.trusts if t.kind == kind}) for kind in ("theorem", "prose")}
    uses = {
        (trust.name, replay.fingerprint(trust.statement)) for trust in fact.trusts if trust.kind == "claim"
    }
    return Derivation(
        *_for_the_reader(lines if shown else ()),
        proof=replay.written(claim.id, fact, says),
        uses=tuple(sorted(uses)),
        theorems={name: THEOREMS[name].says for name in trusted["theorem"]},
        gaps=tuple(trusted["prose"]),
    )


def _checked(script: Script | None) -> Script:
    def run(proof: Proof) -> None:
        if script and isinstance(script(proof), Evidence | Iterable):
            raise InputError("a plain function is a proof script; to give evidence, yield it")

    return run


def assumed(claim: Claim) -> replay.Proof:
    """What stands in ``proofs.json`` for a claim that a proof uses, but that the kernel did not derive."""
    reason = "it has no proof in the kernel; results.json gives its evidence"
    return replay.written(claim.id, facts.argued(reason, claim.statement.term), claim.says)


def opposite(formulas: Sequence[Basic]) -> Basic:
    """For one relation, the opposite relation, which also says that both sides are finite."""
    if len(formulas) == 1 and isinstance(formulas[0], Relational):
        return Relational(*formulas[0].args, _OPPOSITES[formulas[0].rel_op], evaluate=False)
    return Not(And(*formulas), evaluate=False)


def _names(statement: Term) -> list[Term]:
    return sorted(variables(statement), key=lambda name: (name.data, name.sort))


def _closed(statement: Term) -> Term:
    for name in reversed(_names(statement)):
        statement = say.forall(name, statement)
    return statement


def _refutation(statement: Term, point: dict[Any, Any], contrary: Fact) -> Fact:
    """That the statement does not hold for all values, from what is so at a point that lies in its domain."""
    values = {variable_of(symbol): term_of(value) for symbol, value in point.items()}

    def detached(fact: Fact, given: Iterable[Term]) -> Fact:
        if all(map(is_total, given)):
            return fact
        return facts.modus_ponens(fact, facts.by_arithmetic(fact.proposition.args[0], []))

    try:
        there = facts.by_arithmetic(contrary.proposition.args[0] >> ~statement, [contrary])
        there = detached(facts.instantiate(there, list(values), list(values.values())), values.values())
        instance = facts.assume(general := _closed(statement))
        for value in (values.get(name, name) for name in _names(statement)):
            instance = detached(facts.specialise(instance, value), [value])
        there = facts.modus_ponens(there, facts.by_arithmetic(there.proposition.args[0], []))
        absurd = facts.discharge(general, facts.by_arithmetic(FALSE, [there, instance]))
    except Refused:
        raise InputError(
            "the point is outside the domain, or what is proved there contradicts nothing"
        ) from None
    return facts.by_arithmetic(~general, [absurd])


def _for_the_reader(lines: Sequence[Line]) -> tuple[tuple[dict[str, Any], ...], tuple[dict[str, Any], ...]]:
    seen: set[Fact] = set()
    shown = [
        {
            "depth": line.depth,
            "left": None if line.left is None else typeset(line.left),
            "relation": line.relation,
            "formula": None if line.formula is None else typeset(line.formula),
            "reason": line.reason,
            "uses": _uses(line),
            "certificates": _certificates(line.fact, seen) if line.fact else [],
        }
        for line in lines
    ]
    formulas = [part for line in lines for part in (line.left, line.formula) if part is not None]
    return tuple(shown), definitions_of(formulas)


def _uses(line: Line) -> list[str]:
    needed = {trust.name for trust in line.fact.trusts if trust.kind == "claim"} if line.fact else set()
    return list(
        dict.fromkeys(f.inputs[0] for f in line.cited if f.rule == "claimed" and f.inputs[0] in needed)
    )


def _certificates(fact: Fact, seen: set[Fact]) -> list[str]:
    """The kernel's steps behind a line that no earlier line took."""
    steps = list(replay.premises_first(fact, seen))
    rules = Counter(step.rule for step in steps)
    if fact.rule == "modus_ponens" and fact.inputs[0].rule == "argued":
        return ["prose: the kernel did not check this link"]
    named = [
        f"{kind}: {', '.join(names)}"
        for kind, rule in (("laws", "law"), ("textbook theorems", "theorem"))
        if (names := sorted({step.inputs[0] for step in steps if step.rule == rule}))
    ]
    return [
        "; ".join([f"steps of the kernel: {len(steps)} ({rules['by_arithmetic']} by arithmetic)", *named])
    ]


def definitions_of(formulas: Iterable[Basic]) -> tuple[dict[str, Any], ...]:
    return tuple(map(_definition, quantities_in(*formulas)))


@cache
def _definition(quantity: Any) -> dict[str, Any]:
    symbol = typeset(quantity(*quantity.parameters))
    return {"name": quantity.name, "symbol": symbol, "formula": typeset(quantity.body), "says": quantity.says}
