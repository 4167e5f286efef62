"""What ``run`` and ``show`` share: their options, and running the checks with progress."""

import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from verify.cli.terminal import Exit, progress

if TYPE_CHECKING:
    from verify.ledger.records import Outcome

EXITS = {"passes": Exit.HOLDS, "fails": Exit.FALSE, "undecided": Exit.UNDECIDED}


def positive_seconds(ctx: click.Context, option: click.Parameter, value: float) -> float:
    if not value > 0:  # unlike a FloatRange, this refuses nan
        raise click.BadParameter(f"{value:g} is not a positive number of seconds.")
    return value


_OPTIONS = (
    click.option(
        "--claims",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A Python file of your own claims, in place of the built-in ledger.",
    ),
    click.option(
        "--digits",
        type=click.IntRange(15, 1000),
        default=50,
        show_default=True,
        metavar="D",
        help="Digits to which statements are evaluated, where that can be done in time.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Processes to use; by default, one for each core.",
    ),
    click.option(
        "--timeout",
        type=float,
        callback=positive_seconds,
        default=120,
        show_default=True,
        metavar="S",
        help="Seconds for each claim, and for each twin, before it is undecided.",
    ),
)


def options(command: Callable[..., Exit]) -> Callable[..., Exit]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check(
    names: Sequence[str],
    claims: Path | None,
    digits: int,
    jobs: int | None,
    timeout: float,
    *,
    briefly: bool = False,
) -> "Outcome":
    """A fresh run of the claims named (all, if none is), their parts, and whatever they rest on.

    With ``briefly``, a claim that is only rested on is just proved, and is not attacked as well.
    """
    from verify.claims.contents import chosen
    from verify.ledger.records import Outcome
    from verify.ledger.runner import attempt_all, tasks_of

    load = partial(chosen, claims, tuple(names))
    ids = load().select(names)
    in_full = {id for name in names for id in load().parts(name)} if briefly else None
    with progress("Checking claims and twins", len(tasks_of(load(), ids))) as advance:
        trials = attempt_all(
            load, ids, digits=digits, jobs=jobs, seconds=timeout, advance=advance, in_full=in_full
        )
    return Outcome(load(), trials)


def say(text: str) -> None:
    """Print mathematics. A sign that the output's encoding lacks is spelt as its code."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def width() -> int:
    """The length of a line of prose: the terminal's, within what is easy to read."""
    return max(60, min(shutil.get_terminal_size((100, 24)).columns - 1, 110))
