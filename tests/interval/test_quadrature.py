"""Each error bound where it is the dominant term: few bits asked, at a high precision."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from sympy import Rational, exp, log, sqrt

from symbolic.symbols import S
from verify.interval.panels import Panel, Tail, gauss_error, legendre
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, ZERO, Point
from verify.interval.quadrature import means
from verify.models.normal_means.densities import Flat, Noncentral, Scaled, SquaredError

HALF, ONE = Fraction(1, 2), Fraction(1)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(200):
        yield


@pytest.mark.parametrize("bits", [4, 12, 60])
@pytest.mark.parametrize(
    ("law", "degrees", "parameter", "formula", "true"),
    [
        (Scaled, 1, HALF, S, 2),
        (Scaled, 1002, Fraction(1, 10**9), 1000 / S * 10**9, 1),
        (Scaled, 2, ONE, exp(S / 4), 2),
        (SquaredError, 6, HALF, 4 / S, 0.25),
        (Noncentral, 1, Fraction(9), S, 10),
        (Noncentral, 3000, Fraction(10**6), S, 1003000),
        (Flat, 6, Fraction(0), exp(-S), 2),
    ],
)
def test_known_means(law, degrees, parameter, formula, true, bits):
    (found,) = means([Piece(ZERO, INFINITY, formula)], law, degrees, [parameter], bits)
    assert found.contains(true) and found.rad() < true * 2.0 ** (9 - bits)


@pytest.mark.parametrize(("law", "true"), [(Scaled, lambda p: 5 / p), (Noncentral, lambda p: 5 + p)])
def test_a_whole_curve(law, true):
    points = [Fraction(k, 64) for k in range(64, 0, -1)]
    for point, found in zip(points, means([Piece(ZERO, INFINITY, S)], law, 5, points, 60), strict=True):
        assert found.overlaps(true(arb(float(point)))) and found.rel_accuracy_bits() > 45


def test_a_branch_point_at_an_end():
    piece = Piece(Point(Rational(1)), Point(Rational(4)), sqrt(S - 1) * sqrt(3))
    assert means([piece], Flat, 2, [Fraction(0)], 30)[0].contains(6)
    piece = Piece(Point(Rational(1)), Point(Rational(2)), log(S - 1))
    assert means([piece], Flat, 2, [Fraction(0)], 30)[0].contains(-1)


def test_gauss_error_is_nearly_attained_by_a_chebyshev_polynomial():
    order, ellipse = 4, 3
    error = sum(c * x.chebyshev_t(2 * order) for x, c in legendre(order, 200)) + arb(2) / 63
    bound = gauss_error((arb(ellipse) ** 8 + arb(ellipse) ** -8) / 2, ellipse, order)
    assert abs(error) < bound < 2 * abs(error)


def test_the_tails_are_bounded_closely():
    density, t = Scaled(4, [ONE]), arb(4).exp() / 2
    right, left = (Tail(Rational(3), side, 4).bound(density) for side in (True, False))
    assert 1 < right / (3 * t.gamma_upper(2)) < 1.1
    assert 1 < left / (3 * (arb(-4).exp() / 2).gamma_lower(2)) < 1.1


def test_an_expansion_accounts_for_what_it_drops():
    density, formula = Flat(2, [Fraction(0)]), 1 / (sqrt(S**2 + 1) - S)
    panel, error = Panel(formula, arb(4.125), arb(4.25), (None, None)).by_expansion(density, 0)
    true, found = (
        density.sums(*Panel(f, arb(4.125), arb(4.25), (None, None)).rule(20))[0]
        for f in (formula, panel.formula)
    )
    assert 0 < abs(true - found) < error < 1
