"""A verdict as people and programs read it, and the questions that lead to one."""

import os
import sys
import time
from dataclasses import replace
from decimal import Decimal
from math import inf
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import verify
from symbolic.symbols import S
from verify.certify import sweeps
from verify.certify.domination import Comparison
from verify.certify.outcome import Verdict
from verify.interval.enclosure import Enclosure

WITNESS = {"w": "0.5", "risk": Enclosure(Decimal(1), Decimal(2)), "digits": 30}
FAILS = Verdict("fails", "a method", ("One.", "Two."), WITNESS, claim="a < b", n=5)


def test_a_verdict_as_json():
    assert FAILS.as_json() == {
        "claim": "a < b",
        "n": 5,
        "verdict": "fails",
        "method": "a method",
        "certificate": ["One.", "Two."],
        "witness": {"w": "0.5", "risk": {"lower": "1", "upper": "2"}, "digits": 30},
        "settled": [],
        "in_eb_risk": None,
    }
    assert replace(FAILS, witness=None).as_json()["witness"] is None


def test_a_verdict_as_text():
    head = ["fails: a < b, at n = 5", "method: a method", "  One.", "  Two."]
    assert repr(FAILS).splitlines() == [*head, "witness:", "  w = 0.5", "  risk = [1, 2]", "  digits = 30"]
    assert repr(replace(FAILS, witness=None)).splitlines() == head
    assert repr(Verdict("undecided", "timeout")).endswith("method: timeout\n  settled = nothing")


def test_a_question_says_what_it_asks():
    assert str(verify.Question("monotone", S**2)) == "S^2 is monotone"
    assert str(verify.Question("minimax", "S**2")) == "S**2 is minimax in compound risk"
    assert str(verify.Question("dominates", "1", "2", "eb")) == "1 dominates 2 in empirical Bayes risk"


def test_a_timeout_is_finite():
    with pytest.raises(verify.InputError, match="timeout"):
        verify.Question("monotone", "0", timeout=inf)


def test_a_process_that_dies_leaves_its_question_undecided(monkeypatch):
    monkeypatch.setattr("verify.certify.monotone.sign_table", lambda *_: os._exit(3))
    question = verify.Question("monotone", "0", timeout=60)
    for found in (question.answer(3), *verify.sweep(question, [3])):
        assert (found.verdict, found.method) == ("undecided", "crashed")


def test_a_cluster_is_not_made_the_default_and_caches_no_verdict(monkeypatch):
    client = MagicMock()
    monkeypatch.setitem(sys.modules, "distributed", SimpleNamespace(Client=client))
    with sweeps.cluster("unused"):
        assert client.call_args.kwargs["set_as_default"] is False
        client.return_value.get_executor.assert_called_once_with(pure=False)


def test_equal_risks_are_minimax_but_do_not_dominate():
    assert verify.is_minimax("0", 3) and not verify.dominates("0", "0", 3)


def test_a_sweep_counts_cores_where_it_cannot_ask_for_its_own(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    assert verify.sweep(verify.Question("monotone", "0"), []) == []


def test_what_is_settled_late_is_kept(monkeypatch):
    def slow(comparison):
        time.sleep(0.1)
        comparison.report((("0.5", "1"),))
        os._exit(3)

    monkeypatch.setattr(Comparison, "decide", slow)
    assert verify.is_minimax("0", 3, timeout=60).settled == (("0.5", "1"),)
