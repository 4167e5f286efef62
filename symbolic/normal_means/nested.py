"""The nested rules of Li (1981), (1.15) to (1.19), by the thesis's own construction.

Stage j subtracts c / S^j from the shrinking factor before it, with the c that gives the least risk at
w = 1. Starting from no shrinking at all, the first stage is James-Stein's rule.
"""

from functools import lru_cache

from sympy import Add, Expr, Integer, factor

from symbolic.normal_means.moments import moment
from symbolic.symbols import S, n, w


@lru_cache(maxsize=1024)
def coefficient(j: int, size: Expr = n) -> Expr:
    """The coefficient of X / S^j in the estimate, for ``size`` observations.

    Subtracting c / S^j from a factor phi adds c^2 S^(1-2j) - 2 c S^(1-j) (phi - w) to n times the loss. This
    is the vertex of that parabola's mean at w = 1, whose terms are ratios of moments.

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
