"""SymPy expressions as plain text, with ^ for a power. Every module that shows a formula prints it here."""

from sympy import Basic, Expr, Symbol
from sympy.printing.precedence import precedence
from sympy.printing.str import StrPrinter


class Printer(StrPrinter):
    """SymPy's own text, but for powers, equations and the names of dummy variables."""

    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        if power.exp.is_Rational and (abs(power.exp) * 2 == 1 or power.exp == -1):  # roots and reciprocals
            return super()._print_Pow(power, rational)
        return "^".join(self.parenthesize(part, precedence(power), strict=False) for part in power.args)

    def _print_Relational(self, relation: Expr) -> str:
        if relation.rel_op not in ("==", "!="):
            return super()._print_Relational(relation)
        sign = "=" if relation.rel_op == "==" else "!="
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    def _print_Dummy(self, dummy: Symbol) -> str:
        return dummy.name


def plain(expression: Basic) -> str:
    """
    >>> from sympy import Eq, sqrt
    >>> x = Symbol("x")
    >>> plain(Eq((x + 1) ** -2, sqrt(x) ** 3))
    '(x + 1)^(-2) = x^(3/2)'
    """
    return Printer().doprint(expression)
