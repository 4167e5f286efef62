"""The guard itself: an implementation against a target."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import Any

from symbolic.errors import InputError
from verify.guard.answers import Answers
from verify.guard.cases import Case
from verify.guard.catalogue import RTOL, Target, find, suite
from verify.guard.comparison import Comparison, compare
from verify.guard.functions import ask_function
from verify.guard.wording import as_text, notes

_LARGEST = 1e6  # of rtol and of the timeout; past it either one checks nothing


def guard(
    ask: Callable[[Sequence[Case], float | None], Answers], target: Target, rtol: float, timeout: float | None
) -> Comparison:
    """Compare the answers that ``ask`` gets, given the cases and the timeout, with the certified values."""
    for name, value in (("rtol", rtol), ("timeout", 1 if timeout is None else timeout)):
        if not isinstance(value, Real) or not 0 < value <= _LARGEST:
            raise InputError(f"{name} must be a number above 0 and at most {_LARGEST:g}, not {value!r}")
    found = suite(target)
    return compare(target, found, ask(found.cases, timeout and float(timeout)), float(rtol))


def assert_matches(
    function: Callable[..., Any],
    target: str,
    rtol: float = RTOL,
    *,
    timeout: float | None = None,
    se: bool = False,
) -> None:
    """Raise AssertionError, with a report, unless ``function`` gives the certified values of ``target``.

    ``ebverify guard --help`` lists the targets and their signatures; a rule is a target too. With ``se``, an
    estimator on x[] gets a standard error as its last argument. The function runs in a forked process, so
    its side effects stay there. A call that takes more than ``timeout`` seconds is a hang; by default the
    limit is scaled to the function's own speed.

    >>> assert_matches(lambda x: (1 - (len(x) - 2) / (x @ x)) * x, "james-stein")
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if not callable(function):
        raise InputError(f"the first argument must be a function, not {function!r}")
    comparison = guard(partial(ask_function, lambda: function), find(target, se=se), rtol, timeout)
    if not comparison.matches:
        raise AssertionError(as_text(comparison))
    if comparison.printed:
        warnings.warn(f"the function matches {target}, but {notes(comparison)[0]}", stacklevel=2)
