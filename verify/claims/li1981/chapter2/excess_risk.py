"""Li (1981), Chapter II: the excess risk under squared error and linear loss."""

from typing import Any, NamedTuple

from sympy import Abs, Basic, Eq, Expr, Function, Lambda, Max, Piecewise, Symbol, symbols

from symbolic.symbols import theta, x
from verify.claims.li1981.chapter2.analysis import (
    TERMS,
    between,
    count_of_terms,
    finite_sum,
    i,
    monotone,
    size,
    summed,
)
from verify.claims.li1981.chapter2.bounded_loss import G0
from verify.claims.li1981.chapter2.model import (
    G,
    condition,
    f,
    given,
    h,
    indicator,
    marginal,
    mu,
    on,
    risk_of,
    t,
    weighted,
    y,
)
from verify.claims.li1981.chapter2.posterior_mean import affine_change
from verify.ledger.claim import claim
from verify.tactics.language import (
    All,
    Counting,
    Finite,
    ForAll,
    IsProbability,
    Lebesgue,
    Mean,
    Measure,
    NotNegative,
    Same,
)
from verify.tactics.lemmas import Lemma, law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

loss, regret, slope, cut, Z, W, E, m = map(Function, ["loss", "regret", "slope", "c", "Z", "W", "E", "m"])
x1, action, truth, factor = symbols("x_1 a b C", real=True)
H, Q = Measure("H"), Measure("Q")
actions = Symbol("k", integer=True, positive=True)

is_component = condition(
    "component",
    [G, h(x), m(x), f(x, theta), mu],
    All(
        on(
            mu,
            x,
            h(x) >= 0,
            Eq(Mean(f(x, theta), theta, G), h(x)),
            Eq(Mean(theta * f(x, theta), theta, G), m(x) * h(x)),
        ),
        on(mu, x, on(G, theta, f(x, theta) >= 0)),
        Eq(Mean(h(x), x, mu), 1),
    ),
    "X has the density f(x, theta) against mu. Under the prior G its marginal density is h(x), and"
    " the posterior"
    " mean of theta is m(x).",
    shown=3,
)
component_risk = define(
    "Risk_f",
    [t(x), G, loss(theta, action), f(x, theta), mu],
    risk_of(loss(theta, t(x)), f(x, theta), mu, G),
    tex="R",
    implicit=[f(x, theta), mu],
    says="The risk (1.1) against G of the rule that acts on the estimate t(x), for a loss in theta and the"
    " estimate a.",
)
_changes = loss(theta, truth) + regret(action, truth) + slope(action, truth) * (theta - truth)
is_affine = condition(
    "affine",
    [loss(theta, action), regret(action, truth), slope(action, truth)],
    All(
        ForAll(theta, ForAll(action, loss(theta, action) >= 0)),
        ForAll(action, ForAll(truth, All(regret(action, truth) >= 0, Finite(slope(action, truth))))),
        ForAll(action, ForAll(truth, ForAll(theta, Eq(loss(theta, action), _changes)))),
    ),
    "To act on the estimate a, and not on b, changes the loss by a nonnegative regret and a multiple"
    " of theta - b.",
)


def _risk(estimate: Expr) -> Expr:
    return component_risk(estimate, G, loss, f, mu)


@claim(
    "2.16/marginal",
    "A marginal density defines a probability law.",
    given(on(mu, x, h(x) >= 0), Eq(Mean(h(x), x, mu), 1), then=IsProbability(marginal(h(x)))),
    expect="proved",
    examples=[{h(x): Lambda(x, 2 * x), mu: Lebesgue(0, 1)}],
)
def marginal_law(p: Proof) -> None:
    with p.granting() as q:
        q.use(law("weighted", M=mu, h=Lambda(x, h(x)), f=Lambda(x, 1)))
        q.have(Same(Mean(weighted(1, h(x)), x, mu), Mean(h(x), x, mu)), "Its mass")


@claim(
    "2.16/excess",
    "For such a loss, the risk of a rule is that of the posterior mean, plus its mean regret. Under squared"
    " error this is (1.4).",
    given(
        is_component(G, h, m, f, mu),
        is_affine(loss, regret, slope),
        on(mu, x, Finite(t(x))),
        then=Same(_risk(t(x)), _risk(m(x)) + Mean(regret(t(x), m(x)), x, marginal(h(x)))),
    ),
    expect="proved",
)
def excess_is_regret(p: Proof) -> None:
    def given_x(estimate: Expr) -> Mean:
        return Mean(loss(theta, estimate) * f(x, theta), theta, G)

    extra = weighted(regret(t(x), m(x)), h(x))
    with p.granting() as q:
        with q.showing(
            on(mu, x, Finite(m(x)), Same(given_x(t(x)), given_x(m(x)) + extra)), x, reason="Given x"
        ) as b:
            b.use(b.recall(is_component.body.args[0]).at(x))
            b.use(b.recall(is_affine.body.args[1]).at(t(x), m(x)))
            b.use(b.recall(is_affine.body.args[2]).at(t(x), m(x)))
            losses = {"u": Lambda(theta, loss(theta, t(x))), "psi": Lambda(theta, loss(theta, m(x)))}
            b.use(affine_change.at(d=m(x), e=regret(t(x), m(x)), B=slope(t(x), m(x)), **losses))
        for estimate in (t(x), m(x)):
            q.use(law("Tonelli", M=G, N=mu, F=Lambda((theta, x), loss(theta, estimate) * f(x, theta))))
            q.have(Same(_risk(estimate), Mean(given_x(estimate), x, mu)), "Tonelli", by=component_risk)
        with q.showing(on(mu, x, NotNegative(given_x(m(x)))), x) as b, b.suppose(Finite(given_x(m(x)))) as c:
            c.have(given_x(m(x)) >= 0)
        q.use(law("nonnegative summands", M=mu, f=Lambda(x, given_x(m(x))), g=Lambda(x, extra)))
        q.use(law("integrands agree", M=mu, f=Lambda(x, given_x(t(x))), g=Lambda(x, given_x(m(x)) + extra)))
        q.use(law("weighted", M=mu, h=Lambda(x, h(x)), f=Lambda(x, regret(t(x), m(x)))), "Add up over x")


def _thrice(value: Expr, past: Basic = Q, each: Basic = H) -> Mean:
    return Mean(Mean(Mean(value, x, each), x1, each), y, past)


def _everywhere(*statements: Basic) -> ForAll:
    return ForAll(y, on(H, x1, on(H, x, *statements)))


_first, _last = Z(i, x1) * E(i, y, x1, x), Z(i, x) * E(i, y, x1, x)


@claim(
    "2.16/exchange",
    "A bound in the last observation x can be averaged with the first, x_1, in its place, if the"
    " rest of it is"
    " symmetric in the two.",
    given(
        factor > 0,
        on(TERMS, i, ForAll(x, Z(i, x) >= 0)),
        on(
            TERMS,
            i,
            ForAll(y, ForAll(x1, ForAll(x, All(E(i, y, x1, x) >= 0, Eq(E(i, y, x1, x), E(i, y, x, x1)))))),
        ),
        _everywhere(W(y, x1, x) >= 0, W(y, x1, x) <= factor * summed(_last)),
        Finite(summed(_thrice(_first))),
        then=All(_thrice(W(y, x1, x)) >= 0, _thrice(W(y, x1, x)) <= factor * summed(_thrice(_first))),
    ),
    expect="proved",
)
def exchange(p: Proof) -> None:
    def below(q: Proof, small: Expr, large: Expr) -> None:
        """The small one is between 0 and C times the large one, if that is finite."""
        (inner, point, over), bound = small.args, large.args[0]
        with q.showing(
            on(over, point, given(Finite(bound), then=All(inner >= 0, inner <= factor * bound))), point
        ) as b:
            if isinstance(inner, Mean):
                below(b, inner, bound)
        q.use(monotone.at(mu=over, f=Lambda(point, inner), g=Lambda(point, bound), B=factor))

    def swap(over: Basic, point: Symbol, value: Expr) -> Lemma:
        return tonelli.at(M=TERMS, N=over, F=Lambda((i, point), value))

    tonelli = law("Tonelli")
    with p.granting() as q:
        with q.showing(
            on(TERMS, i, ForAll(y, Same(_thrice(_first).args[0], _thrice(_last).args[0]))), i, y
        ) as b:
            b.use(tonelli.at(M=H, N=H, F=Lambda((x1, x), _first)), "Tonelli")
            b.have(Same(Mean(Mean(_first, x1, H), x, H), _thrice(_last).args[0]), "Exchange the two names")
        with q.showing(
            ForAll(y, Same(summed(_thrice(_last).args[0]), _thrice(summed(_last)).args[0])), y
        ) as b:
            with b.showing(ForAll(x1, Same(summed(Mean(_last, x, H)), Mean(summed(_last), x, H))), x1) as c:
                c.use(swap(H, x, _last))
            b.use(swap(H, x1, Mean(_last, x, H)))
            b.use(
                law(
                    "integrands agree",
                    M=H,
                    f=Lambda(x1, summed(Mean(_last, x, H))),
                    g=Lambda(x1, Mean(summed(_last), x, H)),
                )
            )
        q.chain(
            summed(_thrice(_first)),
            ("=", summed(_thrice(_last)), "By symmetry"),
            ("=", Mean(summed(_thrice(_last).args[0]), y, Q), "Tonelli", swap(Q, y, _thrice(_last).args[0])),
            ("=", _thrice(summed(_last)), "Twice more"),
        )
        below(q, _thrice(W(y, x1, x)), _thrice(summed(_last)))


class Loss(NamedTuple):
    """A loss whose regret is at most ``multiple`` times a ``power`` of the error."""

    loss: Expr
    regret: Expr
    slope: Expr
    power: int
    multiple: Expr
    """Of the sum over i in (2.16) or (2.17)."""
    needs: tuple[Basic, ...] = ()

    def sized(self, value: Expr) -> Expr:
        return value**2 if self.power == 2 else Abs(value)

    def regret_of(self, estimate: Expr, mean: Expr) -> Expr:
        return self.regret.xreplace({action: estimate, truth: mean})

    def risk(self, estimate: Expr) -> Expr:
        return component_risk(estimate, G0, self.loss, f, mu)

    @property
    def parts(self) -> dict[str, Lambda]:
        pair = (action, truth)
        return {
            "loss": Lambda((theta, action), self.loss),
            "regret": Lambda(pair, self.regret),
            "slope": Lambda(pair, self.slope),
        }


SQUARED = Loss((action - theta) ** 2, (action - truth) ** 2, 2 * (truth - action), 2, size)

_passed = indicator(cut(i) < action) - indicator(cut(i) < truth)


def _cost(estimate: Expr) -> Expr:
    return Piecewise(
        (Max(cut(i) - theta, 0), cut(i) < estimate), (Max(theta - cut(i), 0), True), evaluate=False
    )


def _over_cuts(name: str, first: Symbol, second: Symbol, term: Expr, says: str) -> Any:
    made = define(
        name,
        [first, second, cut(i), actions],
        summed(term, actions - 1),
        says=says,
        implicit=[cut(i), actions],
        tex=rf"\mathrm{{{name}}}",
    )
    return made(first, second, cut, actions)


LINEAR = Loss(
    _over_cuts(
        "linear",
        theta,
        action,
        _cost(action),
        "The linear loss of the action that passes just those cuts c(i) which the estimate a"
        " exceeds: each cut"
        " on the wrong side of theta costs its distance from theta.",
    ),
    _over_cuts(
        "lost", action, truth, _passed * (cut(i) - truth), "The distances from b of the cuts between a and b."
    ),
    _over_cuts("crossed", action, truth, -_passed, "The number of cuts from a up to b, with its sign."),
    1,
    actions - 1,
    (actions >= 2, ForAll(i, Finite(cut(i)))),
)
LINEAR_LOSS = (
    "The thesis cites the loss and does not define it. It is reconstructed as L(theta, j + 1) - L(theta, "
    "j) = c_j - theta, for increasing cuts c_1 to c_(k-1); another slope multiplies the bound. The rule"
    " (2.2) then passes just those cuts that the estimate (2.11) exceeds."
)


@claim(
    "2.17/loss",
    "Under linear loss, the regret of acting on the estimate a when the posterior mean is b is at most"
    " (k - 1) |a - b|.",
    given(
        *LINEAR.needs,
        then=All(
            is_affine(LINEAR.loss, LINEAR.regret, LINEAR.slope),
            ForAll(action, ForAll(truth, LINEAR.regret <= (actions - 1) * Abs(action - truth))),
        ),
    ),
    expect="proved",
    reading="reconstructed",
    note=LINEAR_LOSS,
)
def linear_regret(p: Proof) -> None:
    count, gap = actions - 1, Abs(action - truth)
    opening = [type(each) for each in LINEAR[:3]]
    at_truth = LINEAR.loss.subs(action, truth)
    changes = Eq(LINEAR.loss, at_truth + LINEAR.regret + LINEAR.slope * (theta - truth))
    whole = All(LINEAR.loss >= 0, LINEAR.regret >= 0, LINEAR.regret <= count * gap, changes)
    terms = [_cost(truth), _passed * (cut(i) - truth), -_passed]
    with p.granting() as q:
        with q.showing(ForAll(theta, ForAll(action, ForAll(truth, whole))), theta, action, truth) as b:
            b.use(count_of_terms.at(p=count))
            b.have(All(Eq(summed(0, count), 0), Eq(summed(gap, count), count * gap)))
            for term in terms:
                b.use(finite_sum.at(p=count, f=Lambda(i, term)))
            parts = {f"f{j}": Lambda(i, term) for j, term in enumerate(terms, 1)}
            cuts, cost = Counting(1, count), Lambda(i, _cost(action))
            b.use(law("linearity", 3, M=cuts, g=cost, c1=1, c2=1, c3=theta - truth, **parts), "Cut by cut")
            b.use(law("order", M=cuts, f=Lambda(i, 0), g=cost))
            ends = {"f": Lambda(i, 0), "g": parts["f2"], "h": Lambda(i, gap)}
            b.use(law("domination", M=cuts, **ends), "A cut costs only if it lies between a and b")
            b.have(whole, by=opening)
        with q.showing(ForAll(theta, ForAll(action, LINEAR.loss >= 0)), theta, action) as c:
            c.use(b.result.at(theta, action, 0))
        regrets = All(LINEAR.regret >= 0, Finite(LINEAR.slope), whole.args[2])
        with q.showing(ForAll(action, ForAll(truth, regrets)), action, truth) as c:
            c.use(b.result.at(0, action, truth))
        with q.showing(ForAll(action, ForAll(truth, ForAll(theta, changes))), action, truth, theta) as c:
            c.use(b.result.at(theta, action, truth))


@claim(
    "2.17/finite",
    "If theta has a second moment, every rule has a finite risk under linear loss.",
    given(
        *LINEAR.needs,
        IsProbability(G),
        Finite(Mean(theta**2, theta, G)),
        on(G, theta, on(mu, x, f(x, theta) >= 0), Eq(Mean(f(x, theta), x, mu), 1)),
        on(mu, x, Finite(t(x))),
        then=Finite(component_risk(t(x), G, LINEAR.loss, f, mu)),
    ),
    expect="proved",
)
def linear_risk_is_finite(p: Proof) -> None:
    count, cost = actions - 1, LINEAR.loss.subs(action, t(x))
    cuts, given_theta = summed(1 + cut(i) ** 2, count), Mean(cost * f(x, theta), x, mu)
    most = cuts + count * theta**2
    with p.granting() as q:
        q.use(count_of_terms.at(p=count))
        q.use(finite_sum.at(p=count, f=Lambda(i, 1 + cut(i) ** 2)))
        with q.showing(
            ForAll(theta, ForAll(action, All(LINEAR.loss >= 0, LINEAR.loss <= most))),
            theta,
            action,
            reason="The loss",
        ) as b:
            term = 1 + cut(i) ** 2 + theta**2
            terms = {"c1": 1, "f1": Lambda(i, 1 + cut(i) ** 2), "c2": theta**2, "f2": Lambda(i, 1)}
            b.use(law("linearity", 2, M=Counting(1, count), g=Lambda(i, term), **terms))
            between(b, *(summed(each, count) for each in (0, _cost(action), term)))
            b.have(Eq(LINEAR.loss, summed(_cost(action), count)), by=type(LINEAR.loss))
        with q.showing(
            on(G, theta, given_theta >= 0, given_theta <= most), theta, reason="Its mean given theta"
        ) as b:
            b.use(b.recall(p.formula.args[0].args[4]).at(theta))
            b.use(
                law("linearity", 1, M=mu, g=Lambda(x, most * f(x, theta)), c1=most, f1=Lambda(x, f(x, theta)))
            )
            between(b, Mean(0, x, mu), given_theta, Mean(most * f(x, theta), x, mu))
        terms = {"c1": cuts, "f1": Lambda(theta, 1), "c2": count, "f2": Lambda(theta, theta**2)}
        q.use(law("linearity", 2, M=G, g=Lambda(theta, most), **terms))
        between(q, *(Mean(each, theta, G) for each in (0, given_theta, most)))
        q.have(p.formula.args[1], "Average over theta", by=component_risk)
