"""Facts, and the rules of inference, which alone can make one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from itertools import pairwise
from typing import Any, NamedTuple

from verify.kernel import arithmetic, calculus, laws, theorems
from verify.kernel import notation as say
from verify.kernel.terms import (
    REAL,
    TRUTH,
    Refused,
    Term,
    bind,
    called,
    fresh,
    is_total,
    is_whole,
    make,
    opened,
    substitute,
    variables,
)


class Trust(NamedTuple):
    """What a fact takes on trust: a textbook ``theorem``, another ``claim``, or a link that is ``prose``."""

    kind: str
    name: str
    statement: Term


class Fact:
    """``proposition`` is true for all values of the variables that make the ``hypotheses`` true."""

    __slots__ = ("hypotheses", "inputs", "proposition", "rule", "trusts")
    proposition: Term
    hypotheses: frozenset[Term]
    trusts: frozenset[Trust]
    rule: str
    inputs: tuple[Any, ...]
    """What the rule was given, so that the step can be written down and taken again."""

    def __init__(self) -> None:
        raise Refused("only a rule of inference makes a fact")

    def __setattr__(self, name: str, value: object) -> None:
        raise Refused("a fact cannot be changed")


class _Step(NamedTuple):
    """What a rule concludes. It also inherits the hypotheses and trusts of each fact that it was given."""

    proposition: Term
    assumed: tuple[Term, ...] = ()
    discharged: tuple[Term, ...] = ()
    trusted: tuple[Trust, ...] = ()


RULES: dict[str, Callable[..., Fact]] = {}


def _rule(*kinds: Any) -> Callable[[Callable[..., _Step]], Callable[..., Fact]]:
    """Make a rule of inference, whose inputs have these types. ``[Term]`` is a sequence of terms."""

    def decorate(conclude: Callable[..., _Step]) -> Callable[..., Fact]:
        @wraps(conclude)
        def rule(*given: Any) -> Fact:
            inputs = tuple(tuple(each) if isinstance(each, list) else each for each in given)
            if len(inputs) != len(kinds) or not all(map(_is_of_kind, inputs, kinds)):
                raise Refused(f"the rule {conclude.__name__} was given inputs of the wrong kind")
            step = conclude(*inputs)
            if step.proposition.sort != TRUTH:
                raise Refused("a fact must be a proposition")
            flat = [item for each in inputs for item in (each if type(each) is tuple else [each])]
            used = [item for item in flat if isinstance(item, Fact)]
            fields = {
                "proposition": step.proposition,
                "hypotheses": frozenset(step.assumed).union(*(f.hypotheses for f in used))
                - {*step.discharged},
                "trusts": frozenset(step.trusted).union(*(f.trusts for f in used)),
                "rule": conclude.__name__,
                "inputs": inputs,
            }
            fact = object.__new__(Fact)
            for name, value in fields.items():
                object.__setattr__(fact, name, value)
            return fact

        RULES[conclude.__name__] = rule
        return rule

    return decorate


def _is_of_kind(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return type(value) is tuple and all(_is_of_kind(item, kind[0]) for item in value)
    return type(value) is kind and (kind is not Term or is_whole(value))


# Logic


@_rule(Term)
def assume(proposition: Term) -> _Step:
    return _Step(proposition, assumed=(proposition,))


@_rule(Term, Fact)
def discharge(hypothesis: Term, fact: Fact) -> _Step:
    return _Step(hypothesis >> fact.proposition, discharged=(hypothesis,))


@_rule(Fact, Fact)
def modus_ponens(implication: Fact, premise: Fact) -> _Step:
    if implication.proposition.op != "implies" or implication.proposition.args[0] is not premise.proposition:
        raise Refused("the premise is not what the implication needs")
    return _Step(implication.proposition.args[1])


@_rule(Fact, Fact)
def rephrase(equivalence: Fact, fact: Fact) -> _Step:
    """From either side of an equivalence to the other."""
    sides = equivalence.proposition.args
    if equivalence.proposition.op != "iff" or fact.proposition not in sides:
        raise Refused("the fact is neither side of an equivalence")
    return _Step(sides[fact.proposition is sides[0]])


@_rule([Fact])
def conjoin(parts: Sequence[Fact]) -> _Step:
    return _Step(say.each(*(part.proposition for part in parts)))


@_rule(Fact, int)
def select(conjunction: Fact, index: int) -> _Step:
    if conjunction.proposition.op != "and" or not 0 <= index < len(conjunction.proposition.args):
        raise Refused("there is no such part of a conjunction")
    return _Step(conjunction.proposition.args[index])


@_rule(Term, Fact)
def generalise(name: Term, fact: Fact) -> _Step:
    _require_arbitrary([name], fact)
    return _Step(say.forall(name, fact.proposition))


@_rule(Fact, Term)
def specialise(fact: Fact, value: Term) -> _Step:
    """From "for all x", to this x, provided that it is defined."""
    if fact.proposition.op != "forall":
        raise Refused("only a universal statement can be specialised")
    return _Step(_if_defined([value], opened(fact.proposition, value)))


@_rule(Fact, [Term], [Term])
def instantiate(fact: Fact, names: Sequence[Term], values: Sequence[Term]) -> _Step:
    """Put values for variables that no hypothesis restricts, provided that the values are defined."""
    _require_arbitrary(names, fact)
    if len(names) != len(values):
        raise Refused("each variable needs one value")
    return _Step(_if_defined(values, substitute(fact.proposition, dict(zip(names, values, strict=True)))))


def _require_arbitrary(names: Sequence[Term], fact: Fact) -> None:
    if any(name in variables(hypothesis) for name in names for hypothesis in fact.hypotheses):
        raise Refused("a variable that a hypothesis restricts is not arbitrary")


def _if_defined(values: Sequence[Term], proposition: Term) -> Term:
    conditions = [say.defined(value) for value in values if not is_total(value)]
    return say.each(*conditions) >> proposition if conditions else proposition


def _alike(first: Term, second: Term) -> Term:
    return (say.iff if first.sort == TRUTH else say.same)(first, second)


@_rule([Fact])
def transitivity(links: Sequence[Fact]) -> _Step:
    """Relate the ends of a chain, each of whose links starts with the term that the one before ended with."""
    steps = [link.proposition for link in links]
    relations = {step.op for step in steps}
    if not steps or not relations <= {"<", "<=", "=", "same"}:
        raise Refused("a chain is made of equations and inequalities")
    if any(first.args[1] is not second.args[0] for first, second in pairwise(steps)):
        raise Refused("the links of the chain do not meet")
    # One link that says its terms are defined says so of all.
    relation = next(op for op in ("<", "<=", "=", "same") if op in relations)
    return _Step(make(relation, steps[0].args[0], steps[-1].args[1]))


@_rule(Fact, Term, Term)
def replace(equation: Fact, hole: Term, template: Term) -> _Step:
    """Equals may replace each other at ``hole``. For a function, the equation holds for all its arguments."""
    body, names = equation.proposition, []
    while body.op == "forall":
        names.append(fresh(REAL, body))
        body = opened(body, names[-1])
    if body.op not in ("=", "same", "iff"):
        raise Refused("only equals may replace each other")
    sides = list(body.args)
    for name in reversed(names):
        sides = [say.function(name, side) for side in sides]
    return _Step(_alike(*(substitute(template, {hole: side}) for side in sides)))


# Definitions, arithmetic and calculus


@_rule(Term, [Term])
def unfold(term: Term, definitions: Sequence[Term]) -> _Step:
    """A term is what it becomes when these definitions are written out, wherever they stand."""
    return _Step(_alike(term, unfolded(term, frozenset(definitions))))


@lru_cache(maxsize=20_000)
def unfolded(term: Term, definitions: frozenset[Term]) -> Term:
    if not term.args or term.op == "definition":
        return term
    if term.op in ("lambda", "forall"):
        name = fresh(term.args[0].sort, term)
        return bind(term.op, name, unfolded(opened(term, name), definitions))
    args = [unfolded(arg, definitions) for arg in term.args]
    if term.op != "call" or args[0] not in definitions:
        return make(term.op, *args)
    *parameters, body = args[0].args
    return called(unfolded(body, definitions), dict(zip(parameters, args[1:], strict=True)))


@_rule(Term, [Fact])
def by_arithmetic(conclusion: Term, premises: Sequence[Fact]) -> _Step:
    """Whatever follows from the premises by propositional logic and real arithmetic."""
    if conclusion.sort != TRUTH or not arithmetic.follows(
        conclusion, [fact.proposition for fact in premises]
    ):
        raise Refused("it does not follow by arithmetic")
    return _Step(conclusion)


@_rule(Term, Term)
def differentiate(x: Term, term: Term) -> _Step:
    stated = say.derivative(x, term)
    conditions = [say.defined(term)]
    slope = calculus.differentiated(term, x, conditions)
    return _Step(say.each(*conditions, say.defined(slope)) >> say.equal(stated, slope))


@_rule(Term, Term, Term, [Term])
def pass_to_the_limit(approach: Term, x: Term, term: Term, kept: Sequence[Term]) -> _Step:
    stated = say.limit(approach, x, term)
    conditions = [say.defined(approach)]
    value = calculus.in_the_limit(term, x, approach, frozenset(kept), conditions)
    return _Step(say.each(*conditions, say.defined(value)) >> say.equal(stated, value))


# What is taken as known


@_rule(str, int)
def law(name: str, size: int) -> _Step:
    """A law of elementary calculus. Some come in several sizes, such as linearity in so many terms."""
    return _Step(laws.stated(name, size))


@_rule(str)
def theorem(name: str) -> _Step:
    if name not in theorems.THEOREMS:
        raise Refused(f"there is no textbook theorem named {name!r}")
    statement = theorems.THEOREMS[name].statement
    return _Step(statement, trusted=(Trust("theorem", name, statement),))


@_rule(str, Term)
def claimed(id: str, statement: Term) -> _Step:
    """Another claim. Whoever reads the trusts must see that this very statement is proved under that id."""
    return _Step(statement, trusted=(Trust("claim", id, statement),))


@_rule(str, Term)
def argued(reason: str, statement: Term) -> _Step:
    """A link that is only prose. Nothing that trusts it is proved."""
    return _Step(statement, trusted=(Trust("prose", reason, statement),))
