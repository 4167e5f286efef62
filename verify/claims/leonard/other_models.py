"""Leonard: the models of his other chapters, in our formulation.

His appendix names regression, contingency tables, multinomials, histograms and unequal variances, and gives
no equations for them. These are the models that ``ebverify shrink`` fits, and the identities, each given the
hyperparameters, on which its computation rests. None is his statement.
"""

from sympy import Eq, Expr, Interval, Lt, Symbol, exp, gamma, log, oo, symbols

from verify.claims.li1981.chapter1.sampling import gamma_density, normal_density
from verify.ledger.claim import Twin, claim, definition
from verify.tactics.language import Lebesgue, Mean, Normal, Slope
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof
from verify.tactics.quantities import define

theta, m, y, beta, B, u, u0, u2 = symbols("theta m y beta B u u0 u2", real=True)
v, tau2, A, r, L, N, e, df, s2 = symbols("v tau2 A r L N e df s2", positive=True)
k, f = symbols("k f", nonnegative=True)
rho, rho2 = Symbol("rho", real=True), Symbol("rho2", real=True)
LINE, HALF_LINE, CORRELATION = Lebesgue(-oo, oo), Lebesgue(0, oo), Interval.Ropen(0, 1)
OURS = "The formulation is ours: the appendix names this model, and gives no equations for it."


def ranges(*names: Symbol) -> dict[Symbol, Interval]:
    """Each variable over all that its declared sign allows."""
    return {x: Interval(0 if x.is_nonnegative else -oo, oo, left_open=bool(x.is_positive)) for x in names}


models = definition(
    "leonard/models",
    "Each group's transformed parameter theta is normal with variance tau2 about m = x'beta, and beta is "
    "flat. The residuals u = theta - m are independent, or else a stationary AR(1).",
    note=OURS,
)

regression_moment = define(
    "M",
    (u, y, m, v, tau2),
    Mean((theta - u) * normal_density(y, theta, v) * normal_density(theta, m, tau2), theta, LINE),
    says="The integral of theta - u against the joint density of theta and a normal observation y.",
    implicit=[y, m, v, tau2],
)


@claim(
    "leonard/models/regression",
    "Given beta and tau2, a normal observation y of variance v is N(m, v + tau2), and the posterior mean of "
    "theta is m + tau2/(v + tau2) (y - m).",
    [
        Eq(
            Mean(normal_density(y, theta, v) * normal_density(theta, m, tau2), theta, LINE),
            normal_density(y, m, v + tau2),
        ),
        Eq(regression_moment(m + tau2 / (v + tau2) * (y - m), y, m, v, tau2), 0),
    ],
    ranges(y, m, v, tau2),
    expect="proved",
    note=OURS,
    twin=Twin(
        "With the weights of y and m exchanged.",
        swap={m + tau2 / (v + tau2) * (y - m): m + v / (v + tau2) * (y - m)},
    ),
)
def regression(p: Proof) -> None:
    mean, variance = m + tau2 / (v + tau2) * (y - m), v * tau2 / (v + tau2)
    joint, marginal = (
        normal_density(y, theta, v) * normal_density(theta, m, tau2),
        normal_density(y, m, v + tau2),
    )
    for weight, value in (1, marginal), (theta - mean, 0):
        p.chain(
            Mean(weight * joint, theta, LINE),
            (
                "=",
                Mean(weight * marginal, theta, Normal(mean, variance)),
                "Complete the square",
                law("normal density"),
            ),
            ("=", value, "The posterior's mass and mean"),
        )
    p.by(regression_moment)


@claim(
    "leonard/models/coefficient",
    "Given tau2 and the other coefficients, a flat coefficient is N(B/A, 1/A), the weighted least squares "
    "fit. A is the sum of x^2/(v + tau2), and B that of x (y - the other terms)/(v + tau2).",
    Eq(exp(B * beta - A * beta**2 / 2) * normal_density(0, B / A, 1 / A), normal_density(beta, B / A, 1 / A)),
    ranges(beta, B, A),
    expect="proved",
    note=OURS,
)
def coefficient(p: Proof) -> None:
    p.by(reason="Complete the square")


def log_posterior(log_likelihood: Expr) -> Expr:
    return log_likelihood - (theta - m) ** 2 / (2 * tau2)


def score_claim(id: str, data: str, log_likelihood: Expr, score: Expr, names: tuple[Symbol, ...]) -> object:
    whole = score - (theta - m) / tau2

    @claim(
        f"leonard/models/{id}",
        f"Given beta and tau2, the log posterior of theta for {data} has this slope. The slope falls, so "
        "there is one mode.",
        [Eq(Slope(log_posterior(log_likelihood), theta, theta), whole), Lt(Slope(whole, theta, theta), 0)],
        ranges(theta, m, tau2, *names),
        expect="proved",
        note=OURS,
    )
    def proof(p: Proof) -> None:
        p.by(reason="Differentiate")

    return proof


scores = [
    score_claim(
        "binomial",
        "k successes and f failures",
        k * theta - (k + f) * log(1 + exp(theta)),
        k - (k + f) * exp(theta) / (1 + exp(theta)),
        (k, f),
    ),
    score_claim(
        "poisson", "k events in an exposure e", k * theta - e * exp(theta), k - e * exp(theta), (k, e)
    ),
    score_claim(
        "log-variance",
        "a sample variance s2 on df degrees",
        -df * (theta + s2 * exp(-theta)) / 2,
        df * (s2 * exp(-theta) - 1) / 2,
        (df, s2),
    ),
]

a1, a2, b1, b2, u11, u12, u21, u22 = CELLS = symbols("a1 a2 b1 b2 u11 u12 u21 u22", real=True)
cell = define(
    "lambda_cell",
    (m, beta, u),
    exp(m + beta + u),
    tex=r"\lambda",
    says="A cell's mean, from its row, column and residual.",
)


@claim(
    "leonard/models/two-way",
    "With a factor for the rows and one for the columns, a cross-ratio of the cells' means depends on their "
    "residuals alone. So to shrink the residuals to 0 is to shrink the table towards independence.",
    Eq(
        cell(a1, b1, u11) * cell(a2, b2, u22) / (cell(a1, b2, u12) * cell(a2, b1, u21)),
        exp(u11 + u22 - u12 - u21),
    ),
    ranges(*CELLS),
    expect="proved",
    note=OURS,
    twin=Twin("With the sign of one residual changed.", swap={u11 + u22 - u12 - u21: u11 + u22 - u12 + u21}),
)
def two_way(p: Proof) -> None:
    p.by(cell, reason="The rows' and the columns' terms cancel")


@claim(
    "leonard/models/multinomial",
    "Let N counts in all be Poisson with means r exp(theta), where log r is flat and the exp(theta) sum to "
    "L. Integrating r out leaves L^-N, as in the multinomial likelihood. The total mean r L is then gamma "
    "with shape N whatever theta is, and has mean N: so a cell's mean share is its Poisson mean over N.",
    [
        Eq(Mean(r ** (N - 1) * exp(-r * L), r, HALF_LINE), gamma(N) / L**N),
        Eq(gamma_density(r, N, L), L * gamma_density(r * L, N, 1)),
        Eq(Mean(r * L * gamma_density(r, N, L), r, HALF_LINE), N),
    ],
    ranges(N, L, r),
    expect="proved",
    note=OURS,
)
def multinomial(p: Proof) -> None:
    p.by(reason="Euler's integral")


def step(start: Expr, correlation: Expr) -> Normal:
    """The law of the next residual."""
    return Normal(correlation * start, tau2 * (1 - correlation**2))


@claim(
    "leonard/models/ordered",
    "Let each residual be N(rho u0, tau2 (1 - rho^2)) given the one before, u0. The variance stays tau2, and "
    "correlations multiply along the order, so that they are rho to the power of the distance.",
    [
        Eq(Mean(Mean(u**2, u, step(u0, rho)), u0, Normal(0, tau2)), tau2),
        Eq(Mean(Mean(u0 * u, u, step(u0, rho)), u0, Normal(0, tau2)), rho * tau2),
        Eq(Mean(Mean(u2, u2, step(u, rho2)), u, step(u0, rho)), rho * rho2 * u0),
    ],
    ranges(tau2, u0) | {rho: CORRELATION, rho2: CORRELATION},
    expect="proved",
    note=OURS,
    twin=Twin("With innovations of variance tau2 (1 - rho).", swap={rho**2: rho}),
)
def ordered(p: Proof) -> None:
    p.by(reason="The normal's first two moments")


@claim(
    "leonard/models/neighbours",
    "Given its neighbours u0 and u2, a residual is N(rho (u0 + u2)/(1 + rho^2), "
    "tau2 (1 - rho^2)/(1 + rho^2)). So the precision matrix is tridiagonal.",
    Eq(
        normal_density(u, *step(u0, rho).args) * normal_density(u2, *step(u, rho).args),
        normal_density(u2, *step(u0, rho**2).args)
        * normal_density(u, rho * (u0 + u2) / (1 + rho**2), tau2 * (1 - rho**2) / (1 + rho**2)),
    ),
    ranges(u0, u, u2, tau2) | {rho: CORRELATION},
    expect="proved",
    note=OURS,
)
def neighbours(p: Proof) -> None:
    p.by(reason="Complete the square in u")


def variance_score(freedom: Expr, sample: Expr) -> Expr:
    return freedom * (sample / v - 1) / (2 * v)


@claim(
    "leonard/models/unequal-variances",
    "Let y be N(theta, v), and s2 estimate v on df degrees. Given theta, the likelihood of v is that of one "
    "sample variance on df + 1 degrees, which pools s2 with (y - theta)^2: their logs have the same slope.",
    Eq(
        Slope(-log(v) / 2 - (y - theta) ** 2 / (2 * v) - df * (log(v) + s2 / v) / 2, v, v),
        variance_score(df + 1, (df * s2 + (y - theta) ** 2) / (df + 1)),
    ),
    ranges(y, theta, v, df, s2),
    expect="proved",
    note=OURS,
)
def unequal_variances(p: Proof) -> None:
    p.by(reason="Differentiate")
