import math

import pytest
from sympy import (
    FiniteSet,
    Integral,
    Interval,
    Max,
    Min,
    Rational,
    S,
    Sum,
    Symbol,
    exp,
    expand_log,
    factor,
    log,
    oo,
    simplify,
)

from symbolic.errors import InputError
from symbolic.examples import (
    BERNOULLI_BETA,
    EXAMPLES,
    NORMAL,
    POISSON_GAMMA,
    UNIFORM_GAMMA,
    a,
    alpha0,
)
from symbolic.families import laws
from symbolic.families.family import Family
from symbolic.families.laws import Law
from symbolic.symbols import theta, w, x

ONE_TWO, UNIT = Interval(1, 2), Interval.open(0, 1)
w0 = NORMAL.w0


@pytest.mark.parametrize(
    ("family", "pairs", "ratio"),
    [
        (NORMAL, ((x, 1 - w),), (x**2, -1)),
        (POISSON_GAMMA, ((alpha0 + x, w),), (x, 1)),
        (BERNOULLI_BETA, ((alpha0 + x, w / (alpha0 + w)),), (x, 1)),
        (UNIFORM_GAMMA, ((1, 1 / w), (x, 1)), (x, -1)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_examples(family, pairs, ratio):
    assert (family.factorisation, family.likelihood_ratio) == (pairs, ratio)
    assert family.information.has(Sum) == (family is POISSON_GAMMA)
    assert not family.divergence.has(Sum)


def test_the_examples_have_the_marginals_and_ranges_of_the_thesis():
    at = {x: 1, w: Rational(1, 4), alpha0: 3}
    assert [float(family.marginal.subs(at)) for family in EXAMPLES.values()] == pytest.approx(
        [math.exp(-1 / 8) / math.sqrt(8 * math.pi), 3 * 0.25 * 0.75**3, 0.25, 0.25 * math.exp(-0.25)]
    )
    assert [family.omega for family in EXAMPLES.values()] == [
        Interval.Lopen(0, 1),
        UNIT,
        UNIT,
        Interval(a, oo),
    ]
    assert {values for f in EXAMPLES.values() for values in f.constants.values()} == {Interval.open(0, oo)}


def test_a_family_that_is_not_exponential():
    waits = Family("waits", laws.exponential(theta), laws.gamma(3, 1 / w), ONE_TWO)
    assert (waits.marginal, waits.bayes_rule) == (3 * w**3 / (w + x) ** 4, 4 / (w + x))
    assert waits.factorisation is waits.exponential_form is waits.likelihood_ratio is None
    assert waits.envelope.subs(w, 1).doit() == Rational(12, 5)
    divergence = waits.divergence.subs({w: 1, w0: 2}).evalf()
    gap = waits.information.subs({w: 2, w0: 2}) - waits.information.subs({w: 1, w0: 2})
    assert divergence > 0 and float(gap.evalf()) == pytest.approx(float(divergence))


def test_the_normal_location_family():
    m = Symbol("m", real=True)
    location = Family("location", laws.normal(theta, 1), laws.normal(m, 3), Interval(-oo, oo), w=m)
    assert (location.bayes_rule.expand(), location.envelope) == (m / 4 + 3 * x / 4, Rational(3, 4))
    assert simplify(location.divergence - (m - location.w0) ** 2 / 8) == 0


def test_a_statistic_that_is_no_polynomial():
    family = Family("scales", laws.exponential(theta), laws.gamma(w, 1), ONE_TWO)
    assert family.likelihood_ratio == (log(x + 1), -1)
    assert simplify(expand_log(family.divergence - (log(w0 / w) + w / w0 - 1))) == 0


def test_any_rule_on_finitely_many_points_factorises():
    family = Family("mixed", laws.binomial(2, theta), Law(lambda t: w * t ** (w - 1), UNIT), ONE_TWO)
    object.__setattr__(family, "bayes_rule", 1 / (x + w))
    assert len(family.factorisation) == 3
    for value in range(3):
        assert sum(phi * psi for phi, psi in family.factorisation).subs(x, value) == 1 / (value + w)


def test_a_support_that_moves_with_theta():
    taxis = Family("taxis", laws.uniform(0, theta), laws.pareto(3, w), ONE_TWO)
    assert (taxis.support, taxis.bayes_rule) == (Interval.open(0, oo), 4 * Max(w, x) / 3)
    shifted = Family("shifted", laws.uniform(theta - 1, 2 * theta + 1), laws.normal(0, w), ONE_TWO)
    assert shifted.posterior_support == Interval.open(x / 2 - Rational(1, 2), x + 1)


def test_what_is_not_classical_stays_an_integral():
    family = Family("ramp", laws.exponential(theta), laws.uniform(0, w), ONE_TWO)
    assert isinstance(family.marginal, Integral) and family.exponential_form is None
    at = {x: 1, w: 1}
    assert float(family.marginal.subs(at)) == pytest.approx(float(1 - 2 * exp(-1)))
    assert float(family.bayes_rule.subs(at)) == pytest.approx(float((2 - 5 * exp(-1)) / (1 - 2 * exp(-1))))


@pytest.mark.parametrize(
    ("values", "prior", "expected"),
    [
        (Interval(theta, oo), laws.normal(0, w), (-oo, x)),
        (Interval(theta, oo), laws.beta(w, 1), (0, Min(1, x))),
        (Interval(theta, 1), laws.beta(w, 1), (0, x)),
        (Interval(0, theta), laws.beta(w, 1), (x, 1)),
    ],
)
def test_the_observation_cuts_the_range_of_theta(values, prior, expected):
    family = Family("cut", Law(lambda v: exp(theta - v), values), prior, ONE_TWO)
    assert family.posterior_support == Interval.open(*expected)


def test_two_trials_with_a_uniform_prior_among_others():
    family = Family("pairs", laws.binomial(2, theta), laws.beta(w, 1), ONE_TWO)
    assert family.with_x(family.domain).ranges[x] == FiniteSet(0, 1, 2)
    assert family.expectation(x**2 + 1, S.One) == Rational(8, 3)
    assert family.envelope.subs(w, 1) == Rational(1, 24)


def test_one_trial():
    assert [BERNOULLI_BETA.marginal.subs(x, value) for value in (0, 1)] == [1 - w, w]


def test_a_finite_sum_stops_at_the_last_value():
    family = Family("steps", Law(lambda k: S.One / 3, Interval(1, 3), True), laws.gamma(1, w), ONE_TWO)
    assert family.expectation(x) == 2


def test_means_of_polynomials_are_closed_and_the_rest_is_left():
    assert UNIFORM_GAMMA.expectation(3 * x**2 + 5) == 6 / w**2 + 5
    assert UNIFORM_GAMMA.expectation(x + log(x), w0) == 1 / w0 + Integral(
        w0 * exp(-w0 * x) * log(x), (x, 0, oo)
    )


def test_the_variance_and_the_envelope_are_in_lowest_terms():
    assert POISSON_GAMMA.posterior_variance == w**2 * (alpha0 + x)
    assert BERNOULLI_BETA.envelope == factor(alpha0 * w**2 * (1 - w) / (alpha0 + w) ** 2)


def test_the_exponential_form_is_the_marginal():
    at = {x: 3, w: Rational(1, 4), alpha0: 2}
    assert float(POISSON_GAMMA.exponential_form.density.subs(at)) == pytest.approx(4 * 0.25**3 * 0.75**2)


def with_log_marginal(log_h):
    family = Family("given", laws.exponential(theta), laws.gamma(1, w), ONE_TWO)
    vars(family).update(log_marginal=log_h)
    return family


def test_an_exponential_form_gathers_multiples_of_one_exponent():
    form = with_log_marginal(log(w) + 5 * x + (w + 3) * x**2 + 2 * w * x**3 + 7 * log(x)).exponential_form
    assert form == (log(w), w, x**2 + 2 * x**3, 5 * x + 3 * x**2 + 7 * log(x))


@pytest.mark.parametrize("log_h", [w * x + w**2 * x**2, w + x])
def test_two_exponents_or_none_make_no_exponential_form(log_h):
    assert with_log_marginal(log_h).exponential_form is None


def test_the_log_marginal_is_multiplied_out():
    shifted = Family("shifted", laws.normal(theta, 1), laws.normal(w, 1), ONE_TWO)
    assert {-(x**2) / 4, w * x / 2, -(w**2) / 4} < set(shifted.log_marginal.args)


def test_an_exponent_that_turns_gives_no_monotone_ratio():
    assert with_log_marginal((w**2 - 3 * w) * x).likelihood_ratio is None


def test_the_information_of_exponential_families():
    assert simplify(UNIFORM_GAMMA.information - (log(w) - w / w0)) == 0
    # X is N(w, 2), so log h holds a term in x alone.
    shifted = Family("shifted", laws.normal(theta, 1), laws.normal(w, 1), ONE_TWO)
    expected = -math.log(4 * math.pi) / 2 - (2 + 0.5**2) / 4
    assert float(shifted.information.subs({w: 2, w0: Rational(3, 2)})) == pytest.approx(expected)


def test_the_mean_of_a_statistic_does_not_depend_on_how_w_is_scaled():
    # log(1 + X) is exponential with rate w^2.
    family = Family("squared", laws.exponential(theta), laws.gamma(w**2, 1), ONE_TWO)
    assert float(family.divergence.subs({w: 1, w0: 2})) == pytest.approx(math.log(4) + 1 / 4 - 1)


def counts(prior, **more):
    return Family("counts", laws.poisson(theta), prior, ONE_TWO, **more)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: laws.gamma(0.5, w), "0.5 is not exact"),
        (lambda: Law(exp, (0, oo)), "support must be an Interval"),
        (lambda: Law(exp, Interval.Ropen(0, 1), discrete=True), "more than one value"),
        (lambda: Law(exp, Interval(0, 0.5)), "not exact"),
        (lambda: counts(Law(lambda t: 1 / 2, Interval(0, 2))), "0.5 is not exact"),
        (lambda: counts(Law(math.exp, UNIT)), "built from SymPy's functions"),
        (lambda: counts(Law(2 * theta, UNIT)), "a function of one value"),
        (lambda: counts(laws.gamma(1, w), constants={w0: UNIT}), "name w_0 is taken"),
        (lambda: counts(laws.gamma(1, w), constants={Symbol("x"): UNIT}), "name x is taken"),
        (lambda: counts(laws.gamma(1, w), constants={w: UNIT}), "name w is taken"),
        (lambda: counts(laws.gamma(1, 1), w=Symbol("j", integer=True)), "every real value"),
        (lambda: laws.poisson("theta"), "'theta' is not exact"),
        (lambda: laws.binomial(0, theta), "whole number above zero"),
        (lambda: Family("f", theta, laws.gamma(1, w), UNIT), "component must be a Law"),
        (lambda: Family("f", laws.poisson(w), laws.gamma(1, w), UNIT), "component may hold only theta"),
        (lambda: Family("f", laws.poisson(theta), laws.gamma(alpha0, w), UNIT), "symbol alpha_0"),
        (lambda: Family("f", laws.poisson(theta), laws.poisson(w), UNIT), "discrete one is not supported"),
        (lambda: Family("f", laws.poisson(theta), laws.gamma(1, w), (0, 1)), "must be an Interval"),
        (lambda: Family("f", laws.poisson(theta), laws.gamma(1, w), Interval(0, 1)), "open the range at 0"),
        (lambda: Family("f", laws.uniform(0, 1 / theta), laws.gamma(1, w), UNIT), "rise linearly"),
        (lambda: Family("f", laws.uniform(0, exp(theta)), laws.gamma(1, w), UNIT), "rise linearly"),
        (lambda: Family("f", laws.uniform(-theta, 9), laws.gamma(1, w), UNIT), "rise linearly"),
        (lambda: Family("f", Law(exp, Interval(0, theta), True), laws.gamma(1, w), UNIT), "must be fixed"),
    ],
)
def test_bad_declarations(declare, message):
    with pytest.raises(InputError, match=message):
        declare()
