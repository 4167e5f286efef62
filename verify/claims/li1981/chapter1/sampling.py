"""Li (1981), Section 1.2: the laws of the observations and of their sum of squares."""

from sympy import Eq, Expr, Function, Implies, Interval, Lambda, Rational, Symbol, exp, gamma, oo, sqrt

from symbolic.families.laws import normal_density
from symbolic.symbols import S, n, theta, w, x
from verify.claims.li1981.chapter1.model import (
    UNIT,
    T,
    chi_square,
    marginal,
    over_S,
    over_sample,
    prior,
    squares,
)
from verify.ledger.claim import claim
from verify.tactics.language import (
    All,
    Beta,
    Finite,
    ForAll,
    Gamma,
    IsProbability,
    Lebesgue,
    Mean,
    Normal,
    NotNegative,
    Same,
)
from verify.tactics.lemmas import law
from verify.tactics.proof import Proof

f, F = Function("f"), Function("F")
y, z = Symbol("y", real=True), Symbol("z", real=True)
a, b, r, U, V, B = (Symbol(name, positive=True) for name in "abrUVB")
k = Symbol("k", integer=True, positive=True)
LINE, HALF_LINE, SHARES = Lebesgue(-oo, oo), Lebesgue(0, oo), Lebesgue(0, 1)
HALF = Rational(1, 2)
SAMPLES = {n: Interval(1, oo), w: UNIT}
NONNEGATIVE_F, NONNEGATIVE = ForAll(y, ForAll(z, NotNegative(F(y, z)))), ForAll(y, NotNegative(f(y)))
OBSERVED, POSTERIOR = Normal(0, 1 / w), Normal((1 - w) * x, 1 - w)


def gamma_density(value: Expr, shape: Expr, rate: Expr) -> Expr:
    return rate**shape * value ** (shape - 1) * exp(-rate * value) / gamma(shape)


@claim(
    "1.10/posterior",
    "To draw theta and then X is to draw X from N(0, 1/w), and then theta from N((1 - w) X, 1 - w).",
    Implies(
        NONNEGATIVE_F,
        Same(
            Mean(Mean(F(x, theta), x, Normal(theta, 1)), theta, prior(w)),
            Mean(Mean(F(x, theta), theta, POSTERIOR), x, OBSERVED),
        ),
    ),
    {w: UNIT},
    expect="proved",
    reading="reconstructed",
)
def bayes_theorem(p: Proof) -> None:
    forward, backward = p.formula.args[1].args
    joint = F(x, theta) * normal_density(x, theta, 1) * normal_density(theta, 0, (1 - w) / w)
    with p.suppose(NONNEGATIVE_F, w < 1) as q:
        q.chain(
            forward,
            ("=", Mean(Mean(joint, x, LINE), theta, LINE), "The two densities", law("normal density")),
            ("=", Mean(Mean(joint, theta, LINE), x, LINE), "Tonelli", law("Tonelli")),
            ("=", backward, "Complete the square in theta", law("normal density")),
        )
    with p.suppose(Eq(w, 1)) as q:
        q.chain(
            forward,
            ("=", Mean(F(x, 0), x, Normal(0, 1)), "The prior is a point mass", law("point mass")),
            ("=", Mean(F(x, 0), x, OBSERVED), "Since w = 1"),
            ("=", backward, "So is the posterior", law("point mass")),
        )


@claim(
    "1.10/marginal",
    "An observation is marginally N(0, 1/w).",
    [IsProbability(marginal(w)), Same(Mean(f(x), x, marginal(w)), Mean(f(x), x, OBSERVED))],
    {w: UNIT},
    expect="proved",
    reading="reconstructed",
)
def normal_marginal(p: Proof) -> None:
    g = Function("g")
    mixed = law("mixture", M=prior(w), K=Lambda(theta, Normal(theta, 1)))
    p.have(Finite(marginal(w)), "The mixture is a measure", by=mixed)
    with p.fix(g(y), given=ForAll(y, NotNegative(g(y)))) as q:
        q.chain(
            Mean(g(x), x, marginal(w)),
            ("=", Mean(Mean(g(x), x, Normal(theta, 1)), theta, prior(w)), "Given theta", mixed),
            (
                "=",
                Mean(Mean(g(x), theta, POSTERIOR), x, OBSERVED),
                "Given X",
                bayes_theorem.at(F=Lambda((x, y), g(x))),
            ),
            ("=", Mean(g(x), x, OBSERVED), "The posterior has mass 1"),
        )
    p.by(law("measures agree", M=marginal(w), N=OBSERVED), reason="Nonnegative functions determine a law")


@claim(
    "1.13/one-square",
    "w times the square of an observation is chi-square on one degree of freedom.",
    Same(Mean(f(x**2), x, marginal(w)), over_S(f(S), 1)),
    {w: UNIT},
    expect="proved",
)
def one_square(p: Proof) -> None:
    weighted, halved = (
        f(x**2) * normal_density(x, 0, 1 / w),
        f(S) * normal_density(sqrt(S), 0, 1 / w) / (2 * sqrt(S)),
    )
    for side, start, stop in ((1, 0, oo), (-1, -oo, 0)):
        roots = {"g": Lambda(S, side * sqrt(S)), "h": Lambda(y, y**2), "start": start, "stop": stop}
        p.use(law("change of variable", f=Lambda(x, weighted), low=0, high=oo, **roots))
        p.have(Same(Mean(weighted, x, Lebesgue(start, stop)), Mean(halved, S, HALF_LINE)), "Put S for x^2")
    p.chain(
        p.formula.args[0],
        ("=", Mean(weighted, x, LINE), "The marginal density", normal_marginal, law("normal density")),
        (
            "=",
            2 * Mean(halved, S, HALF_LINE),
            "The two halves",
            law("adjacent intervals", low=-oo, middle=0, high=oo),
        ),
        ("=", p.formula.args[1], "That is the gamma density", law("gamma density")),
    )


@claim(
    "1.13/beta-gamma",
    "For independent gamma variables of one rate, the sum is gamma, and is independent of the first one's"
    " share, which is beta.",
    Implies(
        NONNEGATIVE_F,
        Same(
            Mean(Mean(F(U + V, U / (U + V)), U, Gamma(a, r)), V, Gamma(b, r)),
            Mean(Mean(F(S, B), B, Beta(a, b)), S, Gamma(a + b, r)),
        ),
    ),
    expect="proved",
)
def beta_gamma(p: Proof) -> None:
    apart, together = p.formula.args[1].args
    in_u = F(U + V, U / (U + V)) * gamma_density(U, a, r) * gamma_density(V, b, r)
    in_v = (
        F(V / (1 - B), B) * gamma_density(V * B / (1 - B), a, r) * gamma_density(V, b, r) * V / (1 - B) ** 2
    )
    in_s = (
        F(S, B)
        * gamma_density(S, a + b, r)
        * B ** (a - 1)
        * (1 - B) ** (b - 1)
        * gamma(a + b)
        / (gamma(a) * gamma(b))
    )
    change = law("change of variable", start=0, stop=oo, low=0)
    with p.fix(V) as q:
        q.use(change.at(f=Lambda(U, in_u), g=Lambda(B, V * B / (1 - B)), h=Lambda(U, U / (U + V)), high=1))
        share = q.have(Same(Mean(in_u, U, HALF_LINE), Mean(in_v, B, SHARES)), "Put B for U/(U + V)")
    with p.fix(B, given=B < 1) as q:
        q.use(change.at(f=Lambda(V, in_v), g=Lambda(S, S * (1 - B)), h=Lambda(V, V / (1 - B)), high=oo))
        total = q.have(Same(Mean(in_v, V, HALF_LINE), Mean(in_s, S, HALF_LINE)), "Put S for V/(1 - B)")
    with p.suppose(NONNEGATIVE_F) as q:
        q.chain(
            apart,
            ("=", Mean(Mean(in_u, U, HALF_LINE), V, HALF_LINE), "The densities", law("gamma density")),
            ("=", Mean(Mean(in_v, B, SHARES), V, HALF_LINE), "The first substitution", share),
            ("=", Mean(Mean(in_v, V, HALF_LINE), B, SHARES), "Tonelli", law("Tonelli")),
            ("=", Mean(Mean(in_s, S, HALF_LINE), B, SHARES), "The second substitution", total),
            ("=", Mean(Mean(in_s, B, SHARES), S, HALF_LINE), "Tonelli", law("Tonelli")),
            ("=", together, "The densities", law("gamma density"), law("beta density")),
        )


draws = law("one more draw", M=marginal(w), g=Lambda(x, x**2))
no_draws = law("empty sum of draws", M=marginal(w), g=Lambda(x, x**2))


@claim(
    "1.13/past",
    "The sum of the squares of any number of observations, none included, has a probability law.",
    IsProbability(squares(n - 1, w)),
    SAMPLES,
    expect="proved",
)
def past_is_a_law(p: Proof) -> None:
    p.have(IsProbability(marginal(w)), by=normal_marginal)
    p.by(draws.at(k=n - 1, f=Lambda(y, 1)), reason="The draws are independent")


@claim(
    "1.13/squares",
    "w times the sum of the squares of n observations is chi-square on n degrees of freedom.",
    Same(Mean(f(S), S, squares(n, w)), over_S(f(S))),
    SAMPLES,
    expect="proved",
)
def law_of_squares(p: Proof) -> None:
    g = Function("g")
    nonnegative = ForAll(y, NotNegative(g(y)))

    def holds(k: Expr) -> ForAll:
        return ForAll(g(y), Implies(nonnegative, Same(Mean(g(S), S, squares(k, w)), over_S(g(S), k))))

    def added(k: Expr) -> Expr:
        return Mean(Mean(g(T + x**2), x, marginal(w)), T, squares(k, w))

    p.have(IsProbability(marginal(w)), by=normal_marginal)
    with p.fix(g(y), given=nonnegative) as q:
        q.chain(
            Mean(g(S), S, squares(1, w)),
            ("=", added(0), "One draw", draws.at(k=0, f=Lambda(y, g(y)))),
            ("=", Mean(g(x**2), x, marginal(w)), "Nothing came before it", no_draws),
            ("=", over_S(g(S), 1), "One square", one_square.at(f=Lambda(y, g(y)))),
        )
    with p.fix(k, given=holds(k)) as q, q.fix(g(y), given=nonnegative) as s:
        shapes = {"a": HALF, "b": k / 2, "r": w / 2, "F": Lambda((S, B), g(S))}
        s.chain(
            Mean(g(S), S, squares(k + 1, w)),
            ("=", added(k), "One more draw", draws.at(k=k, f=Lambda(y, g(y)))),
            ("=", Mean(Mean(g(T + x**2), x, marginal(w)), T, chi_square(k, w)), "The case of k"),
            ("=", Mean(Mean(g(T + U), U, chi_square(1, w)), T, chi_square(k, w)), "One square", one_square),
            ("=", over_S(g(S), k + 1), "Gamma variables add", beta_gamma.at(**shapes)),
        )
    p.use(past_is_a_law.at(n=n + 1))
    p.use(law("induction", P=Lambda(k, holds(k)), k=1).at(n))
    p.by(law("measures agree", M=squares(n, w), N=chi_square(n, w)), reason="By induction")


@claim(
    "1.13/chi-square",
    "w S is chi-square on n degrees of freedom. It is independent of the share B = X_n^2/S, which is"
    " Beta(1/2, (n - 1)/2).",
    Implies(
        NONNEGATIVE_F,
        Same(over_sample(F(S, x**2 / S)), over_S(Mean(F(S, B), B, Beta(HALF, (n - 1) / 2)))),
    ),
    {n: Interval(2, oo), w: UNIT},
    expect="proved",
    note="The thesis uses this after (1.41). For n = 1 the share is 1.",
)
def sum_and_share(p: Proof) -> None:
    before, last = chi_square(n - 1, w), F(x**2 + T, x**2 / (x**2 + T))
    with p.fix(T) as q:
        square = q.use(one_square.at(f=Lambda(y, F(y + T, y / (y + T)))))
    with p.suppose(NONNEGATIVE_F) as q:
        q.chain(
            p.formula.args[1].args[0],
            (
                "=",
                Mean(Mean(last, x, marginal(w)), T, before),
                "The earlier squares",
                law_of_squares.at(n=n - 1),
            ),
            (
                "=",
                Mean(Mean(F(U + T, U / (U + T)), U, chi_square(1, w)), T, before),
                "The last square",
                square,
            ),
            ("=", p.formula.args[1].args[1], "Sum and share", beta_gamma.at(a=HALF, b=(n - 1) / 2, r=w / 2)),
        )


@claim(
    "1.13/exchangeable",
    "In the mean of a nonnegative function of S, a factor X_n^2 may be replaced by S/n.",
    Implies(NONNEGATIVE, Same(over_sample(x**2 * f(S)), over_S(S * f(S)) / n)),
    SAMPLES,
    expect="proved",
)
def exchangeable(p: Proof) -> None:
    left, right = p.formula.args[1].args
    before, weighted = chi_square(n - 1, w), Lambda((y, z), abs(y) * abs(z) * f(y))
    sum_and_share = beta_gamma.at(a=HALF, b=(n - 1) / 2, r=w / 2, F=weighted)
    with p.fix(T) as q:
        square = q.use(one_square.at(f=Lambda(y, y * f(y + T))))
    with p.suppose(NONNEGATIVE, n >= 2) as q:
        q.chain(
            left,
            (
                "=",
                Mean(Mean(x**2 * f(x**2 + T), x, marginal(w)), T, before),
                "The earlier squares",
                law_of_squares.at(n=n - 1),
            ),
            (
                "=",
                Mean(Mean(weighted(y + T, y / (y + T)), y, chi_square(1, w)), T, before),
                "The last square",
                square,
            ),
            (
                "=",
                over_S(Mean(weighted(S, B), B, Beta(HALF, (n - 1) / 2))),
                "Its share B is independent of S",
                sum_and_share,
            ),
            ("=", right, "The mean of B is 1/n"),
        )
    with p.suppose(Eq(n, 1)) as q:
        q.have(IsProbability(marginal(w)), by=normal_marginal)
        q.chain(
            left,
            ("=", Mean(Mean(x**2 * f(x**2 + T), x, marginal(w)), T, squares(0, w)), "There is no past"),
            ("=", Mean(x**2 * f(x**2), x, marginal(w)), "So T is 0", no_draws),
            ("=", over_S(S * f(S), 1), "One square", one_square.at(f=Lambda(y, y * f(y)))),
            ("=", right, "Since n = 1"),
        )


@claim(
    "1.13/sum",
    "The mean of a nonnegative function of S is its mean under the chi-square law.",
    Implies(NONNEGATIVE, Same(over_sample(f(S)), over_S(f(S)))),
    SAMPLES,
    expect="proved",
)
def sum_of_squares(p: Proof) -> None:
    left, right = p.formula.args[1].args
    p.have(IsProbability(marginal(w)), by=normal_marginal)
    with p.suppose(NONNEGATIVE) as q:
        q.chain(
            left,
            ("=", Mean(f(S), S, squares(n, w)), "One more draw", draws.at(k=n - 1, f=Lambda(y, f(y)))),
            ("=", right, "The law of n squares", law_of_squares),
        )


@claim(
    "1.13/positive",
    "S can be as small as any r. So a finite mean of a nonnegative function that is positive below r is"
    " positive.",
    Implies(
        All(Finite(over_S(f(S))), ForAll(S, NotNegative(f(S))), ForAll(S, Implies(S < r, f(S) > 0))),
        over_S(f(S)) > 0,
    ),
    SAMPLES,
    expect="proved",
)
def positive_mean(p: Proof) -> None:
    weighted = f(S) * gamma_density(S, n / 2, w / 2)
    with p.showing(p.formula) as q:
        q.use(law("gamma density", f=Lambda(S, f(S)), a=n / 2, r=w / 2))
        q.use(law("adjacent intervals", f=Lambda(S, weighted), low=0, middle=r, high=oo))
        q.have(Mean(weighted, S, Lebesgue(0, r)) > 0, "The density is positive")
        q.have(Mean(weighted, S, Lebesgue(r, oo)) >= 0, "The rest takes nothing away")
