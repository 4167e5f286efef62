"""The laws of elementary calculus, which a proof may use without citation.

Each holds for all values of its variables: f, g and h are any measurable functions, partial ones
included, and M and N any measures. ``~(f(x) < 0)`` says that f(x) is nonnegative or undefined, which under
an integral is to say nonnegative or infinite.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import prod

from verify.kernel.notation import (
    BOTTOM,
    INTEGERS,
    PI,
    TOP,
    absolute,
    before,
    counting,
    defined,
    derivative,
    each,
    end,
    equal,
    erf,
    exp,
    forall,
    from_left,
    from_right,
    function,
    gamma,
    inside,
    integer,
    integral,
    lebesgue,
    limit,
    log,
    near,
    product,
    same,
    throughout,
    total,
    unequal,
    where,
)
from verify.kernel.terms import APPROACH, END, FUNCTION, MEASURE, Operand, Refused, Term, make, variable

MOST_SIZE = 40
a, b, c, d, k, m, p, r, v, x, y = map(variable, "abcdkmprvxy")
f, g, h = (variable(name, FUNCTION) for name in "fgh")
F, K, P = variable("F", "R>R>R"), variable("K", "R>M"), variable("P", "R>P")
M, N, A = variable("M", MEASURE), variable("N", MEASURE), variable("A", APPROACH)
low, middle, high = (variable(name, END) for name in ("low", "middle", "high"))
SPAN, LINE, HALF_LINE, NATURALS = (
    lebesgue(low, high),
    lebesgue(BOTTOM, TOP),
    lebesgue(0, TOP),
    counting(0, TOP),
)
HALF = Fraction(1, 2)


def mean(body: Operand, measure: Term = M) -> Term:
    return integral(measure, x, body)


def always(body: Term, measure: Term = M) -> Term:
    return throughout(measure, x, body)


def lim(body: Operand, approach: Term = A) -> Term:
    return limit(approach, x, body)


def eventually(body: Term, approach: Term = A) -> Term:
    return (d > 0) & forall(x, near(x, approach, d) >> body)


def _between(body: Term) -> Term:
    return forall(x, ((a <= x) & (x <= b)) >> body)


def _density(measure: Term, base: Term, density: Term) -> Term:
    return same(mean(f(x), measure), mean(f(x) * density, base))


def _iterated(whole: Term, parts: Term, nonnegative: Term) -> Term:
    """Tonelli's and Fubini's theorems: the integral can be taken in parts if it is nonnegative or finite."""
    return (nonnegative | defined(whole)) >> same(whole, parts)


NORMAL, GAMMA, BETA = make("normal", m, v), make("gamma law", a, r), make("beta law", a, b)
POISSON, BINOMIAL = make("poisson", m), make("binomial", k, p)
WEIGHTED, MIXTURE = make("weighted", M, function(x, h(x))), make("mixture", M, function(y, K(y)))
_NONNEGATIVE, _NONNEGATIVE_F = forall(x, ~(f(x) < 0)), always(throughout(N, y, ~(F(x, y) < 0)))
_SLOPE, _PROBABILITY = derivative(x, f(x)), equal(mean(1), 1)


def _sums(count: Operand) -> Term:
    return make("sums", count, M, function(x, g(x)))


LAWS: dict[str, Term] = {
    # Numbers and the elementary functions
    "integers are apart": each(integer(a), integer(b), a < b) >> (a + 1 <= b),
    "integers are closed": (integer(a) & integer(b)) >> each(integer(a + b), integer(a - b), integer(a * b)),
    "induction": each(integer(k), P(k), forall(x, each(integer(x), x >= k, P(x)) >> P(x + 1)))
    >> forall(x, (integer(x) & (x >= k)) >> P(x)),
    "exp is above its tangent": (exp(a) >= 1 + a) & (unequal(a, 0) >> (exp(a) > 1 + a)),
    "log is below its tangent": (a > 0) >> ((log(a) <= a - 1) & (unequal(a, 1) >> (log(a) < a - 1))),
    "exp increases": (a < b) >> (exp(a) < exp(b)),
    "exp never falls": (a <= b) >> (exp(a) <= exp(b)),
    "log increases": ((a > 0) & (a < b)) >> (log(a) < log(b)),
    "erf increases": (a < b) >> (erf(a) < erf(b)),
    "next power": (defined(a**b) & (b >= 0)) >> equal(a ** (b + 1), a**b * a),
    # Integrals and sums under any measure
    "integrands agree": always(same(f(x), g(x))) >> same(mean(f(x)), mean(g(x))),
    "integrands agree almost everywhere": equal(mean(where(same(f(x), g(x)), 0, 1)), 0)
    >> same(mean(f(x)), mean(g(x))),
    "order": each(defined(mean(f(x))), defined(mean(g(x))), always(~(g(x) < f(x))))
    >> (mean(f(x)) <= mean(g(x))),
    "strict order": each(defined(mean(f(x))), defined(mean(g(x))), always(~(g(x) < f(x))))
    >> (equal(mean(f(x)), mean(g(x))) >> equal(mean(where(equal(f(x), g(x)), 0, 1)), 0)),
    "positive integrand": each(defined(mean(f(x))), always(f(x) > 0), ~equal(mean(1), 0)) >> (mean(f(x)) > 0),
    "domination": each(defined(mean(f(x))), defined(mean(h(x))), always((f(x) <= g(x)) & (g(x) <= h(x))))
    >> ((mean(f(x)) <= mean(g(x))) & (mean(g(x)) <= mean(h(x)))),
    "domination where defined": (defined(mean(h(x))) & always(defined(h(x)) >> (absolute(g(x)) <= h(x))))
    >> (absolute(mean(g(x))) <= mean(h(x))),
    "absolute value": defined(mean(f(x))) >> (absolute(mean(f(x))) <= mean(absolute(f(x)))),
    "constant factor": unequal(c, 0) >> same(mean(c * f(x)), c * mean(f(x))),
    "integrable summand": defined(mean(g(x))) >> same(mean(f(x) + g(x)), mean(f(x)) + mean(g(x))),
    "nonnegative summands": always(~(f(x) < 0) & ~(g(x) < 0))
    >> same(mean(f(x) + g(x)), mean(f(x)) + mean(g(x))),
    "undefined integrand": (always(~defined(f(x))) & ~equal(mean(1), 0)) >> ~defined(mean(f(x))),
    "null set": equal(mean(where(P(x), 1, 0)), 0) >> equal(mean(where(P(x), f(x), 0)), 0),
    "Tonelli": _NONNEGATIVE_F >> same(mean(integral(N, y, F(x, y))), integral(N, y, mean(F(x, y)))),
    "Fubini": defined(mean(integral(N, y, absolute(F(x, y)))))
    >> equal(mean(integral(N, y, F(x, y))), integral(N, y, mean(F(x, y)))),
    "measures agree": forall(f, _NONNEGATIVE >> same(mean(f(x)), mean(f(x), N)))
    >> same(mean(g(x)), mean(g(x), N)),
    # Measures made from others
    "weighted": always(h(x) >= 0)
    >> (defined(WEIGHTED) & same(mean(f(x), WEIGHTED), mean(where(h(x) > 0, f(x) * h(x), 0)))),
    "mixture": always(defined(K(x)))
    >> (defined(MIXTURE) & _iterated(mean(f(x), MIXTURE), integral(M, y, mean(f(x), K(y))), _NONNEGATIVE)),
    "empty sum of draws": (_PROBABILITY & always(defined(g(x)))) >> same(mean(f(x), _sums(0)), f(0)),
    "one more draw": each(_PROBABILITY, always(defined(g(x))), integer(k), k >= 0)
    >> each(
        equal(mean(1, _sums(k)), 1),
        _iterated(mean(f(x), _sums(k + 1)), integral(_sums(k), y, mean(f(y + g(x)))), _NONNEGATIVE),
    ),
    # The named laws
    "normal density": (v > 0)
    >> _density(NORMAL, LINE, exp(-((x - m) ** 2) / (2 * v)) / (2 * PI * v) ** HALF),
    "point mass": equal(v, 0) >> same(mean(f(x), NORMAL), f(m)),
    "gamma density": defined(GAMMA)
    >> _density(GAMMA, HALF_LINE, r**a * x ** (a - 1) * exp(-r * x) / gamma(a)),
    "beta density": defined(BETA)
    >> _density(
        BETA, lebesgue(0, 1), x ** (a - 1) * (1 - x) ** (b - 1) * gamma(a + b) / (gamma(a) * gamma(b))
    ),
    "Poisson density": defined(POISSON) >> _density(POISSON, NATURALS, exp(-m) * m**x / gamma(x + 1)),
    "binomial density": each(defined(BINOMIAL), p > 0, p < 1)
    >> _density(
        BINOMIAL, counting(0, k), gamma(k + 1) / (gamma(x + 1) * gamma(k - x + 1)) * p**x * (1 - p) ** (k - x)
    ),
    "sure binomial": (defined(BINOMIAL) & (equal(p, 0) | equal(p, 1)))
    >> same(mean(f(x), BINOMIAL), f(k * p)),
    # Integrals over intervals
    "Euler's gamma integral": (r > 0) >> same(mean(x ** (a - 1) * exp(-r * x), HALF_LINE), gamma(a) / r**a),
    "Euler's beta integral": same(
        mean(x ** (a - 1) * (1 - x) ** (b - 1), lebesgue(0, 1)), gamma(a) * gamma(b) / gamma(a + b)
    ),
    "empty interval": ~before(low, high) >> equal(mean(f(x), SPAN), 0),
    "intervals have length": before(low, high) >> ~equal(mean(1, SPAN), 0),
    "points are null": equal(mean(where(equal(x, c), 1, 0), SPAN), 0),
    "adjacent intervals": (~before(middle, low) & ~before(high, middle))
    >> same(mean(f(x), SPAN), mean(f(x), lebesgue(low, middle)) + mean(f(x), lebesgue(middle, high))),
    "continuous is integrable": _between(defined(_SLOPE)) >> defined(mean(f(x), lebesgue(a, b))),
    "fundamental theorem": each(
        before(low, high),
        always(equal(derivative(x, g(x)), f(x)), SPAN),
        defined(lim(g(x), from_left(high)) - lim(g(x), from_right(low))),
        defined(mean(f(x), SPAN)) | always(f(x) >= 0, SPAN) | always(f(x) <= 0, SPAN),
    )
    >> equal(mean(f(x), SPAN), lim(g(x), from_left(high)) - lim(g(x), from_right(low))),
    "slope of an integral": each(
        before(low, end(c)), d > 0, defined(mean(f(x), lebesgue(low, c + d))), defined(derivative(x, f(x), c))
    )
    >> equal(derivative(y, mean(f(x), lebesgue(low, y)), c), f(c)),
    "change of variable": each(
        before(low, high),
        always(defined(derivative(x, g(x))), SPAN),
        always(derivative(x, g(x)) > 0, SPAN) | always(derivative(x, g(x)) < 0, SPAN),
        # g maps the interval onto another, and h finds the point that is mapped to y.
        always(inside(g(x), lebesgue(variable("start", END), variable("stop", END))), SPAN),
        throughout(
            lebesgue(variable("start", END), variable("stop", END)), y, inside(h(y), SPAN) & equal(g(h(y)), y)
        ),
    )
    >> same(
        mean(f(x), lebesgue(variable("start", END), variable("stop", END))),
        mean(f(g(x)) * absolute(derivative(x, g(x))), SPAN),
    ),
    # Sums
    "empty sum": (b < a) >> equal(mean(f(x), counting(a, b)), 0),
    "last term": each(integer(b), ~before(end(b), low))
    >> same(mean(f(x), counting(low, b)), mean(f(x), counting(low, b - 1)) + f(b)),
    "first term": each(integer(a), ~before(high, end(a)))
    >> same(mean(f(x), counting(a, high)), f(a) + mean(f(x), counting(a + 1, high))),
    "shift of a series": integer(k)
    >> same(mean(f(x), counting(a + k, TOP)), mean(f(x + k), counting(a, TOP))),
    # Derivatives
    "derivatives agree": ((d > 0) & forall(x, (absolute(x - c) < d) >> same(f(x), g(x))))
    >> same(derivative(x, f(x), c), derivative(x, g(x), c)),
    "gamma is differentiable": (a > 0) >> defined(derivative(x, gamma(x), a)),
    "differentiable is continuous": defined(derivative(x, f(x), c))
    >> (equal(lim(f(x), from_left(end(c))), f(c)) & equal(lim(f(x), from_right(end(c))), f(c))),
    "mean value": each(
        a < b,
        always(c <= _SLOPE, lebesgue(a, b)),
        defined(lim(f(x), from_left(end(b))) - lim(f(x), from_right(end(a)))),
    )
    >> (lim(f(x), from_left(end(b))) - lim(f(x), from_right(end(a))) >= c * (b - a)),
    "rising": ((a <= b) & _between(_SLOPE >= 0)) >> (f(a) <= f(b)),
    "strictly rising": each(a < b, _between(_SLOPE >= 0), always(_SLOPE > 0, lebesgue(a, b)))
    >> (f(a) < f(b)),
    # Limits
    "limits agree": eventually(same(f(x), g(x))) >> same(lim(f(x)), lim(g(x))),
    "limits keep order": each(defined(lim(f(x))), defined(lim(g(x))), eventually(f(x) <= g(x)))
    >> (lim(f(x)) <= lim(g(x))),
    "squeeze": (equal(lim(f(x)), lim(h(x))) & eventually((f(x) <= g(x)) & (g(x) <= h(x))))
    >> equal(lim(g(x)), lim(f(x))),
    "limit is approached": (lim(f(x)) < c) >> ~forall(d, ~eventually(f(x) < c)),
    "definition of a limit": forall(c, (c > 0) >> ~forall(d, ~eventually(absolute(f(x) - a) < c)))
    >> equal(lim(f(x)), a),
    "limit of the variable": equal(lim(x, from_left(end(c))), c) & equal(lim(x, from_right(end(c))), c),
    "limit along integers": defined(lim(f(x), from_left(TOP)))
    >> equal(lim(f(x), INTEGERS), lim(f(x), from_left(TOP))),
    "limit reflected": same(lim(f(x), from_right(BOTTOM)), lim(f(-x), from_left(TOP))),
    "power at zero": (a > 0)
    >> each(equal(lim((x - c) ** a, from_right(end(c))), 0), equal(lim((c - x) ** a, from_left(end(c))), 0)),
    "power at infinity": (a < 0) >> equal(lim(x**a, from_left(TOP)), 0),
    "exponential decay": ((r > 0) | (equal(r, 0) & (b > 0)))
    >> equal(lim(x**a * exp(-r * x**2 - b * x), from_left(TOP)), 0),
    "erf at infinity": (a > 0) >> equal(lim(erf(a * x + b), from_left(TOP)), 1),
}


def _falling(start: Term, count: int) -> Term:
    return product(*(start - i for i in range(count)))


def _combination(size: int) -> tuple[Term, Term, Term]:
    """That f1, f2, ... are integrable; c1 f1 + c2 f2 + ...; and the same combination of their integrals."""
    terms = [(variable(f"c{i}"), variable(f"f{i}", FUNCTION)(x)) for i in range(1, size + 1)]
    finite = each(*(defined(mean(part)) for _, part in terms))
    return finite, total(*(c * part for c, part in terms)), total(*(c * mean(part) for c, part in terms))


def _linearity(size: int) -> Term:
    finite, combined, value = _combination(size)
    return (finite & always(defined(combined) >> equal(g(x), combined))) >> equal(mean(g(x)), value)


SIZED: dict[str, Callable[[int], Term]] = {
    "linearity": _linearity,
    # The odd central moments are 0, and the even ones 1, v, 3 v^2, 15 v^3, ...
    "normal moment": lambda j: (
        (v >= 0) >> equal(mean((x - m) ** j, NORMAL), 0 if j % 2 else prod(range(1, j, 2)) * v ** (j // 2))
    ),
    # The binomial theorem, and the exponential and binomial series, each differentiated j times.
    "binomial moment": lambda j: (
        defined(BINOMIAL) >> equal(mean(_falling(x, j), BINOMIAL), _falling(k, j) * p**j)
    ),
    "exponential series": lambda j: (
        (p > 0) >> equal(mean(_falling(x, j) * p**x / gamma(x + 1), NATURALS), p**j * exp(p))
    ),
    "binomial series": lambda j: (
        each(a > 0, p > 0, p < 1)
        >> equal(
            mean(_falling(x, j) * gamma(a + x) * p**x / gamma(x + 1), NATURALS),
            gamma(a + j) * p**j / (1 - p) ** (a + j),
        )
    ),
}


@cache
def stated(name: str, size: int) -> Term:
    if name in LAWS and size == 0:
        return LAWS[name]
    if name in SIZED and 0 <= size <= MOST_SIZE:
        return SIZED[name](size)
    raise Refused(f"there is no law named {name!r} of size {size}")
