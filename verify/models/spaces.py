"""The range of a model's one parameter, which runs outward from a closed end."""

from dataclasses import dataclass, replace
from decimal import Context
from fractions import Fraction

from verify.interval.points import short_decimal

DECADES = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 27, 40, 60, 100, 170, 300)


@dataclass(frozen=True)
class ParameterSpace:
    """``grid`` runs from the closed end, ``start``, towards ``end``, which is None for infinity.

    The grid says where to look first. No verdict rests on it.
    """

    name: str
    grid: tuple[Fraction, ...]
    end: Fraction | None = None

    @property
    def start(self) -> Fraction:
        return self.grid[0]

    @property
    def is_closed(self) -> bool:
        """Whether ``end`` is one of its points."""
        return self.grid[-1] == self.end

    def distance(self, point: Fraction) -> Fraction:
        return abs(point - self.start)

    def beyond(self, point: Fraction) -> Fraction | None:
        """The next point of the grid further out."""
        return next((each for each in self.grid if self.distance(each) > self.distance(point)), None)

    def between(self, first: Fraction, second: Fraction) -> Fraction:
        low, high = sorted((first, second))
        return short_decimal(low or high / 16, high)

    def until(self, end: Fraction, closed: bool) -> "ParameterSpace":
        """The part from the closed end to ``end``."""
        if self.end is not None and self.distance(end) > self.distance(self.end):
            return self
        grid = [each for each in self.grid if self.distance(each) < self.distance(end)]
        if closed or not grid:
            return replace(self, grid=(*grid, end), end=end)
        steps = [(grid[-1] - end) / 10**k for k in (0, 1, *DECADES[:11])]
        return replace(
            self, grid=(*grid, *(self.between(end + step / 2, end + step) for step in steps)), end=end
        )


def half_line(name: str) -> ParameterSpace:
    return ParameterSpace(name, tuple(map(Fraction, (0, 2, 10, 30, *(10**k for k in DECADES)))))


def decimal(number: Fraction) -> str:
    """A rational written exactly: as a decimal if that ends, and otherwise as p/q."""
    context = Context(prec=number.numerator.bit_length() + number.denominator.bit_length() + 1)
    value = context.divide(number.numerator, number.denominator).normalize(context)
    if value != number:
        return str(number)
    return format(value, "f" if 0 <= value.adjusted() < 10 else "g")
