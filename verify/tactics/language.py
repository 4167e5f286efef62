"""What SymPy lacks for stating a result: laws, means under them, and propositions about finiteness.

None of these is ever evaluated or simplified. SymPy's own ``Integral``, ``Sum``, ``Limit``, ``Derivative``,
``Piecewise``, ``Lambda``, ``And``, ``Or``, ``Not`` and ``Implies`` may be used beside them, and a
``Function("f")`` stands for any measurable function.

>>> from sympy import symbols
>>> x, m = symbols("x m", real=True)
>>> Mean(x**2, x, Normal(m, 1))
E[x**2; x ~ N(m, 1)]
"""

from typing import Any, ClassVar

from sympy import Basic, Expr, Lambda, Symbol, latex, sympify
from sympy.core.symbol import Str
from sympy.logic.boolalg import Boolean
from sympy.printing.precedence import PRECEDENCE

from symbolic.errors import InputError


class Form(Basic):
    """Printed by filling in ``text`` or ``tex``. It binds the variable at the place ``binds``, if any."""

    op: ClassVar[str]
    """The kernel's name for it."""
    text: ClassVar[str]
    tex: ClassVar[str]
    arity: ClassVar[int]
    binds: ClassVar[int | None] = None
    is_number = False

    def __new__(cls, *args: Any) -> Any:
        if len(args) != cls.arity:
            raise InputError(f"{cls.__name__} takes {cls.arity} arguments, not {len(args)}")
        return Basic.__new__(cls, *(sympify(arg, strict=True) for arg in args))

    @property
    def free_symbols(self) -> set[Symbol]:
        if self.binds is None:
            return set().union(*(arg.free_symbols for arg in self.args))
        bound = self.args[self.binds].free_symbols
        return set().union(
            *(a.free_symbols - bound if i < 2 else a.free_symbols for i, a in enumerate(self.args))
        )

    def _eval_subs(self, old: Basic, new: Basic) -> Basic | None:
        if self.binds is not None and old == self.args[self.binds]:
            return self.func(*self.args[:2], *(arg.subs(old, new) for arg in self.args[2:]))
        return None

    def _sympystr(self, printer: Any) -> str:
        return self.text.format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        return self.tex.format(*map(printer._print, self.args))


class Valued(Form, Expr):
    is_commutative = True


class Distribution(Valued):
    """A measure on the real line."""


class Normal(Distribution):
    """``Normal(mean, variance)``. With variance 0 it is a point mass."""

    op, arity, text, tex = "normal", 2, "N({}, {})", r"N\left({}, {}\right)"


class Gamma(Distribution):
    """``Gamma(shape, rate)``. Chi-square on n degrees of freedom is ``Gamma(n/2, 1/2)``."""

    op, arity, text, tex = "gamma law", 2, "Gamma({}, {})", r"\mathrm{{Gamma}}\left({}, {}\right)"


class Beta(Distribution):
    op, arity, text, tex = "beta law", 2, "Beta({}, {})", r"\mathrm{{Beta}}\left({}, {}\right)"


class Poisson(Distribution):
    op, arity, text, tex = "poisson", 1, "Poisson({})", r"\mathrm{{Poisson}}\left({}\right)"


class Binomial(Distribution):
    """``Binomial(trials, chance)``."""

    op, arity, text, tex = "binomial", 2, "Binomial({}, {})", r"\mathrm{{Binomial}}\left({}, {}\right)"


class Lebesgue(Distribution):
    """``Lebesgue(a, b)``: length on the open interval, which is empty unless a < b."""

    op, arity, text, tex = "lebesgue", 2, "({}, {})", r"\left({}, {}\right)"


class Counting(Distribution):
    """``Counting(a, b)``: mass 1 at each integer from a to b."""

    op, arity, text, tex = "counting", 2, "{}..{}", r"\left\{{{}, \dots, {}\right\}}"


class Weighted(Distribution):
    """``Weighted(density, x, base)``: the measure with this density against ``base``."""

    op, arity, binds = "weighted", 3, 1
    text, tex = "[{0} d{1} on {2}]", r"\left[{0}\,d{1}\ \text{{on}}\ {2}\right]"


class Mixture(Distribution):
    """``Mixture(law, theta, prior)``: draw theta from ``prior``, and then from ``law``."""

    op, arity, binds = "mixture", 3, 1
    text, tex = "[{0} with {1} ~ {2}]", r"\left[{0}\ \text{{with}}\ {1} \sim {2}\right]"


class SumOfDraws(Distribution):
    """``SumOfDraws(g, x, law, k)``: the law of the sum of g over k independent draws of x from ``law``."""

    op, arity, binds = "sums", 4, 1
    text = "[the sum of {0} over {3} draws of {1} ~ {2}]"
    tex = r"\left[\textstyle\sum^{{{3}}} {0},\ {1} \sim {2}\right]"


class Measure(Distribution):
    """``Measure("G")`` is any measure at all, and ``Measure("G", w)`` any that depends measurably on w.

    Say ``IsProbability(Measure("G"))`` to make it a law.
    """

    def __new__(cls, name: str | Str, *arguments: Any) -> Any:
        return Basic.__new__(cls, Str(str(name)), *(sympify(each, strict=True) for each in arguments))

    def _sympystr(self, printer: Any) -> str:
        name, *rest = self.args
        return f"{name}({', '.join(map(printer._print, rest))})" if rest else str(name)

    def _latex(self, printer: Any) -> str:
        name, rest = latex(Symbol(str(self.args[0]))), ", ".join(map(printer._print, self.args[1:]))
        return rf"{name}\left({rest}\right)" if rest else name


class Mean(Valued):
    """``Mean(f, x, law)``: the integral of f as x follows any measure; undefined unless it is finite."""

    op, arity, binds = "integral", 3, 1
    is_extended_real = True  # were it declared real, SymPy would take ``Mean(...) < oo`` for granted

    @property
    def text(self) -> str:  # type: ignore[override]
        forms = {Lebesgue: "int[{0}; {1} in {2}]", Counting: "sum[{0}; {1} = {2}]"}
        return forms.get(type(self.args[2]), "E[{0}; {1} ~ {2}]")

    def _latex(self, printer: Any) -> str:
        (body, x, law), over = map(printer._print, self.args), self.args[2]
        if not isinstance(over, Lebesgue | Counting):
            return rf"\mathrm{{E}}_{{{x} \sim {law}}}\left[{body}\right]"
        low, high = map(printer._print, over.args)
        body = rf"\left({body}\right)" if self.args[0].is_Add else body
        if isinstance(over, Lebesgue):
            return rf"\int_{{{low}}}^{{{high}}} {body}\,d{x}"
        return rf"\left(\sum_{{{x} = {low}}}^{{{high}}} {body}\right)"


class Slope(Valued):
    """``Slope(f, x, at)``: the derivative of f in x, at a point."""

    op, arity, binds = "derivative", 3, 1
    is_extended_real = True

    def _sympystr(self, printer: Any) -> str:
        body, x, at = map(printer._print, self.args)
        return f"d/d{x}[{body}]" if x == at else f"d/d{x}[{body}; {x} = {at}]"

    def _latex(self, printer: Any) -> str:
        body, x, at = map(printer._print, self.args)
        return rf"\frac{{d}}{{d{x}}}\left[{body}\right]" + ("" if x == at else f"_{{{x} = {at}}}")


class FromRight(Valued):
    op, arity, text, tex = "from right", 1, "{}+", "{}^+"


class FromLeft(Valued):
    op, arity, text, tex = "from left", 1, "{}-", "{}^-"


class AlongIntegers(Valued):
    op, arity, text, tex = "along integers", 0, "oo", r"\infty"


class Lim(Valued):
    """``Lim(f, x, approach)``, with ``FromRight(a)``, ``FromLeft(a)`` or ``AlongIntegers()``; a may be oo."""

    op, arity, binds = "limit", 3, 1
    text, tex = "lim[{0}; {1} -> {2}]", r"\lim_{{{1} \to {2}}}\left[{0}\right]"
    is_extended_real = True


class Proposition(Form, Boolean):
    @property
    def negated(self) -> Boolean:
        return ~self


class Finite(Proposition):
    """The number, or the measure, is defined. A nonnegative mean that is not ``Finite`` is infinite."""

    op, arity, text, tex = "defined", 1, "{} is finite", r"{}\ \text{{is finite}}"


class Same(Proposition):
    """The two sides are equal, or both are infinite or undefined. ``Eq`` says that they are finite too."""

    op, arity = "same", 2
    text, tex = "{} = {} (finite or not)", r"{} = {}\ \ \text{{(finite or not)}}"
    lhs, rhs = property(lambda self: self.args[0]), property(lambda self: self.args[1])


class NotNegative(Proposition):
    """It is nonnegative, infinite or undefined: all that Tonelli's theorem asks of an integrand."""

    op, arity, text, tex = "not negative", 1, "{} is not negative", r"{} \nless 0"


class Whole(Proposition):
    op, arity, text, tex = "integer", 1, "{} is an integer", r"{} \in \mathbb{{Z}}"


class Inside(Proposition):
    """``Inside(x, law)``: x is in the set that carries the law, such as (0, oo) for a gamma law."""

    op, arity, text, tex = "inside", 2, "{} is in the carrier of {}", r"{} \in \operatorname{{carrier}} {}"


class IsProbability(Proposition):
    op, arity, text, tex = "", 1, "{} is a probability law", r"{}\ \text{{is a probability law}}"


class Member(Proposition):
    """``Member("Omega", w)``: w is in Omega, which is any measurable set. Its value is a ``Lambda``."""

    precedence = PRECEDENCE["Relational"]

    def __new__(cls, name: str | Str, *arguments: Any) -> Any:
        return Basic.__new__(cls, Str(str(name)), *(sympify(each, strict=True) for each in arguments))

    def _sympystr(self, printer: Any) -> str:
        return f"{', '.join(map(printer._print, self.args[1:]))} in {self.args[0]}"

    def _latex(self, printer: Any) -> str:
        return rf"{', '.join(map(printer._print, self.args[1:]))} \in {latex(Symbol(str(self.args[0])))}"


class All(Proposition):
    """SymPy's ``And``, but with its parts kept in the order given."""

    op = "and"

    def __new__(cls, *parts: Any) -> Any:
        return Basic.__new__(cls, *(sympify(part, strict=True) for part in parts))

    def _sympystr(self, printer: Any) -> str:
        return f"({' and '.join(map(printer._print, self.args))})"

    def _latex(self, printer: Any) -> str:
        return r"\left(" + r"\ \text{and}\ ".join(map(printer._print, self.args)) + r"\right)"


class AlmostEverywhere(Proposition):
    """``AlmostEverywhere(statement, x, law)``: the set of x at which it fails has measure 0."""

    op, arity, binds = "almost everywhere", 3, 1
    text, tex = "{} for almost every {} ~ {}", r"{}\ \text{{for almost every}}\ {} \sim {}"


class ForAll(Proposition):
    """``ForAll(x, statement)``, for each x that its declared sign allows; or ``ForAll(f(x), ...)``."""

    op, arity, binds = "forall", 2, 0
    text, tex = "for all {0}: ({1})", r"\forall {0}\!: \left({1}\right)"

    def _sympystr(self, printer: Any) -> str:
        return self.text.format(
            _ranged(printer, self.args[0], " integer", ">="), printer._print(self.args[1])
        )

    def _latex(self, printer: Any) -> str:
        name = _ranged(printer, self.args[0], r"\ \text{integer}", r"\geq")
        return self.tex.format(name, printer._print(self.args[1]))


class Exists(ForAll):
    op, text, tex = "exists", "for some {0}: ({1})", r"\exists {0}\!: \left({1}\right)"


def _ranged(printer: Any, x: Basic, integer: str, at_least: str) -> str:
    """A quantified variable, with what was declared of it."""
    name = printer._print(x)
    if not isinstance(x, Symbol):
        return name
    low = " > 0" if x.is_positive else f" {at_least} 0" if x.is_nonnegative else ""
    high = "0 > " if x.is_negative else f"0 {at_least} " if x.is_nonpositive else ""
    return f"{high}{name}{low}{integer if x.is_integer else ''}"


def shown_argument(argument: Basic) -> Basic:
    """A function that is passed to a quantity is shown by its formula."""
    return argument.expr if isinstance(argument, Lambda) else argument
