"""Li (1981), Chapter II: coins whose marginals are regular, and whose Bayes rule jumps."""

from sympy import Eq, Expr, Interval, Lambda, Ne, Piecewise, Poly, Rational, Symbol, integrate, oo, together

from symbolic.symbols import n, theta, x
from verify.claims.li1981.chapter2.analysis import k
from verify.claims.li1981.chapter2.example_families import HALF
from verify.claims.li1981.chapter2.model import given, indicator, on, risk_of, tends, v, w
from verify.ledger.claim import claim
from verify.tactics.language import (
    All,
    AlmostEverywhere,
    AlongIntegers,
    Binomial,
    Counting,
    ForAll,
    Lebesgue,
    Mean,
    Same,
)
from verify.tactics.lemmas import Lemma, law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

COINS = (
    "X is Bernoulli(theta), with squared error. G_w is the point mass at w, for w in (0, 1), except that "
    "G_(1/2) is uniform on (0, 1). Lambda is uniform."
)
UNIT, TOSS = Lebesgue(0, 1), Counting(0, 1)
heads = Symbol("T", real=True)


def _over_prior(value: Expr) -> Expr:
    """The mean of a function of theta, which is the uniform v if w is 1/2, and otherwise w."""
    return Mean(value.subs(theta, Piecewise((v, Eq(w, HALF)), (w, True))), v, UNIT)


_chance = x * theta + (1 - x) * (1 - theta)
coin_marginal = define(
    "h_coin",
    [x, w],
    _over_prior(_chance),
    tex=r"h^{\mathrm{coin}}",
    says="The chance that a coin shows x, given w.",
)
coin_rule = define(
    "d_coin",
    [x, w],
    _over_prior(theta * _chance) / coin_marginal(x, w),
    tex=r"d^{\mathrm{coin}}",
    says="The posterior mean of a coin's bias theta, given w and one toss x.",
)
_likelihood = coin_marginal(x, w) * coin_marginal(1, w) ** heads * coin_marginal(0, w) ** (n - heads)
coin_estimate = define(
    "t_coin",
    [x, heads, n],
    Mean(coin_rule(x, w) * _likelihood, w, UNIT) / Mean(_likelihood, w, UNIT),
    tex=r"t^{\mathrm{coin}}",
    says="The rule (2.11) for a uniform Lambda, after T heads in n past tosses.",
    computed_as=(heads + x + 1) / (n + 3),
)


def _risk(estimate: Expr) -> Expr:
    return risk_of((estimate - theta) ** 2, _chance, TOSS, UNIT)


coin_excess = define(
    "Ex_coin",
    [n],
    Mean(_risk(coin_estimate(x, heads, n)), heads, Binomial(n, HALF)) - _risk(coin_rule(x, HALF)),
    tex=r"\mathrm{Ex}^{\mathrm{coin}}",
    says="The excess risk of that rule at w = 1/2, after n past tosses.",
)
toss = Symbol("x", integer=True)


@claim(
    "theorem-2.2/coins",
    "The coins have the marginals of Example 2.3. Their Bayes rule is w, except at w = 1/2.",
    [
        Eq(coin_marginal(toss, w), _chance.subs({theta: w, x: toss})),
        Eq(coin_rule(toss, w), Piecewise(((1 + toss) / 3, Eq(w, HALF)), (w, True))),
    ],
    {toss: Interval(0, 1), w: Interval.open(0, 1)},
    expect="proved",
    note=COINS,
)
def coins(p: Proof) -> None:
    for case, bias in ((Eq(w, HALF), v), (Ne(w, HALF), w)):
        with p.suppose(case) as q:
            for value in (_chance, theta * _chance):
                q.have(
                    Eq(_over_prior(value), integrate(value.subs(theta, bias), (v, 0, 1))),
                    "Integrate theta out",
                )
            q.have(p.formulas[0], by=coin_marginal)
            q.have(p.formulas[1], by=coin_rule)


@claim(
    "theorem-2.2/coin-rule",
    "The rule (2.11) for the coins takes no notice of the prior at w = 1/2.",
    Eq(coin_estimate(toss, k, n), (k + toss + 1) / (n + 3)),
    {toss: Interval(0, 1), n: Interval(1, oo), k: Interval(0, n)},
    expect="proved",
)
def rule_for_coins(p: Proof) -> None:
    likelihood = _likelihood.subs(heads, k)
    closed = _chance.subs(theta, w) * w**k * (1 - w) ** (n - k)
    numerator, exception = coin_rule(x, w) * likelihood, Mean(indicator(Eq(w, HALF)), w, UNIT)
    p.cite_sparingly()
    agree = All(Eq(likelihood, closed), given(Ne(w, HALF), then=Eq(numerator, w * closed)))
    with p.showing(on(UNIT, w, agree), w, reason="At every w but one") as q:
        for value in (x, 0, 1):
            q.use(coins.at(x=value))
    p.use(law("points are null", low=0, high=1, c=HALF))
    almost_everywhere(p, AlmostEverywhere(Same(numerator, w * closed), w, UNIT), [Eq(exception, 0)])
    p.use(law("integrands agree almost everywhere", M=UNIT, f=Lambda(w, numerator), g=Lambda(w, w * closed)))
    p.use(law("integrands agree", M=UNIT, f=Lambda(w, likelihood), g=Lambda(w, closed)))
    p.by(coin_estimate, reason="Two beta integrals")


LIMITING_EXCESS = tends(coin_excess(n), Rational(1, 36))


@claim(
    "theorem-2.2/quantifier",
    "Theorem 2.2 needs one factorisation (2.12) for all w. If p, the phi_i and the psi_i could change with "
    "w, then phi = d_w and psi = 1 would serve for some coins, whose excess risk tends to 1/36.",
    LIMITING_EXCESS,
    expect="proved",
    note="This is no erratum: the order of the theorem's words allows either reading, and its notation and "
    "proof use the right one. The coins: " + COINS,
)
def one_factorisation(p: Proof) -> None:
    def agree(q: Proof, rule: Expr, closed: Expr, cited: Lemma) -> None:
        with q.showing(on(TOSS, x, Eq(rule, closed)), x) as b:
            b.use(cited)
        q.chain(
            _risk(rule), ("=", _risk(closed), "The rule"), ("=", _worked(closed), "Average over x and theta")
        )

    estimate, laplace = coin_estimate(x, heads, n), (heads + x + 1) / (n + 3)
    p.cite_sparingly()
    agree(p, coin_rule(x, HALF), (1 + x) / 3, coins.at(w=HALF))
    excess = together(_binomial_mean(_worked(laplace)) - _worked((1 + x) / 3))
    with p.showing(ForAll(n, Eq(coin_excess(n), excess)), n, reason="For each n") as q:
        with q.showing(on(Binomial(n, HALF), heads, Eq(_risk(estimate), _worked(laplace))), heads) as b:
            agree(b, estimate, laplace, rule_for_coins.at(k=heads))
        q.have(Eq(coin_excess(n), excess), "Two moments of the binomial", by=coin_excess)
    p.use(law("limits agree", A=AlongIntegers(), d=1, f=Lambda(n, coin_excess(n)), g=Lambda(n, excess)))


def _worked(estimate: Expr) -> Expr:
    loss = (estimate - theta) ** 2 * _chance
    return Poly(loss.subs(x, 0) + loss.subs(x, 1), theta).integrate().eval(1)


def _binomial_mean(quadratic: Expr) -> Expr:
    return quadratic.subs(heads, n / 2) + quadratic.diff(heads, 2) * n / 8
