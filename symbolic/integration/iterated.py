"""Identities between iterated integrals of arbitrary functions, by linearity and Tonelli's theorem.

Each variable has one measure throughout. The caller answers for the integrands being nonnegative
or absolutely integrable.
"""

from typing import Any

from sympy import Add, Expr, Mul, Rational, Symbol, cancel, expand_mul, prime
from sympy.core.function import AppliedUndef


class Over(Expr):
    """``Over(f, u, v)`` is the integral of f over the whole ranges of u and v."""

    is_commutative = True

    @property
    def free_symbols(self) -> set[Symbol]:
        return self.args[0].free_symbols - set(self.args[1:])

    def _sympystr(self, printer: Any) -> str:
        return f"int[{printer._print(self.args[0])}]" + "".join(f" d{v}" for v in self.args[1:])

    def _latex(self, printer: Any) -> str:
        measures = "".join(rf"\,d{printer._print(v)}" for v in self.args[1:])
        return rf"\int \left[{printer._print(self.args[0])}\right]{measures}"


def same_integrals(left: Expr, right: Expr) -> bool | None:
    """True if the sides agree for all functions and measures, False if they differ for some, else None.

    >>> from sympy import Function, symbols
    >>> (u, v), f, g = symbols("u v"), Function("f"), Function("g")
    >>> same_integrals(Over(g(u) * Over(f(u, v), v), u), Over(Over(g(u) * f(u, v), u), v))
    True
    >>> same_integrals(Over(f(u) * g(u), u), Over(f(u), u) * Over(g(u), u))
    False
    """
    if on_two_points(left - right).is_zero is False:
        return False
    difference = flattened(left - right)
    opaque = {part: Symbol(f"I{i}") for i, part in enumerate(difference.atoms(Over))}
    return True if cancel(difference.xreplace(opaque)) == 0 else None


def on_two_points(expression: Expr) -> Expr:
    """The value when each integral is a sum over two points, and all else takes unrelated rational values."""
    values: dict[Expr, Expr] = {}
    # From the inside out, so that a function has one value however its argument is written.
    return expression.replace(Over, _summed).replace(
        lambda part: isinstance(part, AppliedUndef | Symbol),
        lambda part: values.setdefault(part, Rational(1, prime(len(values) + 1))),
    )


def _summed(integrand: Expr, *variables: Symbol) -> Expr:
    for variable in variables:
        integrand = Add(*(integrand.xreplace({variable: Rational(point)}) for point in (0, 1)))
    return integrand


def flattened(expression: Expr) -> Expr:
    return expression.replace(Over, lambda integrand, *variables: _linear(integrand, set(variables)))


def _linear(integrand: Expr, variables: set[Symbol]) -> Expr:
    """One multiple integral for each term, with constant factors outside it."""
    opaque = {part: Symbol(f"I{i}") for i, part in enumerate(integrand.atoms(Over))}
    terms = Add.make_args(expand_mul(integrand.xreplace(opaque)))
    restored = {symbol: part for part, symbol in opaque.items()}
    return Add(*(_merged(term.xreplace(restored), variables) for term in terms))


def _merged(term: Expr, variables: set[Symbol]) -> Expr:
    factors = Mul.make_args(term)
    inside = [part for part in factors if part.free_symbols & variables]
    outside = Mul(*(part for part in factors if part not in inside))
    for part in inside:
        others = Mul(*(other for other in inside if other != part))
        # An inner integral joins the outer one unless its variable would capture another use of that name.
        if isinstance(part, Over) and not set(part.args[1:]) & (others.free_symbols | variables):
            return outside * _linear(others * part.args[0], variables | set(part.args[1:]))
    return outside * Over(Mul(*inside), *sorted(variables, key=str))
