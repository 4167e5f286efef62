"""From what a user writes, to a claim and the region on which it is made."""

import sympy
from sympy import Integer, Symbol

from symbolic.errors import InputError
from symbolic.rules.constants import substituted
from symbolic.rules.functions import KINKED, Where
from symbolic.rules.grammar import new_names, parse_condition
from symbolic.symbols import S, V, n
from verify.certify.general.cases import cases
from verify.certify.general.claims import Claim, Kind
from verify.certify.general.regions import Condition, Region, factored
from verify.certify.general.scopes import Sizes
from verify.models.inputs import Rule
from verify.models.risk_model import RiskModel

MOST_CONSTANTS = 8
_PARAMETERS = ("theta", "theta2", "w", "total")
_WITNESS_FIELDS = ("risk", "other", "difference", "digits", "rule", "others", "before", "after")


def stated(
    kind: Kind, rules: tuple[Rule, Rule], model: RiskModel, sizes: Sizes, given: tuple[str, ...], *more: str
) -> tuple[Claim, Region]:
    """``more`` names constants that no condition need mention."""
    names = list(
        dict.fromkeys([*more, *(name for text in given for name in new_names(text, model.vocabulary))])
    )
    if len(names) > MOST_CONSTANTS:
        raise InputError(f"there are {len(names)} constants; the limit is {MOST_CONSTANTS}")
    if sizes.low <= model.subspace:
        raise InputError(
            f"n must be more than the subspace's dimension, {model.subspace}, but is {sizes.low}"
        )
    phi, psi = (model.factor(each, sizes.low if sizes.is_one else None, names) for each in rules)
    used = {str(each) for each in phi.free_symbols | psi.free_symbols}
    for name in names:
        if name == model.space.name or (name in _PARAMETERS and name not in used):
            raise InputError(
                f"{name} is a parameter of the risk, and cannot be a constant: only --within restricts it"
            )
        if name in _WITNESS_FIELDS:
            raise InputError(f"{name} is a field of the witness, and cannot be a constant")
    conditions = [Condition(n - sizes.low, "==" if sizes.is_one else ">=")]
    conditions += [] if sizes.high is None or sizes.is_one else [Condition(n - sizes.high, "<=")]
    region = Region((n, *(Symbol(name, real=True) for name in names)), tuple(conditions))
    for count, text in enumerate(given, 1):
        for comparison in parse_condition(text, None, names, model.vocabulary):
            if comparison.has(S, V):
                raise InputError(
                    f"a condition is about n and the constants, but {text!r} depends on the data"
                )
            if sizes.is_one:
                comparison = _at_size(comparison, sizes.low, text)
            region = region.where(*_conditions(comparison, region, text))
        if region.is_empty:
            listed = " and ".join(map(repr, given[:count]))
            raise InputError(
                f"the conditions contradict each other: nothing satisfies {listed}, with {sizes}"
            )
    return Claim(kind, phi, psi, model), region


def _at_size(comparison: sympy.Basic, size: int, text: str) -> sympy.Basic:
    if not comparison.args:
        return comparison
    sides = [substituted(side, {n: Integer(size)}) for side in comparison.args]
    if any(side.has(sympy.zoo, sympy.nan, sympy.I) for side in sides):
        raise InputError(f"the condition {text!r} is undefined at n = {size}")
    return comparison.func(*sides, evaluate=False)


def _conditions(comparison: sympy.Basic, region: Region, text: str) -> list[Condition]:
    """A bound such as c <= min(a, b), or abs(c) <= 1, is several plain conditions."""
    if not comparison.args:
        return [] if comparison else [Condition(sympy.S.One, "<")]
    condition = Condition.of(comparison)
    if not comparison.has(Where, *KINKED):
        return [condition]
    parts = cases([condition.expression], region)
    plain = [Condition(formula, condition.relation) for _, (formula,) in parts]
    broken = [each.negated() for each in plain]
    broken += [Condition(f, "==") for each in plain for f, power in factored(each.expression)[1] if power < 0]
    if any(
        region.allows(*case.conditions, own, other)
        for case, own in zip(parts, plain, strict=True)
        for other in broken
    ):
        raise InputError(f"the condition {text!r} leaves a choice of cases: ask about each by itself")
    return plain
