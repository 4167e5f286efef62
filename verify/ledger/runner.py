"""Trying claims, and then whatever their proofs turn out to use: in parallel, with a time limit each."""

import os
import sys
import tempfile
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import redirect_stdout
from types import CodeType, FunctionType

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
    in_full: Container[str] | None = None,
) -> Trials:
    """Try the claims ``ids``, their twins and all that they use, calling ``advance`` after each.

    Each worker gets the claims from ``load``, which must remember its result. A check that hangs or kills
    its process spoils only itself. If only some claims are wanted ``in_full``, the rest are tried briefly.
    """

    def work(task: Task) -> Trial:
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = scratch  # or it leaves a folder where the user works
        with redirect_stdout(sys.stderr):  # what a user's checks print is no part of the results
            claim = load().claim(task[0])
            workers.allow(seconds)
            return attempt(
                claim, twin=task[1], digits=digits, briefly=in_full is not None and claim.id not in in_full
            )

    def run(tasks: Sequence[Task]) -> list[Trial]:
        outcomes = workers.each(work, tasks, None, jobs=jobs, advance=advance)
        return [
            _spoilt(outcome, seconds) if isinstance(outcome, Exception) else outcome for outcome in outcomes
        ]

    with tempfile.TemporaryDirectory() as scratch:
        return _with_supports(load(), ids, run, ahead=_likely_supports(load(), ids))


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


def _with_supports(
    book: Book, ids: Sequence[str], run: Callable[[Sequence[Task]], list[Trial]], ahead: Sequence[str] = ()
) -> Trials:
    """Those ``ahead`` are tried at once, in case they are needed, so that no core waits for a proof."""
    done: Trials = {}
    trials: Trials = {}
    while tasks := [task for task in tasks_of(book, book.needed_by(ids)) if task not in trials]:
        if new := [task for task in dict.fromkeys([*tasks, *tasks_of(book, ahead)]) if task not in done]:
            done |= zip(new, run(new), strict=True)
        trials |= {task: done[task] for task in tasks}
        used = {id for (_, twin), trial in trials.items() if not twin for id, _ in trial.derivation.uses}
        ids = [id for id in sorted(used) if book.has(id)]
    return trials


def _likely_supports(book: Book, ids: Sequence[str]) -> list[str]:
    """The claims that these scripts name, themselves or through functions and claims that they name."""
    found: list[object] = [book.claim(id) for id in ids]
    for each in found:  # which grows as it is read
        if isinstance(each, Claim):
            named: list[object] = [each.script] if isinstance(each.script, FunctionType) else []
        else:
            assert isinstance(each, FunctionType)
            named = [each.__globals__.get(name) for name in _names(each.__code__)]
            named = [
                x
                for x in named
                if isinstance(x, Claim) or getattr(x, "__globals__", None) is each.__globals__
            ]
        found += [x for x in dict.fromkeys(named) if x not in found and isinstance(x, Claim | FunctionType)]
    return [x.id for x in found if isinstance(x, Claim) and x.is_to_hold and book.has(x.id)]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
