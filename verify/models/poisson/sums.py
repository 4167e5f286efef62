"""Means of a function of a Poisson count, with every error inside the ball.

The counts near the mean are summed, or if they are many, handled by Taylor's theorem and the central
moments. The others are bounded in blocks, by Chernoff's bound on the probability of each.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb, isqrt
from typing import NamedTuple

from flint import acb, arb, arb_poly
from sympy import Expr, oo

from symbolic.rules.spelling import spelled
from verify.interval.balls import accurate
from verify.interval.density import as_ball
from verify.interval.evaluators import box, real, taylor
from verify.interval.expansions import lead
from verify.interval.limits import Unresolved, check_time
from verify.interval.monomials import Monomial
from verify.interval.quadrature import banded

_FEW_TERMS, _MAX_TERMS = 1500, 2_000_000
_MAX_MOMENTS = 400


class Run(NamedTuple):
    """A formula that is analytic from the count ``first`` to the count ``last``, which is None for no end."""

    first: int
    last: int | None
    formula: Expr


def poisson_means(runs: Sequence[Run], means: Sequence[Fraction], bits: int) -> list[arb]:
    """The sum over ``runs`` at each mean, with an error of about 2^-bits times each run's share."""
    found = [arb(0)] * len(means)
    # A mean of zero stands alone. One that is too small or large for a float is not grouped either.
    for band in banded(means, lambda first, _, following: 0 < first < 1e15 and following <= first + 300):
        for run in (run for run in runs if run.formula != 0):
            for place, part in zip(band, _sums(run, [means[place] for place in band], bits), strict=True):
                found[place] = found[place] + part
    return found


def _sums(run: Run, band: list[Fraction], bits: int) -> list[arb]:
    first, last, formula = run
    if not band[-1]:
        return [arb(0) if first else accurate(formula)]
    balls = [as_ball(mean) for mean in band]
    if first == last:
        value = real(formula)(arb(first).log(), arb(first)) / arb(first + 1).gamma()
        return [value * mean**first * (-mean).exp() for mean in balls]
    lowest, highest = (
        max(first, int(mean) if last is None else min(int(mean), last)) for mean in (band[0], band[-1])
    )
    reach = isqrt(2 * bits * highest) + bits // 3
    if not band[0] / 2 < highest < 2 * band[-1] + bits:  # far from the mean the terms fall geometrically
        reach = bits + 10
    while True:
        low, high = (
            max(first, lowest - reach),
            highest + reach if last is None else min(highest + reach, last),
        )
        blocks = [
            *_blocks(low - 1, first, reach),
            *_blocks(high + 1, last, reach, _far(formula, high, band[-1], last)),
        ]
        rest = sum((_bound(formula, a, b, balls[0], balls[-1]) for a, b in blocks), arb(0))
        if last is None:
            rest += _tail(formula, _far(formula, high, band[-1], last) + 1, balls[-1])
        values = None
        if high - low > _FEW_TERMS and first < low and high != last:
            values = [_by_moments(formula, low, high, mean, bits) for mean in balls]
        if values is None or not all(value.is_finite() for value in values):
            if high - low > _MAX_TERMS:
                raise Unresolved(f"too many counts to sum {spelled(formula)} near S = {lowest:.6g}")
            values = _term_by_term(formula, low, high, balls)
        size = max(value.abs_upper() for value in values)
        if rest <= size * arb((1, -bits)) or rest <= max(value.rad() for value in values):
            return [value + arb(0, rest) for value in values]
        reach *= 3


def _term_by_term(formula: Expr, low: int, high: int, means: list[arb]) -> list[arb]:
    function, terms = real(formula), []
    for count, weight in enumerate(
        accumulate(range(low + 1, high + 1), arb.__truediv__, initial=arb(1)), low
    ):
        if count % 4096 == 0:
            check_time()
        s = arb(count)
        terms.append(weight * function(s.log(), s))
    polynomial, front = arb_poly(terms), arb(low + 1).lgamma()
    return [polynomial(mean) * (low * mean.log() - mean - front).exp() for mean in means]


def _by_moments(formula: Expr, low: int, high: int, mean: arb, bits: int) -> arb:
    """The sum from ``low`` to ``high``, from the Taylor polynomial about the mean; nan if that is too coarse.

    Let the function be at most M on a disc of radius R, and Z = (S - mean)/R. Where |Z| <= 1/2, the terms
    from the K-th on add up to at most 2M |Z|^K. Elsewhere each earlier term is at most M (1 + |Z|^K).
    """
    radius, outside = (
        mean / 4,
        _probability(0, low - 1, mean, mean) + _probability(high + 1, None, mean, mean),
    )
    while radius > 2 * (high - low):
        spread = arb(0, -(-radius / mean).log1p())  # this box in log S covers the disc
        most = box(formula, acb(mean.log() + spread, spread)).abs_upper()
        if most.is_finite():
            target = real(formula)(mean.log(), mean).abs_upper() * arb((1, -bits))
            moments = [arb(1), arb(0)]
            for k in range(2, _MAX_MOMENTS):
                moments.append(mean * sum(comb(k - 1, j) * moments[j] for j in range(k - 1)))
                error = most * (k + 2) * moments[k] / radius**k
                if k % 2 == 0 and error < target:
                    total = sum(c * m for c, m in zip(taylor(formula, mean, k), moments, strict=False))
                    return total + arb(0, error + most * k * outside)
        radius /= 8 if radius < 10**6 * (high - low) else (radius / (high - low)).sqrt()
    return arb("nan")


def _blocks(near: int, end: int | None, width: int, far: int | None = None) -> Iterator[tuple[int, int]]:
    """Ranges of doubling width from ``near``: down to ``end``, or up to ``far`` if that is given."""
    while far is None and end is not None and near >= end:
        yield max(near - width, end, near // 2), near
        near, width = max(near - width, end, near // 2) - 1, 2 * width
    while far is not None and near <= far:
        yield near, min(near + width, far, 2 * near)
        near, width = min(near + width, far, 2 * near) + 1, 2 * width


def _probability(low: int, high: int | None, least: arb, most: arb) -> arb:
    """Chernoff's bound on the chance of a count from ``low`` to ``high``, for any mean from least to most."""
    if low > most or (high is not None and high < least):
        k, mean = (arb(low), most) if low > most else (arb(high), least)
        return (k - mean - (k * (k / mean).log() if k > 0 else 0)).upper().exp()
    return arb(1)


def _bound(formula: Expr, low: int, high: int, least: arb, most: arb, depth: int = 0) -> arb:
    check_time()
    a, b = arb(low), arb(high)
    value = real(formula)(a.log().union(b.log()), a.union(b))
    if value.is_finite():
        return value.abs_upper() * _probability(low, high, least, most)
    if low == high or depth > 200:
        raise Unresolved(f"cannot bound {spelled(formula)} near S = {a.str(6, radius=False)}")
    middle = (low + high) // 2
    return sum(_bound(formula, *half, least, most, depth + 1) for half in ((low, middle), (middle + 1, high)))


def _rate(formula: Expr) -> int:
    """A whole q for which the formula grows more slowly than exp(qS)."""
    monomial = lead(formula, oo).monomial
    if monomial.trend <= 0 or monomial.parts[0][0] < 1:
        return 1
    if monomial.parts[0][0] > 1 or not accurate(monomial.parts[0][1]) < 12:
        raise Unresolved(f"{spelled(formula)} grows too fast to be summed")
    return int(float(accurate(monomial.parts[0][1]))) + 2


def _far(formula: Expr, high: int, mean: Fraction, last: int | None) -> int:
    """The last count that is bounded in a block. ``_tail`` applies to all after it."""
    if last is not None:
        return last
    found, rate = lead(formula, oo), _rate(formula)
    far = max(high, 2**found.start, 2 * 3**rate * (int(mean) + 1))
    while not (found.monomial * Monomial.of(1, -rate)).sup(arb(far).log()).is_finite():
        check_time()
        far *= 4
    return far


def _tail(formula: Expr, first: int, mean: arb) -> arb:
    """From ``first`` on the formula is at most c exp(qS), and the terms of that sum more than halve."""
    found, s = lead(formula, oo), arb(first)
    logarithm = found.monomial.log(s.log()) + s * mean.log() - mean - (s + 1).lgamma()
    return 2 * found.coefficient.abs_upper() * logarithm.upper().max(-(2**60)).exp()
