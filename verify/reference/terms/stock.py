"""Examples to put for a variable that is a function or a measure, or that a quantifier binds."""

from fractions import Fraction
from functools import cache

from flint import fmpq

from verify.kernel import notation as say
from verify.kernel.terms import Term, make, number, variable

_SIZES = (fmpq(1), fmpq(1, 2), fmpq(3), fmpq(1, 100), fmpq(9, 10), fmpq(2), fmpq(17), fmpq(1000))
REALS = (*_SIZES, fmpq(0), -_SIZES[0], -_SIZES[4] / 3, -_SIZES[6])


@cache
def of(sort: str) -> tuple[Term, ...]:
    """Between them the examples are bounded and not, monotone and not, and of each sign."""
    names = [variable(name) for name in "stuvwxyz"[: sort.count(">")]]
    x, y = (names[0], names[-1]) if names else (number(1), number(2))
    z, half = (x - y / 2 if names[1:] else x), Fraction(1, 2)
    bell, step = 1 / (1 + z**2), 1 / (1 + say.exp(-z))
    bodies: dict[str, list[Term]] = {
        "R": [bell, step, z, number(half), z**2, 1 - step, z / 2 + 1, say.exp(-(z**2)), -bell, number(0)],
        "P": [z > 0, z <= 1, say.each(), say.absolute(z) < 2, say.either()],
        "M": [
            make("normal", x, 1),
            make("beta law", 1 + x**2, 3),
            make("gamma law", 6, 1 + y**2),
            make("binomial", 3, bell),
            make("poisson", 1 + x**2),
            say.lebesgue(0, 1),
        ],
        "E": [say.end(0), say.TOP, say.end(2), say.BOTTOM],
        "A": [say.INTEGERS, say.from_right(say.end(0)), say.from_left(say.TOP)],
    }
    examples = bodies[sort[-1]]
    for name in reversed(names):
        examples = [say.function(name, body) for body in examples]
    return tuple(examples)
