"""A kink-free expression in S, compiled for real balls, complex boxes and Taylor series.

Each evaluator takes u = log S as well as S. Powers of S are computed from u, so that a box in u may
wind round S = 0, where they branch.
"""

from collections.abc import Callable
from functools import lru_cache, partial, reduce
from operator import add, methodcaller, mul
from typing import Any

import sympy
from flint import acb, arb, arb_series, ctx
from sympy import Expr

from symbolic.normal_means.posterior_mean import BetaPosteriorMean, PosteriorMean
from symbolic.rules.functions import ANALYTIC
from symbolic.symbols import S
from verify.interval.balls import accurate, power
from verify.interval.limits import Unresolved
from verify.interval.tilted_beta import tilted_mean, tilted_mean_box, tilted_mean_series
from verify.interval.truncated_gamma import (
    posterior_mean,
    posterior_mean_box,
    posterior_mean_series,
    posterior_means,
)

_Step = tuple[Callable[..., Any], list[int]]
_LOG_S = sympy.log(S)


def real(expression: Expr) -> Callable[[arb, arb], arb]:
    """The function of (u, S) that encloses ``expression`` at the points of a ball where it is real."""
    steps = _compiled(expression, "real", ctx.prec)

    def evaluate(u: arb, s: arb) -> arb:
        values = [u, s]
        for function, places in steps:
            values.append(function(*[values[place] for place in places]))
        return values[-1]

    return evaluate


def on_points(expression: Expr, us: list[arb], points: list[arb]) -> list[arb]:
    """``real`` at many points at once, which is quicker."""
    columns: list[list[Any]] = [us, points]
    for function, places in _compiled(expression, "real", ctx.prec):
        arguments = [columns[place] for place in places]
        if function is posterior_mean:  # its first argument is a constant
            columns.append(posterior_means(arguments[0][0], arguments[1]))
        else:
            columns.append(list(map(function, *arguments)) if places else [function()] * len(us))
    return columns[-1]


def at(expression: Expr, s: arb) -> arb:
    """Enclose ``expression`` on the positive ball ``s``."""
    return real(expression)(s.log(), s)


def box(expression: Expr, u: acb) -> acb:
    """Enclose ``expression`` on a box in log S. A finite result proves that it is analytic there."""
    values = [u, _exp_box(u)]
    for function, places in _compiled(expression, "box", ctx.prec):
        values.append(acb(function(*[values[place] for place in places])))
        if not values[-1].is_finite():
            break
    return values[-1]


def taylor(expression: Expr, centre: arb, length: int) -> list[arb]:
    """The first ``length`` (at least 2) Taylor coefficients at ``centre``; nan if there are none."""
    cap, ctx.cap = ctx.cap, length
    try:
        line = arb_series([centre, 1], prec=length)
        values = [line.log(), line]
        for function, places in _compiled(expression, "series", ctx.prec):
            values.append(function(*[values[place] for place in places]))
        series = line * 0 + values[-1]
        return [series[k] for k in range(length)]
    except (ValueError, ZeroDivisionError):  # a divisor's first term holds zero
        return [arb("nan")] * length
    finally:
        ctx.cap = cap


def _exp_box(z: acb) -> acb:
    """The exponential from the ends of its modulus, where Arb's product of wide balls would hold zero."""
    sine, cosine = z.imag.sin_cos()
    low, high = z.real.lower().exp(), z.real.upper().exp()
    return acb((low * cosine).union(high * cosine), (low * sine).union(high * sine))


def _real_power(base: arb, exponent: arb) -> arb:
    if base > 0:
        return (base.log() * exponent).exp()
    if exponent > 0 and base.is_finite():  # the ball reaches a branch point, at the end of a piece
        return (base.abs_upper() ** exponent).union(0)
    return arb("nan")


def _box_erf(z: acb) -> acb:
    """Along the vertical from x to x + iy, the derivative is at most 2 exp(y^2 - x^2) / sqrt(pi) in size."""
    x, y = z.real.abs_lower(), z.imag.abs_upper()
    error = arb(0, 2 * y * (y * y - x * x).exp() / arb.pi().sqrt())
    return acb(z.real.lower().erf().union(z.real.upper().erf()) + error, error)


def _box_tanh(z: acb) -> acb:
    side = -1 if z.real.mid() < 0 else 1
    return side * (2 / (1 + _exp_box(-2 * side * z)) - 1)


def _series_tanh(x: arb_series) -> arb_series:
    side = -1 if x[0].mid() < 0 else 1
    return side * (2 / (1 + (-2 * side * x).exp()) - 1)


def _whole_power(base: Any, exponent: int) -> Any:
    # Inverting first keeps a wide ball clear of zero.
    return power(1 / base, -exponent) if exponent < 0 else power(base, exponent)


def _logistic_parts(node: Expr) -> tuple[Expr, Expr, Expr] | None:
    """(a, b, g) if ``node`` is a negative whole power of a + b exp(g), with no other exponential."""
    if not (node.is_Pow and node.exp.is_Integer and node.exp < 0 and node.base.is_Add):
        return None
    found = [
        (term, factor)
        for term in node.base.args
        for factor in sympy.Mul.make_args(term)
        if isinstance(factor, sympy.exp) and factor.has(S)
    ]
    if len(found) != 1:
        return None
    ((term, factor),) = found
    return node.base - term, sympy.Mul(*(set(sympy.Mul.make_args(term)) - {factor})), factor.args[0]


def _logistic(a: Any, b: Any, g: Any, exp: Callable[[Any], Any], k: int) -> Any:
    """(a + b exp(g))^-k. A ball for a large exponential soon holds zero, so its reciprocal is used."""
    if g.real > 0 and (value := (small := exp(-g)) / (a * small + b)).is_finite():
        return power(value, k)
    return power(1 / (a + b * exp(g)), k)


def _increasing(function: Callable[[arb], arb]) -> Callable[[arb], arb]:
    """An increasing function from its values at the ends of a ball, which is tighter on a wide one."""
    return lambda x: function(x) if x.rad() < 1e-6 else function(x.lower()).union(function(x.upper()))


_ARBS_OWN = {head: methodcaller(entry.arb) for head, entry in ANALYTIC.items()}


# Arb's own method serves, unless one here is tighter. A box must not be finite across a branch cut.
_KINDS: dict[str, dict[Any, Callable[..., Any]]] = {
    "real": {
        **_ARBS_OWN,
        sympy.tanh: _increasing(arb.tanh),
        sympy.erf: _increasing(arb.erf),
        sympy.Pow: _real_power,
        PosteriorMean: posterior_mean,
        BetaPosteriorMean: tilted_mean,
    },
    "box": {
        **_ARBS_OWN,
        sympy.exp: _exp_box,
        sympy.log: lambda z: z.log(analytic=True),
        sympy.tanh: _box_tanh,
        sympy.erf: _box_erf,
        sympy.Pow: lambda base, exponent: _exp_box(base.log(analytic=True) * exponent),
        PosteriorMean: lambda a, s: posterior_mean_box(a.real, s),
        BetaPosteriorMean: lambda a, b, s: tilted_mean_box(a.real, b.real, s),
    },
    "series": {
        **_ARBS_OWN,
        sympy.tanh: _series_tanh,
        sympy.Pow: lambda base, exponent: (base.log() * exponent).exp(),
        PosteriorMean: posterior_mean_series,
        BetaPosteriorMean: tilted_mean_series,
    },
}


@lru_cache(maxsize=1024)
def _compiled(expression: Expr, kind: str, bits: int) -> list[_Step]:
    """Straight-line code: each step names the earlier values that it takes. Values 0 and 1 are u and S."""
    functions = _KINDS[kind]
    steps: list[_Step] = []
    places = {_LOG_S: 0, S: 1}

    def place(node: Expr) -> int:
        if node not in places:
            steps.append(step(node))
            places[node] = len(steps) + 1
        return places[node]

    def step(node: Expr) -> _Step:
        if not node.has(S):
            return partial(arb, accurate(node)), []
        if node.is_Add or node.is_Mul:
            operation = add if node.is_Add else mul
            many = operation if len(node.args) == 2 else lambda *values: reduce(operation, values)
            return many, [place(argument) for argument in node.args]
        if node.is_Pow and node.base == S and not node.exp.has(S):
            exponent, exp = accurate(node.exp), functions[sympy.exp]
            return lambda u: exp(exponent * u), [0]
        if kind != "series" and (parts := _logistic_parts(node)):
            return partial(_logistic, exp=functions[sympy.exp], k=-int(node.exp)), [*map(place, parts)]
        if node.is_Pow and node.exp.is_Integer:
            return partial(_whole_power, exponent=int(node.exp)), [place(node.base)]
        if node.func not in functions:
            raise Unresolved(f"there is no enclosure for {node.func}")
        return functions[node.func], [place(argument) for argument in node.args]

    result = place(expression)
    return steps if result > 1 else [(lambda value: value, [result])]
