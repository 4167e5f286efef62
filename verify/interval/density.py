"""What the quadrature needs to know of a weight function, as a density in u = log S.

A density holds a *band* of nearby parameters. Its bounds hold for the whole band, so that one plan of
quadrature serves every parameter in it.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from flint import acb, arb, ctx, fmpq

from verify.interval.monomials import Monomial


def as_ball(number: Fraction) -> arb:
    return arb(fmpq(number.numerator, number.denominator))


class Density:
    """The mean of a function of S, where S has ``degrees`` degrees of freedom."""

    def __init__(self, degrees: int, band: Sequence[Fraction]) -> None:
        self.degrees, self.band = degrees, band
        self.bits = ctx.prec
        """The accuracy to which ``sums`` need take a series. Its error is inside the ball in any case."""
        self.b = arb(degrees) / 2
        self.log_gamma = self.b.lgamma()
        self.least, self.most = as_ball(band[0]), as_ball(band[-1])

    @cached_property
    def width(self) -> arb:
        """About the width in u of the density's peak, or less. It only steers the effort."""
        return 1 / (self.b + self.most + 1).sqrt()

    @staticmethod
    def shares_band(degrees: int, first: float, last: float, following: float) -> bool:
        """Whether ``following`` should join the band from ``first`` to ``last``."""
        raise NotImplementedError

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        """Bound the logarithm of the density's size for Re u in [low, high] and |Im u| <= height."""
        raise NotImplementedError

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        """(log c, m) such that the density is at most c m(x), with x = S on the right, or 1/S."""
        raise NotImplementedError

    def floor(self) -> Monomial:
        """An order of growth that the first parameter's density reaches as S tends to infinity."""
        raise NotImplementedError

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        """For each parameter, the sum of weight times density times integrand over the nodes in u."""
        raise NotImplementedError

    def size(self, value: arb | acb) -> arb:
        """Bound the integrand, given the function's value."""
        return value.abs_upper()

    def change(self, value: arb, shift: arb) -> arb:
        """Bound how far the integrand moves when the function's value moves by at most ``shift``."""
        return shift

    def majorants(self, coefficient: arb, monomial: Monomial) -> list[tuple[arb, Monomial]]:
        """Terms whose sum bounds the integrand, given one that bounds the function."""
        return [(coefficient, monomial)]
