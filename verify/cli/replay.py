"""``ebverify replay``: check a file of proofs with the kernel alone."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symbolic.errors import InputError
from verify.cli.checking import positive_seconds
from verify.cli.terminal import Exit

if TYPE_CHECKING:
    from verify.kernel.replay import Checked, Verdict

_MEMORY, _MOST_WORKERS = 4 * 2**30, 4


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--timeout",
    type=float,
    callback=positive_seconds,
    default=15,
    show_default=True,
    metavar="S",
    help="Seconds for each proof, before the file is refused.",
)
def command(file: Path, timeout: float) -> Exit:
    """Check a proofs.json with the kernel alone.

    Prints each statement with the definitions, theorems, claims and prose that it rests on. No code from
    the file is run. Exits 0 if every proof checks, 1 if one does not, and 2 if the file is unreadable.
    """
    from verify.kernel.replay import STATUSES, verdicts

    proofs, unchecked = _checked(file, timeout)
    found = verdicts(proofs)
    lines = [line for id in proofs for line in _described(proofs[id], found[id])]
    tally = Counter(verdict.status for verdict in found.values())
    counts = [f"{tally[status]} {status}" for status in STATUSES if tally[status]]
    counts += [f"{unchecked} not reached"] * bool(unchecked)
    refused = [id for id in found if found[id].status == "refused"]
    lines += _glossary(proofs)
    if refused:
        lines.append(f"Not every proof checks: {', '.join(counts)}. The first refused is {refused[0]}.")
    else:
        lines.append(f"Every step checks: {', '.join(counts)}." if counts else "The file holds no proofs.")
    click.echo("\n".join(map(_inert, lines)))
    return Exit.FALSE if refused else Exit.HOLDS


def _checked(file: Path, seconds: float) -> tuple[dict[str, "Checked"], int]:
    """Each proof as the kernel found it, and how many were not reached because one overran."""
    from verify import workers
    from verify.kernel.replay import MOST_BYTES, Checked, Replay, Unreadable

    with file.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)

    shares = min(os.cpu_count() or 1, _MOST_WORKERS)

    def work(share: int) -> None:
        _limit_memory()
        with suppress(MemoryError):  # what is then left untold is refused
            replay = Replay(data)
            workers.tell([proof["id"] for proof in replay.proofs])
            for proof in replay.proofs[share::shares]:
                workers.allow(seconds)
                workers.tell(replay.checked(proof))

    told: list[Any] = []
    try:
        ends = workers.each(work, range(shares), seconds, listen=told.append)
    except Unreadable as error:
        raise InputError(_inert(f"{file} {error}")) from None
    slow, large = f"more than {seconds:g} s (see --timeout)", "more memory than is allowed"
    needs = [slow if isinstance(end, workers.OutOfTime) else large for end in ends]
    if not told:
        raise InputError(f"{file} needs {needs[0]} merely to be read")
    ids, proofs = told[0], {proof.id: proof for proof in told if isinstance(proof, Checked)}
    for share, need in enumerate(needs):
        for id in [id for id in ids[share::shares] if id not in proofs][:1]:
            proofs[id] = Checked(id, fault=f"it needs {need}")
    return {id: proofs[id] for id in ids if id in proofs}, len(ids) - len(proofs)


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (used + _MEMORY, hard))


def _described(proof: "Checked", verdict: "Verdict") -> Iterator[str]:
    from verify.kernel.replay import REFUTING

    negated = " to be false" * (proof.says.startswith(REFUTING) and proof.statement.startswith("not "))
    yield f"{verdict.status:8}{proof.id}{negated}" + (f": {verdict.reason}" if verdict.reason else "")
    if verdict.status != "refused":
        parts = {
            "statement": [proof.statement],
            "in its author's words, unchecked": [proof.says],
            "definitions": [", ".join(name for name, _ in proof.definitions)],
            "claims": [", ".join(id for id, _ in proof.claims)],
            "theorems": ["; ".join(sorted(verdict.theorems))],
            "prose": [f"{statement}, because: {reason}" for reason, statement in proof.prose],
        }
        yield from (f"    {name}: {line}" for name, lines in parts.items() for line in lines if line)
    yield ""


def _glossary(proofs: dict[str, "Checked"]) -> Iterator[str]:
    from verify.kernel.printing import text
    from verify.kernel.theorems import THEOREMS

    if definitions := sorted({pair for proof in proofs.values() for pair in proof.definitions}):
        yield from ("Definitions", *(f"    {written}" for _, written in definitions), "")
    if names := sorted({name for proof in proofs.values() for name in proof.theorems}):
        yield "Textbook theorems taken on trust"
        for name in names:
            yield from (f"    {name}: {THEOREMS[name].says}", f"        {text(THEOREMS[name].statement)}")
        yield ""


def _inert(line: str) -> str:
    """Printable ASCII, so that an author's text can neither start a line nor steer the terminal."""
    return line.encode("unicode_escape").decode().replace("\\\\", "\\")
