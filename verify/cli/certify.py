"""``ebverify certify``: a verdict on a rule over the whole range of the parameter."""

import json
import re
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify.cli.model_options import model_options, risk_option
from verify.cli.terminal import Exit, progress

if TYPE_CHECKING:
    from verify.certify.outcome import Verdict

_MAX_SWEEP = 100_000


# A rule may start with a minus sign, which must not be taken for an option.
@click.command("certify", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("rule")
@click.option(
    "--n", "sizes", required=True, metavar="N", help="The number of observations, or a range: 3..50."
)
@click.option(
    "--dominates", "other", metavar="RULE", help="Risk never above this rule's, and somewhere below."
)
@click.option("--minimax", is_flag=True, help="Risk never above 1.")
@click.option("--monotone", is_flag=True, help="The estimate never decreases in its own observation.")
@risk_option
@model_options
@click.option("--timeout", type=float, default=60, show_default=True, help="Seconds allowed for each n.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on the local cores.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw curves and witness (.png, .svg or .pdf).")
@click.help_option("--help")
def command(
    rule: str,
    sizes: str,
    other: str | None,
    minimax: bool,
    monotone: bool,
    risk: str,
    timeout: float,
    scheduler: str | None,
    as_json: bool,
    plot: Path | None,
    **model: Any,
) -> Exit:
    """Prove or refute a claim about a shrinkage rule.

    RULE is the factor phi of the estimator (1 - phi) X, in S and n. Exits 0 if the claim holds, 1 if it
    fails, and 3 if it is undecided.
    """
    if (other is not None) + minimax + monotone != 1:
        raise click.UsageError("give exactly one of --dominates RULE, --minimax and --monotone")
    ns = _sizes(sizes)
    from verify.certify.sweeps import cluster, sweep
    from verify.certify.verdicts import Question

    if plot:
        from verify.report.plots.canvas import require_picture

        require_picture(plot)
    against = "0" if other is None else other
    question = Question(
        "minimax" if minimax else "monotone" if monotone else "dominates",
        rule,
        against,
        risk,
        timeout,
        **model,
    )
    is_sweep = ".." in sizes
    with progress("Certifying", len(ns) if is_sweep else None) as advance:
        if is_sweep or scheduler:
            with cluster(scheduler) if scheduler else nullcontext() as executor:
                verdicts = sweep(question, ns, executor=executor, advance=advance)
        else:
            verdicts = [question.answer(ns[0])]
    if as_json:
        click.echo(json.dumps([each.as_json() for each in verdicts] if is_sweep else verdicts[0].as_json()))
    else:
        click.echo(_summary(verdicts) if is_sweep else repr(verdicts[0]))
    if plot:
        from verify.certify.pictures import verdict_picture
        from verify.report.plots.curves import draw

        draw(verdict_picture(question, verdicts), plot)
    found = {each.verdict for each in verdicts}
    return Exit.FALSE if "fails" in found else Exit.UNDECIDED if "undecided" in found else Exit.HOLDS


def _sizes(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:\.\.\s*(\d{1,9})\s*)?", text)
    ns = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not ns:
        raise click.UsageError(f"--n must be a whole number or a rising range such as 3..50, not {text!r}")
    if len(ns) > _MAX_SWEEP:
        raise click.UsageError(f"--n spans {len(ns):,} values; the limit is {_MAX_SWEEP:,}")
    return ns


def _summary(verdicts: "list[Verdict]") -> str:
    """One line for each run of n with the same outcome."""

    def outcome(each: "Verdict") -> str:
        place = "".join(f" at {key} = {value}" for key, value in list((each.witness or {}).items())[:1])
        aside = ", but holds in empirical Bayes risk" * (each.in_eb_risk == "holds")
        return f"{each.verdict}{place} ({each.method}){aside}"

    lines = [verdicts[0].claim]
    for text, group in groupby(verdicts, outcome):
        first, *rest = (each.n for each in group)
        lines.append(f"  n = {first}{f'..{rest[-1]}' if rest else ''}: {text}")
    return "\n".join(lines)
