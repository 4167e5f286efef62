"""How a computation gives up honestly: for want of a method, or of time."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from verify.workers import OutOfTime as OutOfTime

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


def check_time() -> None:
    if time.monotonic() > _deadline.get():
        raise OutOfTime
