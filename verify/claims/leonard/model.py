"""Leonard: the exchangeable model for binomial logits.

The source describes the model in words and gives no equations. These are derived from that description.
"""

from sympy import Eq, Expr, Interval, Lambda, Lt, Symbol, exp, gamma, log, oo, pi, sqrt, symbols

from symbolic.families.laws import normal_density
from verify.ledger.claim import claim, definition
from verify.tactics.language import Gamma, Lebesgue, Mean, Normal, Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

a, b, mu, z = symbols("a b mu z", real=True)
nu, lam, s2, v, precision = symbols("nu lambda s2 v tau", positive=True)
y, f = symbols("y f", nonnegative=True)
m = Symbol("m", integer=True, positive=True)
# One logit is a. The other m - 1 enter only through their mean, and their sum of squares about it.
centre, spread = Symbol("c", real=True), Symbol("U", nonnegative=True)
POSITIVE, NONNEGATIVE, REAL, LINE = (
    Interval.open(0, oo),
    Interval(0, oo),
    Interval(-oo, oo),
    Lebesgue(-oo, oo),
)
LOGITS = {m: Interval(2, oo), nu: POSITIVE, lam: POSITIVE, spread: NONNEGATIVE, centre: REAL, a: REAL}


def squares_about(point: Expr) -> Expr:
    return (a - point) ** 2 + spread + (m - 1) * (centre - point) ** 2


_OTHERS = [centre, spread, m]
a_bar = define(
    "abar",
    [a, centre, m],
    (a + (m - 1) * centre) / m,
    tex=r"\bar{a}",
    implicit=[a, centre, m],
    says="The mean of the m logits, when one is a and the others have the mean c.",
)(a, centre, m)
SS = define(
    "SS",
    [a, *_OTHERS],
    squares_about(a_bar),
    implicit=[a, *_OTHERS],
    says="The sum of the squares of the m logits about their mean. U is that of the other m - 1 about"
    " theirs.",
)(a, *_OTHERS)
_FIRST_STAGE = (precision / (2 * pi)) ** (m / 2) * exp(-precision * squares_about(mu) / 2)
_SECOND_STAGE = Gamma(nu / 2, nu * lam / 2)
logit_prior = define(
    "prior_a",
    [a, *_OTHERS, nu, lam],
    Mean(Mean(_FIRST_STAGE, mu, LINE), precision, _SECOND_STAGE),
    tex=r"\pi",
    implicit=[*_OTHERS, nu, lam],
    says="The joint prior density of the logits, with mu and tau = 1/s2 integrated out.",
)
log_likelihood = define(
    "l",
    [a, y, f],
    y * log(exp(a) / (1 + exp(a))) + f * log(1 / (1 + exp(a))),
    tex=r"\ell",
    implicit=[y, f],
    says="The log likelihood of the logit a, from y successes and f failures.",
)
PRIOR, LIKELIHOOD = logit_prior(a, *_OTHERS, nu, lam), log_likelihood(a, y, f)
_POWER = (nu + m - 1) / 2
_CONSTANT = gamma(_POWER) * (nu * lam) ** (nu / 2) / (gamma(nu / 2) * sqrt(m) * pi ** ((m - 1) / 2))
_DENSITY = _CONSTANT / (nu * lam + SS) ** _POWER
_PULL = (a - a_bar) * (nu + m - 1) / (nu * lam + SS)

model = definition(
    "leonard/model",
    "Group i of m has y_i successes and f_i failures, binomial with logit a_i. The logits are N(mu, s2), "
    "mu is flat, and nu lambda / s2 is chi-square on nu degrees of freedom. Their mean is abar, and their "
    "sum of squares about it is SS. The table takes nu = 0.0001 and lambda = 1.",
    reading="reconstructed",
    note="The source does not state the prior on mu; a flat one reproduces its figures.",
)


def same_slope(first: Expr, second: Expr, at: Expr = a) -> object:
    """The law that two functions of a, which are equal everywhere, have one derivative."""
    return law("derivatives agree", f=Lambda(a, first), g=Lambda(a, second), c=at, d=1)


@claim(
    "leonard/prior",
    "With mu and s2 integrated out, the prior of the logits is proportional to "
    "(nu lambda + SS)^(-(nu + m - 1)/2), which draws each logit a towards abar.",
    [Eq(PRIOR, _DENSITY), Eq(Slope(log(PRIOR), a, a), -_PULL)],
    LOGITS,
    expect="proved",
    reading="reconstructed",
)
def prior(p: Proof) -> None:
    given_tau = (precision / (2 * pi)) ** ((m - 1) / 2) * exp(-precision * SS / 2) / sqrt(m)
    with p.fix(b) as q:
        q.chain(
            PRIOR.subs(a, b),
            (
                "=",
                Mean(given_tau, precision, _SECOND_STAGE).subs(a, b),
                "A Gaussian integral in mu",
                logit_prior,
            ),
            ("=", _DENSITY.subs(a, b), "A gamma integral in tau"),
        )
    p.use(same_slope(log(PRIOR), log(_DENSITY)))
    p.have(p.formulas[1], "The derivative of SS in a is 2 (a - abar)")


@claim(
    "leonard/modal-equations",
    "At a joint mode of the log posterior, every group has y - (y + f) p = (a - abar)/s2, where p is "
    "the inverse logit of a and s2 = (nu lambda + SS)/(nu + m - 1). For this is its slope in a.",
    Eq(Slope(LIKELIHOOD + log(PRIOR), a, a), y - (y + f) * exp(a) / (1 + exp(a)) - _PULL),
    {**LOGITS, y: NONNEGATIVE, f: NONNEGATIVE},
    expect="proved",
    reading="reconstructed",
)
def modal_equations(p: Proof) -> None:
    p.use(same_slope(LIKELIHOOD + log(PRIOR), LIKELIHOOD + log(_DENSITY)), by=prior)
    p.by(reason="The binomial score and the prior's pull")


SCORE = Slope(LIKELIHOOD, a, a)
PEAK = log(y / f)


@claim(
    "leonard/normal-approximation",
    "A group's log likelihood is concave, and peaks at its empirical logit z = ln(y/f), with dispersion"
    " v = 1/y + 1/f (the reciprocal of its curvature there). The approximation replaces the likelihood by"
    " N(z, v), and so its score by (z - a)/v.",
    [
        Eq(Slope(LIKELIHOOD, a, PEAK), 0),
        Eq(-1 / Slope(SCORE, a, PEAK), 1 / y + 1 / f),
        Lt(Slope(SCORE, a, a), 0),
    ],
    {y: POSITIVE, f: POSITIVE, a: REAL},
    expect="proved",
    reading="reconstructed",
)
def normal_approximation(p: Proof) -> None:
    score = y - (y + f) * exp(a) / (1 + exp(a))
    p.have(Eq(SCORE, score), "The score")
    for at in (a, PEAK):
        p.use(same_slope(SCORE, score, at))
    p.have(Eq(Slope(SCORE, a, a), -(y + f) * exp(a) / (1 + exp(a)) ** 2), "The curvature")


# The other groups enter through the sums of w, of w z and of w z^2, where w = 1/(v + s2).
weights, weighted, squares = Symbol("W", positive=True), Symbol("Z", real=True), Symbol("Q", real=True)
_REST = exp(-(weights * mu**2 - 2 * weighted * mu + squares) / 2)
_WEIGHT = 1 / (v + s2)
_TOTAL = _WEIGHT + weights
Z_BAR = (_WEIGHT * z + weighted) / _TOTAL


def _given_mu(function: Expr) -> Expr:
    return Mean(function * normal_density(z, a, v), a, Normal(mu, s2))


def _given_s2(function: Expr) -> Expr:
    return Mean(_given_mu(function) * _REST, mu, LINE)


@claim(
    "leonard/conditional-means",
    "Under the approximation and given mu and s2, each z is N(mu, v + s2). So given s2 alone, the posterior"
    " mean of a logit lies between its z and zbar, the mean of all the z weighted by w = 1/(v + s2). The"
    " likelihood of s2 is proportional to sqrt(product of w / sum of w) exp(-sum of w (z - zbar)^2 / 2).",
    [
        Eq(_given_s2(a) / _given_s2(1), Z_BAR + s2 / (v + s2) * (z - Z_BAR)),
        Eq(_given_s2(1), sqrt(_WEIGHT / _TOTAL) * exp(-(_WEIGHT * z**2 + squares - _TOTAL * Z_BAR**2) / 2)),
        Eq(_given_mu(1), normal_density(z, mu, v + s2)),
    ],
    {v: POSITIVE, s2: POSITIVE, weights: POSITIVE, z: REAL, weighted: REAL, squares: REAL, mu: REAL},
    expect="proved",
    reading="reconstructed",
    note="W, Z and Q are the sums of w, w z and w z^2 over the other groups, whose factors sqrt(w) are left"
    " out.",
)
def conditional_means(p: Proof) -> None:
    p.have(p.formulas[2], "Complete the square in a")
    p.have(p.formulas[1], "And then in mu")
    p.have(p.formulas[0], "The mean of a given mu is linear in mu")
