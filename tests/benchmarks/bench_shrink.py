"""``shrink``: against lme4, metafor and NumPyro, as the groups grow, and from the command line."""

import json
import resource
import shutil
import subprocess
import tempfile
import time
import timeit
import tracemalloc
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

import verify
from tests.benchmarks import nuts
from tests.benchmarks.timing import Row, best, command
from tests.estimators.general_cases import cases

LEONARD = np.array([7, 3, 3, 10, 11, 42, 5, 32, 45, 12]), np.array([27, 16, 15, 26, 95, 89, 27, 72, 102, 84])


def simulated(groups, spread=0.6):
    """Data for each model of Leonard's recipe. Hardly any two rows are alike, so none can be merged."""
    random = np.random.default_rng(groups)
    theta, se = random.normal(-1, spread, groups), random.uniform(0.2, 2, groups)
    trials, exposure = random.integers(5, 5000, groups), random.uniform(1, 50, groups)
    return {
        "normal": (random.normal(theta, se), se),
        "binomial": (random.binomial(trials, 1 / (1 + np.exp(-theta))), trials),
        "poisson": (random.poisson(exposure * np.exp(theta)), exposure),
        "variance": (np.exp(theta) * random.chisquare(8, groups) / 8, 8),
    }


R_TIMER = """
suppressMessages({library(lme4); library(metafor)})
d <- read.csv("%s")
d$group <- factor(seq_len(nrow(d)))
fit <- function() %s
seconds <- function(k) sum(system.time(for (i in seq_len(k)) fit())[1:2]) / k
k <- ceiling(0.2 / max(seconds(1), 0.01))
cat(min(seconds(k), seconds(k), seconds(k)))
"""


def cpu(function, repeat=5):
    """The least CPU time of ``repeat`` calls."""
    return min(timeit.repeat(function, timer=time.process_time, repeat=repeat, number=1))


def against_r(what, ours, baseline, call, folder, **columns):
    seconds = cpu(ours)
    if not shutil.which("Rscript"):
        return Row(what, seconds, note="Rscript is not on the PATH, so there is no baseline")
    path = folder / "r.csv"
    np.savetxt(
        path, np.transpose(list(columns.values())), delimiter=",", header=",".join(columns), comments=""
    )
    done = subprocess.run(
        ["Rscript", "-"], input=R_TIMER % (path, call), text=True, capture_output=True, check=True
    )
    return Row(what, seconds, baseline, float(done.stdout), 2)


def against_glmer_and_rma(folder):
    """glmer gives point estimates alone; ours include every group's sd and interval."""
    for groups in (30, 1000, 10_000):
        random = np.random.default_rng(groups)
        n = random.integers(5, 501, groups)
        y = random.binomial(n, 1 / (1 + np.exp(-random.normal(-1, 0.6, groups))))
        for model, formula in ("binomial", "cbind(y, n - y) ~ 1"), ("poisson", "y ~ offset(log(n))"):
            ours, call = (
                partial(getattr(verify, f"shrink_{model}"), y, n),
                f"glmer({formula} + (1 | group), d, {model})",
            )
            yield against_r(f"{model}, {groups:,} groups", ours, "`glmer`", call, folder, y=y, n=n)
    for groups in (13, 100, 500):
        random = np.random.default_rng(groups)
        x, v = random.normal(size=(groups, 2)), random.uniform(0.05, 1, groups)
        y = random.normal(x @ [0.5, -0.3], np.sqrt(0.3 + v))
        ours, call = (
            partial(verify.shrink_normal, y, sampling_variance=v, covariates=x),
            "blup(rma(y, v, mods = ~ a + b, data = d))",
        )
        columns = {"y": y, "v": v, "a": x[:, 0], "b": x[:, 1]}
        yield against_r(
            f"normal regression, {groups} groups", ours, "`rma` and `blup`", call, folder, **columns
        )


def against_nuts(draws=20_000):
    """NUTS is timed without warm-up or compilation, for the draws that give a standard error of 0.01 sd."""
    reference = json.loads(nuts.REFERENCE.read_text())
    for name, (model, data) in cases().items():
        seconds = cpu(partial(getattr(verify, f"shrink_{model}"), **data), 2)
        if not find_spec("numpyro"):
            yield Row(name, seconds, note="NumPyro is not installed, so there is no baseline")
            continue
        error = np.max(np.array(reference[name]["error"]) / reference[name]["rows"][1])
        needed = nuts.DRAWS * (error / 0.01) ** 2
        yield Row(name, seconds, "NUTS", nuts.run(model, data, draws)[1] * needed / draws, 20)


def with_covariates():
    for rows in (1000, 10_000, 100_000):
        random = np.random.default_rng(0)
        x, u, se = random.normal(size=(rows, 20)), random.normal(0, 0.5, rows), random.uniform(0.2, 1, rows)
        mean, trials = x @ random.normal(0, 0.1, 20), random.integers(5, 500, rows)
        y, rate, chi = random.normal(mean + u, se), np.exp(mean + u), random.chisquare(6, rows) / 6
        series = random.poisson(3 * np.exp(mean + lfilter([0.6], [1, -0.8], u)))
        fits = {
            "normal": partial(verify.shrink_normal, y, se),
            "binomial": partial(verify.shrink_binomial, random.binomial(trials, rate / (1 + rate)), trials),
            "poisson": partial(verify.shrink_poisson, random.poisson(rate)),
            "variance": partial(verify.shrink_variance, rate * chi, 6),
            "multinomials of 10": partial(
                verify.shrink_multinomial, random.poisson(5 * rate), np.arange(rows) // 10
            ),
            "ordered poisson": partial(verify.shrink_poisson, series, ordered=np.arange(rows)),
            "normal with df": partial(verify.shrink_normal, y, se * np.sqrt(chi), df=6),
        }
        for name, fit in fits.items():
            seconds, peak = (
                cpu(partial(fit, covariates=x), 1),
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
            )
            yield Row(f"{name}, {rows:,} rows, 20 covariates", seconds, note=f"{peak / 1024:.0f} MB so far")


def growth():
    for groups in (1000, 10_000, 100_000):
        for model, data in simulated(groups).items():
            yield Row(
                f"{model} means, {groups:,} groups",
                best(partial(getattr(verify, f"shrink_{model}"), *data), 3 if groups == 1000 else 1),
            )
    flat = simulated(100_000, spread=0)["poisson"]
    tracemalloc.start()
    seconds = best(partial(verify.shrink_poisson, *flat), 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Row("poisson means, 100,000 groups with one rate", seconds, note=f"{peak / 1e6:.0f} MB at the peak")
    yield Row(
        "poisson mode, 100,000 groups",
        best(partial(verify.shrink_poisson, *simulated(100_000)["poisson"], method="mode"), 1),
    )


def examples():
    random = np.random.default_rng(2)
    for groups in (1000, 100_000):
        theta = random.gamma(2, 3, groups)
        data = {
            "poisson_gamma": random.poisson(theta),
            "bernoulli_beta": random.binomial(1, 0.3, groups),
            "uniform_gamma": random.uniform(0, theta),
        }
        for name, values in data.items():
            shrink = getattr(verify, f"shrink_{name}")
            yield Row(f"`shrink_{name}`, {groups:,} values", best(partial(shrink, values), 2))


def command_line(folder):
    yield Row("`sample leonard`", command("sample", "leonard"))
    options = {
        "normal": "--value y --se 2",
        "binomial": "--successes y --trials n",
        "poisson": "--count y --exposure n",
        "variance": "--variance y --df n",
        "poisson-gamma": "--value y",
        "bernoulli-beta": "--value odd",
        "uniform-gamma": "--value y",
    }

    def table(name, successes, trials):
        np.savetxt(
            folder / name, np.c_[successes, trials, successes % 2], "%d", ",", header="y,n,odd", comments=""
        )
        return folder / name

    small, large = table("small.csv", *LEONARD), table("large.csv", *simulated(100_000)["binomial"])
    for model, rest in options.items():
        seconds = command("shrink", small, "--model", model, *rest.split())
        yield Row(f"`shrink --model {model}`, 10 rows", seconds, budget=1)
    for model in ("normal", "binomial"):
        seconds = command("shrink", large, "--model", model, *options[model].split(), repeat=1)
        yield Row(f"`shrink --model {model}`, 100,000 rows", seconds)


def rows():
    yield from with_covariates()
    yield from growth()
    yield from examples()
    with tempfile.TemporaryDirectory() as folder:
        yield from command_line(Path(folder))
        yield from against_glmer_and_rma(Path(folder))
    yield from against_nuts()
