"""Whether a proposition follows from others by logic and real arithmetic alone.

Each real term becomes a value and the condition under which it is defined. Integrals, limits,
derivatives, defined quantities and quantified propositions are not looked into.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from verify.kernel import notation as say
from verify.kernel import solver
from verify.kernel.atoms import Atoms, Value
from verify.kernel.ratios import ONE, ZERO, Ratio
from verify.kernel.solver import conjunction, disjunction, equivalence, implication, negation
from verify.kernel.terms import FALSE, REAL, TRUE, TRUTH, Term, applied, make

OPAQUE = ("variable", "apply", "call", "integral", "limit", "derivative")


class Real(NamedTuple):
    """Wherever ``defined`` holds, the term is ``value``, and no denominator in that is zero."""

    defined: str
    value: Value


def follows(conclusion: Term, premises: Sequence[Term]) -> bool:
    """Signs are learnt from the premises in their order, so the plainest should come first."""
    parts = [part for premise in premises for part in conjuncts(premise)]
    translation = _Translation(parts)
    for part in parts:
        translation.learn(part)
    return translation.atoms.follows(translation.truth(conclusion), quick=False)


def conjuncts(proposition: Term) -> list[Term]:
    return (
        [part for arg in proposition.args for part in conjuncts(arg)]
        if proposition.op == "and"
        else [proposition]
    )


def admissible(measure: Term) -> Term | None:
    """When a named measure is defined, given that its arguments are. None for any other measure."""
    a, b, *_ = (*measure.args, TRUE, TRUE)
    match measure.op:
        case "lebesgue" | "counting":
            return TRUE
        case "normal":
            return b >= 0
        case "gamma law" | "beta law":
            return (a > 0) & (b > 0)
        case "poisson":
            return a > 0
        case "binomial":
            return say.integer(a) & (a >= 0) & (b >= 0) & (b <= 1)
    return None


def carrier(x: Term, measure: Term) -> Term | None:
    """When x is inside a measure, given that both are defined. None if the measure has no stated form."""
    a, b, *_ = (*measure.args, TRUE, TRUE)
    match measure.op:
        case "lebesgue":
            return say.before(a, say.end(x)) & say.before(say.end(x), b)
        case "counting":
            return say.integer(x) & ~say.before(say.end(x), a) & ~say.before(b, say.end(x))
        case "normal" | "mixture" | "sums":
            return TRUE
        case "gamma law":
            return x > 0
        case "beta law":
            return (x > 0) & (x < 1)
        case "poisson":
            return say.integer(x) & (x >= 0)
        case "binomial":
            return say.integer(x) & (x >= 0) & (x <= a)
        case "weighted":
            return say.inside(x, a) & (applied(b, x) > 0)
    return None


def _spelled_out(term: Term) -> Term | None:
    """The meaning of ``inside``, ``before`` or ``near``, given that the arguments are defined."""
    if term.op == "inside":
        return carrier(*term.args)
    if term.op == "before":
        low, high = term.args
        if low.op == "top" or high.op == "bottom":
            return FALSE
        if low.op == high.op == "end":
            return low.args[0] < high.args[0]
        return TRUE if {low.op, high.op} <= {"bottom", "end", "top"} else None
    x, approach, distance = term.args
    if approach.op == "along integers":
        return say.integer(x) & (x > distance)
    if approach.op not in ("from right", "from left"):
        return None
    end = approach.args[0]
    if end.op != "end":
        return {"top": x > distance, "bottom": x < -distance}.get(end.op)
    gap = x - end.args[0] if approach.op == "from right" else end.args[0] - x
    return (gap > 0) & (gap < distance)


class _Translation:
    def __init__(self, premises: Sequence[Term]) -> None:
        self.atoms = Atoms()
        self._reals: dict[Term, Real] = {}
        self._truths: dict[Term, str] = {}
        # A premise such as "this integral is that" is used by putting the right side for the left.
        self._solved: dict[Term, Term] = {}
        for premise in premises:
            if premise.op in ("=", "same") and premise.args[0].op in OPAQUE:
                self._solved.setdefault(premise.args[0], premise.args[1])

    def learn(self, premise: Term) -> None:
        if premise.op in ("=", "<", "<=", "!="):  # in two parts, since a quick try may use only one
            self.atoms.known += [self.defined(arg) for arg in premise.args]
            self.atoms.known.append(self._compared(premise.op, *map(self.real, premise.args)))
        else:
            self.atoms.known.append(self.truth(premise))

    def truth(self, term: Term) -> str:
        if term not in self._truths:
            self._truths[term] = self._truth(term)
        return self._truths[term]

    def _truth(self, term: Term) -> str:
        args = term.args
        match term.op:
            case "and" | "or":
                return (conjunction if term.op == "and" else disjunction)([self.truth(arg) for arg in args])
            case "not":
                return negation(self.truth(args[0]))
            case "implies" | "iff":
                return (implication if term.op == "implies" else equivalence)(*map(self.truth, args))
            case "=" | "<" | "<=" | "!=":
                return conjunction([*map(self.defined, args), self._compared(term.op, *map(self.real, args))])
            case "same":
                return self._same(*map(self.real, args))
            case "defined":
                return self.defined(args[0])
            case "strict":
                return conjunction([self.defined(args[0]), self.truth(args[1])])
            case "integer":
                return conjunction([self.defined(args[0]), self._integer(self._flat(args[0]))])
            case "inside" | "before" | "near" if (meaning := _spelled_out(term)) is not None:
                return conjunction([*map(self.defined, args), self.truth(meaning)])
            case "forall":
                return self.atoms.truth(term)
        return self._opaque(term)[0]

    def _compared(self, relation: str, left: Real, right: Real) -> str:
        difference = self.atoms.add(left.value, Value(-right.value.ratio, right.value.exponent))
        ratio = self.atoms.flat(Value(difference.ratio))  # the exponential is positive
        text = self.atoms.compared(ratio, relation.replace("!", ""))
        return negation(text) if relation == "!=" else text

    def _same(self, left: Real, right: Real) -> str:
        equal = implication(left.defined, self._compared("=", left, right))
        return conjunction([equivalence(left.defined, right.defined), equal])

    def _integer(self, ratio: Ratio) -> str:
        if (constant := ratio.constant()) is not None:
            return str(constant.denominator == 1).lower()
        ratio -= Ratio.of(ratio.offset() // 1)
        name = self.atoms.truth(("integer", str(ratio)))
        if ratio.den.is_one() and all(coefficient.q == 1 for coefficient in ratio.num.coeffs()):
            parts = [self.atoms.truth(("integer", f"{atom}|1")) for atom in sorted(solver.names(str(ratio)))]
            self.atoms.traits.setdefault(name, []).append(implication(conjunction(parts), name))
        return name

    def defined(self, term: Term) -> str:
        if term.sort == REAL:
            return self.real(term).defined
        if term.op == "variable" or term.sort == TRUTH or ">" in term.sort:
            return "true"
        if term.op in ("apply", "call", "weighted", "mixture", "sums"):
            return self._opaque(term)[0]
        condition = admissible(term)
        return conjunction(
            [*map(self.defined, term.args), "true" if condition is None else self.truth(condition)]
        )

    def _opaque(self, term: Term) -> tuple[str, tuple[object, ...]]:
        """When it is defined (or true), and what it is known by: its real arguments count by their values."""
        key = (term.op, *(str(self._flat(arg)) if arg.sort == REAL else arg for arg in term.args))
        parts = [self.defined(arg) for arg in term.args if arg.op != "definition"]
        return conjunction([*parts, self.atoms.truth(key if term.args else term)]), key

    def _flat(self, term: Term) -> Ratio:
        return self.atoms.flat(self.real(term).value)

    def real(self, term: Term) -> Real:
        if term not in self._reals:
            found = self._real(term)
            if (other := self._solved.pop(term, None)) is not None:
                # The atom may still be met under another spelling, so it keeps its equation as a trait.
                own, found = found, self.real(other)
                equation = self._same(own, found)
                self.atoms.known.append(equivalence(own.defined, found.defined))
                for name in (str(own.value.ratio.num), *([self._own_truth(term)] if term.args else [])):
                    self.atoms.traits.setdefault(name, []).append(equation)
            self._reals[term] = found
        return self._reals[term]

    def _own_truth(self, term: Term) -> str:
        return self.atoms.truth(self._opaque(term)[1])

    def _real(self, term: Term) -> Real:
        atoms, args = self.atoms, term.args
        if term.op == "variable":
            atoms.variables.add(str((atom := atoms.atom(term)).num))
            return Real("true", Value(atom))
        if term.op in OPAQUE:
            defined, key = self._opaque(term)
            return Real(defined, Value(atoms.atom(key)))
        if term.op == "if":
            return self._choice(self.truth(args[0]), args[1], args[2])
        defined = conjunction(map(self.defined, args))
        values = [self.real(arg).value for arg in args if arg.sort == REAL]
        needs = "true"
        match term.op:
            case "number":
                value = Value(Ratio.of(term.data))
            case "pi":
                value = Value(atoms.pi())
            case "strict":
                value = values[-1]
            case "add":
                value = reduce(atoms.add, values, Value(ZERO))
            case "mul":
                value = reduce(
                    lambda a, b: Value(a.ratio * b.ratio, a.exponent + b.exponent), values, Value(ONE)
                )
            case "pow":
                needs, value = self._power(*args)
            case "exp":
                value = Value(ONE, self._flat(args[0]))
            case "log":
                needs, value = self.truth(args[0] > 0), Value(atoms.log(values[0]))
            case "gamma":
                needs, value = self.truth(args[0] > 0), atoms.gamma(self._flat(args[0]))
            case "erf":
                value = Value(atoms.erf(self._flat(args[0])))
            case "floor":
                value = Value(self._floor(self._flat(args[0])))
            case "abs":
                value = self._choice(self.truth(args[0] >= 0), args[0], -args[0]).value
            case _:  # min or max
                first, second = args if term.op == "min" else args[::-1]
                value = self._choice(self.truth(first <= second), *args).value
        return Real(conjunction([defined, needs]), value)

    def _choice(self, condition: str, first: Term, second: Term) -> Real:
        for sure, branch in ((condition, first), (negation(condition), second)):
            if self.atoms.follows(sure):
                return self.real(branch)
        cases = [(condition, first), (negation(condition), second)]

        def traits(new: Ratio) -> list[str]:
            return [
                implication(
                    conjunction([when, self.atoms.sound(ratio)]), self.atoms.compared(new - ratio, "=")
                )
                for when, ratio in ratios
            ]

        ratios = [(when, self._flat(branch)) for when, branch in cases]
        atom = self.atoms.atom(("if", condition, *(str(ratio) for _, ratio in ratios)), traits)
        return Real(
            disjunction(conjunction([when, self.defined(branch)]) for when, branch in cases), Value(atom)
        )

    def _floor(self, ratio: Ratio) -> Ratio:
        if (constant := ratio.constant()) is not None:
            return Ratio.of(constant // 1)

        def traits(new: Ratio) -> list[str]:
            bounds = [self.atoms.compared(new - ratio, "<="), self.atoms.compared(ratio - new - ONE, "<")]
            return [implication(self.atoms.sound(ratio), conjunction(bounds))]

        atom = self.atoms.atom(("floor", str(ratio)), traits)
        self.atoms.known.append(self._integer(atom))
        return atom

    def _power(self, base: Term, power: Term) -> tuple[str, Value]:
        """What more it needs to be defined, and its value."""
        atoms, value, exponent = self.atoms, self.real(base).value, self._flat(power)
        constant = exponent.constant()
        if constant is not None and constant.denominator == 1:
            needs = self.truth(say.unequal(base, 0)) if constant < 0 else "true"
            return needs, Value(value.ratio ** int(constant), value.exponent * exponent)
        if atoms.is_positive(value.ratio):
            return "true", Value(ONE, exponent * atoms.log(value))
        ratio = atoms.flat(value)
        sound, zero, positive = (
            atoms.sound(ratio, exponent),
            atoms.compared(ratio, "="),
            atoms.compared(-ratio, "<"),
        )
        if constant is not None:

            def root(new: Ratio) -> list[str]:
                equation = [
                    atoms.compared(-new, "<="),
                    atoms.compared(new**constant.denominator - ratio, "="),
                ]
                return [
                    implication(conjunction([sound, disjunction([zero, positive])]), conjunction(equation))
                ]

            atom = atoms.atom(("any root", str(ratio), Fraction(1, constant.denominator)), root)
            return self.truth(base >= 0 if constant > 0 else base > 0), Value(atom**constant.numerator)

        def traits(new: Ratio) -> list[str]:
            cases = [
                (positive, atoms.compared(-new, "<")),
                (conjunction([zero, atoms.compared(-exponent, "<")]), atoms.compared(new, "=")),
                (atoms.compared(exponent, "="), atoms.compared(new - ONE, "=")),
                (atoms.compared(exponent - ONE, "="), atoms.compared(new - ratio, "=")),
            ]
            return [implication(conjunction([sound, when]), then) for when, then in cases]

        needs = self.truth(
            (base > 0) | (say.equal(base, 0) & (power >= 0)) | ((base < 0) & make("integer", power))
        )
        return needs, Value(atoms.atom(("any power", str(ratio), str(exponent)), traits))
