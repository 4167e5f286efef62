"""The posterior of w given n observations: Li (1981), (1.25) to (1.27)."""

from typing import Any

from sympy import Expr, Function
from sympy.core.function import ArgumentIndexError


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
