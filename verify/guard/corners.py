"""Points of a domain at which to try code: ordinary ones and corners, each with the name of its region."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product, zip_longest
from random import Random

from sympy import Expr, FiniteSet, Integer, Rational, Set, Symbol, ceiling, floor

from symbolic.algebra.domains import Assignment, Domain
from verify.guard.cases import ORDINARY

_ORDINARY_POINTS, _EACH_CORNER, _PAIRS_OF_CORNERS = 60, 3, 40
# Round numbers first. Then multiples of the golden ratio, which fill a range evenly.
_SPREAD = [k * 0.618034 % 1 for k in range(2, 20)]
_SHARES = ("0.5", "0.25", "0.9", "0.1", "0.7", *(f"{u:.2f}" for u in _SPREAD))  # of a bounded range
_DISTANCES = ("2", "0.5", "1", "3", "10", *(f"{0.1 * 300**u:.2g}" for u in _SPREAD))  # from a single end
_STEPS = (2, 1, 3, 4, 5, *(round(6 * 16**u) for u in _SPREAD))  # the same, for an integer
_SIGNED = [("-" * (k % 2)) + distance for k, distance in enumerate(_DISTANCES)]
_NEAR, _FAR, _MANY = (-4, -8, -12), (3, 6, 12), (200, 10**4, 10**6)

Choice = tuple[bool, int]
"""Whether a variable takes a corner of its range, and which of those or of its ordinary values."""


def points(domain: Domain) -> Iterator[tuple[str, Assignment]]:
    """Ordinary points in turn with extreme ones, so that a run which stops early has had some of each.

    An extreme point has one variable, or two, at or near an end of its range or far out along it.

    >>> from sympy import Interval
    >>> w = Symbol("w", positive=True)
    >>> sorted({region for region, _ in points(Domain({w: Interval.Lopen(0, 1)}))})
    ['ordinary', 'w-at-1', 'w-near-0', 'w-near-1']
    """
    random, symbols = Random(0), list(domain.ranges)
    width = max([len(_SHARES), *(len(v) for v in domain.ranges.values() if isinstance(v, FiniteSet))])

    def plain() -> dict[Symbol, Choice]:
        return {symbol: (False, random.randrange(width)) for symbol in symbols}

    # The first few take each ordinary value of each variable, and no two variables keep in step.
    ordinary = [{s: (False, turn + i) for i, s in enumerate(symbols)} for turn in range(min(width, 200))]
    ordinary += [plain() for _ in range(_ORDINARY_POINTS)]
    corners = list(product(range(2 * len(_NEAR) + 4), symbols))
    extreme = [plain() | {symbol: (True, k)} for _ in range(_EACH_CORNER) for k, symbol in corners]
    pairs = [{a: (True, j), b: (True, k)} for (j, a), (k, b) in combinations(corners, 2) if a != b]
    extreme += [plain() | pair for pair in random.sample(pairs, min(len(pairs), _PAIRS_OF_CORNERS))]
    seen = set()
    for choices in (each for pair in zip_longest(ordinary, extreme) for each in pair if each is not None):
        if (found := _point(domain, choices)) and (key := tuple(found[1].values())) not in seen:
            seen.add(key)
            yield found


def _point(domain: Domain, choices: Mapping[Symbol, Choice]) -> tuple[str, Assignment] | None:
    region, point = ORDINARY, Assignment()
    for symbol, general in domain.ranges.items():
        extreme, k = choices[symbol]
        ordinary, corners = _values(symbol, general.xreplace(point), bool(general.free_symbols))
        if extreme and k < len(corners):
            corner, point[symbol] = corners[k]
            region = corner if region == ORDINARY else region
        elif ordinary and not extreme:
            point[symbol] = ordinary[k % len(ordinary)]
        else:
            return None
    return region, point


@lru_cache(maxsize=1024)
def _values(symbol: Symbol, values: Set, moving: bool) -> tuple[list[Expr], list[tuple[str, Expr]]]:
    """The ordinary values in a range whose ends are numbers, and the extreme ones with their regions.

    The ends of a ``moving`` range depend on other variables, and so are not named by their values.
    """
    if values.is_empty or isinstance(values, FiniteSet):
        return [value for value in values if value.is_integer or not symbol.is_integer], []
    low, high, whole = values.start, values.end, bool(symbol.is_integer)
    if whole and low.is_finite:
        low = floor(low) + 1 if values.left_open else ceiling(low)
    if whole and high.is_finite:
        high = ceiling(high) - 1 if values.right_open else floor(high)
    distances = [Rational(each) for each in (_STEPS if whole else _DISTANCES)]
    if low.is_finite and high.is_finite:
        ordinary = [low + (high - low) * Rational(share) for share in _SHARES]
    elif low.is_finite or high.is_finite:
        ordinary = [low + distance if low.is_finite else high - distance for distance in distances]
    else:
        ordinary = [Rational(each) for each in _SIGNED]
    corners, scale = [], min(high - low, Integer(1))
    near = [] if whole else [Integer(10) ** power for power in _NEAR]
    for end, written, inward in ((low, "least", 1), (high, "most", -1)):
        if end.is_finite:
            place = written if moving else f"{float(end):.4g}"
            corners.append((f"{symbol.name}-at-{place}", end))
            corners += [(f"{symbol.name}-near-{place}", end + inward * scale * step) for step in near]
        else:
            start = next((other for other in (low, high) if other.is_finite), Integer(0))
            far = _MANY if whole else [10**power for power in _FAR]
            corners += [(f"large-{symbol.name}", start - inward * distance) for distance in far]
    if low < 0 < high:
        corners += [(f"zero-{symbol.name}", Integer(0)), *((f"small-{symbol.name}", e) for e in near[1:2])]

    def typed(value: Expr) -> Expr | None:
        """The nearest integer or short double, if that is in the range."""
        value = floor(value) if whole else Rational(float(f"{float(value):.15g}"))
        above = value > values.start if values.left_open else value >= values.start
        return value if above and (value < values.end if values.right_open else value <= values.end) else None

    return (
        [found for value in ordinary if (found := typed(value)) is not None],
        [(region, found) for region, value in corners if (found := typed(value)) is not None],
    )
