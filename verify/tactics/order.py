"""Proving a relation between integrals from the same relation between their integrands."""

from __future__ import annotations

from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

from sympy import Expr, Integer, cancel

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, make, number, opened, variables
from verify.tactics.integration import finite_integrals, is_finite, linearity
from verify.tactics.likeness import atoms, fingerprint
from verify.tactics.monomials import Expander
from verify.tactics.scope import Scope, Stuck
from verify.tactics.spelling import Algebra

if TYPE_CHECKING:
    from verify.tactics.search import Evidence


def compare(evidence: Evidence, goal: Term) -> Fact | None:
    """For a goal that is linear in integrals: first as it stands, then with their values put in."""
    if goal.op == "not" and goal.args[0].op == "<" and any(each.op == "integral" for each in atoms(goal)):
        denied = goal.args[0]  # which would make both sides finite
        reverse = evidence.scope.assuming(denied).prove(denied.args[1] <= denied.args[0])
        return evidence.scope.by_arithmetic(goal, [facts.discharge(denied, reverse)])
    if goal.op not in ("=", "same", "<", "<="):
        return None
    left, right = goal.args
    scope = evidence.scope.knowing(*(fact for fact in evidence.all() if fact not in evidence.scope.known))
    failure = None
    lefts, rights = (
        list(dict.fromkeys(_resolved(scope, evidence.simplified(side, steps)) for steps in (0, 1, 99)))
        for side in (left, right)
    )
    pairs = sorted(product(lefts, rights), key=lambda pair: lefts.index(pair[0]) + rights.index(pair[1]))
    alike = [pair for pair in pairs if not _measures(pair[0]).isdisjoint(_measures(pair[1]))]
    for sides in dict.fromkeys([*alike, pairs[0], pairs[-1]]):
        mark = ("compare", goal.op, fingerprint(sides[1] - sides[0]))
        if mark not in scope.barred:
            try:
                if shown := _under_the_mean(scope.barring(mark), goal.op, *sides):
                    evidence.add(shown)
                    if found := evidence.conclude(goal) or (evidence.evaluate() and evidence.conclude(goal)):
                        return found
            except Stuck as stuck:
                failure = failure or stuck
    if failure:
        raise failure
    return None


def _measures(term: Term) -> set[str]:
    return {fingerprint(atom.args[0]) for atom in atoms(term) if atom.op == "integral"}


def is_abstract(goal: Term) -> bool:
    """Whether it relates two integrals under one measure, each of a function that is not known."""
    measures = [
        fingerprint(atom.args[0])
        for atom in atoms(goal)
        if atom.op == "integral" and any(">" in name.sort for name in variables(atom.args[1]))
    ]
    return len(set(measures)) < len(measures)


def _resolved(scope: Scope, term: Term) -> Term:
    """The term with the branch chosen wherever a choice between integrals is plain."""
    if term.op == "if":
        for test, branch in ((term.args[0], term.args[1]), (~term.args[0], term.args[2])):
            if scope.by_arithmetic(test):
                return _resolved(scope, branch)
    if term.op in ("add", "mul", "strict"):
        return make(term.op, *(_resolved(scope, arg) if arg.sort == "R" else arg for arg in term.args))
    return term


def _under_the_mean(scope: Scope, relation: str, left: Term, right: Term) -> list[Fact]:
    view = Algebra()
    difference = view.expression(right) - view.expression(left)
    symbols = [s for s, term in view.terms.items() if term.op == "integral" and difference.has(s)]
    linear = [s for s in symbols if not difference.diff(s).has(s)]
    failure = None
    for mark in dict.fromkeys(fingerprint(view.terms[s].args[0]) for s in linear):
        chosen = [s for s in linear if fingerprint(view.terms[s].args[0]) == mark]
        # An integral that multiplies another is a coefficient.
        chosen = [s for i, s in enumerate(chosen) if not any(difference.diff(s).has(t) for t in chosen[:i])]
        measure = view.terms[chosen[0]].args[0]
        terms = [(difference.diff(s), make("integral", measure, view.terms[s].args[1])) for s in chosen]
        constant = difference.xreplace(dict.fromkeys(chosen, Integer(0)))
        unbounded = measure.op in ("lebesgue", "counting") and any(end.op != "end" for end in measure.args)
        others = [view.terms[s] for s in symbols if constant.has(s)]
        if (constant != 0 and unbounded) or not all(is_finite(scope, other) for other in others):
            continue
        try:
            return _linear(scope, relation, view, terms, constant)
        except Stuck as stuck:
            failure = failure or stuck
    if failure:
        raise failure
    return []


def _linear(
    scope: Scope, relation: str, view: Algebra, terms: list[tuple[Expr, Term]], constant: Expr
) -> list[Fact]:
    """Facts from which ``0 relation constant + sum of coefficient * integral`` follows."""
    measure = terms[0][1].args[0]
    x = scope.new_variable(say.total(*(t for _, t in terms), *view.terms.values()))
    if constant != 0:
        terms = [*terms, (constant, say.integral(measure, x, 1))]
    doubtful = [(c, t) for c, t in terms if not _finite(scope, t)]
    finite = [(c, t) for c, t in terms if (c, t) not in doubtful]

    def combined(
        parts: list[tuple[Expr, Term]], factor: Expr | int = 1
    ) -> tuple[Term, list[tuple[Term, Term]]]:
        weighted = [(view.term(c * factor), t) for c, t in parts]
        return say.integral(measure, x, say.total(*(c * opened(t.args[1], x) for c, t in weighted))), weighted

    zero = say.integral(measure, x, number(0))
    shown = [linearity(scope, zero, [])]
    if not doubtful:
        whole, weighted = combined(finite)
        shown.append(linearity(scope, whole, weighted))
        scope = scope.knowing(*shown)
        if relation == "<":
            if measure.op == "lebesgue":
                scope = scope.knowing(
                    scope.law("intervals have length", low=measure.args[0], high=measure.args[1])
                )
            return [*shown, scope.law("positive integrand", M=measure, f=whole.args[1])]
        if relation == "<=":
            return [*shown, scope.law("order", M=measure, f=zero.args[1], g=whole.args[1])]
        return [*shown, scope.law("linearity", 0, M=measure, g=whole.args[1])]
    (coefficient, unknown), others = doubtful[0], doubtful[1:]
    if relation in ("=", "same") and len(others) == 1:
        return _finite_together(scope, x, unknown, view.term(-others[0][0] / coefficient), others[0][1])
    bound, weighted = combined(finite, -1 / coefficient)
    if relation in ("=", "same") and not others:
        return [linearity(scope, unknown, weighted)]
    shown.append(linearity(scope, bound, weighted))
    scope = scope.knowing(*shown)
    if not others and scope.by_arithmetic(view.term(coefficient) < 0):
        # It is to be below something finite, so it is finite if it is nonnegative.
        shown.append(scope.law("domination", M=measure, f=zero.args[1], g=unknown.args[1], h=bound.args[1]))
        if relation == "<":
            shown += _linear(scope.knowing(*shown), relation, view, terms, 0 * constant)
        return shown
    raise Stuck(say.defined(doubtful[-1][1]), scope)


def _finite_together(scope: Scope, x: Term, first: Term, factor: Term, second: Term) -> list[Fact]:
    """Neither is known to be finite, but the first is a multiple of the second, plus something that is."""
    measure, multiple = first.args[0], factor * opened(second.args[1], x)
    shown = [scope.law("constant factor", M=measure, c=factor, f=second.args[1])]
    difference = opened(first.args[1], x) - multiple
    if fingerprint(1 + difference) != fingerprint(number(1)):
        view = Expander(x)
        rest = {m: c for m, c in view.of(difference).items() if cancel(c) != 0}
        summand = say.integral(measure, x, view.term(rest))
        plain = not any(x in variables(atom) for atom in atoms(opened(summand.args[1], x)))
        if (plain or finite_integrals(scope, measure)) and (
            finite := scope.but(lemmas=()).attempt(say.defined(summand))
        ):
            scope = scope.knowing(finite)
            shown.append(
                scope.law("integrable summand", M=measure, f=say.function(x, multiple), g=summand.args[1])
            )
    agreeing = shown[-1].proposition.args[0].args[1]
    return [*shown, scope.law("integrands agree", M=measure, f=first.args[1], g=agreeing)]


def _finite(scope: Scope, integral: Term) -> bool:
    if is_finite(scope, integral):
        return True
    with suppress(Stuck):
        return integral.args[1].args[1].op == "number" and bool(scope.prove(say.defined(integral)))
    return False
