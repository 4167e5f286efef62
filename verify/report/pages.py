"""Every file of a report, made in memory."""

import json
import re
from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from verify.report import graph, prose, results, wording
from verify.report.folder import RESULTS
from verify.report.junit import junit
from verify.report.overview import Overview

_MATHML = LatexToMathML(
    macros={"substack": r"\begin{subarray}{c}#1\end{subarray}"}, allow_unreliable_rendering=True
)
# SymPy makes every bracket stretchy, and Chromium pads those widely even round something short.
_SHORT_BRACKETS = re.compile(
    r"\\left([(\[])((?:(?!\\(?:left|right|middle|frac|binom|int|sum|prod|begin)).)*)\\right([)\]])"
)
_RELATION = re.compile(r" (?:[=<>]|\\[lgn]eq) ")


def render(overview: Overview) -> dict[str, str]:
    """Each file's content under its name in the report's folder."""
    templates = _templates()
    charts = _charts(overview)
    graphs: dict[str, str] = {}
    for section, records in overview.sections.items():
        needs = {record["id"]: record["rests_on"] for record in records}
        graphs[section] = templates.get_template("graph.svg").render(
            drawing=graph.draw(needs),
            own=needs,
            claims=overview.claims,
            section=section,
            number=len(graphs) + 1,
        )
    figures = {f"figures/{name}.svg": svg for name, svg in charts.items()}
    figures |= {f"figures/graph{number}.svg": svg for number, svg in enumerate(graphs.values(), 1)}
    context = {"o": overview, "charts": charts, "graphs": graphs}
    return figures | {
        "index.html": templates.get_template("index.html").render(context),
        "report.md": _tidied(templates.get_template("report.md").render(context)),
        "junit.xml": junit(overview),
        RESULTS: json.dumps(overview.results | {"figures": sorted(figures)}, indent=1) + "\n",
    }


def mathml(math: dict[str, str], display: bool = False) -> Markup:
    """A formula as MathML or, if its LaTeX is beyond the converter, as its plain text."""
    latex, changed = math["latex"], 1
    while changed:
        latex, changed = _SHORT_BRACKETS.subn(r"{\1\2\3}", latex)
    try:
        return Markup(_MATHML.convert_with_local_state(latex, displaystyle=display))
    except LatexError:
        return Markup("<code>{}</code>").format(prose.one_line(math["text"]))


def displayed(math: dict[str, str]) -> Markup:
    """A formula on a line of its own. Its two sides are set apart, so that a long one can break there."""
    latex = math["latex"]
    for found in _RELATION.finditer(latex):
        left, right = latex[: found.start()], latex[found.start() :]
        if sum(map(left.count, "{([")) == sum(map(left.count, "})]")) and "\\begin" not in left:
            sides = [mathml(math | {"latex": side}, display=True) for side in (left, "{}" + right)]
            if all(side.startswith("<math") for side in sides):
                return Markup("").join(sides)
    return mathml(math, display=True)


def markdown_math(math: dict[str, str]) -> str:
    """LaTeX that cannot end its code span or fence. GitHub refuses the command for operators' names."""
    return prose.one_line(math["latex"]).replace("`", "'").replace(r"\operatorname", r"\mathrm")


def _tidied(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", markdown))


def _charts(overview: Overview) -> dict[str, str]:
    wanted = [exhibit for exhibit in overview.exhibits if exhibit["kind"] == "chart"]
    if not wanted:
        return {}
    from verify.report.plots.exhibits import (
        chart_svg,  # Matplotlib is slow to import, and most runs draw nothing
    )

    return {chart["name"]: chart_svg(chart) for chart in wanted}


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("verify.report"),
        autoescape=lambda name: not str(name).endswith(".md"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters: dict[str, Any] = {
        "prose": prose.for_html,
        "md": prose.for_markdown,
        "literal": prose.markdown_literal,
        "line": prose.one_line,
        "mathml": mathml,
        "displayed": displayed,
        "tex": markdown_math,
        "base64": lambda text: b64encode(text.encode()).decode(),
    }
    templates.filters |= filters
    templates.globals |= {"words": wording, "counterexamples": results.counterexamples, "BOX": graph.BOX}
    return templates
