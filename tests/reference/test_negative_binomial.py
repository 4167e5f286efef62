import pytest
from flint import arb, ctx
from mpmath import mp

from verify.reference.negative_binomial import mean_log_gamma_ratio


def summed(shape, w):
    with mp.workdps(40):
        g = [mp.loggamma(mp.mpf(shape) + x) - mp.loggamma(x + 1) for x in range(400)]
        total = mp.fsum(value * mp.exp(value) * mp.mpf(w) ** x for x, value in enumerate(g))
        return arb(str(total * (1 - mp.mpf(w)) ** shape / mp.gamma(shape)))


@pytest.mark.parametrize(("shape", "w"), [(2.5, 0.5), (0.25, 0.75), (60, 0.5), (2, 2**-10)])
def test_the_series_is_enclosed_wherever_it_is_cut(shape, w):
    with ctx.workprec(128):
        true = summed(shape, w)
        assert abs(mean_log_gamma_ratio(arb(shape), arb(w)) - true) < 1e-30
        for bits in (1, 4, 12, 30):  # few enough that the tail is all of the radius
            crude = mean_log_gamma_ratio(arb(shape), arb(w), bits)
            assert crude.contains(true) and crude.rad() < min(1.001 * 2**-bits, 3 * abs(crude.mid() - true))


def test_a_geometric_law_has_no_series():
    assert mean_log_gamma_ratio(arb(1), arb(0.5)).is_zero()


@pytest.mark.parametrize(("shape", "w"), [(0, 0.5), (1, 1), (1, -0.5)])
def test_outside_the_family_there_is_no_value(shape, w):
    assert mean_log_gamma_ratio(arb(shape), arb(w)).is_nan()


def test_a_count_that_is_always_zero():
    assert abs(mean_log_gamma_ratio(arb(4), arb(0)) - arb(6).log()) < 1e-12
