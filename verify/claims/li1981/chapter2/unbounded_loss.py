"""Li (1981), Chapter II: squared error and linear loss."""

from collections.abc import Iterator
from itertools import product

from hypothesis import strategies as st
from sympy import Eq, Expr, Function, Interval, Le, Rational, S, Sum, Symbol, oo, symbols

from symbolic.algebra.domains import Domain
from symbolic.families.examples import EXAMPLES
from symbolic.integration.iterated import Over
from symbolic.symbols import theta, w, x
from verify.claims.li1981.chapter1.notation import NONNEGATIVE, POSITIVE, REAL
from verify.claims.li1981.chapter2.coin_counterexample import COINS, limiting_excess
from verify.claims.li1981.chapter2.notation import (
    DOMINATED_CONVERGENCE,
    MEASURES,
    equal_integrals,
    in_finite_models,
    likelihood,
    meet,
    posterior,
    w0,
)
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, cite, cross_check, derived, settles
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity
from verify.ledger.sampled import for_all
from verify.reference.finite_models import FiniteModel

f, h, rule, phi, psi = (Function(name) for name in ("f", "h", "d", "phi", "psi"))
p, i = symbols("p i", integer=True, positive=True)
joint = h(x, w) * likelihood
updated = joint / Over(joint, w)
"""The density of Lambda_(n+1), which knows X_n = x as well."""

ALL = tuple(EXAMPLES.values())
UNIFORMLY = "p, the phi_i and the psi_i do not depend on w"


@claim(
    "2.10",
    "Under squared error the Bayes rule is the posterior mean, wherever the posterior has a second moment.",
    Eq(Quantity("d_G(x)"), Over(theta * f(x, theta), theta) / Over(f(x, theta), theta), evaluate=False),
    reading="partial",
    note="Here d(theta) stands for dG(theta).",
    expect="argued",
    twin=Twin("The same without the denominator.", swap={Over(f(x, theta), theta): S.One}),
)
def posterior_mean(s: Statement) -> Iterator[Evidence]:
    action, mean, mass = Symbol("a", real=True), s.formula.rhs, Over(f(x, theta), theta)
    loss = Over((theta**2 - 2 * theta * action + action**2) * f(x, theta), theta)
    least = Over(theta**2 * f(x, theta), theta) - 2 * mean * Over(theta * f(x, theta), theta) + mean**2 * mass
    yield equal_integrals(
        "Any other action a costs more, by a square", loss - least, (action - mean) ** 2 * mass
    )


@claim(
    "2.11",
    "Under squared error the rule (2.2) is the mean of d_w(X_n) under Lambda_(n+1), the posterior given "
    "all n observations, wherever that mean exists.",
    Eq(
        Over(rule(x, w) * h(x, w) * posterior, w) / Over(h(x, w) * posterior, w),
        Over(rule(x, w) * updated, w),
        evaluate=False,
    ),
    rests_on=("2.2", "2.10"),
    note="The left side is (2.10) for the mixture: against G_w, its numerator is d_w h and its denominator "
    "h. " + MEASURES,
    expect="argued",
    twin=Twin("The same with Lambda_n.", swap={rule(x, w) * updated: rule(x, w) * posterior}),
)
def averaged_rule(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals("The density of the past cancels", *s.formula.args)

    def agrees(model: FiniteModel) -> bool:
        return all(
            model.posterior_mean(model.mixture((first, second)), last)
            == sum(
                weight * model.posterior_mean(prior, last)
                for weight, prior in zip(model.posterior((first, second, last)), model.priors, strict=True)
            )
            for first, second, last in product((0, 1), repeat=3)
        )

    yield in_finite_models("(2.10) for the mixture against (2.11)", agrees)


factorised = definition(
    "2.12",
    f"The hypothesis that the component Bayes rule is a finite sum of products, in which {UNIFORMLY}.",
    Eq(rule(x, w), Sum(phi(i, x) * psi(i, w), (i, 1, p))),
    reading="partial",
)


@claim(
    "2.13",
    "The rule (2.11) misses d_w0(X_n) by the sum over i of phi_i(X_n) times the error in the posterior "
    "mean of psi_i.",
    Eq(
        Over(phi(i, x) * psi(i, w) * updated, w) - phi(i, x) * psi(i, w0),
        phi(i, x) * (Over(psi(i, w) * updated, w) - psi(i, w0)),
        evaluate=False,
    ),
    reading="partial",
    rests_on=("2.11", "2.12"),
    note="The formula is one term of the sum. " + MEASURES,
    expect="argued",
    twin=Twin(
        "The same with the mean of psi_i under Lambda_n.", swap={psi(i, w) * updated: psi(i, w) * posterior}
    ),
)
def error_of_rule(s: Statement) -> Iterator[Evidence]:
    yield equal_integrals("phi_i(X_n) is free of w", *s.formula.args)


estimated = definition(
    "2.14",
    "psi_hat_i is the mean of psi_i(w) under Lambda_(n+1).",
    Eq(Quantity("psi_hat_i", r"\hat\psi_i"), Over(psi(i, w) * updated, w), evaluate=False),
    note=MEASURES,
)

total, squares = Quantity("sum e_i", r"\left(\sum e_i\right)"), Quantity("sum e_i^2", r"\sum e_i^2")


@claim(
    "2.15",
    "The square of the error (2.13) is at most p times the sum of the squares of its p terms e_i.",
    Le(total**2, p * squares),
    reading="partial",
    rests_on="2.13",
    expect="argued",
    twin=Twin("The same with (p + 1)/2.", swap={p: (p + 1) / 2}),
)
def cauchy_schwarz(s: Statement) -> Iterator[Evidence]:
    constant, e = s.formula.rhs.subs(squares, 1), Symbol("e", real=True)
    slack = Symbol("slack", nonnegative=True)
    yield holds("One term", e**2, "<=", constant.subs(p, 1) * e**2)
    yield holds(
        "From p terms to p + 1",
        (total + e) ** 2 + constant.subs(p, p + 1) * slack,
        "<=",
        constant.subs(p, p + 1) * (total**2 / constant + slack + e**2),
        Domain({p: Interval(1, oo)}),
    )
    yield cross_check(
        for_all(
            "For random terms",
            lambda terms: sum(terms) ** 2 <= constant.subs(p, len(terms)) * sum(e * e for e in terms),
            Domain(),
            examples=15,
            terms=st.lists(st.integers(-99, 99), min_size=1),
        )
    )


def _exchanged(with_last: bool) -> Evidence:
    """A mean of phi(X_n) times a function of psi_hat is the same with X_1 in place of X_n."""
    first, last = symbols("x_1 x_n", real=True)

    def mean(of: Symbol, rest: Symbol) -> Expr:
        # Rename the variables of integration so that the one under phi is x.
        sample = h(first, w) * likelihood * (h(last, w) if with_last else 1)
        error = Over(psi(w) * sample, w) / Over(sample, w) - psi(w0)
        integrand = phi(of) * error * h(first, w0) * h(last, w0) * likelihood.subs(w, w0)
        return integrand.xreplace({of: x, rest: Symbol("u", real=True)})

    return equal_integrals(
        "psi_hat and the joint density are symmetric, so X_1 and X_n can change names (y is the rest of "
        "the past)",
        mean(last, first),
        mean(first, last),
    )


@claim(
    "2.16",
    "Under squared error the excess risk at w0 is between 0 and p times the sum over i of the mean of "
    "phi_i(X_1)^2 (psi_hat_i - psi_i(w0))^2.",
    reading="partial",
    expect="argued",
    rests_on=("1.4", "2.10", "2.15"),
    given={"with_last": True},
    twin=Twin("The same with psi_hat_i taken from the first n - 1 observations.", given={"with_last": False}),
)
def squared_bound(s: Statement) -> Iterator[Evidence]:
    t, d, second = symbols("t d m_2", real=True)
    loss = second - 2 * t * d + t**2
    yield identity(
        "Given the data, theta has the mean d = d_w0(X_n), so an estimate t has the excess loss",
        loss - loss.subs(t, d),
        (t - d) ** 2,
    )
    yield _exchanged(s["with_last"])


def _dominated(power: int, bounded: bool) -> Iterator[Evidence]:
    top, size = Symbol("M", positive=True), Symbol("phi", nonnegative=True)
    hat, true = symbols("psi_hat psi_0", real=True)
    values = Domain({top: POSITIVE, hat: Interval(-top, top) if bounded else REAL, true: Interval(-top, top)})
    yield holds(
        f"If |psi| <= M, each integrand is at most (2 M |phi(X_1)|)^{power}, which is integrable and free "
        "of n",
        size**2 * (hat - true) ** 2,
        "<=",
        (2 * top * size) ** 2,
        values,
    )
    yield cite(DOMINATED_CONVERGENCE)


@claim(
    "theorem-2.2",
    f"Under squared error, let (2.12) hold, where {UNIFORMLY}, with each phi_i square integrable and each "
    "psi_i bounded and continuous. Then the rule (2.11) is asymptotically optimal at each w0 where (A-) "
    "holds. All four examples have such rules.",
    rests_on="2.16",
    expect="argued",
    given={"bounded": True},
    main="Theorem 2.2, squared error",
    twin=Twin("The same for psi_i that are not bounded.", given={"bounded": False}),
)
def theorem_2_2(s: Statement) -> Iterator[Evidence]:
    yield from _dominated(2, s["bounded"])
    yield from meet(ALL, "2.2")


@claim(
    "theorem-2.2/quantifier",
    "Theorem 2.2 needs one factorisation (2.12) for all w. If p, the phi_i and the psi_i could change with "
    "w, then phi = d_w and psi = 1 would serve for some coins for which the rule (2.11) is not optimal.",
    rests_on=("1.4", "2.11", "theorem-2.4"),
    expect="argued",
    given={"width": 1},
    note="This is no erratum: the order of the theorem's words allows either reading, and its notation and "
    "proof use the right one. The coins: " + COINS,
    twin=Twin("The rule still fails at w = 1/2 once G_(1/2) is a point mass too.", given={"width": 0}),
)
def one_factorisation(s: Statement) -> Iterator[Evidence]:
    remaining = yield from limiting_excess(s["width"])
    yield settles(holds("The excess risk has a limit above 0", remaining, ">", 0))


LINEAR_LOSS = (
    "The thesis cites the loss and does not define it. It is reconstructed as L(theta, j + 1) - L(theta, "
    "j) = c_j - theta, for increasing cuts c_1 to c_(k-1); another slope multiplies the bound."
)


@claim(
    "2.17",
    "Under linear loss with k actions, the excess risk at w0 is between 0 and k - 1 times the sum over i "
    "of the mean of |phi_i(X_1) (psi_hat_i - psi_i(w0))|.",
    reading="reconstructed",
    rests_on="2.13",
    given={"multiple": 1},
    note=LINEAR_LOSS,
    expect="argued",
    twin=Twin("The same with (k - 1)/2.", given={"multiple": Rational(1, 2)}),
)
def linear_bound(s: Statement) -> Iterator[Evidence]:
    d, cut, error = symbols("d c e", real=True)
    yield derived(
        "The loss adds c - theta for each of the k - 1 cuts c that the action passes, so a Bayes rule "
        "passes just those cuts that its posterior mean exceeds"
    )
    for side, way in ((1, "above"), (-1, "below")):
        between = Interval(d, d + error) if side > 0 else Interval(d - error, d)
        yield holds(
            f"A cut c costs only if it parts the true mean d from the estimate, e {way} it. Then it costs",
            side * (cut - d),
            "<=",
            s["multiple"] * error,
            Domain({d: REAL, error: NONNEGATIVE, cut: between}),
        )
    u, v = symbols("u v", nonnegative=True)
    yield holds("Terms of opposite sign in (2.13) only lessen its size", (u - v) ** 2, "<=", (u + v) ** 2)
    yield _exchanged(True)

    def is_bounded(cuts: list[int], mean: int, estimate: int) -> bool:
        def losses(at: int) -> list[int]:
            return [sum(c - at for c in sorted(cuts)[:action]) for action in range(len(cuts) + 1)]

        chosen = losses(estimate).index(min(losses(estimate)))
        return losses(mean)[chosen] - min(losses(mean)) <= len(cuts) * abs(estimate - mean)

    numbers = st.integers(-30, 30)
    yield cross_check(
        for_all(
            "The regret of the best action for the estimate, with random cuts",
            is_bounded,
            Domain(),
            cuts=st.lists(numbers, min_size=1, max_size=8),
            mean=numbers,
            estimate=numbers,
        )
    )


@claim(
    "theorem-2.3",
    f"Under linear loss, let (2.12) hold, where {UNIFORMLY}, with each phi_i integrable and each psi_i "
    "bounded and continuous. Then the rule (2.2) is asymptotically optimal at each w0 where (A-) holds. "
    "All four examples have such rules.",
    rests_on="2.17",
    expect="argued",
    given={"bounded": True},
    note=LINEAR_LOSS,
    main="Theorem 2.3, linear loss",
    twin=Twin("The same for psi_i that are not bounded.", given={"bounded": False}),
)
def theorem_2_3(s: Statement) -> Iterator[Evidence]:
    yield from _dominated(1, s["bounded"])
    yield from meet(ALL, "2.3")
