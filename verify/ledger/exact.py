"""Exact evidence: identities, sign certificates, and finite facts in rational arithmetic."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, NamedTuple

from flint import arb, ctx
from sympy import (
    Abs,
    Expr,
    FiniteSet,
    Float,
    Integral,
    Limit,
    Max,
    Min,
    Piecewise,
    Rational,
    S,
    Sum,
    log,
    lowergamma,
    nan,
    sympify,
)
from sympy.core.function import Application
from sympy.core.relational import Relational
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from symbolic.algebra.domains import Assignment, Domain, Ranges
from symbolic.algebra.identities import vanishes
from symbolic.algebra.signs import critical_points, is_defined, positivity, sign
from symbolic.errors import InputError
from verify.interval.balls import FUNCTIONS, ball
from verify.ledger.evidence import Evidence, Outcome, outcome_of
from verify.ledger.notation import plain, typeset

RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
_FIRST_POINTS = 8  # tried before any proof: they reject most false statements at once, and watch SymPy
_MORE_POINTS = 300  # tried when no proof was found
_BITS = 256
_LONGEST_SHOWN = 400
_LARGEST_EXACT = 1000  # in an exponent or a factorial: beyond it, exact values can have millions of digits


class _Decision(NamedTuple):
    outcome: Outcome
    detail: tuple[str, ...]
    at: Assignment = {}  # noqa: RUF012 (never changed)


def identity(what: str, left: Expr, right: Expr, domain: Ranges | None = None) -> Evidence:
    """``left`` equals ``right``, and both are defined, throughout ``domain``."""
    return holds(what, left, "==", right, domain)


def holds(what: str, left: Expr, relation: str, right: Expr, domain: Ranges | None = None) -> Evidence:
    """Prove ``left relation right`` throughout ``domain``, or find an exact or certified counterexample.

    The relation is one of ``== != < <= > >=``. A symbol that the domain leaves out takes every real
    value that its declared sign allows. A point where a side is undefined is a counterexample; the sides
    are taken as SymPy holds them, and it turns x/x into 1 before any check can see it.

    >>> from symbolic.symbols import w
    >>> holds("a square", w**2 + 1, ">=", 2 * w).outcome, holds("strictly", w**2 + 1, ">", 2 * w).detail
    ('holds', ('at w = 1 the left side is 2 and the right side is 2',))
    """
    require_relation(relation, RELATIONS)
    statement = Relational(sympify(left, strict=True), sympify(right, strict=True), relation, evaluate=False)
    if statement.has(Float):
        raise InputError(f"{what}: an exact check cannot hold a float; write it as a Rational")
    domain = Domain.of(domain)
    decided = _decide(statement, domain.where(domain.covering(statement).ranges))
    shown = typeset(statement)
    return Evidence(
        "identity" if relation == "==" else "sign",
        what,
        decided.outcome,
        formula=shown if len(shown["text"]) <= _LONGEST_SHOWN else None,
        detail=decided.detail,
        counterexample={symbol.name: value for symbol, value in decided.at.items()},
    )


def require_relation(relation: str, allowed: tuple[str, ...]) -> None:
    if relation not in allowed:
        raise InputError(f"the relation must be one of {' '.join(allowed)}, not {relation!r}")


def fact(what: str, truth: bool | None, *detail: str) -> Evidence:
    """The result of a finite computation in exact arithmetic; None if it did not decide."""
    if not any(truth is known for known in (True, False, None, S.true, S.false)):
        raise InputError(f"{what}: a fact must be True, False or None, not {truth!r}")
    return Evidence("exact", what, outcome_of(truth), detail=tuple(map(str, detail)))


def describe(point: Assignment) -> str:
    return ", ".join(f"{symbol} = {plain(value)}" for symbol, value in point.items())


def is_undefined(expression: Expr, point: Assignment) -> bool:
    """Whether it surely has no finite real value there."""
    return _exactly(expression, point) is nan


def _decide(statement: Relational, domain: Domain) -> _Decision:
    if next(domain.points(), None) is None:
        return _Decision("unknown", ("the domain yields no points",))
    if statement.has(S.Infinity, S.NegativeInfinity, S.ImaginaryUnit) and not statement.has(
        Integral, Sum, Limit
    ):
        return _Decision("unknown", ("a side has an infinite or a complex term",))
    if found := _counterexample(statement, islice(domain.points(), _FIRST_POINTS)):
        return found
    defined = all(is_defined(side, domain) for side in statement.args)
    certificate = _certificate(statement, domain) if defined else None
    if certificate is not None:
        return _Decision("holds", certificate)
    narrow = (critical_points(part, domain) for part in (statement.lhs - statement.rhs, *statement.args))
    if found := _counterexample(statement, chain(islice(domain.points(), _MORE_POINTS), *narrow)):
        return found
    finite = all(isinstance(values, FiniteSet) for values in domain.ranges.values())
    if finite and all(_truth(statement, point) for point in domain.points()):
        return _Decision("holds", ("decided at every point of the domain",))
    why = "no proof and no counterexample" if defined else "not shown to be defined throughout"
    return _Decision("unknown", (why,))


def _certificate(statement: Relational, domain: Domain) -> tuple[str, ...] | None:
    difference = statement.lhs - statement.rhs
    if statement.rel_op == "==":
        return () if vanishes(difference, domain) else None
    if statement.rel_op == "!=":
        found = sign(difference, domain)
        return found.reasons if found is not None and found.strict else None
    return positivity(statement.gts - statement.lts, domain, strict="=" not in statement.rel_op)


def _counterexample(statement: Relational, points: Iterable[Assignment]) -> _Decision | None:
    for point in points:
        if _truth(statement, point) is False:
            shown = {symbol: value for symbol, value in point.items() if statement.has(symbol)}
            left, right = (_value(side, point) for side in statement.args)
            place = f"at {describe(shown)} " if shown else ""
            return _Decision(
                "fails", (f"{place}the left side is {left} and the right side is {right}",), point
            )
    return None


def _truth(statement: Relational, point: Assignment) -> bool | None:
    """The statement at one point: in Arb if the sides are apart, else in exact arithmetic."""
    left, right = (_enclosed(side, point) for side in statement.args)
    if left < right or left > right:
        return bool(statement.func(0, 1) if left < right else statement.func(1, 0))
    left, right = (_exactly(side, point) for side in statement.args)
    if left is nan or right is nan:
        return False
    if left is None or right is None:
        return None
    return bool(statement.func(left - right, 0)) if (left - right).is_Rational else None


def _enclosed(expression: Expr, point: Assignment) -> arb:
    with ctx.workprec(_BITS):
        return ball(expression, {symbol: ball(value) for symbol, value in point.items()})


def _exactly(expression: Expr, point: Assignment) -> Expr | None:
    """The value at a point; nan if any part of it is not a finite real; None if that cannot be told.

    It works from the inside out, since substituting all at once would let 1/(1 + 1/0) pass for 0.
    """
    if expression.is_Atom:
        value = point.get(expression, expression)
    elif isinstance(expression, Piecewise):
        tests = ((branch, _decided(test, point)) for branch, test in expression.args)
        branch, applies = next((pair for pair in tests if pair[1] is not False), (None, None))
        return _exactly(branch, point) if applies else None
    elif expression.is_Add or expression.is_Mul or expression.is_Pow or isinstance(expression, Application):
        parts: list[Any] = [
            _exactly(part, point) if isinstance(part, Expr) else None for part in expression.args
        ]
        if nan in parts or None in parts:
            return nan if nan in parts else None
        growing = [] if expression.is_Add or expression.is_Mul else parts[1:] if expression.is_Pow else parts
        if not isinstance(expression, Abs | Min | Max | log) and any(_is_large(part) for part in growing):
            return None
        if isinstance(expression, lowergamma) and not parts[0].is_positive:  # SymPy would continue it
            return None
        # Past what Arb encloses, SymPy would guess signs and whole parts in floating point.
        if not all(part.is_Rational for part in parts) and expression.func not in FUNCTIONS:
            return None
        value = expression.func(*parts)
    else:
        return None
    return value if value.is_real else nan if value is nan or value.is_real is False else None


def _decided(test: Any, point: Assignment) -> bool | None:
    """A branch's condition at a point; None if it cannot be told, or has an undefined part."""
    if isinstance(test, Relational):
        return None if any(_exactly(side, point) is nan for side in test.args) else _truth(test, point)
    if not isinstance(test, BooleanFunction | BooleanAtom):
        return None
    parts = [_decided(part, point) for part in test.args]
    return None if None in parts else bool(test.func(*parts) if parts else test)


def _is_large(number: Any) -> bool:
    return any(abs(part.p) > _LARGEST_EXACT for part in number.atoms(Rational))


def _value(expression: Expr, point: Assignment) -> str:
    number, decimal = _exactly(expression, point), _enclosed(expression, point).str(6, radius=False)
    if number is nan:
        return "undefined"
    if (
        number is None
        or number.count_ops() > 7
        or any(abs(r.p) + r.q > 10**15 for r in number.atoms(Rational))
    ):
        return f"about {decimal}"
    return plain(number) + ("" if number.is_Rational and number.q <= 1000 else f" (about {decimal})")
