"""Leaving a tie at the closed end: the negative part lies over its tangent there."""

from dataclasses import replace
from fractions import Fraction

import pytest
from flint import arb
from sympy import Integer

from verify.certify.covering import Covering
from verify.certify.ranges import COMPOUND, EB
from verify.certify.stein import Difference, Segment
from verify.interval.points import Point


def covering(family):
    """On 6 degrees of freedom, a negative mass at S = 4 and a positive one at S = 9."""
    segments = [
        Segment(sign, point, point, masses=[(point, Integer(sign))])
        for sign, point in ((-1, Point(Integer(4))), (1, Point(Integer(9))))
    ]
    return Covering(Difference(6, segments, ""), family, lambda: False)


# The negative part is a multiple of exp(-2w), or of 0F1(; 3; |theta|^2).
@pytest.mark.parametrize(("family", "point", "rise"), [(EB, "1/4", 2.5), (COMPOUND, "6", 3)])
@pytest.mark.parametrize(("margin", "argument"), [(-1e-9, "convexity"), (1e-9, None)])
def test_the_positive_part_must_stay_under_the_tangent(family, point, rise, margin, argument):
    cover = covering(family)
    start = cover.probe(family.start)
    tie = replace(start, total=arb(0), log_positive=start.log_negative, tails=2)
    outer = replace(
        tie, at=Fraction(point), log_positive=start.log_negative + arb(rise).log() + margin, heads=0
    )
    cover.probes = [tie, outer]
    assert cover.bridge(0) == argument
    cover.probes = [replace(tie, total=arb(0, 1)), outer]
    assert cover.bridge(0) is None


def test_no_tangent_is_drawn_away_from_the_closed_end():
    cover = covering(COMPOUND)
    inner = replace(cover.probe(Fraction(1)), total=arb(0), heads=0, tails=2)
    cover.probes = [inner, replace(inner, at=Fraction(9), log_positive=inner.log_negative + 0.01)]
    assert cover.bridge(0) is None
