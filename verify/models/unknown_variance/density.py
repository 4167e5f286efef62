"""The law of F = S/V, where S is noncentral chi-square and V is an independent central one.

Let b and c be half their degrees of freedom, a = b + c, L the noncentrality and x = F/(1 + F). The
density in u = log F is x^b (1 - x)^c exp(-L/2) 1F1(a; b; L x/2) / B(b, c).
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import sqrt
from typing import ClassVar

from flint import arb, arb_poly, ctx

from verify.interval.balls import power
from verify.interval.limits import check_time
from verify.interval.monomials import Monomial
from verify.interval.power_sums import reciprocal_products
from verify.models.mixtures import Mixture, root

_MAX_PEAK, _BLOCK = 1e8, 512


@cache
def ratio_law(m: int) -> "type[Ratio]":
    """The law when V has ``m`` degrees of freedom."""
    return type("Ratio", (Ratio,), {"m": m})


class Ratio(Mixture):
    m: ClassVar[int]

    def __init__(self, degrees: int, band: Sequence[Fraction]) -> None:
        super().__init__(degrees, band)
        self.c = arb(self.m) / 2
        self.a = self.b + self.c
        self.log_beta = self.log_gamma + self.c.lgamma() - self.a.lgamma()
        self.shift = arb(max(degrees - 2, 1 if degrees == 1 else 0)) / 2

    @cached_property
    def width(self) -> arb:
        return 1 / (self.c.min(self.b + self.most) + 1).sqrt()

    def index(self, y: arb, less: int = 0) -> arb:
        """A bound on the mean index k of the series 1F1(a; b; y), which is d log 1F1 / d log y.

        It solves y k' = y (k + a) - k (k + b - 1). The root of k (k + b - 1) = y (k + a - ``less``) grows
        at least as fast, for ``less`` 0 or 1. For b = 1/2 this is used of 1F1(a; 3/2; y), whose terms
        are smaller by the factor 2k + 1.
        """
        gap = y - self.shift
        return (gap + root(gap * gap + 4 * (self.a - less) * y)) / 2

    def log_series(self, y: arb, less: int = 0) -> arb:
        """The integral of ``index``, which bounds log 1F1."""
        k, a, shift = self.index(y, less), self.a - less, self.shift
        return k + a * (k / a).log1p() - (shift * (k / shift).log1p() if self.degrees != 2 else 0)

    def log_mixture(self, x: arb, least: arb, most: arb, lowest: arb) -> arb:
        """Bound log of exp(-h) 1F1(a; b; h x) / B(b, c) over least <= h <= most.

        The bound is concave in h, and greatest where the index is h. For large h it is too large by a
        factor of about h x. What the sharper index saves at x = ``lowest``, it saves at any larger x.
        """
        half = ((self.a * x - self.shift) / (1 - x)).max(least).min(most) if x < 1 else most
        bound = self.log_series(half * x) - self.log_beta
        if self.degrees == 1:
            bound += (2 * self.index(most * x.max(1))).log1p()
        elif least > 100:
            bound += self.log_series(least * lowest, 1) - self.log_series(least * lowest)
        # If rounding hides whether x < 1, the best h is unknown, and each term takes its own worst case.
        return bound - (half if x < 1 or x >= 1 else least)

    def on_line(self, low: arb, high: arb, scale: arb | int = 1) -> arb:
        """The bound for real u, with L multiplied by ``scale``. It has one peak, where c F = b + k."""
        half = scale * self.most / 2
        gap = half - self.shift
        peak = (self.b + (gap + root(gap * gap + 4 * half * self.b)) / 2) / self.c
        ratio = peak.max(low.exp()).min(high.exp())
        mixture = self.log_mixture(ratio / (1 + ratio), scale * self.least / 2, half, 1 / (1 + (-low).exp()))
        return self.b * ratio.log() - self.a * ratio.log1p() + mixture

    def log_sup(self, low: arb, high: arb, height: arb | None = None) -> arb:
        if height is None:
            return self.on_line(low, high)
        bounds, half = [], self.most / 2
        if height < 1.4:
            # The density is a convolution of those of log S and log V, and either may take the imaginary
            # part h. That multiplies a gamma density of shape k by at most sec(h)^k, and rescales it.
            secant = 1 / height.cos()
            stretch = secant.log()
            if self.c > self.b + half:
                bounds.append(
                    self.b * stretch + half * (secant - 1) + self.on_line(low - stretch, high, secant)
                )
            else:
                bounds.append(self.c * stretch + self.on_line(low, high + stretch))
        if high < -0.5 or low > 0.5:  # |1 + F| >= |1 - |F||, at any height
            near = (high if high < 0 else low).exp()
            x, rest = near / abs(1 - near), 1 / abs(1 - near)
            bounds.append(
                self.b * x.log() + self.c * rest.log() + self.log_mixture(x, self.least / 2, half, x)
            )
        return min((bound.upper() for bound in bounds if bound.is_finite()), default=arb("inf"))

    def tail(self, right: bool) -> tuple[arb, Monomial]:
        constant = self.log_mixture(arb(1), self.least / 2, self.most / 2, arb(1))
        return constant, self.floor() if right else Monomial.of(0, Fraction(-self.degrees, 2))

    def floor(self) -> Monomial:
        return Monomial.of(0, Fraction(-self.m, 2))

    def terms(self, nodes: list[arb]) -> tuple[list[arb], list[arb]]:
        ratios = [u.exp() for u in nodes]
        logs = (self.b * u - self.a * f.log1p() - self.log_beta for u, f in zip(nodes, ratios, strict=True))
        return list(map(arb.exp, logs)), [ratio / (2 + 2 * ratio) for ratio in ratios]

    def divisor(self, k: int) -> arb:
        return k * (self.b + (k - 1)) / (self.a + (k - 1))

    def log_weight(self, high: arb) -> arb:
        """In every bound of ``log_sup`` the series' argument is under 3L."""
        return (2 * self.index(3 * self.most) / (self.degrees + self.most)).log1p()

    def weight_tail(self, right: bool) -> tuple[arb, Monomial]:
        return self.log_weight(arb(0)), Monomial()

    def indexed_series(self, y: arb) -> arb:
        return y * self.a / self.b * self.two_more.series(y)

    @cached_property
    def two_more(self) -> "Ratio":
        law = ratio_law(self.m)(self.degrees + 2, self.band)
        law.bits = self.bits
        return law

    def series(self, y: arb) -> arb:
        """1F1(a; b; y). Arb's function of that name can lose all its digits when a or b is large."""
        peak = float(self.index(y))
        if self.a < 200 or y > self.a * self.c / 8 or not peak < _MAX_PEAK:  # where it is quick
            value = y.hypgeom_1f1(self.a, self.b)
            if value.rel_accuracy_bits() > self.bits or not peak < _MAX_PEAK:
                return value
        # Sum the terms round the peak. The ratio of each to the one before falls, which bounds the others.
        reach = int(1.5 * sqrt(peak * ctx.prec)) + ctx.prec
        first, last = max(int(peak) - reach, 0) // _BLOCK, (int(peak) + reach) // _BLOCK + 1
        if not (first and y > self.divisor(first * _BLOCK)):
            first = 0
        check_time()
        blocks = [_block(self.degrees, self.m, place, ctx.prec) for place in range(first, last + 1)]
        powers = [power(y, place * _BLOCK) for place in range(first, last + 1)]
        ratio = y / self.divisor(last * _BLOCK)
        before, after = first * _BLOCK * blocks[0][0] * powers[0], blocks[-1][0] * powers[-1] / (1 - ratio)
        total = sum(block(y) * scale for block, scale in zip(blocks[:-1], powers, strict=False))
        return total + arb(0, before + after) if ratio < 1 else arb("nan")


@lru_cache(maxsize=512)
def _block(degrees: int, m: int, place: int, bits: int) -> arb_poly:
    """The coefficients of 1F1(a; b; y), from number ``place`` times ``_BLOCK`` on."""
    law, first = ratio_law(m)(degrees, [Fraction(0)]), place * _BLOCK
    rises = (law.a + first).lgamma() - law.a.lgamma() - (law.b + first).lgamma() + law.log_gamma
    front = (rises - arb(first + 1).lgamma()).exp()
    return arb_poly(reciprocal_products(_BLOCK, lambda k: law.divisor(first + k))) * front
