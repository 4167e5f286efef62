"""Sampled evidence, which never proves: mpmath on a grid, and a seeded search over a domain."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import chain, cycle, islice
from random import Random
from typing import TYPE_CHECKING, Any

from mpmath import mp, mpf
from sympy import Dummy, Expr, Interval, Rational, Symbol, floor, lambdify, sympify

from symbolic.algebra.domains import Assignment, Domain, Ranges, substitutions
from verify.ledger.evidence import Evidence
from verify.ledger.exact import describe

if TYPE_CHECKING:  # Hypothesis is slow to import, and few claims need it
    from hypothesis import strategies as st

GUARD_DIGITS = 12
"""Checks run with this many digits more than they are asked to agree to."""
_GRID = 12
_PINNED = 10
_MOST_DIGITS = 4000
_TRIES = 20  # for each draw that is wanted, since some are rejected or repeat
_BYTES = 4096


def compare(
    what: str,
    definition: Callable[..., Any],
    closed: Expr | Callable[..., Any],
    points: Domain | Iterable[Mapping[Symbol, Any]],
) -> Evidence:
    """A closed form agrees with the value from its definition, to the digits of the run, at each point.

    The functions take the variables by name, as ``mpf`` (or ``int`` for an integer symbol). A ``Domain``
    stands for its first few points.
    """
    digits = mp.dps - GUARD_DIGITS
    grid = islice(points.points(), _GRID) if isinstance(points, Domain) else points
    exact = [{symbol: sympify(value, strict=True) for symbol, value in point.items()} for point in grid]
    if not exact:
        return Evidence("sample", what, "unknown", detail=("the domain yields no points",))
    evaluate = (
        _settled(closed, list(exact[0])) if isinstance(closed, Expr) else lambda p: closed(**_numbers(p))
    )
    for point in exact:
        expected, actual = mp.mpmathify(definition(**_numbers(point))), mp.mpmathify(evaluate(point))
        # Relative error, except against an exact zero. A nan agrees with nothing, and infinity with itself.
        allowed = mpf(10) ** -digits * (abs(actual) or 1)
        if not (expected == actual or (mp.isfinite(actual) and abs(expected - actual) <= allowed)):
            agreed = -mp.log10(abs(expected - actual) / (abs(actual) or 1))
            shown = 15 + (int(agreed) if agreed > 0 else 0)
            detail = (
                f"the definition gives {mp.nstr(expected, shown)} and the formula {mp.nstr(actual, shown)}"
            )
            return Evidence("sample", what, "fails", detail=(f"at {describe(point)} {detail}",))
    spans = ", ".join(_span(symbol, [point[symbol] for point in exact]) for symbol in exact[0])
    return Evidence(
        "sample",
        what,
        "holds",
        detail=(f"{digits} digits agree at {len(exact)} point{'s' * (len(exact) > 1)}: {spans}",),
    )


def for_all(
    what: str,
    predicate: Callable[..., Any],
    domain: Ranges,
    *,
    examples: int = 40,
    **extra: st.SearchStrategy[Any],
) -> Evidence:
    """A search finds no point of ``domain`` at which ``predicate`` is false. It is the same in every run.

    The predicate takes the variables by name, as exact SymPy numbers, and a draw from each ``extra``
    Hypothesis strategy. The domain's boundary points are always among those tried.
    """
    from hypothesis.errors import UnsatisfiedAssumption

    domain = Domain.of(domain)
    pinned = list(islice(domain.points(), _PINNED))
    if not pinned:
        return Evidence("sample", what, "unknown", detail=("the domain yields no points",))
    found = seeded_points(domain, examples)
    points = pinned * 2 + found if extra else pinned + [p for i, p in enumerate(found) if p not in found[:i]]
    draws = _seeded_draws(extra, len(points) - len(pinned) + 1) if extra else [{}]
    if not draws:
        return Evidence("sample", what, "unknown", detail=("the search drew no examples",))
    tried = 0
    for point, drawn in zip(points, chain([draws[0]] * len(pinned), cycle(draws[1:] or draws)), strict=False):
        with suppress(UnsatisfiedAssumption):
            if not predicate(**{symbol.name: value for symbol, value in point.items()}, **deepcopy(drawn)):
                where = ", ".join([describe(point), *(f"{k} = {v}" for k, v in drawn.items())])
                return Evidence("sample", what, "fails", detail=(f"false at {where}",))
            tried += 1
    if not tried:
        return Evidence("sample", what, "unknown", detail=("the search drew no examples",))
    return Evidence(
        "sample", what, "holds", detail=(f"{len(pinned)} pinned points and a search of up to {examples}",)
    )


def seeded_points(domain: Domain, count: int, seed: int = 0, *, evenly: bool = False) -> list[Assignment]:
    """``count`` exact points spread over the whole of ``domain``, from 1e-12 to 1e6 away from its ends.

    They depend on the arguments alone. Points repeat only if the domain has too few, and there are none if
    none can be found. With ``evenly``, a bounded interval is drawn from uniformly instead.

    >>> from sympy import Interval
    >>> w = Symbol("w", positive=True)
    >>> len({point[w] for point in seeded_points(Domain({w: Interval.Lopen(0, 1)}), 50)})
    50
    """
    random, found = Random(seed), dict[tuple[Expr, ...], Assignment]()
    for _ in range(_TRIES * count):
        if (point := _draw_point(domain, random, evenly)) is not None:
            found[tuple(point.values())] = point
        if len(found) == count:
            break
    return list(islice(cycle(found.values()), count))


def _draw_point(domain: Domain, random: Random, evenly: bool) -> Assignment | None:
    point: Assignment = {}
    for symbol, general in domain.ranges.items():
        values = general.xreplace(point)
        if values.is_empty:
            return None
        value = random.choice(substitutions(symbol, values))
        scales = (0, 1, -1, -2) if symbol.is_integer else (-2, -1, -3, 0, 1, -6, 3, -12)
        distance = random.randint(1, 999) * Rational(10) ** random.choice(scales)
        value = value.xreplace(dict.fromkeys(value.free_symbols, distance))
        if evenly and isinstance(values, Interval) and values.measure.is_finite:
            value = values.start + values.measure * Rational(random.randint(1, 999), 1000)
        point[symbol] = floor(value) if symbol.is_integer else value
        if not values.contains(point[symbol]):
            return None
    return point


def _seeded_draws(strategies: Mapping[str, st.SearchStrategy[Any]], count: int) -> list[dict[str, Any]]:
    """The simplest draw from the strategies, and then others, up to ``count`` in all.

    Hypothesis's own search mixes in constants from whatever modules are imported, even when it is seeded.
    Its interface for fuzzers does not: there a draw is a function of the bytes that it is given.
    """
    from hypothesis import HealthCheck, Phase, Verbosity, given, settings
    from hypothesis.errors import Unsatisfiable
    from hypothesis.strategies import fixed_dictionaries

    draws: list[dict[str, Any]] = []

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=1,
        phases=(Phase.generate,),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    @given(fixed_dictionaries(dict(strategies)))
    def keep(drawn: dict[str, Any]) -> None:
        draws.append(drawn)

    with suppress(Unsatisfiable):
        keep()
    random = Random(0)
    for _ in range(_TRIES * count):
        if len(draws) < count:
            keep.hypothesis.fuzz_one_input(random.randbytes(_BYTES))  # type: ignore[attr-defined]
    return draws


def _numbers(point: Assignment) -> dict[str, Any]:
    return {
        symbol.name: int(value) if symbol.is_integer else mp.convert(value.evalf(mp.dps))
        for symbol, value in point.items()
    }


def _settled(expression: Expr, symbols: list[Symbol]) -> Callable[[Assignment], Any]:
    """Evaluate with more and more digits until two results agree, so that cancellation costs none."""
    unnamed = {symbol: Dummy() for symbol in symbols}  # or one called gamma would hide the function
    function = lambdify(list(unnamed.values()), expression.xreplace(unnamed), "mpmath")

    def evaluate(point: Assignment) -> Any:
        digits, previous = mp.dps + GUARD_DIGITS, mp.nan
        while digits < _MOST_DIGITS:
            with mp.workdps(digits):
                value = function(*(mp.convert(point[symbol].evalf(digits)) for symbol in symbols))
            # A zero may be all that cancellation left, so it is believed only at the last precision tried.
            if value != 0 and (value == previous or abs(value - previous) <= abs(value) * mp.eps):
                break
            digits, previous = 2 * digits, value
        return value

    return evaluate


def _span(symbol: Symbol, values: list[Expr]) -> str:
    low, high = (f"{float(value):.6g}" for value in (min(values), max(values)))
    return f"{symbol} = {low}" if low == high else f"{symbol} from {low} to {high}"
