"""What a check yields: evidence for or against a claim, and exhibits for its report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sympy import Basic, Expr

from symbolic.errors import InputError
from verify.ledger.notation import Math, typeset

Kind = Literal["identity", "sign", "exact", "theorem", "enclosure", "sample", "derivation"]
Outcome = Literal["holds", "fails", "unknown"]
Role = Literal["step", "statement", "cross-check"]

STRENGTH: dict[Kind, str] = {
    "identity": "argued",
    "sign": "argued",
    "exact": "argued",
    "theorem": "argued",
    "enclosure": "argued",
    "sample": "checked",
}
"""The best status that a claim can have when it needs evidence of each kind. A derivation only explains."""


@dataclass(frozen=True)
class Evidence:
    """The outcome of one check.

    A ``step`` is part of the argument: the claim is no stronger than its weakest. A ``statement`` is a
    step that tests the claim itself, so its failure is a counterexample, though only an argued one. A
    ``cross-check`` confirms by a second route what the steps establish: it can stop a claim from passing,
    and never sets its strength.
    """

    kind: Kind
    what: str
    outcome: Outcome
    role: Role = "step"
    formula: Math | None = None
    detail: tuple[str, ...] = ()
    """The certificate, the digits that agreed or the examples tried; on failure, the counterexample."""
    values: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Named enclosures, as decimal bounds, which later runs must overlap."""
    counterexample: Mapping[str, Expr] = field(default_factory=dict, compare=False)
    """Where an exact check failed, by the names of its variables."""


@dataclass(frozen=True)
class Theorem:
    """A textbook result that is taken on trust."""

    name: str
    statement: str


@dataclass(frozen=True)
class Exhibit:
    """A table or a chart, as data for the report to draw."""

    kind: Literal["table", "chart"]
    title: str
    content: Mapping[str, Any]


def outcome_of(truth: bool | None) -> Outcome:
    return "unknown" if truth is None else "holds" if truth else "fails"


def summary(item: Evidence) -> str:
    return ": ".join([item.what, "; ".join(item.detail)] if item.detail else [item.what])


def derived(what: str, formula: Basic | None = None) -> Evidence:
    """A line of the derivation, for the reader. It counts for nothing."""
    return Evidence("derivation", what, "holds", formula=None if formula is None else typeset(formula))


def cite(theorem: Theorem) -> Evidence:
    """Rely on ``theorem``. The steps before it must check its hypotheses."""
    return Evidence("theorem", theorem.name, "holds", detail=(theorem.statement,))


def settles(evidence: Evidence) -> Evidence:
    """Mark ``evidence`` as a test of the statement itself, whose failure is a counterexample to the claim."""
    return replace(evidence, role="statement")


def cross_check(evidence: Evidence) -> Evidence:
    """Mark ``evidence`` as a second route to what the other steps establish without it."""
    return replace(evidence, role="cross-check")


def every(what: str, cases: Iterable[Evidence]) -> Evidence:
    """Many checks as one line: the first that does not hold, or all of them. No cases at all is no pass."""
    held = []
    for case in cases:
        if case.kind in ("theorem", "derivation"):
            raise InputError(f"{what}: a citation or a line of derivation is no case; yield it on its own")
        if case.outcome != "holds":
            return replace(case, what=what, detail=(case.what, *case.detail))
        held.append(case)
    if not held:
        return Evidence("exact", what, "unknown", detail=("there were no cases to check",))
    weakest = max((case.kind for case in held), key=list(STRENGTH).index)
    named = held if len(held) <= 8 else [held[0], held[-1]]
    detail = f"{len(held)} cases: " + ("; " if len(named) == len(held) else "; ... ; ").join(
        c.what for c in named
    )
    values = {f"{what}: {name}": bounds for case in held for name, bounds in case.values.items()}
    return Evidence(weakest, what, "holds", detail=(detail,), values=values)


def table(
    title: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    marked: Iterable[tuple[int, int]] = (),
    note: str = "",
) -> Exhibit:
    """A table of text. ``marked`` gives the (row, column) of each cell that disagrees; ``note`` says how."""
    cells = [[str(cell) for cell in row] for row in rows]
    content = {"columns": list(columns), "rows": cells, "marked": sorted(map(list, marked)), "note": note}
    return Exhibit("table", title, content)


def chart(
    title: str,
    x_label: str,
    y_label: str,
    curves: Mapping[str, tuple[Iterable[Any], Iterable[Any]]],
    *,
    log_x: bool = False,
    log_y: bool = False,
    note: str = "",
) -> Exhibit:
    """Named curves, each as its x and y values. Five digits are kept: every machine agrees on those."""
    series = [
        {"name": name, "x": [_rounded(x) for x in xs], "y": [_rounded(y) for y in ys]}
        for name, (xs, ys) in curves.items()
    ]
    labels = {"x_label": x_label, "y_label": y_label, "log_x": log_x, "log_y": log_y, "note": note}
    return Exhibit("chart", title, labels | {"curves": series})


def _rounded(value: Any) -> float | None:
    """None, which leaves a gap in the curve, stands for what JSON cannot hold."""
    number = float(f"{float(value):.5g}")
    return number if abs(number) < float("inf") else None
