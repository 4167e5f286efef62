"""The standard integrals and sums: which monomials are among them, and the laws that give their values."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from sympy import E, Expr, Integer, exp, factor, gamma, pi, sqrt
from sympy.functions.combinatorial.numbers import stirling

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, make
from verify.tactics.monomials import Expander, Expansion, Monomial, exponent_of, expression_of
from verify.tactics.scope import Scope

DENSITIES = {
    "gamma law": ("gamma density", "ar"),
    "beta law": ("beta density", "ab"),
    "poisson": ("Poisson density", "m"),
    "normal": ("normal density", "mv"),
    "binomial": ("binomial density", "kp"),
}
LINE, HALF_LINE = say.lebesgue(say.BOTTOM, say.TOP), say.lebesgue(0, say.TOP)
UNIT, NATURALS = say.lebesgue(0, 1), say.counting(0, say.TOP)


class Piece(NamedTuple):
    """``coefficient`` times an integral, with the fact that gives its value or says that it is finite."""

    coefficient: Term
    integral: Term
    fact: Fact


def density_law(scope: Scope, integral: Term) -> Fact:
    """A mean under a named law, as an integral or a sum against its density."""
    measure, function = integral.args
    name, parameters = DENSITIES[measure.op]
    return scope.law(name, f=function, **dict(zip(parameters, measure.args, strict=True)))


def kind(measure: Term, monomial: Monomial, view: Expander) -> tuple[object, ...] | None:
    """The monomial's standard form under this measure, with the parameters that others may share."""
    x, powers = view.x, dict(monomial)
    exponent, degree = exponent_of(monomial, x), powers.pop(x, Integer(0))
    powers.pop(E, None)
    moving = set(view.algebra.depending_on(view.variable))
    if exponent is None or any(each.free_symbols & moving for each in (degree, *exponent, *powers.values())):
        return None
    square, linear = exponent
    whole = degree.is_Integer and degree >= 0
    beta_like = not square and not linear and set(powers) <= {1 - x}
    if measure.op in ("normal", "binomial") and whole and not (powers or square or linear):
        return ("moments",)
    if measure is LINE and whole and square and not powers:
        return ("gaussian", square, linear)
    if measure is HALF_LINE and linear and not square and not powers:
        return ("gamma", degree + 1, -linear)
    if measure is UNIT and beta_like:
        return ("beta", degree + 1, powers.get(1 - x, 0) + 1)
    if measure is NATURALS and whole and not square:
        if not powers:
            return ("binomial series", exp(linear), Integer(1))
        if powers.pop(gamma(x + 1), 0) != -1 or len(powers) > 1:
            return None
        for base, power in powers.items():
            shape = base.args[0] - x if isinstance(base, gamma) and power == 1 else x
            return None if shape.free_symbols & moving else ("binomial series", exp(linear), shape)
        return ("exponential series", exp(linear), Integer(1))
    reached = {
        "gamma law": not square and not powers,
        "beta law": beta_like,
        "poisson": whole and not square and not powers,
        "normal": whole and not powers,
    }
    return ("density",) if reached.get(measure.op) else None


def pieces(scope: Scope, measure: Term, expansion: Expansion, view: Expander) -> Iterator[Piece]:
    """Standard integrals whose combination is this expansion, each of whose monomials has a ``kind``."""
    groups: dict[tuple, Expansion] = defaultdict(dict)
    for monomial, coefficient in expansion.items():
        groups[kind(measure, monomial, view) or ()][monomial] = coefficient
    term = view.algebra.term
    for (name, *parameters), group in groups.items():
        if name in ("gamma", "beta"):
            first, second = (term(factor(each)) for each in parameters)
            fact = scope.law(f"Euler's {name} integral", a=first, **{"r" if name == "gamma" else "b": second})
            yield _piece(term(*group.values()), fact)
        elif name == "density":
            integral = say.integral(measure, view.variable, view.term(group))
            yield Piece(term(1), integral, density_law(scope, integral))
        elif name == "gaussian":
            yield _gaussian(scope, group, view, *parameters)
        else:
            yield from _polynomial(scope, measure, group, view, name, parameters)


def _piece(coefficient: Term, fact: Fact) -> Piece:
    return Piece(coefficient, fact.proposition.args[0], fact)


def _coefficients(group: Expansion, view: Expander) -> dict[int, Expr]:
    return {int(dict(monomial).get(view.x, 0)): coefficient for monomial, coefficient in group.items()}


def _polynomial(
    scope: Scope, measure: Term, group: Expansion, view: Expander, name: str, parameters: list[Expr]
) -> Iterator[Piece]:
    """Central moments of a normal law; or falling factorials, for the discrete laws and series."""
    term, powers = view.algebra.term, _coefficients(group, view)
    if measure.op == "normal":
        mean = view.algebra.expression(measure.args[0])
        weights = {
            j: sum(c * comb(k, j) * mean ** (k - j) for k, c in powers.items() if k >= j)
            for j in range(max(powers) + 1)
        }
        name, values = "normal moment", dict(zip("mv", measure.args, strict=True))
    else:
        weights = {j: sum(c * stirling(k, j) for k, c in powers.items()) for j in range(max(powers) + 1)}
        if measure.op == "binomial":
            name, values = "binomial moment", dict(zip("kp", measure.args, strict=True))
        else:
            values = {"p": term(factor(parameters[0])), "a": term(parameters[1])}
    for size, weight in sorted(weights.items()):
        if weight != 0:
            yield _piece(term(weight), scope.law(name, size, **values))


def _gaussian(scope: Scope, group: Expansion, view: Expander, square: Expr, linear: Expr) -> Piece:
    """Complete the square: exp(square x^2 + linear x) is a multiple of a normal density."""
    term = view.algebra.term
    variance, centre = factor(-1 / (2 * square)), factor(-linear / (2 * square))
    polynomial = expression_of(
        {frozenset([(view.x, Integer(k))]): c for k, c in _coefficients(group, view).items()}
    )
    mean = say.integral(make("normal", term(centre), term(variance)), view.variable, term(polynomial))
    link = density_law(scope, mean)
    turned = facts.by_arithmetic(say.same(*link.proposition.args[::-1]), [link])
    height = sqrt(2 * pi * variance) * exp(centre**2 / (2 * variance))
    return _piece(term(height), turned)
