"""The risks of the rule (1 - g(S)) X in four models, and the textbook theorems that compare them.

Throughout, k is the dimension, m the model's parameter, and h the derivative of g. Each theorem is a pair:
what it says, and its schema.
"""

from collections.abc import Callable
from typing import NamedTuple

from verify.kernel.laws import HALF, HALF_LINE, NATURALS, a, always, b, c, d, f, g, h, k, m, mean, r, v, x, y
from verify.kernel.notation import (
    absolute,
    defined,
    derivative,
    each,
    equal,
    exp,
    forall,
    function,
    gamma,
    integer,
    integral,
    lebesgue,
    unequal,
    where,
)
from verify.kernel.terms import FUNCTION, TRUE, Term, definition, make, variable

# For X normal about theta in k dimensions, with |theta| = m, |X|^2 is a Poisson mixture of chi-squares.
_POISSON_WEIGHT = exp(-(m**2) / 2) * (m**2 / 2) ** y / gamma(y + 1)
_CHI_SQUARE_DENSITY = x ** (k / 2 + y - 1) * exp(-x / 2) / (2 ** (k / 2 + y) * gamma(k / 2 + y))
NONCENTRAL_DENSITY = integral(NATURALS, y, _POISSON_WEIGHT * _CHI_SQUARE_DENSITY)
# With the first axis along theta, x is the first coordinate of X and y the sum of the other squares.
_SHRUNK_LOSS = ((1 - g(x**2 + y)) * x - m) ** 2 + (1 - g(x**2 + y)) ** 2 * y
TOTAL_RISK = integral(make("gamma law", (k - 1) / 2, HALF), y, mean(_SHRUNK_LOSS, make("normal", m, 1)))
SURE = x * g(x) ** 2 - 2 * k * g(x) - 4 * x * h(x)
SURE_IS_FINITE = defined(
    mean(x * g(x) ** 2 + absolute(g(x)) + x * absolute(h(x)), make("gamma law", k / 2, HALF**2))
)
IS_PRIMITIVE = forall(c, forall(d, ((c > 0) & (c < d)) >> equal(g(d) - g(c), mean(h(x), lebesgue(c, d)))))
HAS_SLOPE = always(equal(derivative(x, g(x)), h(x)), HALF_LINE)

_G = function(x, g(x))
_COMPOUND = definition("compound_risk", (g, k, m), TOTAL_RISK / k)
# The compound risk, averaged over means that are N(0, (1 - m)/m).
_SQUARED_LENGTH = make("sums", k, make("normal", 0, (1 - m) / m), function(x, x**2))
_BAYES = definition("bayes_risk", (g, k, m), integral(_SQUARED_LENGTH, y, _COMPOUND(_G, k, y**HALF)))
# In units of sigma, with an independent chi-square y on v degrees of freedom, the rule is g(S/y).
_STUDENT = definition(
    "unknown_variance_risk",
    (g, k, m, v),
    integral(make("gamma law", v / 2, HALF), y, _COMPOUND(function(x, g(x / y)), k, m)),
)
_RATIO_DENSITY = (
    x ** (k / 2 + y - 1)
    * (1 + x) ** -((k + v) / 2 + y)
    * gamma((k + v) / 2 + y)
    / (gamma(k / 2 + y) * gamma(v / 2))
)
# The risk of one count x is linear in its own mean, for a fixed total m. So the means may be taken equal.
_COUNT_LOSS = (where(x > 0, (1 - g(x + y)) * x, 0) - m / k) ** 2 / (m / k)
_POISSON = definition(
    "poisson_risk",
    (g, k, m),
    integral(make("poisson", m - m / k), y, mean(_COUNT_LOSS, make("poisson", m / k))),
)
POSTERIOR_MEAN = definition(
    "posterior_mean",
    (a, b, x),
    integral(lebesgue(0, 1), y, y**a * (1 - y) ** (b - 1) * exp(-x * y / 2))
    / integral(lebesgue(0, 1), y, y ** (a - 1) * (1 - y) ** (b - 1) * exp(-x * y / 2)),
)


def _with_density(density: Term) -> Term:
    return make("weighted", HALF_LINE, function(x, density))


def for_all_positive(body: Term) -> Term:
    return always(body, HALF_LINE)


def _grows_slowly(size: Term, constant: Term) -> Term:
    return for_all_positive(where(x < 1, x**-a, x**-b) * absolute(size) <= constant)


POWER_BOUNDS = each(_grows_slowly(g(x), c), _grows_slowly(x * h(x), d), a > -k / 2, 2 * a + 1 > -k / 2)
_REGULAR = each(HAS_SLOPE | IS_PRIMITIVE, POWER_BOUNDS)
_REGULARITY = (
    " Let g have the derivative h, or be an indefinite integral of h. Let g and S h be O(S^a) up to 1 and"
    " O(S^b) beyond, where a and 2a + 1 exceed -k/2"
)
_PAIR = f(x) - g(x), f(x) + g(x)
_KEEPS_MORE = each(_PAIR[0] <= 0, _PAIR[0] * (_PAIR[1] - 2) <= 0)


class Model(NamedTuple):
    risk: Callable[[Term], Term]
    """Of a rule, which is given as a lambda."""
    allowed: Term
    inner: Term
    """That m is not at the closed end of its range."""
    law: Term
    """That of S, which is carried by ``carrier``."""
    carrier: Term
    sure: Term
    identity: str
    """The theorem by which the risk is 1 plus the mean of ``sure``, over k."""
    no_larger_loss: Term | None = None
    """That at S = x the loss of the rule f is no larger than that of g."""
    basic_law: Term | None = None
    """For y >= 0, the laws of which ``law`` is a mixture."""


_DIMENSION = integer(k) & (k >= 2)
_NEXT = g(x + 1) * (g(x + 1) - 2)
MODELS = {
    "normal means": Model(
        lambda rule: _COMPOUND(rule, k, m),
        _DIMENSION,
        unequal(m, 0),
        _with_density(NONCENTRAL_DENSITY),
        HALF_LINE,
        SURE,
        "Stein's lemma",
        _KEEPS_MORE,
        make("gamma law", k / 2 + y, HALF),
    ),
    "empirical Bayes": Model(
        lambda rule: _BAYES(rule, k, m),
        each(_DIMENSION, m > 0, m <= 1),
        m < 1,
        make("gamma law", k / 2, m / 2),
        HALF_LINE,
        SURE,
        "Stein's identity (empirical Bayes)",
        each(_PAIR[0] * _PAIR[1] <= 0, _PAIR[0] * (_PAIR[1] - 2) <= 0),
        make("gamma law", k / 2, 1 / (2 * (1 + y))),
    ),
    "unknown variance": Model(
        lambda rule: _STUDENT(rule, k, m, v),
        _DIMENSION & (v > 0),
        unequal(m, 0),
        _with_density(integral(NATURALS, y, _POISSON_WEIGHT * _RATIO_DENSITY)),
        HALF_LINE,
        (v - 2) * x * g(x) ** 2 - 4 * x**2 * g(x) * h(x) - 2 * k * g(x) - 4 * x * h(x),
        "Stein's identity (unknown variance)",
        _KEEPS_MORE,
    ),
    "Poisson means": Model(
        lambda rule: _POISSON(rule, k, m),
        _DIMENSION & (m > 0),
        TRUE,
        make("poisson", m),
        NATURALS,
        (x + k) * _NEXT + where(x > 0, 2 * x * g(x), 0),
        "Hudson's identity (Poisson means)",
    ),
}


def _identity(name: str, regular: Term, says: str) -> tuple[str, tuple[str, Term]]:
    model = MODELS[name]
    unbiased = equal(model.risk(_G), 1 + mean(model.sure, model.law) / k)
    return model.identity, (says, (model.allowed & regular) >> unbiased)


def _comparisons(name: str, model: Model) -> dict[str, tuple[str, Term]]:
    """In the first three, f has a finite mean and g is another formula for it."""
    whole = mean(f(x), model.law)
    given = each(model.allowed, defined(whole), always(equal(f(x), g(x)), model.carrier))
    stretch = each(c >= 0, c < d) if model.carrier is HALF_LINE else each(c >= 0, c + 1 < d)

    def between(body: Term) -> Term:
        return stretch & forall(x, ((c < x) & (x < d)) >> body)

    found = {
        f"The law of S has full support ({name})": (
            "A function that is nowhere positive has a mean that is not positive. The mean is negative if the"
            " function is so on an interval.",
            (given & always(g(x) <= 0, model.carrier)) >> each(whole <= 0, between(g(x) < 0) >> (whole < 0)),
        )
    }
    if model.basic_law is not None:
        basic, start = mean(g(x), model.basic_law), mean(g(x), make("gamma law", k / 2, HALF))
        falls = defined(derivative(x, g(x))) & (equal(g(x), 0) >> (derivative(x, g(x)) < 0))
        starts_negative = (d > 0) & for_all_positive((x < d) >> (g(x) < 0))
        found[f"The law of S is a mixture of gamma laws ({name})"] = (
            "If a function has no positive mean under these gamma laws, it has none under the law of S.",
            (given & forall(y, (y >= 0) >> (basic <= 0)))
            >> each(whole <= 0, (model.inner & forall(y, (y > 0) >> (basic < 0))) >> (whole < 0)),
        )
        found[f"Total positivity ({name})"] = (
            "Let a differentiable function be falling at each of its zeros, so that it changes sign once at"
            " most. If it starts negative, or its central chi-square mean is not positive, then its mean is"
            " negative further out, since the likelihood ratio increases in S.",
            each(given, for_all_positive(falls), starts_negative | (start <= 0))
            >> each(whole <= 0, model.inner >> (whole < 0)),
        )
    if model.no_larger_loss is not None:
        first, second = model.risk(function(x, f(x))), model.risk(_G)
        found[f"The positive-part argument ({name})"] = (
            "If at each S the mean loss of the rule f is no larger than that of g, whatever the parameter,"
            " then nor is its risk. Away from the ends of the parameter's range, the risk is smaller if the"
            " rules differ on an interval.",
            each(model.allowed, defined(second), for_all_positive(model.no_larger_loss))
            >> each(first <= second, (model.inner & between(unequal(f(x), g(x)))) >> (first < second)),
        )
    return found


_MEAN = POSTERIOR_MEAN(a, b, x)
_MEAN_SLOPE = (_MEAN**2 - _MEAN + 2 * (a - (a + b) * _MEAN) / x) / 2
_F1, _F2 = variable("f1", FUNCTION), variable("f2", FUNCTION)

THEOREMS: dict[str, tuple[str, Term]] = dict(
    [
        _identity(
            "empirical Bayes",
            _REGULAR,
            f"Let the means be N(0, (1 - m)/m), so that m S is chi-square.{_REGULARITY}. Then the Bayes risk"
            " of (1 - g(S)) X is 1 plus the mean of S g^2 - 2 k g - 4 S h, over k.",
        ),
        _identity(
            "unknown variance",
            _REGULAR & (4 * b < v - 2),
            f"Write S for the ratio S/V, where V is chi-square on v degrees of freedom.{_REGULARITY}, and"
            " 4b < v - 2. Then the risk is 1 plus the mean of (v - 2) S g^2 - 4 S^2 g h - 2 k g - 4 S h,"
            " over k.",
        ),
        _identity(
            "Poisson means",
            forall(x, (x >= 1) >> (x**-b * absolute(g(x)) <= c)),
            "Let g be O(S^b) at the total count S >= 1. Then under the loss (d - lambda)^2/lambda the risk"
            " is 1 plus the mean of (S + k) g(S + 1) (g(S + 1) - 2) + 2 S g(S), over k.",
        ),
    ]
) | {
    "Powers have finite gamma means": (
        "If g and S h are O(S^a) up to 1 and O(S^b) beyond, where a and 2a + 1 exceed -k/2, then S g^2, g and"
        " S h have finite means under a gamma law of shape k/2.",
        (POWER_BOUNDS & (k > 0)) >> SURE_IS_FINITE,
    ),
    "Stein's identity for chi-square": (
        "If g has the derivative h, and g and S h are O(S^a) up to 1 and O(S^b) beyond, with a > -k/2, then"
        " S h + (k - S) g/2 has mean 0 when S is chi-square on k degrees of freedom.",
        each(
            k > 0,
            HAS_SLOPE,
            _grows_slowly(g(x), c),
            _grows_slowly(x * h(x), d),
            a > -k / 2,
            for_all_positive(equal(f(x), x * h(x) + (k - x) * g(x) / 2)),
        )
        >> equal(mean(f(x), make("gamma law", k / 2, HALF)), 0),
    ),
    "A minimum of smooth functions is absolutely continuous": (
        "If f1 and f2 are differentiable on (0, oo), and h, the slope of whichever is the smaller, is"
        " bounded by powers of S, then their minimum is an indefinite integral of h.",
        each(
            for_all_positive(equal(g(x), make("min", _F1(x), _F2(x)))),
            for_all_positive(defined(derivative(x, _F1(x)) + derivative(x, _F2(x)))),
            for_all_positive(
                equal(h(x), where(_F1(x) <= _F2(x), derivative(x, _F1(x)), derivative(x, _F2(x))))
            ),
            _grows_slowly(x * h(x), r),
        )
        >> IS_PRIMITIVE,
    ),
    # The last bound is ours, and no textbook's. Put u = 1 - mean, c = a + b, t = 2c/S and l = b (1 - t). The
    # slope stated here is u' = u (1 - u)/2 - (c u - b)/S. While t >= 1, l <= 0 < u. Where u = l and t < 1,
    # u' - l' = (1 - t) (l (1 - b) + b t/c)/2 > 0. So u never comes down to l.
    "The posterior mean under a beta prior": (
        "Under the density proportional to w^(a - 1) (1 - w)^(b - 1) exp(-w S/2) on (0, 1), the mean of w"
        " lies in (0, a/(a + b)). Its slope in S is minus half the variance, which integration by parts"
        " gives. It is under 2a/S if b >= 1, and otherwise under 1 - b (1 - 2(a + b)/S).",
        each(a > 0, b > 0, x > 0)
        >> each(
            equal(derivative(x, _MEAN), _MEAN_SLOPE),
            _MEAN > 0,
            _MEAN < a / (a + b),
            _MEAN_SLOPE < 0,
            (b >= 1) >> (x * _MEAN < 2 * a),
            (b < 1) >> (_MEAN < 1 - b * (1 - 2 * (a + b) / x)),
        ),
    ),
}
for _name, _model in MODELS.items():
    THEOREMS |= _comparisons(_name, _model)
