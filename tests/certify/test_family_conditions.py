"""Each step towards a verdict, on families whose derived formulas are replaced by ones that test it."""

import pytest
from sympy import Interval, Max, Mul, Rational, S, Symbol, exp, factorial, log, oo, sin, sqrt, tan

from symbolic.algebra.domains import Domain
from symbolic.families import laws
from symbolic.families.family import ExponentialForm, Family
from symbolic.families.laws import Law
from symbolic.integration.standard_forms import StandardForm
from symbolic.symbols import theta, w, x
from verify.certify.families import conditions
from verify.certify.families.conditions import Answer

ONE_TWO, POSITIVE, MIDDLE = Interval(1, 2), Interval.open(0, oo), Rational(3, 2)
WAITS, COUNTS, COIN = laws.exponential(theta), laws.poisson(theta), laws.binomial(1, theta)
PRIOR, DIP = laws.gamma(3, w), (w - MIDDLE) ** 2
k = Symbol("k", positive=True)


def family(component=WAITS, prior=PRIOR, omega=ONE_TWO, constants=(), **derived):
    made = Family("test", component, prior, omega, dict(constants))
    vars(made).update(derived)
    return made


def moments_below(order):
    return StandardForm(S.One, S, lambda j: (S(order - j),))


def test_convergence_needs_each_condition_defined_and_positive():
    def converges(*needs):
        return conditions.converges(StandardForm(S.One, S, lambda j: needs), 0, Domain({w: ONE_TWO}))

    assert converges(w, 3 - w) and not converges(w, 2 - w) and not converges(w, (w - 1) ** -2)
    assert not conditions.converges(None, 0, Domain())


@pytest.mark.parametrize(
    ("prior", "omega", "masses", "rest"),
    [
        (laws.normal(3, w - 1), ONE_TWO, {1: 3}, Interval.Lopen(1, 2)),
        (laws.normal(3, 2 - w), ONE_TWO, {2: 3}, Interval.Ropen(1, 2)),
        (laws.normal(3, (w - 1) * (2 - w)), Interval.open(1, 2), {}, Interval.open(1, 2)),
        (laws.inverse_gamma(3, w - 1), ONE_TWO, {1: 0}, Interval.Lopen(1, 2)),
        (laws.inverse_gamma(MIDDLE, w - 1), ONE_TWO, {}, ONE_TWO),
        (laws.beta(w - 1, w - 1), ONE_TWO, {}, ONE_TWO),
        (Law(lambda t: t**t, ONE_TWO), ONE_TWO, {}, ONE_TWO),
    ],
)
def test_a_point_mass_is_a_closed_end_at_which_a_finite_variance_vanishes(prior, omega, masses, rest):
    made = family(prior=prior, omega=omega)
    assert (conditions.point_masses(made), conditions.with_densities(made).ranges) == (masses, {w: rest})


@pytest.mark.parametrize(
    ("prior", "verdict"),
    [
        (PRIOR, "holds"),
        (laws.normal(0, w - 1), "fails"),
        (laws.uniform(0, w), "fails"),
        (laws.uniform(-w, 0), "fails"),
        (Law(lambda t: 2 * (w - t) / w**2, Interval(0, w)), "undecided"),
        (Law(lambda t: 1 / sqrt(4 * w * (w - t)), Interval(0, w)), "undecided"),
        (Law(lambda t: (t - w) ** -2, POSITIVE), "undecided"),
    ],
)
def test_continuity_of_the_prior(prior, verdict):
    assert conditions.continuous_density(family(prior=prior)).verdict == verdict


@pytest.mark.parametrize(
    ("derived", "verdict"),
    [
        ({"bayes_rule": x * w, "posterior": moments_below(2)}, "holds"),
        ({"bayes_rule": x * w, "posterior": moments_below(1)}, "undecided"),
        ({"bayes_rule": 1 / (x + w)}, "fails"),
        ({"bayes_rule": 1 / (x + w), "support": Interval(0, w)}, "undecided"),
        ({"bayes_rule": (exp(x + w) - 1) / (x + w)}, "undecided"),
        ({"bayes_rule": 1 / (x + 1) / w, "factorisation": None}, "undecided"),
    ],
)
def test_factorisation_and_what_rests_on_it(derived, verdict):
    made = family(marginal=exp(-x), **derived)
    assert conditions.factorised_rule(made).verdict == verdict
    assert conditions.bounded_factors(made).verdict == verdict
    assert conditions.integrable_factors(made, 1).verdict == verdict


def test_a_factor_is_unbounded_only_if_the_rule_has_a_pole():
    def bounded(rule, **more):
        return conditions.bounded_factors(family(omega=Interval.open(1, 2), bayes_rule=rule, **more))

    assert bounded(x / (w - 1)) == Answer("fails", "d_w(1) is unbounded as w -> 1")
    assert bounded(k / (2 - w), constants={k: POSITIVE}).reason == "d_w(1) is unbounded as w -> 2 (at k = 1)"
    assert bounded(x * log(w - 1)).verdict == "undecided"


def test_a_count_is_tried_only_at_whole_numbers():
    assert all(value.is_integer for value in conditions.some_values(family(COUNTS), {}))
    assert not all(value.is_integer for value in conditions.some_values(family(), {}))


@pytest.mark.parametrize(
    ("function", "power", "derived", "expected"),
    [
        (x**2, 1, {}, True),
        (x, 2, {}, True),
        (x**3, 1, {}, False),
        (x**2, 2, {}, False),
        (x / (w - 1), 1, {}, False),
        (x / (1 + x), 2, {}, True),
        (x / (1 + x), 2, {"support": Interval(0, w)}, False),
        (exp(x), 1, {}, False),
        (exp(x), 1, {"component": COIN}, True),
        (w, 2, {"marginal_form": None}, True),
    ],
)
def test_moments_under_a_marginal_that_has_two(function, power, derived, expected):
    assert conditions.has_moment(family(marginal=3 / (1 + x) ** 4, **derived), function, power) is expected


@pytest.mark.parametrize(
    ("tail", "rule", "power", "verdict", "reason"),
    [
        (2, x, 1, "holds", "x: finite first moments for every w"),
        (2, x, 2, "fails", "d_w(X) has no second moment (at w = 3/2)"),
        (w, x, 1, "fails", "d_w(X) has no first moment (at w = 1)"),
        (w, (w - 1) * x + 1, 1, "undecided", "1, x: first moments not shown to be finite"),
        (2, sqrt(x), 1, "undecided", "sqrt(x): first moments not shown to be finite"),
        (w - 1, x, 1, "undecided", "x: first moments not shown to be finite"),
        (x, x, 1, "undecided", "x: first moments not shown to be finite"),
    ],
)
def test_factors_are_not_integrable_only_if_the_rule_is_not(tail, rule, power, verdict, reason):
    made = family(marginal=(1 + x) ** (-tail - 1), bayes_rule=rule)
    assert conditions.integrable_factors(made, power) == Answer(verdict, reason)


def identifiable(log_h, form=None, **more):
    derived = {"marginal": exp(log_h), "log_marginal": log_h, "exponential_form": form} | more
    return conditions.identifiable(family(**derived))


def test_one_strictly_monotone_feature_identifies_w():
    assert identifiable(-w * x) == Answer("holds", "h(1|w) is strictly monotone in w")
    assert identifiable(9 * DIP - w * x) == Answer("holds", "h(1/3|w)/h(1|w) is strictly monotone in w")
    counts = identifiable(
        -x, component=COUNTS, constants={k: POSITIVE}, support=Interval(k, oo), marginal=1 / w
    )
    assert counts == Answer("holds", "h(k|w) is strictly monotone in w")


@pytest.mark.parametrize(
    ("statistic", "verdict"),
    [((x - 1) * (3 * x - 1) / 99, "holds"), ((1 - x) * (3 * x - 1) / 99, "holds"), (S.One, "fails")],
)
def test_a_monotone_exponent_counts_only_if_the_statistic_varies(statistic, verdict):
    assert identifiable(DIP * x, ExponentialForm(S.Zero, w, statistic, S.Zero)).verdict == verdict


def test_a_slope_of_one_sign_on_both_sides_of_a_pole_does_not_count():
    assert identifiable(DIP * x, ExponentialForm(S.Zero, tan(w), x, S.Zero)).verdict == "fails"


def test_a_statistic_that_a_constant_can_flatten_does_not_count():
    form = ExponentialForm(S.Zero, w, (k - 1) * x, S.Zero)
    assert identifiable(DIP * x, form, constants={k: POSITIVE}).verdict == "fails"


def test_two_values_of_w_must_share_the_whole_marginal():
    assert identifiable(DIP * x) == Answer("fails", "w = 1 and w = 2 give one marginal")
    assert identifiable(-x).verdict == "fails"
    unseen = Mul(*(x - value for value in conditions.some_values(family(), {})))
    assert identifiable(-x, marginal=1 + w * unseen, omega=POSITIVE).verdict == "undecided"
    assert identifiable(-x, support=Interval(0, w)).verdict == "undecided"


@pytest.mark.parametrize("irregular", [{"support": Interval(0, w)}, {"log_marginal": x * log(w - 1)}])
def test_nothing_holds_of_a_marginal_that_is_not_regular(irregular):
    made = family(marginal=w * exp(-w * x), **irregular)
    for decide in (conditions.identifiable, conditions.monotone_ratio, conditions.continuous_information):
        assert decide(made).verdict == "undecided"


@pytest.mark.parametrize(
    ("log_h", "verdict", "reason"),
    [
        (w * x, "holds", "T = x and Q = w, which rises"),
        (x / w, "holds", "T = x and Q = 1/w, which falls"),
        (DIP * x, "fails", "samples (1) and (1/3) rises and falls with w"),
        (-log(w + x), "fails", "samples (1, 1) and (5, 1/1000) rises and falls with w"),
        (exp(w * x), "undecided", "not found to be an exponential family with monotone Q"),
    ],
)
def test_monotone_likelihood_ratio(log_h, verdict, reason):
    found = conditions.monotone_ratio(family(log_marginal=log_h, omega=Interval(1, 100)))
    assert found.verdict == verdict and found.reason.endswith(reason)


@pytest.mark.parametrize("log_h", [x * Max(w, MIDDLE), -x * Max(w, MIDDLE), k * w * x])
def test_a_ratio_that_moves_one_way_or_rests_is_no_crossing(log_h):
    made = family(COIN, constants={k: POSITIVE}, log_marginal=log_h)
    assert conditions.crossing(made, {k: S(2)}) is None


def test_an_exponent_with_a_pole_is_not_passed():
    form = ExponentialForm(S.Zero, 1 / (w - MIDDLE), x, S.Zero)
    assert conditions.monotone_ratio(family(log_marginal=-x, exponential_form=form)).verdict == "undecided"


@pytest.mark.parametrize(
    ("statistic", "order", "derived", "verdict"),
    [
        (x, 2, {}, "holds"),
        (x**2, 3, {}, "holds"),
        (x**2, 2, {}, "undecided"),
        (1 / (1 + x), 1, {}, "undecided"),
        (x, 2, {"component": WAITS}, "undecided"),
        (x, 2, {"support": Interval(-1, oo)}, "undecided"),
        (x, 2, {"exponential_form": None}, "undecided"),
        (x, 2, {"exponential_form": ExponentialForm(log(w - 1), w, x, S.Zero)}, "undecided"),
        (x, 2, {"exponential_form": ExponentialForm(-log(w - 1), log(w - 1), x, S.Zero)}, "undecided"),
        (x, 0, {"component": COIN}, "holds"),
    ],
)
def test_the_information_of_a_count_needs_its_mean_and_its_statistics(statistic, order, derived, verdict):
    form = ExponentialForm(-w, w, statistic, -log(factorial(x + 1)))
    usual = {"component": COUNTS, "exponential_form": form, "marginal_form": moments_below(order)}
    made = family(log_marginal=form.log_base, **usual | derived)
    assert conditions.continuous_information(made).verdict == verdict


@pytest.mark.parametrize(
    ("term", "derived", "expected"),
    [
        (w * x, {}, True),
        (w * x**2, {}, False),
        (x / (w - 1), {}, False),
        (sin(w * x), {}, False),
        (w * log(x), {"marginal_form": moments_below(1)}, True),
        (log(w + 2 * x), {}, True),
        (log(w + 2 * x), {"marginal_form": moments_below(0)}, False),
        (log(w + 2 * x), {"support": Interval(-oo, oo)}, False),
        (log(w - 1 + x), {}, False),
        (log(w - x), {}, False),
        (log(w + exp(x)), {}, False),
        (exp(w + x), {}, False),
    ],
)
def test_terms_of_the_log_marginal_under_a_law_with_just_a_mean(term, derived, expected):
    made = family(**{"marginal_form": moments_below(2)} | derived)
    assert conditions.is_dominated(made, term) is expected


@pytest.mark.parametrize(("log_h", "verdict"), [(log(w) - w * x, "holds"), (log(w) - w * x**2, "undecided")])
def test_the_information_of_a_density_needs_a_bound_on_every_term(log_h, verdict):
    made = family(log_marginal=log_h, marginal_form=moments_below(2))
    assert conditions.continuous_information(made).verdict == verdict
