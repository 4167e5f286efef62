"""Checks on the numbers that the estimators are given."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from symbolic.errors import InputError
from verify.tables.table import MOST_ROWS

Array = NDArray[Any]  # doubles, unless it is an index or a mask

LARGEST_COUNT = 1e13  # beyond it, rounding of a logit or a log is visible beside its posterior sd
RANGE = 1e30  # the largest ratio between two groups' scales
_MOST_LISTED = 20  # faults in one message


class Fault(NamedTuple):
    """What is wrong with the argument ``name`` in one row."""

    row: int  # counted from 0
    name: str
    text: str


class RowError(InputError):
    """Some rows are at fault. The parts are kept so that a caller can name them as its own file does."""

    def __init__(self, faults: list[Fault], count: int) -> None:
        super().__init__(faults, count)
        self.faults, self.count = faults, count  # the first few, and how many there are

    def describe(self, word: Callable[[Fault], str]) -> str:
        listed = "; ".join(dict.fromkeys(map(word, self.faults)))
        more = self.count - len(self.faults)
        return listed + (f"; and {more:,} more" if more else "")

    def __str__(self) -> str:
        return self.describe(lambda fault: f"row {fault.row + 1}: {fault.name} {fault.text}")


def floats(values: ArrayLike, name: str) -> Array:
    """``values`` as doubles, of any shape. A masked entry becomes nan."""
    try:
        # NumPy would drop an imaginary part, and turn a missing date or duration into -9e18.
        if (dtype := np.asarray(values).dtype).kind in "cmM":
            raise TypeError(f"not {dtype}")
        if hasattr(values, "mask") and np.ma.isMaskedArray(values):
            return np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be real numbers: {error}") from None


class Rows:
    """Reads a table's columns, and collects the faults of all its rows. nan stands for a missing value."""

    def __init__(self) -> None:
        self.size = 0  # set by the first column
        self._faults: list[Fault] = []
        self._faulty: dict[str, Array] = {}

    def require(self, holds: ArrayLike, values: Array, name: str, demand: str) -> None:
        """Note each row in which ``holds`` is false, unless its value is missing or already at fault."""
        self.refuse(
            ~(np.asarray(holds) | np.isnan(values)), name, lambda i: f"is {values[i]:.15g}, but {demand}"
        )

    def refuse(self, rows: Array, name: str, text: Callable[[int], str]) -> None:
        if rows.any():
            known = self._faulty.setdefault(name, np.zeros(self.size, bool))
            self._faults += [
                Fault(int(i), name, text(i)) for i in np.flatnonzero(rows & ~known)[:_MOST_LISTED]
            ]
            known |= rows

    def finish(self) -> None:
        """Raise every fault noted so far."""
        if self._faults:
            count = sum(int(rows.sum()) for rows in self._faulty.values())
            raise RowError(sorted(self._faults)[:_MOST_LISTED], count)

    def shaped(self, array: Array, name: str) -> Array:
        """One entry a row. After the first column, a single entry serves for all."""
        if array.ndim == 0 and self.size:
            array = np.full(self.size, array)
        if array.ndim != 1 or not array.size:
            raise InputError(f"{name} must be a sequence with one number a group, not of shape {array.shape}")
        if self.size not in (0, array.size):
            raise InputError(f"{name} has {array.size} values for {self.size} groups")
        if array.size > MOST_ROWS:
            raise InputError(f"{name} has {array.size:,} values; the limit is {MOST_ROWS:,}")
        self.size = array.size
        return array.copy()  # a result must not change when the caller's array does

    def column(self, values: ArrayLike, name: str, needed: bool = False) -> Array:
        """Finite numbers, or missing ones unless every row is ``needed``."""
        array = self.shaped(floats(values, name), name)
        self.require(np.isfinite(array), array, name, "must be a finite number")
        self.refuse(np.isnan(array) & needed, name, lambda _: "is missing")
        return np.where(np.isfinite(array), array, np.nan)

    def counts(self, values: ArrayLike, name: str, needed: bool = False) -> Array:
        array = self.column(values, name, needed)
        self.require(array >= 0, array, name, "must not be negative")
        whole = np.round(array)  # a count made as 0.07 * 100 is off in its last bit
        self.require(abs(array - whole) <= 5e-15 * whole, array, name, "must be a whole number")
        self.require(whole <= LARGEST_COUNT, array, name, f"the limit is {LARGEST_COUNT:g}")
        return np.where(whole >= 0, whole, np.nan)

    def weights(self, values: ArrayLike | None) -> Array:
        """How many groups each row stands for."""
        return np.ones(self.size) if values is None else self.counts(values, "weights", needed=True)

    def scales(self, values: ArrayLike, name: str) -> Array:
        """Exposures or variances: 0, or of a size that can be computed with."""
        array = self.column(values, name)
        self.require(array >= 0, array, name, "must not be negative")
        usable = (array >= 1e-200) & (array <= 1e200)
        self.require(usable | (array == 0), array, name, "must be between 1e-200 and 1e200")
        self.require_range(np.where(usable, array, np.nan), name)
        return array

    def require_range(self, values: Array, name: str, ratio: float = RANGE) -> None:
        least = np.min(values, initial=np.inf, where=values > 0)
        self.require(values / ratio <= least, values, name, f"must be within {ratio:g} times the smallest")


def number(value: float | str, name: str, low: float = -np.inf, high: float = np.inf) -> float:
    """A single finite number in [low, high]."""
    array = floats(value, name)
    if array.ndim or not np.isfinite(array):
        raise InputError(f"{name} must be one finite number, not {value!r}")
    if not low <= array <= high:
        raise InputError(f"{name} must be between {low:g} and {high:g}, not {array:g}")
    return float(array)


def distinct(first: Array, second: Array, weights: Array) -> tuple[Array, Array, Array, Array]:
    """Which distinct pair each row is, and for each of those pairs its total weight and its two parts."""
    pairs, rows = np.unique(first + 1j * second, return_inverse=True)
    return rows, np.bincount(rows, weights), pairs.real.copy(), pairs.imag.copy()
