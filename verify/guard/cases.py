"""A case: inputs that are exactly the doubles which the tested code receives, and their certified values."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from typing import Any

from flint import arb, ctx

ORDINARY = "ordinary"
DIGITS = 20
BITS = 72  # the accuracy that a reference must reach, which leaves its 20 digits within a unit of the last

_TINY = sys.float_info.min  # below it doubles lose digits, and many libraries give zero
_HUGE = 1e305  # above it there is no room left for a step of the calculation
_PRECISIONS = (128, 512, 2048)
_ROUNDINGS = 16
_HARMLESS = 1e-12  # an atol under this share of the value hides nothing that the usual rtol would find

Inputs = Mapping[str, Any]
"""The arguments in order: each an int, a float, or a tuple of them."""
Values = tuple[float, ...]


class Uncertified(ArithmeticError):
    """At these inputs there is no value to which code in doubles could be held."""


@dataclass(frozen=True, eq=False)
class Case:
    """An answer matches if it is within ``rtol max(|expected|, unit) + atol``, one element at a time."""

    region: str
    inputs: Inputs
    digits: tuple[str, ...]
    atol: Values
    unit: float = 0.0
    certified: bool = True
    """If not, the digits come from a quadrature, and atol includes its own estimate of its error."""

    @property
    def expected(self) -> Values:
        return tuple(map(float, self.digits))

    @property
    def length(self) -> int:
        return length_of(self.inputs)

    @property
    def is_vector(self) -> bool:
        """Whether the answer is a vector."""
        return len(self.digits) > 1

    @property
    def complexity(self) -> tuple[int, int, float]:
        """Orders cases from the easiest to type: by size, by characters, then by magnitude."""
        numbers = [x for v in self.inputs.values() for x in (v if isinstance(v, tuple) else [v])]
        return self.length, sum(len(spelled(x)) for x in numbers), sum(map(abs, numbers))

    def __str__(self) -> str:
        return described(self.inputs)


@dataclass(frozen=True)
class Property:
    """A proved fact. ``violations`` describes each breach of it by more than a relative slack."""

    name: str
    violations: Callable[[Mapping[Case, Values], float], Iterable[str]]


class Suite:
    """Cases, the ordinary and the simple first, and the properties that answers to them must have."""

    def __init__(self, cases: Iterable[Case], *properties: Property, notes: Sequence[str] = ()) -> None:
        distinct = {tuple(case.inputs.values()): case for case in cases}.values()
        self.cases = sorted(distinct, key=lambda case: (case.region != ORDINARY, case.complexity))
        self.properties, self.notes = properties, notes


def length_of(inputs: Inputs) -> int:
    """The length of those inputs that are vectors, or 0 if none is."""
    return max((len(value) for value in inputs.values() if isinstance(value, tuple)), default=0)


def spelled(number: float) -> str:
    """The shortest decimal that reads back as ``number``."""
    return repr(number).removesuffix(".0")


def described(inputs: Inputs) -> str:
    """
    >>> described({"x": (1.0, -2.5), "j": 2})
    'x = [1, -2.5], j = 2'
    """

    def shown(value: Any) -> str:
        if not isinstance(value, tuple):
            return spelled(value)
        rest = f", ... ({len(value)} values)" if len(value) > 20 else ""
        return f"[{', '.join(map(spelled, value[: 5 if rest else 20]))}{rest}]"

    return ", ".join(f"{name} = {shown(value)}" for name, value in inputs.items())


def case_of(region: str, inputs: Inputs, balls: Sequence[arb], atol: Sequence[float] | None = None) -> Case:
    """The case whose values ``balls`` enclose. One that underflows counts as 0, with an atol to match."""
    if not all(_is_tight(value) and abs(value) < _HUGE for value in balls):
        raise Uncertified(f"no certified value at {described(inputs)}")
    digits, allowed = [], []
    for value, slack in zip(balls, atol or [0.0] * len(balls), strict=True):
        if abs(value) < _TINY:
            digits.append("0")
            allowed.append(max(slack, 2 * _TINY))
        else:
            middle, _, exponent = map(int, value.mid_rad_10exp(DIGITS + 5))
            context = Context(prec=DIGITS)
            rounded = context.scaleb(Decimal(middle), exponent).normalize(context)
            digits.append(format(rounded, "f" if -5 < rounded.adjusted() < 16 else "e"))
            allowed.append(slack if slack > 2 * _TINY else 0.0)
    return Case(region, inputs, tuple(digits), tuple(float(f"{slack:.1e}") for slack in allowed))


def certified(
    region: str,
    inputs: Inputs,
    formula: Callable[..., Sequence[arb]],
    *,
    blur: bool = False,
    atol: Sequence[float] | None = None,
) -> Case:
    """The case of ``formula``, which takes the inputs by name, with balls in place of floats.

    Where a result is a difference of larger terms, as at a kink or a crossing of zero, no computation in
    doubles keeps its relative accuracy. With ``blur``, atol is the radius of the result when every float
    is widened by 16 roundings, and by one more for each term of a sum.
    """
    for bits in _PRECISIONS:
        with ctx.workprec(bits):
            balls = formula(**_balls(inputs, 0))
            if all(map(_is_tight, balls)):
                break
    if not blur:
        return case_of(region, inputs, balls, atol)
    with ctx.workprec(bits):
        widened = formula(**_balls(inputs, _blur(inputs)))
    if not all(value.is_finite() for value in widened):
        raise Uncertified(f"no bound on the effect of rounding at {described(inputs)}")
    return case_of(region, inputs, balls, [float(value.rad()) for value in widened])


def sharpened(case: Case, formula: Callable[..., Sequence[arb]], floor: float = 0) -> Case:
    """The blurred ``case``, with an atol no larger than its inputs' roundings really call for.

    Interval arithmetic does not see that the terms of sqrt(x^4 + 1) - x^2 move together, and at a large x
    would allow any answer. So each input in turn, a vector as a whole, is moved up and down by twice the
    blur. No atol is cut below ``floor``, and a value of 0 keeps its atol, as it has no other scale.
    """
    pairs = zip(case.atol, case.expected, strict=True)
    if not any(value and slack > _HARMLESS * abs(value) for slack, value in pairs):
        return case
    share, moves = 2 * _blur(case.inputs), [0.0] * len(case.digits)
    for name, given in case.inputs.items():
        if isinstance(given, int):
            continue
        shifts = []
        for factor in (1 + share, 1 - share):
            moved = tuple(x * factor for x in given) if isinstance(given, tuple) else given * factor
            with suppress(Uncertified):
                values = certified(case.region, {**case.inputs, name: moved}, formula).expected
                shifts.append([abs(a - b) for a, b in zip(values, case.expected, strict=True)])
        if not shifts:
            return case
        moves = [total + max(each) for total, *each in zip(moves, *shifts, strict=True)]
    allowed = zip(case.atol, moves, case.expected, strict=True)
    return replace(
        case, atol=tuple(min(a, float(f"{max(move, floor):.1e}")) if v else a for a, move, v in allowed)
    )


def _blur(inputs: Inputs) -> float:
    return (_ROUNDINGS + max(1, length_of(inputs))) * sys.float_info.epsilon


def _is_tight(value: arb) -> bool:
    return value.is_finite() and (value.rel_accuracy_bits() >= BITS or abs(value) < _TINY)


def _balls(inputs: Inputs, share: float) -> dict[str, Any]:
    def widened(value: Any) -> Any:
        if isinstance(value, tuple):
            return [widened(item) for item in value]
        return value if isinstance(value, int) else arb(value) * arb(1, share)

    return {name: widened(value) for name, value in inputs.items()}
