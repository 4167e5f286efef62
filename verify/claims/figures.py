"""Printed figures, as parts of a statement."""

from sympy import Abs, Basic, Expr, Le, Rational


def distance(value: Expr, other: Expr) -> Expr:
    return Abs(value - other, evaluate=False)


def rounds_to(value: Expr, figure: str) -> Basic:
    """That a figure is the value, correctly rounded to as many places as it has."""
    half_unit = Rational(1, 2 * 10 ** len(figure.partition(".")[2]))
    return Le(distance(value, Rational(figure)), half_unit)
