"""Certified posterior means of Leonard's logits, under the normal approximation to their likelihood.

Given s2 everything is normal, so each mean is a ratio of two integrals over t = log s2, taken by the
trapezoid rule. The error bounds use one fact: in a suitable orthonormal basis of contrasts the m
empirical logits are m - 1 independent N(0, e_k + s2), where no e_k is below the least of their variances.
"""

from collections.abc import Sequence
from math import cos, log, pi, prod, sqrt

from flint import arb

from verify.reference.logits.modes import Model, deviations, smoothed


def approximate_means(model: Model, bits: int = 80) -> list[arb]:
    """Enclose each logit's posterior mean to about ``bits`` bits, for two groups or more and nu > 0."""
    degrees, nats = float(model.nu) + len(model.trials) - 1, 0.7 * bits
    height = min(1.2, 2 * sqrt(nats / degrees))
    step = arb(2 * pi * height / (nats - degrees / 2 * log(cos(height))))
    return trapezoid_means(model, step, arb(height), arb((1, -bits)))


def trapezoid_means(model: Model, step: arb, height: arb, cut: arb) -> list[arb]:
    """The enclosures from nodes ``step`` apart, which go on until a tail is ``cut`` times the sum so far."""
    values, variances = model.empirical()
    total, tails, shifts = arb(0), arb(0), [arb(0)] * len(values)
    for t, move in ((arb(0), step), (-step, -step)):
        while not (rest := tail(model, variances, t, move)) < cut * total:
            weight = density(model, values, variances, t)
            if not weight.is_finite():
                return [arb("nan")] * len(values)
            means = smoothed(values, variances, t.exp())
            shifts = [
                shift + weight * (mean - z) for shift, mean, z in zip(shifts, means, values, strict=True)
            ]
            total, t = total + weight, t + move
        tails += rest
    relative = aliasing(model.nu + len(values) - 1, step, height)
    if not relative < 1:
        return [arb("nan")] * len(values)
    error = relative * (total + tails) / (1 - relative) + tails
    # For Re s2 >= 0 no mean is further than v_i |z - mean z| / min v from its empirical logit z_i.
    reach = arb(sum(d * d for d in deviations(values))).upper().sqrt() / _least(variances)
    return [
        z + (shift + arb(0, v * reach * error)) / (total + arb(0, error))
        for z, v, shift in zip(values, variances, shifts, strict=True)
    ]


def density(model: Model, values: Sequence[arb], variances: Sequence[arb], t: arb) -> arb:
    """The posterior density of t = log s2, up to a constant."""
    s2 = t.exp()
    weights = [1 / (v + s2) for v in variances]
    total = sum(weights)
    centre = sum(w * z for w, z in zip(weights, values, strict=True)) / total
    misfit = sum(w * (z - centre) * (z - centre) for w, z in zip(weights, values, strict=True))
    return arb(prod(weights) * len(values) / total).sqrt() * (log_prior(model, t) - misfit / 2).exp()


def tail(model: Model, variances: Sequence[arb], t: arb, move: arb) -> arb:
    """A bound on the sum of the density over t, t + move, t + 2 move, ...; infinite if there is none yet.

    The density is at most prior(t) (min v + s2)^(-(m-1)/2). That is log-concave, so once it falls it
    falls at least geometrically.
    """
    least, half = _least(variances), arb(len(variances) - 1) / 2
    here, beyond = (log_prior(model, u) - half * (least + u.exp()).log() for u in (t, t + move))
    return here.exp() / -(beyond - here).expm1() if beyond < here else arb("inf")


def aliasing(degrees: arb, step: arb, height: arb) -> arb:
    """A bound on the relative error of the untruncated rule, from the strip |Im t| <= height < pi/2.

    With c = cos y, Re 1/(e + r e^(iy)) >= 1/(e + r/c) and |e + r e^(iy)| >= c (e + r/c). So the density at
    t + iy is at most c^(-degrees/2) times that at t - log c, where degrees = nu + m - 1.
    """
    return 2 * height.cos() ** (-degrees / 2) / (2 * arb.pi() * height / step).expm1()


def log_prior(model: Model, t: arb) -> arb:
    return -model.nu * (t + model.lam * (-t).exp()) / 2


def _least(variances: Sequence[arb]) -> arb:
    return min(v.lower() for v in variances)
