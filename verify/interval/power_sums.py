"""A quadrature sum at many parameters at once, as a power series in the parameter."""

from collections.abc import Callable
from itertools import accumulate, repeat
from math import isqrt
from operator import mul

from flint import arb, arb_mat, arb_poly, ctx


def power_series(
    rows: list[list[arb]], points: list[arb], most: arb, divisor: Callable[[int], arb | int]
) -> arb_poly:
    """The sum over i and j of rows[i][j] p^i K(p points[j]), as a polynomial in p, for 0 <= p <= most.

    K(x) has the terms x^k / (divisor(1) ... divisor(k)), with divisor increasing. The bound on the
    terms left out goes into the constant coefficient.
    """
    x = most * max(point.abs_upper() for point in points)
    coefficients, term, negligible = [arb(1)], arb(1), arb((1, -ctx.prec))
    while True:
        step = divisor(len(coefficients))
        term *= x / step
        if term < negligible and 2 * x < step:
            break
        coefficients.append(coefficients[-1] / step)
    total = arb_poly([])
    for i, (row, moment) in enumerate(zip(rows, moments(rows, points, len(coefficients)), strict=True)):
        rest = arb(0, 2 * term * most**i * sum(map(abs, row)))
        total += arb_poly(list(map(mul, moment, coefficients))).left_shift(i) + rest
    return total


def moments(rows: list[list[arb]], points: list[arb], count: int) -> list[list[arb]]:
    """For each row, the sums over j of row[j] points[j]^k, for k from 0 to at least ``count`` - 1.

    The exponent is split into a multiple of ``width`` and a remainder. That leaves few products to
    Python, and the rest to one product of matrices.
    """
    width = isqrt(count * len(rows))
    small = [list(accumulate(repeat(p, width), mul, initial=arb(1))) for p in points]
    strides, blocks = [powers.pop() for powers in small], -(-count // width)
    large: list[list[arb]] = []
    for row in rows:
        large += accumulate(range(blocks - 1), lambda last, _: list(map(mul, last, strides)), initial=row)
    sums = (arb_mat(large) * arb_mat(small)).entries()
    return [sums[start : start + blocks * width] for start in range(0, len(sums), blocks * width)]
