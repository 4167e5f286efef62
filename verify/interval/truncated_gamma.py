"""Arb enclosures of the posterior mean of w, whose density is proportional to w^(a-1) e^(-wS/2) on (0, 1]."""

from functools import lru_cache
from itertools import accumulate
from math import log, sqrt
from operator import truediv

from flint import acb, arb, arb_poly, arb_series, ctx

_MANY_BITS = 500
_MOST_TERMS = 2_000_000


def posterior_mean(a: arb, S: arb) -> arb:
    """Enclose the posterior mean for a > 0 and S >= 0, to about the working precision.

    It is nan where S is near 2a and a is beyond about 10^10, since the series is then too long to sum.

    >>> posterior_mean(arb(11), arb("0.1")).str(14, radius=False)
    '0.91637198668776'
    """
    a, S = arb(a), arb(S)
    if not (a > 0 and S.is_finite()) or S < 0:
        return arb("nan")
    if S.rel_accuracy_bits() > ctx.prec // 2:
        return _at_point(a, S / 2)
    # The mean decreases in S, so a wide ball is settled by its ends.
    return _at_point(a, S.lower().max(0) / 2).union(_at_point(a, S.upper() / 2))


def posterior_means(a: arb, points: list[arb]) -> list[arb]:
    """The same at many narrow balls. Those that lie close together can share one bound on a remainder."""
    zs = [S / 2 for S in points]
    low, high = min(z.lower() for z in zs), max(z.upper() for z in zs)
    if a > 0 and low > a and (missing := shortfall(a, low)) < arb((1, -ctx.prec)):  # it falls with z
        scale = a * (1 - missing.union(0))
        return [scale / z for z in zs]
    if not (a > 0 and low >= 0 and high < 200 and ctx.prec <= _MANY_BITS):
        return [posterior_mean(a, S) for S in points]
    series, shape = _bounded_series(a, high, _terms(float(a), float(high), ctx.prec)), a + 1
    means = (a / (shape / series(z) + z) for z in zs)
    return [mean if mean.is_finite() else posterior_mean(a, S) for mean, S in zip(means, points, strict=True)]


def shortfall(a: arb, z: arb) -> arb:
    """For z > a, a bound on the fraction by which the mean falls short of a/z.

    That is z^a e^-z / (Gamma(a+1) P), where P, the Gamma(a) distribution function at z, exceeds 1/2
    because that law's median is below its mean.
    """
    return 2 * (a * z.log() - z - (a + 1).lgamma()).upper().exp()


def _at_point(a: arb, z: arb) -> arb:
    bits = ctx.prec
    if z > a and (missing := shortfall(a, z)) < arb((1, -bits)):
        return a / z * (1 - missing.union(0))
    if bits > _MANY_BITS and a < 1000:  # Arb's 1F1 saves most long products, but fails for large a
        series = z.hypgeom_1f1(1, a + 2)
        if series.rel_accuracy_bits() > min(z.rel_accuracy_bits(), bits) - 40:
            return a / ((a + 1) / series + z)
    count = _terms(float(a), float(z), bits)
    return mean_by_series(a, z, count) if count <= _MOST_TERMS else arb("nan")


def mean_by_series(a: arb, z: arb, count: int) -> arb:
    """The mean at S = 2z, from ``count`` terms of a positive series."""
    return a / ((a + 1) / _bounded_series(a, z.abs_upper(), count)(z) + z)


def _bounded_series(a: arb, most: arb, count: int) -> arb_poly:
    """1F1(1; a+2; z) for |z| <= ``most``, as ``count`` terms and a last that holds a geometric rest."""
    length = 1 << max(count.bit_length(), 6)  # few lengths, so that they are reused
    series = _series(a.mid().man_exp(), a.rad().man_exp(), length, ctx.prec)
    ratio, head = most / (a + (2 + count)), series.truncate(count)
    head[count] = arb(0, series[count] / (1 - ratio)) if ratio < 1 else arb("nan")
    return head


@lru_cache(maxsize=64)
def _series(middle: tuple, radius: tuple, count: int, bits: int) -> arb_poly:
    """The first ``count`` terms of the sum of z^k / (a+2)_k."""
    a = arb(middle, radius) + 2
    return arb_poly(list(accumulate(map(a.__add__, range(count - 1)), truediv, initial=arb(1))))


def _terms(a: float, z: float, bits: int) -> int:
    """How many terms of the sum of z^k / (a+2)_k give ``bits`` bits. Only tightness rests on it."""
    nats = 0.7 * (bits + 10)
    count = max(z - a, 0) + sqrt(2 * z * nats) + nats / 2
    if 0 < z < a + 2:
        count = min(count, nats / max(log((a + 2) / z), 1e-9))
    return int(count) + 3


def posterior_mean_box(a: arb, S: acb) -> acb:
    """Enclose the mean on a complex box; nan unless it is analytic there.

    With z = S/2 = x + iy, let m and v be the posterior mean and variance at x. The characteristic
    function of w - m is at least 1 - v y^2/2 in size, so the mean at z is within v |y| / (1 - v y^2/2)
    of m. And v <= m^2/a, because moments divided by Gamma(a + k) are log-concave in k (Borell).
    """
    z = S / 2
    size = z.abs_upper()
    if 2 * size < a + 2:
        # Both 1F1(1; a+2; z) - 1 and z are small here: the box may reach left of zero.
        rest = arb(0, size / (a + 2 - size))
        near = a / ((a + 1) / acb(1 + rest, rest) + z)
        if 8 * size < a + 2 or not z.real > 0:
            return near
    if not z.real > 0:
        return acb("nan", "nan")
    low, height = z.real.lower(), z.imag.abs_upper()
    if low > a:
        # |Gamma(a, z)| <= |z/x|^max(a-1, 0) Gamma(a, x), along the horizontal ray from z.
        widening = (1 + (height / low) ** 2) ** (a.max(1) / 2)
        front = widening * (a * low.log() - low - a.lgamma()).exp()
        missing = front / (low - (a - 1).max(0))
        if 4 * missing < 1 and 4 * front < a:
            deficit = arb(0, front / (1 - missing))
            return (a - acb(deficit, deficit)) / z
    with ctx.workprec(40):
        mean = _at_point(a, low).union(_at_point(a, z.real.upper()))
    variance = mean.upper() ** 2 / a
    rate = a - 1 - z.real.upper()
    if rate > 0:  # then 1 - w is stochastically below an exponential variable of this rate
        variance = variance.min(2 / (rate * rate))
    least = 1 - variance * height * height / 2
    if not least > 0:
        return acb("nan", "nan")
    error = arb(0, variance * height / least)
    return acb(mean + error, error)


def posterior_mean_series(a: arb, S: arb_series) -> arb_series:
    """The Taylor series of the mean, where ``S`` is the series of a line with a positive value.

    The mean is (a - f)/z with f = a/y, and y = 1F1(1; a+1; z) solves z y' = (z - a) y + a.
    """
    z, step = S[0] / 2, S[1] / 2
    with ctx.workprec(2 * ctx.prec):
        f = a - z * _at_point(a, z)
        if z > a and f.contains(0):  # only rounding is left of it, which a long step would magnify
            f = (a * shortfall(a, z)).union(0)
        scaled = [arb(1)]  # the series of y, divided by its first term
        for k in range(S.prec - 1):
            forcing = scaled[-2] if k else f
            scaled.append(((z - a - k) * scaled[-1] + forcing) / (z * (k + 1)))
        y = arb_series([c * step**k for k, c in enumerate(scaled)], prec=S.prec)
        return (a - f / y) / (S / 2)
