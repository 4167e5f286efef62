"""Enclosures of risks at 10 digits, beside SciPy in doubles, which certifies nothing."""

import math
import time
from functools import partial

import numpy as np
from scipy import special, stats
from scipy.integrate import quad

import verify
from tests.benchmarks.timing import Row, command, forget

N, M, DIGITS = 20, 10, 10
KINKED = "min(1, (n-2)*tanh(S/7)/S + exp(-S/3))"
NORMAL_RULES = {
    "plus(james_stein)": lambda s: min(1, 18 / s),
    "bayes(1)": lambda s: 22 / s * special.gammainc(12, s / 2) / special.gammainc(11, s / 2),
    KINKED: lambda s: min(1, 18 * math.tanh(s / 7) / s + math.exp(-s / 3)),
}
WS, THETAS = [k / 200 for k in range(1, 201)], [k / 2 for k in range(1, 201)]


def integral(function):
    return quad(function, 0, math.inf, epsabs=0, epsrel=10.0**-DIGITS, limit=200)[0]


def quad_excess(phi, w):
    front = N / 2 * math.log(w / 2) - math.lgamma(N / 2)
    return integral(lambda s: (phi(s) - w) ** 2 * math.exp(front + N / 2 * math.log(s) - w * s / 2)) / N


def quad_compound(phi, theta2, subspace=0):
    order = (N - subspace) / 2 - 1

    def loss(s):
        kept, root = 1 - phi(s), math.sqrt(theta2 * s)
        front = math.exp(root - (s + theta2) / 2) * (s / theta2) ** (order / 2) / 2
        return front * kept * (kept * s * special.ive(order, root) - 2 * root * special.ive(order + 1, root))

    return (integral(loss) + theta2 + subspace) / N


def quad_unknown_variance(phi, theta2):
    def density(f, b, c):
        x = f / (1 + f)
        front = (b - 1) * math.log(f) - (b + c) * math.log1p(f) - special.betaln(b, c) - theta2 / 2
        return math.exp(front) * special.hyp1f1(b + c, b, theta2 * x / 2)

    def loss(f):
        kept = 1 - phi(f)
        return kept * (
            kept * M * f * density(f, N / 2, M / 2 + 1) - 2 * theta2 * density(f, N / 2 + 1, M / 2)
        )

    return (integral(loss) + theta2) / N


def sum_poisson(phi, total):
    def loss(s):
        kept = 1 - phi(s)
        return kept * s * (kept * (s + N - 1) / total - 2) + total

    return stats.poisson.expect(loss, (total,)) / N


def cpu(function, repeat, before=forget):
    times = []
    for _ in range(repeat):
        before()
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def compared(what, rule, enclose, peer, one, many, name="scipy.integrate.quad"):
    assert math.isclose(float(enclose(rule, N, one)), peer(one), rel_tol=1e-6)
    for points, count, ratio in (([one], "one value", 0.15), (many, "200 values", 10)):
        ours = partial(enclose, rule, N, points)
        theirs = cpu(lambda points=points: np.array([peer(point) for point in points]), 3)
        cold, warm = cpu(ours, 9), cpu(ours, 9, before=lambda: None)
        note = f"{theirs / warm:.2f}x once the rule is known"
        yield Row(f"{what}, {count}, `{rule}`", cold, name, theirs, ratio, note=note)


def known_variance():
    for rule, phi in NORMAL_RULES.items():
        excess, compound = (
            partial(risk, digits=DIGITS) for risk in (verify.excess_risk, verify.compound_risk)
        )
        yield from compared("excess risk", rule, excess, partial(quad_excess, phi), 0.3, WS)
        yield from compared("compound risk", rule, compound, partial(quad_compound, phi), 7, THETAS)


def rows():
    yield from known_variance()
    rule, risk = "plus(james_stein)", partial(verify.compound_risk, digits=DIGITS)
    peer = partial(quad_compound, lambda s: min(1, 17 / s), subspace=1)
    yield from compared("subspace", rule, partial(risk, subspace=1), peer, 7, THETAS)
    peer = partial(quad_unknown_variance, lambda f: min(1, 1.5 / f))
    yield from compared("unknown variance", rule, partial(risk, df=M), peer, 7, THETAS)

    def counts(rule, n, total):
        return risk(rule, n, total=total, model="poisson")

    peer = partial(sum_poisson, lambda s: 19 / (s + 19))
    yield from compared("Poisson", "clevenson_zidek", counts, peer, 7, THETAS, "scipy.stats.poisson.expect")
    for what, work in {
        "`plus(james_stein)` at theta2 = 1e300": lambda: verify.compound_risk(rule, N, "1e300"),
        "`bayes(1)` at 1,000 digits, w = 0.5": lambda: verify.excess_risk("bayes(1)", N, 0.5, 1000),
        "`bayes(1)` at 1,000 digits, theta2 = 7": lambda: verify.compound_risk("bayes(1)", N, 7, 1000),
        "`bayes(1)`, n = 100,000, theta2 = 1e6": lambda: verify.compound_risk("bayes(1)", 10**5, 10**6),
        "the largest risk of `bayes(1/2, 1/2)`, n = 5": lambda: verify.max_risk("bayes(1/2, 1/2)", 5),
    }.items():
        yield Row(what, cpu(work, 1), budget=10)
    yield Row("`ebverify risk`, one w", command("risk", "bayes(1)", "--n", N, "--w", 0.3))
