"""A claim about a rule in which n and some constants are still symbols."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import sympy
from sympy import Expr, Symbol

from symbolic.errors import InputError
from symbolic.rules.constants import substituted
from verify.certify.covering import Ranges
from verify.certify.domination import Comparison
from verify.certify.monotone import monotone
from verify.certify.outcome import Verdict
from verify.models.risk_model import RiskModel

Kind = Literal["dominates", "minimax", "monotone", "admissible"]


@dataclass(frozen=True)
class Claim:
    """``psi`` is the rule that ``phi`` is compared with, which is 0 except for domination."""

    kind: Kind
    phi: Expr
    psi: Expr
    model: RiskModel

    def at(self, values: Mapping[Symbol, Expr]) -> "Claim":
        phi, psi = (substituted(each, values) for each in (self.phi, self.psi))
        if any(each.has(sympy.zoo, sympy.nan, sympy.I) for each in (phi, psi)):
            raise InputError("the rule is undefined or complex")
        return Claim(self.kind, phi, psi, self.model)

    def decide(self, n: int, report: Callable[[Ranges], None] = lambda ranges: None) -> Verdict:
        """The verdict at one n, once no symbol is left."""
        if self.kind == "monotone":
            return monotone(self.phi, n, self.model)
        if self.kind == "admissible":
            from verify.certify.admissibility.improvements import admissible  # which loads Z3 and NumPy

            return admissible(self.phi, n, self.model)
        return Comparison(self.phi, self.psi, n, self.model, self.kind == "dominates", report).decide()


class Finding(NamedTuple):
    """What is so at every point of a region, and why. ``undefined`` means that the rule is no rule there."""

    verdict: Literal["holds", "fails", "undefined"]
    method: str
    lines: tuple[str, ...] = ()
