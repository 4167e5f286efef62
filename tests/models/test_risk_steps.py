"""The steps from a rule to its risk: closed forms, tests of divergence, and more effort where needed."""

from fractions import Fraction

import pytest
from flint import arb, ctx
from sympy import Rational

from symbolic.errors import InputError
from symbolic.rules.grammar import parse_rule
from verify import compound_risk, excess_risk
from verify.interval.expansions import Lead
from verify.interval.limits import Unresolved
from verify.interval.monomials import X
from verify.interval.pieces import cut
from verify.models import growth, risk_model
from verify.models.normal_means.densities import Noncentral, Scaled
from verify.models.normal_means.empirical_bayes import laurent_excess


def rule_of(text):
    return cut(parse_rule(text, 5), 5)


def test_thirty_digits_are_the_default():
    for risk in (excess_risk, compound_risk):
        assert len(risk("1/3", 1, 1).lower.as_tuple().digits) == 33
    assert all(10 ** (d + 1) < 2 ** risk_model.bits_for(d) < 10 ** (d + 3) for d in (1, 30, 100))


def test_the_exact_risk_of_a_sum_of_powers():
    # (c - w)^2 / w, and James-Stein's 2w/n.
    assert laurent_excess(rule_of("3"), 7) == {-1: 9, 0: -6, 1: 1}
    assert laurent_excess(rule_of("3/S"), 7) == {1: Fraction(2, 5)}
    for rule in ("sqrt(2)", "sqrt(S)", "min(1, 3/S)", "1/(S + 1)"):
        assert laurent_excess(rule_of(rule), 7) is None


@pytest.mark.parametrize("theta2", [0, 7, 10**12])
def test_the_compound_risk_of_a_constant_factor(theta2):
    for c in (Fraction(1, 4), 1, 2):
        found = compound_risk(str(c), 3, theta2, 5)
        true = (1 - c) ** 2 + Fraction(c**2 * theta2, 3)
        assert true in found and found.upper - found.lower <= true / 10**5


def test_maritz_rests_on_the_other_observations():
    for n in (2, 4):
        assert excess_risk("maritz", n + 2, "0.5", 5) == excess_risk(f"min(1, {n + 1}/S)", n - 1, "0.5", 5)
    assert not excess_risk("maritz", 2, 1, 3).is_infinite
    with pytest.raises(InputError, match="only an empirical Bayes risk"):
        compound_risk("maritz", 5, 1)


@pytest.mark.parametrize(
    ("rule", "degrees", "infinite"),
    [
        ("1/S", 4, True),
        ("1/S", 5, False),
        ("where(S < 1, 1/S, 0)", 4, True),
        ("where(S < 1, 0, 1/S^9)", 4, False),
        ("where(S < 1, 0, S^S)", 4, True),
        ("where(S < 1, 0, where(S < 2, 1, S^S))", 4, True),
        ("where(S <= 2, 0, (S - 2)^-0.5)", 4, True),
        ("where(S <= 2, 0, (S - 2)^-0.49)", 4, False),
        ("where(S >= 2, 0, (2 - S)^-0.5)", 4, True),
        ("where(S >= 2, 0, (2 - S)^-0.49)", 4, False),
        ("where(S >= 2, 0, exp(1/(2 - S)))", 4, True),
        ("where(S >= 2, 0, exp(1/(S - 2)))", 4, False),
        ("where(S <= 2, 0, exp(1/(2 - S)))", 4, False),
    ],
)
def test_a_risk_that_is_infinite_at_every_parameter(rule, degrees, infinite):
    assert growth.is_always_infinite(rule_of(rule), degrees) is infinite


@pytest.mark.parametrize(("rate", "infinite"), [("1/4", True), ("0.249", None)])
def test_growth_with_no_expansion_is_infinite_only_from_a_quarter(monkeypatch, rate, infinite):
    def no_expansion(rule):
        raise Unresolved("no expansion")

    monkeypatch.setattr(growth, "growth", no_expansion)
    if infinite:
        assert growth.is_always_infinite(rule_of(f"exp({rate} * S)"), 4)
    else:
        with pytest.raises(Unresolved):
            growth.is_always_infinite(rule_of(f"exp({rate} * S)"), 4)


def test_growth_on_the_edge_of_the_density():
    density = Scaled(4, [Fraction(1)])
    assert growth.outgrows(rule_of("where(S < 1, 0, where(S < 2, 1, exp(S/4)/S))"), density)
    assert not growth.outgrows(rule_of("exp(S/4)/S^1.01"), density)
    # At |theta|^2 = 4 the density has the factor exp(2 sqrt(S)), known here to be between rates 1 and 3.
    density = Noncentral(4, [Fraction(4)])
    assert growth.outgrows(rule_of("exp(S/4 - sqrt(S)/3)"), density)
    assert not growth.outgrows(rule_of("exp(S/4 - 2*sqrt(S))"), density)
    with pytest.raises(Unresolved, match="finite risk"):
        growth.outgrows(rule_of("exp(S/4 - sqrt(S))"), density)


def test_an_upper_bound_does_not_prove_divergence():
    assert not growth.diverges(Rational(0), Lead(2, X, arb(0)), X)
    with pytest.raises(Unresolved, match="finite risk"):
        growth.diverges(Rational(0), Lead(2, X, arb(0, 1)), X)


def test_only_the_inaccurate_values_are_tried_again_and_with_more_bits():
    calls, easy, hard = [], Fraction(1), Fraction(2**40)

    def attempt(parameters, goal):
        calls.append((parameters, goal, ctx.prec))
        return [arb(1, 2**-51) if p == easy else arb(2, 2**-48) for p in parameters]

    assert [value.mid() for value in risk_model.accurately(attempt, 3, [hard, easy], 50)] == [2, 1]
    asked, goals, precisions = zip(*calls, strict=True)
    assert asked == ([hard, easy], [hard], [hard], [hard])
    assert 50 < goals[0] < goals[1] < goals[2] < goals[3]
    assert all(bits > goal + 40 for goal, bits in zip(goals, precisions, strict=True))
    assert risk_model.accurately(attempt, 3, [], 50) == [] and len(calls) == 4
    with pytest.raises(Unresolved, match="lost all its digits"):
        risk_model.accurately(lambda parameters, goal: [arb("nan")], 3, [easy], 50)


@pytest.mark.parametrize("risk", [excess_risk, compound_risk])
def test_both_risks_weigh_growth_by_two_more_degrees_of_freedom(monkeypatch, risk):
    monkeypatch.setattr(
        risk_model, "accurately", lambda attempt, degrees, finite, bits: [arb(1)] * len(finite)
    )
    central = 1 if risk is excess_risk else 0
    assert [risk(f"exp(S/4)/(S + 1)^{p}", 5, central).is_infinite for p in (1.75, 1.76)] == [True, False]
