"""Deciding that an expression is identically zero, by rewrites aimed at the forms that arise here."""

from collections.abc import Callable

from sympy import (
    Expr,
    expand,
    expand_func,
    expand_log,
    factorial,
    gamma,
    numer,
    powsimp,
    simplify,
    together,
)

from symbolic.algebra.domains import Domain


def vanishes(expression: Expr, domain: Domain) -> bool:
    """Whether ``expression`` is shown to be zero wherever it is defined in ``domain``.

    >>> from symbolic.symbols import n
    >>> vanishes(gamma(n + 1) - n * gamma(n), Domain())
    True
    """
    if _cancels(expression):
        return True
    # After a substitution the variables have known signs, so roots, logs and absolute values come apart.
    return all(
        _cancels(moved) or simplify(moved, doit=False) == 0
        for moved in (
            expression.xreplace(substitution) for substitution in domain.covering(expression).substitutions()
        )
    )


_REWRITES: tuple[Callable[[Expr], Expr], ...] = (
    lambda e: e,
    lambda e: expand_func(
        e.replace(factorial, lambda k: gamma(k + 1)).replace(gamma, lambda z: gamma(expand(z)))
    ),
    lambda e: powsimp(expand(expand_log(e))),
)


def _cancels(expression: Expr) -> bool:
    for rewrite in _REWRITES:
        expression = rewrite(expression)
        if expand(numer(together(expression))) == 0:
            return True
    return False
