"""The picture of a shrunk table. Which one is drawn depends on what the model knows of the rows."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import ConciseDateFormatter
from matplotlib.figure import Figure

from verify.estimators.design import Categories
from verify.estimators.inputs import Array, Rows
from verify.estimators.result import Shrunk
from verify.report.plots.canvas import figure, save

Named = Mapping[str, Sequence[Any]]  # columns by name

_MANY = 300  # beyond this many groups, the marks are drawn small, and as pixels even in a vector file
_MOST_LABELS = 40
_MOST_PANELS = 6
_DARK, _LIGHT, _RAW = "#00456b", "#8ec4e6", "#d55e00"


def plot_shrinkage(
    shrunk: Shrunk,
    parameter: str,
    title: str,
    path: Path,
    covariates: Named | None = None,
    factors: Named | None = None,
    ordered: Named | None = None,
    by: Named | None = None,
) -> None:
    """A series if the rows are ordered, a table if they have two categories, and otherwise points."""
    columns = {**(by or {}), **(factors or {})}
    categories = [Categories.read(Rows(), values, _plain(name)) for name, values in columns.items()]
    # A label in a script that the font lacks is no reason to warn.
    with figure(6.4, 5.2) as drawn, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        if ordered:
            _draw_series(drawn, shrunk, parameter, ordered, categories[0] if by else None)
        elif len(categories) > 1 and _is_table(*categories[:2]):
            _draw_table(drawn, shrunk, parameter, *categories[:2])
        elif covariates:
            name, values = next(iter(covariates.items()))
            _draw_against(drawn.subplots(), shrunk, parameter, _plain(name), np.array(values))
        elif categories or parameter == "share":
            _draw_by_category(drawn.subplots(), shrunk, parameter, categories[-1] if categories else None)
        else:
            draw_shrinkage(drawn.subplots(), shrunk, parameter)
        drawn.suptitle(f"{len(shrunk.raw):,} rows: {title}", fontsize="medium")
        save(drawn, path)


def draw_shrinkage(axes: Axes, shrunk: Shrunk, parameter: str) -> None:
    """Raw against shrunk values. A point off the diagonal was shrunk by its vertical distance from it."""
    seen = np.isfinite(shrunk.raw)
    raw = shrunk.raw[seen]
    _draw_estimates(axes, shrunk, shrunk.raw, seen)
    _scale([axes.set_xscale, axes.set_yscale], shrunk, parameter)
    diagonal = np.unique(np.quantile(raw, np.linspace(0, 1, 50)))
    axes.plot(diagonal, diagonal, color="0.35", linestyle="--", linewidth=1, label="no shrinkage")
    axes.set(xlabel=f"raw {parameter}", ylabel=f"shrunk {parameter}")
    axes.legend(loc="upper left")


def _draw_against(axes: Axes, shrunk: Shrunk, parameter: str, name: str, x: Array) -> None:
    rows = np.ones(len(x), bool)
    _draw_estimates(axes, shrunk, x, rows)
    _draw_raw(axes, shrunk, x, rows)
    _scale([axes.set_yscale], shrunk, parameter)
    axes.set(xlabel=name, ylabel=parameter)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, fontsize="small")


def _draw_by_category(axes: Axes, shrunk: Shrunk, parameter: str, category: Categories | None) -> None:
    """The rows side by side, with those of a category together."""
    if category is None:
        _draw_against(axes, shrunk, parameter, "row", np.arange(1, len(shrunk.raw) + 1))
        axes.locator_params(axis="x", integer=True)
        return
    order, sizes = category.codes.argsort(kind="stable"), np.bincount(category.codes)
    within = order.argsort() - (sizes.cumsum() - sizes)[category.codes]
    x = category.codes + 0.7 * ((within + 0.5) / sizes[category.codes] - 0.5)
    _draw_against(axes, shrunk, parameter, category.name, x)
    _label(axes.set_xticks, category, rotation=90 if len("".join(category.levels)) > 50 else 0)


def _draw_series(
    drawn: Figure, shrunk: Shrunk, parameter: str, ordered: Named, by: Categories | None
) -> None:
    """A line with a band, in a panel for each of the first few series."""
    ((name, values),) = ordered.items()
    x = np.array(values, "datetime64[us]" if isinstance(values[0], str) else float)
    codes = np.zeros(len(x), int) if by is None else by.codes
    panels = drawn.subplots(min(codes.max() + 1, _MOST_PANELS), sharex=True, squeeze=False)[:, 0]
    assert shrunk.lower is not None and shrunk.upper is not None
    for code, axes in enumerate(panels):
        rows = np.flatnonzero(codes == code)
        rows, many = rows[x[rows].argsort()], len(rows) > _MANY
        band = x[rows], shrunk.lower[rows], shrunk.upper[rows]
        axes.fill_between(
            *band, color=_LIGHT, alpha=0.6, linewidth=0, rasterized=many, label=_interval(shrunk)
        )
        _draw_raw(axes, shrunk, x, rows)
        axes.plot(
            x[rows], shrunk.estimate[rows], color=_DARK, linestyle="-", rasterized=many, label="estimate"
        )
        _scale([axes.set_yscale], shrunk, parameter)
        axes.set_ylabel(parameter if by is None else _plain(by.levels[code][:20]))
    if isinstance(values[0], str):  # dates written in full would overlap
        panels[-1].xaxis.set_major_formatter(ConciseDateFormatter(panels[-1].xaxis.get_major_locator()))
    hidden = codes.max() + 1 - len(panels)
    panels[-1].set_xlabel(_plain(name) + (f" ({hidden:,} more series are not drawn)" if hidden else ""))
    panels[0].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, fontsize="small")


def _is_table(down: Categories, across: Categories) -> bool:
    cells, size = down.codes * len(across.levels) + across.codes, len(down.levels) * len(across.levels)
    return len(np.unique(cells)) == len(cells) and size <= 10 * len(cells)


def _draw_table(drawn: Figure, shrunk: Shrunk, parameter: str, down: Categories, across: Categories) -> None:
    """The raw and the shrunk table, on one scale of colour."""
    tables = np.full((2, len(down.levels), len(across.levels)), np.nan)
    tables[:, down.codes, across.codes] = shrunk.raw, shrunk.estimate
    tables[np.isinf(tables)] = np.nan
    low, high = np.nanmin(tables), np.nanmax(tables)
    panels = drawn.subplots(1, 2, sharey=True)
    for axes, table, title in zip(panels, tables, ("raw", "shrunk"), strict=True):
        image = axes.imshow(table, cmap="Blues", vmin=low, vmax=high, aspect="auto", interpolation="nearest")
        axes.set(title=title, xlabel=across.name)
        _label(axes.set_xticks, across, rotation=90)
        if len(down.levels) <= 20 and len(across.levels) <= 6:
            for i, j in np.argwhere(np.isfinite(table)):
                colour = "white" if table[i, j] > low + 0.6 * (high - low) else "black"
                axes.text(
                    j, i, f"{table[i, j]:.3g}", ha="center", va="center", color=colour, fontsize="x-small"
                )
    panels[0].set_ylabel(down.name)
    _label(panels[0].set_yticks, down)
    drawn.colorbar(image, ax=panels, label=parameter)


def _label(set_ticks: Any, category: Categories, rotation: int = 0) -> None:
    every = -(-len(category.levels) // _MOST_LABELS)
    labels = [_plain(level[:20]) for level in category.levels[::every]]
    set_ticks(range(0, len(category.levels), every), labels, rotation=rotation, fontsize="small")


def _plain(text: str) -> str:
    """A user's text, which Matplotlib must not read as TeX."""
    return text.replace("$", r"\$")


def _interval(shrunk: Shrunk) -> str:
    return f"{100 * shrunk.level:g}% posterior interval"


def _draw_estimates(axes: Axes, shrunk: Shrunk, x: Array, rows: Array) -> None:
    many = len(x) > _MANY
    if shrunk.lower is not None and shrunk.upper is not None:
        # One broken line draws many times as fast as a collection; Agg takes it in pieces.
        bars = np.unique(np.stack([x, shrunk.lower, shrunk.upper], axis=1)[rows], axis=0)
        for start in range(0, len(bars), 2000):
            place, low, high = bars[start : start + 2000].T
            axes.plot(
                np.repeat(place, 3),
                np.stack([low, high, np.full(len(place), np.nan)], axis=1).ravel(),
                color=_LIGHT,
                linestyle="-",
                linewidth=0.6 if many else 1.8,
                rasterized=many,
                label=None if start else _interval(shrunk),
            )
    size = 2 if many else 5
    axes.plot(
        x[rows], shrunk.estimate[rows], "o", color=_DARK, markersize=size, rasterized=many, label="estimate"
    )
    if far := list(shrunk.unexplained):
        axes.plot(
            x[far],
            shrunk.estimate[far],
            "o",
            color=_RAW,
            fillstyle="none",
            markersize=10,
            label="unexplained",
        )


def _draw_raw(axes: Axes, shrunk: Shrunk, x: Array, rows: Array) -> None:
    many = len(x) > _MANY
    axes.plot(
        x[rows], shrunk.raw[rows], "x", color=_RAW, markersize=2 if many else 5, rasterized=many, label="raw"
    )


def _scale(setters: list[Any], shrunk: Shrunk, parameter: str) -> None:
    """Rates and variances that span decades get logarithmic axes, with a linear stretch if one is zero."""
    raw = shrunk.raw[np.isfinite(shrunk.raw)]
    if parameter in ("rate", "variance") and raw.max() > 100 * raw[raw > 0].min():
        least = min(raw[raw > 0].min(), shrunk.estimate[shrunk.estimate > 0].min(initial=np.inf))
        for set_scale in setters:
            if raw.min() > 0:
                set_scale("log")
            else:
                set_scale("symlog", linthresh=10 ** np.floor(np.log10(least)))
