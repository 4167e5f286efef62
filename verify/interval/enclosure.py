"""An interval that surely holds a number."""

from dataclasses import dataclass
from decimal import Decimal
from html import escape

from flint import arb, ctx

from verify.interval.balls import decimal_ends

# Printed beyond the digits asked, so that rounding outward does not spoil the last of those.
GUARD_DIGITS = 3


@dataclass(frozen=True, repr=False)
class Enclosure:
    """``lower`` <= the true value <= ``upper``. Both are infinite if the value is.

    >>> third = Enclosure.of(arb(1) / 3, 5)
    >>> third, third.lower < 1 / 3 < third.upper, float(third)
    (Enclosure(0.33333333, 0.33333334), True, 0.333333335)
    """

    lower: Decimal
    upper: Decimal

    @staticmethod
    def of(value: arb, digits: int) -> "Enclosure":
        if not value.is_finite() and value == arb("inf"):
            return Enclosure(Decimal("inf"), Decimal("inf"))
        return Enclosure(*decimal_ends(value, digits + GUARD_DIGITS))

    @property
    def is_infinite(self) -> bool:
        return self.lower == Decimal("inf")

    @property
    def ball(self) -> arb:
        """The same interval as an Arb ball."""
        if self.is_infinite:
            return arb("inf")
        with ctx.workprec(64 + 4 * max(len(end.as_tuple().digits) for end in (self.lower, self.upper))):
            return arb(self.text()["lower"]).union(arb(self.text()["upper"]))

    def text(self) -> dict[str, str]:
        """The ends as decimal strings."""
        return {"lower": _text(self.lower), "upper": _text(self.upper)}

    def __contains__(self, value: Decimal | float) -> bool:
        return self.lower <= value <= self.upper

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    def __str__(self) -> str:
        return _text(self.lower) if self.lower == self.upper else "[{lower}, {upper}]".format(**self.text())

    def __repr__(self) -> str:
        return "Enclosure({lower}, {upper})".format(**self.text())

    def _repr_html_(self) -> str:
        return f"<code>{escape(str(self))}</code>"


def _text(end: Decimal) -> str:
    if end.is_infinite():
        return str(float(end))
    return format(end, "f" if 0 <= end.adjusted() < 16 else "g")
