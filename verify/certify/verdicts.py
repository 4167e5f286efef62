"""The three questions about a rule, each answered for the whole range of the parameter."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from time import monotonic
from typing import Literal, TypedDict, Unpack, get_args

import sympy

from symbolic.errors import InputError, unknown
from symbolic.rules.spelling import spelled
from verify import workers
from verify.certify.covering import Ranges
from verify.certify.domination import Comparison
from verify.certify.monotone import monotone
from verify.certify.outcome import Verdict
from verify.interval.limits import OutOfTime, Unresolved, working
from verify.models import inputs
from verify.models.catalogue import risk_model
from verify.models.inputs import Number, Rule
from verify.models.risk_model import RiskModel

Kind = Literal["dominates", "minimax", "monotone"]

_ASIDE = 10
"""The most seconds spent on asking whether a claim that has failed holds in a weaker sense."""


class Options(TypedDict, total=False):
    timeout: float | None
    model: str
    subspace: int
    df: int | None
    within: Number | None


def dominates(rule: Rule, other: Rule, n: int, risk: str = "compound", **options: Unpack[Options]) -> Verdict:
    """Whether ``rule`` has a risk never larger than that of ``other``, and somewhere smaller.

    ``risk`` is "compound", over every theta, or "eb", over every w in (0, 1]. The options are the
    further fields of ``Question``.

    >>> dominates("nested(4)", "nested(3)", 17, "eb").verdict
    'holds'
    >>> dominates("nested(4)", "nested(3)", 16, "eb").verdict
    'fails'
    """
    return Question("dominates", rule, other, risk, **options).answer(n)


def is_minimax(rule: Rule, n: int, risk: str = "compound", **options: Unpack[Options]) -> Verdict:
    """Whether the risk is never above 1, which is that of not shrinking.

    >>> bool(is_minimax("bayes(1)", 6)), bool(is_minimax("bayes(1)", 5))
    (True, False)
    """
    return Question("minimax", rule, "0", risk, **options).answer(n)


def is_monotone(rule: Rule, n: int, *, timeout: float | None = None) -> Verdict:
    """Whether the estimate never decreases in its own observation, whatever the others are.

    >>> bool(is_monotone("plus(james_stein)", 5)), bool(is_monotone("james_stein", 5))
    (True, False)
    """
    return Question("monotone", rule, timeout=timeout).answer(n)


@dataclass(frozen=True)
class Question:
    """A question with n left open. ``timeout`` is the seconds allowed for each n.

    ``model`` is "normal" or "poisson". The rules shrink towards a subspace of dimension ``subspace``. With
    ``df``, the variance is estimated on that many degrees of freedom. ``within`` is the largest |theta|^2
    over which domination is claimed.
    """

    kind: Kind
    rule: Rule
    other: Rule = "0"
    risk: str = "compound"
    timeout: float | None = None
    _: KW_ONLY
    model: str = "normal"
    subspace: int = 0
    df: int | None = None
    within: Number | None = None

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise unknown("kind of question", str(self.kind), get_args(Kind))
        inputs.seconds(self.timeout)
        if self.within is not None and self.kind != "dominates":
            raise InputError("--within goes only with --dominates")
        if self.kind == "monotone" and (self.model.lower(), self.subspace, self.df) != ("normal", 0, None):
            raise InputError("--monotone is only for normal means of known variance, shrunk towards zero")
        _ = self.risk_model

    @property
    def risk_model(self) -> RiskModel:
        model = risk_model(self.risk, self.model, self.subspace, self.df, self.within)
        if self.kind == "monotone":  # which involves no risk, so the model that admits most rules serves
            model = model.weaker or model
        return model.for_rules(self.rule, self.other)

    def __str__(self) -> str:
        rule, other = (
            spelled(each) if isinstance(each, sympy.Expr) else each for each in (self.rule, self.other)
        )
        if self.kind == "monotone":
            return f"{rule} is monotone"
        verb = "is minimax" if self.kind == "minimax" else f"dominates {other}"
        return f"{rule} {verb} in {self.risk_model.name}"

    def answer(self, n: int) -> Verdict:
        """The verdict. With a timeout the work is done in a process of its own, which can be killed."""
        n = inputs.whole("n", n, inputs.MAX_N)
        if self.timeout is None:
            return self.answer_here(n)
        told: list[Ranges | Verdict] = [()]
        try:
            return workers.run(lambda: self.answer_here(n, workers.tell), self.timeout, listen=told.append)
        except (OutOfTime, workers.Died) as stop:
            return told[-1] if isinstance(told[-1], Verdict) else self.stopped(n, stop, told[-1])

    def answer_here(self, n: int, tell: Callable[[Ranges | Verdict], None] = lambda news: None) -> Verdict:
        """The verdict, worked out in this process, which looks at the clock only between steps.

        ``tell`` is given what is known so far, in case the process is killed.
        """
        began, weaker = monotonic(), self.risk_model.weaker
        verdict = self.decide(n, tell)
        if verdict.verdict != "fails" or not verdict.witness or weaker is None:
            return verdict
        tell(replace(verdict, in_eb_risk="undecided"))
        left = _ASIDE if self.timeout is None else min(_ASIDE, (began + self.timeout - monotonic()) / 2)
        aside = replace(self, risk=weaker.key, timeout=max(left, 1e-9)).decide(n, lambda ranges: None)
        return replace(verdict, in_eb_risk=aside.verdict)

    def decide(self, n: int, tell: Callable[[Ranges], None]) -> Verdict:
        settled: Ranges = ()

        def report(ranges: Ranges) -> None:
            nonlocal settled
            settled = ranges
            tell(ranges)

        model = self.risk_model
        try:
            with working(self.timeout):
                phi, psi = (model.factor(each, n) for each in (self.rule, self.other))
                if self.kind == "monotone":
                    verdict = monotone(phi, n, model)
                else:
                    verdict = Comparison(phi, psi, n, model, self.kind == "dominates", report).decide()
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
