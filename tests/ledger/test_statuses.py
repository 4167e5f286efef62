"""Claims that are argued by evidence, and the rules that hold for every claim."""

import os
import time
from functools import cache

import pytest
from flint import ctx
from mpmath import mp
from sympy import Abs, Eq, I, Interval, Le, Lt, Max, Symbol, cos, exp, false, oo, sqrt, true

from symbolic.symbols import w, x
from tests.ledger.running import book, run, statuses
from verify import (
    Evidence,
    Finding,
    InputError,
    Quantity,
    Twin,
    claim,
    definition,
    fact,
    holds,
    settles,
    table,
    unchecked,
)
from verify.ledger.runner import attempt_all
from verify.ledger.trial import attempt

REFUTED = {"expect": "refuted", "finding": Finding("fix")}


def evidence(text):
    """``"sign holds, sample fails cross-check"`` is two pieces of evidence."""
    parts = [item.split() for item in text.split(",") if item]
    return [Evidence(kind, "it", *rest, detail=("why",)) for kind, *rest in parts]


def declared(id, checks=lambda s: [fact("it", s["true"])], **options):
    def generator(s):
        yield from checks(s)

    options = {"given": {"true": True}, "twin": Twin("not so", given={"true": False})} | options
    return claim(id, "so", **options)(generator)


def arguing(id, text, twin=None, **options):
    near = None if twin is None else Twin("not so", given={"text": twin})
    return declared(id, lambda s: evidence(s["text"]), given={"text": text}, twin=near, **options)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("identity holds, sign holds statement, exact holds, derivation holds", "argued"),
        ("sign holds, theorem holds", "argued"),
        ("enclosure holds statement", "argued"),
        ("sample holds, enclosure holds, sign holds statement", "checked"),
        ("sign holds, sample holds statement", "checked"),
        ("sign holds, sample holds cross-check", "argued"),
        ("sign holds, sample fails cross-check", "undecided"),
        ("sign holds, sample unknown cross-check", "undecided"),
        ("sign holds, sign unknown", "undecided"),
        ("sign holds, sign unknown statement", "undecided"),
        ("sign fails", "undecided"),
        ("sample fails statement", "undecided"),
        ("sign fails statement", "undecided"),
        ("", "undecided"),
        ("derivation holds", "undecided"),
        ("theorem holds", "undecided"),
        ("theorem holds, sign holds cross-check", "undecided"),
    ],
)
def test_the_status_that_evidence_earns(text, status):
    assert statuses(arguing("a", text)) == {"a": status}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("sign fails statement", "refuted"),
        ("sign unknown statement, enclosure fails statement, sample holds cross-check", "refuted"),
        ("sample fails statement", "undecided"),
        ("sign fails, sign fails statement", "undecided"),
        ("sign fails statement, sign unknown", "undecided"),
        ("sign fails statement, sample fails cross-check", "undecided"),
        ("sample holds, sign fails statement", "undecided"),
        ("sign holds statement", "argued"),
    ],
)
def test_an_expected_refutation_by_evidence_is_only_argued(text, status):
    record = run(arguing("a", text, **REFUTED), declared("fix"))["a"]
    assert record["status"] == status
    assert (record["counterexample"] or {}).get("argued") == (True if status == "refuted" else None)


@pytest.mark.parametrize(
    ("text", "of_claim", "of_refutation"),
    [
        ("sign holds", False, True),
        ("sign holds, sample fails", True, False),
        ("sign fails statement", True, False),
        ("sign unknown", False, False),
        ("sign holds, sign fails cross-check", False, False),
        ("", False, False),
    ],
)
def test_only_a_decision_rejects_a_twin(text, of_claim, of_refutation):
    found = run(
        arguing("true", "sign holds", text),
        arguing("false", "sign fails statement", text, **REFUTED),
        declared("fix"),
    )
    for id, told in (("true", of_claim), ("false", of_refutation)):
        assert (found[id]["twin"]["rejected"], found[id]["status"] != "undecided") == (told, told)


SUPPORTS = {
    "proved": claim("proved", "so", x**2 + 1 > x),
    "certified": claim("certified", "so", Lt(cos(1), 1, evaluate=False)),
    "argued": arguing("argued", "sign holds"),
    "checked": arguing("checked", "sample holds"),
    "refuted": claim("refuted", "so", x**2 > x),
    "undecided": arguing("undecided", "sign unknown"),
    "definition": definition("definition", "so"),
    "unchecked": unchecked("unchecked", "so", why="gone"),
}


@pytest.mark.parametrize(
    ("own", "below", "status"),
    [
        ("proved", "definition proved", "proved"),
        ("proved", "proved certified", "certified"),
        ("proved", "certified argued", "argued"),
        ("argued", "checked", "checked"),
        ("checked", "proved", "checked"),
        ("proved", "proved refuted", "undecided"),
        ("proved", "unchecked", "undecided"),
        ("checked", "undecided", "undecided"),
        ("refuted", "certified definition", "refuted"),
        ("refuted", "checked", "undecided"),
        ("undecided", "proved", "undecided"),
    ],
)
def test_a_claim_is_no_stronger_than_what_it_rests_on(own, below, status):
    texts = {"argued": "sign holds", "checked": "sample holds", "refuted": "sign fails statement"}
    options = {"rests_on": below.split(), **(REFUTED if own == "refuted" else {})}
    top = arguing("top", texts.get(own, ""), **options)
    if own == "proved":
        top = claim("top", "so", x**2 + 2 > x, **options)
    found = statuses(top, declared("fix"), *(SUPPORTS[id] for id in below.split()))
    assert found == {"top": status, "fix": "argued", **{id: id for id in below.split()}}


def test_the_record_of_an_argument():
    square = Quantity("q")

    @claim("a", "so", Le(square, w), {w: Interval.Lopen(0, 1)}, twin=Twin("a cube", swap={w: w**3}), note="n")
    def first(s):
        yield Evidence("theorem", "T", "holds", detail=("words",), values={"v": ("1", "2")})
        yield s.check("it", {square: w**2})
        yield table("t", [], [])

    found = run(first, declared("b", rests_on="a", expect="proved"))
    theorem, step = found["a"].pop("evidence")
    assert (theorem["what"], step["role"], step["formula"]["text"]) == ("T", "statement", "w^2 <= w")
    assert found["a"] == {
        "id": "a",
        "status": "argued",
        "expected": "argued",
        "reason": "",
        "reading": "legible",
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
        "definitions": [],
        "derivation": [],
        "gaps": ["Each step was executed, but that the steps give the statement is prose."],
        "counterexample": None,
        "attack": None,
        "twin": {
            "statement": "a cube",
            "rejected": True,
            "how": "it: at w = 1/2 the left side is 1/4 and the right side is 1/8",
        },
        "values": {"v": {"lower": "1", "upper": "2"}},
        "exhibits": [{"kind": "table", "title": "t", "columns": [], "rows": [], "marked": [], "note": ""}],
    }
    assert [found["b"][key] for key in ("status", "expected", "trusts")] == [
        "argued",
        "proved",
        found["a"]["trusts"],
    ]


A, B, POSITIVE = Quantity("A"), Quantity("B"), Symbol("b", positive=True)
M, N = (Symbol(name, integer=True, positive=True) for name in "mn")


@pytest.mark.parametrize(
    ("formula", "derived"),
    [
        pytest.param(Eq(A / B, 2), {A: 2 * x, B: x}, id="0/0 at an end"),
        pytest.param(Lt(sqrt(A) * sqrt(B), 0), {A: x - 2, B: x - 2}, id="two imaginary roots"),
        pytest.param(Le(Abs(POSITIVE), 1), {POSITIVE: -5 * x}, id="a declared sign"),
        pytest.param(Eq(Max(0, B), 0), {B: 1 - 3 / (M + N)}, id="a comparison that SymPy gets wrong"),
    ],
)
def test_what_sympy_hides_in_a_false_formula_does_not_pass(formula, derived):
    domain = {x: Interval(0, 1), M: Interval(1, oo), N: Interval(1, oo)}
    made = declared("a", lambda s: [s.check("it", derived)], formula=formula, domain=domain, twin=None)
    assert statuses(made) == {"a": "undecided"}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        (Lt(A, oo, evaluate=False), x**2),
        (Eq(A, cos(x)), (exp(I * x) + exp(-I * x)) / 2),
        (Eq(A, 1), sqrt(x - 3) + 1),
    ],
)
def test_an_infinite_or_complex_term_is_no_counterexample(formula, value):
    statement = declared("a", formula=formula, domain={x: Interval(0, 1)}).statement
    assert statement.check("it", {A: value}).outcome == "unknown"


def test_nothing_is_derived_for_a_variable_of_the_domain():
    with pytest.raises(InputError, match="x ranges over the domain"):
        declared("a", formula=Le(2 * x, 1), domain={x: Interval(0, 1)}).statement.check("it", {x: 0})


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
        ("a", {"twin": "No."}, "must be a Twin"),
        ("a", {"expect": "provd"}, "nearest: proved"),
        ("a", {"expect": "definition"}, "cannot expect"),
        ("a", {"reading": "lost"}, "unknown reading"),
        ("a", {"expect": "refuted"}, "go together"),
        ("a", {"finding": Finding("b")}, "go together"),
        ("a", {"formula": True}, "is no formula"),
        ("a", {"expect": "refuted", "finding": Finding("b", "typist")}, "unknown fault"),
        ("a", {"expect": "refuted", "finding": Finding("b"), "limit": "So."}, "mark results that hold"),
        ("a", {"false_at": {x: 1}}, "goes with"),
        ("a", {"domain": {x: Interval(0, 1)}, "false_at": {}, **REFUTED}, "no value for x"),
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
    assert book(declared("mine", rests_on="used"), library=lambda id: library).select() == ["mine", "used"]
    with pytest.raises(InputError, match="is taken"):
        book(declared("used", rests_on="unused"), library=lambda id: library).select()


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
    assert attempt(digits, digits=20).evidence == [fact("32 32", True)]


def test_derived_text_is_never_parsed():
    with pytest.raises(ValueError, match="SympifyError"):
        declared("a", formula=Eq(x, 1)).statement.check("it", {x: "1"})


def test_a_twin_stops_at_its_first_failing_step_and_a_claim_does_not():
    found = evidence("sign unknown, sign fails cross-check, sign fails, sign holds")
    checked = declared("a", lambda s: [table("t", [], []), *found])
    assert (attempt(checked).evidence, attempt(checked, twin=True).evidence) == (found, found[:3])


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
    assert trials["hangs", True].error == ""
    assert trials["dies", False].error == "its checks ended their process (7)"
    assert trials["prints", False].evidence == [fact("32 32", True)]
    assert (len(ticks), capfd.readouterr().out) == (6, "")
