from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from mpmath import mp
from sympy import Rational, lambdify

from symbolic.examples import EXAMPLES
from symbolic.symbols import w, x
from verify.interval.balls import ball
from verify.ledger.sampled import seeded_points
from verify.reference.finite_models import ENTRIES, FiniteModel

examples = pytest.mark.parametrize("family", EXAMPLES.values(), ids=list(EXAMPLES))


def at(family, expression, point, value=0):
    symbols = (*family.pairs.ranges, x)
    numbers = [mp.mpf(number.p) / number.q for number in (*point.values(), Rational(value))]
    return compiled(expression, symbols)(*numbers)


@cache
def compiled(expression, symbols):
    return lambdify(symbols, expression, "mpmath")


@examples
@settings(max_examples=40)
@given(data=st.data())
def test_gibbs_inequality(family, data):
    (point,) = seeded_points(family.pairs, 1, data.draw(st.integers()))
    assume(point[w] != point[family.w0])
    with mp.workdps(80):
        assert at(family, family.divergence, point) > 0
    assert family.divergence.subs(family.w0, w).expand() == 0


@examples
@settings(max_examples=40)
@given(data=st.data())
def test_the_likelihood_ratio_orders_samples_as_their_statistics_do(family, data):
    (point,) = seeded_points(family.pairs, 1, data.draw(st.integers()))
    values = (
        st.integers(0, 1) if family.finite else st.integers(-40 if family.support.contains(-1) else 1, 40)
    )
    pairs = data.draw(st.lists(st.tuples(values, values), min_size=1, max_size=6))
    statistic, direction = family.likelihood_ratio
    order = (
        direction
        * (point[w] - point[family.w0])
        * sum(statistic.subs(x, u) - statistic.subs(x, v) for u, v in pairs)
    )
    ratio = family.marginal / family.marginal.subs(w, family.w0)
    with mp.workdps(80):
        change = sum(mp.log(at(family, ratio, point, u) / at(family, ratio, point, v)) for u, v in pairs)
    assert abs(change) < 1e-50 if order == 0 else change * float(order) > 0


@examples
@settings(max_examples=25)
@given(data=st.data())
def test_the_envelope_is_positive_and_the_factors_add_up(family, data):
    (point,) = seeded_points(family.with_x(family.interior), 1, data.draw(st.integers()))
    assert ball(family.envelope.subs(point)) > 0
    assert sum(phi * psi for phi, psi in family.factorisation).subs(point) == family.bayes_rule.subs(point)


@settings(max_examples=40)
@given(
    st.lists(st.integers(1, 50), min_size=ENTRIES, max_size=ENTRIES), st.lists(st.integers(0, 1), max_size=5)
)
def test_the_excess_risk_is_within_twice_the_bound_of_theorem_2_1(entries, past):
    model = FiniteModel.of(entries)
    truth = model.priors[0]
    used, best = (model.risk(truth, model.bayes_rule(g)) for g in (model.mixture(tuple(past)), truth))
    distances = [sum(abs(p - q) for p, q in zip(truth, prior, strict=True)) for prior in model.priors]
    mean = sum(p * far for p, far in zip(model.posterior(tuple(past)), distances, strict=True))
    assert 0 <= used - best <= 2 * max(map(max, model.loss)) * mean
