"""A rule with symbols in it, split into cases in each of which it is one smooth formula."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import sympy
from sympy import Basic, Expr

from symbolic.rules.constants import applied, is_constant
from symbolic.rules.functions import ANALYTIC, KINKED, POSTERIOR_MEANS, Where
from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.certify.general.regions import Condition, Region, atoms_in, factored, ratio
from verify.interval.limits import Unresolved

_MOST_CASES = 64
_INEQUALITIES = (sympy.Lt, sympy.Le, sympy.Gt, sympy.Ge)  # an equation would make a case of one point


class Case(NamedTuple):
    conditions: tuple[Condition, ...]
    formulas: tuple[Expr, ...]

    @property
    def interior(self) -> tuple[Condition, ...]:
        """Conditions that hold only on open sets of S."""
        return tuple(_with_edge(each, False) for each in self.conditions)


def cases(rules: Sequence[Basic], region: Region, side: int = 0) -> list[Case]:
    """The formulas of the rules at S; or with ``side`` -1 or 1, of their limits from below or above."""
    found = [Case((), ())]
    for rule in rules:
        found = [
            Case(conditions, (*case.formulas, *part.formulas))
            for case in found
            for part in _split(rule, region, side)
            for conditions in [tuple(dict.fromkeys((*case.conditions, *part.conditions)))]
            if not (case.conditions and part.conditions) or region.allows(*conditions)
        ]
        if len(found) > _MOST_CASES:
            raise Unresolved(f"the rules have more than {_MOST_CASES} cases")
    return found


def _split(node: Basic, region: Region, side: int) -> list[Case]:
    if not node.has(Where, *KINKED):
        return [Case((), (node,))]
    found = []
    if isinstance(node, Where):
        for conditions, branch in _branches(node, region, side):
            found += [Case((*conditions, *c.conditions), c.formulas) for c in _split(branch, region, side)]
    for conditions, values in cases(node.args, region, side) if not isinstance(node, Where) else ():
        if node.func not in KINKED:
            found.append(Case(conditions, (applied(node.func, *values),)))
            continue
        values = (values[0], -values[0]) if node.func is sympy.Abs else values
        relation = "<" if node.func is sympy.Min else ">"
        for i, value in enumerate(values):
            best = (Condition(value - v, relation + "=" * (j > i)) for j, v in enumerate(values) if j != i)
            found.append(Case((*conditions, *best), (value,)))
    return [case for case in found if region.allows(*case.conditions)]


def _branches(node: Where, region: Region, side: int) -> Iterator[tuple[tuple[Condition, ...], Expr]]:
    test, first, second = node.args
    comparisons = test.args if isinstance(test, sympy.And) else (test,)
    if not all(isinstance(each, _INEQUALITIES) and not each.has(Where, *KINKED) for each in comparisons):
        raise Unresolved("the test of a where is not a plain comparison")
    conditions = [_from_side(Condition.of(each), region, side) for each in comparisons]
    yield tuple(conditions), first
    for i, condition in enumerate(conditions):
        yield (*conditions[:i], condition.negated()), second


def _from_side(condition: Condition, region: Region, side: int) -> Condition:
    """The condition as it is just to one side of S."""
    if not side or not condition.expression.has(S):
        return condition
    top, bottom = ratio(condition.expression).numer, ratio(condition.expression).denom
    if top.degree(0) > 1 or len(bottom) > 1 or any(a != S and a.has(S) for a in top.ring.symbols):
        raise Unresolved(f"the test {condition} is not linear in S")
    slope = region.sign(top.as_expr().diff(S) / bottom.as_expr().xreplace({S: sympy.S.One}))
    return _with_edge(condition, condition.allows(slope * side)) if slope else condition


def _with_edge(condition: Condition, included: bool) -> Condition:
    if not condition.expression.has(S) or condition.relation[0] not in "<>":
        return condition
    return Condition(condition.expression, condition.relation[0] + "=" * included)


class Need(NamedTuple):
    """Wherever ``conditions`` hold, the rule is defined only if ``required`` does."""

    conditions: tuple[Condition, ...]
    required: Condition

    @property
    def smoothly(self) -> tuple[Condition, ...]:
        """If these cannot hold together, the formula is analytic up to the edges of its case."""
        edges = (_with_edge(each, True) for each in self.conditions)
        return *edges, _with_edge(self.required, False).negated()


def needs(node: Basic, region: Region) -> Iterator[Need]:
    """What the divisors, roots, logarithms and priors in a rule ask for, the innermost first."""
    if isinstance(node, Where):
        yield from needs(node.args[0], region)
        for conditions, branch in _branches(node, region, 0):
            yield from (Need((*conditions, *c), required) for c, required in needs(branch, region))
        return
    for argument in node.args:
        yield from needs(argument, region)
    asked: list[tuple[Basic, str]] = []
    if node.is_Pow and not (node.exp.is_Integer and node.exp >= 0) and node.base != S:
        if not node.exp.is_Rational and any(
            region.allows(*case.conditions, Condition(case.formulas[0], "<="))
            for case in cases([node.base], region)
        ):
            raise Unresolved(f"the base of {spelled(node)} is not shown to be positive")
        asked = [(node.base, "!=" if node.exp.is_Integer else ">=" if node.exp.is_positive else ">")]
    elif node.func in POSTERIOR_MEANS:
        asked = [(shape, ">") for shape in node.args[:-1]]
    elif node.func in ANALYTIC and ANALYTIC[node.func].needs_positive:
        asked = [(node.args[0], ">")]
    for argument, relation in asked:
        for conditions, (value,) in cases([argument], region):
            yield Need(conditions, Condition(value, relation))


def edges(conditions: Sequence[Condition]) -> list[Expr]:
    """Values of S, among which are all at which one of the conditions can change."""
    found = []
    for condition in conditions:
        for factor, _ in factored(condition.expression)[1]:
            if factor.has(S) and factor != S:
                if (slope := factor.diff(S)).has(S):
                    raise Unresolved(f"the edge {condition} is not linear in S")
                found.append(sympy.cancel(S - factor / slope))
    return list(dict.fromkeys(found))


def turning_points(conditions: Sequence[Condition]) -> Iterator[Expr]:
    """Functions of the names, near whose zeros the set of S that meets the conditions may appear."""
    factors = [f for each in conditions for f, _ in factored(each.expression)[1]]
    polynomials = [
        sympy.Poly(f, S)
        for f in dict.fromkeys(factors)
        if all(atom.is_Symbol or is_constant(atom) for atom in atoms_in(f)) and f != S
    ]
    yield from (end for each in polynomials for end in (each.LC(), each.TC()))
    small = [each for each in polynomials if 1 <= each.degree() <= 4]
    with suppress(sympy.PolynomialError):
        for i, polynomial in enumerate(small):
            yield from (polynomial.resultant(other).as_expr() for other in small[:i])
            yield polynomial.discriminant().as_expr()
