"""One question at many n, on every core or on a cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, as_completed
from contextlib import ExitStack, contextmanager

from pebble import ProcessExpired, ProcessPool

from symbolic.errors import InputError
from verify.certify.outcome import Verdict
from verify.certify.verdicts import GRACE, PROCESSES, Question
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
    futures: dict[Future, int] = {}
    verdicts: dict[int, Verdict] = {}
    with ExitStack() as stack:
        if executor is None:
            cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
            pool = ProcessPool(max(min(cores or 1, len(ns)), 1), context=PROCESSES)
            stack.callback(pool.join)
            stack.callback(pool.stop)
            limit = question.timeout and question.timeout + GRACE
        else:
            stack.callback(lambda: [future.cancel() for future in futures])
        for n in dict.fromkeys(ns):
            # The pool kills a worker that overruns. Another executor cannot, so there the task does it.
            future = (
                executor.submit(question.answer, n)
                if executor
                else pool.schedule(question.answer_here, [n], timeout=limit)
            )
            futures[future] = n
        for future in as_completed(futures):
            n = futures[future]
            try:
                verdicts[n] = future.result()
            except TimeoutError:
                verdicts[n] = question.out_of_time(n)
            except ProcessExpired as error:
                verdicts[n] = question.undecided(n, "crashed", f"The computation died: {error}.", ())
            except InputError as error:
                raise InputError(f"at n = {n}: {error}") from None
            advance()
    return [verdicts[n] for n in ns]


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
