"""Working out an integral by linearity, from the standard integrals and those known to be finite."""

from collections.abc import Sequence

from sympy import Expr, cancel

from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, make, opened, subterms, variables
from verify.tactics import intervals, standard
from verify.tactics.likeness import atoms, fingerprint
from verify.tactics.monomials import Expander, Expansion, plus, scaled
from verify.tactics.scope import MOST_DEPTH, Scope, finite_in


def evaluate(scope: Scope, integral: Term) -> list[Fact]:
    """Facts that give the integral in terms of simpler ones."""
    measure = integral.args[0]
    inner, x, body = scope.under(integral)
    if simpler := _simplified_inside(scope, inner, x, body, measure):
        return [simpler]
    view = Expander(x)
    wanted = view.of(body)
    known: list[tuple[Expr, Term]] = []
    if any(standard.kind(measure, monomial, view) is None for monomial in wanted):
        found = _from_known(scope, integral, wanted, view)
        if found is None:
            return intervals.evaluate(scope, integral, x, body)
        known, wanted = found
    elif {standard.kind(measure, monomial, view) for monomial in wanted} == {("density",)}:
        return [standard.density_law(scope, integral)]
    parts = list(standard.pieces(scope, measure, wanted, view))
    plain = scope.knowing(*(piece.fact for piece in parts)).but(lemmas=())
    terms = [(piece.coefficient, piece.integral) for piece in parts]
    terms += [(view.algebra.term(coefficient), other) for coefficient, other in known]
    return [linearity(plain, integral, terms), *(piece.fact for piece in parts)]


def linearity(scope: Scope, integral: Term, terms: Sequence[tuple[Term, Term]]) -> Fact:
    """That the integral is this combination of finite integrals under its measure."""
    values = {f"c{i}": c for i, (c, _) in enumerate(terms, 1)} | {
        f"f{i}": t.args[1] for i, (_, t) in enumerate(terms, 1)
    }
    return scope.law("linearity", len(terms), M=integral.args[0], g=integral.args[1], **values)


def _simplified_inside(scope: Scope, inner: Scope, x: Term, body: Term, measure: Term) -> Fact | None:
    """Work out the integrals inside an integral, and use there the lemmas and definitions that were cited."""
    from verify.tactics.search import Evidence

    inside = atoms(body)
    if not any(x in variables(atom) or atom.op == "integral" for atom in inside):
        return None
    if scope.depth > MOST_DEPTH:
        return None
    evidence = Evidence(inner.but(depth=scope.depth + 1), body)
    evidence.evaluate()
    simpler = evidence.simplified(body)
    if simpler is body:
        return None
    pointwise = evidence.conclude(say.same(body, simpler))
    if pointwise is None:
        return None
    agreed = facts.generalise(x, facts.discharge(say.inside(x, measure), pointwise))
    return scope.knowing(agreed).law(
        "integrands agree", M=measure, f=say.function(x, body), g=say.function(x, simpler)
    )


def finite_integrals(scope: Scope, measure: Term) -> list[Term]:
    """The integrals under this measure that the scope shows to be finite without further work."""
    mentioned = [
        part
        for fact in (*scope.assumed, *scope.known)
        if fact.proposition.op != "forall"
        for part in subterms(fact.proposition)
        if part.op == "integral" and fingerprint(part.args[0]) == fingerprint(measure)
    ]
    candidates = {fingerprint(each): make("integral", measure, each.args[1]) for each in reversed(mentioned)}
    return [each for mark, each in candidates.items() if mark not in scope.barred and is_finite(scope, each)]


def is_finite(scope: Scope, integral: Term) -> bool:
    from verify.tactics.search import Evidence

    mark, stated = fingerprint(integral), [fact.proposition for fact in (*scope.assumed, *scope.known)]
    if any(fingerprint(each) == mark for proposition in stated for each in finite_in(proposition)):
        return True
    goal = say.defined(integral)
    found = Evidence(scope.but(lemmas=(), unfolding=()), goal).conclude(goal)
    if found:
        scope.proved.setdefault(goal, []).append(found)
    return found is not None


def _from_known(
    scope: Scope, integral: Term, wanted: Expansion, view: Expander
) -> tuple[list[tuple[Expr, Term]], Expansion] | None:
    """Multiples of finite integrals that leave only standard monomials, and what they leave."""
    measure = integral.args[0]

    def odd(expansion: Expansion) -> list:
        found = [m for m in expansion if standard.kind(measure, m, view) is None]
        return sorted(found, key=lambda m: sorted(map(str, m)))

    def reduced(row: Expansion, uses: dict[Term, Expr]) -> tuple[Expansion, dict[Term, Expr]]:
        for pivot, other, theirs in rows:
            if pivot in row:
                factor = -row[pivot] / other[pivot]
                row = {m: c for m, c in plus(row, scaled(other, factor)).items() if m != pivot}
                uses = {each: uses.get(each, 0) + factor * theirs.get(each, 0) for each in (*uses, *theirs)}
        strange = odd(row)
        return {m: c for m, c in row.items() if m not in strange or cancel(c) != 0}, uses

    rows: list = []
    known = {
        other: view.of(opened(other.args[1], view.variable)) for other in finite_integrals(scope, measure)
    }
    for other in sorted(known, key=lambda other: len(known[other])):  # the plainest need no division
        row, uses = reduced(known[other], {other: 1})
        if strange := odd(row):
            rows.append((strange[0], row, uses))
    rest, uses = reduced(wanted, {})
    if odd(rest):
        return None
    return [(-factor, other) for other, factor in uses.items() if factor != 0], rest
