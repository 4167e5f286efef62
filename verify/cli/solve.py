"""``ebverify solve``: every value of a constant, or of n, at which a claim about a rule holds."""

import json
from typing import Any

import click

from verify.cli.certify import claim_options, question_of
from verify.cli.terminal import Exit, progress


# A rule may start with a minus sign, which must not be taken for an option.
@click.command("solve", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("rule")
@click.option("--for", "name", required=True, metavar="NAME", help="A constant in the rule, or n.")
@click.option("--n", "sizes", metavar="N", help="One n, or a range: 3..50 or 3..  [default: every n]")
@claim_options
@click.option("--timeout", type=float, default=120, show_default=True, help="Seconds allowed.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.help_option("--help")
def command(name: str, sizes: str | None, as_json: bool, **claim: Any) -> Exit:
    """Find the whole set on which a claim about a rule holds.

    Each end of the set is exact, or enclosed to 1e-6. Exits 0 if the set is found, even if it is empty,
    and 3 if part of it is undecided.
    """
    question = question_of(**claim)
    with progress("Solving"):
        solution = question.solve(name, sizes)
    click.echo(json.dumps(solution.as_json()) if as_json else repr(solution))
    return Exit.UNDECIDED if solution.undecided else Exit.HOLDS
