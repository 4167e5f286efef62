"""What a term means, computed from its definition and with none of the kernel's own logic.

A number is an Arb ball, and None is undefined. Two small balls that overlap are taken to be equal.
Integrals, limits and derivatives are estimates, and a quantifier runs over examples.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import copysign, inf, prod
from typing import NamedTuple

from flint import arb, ctx, fmpq

BITS = 500
GRID = [fmpq(k, 2) for k in range(-6, 10)] + [fmpq(k, 16) for k in (-15, -7, -1, 1, 3, 6, 9, 15, 17, 31, 33)]
GRID += [fmpq(k) for k in (5, 6, 12, 40, -12)] + [fmpq(1, 64)]


class Unsure(Exception):
    """The evaluator cannot tell."""


class Measure(NamedTuple):
    integrate: Callable
    carries: Callable


def sign(value):
    if not (value > 0 or value < 0 or value.rad() < 1e-2):
        raise Unsure
    return 1 if value > 0 else -1 if value < 0 else 0


def whole(value):
    """The integer that it is, or None."""
    if not abs(value) < 1e60:
        raise Unsure
    nearest = int((value + 0.5).mid().floor().unique_fmpz())
    return None if sign(value - nearest) else nearest


def before(low, high):
    """An end is a ball, or else an infinite float."""
    if isinstance(low, float) or isinstance(high, float):
        return (low if isinstance(low, float) else 0) < (high if isinstance(high, float) else 0)
    return sign(high - low) > 0


def _power(base, exponent):
    if sign(base) == 0:
        return {1: arb(0), 0: arb(1), -1: None}[sign(exponent)]
    if base > 0:
        return base**exponent
    return None if (k := whole(exponent)) is None else (-base) ** k * (-1 if k % 2 else 1)


def _floor(value):
    return value.mid().floor() if (k := whole(value)) is None else arb(k)


def _estimate(value, error):
    return value + arb(0, (error * (1 + abs(value))).upper())


def _weighed(points, function):
    """The sum of weight times value. A point marked as last must add next to nothing."""
    total = arb(0)
    for point, weight, last in points:
        if (value := function(point)) is None or (last and abs(value * weight) > 1e-3):
            return None
        if last and not abs(value * weight) < 1e-6:
            raise Unsure
        total += value * weight
    return total


@cache
def _steps():
    """exp(pi/2 sinh t) on a grid of t, with the weights of the double exponential rule on (0, oo)."""
    nodes = [((k + arb(1) / 3) / 12, abs(k) == 48) for k in range(-48, 49)]
    spread = [((arb.pi() / 2 * t.sinh()).exp().mid(), t, last) for t, last in nodes]
    return [(u, u * arb.pi() / 2 * t.cosh() / 12, last) for u, t, last in spread]


def _interval(low, high):
    if isinstance(high, float):
        return [(low + u, weight, last) for u, weight, last in _steps()]
    if isinstance(low, float):
        return [(high - u, weight, last) for u, weight, last in _steps()]
    width = high - low
    return [(low + width * u / (1 + u), width * w / (1 + u) ** 2, last) for u, w, last in _steps()]


def _lebesgue(low, high):
    def carries(x):
        return before(low, x) and before(x, high)

    def integrate(function):
        if not before(low, high):
            return arb(0)
        cuts = [low, *[arb(0)] * carries(arb(0)), high]
        total = _weighed((point for ends in pairwise(cuts) for point in _interval(*ends)), function)
        return None if total is None else _estimate(total, 1e-4)

    return Measure(integrate, carries)


def _counting(low, high):
    def carries(x):
        return whole(x) is not None and not before(x, low) and not before(high, x)

    def integrate(function):
        if any(isinstance(end, arb) and not abs(end) < 20 for end in (low, high)):
            raise Unsure
        first, last = (
            (60 if end > 0 else -60) if isinstance(end, float) else whole(_floor(end)) for end in (low, high)
        )
        points = [(arb(k), 1, abs(k) == 60) for k in range(first, last + 1) if carries(arb(k))]
        total = _weighed(points, function)
        return _estimate(total, 1e-5) if total is not None and any(p[2] for p in points) else total

    return Measure(integrate, carries)


def _weighted(base, density, carries=None):
    def integrate(function):
        def integrand(x):
            if (weight := density(x)) is None or weight < 0:
                return None
            if sign(weight) == 0:
                return arb(0)
            return None if (value := function(x)) is None else value * weight

        return base.integrate(integrand)

    def positive(x):
        return base.carries(x) and density(x) is not None and sign(density(x)) > 0

    return Measure(integrate, carries or positive)


def _normal(mean, variance):
    if sign(variance) <= 0:
        return None if variance < 0 else Measure(lambda function: function(mean), lambda x: True)
    standard = _weighted(_lebesgue(-inf, inf), lambda z: (-z * z / 2).exp() / (2 * arb.pi()).sqrt())
    return Measure(lambda f: standard.integrate(lambda z: f(mean + z * variance.sqrt())), lambda x: True)


def _gamma_law(a, rate):
    if min(sign(a), sign(rate)) <= 0:
        return None
    return _weighted(
        _lebesgue(arb(0), inf), lambda x: (a * (rate * x).log() - rate * x - a.lgamma()).exp() / x
    )


def _beta_law(a, b):
    if min(sign(a), sign(b)) <= 0:
        return None
    scale = ((a + b).lgamma() - a.lgamma() - b.lgamma()).exp()
    return _weighted(_lebesgue(arb(0), arb(1)), lambda x: scale * x ** (a - 1) * (1 - x) ** (b - 1))


def _poisson(mean):
    if sign(mean) <= 0:
        return None
    return _weighted(_counting(arb(0), inf), lambda x: (-mean).exp() * mean**x / arb.fac_ui(whole(x)))


def _binomial(trials, chance):
    if (n := whole(trials)) is None or n < 0 or chance < 0 or chance > 1:
        return None
    counts = _counting(arb(0), arb(n))
    return _weighted(
        counts,
        lambda x: arb.bin_uiui(n, whole(x)) * _power(chance, x) * _power(1 - chance, n - x),
        counts.carries,
    )


def _mixture(prior, kernel):
    def iterated(function):
        return prior.integrate(lambda y: None if (law := kernel(y)) is None else law.integrate(function))

    def integrate(function):
        size = iterated(lambda x: None if (value := function(x)) is None else abs(value))
        return None if size is None else iterated(function)

    defined = prior.integrate(lambda y: None if kernel(y) is None else arb(0)) is not None
    return Measure(integrate, lambda x: True) if defined else None


def _sums(count, law, summand):
    mass = law.integrate(lambda x: None if summand(x) is None else arb(1))
    if (draws := whole(count)) is None or draws < 0 or mass is None or sign(mass - 1):
        return None

    def integrate(function, left=draws, total=0):
        if not left:
            return function(arb(total))
        return law.integrate(lambda x: integrate(function, left - 1, total + summand(x)))

    return Measure(integrate, lambda x: True)


def _settled(first, second):
    """The common limit of two values that were taken very near it."""
    if first is None or second is None or abs(first - second) > 0.1:
        return None
    if not abs(first.mid() - second.mid()) < 1e-8:
        raise Unsure
    return _estimate(second, 1e-7)


def _limit(approach, function):
    end, side = approach
    far, farther = arb(2**100), arb(2**133)
    if isinstance(end, float):
        return _settled(*(function(copysign(1, end) * x) for x in (far, farther + arb(side) / 3)))
    return _settled(function(end + side / far), function(end + side / farther))


def _derivative(function, at):
    at, step = at.mid(), arb(2) ** -130
    values = [function(at + k * step) for k in (-1, 0, 1)]
    if any(value is None for value in values):
        return None
    return _settled(*((b.mid() - a.mid()) / step for a, b in pairwise(values)))


def _near(x, approach, distance):
    end, side = approach
    if isinstance(end, float):
        return sign((x if end > 0 else -x) - distance) > 0 and (side != 0 or whole(x) is not None)
    return sign(side * (x - end)) > 0 and sign(distance - side * (x - end)) > 0


STRICT = {
    "add": lambda *parts: sum(parts, arb(0)),
    "mul": lambda *parts: prod(parts, start=arb(1)),
    "pow": _power,
    "exp": arb.exp,
    "log": lambda x: x.log() if sign(x) > 0 else None,
    "gamma": lambda x: x.gamma() if sign(x) > 0 else None,
    "erf": arb.erf,
    "abs": abs,
    "floor": _floor,
    "min": arb.min,
    "max": arb.max,
    "pi": arb.pi,
    "=": lambda a, b: sign(a - b) == 0,
    "!=": lambda a, b: sign(a - b) != 0,
    "<": lambda a, b: sign(a - b) < 0,
    "<=": lambda a, b: sign(a - b) <= 0,
    "defined": lambda value: True,
    "integer": lambda x: whole(x) is not None,
    "strict": lambda first, second: second,
    "integral": lambda measure, function: measure.integrate(function),
    "limit": _limit,
    "derivative": _derivative,
    "inside": lambda x, measure: measure.carries(x),
    "before": before,
    "near": _near,
    "end": lambda x: x,
    "top": lambda: inf,
    "bottom": lambda: -inf,
    "from right": lambda end: (end, 1),
    "from left": lambda end: (end, -1),
    "along integers": lambda: (inf, 0),
    "lebesgue": _lebesgue,
    "counting": _counting,
    "normal": _normal,
    "gamma law": _gamma_law,
    "beta law": _beta_law,
    "poisson": _poisson,
    "binomial": _binomial,
    "weighted": _weighted,
    "mixture": _mixture,
    "sums": _sums,
}


class Meaning:
    """``point`` gives each variable a term that has no variables.

    A quantifier that no example refutes is true if there are ``examples`` for each sort, and else unsure.
    """

    def __init__(self, point, examples=None, work=200_000):
        self._examples, self._work = examples, work
        with ctx.workprec(BITS):
            self._point = {name: self._of(term, {}) for name, term in point.items()}

    def __call__(self, term):
        with ctx.workprec(BITS):
            return self._of(term, self._point)

    def _of(self, term, values):
        self._work -= 1
        if self._work < 0:
            raise Unsure
        op, args = term.op, term.args
        match op:
            case "number":
                return arb(fmpq(term.data.numerator, term.data.denominator))
            case "variable":
                return values[term]
            case "lambda":
                return lambda x: self._of(args[1], values | {args[0]: x})
            case "forall":
                return self._for_all(*args, values)
            case "and" | "or":
                return (all if op == "and" else any)(self._of(arg, values) for arg in args)
            case "not":
                return not self._of(args[0], values)
            case "implies":
                return not self._of(args[0], values) or self._of(args[1], values)
            case "if":
                return self._of(args[1] if self._of(args[0], values) else args[2], values)
        given = [self._of(arg, values) for arg in args if arg.op != "definition"]
        if op == "iff":
            return given[0] == given[1]
        if any(value is None for value in given):
            return op == "same" and given[0] is given[1] if term.sort == "P" else None
        if op == "call":
            return self._of(args[0].args[-1], dict(zip(args[0].args[:-1], given, strict=True)))
        if op == "apply":
            result = given[0]
            for argument in given[1:]:
                result = result(argument)
            return result
        result = STRICT["=" if op == "same" else op](*given)
        if isinstance(result, arb) and not result.is_finite():
            raise Unsure
        return result

    def _for_all(self, name, body, values):
        if body.op == "implies" and body.args[0].op == "near" and body.args[0].args[0] is name:
            (end, side), reach = (self._of(arg, values) for arg in body.args[0].args[1:])
            if isinstance(end, float):
                cases = (copysign(1, end) * (_floor(reach) + k) for k in (0.5, 1, 1.5, 2, 1000))
            else:
                cases = (end + side * reach * share for share in (0.99, 0.5, 0.001))
        elif name.sort == "R":
            cases = map(arb, GRID)
        else:
            cases = (self._of(each, {}) for each in (self._examples or {}).get(name.sort, {}).values())
        holds = all(self._of(body, values | {name: case}) for case in cases)
        if holds and not self._examples:
            raise Unsure
        return holds
