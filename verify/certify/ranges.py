"""The two risks, each as a family of laws of S that moves outward from a closed end to an open one.

Both families have a monotone likelihood ratio in S, and both start from the central chi-square law.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from flint import arb
from sympy import Expr

from symbolic.errors import unknown
from verify.interval.density import Density, as_ball
from verify.interval.points import short_decimal
from verify.models.normal_means.densities import Noncentral, Scaled
from verify.models.normal_means.risks import compound_balls, excess_balls

_DECADES = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 27, 40, 60, 100, 170, 300)


@dataclass(frozen=True)
class Range:
    """``ladder`` runs from the closed end towards the open one.

    Divided by exp(``log_front``), the mean of a positive function of S increases outward, and its
    logarithm is convex in ``coordinate``. It is itself convex in the parameter, and its outward slope at
    the closed end is ``rate`` times the mean on two more degrees of freedom, divided likewise.
    """

    key: str
    name: str
    parameter: str
    law: type[Density]
    risks: Callable[[Expr, int, Sequence[Fraction], int], list[arb]]
    ladder: tuple[Fraction, ...]
    open_end: str
    log_front: Callable[[int, Fraction], arb]
    coordinate: Callable[[Fraction], arb]
    rate: Callable[[int], arb]

    @property
    def start(self) -> Fraction:
        return self.ladder[0]

    def distance(self, point: Fraction) -> Fraction:
        return abs(point - self.start)

    def beyond(self, point: Fraction) -> Fraction | None:
        return next((rung for rung in self.ladder if self.distance(rung) > self.distance(point)), None)

    def between(self, first: Fraction, second: Fraction) -> Fraction:
        low, high = sorted((first, second))
        return short_decimal(low or high / 16, high)


EB = Range(
    key="eb",
    name="empirical Bayes risk",
    parameter="w",
    law=Scaled,
    risks=excess_balls,
    ladder=(*map(Fraction, ("1", "0.5", "0.2", "0.05")), *(Fraction(1, 10**k) for k in _DECADES)),
    open_end="0",
    # What is left is a Laplace transform in w.
    log_front=lambda degrees, w: degrees * (as_ball(w) / 2).log() / 2 - (arb(degrees) / 2).lgamma(),
    coordinate=as_ball,
    rate=lambda degrees: arb(degrees) / 2,
)
COMPOUND = Range(
    key="compound",
    name="compound risk",
    parameter="theta2",
    law=Noncentral,
    risks=compound_balls,
    ladder=(*map(Fraction, (0, 2, 10, 30)), *(Fraction(10**k) for k in _DECADES)),
    open_end="inf",
    # What is left is a power series in |theta|^2 with positive coefficients.
    log_front=lambda degrees, theta2: -as_ball(theta2) / 2,
    coordinate=lambda theta2: as_ball(theta2).log(),
    rate=lambda degrees: arb(0.5),
)


def range_of(risk: str) -> Range:
    known = {each.key: each for each in (EB, COMPOUND)}
    if risk not in known:
        raise unknown("risk", str(risk), known)
    return known[risk]


def decimal(number: Fraction) -> str:
    """A terminating decimal, written exactly."""
    context = Context(prec=number.numerator.bit_length() + number.denominator.bit_length() + 1)
    value = context.divide(number.numerator, number.denominator).normalize(context)
    return format(value, "f" if 0 <= value.adjusted() < 10 else "g")
