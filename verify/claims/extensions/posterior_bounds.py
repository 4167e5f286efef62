"""Beyond the thesis: sharp bounds on the posterior mean."""

from sympy import Eq, Expr, Gt, Le, Lt, Rational, exp

from symbolic.symbols import S, w
from verify.claims.extensions.spot_checks import spot_checks
from verify.claims.li1981.chapter1.beta_posterior import (
    SHAPES,
    by_parts,
    mass,
    mass_bounds,
    mean_formulas,
    mu,
    over_unit,
    riccati,
    riccati_slope,
    unnormalised,
)
from verify.claims.li1981.chapter1.model import a
from verify.ledger.claim import claim
from verify.tactics.language import Slope
from verify.tactics.proof import Proof

AGAINST_ARB = "Against Arb's posterior mean"
_I = [mass(a + j, S) for j in range(4)]


def mean_floor(shape: Expr) -> Expr:
    return 2 * shape / (2 * shape + 2 + S)


def mean_ceiling(shape: Expr) -> Expr:
    return shape * (shape + 2) / ((shape + 1) * (shape + 2) + S / 2)


def _by_parts_twice(p: Proof, j: int) -> None:
    for shape in (a + j, a + j + 1):
        p.use(by_parts.at(a=shape))
    difference = (a + j) * _I[j] - (a + j + 1) * _I[j + 1]
    p.have(Eq(difference, S * (_I[j + 1] - _I[j + 2]) / 2), "By parts twice: the boundary terms cancel")


@claim(
    "beyond/posterior-bounds",
    "With a = n/2 + alpha, the posterior mean of w lies between rational functions of S.",
    [Lt(mu, 2 * a / S), Gt(mu, mean_floor(a)), Le(mu, mean_ceiling(a))],
    SHAPES,
    expect="proved",
    evidence=spot_checks(
        AGAINST_ARB,
        [{a: shape, S: at} for shape in (Rational(3, 5), 11) for at in (Rational(1, 10), 25)],
        (0, 1, 2),
    ),
)
def posterior_bounds(p: Proof) -> None:
    for j in range(4):
        p.have(Gt(_I[j], 0), by=mass_bounds.at(a=a + j))
    p.have(p.formula, "By parts", by=mean_formulas.at(a=a))
    p.have(Lt(_I[3], _I[2]), "Since w < 1", by=mass)
    _by_parts_twice(p, 1)
    p.have(Le(_I[2], (a + 1) / (a + 2) * _I[1]), "The right side is positive")
    _by_parts_twice(p, 0)
    p.have(Eq(mu, _I[1] / _I[0]), by=mean_formulas.at(a=a))
    for formula in p.formulas[1:]:
        p.have(formula, "From the range of I(a + 2, S)")


@claim(
    "beyond/riccati",
    "With a = n/2 + alpha, the posterior mean of w solves a Riccati equation, and falls as S grows. "
    "The proof needs no theorem on differentiation under an integral.",
    [Eq(Slope(mu, S, S), riccati_slope(mu, a)), Lt(Slope(mu, S, S), 0)],
    SHAPES,
    expect="proved",
)
def mean_falls(p: Proof) -> None:
    square = (w - mu) ** 2
    p.use(riccati)
    for j in range(3):
        p.have(Gt(over_unit(unnormalised(a + j)), 0), by=[mass_bounds.at(a=a + j), mass])
        p.have(Eq(_I[j], over_unit(unnormalised(a + j))), by=mass)
    p.use(mean_formulas)
    _by_parts_twice(p, 0)
    p.chain(
        -2 * _I[0] * Slope(mu, S, S),
        ("=", _I[2] - 2 * mu * _I[1] + mu**2 * _I[0], "By the Riccati equation"),
        ("=", over_unit(square * unnormalised(a)), "That is a multiple of the variance"),
        (">=", over_unit(square * w ** (a - 1) * exp(-S / 2)), "The exponential is least at w = 1"),
        ("=", exp(-S / 2) * (1 / (a + 2) - 2 * mu / (a + 1) + mu**2 / a), "Integrate"),
        (">", 0, "This quadratic has no real root"),
    )
