"""The nested rules of Li (1981), (1.15) to (1.19), by the thesis's own construction.

Stage j subtracts c / S^j from the shrinking factor before it, with the c that gives the least risk at
w = 1. Starting from no shrinking at all, the first stage is James-Stein's rule.
"""

from functools import lru_cache

from sympy import Add, Expr, Integer, factor

from symbolic.normal_means.moments import moment
from symbolic.symbols import S, n, w


def risk_change(j: int, c: Expr) -> Expr:
    """What subtracting c / S^j from the factor of stage j - 1 adds to the excess risk, for n > 4j - 2."""
    # (phi - c/S^j - w)^2 S - (phi - w)^2 S = c^2 S^(1-2j) - 2 c S^(1-j) (phi - w), term by term.
    overshoot = -Add(*(coefficient(i) * moment(1 - j - i) for i in range(1, j))) - w * moment(1 - j)
    return (c**2 * moment(1 - 2 * j) - 2 * c * overshoot) / n


@lru_cache(maxsize=1024)
def coefficient(j: int, size: Expr = n) -> Expr:
    """The coefficient of X / S^j in the estimate, for ``size`` observations.

    It is the vertex at w = 1 of the parabola ``risk_change``, whose terms are ratios of moments.

    >>> coefficient(3), coefficient(3, Integer(20))
    (2*(n - 10)**2, 200)
    """

    def ratio(k: int) -> Expr:
        # The moments cancel to a polynomial before n is given a value, at which they may be infinite.
        return (moment(k) / moment(1 - 2 * j)).xreplace({w: Integer(1), n: size})

    vertex = -Add(*(coefficient(i, size) * ratio(1 - j - i) for i in range(1, j))) - ratio(1 - j)
    return vertex if size.is_Integer else factor(vertex)


def nested(j: int, size: Expr = n) -> Expr:
    """The shrinking factor of the rule t^j."""
    return Add(*(-coefficient(i, size) / S**i for i in range(1, j + 1)))
