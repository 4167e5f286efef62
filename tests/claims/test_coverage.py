"""Every numbered item of the sources has a claim, and the known findings are among them."""

from verify.claims.contents import load


def numbered(prefix, chapter, last):
    return [f"{prefix}{chapter}.{number}" for number in range(1, last + 1)]


def test_every_numbered_item_has_a_claim():
    chapter_one = [*numbered("", 1, 53), *numbered("remark-", 1, 3), "lemma-1.1", "theorem-1.1", "table-1.1"]
    chapter_two = [*numbered("", 2, 19), *numbered("theorem-", 2, 4), *numbered("example-", 2, 4)]
    items = [*chapter_one, "figure-1.1", *chapter_two, "abstract", "conclusion", "leonard"]
    assert [id for id in items if id not in load().claims] == []


def test_what_the_scan_lost_is_marked():
    lost = [*numbered("", 1, 16)[8:], "1.36", "1.37"]
    assert {load().claims[id].reading for id in lost} == {"reconstructed"}


def test_the_findings_are_expected_to_be_refuted():
    findings = "1.48/chebyshev table-1.1/maritz example-2.1/density conclusion/bounded-loss"
    findings += " theorem-2.4/gap leonard/course-1 leonard/column-3"
    assert {load().claims[id].expect for id in findings.split()} == {"refuted"}


def test_every_repair_is_expected_to_pass():
    claims = load().claims
    repairs = {claims[claim.finding.repair].expect for claim in claims.values() if claim.finding}
    assert repairs <= {"proved", "reduced", "certified", "argued"}
