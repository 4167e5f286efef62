import os
import time
from functools import cache
from types import ModuleType

import pytest
from flint import ctx
from mpmath import mp
from sympy import Eq, Interval, Le, Symbol, false, true

from symbolic.errors import InputError
from symbolic.symbols import w, x
from verify.ledger.book import Book
from verify.ledger.claim import Finding, Twin, claim, definition, unchecked
from verify.ledger.evidence import Evidence, settles, table
from verify.ledger.exact import fact, holds
from verify.ledger.notation import Quantity
from verify.ledger.records import records
from verify.ledger.runner import attempt, attempt_all
from verify.ledger.status import Judgement, Trial, judge, rejection, resting_on


def trial(text):
    """``"sign holds, sample fails cross-check"`` is a trial of two pieces of evidence."""
    parts = [item.split() for item in text.split(",") if item]
    return Trial(tuple(Evidence(kind, "it", *rest, detail=("why",)) for kind, *rest in parts))


@pytest.mark.parametrize(
    ("evidence", "status"),
    [
        ("identity holds, sign holds statement, exact holds, derivation holds", "proved"),
        ("sign holds, theorem holds", "reduced"),
        ("theorem holds, enclosure holds, sign holds", "certified"),
        ("sample holds, enclosure holds, sign holds statement", "checked"),
        ("sign holds, sample holds statement", "checked"),
        ("sign holds, sample holds cross-check", "proved"),
        ("sign holds, sample fails cross-check", "undecided"),
        ("sign holds, sample unknown cross-check", "undecided"),
        ("sign holds, sign unknown", "undecided"),
        ("sign holds, sign unknown statement", "undecided"),
        ("sign fails", "undecided"),
        ("sample fails statement", "undecided"),
        ("sign fails statement", "refuted"),
        ("sign unknown statement, enclosure fails statement, sample holds cross-check", "refuted"),
        ("sign fails, sign fails statement", "undecided"),
        ("sign fails statement, sign unknown", "undecided"),
        ("sign fails statement, sample fails cross-check", "undecided"),
        ("sample holds, sign fails statement", "undecided"),
        ("", "undecided"),
        ("derivation holds", "undecided"),
        ("theorem holds", "undecided"),
        ("theorem holds, sign holds cross-check", "undecided"),
    ],
)
def test_the_status_that_evidence_earns(evidence, status):
    assert judge(trial(evidence)).status == status


def test_an_error_spoils_any_evidence():
    assert judge(Trial(trial("sign holds").evidence, error="oops")) == Judgement("undecided", "oops")


@pytest.mark.parametrize(
    ("evidence", "of_claim", "of_refutation"),
    [
        ("sign holds", False, True),
        ("sign holds, sample fails", True, False),
        ("sign fails statement", True, False),
        ("sign unknown", False, False),
        ("sign holds, sign fails cross-check", False, False),
        ("", False, False),
    ],
)
def test_only_a_decision_rejects_a_twin(evidence, of_claim, of_refutation):
    assert [rejection(trial(evidence), mirrored)[0] for mirrored in (False, True)] == [
        of_claim,
        of_refutation,
    ]


@pytest.mark.parametrize(
    ("own", "below", "status"),
    [
        ("proved", "", "proved"),
        ("proved", "definition proved", "proved"),
        ("proved", "proved certified reduced", "certified"),
        ("checked", "proved", "checked"),
        ("certified", "checked", "checked"),
        ("proved", "proved refuted", "undecided"),
        ("proved", "unchecked", "undecided"),
        ("checked", "undecided", "undecided"),
        ("refuted", "certified definition", "refuted"),
        ("refuted", "checked", "undecided"),
        ("undecided", "proved", "undecided"),
    ],
)
def test_a_claim_is_no_stronger_than_what_it_rests_on(own, below, status):
    assert resting_on(Judgement(own), {f"c{i}": s for i, s in enumerate(below.split())}).status == status


def declared(id, checks=lambda s: [fact("it", s["true"])], **options):
    options = {"given": {"true": True}, "twin": Twin("not so", given={"true": False})} | options
    return claim(id, "so", **options)(checks)


def book(*claims, library=None):
    module = ModuleType("paper", "A paper.\n\nMore.")
    module.claims, module.other = list(claims[1:]), [1, "two"]
    module.first = claims[0]
    return Book([module], library)


def run(*claims):
    ledger = book(*claims)
    ids = ledger.select()
    trials = {(id, twin): attempt(ledger.claims[id], twin=twin) for id in ids for twin in (False, True)}
    return {record["id"]: record for record in records(ledger, ids, trials)}


def test_a_record():
    square = Quantity("q")

    def checks(s):
        yield Evidence("theorem", "T", "holds", detail=("words",), values={"v": ("1", "2")})
        yield s.check("it", {square: w**2})
        yield table("t", [], [])

    twin = Twin("a cube", swap={w: w**3})
    first = claim(
        "a", "so", Le(square, w), {w: Interval.Lopen(0, 1)}, twin=twin, reading="partial", note="n"
    )(checks)
    found = run(first, declared("b", rests_on="a"))
    assert found["a"] == {
        "id": "a",
        "status": "reduced",
        "expected": "proved",
        "reason": "",
        "reading": "partial",
        "rests_on": [],
        "section": "A paper",
        "statement": "so",
        "formulas": [{"text": "q <= w", "latex": r"q \leq w"}],
        "domain": {"text": "0 < w <= 1", "latex": r"0 < w \leq 1"},
        "note": "n",
        "finding": None,
        "main": "",
        "repaired": "",
        "limit": "",
        "trusts": [{"name": "T", "statement": "words"}],
        "evidence": [
            {
                "kind": "theorem",
                "role": "step",
                "outcome": "holds",
                "what": "T",
                "formula": None,
                "detail": ["words"],
            },
            {
                "kind": "sign",
                "role": "statement",
                "outcome": "holds",
                "what": "it",
                "formula": {"text": "w^2 <= w", "latex": r"w^{2} \leq w"},
                "detail": ["w - 1 <= 0: with w = 1/(t_w + 1), no coefficient has the other sign"],
            },
        ],
        "twin": {
            "statement": "a cube",
            "rejected": True,
            "how": "it: at w = 1/2 the left side is 1/4 and the right side is 1/8",
        },
        "values": {"v": {"lower": "1", "upper": "2"}},
        "exhibits": [{"kind": "table", "title": "t", "columns": [], "rows": [], "marked": [], "note": ""}],
    }
    assert [found["b"][key] for key in ("status", "reason", "trusts")] == [
        "reduced",
        "it rests on a, which is reduced",
        found["a"]["trusts"],
    ]


def test_checks_that_cannot_tell_the_twin_decide_nothing():
    def blind(truth):
        return lambda s: [Evidence("exact", "it", truth, "statement")]

    found = run(
        declared("passes", blind("holds")),
        declared("refutes", blind("fails"), expect="refuted", finding=Finding("fine")),
        declared(
            "surprise",
            lambda s: [Evidence("exact", "it", "holds" if not s["true"] else "fails", "statement")],
        ),
        declared("fine"),
        definition("defined", "so"),
        unchecked("lost", "so", why="gone"),
    )
    assert {id: record["status"] for id, record in found.items()} == {
        "passes": "undecided",
        "refutes": "undecided",
        "surprise": "refuted",
        "fine": "proved",
        "defined": "definition",
        "lost": "unchecked",
    }


def test_a_twin_changes_only_what_it_names():
    statement = declared(
        "a", formula=(Eq(x, w), x + w), domain={x: Interval(0, 1)}, given={"p": 1, "q": 2}
    ).statement
    twin = Twin("", swap={w: x}, ranges={x: Interval(0, 2)}, given={"q": 3}).of(statement)
    assert twin.formulas == (Eq(x, x, evaluate=False), 2 * x)
    assert (twin.domain.ranges, twin.given) == ({x: Interval(0, 2)}, {"p": 1, "q": 3})
    assert Twin("", Le(x, 1)).of(statement).formulas == (Le(x, 1),)


def test_every_formula_is_checked_unless_one_is_chosen():
    statement = declared("a", formula=(Le(x, 1), Le(2 * x, 1)), domain={x: Interval(0, 1)}).statement
    outcomes = [statement.check("it", part=part).outcome for part in (None, 0, 1, 2)]
    assert outcomes == ["fails", "holds", "fails", "unknown"]


def test_a_pole_of_what_was_derived_is_not_cancelled():
    q = Quantity("q")
    for low, outcome in ((0, "unknown"), (1, "holds")):
        statement = declared("a", formula=Eq(x * q, 1), domain={x: Interval(low, 2)}).statement
        assert statement.check("it", {q: 1 / x, w: 1 / (x - 2)}).outcome == outcome


def test_a_point_outside_the_claims_domain_refutes_nothing():
    for symbol in (x, Symbol("x")):
        forgetful = declared(
            "a", lambda s, v=symbol: [settles(holds("it", v, "<=", 1))], domain={x: Interval(0, 1)}
        )
        assert "outside the claim's domain" in attempt(forgetful).error
    assert not attempt(declared("a", lambda s: [holds("it", x, "<=", 1)], domain={x: Interval(0, 1)})).error


def test_a_quantity_that_was_not_derived_is_not_a_counterexample():
    for formula in (Eq(Symbol("q"), 1), Eq(1, Symbol("q"))):
        with pytest.raises(InputError, match="q is neither derived nor in the domain"):
            declared("a", formula=formula).statement.check("it")


@pytest.mark.parametrize(
    ("id", "options", "message"),
    [
        ("a b", {}, "may hold only"),
        ("a/", {}, "may hold only"),
        ("a", {"twin": None}, "needs a twin"),
        ("a", {"expect": "provd"}, "nearest: proved"),
        ("a", {"expect": "definition"}, "cannot expect"),
        ("a", {"reading": "lost"}, "unknown reading"),
        ("a", {"expect": "refuted"}, "go together"),
        ("a", {"finding": Finding("b")}, "go together"),
        ("a", {"formula": True}, "is no formula"),
        ("a", {"expect": "refuted", "finding": Finding("b", "typist")}, "unknown fault"),
        ("a", {"expect": "refuted", "finding": Finding("b"), "limit": "So."}, "mark results that hold"),
        ("a", {"formula": false}, "is no formula"),
        ("a", {"formula": true}, "is no formula"),
    ],
)
def test_a_faulty_declaration_is_refused(id, options, message):
    with pytest.raises(InputError, match=message):
        declared(id, **options)


def test_an_id_selects_its_parts_and_what_they_need():
    refuted = declared("1.1/x", expect="refuted", finding=Finding("fix"))
    ledger = book(
        declared("base"), declared("1.1"), refuted, declared("1.10"), declared("fix", rests_on="base")
    )
    assert set(ledger.select(["(1.1)"])) == {"1.1", "1.1/x", "fix", "base"}
    assert ledger.select(["BASE", "1.10"]) == ["1.10", "base"]
    with pytest.raises(InputError, match=r"unknown claim '1\.11'; nearest: 1\.1"):
        ledger.select(["1.11"])


def test_a_library_is_run_only_where_it_is_needed():
    library = book(declared("used"), declared("unused"))
    assert book(declared("mine", rests_on="used"), library=library).select() == ["mine", "used"]
    with pytest.raises(InputError, match="is taken"):
        book(declared("used"), library=library)


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ((declared("a"), declared("a")), "two claims have the id a"),
        ((declared("a", rests_on="b"), declared("b", rests_on=["a"])), "in a circle"),
        ((declared("a", rests_on="b"),), "claim a names an unknown claim 'b'"),
    ],
)
def test_a_faulty_ledger_is_refused(claims, message):
    with pytest.raises(InputError, match=message):
        book(*claims).select()


@pytest.mark.parametrize(
    ("checks", "error"),
    [
        (lambda s: [1 / 0], "its checks raised ZeroDivisionError: division by zero"),
        (lambda s: [True], "its checks raised TypeError: checks must yield evidence, not True"),
        (lambda s: exit("no"), "its checks raised SystemExit: no"),
    ],
)
def test_an_error_in_the_checks_is_recorded(checks, error):
    assert attempt(declared("a", checks)).error == error


def test_checks_run_with_guard_digits():
    digits = declared("a", lambda s: [fact(f"{mp.dps} {ctx.dps}", True)])
    assert attempt(digits, digits=20).evidence == (fact("32 32", True),)


def test_a_rejection_says_how():
    assert rejection(trial("sign holds"), True) == (True, "the same checks find no counterexample")
    assert rejection(trial("sign fails statement"), True) == (False, "it: why")
    assert rejection(Trial(error="oops"), False) == (False, "oops")
    assert rejection(Trial((fact("it", False),)), False) == (True, "it")


def test_derived_text_is_never_parsed():
    with pytest.raises(ValueError, match="SympifyError"):
        declared("a", formula=Eq(x, 1)).statement.check("it", {x: "1"})


def test_a_twin_stops_at_its_first_failing_step_and_a_claim_does_not():
    evidence = trial("sign unknown, sign fails cross-check, sign fails, sign holds").evidence
    checked = declared("a", lambda s: [table("t", [], []), *evidence])
    assert (attempt(checked).evidence, attempt(checked, twin=True).evidence) == (evidence, evidence[:3])


@cache
def unruly():
    return book(
        declared("hangs", lambda s: time.sleep(60) if s["true"] else []),
        declared("dies", lambda s: os._exit(7)),
        declared("prints", lambda s: [fact(f"{mp.dps} {ctx.dps}", print("noise") is None)]),
    )


def test_a_check_that_hangs_or_dies_spoils_only_itself(capfd):
    ticks = []
    trials = attempt_all(
        unruly, unruly().select(), digits=20, jobs=2, seconds=2, advance=lambda: ticks.append(1)
    )
    assert trials["hangs", False].error == "its checks ran past the limit of 2 s"
    assert trials["hangs", True] == Trial()
    assert trials["dies", False].error == "its checks ended their process (7)"
    assert trials["prints", False].evidence == (fact("32 32", True),)
    assert (len(ticks), capfd.readouterr().out) == (6, "")
