"""mpmath values of the quantities of Li (1981), Chapter I, straight from the integrals that define them.

Nothing here uses a closed form, so these can judge the closed forms. All work at mpmath's current precision.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise, product

from mpmath import mp, mpf

_REACH = 2**16  # how far in log x an integrand may go without decaying before its integral counts as infinite


def positive_integral(
    integrand: Callable[[mpf], mpf], peak: mpf, width: mpf, upper: mpf = mp.inf, kinks: Iterable[mpf] = ()
) -> mpf:
    """The integral over (0, upper) of a function whose mass lies near ``peak``, within ``width`` in log x.

    Left to itself ``mp.quad`` misses a narrow peak, stops at an absolute tolerance, and gives a divergent
    integral a finite value. So the panels double outward from the peak in log x until the integrand has
    died away, and it is scaled to be of order one.
    """

    def stretched(y: mpf) -> mpf:
        x = mp.exp(y)
        return integrand(x) * x

    top = mp.log(upper)
    centre = min(mp.log(peak), top)
    edges, scale = {centre}, abs(stretched(centre))
    breaks = [mp.log(kink) for kink in kinks]
    for direction in (-1, 1):
        step, small = 2 * width, 0
        while small < 2 and (direction < 0 or max(edges) < top):
            if step > _REACH:
                return mp.inf
            edge = min(centre + direction * step, top)
            height = abs(stretched(edge))
            scale = max(scale, height)
            # Two small values running, past every kink, since one might be a zero of the integrand.
            faded = height <= scale * mp.eps and all(direction * (edge - y) > 0 for y in breaks)
            small = small + 1 if faded else 0
            if small < 2:
                edges.add(edge)
            step *= 2
    edges |= {y for y in breaks if y < top}
    return scale * mp.fsum(
        mp.quad(lambda y: stretched(y) / scale, panel, method="gauss-legendre")
        for panel in pairwise(sorted(edges))
    )


def kernel_integral(a: mpf, S: mpf) -> mpf:
    """The integral of w^(a-1) exp(-w S/2) over (0, 1]."""
    steepness = max(mp.sqrt(a), a - S / 2, 1)
    return positive_integral(
        lambda w: mp.exp((a - 1) * mp.log(w) - w * S / 2), 2 * a / max(S, a), 1 / mpf(steepness), upper=mpf(1)
    )


def posterior_mean(a: mpf, S: mpf) -> mpf:
    """(1.25) under the Beta(alpha, 1) prior, with a = n/2 + alpha."""
    return kernel_integral(a + 1, S) / kernel_integral(a, S)


def expectation(function: Callable[[mpf], mpf], degrees: mpf, w: mpf, kinks: Iterable[mpf] = ()) -> mpf:
    """E function(S), where w S is chi-square on ``degrees`` degrees of freedom."""
    half = mpf(degrees) / 2
    constant = half * mp.log(w / 2) - mp.loggamma(half)

    def weighted(S: mpf) -> mpf:
        return function(S) * mp.exp(constant + (half - 1) * mp.log(S) - w * S / 2)

    return positive_integral(weighted, degrees / w, 1 / mp.sqrt(max(half, 1)), kinks=kinks)


def excess_risk(phi: Callable[[mpf], mpf], n: mpf, w: mpf, kinks: Iterable[mpf] = ()) -> mpf:
    """(1.13) for the shrinking factor ``phi``."""
    return expectation(lambda S: (phi(S) - w) ** 2 * S / n, n, w, kinks)


def excess_from_loss(factor: Callable[[mpf], mpf], degree: int, n: int, w: mpf) -> mpf:
    """The mean of ((1 - factor(S)) X_n - theta_n)^2, less that for the factor w, with no use of (1.13).

    The factor is a polynomial of this degree, so Gauss's rules in theta, in the noise and in the sum T of the
    earlier squares are exact. It needs n >= 2.
    """
    normal = list(zip(*mp.gauss_quadrature(2 * degree + 2, "hermite"), strict=True))
    past = list(zip(*mp.gauss_quadrature(degree + 1, "glaguerre", alpha=mpf(n - 3) / 2), strict=True))
    total = mpf(0)
    for (u, a), (z, b), (t, c) in product(normal, normal, past):
        theta = u * mp.sqrt(2 * (1 - w) / w)
        x = theta + z * mp.sqrt(2)
        loss, least = (((1 - each) * x - theta) ** 2 for each in (factor(x**2 + 2 * t / w), w))
        total += a * b * c * (loss - least)
    return total / (mp.pi * mp.gamma(mpf(n - 1) / 2))
