"""The rules of differentiation, and the algebra of limits, applied down the structure of a term.

Each returns a formula with side conditions. Wherever these hold and the formula is defined, the derivative
or the limit exists and equals it. A part that the rules do not reach keeps its own derivative or limit.
"""

from collections.abc import Collection
from fractions import Fraction

from verify.kernel import notation as say
from verify.kernel.terms import MOST_SIZE, REAL, Refused, Term, fresh, make, number, variables

_CONTINUOUS = ("add", "mul", "pow", "exp", "log", "gamma", "erf", "abs", "min", "max")


def differentiated(term: Term, x: Term, conditions: list[Term]) -> Term:
    """The derivative at x, given also that ``term`` is defined there."""
    if term is x or x not in variables(term):
        return number(int(term is x))

    def slope(part: Term) -> Term:
        return differentiated(part, x, conditions)

    args = term.args
    moving = [i for i, arg in enumerate(args) if x in variables(arg)]
    match term.op:
        case "add":
            return say.total(*(slope(args[i]) for i in moving))
        case "mul":
            if len(moving) * term.size > MOST_SIZE:
                raise Refused("a derivative is too large")
            return say.total(*(say.product(*args[:i], slope(args[i]), *args[i + 1 :]) for i in moving))
        case "pow" if args[1].op == "number" and args[1].data.denominator == 1 and args[1].data != 0:
            return args[1] * args[0] ** (args[1].data - 1) * slope(args[0])
        case "pow":
            conditions.append(args[0] > 0)
            through_base = args[1] * slope(args[0]) / args[0]
            return term * (through_base + slope(args[1]) * say.log(args[0]) if 1 in moving else through_base)
        case "exp":
            return term * slope(args[0])
        case "log":
            return slope(args[0]) / args[0]
        case "erf":
            return 2 * say.PI ** Fraction(-1, 2) * say.exp(-(args[0] ** 2)) * slope(args[0])
        case "abs":
            return args[0] / term * slope(args[0])
        case "strict" if args[0].sort == REAL:  # the first is differentiable, so it is defined nearby
            return make("strict", slope(args[0]), slope(args[1]))
        case "apply" | "call" | "gamma" | "derivative" if len(moving) == 1 and args[moving[0]].sort == REAL:
            y, i = fresh(REAL, term), moving[0]
            return say.derivative(y, make(term.op, *args[:i], y, *args[i + 1 :]), args[i]) * slope(args[i])
    return say.derivative(x, term)


def in_the_limit(term: Term, x: Term, approach: Term, kept: Collection[Term], conditions: list[Term]) -> Term:
    """The limit as x follows ``approach``. The parts in ``kept`` keep their own limits."""
    if x not in variables(term):
        return term
    if term in kept or term.op not in _CONTINUOUS:
        return say.limit(approach, x, term)
    args = [in_the_limit(arg, x, approach, kept, conditions) for arg in term.args]
    if term.op == "pow" and not (term.args[1].op == "number" and term.args[1].data.denominator == 1):
        conditions.append(args[0] > 0)
    return make(term.op, *args)
