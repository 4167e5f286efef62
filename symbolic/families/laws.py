"""Distributions as SymPy densities, from which a family's component and prior are declared."""

from collections.abc import Callable
from dataclasses import dataclass

import sympy
from sympy import Expr, Float, Interval, S, Symbol, ceiling, exp, factorial, floor, oo, pi, sqrt, sympify

from symbolic.errors import InputError

_HALF_LINE = Interval.open(0, oo)


@dataclass(frozen=True)
class Law:
    """A density on an interval or, if ``discrete``, probabilities on the integers of one.

    It is a distribution where every one of ``positive`` is above zero.

    >>> Law(lambda v: 2 * v, Interval(0, 1)).density(sympy.Rational(1, 4))
    1/2
    """

    density: Callable[[Expr], Expr]
    support: Interval
    discrete: bool = False
    positive: tuple[Expr, ...] = ()

    def __post_init__(self) -> None:
        if self.discrete and isinstance(self.support, Interval):
            # Sums run from end to end, so the ends must be the first and the last value.
            low, high, low_open, high_open = self.support.args
            first = floor(low) + 1 if low_open else ceiling(low)
            last = ceiling(high) - 1 if high_open else floor(high)
            object.__setattr__(self, "support", Interval(first, last))
        if not isinstance(self.support, Interval):
            raise InputError(f"a support must be an Interval of more than one value, not {self.support}")
        _exact(*self.support.args[:2])

    def formula(self, variable: Symbol) -> Expr:
        """The density at ``variable``, which a user's function must give exactly."""
        try:
            return _in_gammas(_exact(self.density(variable))[0])
        except TypeError as error:
            raise InputError(
                f"a density must be a function of one value, built from SymPy's functions: {error}"
            ) from None


def normal_density(value: Expr, mean: Expr, variance: Expr) -> Expr:
    return exp(-((value - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def normal(mean: Expr, variance: Expr) -> Law:
    """With variance zero it is the point mass at its mean."""
    m, v = _exact(mean, variance)
    return Law(lambda t: normal_density(t, m, v), Interval(-oo, oo), positive=(v,))


def gamma(shape: Expr, scale: Expr) -> Law:
    a, s = _exact(shape, scale)
    return Law(lambda t: t ** (a - 1) * exp(-t / s) / (sympy.gamma(a) * s**a), _HALF_LINE, positive=(a, s))


def exponential(rate: Expr) -> Law:
    return gamma(1, 1 / _exact(rate)[0])


def inverse_gamma(shape: Expr, scale: Expr) -> Law:
    a, s = _exact(shape, scale)
    return Law(lambda t: s**a * t ** (-a - 1) * exp(-s / t) / sympy.gamma(a), _HALF_LINE, positive=(a, s))


def beta(first: Expr, second: Expr) -> Law:
    a, b = _exact(first, second)
    constant = sympy.gamma(a + b) / (sympy.gamma(a) * sympy.gamma(b))
    return Law(lambda t: constant * t ** (a - 1) * (1 - t) ** (b - 1), Interval.open(0, 1), positive=(a, b))


def uniform(low: Expr, high: Expr) -> Law:
    a, b = _exact(low, high)
    return Law(lambda t: 1 / (b - a), Interval.open(a, b), positive=(b - a,))


def pareto(shape: Expr, least: Expr) -> Law:
    a, m = _exact(shape, least)
    return Law(lambda t: a * m**a * t ** (-a - 1), Interval.open(m, oo), positive=(a, m))


def poisson(mean: Expr) -> Law:
    (m,) = _exact(mean)
    return Law(lambda k: m**k * exp(-m) / factorial(k), Interval(0, oo), True, (m,))


def binomial(trials: int, chance: Expr) -> Law:
    count, p = _exact(trials, chance)
    if not (count.is_Integer and count > 0):
        raise InputError(f"the number of trials must be a whole number above zero, not {trials}")
    return Law(
        lambda k: factorial(count) / (factorial(k) * factorial(count - k)) * p**k * (1 - p) ** (count - k),
        Interval(0, count),
        True,
        (p, 1 - p),
    )


def geometric(chance: Expr) -> Law:
    """The number of failures before the first success."""
    (p,) = _exact(chance)
    return Law(lambda k: p * (1 - p) ** k, Interval(S.Zero, oo), True, (p, 1 - p))


def negative_binomial(successes: Expr, chance: Expr) -> Law:
    """The number of failures before so many successes. That need not be a whole number."""
    r, p = _exact(successes, chance)
    return Law(
        lambda k: sympy.binomial(k + r - 1, k) * p**r * (1 - p) ** k, Interval(0, oo), True, (r, p, 1 - p)
    )


def _in_gammas(density: Expr) -> Expr:
    """Binomial coefficients, rising and falling factorials and beta functions, as ratios of gamma functions.

    Each identity holds where the new arguments are positive, as is checked before anything is decided.
    """
    gamma = sympy.gamma

    def choose(top: Expr, k: Expr) -> Expr:
        if top.is_negative:
            return S.NegativeOne**k * choose(k - top - 1, k)
        return gamma(top + 1) / (gamma(k + 1) * gamma(top - k + 1))

    for function, ratio in (
        (sympy.binomial, choose),
        (sympy.rf, lambda a, k: gamma(a + k) / gamma(a)),
        (sympy.ff, lambda a, k: gamma(a + 1) / gamma(a - k + 1)),
        (sympy.beta, lambda a, b: gamma(a) * gamma(b) / gamma(a + b)),
    ):
        density = density.replace(function, ratio)
    return density


def _exact(*parameters: Expr) -> list[Expr]:
    for parameter in parameters:
        if not isinstance(parameter, Expr | int) or sympify(parameter).has(Float):
            raise InputError(f"{parameter!r} is not exact: write it with SymPy's symbols and Rational")
    return [sympify(parameter) for parameter in parameters]
