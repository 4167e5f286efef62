"""What comes back from the code under test, and how long it is waited for."""

import os
from dataclasses import dataclass, field

from symbolic.errors import InputError
from verify.guard.cases import Values

LONGEST_WAIT, SHORTEST_WAIT, SLOWDOWN = 15.0, 2.0, 100
"""An input may take SLOWDOWN times what the earlier ones took, within these seconds, before it is a hang."""
_KEPT, _LINES_SHOWN = 1000, 3  # bytes and lines, from the end of what the code printed


@dataclass
class Answers:
    """For each case in turn, its values or what went wrong. ``fault`` says why they stop short.

    ``again`` holds the answers to the first cases when they were asked a second time.
    """

    found: list[Values | str] = field(default_factory=list)
    fault: str = ""
    printed: str = ""
    again: list[Values | str] = field(default_factory=list)


class Tail:
    """Takes all that the code prints, and keeps the end."""

    def __init__(self) -> None:
        self.kept = b""

    def __call__(self, data: bytes) -> None:
        self.kept = (self.kept + data)[-_KEPT:]

    def __str__(self) -> str:
        lines = self.kept.decode(errors="replace").strip().splitlines()
        return " ".join(" ".join(lines[-_LINES_SHOWN:]).split())


def patience(timeout: float | None, usual: float | None, start_up: float = 0) -> float:
    """The seconds allowed for one input: the user's ``timeout``, or else scaled to the ``usual`` time.

    >>> patience(None, None), patience(None, 1e-5), patience(None, 0.05), patience(60, 1e-5)
    (15.0, 2.0, 5.0, 60)
    """
    if timeout is not None or usual is None:
        return timeout or LONGEST_WAIT
    return round(min(LONGEST_WAIT, 2 * start_up + max(SHORTEST_WAIT, SLOWDOWN * usual)), 1)


def waited(seconds: float, timeout: float | None) -> str:
    return f"within {seconds:g} s" + " (if it is only slow there, set a timeout)" * (timeout is None)


def require_posix() -> None:
    if not hasattr(os, "fork"):
        raise InputError(
            "the guard needs Linux, macOS or WSL; elsewhere use the table of `ebverify reference`"
        )
