"""Li (1981), Examples 2.1 to 2.4: how fast the rule learns."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from sympy import Expr, Rational, Symbol, oo

from symbolic.examples import a, alpha0
from verify.claims.li1981.chapter2.example_families import HALF, Example, example_of
from verify.claims.li1981.chapter2.model import w0
from verify.estimators.learning import learning
from verify.ledger.claim import Claim, Statement, Twin, claim
from verify.ledger.evidence import Evidence, Exhibit, chart, outcome_of
from verify.ledger.exact import describe

SIZES = tuple(2**power for power in range(2, 9))


def _convergence(example: Example, constants: Mapping[Symbol, Expr], truth: Expr, threshold: Expr) -> Claim:
    """At these constants and this w0, with the ``threshold`` of the two decision problems."""
    family, radius = example.family, truth / 5
    hyperprior = "w - a is the odds of a uniform variable" if family.omega.end == oo else "Lambda is uniform"
    setting = describe({**constants, w0: truth})

    @claim(
        f"{example.id}/learning",
        f"With {setting}, the excess risk under each of the three losses and the mean posterior mass "
        f"further than {radius} from w0 all fall at each doubling of n from 32 to 256.",
        expect="checked",
        rests_on=example.id,
        given={"sizes": SIZES, "from": 32},
        note=f"Here {hyperprior}. The linear and the 0-1 loss are for deciding whether theta exceeds "
        f"{threshold}. Quadrature in double precision illustrates the limits, and cannot prove them.",
        twin=Twin("They fall at each doubling from n = 2 to 8.", given={"sizes": (2, 4, 8), "from": 2}),
    )
    def checks(s: Statement) -> Iterator[Evidence | Exhibit]:
        sizes = s["sizes"]
        found = learning(family, constants, float(truth), float(radius), float(threshold), sizes)
        risks = {"squared error": found.squared, "linear loss": found.linear, "0-1 loss": found.zero_one}
        for name, curve in (risks | {"posterior mass": found.outside}).items():
            late = curve[sizes.index(s["from"]) :]
            falls = all(0 <= after < before for before, after in pairwise(late))
            yield Evidence(
                "sample",
                f"The {name} falls",
                outcome_of(falls),
                detail=(", ".join(f"{v:.2g}" for v in late),),
            )
        curves = {name: (sizes, curve) for name, curve in risks.items()}
        title, note = f"{example.heading}: the excess risk as n grows", f"With {setting}; {hyperprior}."
        yield chart(title, "n", "excess risk", curves, log_x=True, log_y=True, note=note)
        outside = {f"|w - w0| > {radius}": (sizes, found.outside)}
        title = f"{example.heading}: the posterior of w concentrates at w0"
        yield chart(title, "n", "mean posterior mass", outside, log_x=True, log_y=True, note=note)

    return checks


curves = [
    _convergence(example_of("example-2.1"), {}, HALF, HALF),
    _convergence(example_of("example-2.2"), {alpha0: Rational(2)}, HALF, Rational(11, 5)),
    _convergence(example_of("example-2.3"), {alpha0: Rational(2)}, HALF, Rational(14, 25)),
    _convergence(example_of("example-2.4"), {a: Rational(1)}, Rational(2), Rational(1)),
]
