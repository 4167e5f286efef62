"""``ebverify guard``: a user's implementation against certified values."""

import json
from functools import partial
from pathlib import Path

import click

from verify.cli.terminal import Exit
from verify.guard.catalogue import RTOL, TARGETS

# Click leaves a paragraph that starts with \b as it is.
TARGET_LIST = (
    "\b\nTargets (x[] is a vector, and so is the answer, unless it is said to be one number):\n"
    + "\n".join(
        f"  {target.name:26} {target.signature}\n  {'':26}   {target.says}" for target in TARGETS.values()
    )
    + f"\n  {'RULE':26} f(x[])\n  {'':26}   (1 - phi) x for any rule phi, such as 'min(1, (n-2)/(S+1))'"
)
SE = click.option("--se", is_flag=True, help="Give an estimator on x[] a standard error too: f(x[], se).")
CLAIMS = click.option(
    "--claims",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python file of your own claims. TARGET is then a quantity that it defines.",
)


@click.command(epilog=TARGET_LIST)
@click.argument("target")
@click.option("--python", "location", metavar="FILE:FUNCTION", help="A Python function to test.")
@click.option(
    "--command",
    "program",
    metavar="CMD",
    help="A shell command to test. It reads CSV on stdin, with a column for each argument, and prints one "
    "number a row. A vector takes a row for each element; rows with the same case go together.",
)
@SE
@CLAIMS
@click.option("--rtol", type=float, default=RTOL, show_default=True, help="The relative error allowed.")
@click.option(
    "--timeout",
    type=float,
    help="Seconds allowed for one input; by default 2 to 15, by your code's usual speed.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    target: str,
    location: str | None,
    program: str | None,
    se: bool,
    claims: Path | None,
    rtol: float,
    timeout: float | None,
    as_json: bool,
) -> Exit:
    """Test your implementation of TARGET against reference values.

    Exits 1 if it differs, breaks a proved property, raises, hangs or dies.
    """
    from verify.claims.targets import find
    from verify.guard.functions import ask_function, from_file
    from verify.guard.matching import guard
    from verify.guard.programs import ask_program
    from verify.guard.wording import as_data, as_text

    if location is not None and program is None:
        ask = partial(ask_function, from_file(location))
    elif program is not None and location is None:
        ask = partial(ask_program, program)
    else:
        raise click.UsageError("give either --python FILE:FUNCTION or --command CMD")
    comparison = guard(ask, find(target, se, claims), rtol, timeout)
    click.echo(json.dumps(as_data(comparison), indent=2, allow_nan=False) if as_json else as_text(comparison))
    return Exit.HOLDS if comparison.matches else Exit.FALSE
