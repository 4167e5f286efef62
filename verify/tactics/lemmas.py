"""What a step of a proof may cite: an earlier step, another claim, a law or a textbook theorem."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from symbolic.errors import InputError, unknown
from verify.kernel import facts, laws, theorems
from verify.kernel.facts import Fact
from verify.kernel.terms import REAL, Term, variables
from verify.tactics.translation import term_of


@dataclass(eq=False)
class Lemma:
    """A fact to be cited. Variables that ``at`` does not fix are read off the goal, or stay as they are."""

    fact: Fact
    general: bool = False
    """Whether its free variables may take other values, as a claim's may."""
    quantified: tuple[str, ...] = ()
    """The names of the variables of its "for all", from the outside in."""
    values: Mapping[str, Any] = field(default_factory=dict)

    @property
    def lemma(self) -> "Lemma":
        return self

    def at(self, *in_order: Any, **by_name: Any) -> "Lemma":
        """Fix variables by name; or, for a "for all", in order."""
        free = [each.data for each in variables(self.fact.proposition)] if self.general else []
        for name in by_name:
            if name not in (*free, *self.quantified):
                raise unknown("variable", name, [*sorted(free), *self.quantified])
        named = {f"?{self.quantified.index(k)}" if k in self.quantified else k: v for k, v in by_name.items()}
        return replace(self, values={**self.values, **{f"?{i}": v for i, v in enumerate(in_order)}, **named})


def law(name: str, size: int = 0, /, **values: Any) -> Lemma:
    """A law of elementary calculus, from ``verify.kernel.laws``."""
    if name not in laws.LAWS and name not in laws.SIZED:
        raise unknown("law", name, [*laws.LAWS, *laws.SIZED])
    return Lemma(stated_law(name, size), general=True).at(**values)


def theorem(name: str, /, **values: Any) -> Lemma:
    """A textbook theorem, from ``verify.kernel.theorems``. A proof that needs one is ``reduced``."""
    if name not in theorems.THEOREMS:
        raise unknown("theorem", name, theorems.THEOREMS)
    return Lemma(facts.theorem(name), general=True).at(**values)


def claim_lemma(id: str, statement: Term) -> Lemma:
    return Lemma(facts.claimed(id, statement), general=True)


@lru_cache(maxsize=1000)
def stated_law(name: str, size: int) -> Fact:
    return facts.law(name, size)


def fitted(value: Any, name: Term) -> Term:
    """A value as a term of the variable's sort, with the plain definitions in it written out."""
    term = term_of(value, name.sort)
    if term.sort != name.sort:
        hint = "; pass a Lambda" if ">" in name.sort else ""
        raise InputError(f"{value} is not the kind of value that {name.data} takes{hint}")
    return written_out(term)


def plain_definitions(term: Term) -> list[Term]:
    """The definitions in a term that are always written out: formulas, laws and propositions."""
    return list(_plain_definitions(term))


@lru_cache(maxsize=50_000)
def _plain_definitions(term: Term) -> tuple[Term, ...]:
    if term.op != "definition":
        return _merged(map(_plain_definitions, term.args))
    body = term.args[-1]
    return (term, *_plain_definitions(body)) if body.sort != REAL or not _has_calculus(body) else ()


@lru_cache(maxsize=50_000)
def _has_calculus(term: Term) -> bool:
    return term.op in ("integral", "limit", "derivative") or any(map(_has_calculus, term.args))


def _merged(groups: Iterable[tuple[Term, ...]]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


@lru_cache(maxsize=50_000)
def written_out(term: Term) -> Term:
    plain = _plain_definitions(term)
    return facts.unfolded(term, frozenset(plain)) if plain else term


def unfolding(term: Term, definitions: list[Term]) -> Fact:
    """What a term is with these definitions opened, and the plain ones within them written out."""
    plain = [each for definition in definitions for each in plain_definitions(definition.args[-1])]
    return facts.unfold(term, [*definitions, *plain])


def converted(fact: Fact, wanted: Term) -> Fact:
    """``wanted`` from ``fact``, where one is the other with its plain definitions written out."""
    if fact.proposition is wanted:
        return fact
    folded = wanted if _plain_definitions(wanted) else fact.proposition
    return facts.rephrase(facts.unfold(folded, plain_definitions(folded)), fact)
