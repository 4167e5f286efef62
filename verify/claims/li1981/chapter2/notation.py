"""The symbols, the theorems taken on trust and the kinds of step that recur in Li (1981), Chapter II."""

from collections.abc import Callable, Iterator, Sequence

from hypothesis import strategies as st
from sympy import Eq, Expr, Function, Symbol

from symbolic.algebra.domains import Domain
from symbolic.families.family import Family
from symbolic.integration.iterated import Over, same_integrals
from symbolic.symbols import w
from verify.certify.families.hypotheses import HYPOTHESES, decide
from verify.ledger.evidence import Evidence, Theorem, cross_check, every, outcome_of
from verify.ledger.exact import fact
from verify.ledger.notation import typeset
from verify.ledger.sampled import for_all
from verify.reference.finite_models import ENTRIES, FiniteModel

w0 = Symbol("w_0", positive=True)
y = Symbol("y", real=True)
"""The past observations X_1 to X_(n-1), together."""
likelihood = Function("L")(y, w)
"""Their joint density given w."""
posterior = likelihood / Over(likelihood, w)
"""The density of Lambda_n with respect to Lambda."""

MEASURES = (
    "Here y is the past, L(y, w) its joint density, and dw stands for Lambda(dw), "
    "so that Lambda_n has the density L / int L dw."
)

DOMINATED_CONVERGENCE = Theorem(
    "Dominated convergence",
    "Functions that converge almost everywhere, and are bounded by one integrable function, converge in "
    "mean.",
)
SCHWARTZ = Theorem(
    "Schwartz's theorem",
    "Schwartz (1965), Theorem 6.1, as Li (1981) states it. Let h(x|w) be jointly measurable, let w0 have a "
    "uniformly consistent test against the complement of its neighbourhood V, and let Lambda give weight to "
    "the w in V with K(w, w0) > K(w0, w0) - e, for each e > 0. Then Lambda_n of that complement tends to 0 "
    "almost surely.",
)


def equal_integrals(what: str, left: Expr, right: Expr) -> Evidence:
    """The two sides are equal for all functions and measures, by linearity and Tonelli's theorem."""
    same = same_integrals(left, right)
    detail = ("the sides differ when each integral is a sum over two points",) if same is False else ()
    return Evidence(
        "identity", what, outcome_of(same), formula=typeset(Eq(left, right, evaluate=False)), detail=detail
    )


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


def condition(family: Family, name: str) -> Evidence:
    """One hypothesis of the theorems, for one family."""
    answer = decide(family, name)
    truth = None if answer.verdict == "undecided" else bool(answer)
    return fact(f"{family.name}: {HYPOTHESES[name].says}", truth, answer.reason)


def meet(families: Sequence[Family], *theorems: str) -> Iterator[Evidence]:
    """For each theorem, that the families meet its hypotheses."""
    for theorem in theorems:
        names = [name for name, hypothesis in HYPOTHESES.items() if theorem in hypothesis.theorems]
        yield every(
            f"The hypotheses of Theorem {theorem} hold in {', '.join(family.name for family in families)}",
            (condition(family, name) for family in families for name in names),
        )
