"""The grammar of shrinkage rules: text in, a SymPy expression in S and n out.

The text is parsed by ``ast`` and the tree is walked against a short list. Nothing is evaluated.
"""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import sympy
from sympy import Basic, Expr, Integer, Rational, Symbol

from symbolic import symbols
from symbolic.errors import InputError, unknown
from symbolic.rules.constants import applied
from symbolic.rules.functions import FUNCTIONS, Where
from symbolic.rules.sizes import MAX_DIGITS, too_costly, too_large
from symbolic.symbols import S, V

MARITZ = Symbol("maritz")
"""The delete rule of Li (1981), (1.50) and (1.51), which is not a function of S."""

MAX_LENGTH = 4000
MAX_DEPTH = 40

_RELATIONS = {ast.Lt: sympy.Lt, ast.LtE: sympy.Le, ast.Gt: sympy.Gt, ast.GtE: sympy.Ge}
_TYPESET = str.maketrans({**dict(zip("−×·\t\r\n\xa0", "-**    ", strict=True)), "≤": "<=", "≥": ">="})


@dataclass(frozen=True)
class Vocabulary:
    """What a model's rules may mention beside S and n. ``subspace`` and ``df`` may be symbols."""

    subspace: int | Expr = 0
    """The named rules count n less this."""
    df: int | Expr | None = None
    """If given, V is a sum of squares on m = ``df`` degrees of freedom, which estimates the variance."""
    counts: bool = False

    def names(self, n: Expr) -> dict[str, Expr]:
        degrees = n - self.subspace
        names = {"S": S, "n": n, "pi": sympy.pi, "james_stein": (degrees - 2) / S}
        if self.df is not None:
            names |= {"V": V, "m": sympy.S(self.df), "james_stein": (degrees - 2) * V / ((self.df + 2) * S)}
        if self.counts:
            names["clevenson_zidek"] = (n - 1) / (S + n - 1)
        return names


NORMAL = Vocabulary()


def parse_rule(
    text: str, n: int | None = None, constants: Iterable[str | Symbol] = (), vocabulary: Vocabulary = NORMAL
) -> Expr:
    """The shrinking factor that ``text`` spells, at the given ``n`` or with n as a symbol.

    ``constants`` are further names. One given as text becomes a real symbol.

    >>> parse_rule("james_stein - 0.1/S^2")
    (n - 2)/S - 1/(10*S**2)
    >>> parse_rule("bayes(1)", 20), parse_rule("c/(S + pi)", constants=["c"])
    (PosteriorMean(11, S), c/(S + pi))
    """
    return MARITZ if text.strip() == "maritz" else _parsed(text, n, tuple(constants), vocabulary)


@lru_cache(maxsize=256)
def _parsed(text: str, n: int | None, constants: tuple[str | Symbol, ...], vocabulary: Vocabulary) -> Expr:
    reader = _Reader(text, "rule", n, constants, vocabulary)
    return reader.value(reader.tree(), 0)


def parse_condition(
    text: str, n: int | None = None, constants: Iterable[str | Symbol] = (), vocabulary: Vocabulary = NORMAL
) -> list[Basic]:
    """The comparisons in a chain. One between two rationals is already SymPy's true or false.

    >>> parse_condition("0 <= c <= 2*(n - 2)", constants=["c"])
    [0 <= c, c <= 2*n - 4]
    """
    reader = _Reader(text, "condition", n, constants, vocabulary)
    return reader.relations(reader.tree(), 0, "a condition is a comparison with <, <=, > or >=")


def new_names(text: str, vocabulary: Vocabulary = NORMAL) -> list[str]:
    """The names in a rule or a condition that the grammar does not know, in order of appearance.

    >>> new_names("0 < b < exp(a)*n*b")
    ['b', 'a']
    """
    reader = _Reader(text, "condition", None, (), vocabulary)
    found = (node for node in ast.walk(reader.tree()) if isinstance(node, ast.Name))
    names = (node.id for node in sorted(found, key=lambda node: node.col_offset))
    return [name for name in dict.fromkeys(names) if not reader.knows(name)]


class _Reader:
    def __init__(
        self, text: str, what: str, n: int | None, constants: Iterable[str | Symbol], vocabulary: Vocabulary
    ) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"the {what} has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
        if not text.strip():
            raise InputError(f"the {what} is empty")
        self.text = text = text.translate(_TYPESET)
        self.what, self.n = what, symbols.n if n is None else Integer(n)
        self.names, self.degrees = vocabulary.names(self.n), self.n - vocabulary.subspace
        for name, constant in {str(each): each for each in constants}.items():
            if self.knows(name):
                raise InputError(f"{name} already has a meaning, and cannot be a constant")
            self.names[name] = Symbol(name, real=True) if isinstance(constant, str) else constant
        # Python gives ^ a lower precedence than +, so it is rewritten before parsing.
        indent = len(text) - len(text.lstrip())
        self.source = text[indent:].replace("^", "**")
        self.columns = [i for i in range(indent, len(text)) for _ in range(1 + (text[i] == "^"))]

    def knows(self, name: str) -> bool:
        return name in (*self.names, *FUNCTIONS, MARITZ.name)

    def tree(self) -> ast.expr:
        if stray := re.search(r"[^\w .,+\-*/()<>=]", self.source, re.ASCII):
            raise self.error(f"syntax error: unexpected {stray.group()!r}", stray.start())
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source, mode="eval")
        except SyntaxError as error:
            place = error.offset - 1 if error.offset else len(self.source)
            raise self.error(f"syntax error: {error.msg.split('. ')[0]}", place) from None
        except (RecursionError, MemoryError):
            raise InputError(f"the {self.what} is nested more than {MAX_DEPTH} deep") from None
        return tree.body

    def error(self, message: str, place: int | ast.expr) -> InputError:
        offset = place if isinstance(place, int) else place.col_offset
        column = self.columns[offset] if offset < len(self.columns) else len(self.text)
        before, after = self.text[max(column - 30, 0) : column], self.text[column : column + 30]
        return InputError(f"{message}, at column {column + 1} of the {self.what}: {before}>>>{after}")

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
        if name in FUNCTIONS:
            raise self.error(f"{name} needs its arguments in brackets", node)
        if name not in self.names:
            raise self.unknown("name", name, node)
        return self.names[name]

    def unknown(self, kind: str, name: str, node: ast.expr) -> InputError:
        known = (*self.names, MARITZ.name, *FUNCTIONS)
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
                    result = self.checked(result * self.power(right, Integer(-1), step.right), step.right)
                case ast.Pow():
                    result = self.power(result, right, step.right)
                case _:
                    raise self.error("syntax error: the operators are + - * / ^ **", step.right)
        return result

    def power(self, base: Expr, exponent: Expr, node: ast.expr) -> Expr:
        if reason := too_costly(sympy.Pow, base, exponent):
            raise self.error(reason, node)
        return self.checked(applied(sympy.Pow, base, exponent), node)

    def checked(self, value: Expr, node: ast.expr) -> Expr:
        for part in sympy.preorder_traversal(value):
            if part in (sympy.zoo, sympy.nan, sympy.I) or (part.is_Pow and _is_complex(part)):
                at = "" if self.n.is_Symbol else f" when n = {self.n}"
                raise self.error(f"undefined or complex for every S{at}", node)
        if reason := too_large(value):
            raise self.error(reason, node)
        return value

    def call(self, name: str, nodes: list[ast.expr], node: ast.expr, depth: int) -> Expr:
        if name not in FUNCTIONS:
            if self.knows(name):
                raise self.error(f"{name} is not a function; a product needs *", node)
            raise self.unknown("function", name, node)
        entry = FUNCTIONS[name]
        least, most = entry.arity
        if not least <= len(nodes) <= most:
            count = least if least == most else f"{least} or {most if most == least + 1 else 'more'}"
            raise self.error(f"{name} takes {count} argument(s)", node)
        if entry.head is Where:
            return self.where(nodes, depth)
        arguments = [self.value(each, depth) for each in nodes]
        if entry.rule:
            try:
                return entry.rule(self.degrees, *arguments)
            except InputError as error:
                raise self.error(str(error), nodes[0]) from None
        assert entry.head
        if reason := too_costly(entry.head, *arguments):
            raise self.error(reason, nodes[0])
        return applied(entry.head, *arguments)

    def relations(self, test: ast.expr, depth: int, complaint: str) -> list[Basic]:
        if not isinstance(test, ast.Compare) or any(type(op) not in _RELATIONS for op in test.ops):
            raise self.error(complaint, test)
        sides = [self.value(side, depth) for side in (test.left, *test.comparators)]
        return [
            applied(_RELATIONS[type(op)], left, right)
            for op, left, right in zip(test.ops, sides, sides[1:], strict=False)
        ]

    def where(self, nodes: list[ast.expr], depth: int) -> Expr:
        complaint = "where needs a comparison with <, <=, > or >= first"
        condition = sympy.And(*self.relations(nodes[0], depth, complaint))
        if condition in (sympy.true, sympy.false):
            return self.value(nodes[1 if condition else 2], depth)
        return Where(condition, self.value(nodes[1], depth), self.value(nodes[2], depth))


def _is_complex(power: Expr) -> bool:
    return bool(power.base.is_Rational and power.base < 0 and not power.exp.is_integer)
