"""Products of powers in a tidy form, their logarithms, and the separation of two variables."""

from collections import defaultdict

from sympy import Add, Dummy, E, Expr, Mul, S, Symbol, exp, expand, factor, gamma, log, rf

from symbolic.algebra.domains import Domain
from symbolic.algebra.signs import sign


def powers(product: Expr, domain: Domain) -> dict[Expr, Expr]:
    """The exponent of each factor of ``product``, with E for what is inside exp.

    (u v)^a = u^a v^a only for positive u and v, so a base comes apart only if the signs of its
    factors are certified, and each is turned to be positive.
    """
    found: dict[Expr, Expr] = defaultdict(lambda: S.Zero)
    for part in Mul.make_args(product):
        base, power = part.as_base_exp()
        for piece, multiple in _pieces(base, domain):
            found[piece] += multiple * power
    tidied = {base: factor(power) if base == E else expand(power) for base, power in found.items()}
    return {base: power for base, power in tidied.items() if power != 0 and base != 1}


def _pieces(base: Expr, domain: Domain) -> list[tuple[Expr, Expr]]:
    if base.is_Atom or not base.is_rational_function():
        return [(base, S.One)]
    pieces, left = [], S.One
    for part in Mul.make_args(factor(base)):
        piece, multiple = part.as_base_exp()
        direction = _direction(piece, domain)
        if direction == 0:
            return [(base, S.One)]
        pieces.append((direction * piece, multiple))
        left *= S(direction) ** multiple
    return [*pieces, (left, S.One)]


def _direction(piece: Expr, domain: Domain) -> int:
    """1 or -1 for an expression that is shown to have that sign strictly, else 0."""
    if piece.is_positive or piece.is_negative:
        return 1 if piece.is_positive else -1
    found = sign(piece, domain)
    return found.direction if found is not None and found.strict else 0


def tidy(product: Expr, domain: Domain) -> Expr:
    """``product`` with like factors gathered.

    >>> from sympy import Interval, sqrt
    >>> w = Symbol("w", positive=True)
    >>> tidy(sqrt(1 - w) / sqrt(1 / w - 1), Domain({w: Interval.open(0, 1)}))
    sqrt(w)
    """
    return Mul(*(exp(p) if base == E else base**p for base, p in powers(product, domain).items()))


def rational(ratio: Expr) -> Expr:
    """``ratio`` in lowest terms, after gamma functions whose arguments differ by whole numbers cancel."""
    ratio = lowered_gammas(ratio)
    # SymPy would read exp(w / 10**9) and exp(w) as a polynomial of that degree, and run out of memory.
    hidden = {part: Dummy() for part in ratio.atoms(exp)}
    return factor(ratio.xreplace(hidden)).xreplace({dummy: part for part, dummy in hidden.items()})


def lowered_gammas(expression: Expr) -> Expr:
    """Write each gamma function through the one whose argument is the most whole steps below its own.

    >>> z = Symbol("z")
    >>> lowered_gammas(gamma(z + 3) / gamma(z + 1))
    (z + 1)*(z + 2)
    """
    arguments = {part: expand(part.args[0]) for part in expression.atoms(gamma)}
    lowered = {}
    for part, z in arguments.items():
        steps = max(z - other for other in arguments.values() if (z - other).is_Integer)
        lowered[part] = gamma(z - steps) * rf(z - steps, steps)
    return expression.xreplace(lowered)


def logarithm(product: Expr, domain: Domain) -> Expr:
    """The log of a positive ``product``, as a sum over its factors where they are positive too."""
    found = powers(product, domain)
    if all(_direction(base, domain) > 0 for base in found):
        return Add(*(power * log(base) for base, power in found.items()))
    return log(product)


def separated(expression: Expr, first: Symbol, second: Symbol) -> tuple[tuple[Expr, Expr], ...] | None:
    """Pairs (f, g), f free of ``second`` and g of ``first``, whose products add up to ``expression``.

    >>> x, w = Symbol("x"), Symbol("w")
    >>> separated((w * x + 1) / w, x, w), separated(1 / (x + w), x, w)
    (((1, 1/w), (x, 1)), None)
    """
    pairs: dict[Expr, Expr] = defaultdict(lambda: S.Zero)
    for summand in Add.make_args(expression):
        parts = Mul.make_args(summand)
        mixed = [part for part in parts if part.has(first) and part.has(second)]
        alone = Mul(*(part for part in parts if part not in mixed))
        for term in Add.make_args(expand(Mul(*mixed), log=False)):
            g, f = (alone * term).as_independent(first, as_Add=False)
            if f.has(second):
                return None
            pairs[f] += g
    return tuple(sorted(((f, g) for f, g in pairs.items() if g != 0), key=lambda pair: pair[0].sort_key()))
