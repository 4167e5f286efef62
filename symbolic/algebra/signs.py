"""Exact certificates that an expression keeps one sign over a whole domain.

The expression is factored, and each factor is moved to variables that are never negative. A factor whose
coefficients then share a sign has that sign; one in a single variable is settled by Sturm's theorem;
otherwise the domain is cut and the parts are tried in turn. Functions and constants such as exp(x) and pi
stand in as further variables, over ranges known to hold them. None means "not shown", never "false".
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from sympy import (
    QQ,
    Abs,
    Dummy,
    E,
    Expr,
    FiniteSet,
    Interval,
    Max,
    Min,
    Poly,
    Rational,
    Set,
    Symbol,
    cos,
    default_sort_key,
    erf,
    erfc,
    exp,
    factor_list,
    factorial,
    fraction,
    gamma,
    log,
    loggamma,
    oo,
    pi,
    sin,
    sring,
    tanh,
    together,
)

from symbolic.algebra.domains import Assignment, Domain
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.printing import plain

_CUTS = 4
_POSITIVE = Interval.open(0, oo)
_CONSTANTS = {
    pi: Interval.open(Rational(333, 106), Rational(355, 113)),
    E: Interval.open(Rational(1264, 465), Rational(1457, 536)),
}
_BOUNDED = {
    PosteriorMean: Interval.open(0, 1),
    Abs: Interval(0, oo),
    sin: Interval(-1, 1),
    cos: Interval(-1, 1),
    tanh: Interval.open(-1, 1),
    erf: Interval.open(-1, 1),
    erfc: Interval.open(0, 2),
}
_ENTIRE = (exp, Abs, Min, Max, sin, cos, tanh, erf, erfc)


class Sign(NamedTuple):
    """``direction`` times the expression is never negative, nor zero if ``strict``, for these ``reasons``."""

    direction: int
    strict: bool
    reasons: tuple[str, ...] = ()


def positivity(expression: Expr, domain: Domain, *, strict: bool = True) -> tuple[str, ...] | None:
    """The lines of a certificate that ``expression`` is above zero (or never below it), where it is defined.

    >>> from symbolic.symbols import n
    >>> positivity(n**2 - 28 * n + 188, Domain({n: Interval(17, oo)}))
    ('n^2 - 28*n + 188 > 0: with n = t_n + 17, no coefficient has the other sign',)
    """
    found = sign(expression, domain)
    if found is None or found.direction < 0 or (strict and not found.strict):
        return None
    return found.reasons


def sign(expression: Expr, domain: Domain, splits: int = 2) -> Sign | None:
    """The one sign that ``expression`` is shown to have wherever it is defined in ``domain``."""
    domain = domain.covering(expression)
    found = _sign_of_factors(*_rationalised(expression, domain))
    if found is not None or splits == 0:
        return found
    extreme = min(
        (part for part in _parts(expression) if isinstance(part, Abs | Min | Max)), key=str, default=None
    )
    if extreme is not None:  # it is any one of its arguments, give or take something of known sign
        slack = Dummy("slack", nonnegative=True) * (-1 if isinstance(extreme, Min) else 1)
        arguments = [*extreme.args, -extreme.args[0]] if isinstance(extreme, Abs) else extreme.args
        tries = (sign(expression.xreplace({extreme: part + slack}), domain, splits - 1) for part in arguments)
        return next(filter(None, tries), None)
    # The factors may change sign together, between two integers, as those of k (k - 1) do.
    for symbol, values in domain.ranges.items():
        if isinstance(values, FiniteSet) and len(values) > 1:
            return _agreed(
                [sign(expression, domain.where({symbol: FiniteSet(v)}), splits - 1) for v in values]
            )
        if symbol.is_integer and domain.halves(symbol):
            return _agreed([sign(expression, part, splits - 1) for part in domain.halves(symbol)])
    return None


def is_defined(expression: Expr, domain: Domain) -> bool:
    """Whether every part of ``expression`` is shown to be a finite real number throughout ``domain``."""
    if expression.is_Atom:
        return bool(expression.is_Rational or expression.is_Symbol or expression.is_NumberSymbol)
    if not all(isinstance(part, Expr) and is_defined(part, domain) for part in expression.args):
        return False
    if expression.is_Add or expression.is_Mul or isinstance(expression, _ENTIRE):
        return True
    first = expression.args[0]
    if expression.is_Pow and expression.exp.is_integer:
        if expression.exp.is_nonnegative:
            return True
        found = sign(first, domain)
        return found is not None and found.strict
    if expression.is_Pow:
        return positivity(first, domain, strict=not expression.exp.is_positive) is not None
    if isinstance(expression, log | gamma | loggamma | PosteriorMean):
        return positivity(first, domain) is not None
    return isinstance(expression, factorial) and positivity(first + 1, domain) is not None


def critical_points(expression: Expr, domain: Domain) -> Iterator[Assignment]:
    """Points at and between the zeros and poles of a rational function, along lines through the domain.

    They find a failure that is too narrow for a grid.
    """
    for base in islice(domain.points(), 6):
        for symbol in domain.ranges:
            if any(part.has(symbol) or not is_defined(part, domain) for part in _parts(expression)):
                continue
            along = expression.xreplace({other: value for other, value in base.items() if other != symbol})
            if not along.has(symbol) or _parts(along):
                continue
            numerator, denominator = fraction(together(along))
            polynomial = Poly(numerator * denominator, symbol)
            marks = {end for (ends, _) in polynomial.intervals(eps=Rational(1, 10**40)) for end in ends}
            marks |= set(polynomial.ground_roots()) | {base[symbol]}
            marks |= {end for end in domain.ranges[symbol].xreplace(base).boundary if end.is_Rational}
            ordered = sorted(marks | {min(marks) - 1, max(marks) + 1})
            for value in [(a + b) / 2 for a, b in pairwise(ordered)] + ordered:
                for near in (value.floor(), value.ceiling()) if symbol.is_integer else (value,):
                    if base | {symbol: near} in domain:
                        yield base | {symbol: near}


def _rationalised(expression: Expr, domain: Domain) -> tuple[Expr, Domain]:
    """``expression`` as a rational function, over a domain with a variable for each part that is not."""
    variables = {
        part: Dummy(f"[{plain(part)}]", real=True)
        for part in sorted(_parts(expression), key=default_sort_key)
    }
    ranges = {variable: _range(part, domain) for part, variable in variables.items()}
    return expression.xreplace(variables), domain.where(ranges)


def _parts(expression: Expr) -> set[Expr]:
    if expression.is_Rational or expression.is_Symbol:
        return set()
    if expression.is_Add or expression.is_Mul or (expression.is_Pow and expression.exp.is_Integer):
        return {part for argument in expression.args for part in _parts(argument)}
    return {expression}


def _range(part: Expr, domain: Domain) -> Set:
    """An interval that holds every value of a function or constant."""
    if part in _CONSTANTS:
        return _CONSTANTS[part]
    if isinstance(part, exp | log):
        # Both increase: exp passes 1 where its argument passes 0, and log the other way about.
        pivot, level, floor = (0, 1, 0) if isinstance(part, exp) else (1, 0, -oo)
        side = sign(part.args[0] - pivot, domain)
        if side is None:
            return Interval.open(floor, oo)
        return (
            Interval(level, oo, side.strict)
            if side.direction > 0
            else Interval(floor, level, True, side.strict)
        )
    if part.func in _BOUNDED:
        return _BOUNDED[part.func]
    if part.is_Pow or isinstance(part, gamma | factorial):
        side = sign(part.args[0], domain)
        if side is not None and side.direction > 0:
            return _POSITIVE if side.strict or not part.is_Pow else Interval(0, oo)
    return Interval(-oo, oo)


def _sign_of_factors(rational: Expr, domain: Domain) -> Sign | None:
    numerator, denominator = fraction(together(rational))
    if numerator.expand() == 0:
        return Sign(0, False, ("the difference is identically zero",))
    direction, strict = 1, True
    reasons: list[str] = []
    for polynomial in (numerator, denominator):
        constant, factors = factor_list(polynomial)
        direction *= 1 if constant > 0 else -1
        for factor, power in factors:
            found = _factor_sign(factor, domain.covering(factor), _CUTS if power % 2 else 0)
            if found is None and power % 2:
                return None
            found = found or Sign(1, False, (f"({_text(factor)})^{power} is a square",))
            direction *= found.direction**power
            strict &= found.strict
            reasons += found.reasons
    return Sign(direction, strict, tuple(dict.fromkeys(reasons)))


def _factor_sign(polynomial: Expr, domain: Domain, cuts: int) -> Sign | None:
    whole = _agreed([_substitution_sign(polynomial, substitution) for substitution in domain.substitutions()])
    if whole is not None or cuts == 0:
        return whole
    values = [polynomial.xreplace(point) for point in islice(domain.points(), 20)]
    if any(value.is_positive for value in values) and any(value.is_negative for value in values):
        return None
    # Integers first: a polynomial may change sign between two of them and at none.
    cuttable = [symbol for symbol in domain.ranges if domain.halves(symbol)]
    if not cuttable:
        return None
    cuttable.sort(key=lambda symbol: not symbol.is_integer)
    parts = domain.halves(cuttable[(_CUTS - cuts) % len(cuttable)])
    return _agreed([_factor_sign(polynomial, part, cuts - 1) for part in parts])


def _agreed(signs: list[Sign | None]) -> Sign | None:
    """The sign over a union of parts. Direction 0 marks a part on which the polynomial vanishes."""
    known = [found for found in signs if found is not None]
    directions = {found.direction for found in known} - {0}
    if len(known) < len(signs) or len(directions) > 1:
        return None
    reasons = tuple(reason for found in known for reason in found.reasons)
    return Sign(directions.pop() if directions else 0, all(found.strict for found in known), reasons)


def _substitution_sign(polynomial: Expr, substitution: Assignment) -> Sign | None:
    moved = _substituted(polynomial, substitution)
    if moved is None:
        return None
    if moved.is_zero:
        return Sign(0, False)
    direction = 1 if moved.LC() > 0 else -1
    # Strictness needs a term that survives when every variable that may be zero is.
    strict = any(
        all(variable.is_positive for variable, power in zip(moved.gens, powers, strict=True) if power)
        for powers in moved.monoms()
    )
    if all(direction * coefficient > 0 for coefficient in moved.coeffs()):
        why = "no coefficient has the other sign"
    elif sum(degree > 0 for degree in moved.degree_list()) == 1:
        alone = Poly(moved.as_expr())
        roots = alone.terms_gcd()[1].sqf_list()[1]
        if any(power % 2 and factor.count_roots(0) for factor, power in roots):
            return None
        strict &= not any(factor.count_roots(0) for factor, _ in roots)
        why = "Sturm's theorem finds no change of sign"
    else:
        return None
    if polynomial.is_Symbol:
        return Sign(direction, strict)
    relation = (">" if direction > 0 else "<") + ("" if strict else "=")
    written = ", ".join(f"{_text(symbol)} = {_text(value)}" for symbol, value in substitution.items())
    return Sign(direction, strict, (f"{_text(polynomial)} {relation} 0: with {written}, {why}",))


def _substituted(polynomial: Expr, substitution: Assignment) -> Poly | None:
    """For a rational substitution, a polynomial in its variables with the sign of ``polynomial``."""
    if any(_parts(value) for value in substitution.values()):
        return None
    variables = sorted({v for value in substitution.values() for v in value.free_symbols}, key=str) or [
        Dummy()
    ]
    fractions = [part for value in substitution.values() for part in fraction(together(value))]
    ring, parts = sring(fractions, *variables, domain=QQ)
    tops, bottoms = parts[::2], parts[1::2]
    if any(coefficient < 0 for bottom in bottoms for coefficient in bottom.coeffs()):
        return None
    original = Poly(polynomial, *substitution, domain=QQ)
    total = ring.zero
    for powers, coefficient in original.as_dict(native=True).items():
        term = ring(coefficient)
        for top, bottom, power, degree in zip(tops, bottoms, powers, original.degree_list(), strict=True):
            term *= (top**power if power else 1) * bottom ** (degree - power)
        total += term
    return Poly.from_dict(dict(total), *variables, domain=QQ)


def _text(expression: Expr) -> str:
    text = plain(expression.xreplace({dummy: Symbol(dummy.name) for dummy in expression.atoms(Dummy)}))
    return text if len(text) <= 200 else f"{text[:90]} ... {text[-60:]}"
