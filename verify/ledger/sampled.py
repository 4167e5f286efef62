"""Sampled evidence, which never proves: mpmath on a grid, and Hypothesis over a domain."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, assume, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from mpmath import mp, mpf
from sympy import Dummy, Expr, Rational, Symbol, floor, lambdify, sympify

from symbolic.algebra.domains import Domain, Point, Ranges, charts
from verify.ledger.evidence import Evidence
from verify.ledger.exact import describe

GUARD_DIGITS = 12
"""Checks run with this many digits more than they are asked to agree to."""
_GRID = 12
_PINNED = 10
_MOST_DIGITS = 4000
_SEARCH = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=(Phase.generate, Phase.shrink),
    report_multiple_bugs=False,
    verbosity=Verbosity.quiet,
    suppress_health_check=list(HealthCheck),
)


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
    """Hypothesis finds no point of ``domain`` at which ``predicate`` is false. The search is seeded.

    The predicate takes the variables by name, as exact SymPy numbers, and a draw from each ``extra``
    strategy. The domain's boundary points are always among those tried.
    """
    domain = Domain.of(domain)
    pinned = list(islice(domain.points(), _PINNED))
    if not pinned:
        return Evidence("sample", what, "unknown", detail=("the domain yields no points",))

    def attempt(point: Point, drawn: dict[str, Any]) -> None:
        if not predicate(**{symbol.name: value for symbol, value in point.items()}, **drawn):
            raise _Counterexample(", ".join([describe(point), *(f"{k} = {v}" for k, v in drawn.items())]))

    def search(points: st.SearchStrategy[Point], count: int) -> None:
        options = settings(_SEARCH, max_examples=count)
        options(given(points, st.fixed_dictionaries(extra))(attempt))()

    try:
        for point in pinned:
            if extra:
                search(st.just(point), 2)
            else:
                attempt(point, {})
        search(points_of(domain), examples)
    except _Counterexample as found:
        return Evidence("sample", what, "fails", detail=(f"false at {found.args[0]}",))
    except Unsatisfiable:
        return Evidence("sample", what, "unknown", detail=("the search drew no examples",))
    return Evidence(
        "sample", what, "holds", detail=(f"{len(pinned)} pinned points and a search of up to {examples}",)
    )


@st.composite
def points_of(draw: st.DrawFn, domain: Domain) -> Point:
    """Exact points spread over the whole of ``domain``, from 1e-12 to 1e6 away from its ends."""
    point: Point = {}
    for symbol, general in domain.ranges.items():
        values = general.xreplace(point)
        assume(not values.is_empty)
        value = draw(st.sampled_from(charts(symbol, values)))
        scales = (0, 1, -1) if symbol.is_integer else (-2, -1, -3, 0, 1, -6, 3, -12)
        distance = draw(st.integers(1, 999)) * Rational(10) ** draw(st.sampled_from(scales))
        value = value.xreplace(dict.fromkeys(value.free_symbols, distance))
        point[symbol] = floor(value) if symbol.is_integer else value
        assume(values.contains(point[symbol]))
    return point


class _Counterexample(Exception):
    pass


def _numbers(point: Point) -> dict[str, Any]:
    return {
        symbol.name: int(value) if symbol.is_integer else mp.convert(value.evalf(mp.dps))
        for symbol, value in point.items()
    }


def _settled(expression: Expr, symbols: list[Symbol]) -> Callable[[Point], Any]:
    """Evaluate with more and more digits until two results agree, so that cancellation costs none."""
    unnamed = {symbol: Dummy() for symbol in symbols}  # or one called gamma would hide the function
    function = lambdify(list(unnamed.values()), expression.xreplace(unnamed), "mpmath")

    def evaluate(point: Point) -> Any:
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
