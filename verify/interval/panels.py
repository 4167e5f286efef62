"""The stretches of u = log S from which an integral is put together, each with its bounds."""

from functools import cached_property, lru_cache
from itertools import product
from math import ceil, floor, inf, log

from flint import acb, arb, ctx
from sympy import Expr, oo

from verify.interval.density import Density
from verify.interval.evaluators import box, on_points, real
from verify.interval.expansions import lead, truncated
from verify.interval.limits import Unresolved, check_time
from verify.interval.monomials import Monomial
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, ZERO, Point

_ELLIPSES = (3, 7, 30)
# At this precision a node costs so much that a wider panel is worth many boxes.
_MANY_BITS, _STRIPS = 600, 12


def log_bound(size: arb) -> float:
    """The logarithm of an upper bound, as a float: for choosing effort only."""
    if not size.is_finite():
        return inf
    return -inf if size.is_zero() else float(size.abs_upper().log())


@lru_cache(maxsize=256)
def legendre(order: int, bits: int) -> list[tuple[arb, arb]]:
    half = [arb.legendre_p_root(order, k, weight=True) for k in range(order // 2)]
    return half + [(-node, weight) for node, weight in half]


def gauss_error(size: arb, ellipse: int, order: int) -> arb:
    """The error of the Gauss-Legendre rule on [-1, 1], for a function at most ``size`` on the ellipse
    whose semi-axes sum to ``ellipse``: Trefethen's bound 64 M / (15 (rho^2 - 1) rho^(2 order - 2))."""
    return 64 * size / (15 * (ellipse**2 - 1) * ellipse ** (2 * order - 2))


class Panel:
    """A finite stretch of u. What does not depend on the density is worked out once."""

    def __init__(self, formula: Expr, low: arb, high: arb, ends: tuple[Point | None, Point | None]) -> None:
        self.formula, self.low, self.high, self.ends = formula, low, high, ends
        self.centre, self.radius = (low + high) / 2, (high - low) / 2
        self.boxes: dict[int, tuple[arb, arb, arb, acb]] = {}
        self.rules: dict[int, tuple[list[arb], list[arb], list[arb]]] = {}

    def place(self) -> str:
        return self.centre.exp().str(6, radius=False)

    @property
    def is_tiny(self) -> bool:
        return not self.radius > self.centre.rad() * 64 + arb((1, 8 - ctx.prec)) * (abs(self.centre) + 1)

    @cached_property
    def parts(self) -> "list[Panel]":
        middle = self.centre.mid()
        return [
            Panel(self.formula, self.low, middle, (self.ends[0], None)),
            Panel(self.formula, middle, self.high, (None, self.ends[1])),
        ]

    @cached_property
    def range(self) -> arb:
        return real(self.formula)(self.low.union(self.high), self.low.exp().union(self.high.exp()))

    @cached_property
    def middle(self) -> arb:
        return real(self.formula)(self.centre, self.centre.exp())

    def bound(self, density: Density) -> arb:
        height = exp_bound(density.log_sup(self.low, self.high))
        if self.range.is_finite():
            return 2 * self.radius.abs_upper() * density.size(self.range) * height
        return self.at_singular_end(density) * height

    def at_singular_end(self, density: Density) -> arb:
        """Bound the integral of the integrand's size, where an end is a pole or a singularity."""
        low, high = self.low.exp(), self.high.exp()
        for end, side in zip(self.ends, (1, -1), strict=True):
            if end is not None and end.exact is not None and self.radius < 1e-3:
                found = lead(self.formula, end.exact, side)
                log_x = -(high - low).upper().log()  # S = end + side/x, and du = dx / (x^2 S)
                if log_x > found.start * arb.const_log2():
                    terms = density.majorants(found.coefficient, found.monomial)
                    return (
                        sum(
                            abs(c) * exp_bound((m * Monomial.of(0, -1)).log_integral(log_x)) for c, m in terms
                        )
                        / low
                    )
        return arb("inf")

    def estimate(self, density: Density) -> float:
        """About the logarithm of the integral of the integrand's size, or less."""
        size = log_bound(density.size(self.middle) * self.radius.min(density.width))
        return size + float(density.log_sup(self.centre, self.centre)) if size < inf else -inf

    def order(self, density: Density, log_tolerance: float, most: int) -> tuple[int, arb] | None:
        """The fewest nodes, up to ``most``, that meet the tolerance, and the bound on their error."""
        best = None
        for ellipse in _ELLIPSES:
            low, high, height, value = self.on_ellipse(ellipse)
            if not value.is_finite():
                break
            size = (
                self.radius.abs_upper() * density.size(value) * exp_bound(density.log_sup(low, high, height))
            )
            needed = (log_bound(size) + 2 - log_tolerance) / (2 * log(ellipse))
            if needed < most:
                step = max(
                    2, 1 << max(int(max(needed, 1)).bit_length() - 3, 0)
                )  # few orders, to reuse their nodes
                order = min(step * ceil(max(needed, 1) / step), max(most + most % 2, 2))
                most, best = order - 2, (order, gauss_error(size, ellipse, order))
            elif best or not needed < 4 * most:
                break
        return best

    def by_expansion(self, density: Density, log_tolerance: float) -> "tuple[Panel, arb] | None":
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
            shift = found[2].abs_upper() * exp_bound(found[1].log(log_x))
            panel = Panel(found[0], self.low, self.high, (None, None))
            if panel.on_ellipse(3)[3].abs_upper() > 2 * self.on_ellipse(3)[3].abs_upper():
                continue  # multiplied out, as exp(-(S - c)^2) is, it cancels worse than before
            error = (
                2
                * self.radius
                * density.change(panel.range, shift)
                * exp_bound(density.log_sup(self.low, self.high))
            )
            if log_x > start and log_bound(error) <= log_tolerance:
                return panel, error.abs_upper()
        return None

    def on_ellipse(self, ellipse: int) -> tuple[arb, arb, arb, acb]:
        """The rectangle round the ellipse, and a box that holds the function's values on the ellipse."""
        if ellipse not in self.boxes:
            width = (self.radius * (ellipse**2 + 1) / (2 * ellipse)).upper()
            height = (self.radius * (ellipse**2 - 1) / (2 * ellipse)).upper()
            value = box(self.formula, acb(self.centre + arb(0, width), arb(0, height)))
            if not value.is_finite() and ctx.prec > _MANY_BITS:
                value = self.in_strips(width, height)
            self.boxes[ellipse] = self.centre - width, self.centre + width, height, value
        return self.boxes[ellipse]

    def in_strips(self, width: arb, height: arb) -> acb:
        """A bound on the function's size, from upright boxes that cover the ellipse more closely."""
        size = arb(0)
        for k in range(-_STRIPS, _STRIPS):
            across = self.centre + width * arb(k).union(k + 1) / _STRIPS
            up = height * (1 - (arb(min(abs(k), abs(k + 1))) / _STRIPS) ** 2).sqrt()
            value = box(self.formula, acb(across, arb(0, up)))
            if not value.is_finite():
                return value
            size = size.max(value.abs_upper())
        return acb(arb(0, size), arb(0, size))

    def rule(self, order: int) -> tuple[list[arb], list[arb], list[arb]]:
        """Nodes, weights and the function's values."""
        if order not in self.rules:
            check_time()
            standard = legendre(order, ctx.prec)
            nodes = [self.centre + self.radius * node for node, _ in standard]
            weights = [self.radius * weight for _, weight in standard]
            self.rules[order] = nodes, weights, on_points(self.formula, nodes, [u.exp() for u in nodes])
        return self.rules[order]


class Tail:
    """All of u beyond ``start`` (at least 1) on the right, or below -``start`` on the left."""

    def __init__(self, formula: Expr, right: bool, start: int) -> None:
        self.formula, self.right, self.start = formula, right, start
        self.lead = lead(formula, oo if right else ZERO.exact)

    def place(self) -> str:
        return str(INFINITY if self.right else ZERO)

    @cached_property
    def parts(self) -> "list[Panel | Tail]":
        if self.start > (10**4 if self.right else 10**9):
            raise Unresolved(f"the risk converges too slowly as S tends to {self.place()}")
        stop = self.start + 4 if self.right else 2 * self.start
        low, high = (self.start, stop) if self.right else (-stop, -self.start)
        return [
            Panel(self.formula, arb(low), arb(high), (None, None)),
            Tail(self.formula, self.right, stop),
        ]

    def bound(self, density: Density) -> arb:
        if self.start < 0.7 * self.lead.start:
            return arb("inf")
        constant, decay = density.tail(self.right)
        terms = density.majorants(self.lead.coefficient, self.lead.monomial)
        return sum(abs(c) * exp_bound(constant + (m * decay).log_integral(arb(self.start))) for c, m in terms)


def exp_bound(logarithm: arb) -> arb:
    """An upper bound on the exponential. The floor keeps Arb from giving up on a huge argument."""
    return logarithm.upper().max(-(2**60)).exp() if logarithm.is_finite() else arb("inf")


@lru_cache(maxsize=64)
def stretches_of(piece: Piece, bits: int) -> list[Panel | Tail]:
    """The first stretches of a piece. They keep what they learn, at the working precision ``bits``."""
    low, high, formula = piece
    a, b = (end.ball().log() if end.is_inner else None for end in (low, high))
    if not all(end is None or end.is_finite() for end in (a, b)):
        raise Unresolved(f"cannot locate the ends of the piece from S = {low} to {high}")
    tails: list[Panel | Tail] = []
    if a is None:
        start = max(2, 0 if b is None else 1 - floor(float(b)))
        a, tails = arb(-start), [Tail(formula, False, start)]
    if b is None:
        start = max(6, ceil(float(a)) + 1)
        b, tails = arb(start), [*tails, Tail(formula, True, start)]
    ends = (low if low.is_inner else None, high if high.is_inner else None)
    return [Panel(formula, a, b, ends), *tails]
