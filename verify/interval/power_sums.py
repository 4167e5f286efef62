"""What turns a quadrature sum into a power series in the parameter, which serves many parameters at once."""

from collections.abc import Callable
from itertools import accumulate, repeat
from math import isqrt
from operator import mul, truediv

from flint import arb, arb_mat


def reciprocal_products(count: int, divisor: Callable[[int], arb | int]) -> list[arb]:
    """1 / (divisor(1) ... divisor(k)), for k from 0 to ``count`` - 1."""
    return list(accumulate(map(divisor, range(1, count)), truediv, initial=arb(1)))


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
