"""The remainder of each step of an asymptotic expansion."""

from fractions import Fraction
from math import factorial

import pytest
from flint import arb, ctx
from sympy import Integer, Rational, exp, log, oo, pi, sin, sqrt, tanh

from symbolic.symbols import S
from verify.interval.balls import ball
from verify.interval.expander import Expander, TooEarly, TooShort
from verify.interval.expansions import lead, truncated
from verify.interval.limits import Unresolved
from verify.interval.monomials import ONE, Monomial, X

ZERO, UNIT, HALF = Integer(0), Integer(1), Rational(1, 2)
LOG = Monomial.of(-1, 1)


@pytest.fixture(autouse=True)
def precise():
    with ctx.workprec(128):
        yield


def expander(order=2, x=4, end=oo):
    return Expander(end, 1, arb(x).log(), order)


def spans(found, low, high):
    return abs(found.lower() - low) + abs(found.upper() - high) < 1e-6 * abs(arb(high) - low)


@pytest.mark.parametrize(
    ("function", "of_small"),
    [((1 + 1 / S) ** -HALF, (1 + S) ** -HALF), (log(1 + 1 / S), log(1 + S)), (exp(1 / S), exp(S))],
    ids=["power", "log", "exp"],
)
def test_lagranges_remainder_is_given_the_true_derivatives(function, of_small):
    each, given = expander(), []
    each.series = lambda small, *pair: given.extend(pair) or [(ONE, UNIT)]
    each.expand(function)
    exact, enclosed = given[-2:]
    for k in (1, 2, 3):
        true = of_small.diff(S, k) / factorial(k)
        assert exact(k) == true.subs(S, 0)
        assert abs(enclosed(k, arb(0.25)) - ball(true, {S: arb(0.25)})) < 1e-30


@pytest.mark.parametrize("side", [1, -1])
def test_lagranges_remainder_is_taken_between_zero_and_the_argument(side):
    asked = []
    found = expander().series(
        [(X**-1, Integer(side))], lambda k: Integer(k + 5), lambda *at: asked.append(at) or arb(8)
    )
    ((k, between),) = asked
    assert k == 3 and spans(between, *sorted((0, side / 4)))
    assert found[:2] == [(ONE, 5), (X**-1, 6 * side)] and spans(found[2][1], *sorted((7, 7 + 2 * side)))
    assert expander().series([], lambda k: Integer(k + 5), None) == [(ONE, 5)]


def test_terms_past_the_order_are_folded_into_one_ball():
    *exact, (monomial, rest) = expander().expand(3 * S + 2 + 5 / S - 16 / S**3)
    assert exact == [(X, 3), (ONE, 2)] and monomial == X**-1 and spans(rest, 4, 5)
    assert expander().total([(X, arb(0)), (ONE, UNIT)]) == [(ONE, 1)]


def test_a_product_is_exact_up_to_the_order():
    assert expander(3).expand((S + Rational(1, 3)) * (S + pi)) == [
        (X**2, 1),
        (X, pi + Rational(1, 3)),
        (ONE, pi / 3),
    ]


@pytest.mark.parametrize("size", [Rational(1, 9), Integer(9)])
def test_a_sign_needs_the_first_term_to_outweigh_the_rest(size):
    assert [expander().require_sign([(X, c), (ONE, -3 * c)]) for c in (size, -size)] == [1, -1]
    with pytest.raises(TooEarly):
        expander().require_sign([(X, size), (ONE, -5 * size)])


def test_powers_of_a_ball():
    ((monomial, found),) = expander().power([(X**2, arb(6.5, 2.5))], 3 * HALF)
    assert monomial == X**3 and spans(found, 8, 27)
    ((monomial, found),) = expander().power([(X, arb(-3, 1))], Integer(-1))
    assert monomial == X**-1 and spans(found, -0.5, -0.25)
    ((monomial, found),) = expander().power([(X**-2, arb(-4.25, 4.75))], HALF)
    assert monomial == X**-1 and spans(found, -3, 3)
    for p in (-HALF, ZERO):
        with pytest.raises(TooShort):
            expander(1).power([(X, arb(0, 1))], p)


@pytest.mark.parametrize("function", [sqrt(9 - S), log(9 - S)])
def test_no_root_or_logarithm_is_taken_of_what_is_negative(function):
    with pytest.raises(TooEarly):
        expander(x=99).expand(function)


def test_logarithm_and_exponential_move_between_levels():
    monomial = Monomial.of(2, 3) * Monomial.of(Fraction(1, 2), 5) * X**7 * LOG**2
    terms = [(X**2, 3), (X**HALF, 5), (LOG, 7), (Monomial.of(-2, 1), 2), (ONE, log(2))]
    terms = [(m, c * UNIT) for m, c in terms]
    assert expander(9).log([(monomial, Integer(2))]) == terms
    assert expander(9).exp(terms) == [(monomial, 2)]
    assert spans(expander().log([(ONE, arb(2, 1))])[0][1], 0, arb(3).log())
    assert expander().exp([(ONE, arb(1))])[0][1].overlaps(arb(1).exp())


@pytest.mark.parametrize(
    "scale", [LOG**2, X * LOG, X**pi, Monomial.of(1, 1), Monomial.of(Fraction(1, 2), 1)], ids=range(5)
)
def test_an_exponential_that_outgrows_the_scale_is_refused(scale):
    with pytest.raises(TooShort):
        expander(x=99).exp([(scale, UNIT)])


@pytest.mark.parametrize(
    ("scale", "c", "level", "rate"),
    [
        (X, arb(-3, 2.5), 1, 0.5),
        (X**2, arb(-3), 1, 3 * 20),
        (X**2, arb(-(10**9)), 1, 10**6),
        (X**HALF, arb(-3), 0, 3 * arb(20).sqrt() / arb(20).log()),
        (LOG, arb(-3), 0, 3),
    ],
    ids=range(5),
)
def test_a_vanishing_exponential_falls_at_its_least_rate(scale, c, level, rate):
    ((monomial, found),) = expander(x=20).vanishing([(scale, c)])
    ((found_level, exponent),) = monomial.parts
    assert found_level == level and abs(ball(exponent) / rate + 1) < 1e-6 and spans(found, 0, 1)


def test_a_vanishing_exponential_with_no_rate():
    ((monomial, found),) = expander(x=99).vanishing([(LOG**HALF, -UNIT)])
    assert monomial == ONE and spans(found, 0, 1)
    with pytest.raises(TooEarly):  # log x / sqrt(x) is still rising
        expander(x=4).vanishing([(X**HALF, -UNIT)])


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("slope", [HALF, UNIT])
def test_tanh_tends_to_the_sign_of_its_argument(side, slope):
    found = expander(x=20).tanh([(X, side * slope)])
    assert found[:2] == [(ONE, side), (Monomial.of(1, -2 * slope), -2 * side)]
    assert expander().tanh([]) == []
    assert expander(x=20).tanh([(X**pi, side * slope)])[0] == (ONE, side)  # one exponential is off the scale


def test_the_posterior_mean_far_out():
    # It is 2a/S - (S/2)^(a-1) exp(-S/2) / (Gamma(a) P), where P is between 1/2 and 1 once S > 2a.
    first, (monomial, rest) = expander(x=8.5).posterior_mean(Integer(4))
    assert first == (X**-1, 8) and monomial == Monomial.of(1, -HALF) * X**3
    assert spans(rest, -2 / 48, -1 / 48)
    for too_early in (expander(x=7.5).posterior_mean, lambda a: expander(x=1).posterior_mean(a / 8)):
        with pytest.raises(TooEarly):
            too_early(Integer(4))
    with pytest.raises(Unresolved, match="at S = 1"):
        expander(end=UNIT).posterior_mean(Integer(4))


def test_the_posterior_means_series_ends_in_a_term_that_is_at_most_doubled():
    each, bases = expander(end=ZERO), []
    each.power = lambda base, p: bases.append(base) or [(ONE, UNIT)]
    each.posterior_mean(Integer(3))
    *exact, (monomial, rest) = bases[0]
    assert exact == [(ONE, 1), (X**-1, Rational(1, 10))]
    assert monomial == X**-2 and spans(rest, 1 / 120, 2 / 120)


def test_a_lead_starts_no_sooner_than_its_sign_is_settled():
    for zero in (3, 10**3, 10**30):
        found = lead(S - zero, oo)
        assert zero < 2**found.start < (4 * zero) ** 2
        assert found.coefficient.contains(1) and found.coefficient.overlaps(1 - arb(zero) / 2**found.start)


def test_the_lead_of_zero_is_zero():
    assert lead(ZERO, oo).coefficient.is_zero() and not lead(ZERO, oo).is_sharp


def test_truncation():
    assert truncated(S + 1, oo, 2.0, 2) == (S + 1, ONE, 0)
    assert truncated(sqrt(S - 99), oo, 2.0, 2) is None
    assert truncated(tanh(S), ZERO, 2.0, 4)[0] == S - S**3 / 3
    with pytest.raises(Unresolved, match="no expansion for sin"):
        lead(sin(S), oo)


def test_a_small_whole_power_needs_no_sign():
    for p in (1, 4):
        assert expander(9).power([(X, UNIT), (ONE, Integer(-99))], Integer(p))[-1] == (ONE, (-99) ** p)


@pytest.mark.parametrize("p", [pi, Rational(1, 9999), Rational(1, 10_000)], ids=str)
def test_the_power_of_a_constant(p):
    ((monomial, front),) = expander().power([(X, Integer(3))], p)
    assert monomial == X**p and (front if isinstance(front, arb) else ball(front)).overlaps(ball(3**p))
