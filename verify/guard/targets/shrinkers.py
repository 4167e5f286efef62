"""James-Stein's rule and the nested rules, on whole samples with unit variance."""

from collections.abc import Iterator
from math import fsum, sqrt
from random import Random

from flint import arb
from sympy import Expr, numer, real_roots, together

from symbolic import symbols
from symbolic.normal_means.nested import nested
from verify.guard.cases import ORDINARY, Suite, Values, certified
from verify.guard.properties import bounded
from verify.interval.balls import ball


def suite(staged: bool, clipped: bool, to_mean: bool) -> Suite:
    """The estimate c + (1 - phi(S)) (x - c), where S is the sum of squares about the centre c.

    The centre is 0 or, if ``to_mean``, the mean of x, which leaves phi one degree of freedom fewer.
    """

    def reference(x: list[arb], j: int = 1) -> list[arb]:
        centre = sum(x) / len(x) if to_mean else arb(0)
        gaps = [value - centre for value in x]
        phi = ball(nested(j), {symbols.S: sum(d * d for d in gaps), symbols.n: arb(len(x) - to_mean)})
        kept = 1 - phi
        # Arb's min and max act on the ends of a ball, so well past a kink the blur vanishes.
        return [centre + (kept.max(0).min(1) if clipped else kept) * d for d in gaps]

    def between(x: Values, j: int = 1) -> list[tuple[float, float]]:
        centre = fsum(x) / len(x) if to_mean else 0
        return [(min(value, centre), max(value, centre)) for value in x]

    cases = (
        certified(region, {"x": x} | ({"j": j} if staged else {}), reference, blur=True)
        for j in ((2, 3, 4) if staged else (1,))
        for region, x in _samples(j, to_mean)
    )
    return Suite(cases, *([bounded("range: between the centre and the observation", between)] * clipped))


def _samples(j: int, to_mean: bool) -> Iterator[tuple[str, Values]]:
    random, least = Random(j), 4 * j - 1 + to_mean

    def sample(n: int, spread: float, offset: float = 0) -> Values:
        """Values of variance near ``spread``^2, with few digits so that a failure is easy to retype."""
        draws = (round(3.4 * random.random() - 1.7, 1) or 0.1 for _ in range(n))
        return tuple(offset + float(f"{spread * draw:.3g}") for draw in draws)

    for n in (least, least + 1, 20, 21, 50):
        yield ORDINARY, tuple(float(k) for k in range(1, n + 1))
        yield from ((ORDINARY, sample(n, spread)) for spread in (0.3, 0.7, 1.5, 3, 10))
        yield ORDINARY, sample(n, 2, 5)
        yield ORDINARY, (4.0, *[0.0] * (n - 1))
    for n in (least, 20):
        # The fourth power of S stays within the range of doubles.
        yield from (("small-S", sample(n, spread)) for spread in (0.05, 1e-4, 1e-10, 1e-30))
        yield from (("large-S", sample(n, spread)) for spread in (1e4, 1e10, 1e30))
        yield "underflow", (1e-200, -1e-300, *sample(n - 2, 3))
        yield "far-from-zero", sample(n, 2, 1e8)
        for root in _kinks(nested(j).subs(symbols.n, n - to_mean)):
            x = sample(n, 1)
            centre = fsum(x) / n if to_mean else 0
            squares = fsum((value - centre) * (value - centre) for value in x)
            for nearness in (0, 1e-3, -1e-3, 1e-9, -1e-9):
                yield "kink", tuple(value * sqrt(root * (1 + nearness) / squares) for value in x)
    if j == 1:
        yield "kink", (1.0, -1.0, *[0.0] * (2 + to_mean))  # the factor is exactly zero
    yield from (("large-n", sample(1000, spread)) for spread in (0.9, 2))


def _kinks(phi: Expr) -> list[float]:
    """Where phi is 1, so that the estimate crosses its centre, or 0. A clipped rule has its kinks there."""
    roots = (root for level in (0, 1) for root in real_roots(numer(together(phi - level)).as_poly(symbols.S)))
    return [value for value in map(float, roots) if value > 0]
