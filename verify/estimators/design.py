"""Covariates, factors, groups and order, as the numbers that the models use."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from symbolic.errors import InputError
from verify.estimators.inputs import Array, Rows, floats

Columns = Mapping[str, ArrayLike] | ArrayLike  # named columns, a data frame, a matrix, or a single column

MOST_COEFFICIENTS = 1000
_MOST_ENTRIES = 50_000_000  # rows times coefficients
_COLLINEAR = 1e-6  # a column is collinear if the others leave less than this share of its length


@dataclass(frozen=True)
class Categories:
    name: str
    levels: list[str]  # sorted, with runs of digits read as numbers
    codes: Array

    @classmethod
    def read(cls, rows: Rows, values: ArrayLike, name: str) -> "Categories":
        labels = np.array([_label(value) for value in rows.shaped(_objects(values), name)])
        rows.refuse(labels == "", name, lambda _: "is missing")
        levels, codes = np.unique(labels, return_inverse=True)
        order = sorted(range(len(levels)), key=lambda i: re.sub(r"\d+", lambda m: m[0].zfill(20), levels[i]))
        return cls(name, levels[order].tolist(), np.argsort(order)[codes])

    def describe(self, code: int) -> str:
        return f"level {self.levels[code]!r} of {self.name}"


def _objects(values: Any) -> Array:
    """An array of any values, with None for a masked entry."""
    array = np.asarray(values, dtype=object)
    if hasattr(values, "mask") and np.ma.isMaskedArray(values):
        return np.where(np.ma.getmaskarray(values), np.array(None), array)
    return array


def _label(value: Any) -> str:
    text = "" if value is None else str(value).strip()
    if isinstance(value, str):
        return unicodedata.normalize("NFKC", text)
    return "" if text in ("nan", "<NA>", "NaT") else text.removesuffix(".0")


def _named(columns: Any, kind: str, size: int) -> dict[str, Any]:
    """Columns by the names that messages give them."""
    if columns is None:
        return {}
    if hasattr(columns, "keys") and getattr(columns, "ndim", 2) == 2:
        return {str(name): columns[name] for name in columns}
    array = _objects(columns)
    if array.ndim == 1 and len(array) == size:
        return {str(getattr(columns, "name", None) or kind): array}
    if array.ndim != 2 or size not in array.shape:
        raise InputError(
            f"{kind}s must be named columns, or an array with {size} rows, not of shape {array.shape}"
        )
    return {f"{kind}{i}": column for i, column in enumerate(array.T if len(array) == size else array, 1)}


def _is_date(value: Any) -> bool:
    try:
        np.array([value], dtype=object).astype("datetime64[us]")
    except (TypeError, ValueError):
        return False
    return True


def _ranks(rows: Rows, values: ArrayLike, series: Array) -> Array:
    """The ranks of numbers or dates. Two rows of one series may not tie."""
    array = rows.shaped(np.asarray(values), "ordered")
    rows.refuse(
        np.equal(rows.shaped(_objects(values), "ordered"), np.array(None)), "ordered", lambda _: "is missing"
    )
    try:
        places = floats(array, "ordered")
    except InputError:
        try:
            dates = array.astype("datetime64[us]")
        except (TypeError, ValueError):
            demand = "is {!r}, but the order must be numbers, or dates written like 2024-12-31"
            rows.refuse(
                ~np.array(list(map(_is_date, array))), "ordered", lambda i: demand.format(str(array[i])[:40])
            )
            rows.finish()
            raise InputError("ordered must be numbers or dates, all of one kind") from None
        places = np.where(np.isnat(dates), np.nan, dates.astype(float))
    ranks = np.unique(rows.column(places, "ordered", needed=True), return_inverse=True)[1]
    first, which = np.unique(series * rows.size + ranks, return_index=True, return_inverse=True)[1:]
    earlier = first[which]
    demand = "is the same as in row {}, but each row needs a place of its own in the order"
    rows.refuse(earlier < np.arange(rows.size), "ordered", lambda i: demand.format(earlier[i] + 1))
    return ranks


class Design:
    """The mean of theta is ``matrix`` times the coefficients, plus a level for each value of ``by``.

    The matrix has an intercept unless the centre is fixed or there are such levels. Its covariates are
    standardised; ``original`` takes its coefficients to those of the columns as they were given.
    """

    def __init__(
        self,
        rows: Rows,
        covariates: Columns | None,
        factors: Columns | None,
        ordered: ArrayLike | None,
        intercept: bool = True,
        by: Categories | None = None,
    ) -> None:
        numbers = {
            name: rows.column(values, f"covariate {name!r}", needed=True)
            for name, values in _named(covariates, "covariate", rows.size).items()
        }
        self.factors = {
            name: Categories.read(rows, values, f"factor {name!r}")
            for name, values in _named(factors, "factor", rows.size).items()
        }
        self.by, self.covariates = by, numbers
        series = np.zeros(rows.size, int) if by is None else by.codes
        self.ranks = None if ordered is None else _ranks(rows, ordered, series)
        rows.finish()

        self.names = ["intercept"] * intercept + list(numbers)
        self.names += [
            f"{name}={level}" for name, factor in self.factors.items() for level in factor.levels[1:]
        ]
        if len(set(self.names)) < len(self.names):
            raise InputError(
                f"two coefficients would be named {max(self.names, key=self.names.count)!r}; rename a column"
            )
        if len(self.names) > MOST_COEFFICIENTS or len(self.names) * rows.size > _MOST_ENTRIES:
            raise InputError(
                f"the covariates and factors make {len(self.names):,} coefficients; the limit is "
                f"{min(MOST_COEFFICIENTS, _MOST_ENTRIES // rows.size):,} for {rows.size:,} rows"
            )
        columns, self.original = [np.ones(rows.size)] * intercept, np.eye(len(self.names))
        for values in numbers.values():
            middle, unit = values.min() / 2 + values.max() / 2, values.max() / 2 - values.min() / 2 or 1
            scaled = (values - middle) / unit
            spread = scaled.std() or 1
            self.original[len(columns), len(columns)] = 1 / unit / spread
            if intercept:
                self.original[0, len(columns)] = -(middle / unit + scaled.mean()) / spread
            columns.append((scaled - scaled.mean()) / spread)
        for factor in self.factors.values():
            columns += [factor.codes == code for code in range(1, len(factor.levels))]
        self.matrix = np.array(columns, dtype=float).reshape(-1, rows.size).T

    @property
    def has_terms(self) -> bool:
        return bool(self.covariates or self.factors)

    @property
    def exchangeable(self) -> bool:
        return not self.has_terms and self.ranks is None and self.by is None

    def require_identified(self, used: Array, open_side: Array | None = None) -> None:
        """Refuse, by name, what the rows ``used`` do not determine. ``open_side`` is as for a likelihood."""
        if not self.has_terms:
            return
        side = np.zeros(used.sum()) if open_side is None else open_side
        for factor in self.factors.values():
            rows, low, high = (
                np.bincount(factor.codes[used], w, len(factor.levels)) for w in (None, side < 0, side > 0)
            )
            for bad, fault in (
                (rows == 0, "no data"),
                (low == rows, "only zero counts"),
                (high == rows, "no failures"),
            ):
                if bad.any():
                    listed = _listed([factor.describe(int(code)) for code in np.flatnonzero(bad)])
                    raise InputError(
                        f"there is no proper posterior, since {listed} {'has' if bad.sum() == 1 else 'have'} "
                        f"{fault}; merge such a level with another, or leave it out"
                    )
        matrix = self._within(used, np.ones(len(side), bool))
        if (null := _null_space(matrix)).size:
            terms = self._involved(null[:, 0])
            if len(terms) == 1:
                where = f" within each value of {self.by.name}" if self.by and len(self.by.levels) > 1 else ""
                raise InputError(
                    f"{terms[0]} is constant{where}, so it is collinear with the intercept; leave it out"
                )
            raise InputError(f"{_listed(terms)} are collinear; leave one out")
        matrix = self._within(used, side == 0)
        if side.any() and (null := _null_space(matrix[side == 0])).size:
            from scipy.optimize import linprog

            # The posterior is improper if some direction raises every likelihood that it changes.
            gains = (side[:, None] * matrix @ null)[side != 0]
            best = linprog(-gains.sum(axis=0), -gains, np.zeros(len(gains)), bounds=(-1, 1))
            if best.success and best.fun < -1e-6:
                raise InputError(
                    f"there is no proper posterior, since {_listed(self._involved(null @ best.x))} can "
                    "separate the rows with only one outcome from the rest; leave out a term, or merge levels"
                )

    def _within(self, used: Array, anchors: Array) -> Array:
        """The rows used, each less the mean of the ``anchors`` in its group if the groups have levels."""
        matrix = self.matrix[used]
        if self.by is None:
            return matrix
        codes, sums = self.by.codes[used], np.zeros((len(self.by.levels), matrix.shape[1]))
        np.add.at(sums, codes[anchors], matrix[anchors])
        return matrix - sums[codes] / np.bincount(codes, anchors)[codes, None]

    def _involved(self, direction: Array) -> list[str]:
        large = abs(direction) > 1e-4 * abs(direction).max()
        names = [name for name, counts in zip(self.names, large, strict=True) if counts]
        return [repr(name) for name in names if name != "intercept"]


def _null_space(matrix: Array) -> Array:
    values, vectors = np.linalg.eigh(matrix.T @ matrix)
    return vectors[:, values <= _COLLINEAR**2 * max(len(matrix), 1)]


def _listed(names: Sequence[str], most: int = 8) -> str:
    names = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
