"""The posterior mean of w. Its relative change never much exceeds that of an input, so it needs no atol."""

from collections.abc import Iterator
from itertools import chain, count, cycle, islice
from math import inf, pi, sqrt

from flint import arb

from verify.guard.cases import ORDINARY, Suite, certified
from verify.guard.properties import bounded, monotone
from verify.interval.truncated_gamma import posterior_mean

Place = tuple[str, float, int, float]
"""A region, S, n and alpha."""

# Both parities of n, with whole, half and other alpha: implementations branch on each.
_USUAL = (
    (1, 1), (2, 0.5), (3, 1), (4, 1), (5, 2.5), (6, 2), (7, 0.3), (10, 1), (13, 10),
    (20, 1), (20, 3), (31, 0.5), (50, 1.7), (100, 1),
)  # fmt: skip
_UNUSUAL = ((1, 0.01), (2, 0.01), (25, 0.05), (1, 100), (8, 30), (60, 100))
_LARGE = (
    (200, 1), (345, 2), (1000, 0.01), (2000, 1), (5001, 100), (10_000, 1), (100_000, 1), (1_000_000, 2.5),
)  # fmt: skip


def suite() -> Suite:
    cases = (
        certified(region, {"S": float(f"{S:.4g}"), "n": n, "alpha": float(alpha)}, _reference)
        for region, S, n, alpha in chain(_lines(), _scatter())
    )
    return Suite(
        cases,
        bounded("range: between 0 and 1", lambda **_: [(0, 1)]),
        monotone("monotonicity: never rises with S", "S", lambda *_: -1),
        bounded("Lemma 1.1: within sqrt(4 pi/m) of min(1, m/S), for m = n + 2 alpha - 2 > 0", _lemma),
    )


def _reference(S: arb, n: int, alpha: arb) -> list[arb]:
    return [posterior_mean(arb(n) / 2 + alpha, S)]


def _lemma(S: float, n: int, alpha: float) -> list[tuple[float, float]]:
    m = n + 2 * alpha - 2
    if m <= 0:
        return [(-inf, inf)]
    mode, reach = m / max(m, S), sqrt(4 * pi / m)
    return [(mode - reach, mode + reach)]


def _lines() -> Iterator[Place]:
    """Along S, for chosen n and alpha. Slow code must get through, so far values are dealt out in turn."""
    small = cycle((1e-300, 1e-3, 1e-12, 1e-6, 1e-100, 1e-4, 1e-9, 0.01, 1e-17, 1e-30, 1e-5))
    # exp(S/2) overflows from S = 1420, and exp(-S/2) is zero from 1491.
    large = cycle((1e300, 1410, 1e6, 1e20, 1450, 1e9, 1e160, 1500, 1e12, 1e100, 1e5))
    for n, alpha in _USUAL + _UNUSUAL + _LARGE:
        bend = n + 2 * alpha  # the mean turns here, from 1 to bend/S, over a width of sqrt(2 bend)
        if (n, alpha) in _LARGE:
            # A plain series has S - bend terms: for a million, enough to pass for a hang.
            region, multiples = "large-n", [0.1, 0.5, 1.05] + [2] * (n < 1e6) + [10] * (n < 1e5)
            yield from ((region, bend + k * sqrt(2 * bend), n, alpha) for k in (-4, -1, 0, 1, 3, 5, 8))
        elif (n, alpha) in _UNUSUAL:
            region, multiples = "extreme-alpha", [0.3, 1, 1.5, 3, 10]
        else:
            region, multiples = ORDINARY, [0.5, 0.75, 1, 1.4, 2, 3, 5, 10, 30]
            yield "small-S", bend / 5, n, alpha
        yield from ((region, bend * multiple, n, alpha) for multiple in multiples)
        yield "zero-S", 0, n, alpha
        yield from (("small-S", S, n, alpha) for S in (0.1, next(small), next(small)))
        yield from (("large-S", S, n, alpha) for S in (next(large), next(large)) if bend < S / 5)


def _scatter() -> Iterator[Place]:
    """Between the lines: code that switches method is often wrong in one narrow band of one input."""
    # Multiples of these irrationals (Roberts' sequence) fill the unit cube evenly, as does any run of them.
    cube = ([k / 1.2207440846**power % 1 for power in (1, 2, 3)] for k in count(1))

    def point(region: str, multiple: float, n: float, alpha: float) -> Place:
        n, alpha = round(n), float(f"{alpha:.2g}")
        return region, multiple * (n + 2 * alpha), n, alpha

    for n, (u, v, _) in zip(range(1, 101), cube, strict=False):
        yield point(ORDINARY, _between(0.5, 5, u), n, _between(0.3, 10, v))
    for u, v, w in islice(cube, 70):
        yield point("small-S", _between(0.002, 0.5, u), _between(1, 100, v), _between(0.01, 100, w))
    for u, v, w in islice(cube, 70):
        alpha = _between(0.01, 0.3, 2 * w) if w < 0.5 else _between(10, 100, 2 * w - 1)
        yield point("extreme-alpha", _between(0.5, 30, u), _between(1, 100, v), alpha)
    for u, v, w in islice(cube, 50):
        yield point("large-n", _between(0.01, 10, u), _between(100, 5000, v), _between(0.01, 100, w))
    for k, (u, _, w) in zip(range(1, 61), cube, strict=False):
        size = _between(100, 1e6, k / 60)  # from four widths below the bend to six above
        yield point("large-n", 1 + (10 * u - 4) * sqrt(2 / size), size, _between(0.01, 100, w))
    # Powers of ten: four to a decade where methods change over, and fewer further out.
    powers = [*(k / 4 for k in range(5, 32)), *range(8, 20), *range(20, 300, 12)]
    for power, (_, v, w) in zip([p for p in powers if p > 3] + [-p for p in powers], cube, strict=False):
        region, _, n, alpha = point(
            "large-S" if power > 0 else "small-S", 1, _between(1, 100, v), _between(0.01, 100, w)
        )
        yield region, 10**power, n, alpha


def _between(low: float, high: float, share: float) -> float:
    """That share of the way from ``low`` to ``high``, on a log scale."""
    return low * (high / low) ** share
