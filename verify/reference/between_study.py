"""Estimates of tau^2, where x_i is N(mu, se_i^2 + tau^2): by DerSimonian and Laird's moments, and by REML."""

from collections.abc import Sequence
from math import prod

from flint import arb, fmpq, fmpq_poly


def dersimonian_laird(x: Sequence[arb], se: Sequence[arb]) -> arb:
    """Cochran's Q less its degrees of freedom, over the rate at which its mean grows with tau^2; or 0."""
    weights = [1 / (s * s) for s in se]
    total = sum(weights, arb(0))
    mean = sum(w * value for w, value in zip(weights, x, strict=True)) / total
    q = sum(w * (value - mean) * (value - mean) for w, value in zip(weights, x, strict=True))
    return ((q - (len(x) - 1)) / (total - sum(w * w for w in weights) / total)).max(0)


def reml_maxima(x: Sequence[float], se: Sequence[float]) -> list[arb]:
    """Every local maximum of the restricted likelihood over t = tau^2 >= 0, in increasing order.

    Let D be the product of the se_i^2 + t, and w_i = 1/(se_i^2 + t). The likelihood is exp(-Q/2)/sqrt(P),
    where P = D sum w_i and Q = sum w_i (x_i - mean)^2 = N/P, and both P and N are polynomials in t. So its
    slope has the sign of the polynomial N P' - N' P - P P', whose roots Arb isolates.
    """
    values = [fmpq(*value.as_integer_ratio()) for value in x]
    variances = [fmpq_poly([fmpq(*s.as_integer_ratio()) ** 2, 1]) for s in se]
    d = prod(variances, start=fmpq_poly([1]))
    weights = [d // variance for variance in variances]
    p, first, second = (
        sum((w * value**power for w, value in zip(weights, values, strict=True)), fmpq_poly())
        for power in range(3)
    )
    n = (p * second - first * first) // d
    slope = n * p.derivative() - n.derivative() * p - p * p.derivative()
    # A root that is real is returned with an imaginary part of exactly 0. The slope ends negative.
    turns = [root.real for root, times in slope.complex_roots() if times % 2 and root.imag == 0]
    edges = [arb(0), *sorted((turn for turn in turns if turn > 0), key=arb.mid)]
    return edges[::-2][::-1]
