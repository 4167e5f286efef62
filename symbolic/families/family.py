"""A one-dimensional family of priors for a component problem, and all that follows from the two."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sympy import (
    Add,
    Expr,
    FiniteSet,
    Integral,
    Interval,
    Max,
    Min,
    Mul,
    Poly,
    S,
    Set,
    Sum,
    Symbol,
    exp,
    expand,
    factor,
    factor_terms,
    log,
    oo,
)

from symbolic import symbols
from symbolic.algebra.domains import Domain
from symbolic.algebra.products import logarithm, lowered_gammas, rational, separated, tidy
from symbolic.algebra.signs import positivity, sign
from symbolic.errors import InputError
from symbolic.families.laws import Law
from symbolic.integration.standard_forms import StandardForm, classical
from symbolic.symbols import theta, x


class ExponentialForm(NamedTuple):
    """Li (1981), (2.19): h(x|w) = exp(log_c(w) + Q(w) T(x) + log_base(x))."""

    log_c: Expr
    Q: Expr
    T: Expr
    log_base: Expr

    @property
    def density(self) -> Expr:
        return exp(self.log_c + self.Q * self.T + self.log_base)


@dataclass(frozen=True, eq=False)
class Family:
    """X has the law ``component`` given ``theta``, which has the law ``prior`` given ``w`` in ``omega``.

    ``constants`` gives the range of every other symbol. ``w`` is positive unless another symbol is given
    for it. Everything else is derived on first use, in the symbols ``x`` and ``theta``.

    >>> from symbolic.families import laws
    >>> from symbolic.symbols import w
    >>> waits = Family("waits", laws.exponential(theta), laws.gamma(3, 1 / w), Interval(1, 2))
    >>> waits.marginal, waits.bayes_rule
    (3*w**3/(w + x)**4, 4/(w + x))
    """

    name: str
    component: Law
    prior: Law
    omega: Interval
    constants: Mapping[Symbol, Set] = field(default_factory=dict)
    w: Symbol = symbols.w

    def __post_init__(self) -> None:
        if not isinstance(self.omega, Interval):
            raise InputError(f"the range of {self.w} must be an Interval of some length, not {self.omega}")
        if not isinstance(self.w, Symbol) or self.w.is_integer:
            raise InputError(f"w must be a symbol that takes every real value in its range, not {self.w}")
        names = [str(symbol) for symbol in (x, theta, self.w, self.w0, *self.constants)]
        if taken := [name for name in names if names.count(name) > 1]:
            raise InputError(f"the name {taken[0]} is taken: give that symbol another")
        for role, law, variable, own in (
            ("component", self.component, x, theta),
            ("prior", self.prior, theta, self.w),
        ):
            if not isinstance(law, Law):
                raise InputError(f"the {role} must be a Law, such as laws.poisson(theta), not {law!r}")
            used = law.formula(variable).free_symbols | law.support.free_symbols
            if loose := used - {variable, own, *self.constants}:
                raise InputError(
                    f"the {role} may hold only {own} (the one from this package) and the declared "
                    f"constants, but it holds a symbol {min(map(str, loose))}"
                )
        if self.prior.discrete:
            raise InputError("the prior must have a density: a discrete one is not supported")
        for end in self.component.support.args[:2]:
            slope = end.diff(theta)
            if end.has(theta) and (self.component.discrete or slope.has(theta) or not slope.is_positive):
                raise InputError(
                    f"an end of the component's support is {end}: it must be fixed or, for a density, "
                    "rise linearly with theta"
                )
        least = self.omega.start
        if self.w.is_positive and (least.is_extended_negative or (least == 0 and not self.omega.left_open)):
            raise InputError(
                f"{self.w} is positive, but its range is {self.omega}: "
                "open the range at 0, or give a real symbol as w="
            )

    @cached_property
    def w0(self) -> Symbol:
        """The true value of w."""
        return Symbol(f"{self.w.name}_0", **self.w.assumptions0)

    @cached_property
    def domain(self) -> Domain:
        """The constants and w."""
        return Domain({**self.constants, self.w: self.omega})

    @cached_property
    def interior(self) -> Domain:
        """The same without the ends of omega, at which the prior may be a point mass."""
        return self.domain.where({self.w: Interval.open(self.omega.start, self.omega.end)})

    @cached_property
    def pairs(self) -> Domain:
        """The constants, w and w0."""
        return self.domain.where({self.w0: self.omega})

    @cached_property
    def support(self) -> Interval:
        """The values of X: the integers of this interval, for a discrete component."""
        values, given = self.component.support, self.prior.support
        if not values.has(theta):
            return values
        low, high = values.start.subs(theta, given.start), values.end.subs(theta, given.end)
        return Interval.open(low, high)

    @property
    def finite(self) -> bool:
        """Whether X takes finitely many values."""
        return self.component.discrete and self.support.start.is_Integer and self.support.end.is_Integer

    def with_x(self, domain: Domain) -> Domain:
        """``domain`` and the values of X; for a discrete X of unbounded range, the reals between them too."""
        values = FiniteSet(*range(self.support.start, self.support.end + 1)) if self.finite else self.support
        return domain.where({x: values})

    @cached_property
    def posterior_support(self) -> Interval:
        """The values of theta that the prior allows and that can give the observation x."""
        low, high, values = self.prior.support.start, self.prior.support.end, self.component.support
        for end, rising in ((values.end, True), (values.start, False)):
            if not end.has(theta):
                continue
            reach = expand(theta + (x - end) / end.diff(theta))
            if rising:
                low = reach if self._never_above(low, reach) else Max(low, reach)
            else:
                high = reach if self._never_above(reach, high) else Min(high, reach)
        return Interval.open(low, high)

    def _never_above(self, first: Expr, second: Expr) -> bool:
        if first == -oo or second == oo:
            return True
        return positivity(second - first, self.with_x(self.domain), strict=False) is not None

    @cached_property
    def joint(self) -> Expr:
        """f(x|theta) g(theta|w)."""
        return self.component.formula(x) * self.prior.formula(theta)

    @cached_property
    def posterior(self) -> StandardForm | None:
        """The joint density as a standard form in theta, with the mass h(x|w) and the posterior moments."""
        return classical(self.joint, theta, self.posterior_support)

    def _posterior_integral(self, power: int) -> Expr:
        # It is left undone: SymPy's integrator may never return, and is sometimes wrong without a word.
        return Integral(theta**power * self.joint, (theta, *self.posterior_support.args[:2]))

    def _posterior_moment(self, power: int) -> Expr:
        if self.posterior is not None:
            return factor(self.posterior.moment(power))
        return self._posterior_integral(power) / self.marginal

    @cached_property
    def marginal(self) -> Expr:
        """h(x|w), the integral of f(x|theta) g(theta|w) over theta."""
        if self.posterior is None:
            return self._posterior_integral(0)
        mass = self.posterior.mass
        if self.component.discrete and self.support == Interval(0, 1):
            failure, success = (tidy(rational(mass.subs(x, value)), self.interior) for value in (0, 1))
            return success**x * failure ** (1 - x)
        return tidy(lowered_gammas(mass), self.with_x(self.interior))

    @cached_property
    def marginal_form(self) -> StandardForm | None:
        return classical(self.marginal, x, self.support, self.component.discrete)

    @cached_property
    def bayes_rule(self) -> Expr:
        """(2.10): d_w(x), the mean of theta given X = x."""
        return self._posterior_moment(1)

    @cached_property
    def factorisation(self) -> tuple[tuple[Expr, Expr], ...] | None:
        """(2.12): pairs (phi_i(x), psi_i(w)) whose products add up to d_w(x), or None if none is found."""
        pairs = separated(self.bayes_rule, x, self.w)
        if pairs is not None or not self.finite:
            return pairs
        # On finitely many points any rule is such a sum, with Lagrange's polynomials for the phi_i.
        values = range(self.support.start, self.support.end + 1)
        return tuple(
            (Mul(*((x - j) / S(k - j) for j in values if j != k)), factor(self.bayes_rule.subs(x, k)))
            for k in values
        )

    def expectation(self, function: Expr, at: Expr | None = None) -> Expr:
        """The mean of a ``function`` of x under H_w, or under H_at.

        A finite sum has a closed form, as have polynomial terms under a classical marginal; the rest
        stays a series or an integral.
        """
        move = {} if at is None else {self.w: at}
        density, (low, high) = self.marginal.xreplace(move), self.support.xreplace(move).args[:2]
        if self.finite:
            return Add(*((function * density).subs(x, k) for k in range(low, high + 1)))
        standard, closed, rest = self.marginal_form, S.Zero, S.Zero
        for term in Add.make_args(function):
            if not term.has(x):
                closed += term
            elif standard is not None and term.is_polynomial(x):
                closed += Add(*(c * standard.moment(k).xreplace(move) for (k,), c in Poly(term, x).terms()))
            else:
                rest += term
        total = Sum if self.component.discrete else Integral
        return closed + (total(rest * density, (x, low, high)) if rest != 0 else 0)

    @cached_property
    def posterior_variance(self) -> Expr:
        variance = self._posterior_moment(2) - self.bayes_rule**2
        return variance if self.posterior is None else factor(variance)

    @cached_property
    def envelope(self) -> Expr:
        """R(w) under squared error: the mean of the posterior variance."""
        value = self.expectation(self.posterior_variance)
        return value if value.has(Sum, Integral) else rational(value)

    @cached_property
    def log_marginal(self) -> Expr:
        """log h(x|w), multiplied out into as many terms as it has."""
        if self.marginal.has(Integral):
            return log(self.marginal)
        terms = Add.make_args(logarithm(self.marginal, self.with_x(self.interior)))
        return Add(*(expand(term, deep=not term.has(log), log=False) for term in terms))

    @cached_property
    def exponential_form(self) -> ExponentialForm | None:
        """(2.19), or None if the marginal is not found to have that form."""
        pairs = separated(self.log_marginal, x, self.w)
        if pairs is None or self.support.has(self.w):
            return None
        log_c, log_base, statistic, Q = S.Zero, S.Zero, S.Zero, None
        for f, g in pairs:
            constant, varying = g.as_independent(self.w, as_Add=True)
            if f == 1:
                log_c += g
                continue
            log_base += constant * f
            if varying == 0:
                continue
            Q = factor_terms(varying) if Q is None else Q
            multiple = factor(varying / Q)
            if multiple.has(self.w):
                return None
            statistic += multiple * f
        return None if Q is None else ExponentialForm(log_c, Q, statistic, log_base)

    @cached_property
    def likelihood_ratio(self) -> tuple[Expr, int] | None:
        """(T, 1) if the joint likelihood ratio of a larger w to a smaller is shown to rise with the sum of
        T(x_i), for every n, (T, -1) if it falls, and None if neither is shown."""
        form = self.exponential_form
        slope = None if form is None else sign(factor(form.Q.diff(self.w)), self.interior)
        return None if form is None or slope is None else (form.T, slope.direction)

    @cached_property
    def information(self) -> Expr:
        """(2.18): K(w, w0), the mean of log h(X|w) under H_w0. A series or integral where it has to be."""
        form = self.exponential_form
        if form is None:
            return self.expectation(self.log_marginal, self.w0)
        return form.log_c + form.Q * self._mean_statistic + self.expectation(form.log_base, self.w0)

    @cached_property
    def divergence(self) -> Expr:
        """K(w0, w0) - K(w, w0), the Kullback-Leibler divergence. The series of K cancels in it."""
        form, true = self.exponential_form, {self.w: self.w0}
        if form is None:
            return self.expectation(log(self.marginal.xreplace(true) / self.marginal), self.w0)
        return (
            form.log_c.xreplace(true) - form.log_c + (form.Q.xreplace(true) - form.Q) * self._mean_statistic
        )

    @cached_property
    def _mean_statistic(self) -> Expr:
        """E T(X) under H_w0. If T is no polynomial, from differentiating the total mass in w."""
        form = self.exponential_form
        assert form is not None
        mean = self.expectation(form.T)
        if mean.has(Sum, Integral):
            mean = -form.log_c.diff(self.w) / form.Q.diff(self.w)
        return rational(mean).xreplace({self.w: self.w0})
