"""Beyond the thesis: Strawderman's condition is necessary."""

from collections.abc import Iterator

from sympy import FiniteSet, Gt, Interval, Rational, Symbol, exp, gamma, log, oo

from symbolic.algebra.domains import Domain
from symbolic.normal_means.moments import density, excess_loss, expectation
from symbolic.symbols import S, alpha, n, w
from verify.certify.verdicts import is_minimax
from verify.claims.extensions.posterior_bounds import mean_floor
from verify.claims.li1981.chapter1.bounding import SHAPE, bayes_excesses, engine_refutes, implied, integrated
from verify.claims.li1981.chapter1.notation import OPEN_UNIT, POSITIVE, UNIT, w_hat
from verify.interval.balls import ball
from verify.ledger.claim import Statement, Twin, claim
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, Exhibit, chart, cross_check, derived, every
from verify.ledger.exact import holds, identity
from verify.ledger.notation import Quantity

slope_at_zero = Quantity("liminf (R_n - 1)/w", r"\liminf_{w \to 0} \frac{R_n(w, t^{(\alpha)}) - 1}{w}")
y, root, epsilon = (Symbol(name, positive=True) for name in ("y", "x", "epsilon"))

_WEIGHT = y / (y + epsilon) ** 2
_LAW = y ** (n / 2 - 1) * exp(-y) / gamma(n / 2)
_SMALL = Rational(1, 10**5)


@claim(
    "beyond/remark-1.3",
    "The condition n >= 4 + 2 alpha of Remark 1.3 is also necessary: for every smaller n, the risk of the "
    "Bayes rule is above 1 at all w near 0.",
    Gt(slope_at_zero, 0),
    {alpha: POSITIVE, n: Interval.Ropen(1, 4 + 2 * alpha)},
    rests_on=("1.11", "1.13", "1.13/chi-square", "beyond/posterior-bounds"),
    expect="argued",
    twin=Twin("The same at n = 4 + 2 alpha.", ranges={n: Interval(1, 4 + 2 * alpha)}),
)
def necessity(s: Statement) -> Iterator[Evidence | Exhibit]:
    anywhere = Domain({alpha: POSITIVE, n: Interval(1, oo), w: UNIT, S: POSITIVE})
    rest = w**2 * S - n * w
    yield identity(
        "R_n is 1 - w plus the mean of the loss in (1.13); expand n (R_n - 1)",
        n * (excess_loss(w_hat) - w),
        w_hat**2 * S - 2 * w * w_hat * S + rest,
    )
    yield identity("The last two terms have mean 0", expectation(rest), 0)
    yield derived("Put a = n/2 + alpha, y = w S/2, epsilon = (a + 1) w, and M for the mean of", _WEIGHT)
    yield holds(
        "The lower bound on w_hat bounds the first term",
        w_hat**2 * S / w,
        ">=",
        2 * SHAPE**2 * _WEIGHT.subs({y: w * S / 2, epsilon: (SHAPE + 1) * w}),
        anywhere.where({w_hat: Interval.open(mean_floor(SHAPE), oo)}),
    )
    yield holds(
        "The upper bound on w_hat bounds the second",
        -2 * w_hat * S,
        ">",
        -4 * SHAPE,
        anywhere.where({w_hat: Interval.open(0, 2 * SHAPE / S)}),
    )
    mean = Symbol("M", real=True)
    lower = (2 * SHAPE**2 * mean - 4 * SHAPE) / n
    yield derived("So (R_n - 1)/w exceeds", lower)
    yield identity("The law of y is free of w", density().subs(S, 2 * y / w) * 2 / w, _LAW)

    many = Interval(3, s.domain.ranges[n].end, right_open=s.domain.ranges[n].right_open)
    yield holds(
        "For n >= 3: with x^4 = epsilon/y, the function is at least (1 - x)/y",
        _WEIGHT.subs(epsilon, root**4 * y),
        ">=",
        (1 - root) / y,
    )
    from_three = Domain({n: Interval(3, oo)})
    main, finite = integrated("1/y has a mean", _LAW / y, y, from_three)
    yield finite
    yield integrated(
        "So has y^(-5/4), and the mean of x/y vanishes with w", _LAW / y ** Rational(5, 4), y, from_three
    )[1]
    yield identity("So the lower limit of M is at least the mean of 1/y", main, 2 / (n - 2), from_three)
    yield implied(s, "Which is enough", {slope_at_zero: lower}, {n: many, mean: Interval(2 / (n - 2), oo)})

    few = FiniteSet(1, 2)
    yield holds("For n = 1 and 2: M grows as epsilon falls", _WEIGHT.diff(epsilon), "<", 0)
    yield holds("exp(-y) - (1 - y) rises from 0", (exp(-y) - (1 - y)).diff(y), ">", 0)
    for size in few:
        yield holds(
            f"So on (0, 1) the density of y is above (1 - y)/2, at n = {size}",
            (_LAW * exp(y)).subs(n, size) ** 2,
            ">",
            Rational(1, 2) ** 2,
            Domain({y: OPEN_UNIT}),
        )
    primitive = ((1 + 2 * epsilon) * log(y + epsilon) + epsilon * (1 + epsilon) / (y + epsilon) - y) / 2
    yield identity("A primitive for that part of M", primitive.diff(y), _WEIGHT * (1 - y) / 2)
    part = (primitive.subs(y, 1) - primitive.subs(y, 0)).subs(epsilon, _SMALL)
    yield holds(f"So M > 4 for all epsilon <= {_SMALL}", part, ">", 4)
    yield implied(s, "Which is enough", {slope_at_zero: lower}, {n: few, mean: Interval(4, oo)})

    near = Rational(1, 10**6)
    cases = (
        (Rational(1, 100), 1),
        (Rational(1, 100), 2),
        (Rational(1, 100), 4),
        (1, 5),
        (Rational(801, 100), 20),
    )
    above = (
        enclosure(f"Ex at alpha = {shape}, n = {size}", bayes_excesses(shape, size, [near])[0], ">", near)
        for shape, size in cases
    )
    yield cross_check(every(f"The enclosed excess risk is above w at w = {near}", above))
    yield cross_check(
        engine_refutes("At alpha = 1 and n = 5 it is not minimax", is_minimax("bayes(1)", 5, "eb"))
    )
    ws = [Rational(k * k, 3200) for k in range(1, 41)]
    curves = {
        f"n = {size}": (
            ws,
            [risk + ball(1 - at) for at, risk in zip(ws, bayes_excesses(1, size, ws, 6), strict=True)],
        )
        for size in (3, 4, 5, 6, 7)
    }
    note = "The risk stays below 1 exactly when n >= 6."
    yield chart(
        "The risk of the Bayes rule under the uniform prior", "w", "risk", curves, log_x=True, note=note
    )
