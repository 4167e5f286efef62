"""The sign of the mean of D(S) over a whole parameter space, from enclosures at finitely many parameters.

Two arguments cover the interval between parameters a and b, where b is the further out.

*Partial sums.* The likelihood ratio of b to a increases in S. So if the integrals of D from each s
upward are at most 0 under a, then by Abel's summation they are so under every law further out; and
likewise for the integrals up to each s, under b, and every law further in. D may be cut in two, one
argument for each part. This is also what closes the open end.

*Convexity.* Once a common factor is removed, the means of the positive and of the negative part of D
are both increasing and log-convex. The first lies under its chord, and the second over the extension
of a neighbouring chord. From a tie at the closed end, where no margin is left for that, the second
lies over its tangent.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from flint import arb, ctx

from verify.interval.density import as_ball
from verify.interval.limits import Unresolved
from verify.models.differences import Difference
from verify.models.risk_model import RiskModel
from verify.models.spaces import ParameterSpace, decimal

_MAX_POINTS = 3000

Ranges = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Evaluation:
    """Each segment's signed share in the mean of D at one parameter."""

    at: Fraction
    shares: list[arb]
    total: arb
    log_positive: arb
    log_negative: arb
    heads: int
    """The first ``heads`` segments have no positive partial sum from the left."""
    tails: int
    """The segments from number ``tails`` on have no positive partial sum from the right."""


class Covering:
    """``tied`` says whether the mean of D is exactly zero at the closed end; it is asked only if need be.

    ``space`` is the part of the model's parameter space to cover, if not all of it.
    """

    def __init__(
        self, d: Difference, model: RiskModel, tied: Callable[[], bool], space: ParameterSpace | None = None
    ) -> None:
        self.d, self.model, self.tied, self.space = d, model, tied, space or model.space
        self.evaluations: list[Evaluation] = []
        self.limit: Evaluation | None = None
        self.arguments: dict[tuple[Fraction, Fraction | None], str] = {}

    def run(self, report: Callable[[Ranges], None]) -> Evaluation | None:
        """A parameter at which the mean is positive, or None if it is proved that there is none."""
        wanted, tried_limit = [self.space.start], self.space.is_closed
        while wanted:
            for point in wanted:
                found = self.evaluate(point)
                if found.total > 0:
                    return self.plainest(found)
                self.evaluations.append(found)
            self.evaluations.sort(key=lambda found: self.space.distance(found.at))
            gaps = self.gaps()
            report(self.settled(gaps))
            if not gaps:
                return None
            if (
                not tried_limit
                and (end := self.space.end) is not None
                and self.model.converges_at(self.d, end)
            ):
                self.limit = self.evaluate(end)
            tried_limit = True
            further = self.space.beyond(gaps[-1][0]) if gaps[-1][1] is None else None
            # A gap that stays open though this narrow holds a tie that these bounds cannot break.
            inner = [(a, b) for a, b in gaps if b is not None and abs(b - a) > (min(a, b) or 1) / 10**24]
            wanted = [further] if further is not None else [self.space.between(a, b) for a, b in inner]
            if len(self.evaluations) + len(wanted) > _MAX_POINTS:
                break
        raise Unresolved(
            f"the two risks are too close to order near {self.space.name} = {decimal(gaps[0][0])}"
        )

    def plainest(self, found: Evaluation) -> Evaluation:
        """A violation that is large enough to be seen in 30 digits of the risks, if one is near ``found``."""
        distance, best = self.space.distance, found
        inner = [each.at for each in self.evaluations if distance(each.at) < distance(found.at)][-1:]
        # Climb: outward along the grid while that helps, then back towards the last parameter that held.
        outward = True
        for _ in range(16):
            further = self.space.beyond(best.at) if outward else None
            plain = best.total > arb("1e-28") * self.d.degrees * as_ball(self.model.unshrunk(best.at))
            if plain or (further is None and not inner):
                break
            found = self.evaluate(self.space.between(inner[0], best.at) if further is None else further)
            if found.total > best.total:
                inner, best = (inner if further is None else [best.at]), found
            elif further is None:
                inner = [found.at]
            else:
                outward = False
        return best

    def evaluate(self, point: Fraction) -> Evaluation:
        degrees, tie = self.d.degrees, False
        for bits in (36, 110, 400):
            with ctx.workprec(2 * bits + (self.model.size(degrees) + int(point)).bit_length()):
                sizes = [self.model.share(segment, degrees, point, bits) for segment in self.d.segments]
                shares = [segment.sign * size for segment, size in zip(self.d.segments, sizes, strict=True)]
                total = sum(shares, arb(0))
                if total.rel_accuracy_bits() < 12 and bits < 400:
                    tie = bits == 110 and point == self.space.start and self.tied()
                    if not tie:
                        continue
                front = self.model.log_front(degrees, point)
                positive, negative = (
                    sum(
                        (v for v, each in zip(sizes, self.d.segments, strict=True) if each.sign == sign),
                        arb(0),
                    )
                    for sign in (1, -1)
                )
                # A negative segment's share is at most 0 even where its ball is not.
                tops = [
                    v.upper().min(0) if each.sign < 0 else v
                    for v, each in zip(shares, self.d.segments, strict=True)
                ]
                from_right = list(accumulate(reversed(tops)))
                if tie:
                    from_right[-1] = total = arb(0)
                heads, tails = _run(list(accumulate(tops))), len(tops) - _run(from_right)
                if self.model.discrete and point == self.space.start:  # where no likelihood ratio exists
                    tails = len(tops)
                logs = positive.upper().log() - front, negative.log() - front
                return Evaluation(point, shares, total, *logs, heads, tails)
        raise AssertionError("the last attempt always returns")

    def gaps(self) -> list[tuple[Fraction, Fraction | None]]:
        """The stretches not yet covered, from the closed end out. None stands for the open end."""
        found = []
        for index, inner in enumerate(self.evaluations):
            if inner.at == self.space.end and index:  # a closed end, with nothing beyond it
                break
            outer = self.evaluations[index + 1] if index + 1 < len(self.evaluations) else None
            ends = inner.at, outer.at if outer else None
            if ends not in self.arguments:
                if argument := self.argument(index):
                    self.arguments[ends] = argument
                else:
                    found.append(ends)
        return found

    def argument(self, index: int) -> str | None:
        line = [*self.evaluations, *([self.limit] if self.limit else [])]
        inner = line[index]
        if any(found.tails == 0 for found in line[: index + 1]):
            return "partial sums"
        if index + 1 == len(line):
            return None
        outer = line[index + 1]
        if outer.heads >= inner.tails:
            return "partial sums"
        with ctx.workprec(900 + int(outer.at).bit_length()):
            if outer.log_positive < inner.log_negative:
                return "convexity"
            sides = [(line[index - 1], inner, outer)] if index else []
            sides += [(line[index + 2], outer, inner)] if index + 2 < len(line) else []
            for behind, near, far in sides:
                x, y, z = (self.model.coordinate(found.at) for found in (behind, near, far))
                floor = near.log_negative + (near.log_negative - behind.log_negative) * (z - y) / (y - x)
                if near.log_positive < near.log_negative and far.log_positive < floor:
                    return "convexity"
        if inner.total.is_zero() and inner.at == self.space.start and self.leaves_tie(inner, outer):
            return "convexity"
        return None

    def leaves_tie(self, tie: Evaluation, outer: Evaluation) -> bool:
        """Whether the positive part's chord from the closed end is under the negative part's tangent."""
        if self.model.discrete:  # both parts are then zero at the closed end, and partial sums will serve
            return False
        with ctx.workprec(128 + self.model.size(self.d.degrees).bit_length()):
            negative = (segment for segment in self.d.segments if segment.sign < 0)
            slope = sum((self.model.slope_at_start(each, self.d.degrees, 50) for each in negative), arb(0))
            tangent = tie.log_negative.exp() + slope * as_ball(self.space.distance(outer.at))
            return outer.log_positive < tangent.log()

    def settled(self, gaps: list[tuple[Fraction, Fraction | None]]) -> Ranges:
        """The ranges that are covered, each with its smaller end first."""
        ranges: list[list[Fraction | None]] = []
        for a, b in pairwise([*(found.at for found in self.evaluations), None]):
            if (a, b) not in gaps:
                ranges += [] if ranges and ranges[-1][1] == a else [[a, b]]
                ranges[-1][1] = b
        last = "inf" if self.space.end is None else decimal(self.space.end)
        texts = [[last if end is None else decimal(end) for end in ends] for ends in ranges]
        falling = self.space.end is not None and self.space.end < self.space.start
        ordered = [(b, a) for a, b in texts[::-1]] if falling else [(a, b) for a, b in texts]
        return tuple((a, b) for a, b in ordered if a != b)


def _run(sums: list[arb]) -> int:
    """How many of the first sums are surely not positive."""
    return next((index for index, value in enumerate(sums) if not value <= 0), len(sums))
