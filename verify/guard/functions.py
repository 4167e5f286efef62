"""Asking a Python function for its answers.

It runs in a forked process: a lambda or a closure needs no pickling there, and a hang or a crash in
compiled code cannot take the caller with it.
"""

import os
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from symbolic.errors import InputError
from verify import workers
from verify.guard.answers import Answers, Tail, patience, require_posix, waited
from verify.guard.cases import Case, Values

_REPEATED = 5

Loader = Callable[[], Callable[..., Any]]
"""Gives the function. It is called in the child, since importing a file can go wrong in all the same ways."""


def from_file(location: str) -> Loader:
    """The loader of ``FILE:FUNCTION``."""
    file, _, name = location.rpartition(":")
    if not file or not name:
        raise InputError(f"--python takes FILE:FUNCTION, such as mine.py:shrink, not {location!r}")
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(f"there is no file {file}")

    def load() -> Callable[..., Any]:
        sys.dont_write_bytecode = True  # a cache would hide an edit made within the same second
        sys.argv[:] = [file]
        sys.path[:0] = [str(path.resolve().parent), os.getcwd()]
        loader = SourceFileLoader(f"_guarded_{path.stem}", str(path))
        spec = spec_from_loader(loader.name, loader)
        assert spec is not None
        module = sys.modules[loader.name] = module_from_spec(spec)
        try:
            loader.exec_module(module)
        except BaseException as error:
            raise InputError(f"importing {file} {_raised(error)}") from None
        try:
            function = attrgetter(name)(module)
        except AttributeError:
            raise InputError(f"{file} defines no function {name}") from None
        if not callable(function):
            raise InputError(f"{name} in {file} is not a function")
        return function

    return load


def ask_function(load: Loader, cases: Sequence[Case], timeout: float | None) -> Answers:
    """Call the function on each case, and stop at the first that hangs or ends the process.

    The first few are asked again at the end, which shows up a spoilt cache or other state.
    """
    require_posix()
    asked = [*cases, *cases[:_REPEATED]]

    def serve() -> None:
        """Tell each answer, with the time allowed for the next."""
        function, times, answer = load(), list[float](), None
        for case in asked:
            # The first call may import or compile, so it sets the pace only until there is another.
            limit = patience(timeout, max(times[1:] or times, default=None))
            workers.tell((answer, limit))
            workers.allow(limit)
            began = time.monotonic()
            answer = _answer(function, case)
            times.append(time.monotonic() - began)
        workers.tell((answer, 0))

    told: list[tuple[Any, float]] = [(None, patience(timeout, None))]
    printed, trouble = Tail(), ""
    try:
        workers.run(serve, told[0][1], listen=told.append, printed=printed)
    except workers.OutOfTime:
        trouble = f"timed out: it gave no answer {waited(told[-1][1], timeout)}"
    except workers.Died as death:
        trouble = f"crashed: its process {death}"
    if len(told) == 1:
        return Answers(fault=f"importing the file {trouble}", printed=str(printed))
    found, fault = [answer for answer, _ in told[2:]], ""
    if len(found) < len(asked):
        fault = f"at {asked[len(found)]} the function {trouble}"
        found.append(trouble)
    return Answers(found[: len(cases)], fault, str(printed), again=found[len(cases) :])


def _answer(function: Callable[..., Any], case: Case) -> Values | str:
    try:
        result = function(*(np.array(v) if isinstance(v, tuple) else v for v in case.inputs.values()))
    except BaseException as error:
        return _raised(error)
    wanted = (len(case.digits),) if case.is_vector else ()
    expected = f"{wanted[0]} numbers" if wanted else "one number"
    try:
        array = np.asarray(result, dtype=object)
        if array.shape and array.shape != wanted:
            return f"returned the wrong shape, {array.shape}, in place of {expected}"
        # float() would accept these, though none is a real number.
        if not any(isinstance(v, str | bytes | bool | np.bool_ | np.complexfloating) for v in array.flat):
            values = tuple(float(v) for v in array.flat)
            return (
                values
                if array.shape == wanted
                else f"returned the wrong shape: one number in place of {expected}"
            )
    except (TypeError, ValueError, OverflowError):
        pass
    return f"returned {reprlib.repr(result)} in place of {expected}"


def _raised(error: BaseException) -> str:
    """The exception, and the innermost line of the file in which the user's code was entered."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__)[1:] if not f.filename.startswith("<frozen")
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return " ".join(f"raised {type(error).__name__}: {error}".split())[:300].removesuffix(":") + where
