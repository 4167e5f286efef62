"""The hypotheses of Li (1981), Theorems 2.1 to 2.4, each decided for a family or left undecided.

A hypothesis holds if it is proved for every value of the constants, and fails if it is disproved for one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, islice, pairwise
from typing import Literal

from flint import arb, ctx
from sympy import (
    Add,
    Expr,
    Interval,
    Poly,
    Symbol,
    denom,
    factor,
    factor_list,
    factorial,
    fraction,
    gamma,
    log,
    together,
)

from symbolic.algebra.bounds import is_bounded, pole
from symbolic.algebra.domains import Assignment, Domain, samples
from symbolic.algebra.identities import vanishes
from symbolic.algebra.products import rational, tidy
from symbolic.algebra.signs import is_defined, positivity, sign
from symbolic.families.family import Family
from symbolic.integration.standard_forms import StandardForm, classical
from symbolic.printing import plain
from symbolic.symbols import theta, x
from verify.interval.balls import accurate, ball
from verify.interval.limits import Unresolved

_POINTS = 12  # how many points of a domain are searched for a counterexample


@dataclass(frozen=True)
class Answer:
    verdict: Literal["holds", "fails", "undecided"]
    reason: str

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise Unresolved(f"an undecided hypothesis is neither true nor false: {self.reason}")
        return self.verdict == "holds"


def named(point: Assignment) -> str:
    return ", ".join(f"{symbol} = {plain(value)}" for symbol, value in point.items())


def _at(point: Assignment) -> str:
    return f" (at {named(point)})" if point else ""


def _constants(family: Family) -> Iterator[Assignment]:
    return islice(Domain(family.constants).points(), 4)


def some_values(family: Family, constants: Assignment) -> list[Expr]:
    """A few values of X at which the marginal is positive, whatever w is."""
    if family.support.has(family.w):
        return []
    variable = Symbol("x", integer=True) if family.component.discrete else x
    return samples(variable, family.support.xreplace(constants))


def is_at_most_zero(number: Expr) -> bool:
    """Whether Arb shows it. SymPy's own sign of a number can be wrong."""
    return accurate(number) <= 0


def converges(found: StandardForm | None, order: int, domain: Domain) -> bool:
    """Whether the moment of this order is shown to be finite throughout ``domain``."""
    return found is not None and all(
        is_defined(condition, domain) and positivity(condition, domain) is not None
        for condition in found.positive(order)
    )


def point_masses(family: Family) -> dict[Expr, Expr]:
    """The closed ends of omega at which the prior's variance vanishes, each with the prior's mean there."""
    omega, prior = family.omega, classical(family.prior.formula(theta), theta, family.prior.support)
    if prior is None or not converges(prior, 2, family.interior):
        return {}
    closed = [end for end, left_out in zip(omega.args[:2], omega.args[2:], strict=True) if not left_out]
    edges = [end for end in closed if any(p.subs(family.w, end) == 0 for p in family.prior.positive)]
    return {
        end: factor(prior.moment(1)).subs(family.w, end)
        for end in edges
        if factor(prior.moment(2) - prior.moment(1) ** 2).subs(family.w, end) == 0
    }


def with_densities(family: Family) -> Domain:
    """The constants, and the values of w at which the prior is no point mass."""
    (low, high, low_open, high_open), masses = family.omega.args, point_masses(family)
    proper = Interval(low, high, bool(low_open) or low in masses, bool(high_open) or high in masses)
    return family.domain.where({family.w: proper})


def continuous_density(family: Family) -> Answer:
    w, support, density = family.w, family.prior.support, family.prior.formula(theta)
    for end, mean in point_masses(family).items():
        return Answer("fails", f"at {w} = {plain(end)} the prior is the point mass at {plain(mean)}")
    if not support.has(w) and is_defined(density, family.domain.where({theta: support})):
        return Answer("holds", "g is built from functions that are continuous throughout")
    for end in (end for end in support.args[:2] if end.has(w)):
        jump = (density.subs(theta, end) * end.diff(w)) ** 2
        if is_defined(jump, family.interior) and positivity(jump, family.interior) is not None:
            return Answer("fails", f"g jumps to 0 as {plain(end)} passes theta")
    return Answer("undecided", "g is not shown to be continuous")


def factorised_rule(family: Family) -> Answer:
    rule = family.bayes_rule
    if not converges(family.posterior, 1, family.with_x(with_densities(family))):
        return Answer("undecided", "the posterior mean is not shown to exist")
    if family.factorisation is not None:
        terms = " + ".join(f"[{plain(phi)}] [{plain(psi)}]" for phi, psi in family.factorisation)
        return Answer("holds", f"d_w(x) = {terms}")
    # A rational function that is a finite sum of products has a denominator that is one product.
    for point in _constants(family):
        fixed = factor(rule.xreplace(point))
        if fixed.is_rational_function(x, family.w) and not family.support.has(family.w):
            for piece, _ in factor_list(denom(together(fixed)))[1]:
                if piece.has(x) and piece.has(family.w):
                    return Answer(
                        "fails", f"d_w(x) = {plain(rule)} has a pole in x that moves with {family.w}"
                    )
    return Answer("undecided", f"no factorisation of {plain(rule)} was found")


def _without_factors(family: Family) -> Answer | None:
    found = factorised_rule(family)
    return None if found.verdict == "holds" else Answer(found.verdict, "it needs the factorisation")


def bounded_factors(family: Family) -> Answer:
    if (missing := _without_factors(family)) is not None:
        return missing
    psis = [psi for _, psi in family.factorisation or ()]
    if all(is_bounded(psi, family.w, family.omega, Domain(family.constants)) for psi in psis):
        return Answer("holds", f"{', '.join(map(plain, psis))}: continuous, and bounded up to the ends")
    # Bounded psi_i, in any factorisation, would keep d_w(x) bounded in w.
    for point in _constants(family):
        for value in some_values(family, point):
            rule = family.bayes_rule.xreplace(point | {x: value})
            if (end := pole(rule, family.w, family.omega.xreplace(point))) is not None:
                return Answer("fails", f"d_w({value}) is unbounded as {family.w} -> {plain(end)}{_at(point)}")
    return Answer("undecided", f"{', '.join(map(plain, psis))}: not shown to be bounded")


def has_moment(family: Family, function: Expr, power: int) -> bool:
    """Whether |function(X)|^power is shown to have a finite mean under every H_w."""
    constants = Domain(family.constants)
    if not is_defined(function, family.with_x(family.domain)):
        return False
    if family.finite or not function.has(x):
        return True
    if function.is_polynomial(x):
        return converges(family.marginal_form, power * Poly(function, x).degree(), family.domain)
    return not family.support.has(family.w) and is_bounded(function, x, family.support, constants)


def integrable_factors(family: Family, power: int) -> Answer:
    if (missing := _without_factors(family)) is not None:
        return missing
    phis, order = [phi for phi, _ in family.factorisation or ()], "first" if power == 1 else "second"
    if all(has_moment(family, phi, power) for phi in phis):
        return Answer("holds", f"{', '.join(map(plain, phis))}: finite {order} moments for every {family.w}")
    # Were the phi_i integrable, in any factorisation, then so would d_w be.
    standard = family.marginal_form
    if standard is not None and converges(standard, 0, family.domain):
        for point in islice(family.domain.points(), 4 * _POINTS):
            rule = family.bayes_rule.xreplace(point)
            needed = (
                standard.positive(power * max(Poly(rule, x).degree(), 0)) if rule.is_polynomial(x) else ()
            )
            if any(is_at_most_zero(condition.xreplace(point)) for condition in needed):
                return Answer("fails", f"d_w(X) has no {order} moment{_at(point)}")
    return Answer("undecided", f"{', '.join(map(plain, phis))}: {order} moments not shown to be finite")


def _is_regular(family: Family) -> bool:
    """Whether the marginal is positive and continuous in x and w, on a support that is free of w."""
    domain = family.with_x(family.domain)
    return not family.support.has(family.w) and is_defined(family.log_marginal, domain)


def _step(family: Family) -> Expr:
    """h(x + 1|w) / h(x|w), for a count."""
    ratio = family.marginal.subs(x, x + 1) / family.marginal
    return rational(tidy(ratio.replace(factorial, lambda k: gamma(k + 1)), family.with_x(family.interior)))


def _has_power_tail(family: Family) -> bool:
    """Whether h(x + 1|w) / h(x|w) is a ratio of polynomials in x that tends to 1, for every w.

    Then |log h| is at most a multiple of log(2 + x), locally uniformly in w. As h sums to 1, by Gauss's
    test it falls like x^-p for some p > 1, so that this bound has a mean.
    """
    if not (family.component.discrete and family.support.start.is_nonnegative):
        return False
    above, below = (part.as_poly(x) for part in fraction(_step(family)))
    if (
        above is None
        or below is None
        or above.degree() != below.degree()
        or not vanishes(above.LC() - below.LC(), family.domain)
    ):
        return False
    parts = (*above.coeffs(), *below.coeffs(), 1 / below.LC())
    return all(is_defined(part, family.domain) for part in parts)


def identifiable(family: Family) -> Answer:
    w = family.w
    if _is_regular(family):
        # Continuous densities of one distribution agree everywhere, so one monotone contrast is enough.
        values = [] if family.support.free_symbols else some_values(family, {})[:3]
        logs = [family.log_marginal.subs(x, value) for value in values]
        contrasts = [(f"h({value}|{w})", at) for value, at in zip(values, logs, strict=True)]
        contrasts += [
            (f"h({v}|{w})/h({values[0]}|{w})", at - logs[0]) for v, at in zip(values, logs, strict=True)
        ]
        if family.component.discrete:
            contrasts.append(
                (f"h({family.support.start}|{w})", rational(family.marginal.subs(x, family.support.start)))
            )
            first = family.support.start
            contrasts.append((f"h({first + 1}|{w})/h({first}|{w})", _step(family).subs(x, first)))
        if family.finite:
            contrasts.append(("E X", rational(family.expectation(x))))
        if (form := family.exponential_form) is not None:
            # The log of h(v|w)/h(u|w) is Q (T(v) - T(u)) and a constant, so Q serves if T varies.
            steps = (form.T.subs(x, v) - form.T.subs(x, u) for u, v in pairwise(values))
            if any(step.is_number and (ball(step) > 0 or ball(step) < 0) for step in steps):
                contrasts.append((f"Q = {plain(form.Q)} of (2.19)", form.Q))
        for name, contrast in contrasts:
            slope = factor(contrast.diff(w))
            found = sign(slope, family.interior) if is_defined(slope, family.interior) else None
            if found is not None and found.strict:
                return Answer("holds", f"{name} is strictly monotone in {w}")
    for point in _constants(family):
        for first, second in combinations(_grid(family, point), 2):
            one, other = (family.marginal.xreplace(point | {w: value}) for value in (first, second))
            values = some_values(family, point)
            apart = any(not ball((one - other).subs(x, value)).contains(0) for value in values)
            if values and not apart and vanishes(one - other, family.with_x(Domain(family.constants))):
                return Answer("fails", f"{w} = {first} and {w} = {second} give one marginal{_at(point)}")
    return Answer("undecided", f"no feature of the marginal is shown to be monotone in {w}")


def _grid(family: Family, constants: Assignment) -> list[Expr]:
    omega = family.omega.xreplace(constants)
    values = samples(family.w, omega)
    mirrored = (
        [omega.start + omega.end - v for v in values] if omega.measure.is_finite else [-v for v in values]
    )
    return sorted({*values, *(value for value in mirrored if omega.contains(value))})


def monotone_ratio(family: Family) -> Answer:
    if not _is_regular(family):
        return Answer(
            "undecided", "the marginal is not shown to be positive and continuous on a fixed support"
        )
    form, ratio = family.exponential_form, family.likelihood_ratio
    if form is not None and ratio is not None and is_defined(form.Q.diff(family.w), family.interior):
        way = "rises" if ratio[1] > 0 else "falls"
        return Answer("holds", f"(2.19) with T = {plain(form.T)} and Q = {plain(form.Q)}, which {way}")
    for point in _constants(family):
        if reason := crossing(family, point):
            return Answer("fails", reason + _at(point))
    return Answer("undecided", "the marginal is not found to be an exponential family with monotone Q")


def crossing(family: Family, constants: Assignment) -> str | None:
    """Two samples whose likelihood ratio certainly both rises and falls with w.

    Whichever of them has the larger T_n, a monotone likelihood ratio would let it move only one way.
    """
    grid, values = _grid(family, constants), some_values(family, constants)
    with ctx.workprec(128):
        fixed = {symbol: ball(value) for symbol, value in constants.items()}
        logs = {
            value: [ball(family.log_marginal, fixed | {x: ball(value), family.w: ball(w)}) for w in grid]
            for value in values
        }
        for size in (1, 2):
            for first, second in combinations(combinations_with_replacement(values, size), 2):
                ratio = [
                    sum((logs[u][i] - logs[v][i] for u, v in zip(first, second, strict=True)), arb(0))
                    for i in range(len(grid))
                ]
                if any(a < b for a, b in pairwise(ratio)) and any(a > b for a, b in pairwise(ratio)):
                    one, other = (", ".join(map(str, sample)) for sample in (first, second))
                    return (
                        f"the likelihood ratio of the samples ({one}) and ({other}) rises and falls with "
                        f"{family.w}"
                    )
    return None


def continuous_information(family: Family) -> Answer:
    if _is_regular(family):
        if family.finite:
            return Answer("holds", "K is a finite sum of continuous terms")
        form = family.exponential_form
        if family.component.discrete and form is not None and family.support.start.is_nonnegative:
            # Gibbs' inequality against a geometric law bounds the entropy -K(w0, w0) by (1 + E X) log 2.
            moments = has_moment(family, x, 1) and has_moment(family, form.T, 1)
            if moments and all(is_defined(part, family.domain) for part in (form.log_c, form.Q)):
                return Answer(
                    "holds", "the divergence is continuous, and a count with a mean has finite entropy"
                )
        if _has_power_tail(family):
            return Answer("holds", "h falls like a power of x, so log h has an integrable bound")
        if all(is_dominated(family, term) for term in Add.make_args(family.log_marginal)):
            return Answer(
                "holds", f"each term of log h has an integrable bound, locally uniform in {family.w}"
            )
    return Answer("undecided", "no integrable bound on log h was found")


def is_dominated(family: Family, term: Expr) -> bool:
    """Whether a term of log h(x|w) is shown to have a mean under H_w0 that is continuous in w."""
    scale, rest = term.as_independent(x, as_Add=False)
    if not is_defined(scale, family.domain):
        return False
    if not rest.has(family.w) and has_moment(family, rest, 1):
        return True
    # A standard form converges under strict inequalities, so it has moments of small orders on both
    # sides of 0, and these bound log x and log(u + v x).
    if not (isinstance(rest, log) and family.support.start.is_nonnegative):
        return False
    line = rest.args[0]
    parts = () if line == x else (line.subs(x, 0), line.diff(x))
    return converges(family.marginal_form, 0, family.domain) and all(
        not part.has(x) and positivity(part, family.domain) is not None for part in parts
    )
