"""Orders of growth as x tends to infinity: products such as exp(x/4) x^-2 log x."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from flint import arb, ctx, fmpq
from sympy import Expr, Rational, exp, expand, log

from verify.interval.balls import ball
from verify.interval.limits import Unresolved


@dataclass(frozen=True)
class Monomial:
    """exp of the sum of e L(x) over ``parts``, the pairs (level, e) by falling level.

    L is x^level at a positive level, log x at level 0, log log x at level -1, and so on down.
    """

    parts: tuple[tuple[Fraction, Expr], ...] = ()

    @staticmethod
    def of(level: Fraction | int, exponent: Expr | Fraction | int) -> "Monomial":
        exact = exponent if isinstance(exponent, Expr) else Rational(exponent)
        return Monomial(((Fraction(level), exact),) if exact != 0 else ())

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.parts)

    def __mul__(self, other: "Monomial") -> "Monomial":
        return _product(self, other, 1) if self.parts and other.parts else self if self.parts else other

    def __pow__(self, power: Expr | int) -> "Monomial":
        return Monomial(tuple((level, tidy(exponent * power)) for level, exponent in self.parts if power))

    def __truediv__(self, other: "Monomial") -> "Monomial":
        return _product(self, other, -1) if other.parts else self

    @cached_property
    def trend(self) -> int:
        """1 if it tends to infinity, -1 if to zero, and 0 if it is the constant 1."""
        if not self.parts:
            return 0
        first = self.parts[0][1]
        if first.is_Rational:
            return 1 if first.p > 0 else -1
        with ctx.workprec(256):
            value = ball(first)
        if value.contains(0):
            raise Unresolved(f"cannot tell the sign of the exponent {first}")
        return 1 if value > 0 else -1

    @property
    def diverges(self) -> bool:
        """Whether the integral of it against dx/x is surely infinite."""
        return (self * Monomial.of(-1, 1) * Monomial.of(-2, 1)).trend >= 0

    def formula(self, x: Expr) -> Expr:
        result = Rational(1)
        for level, exponent in self.parts:
            base = x
            for _ in range(-int(level)):
                base = log(base)
            result *= exp(exponent * x ** Rational(level)) if level > 0 else base**exponent
        return result

    def log(self, log_x: arb) -> arb:
        return sum((ball(exponent) * _scale(level, log_x)[0] for level, exponent in self.parts), arb(0))

    def slope(self, log_x: arb) -> arb:
        """A number which, if negative, bounds d log(monomial) / d log x at x, and its sign beyond x.

        A lower level grows ever more slowly against the first, so its share can only fall. If the
        first level is not negative its own slope never shrinks, and the bound holds beyond x as well.
        """
        (level, first), *rest = self.parts
        slope = ball(first) * _scale(level, log_x)[1]
        return sum((ball(exponent).max(0) * _scale(level, log_x)[1] for level, exponent in rest), slope)

    def sup(self, log_x: arb) -> arb:
        """An upper bound from x on; infinite unless it is seen to decrease from there."""
        if not self.parts:
            return arb(1)
        return self.log(log_x).upper().exp().upper() if self.slope(log_x) < 0 else arb("inf")

    def log_integral(self, log_x: arb) -> arb:
        """An upper bound on the logarithm of its integral against dx/x, from x on."""
        if self.parts and self.parts[0][0] >= 0 and (slope := self.slope(log_x)) < 0:
            return (self.log(log_x) - (-slope).log()).upper()
        return arb("inf")


ONE = Monomial()
X = Monomial.of(0, 1)


@lru_cache(maxsize=8192)
def _product(left: Monomial, right: Monomial, power: int) -> Monomial:
    merged = dict(left.parts)
    for level, exponent in right.parts:
        change = exponent if power > 0 else -exponent
        merged[level] = merged[level] + change if level in merged else change
    return _shared(Monomial(tuple(part for part in sorted(merged.items(), reverse=True) if part[1])))


@lru_cache(maxsize=8192)
def _shared(monomial: Monomial) -> Monomial:
    """One object for equal monomials, which spares comparing their SymPy exponents again and again."""
    return monomial


def tidy(number: Expr) -> Expr:
    """A constant in a form in which equal terms cancel."""
    return number if number.is_Rational else expand(number)


def _scale(level: Fraction, log_x: arb) -> tuple[arb, arb]:
    """L(x) at this level, and its derivative in log x."""
    if level > 0:
        power = arb(fmpq(level.numerator, level.denominator))
        value = (power * log_x).exp()
        return value, power * value
    value, slope = log_x, arb(1)
    for _ in range(-int(level)):
        value, slope = value.log(), slope / value
    # The comparison of levels needs every logarithm to be positive.
    return (value, slope) if value > 0 else (arb("nan"), arb("nan"))
