"""The law of F = S/V, where S is noncentral chi-square and V is an independent central one.

Let b and c be half their degrees of freedom, a = b + c, L the noncentrality and x = F/(1 + F). The
density in u = log F is x^b (1 - x)^c exp(-L/2) 1F1(a; b; L x/2) / B(b, c).
"""

from fractions import Fraction
from functools import cache
from math import sqrt
from operator import mul
from typing import ClassVar

from flint import acb, arb, ctx

from verify.interval.density import Density, as_ball
from verify.interval.monomials import Monomial
from verify.interval.power_sums import power_series


@cache
def ratio_law(m: int) -> type[Density]:
    """The law when V has ``m`` degrees of freedom."""
    return type("Ratio", (Ratio,), {"m": m})


class Ratio(Density):
    m: ClassVar[int]

    def __init__(self, degrees: int, band: list[Fraction]) -> None:
        super().__init__(degrees, band)
        self.c = arb(self.m) / 2
        self.a = self.b + self.c
        self.log_beta = self.log_gamma + self.c.lgamma() - self.a.lgamma()
        self.shift = arb(max(degrees - 2, 1 if degrees == 1 else 0)) / 2

    @staticmethod
    def shares_band(degrees: int, first: Fraction, last: Fraction, following: Fraction) -> bool:
        return following - first <= 16

    def index(self, y: arb) -> arb:
        """A bound on the mean index k of the series 1F1(a; b; y), which is d log 1F1 / d log y.

        The mean of k (k + b - 1) is y times that of k + a. So k (k + b - 1) <= y (k + a) for the mean.
        For b = 1/2 this is used of 1F1(a; 3/2; y), whose terms are smaller by the factor 2k + 1.
        """
        gap = y - self.shift
        return (gap + (gap * gap + 4 * self.a * y).nonnegative_part().sqrt()) / 2

    def log_series(self, y: arb) -> arb:
        """Bound log 1F1(a; b; y) by integrating ``index``, but for the factor that b = 1/2 needs."""
        k = self.index(y)
        return (
            k + self.a * (k / self.a).log1p() - (self.shift * (k / self.shift).log1p() if self.shift else 0)
        )

    def log_rest(self, y: arb) -> arb:
        """The other constants of the density's bound, where the series' argument is at most y."""
        odd = (2 * self.index(y)).log1p() if self.degrees == 1 else 0
        return odd - self.least / 2 - self.log_beta

    def on_line(self, low: arb, high: arb, half: arb) -> arb:
        """The bound for real u, with ``half`` for L/2 in the series. It has one peak, where c F = b + k."""
        gap = half - self.shift
        peak = (self.b + (gap + (gap * gap + 4 * half * self.b).nonnegative_part().sqrt()) / 2) / self.c
        ratio = peak.max(low.exp()).min(high.exp())
        series = self.log_series(half * ratio / (1 + ratio))
        return self.b * ratio.log() - self.a * ratio.log1p() + series + self.log_rest(half)

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        half = self.most / 2
        if height is None:
            return self.on_line(low, high, half)
        bounds = []
        if height < 1.4:
            # The density is a convolution of those of log S and log V, and either may take the imaginary
            # part h. That multiplies a gamma density of shape k by at most sec(h)^k, and rescales it.
            stretch = -height.cos().log()
            bounds.append(self.c * stretch + self.on_line(low, high + stretch, half))
            if self.c > self.b + half:
                bounds.append(self.b * stretch + self.on_line(low - stretch, high, half * stretch.exp()))
        if high < -0.5 or low > 0.5:  # |1 + F| >= |1 - |F||, at any height
            near = (high if high < 0 else low).exp()
            x, rest = near / abs(1 - near), 1 / abs(1 - near)
            series = self.log_series(half * x) + self.log_rest(half * x)
            bounds.append(self.b * x.log() + self.c * rest.log() + series)
        return min((bound.upper() for bound in bounds if bound.is_finite()), default=arb("inf"))

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        constant = self.log_series(self.most / 2) + self.log_rest(self.most / 2)
        return constant, self.floor() if right else Monomial.of(0, Fraction(-self.degrees, 2))

    def floor(self) -> Monomial:
        return Monomial.of(0, Fraction(-self.m, 2))

    def sums(self, nodes: list[arb], weights: list[arb], values: list[arb]) -> list[arb]:
        ratios = [u.exp() for u in nodes]
        halves = [ratio / (2 + 2 * ratio) for ratio in ratios]
        loads = [
            weight * value * (self.b * u - self.a * ratio.log1p() - self.log_beta).exp()
            for u, weight, value, ratio in zip(nodes, weights, values, ratios, strict=True)
        ]
        band = [as_ball(point) for point in self.band]
        if len(band) > 2 and self.index(self.most * max(x.upper() for x in halves)) < 30 * len(band):
            series = power_series(
                [loads], halves, self.most, lambda k: k * (self.b + k - 1) / (self.a + k - 1)
            )
            return [series(point) * (-point / 2).exp() for point in band]
        return [
            (-point / 2).exp() * sum(map(mul, loads, (self.series(point * x) for x in halves)))
            for point in band
        ]

    def series(self, y: arb) -> arb:
        """1F1(a; b; y). Arb's function of that name can lose all its digits when a or b is large."""
        value = y.hypgeom_1f1(self.a, self.b)
        if (
            value.rel_accuracy_bits()
            > min(y.rel_accuracy_bits(), ctx.prec) - 16 - float((self.a + y).log()) * 1.45
        ):
            return value
        peak = float(self.index(y))
        if peak < 10**6:
            count = int(peak + 3 * sqrt(peak * ctx.prec) + ctx.prec)
            return acb(y).hypgeom([self.a], [self.b], n=count).real
        return value
