"""Evidence, exhibits and the notation of statements."""

from flint import arb
from sympy import (
    Eq,
    FiniteSet,
    Interval,
    Ne,
    Symbol,
    log,
    oo,
    pi,
    true,
)

from symbolic.algebra.domains import Domain
from symbolic.symbols import S, n, w, x
from verify.ledger.claim import Statement
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, Theorem, chart, cite, cross_check, derived, every, settles, table
from verify.ledger.exact import fact, holds
from verify.ledger.notation import Quantity, typeset, typeset_domain

k = Symbol("k", integer=True)


def test_many_cases_are_as_weak_as_the_weakest():
    proof, ball = holds("a", 1, "<", 2), enclosure("b", 1, "<", 2)
    assert every("all", [proof, ball]) == Evidence(
        "enclosure", "all", "holds", detail=("2 cases: a; b",), values={"all: b": ("1", "1")}
    )
    assert every("all", [ball, Evidence("sample", "c", "holds"), proof]).kind == "sample"
    assert every("all", [proof] * 8).detail == ("8 cases: " + "; ".join("a" * 8),)
    assert every("all", [ball] + [proof] * 8).detail == ("9 cases: b; ... ; a",)
    assert every("all", [proof] * 8 + [ball]).detail == ("9 cases: a; ... ; b",)
    for outcome in ("fails", "unknown"):
        bad = Evidence("sample", "c", outcome, detail=("why",))
        assert every("all", [proof, bad, proof]) == Evidence("sample", "all", outcome, detail=("c", "why"))


def test_roles_and_citations():
    step = fact("it", True)
    assert (step.role, settles(step).role, cross_check(step).role) == ("step", "statement", "cross-check")
    assert cite(Theorem("name", "words")) == Evidence("theorem", "name", "holds", detail=("words",))
    assert derived("it").formula is None
    assert derived("it", x**2) == Evidence(
        "derivation", "it", "holds", formula={"text": "x^2", "latex": "x^{2}"}
    )


def test_exhibits_hold_plain_data():
    assert table("t", ("a",), [(1,), (w,)], marked={(1, 0)}).content == {
        "columns": ["a"],
        "rows": [["1"], ["w"]],
        "marked": [[1, 0]],
        "note": "",
    }
    drawn = chart("t", "x", "y", {"c": ([1, 2, 3], [arb(1) / 3, "nan", "-inf"])}, log_y=True).content
    assert drawn["curves"] == [{"name": "c", "x": [1, 2, 3], "y": [0.33333, None, None]}]
    assert not chart("t", "x", "y", {}).content["log_y"]
    assert (drawn["log_x"], drawn["log_y"]) == (False, True)


def test_notation():
    assert typeset(Ne(Symbol("w_hat"), w)) == {"text": "w_hat != w", "latex": r"\hat{w} \neq w"}
    assert typeset(Eq(Quantity("R(t^1)", "R"), log(w))) == {
        "text": "R(t^1) = log(w)",
        "latex": r"R = \ln{\left(w \right)}",
    }
    ranges = {n: FiniteSet(4, 5), w: Interval.Lopen(0, 1), S: Interval.open(w, oo), x: Interval(-oo, oo)}
    ranges |= {k: Interval.Ropen(1, n), Symbol("y"): Interval(-oo, 2), Symbol("z"): Interval(2, oo)}
    assert typeset_domain(Domain(ranges)) == {
        "text": "n = 4, 5, 0 < w <= 1, S > w, any x, 1 <= k < n (integer), y <= 2, z >= 2",
        "latex": r",\quad ".join(
            [
                "n = 4, 5",
                r"0 < w \leq 1",
                "S > w",
                r"\text{any } x",
                r"1 \leq k < n\ \text{(integer)}",
                r"y \leq 2",
                r"z \geq 2",
            ]
        ),
    }
    assert typeset_domain(Domain()) is None


def test_the_formula_of_a_statement_is_its_first():
    assert Statement((Eq(pi, 3, evaluate=False), true), Domain()).formula.rhs == 3
