"""The summary of a run, and one claim in full, for a terminal."""

import textwrap
from collections.abc import Iterator

from click import style

from verify.report import wording
from verify.report.findings import Slip
from verify.report.overview import Overview
from verify.report.prose import SIGNS, for_terminal, one_line
from verify.report.results import Record
from verify.report.wording import KINDS, LOOKS, READINGS, counted, sentence, status_of, trouble

_COLOURS = {"refuted": "red", "undecided": "yellow", "argued": "cyan", "definition": None, "unchecked": None}


def summary(overview: Overview, width: int) -> str:
    """The main results, each kind of finding, the counts, and last whatever does not pass."""
    found = overview.findings
    lines = [style(one_line(overview.subject), bold=True)]
    if found.main:
        lines += [*_wrap(found.verdict(complete=overview.complete), width), ""]
        longest = max(len(for_terminal(record["main"])) for record in found.main)
        lines += [f"  {for_terminal(record['main']):{longest}}  {_status(record)}" for record in found.main]
    for kind, slips in (("errors", found.errors), ("discrepancies", found.discrepancies)):
        lines += _kind(kind, [line for slip in slips for line in _slip(slip, width)], width)
    limits = [line for r in found.limits for line in (_heading(r), *_wrap(r["statement"], width, "    "))]
    lines += [*_kind("limits", limits, width), "", *_wrap(overview.headline(), width)]
    digits = len(str(len(overview.claims)))
    lines += [
        f"  {number:{digits}} {_badge(status)}{' ' * (11 - len(status))} {LOOKS[status].meaning}"
        for status, number in overview.counts.items()
    ]
    if overview.troubles:
        lines += ["", style("Not passing", bold=True)]
        for record in overview.troubles:
            lines += [_heading(record), *_wrap(record["statement"], width, "    ")]
            lines += _wrap(trouble(record), width, "    ")
    return "\n".join([*lines, "", *_wrap(overview.controls(), width)])


def _kind(kind: str, lines: list[str], width: int) -> list[str]:
    title, meaning = KINDS[kind]
    return ["", style(title, bold=True), *_wrap(meaning, width), *lines] if lines else []


def _slip(slip: Slip, width: int) -> list[str]:
    said = " ".join(filter(None, [slip.cause, slip.places and sentence(slip.places), slip.harm]))
    return [*map(_heading, slip.records), *_wrap(said, width, "    ")]


def _heading(record: Record) -> str:  # an id is typed back in, so alpha in it must stay alpha
    return f"  {record['id']}  {_status(record)}"


def claim_in_full(overview: Overview, id: str, width: int, *, certificates: bool = False) -> str:
    """Statement, derivation and evidence. Certificates are only counted, unless asked for."""
    record = overview.claims[id]
    about = filter(None, [record["section"], READINGS[record["reading"]]])
    lines = [f"{style(id, bold=True)}  {_status(record)}", *_wrap("; ".join(about), width), ""]
    lines += _wrap(record["statement"], width)
    if record["formulas"] or record["domain"]:
        lines += [
            "",
            *(line for math in record["formulas"] for line in _wrap(math["text"], width, "    ", 8)),
        ]
    if record["domain"]:
        lines += _wrap(record["domain"]["text"], width, "    for ")
    for title, paragraphs in (
        *_verdict(overview, record, width),
        *_grounds(overview, record, width, certificates),
    ):
        if paragraphs:
            lines += ["", style(title, bold=True), *paragraphs]
    return "\n".join(lines)


def _block(width: int, *texts: str) -> list[str]:
    return [line for text in texts for line in _wrap(text, width, "  ", 4 if len(texts) > 1 else 2)]


def _defined(record: Record, width: int, *, stated: bool) -> list[str]:
    """The quantities in the statement, or else the others."""
    lines = []
    for entry in record["definitions"]:
        if wording.in_statement(record, entry) == stated:
            lines += _wrap(f"{entry['symbol']['text']} = {entry['formula']['text']}", width, "  ", 8)
            lines += _wrap(entry["says"], width, "    ")
    return lines


def _verdict(overview: Overview, record: Record, width: int) -> Iterator[tuple[str, list[str]]]:
    """What a reader must know before the derivation."""
    yield "Where", _defined(record, width, stated=True)
    yield "Does not pass", _block(width, trouble(record))
    yield "Not as printed", _block(width, record["repaired"])
    yield "A limit that we found", _block(width, record["limit"])
    if record in overview.findings.refuted:
        argued, finding, repair = wording.is_argued(record), record["finding"], overview.repair(record)
        title = "Argued counterexample" if argued else "Counterexample"
        yield title, _block(width, *wording.counterexample(record), *[wording.ARGUED] * argued)
        slip = overview.findings.slip_of(record)
        said = [finding["cause"], finding["place"] and sentence(finding["place"]), slip.harm, finding["note"]]
        yield (
            wording.FAULTS[finding["fault"]].removesuffix("."),
            _block(width, " ".join(filter(None, said)) or slip.cause),
        )
        yield "Repair", _wrap(repair["statement"], width, f"  {repair['id']} ({status_of(repair)}): ", 2)
    elif not trouble(record):
        yield "Why no stronger", _block(width, record["reason"])
    yield "What is prose", _block(width, *record["gaps"])
    yield "Note", _block(width, record["note"])


def _grounds(
    overview: Overview, record: Record, width: int, certificates: bool
) -> Iterator[tuple[str, list[str]]]:
    yield "Derivation", list(_derivation(record, width, certificates))
    yield "Checks" if record["derivation"] else "Steps", list(_steps(record, width))
    yield "Other definitions", _defined(record, width, stated=False)
    yield "Apart from the proof", _block(width, wording.attack(record))
    if twin := record["twin"]:
        yield (
            "Twin",
            _block(width, twin["statement"], f"{wording.twin_verdict(record)}: {sentence(twin['how'])}"),
        )
    by_status: dict[str, list[str]] = {}
    for support in overview.supports(record["id"]):
        by_status.setdefault(status_of(support), []).append(support["id"])
    supports = [_filled(", ".join(ids), width, f"  {status}: ", 4) for status, ids in by_status.items()]
    yield "Rests on, directly or through others", [line for lines in supports for line in lines]
    yield "Taken on trust", _block(width, *(theorem["name"] for theorem in record["trusts"]))
    for exhibit in record["exhibits"]:
        shown = _table(exhibit) if exhibit["kind"] == "table" else ["  A chart: `ebverify run` draws it."]
        yield for_terminal(exhibit["title"]), shown + _block(width, exhibit["note"])


def _derivation(record: Record, width: int, certificates: bool) -> Iterator[str]:
    """A chain as on paper: its left side, then each relation with its right side and its reason."""
    for line in record["derivation"]:
        margin = " " * min(2 + 2 * line["depth"], width // 3)
        if wording.is_heading(line):
            heading = f"{line['reason']} {line['formula']['text'] if line['formula'] else ''}"
            yield from _wrap(heading, width, margin, len(margin) + 6)
            continue
        if line["left"]:
            yield from _wrap(line["left"]["text"], width, margin, len(margin) + 6)
        lead = f"{margin}  {SIGNS.get(line['relation'], line['relation'])} " if line["relation"] else margin
        said = _wrap(line["formula"]["text"], width, lead, len(lead) + 4)
        uses = [id for id in line["uses"] if f"({id})" not in line["reason"]]
        reason = ", ".join(filter(None, [for_terminal(line["reason"]), *uses]))
        beside = max(width // 2, len(said[-1]) + 3)
        if reason and beside + len(reason) + 2 <= width:
            said[-1] = said[-1].ljust(beside) + style(f"[{reason}]", dim=True)
        elif reason:
            said += [style(part, dim=True) for part in _filled(f"[{reason}]", width, margin + " " * 8)]
        yield from said
        for text in line["certificates"] if certificates else ():
            yield from _wrap(text, width, margin + " " * 8)
    if not certificates and (folded := sum(len(line["certificates"]) for line in record["derivation"])):
        yield f"  ({counted(folded, 'certificate')} not shown: add --certificates)"


def _steps(record: Record, width: int) -> Iterator[str]:
    for number, item in enumerate(record["evidence"], 1):
        yield from _wrap(f"{item['what']} [{wording.label(item)}]", width, f"{number:3}. ")
        if formula := item["formula"]:
            side = wording.common_side(formula)
            yield from _wrap(f"both sides are {side['text']}" if side else formula["text"], width, " " * 7)
        for text in item["detail"]:
            yield from _wrap(text, width, " " * 7)


def _table(exhibit: Record) -> list[str]:
    rows = [[for_terminal(cell) for cell in row] for row in [exhibit["columns"], *exhibit["rows"]]]
    marked = {(row + 1, column) for row, column in exhibit["marked"]}
    rows = [
        [cell + ("†" if (i, j) in marked else " ") for j, cell in enumerate(row)]
        for i, row in enumerate(rows)
    ]
    widths = [max(len(row[j]) for row in rows if j < len(row)) for j in range(max(map(len, rows)))]
    lines = ["  " + " ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return lines + (["  † disagrees"] if marked else [])


def _status(record: Record) -> str:
    return _badge(record["status"], status_of(record))


def _badge(status: str, words: str = "") -> str:
    return style(f"{LOOKS[status].mark} {words or status}", fg=_COLOURS.get(status, "green"))


def _wrap(text: str, width: int, lead: str = "", indent: int | None = None) -> list[str]:
    return _filled(for_terminal(text), width, lead, indent)


def _filled(text: str, width: int, lead: str = "", indent: int | None = None) -> list[str]:
    return textwrap.wrap(
        text,
        width,
        initial_indent=lead,
        subsequent_indent=" " * (indent or len(lead)),
        break_long_words=False,
        break_on_hyphens=False,
    )
