"""How a formula behaves at an end of an interval of S, from its asymptotic expansion there.

The end is moved to infinity: S = x, or S = c + 1/x, or S = c - 1/x.
"""

from functools import lru_cache
from typing import NamedTuple

import sympy
from flint import arb, ctx
from sympy import Expr

from symbolic.rules.spelling import spelled
from symbolic.symbols import S
from verify.interval.expander import Expander, TooEarly, TooShort
from verify.interval.limits import Unresolved, check_time
from verify.interval.monomials import ONE, Monomial

_STARTS = (2, 4, 8, 12, 18, 27, 40, 64, 128, 512, 4096)
_ORDERS = (1, 3, 6, 12)


class Lead(NamedTuple):
    """For every x >= 2^start, the function lies in ``coefficient`` times ``monomial``."""

    start: int
    monomial: Monomial
    coefficient: arb

    @property
    def is_sharp(self) -> bool:
        """Whether it bounds the size from below too, and so gives the sign."""
        return not self.coefficient.contains(0)


@lru_cache(maxsize=1024)
def lead(expression: Expr, end: Expr, side: int = 1) -> Lead:
    """How ``expression`` behaves as S tends to ``end``, from above (``side`` 1) or from below (-1).

    >>> from verify.interval.monomials import X
    >>> found = lead(sympy.sqrt(S**2 + 1) - S, sympy.oo)
    >>> found.monomial == X**-1, found.coefficient.contains(0.5)
    (True, True)
    """
    bound, orders, starts = None, list(_ORDERS), list(_STARTS)
    while orders and starts:
        check_time()
        with ctx.workprec(128 + 2 * starts[0]):
            expander = Expander(end, side, starts[0] * arb.const_log2(), orders[0])
            try:
                terms = expander.expand(expression) or [(ONE, arb(0))]
                found = Lead(starts[0], terms[0][0], expander.ratio(terms))
                if found.is_sharp or found.coefficient.is_zero():
                    return found
                bound = found
                expander.require_sign(terms)
            except TooEarly:
                starts.pop(0)
            except TooShort:
                orders.pop(0)
    if bound is None:
        raise Unresolved(f"cannot bound {spelled(expression)} as S tends to {end}")
    return bound


@lru_cache(maxsize=256)
def truncated(expression: Expr, end: Expr, log_x: float, order: int) -> tuple[Expr, Monomial, arb] | None:
    """The first terms at 0 or infinity as a formula in S, and the monomial and ball of the remainder."""
    with ctx.workprec(128):
        try:
            terms = Expander(end, 1, arb(log_x), order).expand(expression)
        except (TooEarly, TooShort):
            return None
    monomial, rest = terms.pop() if terms and isinstance(terms[-1][1], arb) else (ONE, arb(0))
    x = S if end == sympy.oo else 1 / S
    return sympy.Add(*(c * scale.formula(x) for scale, c in terms)), monomial, rest
