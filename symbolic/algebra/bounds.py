"""Whether a function of one variable stays bounded over an interval whose ends may be open or infinite."""

from sympy import Dummy, Expr, Interval, Rational, Symbol, factor, oo

from symbolic.algebra.domains import Domain
from symbolic.algebra.signs import is_defined, positivity

_NEAR = Rational(1, 1024)


def is_bounded(function: Expr, variable: Symbol, values: Interval, constants: Domain) -> bool:
    """Whether ``function`` is shown continuous and bounded on ``values``, for each value of the constants.

    >>> w = Symbol("w", positive=True)
    >>> [is_bounded(1 / w, w, Interval.open(low, oo), Domain()) for low in (1, 0)]
    [True, False]
    """
    domain = constants.where({variable: values})
    if not is_defined(function, domain):
        return False
    u, closed = compactified(function, variable, values)
    if is_defined(factor(closed), constants.where({u: Interval(0, 1)})):
        return True
    return all(positivity(1 + side * function, domain, strict=False) is not None for side in (1, -1))


def pole(function: Expr, variable: Symbol, values: Interval) -> Expr | None:
    """An end of ``values`` at which ``function``, of ``variable`` alone, is shown to grow without bound."""
    u, closed = compactified(function, variable, values)
    inverse = factor(1 / closed)
    for end, at, near in ((values.start, 0, Interval(0, _NEAR)), (values.end, 1, Interval(1 - _NEAR, 1))):
        if is_defined(inverse, Domain({u: near})) and inverse.subs(u, at) == 0:
            return end
    return None


def compactified(function: Expr, variable: Symbol, values: Interval) -> tuple[Symbol, Expr]:
    """``function`` in a variable that runs over (0, 1) as its own runs over ``values``."""
    u, low, high = Dummy("u", nonnegative=True), values.start, values.end
    if low == -oo:
        path = (2 * u - 1) / (u * (1 - u)) if high == oo else high - (1 - u) / u
    else:
        path = low + (u / (1 - u) if high == oo else (high - low) * u)
    return u, function.xreplace({variable: path})
