"""The three questions about a rule, each answered for the whole range of the parameter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import sympy

from symbolic.errors import InputError
from symbolic.rules.spelling import spelled
from verify import workers
from verify.certify.covering import Ranges
from verify.certify.domination import Comparison
from verify.certify.monotone import monotone
from verify.certify.outcome import Verdict
from verify.certify.ranges import range_of
from verify.interval.limits import OutOfTime, Unresolved, working
from verify.models import inputs
from verify.models.inputs import Rule


def dominates(rule: Rule, other: Rule, n: int, risk: str = "eb", *, timeout: float | None = None) -> Verdict:
    """Whether ``rule`` has a risk never larger than that of ``other``, and somewhere smaller.

    ``risk`` is "eb", over every w in (0, 1], or "compound", over every theta.

    >>> dominates("nested(4)", "nested(3)", 17).verdict
    'holds'
    >>> dominates("nested(4)", "nested(3)", 16).verdict
    'fails'
    """
    return Question("dominates", rule, other, risk, timeout).answer(n)


def is_minimax(rule: Rule, n: int, risk: str = "eb", *, timeout: float | None = None) -> Verdict:
    """Whether the risk is never above 1, which is that of not shrinking.

    >>> bool(is_minimax("bayes(1)", 6)), bool(is_minimax("bayes(1)", 5))
    (True, False)
    """
    return Question("minimax", rule, "0", risk, timeout).answer(n)


def is_monotone(rule: Rule, n: int, *, timeout: float | None = None) -> Verdict:
    """Whether the estimate never decreases in its own observation, whatever the others are.

    >>> bool(is_monotone("plus(james_stein)", 5)), bool(is_monotone("james_stein", 5))
    (True, False)
    """
    return Question("monotone", rule, timeout=timeout).answer(n)


@dataclass(frozen=True)
class Question:
    """A question with n left open. ``timeout`` is the seconds allowed for each n."""

    kind: Literal["dominates", "minimax", "monotone"]
    rule: Rule
    other: Rule = "0"
    risk: str = "eb"
    timeout: float | None = None

    def __post_init__(self) -> None:
        range_of(self.risk)
        if self.timeout is not None and not 0 < self.timeout < inf:
            raise InputError(f"the timeout must be a positive number of seconds, not {self.timeout}")

    def __str__(self) -> str:
        rule, other = (
            spelled(each) if isinstance(each, sympy.Expr) else each for each in (self.rule, self.other)
        )
        if self.kind == "monotone":
            return f"{rule} is monotone"
        verb = "is minimax" if self.kind == "minimax" else f"dominates {other}"
        return f"{rule} {verb} in {range_of(self.risk).name}"

    def answer(self, n: int) -> Verdict:
        """The verdict. With a timeout the work is done in a process of its own, which can be killed."""
        n = inputs.whole("n", n, inputs.MAX_N)
        if self.timeout is None:
            return self.answer_here(n)
        told: list[Ranges] = [()]
        try:
            return workers.run(lambda: self.answer_here(n, workers.tell), self.timeout, listen=told.append)
        except (OutOfTime, workers.Died) as stop:
            return self.stopped(n, stop, told[-1])

    def answer_here(self, n: int, tell: Callable[[Ranges], None] | None = None) -> Verdict:
        """The verdict, worked out in this process, which looks at the clock only between steps."""
        settled: Ranges = ()

        def report(ranges: Ranges) -> None:
            nonlocal settled
            settled = ranges
            if tell:
                tell(ranges)

        try:
            with working(self.timeout):
                phi, psi = (inputs.factor_of(each, n) for each in (self.rule, self.other))
                if self.kind == "monotone":
                    verdict = monotone(phi, n)
                else:
                    verdict = Comparison(
                        phi, psi, n, range_of(self.risk), self.kind == "dominates", report
                    ).decide()
        except OutOfTime as stop:
            return self.stopped(n, stop, settled)
        except Unresolved as error:
            return self.undecided(n, "no method applies", f"Stopped because {error}.", settled)
        return replace(verdict, claim=str(self), n=n)

    def stopped(self, n: int, stop: OutOfTime | workers.Died, settled: Ranges = ()) -> Verdict:
        if isinstance(stop, workers.Died):
            return self.undecided(n, "crashed", f"The computation died: its process {stop}.", settled)
        return self.undecided(n, "timeout", f"Stopped after the {self.timeout:g} s allowed.", settled)

    def undecided(self, n: int, method: str, reason: str, settled: Ranges) -> Verdict:
        return Verdict("undecided", method, (reason,), settled=settled, claim=str(self), n=n)
