"""``ebverify sample``: print a data set that ships with the package."""

import click

from verify.cli.terminal import Exit

_NAMES = ["leonard", "bcg", "hair-eye", "geyser", "discoveries", "chicks"]


@click.command()
@click.argument("name", type=click.Choice(_NAMES, case_sensitive=False))
def command(name: str) -> Exit:
    """Print a small public data set as CSV, to try `shrink` on.

    \b
    leonard      female and male students of ten courses (Leonard's Table 1)
    bcg          13 trials of a tuberculosis vaccine (Colditz et al. 1994)
    hair-eye     592 students by hair and eye colour (Snee 1974)
    geyser       a histogram of 272 waits for Old Faithful (Haerdle 1991)
    discoveries  great inventions in each year, 1860 to 1959 (McNeil 1977)
    chicks       mean weights of chicks on six feeds (McNeil 1977)

    Leonard's course 1 has the 20 males that the table's proportion and total need, not the 10 that it prints.
    The others are taken from R's packages datasets and metadat.
    """
    from importlib.resources import files

    click.echo(files("verify.estimators").joinpath("samples", f"{name}.csv").read_text("utf-8"), nl=False)
    return Exit.HOLDS
