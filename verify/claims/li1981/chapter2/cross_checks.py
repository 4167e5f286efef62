"""The cross-checks that recur in Li (1981), Chapter II."""

from collections.abc import Callable

from hypothesis import strategies as st

from symbolic.algebra.domains import Domain
from symbolic.families.family import Family
from verify.certify.families.hypotheses import HYPOTHESES, decide
from verify.ledger.evidence import Evidence, cross_check
from verify.ledger.exact import fact
from verify.ledger.sampled import for_all
from verify.reference.finite_models import ENTRIES, FiniteModel


def in_finite_models(what: str, predicate: Callable[[FiniteModel], bool]) -> Evidence:
    entries = st.lists(st.integers(1, 20), min_size=ENTRIES, max_size=ENTRIES)
    return cross_check(
        for_all(
            f"In random finite models, in exact arithmetic: {what}",
            lambda entries: predicate(FiniteModel.of(entries)),
            Domain(),
            examples=15,
            entries=entries,
        )
    )


def decision(family: Family, name: str) -> Evidence:
    """One hypothesis of the theorems, for one family."""
    answer = decide(family, name)
    truth = None if answer.verdict == "undecided" else bool(answer)
    return fact(f"{family.name}: {HYPOTHESES[name].says}", truth, answer.reason)
