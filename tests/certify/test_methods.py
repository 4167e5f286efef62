"""Each method of comparing two risks, alone, on cases just inside and just outside its reach."""

from fractions import Fraction

import pytest
from flint import arb
from sympy import Rational, exp, oo

from symbolic.rules.grammar import parse_rule
from tests.certify.risk_models import COMPOUND, EB
from verify.certify.domination import Comparison
from verify.interval.limits import OutOfTime, Unresolved
from verify.interval.pieces import cut
from verify.interval.points import Point
from verify.models.differences import Difference, Segment
from verify.models.growth import exponential_rate


def comparison(rule, other, model=EB, strict=True, n=5):
    return Comparison(
        parse_rule(rule, n),
        parse_rule(other, n),
        n,
        model.for_rules(rule, other),
        strict,
        lambda ranges: None,
    )


def by(method, rule, other, model=EB, **options):
    each = comparison(rule, other, model, **options)
    try:
        found = getattr(each, method)(cut(each.phi, each.n), cut(each.psi, each.n))
    except Unresolved:
        return "unresolved"
    return None if found is None else found.verdict


@pytest.mark.parametrize(
    ("rule", "other", "eb", "compound"),
    [
        ("S^-1.75", "0", "fails", "fails"),
        ("S^-1.7", "0", None, None),
        ("0", "S^-1.75", "holds", "holds"),
        ("0", "exp(S/4)/S^1.75", "holds", "holds"),
        ("0", "exp(S/4)/(S + 1)^1.75", "holds", "holds"),
        ("0", "exp(S/4)/(S + 1)^1.76", None, None),
        ("exp(sqrt(S))", "0", None, None),
        ("exp(S/5)", "0", "unresolved", None),
        ("exp(S/4)/(S + 1)^9", "0", "unresolved", "unresolved"),
        ("exp(S/5)", "3*exp(S/5)", None, None),
        ("exp(S/5)", "S*exp(S/5)", None, None),
        ("S*exp(S/5)", "exp(S/5)", "unresolved", None),
    ],
)
def test_infinite_risks(rule, other, eb, compound):
    assert [by("by_finiteness", rule, other, model) for model in (EB, COMPOUND)] == [eb, compound]


def test_equal_risks_hold_only_if_the_claim_is_not_strict():
    for strict, verdict, ending in ((True, "fails", "neither dominates."), (False, "holds", "everywhere.")):
        found = comparison("1/S^2", "2/S^2", strict=strict).decide()
        assert found.verdict == verdict and found.certificate[-1].endswith(ending) and found.witness is None


@pytest.mark.parametrize(
    ("rule", "rate"),
    [("exp(-S)", 0), ("S^9", 0), ("exp(3*sqrt(S))", 0), ("exp(3*S)/S", 3), ("exp(S^1.1/9)", oo)],
)
def test_the_rate_of_growth(rule, rate):
    assert exponential_rate(cut(parse_rule(rule), 5)) == rate


@pytest.mark.parametrize(
    ("rule", "other", "low", "high"),
    [
        ("exp(S/8)", "exp(S/10)", "0.4", "0.5"),
        ("exp(S/8)", "0", "0.125", "0.5"),
        ("exp(S)", "exp(S/5)", "0.8", 1),
    ],
)
def test_a_witness_is_sought_first_where_only_the_first_risk_is_infinite(rule, other, low, high):
    each = comparison(rule, other)
    cuts = cut(each.phi, 5), cut(each.psi, 5)
    first, *rest = each.candidates(*cuts)
    assert Fraction(low) < first < Fraction(high) and rest == list(EB.space.grid[:14])
    assert list(each.candidates(cuts[0], cuts[0])) == rest
    assert next(comparison(rule, other, COMPOUND).candidates(*cuts)) == 0


def test_rational_risks_are_compared_exactly():
    # Constant factors c and d differ in risk by (c - d)(c + d - 2w) / w.
    assert [by("by_polynomial", *pair) for pair in (("0", "2"), ("0", "1.99"), ("1", "1"))] == [
        "holds",
        "fails",
        "fails",
    ]
    assert by("by_polynomial", "0", "2", COMPOUND) is by("by_polynomial", "0", "sqrt(S)") is None
    assert comparison("0", "1").decide().witness["w"] == "1"
    for c in (1, 2):  # the second is tied at w = 1
        witness = comparison(str(c), "0").decide().witness
        w = Fraction(witness["w"])
        assert c * (c - 2 * w) / w in witness["difference"] and witness["difference"].lower > 0


@pytest.mark.parametrize(
    ("rule", "other", "eb", "compound"),
    [
        ("0.99", "1.01", "holds", "holds"),
        ("0.98", "1.01", None, None),
        ("0.01", "-0.01", "holds", None),
        ("0.02", "-0.01", None, None),
        ("0", "2", "holds", "holds"),
        ("-3", "2", None, None),
        ("2", "0", None, None),
        ("min(1, 3/S)", "3/S", "holds", "holds"),
        ("where(S < 1, 1, 0)", "where(S < 1, 1, 0)", "fails", "fails"),
        ("1", "(S + 99)/100 + 0.011", "holds", "holds"),
        ("1", "1.01 - S/1e6", None, None),
        ("1 - S/1e6", "1.01", None, None),
        ("1 + exp(S/9)", "2 + exp(S/9)", "holds", "holds"),
        ("exp(S/4)/(S + 1)^9", "2 - exp(S/4)/(S + 1)^9 + 2*exp(S/4)/(S + 1)^9", None, None),
    ],
)
def test_losses_are_compared_at_every_s(rule, other, eb, compound):
    assert [by("by_losses", rule, other, model) for model in (EB, COMPOUND)] == [eb, compound]


def test_each_risk_has_its_own_reason_for_a_pointwise_comparison():
    assert "linear in w" in comparison("min(1, 3/S)", "3/S").decide().certificate[0]
    assert "X.theta" in comparison("min(1, 3/S)", "3/S", COMPOUND).decide().certificate[0]


def test_a_search_for_a_witness_refutes_only_involved_rules_and_proves_nothing():
    involved = "2 + exp(-S) + exp(-2*S) + exp(-3*S) + exp(-4*S)"
    assert by("by_search", involved, "1") == "fails"
    assert by("by_search", "2 + 1/(S + 1) + 1/(S + 2) + 1/(S + 3) + 1/(S + 4) + 1/(S + 5)", "1") is None
    assert by("by_search", "1", involved) is by("by_search", "2 + exp(-S)", "1") is None


@pytest.mark.parametrize(
    ("rule", "other", "tied"),
    [
        ("0.25", "1.75", True),
        ("0.25", "2.75", False),
        ("0.25", "-0.25", False),
        ("where(S < 2, 0.25, 3/S)", "where(S < 2, 1.75, 3/S)", True),
        ("where(S < 2, 0.25, 3/S)", "where(S < 2, 1.75, 2/S)", False),
        ("2/S", "4/S", True),
        ("2/S", "3/S", False),
        ("where(S < 2, 2/S, 0)", "4/S", False),
        ("1/(S + 1)", "4/S", False),
        ("4/S", "1/(S + 1)", False),
        ("maritz", "0", False),
    ],
)
def test_a_tie_at_the_closed_end(rule, other, tied):
    assert comparison(rule, other).is_tied() is tied


def test_a_failure_needs_the_first_risk_to_be_surely_the_larger():
    for rule, other in (("2/S", "4/S"), ("3/S", "4/S"), ("0", "0")):
        with pytest.raises(Unresolved, match=r"cannot be told apart at w = 0\.5"):
            comparison(rule, other).failure(Fraction(1, 2), "", [])
    found = comparison("0", "3/S").failure(Fraction(1, 2), "method", ["line"])
    assert found.certificate == ("line", "The first risk is the larger at w = 0.5.")
    assert [str(value) for value in found.witness.values()][:2] == ["0.5", "0.5"]
    assert Fraction(1, 5) in found.witness["other"] and found.witness["digits"] == 30


@pytest.mark.parametrize(("decades", "digits"), [(20, 30), (50, 53), (397, 400), (398, None)])
def test_a_faint_failure_is_shown_with_enough_digits_or_by_its_gap(decades, digits):
    # The risks at w = 1 are 9 and (3 - t)^2, whose difference is just under 6t.
    each = comparison("4", f"4 - 1e-{decades}")
    witness = each.failure(Fraction(1), "", [], 6 * arb(10) ** -decades).witness
    assert witness.get("digits") == digits and witness["difference"].lower > 0


def test_a_proved_gap_survives_running_out_of_time(monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr(Comparison, "risks_at", late)
    assert str(comparison("0", "1").failure(Fraction(1), "", [], arb(1) / 3).witness["difference"]) == (
        "[0.333333, 0.333334]"
    )
    with pytest.raises(OutOfTime):
        comparison("0", "1").failure(Fraction(1), "", [])


def test_maritz_is_proved_only_against_not_shrinking():
    with pytest.raises(Unresolved, match="only refuted"):
        comparison("maritz", "2", n=11).decide()
    assert comparison("0", "maritz", n=11).decide().verdict == "fails"


def test_a_certificate_says_what_was_used():
    found = comparison("3/(S + 1)", "0").decide()
    assert (found.verdict, found.method) == ("holds", "Stein's identity")
    found = comparison("where(S < 1, 0, 3/S)", "where(S < 1, 0, 0.1/S) + where(S < 1, 0.01, 0)").decide()
    assert (found.verdict, found.method) == ("holds", "Stein's identity and total positivity")
    assert "likelihood ratio" in found.certificate[-2] and "log-convex" not in str(found.certificate)


def signs_of(masses, model=EB):
    """The verdict from masses for which the difference at n = 5 is w/10 times the sum of m e^(-ws/2)."""
    points = {s: Point(Rational(s)) for s in masses}
    segments = [
        Segment(1 if m > 0 else -1, points[s], points[s], masses=[(points[s], Rational(m) / s)])
        for s, m in masses.items()
    ]
    return comparison("0", "1", model).by_signs(Difference(2, segments, ""))


def test_a_certificate_gives_the_difference_at_each_enclosed_parameter():
    # (e^-1 - 5 e^-2) / 10 = -0.0308797
    assert "At w = 1 the difference is in [-0.03088, -0.030879]." in signs_of({2: 1, 4: -5}).certificate
    assert abs(float(signs_of({2: -1, 4: 5}).witness["difference"]) - 0.0308797) < 1e-6


@pytest.mark.parametrize(("margin", "many"), [(Fraction(1, 20), False), (Fraction(1, 10**5), True)])
def test_a_certificate_lists_only_the_first_of_many_parameters(margin, many):
    found = signs_of({2: -margin - Fraction(49, 100), 4: Fraction(7, 5), 6: -1})
    assert found.method == "Stein's identity, total positivity and subdivision"
    listed = sum(line.startswith("At w") for line in found.certificate)
    assert (listed == 12) == many == ("parameters in all" in str(found.certificate))
    assert "log-convex" in found.certificate[-2]


def test_a_tie_is_certified_in_closed_form():
    each = comparison("2/S", "4/S")
    points = [Point(Rational(s)) for s in (2, 4)]
    segments = [
        Segment(sign, point, point, masses=[(point, mass)])
        for sign, point, mass in zip((1, -1), points, (Rational(2), -exp(1)), strict=True)
    ]
    assert "At w = 1 the difference is exactly 0" in str(
        each.by_signs(Difference(2, segments, "")).certificate
    )
