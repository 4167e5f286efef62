import pytest
from mpmath import mp, mpf

from verify.reference import normal_means


@pytest.fixture(autouse=True)
def thirty_digits():
    with mp.workdps(30):
        yield


def close(left, right):
    return abs(left - right) <= abs(right) * mpf(10) ** -25


def test_a_narrow_peak_is_found():
    """Plain ``mp.quad`` gives 4.27e-369."""
    value = normal_means.kernel_integral(mpf(501), mpf(2000))
    assert close(value, mp.gammainc(501, 0, 1000) / mpf(1000) ** 501)
    assert mp.nstr(value, 6) == "1.22014e-369"


def test_a_divergent_moment_is_infinite():
    """Plain ``mp.quad`` gives 11.05."""
    assert normal_means.expectation(lambda S: S**-2, 4, mpf(1)) == mp.inf
    assert close(normal_means.expectation(lambda S: S**-2, 5, mpf(2)), mpf(4) / 3)


@pytest.mark.parametrize(("a", "S"), [(11, "0.1"), ("0.51", "1e-30"), ("2.5", 7), (5001, 10_000), (3, "1e8")])
def test_the_posterior_mean(a, S):
    a, z = mpf(a), mpf(S) / 2
    assert close(
        normal_means.posterior_mean(a, 2 * z), a / ((a + 1) / mp.hyp1f1(1, a + 2, z, maxterms=10**5) + z)
    )


def test_where_mpmaths_own_series_gives_up():
    assert close(normal_means.posterior_mean(mpf(5001), mpf(22_200)), mpf(5001) / 11_100)


def test_a_risk_with_a_kink():
    """At n = 2 and w = 1 the density is exp(-S/2)/2, and this rule's loss is S/2 beyond S = 3."""
    risk = normal_means.excess_risk(lambda S: 1 if S < 3 else 0, 2, mpf(1), kinks=[3])
    assert close(risk, 5 * mp.exp(-mpf(3) / 2) / 2)


@pytest.mark.parametrize("kink", ["0.001", 20, 60])
def test_mass_that_lies_wholly_beyond_a_kink(kink):
    kink = mpf(kink)
    below = normal_means.expectation(lambda S: kink > S, 2, mpf(1), kinks=[kink])
    above = normal_means.expectation(lambda S: kink < S, 2, mpf(1), kinks=[kink])
    assert close(below, -mp.expm1(-kink / 2)) and close(above, mp.exp(-kink / 2))


def test_a_narrow_peak_far_from_one():
    assert close(normal_means.expectation(lambda S: S, 10_000, mpf("1e-12")), mpf("1e16"))


def test_james_steins_risk():
    assert close(normal_means.excess_risk(lambda S: 8 / S, 10, mpf(1) / 4), mpf(1) / 20)
