"""Means of a piecewise analytic function of S, with every error inside the ball.

The integral is taken in u = log S. A stretch of u is bounded outright if it is negligible, given a
Gauss-Legendre rule if the integrand is analytic and moderate on an ellipse round it, and otherwise
halved. The two tails are bounded from the function's asymptotics. Estimates choose the effort; only
bounds enter the result.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count, product
from math import ceil, floor, inf, log

from flint import acb, arb, ctx
from sympy import Expr, oo

from symbolic.rules.spelling import spelled
from verify.interval.density import Density
from verify.interval.evaluators import box, real
from verify.interval.expansions import lead, truncated
from verify.interval.limits import Unresolved, check_time
from verify.interval.monomials import Monomial
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, ZERO, Point

_MAX_STRETCHES = 30_000
_ELLIPSES = (3, 7, 30)
# An integral whose logarithm is below this is only bounded: floats could not steer the effort there.
_LEAST_LOG = -1e12


def means(
    pieces: Sequence[Piece], law: type[Density], degrees: int, parameters: Sequence[Fraction], bits: int
) -> list[arb]:
    """The integral over ``pieces`` at each parameter, which the caller knows to be finite.

    It aims at an error of 2^-bits times the integral of the integrand's size, and works at the
    precision in force, which should be somewhat higher.
    """
    stretches = [stretch for piece in pieces for stretch in _stretches(piece)]
    bands: list[list[Fraction]] = []
    for parameter in sorted(set(parameters)):
        if not (bands and law.shares_band(degrees, bands[-1][0], bands[-1][-1], parameter)):
            bands.append([])
        bands[-1].append(parameter)
    totals: list[arb] = []
    ordered: list[Fraction] = []
    orders: dict[_Panel, int] = defaultdict(int)
    users: dict[_Panel, list[int]] = defaultdict(list)
    for band in bands:
        rules, error = _plan(stretches, law(degrees, band), bits)
        for panel, order in rules:
            # A longer rule has a smaller bound, so the longest serves every band.
            orders[panel] = max(orders[panel], order)
            users[panel] += range(len(ordered), len(ordered) + len(band))
        ordered += band
        totals += [arb(0, error)] * len(band)
    for panel, places in users.items():
        check_time()
        sums = law(degrees, [ordered[place] for place in places]).sums(*panel.rule(orders[panel]))
        for place, part in zip(places, sums, strict=True):
            totals[place] = totals[place] + part
    found = dict(zip(ordered, totals, strict=True))
    return [found[parameter] for parameter in parameters]


def _plan(
    stretches: "list[_Panel | _Tail]", kernel: Density, bits: int
) -> "tuple[list[tuple[_Panel, int]], arb]":
    """The panels to sum with their numbers of nodes, and a bound on all that the sums miss."""
    heap: list[tuple[float, int, arb, _Panel | _Tail]] = []
    rules: list[tuple[_Panel, int]] = []
    serial, error, scale = count(), arb(0), _LEAST_LOG

    def push(stretch: _Panel | _Tail) -> None:
        bound = stretch.bound(kernel)
        heapq.heappush(heap, (-_log(bound), next(serial), bound, stretch))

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
        if isinstance(stretch, _Panel):
            scale = max(scale, stretch.estimate(kernel))
            if found := stretch.order(kernel, scale - bits * log(2), bits // 3 + 8):
                rules.append((stretch, found[0]))
                error += found[1]
                continue
            if stand_in := stretch.stand_in(kernel, scale - bits * log(2)):
                push(stand_in[0])
                error += stand_in[1]
                continue
            if stretch.is_tiny:
                if not bound.is_finite():
                    break
                error += bound
                continue
        for part in stretch.parts:
            push(part)
    raise Unresolved(f"cannot integrate {spelled(stretch.formula)} near S = {stretch.place()}")


def _log(size: arb) -> float:
    """The logarithm of an upper bound, as a float: for choosing effort only."""
    if not size.is_finite():
        return inf
    return -inf if size.is_zero() else float(size.abs_upper().log())


@lru_cache(maxsize=256)
def _legendre(order: int, bits: int) -> list[tuple[arb, arb]]:
    half = [arb.legendre_p_root(order, k, weight=True) for k in range(order // 2)]
    return half + [(-node, weight) for node, weight in half]


def gauss_error(size: arb, ellipse: int, order: int) -> arb:
    """The error of the Gauss-Legendre rule on [-1, 1], for a function at most ``size`` on the ellipse
    whose semi-axes sum to ``ellipse``: Trefethen's bound 64 M / (15 (rho^2 - 1) rho^(2 order - 2))."""
    return 64 * size / (15 * (ellipse**2 - 1) * ellipse ** (2 * order - 2))


class _Panel:
    """A finite stretch of u. What does not depend on the kernel is worked out once."""

    def __init__(self, formula: Expr, low: arb, high: arb, ends: tuple[Point | None, Point | None]) -> None:
        self.formula, self.low, self.high, self.ends = formula, low, high, ends
        self.centre, self.radius = (low + high) / 2, (high - low) / 2
        self.boxes: dict[int, tuple[arb, arb, arb, acb]] = {}

    def place(self) -> str:
        return self.centre.exp().str(6, radius=False)

    @property
    def is_tiny(self) -> bool:
        return not self.radius > self.centre.rad() * 64 + arb((1, 8 - ctx.prec)) * (abs(self.centre) + 1)

    @cached_property
    def parts(self) -> "list[_Panel]":
        middle = self.centre.mid()
        return [
            _Panel(self.formula, self.low, middle, (self.ends[0], None)),
            _Panel(self.formula, middle, self.high, (None, self.ends[1])),
        ]

    @cached_property
    def range(self) -> arb:
        return real(self.formula)(self.low.union(self.high), self.low.exp().union(self.high.exp()))

    @cached_property
    def middle(self) -> arb:
        return real(self.formula)(self.centre, self.centre.exp())

    def bound(self, kernel: Density) -> arb:
        density = _exp(kernel.log_sup(self.low, self.high))
        if self.range.is_finite():
            return 2 * self.radius.abs_upper() * kernel.size(self.range) * density
        return self.at_singular_end(kernel) * density

    def at_singular_end(self, kernel: Density) -> arb:
        """Bound the integral of the integrand's size, where an end is a pole or a singularity."""
        low, high = self.low.exp(), self.high.exp()
        for end, side in zip(self.ends, (1, -1), strict=True):
            if end is not None and end.exact is not None and self.radius < 1e-3:
                found = lead(self.formula, end.exact, side)
                log_x = -(high - low).upper().log()  # S = end + side/x, and du = dx / (x^2 S)
                if log_x > found.start * arb.const_log2():
                    terms = kernel.majorants(found.coefficient, found.monomial)
                    return (
                        sum(abs(c) * _exp((m * Monomial.of(0, -1)).log_integral(log_x)) for c, m in terms)
                        / low
                    )
        return arb("inf")

    def estimate(self, kernel: Density) -> float:
        """About the logarithm of the integral of the integrand's size, or less."""
        size = _log(kernel.size(self.middle) * self.radius.min(1 / (kernel.b + kernel.most + 1).sqrt()))
        return size + float(kernel.log_sup(self.centre, self.centre)) if size < inf else -inf

    def order(self, kernel: Density, log_tolerance: float, most: int) -> tuple[int, arb] | None:
        """The fewest nodes, up to ``most``, that meet the tolerance, and the bound on their error."""
        best = None
        for ellipse in _ELLIPSES:
            low, high, height, value = self.on_ellipse(ellipse)
            if not value.is_finite():
                break
            size = self.radius.abs_upper() * kernel.size(value) * _exp(kernel.log_sup(low, high, height))
            needed = (_log(size) + 2 - log_tolerance) / (2 * log(ellipse))
            if needed < most:
                order = 2 * ceil(max(needed, 1) / 2)
                most, best = order - 2, (order, gauss_error(size, ellipse, order))
            elif best or not needed < 4 * most:
                break
        return best

    def stand_in(self, kernel: Density, log_tolerance: float) -> "tuple[_Panel, arb] | None":
        """The same panel with the start of an asymptotic expansion for its formula, and the error.

        It serves where terms cancel, as in sqrt(S^2 + 1) - S, and where poles crowd the real axis, as
        those of 1 / (1 + exp(S)) do. Either would otherwise need more panels the further out it is.
        """
        right = self.low > 0
        near = float(self.low if right else -self.high)
        if near < 2 or self.radius > 0.1 or self.on_ellipse(3)[3].abs_upper() < 1000 * abs(self.middle):
            return None
        starts = {2.0 ** floor(log(near, 2)), floor(near)} | (
            {floor(near * 64) / 64} if self.radius < 0.002 else set()
        )
        for order, start in product((2, 6, 14), sorted(starts)):
            found = truncated(self.formula, oo if right else ZERO.exact, start, order)
            if found is None or found[0] == self.formula:
                continue
            log_x = self.low.union(self.high) * (1 if right else -1)
            shift = found[2].abs_upper() * _exp(found[1].log(log_x))
            panel = _Panel(found[0], self.low, self.high, (None, None))
            if panel.on_ellipse(3)[3].abs_upper() > 2 * self.on_ellipse(3)[3].abs_upper():
                continue  # multiplied out, as exp(-(S - c)^2) is, it cancels worse than before
            error = (
                2
                * self.radius
                * kernel.change(panel.range, shift)
                * _exp(kernel.log_sup(self.low, self.high))
            )
            if log_x > start and _log(error) <= log_tolerance:
                return panel, error.abs_upper()
        return None

    def on_ellipse(self, ellipse: int) -> tuple[arb, arb, arb, acb]:
        """The rectangle round the ellipse, and the function's values on it."""
        if ellipse not in self.boxes:
            width = (self.radius * (ellipse**2 + 1) / (2 * ellipse)).upper()
            height = (self.radius * (ellipse**2 - 1) / (2 * ellipse)).upper()
            value = box(self.formula, acb(self.centre + arb(0, width), arb(0, height)))
            self.boxes[ellipse] = self.centre - width, self.centre + width, height, value
        return self.boxes[ellipse]

    def rule(self, order: int) -> tuple[list[arb], list[arb], list[arb]]:
        """Nodes, weights and the function's values."""
        function, standard = real(self.formula), _legendre(order, ctx.prec)
        nodes = [self.centre + self.radius * node for node, _ in standard]
        return nodes, [self.radius * weight for _, weight in standard], [function(u, u.exp()) for u in nodes]


class _Tail:
    """All of u beyond ``start`` (at least 1) on the right, or below -``start`` on the left."""

    def __init__(self, formula: Expr, right: bool, start: int) -> None:
        self.formula, self.right, self.start = formula, right, start
        self.lead = lead(formula, oo if right else ZERO.exact)

    def place(self) -> str:
        return str(INFINITY if self.right else ZERO)

    @cached_property
    def parts(self) -> "list[_Panel | _Tail]":
        if self.start > (10**4 if self.right else 10**9):
            raise Unresolved(f"the risk converges too slowly as S tends to {self.place()}")
        stop = self.start + 4 if self.right else 2 * self.start
        low, high = (self.start, stop) if self.right else (-stop, -self.start)
        return [
            _Panel(self.formula, arb(low), arb(high), (None, None)),
            _Tail(self.formula, self.right, stop),
        ]

    def bound(self, kernel: Density) -> arb:
        if self.start < 0.7 * self.lead.start:
            return arb("inf")
        constant, density = kernel.tail(self.right)
        terms = kernel.majorants(self.lead.coefficient, self.lead.monomial)
        return sum(abs(c) * _exp(constant + (m * density).log_integral(arb(self.start))) for c, m in terms)


def _exp(logarithm: arb) -> arb:
    """An upper bound on the exponential. The floor keeps Arb from giving up on a huge argument."""
    return logarithm.upper().max(-(2**60)).exp() if logarithm.is_finite() else arb("inf")


def _stretches(piece: Piece) -> list[_Panel | _Tail]:
    low, high, formula = piece
    a, b = (end.ball().log() if end.is_inner else None for end in (low, high))
    if not all(end is None or end.is_finite() for end in (a, b)):
        raise Unresolved(f"cannot locate the ends of the piece from S = {low} to {high}")
    tails: list[_Panel | _Tail] = []
    if a is None:
        start = max(2, 0 if b is None else 1 - floor(float(b)))
        a, tails = arb(-start), [_Tail(formula, False, start)]
    if b is None:
        start = max(6, ceil(float(a)) + 1)
        b, tails = arb(start), [*tails, _Tail(formula, True, start)]
    ends = (low if low.is_inner else None, high if high.is_inner else None)
    return [_Panel(formula, a, b, ends), *tails]
