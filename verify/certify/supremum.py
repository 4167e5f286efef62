"""The supremum of a compound risk over its whole parameter space.

A search finds a parameter where the risk is nearly greatest, which gives the lower end. The upper end
is a level just above that, which the covering argument proves the risk never to pass. If the risk does
pass it, the search goes on from there.
"""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import arb, ctx
from sympy import Expr, Rational, S, oo

from verify.certify.covering import Covering
from verify.interval.balls import accurate
from verify.interval.density import as_ball
from verify.interval.enclosure import Enclosure
from verify.interval.expansions import lead, truncated
from verify.interval.limits import Unresolved, in_time
from verify.interval.points import fraction, short_decimal
from verify.models import inputs
from verify.models.catalogue import risk_model
from verify.models.inputs import Number, Rule
from verify.models.risk_model import RiskModel, bits_for
from verify.models.spaces import decimal

MAX_DIGITS = 30
_ROUNDS = 12


@dataclass(frozen=True, repr=False)
class Supremum(Enclosure):
    """An enclosure of the supremum. At the parameter ``at`` the risk is at least ``lower``.

    ``at`` is "inf" if the risk reaches that only in the limit.
    """

    at: str = "inf"

    def __repr__(self) -> str:
        return "Supremum({lower}, {upper}, at={at!r})".format(at=self.at, **self.text())


def max_risk(
    rule: Rule,
    n: int,
    digits: int = 8,
    *,
    within: Number | None = None,
    timeout: float | None = None,
    **model: Any,
) -> Supremum:
    """Enclose the supremum of the compound risk, over every theta or over |theta|^2 <= ``within``.

    The further keywords are ``model``, ``subspace`` and ``df``, as for ``compound_risk``.

    >>> found = max_risk("where(S < 2, 1, 0)", 1)
    >>> round(float(found), 6), round(float(found.at), 2)
    (1.650562, 3.55)
    """
    n, digits = inputs.whole("n", n, inputs.MAX_N), inputs.whole("digits", digits, MAX_DIGITS)
    chosen = risk_model("compound", within=within, **model)
    return in_time(lambda: _Search(chosen, chosen.factor(rule, n), n, digits).run(), inputs.seconds(timeout))


class _Search:
    def __init__(self, model: RiskModel, phi: Expr, n: int, digits: int) -> None:
        self.model, self.phi, self.n, self.digits = model, phi, n, digits
        self.space, self.bits = model.space, bits_for(digits + 2)
        self.risks: dict[Fraction, arb] = {}

    def run(self) -> Supremum:
        model, n, space = self.model, self.n, self.space
        rule, zero = model.cut(self.phi, n), model.cut(S.Zero, n)
        self.evaluate([each for each in space.grid if each <= 100 * n + 1000 or each == space.end])
        if infinite := [point for point, risk in self.risks.items() if not risk.is_finite()]:
            return Supremum(Decimal("inf"), Decimal("inf"), decimal(min(infinite)))
        if model.finite_until(rule) is not None:
            raise Unresolved("the risk is infinite on part of the range, or nearly so")
        with ctx.workprec(4 * self.bits):
            limit = arb("-inf") if space.end is not None else self.limit()
            if limit == arb("inf"):
                return Supremum(Decimal("inf"), Decimal("inf"))
            for _ in range(_ROUNDS):
                best = self.climb(limit)
                first = min(point for point, risk in self.risks.items() if risk.overlaps(self.risks[best]))
                lower, place = self.risks[first].lower(), decimal(first)
                if limit > self.risks[first] or (first != space.start and limit.overlaps(self.risks[first])):
                    lower, place = limit.lower(), "inf"
                top = fraction(self.risks[best].upper().max(limit.upper()))
                step = max(top, Fraction(1, 10**300)) / 10 ** (self.digits + 1)
                level = short_decimal(top + step / 2, top + step)
                d = model.difference(rule, zero, n, Rational(level) - 1)
                # If D has no positive part, there is nothing to cover.
                is_plain = all(segment.sign < 0 for segment in d.segments)
                found = None if is_plain else Covering(d, model, lambda: False).run(lambda ranges: None)
                if found is None:
                    ends = Enclosure.of(lower, self.digits), Enclosure.of(as_ball(level), self.digits)
                    return Supremum(max(ends[0].lower, Decimal(0)), ends[1].upper, place)
                self.evaluate([found.at, *filter(None, [space.beyond(found.at)])])
        raise Unresolved("the risk has too many peaks of nearly one height")

    def evaluate(self, points: list[Fraction]) -> None:
        points = [point for point in points if point not in self.risks]
        self.risks.update(zip(points, self.model.risks(self.phi, self.n, points, self.bits), strict=True))

    def limit(self) -> arb:
        """The limit of the risk at the open end, or -inf if none is found.

        There S tends to infinity in probability, and the mean of D on any bounded range tends to zero.
        """
        model, n = self.model, self.n
        tail = model.difference(model.cut(self.phi, n), model.cut(S.Zero, n), n).tail
        with suppress(Unresolved):
            found = lead(tail, oo)
            if found.monomial.trend < 0 or found.coefficient.is_zero():
                return arb(1)
            if found.monomial.trend > 0 and found.coefficient > 0:
                return arb("inf")
            if found.monomial.trend == 0 and (start := truncated(tail, oo, found.start, 1)) and start[0] != 0:
                return 1 + accurate(start[0]) / n
        return arb("-inf")

    def climb(self, limit: arb) -> Fraction:
        """Close in on the highest peak seen so far, until its neighbours are nearly as high."""
        for _ in range(400):
            points = sorted(self.risks)
            place = max(range(len(points)), key=lambda i: self.risks[points[i]].mid())
            best, height = points[place], self.risks[points[place]]
            tolerance = height / 10 ** (self.digits + 2)
            neighbours = points[max(place - 1, 0) : place + 2]
            sides = [each for each in neighbours if height - self.risks[each] > tolerance]
            wanted = [self.space.between(best, side) for side in sides]
            if place + 1 == len(points) and (further := self.space.beyond(best)):
                if height < limit:
                    return best
                wanted = [further] if sides else []
            if not wanted:
                return best
            self.evaluate(wanted)
        return best
