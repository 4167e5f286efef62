"""Stein's lemma gives the compound risk where it applies, and is refused where it would be false."""

import pytest
from scipy import integrate, stats
from sympy import Eq, Interval, Lt, Rational, lambdify, oo

from symbolic.algebra.domains import Domain
from symbolic.symbols import S, n, theta
from verify.tactics.proof import Unproved, prove
from verify.tactics.risks import compound_risk, given_theta, noncentral_density, stein, sure


def by_stein(factor, least, derivative=None):
    derivative = factor.diff(S) if derivative is None else derivative
    formula = Eq(compound_risk(factor, n, theta), 1 + given_theta(sure(factor, derivative)) / n)
    return prove([formula], Domain({n: Interval(least, oo)}), lambda p: p.use(stein(factor, derivative)))


def test_a_shrinker_beats_x_by_the_theorem_alone():
    below = Lt(compound_risk(1 / S, n, theta), 1)
    done = prove([below], Domain({n: Interval(3, oo)}), lambda p: p.use(stein(1 / S, -1 / S**2)))
    assert [trust.name for trust in done.fact.trusts] == ["Stein's lemma"]


@pytest.mark.parametrize(("factor", "finite_from"), [(1 / S, 3), (1 / S**2, 7)])
def test_it_is_refused_where_the_risk_is_infinite(factor, finite_from):
    by_stein(factor, finite_from)
    with pytest.raises(Unproved):
        by_stein(factor, finite_from - 1)


def test_it_is_refused_for_a_wrong_derivative():
    with pytest.raises(Unproved):
        by_stein(1 / S, 3, derivative=-2 / S**2)


@pytest.mark.parametrize("length", [0, Rational(3, 2)])
def test_the_density_is_the_noncentral_chi_square(length):
    summand, index, _ = noncentral_density.body.args
    term = lambdify(index, summand.subs({S: 4, n: 5, theta: length}), "math")
    assert sum(map(term, range(40))) == pytest.approx(stats.ncx2.pdf(4, 5, float(length) ** 2))


def test_the_estimate_is_unbiased_for_the_loss_that_defines_the_risk():
    size, length, factor = 4, 1.5, 3 / (S + 2)
    (inner, rest, _), *_ = (mean.args for mean in compound_risk.body.args if mean != 1 / n)
    loss, first, _ = inner.args
    loss = loss.replace(compound_risk.parameters[0].func, lambda at: factor.subs(S, at))
    at = lambdify((first, rest), loss.subs(theta, length))
    normal, chi_square = stats.norm(length), stats.chi2(size - 1)
    direct = integrate.cubature(
        lambda z: at(*z.T) * normal.pdf(z[:, 0]) * chi_square.pdf(z[:, 1]), [-9, 0], [12, 70], rtol=1e-6
    )
    estimate = lambdify(S, sure(factor, factor.diff(S), size))
    assert direct.estimate == pytest.approx(size + stats.ncx2(size, length**2).expect(estimate), rel=1e-5)
