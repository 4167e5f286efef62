"""Checks at samples: by mpmath, and by Hypothesis."""

from importlib import import_module

import pytest
from hypothesis import strategies as st
from mpmath import mp, mpf
from sympy import (
    Interval,
    Rational,
    Symbol,
    exp,
    oo,
)

from symbolic.algebra.domains import Domain
from symbolic.symbols import S, n, w, x
from verify.ledger.sampled import GUARD_DIGITS, compare, for_all

k = Symbol("k", integer=True)


UNIT, EMPTY = Domain({w: Interval.Lopen(0, 1)}), Domain({k: Interval.open(0, 1)})


tiny = Rational(1, 10**30)


@pytest.fixture
def twenty_digits():
    with mp.workdps(20 + GUARD_DIGITS):
        yield


@pytest.mark.usefixtures("twenty_digits")
class TestCompare:
    @pytest.mark.parametrize("scale", [Rational(1), tiny, -1 / tiny])
    @pytest.mark.parametrize(
        ("error", "outcome"), [("0.9e-20", "holds"), ("1.1e-20", "fails"), ("-1.1e-20", "fails")]
    )
    def test_the_error_is_relative(self, scale, error, outcome):
        evidence = compare("it", lambda w: mpf(scale) * w * (1 + mpf(error)), scale * w, UNIT)
        assert (evidence.kind, evidence.outcome) == ("sample", outcome)

    @pytest.mark.parametrize(
        ("defined", "closed", "outcome"),
        [
            ("nan", "nan", "fails"),
            ("nan", 1, "fails"),
            ("inf", "inf", "holds"),
            (1, "inf", "fails"),
            ("inf", 1, "fails"),
            ("0.9e-20", 0, "holds"),
            ("1.1e-20", 0, "fails"),
        ],
    )
    def test_zero_infinity_and_nan(self, defined, closed, outcome):
        assert compare("it", lambda w: mpf(defined), lambda w: mpf(closed), UNIT).outcome == outcome

    def test_cancellation_in_the_closed_form_costs_nothing(self):
        evidence = compare("it", lambda S: mp.expm1(S), exp(S) - 1, [{S: tiny**5}, {S: tiny / 3}, {S: 2}])
        assert evidence.detail == ("20 digits agree at 3 points: S from 1e-150 to 2",)

    @pytest.mark.parametrize("size", [Rational(1, 3 * 10**k) for k in (8, 25, 40, 60, 80, 100)])
    def test_a_closed_form_that_loses_only_some_digits_is_not_believed_early(self, size):
        assert compare("it", lambda S: mp.expm1(S), exp(S) - 1, [{S: size}]).outcome == "holds"

    def test_a_value_that_cancels_away_is_not_taken_for_zero(self):
        assert compare("it", lambda S: 0, exp(S) - 1, [{S: tiny**5}]).outcome == "fails"

    def test_a_point_is_never_parsed(self):
        with pytest.raises(ValueError, match="SympifyError"):
            compare("it", lambda S: S, S, [{S: "1"}])

    @pytest.mark.parametrize(
        ("defined", "closed", "digits"),
        [("1/3", 0, 15), ("1/300", 0, 17), ("1000/3", 1, 15), ("301/3", 100, 17)],
    )
    def test_a_disagreement_shows_fifteen_digits_past_those_that_agree(self, defined, closed, digits):
        (detail,) = compare("it", lambda n: mpf(Rational(defined)), Rational(closed), [{n: 1}]).detail
        assert f"gives {mp.nstr(mpf(Rational(defined)), digits)} and" in detail

    def test_two_points_are_points(self):
        assert "at 2 points" in compare("it", lambda n: n, n, [{n: 1}, {n: 2}]).detail[0]

    def test_the_variables_arrive_with_every_digit(self):
        seen = []
        evidence = compare("it", lambda n, w: seen.append((n, w)) or n, n, [{n: 3, w: Rational(1, 3)}])
        assert evidence.detail == ("20 digits agree at 1 point: n = 3, w = 0.333333",)
        assert type(seen[0][0]) is int and abs(3 * seen[0][1] - 1) < 10 * mp.eps

    def test_a_small_difference_is_shown(self):
        (detail,) = compare("it", lambda n: 1000 + mpf("2e-15"), Rational(1000), [{n: 1}]).detail
        assert "gives 1000.000000000000002" in detail

    def test_every_point_counts(self):
        evidence = compare("it", lambda n: min(n, 2), n, [{n: 1}, {n: 2}, {n: 3}])
        assert evidence.detail == ("at n = 3 the definition gives 2.0 and the formula 3.0",)


def test_a_search_tries_the_boundary_and_goes_beyond_the_grid():
    assert for_all("it", lambda w: w < 1, UNIT).detail == ("false at w = 1",)
    assert for_all("it", lambda w: w > Rational(1, 1001), UNIT).outcome == "fails"
    assert for_all("it", lambda w, z: w < 1, UNIT, z=st.just(4)).detail == ("false at w = 1, z = 4",)


def test_a_search_stays_in_its_domain():
    domain, seen = Domain({x: Interval.open(1, 3), n: Interval.open(x, 9), S: Interval.open(0, oo)}), []
    evidence = for_all("it", lambda **at: not seen.append(at), domain, examples=30)
    assert (evidence.kind, evidence.outcome, len(seen)) == ("sample", "holds", 40)
    assert all({x: at["x"], n: at["n"], S: at["S"]} in domain for at in seen)


def test_a_search_tries_forty_examples_and_two_at_each_pinned_point():
    seen = []
    evidence = for_all("it", lambda w, z: not seen.append(w), UNIT, z=st.integers())
    assert (evidence.detail, len(seen)) == (("6 pinned points and a search of up to 40",), 52)


def test_a_search_does_not_depend_on_what_else_is_imported(tmp_path, monkeypatch):
    def tried():
        seen = []
        for_all("it", lambda **at: not seen.append(at), UNIT, examples=150, z=st.integers(0, 999))
        return seen

    before = tried()
    (tmp_path / "many_constants.py").write_text(f"NUMBERS = {list(range(101, 999, 3))}")
    monkeypatch.syspath_prepend(tmp_path)
    import_module("many_constants")
    assert tried() == before and len({at["z"] for at in before}) > 100


def test_a_variable_may_share_its_name_with_a_function():
    named = Symbol("exp", positive=True)
    with mp.workdps(40):
        assert (
            compare("it", lambda exp: mp.exp(exp), exp(named), [{named: Rational(1, 3)}]).outcome == "holds"
        )
