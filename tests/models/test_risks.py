from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from flint import arb, ctx
from mpmath import mp, mpf

import verify
from verify import compound_risk, excess_risk


def agrees(found, value, digits=25):
    return abs(mpf(str(found.lower)) / value - 1) < mpf(10) ** -digits


@pytest.mark.parametrize("n", [3, 20, 100_000])
@pytest.mark.parametrize("w", ["1", "0.3", "1e-12"])
def test_quadrature_finds_james_steins_exact_risk(n, w):
    found = excess_risk(
        "james_stein * (sqrt(S^2+1) - S) * (sqrt(S^2+1) + S)" if n == 20 else "(n-2)*(S+1)/(S^2+S)", n, w
    )
    true = 2 * Fraction(w) / n
    assert true in found and Fraction(found.upper - found.lower) < true / 10**30


@pytest.mark.parametrize(("n", "theta2"), [(3, 0), (3, 10**6), (10, 7), (2000, 3000)])
def test_james_steins_compound_risk(n, theta2):
    with mp.workdps(40):
        true = 1 - mpf(n - 2) / n * mp.hyp1f1(1, mpf(n) / 2, -mpf(theta2) / 2, maxterms=10**5)
        assert agrees(compound_risk("james_stein", n, theta2), true, 30)


def test_the_largest_n_and_theta():
    n, theta2 = 100_000, 10**6
    assert Fraction(n + theta2, 4 * n) in compound_risk("0.5", n, theta2, digits=8)


@pytest.mark.parametrize("digits", [1, 200])
def test_the_digits_asked(digits):
    found = excess_risk("where(S < 3, 1, 0)", 2, 1, digits)
    with ctx.workprec(1000):
        assert found.ball.contains(arb(1.5).gamma_upper(2))
    assert found.upper - found.lower < Decimal(10) ** -digits


def test_a_tiny_risk_keeps_its_digits():
    with mp.workdps(40):
        assert agrees(excess_risk("where(S < 20000, 1, 0)", 2, 1), 10001 * mp.exp(-10000), 30)


@pytest.mark.parametrize(
    ("rule", "n", "points", "infinite"),
    [
        ("james_stein", 1, [1], [True]),
        ("1/S", 2, [1], [True]),
        ("1/S^2", 6, [1], [True]),
        ("1/S^2", 7, [1], [False]),
        ("S^-0.75", 1, [1], [True]),
        ("S^-0.7", 1, [1], [False]),
        ("(1 - exp(-S))/S", 1, [1], [False]),
        ("exp(S/8)", 4, [0.51, 0.5, 0.49], [False, True, True]),
        ("exp(S/4)/(1+S)^9", 2, [1, 0.999], [False, True]),
        ("S^S", 3, [1], [True]),
        ("exp(1/S)", 50, [1], [True]),
        ("where(S <= 2, 0, 1/sqrt(S-2))", 3, [1], [True]),
        ("where(S <= 2, 0, log(S-2))", 3, [1], [False]),
    ],
)
def test_infinite_risks(rule, n, points, infinite):
    assert [each.is_infinite for each in excess_risk(rule, n, points, 5)] == infinite
    assert compound_risk(rule, n, 0, 5).is_infinite == infinite[0]


def test_any_shift_makes_a_borderline_compound_risk_infinite():
    assert compound_risk("exp(S/4)/(1+S)^9", 2, "1e-9").is_infinite


@pytest.mark.parametrize(
    ("rule", "phi"),
    [
        ("sqrt(S^2+1) - S", lambda s: 1 / (mp.sqrt(s * s + 1) + s)),
        ("1/(1 + exp(S - 9))", lambda s: 1 / (1 + mp.exp(s - 9))),
        ("sqrt(abs(S-1))/(1+S)", lambda s: mp.sqrt(abs(s - 1)) / (1 + s)),
    ],
)
def test_awkward_rules_at_small_w(rule, phi):
    with mp.workdps(30):
        w, cuts = mpf("1e-9"), [0, 1, 9, 30, *(mpf(10) ** k for k in range(2, 13))]
        true = mp.quad(lambda s: (phi(s) - w) ** 2 * w * s / 4 * mp.exp(-w * s / 2), cuts)
        assert agrees(excess_risk(rule, 2, "1e-9", 20), true, 17)


def test_maritz():
    with mp.workdps(30):
        true = mp.quad(lambda s: (min(1, 4 / s) - 0.5) ** 2 * s / 8 * mp.exp(-s / 4), [0, 4, 40, mp.inf])
        assert agrees(excess_risk("maritz", 5, 0.5), true)
    with pytest.raises(verify.InputError, match="at least 2"):
        excess_risk("maritz", 1, 1)


def test_every_kind_of_number_means_its_decimal():
    tenths = [
        "0.1",
        0.1,
        Fraction(1, 10),
        sympy.Rational(1, 10),
        Decimal("0.1"),
        np.float32(0.1),
        np.array(0.1),
    ]
    assert all(Fraction(1, 20) in excess_risk("james_stein", np.int64(4), w) for w in tenths)
    assert [float(each) for each in excess_risk("0", 1, np.array([0.5, 0.25, 0.5]))] == [0.5, 0.25, 0.5]
    assert excess_risk("0", 1, []) == []


def test_precision_is_left_as_it_was():
    before = ctx.prec, ctx.cap
    excess_risk("min(0.4, exp(-S))", 3, 0.5)
    assert (ctx.prec, ctx.cap) == before


def test_an_enclosure_displays():
    found = excess_risk("james_stein", 3, 1, digits=2)
    assert (str(found), found._repr_html_()) == ("[0.66666, 0.66667]", "<code>[0.66666, 0.66667]</code>")
