"""erf, gamma and bayes(a, b): each kind of enclosure, against mpmath."""

from itertools import pairwise

import pytest
from flint import acb, arb, ctx
from mpmath import mp
from sympy import Integer, oo

import verify
from symbolic.rules.grammar import parse_rule
from verify.interval.evaluators import at, box, taylor
from verify.interval.expansions import truncated


def tilted(a, b):
    return lambda s: a / (a + b) * mp.hyp1f1(a + 1, a + b + 1, -s / 2) / mp.hyp1f1(a, a + b, -s / 2)


FUNCTIONS = {
    "bayes(1/2, 1/2)": tilted(mp.mpf(3), 0.5),
    "bayes(-2, 4)": tilted(mp.mpf(0.5), 4),
    "erf(sqrt(S))": lambda s: mp.erf(mp.sqrt(s)),
    "erf(1 - S/9)": lambda s: mp.erf(1 - s / 9),
    "gamma(S/(S + 1))": lambda s: mp.gamma(s / (s + 1)),
    "gamma(S + 1)/gamma(S + 1.5)": lambda s: mp.gamma(s + 1) / mp.gamma(s + 1.5),
}


@pytest.fixture(params=FUNCTIONS)
def pair(request):
    with ctx.workprec(100), mp.workdps(60):
        yield parse_rule(request.param, 5), FUNCTIONS[request.param]


def ball(value):
    with ctx.workprec(220):
        return acb(str(mp.re(value)), str(mp.im(value)))


@pytest.mark.parametrize("s", [0.125, 5, 40, 3000])
def test_values_boxes_and_series(pair, s):
    formula, true = pair
    assert at(formula, arb(s)).overlaps(ball(true(mp.mpf(s))).real) and at(formula, arb(s)).rad() < 1e-20
    found = box(formula, acb(arb(s).log() + arb(0, 0.05), arb(0, 0.1)))
    assert s > 1 or found.is_finite()
    for corner in (0.05 + 0.1j, -0.05 + 0.1j, -0.1j):
        assert not found.is_finite() or (found + acb(0, arb(0, 1e-55))).overlaps(
            ball(true(s * mp.exp(corner)))
        )
    for coefficient, expected in zip(taylor(formula, arb(s), 4), mp.taylor(true, s, 3), strict=True):
        assert abs(coefficient - ball(expected).real) < 1e-18


@pytest.mark.parametrize("order", [1, 3])
@pytest.mark.parametrize("end", [Integer(0), oo])
def test_an_expansion_holds_its_remainder(pair, end, order):
    formula, true = pair
    head, monomial, rest = truncated(formula, end, 5.0, order) or truncated(formula, end, 5.0, order + 5)
    with ctx.workprec(200):
        for x in (149, 10**3, 10**6):
            s, place = (mp.mpf(x), arb(x)) if end == oo else (1 / mp.mpf(x), 1 / arb(x))
            found = at(head, place) + rest * monomial.log(arb(x).log()).exp()
            assert (found + arb(0, 1e-50)).overlaps(ball(true(s)).real)


def test_the_half_cauchy_prior():
    assert [verify.is_minimax("bayes(1/2, 1/2)", n).verdict for n in (5, 6, 7)] == ["fails", "holds", "holds"]
    assert float(verify.max_risk("bayes(1/2, 1/2)", 5)) == pytest.approx(1.02935, abs=5e-6)
    assert parse_rule("bayes(2, 1)", 5) == parse_rule("bayes(2)", 5)


def test_a_larger_second_shape_shrinks_less():
    values = [at(parse_rule(f"bayes(1, {b})", 2000), arb(2000)) for b in (0.5, 1, 1.5, 900)]
    assert all(a > b for a, b in pairwise(values))
