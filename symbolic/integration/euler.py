"""Integrals that reduce to Euler's, by reading off exponents.

``sympy.integrate`` is slow on these and drops their conditions of convergence; here the
conditions come back with the value, for the caller to prove.
"""

from typing import NamedTuple

from sympy import Add, Expr, Poly, Symbol, cancel, exp, expand, factorial2, gamma, pi, powsimp, sqrt


class Integrated(NamedTuple):
    """The value of an integral, which converges where every one of ``positive`` is above zero."""

    value: Expr
    positive: tuple[Expr, ...]


def gamma_integral(integrand: Expr, variable: Symbol) -> Integrated:
    """The integral over (0, oo) of a sum of terms c x^(p-1) exp(-r x), each giving c Gamma(p) / r^p.

    >>> x = Symbol("x", positive=True)
    >>> gamma_integral(x**2 * exp(-2 * x), x)
    Integrated(value=1/4, positive=(3, 2))
    """
    total, positive = Add(), []
    for term in Add.make_args(expand(integrand, power_exp=False, power_base=False)):
        elasticity = expand(cancel(powsimp(variable * term.diff(variable) / term)))
        shape, rate = elasticity.coeff(variable, 0) + 1, -elasticity.coeff(variable, 1)
        if expand(shape - 1 - rate * variable - elasticity) != 0 or (shape + rate).has(variable):
            raise ValueError(f"{term} is not of the form c {variable}^p exp(-r {variable})")
        total += powsimp(term.subs(variable, 1) * exp(rate)) * gamma(shape) / rate**shape
        positive += [shape, rate]
    return Integrated(total, tuple(dict.fromkeys(positive)))


def normal_density(value: Expr, mean: Expr, variance: Expr) -> Expr:
    return exp(-((value - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def normal_parameters(function: Expr, variable: Symbol) -> tuple[Expr, Expr]:
    """The mean and variance of the normal density to which ``function`` is proportional.

    >>> x = Symbol("x", real=True)
    >>> normal_parameters(exp(3 * x - x**2), x)
    (3/2, 1/2)
    """
    score = cancel(powsimp(function.diff(variable) / function))
    curvature = cancel(-score.diff(variable))
    if curvature.has(variable) or curvature.is_nonpositive:
        raise ValueError(f"{function} is not proportional to a normal density in {variable}")
    variance = cancel(1 / curvature)
    return cancel(score.subs(variable, 0) * variance), variance


def normal_expectation(polynomial: Expr, variable: Symbol, mean: Expr, variance: Expr) -> Expr:
    """E p(X) for X ~ N(mean, variance), from E Z^(2k) = (2k - 1)!!.

    >>> x = Symbol("x", real=True)
    >>> normal_expectation(x**4, x, 0, 2)
    12
    """
    centred = Poly(polynomial.subs(variable, variable + mean), variable)
    return Add(*(c * factorial2(k - 1) * variance ** (k // 2) for (k,), c in centred.terms() if k % 2 == 0))
