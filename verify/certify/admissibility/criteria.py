"""Admissibility for normal means of known variance, from the form of the rule.

An admissible rule is generalised Bayes (Brown, 1971; from memory): phi is -2 m'/m, where the marginal
density m is an entire function of S. A rule that another dominates in compound risk is dominated in
empirical Bayes risk too, so the arguments against a rule serve for both.
"""

from collections.abc import Callable
from dataclasses import replace

import sympy
from sympy import Expr

from symbolic.rules.functions import POSTERIOR_MEANS
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, n
from verify.certify.general.arguments import finite_risk, first_of, somewhere
from verify.certify.general.cases import Case, cases
from verify.certify.general.claims import Claim, Finding
from verify.certify.general.ends import INFINITY, ZERO, last_case, leading
from verify.certify.general.regions import Condition, Region, atoms_in
from verify.interval.limits import Unresolved
from verify.models.risk_model import RiskModel

NOT_BAYES = "not generalised Bayes"
ANALYTIC = "An admissible rule is generalised Bayes, and so is one analytic function on all of S >= 0."
SHRINKS_TOO_LITTLE = "shrinks too little"


def as_bayes(phi: Expr, degrees: Expr, model: RiskModel, sign: Callable[[Expr], int]) -> Finding | None:
    """The finding on a smooth rule, if it is recognised as generalised Bayes."""
    if phi.func in POSTERIOR_MEANS:
        tail, prior = phi.args[0], "a normal scale mixture, and S phi is bounded"
    elif phi.has(S) or sign(phi) < 0 or sign(phi - 1) > 0:
        return None
    elif sign(phi):
        return _admissible(model, "The rule is Bayes for a normal prior, and its Bayes risk is finite.")
    else:
        tail, prior = sympy.S.Zero, "the flat prior"
    line = f"The rule is generalised Bayes for {prior}. Its marginal falls as S^-a, with a = {spelled(tail)}."
    if sign(tail - degrees / 2 + 1) < 0:
        return too_little(2 * tail, degrees)
    return _admissible(model, line, f"That is at least {spelled(degrees / 2 - 1)}, which is enough.")


def _admissible(model: RiskModel, *lines: str) -> Finding:
    if model.subspace:
        raise Unresolved("admissibility is only refuted, not proved, when shrinking to a subspace")
    assert model.theory.admissibility
    name, text = model.theory.admissibility
    return Finding("holds", name, (text, *lines))


def too_little(limit: Expr | str, degrees: Expr) -> Finding:
    shown = limit if isinstance(limit, str) else spelled(sympy.factor(limit))
    lines = (
        f"S phi tends to {shown}, which is less than {spelled(degrees - 2)}.",
        "By Stein's identity, adding a small multiple of 1/S to phi at large S lowers the risk everywhere.",
    )
    return Finding("fails", SHRINKS_TOO_LITTLE, lines)


def has_pole(ending: str) -> Finding:
    line = (
        f"phi is rational, and {ending}. A rational -2 m'/m with m entire is a polynomial less "
        "2/(S - z) for each zero z of m, so that S times the rest tends to a negative number."
    )
    return Finding("fails", NOT_BAYES, (ANALYTIC, line))


def throughout(claim: Claim, region: Region) -> Finding | None:
    model, degrees = claim.model, sympy.S(claim.model.degrees(n))
    if model.theory.admissibility is None:
        raise Unresolved("no theorem on admissibility is at hand in this model")
    parts = cases([claim.phi], region)

    def by_prior() -> Finding | None:
        if len(parts) > 1:
            return None
        phi = parts[0].formulas[0]
        if phi.has(S) and not region.allows(Condition(phi, "!=")):
            phi = sympy.S.Zero
        return as_bayes(phi, degrees, model, region.sign)

    def by_origin() -> Finding | None:
        sign, power, _ = leading(last_case(parts, ZERO, region).formulas[0], ZERO, region)
        return (
            Finding("fails", NOT_BAYES, (ANALYTIC, "phi is unbounded near 0."))
            if sign and power < 0
            else None
        )

    def by_kink() -> Finding | None:
        first, last = (last_case(parts, end, region).formulas[0] for end in (ZERO, INFINITY))
        # If the rule were analytic, the formula that it has near 0 would have to serve at large S too.
        smooth = all(atom == S or not atom.has(S) or atom.func in POSTERIOR_MEANS for atom in atoms_in(first))
        if smooth and first != last and somewhere(region, [Case((), (first - last,))], "!=", (INFINITY,)):
            return Finding("fails", NOT_BAYES, (ANALYTIC, "phi has different formulas at small and large S."))
        return None

    def by_tail() -> Finding | None:
        phi = last_case(parts, INFINITY, region).formulas[0]
        sign, power, coefficient = leading(phi, INFINITY, region)
        limit = coefficient if power == -1 else sympy.S.Zero
        if sign > 0 and power == -1 and all(atom == S or not atom.has(S) for atom in atoms_in(phi)):
            return has_pole("S phi has a positive limit")
        if sign and power > -1:
            return too_little("-infinity", degrees) if sign < 0 else None
        return too_little(limit, degrees) if region.sign(limit - degrees + 2) < 0 else None

    def by_overshoot() -> Finding | None:
        excess = [Case(conditions, (phi - 1,)) for conditions, (phi,) in parts]
        line = "phi exceeds 1 for some S, so by the positive-part argument min(1, phi) does better."
        return (
            Finding("fails", "pointwise loss", (line,))
            if somewhere(region, excess, ">", (ZERO, INFINITY))
            else None
        )

    def by_infinite_risk() -> Finding | None:
        finite = finite_risk(claim, parts, region)
        return None if finite else Finding("fails", "infinite risk", ("The risk is infinite everywhere.",))

    return first_of([by_prior, by_origin, by_tail, by_kink, by_overshoot, by_infinite_risk])


def unbeatable(claim: Claim, region: Region) -> Finding | None:
    """A comparison fails if the second rule is admissible and the first is another."""
    model, degrees = claim.model, sympy.S(claim.model.degrees(n))
    if model.theory.admissibility is None or model.within is not None or len(cases([claim.psi], region)) > 1:
        return None
    ((_, (psi,)),) = cases([claim.psi], region)
    # Two rules that share a subspace differ only off it.
    found = as_bayes(psi, degrees, replace(model, subspace=0), region.sign)
    if found is None or found.verdict != "holds":
        return None
    gaps = cases([claim.phi - psi], region)
    if claim.kind != "dominates" and not somewhere(region, gaps, "!=", (INFINITY, ZERO)):
        return None
    line = "So the second rule is admissible, and by strict convexity no other is as good everywhere."
    return Finding("fails", found.method, (*found.lines, line))
