"""Formulas that choose between branches: their values in Arb, and the places where they change branch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import nextafter

from flint import arb, ctx
from sympy import Abs, And, Basic, Expr, Max, Min, Rel, postorder_traversal

from symbolic.rules.grammar import Where
from verify.interval.balls import ball, sign_of


def enclose(formula: Expr, at: Mapping[Expr, arb]) -> arb:
    """``formula`` at the balls ``at``; nan if they leave open which branch of a ``where`` is taken."""
    known = dict(at)
    for choice in _choices(formula):
        test, first, second = choice.args
        taken = _truth(test, known)
        known[choice] = arb("nan") if taken is None else ball(first if taken else second, known)
    return ball(formula, known)


def switches(formula: Expr) -> list[Expr]:
    """Expressions that change sign where ``formula`` has a kink or a jump."""
    found: list[Expr] = []
    for node in postorder_traversal(formula):
        if isinstance(node, Min | Max):
            found += [first - second for first, second in combinations(node.args, 2)]
        elif isinstance(node, Abs):
            found += node.args
        elif isinstance(node, Rel):
            found.append(node.lhs - node.rhs)
    return [each for each in dict.fromkeys(found) if each.free_symbols]


def crossings(function: Callable[[arb], arb], grid: Sequence[float]) -> Iterator[float]:
    """The double nearest to each zero at which ``function`` changes sign between points of ``grid``."""

    def value(x: float) -> arb:
        with ctx.workprec(128):
            return function(arb(x))

    signed = [(x, sign) for x in grid if (sign := sign_of(value(x)))]
    for (low, before), (high, after) in pairwise(signed):
        if before != after:
            while nextafter(low, high) != high:
                middle = (low + high) / 2
                low, high = (middle, high) if sign_of(value(middle)) == before else (low, middle)
            yield low if abs(value(low)) < abs(value(high)) else high


@lru_cache(maxsize=64)
def _choices(formula: Expr) -> list[Expr]:
    """Each ``where``, the innermost first."""
    return [node for node in postorder_traversal(formula) if isinstance(node, Where)]


def _truth(test: Basic, at: Mapping[Expr, arb]) -> bool | None:
    if isinstance(test, And):
        parts = [_truth(part, at) for part in test.args]
        return False if False in parts else None if None in parts else True
    sign = sign_of(ball(test.gts, at) - ball(test.lts, at))
    return None if sign is None else sign > 0
