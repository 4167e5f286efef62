"""The words that every output uses for a status, a piece of evidence or a claim that does not pass."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from verify.report.results import HOLDING, Record, counterexamples, failed_checks, standing


class Look(NamedTuple):
    """How a status is shown. It has a mark of its own, so that it never rests on colour."""

    mark: str
    ink: str
    wash: str
    meaning: str


LOOKS = {
    "proved": Look(
        "●", "#1b6340", "#e2f1e7", "the kernel derived it from the definitions, on its whole domain"
    ),
    "reduced": Look("◕", "#1a5a8c", "#e1edf7", "the kernel derived it, given named textbook theorems"),
    "certified": Look("◑", "#5b4596", "#ece7f7", "ball arithmetic encloses it, in the stated range"),
    "argued": Look(
        "◔", "#7a4a21", "#f6eadf", "each step was executed; that they give the statement is prose"
    ),
    "checked": Look("○", "#755a00", "#f8f0d2", "high-precision samples and property tests only"),
    "refuted": Look("✗", "#a8231b", "#fbe5e2", "false, by a counterexample"),
    "definition": Look("≡", "#55595e", "#eeeeec", "nothing to verify"),
    "unchecked": Look("?", "#55595e", "#ffffff", "cannot be checked from the source"),
    "undecided": Look("!", "#8f3f00", "#ffe3c2", "a check erred, ran out of time or settled nothing"),
}
FAULTS = {
    "author": "An error in the source.",
    "scan": "A discrepancy: the scan's slip, not the author's.",
    "unknown": "A discrepancy, not known to be the author's slip.",
}
KINDS = {
    "errors": (
        "Errors in the source",
        "The source says it, and it is false. Those with one cause are one error.",
    ),
    "discrepancies": (
        "Discrepancies",
        "These may be the scan's, our reconstruction's, or chance. Nobody is blamed.",
    ),
    "limits": (
        "Limits that we found",
        "True results that mark how far the source can be taken. They refute nothing that it says.",
    ),
}
"""The heading of each kind of finding, and what it means."""
ARGUED = "Each step was executed, but that they contradict the statement is prose."
READINGS = {"legible": "", "partial": "partly legible", "reconstructed": "reconstructed"}
_EVIDENCE = {
    "identity": "exact identity",
    "sign": "exact inequality",
    "exact": "exact computation",
    "theorem": "taken on trust",
    "enclosure": "ball enclosure",
    "sample": "sampled",
    "derivation": "derivation",
}
_OUTCOMES = {"holds": "holds", "fails": "fails", "unknown": "not decided"}


def counted(number: int, one: str, many: str | None = None) -> str:
    """
    >>> counted(1, "claim"), counted(2, "claim"), counted(1, "is false", "are false")
    ('1 claim', '2 claims', '1 is false')
    """
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    """
    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def short_name(record: Record) -> str:
    """A main result's name as far as its first comma; any other claim's id."""
    return str(record["main"].partition(",")[0] or record["id"])


def is_argued(record: Record) -> bool:
    """Whether a claim is refuted by a counterexample that was not computed from the statement itself."""
    example = record["counterexample"]
    return record["status"] == "refuted" and (not example or bool(example["argued"]))


def status_of(record: Record) -> str:
    """The status, with what must be said wherever it is shown."""
    if is_argued(record):
        return "refuted, argued"
    return str(record["status"]) + (
        ", as repaired" if record["repaired"] and record["status"] in HOLDING else ""
    )


def point(example: Record) -> str:
    return ", ".join(f"{name} = {value}" for name, value in example["at"].items())


def is_number(side: Record) -> bool:
    """Whether a side of a counterexample is written as its own value, and so needs no naming."""
    return bool(side["formula"]["text"] == side["value"])


def in_statement(record: Record, definition: Record) -> bool:
    """Whether a claim's own formulas name a quantity, as its derivation or other definitions alone may."""
    name = re.compile(rf"(?<!\w){re.escape(definition['name'])}(?!\w)")
    return any(name.search(formula["text"]) for formula in record["formulas"])


def is_heading(line: Record) -> bool:
    """Whether a line of a derivation opens a case, and so asserts nothing."""
    return not (line["relation"] or line["certificates"])


def counterexample(record: Record) -> list[str]:
    """Where a refuted claim fails, which quantities differ there, and by how much."""
    example = record["counterexample"]
    if not example or not example["sides"]:
        return [failure(item) for item in counterexamples(record)]
    sides = ", but ".join(
        f"{'the other side' if is_number(side) else side['formula']['text']} is {side['value']}"
        for side in example["sides"]
    )
    said = f"At {point(example)}: {sides}." if example["at"] else f"Here {sides}."
    return [said + (f" They differ by {example['difference']}." if example["difference"] else "")]


def attack(record: Record) -> str:
    """How the statement was tested apart from its proof."""
    tried = record["attack"]
    if not tried:
        return ""
    if not tried["points"]:
        return f"The statement was not compared at any point ({tried['method']})."
    twins = f" Of {counted(tried['twins'], 'generated twin')}, it rejected {tried['twins_rejected']}."
    return (
        f"The statement was evaluated from its definitions at {counted(tried['points'], 'point')}, "
        f"to {tried['digits']} digits ({tried['method']}).{twins if tried['twins'] else ''}"
    )


def label(item: Record) -> str:
    """What kind of evidence this is, and how it came out."""
    kind = _EVIDENCE[item["kind"]]
    if item["kind"] in ("theorem", "derivation"):
        return kind
    return f"{'cross-check, ' if item['role'] == 'cross-check' else ''}{kind}: {_OUTCOMES[item['outcome']]}"


def failure(item: Record) -> str:
    """A failed check as a sentence. Its name is quoted, since it often states just what is false."""
    detail = f": {'; '.join(item['detail'])}" if item["detail"] else ""
    return sentence(f"The check “{item['what']}” fails{detail}")


def common_side(formula: Record) -> Record | None:
    """What both sides of an equation are, if the derived one came out just as the stated one is written."""
    (left, _, right), (tex, _, other) = formula["text"].partition(" = "), formula["latex"].partition(" = ")
    return {"text": left, "latex": tex} if left == right and tex == other else None


def trouble(record: Record) -> str:
    """Why a claim does not pass, with its counterexample if it has one; nothing if it passes."""
    if standing(record) == "passes":
        return ""
    if record["status"] == "refuted":
        kind = "an argued" if is_argued(record) else "a"
        return f"False, by {kind} counterexample. {' '.join(counterexample(record))}"
    if failed := failed_checks(record):
        lead = "False where tested." if failed[0]["role"] == "statement" else "Not established."
        return f"{lead} {failure(failed[0])}"
    if record["status"] == "undecided":
        return f"Undecided: {sentence(record['reason'])}"
    because = f": {record['reason']}" if record["reason"] else ""
    return sentence(f"It is {record['status']}, but is declared to be {record['expected']}{because}")


def twin_verdict(record: Record) -> str:
    """What became of a claim's twin. A refutation's twin is true, so there the checks must accept it."""
    if record["expected"] == "refuted":
        return "Accepted, as it must be" if record["twin"]["rejected"] else "Not accepted"
    return "Rejected" if record["twin"]["rejected"] else "Not rejected"


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
