"""Certified posterior means of Leonard's proportions, with the binomial likelihood itself.

Each is a ratio of positive integrals over t = log s2, over mu and over each logit, all three by the
trapezoid rule. On each line of a strip about the real axis an integrand has at most a known multiple of its
real mass, so each rule has a small relative error. Sums that are cut short have their tails bounded.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import atan, ceil, pi, prod, sqrt

from flint import arb, arb_mat

from verify.reference.logits.logit_means import aliasing, log_prior, tail
from verify.reference.logits.modes import Model, expit

Masses = list[arb]
"""An integral, and then the same with each group's proportion as a further factor, which is no larger."""
Growth = Callable[[arb], arb]
"""Bounds the mass of an integrand's modulus at a height above the real axis, as a multiple of its own."""


def proportion_means(model: Model, nats: float = 18, reach: float = 9) -> list[arb]:
    """Enclose each proportion's posterior mean, for two groups or more, nu > 0 and no count of zero.

    The rules and the cuts aim at a relative error of exp(-nats). Given mu and s2, a logit is followed for
    ``reach`` standard deviations.
    """
    m, integrals = len(model.trials), Integrals(model, nats, reach)
    height = arb(1.2)
    degrees = model.nu + m - 1
    step = (2 * arb.pi() * height / (nats - degrees / 2 * height.cos().log())).mid()
    sums, tails, ceiling = [arb(0)] * (m + 1), arb(0), integrals.ceiling()
    for t, move in ((arb(0), step), (-step, -step)):
        while not (rest := ceiling * tail(model, [arb(0)] * m, t, move)) < integrals.cut * sums[0].upper():
            prior = log_prior(model, t).exp()
            masses = integrals.over_mu(t.exp(), sums[0].mid() / prior)
            if not (masses[0] * ceiling).is_finite():  # a count of zero has no ceiling
                return [arb("nan")] * m
            sums, t = [total + prior * mass for total, mass in zip(sums, masses, strict=True)], t + move
        tails += rest
    total, *weighted = with_errors(sums, tails, aliasing(degrees, step, height))
    return [mass / total for mass in weighted]


class Integrals:
    """The inner integrals. Each likelihood is scaled to peak at 1."""

    def __init__(self, model: Model, nats: float, reach: float) -> None:
        self.counts = [(y, n - y) for y, n in zip(model.successes, model.trials, strict=True)]
        self.peaks = [arb(y) ** y * arb(f) ** f / arb(y + f) ** (y + f) for y, f in self.counts]
        self.trials, self.reach, self.cut = model.trials, reach, arb(-nats).exp()
        self.likelihoods = cache(self._likelihoods)  # steps are powers of two, so logits recur

    def _likelihoods(self, logit: float) -> list[arb]:
        """Each group's likelihood, and then each times the proportion."""
        p, q = expit(arb(logit)), expit(arb(-logit))
        values = [p**y * q**f / peak for (y, f), peak in zip(self.counts, self.peaks, strict=True)]
        return values + [p * value for value in values]

    def ceiling(self) -> arb:
        """C such that ``over_mu`` <= C s2^(-(m-1)/2): without exp(-SS/2 s2) it is beta integrals."""
        m = len(self.counts)
        betas = prod(arb(y).gamma() * arb(f).gamma() / arb(y + f).gamma() for y, f in self.counts)
        return betas / prod(self.peaks) / (m * (2 * arb.pi()) ** (m - 1)).sqrt()

    def over_mu(self, s2: arb, elsewhere: arb) -> Masses:
        """The likelihood of s2. Its tails need only be small beside itself or the mass ``elsewhere``.

        The integrand is log-concave in mu, as a product of convolutions of log-concave functions. So once it
        falls it falls at least geometrically.
        """
        m, trials = len(self.counts), sum(self.trials) + 1
        # Mu may leave the real axis with all the logits, or alone.
        step, relative = self.trapezoid(
            min(trials / 4, m / float(s2)), lambda y: binomial_growth(trials, y).min(normal_growth(s2 / m, y))
        )
        given = self.over_logits(s2)
        pooled = (arb(sum(y for y, _ in self.counts)) / sum(f for _, f in self.counts)).log()
        start = step * round(float(pooled) / step)
        sums, tails = given(start), arb(0)
        first = sums[0]
        for move in (step, -step):
            mu, last, rest = start, first, arb("inf")
            while not rest < self.cut * (sums[0].upper() + elsewhere / step):
                mu += move
                masses = given(mu)
                if not last > 0:  # no later fall could be shown
                    return [arb("nan")] * (m + 1)
                sums = [total + mass for total, mass in zip(sums, masses, strict=True)]
                last, rest = masses[0], geometric_tail(last, masses[0])
            tails += rest
        return [step * mass for mass in with_errors(sums, tails, relative)]

    def over_logits(self, s2: arb) -> Callable[[float], Masses]:
        """The likelihood of mu and s2, as a function of mu."""
        m, trials = len(self.counts), max(self.trials) + 1
        step, relative = self.trapezoid(
            1 / float(s2) + trials / 4, lambda y: binomial_growth(trials, y) * normal_growth(s2, y)
        )
        last = ceil(self.reach * sqrt(float(s2)) / step)
        offsets = [k * step for k in range(-last, last + 1)]
        scale = step / (2 * arb.pi() * s2).sqrt()
        weights = arb_mat([[scale * (-(arb(u) ** 2) / (2 * s2)).exp() for u in offsets]])
        tails = (last * step / (2 * s2).sqrt()).erfc()

        def given(mu: float) -> Masses:
            sums = weights * arb_mat([self.likelihoods(mu + u) for u in offsets])
            each = with_errors(sums.entries(), tails, relative)
            plain = each[:m]
            return [prod(plain), *(prod(plain[:i] + plain[i + 1 :]) * each[m + i] for i in range(m))]

        return given

    def trapezoid(self, curvature: float, growth: Growth) -> tuple[float, arb]:
        """A step whose relative error is below the cut, and that error.

        The step is a power of two, so the nodes are exact in doubles. The height is a good one, and below
        pi, for a ``growth`` that starts like exp(curvature y^2 / 2).
        """
        step = 1.0
        while True:
            height = arb(2 * atan(pi / (step * curvature)))
            error = 2 * growth(height) / (2 * arb.pi() * height / step).expm1()
            if error < self.cut:
                return step, error
            step /= 2


def binomial_growth(trials: int, height: arb) -> arb:
    """From |1 + exp(a + iy)| >= (1 + exp(a)) cos(y/2), for y below pi."""
    return (height / 2).cos() ** -trials


def normal_growth(variance: arb, height: arb) -> arb:
    return (height * height / (2 * variance)).exp()


def geometric_tail(before: arb, last: arb) -> arb:
    """A bound on the sum of a log-concave sequence past these two terms; infinite unless it surely falls."""
    high, low = last.upper(), before.lower()
    return high * high / (low - high) if high < low else arb("inf")


def with_errors(sums: Sequence[arb], tails: arb, relative: arb) -> list[arb]:
    """From sums that omit at most ``tails``, of a rule whose relative error is at most ``relative``."""
    omitted, factor = tails.union(0), arb(1, relative)
    return [(total + omitted) / factor for total in sums]
