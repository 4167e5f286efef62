"""Formulas that say what each of their parts is, and so can be evaluated with no help from a proof."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from flint import arb, fmpq
from sympy import Add, Basic, Mul, Pow, Rational, S, Symbol, Tuple, preorder_traversal, symbols, sympify

from symbolic.algebra.domains import Domain
from symbolic.errors import InputError
from verify.interval import balls
from verify.kernel import notation as say
from verify.kernel.replay import definitions_in
from verify.kernel.terms import Term, subterms, variables
from verify.reference.terms.evaluation import SECOND, Evaluator, Grade, Value
from verify.reference.terms.meanings import Unevaluable
from verify.tactics import translation
from verify.tactics.quantities import QUANTITIES, define
from verify.tactics.spelling import spelled
from verify.tactics.translation import Untranslatable, conditions_of, term_of, variable_of

_LIBRARY: dict[Term, Callable[..., arb]] = {}
"""Functions that Arb has and the kernel lacks, such as the sine. They are evaluated, and never proved of."""


class Explicit:
    """Some formulas as terms, and their domain, widened to hold each of their symbols."""

    def __init__(
        self, formulas: Iterable[Basic], domain: Domain, examples: Iterable[Mapping[Basic, Any]] = ()
    ) -> None:
        self.formulas = tuple(formulas)
        self.terms = [evaluable(formula) for formula in self.formulas]
        self.domain = domain.where(domain.covering(Tuple(*self.formulas)).ranges)
        translation.require_declared(self.formulas, self.domain)
        self.conditions = say.each(*conditions_of((), self.domain))
        whole = say.each(*self.terms)
        self.others = sorted((x for x in variables(whole) if x.sort != "R"), key=lambda x: (x.data, x.sort))
        """The variables that are functions or measures."""
        self.examples = [
            {variable_of(name): term_of(value) for name, value in each.items()} for each in examples
        ]
        for name, value in (pair for each in self.examples for pair in each.items()):
            if name not in self.others or name.sort != value.sort:
                raise InputError(
                    f"{name.data} is no function or measure of the statement, or its example is not one"
                )
        used = definitions_in(whole)
        self.enclosures = _enclosures(used)
        self._cheaper = _cheaper(used, _defining(whole))

    def estimator(
        self, digits: int, work: float, *, cautious: bool = False, shortcuts: bool = True
    ) -> Evaluator:
        """It works from the definitions, or with ``shortcuts`` from what they are ``computed_as``."""
        cheaper = self._cheaper if shortcuts else {}
        return Evaluator(digits, work=work, cheaper=cheaper, enclosures=_LIBRARY, cautious=cautious)

    def encloser(self, digits: int, work: float) -> Evaluator:
        """It works from the definitions, or from what they are ``enclosed_by``, and never estimates."""
        return Evaluator(digits, work=work, enclosures=_LIBRARY | self.enclosures, estimate=False)


def evaluable(expression: Basic) -> Term:
    """The term for an expression, in which a function that only Arb knows is a closed quantity."""
    try:
        return term_of(expression)
    except Untranslatable:
        return term_of(_with_library(expression))


def _with_library(node: Basic) -> Basic:
    args = tuple(map(_with_library, node.args))
    if node.func in balls.FUNCTIONS and node.func not in translation.FUNCTIONS and node not in (S.Pi, S.Exp1):
        return _library_quantity(node.func, len(args))(*args)
    if args == node.args:
        return node
    if isinstance(node, Add | Mul | Pow):
        return node.func(*args, evaluate=False)
    bare = Basic.__new__(node.func, *args)  # so that SymPy does not simplify it on the way
    return bare if node.func in translation.FUNCTIONS and not hasattr(node, "_argset") else node.func(*args)


@cache
def _library_quantity(function: Any, arity: int) -> Any:
    quantity = define(f"{function.__name__} in Arb", symbols(f"x:{arity}", real=True), 0)
    _LIBRARY[quantity.definition] = lambda *given: balls.FUNCTIONS[function](*map(arb, given))
    return quantity


def _enclosures(used: list[Term]) -> dict[Term, Callable[..., arb]]:
    known = [each for each in used if each in QUANTITIES and QUANTITIES[each].enclosed_by]
    return {each: _on_numbers(QUANTITIES[each]) for each in known}


def _on_numbers(quantity: Any) -> Callable[..., arb]:
    """An author's function gets SymPy's numbers where they are exact, else balls; and a ``Lambda``.

    It is not asked at a number that the parameter's declaration, or the quantity's domain, rules out.
    """
    names = Tuple(*(each for each in quantity.parameters if isinstance(each, Symbol)))
    meant = Domain.of(quantity.domain).covering(names)

    def given(value: Any) -> Any:
        if isinstance(value, fmpq):
            return Rational(int(value.p), int(value.q))
        return spelled(value) if isinstance(value, Term) else value

    def enclosed(*arguments: Any) -> arb:
        values = dict(zip(quantity.parameters, map(given, arguments), strict=True))
        if meant.excludes({str(name): each for name, each in values.items() if isinstance(each, Rational)}):
            return arb("nan")
        if not isinstance(ball := quantity.enclosed_by(*values.values()), arb):
            raise InputError(f"enclosed_by must return an Arb ball, not {ball!r}")
        return ball

    return enclosed


def _defining(statement: Term) -> set[Term]:
    """The quantities that a statement equates with something at arbitrary arguments."""
    sides = [side for part in subterms(statement) if part.op in ("=", "same") for side in part.args]
    # A law is equated with another through the means of an arbitrary function.
    sides += [side.args[0] for side in sides if side.op == "integral" and _is_arbitrary(side.args[1])]
    return {side.args[0] for side in sides if side.op == "call" and all(map(_is_arbitrary, side.args[1:]))}


def _is_arbitrary(term: Term) -> bool:
    return _is_arbitrary(term.args[1]) if term.op == "lambda" else term.op in ("variable", "apply")


def _cheaper(used: list[Term], barred: set[Term]) -> dict[Term, Term]:
    found = {}
    for each in used:  # which grows as it is read
        computed_as = QUANTITIES[each].computed_as if each in QUANTITIES and each not in barred else None
        if computed_as is not None:
            found[each] = evaluable(sympify(computed_as, strict=True))
            if not variables(found[each]) <= set(each.args[:-1]):
                raise InputError(f"what {each.data} is computed as may hold only its parameters")
            used += [other for other in definitions_in(found[each]) if other not in used]
    return found


def quantities_in(*expressions: Basic) -> list[Any]:
    """The defined quantities in some expressions, each followed by those that its definition uses."""
    found: dict[Any, None] = {}

    def visit(expression: Basic) -> None:
        for node in preorder_traversal(expression):
            if getattr(node, "op", None) == "call" and type(node) not in found:
                found[type(node)] = None
                visit(node.body)

    for expression in expressions:
        visit(expression)
    return list(found)


def numbers_at(point: Mapping[Symbol, Any], evaluator: Evaluator) -> dict[Term, Any]:
    """A point of a domain, as an evaluator takes it."""
    return {
        variable_of(symbol): Fraction(value.p, value.q)
        if value.is_Rational
        else evaluator.value(evaluable(value), {}).ball
        for symbol, value in point.items()
    }


def evaluate(expression: Basic, digits: int = 30) -> Value:
    """The value of a defined quantity, or of any expression, at exact arguments.

    The result has a ``ball``, which is nan if no value was found, and a ``grade``. That is ``RIGOROUS`` if
    the ball surely holds the value; otherwise its radius is an estimate of a quadrature's error.

    >>> from verify.tactics.language import Mean, Normal
    >>> x, m = symbols("x m", real=True)
    >>> size = define("size", [m], Mean(abs(x), x, Normal(m, 1)))
    >>> evaluate(size(0)).ball.str(10, radius=False), evaluate(size(0)).grade.name
    ('0.7978845608', 'ESTIMATED')
    """
    expression = sympify(expression, strict=True)
    if variables(term := evaluable(expression)):
        raise InputError(f"{expression} has no value until its variables have")
    used = definitions_in(term)
    enclosures = _LIBRARY | _enclosures(used)
    cheaper = _cheaper(used, set())
    for evaluator in (
        Evaluator(digits, work=SECOND, enclosures=enclosures, estimate=False),
        Evaluator(digits, work=5 * SECOND, cheaper=cheaper, enclosures=_LIBRARY),
    ):
        try:
            value = evaluator.value(term, {})
        except Unevaluable:
            value = Value(arb("nan"), Grade.ROUGH)
        if value.number is None or value.ball.is_finite():
            break
    return (
        value._replace(grade=max(value.grade, Grade.ESTIMATED)) if cheaper and evaluator.estimate else value
    )
