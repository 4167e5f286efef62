"""The series in the Kullback-Leibler number of Li (1981), Example 2.2, with a bound on its tail."""

from flint import arb, ctx


def mean_log_gamma_ratio(shape: arb, w: arb, bits: int | None = None) -> arb:
    """Enclose the mean of g(X) = log(Gamma(shape + X) / X!), where X is negative binomial.

    P(X = x) = Gamma(shape + x) w^x (1 - w)^shape / (Gamma(shape) x!). The sum stops when the rest is
    below 2^-``bits``, by default the working precision.
    """
    if not (shape > 0 and w >= 0 and w < 1):
        return arb("nan")
    small = arb((1, -(bits or ctx.prec)))
    total, mass, g, x = arb(0), (shape * (-w).log1p()).exp(), shape.lgamma(), 0
    while True:
        growth = (shape + x) / (x + 1)
        step = growth.log()
        if mass < small:
            # Growth tends monotonically to 1. So from here on each mass is at most ``ratio`` times
            # the one before, and g moves by at most |step| a term.
            ratio = w * growth.max(1)
            rest = mass * (abs(g) + abs(step) * ratio / (1 - ratio)) / (1 - ratio)
            if ratio < 1 and rest < small:
                return total + arb(0, rest)
        total, mass, g, x = total + mass * g, mass * w * growth, g + step, x + 1
