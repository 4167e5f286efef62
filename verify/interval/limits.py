"""How a computation gives up honestly: for want of a method, or of time."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TypeVar

from verify import workers
from verify.workers import OutOfTime as OutOfTime

Result = TypeVar("Result")

_deadline: ContextVar[float] = ContextVar("deadline", default=inf)
# One lock for each process: a forked child must not inherit one that another thread holds.
_locks: dict[int, threading.RLock] = {}


class Unresolved(ArithmeticError):
    """The methods here could not settle the question. The message says which step failed."""


@contextmanager
def working(seconds: float | None = None) -> Iterator[None]:
    """Take Arb, whose precision is shared by all threads, for at most ``seconds``.

    The work stops at its next ``check_time``. Only ``workers.run`` can stop what never gets there.
    """
    with _locks.setdefault(os.getpid(), threading.RLock()):
        token = _deadline.set(min(_deadline.get(), inf if seconds is None else time.monotonic() + seconds))
        try:
            yield
        finally:
            _deadline.reset(token)


def in_time(work: Callable[[], Result], seconds: float | None) -> Result:
    """The result of ``work``, or ``Unresolved`` if it takes longer than ``seconds``."""

    def holding_arb() -> Result:
        with working(seconds):
            return work()

    if seconds is None:
        return holding_arb()
    try:
        return workers.run(holding_arb, seconds)
    except OutOfTime:
        raise Unresolved(f"the {seconds:g} s allowed ran out") from None
    except workers.Died as error:
        raise Unresolved(f"the computation died: its process {error}") from None


def check_time() -> None:
    if time.monotonic() > _deadline.get():
        raise OutOfTime
