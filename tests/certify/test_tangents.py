"""Leaving a tie at the closed end: the negative part lies over its tangent there."""

from dataclasses import replace
from fractions import Fraction

import pytest
from flint import arb
from sympy import Integer

from tests.certify.risk_models import COMPOUND, EB
from verify.certify.covering import Covering
from verify.interval.points import Point
from verify.models.differences import Difference, Segment


def covering(model):
    """On 6 degrees of freedom, a negative mass at S = 4 and a positive one at S = 9."""
    segments = [
        Segment(sign, point, point, masses=[(point, Integer(sign))])
        for sign, point in ((-1, Point(Integer(4))), (1, Point(Integer(9))))
    ]
    return Covering(Difference(6, segments, ""), model, lambda: False)


# The negative part is a multiple of exp(-2w), or of 0F1(; 3; |theta|^2).
@pytest.mark.parametrize(("model", "point", "rise"), [(EB, "1/4", 2.5), (COMPOUND, "6", 3)])
@pytest.mark.parametrize(("margin", "argument"), [(-1e-9, "convexity"), (1e-9, None)])
def test_the_positive_part_must_stay_under_the_tangent(model, point, rise, margin, argument):
    cover = covering(model)
    start = cover.evaluate(model.space.start)
    tie = replace(start, total=arb(0), log_positive=start.log_negative, tails=2)
    outer = replace(
        tie, at=Fraction(point), log_positive=start.log_negative + arb(rise).log() + margin, heads=0
    )
    cover.evaluations = [tie, outer]
    assert cover.argument(0) == argument
    cover.evaluations = [replace(tie, total=arb(0, 1)), outer]
    assert cover.argument(0) is None


def test_no_tangent_is_drawn_away_from_the_closed_end():
    cover = covering(COMPOUND)
    inner = replace(cover.evaluate(Fraction(1)), total=arb(0), heads=0, tails=2)
    cover.evaluations = [inner, replace(inner, at=Fraction(9), log_positive=inner.log_negative + 0.01)]
    assert cover.argument(0) is None
