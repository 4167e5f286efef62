"""For which n, and under which conditions, a claim is made."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from symbolic.errors import InputError
from verify.models import inputs

MOST_CONDITIONS = 32


class Sizes(NamedTuple):
    """The whole numbers from ``low`` to ``high``, which is None if they have no end."""

    low: int
    high: int | None

    @staticmethod
    def of(given: "int | str | range | Sizes") -> "Sizes":
        """
        >>> Sizes.of("3.."), Sizes.of(range(3, 6)), str(Sizes.of("7"))
        (Sizes(low=3, high=None), Sizes(low=3, high=5), 'n = 7')
        """
        if isinstance(given, Sizes):
            return given
        if isinstance(given, range) and given.step == 1:
            given = f"{given.start}..{given.stop - 1}"
        if not isinstance(given, str):
            return Sizes(size := inputs.whole("n", given, inputs.MAX_N), size)
        match = re.fullmatch(r"\s*(\d{1,9})\s*(\.\.\s*(\d{1,9})?\s*)?", given, re.ASCII)
        if not match or (match[3] and int(match[3]) < int(match[1])):
            raise InputError(
                f"--n must be a whole number or a rising range such as 3..50 or 3.., not {given!r}"
            )
        low = inputs.whole("n", int(match[1]), inputs.MAX_N)
        return Sizes(low, int(match[3]) if match[3] else None if match[2] else low)

    @property
    def is_one(self) -> bool:
        return self.low == self.high

    @property
    def label(self) -> int | str:
        """As ``--n`` takes it."""
        return self.low if self.is_one else f"{self.low}..{self.high or ''}"

    def __str__(self) -> str:
        if self.high is None:
            return f"every n >= {self.low}"
        return f"n = {self.low}" if self.is_one else f"every n from {self.low} to {self.high}"


def texts(given: str | Iterable[str]) -> tuple[str, ...]:
    found = (given,) if isinstance(given, str) else tuple(given)
    if not all(isinstance(each, str) for each in found):
        raise InputError("each given condition must be text, such as '0 <= c <= 2*(n-2)'")
    if len(found) > MOST_CONDITIONS:
        raise InputError(f"there are {len(found)} conditions; the limit is {MOST_CONDITIONS}")
    return found
