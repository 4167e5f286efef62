"""Writing a proof: say what holds and why, and the kernel checks each link.

A proof is a function of a ``Proof``. Whatever it has shown is known to later steps, and when it returns the
statement must follow from that. ``by`` lists what else a step needs: claims, earlier steps, ``law(...)``,
``theorem(...)``, and quantities, to have their definitions opened. A step finds for itself: algebra; signs;
derivatives; standard integrals, sums and limits; linearity; and a relation between means from the relation
between what they average.

>>> from sympy import Interval, Le, symbols
>>> from symbolic.algebra.domains import Domain
>>> from verify.tactics.language import Mean, Normal
>>> x, m = symbols("x m", real=True)
>>> def script(p):
...     p.chain(
...         Mean(abs(x), x, Normal(m, 1)),
...         ("<=", Mean((1 + x**2) / 2, x, Normal(m, 1)), "Twice a product is at most the sum of squares"),
...         ("=", 1 + m**2 / 2, "The second moment"),
...     )
>>> done = prove([Le(Mean(abs(x), x, Normal(m, 1)), 2)], Domain({m: Interval(-1, 1)}), script)
>>> done.fact.hypotheses, len(done.lines)
(frozenset(), 2)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from sympy import And, Basic, Rel, sympify

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import TRUE, TRUTH, Term, make, opened, variables
from verify.tactics import elementary
from verify.tactics.citing import Citation
from verify.tactics.language import Inside, Same
from verify.tactics.lemmas import Lemma, converted, law, written_out
from verify.tactics.scope import Scope, Stuck
from verify.tactics.search import search
from verify.tactics.spelling import spelled
from verify.tactics.translation import declared, statement_of, term_of, variable_of

_MOST_SHOWN = 70
_LINKS = {"=": "same", "<": "<", "<=": "<=", ">": "<", ">=": "<="}


class Line(NamedTuple):
    """A line of the derivation. A link of a chain has a ``relation``, and its right side as ``formula``."""

    depth: int
    formula: Basic | None
    reason: str
    fact: Fact | None = None
    relation: str | None = None
    left: Basic | None = None
    cited: tuple[Fact, ...] = ()


class Proved(NamedTuple):
    fact: Fact
    lines: tuple[Line, ...]


class Unproved(Exception):
    """A step did not go through. ``goals`` are its statement, then the smaller goals that were left."""

    def __init__(self, reason: str, goals: Sequence[str], lines: Sequence[Line]) -> None:
        super().__init__(f"{reason}: no proof of " + "; left over: ".join(goals))
        self.reason, self.goals, self.lines = reason, tuple(goals), tuple(lines)


class Proof:
    """``formulas`` and ``domain`` are those of the statement, whose hypotheses are already assumed."""

    result: Lemma
    """After a ``showing`` block, what it showed."""

    def __init__(
        self, scope: Scope, formulas: Sequence[Basic], domain: Domain, outer: Proof | None = None
    ) -> None:
        self.formulas, self.domain, self._scope = tuple(formulas), domain, scope
        self._lines: list[Line] = outer._lines if outer else []
        self._depth: int = outer._depth + 1 if outer else 0
        self._shown: list[Lemma] = []
        self._obtained: list[tuple[Term, Term, Fact]] = []
        self._goal = TRUE

    @property
    def formula(self) -> Basic:
        return self.formulas[0]

    def have(self, statement: Any, reason: str = "", *, by: Any = ()) -> Lemma:
        """Show a proposition. Write ``(a, "<", b)`` where SymPy would decide ``a < b`` for itself."""
        statement = _proposition(statement)
        with self._step(reason, by) as scope:
            return self._keep(scope.prove(_goal(statement)), statement, reason, scope)

    def by(self, *cited: Any, reason: str = "") -> None:
        """Show the statement itself."""
        for formula in self.formulas:
            self.have(formula, reason, by=cited)

    def chain(self, start: Any, *links: tuple[Any, ...]) -> Lemma:
        """Show ``start``, then each link ``(relation, expression, reason, *by)``, and so relate the two ends.

        In a chain of equalities the terms may be infinite together. In one of inequalities, finiteness passes
        from the larger end to the smaller terms, if they are means of something nonnegative.
        """
        sides = [sympify(side, strict=True) for side in (start, *(link[1] for link in links))]
        relations = {link[0] for link in links}
        if not relations <= set(_LINKS) or (relations & {"<", "<="} and relations & {">", ">="}):
            raise InputError("the links of a chain must be = and <, <=, or else = and >, >=")
        terms, outer = [_goal(side) for side in sides], self._scope
        done: dict[int, Fact] = {}
        rising = not relations & {">", ">="}
        cited: dict[int, tuple[Fact, ...]] = {}
        order = list(range(len(links)))[:: -1 if rising else 1]
        # Each equality is tried by itself. The other links may need to know which terms are finite.
        for turn in ("alone", "together", "again"):
            for i in order if turn != "alone" else [i for i in order[::-1] if links[i][0] == "="]:
                relation, _, reason, *by = links[i]
                pair = terms[i : i + 2] if rising or relation == "=" else terms[i : i + 2][::-1]
                if i in done:
                    continue
                self._scope = outer if turn == "alone" else outer.knowing(*done.values())
                try:
                    with self._step(reason, by) as scope:
                        done[i] = scope.prove(make(_LINKS[relation], *pair))
                        cited[i] = tuple(lemma.fact for lemma in scope.lemmas)
                except Unproved:
                    if turn == "again" or relations == {"="} or len(links) == 1:
                        self._scope = outer
                        raise
        upward = [done[i] if rising or links[i][0] != "=" else _turned(done[i]) for i in order[::-1]]
        fact = facts.transitivity(upward)
        self._scope = outer.knowing(fact)
        for i, (relation, _, reason, *_) in enumerate(links):
            left = None if i else sides[0]
            self._lines.append(Line(self._depth, sides[i + 1], reason, done[i], relation, left, cited[i]))
        self._shown.append(Lemma(fact))
        return self._shown[-1]

    def use(self, cited: Any, reason: str = "", *, by: Any = ()) -> Lemma:
        """Prove the hypotheses of a claim, law or theorem at the values given, and keep its conclusion."""
        with self._step(reason, by) as scope:
            citation = Citation(cited.lemma)
            found = citation.at(scope, citation.given)
            fact = found[0] if len(found) == 1 else facts.conjoin(found)
            scope = scope.but(lemmas=(*scope.lemmas, cited.lemma))
            if reason and scope.sparing and (fact.proposition.size > _MOST_SHOWN or citation.is_existential):
                self._lines.append(Line(self._depth, None, reason, cited=(cited.lemma.fact,)))
                return self._keep(fact, None, reason, scope)
            return self._keep(fact, spelled(fact.proposition) if reason else None, reason, scope)

    def argue(self, statement: Any, reason: str) -> Lemma:
        """Take a link on the strength of its reason alone. The claim is then only ``argued``."""
        statement = _proposition(statement)
        hypotheses = dict.fromkeys(h for fact in self._scope.assumed for h in fact.hypotheses)
        link = facts.argued(reason, say.each(*hypotheses) >> _goal(statement))
        given = facts.conjoin([facts.assume(hypothesis) for hypothesis in hypotheses])
        return self._keep(facts.modus_ponens(link, given), statement, reason, self._scope)

    @contextmanager
    def fix(self, *names: Basic, given: Any = (), over: Basic | None = None) -> Iterator[Proof]:
        """Work for arbitrary values of ``names``, ``given`` conditions on them, or ``over`` a law's support.

        After the block, each step in it is known for all such values, and ``step.at(x=...)`` cites it at one.
        """
        taken = frozenset().union(*(variables(fact.proposition) for fact in self._scope.assumed))
        fixed = [variable_of(name) for name in names]
        if clash := [x.data for x in fixed if x in taken]:
            raise InputError(f"{clash[0]} is already in use, so it is not arbitrary; fix another symbol")
        conditions = [
            _proposition(each) for each in _several(given) if each is not True and each != sympify(True)
        ]
        conditions += [] if over is None else [Inside(name, over) for name in names]
        condition = say.each(*(part for name in names for part in declared(name)), *map(_goal, conditions))
        scope = self._scope.but(fixed=(*self._scope.fixed, *fixed)).assuming(condition)
        inner = Proof(scope, self.formulas, self.domain, self)
        heading = f"For any {', '.join(str(x.data) for x in fixed)}" if fixed else "Suppose"
        shown = And(*conditions) if conditions else None
        self._lines.append(Line(self._depth, shown, heading + (" with" if fixed and conditions else "")))
        yield inner
        for lemma in inner._shown:
            if (fact := inner._without_witnesses(lemma.fact)) is not None:
                fact = facts.discharge(condition, fact)
                for x in reversed(fixed):
                    fact = facts.generalise(x, fact)
                lemma.fact, lemma.quantified = fact, (*(x.data for x in fixed), *lemma.quantified)
                self._shown.append(lemma)
                self._scope = self._scope.knowing(fact)

    def suppose(self, *conditions: Any) -> Any:
        """Work in one case, or under the hypotheses of an implication, as ``with p.suppose(x < 1) as q``."""
        return self.fix(given=list(conditions))

    def showing(self, statement: Any, *names: Basic, reason: str = "") -> AbstractContextManager[Proof]:
        """Work towards a statement, with its hypotheses assumed and ``names`` fixed for its "for all"s.

        Unlike ``fix``, it leaves only the statement known after the block, and ``result`` cites it.
        """
        statement = _proposition(statement)
        if reason:  # else it is the claim itself, or plumbing
            self._lines.append(Line(self._depth, None if isinstance(statement, Term) else statement, reason))
        return self._towards(_goal(statement), names, reason)

    def granting(self, *names: Basic) -> AbstractContextManager[Proof]:
        """A ``showing`` of the claim itself, for one with many hypotheses. It cites sparingly."""
        self.cite_sparingly()
        return self.showing(self.formula, *names)

    def cite_sparingly(self) -> None:
        """From here on, an uncited "for all" is used only where known facts alone show that it applies."""
        self._scope = self._scope.but(sparing=True)

    def quote(self, cited: Any, reason: str = "", *, granted: bool = False) -> Lemma:
        """As ``use``, but what it says is kept whole, with no attempt on its hypotheses.

        If ``granted``, those of a claim's one formula are proved, and its conclusion is kept whole.
        """
        with self._step(reason, cited) as scope:
            citation = Citation(cited.lemma)
            fact = scope.instance(citation.fact, citation.given)
            fact = scope.detached(fact, int(cited.lemma.fact.rule == "claimed"))  # a claim's domain
            fact = scope.detached(facts.select(fact, 0), 1) if granted else fact
        if reason:
            self._lines.append(Line(self._depth, None, reason, cited=(cited.lemma.fact,)))
        return self._keep(fact, None, reason, scope)

    @contextmanager
    def establishing(self, cited: Any, *names: Basic, reason: str = "") -> Iterator[Proof]:
        """As ``use``, but the block is a ``showing`` of the last hypothesis. ``result`` is the conclusion."""
        with self._step(reason, ()) as scope:
            rule = Citation(cited.lemma)
            instance = scope.instance(rule.fact, rule.given)
            if cited.lemma.fact.rule == "claimed":  # its domain implies its one formula
                instance = facts.select(scope.detached(instance, 1), 0)
        if reason:
            self._lines.append(Line(self._depth, None, reason, cited=(cited.lemma.fact,)))
        needed = instance.proposition.args[0]
        with self._towards(needed.args[-1] if needed.op == "and" else needed, names, reason) as inner:
            yield inner
        with self._step(reason or "The other hypotheses", ()) as scope:
            inner.result = self._keep(scope.detached(instance, 1), None, "", scope)

    def inducting(
        self, statement: Basic, k: Basic, *names: Basic, start: int = 0
    ) -> AbstractContextManager[Proof]:
        """Show a statement for each whole k from ``start`` on. The block shows the next case."""
        self._lines.append(Line(self._depth, statement, f"By induction on {k}"))
        rule = law("induction", P=say.function(variable_of(k), _goal(statement)), k=start)
        return self.establishing(rule, k, *names, reason=f"From {k} to {k} + 1")

    @contextmanager
    def _towards(self, goal: Term, names: Sequence[Basic], reason: str) -> Iterator[Proof]:
        scope, waiting, peeled = self._scope, [variable_of(name) for name in names], []
        finite: dict[Term, Fact] = {}
        while goal.op in ("implies", "strict") or (goal.op == "forall" and waiting):
            if goal.op == "strict":
                peeled.append(goal)
                with self._step(reason, ()):
                    finite[goal] = scope.prove(say.defined(goal.args[0]))
                goal = goal.args[1]
            elif goal.op == "implies":
                peeled.append(goal.args[0])
                scope, goal = scope.assuming(goal.args[0]), goal.args[1]
            else:
                peeled.append(waiting.pop(0))
                scope, goal = scope.but(fixed=(*scope.fixed, peeled[-1])), opened(goal, peeled[-1])
        inner = Proof(scope, self.formulas, self.domain, self)
        inner._goal, inner._depth = goal, self._depth + bool(reason)
        yield inner
        with inner._step(reason or "What was to be shown", ()) as scope:
            fact = inner._without_witnesses(scope.prove(goal))
        if fact is None:
            raise InputError("a name that was obtained is already a variable of what is to be shown")
        for part in reversed(peeled):
            if part.op == "strict" and part.args[1] is fact.proposition:
                fact = facts.by_arithmetic(part, [finite[part], fact])
            else:
                fact = (facts.generalise if part.op == "variable" else facts.discharge)(part, fact)
        inner.result = self._keep(fact, None, reason, self._scope)

    def serves(self, *values: Any, reason: str = "") -> None:
        """In a ``showing`` of something that exists: these values serve."""
        with self._step(reason or "The value given serves", ()) as scope:
            self._keep(elementary.witness(scope, self._goal, *map(_goal, values)), None, reason, scope)

    def recall(self, statement: Any) -> Lemma:
        """A hypothesis, so that it can be cited ``at`` chosen values. It adds no line to the derivation."""
        with self._step("A hypothesis", ()) as scope:
            return Lemma(scope.prove(_goal(statement)))

    def obtain(self, name: Basic, existence: Any, reason: str = "", *, by: Any = ()) -> Lemma:
        """Name what an ``Exists``, or a step that concluded one, says exists. Return what holds of it."""
        shown = existence if isinstance(existence, Lemma) else self.have(existence, reason, by=by)
        stated, x = shown.fact.proposition, variable_of(name)
        if stated.op != "not" or stated.args[0].op != "forall":
            raise InputError("only a statement that something exists can give it a name")
        denied = opened(stated.args[0], x)
        condition = denied.args[0] if denied.op == "not" else ~denied
        self._obtained.append((x, condition, shown.fact))
        self._scope = self._scope.assuming(condition).but(fixed=(*self._scope.fixed, x))
        self._lines.append(Line(self._depth, None, f"Call it {name}"))
        return Lemma(facts.assume(condition))

    def exhibit(self, existence: Basic, value: Any, reason: str = "", *, by: Any = ()) -> Lemma:
        """Show an ``Exists`` by giving a value that serves."""
        with self._step(reason, by) as scope:
            fact = elementary.witness(scope, _goal(existence), _goal(value))
            return self._keep(fact, existence, reason or f"{value} serves", scope)

    def _without_witnesses(self, fact: Fact) -> Fact | None:
        """The fact, no longer assuming anything of what was obtained. None if it speaks of such a thing."""
        for x, condition, existence in reversed(self._obtained):
            if x in variables(fact.proposition):
                return None
            if condition in fact.hypotheses:
                denial, absurd = existence.proposition.args[0], ~fact.proposition
                none = facts.by_arithmetic(
                    opened(denial, x), [facts.discharge(condition, fact), facts.assume(absurd)]
                )
                otherwise = facts.discharge(absurd, facts.generalise(x, none))
                fact = facts.by_arithmetic(fact.proposition, [otherwise, existence])
        return fact

    def _keep(self, fact: Fact, statement: Basic | None, reason: str, scope: Scope) -> Lemma:
        if statement is not None:
            cited = tuple(lemma.fact for lemma in scope.lemmas)
            self._lines.append(Line(self._depth, statement, reason, fact, cited=cited))
        self._scope = self._scope.knowing(fact)
        self._shown.append(Lemma(fact))
        return self._shown[-1]

    @contextmanager
    def _step(self, reason: str, by: Any) -> Iterator[Scope]:
        cited = _several(by)
        if strange := [
            each for each in cited if not hasattr(each, "lemma") and not hasattr(each, "definition")
        ]:
            raise InputError(f"{strange[0]!r} cannot be cited: give a claim, a step, a law or a quantity")
        opening = tuple(each.definition for each in cited if not hasattr(each, "lemma"))
        lemmas = tuple(each.lemma for each in cited if hasattr(each, "lemma"))
        try:
            yield self._scope.but(lemmas=lemmas, unfolding=opening)
        except Stuck as stuck:
            raise Unproved(reason or "A step", list(dict.fromkeys(_left(stuck)))[:5], self._lines) from None


def prove(formulas: Iterable[Basic], domain: Domain, script: Callable[[Proof], Any] | None = None) -> Proved:
    """The fact that ``statement_of(formulas, domain)`` holds, with its derivation; or ``Unproved``."""
    formulas = tuple(formulas)
    statement = statement_of(formulas, domain)
    hypotheses, conclusion = written_out(statement).args
    proof = Proof(Scope(search).assuming(hypotheses), formulas, domain)
    if script is not None:
        script(proof)
    with proof._step("The statement", ()) as scope:
        fact = facts.conjoin([scope.prove(part) for part in conclusion.args])
    closed = proof._without_witnesses(fact)
    if closed is None:
        raise InputError("a name that was obtained is already a variable of the statement")
    return Proved(converted(facts.discharge(hypotheses, closed), statement), tuple(proof._lines))


def _turned(equation: Fact) -> Fact:
    return facts.by_arithmetic(say.same(*equation.proposition.args[::-1]), [equation])


def _several(items: Any) -> list[Any]:
    single = isinstance(items, tuple) and len(items) == 3 and isinstance(items[1], str)
    return list(items) if isinstance(items, list | tuple) and not single else [items]


def _proposition(statement: Any) -> Basic:
    if isinstance(statement, tuple):
        left, relation, right = statement
        if relation == "same":
            return Same(left, right)
        return Rel(sympify(left), sympify(right), "==" if relation == "=" else relation, evaluate=False)
    if statement in (True, False) or term_of(statement).sort != TRUTH:
        raise InputError(
            f'{statement} is no proposition to prove; where SymPy decides a < b, write (a, "<", b)'
        )
    return statement


def _goal(expression: Any) -> Term:
    return written_out(term_of(expression))


def _left(stuck: Stuck) -> Iterator[str]:
    """The goal, and then the goals that the attempts on it left open."""
    local = [fact.proposition for fact in stuck.scope.assumed if fact.proposition.op == "inside"]
    where = f" (where {', '.join(str(spelled(each)) for each in local)})" if local else ""
    yield f"{spelled(stuck.goal)}{where}"
    for cause in stuck.causes:
        yield from _left(cause)
