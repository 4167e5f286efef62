"""A comparison at one n, for every value of the constants in a box.

*Convexity.* A risk is convex in the rule. So if the first rule is linear in the constants, the claim
holds on a convex set of them: it holds on a box if it does at the corners, and on a line it fails beyond
any point at which it fails, seen from one at which it holds.

*A bound on D.* Otherwise D is bounded, over the whole box, by one function with no constants in it, and the
methods for one rule are run on that.
"""

import itertools
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise, product

import sympy
from sympy import Expr, Integer, Rational, Symbol, oo

from symbolic.errors import InputError
from symbolic.symbols import n
from verify.certify.covering import Covering, Evaluation
from verify.certify.general.bounds import Bound, Box, Shape, is_linear, limits
from verify.certify.general.claims import Claim
from verify.certify.general.partition import at_point
from verify.certify.general.regions import Depends, Region, parameters
from verify.interval.limits import Unresolved
from verify.interval.points import short_decimal

_MOST_BOXES = 600
_FURTHEST = 10**4


class Boxes:
    """Decides boxes for one claim at one n, and remembers what it learns on the way."""

    def __init__(self, claim: Claim, size: Integer, names: tuple[Symbol, ...]) -> None:
        self.claim, self.size, self.names = claim.at({n: size}), size, names
        self.known: dict[tuple[Rational, ...], str] = {}
        self.witnesses: list[Fraction] = []
        self.peaks: set[Fraction] = set()
        self.shapes: list[Shape] = []
        self.methods: set[str] = set()

    @property
    def applies(self) -> bool:
        return self.claim.kind in ("minimax", "dominates")

    def at(self, *point: Rational) -> str:
        if point not in self.known:
            try:
                verdict = at_point(self.claim, {n: self.size, **dict(zip(self.names, point, strict=True))})
            except InputError:
                self.known[point] = "undefined"
            else:
                self.known[point] = verdict.verdict
                if (place := (verdict.witness or {}).get(self.claim.model.space.name)) is not None:
                    self.witnesses.append(Fraction(str(place)))
        return self.known[point]

    def cover(self, region: Region, box: Box, finest: Rational) -> Iterator[tuple[Box, bool | None]]:
        """Boxes that cover the region's part of this one, largest first, and what is shown on each."""
        waiting = deque([box])
        for count in itertools.count():
            if not waiting:
                return
            if region.where(*limits(box := waiting.popleft())).is_empty:
                continue
            found = self.decide(box) if self.applies else None
            name = max(box, key=lambda each: box[each][1] - box[each][0])
            low, high = box[name]
            spent = count + len(waiting) > _MOST_BOXES or not self.applies
            if found is not None or spent or high - low <= finest or low > _FURTHEST or high < -_FURTHEST:
                yield box, found
            else:
                waiting += [{**box, name: ends} for ends in pairwise((low, _middle(low, high), high))]

    def decide(self, box: Box) -> bool | None:
        """Whether the claim holds on all of the box, or fails on all of it; None if neither is shown."""
        if self.is_convex and (found := self.by_convexity(box)) is not None:
            self.methods.add("convexity in the constants")
            return found
        if self.is_convex and "holds" in self.known.values():
            return None
        with suppress(Unresolved, Depends):
            if (found := self.by_bounds(box)) is not None:
                self.methods.add("enclosures over boxes of the constants")
            return found
        return None

    @cached_property
    def is_convex(self) -> bool:
        model, psi = self.claim.model, self.claim.psi
        if parameters(psi) or not is_linear(self.claim.phi):
            return False
        with suppress(Unresolved, InputError):  # with an infinite second risk, strictness could be lost
            other = model.cut(psi, int(self.size))
            finite = model.finite_among(other, int(self.size), [model.space.start])
            return bool(finite) and model.finite_until(other) is None
        return False

    def by_convexity(self, box: Box) -> bool | None:
        corners = list(product(*(box[name] for name in self.names)))
        found = [self.at(*corner) if all(x.is_finite for x in corner) else "" for corner in corners]
        if set(found) == {"holds"}:
            return True
        if len(self.names) > 1:
            return None
        ((low, high),) = box.values()
        good, bad = ([x for (x,), each in self.known.items() if each == v] for v in ("holds", "fails"))
        return False if any(g < b <= low or high <= b < g for g in good for b in bad) else None

    def by_bounds(self, box: Box) -> bool | None:
        model = self.claim.model
        if model.discrete:
            return None
        known = (
            each
            for each in self.shapes
            if all(each.box[k][0] <= a and b <= each.box[k][1] for k, (a, b) in box.items())
        )
        if (shape := next(known, None)) is None:
            self.shapes.append(shape := Shape(self.claim, self.size, box))
        bound = Bound(shape, box)

        @cache
        def covering(sign: int) -> Covering:
            return Covering(bound.above(sign), model, lambda: False)

        @cache
        def fails_at(place: Fraction) -> bool:
            return bool(covering(-1).evaluate(place).total < 0)

        if not bound.is_bounded:
            return False if any(map(fails_at, [*self.witnesses[-1:], *model.space.grid[:6]])) else None
        for place in self.witnesses[-1:]:
            if covering(1).evaluate(place).total > 0 and (fails_at(place) or place in self.peaks):
                self.peaks.discard(place)  # so that it is sought afresh for a smaller box
                return False if fails_at(place) else None
        if (found := covering(1).run(lambda _: None)) is None:
            return True if covering(1).d.segments else None
        self.witnesses.append(place := _peak(covering(1), found))
        self.peaks.add(place)
        return False if fails_at(place) else None


def _peak(covering: Covering, found: Evaluation) -> Fraction:
    """A guess at where the mean is largest, from a few parabolas through its values near a positive one."""
    values = {each.at: float(each.total) for each in (*covering.evaluations, found)}
    for _ in range(3):
        best = max(values, key=values.__getitem__)
        below, above = ([at for at in sorted(values) if side * (at - best) > 0] for side in (-1, 1))
        if not below or not above:
            break
        a, b = float(best - below[-1]), float(above[0] - best)
        left, right = values[best] - values[below[-1]], values[best] - values[above[0]]
        if not a * right + b * left > 0:
            break
        step = (b * b * left - a * a * right) / (2 * (a * right + b * left))
        if (place := Fraction(f"{best + step:.6g}")) in values or not below[-1] < place < above[0]:
            break
        values[place] = float(covering.evaluate(place).total)
    return max(values, key=values.__getitem__)


def _middle(low: Expr, high: Expr) -> Rational:
    """A short number well inside the range."""
    if low < 0 < high:
        return sympy.S.Zero
    if high <= 0:
        return -_middle(-high, -low)
    if high == oo:
        return 4 * sympy.ceiling(low) + 4
    return Rational(short_decimal(*(Fraction(end) for end in ((3 * low + high) / 4, (low + 3 * high) / 4))))
