"""Leonard: the exchangeable model for binomial logits.

The source describes the model in words and gives no equations. These are derived from that description.
"""

from collections.abc import Iterator

from sympy import Eq, Expr, Interval, Symbol, exp, expand_log, gamma, log, oo, pi, powsimp, sqrt, symbols

from symbolic.algebra.domains import Domain
from symbolic.integration.euler import gamma_integral, normal_density, normal_parameters
from verify.claims.li1981.chapter1.notation import NONNEGATIVE, POSITIVE, REAL
from verify.ledger.claim import Statement, Twin, claim, definition
from verify.ledger.evidence import Evidence, derived, every
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

a, a_bar, mu, z, z_bar = symbols("a abar mu z zbar", real=True)
nu, lam, s2, v, precision = symbols("nu lambda s2 v tau", positive=True)
y, f, SS = symbols("y f SS", nonnegative=True)
m = Symbol("m", integer=True, positive=True)

slope = Quantity("dL/da", r"\partial L/\partial a")
prior_slope = Quantity("dlog(prior)/da", r"\partial \log\pi/\partial a")
peak, dispersion = Quantity("z", "z"), Quantity("v", "v")
mean_logit = Quantity("E[a|s2]", r"\mathrm{E}[a \mid s_2]")

LOGITS = Domain({m: Interval(2, oo), nu: POSITIVE, lam: POSITIVE, SS: NONNEGATIVE, a: REAL, a_bar: REAL})
_PULL = (a - a_bar) * (nu + m - 1) / (nu * lam + SS)

model = definition(
    "leonard/model",
    "Group i of m has y_i successes and f_i failures, binomial with logit a_i. The logits are N(mu, s2), "
    "mu is flat, and nu lambda / s2 is chi-square on nu degrees of freedom. Their mean is abar, and their "
    "sum of squares about it is SS. The table takes nu = 0.0001 and lambda = 1.",
    reading="reconstructed",
    note="The source does not state the prior on mu; a flat one reproduces its figures.",
)


def log_likelihood() -> Expr:
    chance = exp(a) / (1 + exp(a))
    return y * log(chance) + f * log(1 - chance)


@claim(
    "leonard/prior",
    "With mu and s2 integrated out, the prior of the logits is proportional to "
    "(nu lambda + SS)^(-(nu + m - 1)/2), which draws each logit a towards abar.",
    Eq(prior_slope, -_PULL),
    LOGITS,
    reading="reconstructed",
    expect="argued",
    twin=Twin("With nu + m in place of nu + m - 1, as if mu were known.", swap={m: m + 1}),
)
def prior(s: Statement) -> Iterator[Evidence]:
    # The other m - 1 logits enter only through their sum and the sum of their squares.
    others, squares = symbols("T U", real=True)
    mean = (a + others) / m
    spread = a**2 + squares - m * mean**2
    about_mu = (a - mu) ** 2 + squares - 2 * mu * others + (m - 1) * mu**2
    yield identity("The squares about mu are SS + m (mu - abar)^2", about_mu, spread + m * (mu - mean) ** 2)

    first_stage = (precision / (2 * pi)) ** (m / 2) * exp(-precision * SS / 2)
    in_mu, width = exp(-precision * m * (mu - a_bar) ** 2 / 2), sqrt(2 * pi / (m * precision))
    bell = normal_density(mu, *normal_parameters(in_mu, mu))
    yield identity("In mu, with tau = 1/s2, that is a multiple of a normal density", in_mu, width * bell)

    second_stage = (nu * lam / 2) ** (nu / 2) * precision ** (nu / 2 - 1) * exp(-nu * lam * precision / 2)
    marginal = gamma_integral(powsimp(first_stage * width * second_stage / gamma(nu / 2)), precision)
    yield every(
        "The integral over tau converges",
        (holds(f"{part} > 0", part, ">", 0, s.domain) for part in marginal.positive),
    )
    yield derived("The prior density of the logits", marginal.value)
    yield identity("The derivative of SS in a is 2 (a - abar)", spread.diff(a), 2 * (a - mean))
    in_spread = powsimp(marginal.value.diff(SS) / marginal.value)
    yield s.check("By the chain rule", {prior_slope: in_spread * 2 * (a - a_bar)})


@claim(
    "leonard/modal-equations",
    "At a joint mode of the log posterior L, every group has y - (y + f) p = (a - abar)/s2, where p is "
    "the inverse logit of a and s2 = (nu lambda + SS)/(nu + m - 1).",
    Eq(slope, y - (y + f) * exp(a) / (1 + exp(a)) - _PULL),
    LOGITS.where({y: NONNEGATIVE, f: NONNEGATIVE}),
    reading="reconstructed",
    rests_on="leonard/prior",
    expect="argued",
    twin=Twin("With the failures f in place of the trials y + f.", swap={y + f: f}),
)
def modal_equations(s: Statement) -> Iterator[Evidence]:
    yield s.check("The binomial score and the prior's pull", {slope: log_likelihood().diff(a) - _PULL})


@claim(
    "leonard/normal-approximation",
    "A group's likelihood peaks at its empirical logit z, with dispersion v (the reciprocal of its "
    "curvature there). The approximation replaces it by N(z, v), and so its score by (z - a)/v.",
    [Eq(peak, log(y / f)), Eq(dispersion, 1 / y + 1 / f)],
    {y: POSITIVE, f: POSITIVE},
    reading="reconstructed",
    expect="argued",
    twin=Twin("With a half added to each count.", swap={y: (2 * y + 1) / 2, f: (2 * f + 1) / 2}),
)
def normal_approximation(s: Statement) -> Iterator[Evidence]:
    score, at_peak = log_likelihood().diff(a), {a: s.formula.rhs}
    information = (y + f) * exp(a) / (1 + exp(a)) ** 2
    yield identity("The curvature", -score.diff(a), information, s.domain)
    yield holds("It is positive, so there is one peak", information, ">", 0, s.domain)
    yield identity("The score vanishes at z", score.subs(at_peak), 0, s.domain)
    yield s.check("The dispersion", {dispersion: 1 / information.subs(at_peak)}, part=1)


@claim(
    "leonard/conditional-means",
    "Under the approximation and given s2, the posterior mean of a logit lies between its z and zbar, "
    "the mean of all the z weighted by w = 1/(v + s2). The likelihood of s2 is proportional to "
    "sqrt(product of w / sum of w) exp(-sum of w (z - zbar)^2 / 2).",
    Eq(mean_logit, z_bar + s2 / (v + s2) * (z - z_bar)),
    {v: POSITIVE, s2: POSITIVE, z: REAL, z_bar: REAL},
    reading="reconstructed",
    expect="argued",
    twin=Twin("With the weights of z and zbar exchanged.", swap={v: s2, s2: v}),
)
def conditional_means(s: Statement) -> Iterator[Evidence]:
    joint = normal_density(z, a, v) * normal_density(a, mu, s2)
    mean, variance = normal_parameters(joint, a)
    factored = normal_density(z, mu, v + s2) * normal_density(a, mean, variance)
    what = "Given mu, z is N(mu, v + s2) and a is normal given z: the log densities agree"
    yield identity(what, expand_log(log(joint)), expand_log(log(factored)), s.domain)

    total, squares = Symbol("W", positive=True), Symbol("Q", real=True)  # the sums of w and of w z^2
    in_mu = exp(-(squares - 2 * mu * total * z_bar + total * mu**2) / 2)
    centre, spread = normal_parameters(in_mu, mu)
    mass = sqrt(2 * pi / total) * exp(-(squares - total * z_bar**2) / 2)
    yield identity(
        "Over all groups mu is normal, and leaves the likelihood of s2 (W, Q: the sums of w and w z^2)",
        in_mu,
        mass * normal_density(mu, centre, spread),
    )
    yield identity("The mean of a is linear in mu", mean.diff(mu, 2), 0)
    yield s.check("So mu may be replaced by its own mean", {mean_logit: mean.subs(mu, centre)})
