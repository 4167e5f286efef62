"""Running checks: in this process, or in parallel with a time limit each."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout

from flint import ctx
from hypothesis.configuration import set_hypothesis_home_dir
from mpmath import mp

from symbolic.errors import InputError
from verify import workers
from verify.ledger.book import Book
from verify.ledger.claim import Claim
from verify.ledger.evidence import Evidence, Exhibit
from verify.ledger.sampled import GUARD_DIGITS
from verify.ledger.status import Trial, summary

DIGITS = 50
SECONDS = 120

Trials = dict[tuple[str, bool], Trial]
"""The trial of each claim, under ``(id, False)``, and of its twin, under ``(id, True)``."""


def attempt(claim: Claim, *, twin: bool = False, digits: int = DIGITS) -> Trial:
    """Run the checks on a claim or on its twin. Whatever they raise is recorded, never passed on."""
    if claim.checks is None or claim.twin is None:
        return Trial()
    evidence: list[Evidence] = []
    exhibits: list[Exhibit] = []
    error = ""
    try:
        with mp.workdps(digits + GUARD_DIGITS), ctx.workdps(digits + GUARD_DIGITS):
            statement = claim.twin.of(claim.statement) if twin else claim.statement
            for item in claim.checks(statement):
                if isinstance(item, Exhibit):
                    exhibits.append(item)
                    continue
                if not isinstance(item, Evidence):
                    raise TypeError(f"checks must yield evidence, not {item!r}")
                if item.role == "statement" and statement.domain.excludes(item.counterexample):
                    raise InputError(f"{summary(item)}, but that point is outside the claim's domain")
                evidence.append(item)
                if twin and item.outcome == "fails" and item.role != "cross-check":
                    break
    except (Exception, SystemExit) as raised:
        error = " ".join(f"its checks raised {type(raised).__name__}: {raised}".split())
    return Trial(tuple(evidence), tuple(exhibits), error)


def attempt_all(
    load: Callable[[], Book],
    ids: Sequence[str],
    *,
    digits: int = DIGITS,
    jobs: int | None = None,
    seconds: float = SECONDS,
    advance: Callable[[], None] = lambda: None,
) -> Trials:
    """Run the checks of the claims ``ids`` and of their twins, calling ``advance`` after each.

    Each worker gets the claims from ``load``, which must remember its result. A check that hangs or kills
    its process spoils only itself.
    """

    def prepare() -> None:
        set_hypothesis_home_dir(scratch)
        with redirect_stdout(sys.stderr):
            load()

    def work(task: tuple[str, bool]) -> Trial:
        with redirect_stdout(sys.stderr):  # what a user's checks print is no part of the results
            return attempt(load().claims[task[0]], twin=task[1], digits=digits)

    def trial(outcome: Trial | workers.OutOfTime | workers.Died) -> Trial:
        if isinstance(outcome, workers.OutOfTime):
            return Trial(error=f"its checks ran past the limit of {seconds:g} s")
        if isinstance(outcome, workers.Died):
            return Trial(error=f"its checks ended their process ({outcome.status})")
        return outcome

    tasks = [(id, twin) for id in ids for twin in (False, True)]
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = workers.each(work, tasks, seconds, jobs=jobs, prepare=prepare, advance=advance)
    return dict(zip(tasks, map(trial, outcomes), strict=True))
