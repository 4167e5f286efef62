"""Validated numerics in one variable: roots, asymptotics and quadrature."""
