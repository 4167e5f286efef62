"""The built-in claims by id: to read one, to cite it, or to see what its proof makes of another statement."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from sympy import Basic, Set, Symbol, sympify

from symbolic.algebra.domains import Domain
from symbolic.errors import unknown
from verify.claims.contents import holding
from verify.ledger.claim import Claim, Formula, Statement
from verify.ledger.records import Outcome
from verify.ledger.runner import attempt_here
from verify.ledger.trial import attempt


def built_in(id: str) -> Claim:
    """A built-in claim, which a proof of your own may cite."""
    return holding([id]).claim(id)


def statement(id: str) -> Statement:
    """What a built-in claim states: its ``formulas``, in SymPy, and its ``domain``."""
    return built_in(id).statement


def recheck(
    id: str, formulas: Formula | None = None, ranges: Domain | Mapping[Symbol | str, Set] | None = None
) -> str:
    """The status that a built-in claim's proof earns with other ``formulas``, or other ``ranges``.

    The variables that ``ranges`` leaves out keep theirs. The claims that the proof uses stay as they are.
    """
    book = holding([id])
    claim = book.claim(id)
    stated = claim.statement
    if formulas is not None:
        several = [formulas] if isinstance(formulas, Basic | bool) else formulas
        stated = replace(stated, formulas=tuple(sympify(each, strict=True) for each in several))
    if ranges is not None:
        changes = ranges.ranges if isinstance(ranges, Domain) else ranges
        stated = replace(
            stated, domain=stated.domain.where({_symbol(k, stated): changes[k] for k in changes})
        )
    altered = replace(claim, statement=stated, twin=None)
    trial = attempt(altered)
    used = [other for other, _ in trial.derivation.uses if book.has(other)]
    trials = attempt_here(book, [*claim.rests_on, *used]) | {(id, False): trial}
    book = copy(book)
    book.claims = book.claims | {id: altered}
    return Outcome(book, trials).judgement(id).status


def _symbol(key: Symbol | str, stated: Statement) -> Symbol:
    if not isinstance(key, str):
        return key
    named = {symbol.name: symbol for symbol in stated.domain.ranges}
    if key not in named:
        raise unknown("variable", key, named)
    return named[key]
