"""A rule written back in its own grammar."""

from decimal import Context, Decimal

from sympy import And, Basic, Expr, Float, Or, Rational, true

from symbolic import symbols
from symbolic.printing import Printer
from symbolic.rules.functions import FUNCTIONS

_NAMES = {entry.head: name for name, entry in FUNCTIONS.items() if entry.head}


class _Speller(Printer):
    def __init__(self, degrees: Expr | int) -> None:
        super().__init__()
        self.degrees = degrees

    def _print_Function(self, call: Expr) -> str:
        return f"{_NAMES.get(call.func, call.func.__name__)}({self.stringify(call.args, ', ')})"

    _print_LatticeOp = _print_Function

    def _print_Float(self, number: Float) -> str:
        return shortest(number)

    def _print_Exp1(self, _: Expr) -> str:
        return "exp(1)"

    def _print_Where(self, choice: Expr) -> str:
        return self.where(choice.args[0], *map(self._print, choice.args[1:]))

    def where(self, test: Basic, first: str, second: str) -> str:
        """The grammar has no "and" or "or", so each becomes a nested choice."""
        if not isinstance(test, And | Or):
            return first if test is true else f"where({self._print(test)}, {first}, {second})"
        head, rest = test.args[0], self.where(test.func(*test.args[1:]), first, second)
        return self.where(head, rest, second) if isinstance(test, And) else self.where(head, first, rest)

    def _print_PosteriorMean(self, mean: Expr) -> str:
        a, *b, _ = mean.args
        return f"bayes({self.stringify([(2 * a - self.degrees) / 2, *b], ', ')})"

    _print_BetaPosteriorMean = _print_PosteriorMean


def shortest(number: Float) -> str:
    """The shortest decimal that rounds to this float, at the float's own precision."""
    bits, exact = number._prec, Rational(number)
    fewest = max(int(bits * 0.301) - 2, 1)
    decimals = (Context(prec=k).divide(Decimal(exact.p), Decimal(exact.q)) for k in range(fewest, fewest + 6))
    found = next(each for each in decimals if Float(Rational(str(each)), precision=bits) == number)
    found = found.normalize(Context(prec=fewest + 6))
    return format(found, "f" if abs(found.adjusted()) < 16 else "e")


def spelled(phi: Expr, degrees: Expr | int = symbols.n) -> str:
    """Text that parses to ``phi`` again. ``degrees`` is the n from which ``bayes`` counts.

    >>> from symbolic.rules.grammar import parse_rule
    >>> spelled(parse_rule("where(S < 1, plus(bayes(1)), S^-2)", 5), 5)
    'where(S < 1, max(0, min(1, bayes(1))), S^(-2))'
    """
    return _Speller(degrees).doprint(phi)
