"""The exception that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The caller's input is at fault. The message is one line that names the cause."""


class BeyondLimits(InputError):
    """The input makes sense, but is past a stated limit of size."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among ``known``, with the nearest that are.

    >>> unknown("target", "posterior-maen", ["posterior-mean", "nested"])
    InputError("unknown target 'posterior-maen'; nearest: posterior-mean")
    """
    known = list(known)
    nearest = get_close_matches(name, known) or get_close_matches(name, known, cutoff=0)
    return InputError(f"unknown {kind} {name!r}; nearest: {', '.join(nearest)}")
