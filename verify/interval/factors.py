"""Factoring an expression in S, with its exponentials, roots and logarithms as further variables.

This is what finds that two rules are equal, that a zero is double, or that a difference is a
positive, exponentially small factor times something plain.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, lcm
from operator import mul

import sympy
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Add, Expr, Mul, Rational

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S

# Powers of one thing are powers of one variable only if the degree stays below this.
_MAX_DEGREE = 64

_Ratio = tuple[fmpq_mpoly, fmpq_mpoly]


@lru_cache(maxsize=1024)
def factors(expression: Expr) -> tuple[tuple[Expr, int], ...]:
    """Factors and powers whose product has the sign of ``expression``. Positive ones are left out.

    >>> factors((S**2 - 1) * sympy.exp(-S) / (2 - S))
    ((-1, 1), (S - 1, 1), (S - 2, -1))
    """
    ring = _Ring(expression)
    above, below = ring.ratio(expression)
    if above.is_zero():
        return ((sympy.S.Zero, 1),)
    found, negative = [], False
    for polynomial, direction in ((above, 1), (below, -1)):
        content, parts = polynomial.factor()
        negative ^= content < 0
        signed = _sparse([(p, int(k)) for p, k in parts if not ring.is_positive(p)])
        found += [(ring.expression(p), direction * k) for p, k in signed]
    return ((sympy.S.NegativeOne, 1),) * negative + tuple(found)


def _sparse(parts: list[tuple[fmpq_mpoly, int]]) -> list[tuple[fmpq_mpoly, int]]:
    """The factors, or their product if that has far fewer terms, as 1 - x^21 has beside its factors."""
    if len(parts) > 1 and all(k == 1 for _, k in parts):
        whole = reduce(mul, (p for p, _ in parts))
        if sum(degree > 0 for degree in whole.degrees()) > 1 and any(
            len(p) > 2 * len(whole) for p, _ in parts
        ):
            return [(whole, 1)]
    return parts


def _is_multiplied_out(node: Expr) -> bool:
    """Whether ``node`` is a whole power to expand. A high power of a positive sum stays as it is."""
    if not (node.is_Pow and node.exp.is_Integer):
        return False
    return abs(node.exp.p) <= _MAX_DEGREE or not (node.base.is_Add and node.base.is_positive)


def _as_powers(node: Expr) -> list[tuple[Expr, Rational]] | None:
    """``node`` as a product of rational powers of positive things, if it is an exponential or a power."""
    if isinstance(node, sympy.tanh):
        argument = 2 * node.args[0]
    elif isinstance(node, sympy.exp):
        argument = node.args[0]
    elif node.is_Pow and not node.exp.is_Rational:
        argument = node.exp * sympy.log(node.base)
    elif node.is_Pow:
        return [(node.base, node.exp)]
    else:
        return [(S, sympy.S.One)] if node == S else None
    terms = (term.as_coeff_Mul() for term in Add.make_args(sympy.expand_mul(argument)))
    return [(sympy.exp(rest, evaluate=False), coefficient) for coefficient, rest in terms]


class _Ring:
    """Polynomials in the parts of one expression."""

    def __init__(self, expression: Expr) -> None:
        self.exponents: dict[Expr, set[Rational]] = {S: {sympy.S.One}}
        self.others: set[Expr] = set()
        self.gather(expression)
        # Each (base, exponent) is a whole power of the variable base^unit.
        self.units: dict[tuple[Expr, Rational], Rational] = {}
        for base, exponents in self.exponents.items():
            unit = Fraction(gcd(*(e.p for e in exponents)), lcm(*(e.q for e in exponents)))
            shared = max(map(abs, exponents)) <= _MAX_DEGREE * unit
            self.units |= {(base, e): Rational(unit) if shared else abs(e) for e in exponents}
        keys = {(base, unit) for (base, _), unit in self.units.items()} | {(o, None) for o in self.others}
        self.keys = sorted(keys, key=lambda key: (sympy.default_sort_key(key[0]), key[1] or 0))
        self.context = fmpq_mpoly_ctx.get(("x", len(self.keys)))
        self.variables = dict(zip(self.keys, self.context.gens(), strict=True))
        self.one = self.context.constant(1)

    def gather(self, node: Expr) -> None:
        if node.is_Add or node.is_Mul or _is_multiplied_out(node):
            for argument in node.args:
                self.gather(argument)
        elif (powers := _as_powers(node)) is not None:
            for base, exponent in powers:
                self.exponents.setdefault(base, set()).add(exponent)
        elif not node.is_Rational:
            self.others.add(node)
            if isinstance(node, PosteriorMean):
                self.gather(node.args[0])

    def ratio(self, node: Expr) -> _Ratio:
        if node.is_Rational:
            return self.one * fmpq(node.p, node.q), self.one
        if node.is_Add or node.is_Mul:
            above, below = self.ratio(node.args[0])
            for top, bottom in map(self.ratio, node.args[1:]):
                above, below = (above * bottom + top * below if node.is_Add else above * top), below * bottom
                common = above.gcd(below)
                above, below = above / common, below / common
            return above, below
        if _is_multiplied_out(node):
            above, below = self.ratio(node.base)[:: 1 if node.exp > 0 else -1]
            return above ** abs(int(node.exp)), below ** abs(int(node.exp))
        if (powers := _as_powers(node)) is not None:
            above = below = self.one
            for base, exponent in powers:
                unit = self.units[base, exponent]
                degree = int(exponent / unit)
                above *= self.variables[base, unit] ** max(degree, 0)
                below *= self.variables[base, unit] ** max(-degree, 0)
            return (above - below, above + below) if isinstance(node, sympy.tanh) else (above, below)
        if isinstance(node, PosteriorMean):
            # The variable is f = a - S mean/2, of Li (1981), (1.44): positive, and tiny for large S.
            above, below = self.ratio(node.args[0])
            return 2 * (above - below * self.variables[node, None]), below * self.ratio(S)[0]
        return self.variables[node, None], self.one

    def is_positive(self, polynomial: fmpq_mpoly) -> bool:
        signless = (
            degree and unit is None and not isinstance(base, PosteriorMean)
            for (base, unit), degree in zip(self.keys, polynomial.degrees(), strict=True)
        )
        return all(c > 0 for c in polynomial.coeffs()) and not any(signless)

    def expression(self, polynomial: fmpq_mpoly) -> Expr:
        """The polynomial over its top degree in each steep variable: what decays is easier to bound."""
        shifts = [
            int(top) if unit and (isinstance(base, sympy.exp) or (base.is_Add and unit > _MAX_DEGREE)) else 0
            for (base, unit), top in zip(self.keys, polynomial.degrees(), strict=True)
        ]

        def power(key: tuple[Expr, Rational | None], k: int) -> Expr:
            base, unit = key
            if unit is None:
                return (base.args[0] - S * base / 2 if isinstance(base, PosteriorMean) else base) ** k
            return sympy.exp(base.args[0] * unit * k) if isinstance(base, sympy.exp) else base ** (unit * k)

        return Add(
            *(
                Mul(
                    Rational(int(c.p), int(c.q)),
                    *(
                        power(key, int(k) - s)
                        for key, k, s in zip(self.keys, degrees, shifts, strict=True)
                        if k != s
                    ),
                )
                for degrees, c in polynomial.terms()
            )
        )
