"""Seeded random terms, which favour the places where algebra goes wrong: 0, negative bases and poles."""

import random
from fractions import Fraction

from verify.kernel import notation as say
from verify.kernel.notation import BOTTOM, TOP, absolute, exp, function, gamma, log, where
from verify.kernel.terms import FUNCTION, definition, make, number, variable

x, y, z = NAMES = tuple(map(variable, "xyz"))
f, P, B = variable("f", FUNCTION), variable("P", "R>P"), variable("B", "P")
M, E = variable("M", "M"), variable("E", "E")
HALF = Fraction(1, 2)
NUMBERS = [number(Fraction(k, 6)) for k in (0, 0, 6, 6, -6, -6, 12, 12, -12, 18, 24, 3, 3, -3, 9, -9, 2, 4)]
ignoring = definition("ignoring", (x, y), y + 1)
guarded = definition("guarded", (x,), where(x > 0, log(x), 0))
twice = definition("twice", (f, x), f(f(x)) + ignoring(x, 1))
summed = definition("summed", (x,), say.integral(say.counting(0, 2), y, x * y))
not_small = definition("not small", (x,), ~(x < 1))
DEFINITIONS = [ignoring, guarded, twice, summed, not_small]


def _lookalikes(a, b, c):
    """Pairs that are equal for some values and not for others, or are defined for different ones."""
    return [
        (log(a * b), log(a) + log(b)),
        (log(a / b), log(-a) - log(-b)),
        (log(a**2), 2 * log(a)),
        (log(a**b), b * log(absolute(a))),
        (log(exp(a) * b), a + log(b)),
        (exp(log(a)), a),
        (exp(b * log(a)), a**b),
        (exp(a + b), exp(a) * exp(b)),
        (exp(a) + exp(a / 2), exp(a / 3) ** 3 + exp(a) ** HALF),
        (exp(a / b) ** b, exp(a)),
        ((a**b) ** c, a ** (b * c)),
        ((a * b) ** c, a**c * b**c),
        (a ** (b + c), a**b * a**c),
        ((a**2) ** HALF, a),
        ((a**HALF) ** 2, absolute(a)),
        (a ** (-HALF), 1 / a**HALF),
        (a / a, number(1)),
        (a * 0, number(0)),
        (a**0, number(1)),
        (0**a, number(0)),
        (a / b + c, (a + b * c) / b),
        (1 / (1 / a), a),
        (gamma(a + 1), a * gamma(a)),
        (gamma(a - 1) * (a - 1), gamma(a)),
        (gamma(a + 2) + gamma(a), gamma(a) * (a**2 + a + 1)),
        (gamma(a) + gamma(a + 2), gamma(a + 1) * (1 / a + a + 1)),
        (say.erf(-a), -say.erf(a)),
        (say.floor(a + 1), say.floor(a) + 1),
        (say.floor(a), a),
        (make("min", a, b) + make("max", a, b), a + b),
        (make("max", a, -a), absolute(a)),
        (where(a < b, a, c), where(b <= a, c, a)),
        (f(a / a), f(1)),
        (f(a + b - b), f(a)),
    ]


class Draws(random.Random):
    def real(self, depth):
        if depth <= 0 or self.random() < 0.15:
            return self.choice(NAMES if self.random() < 0.65 else [*NUMBERS, say.PI])

        def a():
            return self.real(depth - 1)

        return self.choice(
            [
                *[lambda: a() + a(), lambda: a() - a(), lambda: a() * a(), lambda: a() / a()] * 2,
                *[lambda: a() ** self.choice(NUMBERS), lambda: f(a())] * 2,
                *[lambda: make(self.choice(["exp", "log", "gamma", "erf", "abs", "floor"]), a())] * 5,
                lambda: make(self.choice(["pow", "min", "max", "strict"]), a(), a()),
                lambda: where(self.truth(depth - 1), a(), a()),
                lambda: self.choice(
                    [ignoring(a(), a()), guarded(a()), twice(self.function(1), a()), summed(a())]
                ),
                lambda: say.integral(self.measure(0, finite=True), self.choice(NAMES), a()),
            ]
        )()

    def function(self, depth):
        return function(self.choice(NAMES), self.real(depth))

    def end(self, depth):
        return self.choice([TOP, BOTTOM, E, *(say.end(self.real(depth)) for _ in range(3))])

    def approach(self, depth):
        return self.choice(
            [say.INTEGERS, *(side(self.end(depth)) for side in [say.from_left, say.from_right] * 2)]
        )

    def measure(self, depth, *, finite=False):
        a, b = self.real(depth), self.real(depth)
        found = [M, say.counting(a, b), make("binomial", a, b), make("normal", a, 0)]
        found.append(make("weighted", say.counting(-1, 2), function(x, absolute(a + x))))
        if not finite:
            found += [make(law, a, b) for law in ("normal", "gamma law", "beta law")] + [make("poisson", a)]
            found += [make(kind, self.end(depth), self.end(depth)) for kind in ("lebesgue", "counting")]
        return self.choice(found)

    def truth(self, depth):
        def a():
            return self.real(depth)

        def p():
            return self.truth(depth - 1)

        plain = [lambda: make(self.choice(["=", "!=", "<", "<=", "same"]), a(), a())] * 4
        plain += [
            lambda: make(self.choice(["defined", "integer"]), a()),
            lambda: self.choice([B, P(a()), not_small(a())]),
        ]
        joined = [lambda: ~p(), lambda: make(self.choice(["and", "or", "implies", "iff"]), p(), p())]
        return self.choice(
            plain + joined * 2 * (depth > 0) + [lambda: make("strict", a(), p())] * (depth > 0)
        )()

    def geometry(self):
        """A proposition about a measure, an end or an approach."""
        a, depth = self.real(self.randrange(2)), self.randrange(2)
        return self.choice(
            [
                lambda: say.inside(a, self.measure(depth)),
                lambda: say.defined(self.measure(depth)),
                lambda: say.before(self.end(depth), self.end(depth)),
                lambda: say.near(a, self.approach(depth), self.real(0)),
            ]
        )()

    def lookalikes(self):
        return self.choice(_lookalikes(*(self.real(self.choice([0, 0, 1])) for _ in range(3))))

    def point(self):
        return {name: self.choice(NUMBERS) for name in NAMES} | {
            f: function(x, self.choice([x + 1, 1 / x, log(x), x**2, number(1), absolute(x), say.floor(x)])),
            P: function(x, self.choice([x > 0, ~(x > 0), say.integer(x)])),
            B: self.choice([say.each(), say.either()]),
            M: self.choice([say.counting(1, 0), say.counting(0, 2), make("binomial", 1, HALF)]),
            E: self.choice([TOP, BOTTOM, say.end(0), say.end(1)]),
        }
