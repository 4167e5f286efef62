"""Arb enclosures of the mean of the density proportional to w^(a-1) (1-w)^(b-1) e^(-wS/2) on (0, 1)."""

from math import sqrt

from flint import acb, arb, arb_series, ctx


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
    with ctx.workprec(bits + 30):
        if z > 4 * (a + b) + bits:  # the asymptotic series converge quickly, and no exponential is needed
            ratio = (-z).hypgeom_1f1(a + 1, a + b + 1) / (-z).hypgeom_1f1(a, a + b)
        else:
            ratio = z.hypgeom_1f1(b, a + b + 1) / z.hypgeom_1f1(b, a + b)
        if ratio.rel_accuracy_bits() < bits - 30 and 0 <= z < 10**7:
            # Arb's choice of method can fail for large a. The series itself has positive terms.
            count = int(max(float(z - a), 0) + 2 * sqrt(float(z) * (bits + float(b))) + bits + 2 * float(b))
            above, below = (acb(z).hypgeom([b], [c], n=count).real for c in (a + b + 1, a + b))
            ratio = above / below
        return a / (a + b) * ratio if ratio.is_finite() else arb(0.5, 0.5)


def tilted_mean_box(a: arb, b: arb, S: acb) -> acb:
    """Enclose the mean on a complex box; nan unless it is analytic there.

    With S/2 = x + iy, let m and v be the mean and variance at x. The characteristic function of w - m
    is at least 1 - v y^2/2 in size, so the mean at x + iy is within v |y| / (1 - v y^2/2) of m.
    """
    if not S.is_finite():
        return acb("nan", "nan")
    low, high, height = S.real.lower() / 2, S.real.upper() / 2, S.imag.abs_upper() / 2
    with ctx.workprec(50):
        most, least = _at_point(a, b, low), _at_point(a, b, high)
        # Every moment of w decreases in x, and every moment of 1 - w increases.
        second, far_second = most * _at_point(a + 1, b, low), (1 - least) * (1 - _at_point(a, b + 1, high))
        variance = (
            (second - least * least).upper().min((far_second - (1 - most) * (1 - most)).upper()).min(0.25)
        )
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
