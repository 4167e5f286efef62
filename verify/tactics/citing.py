"""Finding the instances of a lemma, or of a "for all", that bear on some atom of a goal."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from verify.kernel import facts
from verify.kernel.facts import Fact
from verify.kernel.terms import MEASURE, Term, is_total, opened, substitute, subterms, variable, variables
from verify.tactics.lemmas import Lemma, converted, fitted, written_out
from verify.tactics.likeness import atoms, fingerprint, matches
from verify.tactics.scope import Scope, Stuck, parts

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
    if proposition.op == "and":
        found = [_peeled(part, level) for part in proposition.args]
        return tuple(dict.fromkeys(n for each in found for n in each[0])), tuple(
            t for each in found for t in each[1]
        )
    laws = [part for part in subterms(proposition) if part.op == "apply" and part.sort == MEASURE]
    return (), (*atoms(proposition), *laws)


def is_universal(fact: Fact) -> bool:
    return bool(_peeled(fact.proposition)[0])


class Citation:
    def __init__(self, lemma: Lemma) -> None:
        self.lemma = lemma
        stated = written_out(lemma.fact.proposition)
        self.fact = converted(lemma.fact, stated)
        self.quantified, triggers = _peeled(stated)
        self.free = sorted(variables(stated), key=lambda each: each.data) if lemma.general else []
        names = [*self.free, *self.quantified]
        self.given = {
            name: fitted(lemma.values[name.data], name) for name in names if name.data in lemma.values
        }
        self.open = frozenset(names) - set(self.given)
        wanted = self.open.intersection(self.quantified)
        self.triggers = list(dict.fromkeys([t for t in triggers if wanted <= variables(t)] or triggers))
        self.is_schema = lemma.fact.rule in ("law", "theorem") and not self.given
        """Whether it is a law that says nothing to the purpose until its variables are chosen."""

    def for_atom(self, scope: Scope, atom: Term) -> Iterator[Values]:
        """Values at which the lemma speaks of this atom."""
        for trigger in self.triggers:
            if variables(trigger).isdisjoint(self.quantified) and not self.open.isdisjoint(self.quantified):
                continue
            seen = substitute(trigger, self.given) if trigger.op == "apply" else trigger
            if (found := matches(seen, atom, self.open)) is not None:
                for values in self.completed(scope, {**found, **self.given}):
                    if fingerprint(substitute(trigger, values)) == fingerprint(atom):
                        yield values

    def completed(self, scope: Scope, values: Values) -> Iterator[Values]:
        """The quantified variables that are left take the values most recently fixed."""
        left = [name for name in self.quantified if name not in values]
        for chosen in product(
            *([x for x in scope.fixed if x.sort == name.sort][-len(left) - 1 :] for name in left)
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
    if stated.op == "and":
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
