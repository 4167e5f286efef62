"""Real values as rational functions of atoms, with the laws of exp, log, powers and gamma built in.

An atom stands for one real number that is not a rational function of the others, such as a variable, an
integral or exp(x). Where its arguments make no sense it stands for some number that keeps its *traits*
true. A law that needs a sign, such as log(x y) = log x + log y, is used only once that sign is proved.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from math import floor, gcd, lcm, prod
from typing import NamedTuple

from flint import arb, ctx, fmpq, fmpz

from verify.kernel import solver
from verify.kernel.ratios import ATOMS, MOST_ATOMS, MOST_DEGREE, ONE, ZERO, Polynomial, Ratio
from verify.kernel.solver import conjunction, implication, negation
from verify.kernel.terms import Refused

_BITS = 300


class Value(NamedTuple):
    """``ratio`` times exp(``exponent``). Exponents add up in a product, and become atoms only in a sum."""

    ratio: Ratio
    exponent: Ratio = ZERO


class Atoms:
    """The atoms of one step of arithmetic, and what is known of them."""

    def __init__(self) -> None:
        self.known: list[str] = []
        self.traits: dict[str, list[str]] = {}
        """What is true of each atom. Z3 is told it whenever the atom is mentioned."""
        self.variables: set[str] = set()
        self._reals: dict[Hashable, Ratio] = {}
        self._truths: dict[Hashable, str] = {}
        self._signs: dict[str, int] = {}  # of polynomials, once proved
        self._balls: dict[str, arb] = {}  # round the atoms that are constants
        self._roots: list[Polynomial] = []  # each is zero, and is monic in its latest atom
        self._units: dict[str, list[tuple[Fraction, Ratio]]] = {}  # for m, ever smaller c with exp(c m)
        self._logs: dict[str, Ratio] = {}
        self._gammas: dict[str, list[tuple[Ratio, Ratio]]] = {}  # x and gamma(x), by x less its whole part

    def atom(self, key: Hashable, traits: Callable[[Ratio], list[str]] = lambda new: []) -> Ratio:
        if key not in self._reals:
            if len(self._reals) == MOST_ATOMS:
                raise Refused(f"a step of arithmetic has more than {MOST_ATOMS} atoms")
            new = self._reals[key] = Ratio(ATOMS[len(self._reals)])
            self.traits[str(new.num)] = traits(new)
        return self._reals[key]

    def truth(self, key: Hashable) -> str:
        return self._truths.setdefault(key, f"b{len(self._truths)}")

    def compared(self, ratio: Ratio, relation: str) -> str:
        """``ratio relation 0``, for ``=``, ``<`` or ``<=``, given that the denominator is not zero."""
        constant, factors = Ratio(ratio.num, ONE.num if relation == "=" else ratio.den).factors()
        unsure = []
        for factor, power in factors:
            if sign := self._evident_sign(factor):
                constant *= sign ** abs(power)
            else:
                unsure += [solver.polynomial(str(factor))] * (2 - power % 2)
        if not constant or not unsure:
            return str({"=": constant == 0, "<": constant < 0, "<=": constant <= 0}[relation]).lower()
        return f"({relation} (* {'1' if constant > 0 else '(- 1)'} {' '.join(unsure)}) 0)"

    def sound(self, *ratios: Ratio) -> str:
        """No denominator is zero."""
        return conjunction(negation(self.compared(Ratio(ratio.den), "=")) for ratio in ratios)

    def follows(self, statement: str, *, quick: bool = True) -> bool:
        """Whether what is known implies it. A quick try uses only what concerns its atoms and variables."""
        if statement == "true":
            return True
        known = self.known
        if quick:
            near = self.variables.union(*map(solver.names, self._with_traits([statement])))
            known = [part for part in known if all(n in near or n[0] == "b" for n in solver.names(part))]
        whole = conjunction(self._with_traits([*known, negation(statement)]))
        return solver.contradictory(whole, solver.QUICK if quick else solver.THOROUGH)

    def _with_traits(self, parts: list[str]) -> list[str]:
        seen: set[str] = set()
        for part in parts:  # which grows as it is read
            for name in sorted(solver.names(part) - seen):
                seen.add(name)
                parts += self.traits.get(name, [])
        return parts

    def is_positive(self, ratio: Ratio) -> bool:
        return self.follows(self.compared(-ratio, "<"))

    def _evident_sign(self, factor: Polynomial) -> int:
        if sign := self._signs.get(str(factor)):
            return sign
        ball = self._ball(Ratio(factor))
        return 1 if ball > 0 else -1 if ball < 0 else 0

    def _sign(self, factor: Polynomial) -> int:
        for sign in (1, -1):
            if self.is_positive(Ratio(sign * factor)):
                self._signs[str(factor)] = sign
                return sign
        return 0

    def _ball(self, ratio: Ratio) -> arb:
        """Round the value if it is a constant, and otherwise nan."""
        if not solver.names(str(ratio)) <= self._balls.keys():
            return arb("nan")
        with ctx.workprec(_BITS):
            num, den = (
                sum(
                    arb(c) * prod(self._balls[f"a{i}"] ** k for i, k in enumerate(powers[::-1]) if k)
                    for powers, c in part.terms()
                )
                for part in (ratio.num, ratio.den)
            )
            return arb(num) / den

    def _function(
        self, name: str, argument: Ratio, enclose: Callable[[arb], arb], positive: bool, *traits: str
    ) -> Ratio:
        """The atom for a function of one argument. In ``traits``, {} stands for it."""

        def made(new: Ratio) -> list[str]:
            atom = str(new.num)
            found = [trait.format(atom) for trait in (*traits, *(["(> {} 0)"] if positive else []))]
            if positive:
                self._signs[atom] = 1
            with ctx.workprec(_BITS):
                ball = enclose(inner) if (inner := self._ball(argument)).is_finite() else inner
            if ball.is_finite() and 2.0**-1000 < abs(ball) < 2.0**1000:
                self._balls[atom] = ball
                with ctx.workprec(60):
                    ends = [solver.polynomial(str(end.fmpq())) for end in (ball.lower(), ball.upper())]
                found.append(f"(<= {ends[0]} {atom} {ends[1]})")
            return found

        return self.atom((name, str(argument)), made)

    def pi(self) -> Ratio:
        return self._function("pi", ZERO, lambda _: arb.pi(), True)

    def erf(self, argument: Ratio) -> Ratio:
        if argument.num.leading_coefficient() <= 0:  # it is odd
            return ZERO if argument.num.is_zero() else -self.erf(-argument)
        signs = [(self.compared(argument, "<"), "(< {} 0)"), (self.compared(-argument, "<"), "(> {} 0)")]
        signs.append((self.compared(argument, "="), "(= {} 0)"))
        return self._function(
            "erf", argument, arb.erf, False, "(< (- 1) {} 1)", *(implication(*s) for s in signs)
        )

    def flat(self, value: Value) -> Ratio:
        """The value as one rational function, with every root reduced by its equation."""
        ratio = value.ratio
        if not value.exponent.num.is_zero() and not ratio.num.is_zero():
            ratio = prod((self._exp(*summand) for summand in value.exponent.summands()), start=ratio)
        for equation in reversed(self._roots):
            ratio = Ratio(ratio.num % equation, ratio.den % equation)
        return ratio

    def add(self, first: Value, second: Value) -> Value:
        if first.ratio.num.is_zero() or second.ratio.num.is_zero():
            return second if first.ratio.num.is_zero() else first
        return Value(
            first.ratio + self.flat(Value(second.ratio, second.exponent - first.exponent)), first.exponent
        )

    def _exp(self, multiple: Fraction, monomial: Ratio) -> Ratio:
        """exp(multiple monomial), as a product of whole powers of atoms."""
        if str(monomial) not in self._units:
            argument = Ratio.of(abs(multiple)) * monomial
            unit = self._function("exp", argument, arb.exp, True)
            self._units[str(monomial)] = [(abs(multiple), unit)]
            if argument.den.is_one():
                self._logs[str(unit)] = argument
        units, result = self._units[str(monomial)], ONE
        for step, unit in units:
            times = floor(multiple / step)
            result, multiple = result * unit**times, multiple - times * step
        if not multiple:
            return result
        finer = Fraction(gcd(step.numerator, multiple.numerator), lcm(step.denominator, multiple.denominator))
        if (degree := int(step / finer)) > MOST_DEGREE:
            raise Refused("a root is of too high a degree")
        root = self._function(f"root {degree}", unit, lambda ball: ball ** fmpq(1, degree), True)
        equation = (root**degree - unit).num
        self.traits[str(root.num)].append(f"(= {solver.polynomial(str(equation))} 0)")
        if unit.den.is_one():
            self._roots.append(equation)
        if monomial.den.is_one():
            self._logs[str(root)] = Ratio.of(finer) * monomial
        units.append((finer, root))
        return result * root ** int(multiple / finer)

    def log(self, value: Value) -> Ratio:
        """The logarithm, given that the value is positive."""
        constant, factors = value.ratio.factors()
        total, rest = value.exponent, Ratio.of(1 if constant > 0 else -1)
        for whole, direction in ((abs(constant.numerator), 1), (constant.denominator, -1)):
            for prime, power in fmpz(whole or 1).factor() if whole < 2**64 else [(whole, 1)]:
                total += Ratio.of(direction * int(power)) * self._log(Ratio.of(int(prime)))
        for factor, power in factors:
            if sign := self._sign(factor):
                total += Ratio.of(power) * self._log(Ratio(sign * factor))
                rest *= Ratio.of(sign) ** power
            else:
                rest *= Ratio(factor) ** power
        if rest.constant() is not None:
            return total
        return total + (self._log(rest) if self.is_positive(rest) else self.atom(("any log", str(rest))))

    def _log(self, positive: Ratio) -> Ratio:
        if str(positive) not in self._logs:
            below, above = self.compared(positive - ONE, "<"), self.compared(ONE - positive, "<")
            signs = [
                (below, "(< {} 0)"),
                (above, "(> {} 0)"),
                (self.compared(positive - ONE, "="), "(= {} 0)"),
            ]
            atom = self._function("log", positive, arb.log, False, *(implication(*s) for s in signs))
            self._logs[str(positive)], self._units[str(atom)] = atom, [(Fraction(1), positive)]
        return self._logs[str(positive)]

    def gamma(self, argument: Ratio) -> Value:
        """The gamma function, given that the argument is positive. It uses gamma(x + 1) = x gamma(x)."""
        place = argument - Ratio.of(floor(argument.offset()))
        met = self._gammas.setdefault(str(place), [])
        if not met and place.constant() == 0:
            met.append((ONE, ONE))
        elif not met and place.constant() == Fraction(1, 2):
            met.append((place, self.flat(Value(ONE, place * self.log(Value(self.pi()))))))
        for start, value in met:
            steps = int((argument - start).offset())
            if abs(steps) <= MOST_DEGREE and (steps <= 0 or self.is_positive(start)):
                low = start if steps > 0 else argument
                rising = prod((low + Ratio.of(i) for i in range(abs(steps))), start=ONE)
                return Value(value * rising ** (1 if steps > 0 else -1))
        met.append(
            (argument, self._function("gamma", argument, lambda x: x.gamma() if x > 0 else arb("nan"), True))
        )
        return Value(met[-1][1])
