"""Estimators of a whole sample: James-Stein's, the nested rules, and any rule of the grammar."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from math import fsum, sqrt
from random import Random
from typing import Any

from flint import arb
from sympy import Expr

from symbolic import symbols
from symbolic.errors import InputError
from symbolic.normal_means.nested import nested
from symbolic.rules.grammar import MARITZ, parse_rule
from verify.guard.cases import ORDINARY, Case, Suite, Uncertified, Values, certified, sharpened
from verify.guard.formulas import crossings, enclose, switches
from verify.guard.properties import bounded

Sample = tuple[str, Values]

_USUAL_SE = (2.0, 0.5, 3.0, 0.1, 1.0, 25.0)
_EXTREME_SE = (("small-se", 1e-8), ("small-se", 1e-20), ("large-se", 1e8), ("large-se", 1e20))
_GRID = [10 ** (k / 24) for k in range(-96, 145)]  # of S, for finding kinks


def suite(staged: bool, clipped: bool, to_mean: bool, *, se: bool = False) -> Suite:
    """The estimate c + (1 - phi(S)) (x - c), where S is the sum of squares about the centre c, over se^2.

    The centre is 0 or, if ``to_mean``, the mean of x, which leaves phi one degree of freedom fewer.
    """

    def reference(x: list[arb], j: int = 1, se: arb | int = 1) -> list[arb]:
        centre = sum(x) / len(x) if to_mean else arb(0)
        gaps = [value - centre for value in x]
        kept = 1 - enclose(nested(j), {symbols.S: _squares(gaps, se), symbols.n: arb(len(x) - to_mean)})
        # Arb's min and max act on the ends of a ball, so well past a kink the blur vanishes.
        return [centre + (kept.max(0).min(1) if clipped else kept) * d for d in gaps]

    def between(x: Values, **_: float) -> list[tuple[float, float]]:
        centre = fsum(x) / len(x) if to_mean else 0
        return [(min(value, centre), max(value, centre)) for value in x]

    def cases(j: int) -> Iterator[Case]:
        samples = _samples(j, to_mean, lambda n: _kinks(nested(j).subs(symbols.n, n - to_mean)))
        for region, inputs in _inputs(samples, {"j": j} if staged else {}, se):
            yield certified(region, inputs, reference, blur=True)

    return Suite(
        (case for j in ((2, 3, 4) if staged else (1,)) for case in cases(j)),
        *([bounded("range: between the centre and the observation", between)] * clipped),
    )


def rule(text: str, *, se: bool = False) -> Suite:
    """The estimate (1 - phi) x, wherever the rule is defined and rounding cannot move S across a jump."""

    def phi(n: int) -> Expr:
        try:
            return parse_rule(text, n)
        except InputError as error:
            raise Uncertified(str(error)) from None

    def reference(x: list[arb], se: arb | int = 1) -> list[arb]:
        if (factor := phi(len(x))) == MARITZ:  # Li (1981), (1.50): each x is shrunk by the others
            others = (_squares(x[:i] + x[i + 1 :], se) for i in range(len(x)))
            return [(1 - ((len(x) - 1) / rest).min(1)) * value for value, rest in zip(x, others, strict=True)]
        kept = 1 - enclose(factor, {symbols.S: _squares(x, se)})
        return [kept * value for value in x]

    def kinks(n: int) -> list[float]:
        with suppress(Uncertified):
            return _kinks(phi(n))
        return []

    cases = []
    for region, inputs in _inputs(_samples(1, False, kinks, largest=200), {}, se):
        with suppress(Uncertified):
            case = sharpened(certified(region, inputs, reference, blur=True), reference)
            # A factor near 1 is rounded before it is taken from 1, however flat it is in S.
            floors = (float(f"{16 * sys.float_info.epsilon * abs(value):.1e}") for value in inputs["x"])
            cases.append(replace(case, atol=tuple(map(max, case.atol, floors))))
    if not any(case.region == ORDINARY for case in cases):
        raise InputError(f"the rule {text} has no finite real value on any ordinary sample")
    return Suite(cases)


def _squares(values: Iterable[arb], se: arb | int) -> arb:
    total = sum(value * value for value in values)
    return total if isinstance(se, int) else total / (se * se)


def _inputs(
    samples: Iterable[Sample], rest: dict[str, int], se: bool
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The samples as they are or, with ``se``, in many units, so that each keeps its S."""

    def scaled(x: Values, unit: float) -> dict[str, Any]:
        return {"x": tuple(float(f"{value * unit:.15g}") for value in x), **rest, "se": unit}

    usual, extreme = cycle(_USUAL_SE), cycle(_EXTREME_SE)
    for number, (region, x) in enumerate(samples):
        if not se:
            yield region, {"x": x, **rest}
            continue
        units = _USUAL_SE if region == ORDINARY and len(x) <= 20 else [next(usual)]
        yield from ((region, scaled(x, unit)) for unit in units)
        if region == ORDINARY and number % 3 == 0:
            corner, unit = next(extreme)
            yield corner, scaled(x, unit)


def _samples(
    j: int, to_mean: bool, kinks: Callable[[int], Sequence[float]], largest: int = 1000
) -> Iterator[Sample]:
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
        for root in kinks(n):
            x = sample(n, 1)
            centre = fsum(x) / n if to_mean else 0
            squares = fsum((value - centre) * (value - centre) for value in x)
            for nearness in (0, 1e-3, -1e-3, 1e-9, -1e-9):
                yield "kink", tuple(value * sqrt(root * (1 + nearness) / squares) for value in x)
    if j == 1:
        yield "kink", (1.0, -1.0, *[0.0] * (2 + to_mean))  # James-Stein's factor is exactly zero
    yield from (("large-n", sample(largest, spread)) for spread in (0.9, 2))


def _kinks(phi: Expr) -> list[float]:
    """The S at which phi changes branch, or is 0, or is 1 so that the estimate crosses its centre."""
    found = (
        root
        for switch in dict.fromkeys([phi, phi - 1, *switches(phi)])
        for root in crossings(lambda s, switch=switch: enclose(switch, {symbols.S: s}), _GRID)  # type: ignore[misc]
    )
    return list(dict.fromkeys(found))
