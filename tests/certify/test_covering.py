"""The covering, on point masses, whose means are known: D's mean is a multiple of sum m s^b e^(-ws/2)."""

import pytest
from sympy import Rational, exp

from tests.certify.risk_models import COMPOUND, EB
from verify.certify.covering import Covering
from verify.interval.limits import Unresolved
from verify.interval.points import Point
from verify.models.differences import Difference, Segment


def covering(masses, model=EB, tied=False):
    """At 2 degrees of freedom, the masses for which the mean is w/2 times the sum of m e^(-ws/2)."""
    points = {s: Point(Rational(s)) for s in masses}
    segments = [
        Segment(1 if m > 0 else -1, points[s], points[s], masses=[(points[s], m / Rational(s))])
        for s, m in masses.items()
    ]
    return Covering(Difference(2, segments, ""), model, lambda: tied)


def bump(excess):
    """x (excess - (x - 0.7)^2) with x = e^-w."""
    return {2: excess - Rational(49, 100), 4: Rational(7, 5), 6: Rational(-1)}


@pytest.mark.parametrize("model", [EB, COMPOUND])
def test_one_change_of_sign_needs_one_enclosure(model):
    cover = covering({1: Rational(1), 3: Rational(-5)}, model)
    assert cover.run(lambda ranges: None) is None
    assert len(cover.evaluations) == 1


def test_a_near_touch_is_bridged_by_convexity():
    cover, seen = covering(bump(Rational(-1, 10**12))), []
    assert cover.run(seen.append) is None
    assert "convexity" in cover.arguments.values()
    assert seen[-1] == (("0", "1"),)


def test_a_violation_in_a_narrow_window_is_found():
    found = covering(bump(Rational(1, 10**12))).run(lambda ranges: None)
    assert abs(exp(-Rational(found.at)) - Rational(7, 10)) < 1e-6


def test_an_exact_touch_is_left_undecided_with_the_rest_settled():
    seen = []
    with pytest.raises(Unresolved, match=r"too close to order near w = 0\.35667"):
        covering(bump(Rational(0))).run(seen.append)
    (zero, below), (above, one) = seen[-1]
    assert (zero, one) == ("0", "1") and 0.356674 < float(below) <= float(above) < 0.356675


def test_a_positive_last_mass_is_settled_by_the_limit_in_eb_risk_only():
    masses = {1: Rational(-1), 3: Rational(99, 100)}
    assert covering(masses).run(lambda ranges: None) is None
    assert covering(masses, COMPOUND).run(lambda ranges: None).at > 0
    assert covering({1: Rational(-1), 3: 1 + Rational(1, 10**9)}).run(lambda ranges: None).at < 1e-9


def test_a_tie_at_the_closed_end_must_be_proved():
    masses = {2: Rational(1), 4: -exp(1)}
    assert covering(masses, tied=True).run(lambda ranges: None) is None
    with pytest.raises(Unresolved):
        covering(masses).run(lambda ranges: None)
