"""Instances of the laws of exp, log and the integers that may bear on a goal."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations
from typing import TYPE_CHECKING

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import REAL, Term, is_total, number, opened, subterms, variables
from verify.tactics.lemmas import stated_law
from verify.tactics.likeness import atoms, fingerprint
from verify.tactics.scope import Scope, Stuck

if TYPE_CHECKING:
    from verify.tactics.search import Evidence

_MOST = 3
_INCREASING = {"exp": "exp increases", "log": "log increases", "erf": "erf increases"}
_TANGENT = {"exp": "exp is above its tangent", "log": "log is below its tangent"}


def instances(scope: Scope, goal: Term, premises: list[Fact]) -> list[Fact]:
    """Each is left as an implication, for arithmetic to use where it applies."""
    found = []
    own = list(subterms(goal, *(fact.proposition for fact in premises)))
    for op, increasing in _INCREASING.items():
        arguments = list({fingerprint(part.args[0]): part.args[0] for part in own if part.op == op}.values())
        if len(arguments) <= _MOST:
            found += [_at(_TANGENT[op], a=a) for a in arguments if op in _TANGENT and variables(a)]
            for a, b in combinations([*arguments, *([number(0)] if op == "exp" else [])], 2):
                found += [_at(increasing, a=a, b=b), _at(increasing, a=b, b=a)]
    stated = [fact.proposition for fact in scope.plain_facts()]
    whole = {part.args[0] for part in subterms(*stated) if _says_whole(part)} | {
        p for p in own if p.op == "floor"
    }
    pairs = [part.args for part in subterms(goal, *stated) if part.op in ("<", "<=", "=", "!=")]
    for a, b in list(dict.fromkeys(pairs))[:12]:
        if _is_whole(a, whole) and _is_whole(b, whole) and not variables(a + b).isdisjoint(variables(goal)):
            found += [_at("integers are apart", a=a, b=b), _at("integers are apart", a=b, b=a)]
    return found


def _says_whole(term: Term) -> bool:
    return term.op == "integer" or (
        term.op == "inside" and term.args[1].op in ("counting", "poisson", "binomial")
    )


def _is_whole(term: Term, whole: set[Term]) -> bool:
    if term in whole or term.op == "number":
        return term in whole or term.data.denominator == 1
    return term.op in ("add", "mul") and all(_is_whole(arg, whole) for arg in term.args)


def _at(name: str, **values: Term) -> Fact:
    stated = stated_law(name, 0)
    names = sorted(variables(stated.proposition), key=lambda each: each.data)
    return facts.instantiate(stated, names, [values[each.data] for each in names])


def defined_or_not(evidence: Evidence, goal: Term) -> Fact | None:
    """Prove two sides the same by cases on a value f(y) that is both inside an integral and out."""
    if goal.op != "same":
        return None
    scope, sides = evidence.scope, evidence.simplified(goal)
    for value in (atom for atom in atoms(sides) if atom.op == "apply" and atom.sort == REAL):
        holders = [
            atom for atom in atoms(sides) if atom.op == "integral" and value.args[0] in variables(atom)
        ]
        sure = say.defined(value)
        if holders and sure not in scope.barred and not evidence.conclude(sure):
            scope = scope.barring(sure)
            without = scope.assuming(~sure)
            lost = [without.law("undefined integrand", M=each.args[0], f=each.args[1]) for each in holders]
            cases = [
                facts.discharge(sure, scope.assuming(sure).prove(goal)),
                facts.discharge(~sure, without.knowing(*lost).prove(goal)),
            ]
            return facts.by_arithmetic(goal, cases)
    return None


def witnessed(evidence: Evidence, goal: Term) -> Fact | None:
    """Prove "for some x" at 1, at 0, or at a variable that is at hand."""
    if goal.op != "not" or goal.args[0].op != "forall" or goal.args[0].args[0].sort != REAL:
        return None
    for value in (*reversed(evidence.scope.fixed[-3:]), number(1), number(0)):
        if value.sort == REAL:
            with suppress(Stuck):
                return witness(evidence.scope, goal, value)
    return None


def witness(scope: Scope, goal: Term, value: Term, *inner: Term) -> Fact:
    """Prove "for some x", which is "not, for all x, not", at this value; and so on for those within it."""
    denial = goal.args[0]
    special = scope.detached(facts.specialise(facts.assume(denial), value), int(not is_total(value)))
    wanted = opened(denial, value)
    body = wanted.args[0] if wanted.op == "not" else ~wanted
    shown = witness(scope, body, *inner) if inner else scope.prove(body)
    absurd = facts.discharge(denial, facts.by_arithmetic(say.either(), [special, shown]))
    return facts.by_arithmetic(goal, [absurd])
