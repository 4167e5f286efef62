"""The points that a plot shows."""

from math import isnan, sqrt

import pytest

import verify
from tests.certify.risk_models import COMPOUND, EB
from verify.certify.outcome import Verdict
from verify.certify.pictures import risk_picture, verdict_picture
from verify.interval.enclosure import Enclosure


def test_a_risk_curve_with_its_marks():
    (panel,) = risk_picture("james_stein", 5, EB, ["0.5"], [verify.excess_risk("3/S", 5, "0.5")]).panels
    ((_, xs, ys),) = panel.curves
    assert ys == pytest.approx([2 * w / 5 for w in xs]) and panel.marks == [("enclosed", [0.5], [0.2])]
    assert (panel.x_label, panel.y_label) == ("w", "excess risk")


@pytest.mark.parametrize(("w", "linear_within"), [(None, 0), ("0.1", 0), ("0.4", 0.5 / 3)])
def test_two_curves_and_their_difference(w, linear_within):
    shown = Verdict("fails", "", witness=w and {"w": w}, claim="claim", n=5)
    verdicts = [Verdict("holds", "", n=4), shown, Verdict("fails", "", n=6)]
    picture = verdict_picture(verify.Question("minimax", "1", risk="eb"), verdicts)
    above, below = picture.panels
    assert picture.title == "claim, at n = 5: fails"
    assert [label for label, _, _ in above.curves] == ["1", "not shrinking"]
    ((_, xs, gaps),) = below.curves
    assert gaps == pytest.approx([(1 - 2 * x) / x for x in xs])
    assert above.witness == below.witness == (w and (f"witness: w = {w}", float(w)))
    assert below.linear_within == pytest.approx(linear_within)


def test_a_sweep_that_holds_shows_its_first_n():
    verdicts = [Verdict("holds", "", claim="claim", n=n) for n in (4, 5)]
    picture = verdict_picture(verify.Question("dominates", "0", "2"), verdicts)
    assert picture.title == "claim, at n = 4: holds" and picture.panels[0].curves[1][0] == "2"


@pytest.mark.parametrize(
    ("rule", "n", "rests", "factor"),
    [
        ("where(S < 4, 1, 0.5)", 1, [0], lambda rest, s: 1 if s < 4 else 0.5),
        ("maritz", 4, [0, 2, 8], lambda rest, s: 3 / max(rest, 3)),
        ("maritz", 2, [0, 1, 4], lambda rest, s: 1 / max(rest, 1)),
    ],
)
def test_estimates_against_the_observation(rule, n, rests, factor):
    (panel,) = verdict_picture(verify.Question("monotone", rule), [Verdict("holds", "", n=n)]).panels
    for rest, (label, xs, ys) in zip(rests, panel.curves, strict=True):
        assert label == f"other squares sum to {rest}" and len(xs) == 400
        assert (xs[0], xs[-1]) == pytest.approx((sqrt(n) / 200, 2 * sqrt(n)))
        assert ys == pytest.approx([(1 - factor(rest, rest + x * x)) * x for x in xs])
    assert panel.witness is None


def test_estimates_with_the_other_observations_of_a_witness():
    verdict = Verdict("fails", "", witness={"S": "5", "others": "1", "S_before": "2", "S_after": "10"}, n=5)
    (panel,) = verdict_picture(verify.Question("monotone", "3/S"), [verdict]).panels
    ((_, xs, ys),) = panel.curves
    assert xs[-1] == 6 and ys == pytest.approx([(1 - 3 / (1 + x * x)) * x for x in xs])
    assert panel.witness == ("witness: S = 5", 2)


def test_a_tiny_difference_is_drawn_to_scale_beside_a_witness():
    verdict = Verdict("fails", "", witness={"w": "0.5"}, n=4)
    ((_, xs, gaps),) = (
        verdict_picture(verify.Question("dominates", "2 + 1e-25", "2", "eb"), [verdict]).panels[1].curves
    )
    assert gaps == pytest.approx([2e-25 * (2 - x) / x for x in xs], rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("model", "asked", "logarithmic"),
    [(EB, "0.5", False), (EB, "1e-9", True), (COMPOUND, "500", False), (COMPOUND, "1e6", True)],
)
def test_a_curve_passes_through_what_was_asked(model, asked, logarithmic):
    value = model.enclose("james_stein", 5, asked, 8)
    (panel,) = risk_picture("james_stein", 5, model, [asked], [value]).panels
    ((_, xs, ys),) = panel.curves
    assert panel.logarithmic is logarithmic and xs == sorted(xs)
    assert ys[xs.index(float(asked))] == pytest.approx(float(value))


def test_a_risk_that_cannot_be_enclosed_leaves_a_gap():
    (panel,) = risk_picture("S^log(S)", 3, EB, [], []).panels
    assert all(map(isnan, panel.curves[0][2]))


@pytest.mark.parametrize(("first", "last", "xs"), [("5", "10", [2, 3]), ("5", "5", [-2, 2])])
def test_the_two_estimates_of_a_witness_are_marked(first, last, xs):
    places = {"S": "5", "others": "1", "S_before": first, "S_after": last}
    verdict = Verdict(
        "fails", "", witness={**places, "before": Enclosure(7, 7), "after": Enclosure(6, 6)}, n=5
    )
    (panel,) = verdict_picture(verify.Question("monotone", "3/S"), [verdict]).panels
    assert panel.marks == [("before and after", xs, [7, 6])]
