"""``ebverify risk``: enclosures of a rule's risk."""

import json
from pathlib import Path

import click

from verify.cli.terminal import Exit


class _ManyValues(click.Command):
    """Lets ``--w`` and ``--theta2`` take every number that follows, which click does not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = None
        for argument in args:
            if option and spread[-1] != option and _is_number(argument):
                spread.append(option)
            elif spread[-1:] != [option]:
                name = argument.partition("=")[0]
                option = name if name in ("--w", "--theta2") else None
            spread.append(argument)
        return super().parse_args(ctx, spread)


def _is_number(text: str) -> bool:
    return bool(text) and set(text) <= set("0123456789.,/eE+-")


# A rule may start with a minus sign, which must not be taken for an option.
@click.command(
    "risk", cls=_ManyValues, add_help_option=False, context_settings={"ignore_unknown_options": True}
)
@click.argument("rule")
@click.option("--n", type=int, required=True, help="The number of observations.")
@click.option(
    "--w", "ws", multiple=True, metavar="W...", help="Give the excess EB risk at these w in (0, 1]."
)
@click.option("--theta2", multiple=True, metavar="T...", help="Give the compound risk at these |theta|^2.")
@click.option("--digits", type=int, default=30, show_default=True, help="Significant digits.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the risk curve (.png, .svg or .pdf).")
@click.help_option("--help")
def command(
    rule: str,
    n: int,
    ws: tuple[str, ...],
    theta2: tuple[str, ...],
    digits: int,
    as_json: bool,
    plot: Path | None,
) -> Exit:
    """Enclose the risk of a shrinkage rule, rigorously.

    RULE is the factor phi of the estimator (1 - phi) X, in S and n: for example 'plus(james_stein)',
    'bayes(1)' or 'min(1, (n-2)/(S+1))'.
    """
    if bool(ws) == bool(theta2):
        raise click.UsageError("give either --w or --theta2")
    from verify.interval.limits import Unresolved
    from verify.models.catalogue import compound_risk, risk_model
    from verify.models.normal_means.risks import excess_risk

    if plot:
        from verify.report.plots.canvas import require_picture

        require_picture(plot)
    points = [point for text in ws or theta2 for point in text.strip(",").split(",")]
    try:
        values = (excess_risk if ws else compound_risk)(rule, n, points, digits)
    except Unresolved as error:
        click.echo(f"ebverify: undecided: {error}", err=True)
        return Exit.UNDECIDED
    if as_json:
        rows = [{"at": point, **value.text()} for point, value in zip(points, values, strict=True)]
        click.echo(json.dumps({"rule": rule, "n": n, "risk": "eb" if ws else "compound", "values": rows}))
    else:
        name, heading = ("w", "excess risk") if ws else ("|theta|^2", "compound risk")
        width = max(map(len, [name, *points]))
        for point, value in [(name, heading), *zip(points, values, strict=True)]:
            click.echo(f"{point:<{width}}  {value}")
    if plot:
        from verify.certify.pictures import risk_picture
        from verify.report.plots.curves import draw

        draw(risk_picture(rule, n, risk_model("eb" if ws else "compound"), points, values), plot)
    return Exit.HOLDS
