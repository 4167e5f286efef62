"""What the ledger says of the authors: each error has a place, a cause and a stated harm."""

import pytest

from verify.claims.contents import load


@pytest.fixture(scope="module")
def claims():
    return load().claims


def errors(claims):
    return {id: c.finding for id, c in claims.items() if c.finding and c.finding.kind == "error"}


def test_an_error_names_its_place_its_cause_and_its_harm(claims):
    found = errors(claims)
    assert "theorem-2.4/gap" in found
    assert [id for id, f in found.items() if not (f.place and f.cause and f.harms is not None)] == []


def test_nobody_is_blamed_for_a_reconstruction(claims):
    assert {claims[id].reading for id in errors(claims)} == {"legible"}


def test_the_missing_density_and_the_conclusion_drawn_from_it_are_one_error(claims):
    assert claims["example-2.1/density"].finding.cause == claims["conclusion/bounded-loss"].finding.cause


def test_a_main_result_is_marked_repaired_just_when_an_error_harms_it(claims):
    harmed = {id for finding in errors(claims).values() for id in finding.harms or ()}
    assert (
        harmed == {id for id, c in claims.items() if c.main and c.repaired} == {"theorem-2.4", "conclusion"}
    )


@pytest.mark.parametrize(
    "id",
    ["1.21/small-n", "1.38/small-n", "1.52/small-n", "table-1.1/maritz-conclusion", "abstract/sufficiency"],
)
def test_what_the_source_never_says_is_a_limit_and_is_not_refuted(claims, id):
    assert claims[id].limit and claims[id].is_to_hold
