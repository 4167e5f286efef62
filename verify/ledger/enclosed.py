"""Certified evidence: comparisons of Arb balls, each of which holds, fails, or is too wide to tell."""

from fractions import Fraction
from typing import TypeAlias

from flint import arb, fmpq
from sympy import Expr

from verify.interval.balls import ball, decimal_bounds
from verify.ledger.evidence import Evidence, outcome_of
from verify.ledger.exact import RELATIONS, require_relation

Exact: TypeAlias = arb | Expr | Fraction | int

_RECORDED_DIGITS = 12  # few enough that neither --digits nor the machine changes what is written


def enclosure(what: str, value: Exact, relation: str, bound: Exact) -> Evidence:
    """``value relation bound``, for ``<``, ``<=``, ``>`` or ``>=``. The value is recorded under ``what``.

    >>> enclosure("pi", arb.pi(), "<", Fraction(22, 7)).outcome, enclosure("wide", arb(0, 1), "<", 0).outcome
    ('holds', 'unknown')
    """
    require_relation(relation, RELATIONS[:4])
    left, right = _ball(value), _ball(bound)
    # Arb's comparisons are true only when certain, so a relation and its negation can both be false.
    true, false = {
        "<": (left < right, left >= right),
        "<=": (left <= right, left > right),
        ">": (left > right, left <= right),
        ">=": (left >= right, left < right),
    }[relation]
    detail = f"{_shown(left)} {'is not ' if false else ''}{relation} {_shown(right)}"
    return Evidence(
        "enclosure",
        what,
        outcome_of(true if true or false else None),
        detail=(detail,),
        values=_record(what, left),
    )


def within(what: str, value: Exact, target: Exact, tolerance: Exact) -> Evidence:
    """``value`` is no further than ``tolerance`` from ``target``, as in a rounded figure."""
    left, right, allowed = _ball(value), _ball(target), _ball(tolerance)
    outcome = enclosure(what, abs(left - right), "<=", allowed).outcome
    detail = (
        f"{_shown(left)} is {'not ' if outcome == 'fails' else ''}within {_shown(allowed)} of {_shown(right)}"
    )
    if outcome == "fails" and _shown(left) == _shown(right):
        detail += f": they differ by {_shown(abs(left - right))}"
    return Evidence("enclosure", what, outcome, detail=(detail,), values=_record(what, left))


def _ball(value: Exact) -> arb:
    if isinstance(value, Fraction):
        return arb(fmpq(value.numerator, value.denominator))
    if isinstance(value, arb | int):
        return arb(value)
    if isinstance(value, Expr):
        return ball(value)
    raise TypeError(f"{value!r} carries no error bound: give a ball or an exact number")


def _record(what: str, value: arb) -> dict[str, tuple[str, str]]:
    return {what: decimal_bounds(value, _RECORDED_DIGITS)} if value.is_finite() else {}


def _shown(value: arb) -> str:
    return (
        value.str(8, radius=False)
        if value.rel_accuracy_bits() > 30
        else "[{}, {}]".format(*decimal_bounds(value, 3))
    )
