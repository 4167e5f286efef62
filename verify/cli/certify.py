"""``ebverify certify``: a verdict on a rule over the whole range of the parameter."""

import json
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from verify.cli.model_options import Command, model_options, risk_option
from verify.cli.terminal import Exit, progress

if TYPE_CHECKING:
    from verify.certify.outcome import Verdict
    from verify.certify.verdicts import Question

_MAX_SWEEP = 100_000


_CLAIM = (
    click.option("--dominates", metavar="RULE", help="Risk never above this rule's, and somewhere below."),
    click.option("--minimax", is_flag=True, help="Risk never above 1."),
    click.option("--monotone", is_flag=True, help="The estimate never decreases in its own observation."),
    click.option("--admissible", is_flag=True, help="No rule dominates it."),
    click.option(
        "--given",
        multiple=True,
        metavar="CONDITION",
        help="Such as '0 <= c <= 2*(n-2)'. A new name in it is a constant. May be repeated.",
    ),
)


def claim_options(command: Command) -> Command:
    """The options that say what is claimed of a rule, and in which model. See ``question_of``."""
    for option in reversed((*_CLAIM, risk_option, model_options)):
        command = option(command)
    return command


def question_of(
    rule: str, dominates: str | None, minimax: bool, monotone: bool, admissible: bool, **options: Any
) -> "Question":
    from verify.certify.verdicts import Question, kind_of

    kind = kind_of(dominates, minimax, monotone, admissible)
    return Question(kind, rule, "0" if dominates is None else dominates, **options)


# A rule may start with a minus sign, which must not be taken for an option.
@click.command("certify", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("rule")
@click.option(
    "--n",
    "sizes",
    required=True,
    metavar="N",
    help="The number of observations; a range, 3..50; or every n from one on, 3..",
)
@claim_options
@click.option(
    "--timeout", type=float, default=60, show_default=True, help="Seconds allowed for each verdict."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on the local cores.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw curves and witness (.png, .svg or .pdf).")
@click.option(
    "--proof", type=click.Path(dir_okay=False, path_type=Path), help="Write the kernel's proof, for `replay`."
)
@click.help_option("--help")
def command(
    sizes: str, scheduler: str | None, as_json: bool, plot: Path | None, proof: Path | None, **claim: Any
) -> Exit:
    """Prove or refute a claim about a shrinkage rule.

    RULE is the factor phi of the estimator (1 - phi) X, in S and n. Exits 0 if the claim holds, 1 if it
    fails, and 3 if it is undecided. A range of n gives a verdict for each; with --given, --proof or no upper
    end, it gives one verdict for all.
    """
    from verify.certify.general.scopes import Sizes
    from verify.certify.sweeps import cluster, sweep
    from verify.report.files import require_writable, write_whole

    question, scope = question_of(**claim, proof=bool(proof)), Sizes.of(sizes)
    is_general = scope.high is None or bool(question.given or proof)
    is_sweep = ".." in sizes and not is_general
    ns = range(scope.low, (scope.high or scope.low) + 1)
    if is_sweep and len(ns) > _MAX_SWEEP:
        raise click.UsageError(f"--n spans {len(ns):,} values; the limit is {_MAX_SWEEP:,}")
    if is_general and scheduler:
        raise click.UsageError(
            "--scheduler shares out single values of n, and does not go with one verdict for all"
        )
    if plot:
        from verify.report.plots.canvas import require_picture

        require_picture(plot)
    if proof and not proof.exists():
        require_writable(proof.parent)
    with progress("Certifying", len(ns) if is_sweep else None) as advance:
        if is_sweep or scheduler:
            with cluster(scheduler) if scheduler else nullcontext() as executor:
                verdicts = sweep(question, ns, executor=executor, advance=advance)
        else:
            verdicts = [question.answer(sizes)]
    if proof and verdicts[0].proof:
        write_whole(proof, verdicts[0].proof)
    elif proof:
        click.echo(f"ebverify: there is no kernel proof, so nothing is written to {proof}", err=True)
    if as_json:
        click.echo(json.dumps([each.as_json() for each in verdicts] if is_sweep else verdicts[0].as_json()))
    else:
        click.echo(_summary(verdicts) if is_sweep else repr(verdicts[0]))
    if plot:
        from verify.certify.general.instances import drawable
        from verify.certify.pictures import verdict_picture
        from verify.report.plots.curves import draw

        draw(verdict_picture(*drawable(question, verdicts)), plot)
    found = {each.verdict for each in verdicts}
    return Exit.FALSE if "fails" in found else Exit.UNDECIDED if "undecided" in found else Exit.HOLDS


def _summary(verdicts: "list[Verdict]") -> str:
    """One line for each run of n with the same outcome."""

    def outcome(each: "Verdict") -> str:
        place = "".join(
            f" {'against' if key == 'rule' else 'at'} {key} = {value}"
            for key, value in list((each.witness or {}).items())[:1]
        )
        aside = ", but holds in empirical Bayes risk" * (each.in_eb_risk == "holds")
        return f"{each.verdict}{place} ({each.method}){aside}"

    lines = [verdicts[0].claim]
    for text, group in groupby(verdicts, outcome):
        first, *rest = (each.n for each in group)
        lines.append(f"  n = {first}{f'..{rest[-1]}' if rest else ''}: {text}")
    return "\n".join(lines)
