import pytest
import sympy
from flint import arb, arb_mat, ctx

from verify.interval.balls import ball
from verify.reference.logits.modes import Model, enclose_root, expit, mode, peak, positive_definite, smoothed

LEONARD = Model(
    (7, 3, 3, 10, 11, 42, 5, 32, 45, 12), (27, 16, 15, 26, 95, 89, 27, 72, 102, 84), arb(1e-4), arb(1)
)


@pytest.fixture(autouse=True)
def precision():
    with ctx.workprec(128):
        yield


def close(value, expected):
    return abs(value - expected) < 1e-30


@pytest.mark.parametrize("approximate", [False, True])
def test_gradient_and_curvature_are_sympys_derivatives_of_the_posterior(approximate):
    y, n, a = (1, 4, 6), (5, 9, 8), sympy.symbols("a:3")
    spread = 3 * 2 + sum((x - sum(a) / 3) ** 2 for x in a)
    posterior = -sympy.Rational(3 + 2, 2) * sympy.log(spread / 5)
    for hits, total, x in zip(y, map(sympy.Integer, n), a, strict=True):
        normal = -((sympy.log(hits / (total - hits)) - x) ** 2) * hits * (total - hits) / (2 * total)
        posterior += normal if approximate else hits * x - total * sympy.log(1 + sympy.exp(x))
    point = [arb(-1.25), arb(0.5), arb(2)]
    model, at = Model(y, n, arb(3), arb(2), approximate), dict(zip(a, point, strict=True))
    assert close(model.log_posterior(point), ball(posterior, at))
    for i in range(3):
        assert close(model.gradient(point)[i, 0], ball(posterior.diff(a[i]), at))
        for j in range(3):
            assert close(model.curvature(point)[i, j], -ball(posterior.diff(a[i], a[j]), at))


def test_smoothing_draws_values_to_their_weighted_mean():
    first, second = smoothed([arb(0), arb(6)], [arb(1), arb(3)], arb(1))
    assert close(first, 1) and close(second, 3)


def test_equal_groups_have_their_common_logit_as_the_mode():
    for logit in mode(Model((2, 2, 2), (8, 8, 8), arb(1), arb(1))):
        assert logit.overlaps(-arb(3).log()) and logit.rad() < 1e-30


def test_the_start_chooses_between_two_modes():
    assert abs(expit(mode(LEONARD)[8]) - 0.42044534) < 1e-8
    assert abs(expit(mode(LEONARD, [arb(-1)] * 10)[8]) - 0.30744476) < 1e-8


def test_a_group_with_no_successes_has_a_mode():
    model = Model((0, 4, 10), (10, 10, 10), arb(4), arb(1))
    assert all(abs(slope) < 1e-30 for slope in model.gradient(mode(model)).entries())


def test_counts_with_no_mode_give_nan():
    assert all(logit.is_nan() for logit in mode(Model((0, 0), (5, 5), arb(1), arb(1))))


def test_a_saddle_is_a_root_but_no_mode(monkeypatch):
    # Two mirrored groups, with logits -a and a: three roots, of which the middle one is a saddle.
    model, a = Model((10, 30), (40, 40), arb(1e-3), arb(1)), arb(0.07)
    for _ in range(20):
        curvature = model.curvature([-a, a])
        a = (a + model.gradient([-a, a])[1, 0] / (curvature[1, 1] - curvature[1, 0])).mid()
    assert enclose_root(model, [-a, a], arb(1e-20)) is not None
    monkeypatch.setattr("verify.reference.logits.modes.search", lambda model, start: [-a, a])
    assert mode(model)[0].is_nan()


def test_krawczyk_encloses_the_root_from_a_poor_centre():
    # Here the Newton step alone misses by 1e-7, so the enclosure rests on the term in C(X).
    model, root = Model((2, 2), (8, 8), arb(1), arb(1)), -arb(3).log()
    box = enclose_root(model, [root + 1e-3, root + 1e-3], arb(2e-3))
    assert all(logit.contains(root) and logit.rad() < 1e-4 for logit in box)


@pytest.mark.parametrize(("offsets", "radius"), [((1e-3, 0), 9e-4), ((0, -1e-3), 9e-4), ((0, 0), 5)])
def test_krawczyk_refuses_a_box_that_misses_the_root_or_is_too_wide(offsets, radius):
    centre = [offset - arb(3).log() for offset in offsets]
    assert enclose_root(Model((2, 2), (8, 8), arb(1), arb(1)), centre, arb(radius)) is None


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([[2, 1], [1, 1]], True),
        ([[0.5, 0], [0, 0.5]], True),
        ([[1, 1], [1, 1]], False),
        ([[-1, 0], [0, -1]], False),
        ([[1, 0, 0], [0, -1, 0], [0, 0, -1]], False),
        ([[1, 0], [0, arb(1, 2)]], False),
    ],
)
def test_positive_definite_only_when_certain(rows, expected):
    assert positive_definite(arb_mat(rows)) is expected


@pytest.mark.parametrize("start", [-8, 8])
def test_a_far_start_reaches_the_same_mode(start):
    model = Model((1, 700, 100_000), (2, 1000, 1_000_000), arb(1), arb(1))
    assert close(mode(model, [arb(start)] * 3)[1], mode(model)[1])


def test_the_default_start_is_the_logits_with_a_half_added_to_each_count(monkeypatch):
    starts = []
    monkeypatch.setattr(
        "verify.reference.logits.modes.search", lambda model, start: starts.extend(start) or start
    )
    mode(Model((0, 7), (4, 9), arb(1), arb(1)))
    assert close(starts[0].exp(), arb(1) / 9) and close(starts[1].exp(), 3)


def test_lists_of_different_lengths_are_not_cut_short():
    pair, three = [arb(1), arb(2)], [arb(1)] * 3
    uneven = Model((1, 2, 3), (5, 5), arb(1), arb(1))
    for attempt in (
        uneven.empirical,
        lambda: uneven.likelihoods(pair),
        lambda: Model((1, 2), (5, 5), arb(1), arb(1), approximate=True).likelihoods(three),
        lambda: smoothed(three, pair, arb(1)),
    ):
        with pytest.raises(ValueError, match="zip"):
            attempt()


def test_krawczyk_needs_room_strictly_inside_the_box():
    assert enclose_root(Model((1, 1), (2, 2), arb(1), arb(1)), [arb(0)] * 2, arb(0)) is None


def test_a_peak_is_enclosed_only_in_a_box_that_holds_it_and_no_other():
    local, pooled = mode(LEONARD), [(arb(170) / 383).log()] * 10
    near = [a.mid() + arb("0.004") for a in local]
    assert all(map(close, peak(LEONARD, near, arb("0.01")), local))
    assert LEONARD.log_posterior(peak(LEONARD, pooled, arb("0.0025"))) > LEONARD.log_posterior(local)
    for radius in ("0.001", "2"):  # the first box misses the mode, and the second holds the higher one too
        assert not any(a.is_finite() for a in peak(LEONARD, near, arb(radius)))
