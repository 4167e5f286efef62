"""The questions about a rule, each answered for the whole range of the parameter."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, TypedDict, Unpack, get_args

import sympy

from symbolic.errors import InputError, unknown
from symbolic.rules.spelling import spelled
from verify import workers
from verify.certify.covering import Ranges
from verify.certify.general.claims import Claim, Kind
from verify.certify.general.scopes import Sizes, texts
from verify.certify.general.solutions import EVERYWHERE, Solution
from verify.certify.outcome import Verdict
from verify.interval.limits import OutOfTime, Unresolved, working
from verify.models import inputs
from verify.models.catalogue import risk_model
from verify.models.inputs import Number, Rule
from verify.models.risk_model import RiskModel

N = int | str | range
"""One n, or a range of them: "3..50", or "3.." for every n from 3 on."""

_ASIDE = 10
"""The most seconds spent on asking whether a claim that has failed holds in a weaker sense."""


class Options(TypedDict, total=False):
    timeout: float | None
    model: str
    subspace: int
    df: int | None
    within: Number | None
    given: str | Iterable[str]
    proof: bool | str | PathLike[str]


def dominates(rule: Rule, other: Rule, n: N, risk: str = "compound", **options: Unpack[Options]) -> Verdict:
    """Whether ``rule`` has a risk never larger than that of ``other``, and somewhere smaller.

    ``risk`` is "compound", over every theta, or "eb", over every w in (0, 1]. The options are the
    further fields of ``Question``.

    >>> dominates("nested(4)", "nested(3)", 17, "eb").verdict
    'holds'
    >>> dominates("nested(4)", "nested(3)", 16, "eb").verdict
    'fails'
    """
    return Question("dominates", rule, other, risk, **options).answer(n)


def is_minimax(rule: Rule, n: N, risk: str = "compound", **options: Unpack[Options]) -> Verdict:
    """Whether the risk is never above 1, which is that of not shrinking.

    >>> bool(is_minimax("bayes(1)", 6)), bool(is_minimax("bayes(1)", 5))
    (True, False)
    """
    return Question("minimax", rule, "0", risk, **options).answer(n)


def is_monotone(
    rule: Rule, n: N, *, timeout: float | None = None, given: str | Iterable[str] = ()
) -> Verdict:
    """Whether the estimate never decreases in its own observation, whatever the others are.

    >>> bool(is_monotone("plus(james_stein)", 5)), bool(is_monotone("james_stein", 5))
    (True, False)
    """
    return Question("monotone", rule, timeout=timeout, given=given).answer(n)


def is_admissible(rule: Rule, n: N, risk: str = "compound", **options: Unpack[Options]) -> Verdict:
    """Whether no rule dominates it. If one is found, it is the witness's ``rule``.

    >>> bool(is_admissible("0", 2)), is_admissible("james_stein", 5).witness
    (True, {'rule': 'min(1, 3/S)'})
    """
    return Question("admissible", rule, "0", risk, **options).answer(n)


def solve(
    rule: Rule,
    name: str,
    n: N | None = None,
    risk: str = "compound",
    *,
    minimax: bool = False,
    dominates: Rule | None = None,
    monotone: bool = False,
    admissible: bool = False,
    **options: Unpack[Options],
) -> Solution:
    """All the values of the constant ``name``, or of n, at which the one claim that is chosen holds.

    >>> solve("c/S", "c", "3..", minimax=True).holds[0].text("c")
    '0 <= c <= 2*n - 4'
    """
    kind = kind_of(dominates, minimax, monotone, admissible)
    return Question(kind, rule, "0" if dominates is None else dominates, risk, **options).solve(name, n)


def kind_of(dominates: Rule | None, minimax: bool, monotone: bool, admissible: bool) -> Kind:
    flags = dominates is not None, minimax, monotone, admissible
    chosen = [kind for kind, flag in zip(get_args(Kind), flags, strict=True) if flag]
    if len(chosen) != 1:
        raise InputError("give exactly one of --dominates RULE, --minimax, --monotone and --admissible")
    return chosen[0]


@dataclass(frozen=True)
class Question:
    """A question with n left open. ``timeout`` is the seconds allowed for each n.

    ``model`` is "normal" or "poisson". The rules shrink towards a subspace of dimension ``subspace``. With
    ``df``, the variance is estimated on that many degrees of freedom. ``within`` is the largest |theta|^2
    over which domination is claimed. ``given`` are conditions on n and on constants, which they name.
    With ``proof``, a verdict carries a kernel proof if it has one; given a path, it is written there too.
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
    given: str | Iterable[str] = ()
    proof: bool | str | PathLike[str] = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "given", texts(self.given))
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
        verb = f"dominates {other}" if self.kind == "dominates" else f"is {self.kind}"
        return f"{rule} {verb} in {self.risk_model.name}"

    def answer(self, n: N) -> Verdict:
        """The verdict. With a timeout the work is done in a process of its own, which can be killed."""
        n = Sizes.of(n).label
        told: list[Ranges | Verdict] = [()]
        try:
            if self.timeout is None:
                verdict = self.answer_here(n)
            else:
                verdict = workers.run(
                    lambda: self.answer_here(n, workers.tell), self.timeout, listen=told.append
                )
        except (OutOfTime, workers.Died) as stop:
            verdict = self.stopped(n, stop, told[-1])
        if verdict.proof and not isinstance(self.proof, bool):
            Path(self.proof).write_text(verdict.proof, "utf-8")
        return verdict

    def solve(self, name: str, n: N | None = None) -> Solution:
        """The values of ``name`` at which the claim holds. By default n is any that the model allows."""
        from verify.certify.general.solving import solved  # Z3 is loaded only when it is needed

        model = self.risk_model
        sizes = Sizes.of(f"{model.subspace + 1}.." if n is None else n)
        told = [Solution("", name, (), (EVERYWHERE,))]

        def work(tell: Callable[[Solution], None]) -> Solution:
            with working(self.timeout):
                return solved(self.kind, (self.rule, self.other), model, sizes, texts(self.given), name, tell)

        try:
            if self.timeout is None:
                found = work(told.append)
            else:
                found = workers.run(lambda: work(workers.tell), self.timeout, listen=told.append)
        except (OutOfTime, workers.Died) as stop:
            found = replace(told[-1], notes=self.stopped(sizes.label, stop).certificate)
        scope = self.labelled(Verdict("undecided", ""), sizes.label).scope
        return replace(
            found, claim=f"{self}, {scope.replace('for every', 'among') if name == 'n' else scope}"
        )

    def answer_here(
        self, n: int | str, tell: Callable[[Ranges | Verdict], None] = lambda news: None
    ) -> Verdict:
        """The verdict, worked out in this process, which looks at the clock only between steps.

        ``tell`` is given what is known so far, in case the process is killed.
        """
        began, weaker = monotonic(), self.risk_model.weaker
        verdict = self.decide(n, tell)
        if self.proof:
            verdict = self.with_proof(verdict, tell)
        if verdict.verdict != "fails" or not verdict.witness or weaker is None or self.kind == "admissible":
            return verdict
        tell(verdict := replace(verdict, in_eb_risk="undecided"))
        if weaker.space.name in (verdict.witness or ()):  # a constant has its parameter's name
            return verdict
        left = _ASIDE if self.timeout is None else min(_ASIDE, (began + self.timeout - monotonic()) / 2)
        aside = replace(self, risk=weaker.key, timeout=max(left, 1e-9)).decide(n, lambda ranges: None)
        return replace(verdict, in_eb_risk=aside.verdict)

    def with_proof(self, verdict: Verdict, tell: Callable[[Verdict], None]) -> Verdict:
        from verify.certify.general import proofs, statements

        def saying(line: str) -> Verdict:
            return replace(verdict, certificate=(*verdict.certificate, line))

        if verdict.verdict != "holds":
            return saying("No proof is written, since the claim is not shown to hold.")
        tell(late := saying("No proof is written: the time ran out before the kernel had one."))
        rules, sizes = (self.rule, self.other), Sizes.of(verdict.n)
        try:
            with working(self.timeout):
                stated = statements.stated(self.kind, rules, self.risk_model, sizes, verdict.given)
                found = proofs.proof_of(*stated, f"{self}, {verdict.scope}")
        except OutOfTime:
            return late
        if found is None:
            return saying(
                "No proof is written: this verdict rests on the methods above, and is not a kernel proof."
            )
        line = f"The kernel has checked a proof, reduced to: {'; '.join(found[1])}."
        return replace(saying(line), proof=found[0])

    def decide(self, n: int | str, tell: Callable[[Any], None]) -> Verdict:
        known: Ranges | Verdict = ()

        def report(news: Ranges | Verdict) -> None:
            nonlocal known
            tell(known := news)

        model, rules = self.risk_model, (self.rule, self.other)
        try:
            with working(self.timeout):
                if isinstance(n, int) and not self.given:
                    phi, psi = (model.factor(each, n) for each in rules)
                    verdict = Claim(self.kind, phi, psi, model).decide(n, report)
                else:  # Z3 is loaded only when it is needed
                    from verify.certify.general import statements, theorems

                    claim, region = statements.stated(self.kind, rules, model, Sizes.of(n), texts(self.given))
                    verdict = theorems.decided(claim, region, report)
        except OutOfTime as stop:
            return self.stopped(n, stop, known)
        except Unresolved as error:
            return self.undecided(n, "no method applies", f"Stopped because {error}.", known)
        return self.labelled(verdict, n)

    def labelled(self, verdict: Verdict, n: int | str) -> Verdict:
        return replace(verdict, claim=str(self), n=n, given=texts(self.given))

    def stopped(self, n: int | str, stop: OutOfTime | workers.Died, known: Ranges | Verdict = ()) -> Verdict:
        if isinstance(stop, workers.Died):
            return self.undecided(n, "crashed", f"The computation died: its process {stop}.", known)
        return self.undecided(n, "timeout", f"Stopped after the {self.timeout:g} s allowed.", known)

    def undecided(self, n: int | str, method: str, reason: str, known: Ranges | Verdict) -> Verdict:
        """``known`` is what was last reported: the ranges that are settled, or a verdict so far."""
        if not isinstance(known, Verdict):
            known = Verdict("undecided", method, settled=known)
        if known.verdict == "undecided":
            known = replace(known, method=method, certificate=(reason,))
        return self.labelled(known, n)
