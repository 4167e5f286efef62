import pytest

from verify.claims.contents import load


@pytest.mark.parametrize(
    ("bare", "false"),
    [
        ("conclusion", "conclusion/bounded-loss"),
        ("theorem-2.4", "theorem-2.4/gap"),
        ("example-2.1", "example-2.1/density"),
    ],
)
def test_a_passing_id_cannot_be_taken_for_the_false_statement_in_print(bare, false):
    claims = load().claims
    assert claims[bare].repaired or "as printed" in claims[bare].says
    assert false in claims[bare].says + claims[bare].note
    assert claims[false].says.startswith("As printed:") and claims[false].expect == "refuted"


def test_what_the_abstract_leaves_out_is_a_limit_and_no_error():
    summary, limit = (load().claims[id] for id in ("abstract", "abstract/sufficiency"))
    assert limit.limit and not limit.finding and limit.expect == "proved"
    assert not summary.repaired and "as printed" not in (summary.says + limit.says).lower()
