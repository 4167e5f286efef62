"""A function of x as a sum of products of powers, whose coefficients are free of x."""

from functools import reduce

from sympy import Add, E, Expr, Integer, Mul, Symbol, exp, expand, expand_log, log

from verify.kernel.terms import Term
from verify.tactics.spelling import Algebra

Monomial = frozenset[tuple[Expr, Expr]]
"""Each base with its exponent. All that is exponential in x has the base E."""
Expansion = dict[Monomial, Expr]
ONE: Monomial = frozenset()


class Expander:
    def __init__(self, x: Term) -> None:
        self.algebra, self.variable = Algebra(), x
        self.x: Symbol = self.algebra.expression(x)

    def of(self, term: Term) -> Expansion:
        return self.expanded(self.algebra.expression(term))

    def expanded(self, expression: Expr) -> Expansion:
        return self._expanded(expression, set(self.algebra.depending_on(self.variable)))

    def _expanded(self, part: Expr, moving: set[Symbol]) -> Expansion:
        if moving.isdisjoint(part.free_symbols):
            return {ONE: part} if part != 0 else {}
        if part.is_Add:
            return reduce(plus, (self._expanded(arg, moving) for arg in part.args))
        if part.is_Mul:
            return reduce(times, (self._expanded(arg, moving) for arg in part.args))
        if isinstance(part, log) and (spread := expand_log(part, force=True)) != part:
            return self._expanded(spread, moving)
        base, power = (E, part.args[0]) if isinstance(part, exp) else part.as_base_exp()
        if moving.isdisjoint(base.free_symbols):
            fixed, varying = expand(power, power_base=False, power_exp=False, log=False).as_independent(
                *moving, as_Add=True
            )
            return {frozenset([(E, _tidy(varying * log(base)))]): base**fixed}
        if power.is_Integer and power > 1 and (base.is_Add or isinstance(base, log)):
            return reduce(times, [self._expanded(base, moving)] * int(power))
        if base.is_Mul:
            return reduce(times, (self._expanded(arg**power, moving) for arg in base.args))
        return {frozenset([(base, _tidy(power))]): Integer(1)}

    def term(self, expansion: Expansion) -> Term:
        return self.algebra.term(expression_of(expansion))


def _tidy(power: Expr) -> Expr:
    return expand(power, power_base=False, power_exp=False, log=False)


def expression_of(expansion: Expansion) -> Expr:
    return Add(*(c * Mul(*(base**power for base, power in monomial)) for monomial, c in expansion.items()))


def plus(first: Expansion, second: Expansion) -> Expansion:
    total = dict(first)
    for monomial, coefficient in second.items():
        total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: c for monomial, c in total.items() if c != 0}


def scaled(expansion: Expansion, factor: Expr) -> Expansion:
    return {monomial: c * factor for monomial, c in expansion.items()}


def times(first: Expansion, second: Expansion) -> Expansion:
    total: Expansion = {}
    for one, a in first.items():
        for other, b in second.items():
            powers = dict(one)
            for base, power in other:
                powers[base] = powers.get(base, 0) + power
            monomial = frozenset((base, power) for base, power in powers.items() if power != 0)
            total[monomial] = total.get(monomial, 0) + a * b
    return total


def exponent_of(monomial: Monomial, x: Symbol) -> tuple[Expr, Expr] | None:
    """(a, b) such that the monomial's exponential factor is exp(a x^2 + b x), if it is that."""
    power = dict(monomial).get(E, Integer(0))
    coefficients = {2: Integer(0), 1: Integer(0)}
    for summand in Add.make_args(power) if power != 0 else ():
        coefficient, rest = summand.as_independent(x, as_Add=False)
        if rest not in (x, x**2):
            return None
        coefficients[1 if rest == x else 2] += coefficient
    return coefficients[2], coefficients[1]
