import pytest
from flint import arb, ctx
from mpmath import mp

from verify.reference.logits import logit_means
from verify.reference.logits.logit_means import aliasing, approximate_means, density, tail, trapezoid_means
from verify.reference.logits.modes import Model, smoothed

PAIR = Model((2, 30), (10, 40), arb(3), arb(0.5), approximate=True)
THREE = Model((2, 30, 5), (10, 40, 9), arb(2), arb(0.5), approximate=True)


@pytest.fixture(autouse=True)
def precision():
    with ctx.workprec(128):
        yield


def test_two_groups_agree_with_the_integral_over_their_difference():
    with mp.workdps(25):
        z, v = (mp.log(0.25), mp.log(3)), (mp.mpf(5) / 8, mp.mpf(2) / 15)

        def weight(s2):
            return s2**-2.5 * mp.exp(-0.75 / s2) * mp.npdf(z[1] - z[0], 0, mp.sqrt(sum(v) + 2 * s2))

        edges = [0, 0.1, 1, 10, mp.inf]
        pull = mp.quad(lambda s2: weight(s2) / (sum(v) + 2 * s2), edges) / mp.quad(weight, edges)
        expected = z[0] + v[0] * (z[1] - z[0]) * pull, z[1] - v[1] * (z[1] - z[0]) * pull
        for mean, value in zip(approximate_means(PAIR), expected, strict=True):
            assert abs(mean - arb(str(value))) < 1e-20


@pytest.mark.parametrize(("step", "cut"), [(1.5, 1e-30), (0.1, 1e-2)], ids=["aliasing", "tails"])
def test_a_crude_rule_still_encloses_the_means(step, cut):
    crude = trapezoid_means(THREE, arb(step), arb(1.2), arb(cut))
    for wide, tight in zip(crude, approximate_means(THREE), strict=True):
        assert wide.contains(tight) and abs(wide.mid() - tight) > 1e-6 and wide.is_finite()


def test_the_width_is_the_error_of_the_integral_times_the_reach():
    z, v = PAIR.empirical()
    relative = aliasing(arb(4), arb(0.5), arb(1))
    for i, mean in enumerate(trapezoid_means(PAIR, arb(0.5), arb(1), arb(1e-30))):
        reach = v[i] / v[1] * (z[1] - z[0]) / arb(2).sqrt()
        assert abs(mean.rad() / (relative * (reach + abs(mean.mid() - z[i]))) - 1) < 1e-3


def test_a_rule_too_coarse_to_bound_and_a_zero_count_give_nan():
    assert trapezoid_means(THREE, arb(20), arb(1.2), arb(1e-9))[0].is_nan()
    assert approximate_means(Model((0, 3), (5, 5), arb(1), arb(1)))[0].is_nan()


def test_the_aliasing_bound():
    assert abs(aliasing(arb(4), arb.pi() ** 2, arb.pi() / 3) - 8 / (arb(2) / 3).expm1()) < 1e-30


@pytest.mark.parametrize(("t", "move"), [(9, 0.5), (-3, -0.5)])
def test_the_tail_bound_is_sharp_for_equal_groups(t, move):
    model = Model((2, 2, 2), (8, 8, 8), arb(2), arb(0.5))
    values, variances = model.empirical()
    true = sum(density(model, values, variances, arb(t + k * move)) for k in range(60))
    assert true < tail(model, variances, arb(t), arb(move)) < 1.001 * true


def test_the_tail_bound_takes_the_least_variance_and_waits_for_the_fall():
    unequal, equal = [arb(3), arb(1), arb(2)], [arb(1)] * 3
    assert abs(tail(THREE, unequal, arb(1), arb(1)) - tail(THREE, equal, arb(1), arb(1))) < 1e-30
    assert not tail(THREE, equal, arb(-5), arb(1)).is_finite()


def test_the_error_of_the_rule_applies_to_the_tails_as_well(monkeypatch):
    # Nodes -1, 0 and 1 of weight 1, and two tails of 1/4. The whole sum is at most 7/2, so the integral is
    # at most 14/3, which is 5/3 more than was added up.
    monkeypatch.setattr(logit_means, "density", lambda *_: arb(1))
    monkeypatch.setattr(logit_means, "tail", lambda model, v, t, move: arb(0.25 if abs(t) > 1 else 1))
    monkeypatch.setattr(logit_means, "aliasing", lambda *_: arb(0.25))
    z, v = PAIR.empirical()
    shift = sum(smoothed(z, v, arb(t).exp())[1] - z[1] for t in (-1, 0, 1))
    error, reach = arb(5) / 3, (z[1] - z[0]) / arb(2).sqrt()
    furthest = (shift - reach * error) / (3 - error)
    mean = trapezoid_means(PAIR, arb(1), arb(1), arb(0.25))[1]
    assert abs(mean.lower() - z[1] - furthest) < 1e-6


@pytest.mark.parametrize("relative", [1, 1.5])
def test_a_relative_error_of_one_bounds_nothing(monkeypatch, relative):
    monkeypatch.setattr(logit_means, "aliasing", lambda *_: arb(relative))
    assert trapezoid_means(PAIR, arb(1), arb(1), arb(1e-9))[0].is_nan()


@pytest.mark.parametrize("nu", [3, 60, 4000])
def test_the_step_is_the_longest_that_gives_the_bits_asked_for(monkeypatch, nu):
    monkeypatch.setattr(logit_means, "trapezoid_means", lambda model, *rule: rule)
    step, height, cut = approximate_means(Model((2, 30), (10, 40), arb(nu), arb(1)), 40)
    assert cut == 2.0**-40 and abs(aliasing(arb(nu + 1), step, height) / cut - 1.5) < 0.1
    # For a low strip the step is 2 pi y / (nats + degrees y^2 / 4), which is longest at this height.
    assert abs(height - min(1.2, (4 * 28 / (nu + 1)) ** 0.5)) < 1e-12
