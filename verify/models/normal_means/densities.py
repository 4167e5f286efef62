"""The laws of S that a risk averages over, as densities in u = log S."""

from fractions import Fraction
from itertools import repeat
from math import isqrt, sqrt
from operator import mul

from flint import acb, arb, ctx

from verify.interval.debye import debye
from verify.interval.density import Density, as_ball
from verify.interval.monomials import Monomial
from verify.interval.power_sums import power_series

# With more parameters than this on one panel, a power series in the parameter beats separate sums.
_MANY = 12


class Scaled(Density):
    """w S is chi-square, so that the density in u is t^b e^-t / Gamma(b), with t = w S/2."""

    @staticmethod
    def shares_band(degrees: int, first: Fraction, last: Fraction, following: Fraction) -> bool:
        return float(following / first) <= 10 and float(following / last) <= 1 + 20 / sqrt(degrees)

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
        front = self.log_gamma + self.b * arb.const_log2()
        weights = [c * (self.b * u - front).exp() for c, u in zip(weights, nodes, strict=True)]
        top = max(half.upper() for half in halves)
        gaps = [top - half for half in halves]
        reach = self.most * max(gap.upper() for gap in gaps)
        band = [as_ball(w) for w in self.band]
        if len(band) > _MANY and reach < min(len(band), 250):
            # e^(-w S/2) is e^(-w top) times a series in w of positive terms.
            series = power_series(self.rows(weights, values), gaps, self.most, lambda k: k)
            return [series(w) * w**self.b * (-w * top).exp() for w in band]
        return [
            w**self.b
            * sum(map(mul, self.loads(weights, values, w), map(arb.exp, map(mul, halves, repeat(-w)))))
            for w in band
        ]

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


class Noncentral(Density):
    """S is noncentral chi-square: the density is (S/2)^b e^(-(S + L)/2) 0F1(; b; L S/4) / Gamma(b)."""

    @staticmethod
    def shares_band(degrees: int, first: Fraction, last: Fraction, following: Fraction) -> bool:
        return following - first <= 16

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        # Let k be the mean index of the series 0F1(z), which is d log 0F1 / d log z. The mean of
        # k (k + b - 1) is z, so k (k + c) <= z for c = b - 1; integrating that bounds log 0F1. For
        # b = 1/2 the function is a cosh, and c = 0 serves. The bound on the density has one peak.
        c, half = arb(max(self.degrees - 2, 0)) / 2, self.most / 2
        peak = 2 * self.b + half - c + _root((half - c) * (half - c) + 4 * half * self.b)
        top = high.exp()
        s = peak.max(low.exp()).min(top)
        k = (_root(c * c + self.most * s) - c) / 2
        series = 2 * k - c * (k / c).log1p() if self.degrees > 2 else 2 * k
        bound = self.b * (s / 2).log() - (s + self.least) / 2 - self.log_gamma + series
        return bound if height is None else bound + top * (height * height / 4).min(1)

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        constant = -self.b * arb.const_log2() - self.log_gamma - self.least / 2
        power = Monomial.of(0, Fraction(self.degrees, 2))
        if right:  # 0F1(; b; L S/4) <= exp(sqrt(L S)), as b >= 1/2
            root = isqrt(int(self.band[-1])) + 1 if self.band[-1] else 0
            return constant, Monomial.of(1, Fraction(-1, 2)) * Monomial.of(Fraction(1, 2), root) * power
        # The left tail is in S < 1, where the same bound is at most exp(sqrt(L)).
        return constant + self.most.sqrt(), power**-1

    def floor(self) -> Monomial:
        least = self.band[0]
        root = Fraction(isqrt(least.numerator * least.denominator), 2 * least.denominator)
        power = Monomial.of(0, Fraction(self.degrees, 2))
        return Monomial.of(1, Fraction(-1, 2)) * Monomial.of(Fraction(1, 2), root) * power

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        quarters = [u.exp() / 4 for u in nodes]
        loads = [
            c * v * (self.b * (u - arb.const_log2()) - 2 * quarter - self.log_gamma).exp()
            for u, c, v, quarter in zip(nodes, weights, values, quarters, strict=True)
        ]
        band = [as_ball(theta2) for theta2 in self.band]
        if len(band) > 2 and self.index(self.most * max(q.upper() for q in quarters)) < 30 * len(band):
            series = power_series([loads], quarters, self.most, lambda k: k * (self.b + k - 1))
            return [series(theta2) * (-theta2 / 2).exp() for theta2 in band]
        return [
            (-theta2 / 2).exp() * sum(map(mul, loads, (self.series(theta2 * q) for q in quarters)))
            for theta2 in band
        ]

    def index(self, z: arb) -> float:
        """About where the terms of 0F1(; b; z) peak."""
        return float(2 * z / ((self.b * self.b + 4 * z).sqrt() + self.b))

    def series(self, z: arb) -> arb:
        """0F1(; b; z). Arb's function of that name loses all its digits when b is large."""
        if z.is_zero():
            return arb(1)
        peak = self.index(z)
        count = peak + 2 * sqrt(peak * ctx.prec) + ctx.prec / 4
        if count > 200 and (uniform := debye(self.degrees, z, ctx.prec)) is not None:
            return uniform
        if count < 8000 and (count < 200 or peak < self.degrees**2 / 16):
            value = acb(z).hypgeom([], [self.b], n=int(count)).real
            if value.rel_accuracy_bits() > z.rel_accuracy_bits() - 20:
                return value
        return (2 * z.sqrt()).bessel_i(self.b - 1) * (self.log_gamma + (1 - self.b) / 2 * z.log()).exp()


def _root(square: arb) -> arb:
    return square.nonnegative_part().sqrt()
