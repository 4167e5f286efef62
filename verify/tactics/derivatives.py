"""Working out a derivative by the kernel's rules of differentiation."""

from verify.kernel import facts
from verify.kernel.facts import Fact
from verify.kernel.terms import Term, opened
from verify.tactics.lemmas import unfolding
from verify.tactics.likeness import atoms, fingerprint
from verify.tactics.scope import Scope


def evaluate(scope: Scope, derivative: Term) -> list[Fact]:
    function, at = derivative.args
    x = scope.new_variable(derivative)
    body = opened(function, x)
    if opening := [each for each in scope.unfolding if any(atom.args[0] is each for atom in atoms(body))]:
        return [unfolding(derivative, opening)]
    rule = scope.instance(facts.differentiate(x, body), {x: at})
    slope = rule.proposition.args[1].args[1]
    if fingerprint(slope) == fingerprint(derivative):  # the rules do not reach it
        return []
    return [scope.detached(rule, 1)]
