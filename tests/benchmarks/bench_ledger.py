"""The ledger through the command line, each time in a new process, and the making of its report."""

import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row, best, command
from verify.report.overview import Overview
from verify.report.pages import render
from verify.report.results import read


def rows():
    yield Row("`ebverify --help`", command("--help"), budget=0.3)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        seconds = command("run", "--out", out, repeat=1)
        overview = Overview(read(out / "results.json"))
        size = f"{len(overview.claims)} claims"
        yield Row("`ebverify run`", seconds, budget=45, note=size)
        yield Row("Rendering its report", best(lambda: render(overview), repeat=1), budget=4, note=size)
        replay = command("replay", out / "proofs.json", repeat=1)
        yield Row("`ebverify replay`", replay, budget=seconds / 5, note="every proof of that run")
        ids = list(overview.claims)
        chapter = ids[ids.index("1.1") : ids.index("2.1")]
        seconds = command("run", *chapter, "--out", out, repeat=1)
        yield Row("`ebverify run`, Chapter I", seconds, budget=30, note=f"{len(chapter)} claims")
        for id in ("1.14", "theorem-1.1"):
            yield Row(f"`ebverify show {id}`", command("show", id, repeat=2))
        yield Row("`ebverify diff`", command("diff", out / "results.json", out / "results.json"), note=size)
