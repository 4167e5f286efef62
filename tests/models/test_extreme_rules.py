"""The bounds that serve huge n, steep steps and high powers, each where it is the dominant term."""

from fractions import Fraction

import pytest
from flint import acb, arb, arb_series, ctx
from sympy import Integer, Rational, exp, sqrt

import verify
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S, n
from tests.certify.risk_models import COMPOUND, EB
from verify.certify.covering import Covering
from verify.interval.debye import debye
from verify.interval.evaluators import at, box
from verify.interval.factors import factors
from verify.interval.points import INFINITY, ZERO, Point, sign_at, sign_of_factors
from verify.interval.power_sums import moments
from verify.interval.sign_tables import sign_table
from verify.interval.truncated_gamma import posterior_mean_series
from verify.interval.zeros import has_dominant_term
from verify.models.differences import Difference, Segment


@pytest.mark.parametrize("degrees", [200, 1001])
@pytest.mark.parametrize("bits", [3, 20, 60])
@pytest.mark.parametrize("z", [1, 10**4, 10**6])
def test_debyes_expansion_holds_the_series(degrees, bits, z):
    with ctx.workprec(200):
        value = debye(degrees, arb(z), bits)
        assert value.contains(acb(z).hypgeom([], [arb(degrees) / 2], n=3000).real)
        assert bits - 2 <= value.rel_accuracy_bits() <= bits + 10


def test_debyes_expansion_declines_what_it_cannot_reach():
    assert debye(10, arb(5), 10) is None
    assert debye(200, arb(5), 1000) is None


@pytest.mark.parametrize("count", [1, 2, 7, 30])
def test_moments(count):
    rows = [[arb(1), arb(5)], [arb(-2), arb(0)]]
    with ctx.workprec(200):
        first, second = moments(rows, [arb(2), arb(3)], count)
    assert first[:count] == [2**k + 5 * 3**k for k in range(count)]
    assert second[:count] == [-2 * 2**k for k in range(count)]


def test_a_logistic_is_bounded_where_its_exponential_winds():
    formula = 1 / (2 + 3 * exp(1000 - S)) ** 2
    assert abs(box(formula, acb(arb(5, 0.5), arb(0, 0.5)))) < 1e-300
    assert at(formula, arb(999)).overlaps(1 / (2 + 3 * arb(1).exp()) ** 2)
    assert at(formula, arb(1001)).overlaps(1 / (2 + 3 * arb(-1).exp()) ** 2)
    pole = acb(1000 + (arb(3) / 2).log(), arb.pi()).log()
    assert not box(formula, pole + acb(arb(0, 1e-5), arb(0, 1e-5))).is_finite()


def test_a_dominant_term_must_outweigh_all_the_others_throughout():
    assert has_dominant_term(exp(-S) - exp(-500), arb(100), arb(400))
    assert not has_dominant_term(exp(-S) - exp(-500), arb(100), arb(501))
    assert not has_dominant_term((S - 200) * exp(-S) - exp(-500), arb(100), arb(400))
    assert not has_dominant_term(3 * exp(-S) - 2 * exp(1 - 2 * S) - 2 * exp(2 - 3 * S), arb(1), arb(1))


def test_a_narrow_bump_far_out():
    # By mpmath.quad, split at each whole S from 9,985 to 10,015.
    assert float(verify.excess_risk("exp(-(S - 1e4)^2)", 10, "0.001", 10)) == pytest.approx(
        0.1106468590852, rel=1e-10
    )


def test_deeply_nested_functions():
    assert float(verify.excess_risk("tanh(" * 10 + "S" + ")" * 10, 5, 0.5, 5)) == pytest.approx(
        0.032499659, rel=1e-5
    )


def test_the_zero_of_a_high_power():
    low, high = sign_table((1 + S / 1000) ** 500 - 2, ZERO, INFINITY)
    assert (low.sign, high.sign) == (-1, 1)
    assert low.high.ball().overlaps(1000 * (arb(2).root(500) - 1))


def test_factoring_does_not_make_a_long_sum_of_a_short_one():
    found = factors(S * (exp(-S) - 1) - exp(-S / 21) + 1)
    assert [len(part.args) for part, _ in found if part.has(S)] == [4]


def test_an_exponentially_small_difference_has_a_sign():
    assert sign_at(PosteriorMean(4, S) - 8 / S, Point(Integer(10**7))) == -1
    assert sign_of_factors(sqrt(S - 3), Point(Integer(3))) == 0


def test_the_posterior_means_series_keeps_its_digits_far_out():
    with ctx.workprec(64):
        series = posterior_mean_series(arb(6), arb_series([10**13, 1], prec=8))
    for k in range(8):
        assert series[k].overlaps(arb(12) * (-1) ** k / 10 ** (13 * (k + 1)))
        assert series[k].rel_accuracy_bits() > 50


@pytest.mark.parametrize("model", [EB, COMPOUND])
@pytest.mark.parametrize(("place", "leaves"), [(Rational(399, 100), True), (Rational(401, 100), False)])
def test_a_tie_is_left_only_downward(model, place, leaves):
    """Masses that balance at the closed end: the mean falls from there if the negative lies further out."""
    up, down = Point(place), Point(Integer(4))
    weight = exp(S / 2) / S ** Rational(5, 2)
    segments = [Segment(1, up, up, masses=[(up, weight)]), Segment(-1, down, down, masses=[(down, -weight)])]
    covering = Covering(Difference(5, segments, ""), model, lambda: True)
    tie, near = (covering.evaluate(abs(model.space.start - step)) for step in (0, Fraction(1, 10**4)))
    assert covering.leaves_tie(tie, near) is leaves


@pytest.mark.parametrize("size", [1, 4, 6, 30])
def test_nested_rules_at_one_n(size):
    assert nested(5, Integer(size)) == nested(5).xreplace({n: Integer(size)})


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("((S+1)^1000 + 1)^1000", "nested exponents"),
        ("bayes(1e999)", "limited to alpha"),
        ("2(n-2)/S", "a product needs [*]"),
    ],
)
def test_refusals(rule, message):
    with pytest.raises(verify.InputError, match=message):
        parse_rule(rule, 5)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("exp(where(S < 1, 1e12*log(2), 0))", "exponent is beyond the limit of 1000, for 0 < S < 1"),
        ("exp(1e12*where(S < 1, 0, log(2)))", "exponent is beyond the limit of 1000, for 1 < S < infinity"),
        ("where(S < 1, 2, 3)^where(S < 1, 1e12, 1)", "exponent is beyond"),
        ("where(S < 1, 1e1000, 1)^where(S < 1, 1000, 1)", "more than 1000 digits, for 0 < S < 1"),
        ("(where(S < 1, 7*S, 1)^where(S < 1, 1000, 1))^where(S < 1, 1000, 1)", "more than 1000 digits"),
        ("(where(S < 1, S + 1, 1)^where(S < 1, 99, 1) + 1)^where(S < 1, 99, 1)", "nested exponents"),
        ("2^max(1e12, S)", "exponent is beyond"),
        ("(S + 1)^min(1e9, 1e10*S)", "exponent is beyond"),
        ("where(S < 1, 12, 1)^0.123456789", "at most 4 decimal places"),
    ],
)
def test_a_branch_cannot_hide_a_huge_power(rule, message):
    with pytest.raises(verify.InputError, match=message):
        verify.excess_risk(rule, 5, 1)


def test_the_root_of_a_square_leaves_a_where_alone():
    rule = "sqrt((where(1 < -1e44*log(tanh(50)), 3 - S, 9) - 1/S)^2)"
    assert verify.excess_risk(rule, 5, 1, digits=5) == verify.excess_risk("abs(3 - S - 1/S)", 5, 1, digits=5)
