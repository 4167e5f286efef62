"""Asymptotic expansions with explicit remainders, at the ends of an interval of S.

The end is moved to infinity: S = x, or S = c + 1/x, or S = c - 1/x. An expansion is a list of terms
(monomial, coefficient), largest first. Coefficients are exact, so that terms can cancel, except the
last, which may be a ball: at each x from the start on, some number in the ball makes the sum exact.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from operator import add, mul, truediv

import sympy
from flint import arb, arb_series, ctx
from sympy import Expr, Integer, Rational

from symbolic.normal_means.posterior_mean import BetaPosteriorMean, PosteriorMean
from symbolic.rules.constants import applied, is_constant, substituted
from symbolic.rules.functions import ANALYTIC
from symbolic.symbols import S
from verify.interval.balls import ball, power
from verify.interval.limits import Unresolved, check_time
from verify.interval.monomials import ONE, Monomial, X, tidy

Term = tuple[Monomial, Expr | arb]
Terms = list[Term]

_MAX_CONSTANT = 80  # characters


class TooEarly(Exception):
    """The remainders are too large at this start."""


class TooShort(Exception):
    """Every exact term has cancelled."""


def _larger_first(left: Monomial, right: Monomial) -> int:
    return (right / left).trend


def _ball(coefficient: Expr | arb) -> arb:
    return coefficient if isinstance(coefficient, arb) else ball(coefficient)


def _is_zero(coefficient: Expr | arb) -> bool:
    return coefficient.is_zero() if isinstance(coefficient, arb) else coefficient == 0


def _combined(operation: Callable, left: Expr | arb, right: Expr | arb) -> Expr | arb:
    if isinstance(left, arb) or isinstance(right, arb):
        return operation(_ball(left), _ball(right))
    return tidy(
        left * applied(sympy.Pow, right, Integer(-1)) if operation is truediv else operation(left, right)
    )


def _constant(value: Expr | arb | int) -> Terms:
    return [(ONE, Integer(value) if isinstance(value, int) else value)]


class Expander:
    """Expands to ``order`` exact terms, with remainders that hold for every x from exp(``log_x``) on."""

    def __init__(self, end: Expr, side: int, log_x: arb, order: int) -> None:
        self.end, self.order, self.log_x = end, order, log_x
        self.ranges = {ONE: arb(1)}
        one = Integer(1)
        variable = [(X, one)] if end == sympy.oo else self.total([(ONE, end), (X**-1, side * one)])
        self.known: dict[Expr, Terms] = {S: variable}

    def expand(self, node: Expr) -> Terms:
        if node not in self.known:
            check_time()
            self.known[node] = self._expand(node)
        return self.known[node]

    def _expand(self, node: Expr) -> Terms:
        if not node.has(S):
            return self.total(_constant(node))
        if node.is_Add:
            return self.total(term for argument in node.args for term in self.expand(argument))
        if node.has(sympy.gamma) and (gammas := self.large_gammas(node)):
            return gammas
        if node.is_Mul:
            return reduce(self.product, map(self.expand, node.args))
        if node.is_Pow and node.exp.has(S):
            return self.exp(self.product(self.expand(node.exp), self.log(self.expand(node.base))))
        if node.is_Pow:
            return self.power(self.expand(node.base), node.exp)
        if isinstance(node, PosteriorMean):
            return self.posterior_mean(node.args[0])
        if isinstance(node, BetaPosteriorMean):
            return self.beta_posterior_mean(*node.args[:2])
        if node.func not in ANALYTIC:
            raise Unresolved(f"there is no expansion for {node.func}")
        # A function with no method of its name here is expanded only where its argument stays bounded.
        method = getattr(self, ANALYTIC[node.func].arb, partial(self.analytic, node.func))
        return method(self.expand(node.args[0]))

    def total(self, terms: Iterable[Term]) -> Terms:
        """The sum, with all that follows the first ``order`` exact terms folded into one ball."""
        merged: dict[Monomial, Expr | arb] = {}
        for monomial, c in terms:
            merged[monomial] = _combined(add, merged[monomial], c) if monomial in merged else c
        falling = sorted(merged, key=cmp_to_key(_larger_first))
        kept = [(monomial, merged[monomial]) for monomial in falling if not _is_zero(merged[monomial])]
        for index, (monomial, c) in enumerate(kept):
            if index == self.order or isinstance(c, arb):
                return [*kept[:index], (monomial, self.ratio(kept[index:]))]
        return kept

    def ratio(self, terms: Terms, unit: Monomial | None = None) -> arb:
        """Enclose the sum divided by ``unit``, by default its first monomial."""
        unit = terms[0][0] if unit is None else unit
        value = arb(0)
        for monomial, c in terms:
            small = monomial / unit
            if small not in self.ranges:
                self.ranges[small] = small.sup(self.log_x).union(0)
            value += _ball(c) * self.ranges[small]
        if not value.is_finite():
            raise TooEarly
        return value

    def require_sign(self, terms: Terms) -> int:
        if not terms:
            raise TooShort
        value = self.ratio(terms)
        if not value.contains(0):
            return 1 if value > 0 else -1
        first = terms[0][1]
        # A ball in front is what cancellation left, unless the start is so early that all balls are wide.
        cancelled = _ball(first).contains(0) and (self.order < 3 or self.log_x > 8)
        raise TooShort if cancelled else TooEarly

    def product(self, left: Terms, right: Terms) -> Terms:
        # Term (i, j) has i + j larger terms before it, so past the order it only joins the remainder.
        return self.total(
            (m * k, _combined(mul, c, d) if i + j < self.order else _ball(c) * _ball(d))
            for i, (m, c) in enumerate(left)
            for j, (k, d) in enumerate(right)
        )

    def series(
        self, small: Terms, exact: Callable[[int], Expr | arb], rest: Callable[[int, arb], arb]
    ) -> Terms:
        """Taylor's theorem at 0, given the k-th coefficient there, and enclosed anywhere on a ball."""
        if not small:
            return self.total(_constant(exact(0)))
        result = _constant(rest(self.order + 1, self.ratio(small, ONE).union(0)))
        for k in range(self.order, -1, -1):
            result = self.total([*self.product(result, small), (ONE, exact(k))])
        return result

    def relative(self, terms: Terms) -> Terms:
        """The e for which the sum is its first term times 1 + e."""
        first, c = terms[0]
        return [(monomial / first, _combined(truediv, d, c)) for monomial, d in terms[1:]]

    def power(self, base: Terms, p: Expr) -> Terms:
        if p.is_Integer and 0 < p <= 4:
            return reduce(self.product, [base] * int(p))
        if base and isinstance(base[0][1], arb) and base[0][1].contains(0) and ball(p) > 0:
            return [(base[0][0] ** p, arb(0, base[0][1].abs_upper() ** ball(p)))]
        if self.require_sign(base) < 0 and not p.is_Integer:
            raise TooEarly
        monomial, c = base[0]
        if isinstance(c, arb):
            return [(monomial**p, (c.lower() ** ball(p)).union(c.upper() ** ball(p)))]

        def choose(k: int) -> Expr:
            return tidy(sympy.Mul(*(p - i for i in range(k))) / sympy.factorial(k))

        rest = self.series(
            self.relative(base), choose, lambda k, e: ball(choose(k)) * ((1 + e).log() * ball(p - k)).exp()
        )
        # SymPy would raise each prime of c to the numerator of p.
        front = (
            applied(sympy.Pow, c, p) if c == 1 or not p.is_Rational or p.q < 10_000 else ball(c) ** ball(p)
        )
        return self.product([(monomial**p, front)], rest)

    def log(self, terms: Terms) -> Terms:
        if self.require_sign(terms) < 0:
            raise TooEarly
        monomial, c = terms[0]
        large: Terms = [
            (Monomial.of(0, level) if level > 0 else Monomial.of(level - 1, 1), exponent)
            for level, exponent in monomial.parts
        ]
        if isinstance(c, arb):
            return self.total([*large, (ONE, c.log())])
        rest = self.series(
            self.relative(terms),
            lambda k: Rational((-1) ** (k + 1), k) if k else tidy(applied(sympy.log, c)),
            lambda k, e: -power(-1 / (1 + e), k) / k,
        )
        return self.total([*large, *rest])

    def exp(self, terms: Terms) -> Terms:
        monomial, front = ONE, Integer(1)
        for scale, c in terms:
            if scale.trend > 0:
                level = _level(scale)
                if level is None or isinstance(c, arb):
                    return self.vanishing(terms)
                monomial *= Monomial.of(level, c)
            elif scale.trend == 0:
                # Exact constants only serve cancellation, and would double at each level of tanh(tanh(...)).
                is_plain = not isinstance(c, arb) and (c.is_Rational or len(str(c)) < _MAX_CONSTANT)
                front = applied(sympy.exp, c) if is_plain else _ball(c).exp()
        small = [term for term in terms if term[0].trend < 0]
        rest = self.series(small, lambda k: 1 / sympy.factorial(k), lambda k, e: e.exp() / arb.fac_ui(k))
        return self.product([(monomial, front)], rest)

    def vanishing(self, terms: Terms) -> Terms:
        """A bound on the exponential of a large negative sum that is no monomial, such as -exp(x)."""
        if self.require_sign(terms) > 0:
            raise TooShort
        for level, scale in ((1, X), (0, Monomial.of(-1, 1))):
            if (terms[0][0] / scale).trend >= 0:
                rate = (-self.ratio(terms).upper() / (scale / terms[0][0]).sup(self.log_x)).lower()
                if not rate > 0:
                    raise TooEarly
                mantissa, exponent = rate.min(10**6).lower().man_exp()
                return [(Monomial.of(level, -int(mantissa) * Fraction(2) ** int(exponent)), arb(0.5, 0.5))]
        return [(ONE, arb(0.5, 0.5))]

    def tanh(self, terms: Terms) -> Terms:
        side = -1 if terms and _ball(terms[0][1]) < 0 else 1
        below = self.total([*self.exp(self.product(terms, _constant(-2 * side))), *_constant(1)])
        return self.total(
            [*self.product(self.power(below, Integer(-1)), _constant(2 * side)), *_constant(-side)]
        )

    def analytic(self, function: type, terms: Terms) -> Terms:
        """Taylor's theorem for any of the grammar's functions, about the limit of its argument."""
        if terms and terms[0][0].trend > 0:
            raise Unresolved(f"there is no expansion for {function} of a large argument")
        centre = terms[0][1] if terms and terms[0][0] == ONE else Integer(0)
        name = ANALYTIC[function].arb
        if isinstance(centre, arb):
            return self.total(_constant(getattr(centre, name)()))

        def enclosed(k: int, shift: arb) -> arb:
            cap, ctx.cap = ctx.cap, k + 2
            try:
                return getattr(arb_series([ball(centre) + shift, 1], prec=k + 2), name)()[k]
            finally:
                ctx.cap = cap

        def exact(k: int) -> Expr | arb:
            y = sympy.Dummy()
            value = substituted(function(y).diff(y, k), {y: centre}) / sympy.factorial(k)
            return tidy(value) if is_constant(value) else enclosed(k, arb(0))

        return self.series([term for term in terms if term[0].trend < 0], exact, enclosed)

    def erf(self, terms: Terms) -> Terms:
        if not terms or terms[0][0].trend <= 0:
            return self.analytic(sympy.erf, terms)
        # DLMF 7.12.1. For a real argument the remainder is a fraction of the first term left out.
        side, inverse = self.require_sign(terms), self.power(terms, Integer(-1))
        series = self.series(
            self.product(inverse, inverse),
            lambda k: (-1) ** k * sympy.rf(Rational(1, 2), k),
            lambda k, _: (-1) ** k * arb(0.5).rising(k) * arb(0.5, 0.5),
        )
        bell = self.exp(self.product(self.product(terms, terms), _constant(-1)))
        tail = reduce(self.product, [bell, inverse, series, _constant(-1 / sympy.sqrt(sympy.pi))])
        return self.total([*_constant(side), *tail])

    def gamma(self, terms: Terms) -> Terms:
        if terms and terms[0][0].trend < 0:  # at its pole
            shifted = self.analytic(sympy.gamma, self.total([*_constant(1), *terms]))
            return self.product(shifted, self.power(terms, Integer(-1)))
        return self.analytic(sympy.gamma, terms)

    def large_gammas(self, node: Expr) -> Terms | None:
        """A product that holds gamma functions of large arguments. Only together do they make a monomial."""
        logarithm: Terms = []
        others = []
        for factor in sympy.Mul.make_args(node):
            base, p = factor.as_base_exp()
            y = self.expand(base.args[0]) if base.func is sympy.gamma and not p.has(S) else []
            if y and y[0][0].trend > 0:
                logarithm += self.product(self.total(self.log_gamma(y)), _constant(p))
            else:
                others.append(factor)
        if not logarithm:
            return None
        return reduce(self.product, map(self.expand, others), self.exp(self.total(logarithm)))

    def log_gamma(self, y: Terms) -> Terms:
        """Stirling's series (DLMF 5.11.1), whose remainder is a fraction of the first term left out."""

        def coefficient(k: int) -> Expr:
            return sympy.bernoulli(2 * k + 2) / ((2 * k + 2) * (2 * k + 1))

        inverse = self.power(y, Integer(-1))
        series = self.series(
            self.product(inverse, inverse), coefficient, lambda k, _: ball(coefficient(k)) * arb(0.5, 0.5)
        )
        return [
            *self.product(self.total([*y, (ONE, Rational(-1, 2))]), self.log(y)),
            *self.product(y, _constant(-1)),
            (ONE, applied(sympy.log, 2 * sympy.pi) / 2),
            *self.product(inverse, series),
        ]

    def beta_posterior_mean(self, a: Expr, b: Expr) -> Terms:
        """A ratio of two integrals of w^(a-1) (1 - w)^(b-1) exp(-w S/2) over (0, 1)."""
        if self.end == sympy.oo:
            front, above, below = (X**-1, 2 * a), self.watson(a + 1, b), self.watson(a, b)
        elif self.end == 0:
            front, above, below = (ONE, a / (a + b)), self.kummer(a + 1, b), self.kummer(a, b)
        else:
            raise Unresolved(f"there is no expansion of the posterior mean at S = {self.end}")
        return reduce(self.product, [[front], above, self.power(below, Integer(-1))])

    def kummer(self, a: Expr, b: Expr) -> Terms:
        """The mean of exp(-w S/2) under the Beta(a, b) law, from Taylor's theorem for the exponential."""

        def coefficient(k: int) -> Expr:
            return tidy(sympy.Mul(*(-(a + i) / (2 * (a + b + i) * (i + 1)) for i in range(k))))

        return self.series(
            [(X**-1, Integer(1))], coefficient, lambda k, _: ball(coefficient(k)) * arb(0.5, 0.5)
        )

    def watson(self, a: Expr, b: Expr) -> Terms:
        """The integral times z^a / Gamma(a), with z = S/2, by Watson's lemma.

        Below w = 1/2, (1 - w)^(b-1) is its Taylor polynomial, with Lagrange's remainder. Above it, each
        w^k of that polynomial is at most 2^(K-k) w^K, and the integral itself is at most B(a, b) e^-z/2.
        """

        def binomial(k: int) -> Expr:
            return sympy.Mul(*((1 - b + i) / (i + 1) for i in range(k)))

        def moment(k: int) -> Expr:
            return sympy.Mul(*(2 * (a + i) for i in range(k)))

        def rest(count: int, _: arb) -> arb:
            beyond = sum(abs(ball(binomial(k))) * 2 ** (count - k) for k in range(count))
            lagrange = abs(ball(binomial(count))) * (arb(2) ** ball(count + 1 - b)).max(1)
            return arb(0, ball(moment(count)) * (beyond + lagrange))

        series = self.series([(X**-1, Integer(1))], lambda k: tidy(binomial(k) * moment(k)), rest)
        far = (ball(b).lgamma() - ball(a + b).lgamma() - ball(a) * arb.const_log2()).exp() * arb(0.5, 0.5)
        return self.total([*series, (Monomial.of(1, Fraction(-1, 4)) * X**a, far)])

    def posterior_mean(self, a: Expr) -> Terms:
        shape = ball(a)
        if self.end == sympy.oo:
            # With z = S/2 it is a/z - z^(a-1) e^-z / (Gamma(a) P), and P is in (1/2, 1) for z > a.
            if not self.log_x.exp() > 2 * shape:
                raise TooEarly
            c = -((1 - shape) * arb.const_log2() - shape.lgamma()).exp() * arb(1.5, 0.5)
            return self.total([(X**-1, 2 * a), (Monomial.of(1, Fraction(-1, 2)) * X ** (a - 1), c)])
        if self.end != 0:
            raise Unresolved(f"there is no expansion of the posterior mean at S = {self.end}")
        if self.order == 1:  # its slope is minus half a variance, and w has a variance of at most 1/4
            return [(ONE, tidy(a / (a + 1))), (X**-1, arb(-0.0625, 0.0625))]
        # It is a / ((a+1)/M + z), and M is the sum of z^k / (a+2)_k, whose terms more than halve.
        terms: Terms = _constant(1)
        for k in range(self.order):
            terms.append((X ** (-k - 1), tidy(terms[-1][1] / (2 * (a + 2 + k)))))
        terms[-1] = (terms[-1][0], _ball(terms[-1][1]) * arb(1.5, 0.5))
        below = [*self.product(self.power(terms, Integer(-1)), _constant(a + 1)), (X**-1, Rational(1, 2))]
        return self.product(self.power(self.total(below), Integer(-1)), _constant(a))


def _level(scale: Monomial) -> Fraction | None:
    """The level whose L(x) is the growing monomial ``scale``, if there is one."""
    if len(scale.parts) == 1:
        ((level, exponent),) = scale.parts
        if level == 0 and exponent.is_Rational:
            return Fraction(exponent.p, exponent.q)
        if level < 0 and exponent == 1:
            return level + 1
    return None
