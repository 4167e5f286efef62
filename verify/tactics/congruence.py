"""Proving that two atoms are equal because their parts are."""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations
from typing import TYPE_CHECKING

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import REAL, TRUTH, Refused, Term, fresh, make, opened
from verify.tactics.likeness import atoms, fingerprint
from verify.tactics.scope import Scope, Stuck

if TYPE_CHECKING:
    from verify.tactics.search import Evidence


def respelled(scope: Scope, first: Term, second: Term) -> Fact | None:
    """That two atoms which differ only in spelling are the same."""
    plain = scope.but(lemmas=(), unfolding=())
    with suppress(Stuck, Refused):
        return _same(plain, first, second)
    return None


def alike(evidence: Evidence, goal: Term) -> Fact | None:
    """Prove a goal by showing that its two atoms of one kind, such as f(a) and f(b), have equal arguments."""
    found = atoms(evidence.simplified(goal))
    for first, second in combinations(found if len(found) < 5 else [], 2):
        mark = (fingerprint(first), fingerprint(second))
        # Integrals under one measure are compared by their integrands instead.
        one, other = (each.args[0] for each in (first, second))
        worthwhile = first.op != "integral" or (
            _is_kin(one, other) and fingerprint(one) != fingerprint(other)
        )
        if _is_kin(first, second) and worthwhile and mark[0] != mark[1] and mark not in evidence.scope.barred:
            with suppress(Stuck, Refused):
                evidence.add([_same(evidence.scope.barring(mark), first, second)])
                if result := evidence.conclude(goal):
                    return result
    return None


def _is_kin(first: Term, second: Term) -> bool:
    headed = first.op in ("call", "apply")
    return (
        first.op == second.op
        and len(first.args) == len(second.args)
        and (not headed or first.args[0] is second.args[0])
    )


def _same(scope: Scope, first: Term, second: Term) -> Fact:
    goal = say.iff(first, second) if first.sort == TRUTH else say.same(first, second)
    if earlier := scope.recalled(goal):
        return earlier
    if not _is_kin(first, second) or first.sort not in (REAL, TRUTH):
        raise Stuck(goal, scope)
    if first.op == "forall":
        return _same_for_all(scope, first, second)
    steps, current = [], first
    while current is not second:
        path = _difference(current, second)
        old, new = _at(current, path), _at(second, path)
        if current.op == "integral" and path == (1,) and scope.attempt(say.defined(current.args[0])):
            steps.append(scope.law("integrands agree", M=current.args[0], f=old, g=new))
        elif current.op == "limit" and path == (1,):
            steps.append(scope.law("limits agree", A=current.args[0], f=old, g=new, d=1))
        elif ">" in old.sort or old.sort == REAL:
            hole = fresh(old.sort, current)
            names: list[Term] = []
            inner_old, inner_new = old, new
            for _ in range(old.sort.count(">")):
                names.append(scope.but(fixed=(*scope.fixed, *names)).new_variable(say.each(goal)))
                inner_old, inner_new = opened(inner_old, names[-1]), opened(inner_new, names[-1])
            equation = say.same(inner_old, inner_new)
            filler = hole(*names) if names else hole
            for name in reversed(names):
                equation, filler = say.forall(name, equation), say.function(name, filler)
            steps.append(facts.replace(scope.prove(equation), hole, _with(current, path, filler)))
        else:
            raise Stuck(goal, scope)
        current = _with(current, path, new)
    result = (
        steps[0] if len(steps) == 1 and steps[0].proposition is goal else facts.by_arithmetic(goal, steps)
    )
    scope.proved.setdefault(goal, []).append(result)
    return result


def _same_for_all(scope: Scope, first: Term, second: Term) -> Fact:
    ways = []
    for given, wanted in ((first, second), (second, first)):
        x = scope.new_variable(given >> wanted, given.args[0].sort)
        inner = scope.assuming(given).barring(fingerprint(given))
        inner = inner.but(
            assumed=(*scope.assumed, facts.specialise(facts.assume(given), x)), fixed=(*scope.fixed, x)
        )
        ways.append(facts.discharge(given, facts.generalise(x, inner.prove(opened(wanted, x)))))
    return facts.by_arithmetic(say.iff(first, second), ways)


def _difference(first: Term, second: Term) -> tuple[int, ...]:
    """The path to the first argument in which two terms differ, looking inside measures and ends."""
    index = next(i for i, (a, b) in enumerate(zip(first.args, second.args, strict=True)) if a is not b)
    a, b = first.args[index], second.args[index]
    deeper = a.sort in "MEA" and a.args and _is_kin(a, b)
    return (index, *_difference(a, b)) if deeper else (index,)


def _at(term: Term, path: tuple[int, ...]) -> Term:
    return _at(term.args[path[0]], path[1:]) if path else term


def _with(term: Term, path: tuple[int, ...], value: Term) -> Term:
    if not path:
        return value
    args = list(term.args)
    args[path[0]] = _with(args[path[0]], path[1:], value)
    return make(term.op, *args)
