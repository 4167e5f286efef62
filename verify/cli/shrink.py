"""``ebverify shrink``: empirical Bayes estimates for the rows of a table."""

import gc
from pathlib import Path
from typing import Any, BinaryIO

import click

from symbolic.errors import InputError
from verify.cli.terminal import Exit, progress
from verify.estimators.catalogue import MODELS, require_method

_COLUMNS = ("values", "successes", "failures", "count", "variance")
_COLUMNS_OR_NUMBERS = ("se", "trials", "exposure", "df")
_METHODS = list(dict.fromkeys(method for model in MODELS.values() for method in model.methods))
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--model", required=True, type=click.Choice(list(MODELS), case_sensitive=False))
@click.option(
    "--method",
    default="mean",
    type=click.Choice(_METHODS, case_sensitive=False),
    help="The default, mean, is the exact posterior mean.",
)
@click.option(
    "--value", "values", metavar="COL", help="The observations, for normal and the last three models."
)
@click.option("--se", metavar="COL|NUMBER", help="normal: their standard errors.")
@click.option("--center", metavar="mean|NUMBER", help="normal: what to shrink towards.  [default: mean]")
@click.option("--successes", metavar="COL", help="binomial: the successes.")
@click.option("--trials", metavar="COL|NUMBER", help="binomial: the trials.")
@click.option("--failures", metavar="COL", help="binomial: the failures, in place of the trials.")
@click.option("--count", metavar="COL", help="poisson: the events.")
@click.option("--exposure", metavar="COL|NUMBER", help="poisson: what each rate is per.  [default: 1]")
@click.option("--variance", metavar="COL", help="variance: the sample variances.")
@click.option("--df", metavar="COL|NUMBER", help="variance: their degrees of freedom.")
@click.option("--a0", type=float, help="poisson-gamma, bernoulli-beta: the prior's shape.  [default: 1]")
@click.option("--a", type=float, help="uniform-gamma: the least value of w.  [default: no bound]")
@click.option("--alpha", type=float, help="w is Beta(alpha, 1).  [default: 1]")
@click.option("--nu", type=float, help="With --lambda, Leonard's prior: nu lambda / tau^2 is chi-square(nu).")
@click.option("--lambda", "lam", type=float, help="The prior guess at tau^2 that goes with --nu.")
@click.option("--out", type=_OUTPUT, help="Write the CSV here, not to stdout.")
@click.option("--plot", type=_OUTPUT, help="Draw raw against shrunk values (.png, .svg or .pdf).")
@click.option("--sheet", help="The sheet to read, if several have the columns.")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal mark, if the file leaves it open."
)
@click.option("--encoding", help="The text encoding, if it is not UTF-8 or UTF-16.")
def command(
    file: BinaryIO,
    model: str,
    method: str,
    out: Path | None,
    plot: Path | None,
    sheet: str | None,
    decimal: str | None,
    encoding: str | None,
    **options: Any,
) -> Exit:
    """Shrink each row of a table towards the others.

    FILE is a text table or a workbook, or - for stdin. The output is its rows as CSV, with the columns
    estimate, sd, lower and upper (95% posterior limits) added.

    \b
    ebverify sample leonard > courses.csv
    ebverify shrink courses.csv --model binomial --successes female --failures male
    """
    # A table's cells and SymPy's classes are a great many objects and no garbage. Scanning them
    # would take a good part of the run.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)

    import verify
    from verify.estimators.inputs import RowError
    from verify.report.files import write_whole
    from verify.tables.numbers import numeric_columns
    from verify.tables.reading import read_table

    require_method(model, method)
    arguments, columns = _arguments(model, options)
    out = None if out == Path("-") else out
    _check_outputs(file, out, plot)
    table = read_table(file, list(columns.values()), encoding, sheet)
    for name in _COLUMNS_OR_NUMBERS:
        if name in arguments and options[name] in map(str.strip, table.header):  # a year, say
            columns[name] = options[name]
            table.remarks.append(f"--{name} {options[name]} is read as the column of that name")
    arguments |= zip(columns, numeric_columns(table, list(columns.values()), decimal), strict=True)
    try:
        with progress(f"Shrinking {len(table.rows):,} rows"):
            shrunk = getattr(verify, MODELS[model].function)(method=method, **arguments)
    except RowError as error:
        if error.name not in columns:
            raise InputError(f"--{error.name} {error.fault}") from None
        raise InputError(
            f"{table.place(error.index)}: column {columns[error.name]!r} {error.fault}"
        ) from None
    except ArithmeticError as error:
        click.echo(f"ebverify: no estimates, because {error}", err=True)
        return Exit.UNDECIDED

    added = {name: getattr(shrunk, name) for name in ("estimate", "sd", "lower", "upper")}
    text = table.to_csv({name: None if values is None else values.tolist() for name, values in added.items()})
    if plot:
        from verify.report.plots.shrinkage import plot_shrinkage

        plot_shrinkage(shrunk, MODELS[model].parameter, f"{model} model, method {method}", plot)
    if out:
        write_whole(out, text)
    else:
        click.echo(text.encode(), nl=False)
    for remark in (*table.remarks, *shrunk.remarks):
        click.echo(f"note: {remark}", err=True)
    return Exit.HOLDS


def _arguments(model: str, options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The model's arguments that the options give outright, and the column that holds each of the rest."""
    from verify.tables.numbers import parse

    entry, flags = MODELS[model], {parameter.name: parameter.opts[0] for parameter in command.params}
    given = {name: value for name, value in options.items() if value is not None}
    takes = (*entry.required, *entry.optional)
    if extra := [flags[name] for name in given if name not in takes]:
        known = ", ".join(flags[name] for name in takes)
        raise InputError(f"{extra[0]} does not apply to the {model} model, which takes {known}")
    if missing := [flags[name] for name in entry.required if name not in given]:
        raise InputError(f"the {model} model needs {' and '.join(missing)}")
    if model == "binomial" and ("trials" in given) == ("failures" in given):
        raise InputError("the binomial model needs --trials or --failures, and not both")
    arguments, columns = {}, {}
    for name, value in given.items():
        if name in _COLUMNS_OR_NUMBERS and "," not in value and parse(value, ".") is not None:
            arguments[name] = parse(value, ".")
        elif name in (*_COLUMNS, *_COLUMNS_OR_NUMBERS):
            columns[name] = value
        else:
            arguments[name] = value
    return arguments, columns


def _check_outputs(file: BinaryIO, out: Path | None, plot: Path | None) -> None:
    """Refuse, before any work, outputs that could not be written or that would destroy something."""
    from verify.report.files import require_writable

    source = Path(str(getattr(file, "name", "-")))
    if out:
        if out.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"--out writes CSV, so it cannot be named {out.name}")
        if out.is_file() and source.is_file() and out.samefile(source):
            raise InputError(f"--out {out} would replace the input")
        if plot and out.resolve() == plot.resolve():
            raise InputError("--out and --plot name the same file")
        if out.is_file() or not out.exists():  # a device is written in place, and a file beside itself
            require_writable(out.resolve().parent)
    if plot:
        from verify.report.plots.canvas import require_picture

        require_picture(plot)
