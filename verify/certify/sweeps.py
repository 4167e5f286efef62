"""One question at many n, on every core or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from functools import partial

from symbolic.errors import InputError
from verify import workers
from verify.certify.outcome import Verdict
from verify.certify.verdicts import Question
from verify.models import inputs


def sweep(
    question: Question,
    ns: Iterable[int],
    *,
    executor: Executor | None = None,
    advance: Callable[[], None] = lambda: None,
) -> list[Verdict]:
    """The verdict at each n, in order. ``advance`` is called as each one arrives.

    By default there is one process a core. Any ``concurrent.futures`` executor can take their place,
    and is left running.

    >>> [each.verdict for each in sweep(Question("minimax", "bayes(1)"), range(5, 8))]
    ['fails', 'holds', 'holds']
    """
    ns = [inputs.whole("n", n, inputs.MAX_N) for n in ns]
    distinct = list(dict.fromkeys(ns))
    if executor is None:
        found = workers.each(partial(_at, question.answer_here), distinct, question.timeout, advance=advance)
    else:  # which cannot kill a task that overruns, so there each task starts a worker of its own
        futures = [executor.submit(_at, question.answer, n) for n in distinct]
        try:
            for future in as_completed(futures):
                future.result()
                advance()
        finally:
            for future in futures:
                future.cancel()
        found = [future.result() for future in futures]
    verdicts = {
        n: each if isinstance(each, Verdict) else question.stopped(n, each)
        for n, each in zip(distinct, found, strict=True)
    }
    return [verdicts[n] for n in ns]


def _at(answer: Callable[[int], Verdict], n: int) -> Verdict:
    try:
        return answer(n)
    except InputError as error:
        raise InputError(f"at n = {n}: {error}") from None


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor on the Dask scheduler at ``address``. Its workers need ebverify installed."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install ebverify[dask]") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)
