"""Estimates of integrals and series, nested or not, by double-exponential rules on whole arrays.

The arrays hold doubles, or Arb balls for many digits. Each level of a nest adds a leading axis. An interval
is cut wherever the integrand may have a peak, a pole or a kink, since the rule crowds its nodes towards the
cuts. What a rule cannot resolve comes out as nan, never as a number.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx

from verify.kernel.terms import REAL, Term, variables
from verify.reference.terms.landmarks import Shape, shapes
from verify.reference.terms.meanings import Unevaluable, admissible
from verify.reference.terms.preparation import parts

Array = Any
_CALL, _BALL = 900, 50  # the work of one call of NumPy and of one operation of Arb, if one on a double is 1
_SPAN = 5  # a table runs from exp(-sinh(_SPAN)) to exp(sinh(_SPAN))
_MOST_CELLS = 4_000_000
_RELATIONS = {"=": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal}


class Rule(NamedTuple):
    step: float
    """Between nodes, on the line that the interval is mapped to."""
    reach: float
    """Nodes go to within exp(-reach) of a finite end, and out to exp(reach) towards an infinite one."""
    kind: Any = np.float64
    """``object`` for Arb balls."""


class Quadrature:
    """``known`` gives, as a ball, each term that holds no variable of integration.

    ``enclosed`` gives a quantity whose definition was left closed.
    """

    def __init__(
        self,
        rule: Rule,
        known: Callable[[Term], arb],
        enclosed: Callable[[Term, list[arb]], arb],
        spend: Callable[[int], None],
    ) -> None:
        self.rule, self._known, self._enclosed, self._spend = rule, known, enclosed, spend
        self.rough = False
        """Whether the integrand has a feature, such as a jump, whose place was not found."""
        self._remote = False  # whether one was passed over, as too far into a normal tail
        self._tables: dict[tuple[Any, ...], Array] = {}
        self._balls = rule.kind is object

    def estimate(self, integral: Term) -> tuple[arb, arb]:
        """The integral, and that of the integrand's size."""
        with np.errstate(all="ignore"):
            found = self._integral(integral, _Scope({}, {}))
        value, size = (arb(item) if self._balls else arb(float(item)) for item in map(_only, found))
        return value, size

    def _number(self, value: Any) -> Array:
        return np.asarray(arb(value) if self._balls else float(value), self.rule.kind)

    def _function(self, name: str, values: Array) -> Array:
        self._spend(np.size(values) * (8 * _BALL * (name != "mid") if self._balls else 3))
        if self._balls:
            return np.asarray(np.frompyfunc(lambda ball: getattr(arb(ball), name)(), 1, 1)(values), object)
        if hasattr(np, name):
            return getattr(np, name)(values)
        # The standard library's, since to import SciPy would take longer than all of these.
        self._spend(np.size(values) * 30)
        doubles = np.asarray(values, float)
        if name == "erf":
            return np.asarray(np.frompyfunc(math.erf, 1, 1)(doubles), float)
        positive = (doubles > 0) & (doubles < 1e300)
        logs = np.asarray(np.frompyfunc(math.lgamma, 1, 1)(np.where(positive, doubles, 1)), float)
        return np.where(positive, np.exp(logs) if name == "gamma" else logs, np.nan)

    def _finite(self, values: Array) -> Array:
        if self._balls:
            return np.asarray(np.frompyfunc(lambda ball: arb(ball).is_finite(), 1, 1)(values), bool)
        return np.isfinite(values)

    def _where(self, condition: Array, values: Array) -> Array:
        return np.where(condition, values, self._number("nan"))

    def _value(self, term: Term, scope: "_Scope") -> Array:
        if term not in scope.values:
            if variables(term).isdisjoint(scope.bound) and term.sort == REAL:
                scope.values[term] = self._number(self._known(term))
            else:
                scope.values[term] = self._computed(term, scope)
            self._spend(_CALL + np.size(scope.values[term]) * (_BALL if self._balls else 1))
        return scope.values[term]

    def _computed(self, term: Term, scope: "_Scope") -> Array:
        op = term.op
        if op == "variable" and term in scope.bound:
            return scope.bound[term]
        if op == "integral":
            return self._integral(term, scope)[0]
        if op == "derivative":
            return self._slope(term, scope)
        if op == "call" and all(arg.sort == REAL for arg in term.args[1:]):
            return self._call(term.args[0], [self._value(arg, scope) for arg in term.args[1:]])
        if any(arg.sort not in ("R", "P") for arg in term.args) or op in ("variable", "apply", "call"):
            raise Unevaluable(f"an integrand holds a {op}")
        args = [self._value(arg, scope) for arg in term.args]
        match op:
            case "add" | "mul" | "and" | "or":
                how = {"add": np.add, "mul": np.multiply, "and": np.logical_and, "or": np.logical_or}[op]
                return reduce(how, sorted(args, key=np.size)) if args else np.asarray(op == "and")
            case "pow":
                return self._power(args[0], args[1], term.args[1])
            case "exp" | "log" | "erf" | "floor":
                return self._function(op, args[0])
            case "gamma":
                return self._where(args[0] > 0, self._function(op, args[0]))
            case "abs":
                return np.abs(args[0])
            case "min" | "max":
                chosen = np.where((args[0] < args[1]) == (op == "min"), *args)
                return self._where(self._finite(args[0] + args[1]), chosen)
            case "if":
                return np.where(*args)
            case "strict":
                finite = self._finite(args[0])
                return self._where(finite, args[1]) if term.sort == REAL else finite & args[1]
            case "=" | "!=" | "<" | "<=":
                return _RELATIONS[op](*args) & self._finite(args[0] + args[1])
            case "integer":
                return np.equal(args[0], self._function("floor", args[0]))
            case "not" | "implies":
                return np.logical_or(np.logical_not(args[0]), args[1] if args[1:] else False)
        raise Unevaluable(f"an integrand holds {op!r}")

    def _call(self, definition: Term, args: list[Array]) -> Array:
        """A closed quantity. One that is positive, and is wanted at very many places, is interpolated."""

        def one(*given: Any) -> Any:
            balls = [arb(each if self._balls else float(each)) for each in given]
            if not all(ball.is_finite() for ball in balls):
                return self._number("nan")[()]
            with ctx.workprec(ctx.prec if self._balls else 64):
                return self._number(self._enclosed(definition, balls))[()]

        def each(*given: Array) -> Array:
            return np.asarray(np.frompyfunc(one, len(given), 1)(*given), self.rule.kind)

        count = 200 + 8 * int(self.rule.reach)  # so that two rules interpolate differently
        varying = [arg for arg in args if np.size(arg) > 1]
        if self._balls or len(varying) != 1 or varying[0].size < 2 * count or np.any(varying[0] < 0):
            return each(*args)
        key = (definition, *(None if np.size(arg) > 1 else float(_only(arg)) for arg in args))
        if key not in self._tables:
            grid = np.exp(np.sinh(np.linspace(-_SPAN, _SPAN, count)))
            self._tables[key] = np.log(each(*(grid if arg is None else arg for arg in key[1:])))
        if not np.isfinite(self._tables[key]).all():
            return each(*args)
        self._spend(40 * varying[0].size)
        return np.exp(_interpolated(self._tables[key], np.arcsinh(np.log(varying[0])) / _SPAN))

    def _power(self, base: Array, power: Array, written: Term) -> Array:
        if written.op != "number" or written.data.denominator != 1 or abs(written.data) > 64:
            self._spend(np.broadcast(base, power).size * (8 * _BALL if self._balls else 8))
            return base**power
        result = reduce(np.multiply, [base] * abs(int(written.data)) or [base * 0 + 1])
        return 1 / result if written.data < 0 else result

    def _slope(self, term: Term, scope: "_Scope") -> Array:
        self.rough = True
        (x, body), at = parts(term.args[0]), self._value(term.args[1], scope)
        step = np.abs(at) * self._number(2.0 ** -(ctx.prec // 3) if self._balls else 1e-5 * self.rule.step)
        above, below = (self._value(body, scope.within(x, at + shift)) for shift in (step, -step))
        return (above - below) / (2 * step)

    def _integral(self, term: Term, scope: "_Scope") -> tuple[Array, Array]:
        measure, (x, body) = term.args[0], parts(term.args[1])
        if measure.op not in _CARRIERS:
            raise Unevaluable(f"a mean is over a law ({measure.op}) that has no rule")
        given = [self._end(arg, scope) for arg in measure.args]
        depth = max(map(np.ndim, scope.bound.values()), default=0)
        marks = [place for shape in shapes(body, x) for place in self._landmarks(shape, scope)]
        discrete = measure.op in ("counting", "poisson", "binomial")
        pieces = list((self._series if discrete else self._pieces)(measure.op, given, marks, depth))
        total = size = largest = edge = self._number(0)
        for nodes, weights, cut in pieces:
            used = [scope.bound[name] for name in variables(body) if name in scope.bound]
            if (cells := np.broadcast(nodes, weights, *used).size) > _MOST_CELLS:
                raise Unevaluable("its integrals are nested too deeply")
            self._spend(10 * _CALL + cells * (6 * _BALL if self._balls else 5))
            terms = self._value(body, scope.within(x, nodes)) * weights
            terms = np.where(weights == 0, self._number(0), terms)
            good = self._finite(terms)
            terms = np.where(good, terms, self._number(0))
            sizes = np.abs(terms)
            total, size = total + terms.sum(0), size + sizes.sum(0)
            self.rough |= _lingers(
                self._function("mid", sizes) if self._balls else sizes, good, cut, discrete=discrete
            )
            # A node with no value, as after an overflow, is left out only if its neighbours are negligible.
            beside = np.where(good[1:] != good[:-1], sizes[1:] + sizes[:-1], self._number(0)).sum(0)
            edge = edge + beside + sizes[0] * cut[0] + sizes[-1] * cut[1]
            edge = self._where(good.any(0) & (good.all(0) | (not discrete or bool(cut[1]))), edge)
            largest = np.maximum(largest, sizes.max(0)) if not discrete else largest
        resolved = (edge <= size * 1e-4) & (largest <= size * 0.6) | (size == 0) & self._finite(edge)
        self.rough |= bool(np.all(size < 1e-15 if self._remote else size == 0))
        if measure.op == "normal" and np.any(atom := given[1] == 0):
            total = np.where(atom, self._value(body, scope.within(x, given[0])), total)
            resolved = resolved | atom
        return self._where(resolved & self._value(admissible(measure), scope), total), size

    def _end(self, term: Term, scope: "_Scope") -> Array:
        if term.op in ("top", "bottom"):
            return None
        return self._value(term.args[0] if term.op == "end" else term, scope)

    def _landmarks(self, shape: Shape, scope: "_Scope") -> Iterator[Array]:
        """The vertex and the roots of a polynomial that is at most quadratic."""
        if not shape.coefficients:
            self.rough = True
            return
        c, b, *square = (self._value(each, scope) for each in shape.coefficients)
        if not square:
            yield from [-c / b] if shape.roots else []
            return
        vertex = -b / (2 * square[0])
        yield from [vertex] if shape.vertex else []
        if shape.roots:
            gap = self._function("sqrt", vertex * vertex - c / square[0])
            yield from (vertex - gap, vertex + gap)

    def _pieces(self, law: str, given: list[Array], marks: list[Array], depth: int) -> Iterator["_Piece"]:
        """Nodes and weights for each interval between landmarks."""
        zero, one = self._number(0), self._number(1)
        a, b = given
        low, high = {"lebesgue": given, "normal": (None, None), "gamma law": (zero, None)}.get(
            law, (zero, one)
        )
        high = high if low is None or high is None else np.where(high < low, low, high)
        centre, scale = (a, self._function("sqrt", b)) if law == "normal" else (None, one)
        if law == "gamma law":
            centre, scale = a / b, self._function("sqrt", a) / b
        if law in ("gamma law", "beta law"):  # with a tiny shape, most of the mass lies beyond the last node
            self.rough |= any(np.any(shape < 0.01) for shape in given[: 1 + (law == "beta law")])
        cuts = self._cuts(marks, centre, scale if law == "normal" else None, low, high)
        for start, stop in pairwise([low, *cuts, high]):
            t, dt = (each.reshape((-1,) + (1,) * depth) for each in _line(self.rule, ctx.prec))
            rest = None
            if start is None and stop is None:
                middle = zero if centre is None else centre
                nodes, weights = middle + scale * t, scale * dt
            elif start is None or stop is None:
                whole = law == "gamma law" and not cuts
                spread = self._function("sqrt", (a + 4) / a) / self._function("sqrt", a + 1) if whole else one
                away = (centre if whole else scale) * self._function("exp", spread * t)
                nodes, weights = start + away if stop is None else stop - away, away * spread * dt
            else:
                odds = self._function("exp", 2 * t)
                share, left = odds / (1 + odds), 1 / (1 + odds)
                nodes, weights = start + (stop - start) * share, (stop - start) * share * left * 2 * dt
                rest = (1 - stop) + (stop - start) * left  # 1 - x, without cancellation
            if law != "lebesgue":
                weights = weights * self._function("exp", self._log_density(law, given, nodes, rest))
            yield _Piece(nodes, weights, (1, 1))

    def _cuts(
        self, marks: list[Array], centre: Array, deviation: Array, low: Array, high: Array
    ) -> list[Array]:
        """In order, and each once. Where one lies outside the interval, another place stands in for it."""
        spare = next((place for place in (centre, low, high) if place is not None), self._number(0))
        cuts: list[Array] = []
        for mark in marks:
            inside = self._finite(mark)
            inside = inside & (True if low is None else mark > low) & (True if high is None else mark < high)
            if deviation is not None:  # beyond this the normal density is nothing to the digits kept
                inside = inside & (np.abs(mark - centre) < deviation * (10 + self.rule.reach / 12))
                self._remote |= bool(np.any(self._finite(mark) & ~inside))
            if inside.any():
                cuts.append(np.where(inside, mark, spare))
        cuts += [centre] if cuts and centre is not None else []
        if self._balls:
            cuts = [np.asarray(np.frompyfunc(arb.mid, 1, 1)(cut), object) for cut in cuts]
        cuts = [cut for i, cut in enumerate(cuts) if not any(np.all(cut == other) for other in cuts[:i])]
        return [np.asarray(cut) for cut in np.sort(np.stack(np.broadcast_arrays(*cuts)), 0)] if cuts else []

    def _series(self, law: str, given: list[Array], marks: list[Array], depth: int) -> Iterator["_Piece"]:
        """The first terms of a sum. Where they are not all, the last must be negligible."""
        zero = self._number(0)
        low, high = given if law == "counting" else (zero, given[0] if law == "binomial" else None)
        if low is None:
            raise Unevaluable("a sum has no first term")
        first = -self._function("floor", -low)
        most = count = math.ceil(self.rule.reach * (0.5 if self._balls else 0.3 / self.rule.step))
        if law == "poisson":
            most = count = count + math.ceil(min(2 * float(np.max(np.asarray(given[0]))), 20 * count))
        if high is not None and math.isfinite(longest := float(np.max(np.asarray(high - first)))):
            most, count = 40 * count, max(int(longest) + 1, 1)
        whole = high is not None and count <= most
        self.rough |= not whole and any(np.any(mark > first + min(count, most) / 2) for mark in marks)
        steps = np.arange(min(count, most)).astype(self.rule.kind)
        nodes = first + steps.reshape((-1,) + (1,) * depth)
        weights = nodes * 0 + 1
        if law != "counting":
            weights = self._function("exp", self._log_density(law, given, nodes, None))
        yield _Piece(
            nodes, weights if high is None else np.where(nodes <= high, weights, zero), (0, not whole)
        )

    def _log_density(self, law: str, given: list[Array], x: Array, rest: Array) -> Array:
        def log(values: Array) -> Array:
            return self._function("log", values)

        def lgamma(values: Array) -> Array:
            return self._function("lgamma", values)

        a, b = given[0], given[-1]
        match law:
            case "normal":
                return -((x - a) * (x - a) / b + log(2 * self._number(arb.pi()) * b)) / 2
            case "gamma law":
                return a * log(b) + (a - 1) * log(x) - b * x - lgamma(a)
            case "beta law":
                return (a - 1) * log(x) + (b - 1) * log(rest) + lgamma(a + b) - lgamma(a) - lgamma(b)
            case "poisson":
                return x * log(a) - a - lgamma(x + 1)
        return lgamma(a + 1) - lgamma(x + 1) - lgamma(a - x + 1) + x * log(b) + (a - x) * log(1 - b)


_CARRIERS = ("lebesgue", "normal", "gamma law", "beta law", "counting", "poisson", "binomial")


class _Scope(NamedTuple):
    bound: dict[Term, Array]
    values: dict[Term, Array]

    def within(self, name: Term, values: Array) -> "_Scope":
        kept = {term: value for term, value in self.values.items() if name not in variables(term)}
        return _Scope(self.bound | {name: values}, kept)


class _Piece(NamedTuple):
    nodes: Array
    weights: Array
    cut: tuple[int, int]
    """Whether terms were left off before the first node, and after the last."""


@lru_cache(maxsize=64)
def _line(rule: Rule, bits: int) -> tuple[Array, Array]:
    """sinh t at even steps of t, and the weight of each."""
    count = math.ceil(math.asinh(rule.reach) / rule.step)
    if rule.kind is object:
        places = [arb(rule.step) * k for k in range(-count, count + 1)]
        return np.array([t.sinh() for t in places]), np.array([t.cosh() * rule.step for t in places])
    t = np.arange(-count, count + 1, dtype=rule.kind) * rule.step
    return np.sinh(t), np.cosh(t) * rule.step


def _lingers(sizes: Array, good: Array, cut: tuple[int, int], *, discrete: bool) -> bool:
    """Whether the terms have not begun to die out where they stop. However small, they may then add up."""
    if discrete:
        return bool(cut[1] and np.any((sizes[-1] > 0) & (sizes[-1] * 10 > sizes[len(sizes) // 2])))
    for way in (slice(None), slice(None, None, -1)):
        inward, valued = sizes[way], good[way]
        first = valued & np.concatenate([np.ones_like(valued[:1]), ~valued[:-1]])
        if np.any(
            first[:-1]
            & (inward[:-1] > 0)
            & (inward[:-1] >= inward[1:] * 0.9)
            & (sizes.ndim == 1 or valued.all(0))
        ):
            return True
    return False


def _interpolated(table: Array, at: Array) -> Array:
    """By cubics, in a table of values at even steps from -1 to 1. Beyond those it is nan."""
    place = np.where(np.abs(at) <= 1, at + 1, 0) * (len(table) - 1) / 2
    start = np.clip(place.astype(int) - 1, 0, len(table) - 4)
    t, (a, b, c, d) = place - start, (table[start + i] for i in range(4))
    cubic = a + t * (b - a + (t - 1) * ((c - 2 * b + a) / 2 + (t - 2) * (d - 3 * c + 3 * b - a) / 6))
    return np.where(np.abs(at) <= 1, cubic, np.nan)


def _only(values: Array) -> Any:
    return np.asarray(values).reshape(())[()]
