"""What is checked about a declared family before any hypothesis is decided."""

from dataclasses import replace

import pytest
from sympy import Interval, Rational, S, cos, exp, log, oo, sin

from symbolic.errors import InputError
from symbolic.families import laws
from symbolic.families.family import Family
from symbolic.families.laws import Law
from symbolic.integration.standard_forms import StandardForm
from symbolic.symbols import theta, w, x
from verify.certify.families import hypotheses as module
from verify.certify.families.conditions import Answer
from verify.certify.families.hypotheses import decide, doubt_about_laws, doubt_about_marginal, hypotheses

ONE_TWO, UNIT, HALF = Interval(1, 2), Interval(0, 1), Rational(1, 2)
WAITS, PRIOR = laws.exponential(theta), laws.exponential(w)
UNSHOWN = 3 * HALF + sin(w) + cos(w)  # positive, since the square root of 2 is less than 3/2


def family(component=WAITS, prior=PRIOR, **derived):
    made = Family("test", component, prior, ONE_TWO)
    vars(made).update(derived)
    return made


def flat(height):
    return Law(lambda t: height, UNIT)


def moments_below(order):
    return StandardForm(S.One, S, lambda j: (S(order - j),))


@pytest.mark.parametrize(
    ("component", "prior", "doubt"),
    [
        (WAITS, laws.pareto(HALF, w), ""),
        (WAITS, Law(lambda t: 2 * t, UNIT), ""),
        (Law(lambda j: (8 * j**2 - 8 * j + 1) / 19, Interval(0, 2), True), PRIOR, ""),
        (WAITS, replace(PRIOR, positive=(UNSHOWN,)), "sin(w) + cos(w) + 3/2 is not shown to be positive"),
        (WAITS, flat(UNSHOWN), "the prior's density is not shown to be positive"),
        (WAITS, Law(exp, UNIT), "is not a classical integral or sum that is shown to converge"),
        (WAITS, Law(lambda t: t, Interval(1, oo)), "that is shown to converge"),
        (WAITS, flat(1 + (w - 1) * (2 - w) * (2 * w - 3) ** 2), "total mass is not shown to be 1"),
    ],
)
def test_doubts_about_the_laws(component, prior, doubt):
    found = doubt_about_laws(family(component, prior))
    assert found.endswith(doubt) and bool(found) == bool(doubt)


@pytest.mark.parametrize(
    ("component", "prior", "message"),
    [
        (WAITS, flat(HALF), "mass is 1/2, not 1"),
        (WAITS, flat(3 * HALF), "mass is 3/2, not 1"),
        (WAITS, replace(PRIOR, positive=((w - 1) ** -2,)), "not so at w = 1"),
        (Law(lambda j: j / 3, Interval(0, 2), True), PRIOR, "must be positive.* x = 0"),
        (Law(lambda v: 4 * v - 1, UNIT), PRIOR, "must be positive.* x = 1/7"),
    ],
)
def test_laws_that_are_refused(component, prior, message):
    with pytest.raises(InputError, match=message):
        doubt_about_laws(family(component, prior))


def test_a_marginal_must_converge_and_be_defined():
    assert doubt_about_marginal(family(posterior=moments_below(1), marginal=exp(-x))) == ""
    assert "not proved" in doubt_about_marginal(family(posterior=moments_below(0), marginal=exp(-x)))
    assert "defined throughout" in doubt_about_marginal(family(marginal=1 / (w - 1)))


@pytest.mark.parametrize(
    ("marginal", "rule", "doubted"),
    [(3 * exp(-3 * x), 3 * w, False), (exp(-x), 3 * w, True), (3 * exp(-3 * x), 2 * w, True)],
)
def test_the_formulas_must_hold_at_a_point_mass(marginal, rule, doubted):
    made = family(prior=laws.normal(3, w - 1), posterior=moments_below(1), marginal=marginal, bayes_rule=rule)
    assert ("point mass at w = 1" in doubt_about_marginal(made)) is doubted


def test_a_doubt_about_the_marginal_leaves_only_the_density_decided(monkeypatch):
    monkeypatch.setattr(module, "doubt_from_quadrature", lambda family: "quadrature was asked")
    made, doubt = family(posterior=None), Answer("undecided", "the marginal is not proved in closed form")
    assert decide(made, "density") and decide(made, "mlr") == doubt
    table = hypotheses(made)
    assert table["density"] and table["mlr"] == doubt


def test_without_a_doubt_each_hypothesis_gets_its_own_answer(monkeypatch):
    monkeypatch.setattr(module, "doubt_from_quadrature", lambda family: "")
    monkeypatch.setattr(module, "decide", lambda family, name: Answer("fails", name))
    assert all(answer == Answer("fails", name) for name, answer in hypotheses(family()).answers.items())


def test_a_doubt_about_the_laws_leaves_nothing_decided():
    made = family(prior=replace(PRIOR, positive=(UNSHOWN,)))
    doubt = Answer("undecided", doubt_about_laws(made))
    assert decide(made, "density") == decide(made, "mlr") == doubt
    assert set(hypotheses(made).answers.values()) == {doubt}


@pytest.mark.parametrize(("component", "whole"), [(WAITS, False), (laws.poisson(theta), True)])
def test_quadrature_is_asked_at_possible_values_and_about_means_that_exist(monkeypatch, component, whole):
    asked = []
    monkeypatch.setattr(module.Definitions, "marginal", lambda self, at_x, at_w: asked.append(at_x) or 1)
    monkeypatch.setattr(module.Definitions, "bayes_rule", lambda self, at_x, at_w: 2)

    def disagreement(order, marginal=S.One):
        made = family(component, posterior=moments_below(order), marginal=marginal, bayes_rule=S(3))
        return module.doubt_from_quadrature(made)

    assert disagreement(1) == "" and len(asked) == 3 and all(v == int(v) for v in asked) is whole
    assert "the Bayes rule" in disagreement(2)
    assert "the marginal" in disagreement(1, 1 + Rational(1, 10**9))


@pytest.mark.parametrize("rate", [30, 30 * w], ids=["in a constant", "at a value of w"])
def test_a_number_that_sympy_takes_for_zero_refutes_nothing(rate):
    tiny = log(1 + exp(-rate))
    valid = family(laws.poisson(theta), laws.gamma(tiny - tiny**2, w))  # 0 < tiny < 1
    assert decide(valid, "density").verdict in ("holds", "undecided")


def test_a_negative_number_that_sympy_takes_for_zero_proves_nothing():
    tiny = log(1 + exp(-30))
    assert "evaluates log(exp(-30) + 1) wrongly" in doubt_about_laws(
        family(prior=laws.gamma(tiny**2 - tiny, w))
    )
