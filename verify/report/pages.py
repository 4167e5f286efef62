"""Every file of a report, made in memory."""

import json
import re
from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from verify.report import graph, prose, typesetting, wording
from verify.report.folder import RESULTS
from verify.report.glossary import Glossary
from verify.report.junit import junit
from verify.report.overview import Overview


def render(overview: Overview) -> dict[str, str]:
    """Each file's content under its name in the report's folder."""
    templates = _templates(overview)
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
    context = {"charts": charts, "graphs": graphs}
    return figures | {
        "index.html": templates.get_template("index.html").render(context),
        "report.md": _tidied(templates.get_template("report.md").render(context)),
        "junit.xml": junit(overview),
        RESULTS: json.dumps(overview.results | {"figures": sorted(figures)}, indent=1) + "\n",
    }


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


def _templates(overview: Overview) -> Environment:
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
        "mathml": typesetting.mathml,
        "displayed": typesetting.displayed,
        "tex": typesetting.markdown_math,
        "base64": lambda text: b64encode(text.encode()).decode(),
    }
    templates.filters |= filters
    templates.globals |= {"words": wording, "continued": typesetting.continued, "BOX": graph.BOX}
    templates.globals |= {
        "o": overview,
        "glossary": Glossary(overview.claims.values(), built_in=overview.built_in),
    }
    return templates
