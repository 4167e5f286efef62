"""Li's rule (2.11) for a declared family: average the component Bayes rule over the posterior of w.

Every formula comes from the family's declaration. The average is the engine's integral over t, where
1 / (1 + e^t) is Beta(alpha, 1): that is w itself on (0, 1), and a / w on [a, infinity).
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import mpmath
import numpy as np
from scipy import special
from sympy import Dummy, Expr, Symbol, cancel, expand_log, factor, lambdify, log, oo

from symbolic.families.family import Family
from symbolic.symbols import theta, x
from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.hierarchy.engine import Parts, Posterior, quantiles
from verify.estimators.inputs import Array

_BLOCK = 50_000  # pairs of a w and a value, worked on at once
_FAR = 80.0  # the likelihood bends only where |t| is less than this, for data within the limits


class _Formulas:
    """A family's formulas as functions of e^t, of x, and of its constants.

    Given x and w, theta less its least value is a gamma or, if it is bounded, a beta variable. That holds in
    Examples 2.2 to 2.4, and the two parameters then follow from the derived mean and variance.
    """

    def __init__(self, family: Family) -> None:
        odds, form, support = Dummy(positive=True), family.exponential_form, family.posterior_support
        assert form is not None
        w = family.omega.start * (1 + odds) if family.omega.end == oo else 1 / (1 + odds)
        mean, variance = family.bayes_rule - support.start, family.posterior_variance
        self.bounded = support.end != oo
        size = mean * (1 - mean) / variance - 1
        law = (mean * size, (1 - mean) * size) if self.bounded else (mean**2 / variance, variance / mean)
        # Factoring in e^t removes each 1 - w, which would cancel where w is near 1.
        # So would 1 - x, so where x is 0 or 1 each case is factored on its own.
        cases = [(1 - x, 0), (x, 1)] if family.finite else [(1, x)]
        factored = [
            sum(chosen * factor(formula.xreplace({family.w: w, x: value})) for chosen, value in cases)
            for formula in (mean, variance, *law)
        ]
        self.conditional = lambdify([odds, x, *family.constants], factored, "math")
        prior_law = _parameters(family.prior.formula(theta).xreplace({family.w: w}), self.bounded)
        self.prior = lambdify([odds, *family.constants], prior_law, "math")
        self.least, self.statistic = (lambdify(x, formula, "math") for formula in (support.start, form.T))
        exponents = [formula.xreplace({family.w: w}) for formula in (form.log_c, form.Q)]
        self.exponents = lambdify([odds, *family.constants], exponents, "mpmath")


def _parameters(density: Expr, bounded: bool) -> list[Expr]:
    """The two shapes of a beta density of theta, or the shape and scale of a gamma, from its log's slope."""
    slope = expand_log(log(density), force=True).diff(theta)
    # For a gamma, theta times the slope is shape - 1 - theta / scale. For a beta, theta (1 - theta) times
    # the slope is a - 1 at 0, and 1 - b at 1.
    line = cancel(slope * theta * (1 - theta if bounded else 1))
    start, end = line.subs(theta, 0), line.subs(theta, 1)
    return [factor(start + 1), factor(1 - end if bounded else 1 / (start - end))]


_formulas = cache(_Formulas)


class FamilyModel:
    """What ``engine.integrate`` needs of a family, for increasing distinct ``values``."""

    span = np.array([-_FAR, _FAR])

    def __init__(
        self, family: Family, constants: Mapping[Symbol, float], values: Array, copies: Array
    ) -> None:
        self.formulas, self.values = _formulas(family), values
        self.constants = [constants[symbol] for symbol in family.constants]
        self.rows, self.total = copies.sum(), copies @ self.formulas.statistic(values)
        self._level: mpmath.mpf | None = None
        far = self._log_likelihood(np.arange(-_FAR, _FAR + 3, 2))  # this also sets the level
        self.tail = far[-2] - far[-1]

    def _log_likelihood(self, t: Array) -> Array:
        """n log c(w) + Q(w) sum T(x), less a constant. Large sums cancel, so it takes extra digits."""
        with mpmath.workdps(100):
            constants = [mpmath.mpf(constant) for constant in self.constants]
            exponents = (self.formulas.exponents(mpmath.exp(at), *constants) for at in t)
            logs = [log_c * self.rows + Q * self.total for log_c, Q in exponents]
            self._level = max(logs) if self._level is None else self._level
            return np.array([float(max(value - self._level, -1e100)) for value in logs])

    def _conditional(self, t: Array, values: Array) -> list[Array]:
        odds = np.exp(np.clip(t, -150, 150))[:, None]  # beyond, theta is at an end to within rounding
        formulas = self.formulas.conditional(odds, values, *self.constants)
        return [np.broadcast_to(formula, (len(t), len(values))) for formula in formulas]

    def survey(self, t: Array) -> tuple[Array, Array]:
        return self._log_likelihood(t), np.log(self._conditional(t, self.values[[0, -1]])[1])

    def given(self, t: Array) -> tuple[Array, Parts]:
        return self._log_likelihood(t), partial(self._parts, t)

    def predict(self, posterior: Posterior, tails: Array) -> tuple[Array, int]:
        """The summaries for a group without data, and how many of its moments are finite."""
        odds, weights = np.exp(np.clip(posterior.t, -150, 150))[:, None], posterior.probabilities
        first, second = np.broadcast_arrays(*self.formulas.prior(odds, *self.constants), odds)[:2]
        mean = first / (first + second) if self.formulas.bounded else first * second
        variance = mean * (
            second / (first + second) / (first + second + 1) if self.formulas.bounded else second
        )
        kind = _BetaPart if self.formulas.bounded else _GammaPart
        part = kind(np.zeros(1), [mean, variance, first, second], int(weights.argmax()))
        spread = variance + (mean - weights @ mean) ** 2
        # A moment whose terms have not died away by the ends of the rule is infinite, or next to it.
        moments = sum((weights * m[:, 0])[[0, -1]].max() < 1e-3 * weights @ m[:, 0] for m in (mean, spread))
        limits = quantiles(part, weights, tails[:, None])[0]
        return part.restore(weights, weights @ mean, np.sqrt(weights @ spread), limits), int(moments)

    def _parts(self, t: Array, best: int) -> Iterator["_GammaPart"]:
        kind = _BetaPart if self.formulas.bounded else _GammaPart
        for groups in blocks(len(self.values), _BLOCK // len(t)):
            values = self.values[groups]
            yield kind(self.formulas.least(values), self._conditional(t, values), best)


class _GammaPart:
    """Posteriors of theta - ``least`` given each w, with a shape and a scale; ``theta`` is its log."""

    def __init__(self, least: Array, conditional: list[Array], best: int) -> None:
        self.least, (self.mean, self.variance, self.first, self.second) = least, conditional
        self.moments = np.full(self.mean.shape[1], 2.0)
        self.centre, self.radius = self._start(self.first[best], self.second[best])

    def _start(self, shape: Array, scale: Array) -> tuple[Array, Array]:
        return np.log(shape * scale), np.minimum(shape**-0.5, 1)

    def distribution(self, theta: Array) -> tuple[Array, Array]:
        shape, log_z = self.first, np.minimum(theta[:, None] - np.log(self.second), 300)
        z = np.exp(log_z)
        return special.gammainc(shape, z), np.exp(shape * log_z - z - special.gammaln(shape))

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        return np.stack([self.least + mean, sd, *(self.least + np.exp(limits))])


class _BetaPart(_GammaPart):
    """The same for a probability, with two shapes. Quantiles are sought in its logit."""

    def _start(self, first: Array, second: Array) -> tuple[Array, Array]:
        return np.log(first / second), np.minimum(np.sqrt(1 / first + 1 / second), 1)

    def distribution(self, theta: Array) -> tuple[Array, Array]:
        a, b, logit = self.first, self.second, theta[:, None]
        rarer = special.expit(-abs(logit))
        below = np.where(logit < 0, special.betainc(a, b, rarer), special.betaincc(b, a, rarer))
        return below, np.exp(
            a * special.log_expit(logit) + b * special.log_expit(-logit) - special.betaln(a, b)
        )

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        return np.stack([mean, sd, *special.expit(limits)])
