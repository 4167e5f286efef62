"""The functions of the grammar, in one table.

An analytic function needs only its line in ``FUNCTIONS``: the parser, the printer, the ball arithmetic
and the expansions at finite arguments all read it from there. One with a branch cut also needs a box
in verify/interval/evaluators.py that is not finite across the cut.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import sympy
from sympy import Basic, Expr

from symbolic.errors import InputError
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import BetaPosteriorMean, PosteriorMean
from symbolic.symbols import S

MAX_STAGE = 12
MAX_ALPHA = 10**9
MAX_SECOND_SHAPE = 1000


class Where(sympy.Function):
    """``Where(test, a, b)``. SymPy's ``Piecewise`` reworks its tests, and can crash on a nested one."""

    is_commutative = True

    @classmethod
    def eval(cls, test: Basic, first: Expr, second: Expr) -> Expr | None:
        return {sympy.true: first, sympy.false: second}.get(test)


@dataclass(frozen=True)
class Function:
    """What the name of a function means: either a SymPy ``head``, or a ``rule`` to build."""

    head: Callable[..., Expr] | None = None
    arb: str = ""
    """For an analytic function, the method that encloses it on Arb's real and complex balls and series."""
    needs_positive: bool = False
    """Whether its argument must be positive."""
    rule: Callable[..., Expr] | None = None
    """Takes the degrees of freedom of S, and then the arguments."""
    arity: tuple[int, float] = (1, 1)


def _plus(degrees: Expr, phi: Expr) -> Expr:
    """``phi`` clipped to [0, 1]: Li (1981), (1.22)."""
    return sympy.Max(0, sympy.Min(1, phi, evaluate=False), evaluate=False)


def _nested(degrees: Expr, j: Expr) -> Expr:
    if not (j.is_Integer and 1 <= j <= MAX_STAGE):
        raise InputError(f"nested(j) needs a whole number j from 1 to {MAX_STAGE}")
    return nested(int(j), degrees)


def _bayes(degrees: Expr, alpha: Expr, b: Expr = sympy.S.One) -> Expr:
    """The posterior mean of w under the prior w^(alpha - 1) (1 - w)^(b - 1)."""
    if alpha.has(S) or (degrees / 2 + alpha).is_positive is False:
        raise InputError("bayes(alpha) needs a constant alpha > -n/2")
    if (alpha - MAX_ALPHA).is_positive:
        raise InputError(f"bayes(alpha) is limited to alpha <= {MAX_ALPHA:,}")
    if b.has(S) or b.is_positive is False or (b - MAX_SECOND_SHAPE).is_positive:
        raise InputError(f"bayes(a, b) needs a constant b, with 0 < b <= {MAX_SECOND_SHAPE:,}")
    return BetaPosteriorMean(degrees / 2 + alpha, b, S)


FUNCTIONS = {
    "exp": Function(sympy.exp, "exp"),
    "log": Function(sympy.log, "log", needs_positive=True),
    "tanh": Function(sympy.tanh, "tanh"),
    "erf": Function(sympy.erf, "erf"),
    "gamma": Function(sympy.gamma, "gamma", needs_positive=True),
    "sqrt": Function(sympy.sqrt),
    "abs": Function(sympy.Abs),
    "min": Function(sympy.Min, arity=(2, inf)),
    "max": Function(sympy.Max, arity=(2, inf)),
    "where": Function(Where, arity=(3, 3)),
    "plus": Function(rule=_plus),
    "nested": Function(rule=_nested),
    "bayes": Function(rule=_bayes, arity=(1, 2)),
}
ANALYTIC = {entry.head: entry for entry in FUNCTIONS.values() if entry.arb}
"""The analytic functions, by their SymPy class."""
KINKED = (sympy.Min, sympy.Max, sympy.Abs)
POSTERIOR_MEANS = (PosteriorMean, BetaPosteriorMean)
