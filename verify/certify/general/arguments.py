"""Exact arguments, each of which settles a comparison of two risks on a whole region at once.

By the model's identity the first risk less the second is the mean of one function, D(S), over n.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import sympy
from sympy import Dummy, Expr, oo

from symbolic.normal_means.stein import slope
from symbolic.rules.constants import substituted
from symbolic.rules.functions import Where
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, n
from verify.certify.general.cases import Case, cases, edges, needs, turning_points
from verify.certify.general.claims import Claim, Finding
from verify.certify.general.ends import INFINITY, ZERO, last_case, leading, order
from verify.certify.general.regions import Condition, Depends, Region, atoms_in, ratio
from verify.interval.limits import Unresolved

Argument = Callable[[], Finding | None]
_MOST_DEGREE = 8
T = Dummy("t", real=True)


def first_of(arguments: Iterable[Argument]) -> Finding | None:
    """What the first argument that applies finds. If none does, the first obstacle is raised."""
    obstacles: list[Exception] = []
    for argument in arguments:
        try:
            if (finding := argument()) is not None:
                return finding
        except (Depends, Unresolved) as obstacle:
            obstacles.append(obstacle)
    if obstacles:
        raise next((each for each in obstacles if isinstance(each, Depends)), obstacles[0])
    return None


def split_at(region: Region, functions: Iterable[Expr]) -> None:
    """Raise ``Depends`` for the first of the functions whose sign varies."""
    for function in functions:
        with suppress(Unresolved):
            region.sign(function)


def undefined(claim: Claim, region: Region) -> Finding | None:
    """The finding if a rule is undefined somewhere; None if both are analytic in each of their cases."""
    counted = [Condition(S - 1, ">=")] * claim.model.discrete
    for need in (need for rule in (claim.phi, claim.psi) for need in needs(rule, region)):
        if not region.allows(*need.smoothly, *counted):
            continue
        broken = (*need.conditions, need.required.negated(), *counted)
        if region.always_has(*broken):
            return Finding("undefined", "undefined rule", (f"The rule needs {need.required}.",))
        if not need.required.expression.has(S):
            region.sign(need.required.expression)
        split_at(region, turning_points(broken))
        raise Unresolved(f"it is not shown that {need.required} throughout")
    return None


def somewhere(region: Region, parts: Sequence[Case], relation: str, ends: Sequence[int]) -> bool:
    """True only if, at each point of the region, the function has this sign on an interval of S."""
    if not ever(region, parts, Condition(S, relation).negated().relation):
        return True
    depends = []
    for end in ends:
        try:
            if Condition(S, relation).allows(
                leading(last_case(parts, end, region).formulas[0], end, region).sign
            ):
                return True
        except Depends as obstacle:
            depends.append(obstacle)
        except Unresolved:
            pass
    if ZERO in ends and any(
        region.always_has(*case.interior, Condition(case.formulas[0], relation)) for case in parts
    ):
        return True
    if depends:
        raise depends[0]
    return False


def ever(region: Region, parts: Sequence[Case], relation: str) -> bool:
    """False only if the function never has this sign."""
    return any(region.allows(*case.conditions, Condition(case.formulas[0], relation)) for case in parts)


def finite_risk(claim: Claim, parts: Sequence[Case], region: Region) -> bool:
    """Whether a rule's risk is finite, and the identity holds for it; False if it is infinite everywhere."""
    try:
        return _finite_by_powers(claim, parts, region)
    except Unresolved:
        # Baranchik's class needs no expansion: S phi rises and is bounded, so its slope is integrable too.
        limits = [
            Case(conditions, (each,))
            for conditions, (phi,) in parts
            for each in (phi, 2 * n - S * phi, slope(S * phi))
        ]
        if (
            len(parts) > 1
            or ever(region, limits, "<")
            or region.allows(Condition(claim.model.degrees(n) - 2, "<="))
        ):
            raise
        return True


def _finite_by_powers(claim: Claim, parts: Sequence[Case], region: Region) -> bool:
    powers = claim.model.powers(n)
    for end, finite, unbiased in (
        (ZERO, powers.finite_at_zero, powers.unbiased_at_zero),
        (INFINITY, powers.finite_at_infinity, powers.unbiased_at_infinity),
    ):
        if claim.model.discrete and end == ZERO:
            continue

        def within(power: Expr | None, bound: Expr, end: int = end) -> Condition:
            """That the power is inside the bound."""
            free = power is None or bound in (oo, -oo)
            return Condition(sympy.S.One if free else end * (bound - power), ">")

        with suppress(Depends, Unresolved):  # no case need be singled out if every one is small enough
            orders = [order(case.formulas[0], end, region) for case in parts]
            if all(region.implies(within(p, bound)) for p in orders for bound in (finite, unbiased)):
                continue
        formula = last_case(parts, end, region).formulas[0]
        if all(region.implies(within(order(formula, end, region), bound)) for bound in (finite, unbiased)):
            continue
        sign, power, _ = leading(formula, end, region)
        if sign and region.sign(within(power, finite).expression) <= 0:
            return False
        if sign and region.sign(within(power, unbiased).expression) <= 0:
            raise Unresolved("the unbiased estimate of the risk does not apply to a rule of this size")
    return True


class Comparison:
    """The arguments for ``dominates`` and ``minimax``. The rules must be known to be defined."""

    def __init__(self, claim: Claim, region: Region) -> None:
        self.claim, self.region, self.model = claim, region, claim.model
        self.theory, self.degrees = claim.model.theory, sympy.S(claim.model.degrees(n))
        self.strict = claim.kind == "dominates"
        self.ends = (INFINITY,) if self.model.discrete else (INFINITY, ZERO)

    def decide(self) -> Finding | None:
        rules = self.claim.phi, self.claim.psi
        first, second = (finite_risk(self.claim, cases([each], self.region), self.region) for each in rules)
        if not first:
            return Finding("fails", "infinite risk", ("The first risk is infinite everywhere.",))
        if not second:
            return Finding("holds", "infinite risk", ("The second risk is infinite, and the first finite.",))
        holding = [self.by_sign, self.by_losses, self.by_moments, self.by_crossing]
        return first_of([self.by_tail, self.by_closed_end, *holding, self.by_splitting])

    @cached_property
    def d(self) -> list[Case]:
        phi, psi, region = self.claim.phi, self.claim.psi, self.region
        if self.model.discrete:
            whole = cases([self.model.sure(phi, n) - self.model.sure(psi, n)], region)
            return [Case((*conditions, Condition(S - 1, ">=")), d) for conditions, d in whole]
        return [
            Case(conditions, (self.model.sure(first, n) - self.model.sure(second, n),))
            for conditions, (first, second) in cases([phi, psi], region)
        ]

    @cached_property
    def masses(self) -> list[Case]:
        """The point masses of D: at the rules' jumps, or for counts at S = 0."""
        rules, region = (self.claim.phi, self.claim.psi), self.region
        if self.model.discrete:
            first, second = (self.theory.sure_at_zero(each, self.degrees) for each in rules)
            return cases([first - second], region)
        if not any(each.has(Where) for each in rules):
            return []
        jumps = [
            Case(
                (*below.conditions, *above.conditions),
                (
                    self.model.jump(below.formulas[0], above.formulas[0])
                    - self.model.jump(below.formulas[1], above.formulas[1]),
                ),
            )
            for below in cases(rules, region, -1)
            for above in cases(rules, region, 1)
            if below.formulas != above.formulas
        ]
        return [case for case in jumps if ever(region, [case], "!=")]

    @cached_property
    def smooth(self) -> Expr | None:
        """D, if it is one formula."""
        return self.d[0].formulas[0] if len(self.d) == 1 and not self.masses else None

    def opening(self) -> tuple[str, ...]:
        lines = ("Both risks are finite, by the rules' powers of S at 0 and at infinity.", self.model.origin)
        if len(self.d) > 1 or sympy.count_ops(formula := self.d[0].formulas[0]) > 60:
            return lines
        return *lines, f"D(S) = {spelled(sympy.factor(formula), self.degrees)}."

    def finding(self, holds: bool, method: str, *lines: str) -> Finding:
        return Finding(
            "holds" if holds else "fails", self.theory.identity + method, (*self.opening(), *lines)
        )

    def never_larger(self, method: str, *lines: str) -> Finding | None:
        """The finding, given that the mean of D is never positive, and is zero throughout only if D is."""
        if not self.strict:
            return self.finding(True, method, *lines)
        if not ever(self.region, [*self.d, *self.masses], "!="):
            return self.finding(False, "", "D is zero, so the two risks are equal and neither dominates.")
        if somewhere(self.region, self.d, "!=", self.ends) or (
            self.model.discrete and not ever(self.region, self.masses, "==")
        ):
            return self.finding(True, method, *lines, "D is not zero throughout, so nor is its mean.")
        return None

    def by_sign(self) -> Finding | None:
        if ever(self.region, [*self.d, *self.masses], ">"):
            return None
        return self.never_larger("", "By real arithmetic D is never positive.", *self.used())

    def used(self) -> list[str]:
        atoms = {atom for case in self.d for atom in atoms_in(case.formulas[0]) if atom.has(S)} - {S}
        names = ", ".join(sorted(spelled(atom, self.degrees) for atom in atoms))
        return [f"Of {names}, only the derivative and elementary bounds are used."] if atoms else []

    def by_losses(self) -> Finding | None:
        pairs = cases([self.claim.phi, self.claim.psi], self.region)
        reason = ""
        for conditions, (phi, psi) in pairs:
            if (pointwise := self.model.pointwise(phi, psi)) is None:
                return None
            tests, reason = pointwise
            if any(self.region.allows(*conditions, Condition(test, ">")) for test in tests):
                return None
        gaps = [Case(conditions, (phi - psi,)) for conditions, (phi, psi) in pairs]
        if self.strict and not somewhere(self.region, gaps, "!=", self.ends):
            return None
        return Finding("holds", "pointwise loss", (reason,))

    def mean(self, function: Expr, t: Expr) -> Expr | None:
        """The mean under basic law number t, if the function is a sum of whole powers of S."""
        top, bottom = ratio(function).numer, ratio(function).denom
        if any(atom != S and atom.has(S) for atom in top.ring.symbols) or len({k[0] for k in bottom}) > 1:
            return None
        total, divisor = sympy.S.Zero, bottom.coeff_wrt(0, bottom.degree(0)).as_expr()
        for power in {powers[0] for powers in top}:
            coefficient = top.coeff_wrt(0, power).as_expr() / divisor
            if (moment := self.theory.moment(power - bottom.degree(0), self.degrees, t)) is None:
                return None
            if all(self.region.implies(Condition(each, ">")) for each in moment[1]):
                total += coefficient * moment[0]
            elif self.region.sign(coefficient):
                split_at(self.region, moment[1])
                return None
        return total

    def is_never_positive(self, mean: Expr) -> bool:
        """For t >= 0. Z3 can take minutes over a high degree, where the signs of the coefficients serve."""
        top, bottom = ratio(mean).numer, ratio(mean).denom
        if not mean.has(T) or max(map(sum, top), default=0) <= _MOST_DEGREE:
            return not self.region.allows(Condition(T, ">="), Condition(mean, ">"))
        above, below = (sympy.Poly(part.as_expr(), T).coeffs() for part in (top, bottom))
        return any(
            all(self.region.implies(Condition(sign * each, "<=")) for each in above)
            and all(self.region.implies(Condition(sign * each, ">=")) for each in below)
            for sign in (1, -1)
        )

    def by_moments(self) -> Finding | None:
        if self.smooth is None or (mean := self.mean(self.smooth, T)) is None:
            return None
        if not self.is_never_positive(mean):
            return None
        shown = spelled(sympy.factor(mean.xreplace({T: sympy.Symbol("t")})))
        return self.never_larger(
            " and exact moments",
            f"Under {self.theory.basic_laws}, its mean is {shown if len(shown) < 200 else 'rational in t'}.",
            "That is positive at no t >= 0, and every law of S is a mixture of these.",
        )

    @cached_property
    def closed_end(self) -> Expr | None:
        """The mean of D at the closed end of the parameter's range."""
        if self.model.discrete:
            if len(self.masses) > 1:
                split_at(self.region, (each.expression for case in self.masses for each in case.conditions))
            return self.masses[0].formulas[0] if len(self.masses) == 1 else None
        if self.smooth is None:
            return None
        function, positive = self.theory.at_closed_end(self.smooth, self.degrees)
        if not all(self.region.implies(Condition(each, ">")) for each in positive):
            return None
        return self.mean(function, sympy.S.Zero)

    def by_crossing(self) -> Finding | None:
        """If D falls at each of its zeros it has one at most, and is negative after it."""
        d, region = self.smooth, self.region
        if d is not None and self.mean(d, T) is not None:  # exact moments show all that this could
            return None
        if d is None or self.model.discrete or region.allows(Condition(d, "=="), Condition(slope(d), ">=")):
            return None
        falls = "By real arithmetic D is falling at any zero, so it changes sign once at most, from + to -."
        if leading(d, ZERO, region).sign < 0:
            return self.never_larger(
                " and a barrier", falls, *self.used(), "It starts negative, so stays so."
            )
        if (start := self.closed_end) is None or region.allows(Condition(start, ">")):
            return None
        return self.never_larger(
            " and total positivity",
            falls,
            *self.used(),
            f"At {self.start} its mean is {spelled(sympy.factor(start))}, which is not positive.",
            "The likelihood ratio is monotone in S, so the mean is not positive further out either.",
        )

    @property
    def start(self) -> str:
        return f"{self.model.space.name} = {self.model.space.start}"

    def by_tail(self) -> Finding | None:
        if self.model.within is not None:
            return None
        sign, power, coefficient = leading(
            last_case(self.d, INFINITY, self.region).formulas[0], INFINITY, self.region
        )
        if sign <= 0 or self.region.sign(self.theory.tail_margin(power, self.degrees)) < 0:
            return None
        tail = spelled(sympy.factor(coefficient) * S**power)
        line = f"At large S it behaves as {tail}, which is positive. So its mean is positive far out."
        return self.finding(False, " at large S", line)

    def by_closed_end(self) -> Finding | None:
        if (start := self.closed_end) is None or self.region.sign(start) <= 0:
            return None
        line = f"At {self.start} its mean is {spelled(sympy.factor(start))}, which is positive."
        return self.finding(False, " and an exact mean", line)

    def by_splitting(self) -> None:
        split_at(self.region, critical(self.region, [*self.masses, *self.d], ">"))


def critical(region: Region, parts: Sequence[Case], relation: str) -> Iterator[Expr]:
    """Functions of the names at whose zeros the function may begin to take this sign."""
    for conditions, (formula,) in parts:
        if region.allows(*conditions, Condition(formula, relation)):
            yield from turning_points(conditions)
            with suppress(Unresolved):
                values = (substituted(formula, {S: edge}) for edge in edges(conditions) if edge != 0)
                yield from (each for each in values if not each.has(sympy.zoo, sympy.nan, sympy.I))
            yield from turning_points([Condition(formula, relation)])


def monotone(claim: Claim, region: Region) -> Finding | None:
    """The estimate's slope in x is linear in x^2, which runs from 0 to S, and so is least at one end."""
    parts, method = cases([claim.phi], region), "sign of the slope"
    slopes = {
        "1 - phi": [Case(conditions, (1 - phi,)) for conditions, (phi,) in parts],
        "1 - phi - 2S phi'": [
            Case(conditions, (1 - phi - 2 * S * slope(phi),)) for conditions, (phi,) in parts
        ],
    }
    drops = [
        Case((*before.conditions, *after.conditions), (before.formulas[0] - after.formulas[0],))
        for sides in (((-1, 0), (0, 1)) if claim.phi.has(Where) else ())
        for before in cases([claim.phi], region, sides[0])
        for after in cases([claim.phi], region, sides[1])
    ]
    everything = [*drops, *(case for each in slopes.values() for case in each)]
    if not ever(region, everything, "<"):
        line = (
            "By real arithmetic neither 1 - phi nor 1 - phi - 2S phi' is ever negative; phi never jumps up."
        )
        return Finding("holds", method, (line,))

    def falls(name: str) -> Argument:
        finding = Finding("fails", method, (f"The slope {name} is negative for some S.",))
        return lambda: finding if somewhere(region, slopes[name], "<", (ZERO, INFINITY)) else None

    def jumps() -> Finding | None:
        if any(region.always_has(*conditions, Condition(drop, "<")) for conditions, (drop,) in drops):
            return Finding("fails", method, ("phi jumps upward.",))
        split_at(region, critical(region, everything, "<"))
        return None

    return first_of([*map(falls, slopes), jumps])
