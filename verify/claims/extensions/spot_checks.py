"""A claim's formula at chosen points, with both sides enclosed by ball arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from sympy import Symbol, sympify

from verify.ledger.claim import Statement
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, every
from verify.ledger.exact import describe
from verify.ledger.explicit import evaluate


def enclosed_at(s: Statement, point: Mapping[Symbol, Any], part: int = 0) -> Evidence:
    at, formula = {name: sympify(value, strict=True) for name, value in point.items()}, s.formulas[part]
    left, right = (evaluate(side.subs(at), 15).ball for side in formula.args)
    return enclosure(f"formula {part + 1} at {describe(at)}", left, formula.rel_op, right)


def spot_checks(
    what: str, points: Sequence[Mapping[Symbol, Any]], parts: Sequence[int] = (0,)
) -> Callable[[Statement], Iterator[Evidence]]:
    """Evidence for a claim: these of its formulas hold at each of the points."""

    def checks(s: Statement) -> Iterator[Evidence]:
        yield every(what, (enclosed_at(s, point, part) for point in points for part in parts))

    return checks
