"""Proofs that fix variables, name what exists, and speak of sets."""

from contextlib import nullcontext

import pytest
from sympy import Abs, Eq, Implies, Lambda, Ne, Piecewise, symbols

from symbolic.algebra.domains import Domain
from verify.tactics.language import All, AlmostEverywhere, Counting, Exists, ForAll, Lebesgue, Mean, Member
from verify.tactics.lemmas import law
from verify.tactics.null_sets import almost_everywhere
from verify.tactics.proof import Unproved, prove

x, c = symbols("x c", real=True)
epsilon, delta = symbols("epsilon delta", positive=True)
j, k = symbols("j k", integer=True, positive=True)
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


@pytest.mark.parametrize(("total", "true"), [(k * (k + 1) / 2, True), (k * (k + 2) / 3, False)])
def test_induction_proves_a_sum_and_not_one_that_only_starts_right(total, true):
    statement = Eq(Mean(x, x, Counting(1, k)), total)

    def script(p):
        with p.inducting(statement.subs(k, j), j, start=1) as q:
            q.use(law("last term", low=1, b=j + 1, f=Lambda(x, x)))
        p.use(q.result.at(k))

    with nullcontext() if true else pytest.raises(Unproved):
        assert not prove([statement], Domain(), script).fact.hypotheses


def test_a_point_is_null_and_a_half_line_is_not():
    def script(p):
        p.use(law("points are null", low=0, high=1))
        almost_everywhere(p, p.formula, [Eq(Mean(Piecewise((1, Eq(c, x)), (0, True)), x, unit), 0)])

    assert prove([AlmostEverywhere(Ne(x, c), x, unit)], Domain(), script)
    with pytest.raises(Unproved):
        prove([AlmostEverywhere(x < c, x, unit)], Domain(), script)
