"""``ebverify reference``: the guard's table, for test suites in other languages."""

from pathlib import Path

import click

from verify.cli.guard import SE, TARGET_LIST
from verify.cli.terminal import Exit


@click.command(epilog=TARGET_LIST)
@click.argument("target")
@SE
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here in place of stdout.")
def command(target: str, se: bool, out: Path | None) -> Exit:
    """Print the certified values of TARGET as CSV.

    After the inputs come the columns expected, atol, region, format and provenance. An answer matches if
    |answer - expected| <= rtol |expected| + atol.
    """
    from verify.guard.catalogue import find
    from verify.guard.tables import reference_table
    from verify.report.files import write_whole

    table = reference_table(find(target, se=se))
    if out is None:
        click.echo(table, nl=False)
    else:
        write_whole(out, table)
    return Exit.HOLDS
