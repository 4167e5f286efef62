"""General verdicts and solutions on docs/literature.md, each from empty caches, in seconds of CPU."""

import os
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from statistics import median

import verify
from tests.benchmarks.timing import Row, command, forget
from tests.certify.literature import RESULTS
from verify.cli import ebverify


def cpu(work):
    """That of this process and of its workers."""
    forget()
    start = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - start


def run(arguments):
    with redirect_stdout(StringIO()):
        ebverify.main(arguments, standalone_mode=False)


def rows():
    verify.is_admissible("plus(james_stein)", "3..")  # so that no import is timed
    for name, budget in (("certify", 2), ("solve", 10)):
        times = [cpu(partial(run, arguments)) for arguments, _ in RESULTS if arguments[0] == name]
        yield Row(f"median of {len(times)} `{name}` results", median(times), budget=budget)
        yield Row("slowest of them", max(times))
    threshold = partial(verify.solve, "where(S<c,1,james_stein)", "c", 5, minimax=True)
    yield Row("`solve` to 1e-6 by boxes", cpu(threshold), budget=10)
    stein = "c/(S+b)", "--n", "3..", "--given", "b > 0", "--given", "0 <= c <= 2*(n-2)", "--minimax"
    yield Row(
        "`ebverify certify --n 3..`, in a new process", cpu(partial(command, "certify", *stein, repeat=1))
    )
