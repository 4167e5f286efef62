"""Trying claims, and then whatever their proofs turn out to use: in parallel, with a time limit each."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout

from verify import workers
from verify.ledger.book import Book
from verify.ledger.claim import Claim
from verify.ledger.trial import DIGITS, Trial, attempt

SECONDS = 120

Task = tuple[str, bool]
Trials = dict[Task, Trial]
"""The trial of each claim, under ``(id, False)``, and of its twin if it has one, under ``(id, True)``."""

# Two modules may use one id for different claims, so the key is the object. Holding it keeps the key its own.
_REMEMBERED: dict[tuple[int, bool], tuple[Claim, Trial]] = {}


def attempt_all(
    load: Callable[[], Book],
    ids: Sequence[str],
    *,
    digits: int = DIGITS,
    jobs: int | None = None,
    seconds: float = SECONDS,
    advance: Callable[[], None] = lambda: None,
) -> Trials:
    """Try the claims ``ids``, their twins and all that they use, calling ``advance`` after each.

    Each worker gets the claims from ``load``, which must remember its result. A check that hangs or kills
    its process spoils only itself.
    """

    def work(task: Task) -> Trial:
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = scratch  # or it leaves a folder where the user works
        with redirect_stdout(sys.stderr):  # what a user's checks print is no part of the results
            claim = load().claim(task[0])
            workers.allow(seconds)
            return attempt(claim, twin=task[1], digits=digits)

    def run(tasks: Sequence[Task]) -> list[Trial]:
        outcomes = workers.each(work, tasks, None, jobs=jobs, advance=advance)
        return [
            _spoilt(outcome, seconds) if isinstance(outcome, Exception) else outcome for outcome in outcomes
        ]

    with tempfile.TemporaryDirectory() as scratch:
        return _with_supports(load(), ids, run)


def attempt_here(book: Book, ids: Sequence[str]) -> Trials:
    """The same in this process, with no time limit. Nothing is tried twice."""
    return _with_supports(book, ids, lambda tasks: [remembered(book.claim(id), twin) for id, twin in tasks])


def remembered(claim: Claim, twin: bool) -> Trial:
    if (id(claim), twin) not in _REMEMBERED:
        _REMEMBERED[id(claim), twin] = claim, attempt(claim, twin=twin)
    return _REMEMBERED[id(claim), twin][1]


def _spoilt(stop: Exception, seconds: float) -> Trial:
    if isinstance(stop, workers.Died):
        return Trial(error=f"its checks ended their process ({stop.status})")
    return Trial(error=f"its checks ran past the limit of {seconds:g} s")


def tasks_of(book: Book, ids: Sequence[str]) -> list[Task]:
    return [(id, twin) for id in ids for twin in (False, True) if not twin or book.claim(id).twin]


def _with_supports(book: Book, ids: Sequence[str], run: Callable[[Sequence[Task]], list[Trial]]) -> Trials:
    trials: Trials = {}
    while tasks := [task for task in tasks_of(book, book.needed_by(ids)) if task not in trials]:
        trials |= zip(tasks, run(tasks), strict=True)
        used = {id for (_, twin), trial in trials.items() if not twin for id, _ in trial.derivation.uses}
        ids = [id for id in sorted(used) if book.has(id)]
    return trials
