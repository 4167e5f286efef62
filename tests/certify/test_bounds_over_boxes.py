"""The bound on D over a box lies above the true difference of the risks, and its opposite below."""

import random
from fractions import Fraction

import pytest
from sympy import Integer, Rational

from verify.certify.covering import Covering
from verify.certify.general.bounds import Bound, Shape
from verify.certify.general.scopes import Sizes
from verify.certify.general.statements import stated
from verify.models.catalogue import risk_model

N = 6


@pytest.mark.parametrize(
    ("rule", "other", "options"),
    [
        ("where(S < c, 1, james_stein)", "0", {}),
        ("where(S < c, 0, b/S)", "plus(james_stein)", {"risk": "eb"}),
        ("min(1, c/S)", "b/(S+1)", {"subspace": 1}),
        ("b/(S+c)", "james_stein", {}),
        ("where(S/V < c/9, 1, b*V/S/9)", "0", {"df": 8}),
        ("b*exp(-S/c)", "0", {"risk": "eb"}),
    ],
)
def test_the_bounds_hold_throughout_a_box(rule, other, options):
    model, draw = risk_model(**options), random.Random(rule)
    claim, region = stated("dominates", (rule, other), model, Sizes.of(N), ("b > 0", "c > 0"))
    box = dict(
        zip(
            region.names[1:],
            [(Integer(2), Rational(21, 10)), (Rational(39, 10), Rational(41, 10))],
            strict=True,
        )
    )
    bound = Bound(Shape(claim, Integer(N), box), box)
    for at in model.space.grid[:3]:
        above, below = (
            Covering(bound.above(sign), model, lambda: False).evaluate(at).total for sign in (1, -1)
        )
        assert above + below < 5
        for _ in range(3):
            fixed = claim.at(
                {name: a + (b - a) * draw.choice([0, 1, Fraction(1, 3)]) for name, (a, b) in box.items()}
            )
            first, second = (model.risks(each, N, [at], 50)[0] for each in (fixed.phi, fixed.psi))
            assert -below < N * (first - second) < above
