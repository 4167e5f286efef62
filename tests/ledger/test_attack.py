"""A statement is evaluated apart from its proof, and no fault of the numerics is laid on it."""

import pytest
from sympy import (
    Abs,
    Derivative,
    Eq,
    Function,
    Implies,
    Integral,
    Interval,
    Lambda,
    Le,
    Limit,
    Lt,
    Max,
    Min,
    Not,
    Piecewise,
    Rational,
    Sum,
    Symbol,
    erf,
    exp,
    factorial,
    gamma,
    log,
    lowergamma,
    oo,
    pi,
    sqrt,
    symbols,
)

from verify import (
    Beta,
    Counting,
    Domain,
    Finite,
    ForAll,
    Gamma,
    InputError,
    IsProbability,
    Mean,
    Measure,
    Normal,
    Poisson,
    Same,
    Slope,
    define,
    evaluate,
)
from verify.ledger.attack import attack
from verify.ledger.explicit import Explicit

x, y, m, c = symbols("x y m c", real=True)
a, w, t = symbols("a w t", positive=True)
n, k = Symbol("n", integer=True, positive=True), Symbol("k", integer=True, nonnegative=True)
f, G = Function("f"), Measure("G")
TINY = Rational(1, 10**12)
NORMAL_MEANS = {n: Interval(3, oo), w: Interval.Lopen(0, 1)}
JAMES_STEIN = Mean(
    Mean(Mean(((1 - (n - 2) / (x**2 + t)) * x - m) ** 2, t, Gamma((n - 1) / 2, w / 2)), x, Normal(m, 1)),
    m,
    Normal(0, (1 - w) / w),
)


def attacked(formula, domain=None, **options):
    return attack(Explicit([formula], Domain(domain)), 50, **options)


EQUAL = {
    "a peak far out": (Integral(exp(-a * (x - m) ** 2), (x, -oo, oo)), sqrt(pi / a), {}, 12),
    "a kink": (Mean(Abs(x - m), x, Normal(m, a)), sqrt(2 * a / pi), {}, 10),
    "an inverse moment": (Mean(1 / t, t, Gamma(n / 2, w / 2)), w / (n - 2), NORMAL_MEANS, 10),
    "a series": (Sum(a**k / factorial(k), (k, 0, oo)), exp(a), {}, 10),
    "a Poisson mean": (Mean(1 / (k + 1), k, Poisson(a)), (1 - exp(-a)) / a, {}, 10),
    "polynomial means": (Mean(Mean(x**4, x, Normal(m, 1)), m, Normal(0, a)), 3 * (a + 1) ** 2, {}, 50),
    "a derivative": (Derivative(Mean(exp(-a * t), t, Beta(1, 1)), a), (exp(-a) * (1 + a) - 1) / a**2, {}, 5),
    "a clipped rule": (Mean(Min(1, a / t), t, Gamma(2, 1)), 1 - exp(-a), {}, 10),
    "a special function in a nest": (
        Mean(Mean(lowergamma(1, t + x**2, evaluate=False), t, Gamma(2, w)), x, Normal(0, 1)),
        1 - (w / (1 + w)) ** 2 / sqrt(3),
        {w: Interval(1, 2)},
        4,
    ),
    "a risk from the loss": (JAMES_STEIN, 1 - w + 2 * w / n, NORMAL_MEANS, 3),
}


@pytest.mark.parametrize("name", EQUAL)
def test_a_true_equation_agrees_and_a_false_one_is_caught(name):
    left, right, domain, digits = EQUAL[name]
    found = attacked(Eq(left, right), domain)
    assert (found.failure, found.points > 0, found.digits >= digits) == (None, True, True)
    assert found.record["twins_rejected"] >= 2
    assert attacked(Eq(left, right * Rational(11, 10)), domain).failure


@pytest.mark.parametrize(
    "formula",
    [
        Eq(
            Integral(1 + exp(-(10**12) * (3 * x - 1) ** 2) * 10**6, (x, 0, 1)),
            1 + sqrt(pi) * (erf(10**6) + erf(2 * 10**6)) / 6,
            evaluate=False,
        ),
        Eq(
            Mean(Piecewise((1 / a, Abs(x**3 - 1) < a), (0, True)), x, Beta(1, 1)),
            (1 - Max(1 - a, 0) ** Rational(1, 3)) / a,
        ),
        Mean(Piecewise((1, x > a), (0, True)), x, Normal(0, 1)) > 0,
        Eq(Mean(exp(m * x), x, Normal(0, 1)), exp(m**2 / 2)),
        Eq(Integral(t ** (a - 1) * exp(-w * t), (t, 0, oo)), gamma(a) / w**a),
        Eq(Integral((1 - x) ** (a - 1), (x, 0, 1)), 1 / a),
        Eq(Sum((1 + a) ** -k, (k, 0, oo)), (1 + a) / a),
        Eq(Sum(1 / (k + 1) ** 2, (k, 0, oo)), pi**2 / 6),
        Not(Finite(Mean(t**-2, t, Gamma(2, a)))),
        Not(Finite(Integral(exp(-t) + a / (1 + t), (t, 0, oo)))),
        Same(Mean(1 / t, t, Gamma(a, 1)), 1 / Max(a - 1, 0)),
        Eq(Limit(1 / log(log(t + 3)), t, oo), 0),
        Mean(Mean(log(1 + exp(-60 - Abs(x + y))), y, Normal(0, 1)), x, Normal(0, 1)) > 0,
        Eq(
            Mean(
                1 + Integral(exp(-((sqrt(t) - 9000 - x) ** 2)) / sqrt(4 * pi * t), (t, 0, oo)), x, Beta(2, 2)
            ),
            2,
        ),
        Eq(
            Mean(1 / (1 + x), x, Beta(TINY, 9000 * TINY)),
            1 - Mean(x / (1 + x), x, Beta(TINY, 9000 * TINY)),
            evaluate=False,
        ),
        Lt(Rational(3, 2), Integral(1 + TINY * x ** (TINY - 1), (x, 0, 1)), evaluate=False),
        Lt(Rational(3, 2), Integral(1 + TINY * (1 - x) ** (TINY - 1), (x, 0, 1)), evaluate=False),
        Lt(Rational(5, 2), Sum(2**-k + TINY * (k + 1) ** (-1 - TINY), (k, 0, oo)), evaluate=False),
        Implies(ForAll(x, x / (1 + x**2 / 49) <= c), c >= Rational(7, 2)),
    ],
    ids=range(19),
)
def test_no_false_alarm(formula):
    assert attacked(formula, thorough=True).failure is None


def test_mass_beyond_the_last_node_raises_no_false_alarm():
    shape, mean = Rational(99, 10**11), Rational(1, 8871)
    loss = ((shape + y) * mean / (shape + mean) - x) ** 2 * x**y * (1 - x) ** (1 - y)
    risk = Mean(Mean(loss, y, Counting(0, 1)), x, Beta(shape, shape * (1 - mean) / mean))
    assert (
        attacked(Eq(risk, shape * mean**2 * (1 - mean) / (shape + mean) ** 2), thorough=True).failure is None
    )


def test_functions_and_measures_are_drawn_from_examples_that_meet_the_hypotheses():
    mean, square = Mean(f(x), x, G), Mean(f(x) ** 2, x, G)
    given = IsProbability(G) & Finite(square)
    assert attacked(Implies(given, mean**2 <= square)).points > 3
    assert "f = " in attacked(Le(Mean(f(x), x, Normal(0, 1)), Rational(1, 3))).failure.detail[0]


def test_an_author_can_give_examples_that_meet_the_hypotheses():
    formula = Implies(Eq(f(2), 17), f(3) < 20)
    assert attacked(formula).vacuous
    found = attack(Explicit([formula], Domain(), [{f(x): Lambda(x, x**4 + 1)}]), 50)
    assert found.counterexample["sides"][0]["value"] == "82"


def test_a_kink_has_no_slope():
    assert attacked(Implies(Slope(Abs(x), x, m) > -1, m > 0), thorough=True).failure is None


def test_hypotheses_that_no_point_meets_are_flagged():
    found = attacked(Implies(Eq(exp(x), 7), x > 100))
    assert (found.vacuous, found.points) == (True, 0) and "points tried meets its hypotheses" in found.method


def test_what_cannot_be_evaluated_is_said_to_be_so():
    deep = Abs(x)
    for _ in range(5):
        deep = Mean(Mean(exp(-(deep**2)), x, Normal(y, 1)), y, Normal(x, 1))
    found = attacked(Lt(deep, 2))
    assert (found.points, found.digits) == (0, 0) and found.method.startswith("not evaluated")


def test_a_twin_that_is_true_is_not_counted_as_rejected():
    sharp, slack = (attacked(Le(x**2, bound), {x: Interval(0, 1)}).record for bound in (x, 100))
    assert (sharp["twins"], sharp["twins_rejected"], slack["twins_rejected"]) == (4, 4, 1)


def test_a_cheaper_form_is_used_but_not_to_confirm_itself():
    body, right = Integral(t ** (a - 1) * exp(-t), (t, 0, w)), lowergamma(a, w)
    good, bad = (define("g", (a, w), body, computed_as=form) for form in (right, 2 * right))
    assert "quadrature" not in attacked(good(a, w) > 0).method
    assert attacked(Eq(bad(a, w), 2 * right)).failure
    assert attacked(Lt(bad(1, w), 1)).counterexample is None


def test_a_quantity_at_a_point():
    size = define("size", (m, a), Mean(Abs(x), x, Normal(m, a)))
    assert abs(evaluate(size(0, 2), 40).ball ** 2 * evaluate(pi).ball - 4) < 1e-14
    assert evaluate(size(0, -1)).number is None
    assert (evaluate(size(-3, 0)).number, evaluate(size(-3, 0)).grade.name) == (3, "RIGOROUS")
    with pytest.raises(InputError, match="no value until"):
        evaluate(size(m, 1))
