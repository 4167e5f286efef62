from sympy import E, Interval, Rational, exp, factorial, gamma, log, sqrt

from symbolic.algebra.domains import Domain
from symbolic.algebra.products import logarithm, powers, rational, separated, tidy
from symbolic.symbols import alpha, w, x

UNIT = Domain({w: Interval.open(0, 1)})


def test_like_factors_are_gathered():
    product = (w / (1 - w)) ** -alpha * (1 / w) ** (-alpha - 2) * exp(w) * exp(x) / 2
    assert tidy(product, UNIT) == w**2 * (1 - w) ** alpha * exp(w + x) / 2


def test_a_base_whose_factors_change_sign_stays_whole():
    square = w**2 - w + Rational(1, 4)
    assert tidy(square**alpha, UNIT) == square**alpha


def test_a_negative_factor_keeps_its_sign():
    assert tidy(1 / (w - 1), UNIT).subs(w, Rational(1, 2)) == -2


def test_gamma_functions_cancel():
    assert rational(gamma((1 + w) / w + 1) / gamma(1 / w + 1)) == (w + 1) / w


def test_logarithm_splits_only_positive_factors():
    assert logarithm(sqrt(w) * (1 - w) ** x * exp(-x), UNIT) == log(w) / 2 + x * log(1 - w) - x
    assert logarithm(x * (x + w), UNIT) == log(x * (x + w))


def test_separation():
    assert separated((alpha + x) * w / (1 + w), x, w) == ((alpha + x, w / (1 + w)),)
    assert separated((x + w) ** 2, x, w) == ((1, w**2), (x, 2 * w), (x**2, 1))
    assert separated(exp(x + w), x, w) == ((exp(x), exp(w)),)
    assert separated(factorial(x + w), x, w) is None
    assert separated(exp(x * w), x, w) is None


def test_powers_lists_only_the_factors_that_matter():
    product = 2 * w**alpha * (w * (1 - w)) ** -alpha * exp(w * x + w)
    assert powers(product, UNIT) == {2: 1, 1 - w: -alpha, E: w * (x + 1)}
    assert powers(w ** (alpha * (x + 1)), UNIT) == {w: alpha * x + alpha}


def test_a_base_that_is_no_rational_function_stays_whole():
    assert powers((w * exp(x) + w) ** alpha, UNIT) == {w * exp(x) + w: alpha}
