"""Moments of S, where w S is chi-square, and the excess risks that they give."""

from functools import cache

from sympy import Add, Expr, Integer, Mul, expand, factor

from symbolic.symbols import S, n, w


@cache
def moment(k: int, degrees: Expr = n) -> Expr:
    """E S^k = (2/w)^k Gamma(n/2 + k) / Gamma(n/2), which is finite only for n > -2k.

    >>> moment(-2)
    w**2/((n - 4)*(n - 2))
    """
    if k >= 0:
        return Mul(*(degrees + 2 * i for i in range(k))) / w**k
    return w**-k / Mul(*(degrees - 2 * i for i in range(1, 1 - k)))


def laurent_terms(expression: Expr) -> dict[int, Expr]:
    """The coefficient of each power of S in a Laurent polynomial."""
    terms: dict[int, Expr] = {}
    for term in Add.make_args(expand(expression)):
        coefficient, power = term.as_coeff_exponent(S)
        if coefficient.has(S) or not power.is_Integer:
            raise ValueError(f"{expression} is not a Laurent polynomial in S")
        terms[int(power)] = terms.get(int(power), Integer(0)) + coefficient
    return terms


def expectation(expression: Expr, degrees: Expr = n) -> Expr:
    """The mean of a Laurent polynomial in S, for ``degrees > finite_above(expression)``."""
    return factor(Add(*(c * moment(k, degrees) for k, c in laurent_terms(expression).items())))


def finite_above(expression: Expr) -> int:
    """The degrees of freedom above which every term of a Laurent polynomial in S has a finite mean."""
    return -2 * min(laurent_terms(expression))


def excess_loss(phi: Expr) -> Expr:
    """The function of S whose mean is the excess risk of the shrinking factor ``phi``: Li (1981), (1.13)."""
    return (phi - w) ** 2 * S / n


@cache
def laurent_excess_risk(phi: Expr) -> Expr:
    """The excess risk of a Laurent polynomial, for ``n > finite_above(excess_loss(phi))``.

    >>> laurent_excess_risk((n - 2) / S)
    2*w/n
    """
    return expectation(excess_loss(phi))
