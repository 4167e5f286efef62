"""Drawing risk curves and witnesses."""

from math import isfinite
from pathlib import Path
from textwrap import fill

from verify.certify.pictures import Picture
from verify.report.plots.canvas import figure, save


def draw(picture: Picture, path: Path) -> None:
    with figure(height=2 + 2.2 * len(picture.panels)) as drawn:
        drawn.suptitle(fill(picture.title, 75, max_lines=3), fontsize="medium")
        grid = drawn.subplots(len(picture.panels), sharex=True, squeeze=False)
        for index, (axes, panel) in enumerate(zip(grid[:, 0], picture.panels, strict=True)):
            for label, xs, ys in panel.curves:
                gaps = " (infinite or unknown where absent)" * (not all(map(isfinite, ys)))
                axes.plot(xs, ys, label=(label if len(label) < 60 else label[:57] + "...") + gaps)
            for label, xs, ys in panel.marks:
                axes.plot(xs, ys, "o", color="black", markersize=4, linestyle="none", label=label)
            if panel.witness:
                axes.axvline(panel.witness[1], color="black", linestyle=":", label=panel.witness[0])
            if panel.linear_within:
                axes.set_yscale("symlog", linthresh=panel.linear_within, linscale=3)
                values = [y for _, _, ys in panel.curves for y in ys if isfinite(y)]
                ticks = sorted({min(values), 0, max(values)})
                axes.set_yticks(ticks, [f"{tick:.2g}" for tick in ticks])
                axes.set_yticks([], minor=True)
            if index:
                axes.axhline(0, color="grey", linewidth=0.8, linestyle="-")
            elif panel.curves:
                axes.legend()
            axes.set(
                xlabel=panel.x_label, ylabel=panel.y_label, xscale="log" if panel.logarithmic else "linear"
            )
        save(drawn, path)
