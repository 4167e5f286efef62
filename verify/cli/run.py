"""``ebverify run``: verify claims, print a summary and write the report."""

import signal
from pathlib import Path

import click

from verify.cli.checking import EXITS, check, options, say, width
from verify.cli.terminal import Exit, progress


@click.command("run")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="reports",
    show_default=True,
    metavar="DIR",
    help="The folder for the report.",
)
@options
def command(
    ids: tuple[str, ...], out: Path, claims: Path | None, digits: int, jobs: int | None, timeout: float
) -> Exit:
    """Verify the claims and write the report.

    An ID such as 1.13 or lemma-1.1 selects that claim, its parts and what they rest on. Such a run, or
    one of your own claims, never replaces a complete report of something else: it goes to a subfolder.
    """
    from verify.kernel.replay import document
    from verify.report.folder import PROOFS, destination, publish
    from verify.report.overview import Overview
    from verify.report.pages import render
    from verify.report.results import assemble, scope_of
    from verify.report.text import summary

    scope = scope_of(claims, complete=not ids)
    destination(out, scope)
    outcome = check(ids, claims, digits, jobs, timeout)
    overview = Overview(assemble(outcome.records(), scope, digits))
    with progress("Writing the report"):
        files = render(overview) | {PROOFS: document(outcome.proofs())}
    folder = destination(out, scope)  # asked again, since another run may have finished there meanwhile
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the files are replaced all or none
    try:
        publish(folder, files)
    finally:
        signal.signal(signal.SIGINT, interrupt)
    say(summary(overview, width()))
    if folder != out:
        click.echo(f"The results already in {out} are kept; this run went to {folder}.", err=True)
    say(f"Report: {folder / 'index.html'}    One claim: {overview.command('show', 'ID')}")
    return EXITS[overview.standing]
