"""Working out a limit, from the algebra of limits and the standard ones."""

from sympy import Dummy, E, Expr, Integer, Mul, cancel, erf, factor

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, opened, substitute, subterms, variables
from verify.tactics.likeness import OPAQUE, fingerprint
from verify.tactics.monomials import Expander, Monomial, exponent_of
from verify.tactics.scope import Scope
from verify.tactics.translation import variable_of


def evaluate(scope: Scope, limit: Term) -> list[Fact]:
    approach, function = limit.args
    x = scope.new_variable(limit)
    body = opened(function, x)
    if x not in variables(body):
        return [scope.detached(facts.pass_to_the_limit(approach, x, body, []), 1)]
    if approach.op == "along integers":
        if any(x in variables(part) for part in subterms(body) if part.op in OPAQUE):
            return _by_algebra(scope, limit, x, body, [])
        return [scope.law("limit along integers", f=function)]
    if not approach.args or approach.args[0].op == "variable":
        return _by_algebra(scope, limit, x, body, [])
    end = approach.args[0]
    if approach is say.from_right(say.BOTTOM):
        return [scope.law("limit reflected", f=function)]
    if approach is say.from_left(say.TOP):
        return _at_infinity(scope, limit, x, body)
    return _at_a_point(scope, limit, x, body, end.args[0]) if end.op == "end" else []


def _by_algebra(scope: Scope, limit: Term, x: Term, body: Term, kept: list[Fact]) -> list[Fact]:
    """The limit, from that of an equal ``body`` some of whose parts have the limits that ``kept`` gives."""
    approach, function = limit.args
    leaves = [opened(fact.proposition.args[0].args[1], x) for fact in kept]
    rule = facts.pass_to_the_limit(approach, x, body, leaves)
    stated, value = rule.proposition.args[1].args
    if value is limit:  # the rules do not reach it
        return []
    shown = [*kept, scope.knowing(*kept).detached(rule, 1)]
    if stated is not limit:
        shown.insert(0, scope.law("limits agree", A=approach, f=function, g=stated.args[1], d=1))
    return shown


def _side(fact: Fact, approach: Term) -> Fact:
    """The half of a law about both sides that concerns this one."""
    halves = fact.proposition.args
    return facts.select(
        fact, next(i for i, half in enumerate(halves) if half.args[0].args[0].op == approach.op)
    )


def _at_a_point(scope: Scope, limit: Term, x: Term, body: Term, point: Term) -> list[Fact]:
    approach = limit.args[0]
    if body is x:
        return [_side(scope.law("limit of the variable", c=point), approach)]
    if body.op in (*OPAQUE, "if"):
        return [_side(scope.law("differentiable is continuous", f=limit.args[1], c=point), approach)]
    view = Expander(x)
    gap = view.algebra.expression(x - point if approach.op == "from right" else point - x)
    kept: list[Fact] = []
    summands = []
    vanishing = [
        part
        for part in subterms(body)
        if part.op == "pow"
        and x in variables(part.args[0])
        and not (
            part.args[1].op == "number" and part.args[1].data.denominator == 1 and part.args[1].data >= 0
        )
        and view.algebra.expression(substitute(part.args[0], {x: point})) == 0
    ]
    if not vanishing:
        return _by_algebra(scope, limit, x, body, [])
    for monomial, coefficient in view.of(body).items():
        powers = dict(monomial)
        power = powers.pop(gap, Integer(0))
        rest = view.algebra.term(coefficient * Mul(*(base**each for base, each in powers.items())))
        if power != 0:
            kept.append(_side(scope.law("power at zero", a=view.algebra.term(power), c=point), approach))
            rest *= opened(kept[-1].proposition.args[0].args[1], x)
        summands.append(rest)
    return _by_algebra(scope, limit, x, say.total(*summands), kept)


def _at_infinity(scope: Scope, limit: Term, x: Term, body: Term) -> list[Fact]:
    view = Expander(x)
    term, kept = view.algebra.term, []

    def leaf(name: str, **values: Expr) -> Term:
        kept.append(scope.law(name, **{key: term(value) for key, value in values.items()}))
        return opened(kept[-1].proposition.args[0].args[1], x)

    def vanishing(expression: Expr) -> Term:
        """A formula in 1/x."""
        u = Dummy(positive=True)
        turned = expression.xreplace({view.x: 1 / u}).replace(lambda e: e.is_Add and e.has(u), factor)
        turned = cancel(turned) if turned.is_rational_function(u) else turned
        small = leaf("power at infinity", a=Integer(-1))
        return substitute(term(turned), {variable_of(u): small})

    def product(monomial: Monomial, coefficient: Expr) -> Term:
        powers, factors = dict(monomial), []
        for base in sorted(powers, key=str):
            if isinstance(base, erf):
                slope, start = base.args[0].diff(view.x), base.args[0].xreplace({view.x: 0})
                sign = 1 if scope.by_arithmetic(term(slope) > 0) else -1
                rising = leaf("erf at infinity", a=sign * slope, b=sign * start)
                factors.append((sign * rising) ** term(powers.pop(base)))
        if E in powers and (exponent := exponent_of(monomial, view.x)):
            del powers[E]
            power = powers.pop(view.x, Integer(0))
            factors.append(leaf("exponential decay", a=power, r=-exponent[0], b=-exponent[1]))
        elif set(powers) == {view.x}:
            factors.append(leaf("power at infinity", a=powers.pop(view.x)))
        rest = coefficient * Mul(*(base**power for base, power in powers.items()))
        return say.product(*factors, vanishing(rest) if rest.has(view.x) else term(rest))

    expression = view.algebra.expression(body)
    if not expression.has(view.x):
        return _by_algebra(scope, limit, x, body, [])
    if len(view.algebra.depending_on(x)) == 1 and expression.is_rational_function(view.x):
        return _by_algebra(scope, limit, x, vanishing(expression), kept)
    expansion = sorted(view.expanded(expression).items(), key=lambda item: sorted(map(str, item[0])))
    rebuilt = say.total(*(product(*item) for item in expansion))
    return _by_algebra(scope, limit, x, rebuilt, kept) if fingerprint(rebuilt) == fingerprint(body) else []
