"""Finding the instances of a lemma, or of a "for all", that bear on some atom of a goal."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from verify.kernel import facts
from verify.kernel.facts import Fact
from verify.kernel.terms import (
    MEASURE,
    REAL,
    Term,
    is_total,
    opened,
    substitute,
    subterms,
    variable,
    variables,
)
from verify.tactics.lemmas import Lemma, converted, fitted, written_out
from verify.tactics.likeness import atoms, fingerprint, matches
from verify.tactics.scope import Scope, Stuck, parts
from verify.tactics.translation import term_of

Values = dict[Term, Term]


@lru_cache(maxsize=5000)
def _peeled(proposition: Term, level: int = 0) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The quantified variables of a conclusion, named ?0, ?1, ..., and the atoms that it is about."""
    if proposition.op == "forall":
        name = variable(f"?{level}", proposition.args[0].sort)
        names, triggers = _peeled(opened(proposition, name), level + 1)
        return (name, *names), triggers
    if proposition.op == "implies":
        names, triggers = _peeled(proposition.args[1], level)
        return names, triggers or tuple(atoms(proposition.args[0]))
    if proposition.op in ("and", "strict"):
        found = [_peeled(part, level) for part in proposition.args]
        return tuple(dict.fromkeys(n for each in found for n in each[0])), tuple(
            t for each in found for t in each[1]
        )
    laws = [part for part in subterms(proposition) if part.op == "apply" and part.sort == MEASURE]
    return (), (*atoms(proposition), *laws)


def is_universal(fact: Fact) -> bool:
    return bool(_peeled(fact.proposition)[0])


def _is_meant(value: object, name: Term, names: list[Term]) -> bool:
    """Two parts of a statement may quantify, at one depth, over things of different sorts."""
    return sum(other.data == name.data for other in names) == 1 or term_of(value).sort == name.sort


def _functions(*terms: Term) -> set[Term]:
    return {name for term in terms for name in variables(term) if name.sort != REAL}


def _says_exists(proposition: Term) -> bool:
    if proposition.op in ("forall", "implies", "strict"):
        return _says_exists(proposition.args[1])
    return proposition.op == "not" and proposition.args[0].op == "forall"


_matched = lru_cache(maxsize=20_000)(matches)


class Citation:
    def __init__(self, lemma: Lemma) -> None:
        self.lemma = lemma
        stated = written_out(lemma.fact.proposition)
        self.fact = converted(lemma.fact, stated)
        self.quantified, triggers = _peeled(stated)
        self.free = sorted(variables(stated), key=lambda each: each.data) if lemma.general else []
        names = [*self.free, *self.quantified]
        self.given = {
            name: fitted(value, name)
            for name in names
            if (value := lemma.values.get(name.data)) is not None and _is_meant(value, name, names)
        }
        self._names = frozenset(names)
        self.open = frozenset(names) - set(self.given)
        wanted = self.open.intersection(self.quantified)
        self.triggers = list(dict.fromkeys([t for t in triggers if wanted <= variables(t)] or triggers))
        self.subjects = list(dict.fromkeys(triggers))
        self.is_existential = _says_exists(stated)
        self.is_schema = lemma.fact.rule in ("law", "theorem") and not self.given
        """Whether it is a law that says nothing to the purpose until its variables are chosen."""

    def for_atom(self, scope: Scope, atom: Term) -> Iterator[Values]:
        """Values at which the lemma speaks of this atom."""
        for trigger in self.subjects if scope.uncited else self.triggers:
            if variables(trigger).isdisjoint(self.quantified) and not self.open.isdisjoint(self.quantified):
                continue
            if scope.sparing and not variables(trigger) - self._names <= variables(atom):
                continue
            seen = substitute(trigger, self.given) if trigger.op == "apply" else trigger
            if seen.op == atom.op and (found := _matched(seen, atom, self.open)) is not None:
                if scope.uncited and not _functions(atom) <= _functions(trigger, *found.values()):
                    continue
                near, among = scope, self.open
                if scope.uncited:  # only the variables of the trigger, and only at those of the atom
                    near = scope.but(fixed=tuple(x for x in scope.fixed if x in variables(atom)))
                    among = variables(trigger)
                for values in self.completed(near, {**found, **self.given}, among):
                    if fingerprint(substitute(trigger, values)) == fingerprint(atom):
                        yield values

    def completed(
        self, scope: Scope, values: Values, among: frozenset[Term] | None = None
    ) -> Iterator[Values]:
        """The quantified variables that are left take the values most recently fixed."""
        sorts = {x.sort for x in scope.fixed}
        left = [name for name in self.quantified if name not in values and name.sort in sorts]
        left = [name for name in left if among is None or name in among]
        for chosen in product(
            *(
                [x for x in scope.fixed if x.sort == name.sort][-len(left) - 1 - 2 * bool(scope.uncited) :]
                for name in left
            )
        ):
            yield {**values, **dict(zip(left, chosen, strict=True))}

    def at(self, scope: Scope, values: Values, failures: list[Stuck] | None = None) -> list[Fact]:
        """Its conclusions. Given ``failures``, one whose hypotheses are not proved stays an implication."""
        scope = scope.barring(self.lemma.fact)
        free = {name: values[name] for name in self.free if name in values}
        return list(_concluded(scope, scope.instance(self.fact, free), values, 0, failures))


@lru_cache(maxsize=2000)
def citation_of(lemma: Lemma | None, fact: Fact) -> Citation:
    """For a lemma whose fact is ``fact`` at present; or, with no lemma, for a "for all" that is known."""
    return Citation(lemma or Lemma(fact))


def _concluded(
    scope: Scope, fact: Fact, values: Mapping[Term, Term], level: int, failures: list[Stuck] | None
) -> Iterator[Fact]:
    stated = fact.proposition
    if stated.op in ("and", "strict"):
        for part in parts(fact):
            yield from _concluded(scope, part, values, level, failures)
    elif (
        stated.op == "forall"
        and (value := values.get(variable(f"?{level}", stated.args[0].sort))) is not None
    ):
        special = scope.detached(facts.specialise(fact, value), int(not is_total(value)))
        yield from _concluded(scope, special, values, level + 1, failures)
    elif stated.op == "implies":
        try:
            fact = scope.detached(fact, 1)
        except Stuck as stuck:
            if failures is None and level == 0 and fact.rule not in ("select", "modus_ponens"):
                raise
            (failures if failures is not None else []).append(stuck)
            yield fact
            return
        yield from _concluded(scope, fact, values, level, failures)
    else:
        yield fact


def hypothesis(lemma: Lemma, index: int) -> Term:
    """One hypothesis of a theorem or of a claim, just as it must be shown at the values given."""
    citation = Citation(lemma)
    stated = substitute(citation.fact.proposition, citation.given)
    return (stated.args[1].args[0] if lemma.fact.rule == "claimed" else stated).args[0].args[index]
