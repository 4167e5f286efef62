"""Each statement is proved with no script, and none is proved once it is made false."""

import pytest
from sympy import (
    Abs,
    Derivative,
    Eq,
    Function,
    Gt,
    Implies,
    Integral,
    Interval,
    Le,
    Limit,
    Lt,
    Max,
    Min,
    Not,
    Rational,
    Sum,
    Symbol,
    erf,
    exp,
    factorial,
    gamma,
    log,
    oo,
    pi,
    sqrt,
    symbols,
)

from symbolic.algebra.domains import Domain
from verify.tactics.language import (
    Beta,
    Binomial,
    Finite,
    ForAll,
    Gamma,
    Inside,
    Mean,
    Measure,
    Normal,
    Poisson,
    Same,
)
from verify.tactics.proof import Unproved, prove
from verify.tactics.quantities import define

x, y, m, p = symbols("x y m p", real=True)
a, b, S, w, t = symbols("a b S w t", positive=True)
n, k = Symbol("n", integer=True, positive=True), Symbol("k", integer=True, nonnegative=True)
f = Function("f")
CHI = Gamma(n / 2, w / 2)


def density(x, mean=0, variance=1):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def below(x):
    return (1 + erf(x / sqrt(2))) / 2


marginal = define("h", (x, a), Mean(density(x, y), y, Normal(0, a)))
soft = Max(x - a, 0) - Max(-x - a, 0)

EQUAL = {
    "gamma's recurrence": (gamma(a + 2) / gamma(a), a * (a + 1), {}),
    "powers": (a ** (b + 1) * sqrt(a) / sqrt(a * w), exp(b * log(a)) * a / sqrt(w), {}),
    "normal moments": (Mean(x**4, x, Normal(m, a)), m**4 + 6 * m**2 * a + 3 * a**2, {}),
    "a point mass too": (Mean(x**2, x, Normal(0, (1 - w) / w)), 1 / w - 1, {w: Interval.Lopen(0, 1)}),
    "iterated": (Mean(Mean((p * x - y) ** 2, x, Normal(y, 1)), y, Normal(0, a)), p**2 + a * (1 - p) ** 2, {}),
    "James-Stein": (Mean(((n - 2) / S - w) ** 2 * S, S, CHI), 2 * w, {n: Interval(3, oo)}),
    "beta": (Mean(x * (1 - x), x, Beta(a, b)), a * b / ((a + b) * (a + b + 1)), {}),
    "Poisson": (Mean(x**2, x, Poisson(a)), a + a**2, {}),
    "binomial": (Mean((x - n * p) ** 2, x, Binomial(n, p)), n * p * (1 - p), {p: Interval(0, 1)}),
    "convolution": (marginal(x, a), density(x, 0, 1 + a), {}),
    "negative binomial": (
        Mean(exp(-t) * t**k / factorial(k), t, Gamma(a, b)),
        gamma(a + k) / (gamma(a) * factorial(k)) * b**a / (1 + b) ** (a + k),
        {},
    ),
    "geometric series": (Sum(k * p**k, (k, 0, oo)), p / (1 - p) ** 2, {p: Interval.open(0, 1)}),
    "short sum": (Sum(a**k, (k, 0, 2)), 1 + a + a**2, {}),
    "half a Gaussian": (Integral(exp(-a * t**2 / 4), (t, 0, oo)), sqrt(pi / a), {}),
    "a tail": (Integral(y * density(y), (y, x, oo)), density(x), {}),
    "a polynomial": (Integral(x**2 - x, (x, 0, a)), a**3 / 3 - a**2 / 2, {}),
    "a kink": (Mean(Abs(x), x, Normal(0, 1)), sqrt(2 / pi), {}),
    "soft thresholding": (
        Mean((soft - m) ** 2, x, Normal(m, 1)),
        1
        + a**2
        + (m**2 - a**2 - 1) * (below(a - m) - below(-a - m))
        - (a - m) * density(a + m)
        - (a + m) * density(a - m),
        {},
    ),
    "derivative": (Derivative(log(1 + exp(x)) * x, x), log(1 + exp(x)) + x / (1 + exp(-x)), {}),
    "Tweedie": (Derivative(log(density(x, m, a)), x), (m - x) / a, {}),
    "limit at 0": (Limit(S**a * exp(-S) + 2, S, 0, "+"), 2, {}),
    "limit at infinity": (Limit(S**a * exp(-S) + (2 * S + 1) / (S + a), S, oo), 2, {}),
    "sequence": (Limit(n / (n + a), n, oo), 1, {}),
}
TRUE = {
    "tangent": (Le(1 - exp(-x), x), {}),
    "decay": (Lt(exp(-a * S), 1, evaluate=False), {}),
    "logarithm": (Lt(log(1 + a), a), {}),
    "constants": (Gt(1 - exp(-3), pi / 4, evaluate=False), {}),
    "a tiny logarithm": (Gt(log(1 + exp(-30)), 0, evaluate=False), {}),
    "integers": (Implies(n > 2, n >= 3), {}),
    "clipping": (Le((Min(1, a) - w) ** 2, (a - w) ** 2), {w: Interval.Lopen(0, 1)}),
    "under the mean": (
        Le(Mean((Min(1, a / S) - w) ** 2, S, CHI), Mean((a / S - w) ** 2, S, CHI)),
        {n: Interval(5, oo), w: Interval.Lopen(0, 1)},
    ),
    "a bound": (Le(Mean(1 / (1 + S), S, CHI), 1), {}),
    "infinite together": (Same(Mean(2 * f(S) ** 2 + S, S, CHI), 2 * Mean(f(S) ** 2, S, CHI) + n / w), {}),
    "signs from a support": (
        Implies(
            ForAll(y, Implies(Inside(y, Measure("G")), y > 0)) & Finite(Mean(x**a, x, Measure("G"))),
            Eq(Mean((2 * x) ** a, x, Measure("G")), 2**a * Mean(x**a, x, Measure("G"))),
        ),
        {},
    ),
    "linearity": (
        Implies(Finite(Mean(f(S), S, CHI)), Eq(Mean(3 * f(S) - w * S, S, CHI), 3 * Mean(f(S), S, CHI) - n)),
        {},
    ),
}


@pytest.mark.parametrize("name", EQUAL)
def test_an_equation_is_proved_and_a_near_miss_is_not(name):
    left, right, ranges = EQUAL[name]
    done = prove([Eq(left, right, evaluate=False)], Domain(ranges))
    assert not done.fact.hypotheses and not done.fact.trusts
    with pytest.raises(Unproved):
        prove([Eq(left, right + Rational(1, 1000), evaluate=False)], Domain(ranges))


@pytest.mark.parametrize("name", TRUE)
def test_a_statement_is_proved_and_its_denial_is_not(name):
    formula, ranges = TRUE[name]
    assert not prove([formula], Domain(ranges)).fact.hypotheses
    with pytest.raises(Unproved):
        prove([Not(formula, evaluate=False)], Domain(ranges))
