"""Printed figures, as parts of a statement."""

from sympy import Abs, Basic, Expr, Le, Rational


def distance(value: Expr, other: Expr) -> Expr:
    return Abs(value - other, evaluate=False)


def rounds_to(value: Expr, figure: str) -> Basic:
    """That a figure is the value, correctly rounded: in units of its last place, it is within a half."""
    units = 10 ** len(figure.partition(".")[2])
    return Le(distance(units * value, units * Rational(figure)), Rational(1, 2))
