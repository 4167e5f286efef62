"""The mass and moments of a nonnegative function, by reading off which standard form it has."""

from collections.abc import Callable
from typing import NamedTuple

from sympy import (
    Add,
    Expr,
    Interval,
    Mul,
    S,
    Symbol,
    binomial,
    cancel,
    exp,
    expand,
    expand_func,
    factorial,
    ff,
    gamma,
    oo,
    pi,
    rf,
    sqrt,
)
from sympy.functions.combinatorial.numbers import stirling


class StandardForm(NamedTuple):
    """The total ``mass`` of a function, and the k-th ``moment`` of the distribution proportional to it.

    The k-th moment (k = 0 for the mass) is right wherever all of ``positive(k)`` are above zero. If the
    mass's conditions hold and a moment's fail, that moment is infinite.
    """

    mass: Expr
    moment: Callable[[int], Expr]
    positive: Callable[[int], tuple[Expr, ...]]


def classical(
    function: Expr, variable: Symbol, support: Interval, discrete: bool = False
) -> StandardForm | None:
    """Integrate ``function`` over ``support``, or sum it over the integers there, if it is classical.

    >>> t = Symbol("t", real=True)
    >>> found = classical(t**2 * exp(-2 * t), t, Interval(0, oo))
    >>> found.mass, found.moment(1)
    (1/4, 3/2)
    """
    return (_series if discrete else _integral)(function, variable, support.start, support.end)


def _integral(function: Expr, t: Symbol, low: Expr, high: Expr) -> StandardForm | None:
    """Recognise c t^(a-1) (u + v t)^q exp(a Laurent polynomial in t), on the range that suits it."""
    c, a, exponent, linear = S.One, S.One, S.Zero, []
    for part in Mul.make_args(function):
        base, power = part.as_base_exp()
        scale, rest = base.as_independent(t, as_Add=False)
        if not part.has(t):
            c *= part
        elif isinstance(part, exp):
            exponent += part.args[0]
        elif power.has(t):
            return None
        elif rest not in (t, 1 / t):
            linear.append((base, power))
        elif low.is_nonnegative or power.is_Integer:
            c, a = c * scale**power, a + (power if rest == t else -power)
        else:
            return None
    terms = _by_power(exponent, t)
    if terms is None or len({base for base, _ in linear}) > 1:
        return None
    c *= exp(terms.pop(0, S.Zero))
    if linear:
        return None if terms else _beta(c, a, linear[0][0], sum(q for _, q in linear), t, low, high)
    if not terms:
        return _power(c, a, low, high)
    if (low, high) == (-oo, oo) and a == 1 and 2 in terms and set(terms) <= {1, 2}:
        return _normal(c, cancel(-1 / (2 * terms[2])), terms.get(1, S.Zero))
    if high == oo and low.is_finite and set(terms) == {1}:
        return _gamma(c, a, -terms[1], low)
    if (low, high) == (0, oo) and len(terms) == 1:
        return _stretched_gamma(c, a, *terms.popitem())
    return None


def _stretched_gamma(c: Expr, a: Expr, m: int, e: Expr) -> StandardForm:
    """The integral of c t^(a-1) exp(e t^m) over (0, oo), which is Euler's in t^m."""
    return StandardForm(
        c * gamma(a / m) * (-e) ** (-a / m) / abs(m),
        lambda k: expand_func(gamma(expand((a + k) / m)) / gamma(expand(a / m))) * (-e) ** (S(-k) / m),
        lambda k: (a / m, (a + k) / m, -e),
    )


def _beta(c: Expr, a: Expr, base: Expr, q: Expr, t: Symbol, low: Expr, high: Expr) -> StandardForm | None:
    """Euler's integral of c t^(a-1) base^q: of 1 - t over (0, 1), or of u + v t over (0, oo)."""
    if (low, high) == (0, 1) and base == 1 - t:
        b = q + 1
        mass = c * gamma(a) * gamma(b) / gamma(a + b)
        return StandardForm(mass, lambda k: rf(a, k) / rf(a + b, k), lambda k: (a, b))
    u, v, b = base.subs(t, 0), base.diff(t), -q - a
    if (low, high) != (0, oo) or v.has(t):
        return None
    mass = c * u**-b * v**-a * gamma(a) * gamma(b) / gamma(a + b)
    return StandardForm(mass, lambda k: (u / v) ** k * rf(a, k) / ff(b - 1, k), lambda k: (a, b - k, u, v))


def _power(c: Expr, a: Expr, low: Expr, high: Expr) -> StandardForm | None:
    """The integral of c t^(a-1)."""
    if high == oo and low.is_finite and low != 0:
        return StandardForm(-c * low**a / a, lambda k: low**k * a / (a + k), lambda k: (-a - k, low))
    if not (high.is_finite and low.is_finite and (low == 0 or a.is_positive)):
        return None

    def span(k: int) -> Expr:
        return (high ** (a + k) - (low ** (a + k) if low != 0 else 0)) / (a + k)

    return StandardForm(c * span(0), lambda k: span(k) / span(0), lambda k: (a, high - low))


def _by_power(exponent: Expr, t: Symbol) -> dict[int, Expr] | None:
    """The coefficients, other than zero, of a Laurent polynomial in ``t``."""
    terms: dict[int, Expr] = {}
    for summand in Add.make_args(exponent):
        outer, inner = summand.as_independent(t, as_Add=False)
        for term in Add.make_args(expand(inner)):
            coefficient, power = term.as_coeff_exponent(t)
            if coefficient.has(t) or not power.is_Integer:
                return None
            terms[int(power)] = terms.get(int(power), S.Zero) + outer * coefficient
    return {power: value for power, total in terms.items() if (value := cancel(total)) != 0}


def _normal(c: Expr, variance: Expr, slope: Expr) -> StandardForm:
    mean = cancel(slope * variance)

    def moment(k: int) -> Expr:
        # Integration by parts gives this recurrence.
        return mean**k if k < 2 else mean * moment(k - 1) + (k - 1) * variance * moment(k - 2)

    return StandardForm(c * sqrt(2 * pi * variance) * exp(mean * slope / 2), moment, lambda k: (variance,))


def _gamma(c: Expr, shape: Expr, rate: Expr, low: Expr) -> StandardForm | None:
    if low == 0:
        mass = c * gamma(shape) * rate**-shape
        return StandardForm(mass, lambda k: rf(shape, k) / rate**k, lambda k: (shape, rate))
    if not (shape.is_Integer and shape > 0):
        return None

    def tail(k: int) -> Expr:
        # Put t = low + u, and expand the whole power of t.
        m = shape - 1 + k
        return Add(*(binomial(m, j) * low ** (m - j) * factorial(j) / rate ** (j + 1) for j in range(m + 1)))

    return StandardForm(c * exp(-rate * low) * tail(0), lambda k: tail(k) / tail(0), lambda k: (rate,))


def _series(term: Expr, j: Symbol, low: Expr, high: Expr) -> StandardForm | None:
    """Recognise a finite sum or, by the ratio of its terms, the exponential or the binomial series."""
    if low.is_Integer and high.is_Integer:

        def total(k: int) -> Expr:
            return Add(*((j**k * term).subs(j, value) for value in range(low, high + 1)))

        return StandardForm(total(0), lambda k: total(k) / total(0), lambda k: ())
    if (low, high) != (0, oo):
        return None
    steps = [
        (part.base ** expand(part.exp.subs(j, j + 1) - part.exp))
        if part.is_Pow and not part.base.has(j)
        else expand_func((part.subs(j, j + 1) / part).rewrite(gamma))
        for part in Mul.make_args(term)
    ]
    scaled = cancel((j + 1) * Mul(*steps))
    z, start, first = cancel(scaled.diff(j)), scaled.subs(j, 0), term.subs(j, 0)
    if z.has(j):
        return None

    def moments(falling: Callable[[int], Expr]) -> Callable[[int], Expr]:
        return lambda k: Add(*(stirling(k, i) * falling(i) for i in range(k + 1)))

    if z == 0:
        return StandardForm(first * exp(start), moments(lambda i: start**i), lambda k: ())
    a = cancel(start / z)
    return StandardForm(
        first * (1 - z) ** -a, moments(lambda i: rf(a, i) * (z / (1 - z)) ** i), lambda k: (z, 1 - z)
    )
