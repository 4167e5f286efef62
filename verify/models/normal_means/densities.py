"""The laws of S that a risk averages over, as densities in u = log S."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import ceil, isqrt, log, sqrt
from operator import mul

from flint import acb, arb, arb_mat, arb_poly, ctx

from verify.interval.debye import debye
from verify.interval.density import Density, as_ball
from verify.interval.monomials import Monomial
from verify.interval.power_sums import moments, reciprocal_products
from verify.models.mixtures import Mixture, root

# With more parameters than this in a band, a power series in the parameter beats separate sums.
_MANY = 16


class Scaled(Density):
    """w S is chi-square, so that the density in u is t^b e^-t / Gamma(b), with t = w S/2."""

    @staticmethod
    def shares_band(degrees: int, first: float, last: float, following: float) -> bool:
        return 0 < following <= first * min(3, 1 + 12 / sqrt(degrees))

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        least, most = self.least * low.exp() / 2, self.most * high.exp() / 2
        if height is not None and not height < 1.4:
            return self.b * most.log() + most - self.log_gamma
        cosine = 1 if height is None else height.cos()
        t = (self.b / cosine).max(least).min(most)
        return self.b * t.log() - t * cosine - self.log_gamma

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        constant = self.b * (self.most / 2).log() - self.log_gamma
        return constant, self.floor() if right else Monomial.of(0, Fraction(-self.degrees, 2))

    def floor(self) -> Monomial:
        return Monomial.of(1, -self.band[0] / 2) * Monomial.of(0, Fraction(self.degrees, 2))

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        halves = [u.exp() / 2 for u in nodes]
        band = [as_ball(w) for w in self.band]
        front = self.log_gamma + self.b * arb.const_log2()
        if len(band) > _MANY and self.least < self.most:
            middle = ((self.least + self.most) / 2).mid()
            exponents = (self.b * u - front - middle * half for u, half in zip(nodes, halves, strict=True))
            series = self.about(middle, halves, list(map(mul, weights, map(arb.exp, exponents))), values)
            return [series(middle - w) * w**self.b for w in band]
        weights = [c * (self.b * u - front).exp() for c, u in zip(weights, nodes, strict=True)]
        falls = [list(map(arb.exp, map(mul, halves, repeat(-w)))) for w in band]
        if len(band) < 3:
            return [
                w**self.b * sum(map(mul, self.loads(weights, values, w), fall))
                for w, fall in zip(band, falls, strict=True)
            ]
        table = (arb_mat(falls) * arb_mat(self.rows(weights, values)).transpose()).tolist()
        return [w**self.b * arb_poly(row)(w) for w, row in zip(band, table, strict=True)]

    def about(self, middle: arb, halves: list[arb], weights: list[arb], values: list[arb]) -> arb_poly:
        """The sum of each load times exp(t S/2), as a polynomial in t = ``middle`` - w.

        For |t| <= h and any r > 1, the terms of exp(t S/2) from the K-th on are at most exp(r h S/2) / r^K.
        """
        h = (self.most - middle).max(middle - self.least).upper()
        degree = float(self.b)
        r = max(float(middle / h) * self.bits / (self.bits + 1.5 * degree), 1.5)
        sizes = [abs(c) * self.size(v) for c, v in zip(weights, values, strict=True)]
        stretched: arb = sum(map(mul, sizes, map(arb.exp, map(mul, halves, repeat(r * h)))))
        excess = float((stretched / sum(sizes)).upper().log()) if sum(sizes) > 0 else 0
        excess += degree * float((self.most / middle).log())  # the sum is least at the largest w
        count = ceil((0.7 * self.bits + excess) / log(r))
        factors = reciprocal_products(count, lambda k: k)
        total, w = arb_poly([arb(0, stretched / arb(r) ** count)]), arb_poly([middle, -1])
        for i, row in enumerate(moments(self.rows(weights, values), halves, count)):
            total += arb_poly(list(map(mul, row, factors))) * w**i
        return total

    def rows(self, weights: list[arb], values: list[arb]) -> list[list[arb]]:
        """The weighted integrand at each node, as a polynomial in w: one row a power."""
        return [list(map(mul, weights, values))]

    def loads(self, weights: list[arb], values: list[arb], w: arb) -> list[arb]:
        """The same at one w."""
        return list(map(mul, weights, values))


class SquaredError(Scaled):
    """The mean of (function - w)^2."""

    def size(self, value: arb | acb) -> arb:
        return (value - self.least.union(self.most)).abs_upper() ** 2

    def change(self, value: arb, shift: arb) -> arb:
        return shift * (2 * self.size(value).sqrt() + shift)

    def majorants(self, coefficient: arb, monomial: Monomial) -> list[tuple[arb, Monomial]]:
        if not monomial.parts:
            return [(self.size(coefficient), monomial)]
        return [(2 * coefficient.abs_upper() ** 2, monomial**2), (2 * self.most**2, Monomial())]

    def rows(self, weights: list[arb], values: list[arb]) -> list[list[arb]]:
        once = list(map(mul, weights, values))
        return [list(map(mul, once, values)), [-2 * term for term in once], weights]

    def loads(self, weights: list[arb], values: list[arb], w: arb) -> list[arb]:
        errors = [value - w for value in values]
        return list(map(mul, weights, map(mul, errors, errors)))


class Flat(Density):
    """S^b: the limit as w tends to 0 of ``Scaled`` divided by (w/2)^b / Gamma(b)."""

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        return self.b * high

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        return arb(0), self.floor() ** (1 if right else -1)

    def floor(self) -> Monomial:
        return Monomial.of(0, Fraction(self.degrees, 2))

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        return [sum(c * v * (self.b * u).exp() for u, c, v in zip(nodes, weights, values, strict=True))]


class Noncentral(Mixture):
    """S is noncentral chi-square: the density is (S/2)^b e^(-(S + L)/2) 0F1(; b; L S/4) / Gamma(b)."""

    def __init__(self, degrees: int, band: Sequence[Fraction]) -> None:
        super().__init__(degrees, band)
        self.c, half = arb(degrees - 1) / 2, self.most / 2
        self.peak = 2 * self.b + half - self.c + root((half - self.c) * (half - self.c) + 4 * half * self.b)

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        # Let k be the mean index of the series 0F1(z), which is d log 0F1 / d log z. It solves
        # z k' = z - k (k + b - 1), and the root of k (k + c) = z with c = b - 1/2 grows at least as fast.
        # So that root bounds k, and its integral bounds log 0F1. At each S the bound on the density is
        # greatest at L = S - 2c, and over the band it has one peak in S, that of the largest L.
        c, top = self.c, high.exp()
        s = self.peak.max(low.exp()).min(top)
        theta2 = (s - 2 * c).max(self.least).min(self.most)
        k = (root(c * c + theta2 * s) - c) / 2
        series = 2 * k - c * (k / c).log1p() if self.degrees > 1 else 2 * k
        bound = self.b * (s / 2).log() - (s + theta2) / 2 - self.log_gamma + series
        return bound if height is None else bound + top * (height * height / 4).min(1)

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        constant = -self.b * arb.const_log2() - self.log_gamma - self.least / 2
        power = Monomial.of(0, Fraction(self.degrees, 2))
        if right:  # 0F1(; b; L S/4) <= exp(sqrt(L S)), as b >= 1/2
            rate = isqrt(int(self.band[-1])) + 1 if self.band[-1] else 0
            return constant, Monomial.of(1, Fraction(-1, 2)) * Monomial.of(Fraction(1, 2), rate) * power
        # The left tail is in S < 1, where the same bound is at most exp(sqrt(L)).
        return constant + self.most.sqrt(), power**-1

    def floor(self) -> Monomial:
        least = self.band[0]
        rate = Fraction(isqrt(least.numerator * least.denominator), 2 * least.denominator)
        power = Monomial.of(0, Fraction(self.degrees, 2))
        return Monomial.of(1, Fraction(-1, 2)) * Monomial.of(Fraction(1, 2), rate) * power

    def terms(self, nodes: list[arb]) -> tuple[list[arb], list[arb]]:
        quarters, front = [u.exp() / 4 for u in nodes], self.b * arb.const_log2() + self.log_gamma
        return [(self.b * u - 2 * y - front).exp() for u, y in zip(nodes, quarters, strict=True)], quarters

    def divisor(self, k: int) -> arb:
        return k * (self.b + (k - 1))

    def index(self, z: arb) -> arb:
        return 2 * z / ((self.b * self.b + 4 * z).sqrt() + self.b)

    def log_weight(self, high: arb) -> arb:
        """The mean index is at most sqrt(L S)/2, and so at most (L + S)/4."""
        return (high.exp() / (self.degrees + self.most)).log1p() if self.band[-1] else arb(0)

    def weight_tail(self, right: bool) -> tuple[arb, Monomial]:
        return arb(1), Monomial.of(0, 1 if right and self.band[-1] else 0)

    def indexed_series(self, z: arb) -> arb:
        return z / self.b * self.two_more.series(z)

    @cached_property
    def two_more(self) -> "Noncentral":
        law = Noncentral(self.degrees + 2, self.band)
        law.bits = self.bits
        return law

    def series(self, z: arb) -> arb:
        """0F1(; b; z). Arb's function of that name loses all its digits when b is large."""
        if z.is_zero():
            return arb(1)
        if self.degrees < 200 and (value := z.hypgeom_0f1(self.b)).rel_accuracy_bits() > self.bits:
            return value
        peak = float(self.index(z))
        count = peak + 2 * sqrt(peak * ctx.prec) + ctx.prec / 4
        if count > 200 and (uniform := debye(self.degrees, z, ctx.prec)) is not None:
            return uniform
        if count < 8000 and (count < 200 or peak < self.degrees**2 / 16):
            value = acb(z).hypgeom([], [self.b], n=int(count)).real
            if value.rel_accuracy_bits() > z.rel_accuracy_bits() - 20:
                return value
        return (2 * z.sqrt()).bessel_i(self.b - 1) * (self.log_gamma + (1 - self.b) / 2 * z.log()).exp()
