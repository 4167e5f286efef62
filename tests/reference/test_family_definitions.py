from fractions import Fraction

import pytest
from mpmath import mp, mpf

from symbolic.examples import BERNOULLI_BETA, POISSON_GAMMA, UNIFORM_GAMMA
from verify.reference.family_integrals import Definitions, integral
from verify.reference.finite_models import FiniteModel, procedures


@pytest.mark.parametrize(
    ("function", "low", "high", "value"),
    [
        (lambda t: t**500 * mp.exp(-1000 * t), 0, 1, lambda: mp.gammainc(501, 0, 1000) / mpf(1000) ** 501),
        (lambda t: mp.sqrt(1 - t) * mp.log(1 - t), 0, 1, lambda: mpf(-4) / 9),
        (lambda t: (5 - t) ** mpf(-0.875), 3, 5, lambda: 8 * mp.root(2, 8)),
        (lambda t: mp.exp(-t) / mp.sqrt(t - 2), 2, mp.inf, lambda: mp.sqrt(mp.pi) * mp.exp(-2)),
        (lambda t: mp.npdf(t, -1, 2) * t, -mp.inf, mp.inf, lambda: -1),
        (mp.exp, -mp.inf, -1, lambda: mp.exp(-1)),
    ],
)
def test_integrals(function, low, high, value):
    assert mp.almosteq(integral(function, mpf(low), mpf(high)), value(), 1e-12, 0)


def test_zero_and_infinite_integrals():
    assert integral(lambda t: 0 * t, mpf(0), mpf(1)) == 0
    assert integral(lambda t: 1 / t, mpf(0), mp.inf) == mp.inf


@pytest.mark.parametrize("peak", [1e-5, 0.7, 1.5, 3, 2500])
def test_the_panels_start_from_the_peak(monkeypatch, peak):
    monkeypatch.setattr(
        "verify.reference.family_integrals.positive_integral", lambda function, start, width: start
    )
    assert abs(mp.log(integral(lambda t: mp.exp(-t / peak), mpf(0), mp.inf) / peak, 2)) < 0.13


def test_the_uniform_example():
    defined, w = Definitions(UNIFORM_GAMMA, {"a": 1}), mpf(2)
    found = [defined.marginal(3, w), defined.bayes_rule(3, w)]
    assert found == pytest.approx([2 * mp.exp(-6), 3.5], rel=1e-12)


def test_the_discrete_examples_at_awkward_values():
    assert mp.almosteq(Definitions(POISSON_GAMMA, {"alpha_0": 3}).bayes_rule(400, mpf(0.5)), 201.5, 1e-11)
    assert mp.almosteq(Definitions(BERNOULLI_BETA, {"alpha_0": 0.25}).marginal(1, mpf(0.75)), 0.75, 1e-11)


def test_a_finite_model_by_hand():
    model = FiniteModel.of([1, 1, 2, 2, 1, 1, 1, 2, 1, 1, 1, 2, 3, 1, 1, 1, 1, 3, 1, 3, 2, 2, 5, 1])
    first = model.priors[0]
    assert model.likelihood(first, (1, 0)) == Fraction(7, 16) * Fraction(9, 16)
    assert model.posterior((1,)) == [Fraction(7, 33), Fraction(8, 33), Fraction(18, 33)]
    assert model.mixture(()) == [Fraction(5, 16), Fraction(5, 16), Fraction(6, 16)]
    assert model.posterior_mean(first, 1) == Fraction(8, 7)
    assert (model.bayes_rule(first), model.risk(first, (0, 1))) == ((0, 1), Fraction(3, 4))
    assert model.overall_risk({(0,): (0, 0), (1,): (0, 0)}) == Fraction(29, 16)
    assert len({tuple(rules.items()) for rules in procedures()}) == 16
    assert {rules[(0,)] for rules in procedures()} == {(0, 0), (0, 1), (1, 0), (1, 1)}
