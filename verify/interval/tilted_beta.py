"""Arb enclosures of the mean of the density proportional to w^(a-1) (1-w)^(b-1) e^(-wS/2) on (0, 1)."""

from functools import lru_cache
from math import sqrt

from flint import acb, arb, arb_poly, arb_series, ctx

from verify.interval.power_sums import reciprocal_products

_MAX_TERMS = 10**6


def tilted_mean(a: arb, b: arb, S: arb) -> arb:
    """Enclose the mean for a > 0, b > 0 and any real S, to about the working precision.

    >>> tilted_mean(arb(3), arb(0.5), arb(0)).str(6, radius=False)
    '0.857143'
    """
    if not (a > 0 and b > 0 and S.is_finite()):
        return arb("nan")
    # The mean decreases in S, at a rate of half the variance, which is under half the mean.
    if S.rad() < arb((1, -ctx.prec // 2)):
        return _at_point(a, b, S.mid() / 2) * arb(1, S.rad())
    return _at_point(a, b, S.lower() / 2).union(_at_point(a, b, S.upper() / 2))


def _at_point(a: arb, b: arb, z: arb) -> arb:
    """By Kummer's transformation, the mean is a/(a + b) times 1F1(b; a + b + 1; z) / 1F1(b; a + b; z)."""
    bits = ctx.prec
    # Where its asymptotic series converges quickly, the form in -z spares an exponential.
    is_far = z > 4 * (a + b) + bits
    for extra in (30, 200, 1500):  # Arb's choice of method can lose many digits
        with ctx.workprec(bits + extra):
            if is_far:
                ratio = (-z).hypgeom_1f1(a + 1, a + b + 1) / (-z).hypgeom_1f1(a, a + b)
            else:
                ratio = z.hypgeom_1f1(b, a + b + 1) / z.hypgeom_1f1(b, a + b)
            if ratio.rel_accuracy_bits() < bits - 10 and 0 <= z < _MAX_TERMS:
                ratio = _kummer(b, a + b + 1, z) / _kummer(b, a + b, z)
            if ratio.rel_accuracy_bits() >= min(bits, a.rel_accuracy_bits(), b.rel_accuracy_bits()) - 20:
                break
    return a / (a + b) * ratio if ratio.is_finite() else arb(0.5, 0.5)


def _kummer(b: arb, c: arb, z: arb) -> arb:
    """1F1(b; c; z) from its series of positive terms, with a geometric bound on the rest."""
    count = int(max(float(z - c), 0) + 2 * sqrt(float(z) * (ctx.prec + float(b))) + ctx.prec + 2 * float(b))
    count += -count % (1 << count.bit_length() - 3)  # few lengths, so that they are reused
    head, last = _coefficients(
        *((each.mid().man_exp(), each.rad().man_exp()) for each in (b, c)), count, ctx.prec
    )
    ratio = z * ((b + count) / (count + 1)).max(1) / (c + count)
    return head(z) + arb(0, last * z**count / (1 - ratio)) if ratio < 1 else arb("nan")


@lru_cache(maxsize=64)
def _coefficients(above: tuple, below: tuple, count: int, bits: int) -> tuple[arb_poly, arb]:
    b, c = arb(*above), arb(*below)
    *head, last = reciprocal_products(count + 1, lambda k: k * (c + (k - 1)) / (b + (k - 1)))
    return arb_poly(head), last


def tilted_mean_box(a: arb, b: arb, S: acb) -> acb:
    """Enclose the mean on a complex box; nan unless it is analytic there.

    With S/2 = x + iy, let m and v be the mean and variance at x. The characteristic function of w - m
    is at least 1 - v y^2/2 in size, so the mean at x + iy is within v |y| / (1 - v y^2/2) of m.
    """
    if not S.is_finite():
        return acb("nan", "nan")
    low, high, height = S.real.lower() / 2, S.real.upper() / 2, S.imag.abs_upper() / 2
    with ctx.workprec(80):
        middle = ((low + high) / 2).mid()
        most, centre, least = (_at_point(a, b, x) for x in (low, middle, high))
        seconds = most * _at_point(a + 1, b, low), least * _at_point(a + 1, b, high)
        # v is at most the mean of (w - c)^2, a ratio of integrals against exp(-(w - c) x). For c the mean
        # at the middle, the upper one is convex in x, and the lower one is least at the middle.
        at_ends = (
            (second - 2 * centre * mean + centre * centre) * abs((x - middle) * (mean - centre)).exp()
            for x, mean, second in zip((low, high), (most, least), seconds, strict=True)
        )
        close = arb.max(*at_ends)
        variance = (seconds[0] - least * least).min(0.25)  # every moment of w decreases in x
        variance = (variance.min(close) if close.is_finite() else variance).upper()
    floor = 1 - variance * height * height / 2
    if not floor > 0:
        return acb("nan", "nan")
    error = arb(0, variance * height / floor)
    return acb(most.union(least) + error, error)


def tilted_mean_series(a: arb, b: arb, S: arb_series) -> arb_series:
    """The Taylor series of the mean, where ``S`` is the series of a line.

    The derivatives of the density's integral are its moments, and each moment is a product of means.
    """
    step, moments = -S[1] / 2, [arb(1)]
    with ctx.workprec(2 * ctx.prec):
        for k in range(S.prec):
            moments.append(moments[-1] * tilted_mean(a + k, b, S[0]))
        scales = [step**k / arb.fac_ui(k) for k in range(S.prec)]
        above, below = (
            arb_series([m * scale for m, scale in zip(moments[k:], scales, strict=False)], prec=S.prec)
            for k in (1, 0)
        )
        return above / below
