"""``ebverify risk``: enclosures of a rule's risk."""

import json
from pathlib import Path
from typing import Any

import click

from verify.cli.model_options import model_options
from verify.cli.terminal import Exit


class _ManyValues(click.Command):
    """Lets ``--w``, ``--theta2`` and ``--total`` take every number that follows, which click does not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = None
        for argument in args:
            if option and spread[-1] != option and _is_number(argument):
                spread.append(option)
            elif spread[-1:] != [option]:
                name = argument.partition("=")[0]
                option = name if name in ("--w", "--theta2", "--total") else None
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
@click.option("--w", multiple=True, metavar="W...", help="Give the excess EB risk at these w in (0, 1].")
@click.option("--theta2", multiple=True, metavar="T...", help="Give the compound risk at these |theta|^2.")
@click.option("--total", multiple=True, metavar="T...", help="The same at these sums of the Poisson means.")
@click.option("--max", "largest", is_flag=True, help="Give the supremum of the compound risk.")
@model_options
@click.option("--digits", type=int, help="Significant digits.  [default: 30, or 8 with --max]")
@click.option("--timeout", type=float, default=60, show_default=True, help="Seconds allowed.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the risk curve (.png, .svg or .pdf).")
@click.help_option("--help")
def command(
    rule: str,
    n: int,
    largest: bool,
    digits: int | None,
    timeout: float,
    as_json: bool,
    plot: Path | None,
    **options: Any,
) -> Exit:
    """Enclose the risk of a shrinkage rule, rigorously.

    RULE is the factor phi of the estimator (1 - phi) X, in S and n: for example 'plus(james_stein)',
    'bayes(1)' or 'min(1, (n-2)/(S+1))'.
    """
    asked = {name: texts for name in ("w", "theta2", "total") if (texts := options.pop(name))}
    if len(asked) + largest != 1:
        raise click.UsageError("give either --w or --theta2 (--total for Poisson means), or else --max")
    if options["within"] is not None and not largest:
        raise click.UsageError("--within goes only with --max")
    from verify.certify.supremum import max_risk
    from verify.interval.limits import Unresolved
    from verify.models.catalogue import risk_model

    model = risk_model("eb" if "w" in asked else "compound", **options)
    if asked and model.space.name not in asked:
        raise click.UsageError(f"with --model {options['model']} the parameter is --{model.space.name}")
    if plot:
        from verify.report.plots.canvas import require_picture

        require_picture(plot)
    points = [point for text in asked.get(model.space.name, ()) for point in text.strip(",").split(",")]
    try:
        if largest:
            found = max_risk(rule, n, 8 if digits is None else digits, timeout=timeout, **options)
            points, values = [found.at], [found]
        else:
            values = model.enclose(rule, n, points, 30 if digits is None else digits, timeout)
    except Unresolved as error:
        click.echo(f"ebverify: undecided: {error}", err=True)
        return Exit.UNDECIDED
    if as_json:
        rows = [{"at": point, **value.text()} for point, value in zip(points, values, strict=True)]
        result = {"max": rows[0]} if largest else {"values": rows}
        click.echo(json.dumps({"rule": rule, "n": n, "risk": model.key, **result}))
    else:
        name, heading = model.headings
        width = max(map(len, [name, *points]))
        for point, value in [(name, "largest " * largest + heading), *zip(points, values, strict=True)]:
            click.echo(f"{point:<{width}}  {value}")
    if plot:
        from verify.certify.pictures import risk_picture
        from verify.report.plots.curves import draw

        marked = slice(0 if points == ["inf"] else None)
        draw(risk_picture(rule, n, model, points[marked], values[marked]), plot)
    return Exit.HOLDS
