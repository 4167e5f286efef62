"""Li (1981), Section 1.2: the compound problem, in which all n means are estimated at once."""

from sympy import Eq, Interval, Lt, oo

from symbolic.symbols import S, n, theta
from verify.claims.li1981.chapter1.model import phi_1
from verify.ledger.claim import claim
from verify.tactics.proof import Proof
from verify.tactics.risks import compound_risk, given_theta, stein

ANY_MEANS = {n: Interval(3, oo), theta: Interval(0, oo)}


@claim(
    "1.8",
    "From n = 3 on, the compound risk per component of James-Stein's rule is below 1 at every theta.",
    Lt(compound_risk(phi_1, n, theta), 1),
    ANY_MEANS,
    expect="reduced",
)
def compound_domination(p: Proof) -> None:
    p.use(stein(phi_1, -(n - 2) / S**2))
    p.chain(
        p.formula.lhs,
        ("=", 1 + given_theta(-((n - 2) ** 2) / S) / n, "By Stein's lemma"),
        ("<", 1, "That is the mean of something negative"),
    )


@claim(
    "1.8/inadmissible",
    "X itself has compound risk 1, so from n = 3 on it is inadmissible: James-Stein's rule has a smaller risk"
    " at every theta.",
    [Eq(compound_risk(0, n, theta), 1), Lt(compound_risk(phi_1, n, theta), compound_risk(0, n, theta))],
    ANY_MEANS,
    expect="reduced",
)
def inadmissibility(p: Proof) -> None:
    p.have(p.formula, "Each component has variance 1", by=compound_risk)
    p.have(p.formulas[1], "By (1.8)", by=compound_domination)
