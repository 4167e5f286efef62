"""The guard itself: an implementation against a target."""

from collections.abc import Callable, Sequence
from numbers import Real

from symbolic.errors import InputError
from verify.guard.answers import Answers
from verify.guard.cases import Case
from verify.guard.catalogue import Target, suite
from verify.guard.comparison import Comparison, compare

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
