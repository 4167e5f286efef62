"""Quantities with definitions. A proof knows nothing of a quantity but its definition.

>>> from sympy import symbols
>>> from verify.tactics.language import Mean, Normal
>>> x, c, theta = symbols("x c theta", real=True)
>>> risk = define("R", (c, theta), Mean((c * x - theta) ** 2, x, Normal(theta, 1)), implicit=[theta])
>>> risk(1, theta), risk(1, 0)
(R(1), R(1, 0))
"""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from sympy import Basic, Lambda, Symbol, latex, sympify
from sympy.core.function import AppliedUndef, UndefinedFunction

from symbolic.algebra.domains import Domain, Ranges
from symbolic.errors import InputError
from verify.kernel.terms import REAL, TRUTH, Refused, Term, definition
from verify.tactics.language import Form, Proposition, Valued, shown_argument
from verify.tactics.translation import require_declared, term_of, variable_of


class Defined(Form):
    """A quantity at some arguments. The quantity itself is the class, which ``define`` makes."""

    op = "call"
    name: ClassVar[str]
    parameters: ClassVar[tuple[Basic, ...]]
    body: ClassVar[Basic]
    definition: ClassVar[Term]
    says: ClassVar[str]
    implicit: ClassVar[frozenset[Basic]]
    domain: ClassVar[Domain | None]
    computed_as: ClassVar[Basic | None]
    enclosed_by: ClassVar[Callable[..., Any] | None]

    def __new__(cls, *args: Any) -> Any:
        return super().__new__(cls, *map(_as_function, args, cls.parameters), *args[cls.arity :])

    def _shown(self, printer: Any) -> list[str]:
        pairs = list(zip(self.parameters, map(shown_argument, self.args), strict=True))
        brief = all(_is_itself(given, name) for name, given in pairs if name in self.implicit)
        return [printer._print(given) for name, given in pairs if not (brief and name in self.implicit)]

    def _sympystr(self, printer: Any) -> str:
        shown = self._shown(printer)
        return f"{self.name}({', '.join(shown)})" if shown else self.name

    def _latex(self, printer: Any) -> str:
        shown = self._shown(printer)
        return "{" + (rf"{self.tex}\left({', '.join(shown)}\right)" if shown else self.tex) + "}"


def _is_itself(argument: Basic, parameter: Basic) -> bool:
    """As in the kernel, a symbol is known by its name, whatever it is declared to be."""
    return (
        argument.name == parameter.name
        if argument.is_Symbol and parameter.is_Symbol
        else argument == parameter
    )


QUANTITIES: dict[Term, type[Defined]] = {}
"""Each quantity, by the kernel's term for its definition."""


def define(
    name: str,
    parameters: Sequence[Basic],
    body: Any,
    *,
    says: str = "",
    tex: str | None = None,
    implicit: Sequence[Basic] = (),
    domain: Ranges | None = None,
    computed_as: Basic | None = None,
    enclosed_by: Callable[..., Any] | None = None,
) -> Any:
    """A number, a law or a proposition, as a function of its parameters.

    A parameter is a symbol, a ``Measure``, or a function at its arguments, as ``phi(S)``. For the last, pass
    a ``Lambda``, or just an expression in S. The ``implicit`` parameters are not shown where each is passed
    as itself.

    The other options serve numerical checks, and no proof: ``domain`` is where the quantity is meant,
    ``computed_as`` an equal expression that is cheaper to evaluate, and ``enclosed_by`` a function that
    returns an Arb ball round it.
    """
    body = sympify(body, strict=True)
    require_declared([body, *parameters], Domain.of(domain))
    try:
        made = definition(name, tuple(map(variable_of, parameters)), term_of(body))
    except Refused as refusal:
        raise InputError(str(refusal)) from None
    sort = made.args[-1].sort
    fields = {
        "name": name,
        "tex": tex or latex(Symbol(name)),
        "arity": len(parameters),
        "parameters": tuple(parameters),
        "body": body,
        "definition": made,
        "says": says,
        "implicit": frozenset(implicit),
        "domain": None if domain is None else Domain.of(domain),
        "computed_as": computed_as,
        "enclosed_by": None if enclosed_by is None else staticmethod(enclosed_by),
    }
    bases = (Defined, Proposition if sort == TRUTH else Valued)
    QUANTITIES[made] = type(name, bases, fields | ({"is_extended_real": True} if sort == REAL else {}))
    return QUANTITIES[made]


def _as_function(argument: Any, parameter: Basic) -> Any:
    """For a parameter such as phi(S): an expression in S, or a bare ``Function``, becomes a ``Lambda``."""
    names = tuple(each for each in parameter.args if isinstance(each, Symbol))
    if not names or isinstance(argument, Lambda):
        return argument
    if isinstance(argument, UndefinedFunction) and isinstance(parameter, AppliedUndef):
        argument = argument(*names)
    return Lambda(names, argument)
