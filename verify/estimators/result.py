"""What the shrinking functions return."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from verify.estimators.inputs import Array

Summary = dict[str, Any]


def interval(
    estimate: float, lower: float | None = None, upper: float | None = None
) -> dict[str, float | None]:
    """One entry of a summary."""
    values = {"estimate": estimate, "lower": lower, "upper": upper}
    return {name: None if value is None else float(value) for name, value in values.items()}


def point_summary(mu: float, prediction: float) -> Callable[[], Summary]:
    """The summary of a method that has no posterior."""
    return partial(dict, mu=interval(mu), prediction=interval(prediction))


@dataclass(frozen=True, eq=False)
class Shrunk:
    """One entry a group, in the input's order and on its scale.

    ``sd`` is the posterior sd, and ``lower`` and ``upper`` bound the central posterior interval of
    probability ``level``; all three are None for a method that has no posterior. A moment that does not exist
    is ``inf``. ``raw`` is each group's estimate from its own data alone, and is nan in a row without data.
    ``remarks`` are sentences that a reader should see.

    ``residuals`` are the rows' distances from their predictions, in sds, and ``unexplained`` lists the rows
    (counted from 0) that are too far out for the normal prior. ``error`` is the estimated numerical error of
    the worst row, in posterior sds.
    """

    raw: Array
    estimate: Array
    sd: Array | None = None
    lower: Array | None = None
    upper: Array | None = None
    remarks: tuple[str, ...] = ()
    level: float = 0.95
    residuals: Array | None = None
    unexplained: tuple[int, ...] = ()
    error: float = 1e-6
    summarise: Callable[[], Summary] = field(default=dict, repr=False)

    @cached_property
    def summary(self) -> Summary:
        """``mu`` or ``coefficients`` by name, ``tau``, ``rho`` and ``prediction``, where the model has them.

        Each has an ``estimate``, ``lower`` and ``upper``. The prediction is for a new group, on the scale of
        the estimates; the others are on that of theta.
        """
        return self.summarise()
