"""Stein's identity, and the excess risks that have a closed form."""

from functools import lru_cache

import sympy
from sympy import Add, Dummy, Expr, Integer, Rational, expand, gamma

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S, w


def sure(phi: Expr, n: int | Expr) -> Expr:
    """Stein's unbiased risk estimate, less n: the B for which (1 - phi) X has the risk 1 + E B(S) / n.

    Where phi rises by a jump J at s, B also has a point mass -4 s J.

    >>> sure(3 / S, 5)
    -9/S
    """
    return phi**2 * S - 2 * n * phi - 4 * S * slope(phi)


def slope(phi: Expr) -> Expr:
    """The derivative in S. SymPy is not told that S is positive, or it would seek the roots of each part."""
    x = Dummy("x")
    return phi.xreplace({S: x}).diff(x).xreplace({x: S})


def exact_excess(phi: Expr, n: int, at: Expr = w) -> Expr | None:
    """The excess risk at w = ``at`` in closed form, if one is found. It must be known to be finite.

    >>> exact_excess(3 / S, 5)
    2*w/5
    """
    loss = (phi - at) ** 2 * S / n
    means = phi.atoms(PosteriorMean)
    found = without_mean(loss, next(iter(means)), n, at) if len(means) == 1 else (loss, [])
    return None if found is None or any(each <= 0 for each in found[1]) else chi_square_mean(found[0], n, at)


def without_mean(loss: Expr, mean: Expr, n: int | Expr, at: Expr) -> tuple[Expr, list[Expr]] | None:
    """A function with the same expectation as ``loss`` and free of the posterior mean, if there is one;
    and what must be positive for the two to agree.

    Write the mean as 2(a - f)/S, so that S f' = f (a - S/2 - f). Adding the derivative of c f times
    the density, with c the coefficient of f^2, removes the square. That is how Kubokawa's rule,
    bayes(-1), is seen to have exactly James-Stein's risk at the origin.
    """
    f, a, b = Dummy("f"), mean.args[0], sympy.S(n) / 2
    polynomial = expand(loss.xreplace({mean: 2 * (a - f) / S})).as_poly(f)
    if polynomial is None or polynomial.degree() != 2:
        return None
    square, linear, rest = polynomial.all_coeffs()
    terms = power_terms(square)
    if terms is None or any(rate != 0 for _, _, rate in terms):
        return None
    if expand(linear + S * square.diff(S) + square * (a + b - (1 + at) * S / 2)) != 0:
        return None
    return rest, [b + power for _, power, _ in terms]  # or the derivative's integral need not be zero


@lru_cache(maxsize=256)
def power_terms(expression: Expr) -> list[tuple[Expr, Expr, Expr]] | None:
    """(c, p, q) for each term c S^p e^(qS), if the expression is a sum of such."""
    terms = []
    for term in Add.make_args(expand(expression)):
        constant, rest = term.as_independent(S, as_Add=False)
        power = rate = Integer(0)
        for factor in sympy.Mul.make_args(rest) if rest != 1 else ():
            base, exponent = factor.as_base_exp()
            if base == S and exponent.is_Rational:
                power += exponent
            elif base == sympy.E and (exponent / S).is_Rational:
                rate += exponent / S
            else:
                return None
        terms.append((constant, power, rate))
    return terms


def chi_square_mean(expression: Expr, n: int, at: Expr) -> Expr | None:
    """The mean of a sum of terms c S^p e^(qS), where ``at`` times S is chi-square; None if it is infinite."""
    b, terms = Rational(n, 2), power_terms(expression)
    if terms is None or any(b + p <= 0 or (q != 0 and not (at - 2 * q).is_positive) for _, p, q in terms):
        return None
    if n > 2000 and any(q != 0 or not p.is_Integer for _, p, q in terms):
        return None  # the exact numbers would be huge
    return expand(
        Add(*(c * _gamma_ratio(b, p) * (2 / at) ** p * (at / (at - 2 * q)) ** (b + p) for c, p, q in terms))
    )


def _gamma_ratio(b: Rational, p: Rational) -> Expr:
    return sympy.rf(b, p) if p.is_Integer else gamma(b + p) / gamma(b)
