"""``ebverify reference``: the guard's table, for test suites in other languages."""

from pathlib import Path

import click

from verify.cli.guard import CLAIMS, SE, TARGET_LIST
from verify.cli.terminal import Exit


@click.command(epilog=TARGET_LIST)
@click.argument("target")
@SE
@CLAIMS
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here in place of stdout.")
def command(target: str, se: bool, claims: Path | None, out: Path | None) -> Exit:
    """Print the reference values of TARGET as CSV.

    After the inputs come the columns expected, atol, region, format and provenance. An answer matches if
    |answer - expected| <= rtol |expected| + atol.
    """
    from verify.claims.targets import find
    from verify.guard.tables import reference_table
    from verify.report.files import write_whole

    table = reference_table(find(target, se, claims))
    if out is None:
        click.echo(table, nl=False)
    else:
        write_whole(out, table)
    return Exit.HOLDS
