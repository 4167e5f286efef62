"""The posterior of w given n observations: Li (1981), (1.25) to (1.27)."""

from typing import Any

from sympy import Expr, Function, Symbol, cancel, exp, powsimp, solve, sqrt
from sympy.core.function import ArgumentIndexError

from symbolic.integration.euler import normal_density
from symbolic.symbols import S, n, w


class PosteriorMean(Function):
    """``PosteriorMean(a, S)``: the mean of the density proportional to w^(a-1) exp(-w S/2) on (0, 1].

    Under the Beta(alpha, 1) prior, a = n/2 + alpha.
    """

    nargs = 2

    def fdiff(self, argindex: int = 2) -> Expr:
        if argindex != 2:
            raise ArgumentIndexError(self, argindex)
        a, s = self.args
        return mean_slope(self, a, 1, s)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        a, s = map(printer._print, self.args)
        return rf"\hat{{w}}_{{{a}}}{f'^{{{exp}}}' if exp else ''}\left({s}\right)"

    def _eval_is_positive(self) -> bool | None:
        a, s = self.args
        return True if a.is_positive and s.is_real else None


class BetaPosteriorMean(Function):
    """``BetaPosteriorMean(a, b, S)``: the same with a further factor (1 - w)^(b-1) in the density."""

    nargs = 3

    @classmethod
    def eval(cls, a: Expr, b: Expr, s: Expr) -> Expr | None:
        return PosteriorMean(a, s) if b == 1 else None

    def fdiff(self, argindex: int = 3) -> Expr:
        if argindex != 3:
            raise ArgumentIndexError(self, argindex)
        a, b, s = self.args
        return mean_slope(self, a, b, s)

    def _eval_is_positive(self) -> bool | None:
        a, b, s = self.args
        return True if a.is_positive and b.is_positive and s.is_real else None


def mean_slope(mean: Expr, a: Expr, b: Expr | int, s: Expr) -> Expr:
    """The derivative in S of a posterior mean, which is minus half the posterior variance.

    The second moment follows from integrating the derivative of w^a (1 - w)^b exp(-w S/2) over (0, 1).
    """
    return (mean**2 - mean + 2 * (a - (a + b) * mean) / s) / 2


def likelihood() -> Expr:
    """The joint density of n independent N(0, 1/w) observations whose squares add to S."""
    one = normal_density(sqrt(S), 0, 1 / w)
    return one.subs(S, 0) ** (n - 1) * one


def kernel(a: Expr) -> Expr:
    """The posterior density of w under a Beta prior, up to a constant: Li (1981), (1.31)."""
    return w ** (a - 1) * exp(-w * S / 2)


def by_parts(a: Expr, lower: Symbol, upper: Symbol) -> Expr:
    """The integral ``upper`` of ``kernel(a + 1)`` over (0, 1], from the integral ``lower`` of ``kernel(a)``.

    It integrates the derivative of ``kernel(a + 1)``, which vanishes at w = 0 for a > 0.
    """
    primitive = kernel(a + 1)
    multiplier = cancel(powsimp(primitive.diff(w) / kernel(a))).as_poly(w)
    integral = multiplier.nth(0) * lower + multiplier.nth(1) * upper
    return solve(integral - primitive.subs(w, 1), upper)[0]
