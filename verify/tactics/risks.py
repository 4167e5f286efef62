"""The compound risk of (1 - phi(S)) X, from the loss, and Stein's unbiased estimate of it.

X is normal about theta in n dimensions, with unit variances, and S = |X|^2. Take the first axis along theta.
Then the first coordinate x is N(|theta|, 1), and the other squares add to an independent chi-square on n - 1
degrees of freedom. Here ``theta`` stands for |theta|, and n is at least 2.

>>> from sympy import Interval, Lt, oo
>>> def script(p):
...     p.use(stein(1 / S, -1 / S**2))
>>> sizes = Domain({n: Interval(3, oo)})
>>> [trust.name for trust in prove([Lt(compound_risk(1 / S, n, theta), 1)], sizes, script).fact.trusts]
["Stein's lemma"]
"""

from functools import cache

from sympy import (
    Abs,
    And,
    Eq,
    Expr,
    Function,
    Implies,
    Interval,
    Lambda,
    Or,
    Rational,
    Symbol,
    exp,
    gamma,
    oo,
)

from symbolic.algebra.domains import Domain
from symbolic.symbols import S, n, theta, x
from verify.kernel import facts
from verify.tactics.language import (
    Counting,
    Finite,
    ForAll,
    Gamma,
    IsProbability,
    Lebesgue,
    Mean,
    Normal,
    Slope,
    Weighted,
)
from verify.tactics.lemmas import Lemma, theorem
from verify.tactics.proof import Proof, prove
from verify.tactics.quantities import define
from verify.tactics.translation import statement_of

phi, slope = Function("phi"), Function("slope")
_rest, _low, _high = (Symbol(name, positive=True) for name in "Tcd")
_j = Symbol("j", integer=True, nonnegative=True)
_kept = 1 - phi(x**2 + _rest)

compound_risk = define(
    "R_c",
    [phi(S), n, theta],
    Mean(
        Mean((_kept * x - theta) ** 2 + _kept**2 * _rest, x, Normal(theta, 1)),
        _rest,
        Gamma((n - 1) / 2, Rational(1, 2)),
    )
    / n,
    implicit=[n, theta],
    says="The compound risk of (1 - phi(S)) X: its mean squared error per component. The first axis lies"
    " along the vector of means, whose length is theta, and T is the sum of the other n - 1 squares.",
    domain={n: Interval(2, oo), theta: Interval(-oo, oo)},
)
noncentral_density = define(
    "p",
    [S, n, theta],
    Mean(
        exp(-(theta**2) / 2 - S / 2)
        * (theta**2 / 2) ** _j
        * S ** (n / 2 + _j - 1)
        / (gamma(_j + 1) * 2 ** (n / 2 + _j) * gamma(n / 2 + _j)),
        _j,
        Counting(0, oo),
    ),
    implicit=[n, theta],
    says="The noncentral chi-square density on n degrees of freedom, for means of length theta.",
)
noncentral = define(
    "chi2_theta",
    [n, theta],
    Weighted(noncentral_density(S, n, theta), S, Lebesgue(0, oo)),
    tex=r"\chi'^2",
    says="The law of S, for means of length theta.",
)


def given_theta(function: Expr, degrees: Expr = n) -> Expr:
    """The mean of a function of S, for fixed means."""
    return Mean(function, S, noncentral(degrees, theta))


def sure(factor: Expr, derivative: Expr, degrees: Expr = n) -> Expr:
    """Stein's unbiased estimate of the total risk, less that of X."""
    return S * factor**2 - 2 * degrees * factor - 4 * S * derivative


def under_wider_law(function: Expr, degrees: Expr = n) -> Expr:
    """A mean that, if finite, shows a nonnegative function of S to have a finite mean at every theta."""
    return Mean(function, S, Gamma(degrees / 2, Rational(1, 4)))


def size_of_sure(factor: Expr, derivative: Expr) -> Expr:
    """What must have a finite mean, under the wider law, for Stein's estimate to be unbiased."""
    return S * factor**2 + Abs(factor, evaluate=False) + S * Abs(derivative, evaluate=False)


def is_primitive(factor: Expr, derivative: Expr) -> Expr:
    """The factor is an indefinite integral of the derivative, as one with kinks may be."""
    rise = Eq(factor.subs(S, _high) - factor.subs(S, _low), Mean(derivative, S, Lebesgue(_low, _high)))
    return ForAll(_low, ForAll(_high, Implies(_low < _high, rise)))


def stein(factor: Expr, derivative: Expr, degrees: Expr = n) -> Lemma:
    """That the compound risk is ``1 + given_theta(sure(...))/n``, and that S has a positive density.

    Citing it means showing that n >= 2; that the factor has this derivative for all S > 0, or else
    ``is_primitive``; and that ``under_wider_law(size_of_sure(...))`` is finite.
    """
    return _unbiased().at(phi=Lambda(S, factor), slope=Lambda(S, derivative), n=degrees)


@cache
def _unbiased() -> Lemma:
    smooth = ForAll(S, Eq(Slope(phi(S), S, S), slope(S)))
    ways = (smooth, is_primitive(phi(S), slope(S)))
    finite = Finite(under_wider_law(size_of_sure(phi(S), slope(S))))
    risk = Eq(compound_risk(phi, n, theta), 1 + given_theta(sure(phi(S), slope(S))) / n)
    conclusion = And(
        risk, IsProbability(noncentral(n, theta)), ForAll(S, noncentral_density(S, n, theta) > 0)
    )

    functions = {"f": noncentral_density(S, n, theta), "g": phi(S), "h": slope(S)}
    lemma = theorem("Stein's lemma", k=n, m=theta, **{key: Lambda(S, f) for key, f in functions.items()})

    def script(p: Proof) -> None:
        with p.showing(p.formula) as q:
            q.use(lemma, by=noncentral_density)
            q.have(risk, by=compound_risk)

    sizes = Domain({n: Interval(2, oo)})
    cases = [prove([Implies(And(way, finite), conclusion)], sizes, script).fact for way in ways]
    statement = statement_of([Implies(And(Or(*ways), finite), conclusion)], sizes)
    return Lemma(facts.by_arithmetic(statement, cases), general=True)
