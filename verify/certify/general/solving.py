"""The whole set of values of one constant, or of n, on which a claim holds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import sympy
from sympy import Expr, Rational, Symbol

from symbolic.errors import InputError
from symbolic.rules.spelling import spelled
from symbolic.symbols import n
from verify.certify.general.boxes import Boxes
from verify.certify.general.claims import Claim, Kind
from verify.certify.general.lines import Cell, Mark, cells
from verify.certify.general.partition import MOST_ONE_BY_ONE, Part, at_point, exact_parts, has_few_sizes
from verify.certify.general.regions import Condition, Region, Values, either, parameters
from verify.certify.general.scopes import Sizes
from verify.certify.general.solutions import EVERYWHERE, End, Interval, Solution
from verify.certify.general.statements import stated
from verify.certify.general.theorems import FIRST_SIZES, described
from verify.interval.limits import OutOfTime, Unresolved
from verify.models.inputs import Rule
from verify.models.risk_model import RiskModel
from verify.models.spaces import decimal

TOLERANCE = Rational(1, 10**6)
_STATUS = {"holds": True, "fails": False, "undefined": False, "undecided": None}


class Stretch(NamedTuple):
    """An interval on which the claim holds, fails, or is undecided (None)."""

    start: Mark
    has_start: bool
    stop: Mark
    has_stop: bool
    status: bool | None

    @staticmethod
    def of(cell: Cell, status: bool | None) -> "Stretch":
        return Stretch(cell.start, cell.is_point, cell.stop, cell.is_point, status)


class Solver:
    """``tell`` is given the solution that stands if the work is stopped now."""

    def __init__(self, claim: Claim, region: Region, name: Symbol, tell: Callable[[Solution], None]) -> None:
        self.claim, self.region, self.name, self.tell = claim, region, name, tell
        self.parts: list[Part] = []
        self.methods: dict[str, None] = {}
        self.notes: dict[str, None] = {}

    def solve(self) -> Solution:
        self.parts = list(exact_parts(self.claim, self.region))
        self.methods = dict.fromkeys(part.finding.method for part in self.parts if part.finding)
        if self.name != n and has_few_sizes(self.region, 1):  # so that no end is written in n
            size = sympy.Integer(self.region.least_n())
            self.parts = [part._replace(region=part.region.at_size(size)) for part in self.parts]
        others = [each for each in self.region.names if each != self.name]
        with suppress(Unresolved):
            if not others:
                return self.refined(self.whole_numbers(self.line({})), self.one_by_one)
            if others == [n] and has_few_sizes(self.region, 1):
                size = sympy.Integer(self.region.least_n())
                self.boxes = Boxes(self.claim, size, (self.name,))
                return self.refined(self.line({n: size}), self.by_boxes)
            for values in self.typical_points():
                with suppress(Unresolved):
                    line = _joined(self.line({each: values[each] for each in others}))
                    if self.is_general(line):
                        return self.solution(line)
        notes = [
            "No one list of intervals was proved to serve throughout: fix n, or narrow its range. By cases:"
        ]
        for part in self.parts:
            verdict = part.finding.verdict if part.finding else "undecided"
            notes.append(f"{verdict}: {described(part.region, self.region)}")
        return Solution("", self.name.name, (), (EVERYWHERE,), tuple(self.methods), tuple(notes))

    def line(self, others: Values) -> list[Stretch]:
        found = cells(self.name, others, [part.region for part in self.parts])
        return [Stretch.of(cell, False if i is None else _status(self.parts[i])) for cell, i in found]

    # With other variables free, the answer is read off at one point and then proved for all.

    def typical_points(self) -> Iterator[Values]:
        for region in (self.region, *(part.region for part in self.parts if _status(part))):
            # Large and unround values are the least likely to make two ends coincide.
            for i, name in enumerate(region.names):
                wanted = region.least_n() + 37 if name == n else Rational(17 + 6 * i, 7 + 4 * i)
                for value in (wanted, 1 / sympy.S(wanted), -wanted) if name != self.name else ():
                    if (narrower := region.where(Condition(name - value, "=="))).sample() is not None:
                        region = narrower
                        break
            if (values := region.sample()) is not None:
                yield values

    def is_general(self, line: Sequence[Stretch]) -> bool:
        """Whether it holds on all that the line says, and fails wherever the line has nothing to say."""
        bounds: dict[bool | None, list[list[Condition]]] = {True: [], None: []}
        for start, has_start, stop, has_stop, status in (each for each in line if each.status is not False):
            bounds[status].append([])
            for mark, relation in ((start, ">" + "=" * has_start), (stop, "<" + "=" * has_stop)):
                if mark.exact is None or not self.region.implies(
                    Condition(sympy.denom(sympy.together(mark.exact)), "!=")
                ):
                    return False
                if mark.low.is_finite:
                    bounds[status][-1].append(Condition(self.name - mark.exact, relation))
        for part in self.parts:
            status = _status(part)
            if status is not True and not part.region.where(either(bounds[True])).is_empty:
                return False
            outside = (either([each.negated()] for each in ends) for ends in (*bounds[True], *bounds[None]))
            if status is not False and not part.region.where(*outside).is_empty:
                return False
        return True

    # With no other variable, what the exact arguments leave is settled by enclosures.

    def refined(self, line: list[Stretch], refine: Callable[[Stretch], Iterator[list[Stretch]]]) -> Solution:
        done = [[stretch] for stretch in line]
        self.tell(self.solution(line))
        try:
            for i, stretch in enumerate(line):
                for done[i] in refine(stretch) if stretch.status is None else ():
                    self.tell(self.solution([each for group in done for each in group]))
        except OutOfTime:
            self.notes["The time allowed ran out."] = None
        return self.solution([each for group in done for each in group])

    def whole_numbers(self, line: Sequence[Stretch]) -> list[Stretch]:
        found = []
        for start, _, stop, _, status in line:
            if start == stop:
                found += (
                    [Stretch(start, True, stop, True, status)]
                    if start.low == start.high and start.low.is_Integer
                    else []
                )
            elif (low := sympy.floor(start.low) + 1) <= (high := sympy.ceiling(stop.high) - 1):
                found.append(Stretch(Mark.at(low), low.is_finite, Mark.at(high), high.is_finite, status))
        return found

    def one_by_one(self, stretch: Stretch) -> Iterator[list[Stretch]]:
        low, high, done = stretch.start.low, stretch.stop.low, []
        for size in map(
            sympy.Integer, range(low, low + FIRST_SIZES if high - low >= MOST_ONE_BY_ONE else high + 1)
        ):
            done.append(Stretch(Mark.at(size), True, Mark.at(size), True, self.at({n: size})))
            yield done + [stretch._replace(start=Mark.at(size + 1))] * bool(size < high)

    def at(self, values: Values) -> bool | None:
        try:
            verdict = at_point(self.claim, values)
        except InputError:
            self.methods["undefined rule"] = None
            return False
        self.methods["verdicts at single values"] = None
        return _STATUS[verdict.verdict]

    def by_boxes(self, stretch: Stretch) -> Iterator[list[Stretch]]:
        start, stop, boxes = stretch.start, stretch.stop, self.boxes
        if start == stop and start.low == start.high:
            yield [stretch._replace(status=self.at({n: boxes.size, self.name: start.low}))]
            return
        for point in (part.region.sample() for part in self.parts if _status(part) and boxes.applies):
            if point is not None and boxes.is_convex:  # convexity needs a point at which the claim holds
                boxes.at(point[self.name])
        shown: list[tuple[Expr, Expr, bool]] = []
        for box, status in boxes.cover(self.region, {self.name: (start.low, stop.high)}, TOLERANCE / 8):
            self.methods |= dict.fromkeys(sorted(boxes.methods))
            shown += [] if status is None else [(*box[self.name], status)]
            if start == stop:
                yield [stretch._replace(status=status)]
                return
            yield list(_filled(stretch, sorted(shown)))

    def solution(self, line: Sequence[Stretch]) -> Solution:
        line, holds, undecided = _joined(line), [], []

        def is_blur(i: int) -> bool:
            """Whether stretch i only blurs the end between a stretch that holds and one that fails."""
            if not 0 < i < len(line) - 1 or line[i].status is not None or self.name == n:
                return False
            numbers = all(m.exact is None or not parameters(m.exact) for m in (line[i].start, line[i].stop))
            narrow = line[i].stop.high - line[i].start.low <= TOLERANCE
            return bool(numbers and narrow and line[i - 1].status != line[i + 1].status)

        for i, stretch in enumerate(line):
            ends = [_end(stretch.start, stretch.has_start), _end(stretch.stop, stretch.has_stop)]
            if stretch.status:
                for side, j in enumerate((i - 1, i + 1)):
                    if is_blur(j):
                        ends[side] = End(None, *_decimals(line[j].start.low, line[j].stop.high))
                holds.append(Interval(*ends))
            elif stretch.status is None and not is_blur(i):
                undecided.append(Interval(*ends))
        reasons = [
            f"Exact arguments stopped because {p.obstacle}." for p in self.parts if undecided and p.obstacle
        ]
        if "undefined rule" in self.methods:
            reasons.append("Values at which a rule is undefined, even at one S, are counted as failing.")
        notes = tuple(dict.fromkeys([*self.notes, *reasons]))
        return Solution("", self.name.name, tuple(holds), tuple(undecided), tuple(self.methods), notes)


def solved(
    kind: Kind,
    rules: tuple[Rule, Rule],
    model: RiskModel,
    sizes: Sizes,
    given: tuple[str, ...],
    name: str,
    tell: Callable[[Solution], None],
) -> Solution:
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise InputError(f"--for takes the name of a constant, or n, not {name!r}")
    try:
        claim, region = stated(kind, rules, model, sizes, given, *[name] * (name != "n"))
        unknown = next(each for each in region.names if each.name == name)
        if unknown != n and not any(each.has(unknown) for each in (claim.phi, claim.psi)):
            raise InputError(f"the rule does not depend on {name}")
        return Solver(claim, region, unknown, tell).solve()
    except Unresolved as error:
        return Solution("", name, (), (EVERYWHERE,), notes=(f"Stopped because {error}.",))


def _status(part: Part) -> bool | None:
    return None if part.finding is None else _STATUS[part.finding.verdict]


def _filled(whole: Stretch, shown: Sequence[tuple[Expr, Expr, bool]]) -> Iterator[Stretch]:
    """An open stretch, as the closed boxes that are decided and the gaps between them."""
    last = whole.start
    for low, high, status in shown:
        first = whole.start if low <= whole.start.high else Mark.at(low)
        if first != last:
            yield Stretch(last, False, first, False, None)
        last = whole.stop if high >= whole.stop.low else Mark.at(high)
        yield Stretch(first, first != whole.start, last, last != whole.stop, status)
    if last != whole.stop:
        yield Stretch(last, False, whole.stop, False, None)


def _joined(line: Sequence[Stretch]) -> list[Stretch]:
    runs = (list(group) for _, group in groupby(line, lambda each: each.status))
    return [run[0]._replace(stop=run[-1].stop, has_stop=run[-1].has_stop) for run in runs]


def _end(mark: Mark, closed: bool) -> End:
    if not mark.low.is_finite:
        return End("inf" if mark.low > 0 else "-inf", closed=False)
    if mark.exact is not None and parameters(mark.exact):
        return End(spelled(mark.exact), closed=bool(closed))
    exact = mark.exact
    text = None if exact is None else decimal(Fraction(exact)) if exact.is_Rational else spelled(exact)
    return End(text, *_decimals(mark.low, mark.high), bool(closed))


def _decimals(low: Rational, high: Rational) -> tuple[str, str]:
    first, second = (
        format(Context(prec=20, rounding=way).divide(end.p, end.q), "f")
        for end, way in ((low, ROUND_FLOOR), (high, ROUND_CEILING))
    )
    return first, second
