"""The mean of D is the difference of the two risks, which are enclosed without Stein's identity."""

from fractions import Fraction

import pytest
from flint import arb, ctx

import verify
from tests.certify.risk_models import COMPOUND, EB
from verify.interval.limits import Unresolved


def difference_of(rule, other, n):
    model = EB.for_rules(rule)
    return model.difference(*(model.cut(model.factor(each, n), n) for each in (rule, other)), n)


def mean(d, model, point):
    with ctx.workprec(60):
        return sum(each.sign * each.mean(model.law, d.degrees, point, 30) for each in d.segments)


@pytest.mark.parametrize(("model", "risk"), [(EB, verify.excess_risk), (COMPOUND, verify.compound_risk)])
@pytest.mark.parametrize(
    ("rule", "other"),
    [("where(S < 1, 0.5, where(S < 4, 2, 3/S))", "where(S < 2, 1, 0.25)"), ("where(S < 3, 1, 2)", "S/9")],
)
def test_the_mean_of_d_is_the_difference_of_the_risks(model, risk, rule, other):
    true = risk(rule, 5, "0.5", 7).ball - risk(other, 5, "0.5", 7).ball
    assert abs(mean(difference_of(rule, other, 5), model, Fraction(1, 2)) / 5 - true) < 1e-6


@pytest.mark.parametrize("n", [2, 3, 5, 6, 9])
def test_the_mean_of_d_for_the_delete_rule(n):
    true = verify.excess_risk("maritz", n, "0.25", 7).ball - arb(0.25)
    assert abs(mean(difference_of("maritz", "0", n), EB, Fraction(1, 4)) / n - true) < 1e-6


def test_d_describes_its_signs():
    assert difference_of("where(S < 12, 1, 0)", "0", 5).describe()[1:] == [
        "Where it is not zero, D(S) = S - 10.",
        "Apart from zeros, D is negative on (0, 10); positive on (10, 12).",
    ]
    assert difference_of("where(S < 2, 1, 0)", "0", 5).describe()[-1].endswith("; a positive mass at 2.")
    assert difference_of("6/S", "0", 5).describe()[1:] == ["D is zero for every S."]
    assert (
        difference_of("exp(-S)", "0", 5).describe()[1].endswith("= 4*S*exp(-S) + S*exp(-2*S) - 10*exp(-S).")
    )
    assert len(difference_of("plus(james_stein)", "0", 5).describe()) == 2
    assert difference_of("3/(S + 1)", "0", 5).describe()[1].endswith("D(S) = -3*(3*S + 10)/(S + 1)^2.")


@pytest.mark.parametrize(
    ("rule", "converges"),
    [
        ("where(S < 2, 1, 0)", True),
        ("exp(-S)", True),
        ("where(S < 2, 1, S^-2.6)", True),
        ("where(S < 2, 1, S^-2.4)", False),
        ("where(S < 2, 1, S^-2.5*log(S))", False),
        ("where(S < 2, 1, S^-2.5/log(S))", False),
        ("where(S < 2, 0, 3/S)", False),
    ],
)
def test_the_limit_at_w_zero_needs_d_to_fall_faster_than_s_to_the_half_n(rule, converges):
    assert EB.converges_at(difference_of(rule, "0", 5), Fraction(0)) is converges


@pytest.mark.parametrize(
    "rule", ["S^-2.5", "S^-3", "where(S < 1, S^-2.5, 0)", "where(S <= 2, 0, log(S - 2))"]
)
def test_steins_identity_is_refused_at_a_pole_or_with_a_boundary_term(rule):
    for pair in ((rule, "0"), ("0", rule)):
        with pytest.raises(Unresolved, match="Stein's identity needs"):
            difference_of(*pair, 5)
    assert difference_of("S^-2.4", "0", 5).segments
