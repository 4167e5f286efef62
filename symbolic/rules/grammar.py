"""The grammar of shrinkage rules: text in, a SymPy expression in S and n out.

The text is parsed by ``ast`` and the tree is walked against a short list. Nothing is evaluated.
"""

import ast
import re
import warnings
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

import sympy
from sympy import Basic, Expr, Integer, Rational

from symbolic import symbols
from symbolic.errors import InputError, unknown
from symbolic.normal_means.nested import nested
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.sizes import MAX_DIGITS, too_costly, too_large
from symbolic.symbols import S

MARITZ = sympy.Symbol("maritz")
"""The delete rule of Li (1981), (1.50) and (1.51), which is not a function of S."""

MAX_LENGTH = 4000
MAX_DEPTH = 40
MAX_STAGE = 12
MAX_ALPHA = 10**9

_ARITY = dict.fromkeys(("abs", "exp", "log", "sqrt", "tanh", "plus", "nested", "bayes"), 1) | {"where": 3}
_FUNCTIONS = (*_ARITY, "min", "max")
_NAMES = ("S", "n", "james_stein", "maritz")
_RELATIONS = {ast.Lt: sympy.Lt, ast.LtE: sympy.Le, ast.Gt: sympy.Gt, ast.GtE: sympy.Ge}
_TYPESET = str.maketrans("−×·\t\r\n\xa0", "-**    ")


@lru_cache(maxsize=256)
def parse_rule(text: str, n: int | None = None) -> Expr:
    """The shrinking factor that ``text`` spells, at the given ``n`` or with n as a symbol.

    >>> parse_rule("james_stein - 0.1/S^2")
    (n - 2)/S - 1/(10*S**2)
    >>> parse_rule("bayes(1)", 20)
    PosteriorMean(11, S)
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"the rule has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    if not text.strip():
        raise InputError("the rule is empty")
    if text.strip() == "maritz":
        return MARITZ
    return _Reader(text.translate(_TYPESET), symbols.n if n is None else Integer(n)).read()


class Where(sympy.Function):
    """``Where(test, a, b)``. SymPy's ``Piecewise`` reworks its tests, and can crash on a nested one."""

    is_commutative = True

    @classmethod
    def eval(cls, test: Basic, first: Expr, second: Expr) -> Expr | None:
        return {sympy.true: first, sympy.false: second}.get(test)


def plus(phi: Expr) -> Expr:
    """``phi`` clipped to [0, 1]: Li (1981), (1.22)."""
    return sympy.Max(0, sympy.Min(1, phi, evaluate=False), evaluate=False)


def spelled(phi: Expr) -> str:
    """``phi`` for people to read."""
    return sympy.sstr(phi).replace("**", "^")


class _Reader:
    def __init__(self, text: str, n: Expr) -> None:
        self.text, self.n = text, n
        # Python gives ^ a lower precedence than +, so it is rewritten before parsing.
        indent = len(text) - len(text.lstrip())
        self.source = text[indent:].replace("^", "**")
        self.columns = [i for i in range(indent, len(text)) for _ in range(1 + (text[i] == "^"))]

    def read(self) -> Expr:
        if stray := re.search(r"[^\w .,+\-*/()<>=]", self.source, re.ASCII):
            raise self.error(f"syntax error: unexpected {stray.group()!r}", stray.start())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source, mode="eval")
        except SyntaxError as error:
            place = error.offset - 1 if error.offset else len(self.source)
            raise self.error(f"syntax error: {error.msg.split('. ')[0]}", place) from None
        except (RecursionError, MemoryError):
            raise InputError(f"the rule is nested more than {MAX_DEPTH} deep") from None
        return self.value(tree.body, 0)

    def error(self, message: str, place: int | ast.expr) -> InputError:
        offset = place if isinstance(place, int) else place.col_offset
        column = self.columns[offset] if offset < len(self.columns) else len(self.text)
        before, after = self.text[max(column - 30, 0) : column], self.text[column : column + 30]
        return InputError(f"{message}, at column {column + 1} of the rule: {before}>>>{after}")

    def value(self, node: ast.expr, depth: int) -> Expr:
        if depth > MAX_DEPTH:
            raise self.error(f"nested more than {MAX_DEPTH} deep", node)
        match node:
            case ast.Constant():
                return self.number(node)
            case ast.Name(id=name):
                return self.name(name, node)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                return (-1 if isinstance(op, ast.USub) else 1) * self.value(operand, depth + 1)
            case ast.BinOp():
                return self.chain(node, depth)
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self.checked(self.call(name, arguments, node, depth + 1), node)
            case ast.Call(keywords=[]):
                raise self.error("syntax error: a product needs * before its bracket", node)
            case ast.Compare():
                raise self.error("a comparison can only be the first argument of where", node)
        raise self.error("syntax error: this is not part of the grammar", node)

    def number(self, node: ast.Constant) -> Expr:
        written = self.source[node.col_offset : node.end_col_offset]
        if not re.fullmatch(r"[\d_]*\.?[\d_]*([eE][+-]?\d+)?", written) or node.value is Ellipsis:
            raise self.error(f"syntax error: {written} is not a decimal number", node)
        if len(written.lower().partition("e")[2]) > 6 or abs(Decimal(written).adjusted()) > MAX_DIGITS:
            raise self.error(f"a number's exponent is beyond the limit of {MAX_DIGITS}", node)
        return self.checked(Rational(*Decimal(written).as_integer_ratio()), node)

    def name(self, name: str, node: ast.expr) -> Expr:
        if name == "maritz":
            raise self.error("maritz is not a function of S, and must stand alone", node)
        if name in _FUNCTIONS:
            raise self.error(f"{name} needs its arguments in brackets", node)
        if name not in _NAMES:
            raise self.unknown("name", name, node)
        return {"S": S, "n": self.n, "james_stein": (self.n - 2) / S}[name]

    def unknown(self, kind: str, name: str, node: ast.expr) -> InputError:
        known = (*_NAMES, *_FUNCTIONS)
        alike = [each for each in known if each.lower() == name.lower().replace("ln", "log")]
        return self.error(str(unknown(kind, name, alike or known)), node)

    def chain(self, node: ast.expr, depth: int) -> Expr:
        """A run such as a + b - c, which ``ast`` nests to the left though a reader sees no nesting."""
        steps = []
        while isinstance(node, ast.BinOp):
            steps.append(node)
            node = node.left
        result = self.value(node, depth + 1)
        for step in reversed(steps):
            right = self.value(step.right, depth + 1)
            match step.op:
                case ast.Add():
                    result += right
                case ast.Sub():
                    result -= right
                case ast.Mult():
                    result = self.checked(result * right, step.right)
                case ast.Div():
                    result = self.checked(result * self.checked(1 / right, step.right), step.right)
                case ast.Pow():
                    if reason := too_costly(sympy.Pow, result, right):
                        raise self.error(reason, step.right)
                    result = self.checked(result**right, step.right)
                case _:
                    raise self.error("syntax error: the operators are + - * / ^ **", step.right)
        return result

    def checked(self, value: Expr, node: ast.expr) -> Expr:
        for part in sympy.preorder_traversal(value):
            if part in (sympy.zoo, sympy.nan, sympy.I) or (part.is_Pow and _is_complex(part)):
                at = "" if self.n.is_Symbol else f" when n = {self.n}"
                raise self.error(f"undefined or complex for every S{at}", node)
        if reason := too_large(value):
            raise self.error(reason, node)
        return value

    def call(self, name: str, nodes: list[ast.expr], node: ast.expr, depth: int) -> Expr:
        if name in _NAMES:
            raise self.error(f"{name} is not a function; a product needs *", node)
        if name not in _FUNCTIONS:
            raise self.unknown("function", name, node)
        if len(nodes) != _ARITY.get(name, max(len(nodes), 2)):
            raise self.error(f"{name} takes {_ARITY.get(name, '2 or more')} argument(s)", node)
        if name == "where":
            return self.where(nodes, depth)
        arguments = [self.value(each, depth) for each in nodes]
        first = arguments[0]
        if name == "nested":
            if not (first.is_Integer and 1 <= first <= MAX_STAGE):
                raise self.error(f"nested(j) needs a whole number j from 1 to {MAX_STAGE}", nodes[0])
            return nested(int(first), self.n)
        if name == "bayes":
            if first.has(S) or (self.n / 2 + first).is_positive is False:
                raise self.error("bayes(alpha) needs a constant alpha > -n/2", nodes[0])
            if (first - MAX_ALPHA).is_positive:
                raise self.error(f"bayes(alpha) is limited to alpha <= {MAX_ALPHA:,}", nodes[0])
            return PosteriorMean(self.n / 2 + first, S)
        if name == "exp" and (reason := too_costly(sympy.exp, first)):
            raise self.error(reason, nodes[0])
        # SymPy's own comparisons are slow. They are left to the sign charts.
        held: dict[str, Callable[..., Expr]] = {"min": sympy.Min, "max": sympy.Max, "abs": sympy.Abs}
        if name in held:
            return held[name](*arguments, evaluate=all(each.is_Rational for each in arguments))
        return {"plus": plus, "exp": sympy.exp, "log": sympy.log, "sqrt": sympy.sqrt, "tanh": sympy.tanh}[
            name
        ](first)

    def where(self, nodes: list[ast.expr], depth: int) -> Expr:
        test = nodes[0]
        if not isinstance(test, ast.Compare) or any(type(op) not in _RELATIONS for op in test.ops):
            raise self.error("where needs a comparison with <, <=, > or >= first", test)
        sides = [self.value(side, depth) for side in (test.left, *test.comparators)]
        relations = (
            _RELATIONS[type(op)](left, right, evaluate=bool(left.is_Rational and right.is_Rational))
            for op, left, right in zip(test.ops, sides, sides[1:], strict=False)
        )
        condition = sympy.And(*relations)
        if condition in (sympy.true, sympy.false):
            return self.value(nodes[1 if condition else 2], depth)
        return Where(condition, self.value(nodes[1], depth), self.value(nodes[2], depth))


def _is_complex(power: Expr) -> bool:
    return bool(power.base.is_Rational and power.base < 0 and not power.exp.is_integer)
