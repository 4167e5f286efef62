"""Laws that are Poisson mixtures, and the compound risk of normal means as one integral against them.

Given an index J that is Poisson with mean L/2, where L = |theta|^2, the sum of squares is chi-square on
n + 2J degrees of freedom. With k = 1 - phi, the loss k^2 |X|^2 - 2k X.theta + L therefore has the mean
L + E[(n + 2J) k^2 - 2L k], in which the law of the statistic has n + 2 degrees in place of n. This
holds whether the variance is known or not, and needs no smoothness.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from operator import mul
from typing import Any, ClassVar

from flint import acb, arb, arb_poly, ctx

from verify.interval.density import Density, as_ball
from verify.interval.monomials import Monomial
from verify.interval.pieces import PiecewiseRule
from verify.interval.power_sums import moments
from verify.interval.quadrature import means

_MAX_INDEX, _MANY_BITS = 1500, 600  # past either, a special function is quicker than its series
_LARGE = 1000  # past this L, the loss is arranged so that terms of that size need not cancel


def root(square: arb) -> arb:
    return square.nonnegative_part().sqrt()


class Mixture(Density):
    """A density base(u) exp(-L/2) K(L y(u)), where K(z) sums z^j / (divisor(1) ... divisor(j))."""

    @staticmethod
    def shares_band(degrees: int, first: float, last: float, following: float) -> bool:
        return sqrt(following) - sqrt(first) <= (12 if following < _LARGE else 2) and following < 1e20

    def terms(self, nodes: list[arb]) -> tuple[list[arb], list[arb]]:
        """The base and y at each node."""
        raise NotImplementedError

    def divisor(self, k: int) -> arb:
        """It is positive, and increases with k."""
        raise NotImplementedError

    def index(self, z: arb) -> arb:
        """About where the terms of K(z) peak."""
        raise NotImplementedError

    def series(self, z: arb) -> arb:
        """K(z), as a special function."""
        raise NotImplementedError

    def indexed_series(self, z: arb) -> arb:
        """z K'(z), in which each term is multiplied by its index."""
        raise NotImplementedError

    def log_weight(self, high: arb) -> arb:
        """Bound log of (degrees + 2J) / (degrees + the largest L) for Re u <= high, where J is the mean
        index of the series that ``log_sup`` bounds."""
        raise NotImplementedError

    def weight_tail(self, right: bool) -> tuple[arb, Monomial]:
        """The same in a tail, in the form of ``tail``."""
        raise NotImplementedError

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        bases, ys = self.terms(nodes)
        loads = list(map(mul, bases, map(mul, weights, values)))
        return [total for (total,) in self.mixed([loads], ys, by_index=False)]

    def mixed(self, rows: list[list[arb]], ys: list[arb], by_index: bool) -> list[list[arb]]:
        """For each L, exp(-L/2) times each row's sum against K(L y). If ``by_index``, a last entry has the
        first row's sum with each term of K multiplied by its index."""
        band, reach = [as_ball(point) for point in self.band], self.most * max(y.upper() for y in ys)
        if not self.index(reach) < _MAX_INDEX or (ctx.prec > _MANY_BITS and len(band) < 10):
            found = [self.by_function(rows, ys, point, by_index) for point in band]
        elif len(band) > 2:
            polynomials = self.in_the_parameter(rows, ys, reach, by_index)
            found = [[polynomial(point) for polynomial in polynomials] for point in band]
        else:
            factors, rest = self.coefficients(reach)
            series = arb_poly(factors) + arb(0, rest)
            indexed = arb_poly(factors).derivative().left_shift(1) + arb(0, rest)
            found = []
            for point in band:
                zs = [point * y for y in ys]
                mixing = list(map(series, zs))
                found.append([sum(map(mul, row, mixing)) for row in rows])
                found[-1] += [sum(map(mul, rows[0], map(indexed, zs)))] if by_index else []
        fronts = ((-point / 2).exp() for point in band)
        return [[front * total for total in totals] for front, totals in zip(fronts, found, strict=True)]

    def coefficients(self, reach: arb) -> tuple[list[arb], arb]:
        """The first coefficients of K, and for z <= ``reach`` a bound on the other terms times their indices.

        Once the terms more than halve, those from the j-th on, so weighted, sum to under 2 (j + 1) times it.
        The bound is absolute, as K is at least 1.
        """
        factors, term, negligible = [arb(1)], arb(1), arb((1, -self.bits))
        while True:
            step = self.divisor(len(factors))
            term *= reach / step
            if term < negligible and 2 * reach < step:
                return factors, 2 * (len(factors) + 1) * term
            factors.append(factors[-1] / step)

    def in_the_parameter(
        self, rows: list[list[arb]], ys: list[arb], reach: arb, by_index: bool
    ) -> list[arb_poly]:
        factors, rest = self.coefficients(reach)
        series = [arb_poly(list(map(mul, row, factors))) for row in moments(rows, ys, len(factors))]
        errors = [arb(0, rest * sum(map(abs, row))) for row in rows]
        indexed = [series[0].derivative().left_shift(1) + errors[0]] if by_index else []
        return [*(each + error for each, error in zip(series, errors, strict=True)), *indexed]

    def by_function(self, rows: list[list[arb]], ys: list[arb], point: arb, by_index: bool) -> list[arb]:
        mixing = [self.series(point * y) for y in ys]
        found = [sum(map(mul, row, mixing)) for row in rows]
        if by_index:
            found.append(sum(map(mul, rows[0], (self.indexed_series(point * y) for y in ys))))
        return found


class _Loss(Mixture):
    """The mean of the loss, less L; or if ``centred``, less n. It is mixed into a law on n + 2 degrees."""

    centred: ClassVar[bool]

    def parts(self, phi: Any) -> tuple[Any, Any]:
        """The coefficients of n + 2J and of 2L. At phi = 0 the loss has the mean n."""
        if self.centred:
            return phi * (phi - 2), phi
        return (1 - phi) * (1 - phi), phi - 1

    def size(self, value: arb | acb) -> arb:
        first = (value if self.centred else value - 1).abs_upper()
        return (self.degrees + self.most) * first * (first + 2 * self.centred) + 2 * self.most * first

    def change(self, value: arb, shift: arb) -> arb:
        slope = 2 * (self.degrees + self.most) * (abs(1 - value) + shift) + 2 * self.most
        return (slope * shift).abs_upper()

    def majorants(self, coefficient: arb, monomial: Monomial) -> list[tuple[arb, Monomial]]:
        if not monomial.parts:
            return [(self.size(coefficient), monomial)]
        scale, size = self.degrees + self.most, coefficient.abs_upper()
        terms = [(scale * size * size, monomial**2), (4 * scale * size, monomial)]
        return terms if self.centred else [*terms, (3 * scale, Monomial())]

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        return super().log_sup(low, high, height) + self.log_weight(high)

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        (first, decay), (second, weight) = super().tail(right), self.weight_tail(right)
        return first + second, decay * weight

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        bases, ys = self.terms(nodes)
        weights = list(map(mul, weights, bases))
        rows = [list(map(mul, weights, part)) for part in zip(*map(self.parts, values), strict=True)]
        n, band = self.degrees - 2, map(as_ball, self.band)
        return [
            n * squares + 2 * (indexed + point * cross)
            for point, (squares, cross, indexed) in zip(
                band, self.mixed(rows, ys, by_index=True), strict=True
            )
        ]


def loss_law(law: type[Mixture], centred: bool) -> type[Density]:
    return type("Loss", (_Loss, law), {"centred": centred})


def compound_risks(
    rule: PiecewiseRule, law: type[Mixture], n: int, points: Sequence[Fraction], bits: int
) -> list[arb]:
    """The risk per component at each L. The caller knows it to be finite."""
    found = [arb(0)] * len(points)
    for centred in (False, True):
        places = [i for i, p in enumerate(points) if (p.numerator > _LARGE * p.denominator) == centred]
        if chosen := [points[place] for place in places]:
            largest = n if centred else max(point.numerator // point.denominator for point in chosen)
            values = means(rule.pieces, loss_law(law, centred), n + 2, chosen, bits + largest.bit_length())
            for place, point, value in zip(places, chosen, values, strict=True):
                found[place] = (value + (n if centred else as_ball(point))) / n
    return found
