"""Exact rational functions of the atoms a0, a1, ..., on FLINT's polynomials."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from verify.kernel.terms import Refused

MOST_ATOMS, MOST_DEGREE, MOST_PRODUCTS, MOST_BITS = 96, 600, 2_000_000, 100_000
MOST_TERMS, MOST_CHARACTERS = 20_000, 200_000
# In this order a later atom is the more significant, so that a root is reduced by its equation.
_RING = fmpq_mpoly_ctx.get([f"a{i}" for i in reversed(range(MOST_ATOMS))], "lex")
ATOMS = _RING.gens()[::-1]
Polynomial = Any
_ONE = _RING.constant(1)


class Ratio:
    """A quotient in lowest terms, whose denominator is monic. Division by the zero polynomial gives 0."""

    __slots__ = ("den", "num")

    def __init__(self, num: Polynomial, den: Polynomial = _ONE) -> None:
        if den.is_zero():
            num, den = den, _ONE
        elif not den.is_one():
            common = num.gcd(den) * den.leading_coefficient()
            num, den = num / common, den / common
        self.num, self.den = num, den

    @staticmethod
    def of(value: Fraction | int) -> Ratio:
        return Ratio(_RING.constant(fmpq(value.numerator, value.denominator)))

    def __add__(self, other: Ratio) -> Ratio:
        if self.den == other.den:
            return Ratio(self.num + other.num, self.den)
        return Ratio(_times(self.num, other.den) + _times(other.num, self.den), _times(self.den, other.den))

    def __neg__(self) -> Ratio:
        return Ratio(-self.num, self.den)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        return Ratio(_times(self.num, other.num), _times(self.den, other.den))

    def __pow__(self, power: int) -> Ratio:
        if power < 0:
            return Ratio(self.den, self.num) ** -power
        if power < 2:
            return self if power else ONE
        if power > MOST_BITS:
            raise Refused("an exponent is too large")
        root = self ** (power // 2)
        return root * root * self if power % 2 else root * root

    def __str__(self) -> str:
        return f"{self.num}|{self.den}"

    def constant(self) -> Fraction | None:
        return (
            _fraction(self.num.leading_coefficient())
            if self.num.is_constant() and self.den.is_one()
            else None
        )

    def offset(self) -> Fraction:
        """The constant term of the polynomial part."""
        return _fraction((self.num // self.den)[(0,) * MOST_ATOMS])

    def summands(self) -> Iterator[tuple[Fraction, Ratio]]:
        """Coefficients and monomials that add up to this; those of the remainder keep the denominator."""
        whole, rest = divmod(self.num, self.den)
        for part, den in ((whole, _ONE), (rest, self.den)):
            for powers, coefficient in part.terms():
                yield _fraction(coefficient), Ratio(_RING.term(1, powers), den)

    def factors(self) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
        """A constant, and irreducible polynomials with their powers, whose product is this."""
        (above, over), (below, under) = _factors(str(self.num)), _factors(str(self.den))
        return above / below, [*over, *((factor, -power) for factor, power in under)]


ZERO, ONE = Ratio.of(0), Ratio.of(1)


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _bits(polynomial: Polynomial) -> int:
    return max(map(fmpq.height_bits, polynomial.coeffs()), default=0)


def _times(first: Polynomial, second: Polynomial) -> Polynomial:
    if first.is_one() or second.is_one():
        return second if first.is_one() else first
    bits, degree = _bits(first) + _bits(second), first.total_degree() + second.total_degree()
    terms, work = len(first) + len(second), len(first) * len(second) * (1 + bits // 256)
    if terms > MOST_TERMS or work > MOST_PRODUCTS or degree > MOST_DEGREE or bits > MOST_BITS:
        raise Refused("a polynomial is too large")
    return first * second


@lru_cache(maxsize=20_000)
def _factors(text: str) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
    if len(text) > MOST_CHARACTERS:
        raise Refused("a polynomial is too large")
    content, factors = type(_ONE)(text, _RING).factor()
    return _fraction(content), [(factor, int(power)) for factor, power in factors]
