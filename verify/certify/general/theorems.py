"""One verdict on a claim, for all the n and all the values of the constants that the conditions allow."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

import sympy
from sympy import Rational, oo

from symbolic.errors import InputError
from symbolic.symbols import n
from verify.certify.general.bounds import Box, limits
from verify.certify.general.boxes import Boxes
from verify.certify.general.claims import Claim, Finding
from verify.certify.general.partition import Part, at_point, exact_parts, has_few_sizes, sizes_in
from verify.certify.general.regions import Condition, Region, Values, parameters
from verify.certify.outcome import Verdict
from verify.interval.limits import Unresolved
from verify.models.spaces import decimal

FIRST_SIZES = 24
"""How many n are tried one by one, where no argument reaches every large n."""
_LARGE_SIZES = (100, 1000)
_FINEST = Rational(1, 10**7)


def described(part: Region, whole: Region) -> str:
    return " and ".join(map(str, part.without_repeats(whole))) or "throughout"


def place(values: Values) -> dict[str, int | str]:
    return {name.name: int(x) if name == n else decimal(Fraction(x)) for name, x in values.items()}


class _Refuted(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Prover:
    """``tell`` is given the verdict that stands if the work is stopped now."""

    def __init__(self, claim: Claim, region: Region, tell: Callable[[Verdict], None]) -> None:
        self.claim, self.region, self.tell = claim, region, tell
        self.shown: list[tuple[str, Finding]] = []
        self.single: list[tuple[int, str]] = []
        self.left: list[str] = []

    def decide(self) -> Verdict:
        try:
            waiting = [part for part in exact_parts(self.claim, self.region) if not self.settles(part)]
            for part in waiting:  # a witness is cheap, and a cover is not
                self.look(part.region)
            for part in waiting:
                self.by_enclosures(part)
        except _Refuted as refuted:
            return refuted.verdict
        if self.region.sample() is None:
            self.left.append("No values were found that satisfy the conditions, which may be contradictory.")
        if self.left:
            return self.undecided("no method applies", *self.left)
        methods = [finding.method for _, finding in self.shown] + ["each small n by itself"] * bool(
            self.single
        )
        return Verdict("holds", "; ".join(dict.fromkeys(methods)), tuple(self.certificate()))

    def undecided(self, method: str, *lines: str) -> Verdict:
        proved = [where for where, _ in self.shown] + [where for where, _ in self.runs(by_method=False)]
        return Verdict("undecided", method, lines, settled_where=tuple(proved))

    def runs(self, by_method: bool) -> Iterator[tuple[str, str]]:
        numbered = enumerate(sorted(self.single))
        for _, group in groupby(numbered, lambda each: (each[1][0] - each[0], by_method and each[1][1])):
            (first, method), *rest = (each for _, each in group)
            yield f"n = {first}" + (f"..{rest[-1][0]}" if rest else ""), method

    def certificate(self) -> Iterator[str]:
        said: set[str] = set()
        findings = dict.fromkeys(finding for _, finding in self.shown)
        for finding in findings:
            if len(findings) > 1 or self.single:
                yield f"Where {', or '.join(where for where, each in self.shown if each == finding)}:"
            lines = [line for line in finding.lines if line not in said]
            yield from lines or [f"Likewise, by {finding.method}."]
            said.update(finding.lines)
        for where, method in self.runs(by_method=True):
            yield f"At {where}, the verdict for one n is that it holds ({method})."

    def show(self, where: str, finding: Finding) -> None:
        self.shown.append((where, finding))
        self.tell(self.undecided("timeout"))

    def settles(self, part: Part) -> bool:
        if part.finding is None:
            return False
        if part.finding.verdict == "holds":
            self.show(described(part.region, self.region), part.finding)
            return True
        if (values := part.region.sample()) is None:
            return False
        where = described(part.region, self.region)
        lines = (f"It fails {where if where == 'throughout' else 'wherever ' + where}.", *part.finding.lines)
        known = Verdict("fails", part.finding.method, lines, place(values))
        if part.finding.verdict == "fails":
            self.tell(known)
        found = self.at(values)
        if found.verdict == "fails":
            more = found.certificate[-1:] if found.witness else ()
            raise _Refuted(
                replace(known, certificate=(*lines, *more), witness=place(values) | {**(found.witness or {})})
            )
        if found.verdict == "undecided" and part.finding.verdict == "fails":
            raise _Refuted(known)
        if part.finding.verdict == "fails":
            raise AssertionError(f"two methods disagree at {place(values)}")
        return False

    def at(self, values: Values) -> Verdict:
        try:
            return at_point(self.claim, values)
        except InputError as error:
            where = ", ".join(f"{name} = {value}" for name, value in place(values).items())
            raise InputError(f"at {where}: {error}") from None

    def test(self, values: Values | None) -> Verdict | None:
        found = None if values is None else self.at(values)
        if values is not None and found is not None and found.verdict == "fails":
            witness = place(values) | {**(found.witness or {})}
            raise _Refuted(Verdict("fails", found.method, found.certificate, witness))
        return found

    def look(self, region: Region) -> None:
        """Try a few points: at small and large n, and towards each end of each constant's range."""
        if len(region.names) == 1:
            return
        tried = []
        for size in (0, region.least_n() + 1, region.least_n() + 4, *_LARGE_SIZES):
            if (values := region.where(Condition(n - size, ">=")).sample()) is None:
                break
            one = region.where(Condition(n - values[n], "=="))
            points = [values]
            for name, (low, high) in _bounding_box(one).items():
                step = min((high - low) / 64, Rational(1, 8))
                ends = max(low + step, values[name] - 100), min(high - step, values[name] + 100)
                for end, relation in zip(ends, ("<=", ">="), strict=True):
                    points.append(one.where(Condition(name - end, relation)).sample() or values)
            for point in points:
                if point not in tried:
                    tried.append(point)
                    self.test(point)

    def by_enclosures(self, part: Part) -> None:
        part = part._replace(obstacle=part.obstacle or "it would fail there, but no such values were found")
        region, finite = part.region, has_few_sizes(part.region)
        constants = len(region.names) > 1
        size = 0
        for size, one in sizes_in(region) if finite else sizes_in(region, 0 if constants else FIRST_SIZES):
            if constants:
                self.by_boxes(size, one, part.obstacle)
            elif (found := self.test(one.sample())) is not None and found.verdict == "holds":
                self.single.append((int(size), found.method))
                self.tell(self.undecided("timeout"))
            else:
                self.left.append(f"At n = {size} it is undecided. {found.certificate[0] if found else ''}")
        if not finite:
            for large in () if constants else _LARGE_SIZES:
                self.test(region.where(Condition(n - large, ">=")).sample())
            rest = described(region.where(Condition(n - size - 1, ">=")), self.region)
            self.left.append(
                f"It is open {rest if rest == 'throughout' else 'where ' + rest}: {part.obstacle}."
            )

    def by_boxes(self, size: sympy.Integer, region: Region, obstacle: str) -> None:
        box, where = _bounding_box(region), described(region, self.region)
        if all(low == high for low, high in box.values()):
            found = self.test(region.sample())
            if found is not None and found.verdict == "holds":
                self.show(where, Finding("holds", found.method, found.certificate))
                return
        boxes, count = Boxes(self.claim, size, region.names[1:]), 0
        for each, holds in boxes.cover(region, box, _FINEST):
            count += 1
            refuted = [point for point, verdict in boxes.known.items() if verdict == "fails"]
            for point in ({n: size, **dict(zip(box, point, strict=True))} for point in refuted):
                self.test(point if region.contains(point) else None)
            if not holds:
                self.test(region.where(*limits(each)).sample())
                self.left.append(
                    f"It is open {where if where == 'throughout' else 'where ' + where}: {obstacle}."
                )
                return
        line = f"The constants' range is covered by {count} box(es), and the claim is proved on all of each."
        self.show(where, Finding("holds", " and ".join(sorted(boxes.methods)), (line,)))


def _bounding_box(region: Region) -> Box:
    """A box that holds the region's constants, as tight as its conditions plainly show."""
    box, size = {}, region.least_n()
    for name in region.names[1:]:
        marks = {sign * Rational(k) for sign in (1, -1) for k in (0, 1, 3, 10, 30, 100, 1000)}
        for condition in region.conditions:
            line = sympy.expand(condition.expression.xreplace({n: sympy.Integer(size)}))
            if parameters(line) == {name} and line.diff(name).is_Rational:
                marks.add(sympy.expand(name - line / line.diff(name)))
        rational = sorted(mark for mark in marks if mark.is_Rational)
        box[name] = (
            next((x for x in reversed(rational) if region.implies(Condition(name - x, ">="))), -oo),
            next((x for x in rational if region.implies(Condition(name - x, "<="))), oo),
        )
    return box


def decided(claim: Claim, region: Region, tell: Callable[[Verdict], None]) -> Verdict:
    prover = Prover(claim, region, tell)
    try:
        return prover.decide()
    except Unresolved as error:
        return prover.undecided("no method applies", f"Stopped because {error}.")
