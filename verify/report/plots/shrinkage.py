"""The picture of a shrunk table: each group's raw value against its estimate and interval."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from verify.estimators.inputs import Array
from verify.estimators.result import Shrunk
from verify.report.plots.canvas import figure, save

_MANY = 300  # beyond this many groups, the marks are drawn small, and as pixels even in a vector file


def plot_shrinkage(shrunk: Shrunk, parameter: str, title: str, path: Path) -> None:
    with figure(6.4, 5.2) as drawn:
        axes = drawn.subplots()
        draw_shrinkage(axes, shrunk, parameter)
        axes.set_title(f"{len(shrunk.raw):,} groups: {title}", fontsize="medium")
        save(drawn, path)


def draw_shrinkage(axes: Axes, shrunk: Shrunk, parameter: str) -> None:
    """A point off the diagonal was shrunk by its vertical distance from it."""
    raw, many = shrunk.raw, len(shrunk.raw) > _MANY
    heights = [raw, shrunk.estimate[np.isfinite(shrunk.estimate)]]
    if shrunk.lower is not None and shrunk.upper is not None:
        heights.append(shrunk.upper)
        # One broken line draws many times as fast as a collection; Agg takes it in pieces.
        bars = np.unique(np.stack([raw, shrunk.lower, shrunk.upper], axis=1), axis=0)
        for start in range(0, len(bars), 2000):
            x, low, high = bars[start : start + 2000].T
            axes.plot(
                np.repeat(x, 3),
                np.stack([low, high, np.full(len(x), np.nan)], axis=1).ravel(),
                color="#8ec4e6",
                linestyle="-",
                linewidth=0.6 if many else 1.8,
                rasterized=many,
                label=None if start else "95% posterior interval",
            )
    size = 2 if many else 5
    axes.plot(raw, shrunk.estimate, "o", color="#00456b", markersize=size, rasterized=many, label="estimate")
    _scale(axes, np.concatenate(heights), raw, logarithmic=parameter in ("rate", "variance"))
    diagonal = np.unique(np.quantile(raw, np.linspace(0, 1, 50)))
    axes.plot(diagonal, diagonal, color="0.35", linestyle="--", linewidth=1, label="no shrinkage")
    axes.set(xlabel=f"raw {parameter}", ylabel=f"shrunk {parameter}")
    axes.legend(loc="upper left")


def _scale(axes: Axes, heights: Array, raw: Array, logarithmic: bool) -> None:
    """Rates and variances that span decades get logarithmic axes, with a linear stretch if one is zero."""
    least = heights[heights > 0].min(initial=np.inf)
    if logarithmic and raw.max() > 100 * raw[raw > 0].min():
        for set_scale in (axes.set_xscale, axes.set_yscale):
            if raw.min() > 0:
                set_scale("log")
            else:
                set_scale("symlog", linthresh=10 ** np.floor(np.log10(least)))
