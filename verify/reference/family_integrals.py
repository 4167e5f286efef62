"""mpmath values of a family's marginal density and Bayes rule, from its two declared laws."""

from collections.abc import Callable, Mapping
from functools import cache

from mpmath import mp, mpf
from sympy import Expr, Interval, Symbol, lambdify

from symbolic.families.family import Family
from symbolic.symbols import theta, x
from verify.reference.normal_means import positive_integral

_MOST_EXTRA_BITS = 100_000


def integral(function: Callable[[mpf], mpf], low: mpf, high: mpf) -> mpf:
    """The integral over (low, high) of a function that may be singular at the ends, or sharply peaked."""
    if low == -mp.inf:
        end = min(high, mpf(0))
        rest = integral(function, end, high) if end < high else 0
        return integral(lambda t: function(-t), -end, mp.inf) + rest

    def stretched(u: mpf) -> mpf:
        # The distance to an end is u or 1/u, and must not be rounded away when the end is added to it.
        with mp.extraprec(min(abs(mp.mag(u)), _MOST_EXTRA_BITS) if low or high < mp.inf else 0):
            if high == mp.inf:
                return function(low + u)
            return function(low + (high - low) * u / (1 + u)) * (high - low) / (1 + u) ** 2

    def highest(points: list[mpf]) -> mpf:
        return max(points, key=lambda u: abs(stretched(u)) * u)

    rough = highest([mpf(4) ** k for k in range(-12, 13)])
    peak = highest([rough * mpf(2) ** (mpf(k) / 4) for k in range(-8, 9)])
    return positive_integral(stretched, peak, mpf(1) / 2) if stretched(peak) else mpf(0)


@cache
def _compiled(expression: Expr, symbols: tuple[Symbol, ...]) -> Callable[..., mpf]:
    return lambdify(symbols, expression, "mpmath")


class Definitions:
    """A family at given values of its constants, which are taken by name.

    >>> from symbolic.examples import POISSON_GAMMA
    >>> mp.nstr(Definitions(POISSON_GAMMA, {"alpha_0": 2}).bayes_rule(3, mpf(1) / 4), 10)
    '1.25'
    """

    def __init__(self, family: Family, values: Mapping[str, mpf]) -> None:
        self.family = family
        self.constants = [mp.convert(values[symbol.name]) for symbol in family.constants]

    def _function(self, expression: Expr, *symbols: Symbol) -> Callable[..., mpf]:
        compiled = _compiled(expression, (*symbols, *self.family.constants))
        return lambda *values: compiled(*values, *self.constants)

    def _ends(self, support: Interval, at_x: mpf, w: mpf) -> list[mpf]:
        return [mpf(self._function(end, x, self.family.w)(at_x, w)) for end in support.args[:2]]

    def _posterior_integral(self, power: int, at_x: mpf, w: mpf) -> mpf:
        family, at_x = self.family, mpf(at_x)
        joint = self._function(family.joint, theta, x, family.w)
        ends = self._ends(family.posterior_support, at_x, w)
        return integral(lambda t: t**power * joint(t, at_x, w), *ends)

    def marginal(self, at_x: mpf, w: mpf) -> mpf:
        """The integral of f(x|theta) g(theta|w)."""
        return self._posterior_integral(0, at_x, w)

    def bayes_rule(self, at_x: mpf, w: mpf) -> mpf:
        """(2.10)."""
        return self._posterior_integral(1, at_x, w) / self.marginal(at_x, w)
