"""``ebverify show``: one claim in full."""

from pathlib import Path

import click

from verify.cli.checking import EXITS, check, options, say, width
from verify.cli.terminal import Exit


@click.command("show")
@click.argument("id")
@click.option("--certificates", is_flag=True, help="Print the certificate of each link of a derivation.")
@options
def command(
    id: str, certificates: bool, claims: Path | None, digits: int, jobs: int | None, timeout: float
) -> Exit:
    """Print a claim's statement, derivation and evidence.

    The claim and its parts are checked afresh, and what they rest on is proved again. Nothing is written.
    """
    from verify.claims.contents import chosen
    from verify.report.overview import Overview
    from verify.report.results import assemble, overall, scope_of
    from verify.report.text import claim_in_full

    records = check([id], claims, digits, jobs, timeout, briefly=True).records()
    overview = Overview(assemble(records, scope_of(claims, complete=False), digits))
    parts = chosen(claims, [id]).parts(id)
    pages = [claim_in_full(overview, part, width(), certificates=certificates) for part in parts]
    say(f"\n\n{'─' * width()}\n".join(pages))
    repairs = [overview.repair(record) for record in overview.findings.refuted if record["id"] in parts]
    return EXITS[overall([*(overview.claims[part] for part in parts), *repairs])]
