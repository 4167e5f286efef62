"""Admissibility at one n. Against a rule, the best evidence is a better one, certified like any other."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import sympy
from flint import ctx
from sympy import Expr, Integer, Rational, oo

from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean, mean_slope
from symbolic.normal_means.stein import slope
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, n
from verify.certify.admissibility import criteria
from verify.certify.admissibility.steps import improving_steps
from verify.certify.domination import Comparison
from verify.certify.general.claims import Claim, Finding
from verify.certify.general.regions import Condition, Depends, Region, sign_of_number
from verify.certify.monotone import monotone
from verify.certify.outcome import Verdict
from verify.interval.expansions import lead
from verify.interval.limits import OutOfTime, Unresolved, check_time, working
from verify.interval.pieces import PiecewiseRule
from verify.interval.points import INFINITY, ZERO, between, fraction, is_zero, sign_at
from verify.interval.sign_tables import sign_table
from verify.models.risk_model import RiskModel

_SEARCH = 20
"""The most seconds spent on looking for a better rule."""


def admissible(phi: Expr, size: int, model: RiskModel) -> Verdict:
    if model.leaves_one_out:
        raise Unresolved("maritz is not a function of S")
    rule = model.cut(phi, size)
    finding = _by_theorem(phi, rule, size, model) if model.theory.admissibility else None
    if finding is not None and finding.verdict == "holds":
        return Verdict("holds", finding.method, finding.lines)
    lines = finding.lines if finding else ()
    with suppress(OutOfTime), working(_SEARCH):
        for text in _candidates(phi, rule, size, model):
            with suppress(Unresolved, InputError):
                better = Comparison(model.factor(text, size), phi, size, model, True, lambda _: None).decide()
                if better.verdict == "holds":
                    line = f"The witness's rule dominates it, as certified by {better.method}."
                    method = finding.method if finding else "a better rule"
                    return Verdict("fails", method, (*lines, line), {"rule": text})
    if finding is None:
        check_time()
        raise Unresolved("the rule is not recognised as generalised Bayes, and no better rule was found")
    return Verdict("fails", finding.method, (*lines, "No better rule was found."))


def _by_theorem(phi: Expr, rule: PiecewiseRule, size: int, model: RiskModel) -> Finding | None:
    degrees, first = Integer(model.degrees(size)), rule.pieces[0].formula
    with suppress(Unresolved):
        if len(rule.pieces) == 1 and (
            found := criteria.as_bayes(_recognised(first), degrees, model, sign_of_number)
        ):
            return found
    with suppress(Unresolved, Depends):
        region = Region((n,), (Condition(n - size, "=="),))
        if len(rule.pieces) == 1 and (
            found := criteria.throughout(Claim("admissible", first, sympy.S.Zero, model), region)
        ):
            return found
    for reason in _irregularities(phi, rule, size, model):
        return Finding("fails", criteria.NOT_BAYES, (criteria.ANALYTIC, reason))
    with suppress(Unresolved):
        if _shortfall(rule, degrees - 2) is not None:
            return criteria.too_little("a limit, perhaps -infinity", degrees)
    return None


def _recognised(phi: Expr) -> Expr:
    """A posterior mean that is written out, as it can be at one n, by its name.

    Of the solutions of the mean's differential equation, every other grows like 1/S at 0.
    """
    if phi.has(sympy.exp, sympy.erf, sympy.tanh):
        with suppress(Unresolved):
            with ctx.workprec(64):
                tail = lead(S * phi / 2, oo)
                a = Rational(fraction(tail.coefficient).limit_denominator(2))
            bounded = a > 0 and lead(phi, ZERO.exact).monomial.trend <= 0
            if bounded and is_zero((slope(phi) - mean_slope(phi, a, 1, S)).rewrite(sympy.tanh, sympy.exp)):
                return PosteriorMean(a, S)
    return phi


def _irregularities(phi: Expr, rule: PiecewiseRule, size: int, model: RiskModel) -> Iterator[str]:
    with suppress(Unresolved):
        start = lead(rule.pieces[0].formula, ZERO.exact)
        if start.is_sharp and start.monomial.trend > 0:
            yield "phi is unbounded near 0."
    for left, right in zip(rule.pieces, rule.pieces[1:], strict=False):
        gap = left.formula - right.formula
        for name in ("phi", "The slope of phi", "The second derivative of phi"):
            with suppress(Unresolved):
                if sign_at(gap, left.high):
                    yield f"{name} jumps at S = {left.high}."
            gap = slope(gap)
    with suppress(Unresolved):
        if monotone(phi, model.degrees(size), replace(model, subspace=0)).verdict == "fails":
            yield "The estimate falls somewhere as its observation rises, which no posterior mean does."


def _shortfall(rule: PiecewiseRule, target: Expr) -> tuple[Rational, Rational] | None:
    """A gap > 0 and a start, past which S phi stays under the target by at least half the gap."""
    last = rule.pieces[-1]
    short = lead(target - S * last.formula, oo)
    if not short.coefficient > 0 or short.monomial.trend < 0:
        return None
    gap = Rational(1)
    if not short.monomial.trend:
        with ctx.workprec(64):
            gap = Rational(f"{float(fraction(short.coefficient)):.1e}")
    span = sign_table(target - S * last.formula - gap / 2, last.low, INFINITY)[-1]
    return (gap, between(span.low, INFINITY)) if span.sign > 0 else None


def _candidates(phi: Expr, rule: PiecewiseRule, size: int, model: RiskModel) -> Iterator[str]:
    """Rules that may do better, as text, the plainest first."""
    spell = partial(written, size=size, model=model)
    text, standard = spell(phi), model.factor("james_stein", size)
    for side, clipped in ((1, f"min(1, {text})"), (-1, f"max(0, {text})")):
        with suppress(Unresolved):
            outside = (sign_table(f - max(side, 0), low, high) for low, high, f in rule.pieces)
            if any(span.sign == side for spans in outside for span in spans):
                yield clipped
    if not rule.pieces[-1].formula.has(S) or not model.finite_among(rule, size, [model.space.start]):
        yield from ("clevenson_zidek" if model.discrete else "plus(james_stein)", "0")
    if model.discrete:
        yield "clevenson_zidek"
        return
    with suppress(Unresolved):
        if (found := _shortfall(rule, S * standard)) is not None:
            gap, start = found
            yield from (f"{text} + {spell(gap / (S + shift))}" for shift in (1, 10 * size))
            yield f"{text} + where({spell(S)} < {start}, 0, {spell(gap / S)})"
    yield "plus(james_stein)"
    for nodes, heights in improving_steps(rule, size, model):
        steps = "0"
        for node, height in reversed(list(zip(nodes, ["0", *heights], strict=True))):
            steps = f"where({spell(S)} < {node}, {height}, {steps})"
        yield f"{text} + {steps}"


def written(formula: Expr, size: int, model: RiskModel) -> str:
    """Text that the model reads as this factor."""
    text = spelled(formula, model.degrees(size))
    return text if model.vocabulary.df is None else text.replace("S", "(S/V)")
