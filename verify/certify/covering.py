"""The sign of the mean of D(S) over a whole family, from enclosures at finitely many parameters.

Two arguments bridge the gap between parameters a and b, where b is the further out.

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

from verify.certify.ranges import EB, Range, decimal
from verify.certify.stein import Difference
from verify.interval.density import as_ball
from verify.interval.limits import Unresolved
from verify.models.normal_means.densities import Flat

_MAX_POINTS = 3000

Ranges = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Probe:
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
    """``tied`` says whether the mean of D is exactly zero at the closed end; it is asked only if need be."""

    def __init__(self, d: Difference, family: Range, tied: Callable[[], bool]) -> None:
        self.d, self.family, self.tied = d, family, tied
        self.probes: list[Probe] = []
        self.limit: Probe | None = None
        self.bridges: dict[tuple[Fraction, Fraction | None], str] = {}

    def run(self, report: Callable[[Ranges], None]) -> Probe | None:
        """A parameter at which the mean is positive, or None if it is proved that there is none."""
        wanted, tried_limit = [self.family.start], self.family is not EB
        while wanted:
            for point in wanted:
                probe = self.probe(point)
                if probe.total > 0:
                    return self.plainest(probe)
                self.probes.append(probe)
            self.probes.sort(key=lambda probe: self.family.distance(probe.at))
            gaps = self.gaps()
            report(self.settled(gaps))
            if not gaps:
                return None
            if not tried_limit and self.d.converges_at_limit():
                self.limit = self.probe(Fraction(0))
            tried_limit = True
            further = self.family.beyond(gaps[-1][0]) if gaps[-1][1] is None else None
            # A gap that stays open though this narrow holds a tie that these bounds cannot break.
            inner = [(a, b) for a, b in gaps if b is not None and abs(b - a) > (min(a, b) or 1) / 10**24]
            wanted = [further] if further is not None else [self.family.between(a, b) for a, b in inner]
            if len(self.probes) + len(wanted) > _MAX_POINTS:
                break
        raise Unresolved(
            f"the two risks are too close to order near {self.family.parameter} = {decimal(gaps[0][0])}"
        )

    def plainest(self, found: Probe) -> Probe:
        """A violation that is large enough to be seen in 30 digits of the risks, if one is near ``found``."""
        distance, best = self.family.distance, found
        inner = [probe.at for probe in self.probes if distance(probe.at) < distance(found.at)][-1:]
        # Climb: outward along the ladder while that helps, then back towards the last parameter that held.
        outward = True
        for _ in range(16):
            further = self.family.beyond(best.at) if outward else None
            plain = best.total > arb("1e-28") * self.d.degrees * (
                as_ball(best.at) if self.family is EB else 1
            )
            if plain or (further is None and not inner):
                break
            probe = self.probe(self.family.between(inner[0], best.at) if further is None else further)
            if probe.total > best.total:
                inner, best = (inner if further is None else [best.at]), probe
            elif further is None:
                inner = [probe.at]
            else:
                outward = False
        return best

    def probe(self, point: Fraction) -> Probe:
        at_limit = self.family is EB and point == 0
        law, degrees, tie = Flat if at_limit else self.family.law, self.d.degrees, False
        for bits in (36, 110, 400):
            with ctx.workprec(2 * bits + (degrees + int(point)).bit_length()):
                sizes = [segment.mean(law, degrees, point, bits) for segment in self.d.segments]
                shares = [segment.sign * size for segment, size in zip(self.d.segments, sizes, strict=True)]
                total = sum(shares, arb(0))
                if total.rel_accuracy_bits() < 12 and bits < 400:
                    tie = bits == 110 and point == self.family.start and self.tied()
                    if not tie:
                        continue
                front = 0 if at_limit else self.family.log_front(degrees, point)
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
                logs = positive.upper().log() - front, negative.log() - front
                return Probe(point, shares, total, *logs, heads, tails)
        raise AssertionError("the last attempt always returns")

    def gaps(self) -> list[tuple[Fraction, Fraction | None]]:
        """The stretches not yet bridged, from the closed end out. None stands for the open end."""
        found = []
        for index, inner in enumerate(self.probes):
            outer = self.probes[index + 1] if index + 1 < len(self.probes) else None
            ends = inner.at, outer.at if outer else None
            if ends not in self.bridges:
                if argument := self.bridge(index):
                    self.bridges[ends] = argument
                else:
                    found.append(ends)
        return found

    def bridge(self, index: int) -> str | None:
        line = [*self.probes, *([self.limit] if self.limit else [])]
        inner = line[index]
        if any(probe.tails == 0 for probe in line[: index + 1]):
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
                x, y, z = (self.family.coordinate(probe.at) for probe in (behind, near, far))
                floor = near.log_negative + (near.log_negative - behind.log_negative) * (z - y) / (y - x)
                if near.log_positive < near.log_negative and far.log_positive < floor:
                    return "convexity"
        if inner.total.is_zero() and inner.at == self.family.start and self.leaves_tie(inner, outer):
            return "convexity"
        return None

    def leaves_tie(self, tie: Probe, outer: Probe) -> bool:
        """Whether the positive part's chord from the closed end is under the negative part's tangent."""
        family, degrees = self.family, self.d.degrees
        with ctx.workprec(128 + degrees.bit_length()):
            negative = (segment for segment in self.d.segments if segment.sign < 0)
            tilted = sum((each.mean(family.law, degrees + 2, tie.at, 50) for each in negative), arb(0))
            slope = family.rate(degrees) * tilted * (-family.log_front(degrees, tie.at)).exp()
            tangent = tie.log_negative.exp() + slope * as_ball(family.distance(outer.at))
            return outer.log_positive < tangent.log()

    def settled(self, gaps: list[tuple[Fraction, Fraction | None]]) -> Ranges:
        """The ranges that are bridged, each with its smaller end first."""
        ranges: list[list[Fraction | None]] = []
        for a, b in pairwise([*(probe.at for probe in self.probes), None]):
            if (a, b) not in gaps:
                ranges += [] if ranges and ranges[-1][1] == a else [[a, b]]
                ranges[-1][1] = b
        texts = [[self.family.open_end if end is None else decimal(end) for end in ends] for ends in ranges]
        return tuple((b, a) for a, b in texts[::-1]) if self.family is EB else tuple((a, b) for a, b in texts)


def _run(sums: list[arb]) -> int:
    """How many of the first sums are surely not positive."""
    return next((index for index, value in enumerate(sums) if not value <= 0), len(sums))
