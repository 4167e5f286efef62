import pytest
from flint import acb, arb, ctx
from mpmath import mp, mpf
from sympy import Rational

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.symbols import S
from verify.interval import truncated_gamma
from verify.interval.balls import ball
from verify.interval.evaluators import at, taylor
from verify.interval.truncated_gamma import posterior_mean, posterior_mean_box
from verify.reference import normal_means


@pytest.mark.parametrize(
    ("a", "s"),
    [("0.5", "3"), ("11", "0.1"), ("11", "150"), ("5001", "22200"), ("50001", "100000"), ("50001", "114000")],
)
def test_against_the_defining_integrals(a, s):
    with ctx.workprec(100), mp.workdps(30):
        value = posterior_mean(arb(a), arb(s))
        assert value.rel_accuracy_bits() > 90
        assert abs(value - arb(str(normal_means.posterior_mean(mpf(a), mpf(s))))) < 1e-25


def test_the_ends():
    assert posterior_mean(arb(3), arb(0)).contains(0.75)
    assert (posterior_mean(arb("1e-9"), arb("1e300")) * arb("1e309")).overlaps(arb(2))
    assert not posterior_mean(arb(0), arb(1)).is_finite()
    assert ball(PosteriorMean(3, Rational(0))).contains(0.75)


def test_a_wide_ball_holds_both_its_ends():
    wide = posterior_mean(arb(3), arb(5, 4))
    assert all(wide.overlaps(posterior_mean(arb(3), arb(s))) for s in (1, 9)) and wide.rad() < 0.2


def test_the_bound_on_the_series_where_it_is_all_the_error():
    true = posterior_mean(arb(3), arb(4))
    rough = truncated_gamma.mean_by_series(arb(3), arb(2), 4)
    assert rough.contains(true) and 1e-4 < rough.rad() < 1e-2


@pytest.mark.parametrize(
    ("a", "x", "y"),
    [(11, -1, 2), (11, 4, 5), (11, 20, 4), (11, 30, 6), (11, 70, 20), (0.5, 9, 6), (400, 500, 60)],
)
def test_a_complex_box_holds_the_analytic_continuation(a, x, y):
    found = posterior_mean_box(arb(a), acb(x, arb(0, y)))
    with ctx.workprec(3000):
        z = acb(x, y) / 2
        true = a / ((a + 1) / z.hypgeom([1], [a + 2], n=3000) + z)
    assert found.is_finite() and found.contains(true)


def test_a_box_that_may_hold_a_pole_is_refused():
    assert not posterior_mean_box(arb(3), acb(8, arb(0, 30))).is_finite()


def test_the_series_agrees_with_the_symbolic_derivative():
    mean = PosteriorMean(Rational(7, 2), S)
    with ctx.workprec(100):
        for k, (c, factorial) in enumerate(zip(taylor(mean, arb(5), 4), (1, 1, 2, 6), strict=True)):
            assert abs(c * factorial - at(mean.diff(S, k), arb(5))) < 1e-22


def test_a_series_too_long_to_sum_gives_no_enclosure():
    assert not posterior_mean(arb(10**24), arb(2 * 10**24)).is_finite()
