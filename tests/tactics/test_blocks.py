"""Proofs that fix variables, name what exists, and speak of sets."""

import pytest
from sympy import Abs, Eq, Implies, Ne, Piecewise, symbols

from symbolic.algebra.domains import Domain
from verify.tactics.language import All, AlmostEverywhere, Exists, ForAll, Lebesgue, Mean, Member
from verify.tactics.lemmas import law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Unproved, prove

x, c = symbols("x c", real=True)
epsilon, delta = symbols("epsilon delta", positive=True)
unit = Lebesgue(0, 1)


def near(radius):
    return ForAll(x, Implies(All(Member("A", x), Abs(x) < radius), Abs(3 * x) < epsilon))


def continuity(radius):
    def script(p):
        with p.showing(p.formula, epsilon) as q:
            q.have(near(radius))
            q.serves(radius)

    return prove([ForAll(epsilon, Exists(delta, near(delta)))], Domain(), script)


def test_a_radius_serves_only_if_it_is_small_enough():
    assert not continuity(epsilon / 3).fact.hypotheses
    with pytest.raises(Unproved):
        continuity(epsilon / 2)


def test_a_point_is_null_and_a_half_line_is_not():
    def script(p):
        p.use(law("points are null", low=0, high=1))
        almost_everywhere(p, p.formula, [Eq(Mean(Piecewise((1, Eq(c, x)), (0, True)), x, unit), 0)])

    assert prove([AlmostEverywhere(Ne(x, c), x, unit)], Domain(), script)
    with pytest.raises(Unproved):
        prove([AlmostEverywhere(x < c, x, unit)], Domain(), script)
