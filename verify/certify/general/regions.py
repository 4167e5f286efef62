"""Sets of values of n and the constants, described by inequalities, and what Z3 can say about them.

To Z3, n is real and each function is an unknown number with a few true properties. So "impossible" is
always a proof, while "possible" is only the lack of one.
"""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

import sympy
import z3
from flint import ctx
from sympy import Basic, Expr, Rational, Symbol
from sympy.core.relational import Relational

from symbolic.rules.constants import Constant, accurate, is_constant, substituted
from symbolic.rules.functions import KINKED, POSTERIOR_MEANS, Where
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, n
from verify.interval.limits import Unresolved, check_time
from verify.interval.points import Point, fraction, sign_at

Values = Mapping[Symbol, Rational]

_TESTS = {"<": operator.lt, "<=": operator.le, "==": operator.eq}
_TESTS |= {">": operator.gt, ">=": operator.ge, "!=": operator.ne}
_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", ">": "<=", ">=": "<", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_EFFORT = 3_000_000  # in Z3's own steps, so that a run is repeatable
_PATIENCE = 5000  # milliseconds, since on algebraic numbers one step can be very slow
_MOST_BRANCHES = 24


class Condition(NamedTuple):
    """That ``expression`` stands in ``relation`` to zero."""

    expression: Expr
    relation: str

    @staticmethod
    def of(comparison: Relational) -> "Condition":
        return Condition(comparison.lhs - comparison.rhs, comparison.rel_op)

    def negated(self) -> "Condition":
        return Condition(self.expression, _OPPOSITE[self.relation])

    def allows(self, sign: int) -> bool:
        return _TESTS[self.relation](sign, 0)

    def holds_at(self, values: Values) -> bool:
        number = substituted(self.expression, values)
        if not is_constant(number) or not accurate(number).is_finite():
            return False
        return self.allows(sign_of_number(number))

    def __str__(self) -> str:
        """Solved for a constant, or else for n, if it is linear in one."""
        relation, left, right = self.relation, self.expression, sympy.S.Zero
        for name in sorted(parameters(left), key=lambda each: (each == n, each.name)):
            if (slope := left.diff(name)).is_Rational and slope:
                left, right = name, sympy.expand(name - left / slope)
                relation = relation if slope > 0 else _MIRRORED[relation]
                break
        return f"{spelled(left)} {relation.replace('==', '=')} {spelled(right)}"


class Either(NamedTuple):
    """That all the conditions of at least one option hold."""

    options: tuple[tuple["Condition | Either", ...], ...]


Test = Condition | Either


def either(options: Iterable[Iterable[Test]]) -> Either:
    return Either(tuple(tuple(option) for option in options))


class Depends(Exception):
    """An argument needs the sign of this polynomial, which is not the same throughout the region."""

    def __init__(self, polynomial: Expr) -> None:
        self.polynomial = polynomial


@dataclass(frozen=True)
class Region:
    """The values of ``names`` at which all the conditions hold. The first name is n, which is whole."""

    names: tuple[Symbol, ...]
    conditions: tuple[Condition, ...]

    def where(self, *conditions: Any) -> "Region":
        return Region(self.names, tuple(dict.fromkeys((*self.conditions, *conditions))))

    def at_size(self, size: sympy.Integer) -> "Region":
        rest = (Condition(substituted(each.expression, {n: size}), each.relation) for each in self.conditions)
        return Region(self.names, (Condition(n - size, "=="), *rest))

    def allows(self, *tests: Test) -> bool:
        """False only if the tests hold together at no point of the region, for any S > 0."""
        return _solved((*self.conditions, *tests))[0] != z3.unsat

    def implies(self, condition: Condition) -> bool:
        return not self.allows(condition.negated())

    def always_has(self, *tests: Test) -> bool:
        """True only if at each point of the region the tests hold together for some S > 0."""
        if any(atom.has(S) for atom in _atoms_of(tests)):
            return False
        s = _variable(S)
        never = z3.ForAll([s], z3.Not(z3.And(s > 0, *map(_formula, tests))))
        known = [*map(_formula, self.conditions), *_facts((*self.conditions, *tests))]
        return _checked("nlqsat", [*known, never])[0] == z3.unsat

    def sign(self, expression: Expr) -> int:
        """The one sign that a function of the names has here, or else ``Depends`` is raised."""
        if not parameters(expression):
            return sign_of_number(expression)
        constant, factors = factored(expression)
        signs = {each: self._signs(each) for each, _ in factors}
        if any(signs[each] == [0] and power > 0 for each, power in factors):
            return 0
        for each, power in factors:
            if len(signs[each]) > 1:
                raise Depends(each)
            if signs[each] in ([], [0]):
                raise Unresolved(f"{spelled(expression)} is undefined")
            constant *= signs[each][0] ** abs(power)
        return 1 if constant > 0 else -1 if constant < 0 else 0

    def _signs(self, polynomial: Expr) -> list[int]:
        relations = ((-1, "<"), (0, "=="), (1, ">"))
        return [sign for sign, each in relations if not self.where(Condition(polynomial, each)).is_empty]

    @property
    def is_empty(self) -> bool:
        """True only if it is."""
        return _whole_point(self.conditions)[0] == z3.unsat

    def least_n(self) -> int:
        """No smaller n is in the region."""
        answer, point = _whole_point(self.conditions)
        low, high = 0, int(point[n]) if answer == z3.sat else 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.where(Condition(n - middle, "<=")).is_empty else (low, middle)
        return high

    def sample(self) -> dict[Symbol, Rational] | None:
        """A point that is checked to be in the region, with a small n and short numbers; or None."""
        region, values = self, {}
        for name in self.names:
            answer, point = _whole_point(region.conditions)
            if answer != z3.sat:
                return None
            for value in (region.least_n(), point[n]) if name == n else _near(point.get(name, Fraction(1))):
                fixed = region.where(Condition(name - Rational(value), "=="))
                if _whole_point(fixed.conditions)[0] == z3.sat:
                    region, values[name] = fixed, Rational(value)
                    break
            else:
                return None
        return values if self.contains(values) else None

    def contains(self, values: Values) -> bool:
        return all(condition.holds_at(values) for condition in self.conditions)

    def without_repeats(self, known: "Region | None" = None) -> list[Condition]:
        """The conditions, less each that follows from the others and from those of ``known``."""
        given = known.conditions if known else ()
        kept = [each for each in self.conditions if each not in given]
        for condition in list(kept):
            others = [each for each in kept if each != condition]
            if Region(self.names, (*given, *others, condition.negated())).is_empty:
                kept = others
        return kept


def parameters(expression: Basic) -> set[Symbol]:
    return {each for each in expression.free_symbols if each != S and not isinstance(each, Constant)}


def sign_of_number(number: Expr) -> int:
    return int(sympy.sign(number)) if number.is_Rational else sign_at(number, Point(sympy.S.One))


def atoms_in(expression: Expr) -> Iterator[Expr]:
    """The symbols and functions of which it is a rational function."""
    if expression.is_Add or expression.is_Mul:
        for argument in expression.args:
            yield from atoms_in(argument)
    elif expression.is_Pow and expression.exp.is_Integer:
        yield from atoms_in(expression.base)
    elif not expression.is_Rational:
        yield expression


@lru_cache(maxsize=8192)
def ratio(expression: Expr) -> Any:
    """As a quotient of polynomials in its atoms, in lowest terms. S is the first variable."""
    atoms = [S, *sorted(set(atoms_in(expression)) - {S}, key=sympy.default_sort_key)]
    field, *variables = sympy.field(atoms, sympy.QQ)
    known = dict(zip(atoms, variables, strict=True))

    def built(node: Expr) -> Any:
        if node not in known:
            check_time()
            if node.is_Rational:
                known[node] = field(node)
            elif node.is_Pow:
                known[node] = built(node.base) ** int(node.exp)
            else:
                first, *rest = map(built, node.args)
                for part in rest:
                    first = first + part if node.is_Add else first * part
                known[node] = first
        return known[node]

    try:
        return built(expression)
    except ZeroDivisionError:
        raise Unresolved(f"{spelled(expression)} divides by zero") from None


@lru_cache(maxsize=8192)
def factored(expression: Expr) -> tuple[Rational, tuple[tuple[Expr, int], ...]]:
    """A rational constant, and each irreducible factor with its power."""
    constant, factors = _factors(expression)
    return constant, tuple((factor.as_expr(), power) for factor, power in factors)


@lru_cache(maxsize=8192)
def _factors(expression: Expr) -> tuple[Rational, list[tuple[Any, int]]]:
    quotient = ratio(expression)
    (top, above), (bottom, below) = quotient.numer.factor_list(), quotient.denom.factor_list()
    return sympy.QQ.to_sympy(top / bottom), [*above, *((factor, -power) for factor, power in below)]


def _near(value: Fraction) -> Iterator[Fraction]:
    yield from (Fraction(round(value * scale), scale) for scale in (1, 2, 10, 100, 10**4, 10**8))
    yield value


@lru_cache(maxsize=8192)
def _whole_point(conditions: tuple[Test, ...]) -> tuple[Any, dict[Symbol, Fraction]]:
    """Z3's answer, and its point, with n whole: a fractional n splits the question in two."""
    waiting, final = [conditions], z3.unsat
    for _ in range(_MOST_BRANCHES):
        if not waiting:
            return final, {}
        answer, point = _solved(tests := waiting.pop(0))
        if answer == z3.sat and point[n].denominator == 1:
            return answer, point
        if answer == z3.sat:
            waiting.append((*tests, Condition(n - floor(point[n]), "<=")))
            waiting.append((*tests, Condition(n - ceil(point[n]), ">=")))
        elif answer == z3.unknown:
            final = answer
    return z3.unknown, {}


@lru_cache(maxsize=8192)
def _solved(tests: tuple[Test, ...]) -> tuple[Any, dict[Symbol, Fraction]]:
    answer, solver = _checked("qfnra-nlsat", [_variable(S) > 0, *map(_formula, tests), *_facts(tests)])
    if answer != z3.sat:
        return answer, {}
    model, point = solver.model(), {}
    for name in {n, *(atom for atom in _atoms_of(tests) if atom.is_Symbol)}:
        value = model.eval(_variable(name), model_completion=True)
        point[name] = (value.approx(30) if z3.is_algebraic_value(value) else value).as_fraction()
    return answer, point


def _checked(method: str, formulas: Sequence[Any]) -> tuple[Any, Any]:
    check_time()
    solver = z3.Then("simplify", "propagate-values", method, ctx=_context()).solver()
    solver.set(rlimit=_EFFORT, timeout=_PATIENCE, ctrl_c=False)
    solver.add(*formulas)
    return solver.check(), solver


@cache
def _context() -> z3.Context:
    return z3.Context()  # our own, so that a user's Z3 is left alone


@cache
def _variable(atom: Expr) -> Any:
    return z3.FreshReal(ctx=_context())


def _polynomial(polynomial: Any) -> Any:
    variables = [_variable(atom) for atom in polynomial.ring.symbols]
    return z3.Sum(
        [
            z3.Product(
                z3.RealVal(str(coefficient), _context()),
                *(x for x, power in zip(variables, powers, strict=True) for _ in range(power)),
            )
            for powers, coefficient in polynomial.terms()
        ]
    )


@lru_cache(maxsize=8192)
def _formula(test: Test) -> Any:
    """A condition is false where its denominator is zero."""
    if isinstance(test, Either):
        options = (z3.And(*map(_formula, option), _context()) for option in test.options)
        return z3.Or(*options, _context())
    constant, found = _factors(test.expression)
    factors = [(_polynomial(each), power) for each, power in found if each != each.ring.gens[0]]  # S > 0
    parts = [each for each, power in factors for _ in range(2 - power % 2)]
    product = z3.Product(z3.RealVal(int(sympy.sign(constant)), _context()), *parts)
    divisors = [each != 0 for each, power in factors if power < 0]
    return z3.And(_TESTS[test.relation](product, 0), *divisors)


@lru_cache(maxsize=8192)
def _atoms_of(tests: tuple[Test, ...]) -> tuple[Expr, ...]:
    found: list[Expr] = []
    for test in tests:
        if isinstance(test, Either):
            found += [atom for option in test.options for atom in _atoms_of(option)]
        else:
            found += atoms_in(test.expression)
    return tuple(atom for atom in dict.fromkeys(found) if atom != S)


def _facts(tests: tuple[Test, ...]) -> list[Any]:
    atoms = list(_atoms_of(tests))
    for atom in atoms:  # which grows, as the facts about one atom mention others
        atoms += [each for each in _atoms_of(properties(atom)) if each not in atoms]
    return [z3.Or(_formula(fact), *_poles(atom)) for atom in atoms for fact in properties(atom)]


def _poles(atom: Expr) -> list[Any]:
    """Where an argument's divisor is zero. No property may exclude such a point from a region."""
    found = (each for argument in atom.args for each in _factors(argument)[1])
    return [_polynomial(factor) == 0 for factor, power in found if power < 0]


@lru_cache(maxsize=1024)
def properties(atom: Expr) -> tuple[Test, ...]:
    """What is true of a function's value, whatever its arguments are."""

    def given(positive: Iterable[Expr], *then: Expr) -> Either:
        """If each of the first is positive, so is each of the rest."""
        return either([*([Condition(each, "<=")] for each in positive), (Condition(t, ">") for t in then)])

    if is_constant(atom):
        with ctx.workprec(120):
            ball = accurate(atom)
            low, high = (Rational(fraction(end)) for end in (ball.lower(), ball.upper()))
        root = [_equation(atom)] if _is_root(atom) else []
        return Condition(atom - low, ">="), Condition(atom - high, "<="), *root
    if atom.is_Symbol:
        return ()
    if not atom.args:
        raise Unresolved("a formula is undefined or complex")
    if atom.func in (*KINKED, Where):
        raise Unresolved("a condition or an argument holds min, max, abs or where")
    x = atom.args[0]
    if atom.func in POSTERIOR_MEANS:
        a, b = x, atom.args[1] if len(atom.args) == 3 else sympy.S.One
        # The mean is in (0, 1), and falls with S. For b >= 1, integrating by parts gives S mean < 2a. For
        # b <= 1, the mean starts under the last bound, and its differential equation keeps it from crossing.
        bounds = (given([a, b], atom, 1 - atom, -atom.diff(S)),)
        bounds += (either([[Condition(b - 1, "<")], [given([a], 2 * a - S * atom)]]),)  # type: ignore[assignment]
        return bounds if b == 1 else (*bounds, given([a, b, 1 - b], 1 - atom - b * (1 - 2 * (a + b) / S)))
    if atom.func is sympy.exp:
        tangents = Condition(atom - 1 - x, ">="), Condition(1 - atom * (1 - x), ">=")
        return Condition(atom, ">"), *tangents, given([x], atom - 1 - x), given([-x], 1 - atom * (1 - x))
    if atom.func is sympy.log:
        return given([x, (x - 1) ** 2], x - 1 - atom, atom - 1 + 1 / x), given([x], x - atom)
    if atom.func in (sympy.tanh, sympy.erf):
        under = [given([x], x - atom, atom - x * (1 - atom**2))] if atom.func is sympy.tanh else []
        return Condition(atom**2 - 1, "<"), given([x], atom), given([-x], -atom), *under
    if _is_root(atom):
        equation = _equation(atom), Condition(atom, ">=")
        return (either([[Condition(x, "<" if atom.exp > 0 else "<=")], equation]),)
    return (given([x], atom),) if atom.is_Pow or atom.func is sympy.gamma else ()


def _equation(root: Expr) -> Condition:
    """The power is left unevaluated, or SymPy would cancel the two sides."""
    return Condition(sympy.Pow(root, root.exp.q, evaluate=False) - root.base**root.exp.p, "==")


def _is_root(atom: Expr) -> bool:
    return bool(atom.is_Pow and atom.exp.is_Rational and atom.exp.q <= 6 and abs(atom.exp.p) <= 24)
