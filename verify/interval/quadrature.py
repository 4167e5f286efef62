"""Means of a piecewise analytic function of S, with every error inside the ball.

The integral is taken in u = log S. A stretch of u is bounded outright if it is negligible, given a
Gauss-Legendre rule if the integrand is analytic and moderate on an ellipse round it, and otherwise
halved. The two tails are bounded from the function's asymptotics. Estimates choose the effort; only
bounds enter the result.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, count
from math import inf, log

from flint import arb, ctx

from symbolic.rules.spelling import spelled
from verify.interval.density import Density
from verify.interval.limits import Unresolved, check_time
from verify.interval.panels import Panel, Tail, log_bound, stretches_of
from verify.interval.pieces import Piece

_MAX_STRETCHES = 30_000
# An integral whose logarithm is below this is only bounded: floats could not steer the effort there.
_LEAST_LOG = -1e12


def means(
    pieces: Sequence[Piece], law: type[Density], degrees: int, parameters: Sequence[Fraction], bits: int
) -> list[arb]:
    """The integral over ``pieces`` at each parameter, which the caller knows to be finite.

    It aims at an error of 2^-bits times the integral of the integrand's size, and works at the
    precision in force, which should be somewhat higher.
    """
    stretches = [stretch for piece in pieces for stretch in stretches_of(piece, ctx.prec)]
    bands = banded(parameters, partial(law.shares_band, degrees))
    densities = [law(degrees, [parameters[place] for place in band]) for band in bands]
    plans = [plan(stretches, density, bits) for density in densities]
    orders: dict[Panel, int] = defaultdict(int)
    for rules, _ in plans:
        for panel, order in rules:  # a longer rule has a smaller bound, so the longest serves every band
            orders[panel] = max(orders[panel], order)
    totals = [arb(0)] * len(parameters)
    for band, density, (rules, error) in zip(bands, densities, plans, strict=True):
        density.bits = bits
        columns = zip(*(panel.rule(orders[panel]) for panel, _ in rules), strict=True)
        sums = density.sums(*(list(chain(*column)) for column in columns)) if rules else [0] * len(band)
        margin = arb(0, error)
        for place, total in zip(band, sums, strict=True):
            totals[place] = total + margin
    return totals


def banded(parameters: Sequence[Fraction], joins: Callable[[float, float, float], bool]) -> list[list[int]]:
    """The places of the parameters, in rising order and in bands. ``joins`` is as ``Density.shares_band``."""
    # Rounding keeps the order, and floats are far quicker to compare.
    ordered = sorted(
        (nearest_float(parameter), parameter, place) for place, parameter in enumerate(parameters)
    )
    bands: list[list[int]] = []
    first = last = 0.0
    for size, _, place in ordered:
        if not (bands and joins(first, last, size)):
            bands.append([])
            first = size
        bands[-1].append(place)
        last = size
    return bands


def nearest_float(number: Fraction) -> float:
    try:
        return number.numerator / number.denominator
    except OverflowError:
        return inf


def plan(stretches: list[Panel | Tail], density: Density, bits: int) -> tuple[list[tuple[Panel, int]], arb]:
    """The panels to sum with their numbers of nodes, and a bound on all that the sums miss."""
    heap: list[tuple[float, int, arb, Panel | Tail]] = []
    rules: list[tuple[Panel, int]] = []
    serial, error, scale = count(), arb(0), _LEAST_LOG

    def push(stretch: Panel | Tail) -> None:
        bound = stretch.bound(density)
        heapq.heappush(heap, (-log_bound(bound), next(serial), bound, stretch))

    for stretch in stretches:
        push(stretch)
    for _ in range(_MAX_STRETCHES):
        if not heap:
            return rules, error
        check_time()
        key, _, bound, stretch = heapq.heappop(heap)
        if -key <= scale - bits * log(2) and bound.is_finite():
            error += bound
            continue
        if isinstance(stretch, Panel):
            scale = max(scale, stretch.estimate(density))
            if found := stretch.order(density, scale - bits * log(2), bits // 3 + 8):
                rules.append((stretch, found[0]))
                error += found[1]
                continue
            if simpler := stretch.by_expansion(density, scale - bits * log(2)):
                push(simpler[0])
                error += simpler[1]
                continue
            if stretch.is_tiny:
                if not bound.is_finite():
                    break
                error += bound
                continue
        for part in stretch.parts:
            push(part)
    raise Unresolved(f"cannot integrate {spelled(stretch.formula)} near S = {stretch.place()}")
