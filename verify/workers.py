"""Work done in other processes, where it can be stopped: the one place that starts, times and ends them.

SymPy and compiled code never look at the clock, so the only sure time limit is to kill their process.
On Linux a worker is a fork, which costs milliseconds. Elsewhere it is a new interpreter, to which the work
is pickled by value. Either way the work may be a closure, start-up is not timed, and no worker outlives
the call that started it.
"""

import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from math import inf
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, TypeVar

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
GRACE = 0.3
"""Seconds past its limit at which work is killed, so that work which watches the clock can stop itself."""
_START_UP = 120.0
_TICK = 0.1  # seconds between looks at whether a worker lives, since a child of its own may hold its pipe
_LONGEST = 1e8  # seconds; timers overflow beyond this
_POSIX = os.name == "posix"

Task = TypeVar("Task")
Result = TypeVar("Result")

_parent: Connection | None = None  # set in a worker
_starting = threading.Lock()


class OutOfTime(Exception):
    """The time allowed has passed."""


class Died(Exception):
    """A worker's process ended without an answer. The message completes "its process ..."."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return ending(self.status)


def run(
    work: Callable[[], Result],
    seconds: float | None = None,
    *,
    listen: Callable[[Any], object] = lambda message: None,
    printed: Callable[[bytes], object] | None = None,
) -> Result:
    """What ``work()`` returns or raises in a process of its own; or else ``OutOfTime`` or ``Died`` is raised.

    ``listen`` gets each message that the work sends with ``tell``. ``printed`` is for foreign code, and
    needs POSIX: it gets all that the work writes to stdout and stderr, and every process that the work
    starts is ended with it.

    >>> run(lambda: 6 * 7, seconds=60)
    42
    """
    method = "fork" if printed else START_METHOD  # a foreign function may hold what cannot be pickled
    (outcome,) = _manage(_Job(lambda _: work(), [None], seconds, None, method), 1, listen, printed, None)
    if isinstance(outcome, OutOfTime | Died):
        raise outcome
    return outcome


def each(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    seconds: float | None = None,
    *,
    jobs: int | None = None,
    prepare: Callable[[], object] | None = None,
    advance: Callable[[], object] | None = None,
    listen: Callable[[Any], object] = lambda message: None,
) -> list[Result | OutOfTime | Died]:
    """The result of each task, in order, from ``jobs`` workers: by default, one a core.

    A task that overruns or kills its worker spoils only itself, while one that raises stops them all.
    Each worker calls ``prepare`` before its clock starts. ``advance`` is called here as each task ends,
    and ``listen`` with each message that the work sends with ``tell``.

    >>> each(abs, [-1, 2, -3], jobs=2)
    [1, 2, 3]
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    job = _Job(work, tasks, seconds, prepare, START_METHOD)
    return _manage(job, jobs or cores or 1, listen, None, advance)


def tell(message: object) -> None:
    """From a worker, send ``message`` to the caller's ``listen``. It arrives even if the work is killed."""
    if _parent:
        _parent.send(("told", message))


def allow(seconds: float | None) -> None:
    """From a worker, restart its clock with this limit."""
    if _parent:
        _parent.send(("allowed", inf if seconds is None else seconds))
        if _POSIX:  # ends compiled code that is stuck after the parent has been killed outright
            signal.alarm(int(min(2 * (seconds or inf) + 5, _LONGEST)))


def ending(status: int) -> str:
    """
    >>> ending(3), ending(-9)[:22]
    ('exited with status 3', 'was killed by signal 9')
    """
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


@dataclass(frozen=True)
class _Job:
    work: Callable[[Any], Any]
    tasks: Sequence[Any]
    seconds: float | None
    prepare: Callable[[], object] | None
    method: str


class _Worker:
    """The parent's side of one process."""

    def __init__(self, job: _Job, printed: Callable[[bytes], object] | None) -> None:
        context: Any = multiprocessing.get_context(job.method)
        self.pipe, self.far_end = context.Pipe()
        self.printed, self.task, self.deadline = printed, 0, inf
        self.output: int | None
        self.output_end: int | None
        self.output, self.output_end = os.pipe() if printed else (None, None)
        sent: _Job | bytes = job
        if job.method != "fork":
            import cloudpickle

            sent = cloudpickle.dumps(job)
        self.process = context.Process(target=_serve, args=(sent, self.far_end, self.output_end))
        self.method = job.method

    def start(self) -> None:
        with _starting, ExitStack() as undo:
            # A Dask worker is marked as a daemon, which forbids children in case it orphans them.
            multiprocessing.current_process().daemon = False
            if self.method != "fork":  # or the new interpreter would run the user's script again
                undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
                sys.modules["__main__"] = ModuleType("__main__")
            if _POSIX:  # the child inherits the mask, and lifts it once it has its own handlers
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            self.process.start()
        self.far_end.close()

    def assign(self, task: int) -> None:
        self.task, self.deadline = task, time.monotonic() + _START_UP
        with suppress(OSError):  # if it has died, the next look finds that
            self.pipe.send(task)

    def look(self, listen: Callable[[Any], object]) -> list[Any]:
        """The outcome of its task as a list of one, or an empty list if it is still at work."""
        alive = self.process.is_alive()
        self.copy_output()
        for kind, content in self.messages():
            if kind == "returned":
                return [content]
            if kind == "raised":
                raise content[0] from RuntimeError(f"in the worker:\n{content[1]}")
            if kind == "allowed":
                self.deadline = time.monotonic() + content + GRACE
            else:
                listen(content)
                if alive and time.monotonic() > self.deadline:
                    break
        if not alive:
            return [Died(self.process.exitcode)]
        return [OutOfTime()] if time.monotonic() > self.deadline else []

    def messages(self) -> Iterator[tuple[str, Any]]:
        try:
            while self.pipe.poll():
                yield self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(_TICK)

    def copy_output(self) -> None:
        if self.printed and self.output is not None and wait([self.output], 0):
            self.printed(os.read(self.output, 1 << 20))

    def stop(self) -> None:
        if self.process.pid is not None:
            self.process.kill()
            if self.printed:
                with suppress(ProcessLookupError, PermissionError):  # macOS: the second, for zombies
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()
        self.copy_output()
        self.pipe.close()
        ends, self.output, self.output_end = (self.output, self.output_end), None, None
        for end in ends:
            if end is not None:
                os.close(end)


def _manage(
    job: _Job,
    jobs: int,
    listen: Callable[[Any], object],
    printed: Callable[[bytes], object] | None,
    advance: Callable[[], object] | None,
) -> list[Any]:
    outcomes: list[Any] = [None] * len(job.tasks)
    waiting = list(reversed(range(len(job.tasks))))
    with _crew() as busy:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                busy.append(_Worker(job, printed))
                busy[-1].start()
                busy[-1].assign(waiting.pop())
            wait([end for w in busy for end in (w.pipe, w.output) if end is not None], _TICK)
            for worker in list(busy):
                for outcome in worker.look(listen):
                    outcomes[worker.task] = outcome
                    if waiting and not isinstance(outcome, OutOfTime | Died):
                        worker.assign(waiting.pop())
                    else:
                        worker.stop()
                        busy.remove(worker)
                    if advance:
                        advance()
    return outcomes


@contextmanager
def _crew() -> Iterator[list[_Worker]]:
    """A list of workers that are stopped however the block ends, even by a SIGTERM that ends this process."""
    crew: list[_Worker] = []

    def terminated(number: int, frame: object) -> None:
        for worker in crew:
            worker.stop()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    in_main = threading.current_thread() is threading.main_thread()
    if ours := in_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, terminated)
    try:
        yield crew
    finally:
        for worker in crew:
            worker.stop()
        if ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _serve(sent: _Job | bytes, pipe: Connection, output: int | None) -> None:
    """A worker's life. It is sent the number of each task, and is killed when no more are needed."""
    global _parent, _starting
    _parent, _starting = pipe, threading.Lock()  # a fork inherits the lock as held
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the parent too, which then stops us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if _POSIX:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT, signal.SIGTERM})
    if output is not None:
        os.setsid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for descriptor in (1, 2):
            os.dup2(output, descriptor)
        sys.stdout = sys.stderr = open(1, "w", buffering=1, errors="replace")  # noqa: SIM115
        faulthandler.disable()  # pytest's would write past the pipe
    # Proofs make millions of small objects, and hardly any cycles. What was inherited is never garbage.
    gc.freeze()
    gc.set_threshold(100_000)
    threading.Thread(target=_follow_parent, args=[output is not None], daemon=True).start()
    job = None
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            task = pipe.recv()
            try:
                if job is None:
                    job = pickle.loads(sent) if isinstance(sent, bytes) else sent
                    if job.prepare:
                        job.prepare()
                allow(job.seconds)
                result = job.work(job.tasks[task])
                allow(None)
                sys.stdout.flush()
                sys.stderr.flush()
                pipe.send(("returned", result))
            except Exception as error:
                pipe.send(("raised", (error, traceback.format_exc())))


def _follow_parent(with_group: bool) -> None:
    """End this process as soon as its parent has gone."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    if with_group:
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
