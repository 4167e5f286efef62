"""0F1(; v + 1; z) for large v, by Debye's expansion of the Bessel function I_v (DLMF 10.41.3).

With r = sqrt(1 + 4z/v^2) the function is exp(v (r - 1 - log((1 + r)/2))) / sqrt(r) times
(A(1/r) + error) / A(1), where A(p) is the sum of U_k(p) / v^k for k < K. The error vanishes at z = 0,
and by Olver's bound is at most 2 exp(2 V_1 / v) V_K / v^K, where V_k is the variation of U_k on [0, 1].
"""

from functools import cache, lru_cache

from flint import arb, arb_poly, ctx, fmpq_poly

_MAX_TERMS = 80


def debye(degrees: int, z: arb, bits: int) -> arb | None:
    """Enclose 0F1(; degrees/2; z) for z >= 0, or None if the expansion cannot give ``bits`` bits."""
    series = _series(degrees, bits, ctx.prec)
    if series is None:
        return None
    v = arb(degrees - 2) / 2
    r = (1 + 4 * z / (v * v)).sqrt()
    return (v * (r - 1 - ((1 + r) / 2).log())).exp() / r.sqrt() * series(1 / r)


@lru_cache(maxsize=64)
def _series(degrees: int, bits: int, precision: int) -> arb_poly | None:
    """A(p) / A(1), with the error in its constant term."""
    if degrees < 200:  # the terms would grow before they were small
        return None
    v, total = arb(degrees - 2) / 2, arb_poly([1])
    for k in range(1, _MAX_TERMS):
        error = 2 * (2 * _variation(1) / v).exp() * _variation(k) / v**k
        if error < arb((1, -bits)):
            return (total + arb(0, error)) * (1 / total(arb(1)))
        total += arb_poly(_polynomial(k)) * v**-k
    return None


@cache
def _polynomial(k: int) -> fmpq_poly:
    """U_k, by DLMF 10.41.9."""
    if k == 0:
        return fmpq_poly([1])
    before = _polynomial(k - 1)
    return (
        fmpq_poly([0, 0, 1, 0, -1]) * before.derivative() / 2
        + (fmpq_poly([1, 0, -5]) * before).integral() / 8
    )


def _variation(k: int) -> arb:
    """A bound on V_k: each power of p varies by 1."""
    exact = _polynomial(k)
    return arb(sum(map(abs, exact.numer().coeffs()))) / exact.denom()
