"""Li (1981), Chapter II: Theorem 2.4 when Omega has a gap."""

from collections.abc import Iterator

from sympy import Interval, Rational, Symbol, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.families import laws
from symbolic.families.family import Family
from symbolic.symbols import n, theta, x
from verify.certify.families.hypotheses import HYPOTHESES
from verify.claims.li1981.chapter2.cross_checks import decision
from verify.kernel.theorems import THEOREMS
from verify.ledger.claim import Finding, Statement, Twin, claim
from verify.ledger.evidence import Evidence, Theorem, cite, derived, every, settles
from verify.ledger.exact import fact, holds, identity


def _cited(name: str) -> Evidence:
    return cite(Theorem(name, THEOREMS[name].says))


def _chebyshev() -> Evidence:
    p, gap = symbols("p delta", positive=True)
    return holds(
        "Distinct marginals differ by some delta on some set. By Chebyshev's inequality a test on that set's "
        "frequency errs with a chance that tends to 0",
        p * (1 - p) / n / (gap / 2) ** 2,
        "<=",
        1 / (n * gap**2),
        Domain({p: Interval.Lopen(0, 1)}),
    )


HALF, mu = Rational(1, 2), Symbol("mu", positive=True)
LOCATION = Family("location", laws.normal(theta, 1), laws.normal(mu, 1), Interval.open(0, 2), w=mu)


@claim(
    "theorem-2.4/gap",
    "As printed: the hypotheses of Theorem 2.4 give (A) when Omega is any set of reals, as (1.5) allows.",
    expect="refuted",
    given={"gap": 1},
    finding=Finding(
        "theorem-2.4",
        "author",
        "The proof tests w0 against a point of Omega just below it, and there may be none. No example"
        " is affected.",
        place="Li (1981), page 25, Theorem 2.4, with Omega as in (1.5)",
        cause="Theorem 2.4 lets Omega be any set of reals, and fails if it has a gap.",
        harms=("theorem-2.4",),
    ),
    note="The counterexample: X is N(theta, 1), and G_w is N(mu, 1), where mu = w on (0, 1) and mu = w - 1 "
    "on [2, 3). Lambda is uniform on these two pieces, w0 = 2, and V is the part of Omega within 1/2 of w0.",
    twin=Twin(
        "With the gap closed, so that mu = w on (0, 2), the mass outside V at w0 = 1 tends to 0.",
        given={"gap": 0},
    ),
)
def any_omega(s: Statement) -> Iterator[Evidence]:
    gap, density = s["gap"], LOCATION.marginal
    needed = [name for name, hypothesis in HYPOTHESES.items() if "2.4" in hypothesis.theorems]
    yield every("The hypotheses of Theorem 2.4 hold in mu", (decision(LOCATION, name) for name in needed))
    yield derived(
        "mu is continuous and strictly increasing on Omega, so the hypotheses hold in w as they do in mu"
    )
    outside = (Interval.open(0, 1) - Interval.open(1 + gap - HALF, oo)) | Interval.Ropen(1 + HALF, 2)
    yield derived(
        "In terms of mu, Lambda is uniform on (0, 2) and the truth is 1. The complement of V runs "
        + " and ".join(f"from {part.start} to {part.end}" for part in outside.args)
    )
    if outside.closure.contains(1):
        yield identity(
            "Reflecting x and mu about 1 keeps the likelihood, and so the truth, and Lambda too",
            density.xreplace({x: 2 - x, mu: 2 - mu}),
            density,
            LOCATION.domain,
        )
        yield fact(
            "It exchanges (0, 1), which lies outside V, with (1, 2)", Interval.open(0, 1).is_subset(outside)
        )
        yield _cited("Dominated convergence")
        least = HALF
    else:
        yield _chebyshev()
        yield _cited("The Neyman-Pearson lemma under a monotone likelihood ratio")
        yield _cited("Schwartz's theorem")
        least = Rational(0)
    detail = f"it is at least {least} for every n" if least else "by Schwartz's theorem"
    yield settles(fact("The mean posterior mass outside V tends to 0", least == 0, detail))
