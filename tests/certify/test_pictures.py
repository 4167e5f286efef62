"""The points that a plot shows."""

from fractions import Fraction
from math import isnan, sqrt

import pytest

import verify
from verify.certify import pictures
from verify.certify.outcome import Verdict
from verify.certify.pictures import risk_picture, verdict_picture
from verify.interval.enclosure import Enclosure


@pytest.mark.parametrize(
    ("risk", "wanted", "low", "high", "logarithmic"),
    [
        ("eb", [], "0.01", 1, False),
        ("eb", ["0.011", "0.5"], "0.01", 1, False),
        ("eb", ["0.005"], "0.0005", 1, True),
        ("compound", [], 0, 40, False),
        ("compound", ["500"], 0, 1000, False),
        ("compound", ["0", "500.5"], 1, 1001, True),
        ("compound", ["0.5", "1e6"], "0.5", "2e6", True),
    ],
)
def test_the_grid_is_even_and_takes_in_what_was_asked(risk, wanted, low, high, logarithmic):
    low, high, wanted = Fraction(low), Fraction(high), [Fraction(p) for p in wanted]
    grid, found = pictures._grid(risk, 5, wanted)
    assert (grid[0], grid[-1], found) == (low, high, logarithmic)
    assert {p for p in wanted if p >= low} <= set(grid)
    even = [low * (high / low) ** (k / 60) if logarithmic else low + (high - low) * k / 60 for k in range(61)]
    assert all(any(abs(p - q) <= q / 1000 for p in grid) for q in even) and len(grid) <= 61 + len(wanted)


def test_a_risk_curve_with_its_marks():
    (panel,) = risk_picture("james_stein", 5, "eb", ["0.5"], [verify.excess_risk("3/S", 5, "0.5")]).panels
    ((_, xs, ys),) = panel.curves
    assert ys == pytest.approx([2 * w / 5 for w in xs]) and panel.marks == [("enclosed", [0.5], [0.2])]
    assert (panel.x_label, panel.y_label) == ("w", "excess risk")
    assert pictures._labels("compound") == ("|θ|²", "risk per component")


def test_a_risk_that_cannot_be_enclosed_leaves_a_gap():
    assert [isnan(y) for y in pictures._risks("S^log(S)", 3, "eb", [Fraction(1)] * 2, 24, 9)] == [True] * 2


@pytest.mark.parametrize(("w", "linear_within"), [(None, 0), ("0.1", 0), ("0.4", 0.5 / 3)])
def test_two_curves_and_their_difference(w, linear_within):
    shown = Verdict("fails", "", witness=w and {"w": w}, claim="claim", n=5)
    verdicts = [Verdict("holds", "", n=4), shown, Verdict("fails", "", n=6)]
    picture = verdict_picture(verify.Question("minimax", "1"), verdicts)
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


@pytest.mark.parametrize(("timeout", "seconds"), [(None, 15), (8, 4), (99, 15)])
def test_the_two_curves_share_the_time_allowed(monkeypatch, timeout, seconds):
    given = []
    monkeypatch.setattr(pictures, "_risks", lambda *at: given.append(at[-1]) or [0] * len(at[3]))
    verdict_picture(verify.Question("minimax", "0", timeout=timeout), [Verdict("holds", "", n=4)])
    assert given == [seconds] * 2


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
        verdict_picture(verify.Question("dominates", "2 + 1e-25", "2"), [verdict]).panels[1].curves
    )
    assert gaps == pytest.approx([2e-25 * (2 - x) / x for x in xs], rel=1e-6, abs=0)


@pytest.mark.parametrize(("first", "last", "xs"), [("5", "10", [2, 3]), ("5", "5", [-2, 2])])
def test_the_two_estimates_of_a_witness_are_marked(first, last, xs):
    witness = {"S_before": first, "S_after": last, "before": Enclosure(7, 7), "after": Enclosure(6, 6)}
    assert pictures._fall(witness, 1) == [("before and after", xs, [7, 6])]


@pytest.mark.parametrize(("shown", "linear_within"), [(0.003, 0.001), (0.995, 0.995 / 3), (1, 0), (-0.5, 0)])
def test_the_axis_is_logarithmic_if_the_violation_is_under_a_hundredth_of_the_gaps(
    monkeypatch, shown, linear_within
):
    def risks(rule, n, risk, grid, bits, seconds):
        return [0 if rule == "0" else shown if w == 1 else -100 for w in grid]

    monkeypatch.setattr(pictures, "_risks", risks)
    question = verify.Question("minimax", "1")
    for witness, expected in (({"w": "1"}, linear_within), (None, 0)):
        picture = verdict_picture(question, [Verdict("fails", "", witness=witness, n=4)])
        assert picture.panels[1].linear_within == pytest.approx(expected)
