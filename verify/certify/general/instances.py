"""One instance of a claim, to stand for it in a plot."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sympy import Rational

from symbolic.errors import InputError
from symbolic.symbols import n
from verify.certify.admissibility.improvements import written
from verify.certify.general.scopes import Sizes, texts
from verify.certify.general.statements import stated
from verify.certify.general.theorems import place
from verify.certify.outcome import Verdict
from verify.certify.verdicts import Question


def drawable(question: Question, verdicts: Sequence[Verdict]) -> tuple[Question, Sequence[Verdict]]:
    """A comparison at one n: at the witness if there is one, and against the better rule if there is one."""
    verdict = next((each for each in verdicts if each.verdict != "holds"), verdicts[0])
    witness, model = dict(verdict.witness or {}), question.risk_model
    if verdict.given or isinstance(verdict.n, str):
        rules = question.rule, question.other
        claim, region = stated(question.kind, rules, model, Sizes.of(verdict.n), texts(question.given))
        if witness:
            values = {name: Rational(Fraction(str(witness.pop(name.name)))) for name in region.names}
        elif not (values := region.sample() or {}):
            raise InputError("no values were found that satisfy the conditions, so there is nothing to draw")
        claim, size = claim.at(values), int(values[n])
        rule, other = (written(each, size, model) for each in (claim.phi, claim.psi))
        constants = "".join(f", {name} = {value}" for name, value in place(values).items() if name != "n")
        question = replace(question, rule=rule, other=other, given=())
        verdict = replace(verdict, claim=verdict.claim + constants, n=size, given=(), witness=witness)
    if question.kind == "admissible":
        better = witness.get("rule")
        question = replace(question, kind="dominates" if better else "minimax", other=better or "0")
        verdict = replace(verdict, witness=None)
    return question, [verdict]
