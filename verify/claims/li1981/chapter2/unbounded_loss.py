"""Li (1981), Chapter II: asymptotic optimality under squared error and linear loss."""

from typing import Any

from sympy import Abs, Basic, Eq, Expr, Ge, Lambda

from symbolic.symbols import n, x
from verify.claims.li1981.chapter2.analysis import TERMS, between, constant_mean, i, shifted, size, summed
from verify.claims.li1981.chapter2.bounded_loss import G0, TRUE_W
from verify.claims.li1981.chapter2.excess_risk import (
    LINEAR,
    LINEAR_LOSS,
    SQUARED,
    H,
    Loss,
    Q,
    excess_is_regret,
    exchange,
    is_component,
    linear_regret,
    marginal_law,
    x1,
)
from verify.claims.li1981.chapter2.model import (
    B,
    Lambda_,
    Omega,
    P,
    X,
    Y,
    almost_surely,
    bounded,
    condition,
    condition_A_minus,
    continuous,
    f,
    given,
    h,
    in_Omega,
    law_on,
    marginal,
    mu,
    on,
    psi,
    s,
    tends,
    u,
    w,
    w0,
    y,
)
from verify.claims.li1981.chapter2.posterior_mean import (
    UNIFORMLY,
    cauchy_schwarz,
    error,
    error_of_rule,
    factors,
    phi,
    rule,
)
from verify.claims.li1981.chapter2.vanishing_means import has_one_law, vanishing_product, vanishing_sum
from verify.ledger.claim import Claim, claim
from verify.tactics.citing import hypothesis
from verify.tactics.language import (
    All,
    AlongIntegers,
    Finite,
    ForAll,
    Inside,
    IsProbability,
    Mean,
    Measure,
    NotNegative,
    Same,
)
from verify.tactics.lemmas import law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof

true_law, true_rule = marginal(h(x, w0)), rule(x, w0)
COMPONENT = is_component(G0, h(x, w0), true_rule, f, mu)

is_factorised = condition(
    "factorised",
    [rule(x, w), phi(i, x), psi(i, w), size, B, mu, Omega],
    All(
        on(mu, x, in_Omega(w, Eq(rule(x, w), factors))),
        on(TERMS, i, ForAll(x, Finite(phi(i, x)))),
        on(TERMS, i, bounded(psi(i, w), B, Omega)),
        on(TERMS, i, continuous(psi(i, w), Omega)),
    ),
    "The component Bayes rule d(x, w) has the form (2.12), with each psi_i continuous and at most B in size.",
)
FACTORISED = is_factorised(rule, phi, psi, size, B, mu, Omega)


def estimate(law: Basic) -> Mean:
    """The rule (2.11)."""
    return Mean(rule(x, w), w, law)


@claim(
    "2.14/bounded",
    "The mean of a function that is at most B in size misses its value at w0 by at most 2 B.",
    given(
        law_on(Lambda_, Omega),
        TRUE_W,
        bounded(psi, B, Omega),
        then=Abs(Mean(psi(w), w, Lambda_) - psi(w0)) <= 2 * B,
    ),
    expect="proved",
)
def error_is_bounded(p: Proof) -> None:
    with p.granting() as q:
        low, mean, high = (Mean(each, w, Lambda_) for each in (-B, psi(w), B))
        between(q, low, mean, high, "A mean lies between the bounds")


def _errors(q: Proof, law: Basic) -> None:
    """Inside a block for one i."""
    q.use(q.recall(is_factorised.body.args[2]).at(i))
    q.use(error_is_bounded.at(Lambda=law, psi=Lambda(w, psi(i, w))))


def _pointwise(id: str, chosen: Loss, name: str) -> Claim:
    terms = summed(chosen.sized(phi(i, x)) * chosen.sized(error(Lambda_)))
    regret = chosen.regret_of(estimate(Lambda_), true_rule)

    @claim(
        f"{id}/regret",
        f"Under {name}, the regret of the rule (2.11) at any observations is at most the sum in"
        f" ({id}), before"
        " its mean is taken.",
        given(
            *chosen.needs,
            FACTORISED,
            TRUE_W,
            law_on(Lambda_, Omega),
            Inside(x, mu),
            then=All(Finite(estimate(Lambda_)), regret >= 0, regret <= chosen.multiple * terms),
        ),
        expect="proved",
    )
    def regret_is_bounded(p: Proof) -> None:
        term = Lambda(i, phi(i, x) * error(Lambda_))
        with p.granting() as q:
            with q.showing(on(TERMS, i, Finite(term.expr)), i) as b:
                _errors(b, Lambda_)
            q.use(q.recall(is_factorised.body.args[0]).at(x))
            q.use(error_of_rule, "(2.13)")
            if chosen is SQUARED:
                q.use(cauchy_schwarz.at(f=term), "(2.15)")
            else:
                q.use(
                    q.use(linear_regret).at(estimate(Lambda_), true_rule), "Each cut costs at most the error"
                )
                q.use(law("absolute value", M=TERMS, f=term), "The triangle inequality")
            q.use(
                law(
                    "integrands agree",
                    M=TERMS,
                    f=Lambda(i, chosen.sized(term.expr)),
                    g=Lambda(i, terms.args[0]),
                )
            )

    return regret_is_bounded


squared_regret, absolute_regret = (
    _pointwise("2.16", SQUARED, "squared error"),
    _pointwise("2.17", LINEAR, "linear loss"),
)


def _at_one_past(q: Proof, chosen: Loss, law: Basic, laws: Basic) -> None:
    """The risk of the rule (2.11) for one past, where ``law`` is the posterior once x is seen too."""
    regret = chosen.regret_of(estimate(law), true_rule)
    terms = summed(chosen.sized(phi(i, x)) * chosen.sized(error(law)))
    with q.showing(on(mu, x, Finite(estimate(law)), regret >= 0, regret <= chosen.multiple * terms), x) as b:
        b.use(b.recall(laws).at(*law.args[1:]))
        b.use((squared_regret if chosen is SQUARED else absolute_regret).at(Lambda=law))
    parts = {"G": G0, "h": Lambda(x, h(x, w0)), "m": Lambda(x, true_rule), "t": Lambda(x, estimate(law))}
    q.use(excess_is_regret.at(**parts, **chosen.parts), "The excess risk is the mean regret")


def _prepare(q: Proof, chosen: Loss) -> None:
    q.use(marginal_law.at(h=Lambda(x, h(x, w0))))
    if chosen is LINEAR:
        q.use(linear_regret)


_symmetric = Measure("Lambdahat", y, x1, x)
SYMMETRIC = (
    "The past is the first observation x_1 and the rest y, whose law is Q, and x is X_n. The proof needs only"
    " that the posterior is a law on Omega, and symmetric in x_1 and x."
)


def _bound(id: str, says: str, chosen: Loss, **more: Any) -> Claim:
    def over_past(value: Expr) -> Mean:
        return Mean(Mean(value, x1, true_law), y, Q)

    envelope, missed = chosen.risk(true_rule), chosen.sized(error(_symmetric))
    excess = over_past(chosen.risk(estimate(_symmetric))) - envelope
    bound = summed(over_past(Mean(chosen.sized(phi(i, x1)) * missed, x, true_law)))
    laws = ForAll(y, ForAll(x1, ForAll(x, law_on(_symmetric, Omega))))
    swapped = Same(Mean(psi(i, w), w, _symmetric), Mean(psi(i, w), w, Measure("Lambdahat", y, x, x1)))
    symmetry = ForAll(i, ForAll(y, ForAll(x1, ForAll(x, swapped))))

    @claim(
        id,
        says,
        given(
            *chosen.needs,
            COMPONENT,
            FACTORISED,
            TRUE_W,
            IsProbability(Q),
            laws,
            symmetry,
            Finite(envelope),
            Finite(bound),
            then=All(excess >= 0, excess <= chosen.multiple * bound),
        ),
        expect="proved",
        **more,
    )
    def excess_is_bounded(p: Proof) -> None:
        regret = chosen.regret_of(estimate(_symmetric), true_rule)
        terms, mean_regret = summed(chosen.sized(phi(i, x)) * missed), Mean(regret, x, true_law)
        with p.granting() as q:
            _prepare(q, chosen)
            split = Same(chosen.risk(estimate(_symmetric)), envelope + mean_regret)
            each = All(split, on(true_law, x, regret >= 0, regret <= chosen.multiple * terms))
            with q.showing(ForAll(y, ForAll(x1, each)), y, x1, reason="For one past") as b:
                _at_one_past(b, chosen, _symmetric, laws)
            parts = {"Z": Lambda((i, x), chosen.sized(phi(i, x))), "E": Lambda((i, y, x1, x), missed)}
            averaged = exchange.at(H=true_law, C=chosen.multiple, W=Lambda((y, x1, x), regret), **parts)
            with q.showing(hypothesis(averaged, 2), i, y, x1, x) as c:
                c.use(c.recall(laws).at(y, x1, x))
                _errors(c, _symmetric)
                c.use(c.recall(symmetry).at(i, y, x1, x), "The posterior is symmetric")
            with q.showing(hypothesis(averaged, 3), y, x1, x) as c:
                c.use(b.result.at(y, x1, x))
            q.use(averaged, "Average, with X_1 in place of X_n")
            inner, outer = Mean(mean_regret, x1, true_law), over_past(mean_regret)
            with q.showing(ForAll(y, Same(Mean(split.args[0], x1, true_law), envelope + inner)), y) as b:
                b.use(
                    shifted.at(
                        mu=true_law, e=envelope, f=Lambda(x1, split.args[0]), g=Lambda(x1, mean_regret)
                    )
                )
            given_y = Lambda(y, Mean(split.args[0], x1, true_law))
            q.use(shifted.at(mu=Q, e=envelope, f=given_y, g=Lambda(y, inner)))
            q.have(Eq(excess, outer), "The envelope is a constant")

    return excess_is_bounded


squared_bound = _bound(
    "2.16",
    "Under squared error the excess risk at w0 is between 0 and p times the sum over i of the mean of "
    "phi_i(X_1)^2 (psi_hat_i - psi_i(w0))^2.",
    SQUARED,
    reading="partial",
    note=SYMMETRIC,
)

_updated = Measure("Lambdahat", n, y, x)
_along = Measure("Lambdahat", n, Y(n, s), X(n, s))
is_independent = condition(
    "independent",
    [H, X(n, s), Y(n, s), P, mu],
    All(
        IsProbability(P),
        ForAll(n, ForAll(s, All(Inside(X(n, s), mu), Finite(Y(n, s))))),
        ForAll(
            n,
            ForAll(
                u(y, x),
                given(
                    ForAll(y, ForAll(x, NotNegative(u(y, x)))),
                    then=Same(Mean(u(Y(n, s), X(n, s)), s, P), Mean(Mean(u(Y(n, s), x), x, H), s, P)),
                ),
            ),
        ),
    ),
    "Under P, each observation X(n, s) has the law H, and is independent of the past Y(n, s).",
    shown=1,
)
UPDATED = ForAll(n, ForAll(y, ForAll(x, law_on(_updated, Omega))))


def hypotheses_of(chosen: Loss) -> tuple[Basic, ...]:
    """What Theorem 2.2 or 2.3 asks of the family."""
    integrable = on(TERMS, i, Finite(Mean(chosen.sized(phi(i, x)), x, true_law)))
    return COMPONENT, FACTORISED, integrable, Finite(chosen.risk(true_rule))


def optimal(chosen: Loss) -> Basic:
    risk = chosen.risk(estimate(Measure("Lambdahat", n, Y(n, s), x)))
    return tends(Mean(risk, s, P), chosen.risk(true_rule))


OBSERVED = All(is_independent(true_law, X, Y, P, mu), UPDATED)
SEQUENCES = (
    "Here s is the sequence of observations and P its law at w0. The proof needs no more of the posterior,"
    " given the past y and the observation x, than that it is a law on Omega. It uses that the X_n have one"
    " law, where the thesis uses symmetry. If the envelope is infinite, so is every risk."
)


def _theorem(id: str, says: str, chosen: Loss, **more: Any) -> Claim:
    learnt = condition_A_minus(_along, P, w0, Omega)

    @claim(
        id,
        says,
        given(*chosen.needs, *hypotheses_of(chosen), TRUE_W, OBSERVED, learnt, then=optimal(chosen)),
        expect="reduced",
        **more,
    )
    def is_optimal(p: Proof) -> None:
        envelope, missed = chosen.risk(true_rule), chosen.sized(error(_along))
        regret = chosen.regret_of(estimate(_updated), true_rule)
        seen = regret.subs({y: Y(n, s)}).subs(x, X(n, s))
        with p.granting() as q:
            _prepare(q, chosen)
            independent = q.recall(is_independent.body.args[2].xreplace({H: true_law}))
            split = Same(chosen.risk(estimate(_updated)), envelope + Mean(regret, x, true_law))
            terms = summed(chosen.sized(phi(i, x)) * chosen.sized(error(_updated)))
            each = All(split, on(mu, x, regret >= 0, regret <= chosen.multiple * terms))
            with q.showing(ForAll(n, ForAll(y, each)), n, y, reason="For one past") as past:
                _at_one_past(past, chosen, _updated, UPDATED)
            nonnegative = ForAll(n, ForAll(y, ForAll(x, NotNegative(regret))))
            with q.showing(nonnegative, n, y, x) as b, b.suppose(Finite(regret)) as c:
                c.use(c.recall(Ge(regret, 0, evaluate=False)))
            overall = p.formula.args[1].lhs.args[0]
            with q.showing(ForAll(n, Same(overall, envelope + Mean(seen, s, P))), n, reason="Average") as b:
                sides = [side.subs(y, Y(n, s)) for side in (split.args[0], Mean(regret, x, true_law))]
                b.use(shifted.at(mu=P, e=envelope, f=Lambda(s, sides[0]), g=Lambda(s, sides[1])))
                b.use(independent.at(n, Lambda((y, x), regret)), "X_n is independent of the past")
            weight, most = chosen.sized(phi(i, x)), chosen.sized(2 * B)
            product = Mean(weight.subs(x, X(n, s)) * missed, s, P)
            with q.showing(
                on(TERMS, i, ForAll(n, Finite(product)), tends(product, 0)), i, reason="One term"
            ) as b:
                b.use(b.recall(is_factorised.body.args[2]).at(i))
                b.use(b.recall(is_factorised.body.args[3]).at(i))
                with b.showing(ForAll(n, ForAll(s, All(missed >= 0, missed <= most))), n, s) as c:
                    c.use(c.recall(UPDATED).at(n, Y(n, s), X(n, s)))
                    _errors(c, _along)
                b.use(b.recall(learnt).at(Lambda(w, psi(i, w)), B))
                converges = almost_surely(tends(Mean(psi(i, w), w, _along), psi(i, w0)))
                b.use(b.recall(ForAll(s, given(converges.args[0], then=tends(missed, 0)))))
                almost_everywhere(b, almost_surely(tends(missed, 0)), [converges], "By (A-)")
                one_law = has_one_law(true_law, X, P)
                with b.showing(one_law, n, u(x)) as c:
                    c.use(independent.at(n, Lambda((y, x), u(x))))
                    c.use(constant_mean.at(mu=P, f=Lambda(y, Mean(u(x), x, true_law))))
                parts = {"H": true_law, "Z": Lambda(x, weight), "E": Lambda((n, s), missed), "B": most}
                b.use(vanishing_product.at(**parts), "The phi_i(X_n) are uniformly integrable")
            total = summed(product.args[0])
            with q.showing(ForAll(n, ForAll(s, All(seen >= 0, seen <= chosen.multiple * total))), n, s) as b:
                b.use(past.result.at(n, Y(n, s), X(n, s)))
            parts = {"W": Lambda((n, s), seen), "F": Lambda((i, n, s), product.args[0]), "B": chosen.multiple}
            q.use(vanishing_sum.at(**parts), "So the mean regret tends to 0")
            sequences = {"f": Lambda(n, overall), "g": Lambda(n, envelope + Mean(seen, s, P))}
            q.use(law("limits agree", A=AlongIntegers(), d=1, **sequences))

    return is_optimal


theorem_2_2 = _theorem(
    "theorem-2.2",
    f"Under squared error, let (2.12) hold, where {UNIFORMLY}, with each phi_i square integrable and each "
    "psi_i bounded and continuous. Then the rule (2.11) is asymptotically optimal at each w0 where (A-) "
    "holds and the envelope is finite.",
    SQUARED,
    note=SEQUENCES,
    main="Theorem 2.2, squared error",
)

linear_bound = _bound(
    "2.17",
    "Under linear loss with k actions, the excess risk at w0 is between 0 and k - 1 times the sum over i "
    "of the mean of |phi_i(X_1) (psi_hat_i - psi_i(w0))|.",
    LINEAR,
    reading="reconstructed",
    note=f"{LINEAR_LOSS} {SYMMETRIC}",
)

theorem_2_3 = _theorem(
    "theorem-2.3",
    f"Under linear loss, let (2.12) hold, where {UNIFORMLY}, with each phi_i integrable and each psi_i "
    "bounded and continuous. Then the rule (2.2) is asymptotically optimal at each w0 where (A-)"
    " holds and the"
    " envelope is finite.",
    LINEAR,
    note=f"{LINEAR_LOSS} {SEQUENCES}",
    main="Theorem 2.3, linear loss",
)
