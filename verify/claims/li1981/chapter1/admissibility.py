"""Li (1981), Remark 1.2: the Bayes rule is unique almost everywhere, and so admissible."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import gammainc, softmax
from sympy import Abs, Eq, Expr, Function, Implies, Lambda, Le, Max, Not, Symbol, exp

from symbolic.symbols import n, w, x
from verify.claims.li1981.chapter1.bayes_rules import (
    BAYES,
    RULE,
    THROUGH_T,
    bayes_risk,
    bayes_rule,
    error_of,
    everywhere,
    finite_risk,
    jointly,
    posterior_first,
    risk_given_w,
    risk_of,
    uniqueness,
)
from verify.claims.li1981.chapter1.model import UNIT, Lambda_, T, over_sample, overall_risk, squares
from verify.claims.li1981.chapter1.posterior import (
    PRIOR,
    RATIO,
    SIZES,
    TOTAL,
    finite_integrals,
    likelihood_ratio,
    over_prior,
    under_w_1,
    weight,
)
from verify.claims.li1981.chapter1.sampling import SAMPLES, past_is_a_law
from verify.ledger.claim import Statement, claim
from verify.ledger.evidence import Evidence, Exhibit, outcome_of, table
from verify.reference.dominating_search import PRECISIONS, Array, best_saving
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    Beta,
    Finite,
    ForAll,
    Lebesgue,
    Mean,
    Measure,
    Normal,
    NotNegative,
    Same,
)
from verify.tactics.lemmas import law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof

f, g, h, F, G, H = map(Function, "fghFGH")
M = Measure("M")
v = Symbol("v", positive=True)
GAP = (RULE - BAYES) ** 2


@claim(
    "1.25/null",
    "If a nonnegative function has integral 0, then two functions that agree wherever it is 0 have the same"
    " integral.",
    Implies(
        All(
            ForAll(x, NotNegative(f(x))),
            Eq(Mean(f(x), x, M), 0),
            ForAll(x, Implies(Eq(f(x), 0), Same(g(x), h(x)))),
        ),
        Same(Mean(g(x), x, M), Mean(h(x), x, M)),
    ),
    expect="proved",
    examples=[{f(x): Lambda(x, Max(x, 0)), g(x): Lambda(x, x), h(x): Lambda(x, -Abs(x)), M: Lebesgue(-1, 0)}],
)
def null_function(p: Proof) -> None:
    vanishes = AlmostEverywhere(Eq(0, f(x), evaluate=False), x, M)
    with p.showing(p.formula) as q:
        q.use(law("linearity", 0, M=M, g=Lambda(x, 0)))
        q.use(law("strict order", M=M, f=Lambda(x, 0), g=Lambda(x, f(x))))
        q.have(vanishes, "Or its integral would be positive")
        almost_everywhere(q, AlmostEverywhere(Same(g(x), h(x)), x, M), [vanishes], "So the two agree")
        q.use(law("integrands agree almost everywhere", M=M, f=Lambda(x, g(x)), g=Lambda(x, h(x))))


@claim(
    "1.25/negligible",
    "The same holds of functions of the observations.",
    Implies(
        All(
            everywhere(NotNegative(F(x, T))),
            Eq(under_w_1(F(x, T)), 0),
            everywhere(Implies(Eq(F(x, T), 0), Same(G(x, T), H(x, T)))),
        ),
        Same(under_w_1(G(x, T)), under_w_1(H(x, T))),
    ),
    SIZES,
    expect="proved",
    examples=[
        {
            F(x, T): Lambda((x, T), 0),
            G(x, T): Lambda((x, T), x**2 + T),
            H(x, T): Lambda((x, T), (x + 1) ** 2 - 2 * x - 1 + T),
        }
    ],
)
def negligible(p: Proof) -> None:
    parts = {"f": F(x, T), "g": G(x, T), "h": H(x, T)}
    inner = {name: Mean(part, x, Normal(0, 1)) for name, part in parts.items()}
    with p.showing(p.formula) as q:
        with q.fix(T, given=Eq(inner["f"], 0)) as r:
            in_x = {name: Lambda(x, part) for name, part in parts.items()}
            r.use(null_function.at(M=Normal(0, 1), **in_x), "For the last observation")
        in_T = {name: Lambda(T, part) for name, part in inner.items()}
        q.use(null_function.at(M=squares(n - 1, 1), **in_T), "And then for the past")


@claim(
    "1.25/equivalent",
    "The laws of the observations at all w have the same null sets: a nonnegative function with mean 0 at one"
    " value v has mean 0 at any other.",
    Implies(
        All(everywhere(NotNegative(F(x, T))), Eq(over_sample(F(x, T)).subs(w, v), 0)),
        Eq(over_sample(F(x, T)), 0),
    ),
    {v: UNIT, **SAMPLES},
    expect="proved",
)
def equivalent_marginals(p: Proof) -> None:
    here, there = F(x, T) * RATIO, F(x, T) * RATIO.subs(w, v)
    p.use(past_is_a_law.at(w=1))
    with p.showing(p.formula) as q:
        q.use(likelihood_ratio.at(w=v), "At v")
        q.use(likelihood_ratio, "At w")
        parts = {"F": there, "G": here, "H": 0}
        q.use(negligible.at(**{name: Lambda((x, T), part) for name, part in parts.items()}), "L is positive")
        q.have(Eq(under_w_1(0), 0))


@claim(
    "1.25/almost-everywhere",
    "A rule whose Bayes risk is no larger than the Bayes rule's equals it almost everywhere.",
    Implies(All(PRIOR, Le(risk_of(RULE), risk_of(BAYES))), Eq(under_w_1(GAP), 0)),
    SIZES,
    expect="proved",
)
def unique_almost_everywhere(p: Proof) -> None:
    weighted = over_prior(GAP * RATIO)
    p.use(past_is_a_law.at(w=1))
    with p.showing(p.formula) as q:
        q.have(everywhere(NotNegative(weighted)))
        q.have(NotNegative(jointly(GAP)))
        q.have(Eq(jointly(GAP), 0), "The two risks differ by this mean square", by=uniqueness)
        q.use(posterior_first.at(K=Lambda((x, T, w), GAP)), "Given the observations")
        vanishes = everywhere(Implies(Eq(weighted, 0), Same(GAP, 0)))
        with q.showing(vanishes, x, T, reason="The likelihood is positive") as r:
            with r.suppose(Not(Finite(GAP))) as s:
                s.use(law("undefined integrand", M=Lambda_, f=Lambda(w, GAP * RATIO)))
            r.have(Finite(GAP))
            r.use(finite_integrals.at(a=n / 2, S=TOTAL))
            r.have(Eq(weighted, GAP * exp(TOTAL / 2) * over_prior(weight(n / 2, TOTAL))))
        parts = {"F": weighted, "G": GAP, "H": 0}
        q.use(negligible.at(**{name: Lambda((x, T), part) for name, part in parts.items()}))
        q.have(Eq(under_w_1(0), 0))


def at_every_w(statement: Expr) -> ForAll:
    return ForAll(w, Implies(w <= 1, statement))


def _searches(s: Statement) -> Iterator[Evidence | Exhibit]:
    """Look for a candidate that beats a Bayes rule; and, as a control, one that beats two other rules."""

    def under_beta(size: int, shape: float) -> Callable[[Array], Array]:
        a = size / 2 + shape
        return lambda S: 2 * a / S * gammainc(a + 1, S / 2) / gammainc(a, S / 2)

    def under_atoms(size: int) -> Callable[[Array], Array]:
        atoms = PRECISIONS[[20, 40, -1], None]
        return lambda S: (atoms * softmax(size / 2 * np.log(atoms) - atoms * S / 2, axis=0)).sum(axis=0)

    def savings(size: int) -> list[tuple[str, int, float]]:
        uniform = under_beta(size, 1)
        rules: dict[str, Callable[[Array], Array]] = {
            "Bayes, Beta(1/2, 1)": under_beta(size, 0.5),
            "Bayes, uniform": uniform,
            "Bayes, three atoms": under_atoms(size),
            "Uniform, with a ripple": lambda S: uniform(S) * (1 + np.sin(4 * np.log(S)) / 10),
            "James-Stein": lambda S: (size - 2) / S,
        }
        return [(name, size, best_saving(factor, size)) for name, factor in rules.items()]

    rows = savings(4) + savings(20)
    bayes, others = ([row[2] for row in rows if row[0].startswith("Bayes") is kind] for kind in (True, False))
    for what, passed in (
        (
            "A numerical search finds no candidate that beats a Bayes rule",
            all(saved < 1e-5 for saved in bayes),
        ),
        ("The same search beats two rules that are not Bayes", all(saved > 1e-2 for saved in others)),
    ):
        yield Evidence("sample", what, outcome_of(passed))
    yield table(
        "The most that a candidate saves, with no loss at any w",
        ["Rule", "n", "Share of the excess risk saved"],
        [(name, size, f"{abs(saved):.3%}") for name, size, saved in rows],
        note=f"A candidate adds a broken line in log S to the shrinking factor. The risks are compared at"
        f" {len(PRECISIONS)} values of w from 0.001 to 1, in floating point, and the saving is their"
        " average.",
    )


_RISKS = overall_risk(RULE, n, w), overall_risk(BAYES, n, w)


@claim(
    "remark-1.2",
    "Under every prior the Bayes rule is admissible on (0, 1]: a rule in X_n and T, the sum of the earlier"
    " squares, whose risk is nowhere larger has the same risk at every w.",
    Implies(All(PRIOR, at_every_w(Le(*_RISKS))), at_every_w(Eq(*_RISKS))),
    SIZES,
    expect="proved",
    note=f"This is admissibility in empirical Bayes risk, and says nothing of compound risk. {THROUGH_T}",
    evidence=_searches,
    examples=[{Lambda_: Beta(1, 1), RULE: Lambda((x, T), bayes_rule(x, T, Beta(1, 1), 2))}],
    main="Remark 1.2, admissibility",
)
def admissible(p: Proof) -> None:
    with p.showing(p.formula) as q:
        q.use(finite_risk, "The Bayes risk of the Bayes rule is finite")
        for rule, risk in zip((RULE, BAYES), _RISKS, strict=True):
            q.have(Same(risk_of(rule), over_prior(risk)), "By definition", by=bayes_risk)
        with q.fix(w, given=w <= 1) as r:
            r.use(risk_given_w)
            r.have(NotNegative(over_sample(error_of(RULE))))
            r.have(Le(0, _RISKS[0]), "By (1.23), at one w")
        q.have(Le(over_prior(_RISKS[0]), over_prior(_RISKS[1])), "Average over the prior")
        q.use(unique_almost_everywhere, "So the two rules agree almost everywhere")
        with q.showing(p.formula.args[1], w) as r:
            parts = {"F": GAP, "G": error_of(RULE) * RATIO, "H": error_of(BAYES) * RATIO}
            r.use(negligible.at(**{name: Lambda((x, T), part) for name, part in parts.items()}))
            for rule in (RULE, BAYES):
                r.use(risk_given_w.at(t=Lambda((x, T), rule)))
                r.use(likelihood_ratio.at(F=Lambda((x, T), error_of(rule))))
            r.have(Eq(*_RISKS), "So their losses do too")
