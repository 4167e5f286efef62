"""Built-in claims by id: loading only what is needed, and putting other statements to their proofs."""

from collections import Counter

import pytest
from sympy import Interval, Not, oo

from verify import InputError, built_in, recheck, statement
from verify.claims.contents import holding, load
from verify.ledger.explicit import quantities_in
from verify.ledger.trial import attempt


def test_the_few_modules_that_name_a_claim_hold_all_of_its_parts():
    whole = load()
    for stem in dict.fromkeys(id.partition("/")[0] for id in whole.claims):
        few = holding([stem])
        assert [(id, few.sections[id]) for id in few.parts(stem)] == [
            (id, whole.sections[id]) for id in whole.parts(stem)
        ]
    assert len(holding(["(1.14)"]).own) < len(whole.own) / 3


def test_no_two_built_in_quantities_share_a_name():
    stated = [formula for claim in load().claims.values() for formula in claim.statement.formulas]
    names = Counter(quantity.name for quantity in quantities_in(*stated))
    assert [name for name in names if names[name] > 1] == []


def test_an_unknown_id_is_refused_with_its_neighbours():
    with pytest.raises(InputError, match=r"nearest: .*lemma-1\.1"):
        statement("lema-1.1")


def test_a_proof_earns_nothing_for_another_statement():
    (formula, *_), (n, *_) = statement("1.14").formulas, statement("1.14").domain.ranges
    assert recheck("1.14") == "proved"
    assert recheck("1.14", formulas=[Not(formula)]) in ("refuted", "undecided")
    assert recheck("1.14", formulas=formula & Not(formula, evaluate=False)) in ("refuted", "undecided")
    assert recheck("1.14", ranges={n: Interval(1, oo)}) in ("refuted", "undecided")
    assert recheck("1.14", ranges={n.name: Interval(30, oo)}) == "proved"


def test_a_certified_claim_records_the_risks_that_it_enclosed():
    (evidence,) = attempt(built_in("1.22/order")).evidence
    risks = sorted(float(lower) for lower, _ in evidence.values.values())
    assert risks == pytest.approx([0.0587, 0.0752, 0.0813], abs=5e-5)
