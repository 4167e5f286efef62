"""What users write, in plain doubles. None of it shares code with the package."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
from mpmath import mp
from scipy import integrate, optimize, special


def posterior_mean(S, n, alpha):
    a, z = n / 2 + alpha, S / 2
    if z > a:
        return a / z * special.gammainc(a + 1, z) / special.gammainc(a, z)
    term, total, k = 1.0, 1.0, 2
    while term > 1e-17 * total:
        term *= z / (a + k)
        total, k = total + term, k + 1
    return a * total / (a + 1 + z * total)


def as_printed(S, n, alpha):
    """Li's (1.27) where it applies, and the right value elsewhere."""
    m, z = n / 2 + alpha - 1, S / 2
    if m != int(m) or m > 100 or not 0.01 < S < 1000:
        return posterior_mean(S, n, alpha)
    rest = np.exp(z) - sum(z**k / math.factorial(k) for k in range(int(m) + 1))
    return 2 * (m + 1) / S - z**m / (math.factorial(int(m)) * rest)


def gammainc_ratio(S, n, alpha):
    a, z = n / 2 + alpha, np.float64(S / 2)
    return a / z * special.gammainc(a + 1, z) / special.gammainc(a, z)


def coefficients(n, j):
    """Those of x/S, x/S^2, ... in the nested rule."""
    return [2 - n, 2 * (n - 6), 2 * (n - 10) ** 2, 2 * (n - 14) * (n * n - 28 * n + 188)][:j]


def nested(x, j=1, low=-math.inf, high=math.inf):
    S = sum(x**2)
    return np.clip(1 + sum(c / S**k for k, c in enumerate(coefficients(len(x), j), 1)), low, high) * x


def to_mean(x, low=-math.inf, lost=3):
    gaps = x - x.mean()
    return x.mean() + max(low, 1 - (len(x) - lost) / (gaps @ gaps)) * gaps


def nested_risk(w, n, j):
    terms = list(enumerate(coefficients(n, j), 1))
    moment = lambda k: math.prod(w / (n - 2 * i) for i in range(1, k + 1))  # noqa: E731
    squares = sum(c * d * moment(k + m - 1) for k, c in terms for m, d in terms)
    return (squares + 2 * w * sum(c * moment(k - 1) for k, c in terms) + w * n) / n


def risk(phi, w, n, kink):
    """The integral (1.13), over t = log(w S)."""

    def integrand(t):
        y = math.exp(t)
        density = math.exp(n / 2 * (t - math.log(2)) - y / 2 - math.lgamma(n / 2))
        return (phi(y / w) - w) ** 2 * y / (w * n) * density

    edges = sorted([math.log(w * kink), *(math.log(n) + k / math.sqrt(n) for k in (-120, -12, -3, 0, 3, 12))])
    return sum(
        integrate.quad(integrand, low, high, epsabs=1e-14 * w / n, epsrel=1e-12)[0]
        for low, high in pairwise(edges)
    )


def poisson_kl(w, w0, alpha0):
    x = np.arange(3000.0)
    base = special.gammaln(alpha0 + x) - special.gammaln(alpha0) - special.gammaln(x + 1)
    log_h = lambda w: base + x * math.log(w) + alpha0 * math.log1p(-w)  # noqa: E731
    return np.exp(log_h(w0)) @ log_h(w)


def divergence(kl):
    return lambda w, w0, *shape: kl(w0, w0, *shape) - kl(w, w0, *shape)


def leonard_mode(y, n, nu, lam, approximate=False):
    a = np.log((y + 0.5) / (n - y + 0.5))
    for _ in range(400):
        s2, p, q = (nu * lam + len(a) * a.var()) / (nu + len(a) - 1), special.expit(a), special.expit(-a)
        if approximate:
            z, v = np.log(y / (n - y)), 1 / y + 1 / (n - y)
        else:
            z, v = a + (y * q - (n - y) * p) / (n * p * q), 1 / (n * p * q)
        a = z - v / (v + s2) * (z - np.average(z, weights=1 / (v + s2)))
    return special.expit(a)


def leonard_mean(y, n, nu, lam):
    z, v, s2 = np.log(y / (n - y)), 1 / y + 1 / (n - y), np.exp(np.arange(-20, 40, 0.05))[:, None]
    w = 1 / (v + s2)
    gaps = z - np.average(z + 0 * w, weights=w, axis=1)[:, None]
    twice = (np.log(w) - w * gaps**2).sum(1) - np.log(w.sum(1)) - nu * (np.log(s2) + lam / s2)[:, 0]
    return special.expit(np.average(z - v * w * gaps, weights=np.exp((twice - twice.max()) / 2), axis=0))


def logpmf(k, n, a, b):
    """Doubles are not enough for this formula, whose terms cancel."""
    with mp.workdps(40):
        a, b = mp.mpf(a), mp.mpf(b)
        return float(mp.log(mp.binomial(n, k) * mp.beta(a + k, b + n - k) / mp.beta(a, b)))


def dersimonian_laird(x, se, least=0.0, lost=1):
    w = se**-2.0
    q = w @ (x - np.average(x, weights=w)) ** 2
    return max(least, (q - (len(x) - lost)) / (w.sum() - w @ w / w.sum()))


def reml(x, se, restricted=True, xtol=1e-15):
    def score(t):
        w = 1 / (se**2 + t)
        return w**2 @ (x - np.average(x, weights=w)) ** 2 - w.sum() + restricted * w @ w / w.sum()

    top = 10 * (np.ptp(x) ** 2 + se.max() ** 2)
    return optimize.brentq(score, 0, top, xtol=xtol * se.min() ** 2) if score(0) > 0 else 0.0


_KL = {
    "normal": lambda w, w0: math.log(w / (2 * math.pi)) / 2 - w / (2 * w0),
    "poisson-gamma": poisson_kl,
    "bernoulli-beta": lambda w, w0, alpha0: w0 * math.log(w) + (1 - w0) * math.log1p(-w),
    "uniform-gamma": lambda w, w0: math.log(w) - w / w0,
}
CORRECT = {
    "normal-mean": lambda x, se, mu, tau: x - se**2 / (se**2 + tau**2) * (x - mu),
    "beta-binomial-mean": lambda k, n, a, b: (k + a) / (n + a + b),
    "beta-binomial-logpmf": logpmf,
    "gamma-poisson-mean": lambda count, exposure, shape, rate: (count + shape) / (exposure + rate),
    "tau2-dl": dersimonian_laird,
    "tau2-reml": reml,
    "posterior-mean": posterior_mean,
    "james-stein": lambda x: x - (len(x) - 2) * x / (x @ x),
    "positive-part": partial(nested, low=0),
    "james-stein-to-mean": to_mean,
    "positive-part-to-mean": partial(to_mean, low=0),
    "nested": nested,
    "nested-positive-part": partial(nested, low=0, high=1),
    "excess-risk-james-stein": lambda w, n: 2 * w / n,
    "excess-risk-positive-part": lambda w, n: risk(lambda S: min(1, (n - 2) / S), w, n, n - 2),
    "excess-risk-nested": nested_risk,
    "excess-risk-bayes": lambda w, n, alpha: risk(lambda S: posterior_mean(S, n, alpha), w, n, n),
    "bayes-rule-normal": lambda x, w: x - w * x,
    "bayes-rule-poisson-gamma": lambda x, w, alpha0: (alpha0 + x) * w,
    "bayes-rule-bernoulli-beta": lambda x, w, alpha0: (alpha0 + x) / (alpha0 / w + 1),
    "bayes-rule-uniform-gamma": lambda x, w: x + 1 / w,
    **{f"kl-{name}": kl for name, kl in _KL.items()},
    **{f"divergence-{name}": divergence(kl) for name, kl in _KL.items()},
    "leonard-mode": leonard_mode,
    "leonard-approx-mode": partial(leonard_mode, approximate=True),
    "leonard-approx-mean": leonard_mean,
}
