"""Cutting a rule into analytic pieces, with its jumps and poles."""

import pytest
import sympy
from sympy import Integer, Rational, log, sqrt

from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.expressions import adopted
from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S, n
from verify.interval.pieces import cut, overlay, value_at
from verify.interval.points import Point


def pieces_of(rule):
    return cut(parse_rule(rule, 5) if isinstance(rule, str) else rule, 5)


@pytest.mark.parametrize(
    ("rule", "ends", "formulas"),
    [
        ("min(S, 2, 3 - S/4)", [2, 4], [S, 2, 3 - S / 4]),
        ("max(S, 2, 3 - 2*S)", [0.5, 2], [3 - 2 * S, 2, S]),
        ("abs(S - 2)", [2], [2 - S, S - 2]),
        ("(S - 2)^2", [], [(S - 2) ** 2]),
        ("max(0, S - 2)^0.5", [2], [0, sqrt(S - 2)]),
        ("sqrt(S^2 - 4*S + 4)", [2], [sqrt(S**2 - 4 * S + 4)] * 2),
        ("where(S < 2, sqrt(S^2 - 4*S + 4), sqrt(S^2 - 4*S + 4))", [2], [sqrt(S**2 - 4 * S + 4)] * 2),
        ("sqrt((S + 1)^2 - S^2 - 2*S - 1)", [], [0]),
        (
            "sqrt(S^2 - 4*S + 4) + sqrt(S^2 - 6*S + 9)",
            [2, 3],
            [sqrt(S**2 - 4 * S + 4) + sqrt(S**2 - 6 * S + 9)] * 3,
        ),
        (
            "where(S < 5, sqrt(S^2 - 4*S + 4), sqrt(S + 1))",
            [2, 5],
            [*[sqrt(S**2 - 4 * S + 4)] * 2, sqrt(S + 1)],
        ),
        (
            "1 + where(S < 5, sqrt(S^2 - 4*S + 4), sqrt(S + 1))",
            [2, 5],
            [*[1 + sqrt(S**2 - 4 * S + 4)] * 2, 1 + sqrt(S + 1)],
        ),
        ("where(S < 2, 2^S, 2^S)", [], [2**S]),
        ("where(S < 1, 1/(S - 3), 0)", [1], [1 / (S - 3), 0]),
        ("where(S*(S + 1) <= S^2 + S, 1, 2) + where(S*(S + 1) < S^2 + S, 10, 20)", [], [21]),
        (sympy.Float(0.1) * sympy.Symbol("S") + n + sympy.pi, [], [S / 10 + 5 + sympy.pi]),
        (sympy.Piecewise((1, (S < 1) | (S > 2)), (0, True)), [1, 2], [1, 0, 1]),
        (PosteriorMean(Rational(1, 2), S), [], [PosteriorMean(Rational(1, 2), S)]),
        (sympy.exp(2302), [], [sympy.exp(2302)]),
    ],
    ids=str,
)
def test_pieces(rule, ends, formulas):
    found = pieces_of(rule)
    assert [float(piece.high.exact) for piece in found.pieces[:-1]] == ends
    assert [piece.formula for piece in found.pieces] == formulas and not found.poles


@pytest.mark.parametrize(
    ("rule", "poles"),
    [
        ("where(S <= 2, 0, 1/(S - 2))", {2}),
        ("where(S < 2, log(2 - S), 0)", {2}),
        ("where(S < 1, 1/(1 - S), where(S <= 2, 0, 1/(S - 2)))", {1, 2}),
        ("where(1 < S < 2, 1/(S - 1) + 1/(2 - S), 0)", {1, 2}),
        ("where(S <= 2, 0, 1/(1 + log(S - 2)^2))", {2}),
        ("where(S <= 2, 0, (S - 2)^S)", {2}),
        ("where(S <= 2, 0, (S - 2)^-0.25)", {2}),
    ],
)
def test_poles(rule, poles):
    assert {pole.exact for pole in pieces_of(rule).poles} == poles


@pytest.mark.parametrize(
    ("rule", "jumps"),
    [
        ("where(S < 1, 3, where(S < 2, 1, 5))", [(1, -2, -1), (2, 4, 1)]),
        ("min(S, 2) + where(S < 2, 0, 1) + where(S < 3, 0, -7)", [(2, 3 - S, 1), (3, -7, -1)]),
        ("where(min(S, 2) < 2, 0, 1)", [(2, 1, 1)]),
        ("where(where(S < 2, 0, 3) < 1, 0, 1)", [(2, 1, 1)]),
        ("where(S < 2, S, 2)", []),
    ],
)
def test_jumps(rule, jumps):
    assert [(point.exact, rise, sign) for point, rise, sign in pieces_of(rule).jumps()] == jumps


def test_a_kink_is_not_a_switch():
    assert {point.exact for point in pieces_of("min(S, 1) + where(S < 2, 0, 1)").switches} == {2}
    nested = pieces_of(sympy.Piecewise((sympy.Min(S, 1), sympy.Min(S, 3) < 4), (0, True), evaluate=False))
    assert [piece.formula for piece in nested.pieces] == [S, 1]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (sympy.Symbol("x"), "holds x"),
        (sympy.oo * S, "holds oo"),
        (sympy.sin(S), "cannot hold the function sin"),
        (PosteriorMean(3, 2 * S), "taken at S itself"),
        (PosteriorMean(S, S), "taken at S itself"),
        (PosteriorMean(n - 5, S), "constants alpha"),
        (sympy.Piecewise((1, S < 2)), "undefined for 2 < S < infinity"),
        (sympy.exp(2303), "more than 1000 digits"),
        ("1/max(0, S - 2)", "undefined for 0 < S < 2"),
        ("max(0, S - 2)^S", "undefined for 0 < S < 2"),
        ("1/((S - 2)*(S - 3))", "undefined at S = [23],"),
        ("log(S^2 - 4*S + 4)", "undefined at S = 2,"),
        ("where(S^2 <= 2, 0, 1/(S^2 - 2))", "undefined at S = 1[.]414"),
    ],
    ids=str,
)
def test_refusals(rule, message):
    with pytest.raises(InputError, match=message):
        pieces_of(rule)


def test_an_overlay_has_the_cuts_of_both():
    first, second = pieces_of("where(S < 1, 1, where(S < 3, 2, 3))"), pieces_of("where(2 < S < 3, 4, 5)")
    found = [(a.exact, b.exact, f, g) for a, b, f, g in overlay(first.pieces, second.pieces)]
    assert found == [(0, 1, 1, 5), (1, 2, 2, 5), (2, 3, 2, 4), (3, sympy.oo, 3, 5)]


def test_the_value_at_a_point_takes_only_the_branch_that_applies():
    rule = sympy.Piecewise((n * S, S <= 1), (sqrt(S - 3), S < 4), (sympy.exp(-(log(S - 4) ** 2)), S < 5))
    assert [value_at(adopted(rule, 7), Point(Integer(s))) for s in range(1, 6)] == [
        7,
        sympy.nan,
        0,
        sympy.nan,
        sympy.nan,
    ]
