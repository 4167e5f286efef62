"""The risk at theta = 0 in closed form. Only that can prove two risks exactly equal there."""

from contextlib import suppress

from sympy import Expr, Rational

from symbolic.normal_means.posterior_mean import PosteriorMean, mean_slope
from symbolic.normal_means.stein import exact_excess, slope
from symbolic.symbols import S
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved
from verify.interval.points import ZERO, is_zero


def central_risk(phi: Expr, degrees: int) -> Expr | None:
    """The mean of (phi - 1)^2 S / degrees under the chi-square law, if a closed form is found."""
    found = exact_excess(phi, degrees, Rational(1))
    a = Rational(degrees, 2) - 1
    if found is None and a > 0 and _is_posterior_mean(phi, a):
        return exact_excess(PosteriorMean(a, S), degrees, Rational(1))
    return found


def _is_posterior_mean(phi: Expr, a: Rational) -> bool:
    """Whether ``phi`` is the posterior mean written out, as it can be at any one n.

    Of the solutions of the mean's differential equation, every other grows like 1/S at 0.
    """
    with suppress(Unresolved):
        return lead(phi, ZERO.exact).monomial.trend <= 0 and is_zero(slope(phi) - mean_slope(phi, a, 1, S))
    return False
