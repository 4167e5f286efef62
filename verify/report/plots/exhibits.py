"""A chart among a claim's exhibits, as SVG."""

from collections.abc import Mapping
from math import nan
from typing import Any
from warnings import catch_warnings

from matplotlib import rc_context
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from verify.report.plots.canvas import encode, figure
from verify.report.prose import for_terminal

# Labels stay text, which is smaller and quicker than outlines, and a $ in one starts no formula.
_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 10}
_FEW_POINTS = 12
_LINE, _KEY = 76, 9  # the widths, in letters, of the legend and of the sample of a curve in it


def chart_svg(chart: Mapping[str, Any]) -> str:
    # Matplotlib warns of glyphs that its own font lacks, but it is the browser that draws them.
    with figure(6.6, 3.6) as drawn, rc_context(_STYLE), catch_warnings(action="ignore"):
        axes = drawn.subplots()
        lines = []
        for curve in chart["curves"]:
            points = [
                [nan if value is None else value for value in point]
                for point in zip(curve["x"], curve["y"], strict=False)
            ]
            marker = "o" if len(points) <= _FEW_POINTS else ""
            lines += axes.plot([x for x, _ in points], [y for _, y in points], marker=marker, markersize=3)
        for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
            axis.set_label_text(for_terminal(chart[f"{name}_label"]))
            if chart[f"log_{name}"]:
                axes.set(**{f"{name}scale": "log"})
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
                axis.set_minor_locator(NullLocator())
                low, high = axis.get_view_interval()
                if high < 300 * low:  # the powers of ten alone would be too few to read a value from
                    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.grid(color="#e8e8e6", linewidth=0.6)
        names = [for_terminal(curve["name"]) for curve in chart["curves"]]
        widths = [len(name) + _KEY for name in names]
        columns = len(names) if sum(widths) <= _LINE else _LINE // max(widths)
        drawn.legend(lines, names, loc="outside lower center", ncols=max(1, columns))
        return encode(drawn, "svg").decode()
