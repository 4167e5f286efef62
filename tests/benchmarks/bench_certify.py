"""Verdicts on the corpus, each from empty caches. No other tool gives such verdicts, so there are budgets."""

import resource
from functools import partial
from statistics import median

import verify
from symbolic.examples import EXAMPLES
from tests.benchmarks.timing import Row, best, command, forget
from tests.certify.corpus import MONOTONE_CLAIMS, RISK_CLAIMS


def cold(question, n):
    forget()
    return best(lambda: question.answer(n), 1)


def rows():
    times = [cold(verify.Question("monotone", rule), n) for rule, n, _ in MONOTONE_CLAIMS]
    for rule, other, n, *_ in RISK_CLAIMS:
        kind, against = ("minimax", "0") if other == "minimax" else ("dominates", other)
        times += [cold(verify.Question(kind, rule, against, risk), n) for risk in ("eb", "compound")]
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    yield Row(
        f"median of {len(times)} verdicts", median(times), budget=2, note=f"peak memory {memory:.0f} MB"
    )
    yield Row("slowest of them", max(times))
    yield Row("`ebverify certify`, one n", command("certify", "bayes(1)", "--n", 20, "--minimax"), budget=2)
    question, ns = verify.Question("minimax", "bayes(1)"), range(3, 501)
    together = best(lambda: verify.sweep(question, ns), 1)
    yield Row("sweep of n = 3..500", together, "one core", best(lambda: [question.answer(n) for n in ns], 1))
    yield Row(
        "`ebverify certify --n 3..500`",
        command("certify", "bayes(1)", "--n", "3..500", "--minimax", repeat=1, status=1),
    )
    for name, family in EXAMPLES.items():
        forget()
        yield Row(f"`hypotheses`, {name}", best(partial(verify.hypotheses, family), 1))
