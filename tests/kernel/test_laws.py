"""Each law and textbook theorem at numerical instances, which instances.py found."""

import json

import pytest

from tests.kernel.instances import SCHEMAS, STORE, meaning, parts

STORED = json.loads(STORE.read_text(encoding="utf-8"))


def test_every_law_has_been_tried():
    assert set(STORED) == set(SCHEMAS), "run: python -m tests.kernel.instances"


@pytest.mark.parametrize("name", [name for name in STORED if STORED[name]["holds"]])
def test_the_conclusion_holds_where_the_hypotheses_do(name):
    hypotheses, conclusion = parts(SCHEMAS[name])
    for instance in STORED[name]["holds"]:
        of = meaning(SCHEMAS[name], instance)
        assert all(map(of, hypotheses)) and of(conclusion), instance


@pytest.mark.parametrize("name", [name for name in STORED if STORED[name]["needs"]])
def test_the_conclusion_fails_without_a_hypothesis(name):
    hypotheses, conclusion = parts(SCHEMAS[name])
    for instance in STORED[name]["needs"].values():
        of = meaning(SCHEMAS[name], instance)
        assert sum(not of(hypothesis) for hypothesis in hypotheses) == 1 and not of(conclusion), instance


@pytest.mark.parametrize("name", [name for name in STORED if "edges" in STORED[name]])
def test_the_law_holds_where_a_slightly_different_one_would_not(name):
    """Each of these instances refutes a mutant of the law, such as one with <= for <."""
    for instance in STORED[name].get("edges", ()):
        assert meaning(SCHEMAS[name], instance)(SCHEMAS[name]), instance
