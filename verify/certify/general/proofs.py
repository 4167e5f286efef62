"""A comparison of two risks as a proof that the kernel checks.

The statement is about the risks themselves, which are defined from the loss. The model's identity turns each
into a mean, and a theorem on the law of S orders the two means. What is left to prove of the rules is
arithmetic: their slopes, their bounds by powers of S, and the sign of D. Nothing here is trusted.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import sympy
from sympy import Expr, Integer, Rational

from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.normal_means.stein import slope
from symbolic.rules.constants import Constant
from symbolic.rules.functions import POSTERIOR_MEANS, Where
from symbolic.symbols import S, n
from verify.certify.general import arguments
from verify.certify.general.cases import cases, edges
from verify.certify.general.claims import Claim
from verify.certify.general.ends import INFINITY, ZERO, last_case, order
from verify.certify.general.regions import Condition, Depends, Region, atoms_in, ratio
from verify.interval.limits import Unresolved, check_time
from verify.kernel import facts, shrinkage
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.laws import m, x
from verify.kernel.replay import document, written
from verify.kernel.terms import Refused, Term, make, opened, substitute, subterms, variable, variables
from verify.tactics.scope import Scope, Stuck, parts
from verify.tactics.search import search
from verify.tactics.translation import FUNCTIONS, Untranslatable, term_of

_RELATIONS = {"<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge, "==": sympy.Eq, "!=": sympy.Ne}
_AT = variable("S")
_FAILURES = (Stuck, Refused, Unresolved, Depends, Untranslatable)


def proof_of(claim: Claim, region: Region, says: str) -> tuple[str, list[str]] | None:
    """The text of a file of proofs, and the textbook theorems that it trusts; or None if none is found."""
    if claim.kind not in ("minimax", "dominates") or claim.model.leaves_one_out:
        return None
    with suppress(*_FAILURES):
        fact = _Prover(claim, region).statement()
        if claim.model.subspace:
            says += (
                ". The risks are those of the part of X that lies off the subspace; the rest is not shrunk"
            )
        return document([written("certify", fact, says)]), sorted(trust.name for trust in fact.trusts)
    return None


def _term(node: Any) -> Term:
    if isinstance(node, Constant):
        return _term(node.definition)
    if not node.args:
        return term_of(node)
    args = [_term(each) for each in node.args]
    if node.func in POSTERIOR_MEANS:
        return shrinkage.POSTERIOR_MEAN(args[0], args[1] if len(args) == 3 else 1, args[-1])
    if node.func is not Where and node.func not in FUNCTIONS:
        raise Untranslatable(f"the kernel has no term for {node}")
    return say.where(*args) if node.func is Where else FUNCTIONS[node.func](*args)


def _function(body: Expr | Term) -> Term:
    return say.function(_AT, body if isinstance(body, Term) else _term(body))


def _by_powers(formula: Expr) -> Expr:
    powers = sympy.collect(sympy.expand(formula), S, evaluate=False)
    return sympy.Add(*(sympy.Mul(sympy.factor(c), power, evaluate=False) for power, c in powers.items()))


def _by_arithmetic(scope: Scope, goal: Term) -> Fact:
    """Arithmetic, with the derivatives worked out and the bounds of each function brought in."""
    check_time()
    if goal.op == "<=" and [each.op for each in goal.args[0].args] == ["if", "abs"]:
        return _power_bound(scope, goal)
    known: list[Fact] = []
    terms = list(subterms(goal))
    for term in terms:  # which grows, as a derivative brings in others
        new = []
        if term.op == "derivative":
            body = opened(term.args[0], at := term.args[1])
            if body.op != "call":
                new = [facts.differentiate(at, body)]
        elif term.op == "call" and term.args[0] is shrinkage.POSTERIOR_MEAN:
            with suppress(Stuck):
                values = dict(zip("abx", term.args[1:], strict=True))
                new = list(parts(_cited(scope, "The posterior mean under a beta prior", **values)))
        elif term.op == "exp":
            with suppress(Stuck):
                law = facts.law("exp is above its tangent", 0)
                known += [scope.instance(law, {variable("a"): s * term.args[0]}) for s in (1, -1)]
        known += new
        terms += [each for fact in new for each in subterms(fact.proposition) if each not in set(terms)]
    plain = [fact for fact in known if fact.rule != "differentiate"]
    slopes = [
        facts.modus_ponens(fact, premise)
        for fact in known
        if fact.rule == "differentiate" and (premise := scope.by_arithmetic(fact.proposition.args[0], plain))
    ]
    found = scope.but(known=()).by_arithmetic(goal, [*plain, *slopes])
    if found is None:
        raise Stuck(goal, scope)
    return found


def _power_bound(scope: Scope, goal: Term) -> Fact:
    """Prove where(test, u, v) |s| <= c as four plain inequalities, which Z3 finds far easier."""
    (choice, size), c = goal.args[0].args, goal.args[1]
    names = u, v, s, bound = [variable(f"{name}'") for name in "uvsc"]
    test = choice.args[0]
    plain = (
        when >> (sign * weight * s <= bound) for when, weight in ((test, u), (~test, v)) for sign in (1, -1)
    )
    lemma = facts.by_arithmetic(say.each(*plain) >> (say.where(test, u, v) * say.absolute(s) <= bound), [])
    lemma = scope.instance(lemma, dict(zip(names, (*choice.args[1:], *size.args, c), strict=True)))
    return facts.modus_ponens(
        lemma, facts.conjoin([scope.prove(each) for each in lemma.proposition.args[0].args])
    )


def _cited(scope: Scope, theorem: str, **values: Any) -> Fact:
    """The conclusion of a textbook theorem at these values, once its hypotheses are proved."""
    return scope.detached(
        scope.instance(stated := facts.theorem(theorem), _named(stated.proposition, values)), 1
    )


def _named(term: Term, values: dict[str, Any]) -> dict[Term, Term]:
    names = sorted(variables(term), key=lambda each: each.data)
    return {each: term_of(values[each.data]) for each in names if each.data in values}


class _Prover:
    def __init__(self, claim: Claim, region: Region) -> None:
        self.claim, self.region, self.name = claim, region, claim.model.theory.name
        self.model, self.strict = shrinkage.MODELS[self.name], claim.kind == "dominates"
        parameter = {"theta2": "theta"}.get(claim.model.space.name, claim.model.space.name)
        taken = {each.name for each in region.names}
        self.degrees = sympy.S(claim.model.degrees(n))
        self.values: dict[str, Any] = {
            "k": _term(self.degrees),
            "m": variable(parameter + "_" * (parameter in taken)),
            "v": claim.model.vocabulary.df or 1,
        }
        conditions = [
            _term(_RELATIONS[relation](left, 0, evaluate=False)) for left, relation in region.conditions
        ]
        own = [each for each in self.model.allowed.args if each.op in ("<", "<=") and m in variables(each)]
        self.hypotheses = say.each(say.integer(_term(n)), *conditions, *map(self.put, own))
        self.scope = Scope(_by_arithmetic).assuming(self.hypotheses)

    def put(self, term: Term, **more: Any) -> Term:
        return substitute(term, _named(term, self.values | more))

    def cite(self, theorem: str, *known: Fact, **values: Any) -> Fact:
        return _cited(self.scope.knowing(*known), theorem, **self.values, **values)

    def risk(self, rule: Expr) -> Term:
        return self.put(self.model.risk(say.function(x, variable("g", "R>R")(x))), g=_function(rule))

    def statement(self, depth: int = 3) -> Fact:
        """By one argument; or else by cases on a sign, nested ``depth`` deep at most."""
        first, second = self.risk(self.claim.phi), self.risk(self.claim.psi)
        goal = first <= 1
        if self.strict:
            inner = self.put(self.model.inner)
            goal = say.each(first <= second, inner >> (first < second) if inner.args else first < second)
        cuts = []
        for way in (self.by_sign, self.by_losses, self.by_moments, self.by_crossing):
            try:
                if found := self.scope.by_arithmetic(goal, way()):
                    return facts.discharge(self.hypotheses, found)
            except Depends as depends:
                cuts.append(depends.polynomial)
            except _FAILURES:
                pass
        if cuts and depth:
            regions = (self.region.where(Condition(cuts[0], relation)) for relation in ("<", "==", ">"))
            proved = [_Prover(self.claim, each).statement(depth - 1) for each in regions if each.allows()]
            if found := self.scope.by_arithmetic(goal, proved):
                return facts.discharge(self.hypotheses, found)
        raise Stuck(goal, self.scope)

    # The risk of one rule

    def bounds(self, rule: Expr) -> dict[str, Any]:
        """Powers a and b and constants c and d, for which the rule and S times its slope are so bounded."""
        found = cases([rule], self.region)
        if self.claim.model.discrete:
            power = max(order(each, INFINITY, self.region) or 0 for _, (each,) in found)
            return {
                "b": power,
                "c": _term(sympy.Add(*(self.constant(each, INFINITY) for _, (each,) in found))),
            }
        sizes = [each for _, (each,) in found], [S * slope(each) for _, (each,) in found]
        a, b = (
            extreme(self.power(each, end) for each in (*sizes[0], *sizes[1]))
            for end, extreme in ((ZERO, min), (INFINITY, max))
        )
        if self.claim.model.powers(n).unbiased_at_infinity == sympy.oo:
            b = max(b, 0)
        elif len(found) > 1:  # where growth is limited, only the last case counts
            b = self.power(last_case(found, INFINITY, self.region).formulas[0], INFINITY)
        c, d = (
            sympy.Add(*(self.constant(f, end) for f in each for end in (ZERO, INFINITY))) for each in sizes
        )
        if len(found) > 1:
            c += sympy.Add(*(self.size(edge) for case in found for edge in edges(case.conditions)))
        return {"a": a, "b": b, "c": _term(c), "d": _term(d)}

    def power(self, formula: Expr, end: int) -> Expr:
        """Its order at this end, if of each function in it we know only that it is bounded."""
        functions = {
            atom for atom in atoms_in(formula) if atom.has(S) and not atom.is_Symbol and not atom.is_Pow
        }
        return order(formula.xreplace({atom: sympy.Dummy() for atom in functions}), end, self.region) or 0

    def constant(self, formula: Expr, end: int) -> Expr:
        """The sum of the numerator's coefficients in size, over the denominator's first at this end."""
        top, bottom = ratio(formula).numer, ratio(formula).denom
        bounded = {atom: Integer(1) for atom in top.ring.symbols if atom.has(S)}
        moving = [i for i, atom in enumerate(top.ring.symbols) if atom.has(S)]
        groups: dict[tuple[int, ...], Expr] = {}
        for powers, coefficient in top.terms():
            monomial = top.ring.term_new(powers, coefficient).as_expr(
                *(bounded.get(s, s) for s in top.ring.symbols)
            )
            key = tuple(powers[i] for i in moving)
            groups[key] = groups.get(key, 0) + monomial
        powers = sorted({powers[0] for powers in bottom}, reverse=end == INFINITY)
        divisors = (bottom.coeff_wrt(0, power).as_expr().xreplace(bounded) for power in powers)
        first = next(each for each in divisors if self.region.sign(each))
        return sympy.Add(*map(self.size, groups.values())) / (self.region.sign(first) * first)

    def size(self, value: Expr) -> Expr:
        signs = (sign for sign in (1, -1) if self.region.implies(Condition(sign * value, ">=")))
        return next((sign * value for sign in signs), 1 + value**2)

    def unbiased(self, rule: Expr) -> tuple[list[Fact], Term]:
        """Facts from which the risk is 1 plus the mean of a function over k; and that function."""
        values, known = {"g": _function(rule), **self.bounds(rule)}, []
        if not self.claim.model.discrete:
            formulas = list(dict.fromkeys(case.formulas[0] for case in cases([rule], self.region)))
            if len(formulas) > 2:
                formulas = [each for each in formulas if each != 0]
            first, last = formulas[0], formulas[-1]
            values["h"] = _function(slope(rule if first == rule else first))
            if first != rule:
                choice = say.where(_term(first) <= _term(last), _term(slope(first)), _term(slope(last)))
                values["h"] = _function(choice)
                pair = {"f1": _function(first), "f2": _function(last), "r": values["d"]}
                known = [
                    self.cite("A minimum of smooth functions is absolutely continuous", **values, **pair)
                ]
        sure = say.function(x, self.model.sure)
        if self.model.identity != "Stein's lemma":
            return [self.cite(self.model.identity, *known, **values)], self.put(sure, **values)
        known.append(self.cite("Powers have finite gamma means", **values))
        density = self.put(say.function(x, shrinkage.NONCENTRAL_DENSITY))
        lemma = self.cite(self.model.identity, *known, f=density, **values)
        risk = self.risk(rule)
        return [facts.unfold(risk, [risk.args[0]]), list(parts(lemma))[-1]], self.put(sure, **values)

    @cached_property
    def means(self) -> tuple[list[Fact], Term]:
        """Facts from which the two risks differ by the mean of a function, over k; and that function."""
        known, first = self.unbiased(self.claim.phi)
        law = self.put(self.model.law)
        if self.strict:
            more, second = self.unbiased(self.claim.psi)
            known += more
            combined = say.total(*(term_of(c) * opened(f, _AT) for c, f in ((1, first), (-1, second))))
            finite = [self.finite(f, known) for f in (first, second)]
            values = {"M": law, "c1": 1, "c2": -1, "f1": first, "f2": second, "g": _function(combined)}
            scope = self.scope.knowing(
                *finite, self.scope.by_arithmetic(say.defined(law), known) or finite[0]
            )
            known.append(scope.law("linearity", 2, **values))
            first = _function(combined)
        return [*known, self.finite(first, known)], first

    def finite(self, function: Term, known: list[Fact]) -> Fact:
        goal = say.defined(make("integral", self.put(self.model.law), function))
        if (found := self.scope.by_arithmetic(goal, known)) is None:
            raise Stuck(goal, self.scope)
        return found

    # The order of two risks

    @cached_property
    def comparison(self) -> arguments.Comparison:
        return arguments.Comparison(self.claim, self.region)

    def ordered(self, theorem: str, simpler: Term | None, *more: Fact, **values: Any) -> list[Fact]:
        known, function = self.means
        stated = f"{theorem} ({self.name})"
        return [
            *known,
            *parts(
                self.cite(
                    stated, known[-1], *more, f=function, g=function if simpler is None else simpler, **values
                )
            ),
        ]

    def strictly(self, conclude: Callable[..., list[Fact]]) -> list[Fact]:
        """The conclusion, for an interval of S on which the two rules are shown to differ."""
        if not self.strict:
            return conclude(c=0, d=1)
        for low, high in self.intervals():
            *known, last = conclude(c=_term(low), d=_term(high))
            with suppress(Stuck):
                return [*known, self.granting(last)]
        raise Unresolved("no interval is found on which the rules differ")

    def granting(self, implication: Fact, scope: Scope | None = None) -> Fact:
        """Its conclusion, at every parameter but the closed end."""
        inner = self.put(self.model.inner)
        return facts.discharge(inner, (scope or self.scope).assuming(inner).detached(implication, 1))

    def intervals(self) -> Iterator[tuple[Expr, Expr]]:
        conditions = [each for case in self.comparison.d for each in case.conditions]
        with suppress(Unresolved):
            for edge in edges(conditions):
                yield from ((sympy.S.Zero, edge), (edge, edge + 2))
        yield from (
            (sympy.S(low), sympy.S(high)) for low, high in ((0, Rational(1, 100)), (1, 3), (1000, 1002))
        )

    def by_sign(self) -> list[Fact]:
        comparison = self.comparison
        if arguments.ever(self.region, [*comparison.d, *comparison.masses], ">"):
            raise Unresolved("D may be positive")
        return self.strictly(lambda **ends: self.ordered("The law of S has full support", None, **ends))

    def by_losses(self) -> list[Fact]:
        if self.comparison.by_losses() is None or not self.strict:
            raise Unresolved("the losses are not ordered")
        known, _ = self.unbiased(self.claim.psi)
        finite = self.scope.by_arithmetic(say.defined(self.risk(self.claim.psi)), known)
        rules = {"f": _function(self.claim.phi), "g": _function(self.claim.psi)}
        theorem = f"The positive-part argument ({self.name})"
        return self.strictly(
            lambda **ends: list(parts(self.cite(theorem, *filter(None, [finite]), **rules, **ends)))
        )

    def by_moments(self) -> list[Fact]:
        if self.model.basic_law is None or self.comparison.by_moments() is None:
            raise Unresolved("D has no exact means")
        simpler = _function(_by_powers(self.comparison.smooth))
        t = variable("t_" + "_".join(each.name for each in self.region.names))
        basic = make("integral", self.put(self.model.basic_law, y=t), simpler)
        value = self.comparison.mean(self.comparison.smooth, sympy.Symbol(t.data, real=True))
        signs = []
        for condition, sign in ((t >= 0, basic <= 0), *([(t > 0, basic < 0)] * self.strict)):
            scope = self.scope.assuming(condition).but(fixed=(t,))
            exact = scope.but(search=search).prove(say.equal(basic, _term(value)))
            if (signed := scope.by_arithmetic(sign, [exact])) is None:
                raise Stuck(sign, scope)
            signs.append(facts.generalise(t, facts.discharge(condition, signed)))
        *known, last = self.ordered("The law of S is a mixture of gamma laws", simpler, *signs)
        return [*known, *([self.granting(last, self.scope.knowing(*signs))] if self.strict else [])]

    def by_crossing(self) -> list[Fact]:
        if self.model.basic_law is None or self.comparison.by_crossing() is None:
            raise Unresolved("D is not shown to change sign once")
        d = sympy.expand(self.comparison.smooth)
        known, simpler = [], _function(d)
        with suppress(*_FAILURES):
            known = [self.central(d, simpler)]
        return self.ordered("Total positivity", simpler, *known, d=Rational(1, 100))

    def central(self, d: Expr, simpler: Term) -> Fact:
        """That D has mean 0 at the closed end, since it is an exact derivative there."""
        (mean,) = d.atoms(PosteriorMean) or [None]
        if mean is None:
            raise Unresolved("D holds no posterior mean")
        # With the mean written as 2(a - f)/S, the derivative of f brings in -f^2/S.
        shortfall = mean.args[0] - S * mean / 2
        g = sympy.expand(-4 * d.coeff(mean, 2) / S**2 * shortfall)
        values = {"f": simpler, "g": _function(g), "h": _function(slope(g)), **self.bounds(g)}
        zero = self.cite("Stein's identity for chi-square", **values)
        return facts.by_arithmetic(zero.proposition.args[0] <= 0, [zero])
