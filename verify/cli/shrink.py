"""``ebverify shrink``: empirical Bayes estimates for the rows of a table."""

import gc
import json
import math
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from symbolic.errors import InputError
from verify.cli.terminal import Exit, progress
from verify.estimators.catalogue import MODELS, require_method

if TYPE_CHECKING:
    from verify.estimators.inputs import Fault
    from verify.estimators.result import Shrunk
    from verify.tables.table import Table

_MOST_SHOWN = 10  # coefficients, or unexplained rows, on stderr
_COLUMNS = ("values", "successes", "failures", "count", "variance", "ordered", "by")
_COLUMNS_OR_NUMBERS = ("se", "sampling_variance", "trials", "exposure", "df", "weights")
_METHODS = list(dict.fromkeys(method for model in MODELS.values() for method in model.methods))
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--model", required=True, type=click.Choice(list(MODELS), case_sensitive=False))
@click.option(
    "--method",
    default="mean",
    type=click.Choice(_METHODS, case_sensitive=False),
    help="The default, mean, is the posterior mean.",
)
@click.option(
    "--value", "values", metavar="COL", help="The observations, for normal and the last three models."
)
@click.option("--se", metavar="COL|NUMBER", help="normal: their standard errors.")
@click.option("--sampling-variance", metavar="COL|NUMBER", help="normal: their variances, in place of --se.")
@click.option("--center", metavar="mean|NUMBER", help="normal: what to shrink towards.  [default: mean]")
@click.option("--successes", metavar="COL", help="binomial: the successes.")
@click.option("--trials", metavar="COL|NUMBER", help="binomial: the trials.")
@click.option("--failures", metavar="COL", help="binomial: the failures, in place of the trials.")
@click.option("--count", metavar="COL", help="poisson, multinomial: the counts.")
@click.option("--by", metavar="COL", help="multinomial: which multinomial each row is a cell of.")
@click.option("--exposure", metavar="COL|NUMBER", help="poisson: what each rate is per.  [default: 1]")
@click.option("--variance", metavar="COL", help="variance: the sample variances.")
@click.option(
    "--df", metavar="COL|NUMBER", help="Degrees of freedom of each --variance, or of each estimated --se."
)
@click.option("--weights", metavar="COL|NUMBER", help="How many groups each row stands for.")
@click.option(
    "--covariates", metavar="COL", multiple=True, help="A number on which the mean depends. May repeat."
)
@click.option(
    "--factors", metavar="COL", multiple=True, help="A category on which the mean depends. May repeat."
)
@click.option("--ordered", metavar="COL", help="Numbers or dates: rows near in this order are alike.")
@click.option("--level", type=float, help="The probability of each interval.  [default: 0.95]")
@click.option("--a0", type=float, help="poisson-gamma, bernoulli-beta: the prior's shape.  [default: 1]")
@click.option("--a", type=float, help="uniform-gamma: the least value of w.  [default: no bound]")
@click.option("--alpha", type=float, help="w is Beta(alpha, 1).  [default: 1, or 0.75 for very few rows]")
@click.option("--nu", type=float, help="With --lambda, Leonard's prior: nu lambda / tau^2 is chi-square(nu).")
@click.option("--lambda", "lam", type=float, help="The prior guess at tau^2 that goes with --nu.")
@click.option("--out", type=_OUTPUT, help="Write the CSV here, not to stdout.")
@click.option("--summary", type=_OUTPUT, help="Write mu or the coefficients, tau and a prediction as JSON.")
@click.option("--plot", type=_OUTPUT, help="Draw the raw and the shrunk values (.png, .svg or .pdf).")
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
    summary: Path | None,
    plot: Path | None,
    sheet: str | None,
    decimal: str | None,
    encoding: str | None,
    **options: Any,
) -> Exit:
    """Shrink each row of a table towards the others.

    FILE is a text table or a workbook, or - for stdin. The output is its rows as CSV, with the columns
    estimate, sd, lower and upper (posterior limits) added. A short summary goes to stderr.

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
    from verify.tables.reading import read_table

    require_method(model, method)
    arguments, columns = _arguments(model, options)
    out = None if out == Path("-") else out
    _check_outputs(file, {"--out": out, "--summary": summary, "--plot": plot})
    table = read_table(file, list(dict.fromkeys(columns.values())), encoding, sheet)
    for name in _COLUMNS_OR_NUMBERS:
        if name in arguments and options[name] in map(str.strip, table.header):  # a year, say
            columns[name] = options[name]
            table.remarks.append(f"{_flag(name)} {options[name]} is read as the column of that name")
    counts = [columns[name] for name in _counts(model) if name in columns]
    arguments |= _read_columns(table, columns, counts, decimal)
    _check_totals(table, model, arguments, columns)
    _refuse_frequency_table(table, model, arguments, columns)
    try:
        with progress(f"Shrinking {len(table.rows):,} rows"):
            shrunk = getattr(verify, MODELS[model].function)(method=method, **arguments)
            population = shrunk.summary
    except RowError as error:
        raise InputError(error.describe(lambda fault: _word(fault, table, columns))) from None
    except ArithmeticError as error:
        click.echo(f"ebverify: no estimates, because {error}", err=True)
        return Exit.UNDECIDED

    added = {name: getattr(shrunk, name) for name in ("estimate", "sd", "lower", "upper")}
    text = table.to_csv({name: None if values is None else values.tolist() for name, values in added.items()})
    if plot:
        from verify.report.plots.shrinkage import plot_shrinkage

        named = {name: {columns[name]: arguments[name]} for name in ("by", "ordered") if name in columns}
        terms = {name: arguments[name] for name in ("covariates", "factors") if name in arguments}
        plot_shrinkage(
            shrunk, MODELS[model].parameter, f"{model} model, method {method}", plot, **named, **terms
        )
    if summary:
        about = {"model": model, "method": method, "level": shrunk.level, "scale": MODELS[model].scale}
        fit = {
            "rows": len(table.rows),
            "unexplained": [row + 1 for row in shrunk.unexplained],
            "error": shrunk.error,
        }
        write_whole(summary, json.dumps(_finite(about | population | fit), indent=2) + "\n")
    if out:
        write_whole(out, text)
    else:
        click.echo(text.encode(), nl=False)
    for line in _report(shrunk, table, MODELS[model].scale):
        click.echo(line, err=True)
    return Exit.HOLDS


def _flag(name: str) -> str:
    return next(parameter.opts[0] for parameter in command.params if parameter.name == name)


def _arguments(model: str, options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The model's arguments that the options give outright, and the column that holds each of the rest.

    Columns are listed by the names that the estimators give them in a message.
    """
    from verify.tables.numbers import parse

    entry, given = MODELS[model], {name: value for name, value in options.items() if value not in (None, ())}
    takes = (*entry.required, *entry.optional)
    if extra := [_flag(name) for name in given if name not in takes]:
        known = ", ".join(map(_flag, takes))
        raise InputError(f"{extra[0]} does not apply to the {model} model, which takes {known}")
    if missing := [_flag(name) for name in entry.required if name not in given]:
        raise InputError(f"the {model} model needs {' and '.join(missing)}")
    for first, second in ("trials", "failures"), ("se", "sampling_variance"):
        if first in takes and (first in given) == (second in given):
            raise InputError(f"the {model} model needs {_flag(first)} or {_flag(second)}, and not both")
    arguments, columns = {}, dict[str, str]()
    for name, value in given.items():
        if name in ("covariates", "factors"):
            if len(set(value)) < len(value):
                raise InputError(
                    f"{_flag(name)} {max(value, key=value.count)} is given twice, so it is collinear"
                )
            columns |= {f"{name[:-1]} {column!r}": column for column in value}
        elif name in _COLUMNS_OR_NUMBERS and "," not in value and parse(value, ".") is not None:
            arguments[name] = parse(value, ".")
        elif name in (*_COLUMNS, *_COLUMNS_OR_NUMBERS):
            columns[name] = value
        else:
            arguments[name] = value
    return arguments, columns


def _counts(model: str) -> tuple[str, ...]:
    """The arguments that count events."""
    return ("values",) if model in ("poisson-gamma", "bernoulli-beta") else ("count", "successes", "failures")


def _read_columns(
    table: "Table", columns: dict[str, str], counts: list[str], decimal: str | None
) -> dict[str, Any]:
    """The arguments that the table's columns hold: labels for categories and dates, and otherwise numbers."""
    from verify.tables.labels import label_column
    from verify.tables.numbers import is_number, numeric_columns

    labels = {name: column for name, column in columns.items() if name == "by" or name.startswith("factor ")}
    if "ordered" in columns and not any(map(is_number, table.cells(columns["ordered"]))):
        labels["ordered"] = columns["ordered"]
    numeric = {name: column for name, column in columns.items() if name not in labels}
    read: dict[str, Any] = dict(
        zip(numeric, numeric_columns(table, list(numeric.values()), decimal, counts), strict=True)
    )
    read |= {name: label_column(table, column) for name, column in labels.items()}
    arguments: dict[str, Any] = {}
    for name, values in read.items():
        if " " in name:
            arguments.setdefault(name.split()[0] + "s", {})[columns[name]] = values
        else:
            arguments[name] = values
    return arguments


def _check_totals(table: "Table", model: str, arguments: dict[str, Any], columns: dict[str, str]) -> None:
    from verify.tables.totals import note_totals, refuse_margins

    if counts := next((name for name in _counts(model) if name in columns), None):
        refuse_margins(table, arguments[counts])
    data = [name for name in columns if name in arguments and name not in ("ordered", "by", "weights")]
    note_totals(table, [arguments[name] for name in data])


def _refuse_frequency_table(
    table: "Table", model: str, arguments: dict[str, Any], columns: dict[str, str]
) -> None:
    from verify.tables.frequencies import frequency_column

    counted = next((name for name in ("count", "successes", "values", "variance") if name in columns), "")
    if model == "multinomial" or "weights" in arguments:
        return
    others = [arguments[name] for name in columns if name in arguments and name not in (counted, "failures")]
    others += [column for name in ("covariates", "factors") for column in arguments.get(name, {}).values()]
    if "failures" in columns:  # what a frequency table holds fixed is the trials
        others.append([sum(pair) for pair in zip(arguments[counted], arguments["failures"], strict=True)])
    if found := frequency_column(table, arguments[counted], others, list(columns.values())):
        raise InputError(
            f"this looks like a frequency table, in which {found!r} counts the groups with each value of "
            f"{columns[counted]!r}; give --weights {shlex.quote(found)}, or --weights 1 if a row is one group"
        )


def _word(fault: "Fault", table: "Table", columns: dict[str, str]) -> str:
    if fault.name not in columns:
        return f"{_flag(fault.name)} {fault.text}"
    column = columns[fault.name]
    return (
        f"{table.place(fault.row)}: column {column!r} {table.unreadable.get((fault.row, column), fault.text)}"
    )


def _finite(value: Any) -> Any:
    """JSON has no infinity, so such a limit is null."""
    if isinstance(value, dict):
        return {name: _finite(part) for name, part in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _report(shrunk: "Shrunk", table: "Table", scale: str) -> Iterator[str]:
    """The short summary, the notes, and the rows that the prior cannot explain."""
    entries = dict(shrunk.summary)
    coefficients = [
        (f"coefficient {name!r}", entry) for name, entry in entries.pop("coefficients", {}).items()
    ]
    yield from (f"note: {remark}" for remark in (*table.remarks, *shrunk.remarks))
    for row in shrunk.unexplained[:_MOST_SHOWN]:
        cells = ", ".join(repr(cell[:20])[1:-1] for cell in table.rows[row][:4])
        yield f"note: unexplained: {table.place(row)}: {cells}"
    for name, entry in [*coefficients[:_MOST_SHOWN], *entries.items()]:
        line = f"{name} = {entry['estimate']:.4g}"
        if entry["lower"] is not None:
            line += f" ({100 * shrunk.level:g}% interval {entry['lower']:.4g} to {entry['upper']:.4g})"
        yield line + (
            "" if scale == "original" or name in ("rho", "prediction") else f", on the {scale} scale"
        )
    if len(coefficients) > _MOST_SHOWN:
        yield f"--summary FILE gives all {len(coefficients):,} coefficients"
    if shrunk.error > 1e-6:
        yield f"estimated numerical error: {shrunk.error:.2g} posterior sd"


def _check_outputs(file: BinaryIO, outputs: dict[str, Path | None]) -> None:
    """Refuse, before any work, outputs that could not be written or that would destroy something."""
    from verify.report.files import require_writable

    source, taken = Path(str(getattr(file, "name", "-"))), dict[Path, str]()
    for flag, path in outputs.items():
        if path is None:
            continue
        if flag == "--out" and path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"--out writes CSV, so it cannot be named {path.name}")
        if path == Path("-"):
            raise InputError(f"{flag} needs a file's name")
        if path.is_file() and source.is_file() and path.samefile(source):
            raise InputError(f"{flag} {path} would replace the input")
        if flag == "--plot":
            from verify.report.plots.canvas import require_picture

            require_picture(path)
        if path.is_file() or not path.exists():  # a device is written in place, and a file beside itself
            if (other := taken.setdefault(path.resolve(), flag)) != flag:
                raise InputError(f"{other} and {flag} name the same file")
            require_writable(path.resolve().parent)
