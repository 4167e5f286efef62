"""What is assumed and known at a point of a proof, and the logical steps towards a goal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import REAL, Refused, Term, is_total, opened, subterms, variables
from verify.tactics.lemmas import Lemma, stated_law
from verify.tactics.likeness import INDIVISIBLE, OPAQUE
from verify.tactics.spelling import unused
from verify.tactics.translation import term_of

MOST_DEPTH, _SMALL = 9, 60


class Stuck(Exception):
    """No proof of ``goal`` was found. ``causes`` are attempts that failed on the way."""

    def __init__(self, goal: Term, scope: Scope, causes: Sequence[Stuck] = ()) -> None:
        self.goal, self.scope, self.causes = goal, scope, causes


@dataclass(frozen=True, eq=False)
class Scope:
    search: Callable[[Scope, Term], Fact]
    """How a goal with no logical structure is proved."""
    assumed: tuple[Fact, ...] = ()
    known: tuple[Fact, ...] = ()
    fixed: tuple[Term, ...] = ()
    """The variables that were taken as arbitrary on the way here."""
    lemmas: tuple[Lemma, ...] = ()
    unfolding: tuple[Term, ...] = ()
    barred: frozenset[object] = frozenset()
    """What is being worked on further out, and so must not be tried again."""
    depth: int = 0
    sparing: bool = False
    """Whether a "for all" that was not cited is used only where known facts alone show that it applies."""
    uncited: int = 0
    """How many such "for all"s are having their hypotheses checked on the way here."""
    proved: dict[Term, list[Fact]] = field(default_factory=dict)
    failed: set[tuple[Term, ...]] = field(default_factory=set)
    """Each goal, with its premises, that arithmetic did not settle. The whole proof shares these two."""

    def but(self, **changes: Any) -> Scope:
        return replace(self, **changes)

    def assuming(self, condition: Term) -> Scope:
        return self.but(assumed=(*self.assumed, *parts(facts.assume(condition))))

    def knowing(self, *more: Fact) -> Scope:
        return self.but(known=(*self.known, *(part for fact in more for part in parts(fact))))

    def barring(self, *things: object) -> Scope:
        return self.but(barred=self.barred.union(things))

    def new_variable(self, around: Term, sort: str = REAL) -> Term:
        stated = [around, *(fact.proposition for fact in (*self.assumed, *self.known)), *self.fixed]
        stated += [
            term_of(value) for each in self.lemmas for value in each.values.values() if _is_term(value)
        ]
        return unused(around, sort, "t", frozenset(free.data for term in stated for free in variables(term)))

    def under(self, integral: Term) -> tuple[Scope, Term, Term]:
        """The scope inside an integral, its variable and its integrand."""
        measure, function = integral.args
        x = self.new_variable(integral)
        inner = self.but(fixed=(*self.fixed, x)).assuming(say.inside(x, measure))
        return inner, x, opened(function, x)

    def prove(self, goal: Term) -> Fact:
        for fact in (*self.assumed, *self.known):
            if fact.proposition is goal:
                return fact
        if earlier := self.recalled(goal):
            return earlier
        if self.depth > MOST_DEPTH:
            raise Stuck(goal, self)
        fact = self._side_condition(goal) or self._by_structure(goal)
        self.proved.setdefault(goal, []).append(fact)
        return fact

    def recalled(self, goal: Term) -> Fact | None:
        """An earlier proof of the goal that assumes no more than is assumed here."""
        hypotheses = frozenset().union(*(fact.hypotheses for fact in self.assumed))
        return next((fact for fact in self.proved.get(goal, []) if fact.hypotheses <= hypotheses), None)

    def attempt(self, goal: Term) -> Fact | None:
        with suppress(Stuck):
            return self.prove(goal)
        return None

    def _side_condition(self, goal: Term) -> Fact | None:
        """Most goals are small and need few premises. With no others they are quick, and serve again."""
        if goal.op == "same" and goal.args[0] is goal.args[1]:
            return self._from(goal, [])
        if goal.op == "defined" and goal.args[0].op in OPAQUE:
            stated = (
                fact for fact in (*self.assumed, *self.known) if goal.args[0] in finite_in(fact.proposition)
            )
            return next((self._from(goal, [fact]) for fact in stated), None)
        if goal.size > _SMALL or _is_intricate(goal) or goal.op == "implies":
            return None
        near, plain = variables(goal), [fact for fact in self.assumed if not _is_intricate(fact.proposition)]
        for fact in reversed(plain):  # a range may depend on the variables before it
            near |= variables(fact.proposition) if not near.isdisjoint(variables(fact.proposition)) else set()
        return self._from(goal, [fact for fact in plain if variables(fact.proposition) <= near])

    def _by_structure(self, goal: Term) -> Fact:
        if goal.op == "and":
            whole = None if _is_intricate(goal) else self.by_arithmetic(goal)
            if whole:
                return whole
            scope, done = self, []
            for part in goal.args:
                done.append(scope.prove(part))
                scope = scope.knowing(done[-1]) if _is_intricate(part) and part.op != "forall" else scope
            return facts.conjoin(done)
        if goal.op == "strict":
            return facts.by_arithmetic(
                goal, [self.prove(say.defined(goal.args[0])), self.prove(goal.args[1])]
            )
        if goal.op == "implies":
            return facts.discharge(goal.args[0], self.assuming(goal.args[0]).prove(goal.args[1]))
        if goal.op == "forall":
            x = self.new_variable(goal, goal.args[0].sort)
            return facts.generalise(x, self.but(fixed=(*self.fixed, x)).prove(opened(goal, x)))
        if goal.op == "iff" and _is_intricate(goal):
            first, second = goal.args
            return facts.by_arithmetic(goal, [self.prove(first >> second), self.prove(second >> first)])
        if goal.op == "or" and any(part.op == "forall" for part in subterms(goal)):
            for part in goal.args:
                if found := self.attempt(part):
                    return facts.by_arithmetic(goal, [*self.plain_facts(), found])
        return self.search(self.but(depth=self.depth + 1), goal)

    def plain_facts(self) -> list[Fact]:
        """The assumptions, and what is known that is about variables alone."""
        plain = [fact for fact in self.known if not _is_intricate(fact.proposition)]
        return [*(fact for fact in self.assumed if fact.proposition.op != "forall"), *plain]

    def by_arithmetic(self, goal: Term, premises: Iterable[Fact] = ()) -> Fact | None:
        return self._from(goal, [*self.plain_facts(), *premises])

    def _from(self, goal: Term, premises: Iterable[Fact]) -> Fact | None:
        # The kernel reads a power only once, so it must learn the signs of variables first.
        distinct = {fact.proposition: fact for fact in premises}.values()
        given = sorted(distinct, key=lambda fact: not _is_sign(fact))
        question = (goal, *(fact.proposition for fact in given))
        if question not in self.failed:
            with suppress(Refused):
                return facts.by_arithmetic(goal, given)
            self.failed.add(question)
        return None

    def detached(self, fact: Fact, times: int = 99) -> Fact:
        """The conclusion of an implication, once its hypotheses are proved."""
        while fact.proposition.op == "implies" and times:
            fact, times = facts.modus_ponens(fact, self.prove(fact.proposition.args[0])), times - 1
        return fact

    def instance(self, fact: Fact, values: dict[Term, Term]) -> Fact:
        """A general fact at these values, which are proved to be defined."""
        values = {name: value for name, value in values.items() if value is not name}
        if not values:
            return fact
        needs = any(not is_total(value) for value in values.values())
        return self.detached(facts.instantiate(fact, list(values), list(values.values())), int(needs))

    def law(self, name: str, size: int = 0, /, **values: Any) -> Fact:
        """The conclusion of a law, at values that are terms."""
        stated = stated_law(name, size)
        named = {
            each: term_of(values[each.data], each.sort) for each in _sorted(stated) if each.data in values
        }
        return self.detached(self.instance(stated, named))


def _sorted(fact: Fact) -> list[Term]:
    return sorted(variables(fact.proposition), key=lambda each: each.data)


def _is_sign(fact: Fact) -> bool:
    return fact.proposition.op in ("<", "<=") and not any(side.args for side in fact.proposition.args)


def _is_term(value: Any) -> bool:
    return not getattr(value, "is_infinite", False)


@lru_cache(maxsize=50_000)
def finite_in(term: Term) -> frozenset[Term]:
    """The atoms that a proposition plainly says are finite."""
    if term.op in OPAQUE:
        return frozenset([term])
    if term.op in ("=", "!=", "<", "<=", "defined", "add", "mul", "pow", "abs", "strict", "log", "exp"):
        return frozenset().union(*map(finite_in, term.args))
    return frozenset()


@lru_cache(maxsize=50_000)
def _is_intricate(term: Term) -> bool:
    """Whether it speaks of more than formulas in variables."""
    return any(part.op in OPAQUE + INDIVISIBLE for part in subterms(term))


def parts(fact: Fact) -> Iterator[Fact]:
    """The conjuncts of a fact."""
    if fact.proposition.op == "strict":
        value, statement = fact.proposition.args
        fact = facts.by_arithmetic(say.defined(value) & statement, [fact])
    if fact.proposition.op != "and":
        yield fact
        return
    for index in range(len(fact.proposition.args)):
        yield from parts(facts.select(fact, index))
