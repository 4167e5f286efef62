"""Proving a goal that has no logical structure: gather what bears on it, and ask for arithmetic."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from verify.kernel.arithmetic import OPAQUE
from verify.kernel.facts import Fact
from verify.kernel.terms import Refused, Term, make, subterms
from verify.tactics import congruence, derivatives, elementary, integration, limits, order
from verify.tactics.citing import Citation, Values, citation_of, is_universal
from verify.tactics.lemmas import unfolding
from verify.tactics.likeness import INDIVISIBLE, atoms, fingerprint
from verify.tactics.scope import Scope, Stuck, parts

_MOST_ATOMS = 60


class Evidence:
    """The facts that bear on some terms, gathered outward from their atoms."""

    def __init__(self, scope: Scope, *terms: Term) -> None:
        self.scope, self.terms = scope, terms
        self.premises: list[Fact] = []
        self.failures: list[Stuck] = []
        self.atoms: list[Term] = []
        self._generation: dict[Term, int] = {}
        self._cited: set[object] = set()
        self._evaluated: set[str] = set()
        self._respellings: dict[tuple[Term, Term], Fact | None] = {}
        stated = [fact for fact in (*scope.assumed, *scope.known) if fact not in scope.barred]
        self._about: dict[str, list[Fact]] = {}
        for fact in stated:
            for atom in _matter(fact.proposition):
                self._about.setdefault(fingerprint(atom), []).append(fact)
        asked = [citation_of(lemma, lemma.fact) for lemma in scope.lemmas if lemma.fact not in scope.barred]
        named = [citation.lemma.fact for citation in asked]
        universal = [citation_of(None, fact) for fact in stated if is_universal(fact) and fact not in named]
        if scope.sparing:
            universal = [each for each in universal if scope.uncited < 2 and not each.is_existential]
        self._spoken: dict[Citation, set[str]] = {citation: set() for citation in asked + universal}
        self._citations = asked + universal
        self._reach(terms, 0)
        for citation in self._citations:
            # One that matched nothing is taken as it stands, but only for the goal that it was cited for.
            as_it_stands = scope.depth <= 1 and citation in asked and not citation.is_schema
            if not self._spoken[citation] and (as_it_stands or not citation.triggers):
                for values in citation.completed(scope, citation.given):
                    self._cite(citation, values, 0)

    def add(self, found: Iterable[Fact], generation: int = 0) -> None:
        new = [part for fact in found for part in parts(fact) if part not in self.premises]
        self.premises += new
        self._reach([fact.proposition for fact in new], generation)

    def _reach(self, terms: Iterable[Term], generation: int) -> None:
        new = [atom for atom in _matter(*terms) if atom not in self._generation]
        self._generation |= dict.fromkeys(new, generation)
        self.atoms += new
        for atom in new:
            if len(self.atoms) > _MOST_ATOMS:
                return
            self.add(self._about.get(fingerprint(atom), []), generation)
            if atom.op == "call" and atom.args[0] in self.scope.unfolding:
                self.add([unfolding(atom, [atom.args[0]])], generation)
            if generation < 2:  # or a recurrence would be cited without end
                for citation in self._citations:
                    if fingerprint(atom) not in self._spoken[citation]:
                        for values in citation.for_atom(self._scope_of(citation), atom):
                            self._cite(citation, values, generation + 1)

    def _scope_of(self, citation: Citation) -> Scope:
        """Where a citation's variables are chosen, and its hypotheses proved."""
        scope = self.scope
        if not scope.sparing or citation.lemma in scope.lemmas:
            return scope
        return scope.but(search=_by_known_facts, lemmas=(), unfolding=(), uncited=scope.uncited + 1)

    def _cite(self, citation: Citation, values: Values, generation: int) -> None:
        names = [*citation.free, *citation.quantified]
        key = (citation, *(fingerprint(values.get(name, name)) for name in names))
        if key not in self._cited:
            self._cited.add(key)
            asked = citation.lemma in self.scope.lemmas
            try:
                found = citation.at(self._scope_of(citation), values, self.failures if asked else [])
                self._spoken[citation].update(map(fingerprint, atoms(*(fact.proposition for fact in found))))
                self.add(found, generation)
            except Stuck as stuck:
                self.failures.append(stuck)

    def equations(self) -> dict[Term, Term]:
        """Each atom that a premise solves for, with what it equals."""
        found: dict[Term, Term] = {}
        for fact in self.premises:
            stated = fact.proposition
            if stated.op in ("=", "same") and stated.args[0].op in OPAQUE and stated.args[0].args:
                left, right = stated.args
                if fingerprint(left) not in map(fingerprint, atoms(right)):
                    found.setdefault(left, right)
        return found

    def evaluate(self) -> bool:
        """Work out the derivatives, limits and integrals that no premise solves for. Whether any was."""
        before = len(self.premises)
        methods = {
            "derivative": derivatives.evaluate,
            "limit": limits.evaluate,
            "integral": integration.evaluate,
        }
        for atom in self.atoms:  # which grows as it is read
            mark = fingerprint(atom)
            solved = {fingerprint(left) for left in self.equations()}
            if atom.op in methods and mark not in self._evaluated | solved and mark not in self.scope.barred:
                self._evaluated.add(mark)
                try:
                    found = methods[atom.op](self.scope.barring(mark).knowing(*self._new()), atom)
                    self.add(found, self._generation[atom])
                except Stuck as stuck:
                    self.failures += [stuck] if stuck.goal.sort == "P" else []
        return len(self.premises) > before

    def _new(self) -> list[Fact]:
        return [
            fact for fact in self.premises if fact not in self.scope.known and fact not in self.scope.assumed
        ]

    def all(self) -> list[Fact]:
        """The premises, and the links between atoms that are one thing in two spellings."""
        solved = self.equations()
        chief: dict[str, Term] = {}
        for atom in sorted(self.atoms, key=lambda atom: atom not in solved):
            other = chief.setdefault(fingerprint(atom), atom)
            if other is not atom and (atom, other) not in self._respellings:
                self._respellings[atom, other] = congruence.respelled(self.scope, atom, other)
        return [*self.premises, *filter(None, self._respellings.values())]

    def simplified(self, term: Term, steps: int = 99) -> Term:
        """The term with each atom that is solved for replaced by its value, and so on for ``steps``."""
        values = {fingerprint(left): right for left, right in self.equations().items()}

        def visit(part: Term, open: frozenset[str]) -> Term:
            if len(open) == steps:
                return part
            if part.op in OPAQUE and part.args and (mark := fingerprint(part)) in values and mark not in open:
                return visit(values[mark], open | {mark})
            if not part.args or part.op in (*OPAQUE, "lambda", "forall"):
                return part
            return make(part.op, *(visit(arg, open) for arg in part.args))

        return visit(term, frozenset())

    def conclude(self, goal: Term, more: Iterable[Fact] = ()) -> Fact | None:
        return self.scope.by_arithmetic(goal, [*self.all(), *more])


def _matter(*terms: Term) -> list[Term]:
    """Atoms, and the other things that arithmetic takes whole."""
    return [*atoms(*terms), *dict.fromkeys(part for term in terms for part in _wholes(term))]


@lru_cache(maxsize=50_000)
def _wholes(term: Term) -> tuple[Term, ...]:
    return tuple(p for p in subterms(term) if p.op in INDIVISIBLE or (p.op == "apply" and p.sort == "M"))


def _by_known_facts(scope: Scope, goal: Term) -> Fact:
    """A search that works nothing out."""
    if found := scope.by_arithmetic(goal, Evidence(scope, goal).premises):
        return found
    raise Stuck(goal, scope)


def search(scope: Scope, goal: Term) -> Fact:
    respelled = goal.op == "same" and fingerprint(goal.args[0]) == fingerprint(goal.args[1])
    if respelled and (found := scope.by_arithmetic(goal)):
        return found
    evidence = Evidence(scope, goal)
    if scope.sparing and (found := scope.by_arithmetic(goal, evidence.premises)):
        return found
    if found := evidence.conclude(goal):
        return found
    # Integrals of arbitrary functions can only be compared, and others are best worked out first.
    abstract = order.is_abstract(evidence.simplified(goal))
    if abstract and (found := _tried(order.compare, evidence, goal)):
        return found
    before = len(evidence.all())
    if evidence.evaluate() and (found := evidence.conclude(goal)):
        return found
    known = evidence.all()
    extra = elementary.instances(scope, goal, known)
    if extra and (found := evidence.conclude(goal, extra)):
        return found
    for method in (order.compare, elementary.defined_or_not, congruence.alike, elementary.witnessed):
        tried = method is order.compare and abstract and len(known) == before
        if not tried and (found := _tried(method, evidence, goal)):
            return found
    # As a last resort, open the quantities of which nothing is known.
    spoken = {fingerprint(atom) for fact in known for atom in atoms(fact.proposition)}
    closed = [atom.args[0] for atom in atoms(goal) if atom.op == "call" and fingerprint(atom) not in spoken]
    if closed := [each for each in dict.fromkeys(closed) if each not in scope.unfolding and not scope.lemmas]:
        with suppress(Refused):
            return search(scope.but(unfolding=(*scope.unfolding, *closed)), goal)
    raise Stuck(goal, scope, evidence.failures)


def _tried(method: Callable[[Evidence, Term], Fact | None], evidence: Evidence, goal: Term) -> Fact | None:
    try:
        return method(evidence, goal)
    except Stuck as stuck:
        evidence.failures.insert(0, stuck)
    return None
