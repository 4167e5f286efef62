"""No certificate contradicts exact arithmetic."""

from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Add, Interval, Rational, Symbol, oo

from symbolic.algebra.domains import Domain
from symbolic.algebra.signs import sign
from verify.ledger.sampled import seeded_points

x, k = Symbol("x", real=True), Symbol("k", integer=True)
terms = st.builds(lambda c, i, j: c * x**i * k**j, st.integers(-9, 9), st.integers(0, 3), st.integers(0, 2))
ranges = st.builds(
    lambda low, width, left, right: Interval(Rational(low, 2), Rational(low, 2) + width, left, right),
    st.integers(-6, 6),
    st.sampled_from([2, 7, oo]),
    st.booleans(),
    st.booleans(),
)


@settings(max_examples=60)
@given(st.lists(terms, min_size=1, max_size=4), ranges, ranges, st.data())
def test_a_certified_sign_holds_at_every_point_tried(parts, reals, integers, data):
    polynomial, domain = Add(*parts), Domain({x: reals, k: integers})
    found = sign(polynomial, domain)
    for point in [*domain.points(), *seeded_points(domain, 1, data.draw(st.integers()))] if found else []:
        value = polynomial.xreplace(point)
        assert found.direction * value > 0 or (value == 0 and not found.strict)
