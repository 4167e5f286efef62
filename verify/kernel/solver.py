"""Statements about signs of polynomials, as SMT-LIB text, and Z3's word that some are contradictory.

The text holds no division, so Z3's own meaning of x/0 never arises. The atoms a0, a1, ... are real, and
b0, b1, ... are propositions.
"""

import re
import threading
from collections.abc import Iterable
from functools import cache, lru_cache

import z3

from verify.kernel.terms import Refused

MOST_TEXT = 2_000_000
# Effort is counted in Z3's own steps, not by the clock, so that a run is repeatable. But one step on
# algebraic numbers can take any time, so a clock stands behind the count. It can only refuse.
MOST_SECONDS = 10.0
_METHODS = {
    "cells": ("simplify", "propagate-values", "tseitin-cnf", "nlsat"),
    "linear": ("simplify", "propagate-values", "solve-eqs", "smt"),
}
QUICK = (("cells", 20_000),)
THOROUGH = (("cells", 40_000), ("linear", 150_000), ("cells", 1_500_000))
_GLANCE, _LOCK = 4_000, threading.Lock()


def conjunction(parts: Iterable[str]) -> str:
    return _joined("and", "true", "false", parts)


def disjunction(parts: Iterable[str]) -> str:
    return _joined("or", "false", "true", parts)


def negation(part: str) -> str:
    return {"true": "false", "false": "true"}.get(part) or f"(not {part})"


def implication(given: str, then: str) -> str:
    return disjunction([negation(given), then])


def equivalence(first: str, second: str) -> str:
    return conjunction([implication(first, second), implication(second, first)])


def _joined(op: str, neutral: str, absorbing: str, parts: Iterable[str]) -> str:
    kept = [part for part in dict.fromkeys(parts) if part != neutral]
    if sum(map(len, kept)) > MOST_TEXT:
        raise Refused("a formula is too large")
    if absorbing in kept or len(kept) < 2:
        return absorbing if absorbing in kept else kept[0] if kept else neutral
    return f"({op} {' '.join(kept)})"


@lru_cache(maxsize=20_000)
def polynomial(text: str) -> str:
    """From FLINT's spelling, such as ``3/2*a1^2*a0 - a1 + 4``."""
    summands = []
    for summand in text.replace(" - ", " + -").split(" + "):
        factors = ["(- 1)"] if summand.startswith("-") else ["1"]
        for factor in summand.removeprefix("-").split("*"):
            base, _, power = factor.partition("^")
            factors += [f"(/ {base.replace('/', ' ')})" if "/" in base else base] * int(power or 1)
        summands.append(f"(* {' '.join(factors)})")
    return f"(+ 0 {' '.join(summands)})"


@lru_cache(maxsize=20_000)
def names(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[ab]\d+", text))


@lru_cache(maxsize=20_000)
def contradictory(statement: str, effort: tuple[tuple[str, int], ...]) -> bool:
    """Whether Z3 shows that no values of the atoms satisfy ``statement``. Its "unknown" shows nothing."""
    if statement in ("true", "false"):
        return statement == "false"
    sorts = {"a": "Real", "b": "Bool"}
    declared = "".join(f"(declare-const {name} {sorts[name[0]]})" for name in sorted(names(statement)))
    text = f"{declared}(assert {statement})"
    # In a context that has been used, Z3 orders terms by its history, and so needs more or fewer steps.
    # A new context costs more than most questions do, so the old one may settle those that are trivial.
    with _LOCK:
        answer = _answer(_standing_tactic(), text, _GLANCE)
    for method, steps in effort:
        if answer == z3.unknown:
            answer = _answer(_tactic(method), text, steps)
    return bool(answer == z3.unsat)


def _tactic(method: str) -> z3.Tactic:
    return z3.Then(*_METHODS[method], ctx=z3.Context())  # our own, so that a user's Z3 is left alone


@cache
def _standing_tactic() -> z3.Tactic:
    return _tactic("cells")


def _answer(tactic: z3.Tactic, text: str, steps: int) -> z3.CheckSatResult:
    solver = tactic.solver()
    solver.set(rlimit=steps, ctrl_c=False)
    if steps > _GLANCE:
        solver.set(timeout=int(1000 * MOST_SECONDS))
    solver.from_string(text)
    if (answer := solver.check()) == z3.unknown and solver.reason_unknown() == "timeout":
        raise Refused(f"Z3 ran for over {MOST_SECONDS:g} seconds")
    return answer
