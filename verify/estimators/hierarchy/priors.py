"""The second-stage priors, as densities of t = log tau^2 up to a constant.

Each says how fast it falls (like tau^-``decay`` for large tau), and between which t it bends (``span``).
"""

from dataclasses import dataclass

import numpy as np

from symbolic.errors import InputError
from verify.estimators.inputs import Array, number


@dataclass(frozen=True)
class BetaPrior:
    """Li's prior: w = v / (v + tau^2) is Beta(alpha, 1), for a reference variance v."""

    alpha: float
    log_typical: float

    @property
    def decay(self) -> float:
        return 2 * self.alpha

    @property
    def span(self) -> tuple[float, float]:
        return self.log_typical - np.log1p(self.alpha), self.log_typical

    def log_density(self, t: Array) -> Array:
        x = t - self.log_typical
        return x - (self.alpha + 1) * np.logaddexp(0, x)


@dataclass(frozen=True)
class InverseChiSquarePrior:
    """Leonard's prior: nu lambda / tau^2 is chi-square on nu degrees of freedom."""

    nu: float
    log_lambda: float

    @property
    def decay(self) -> float:
        return self.nu

    @property
    def span(self) -> tuple[float, float]:
        return self.log_lambda + np.log(min(self.nu, 1)) - 1, self.log_lambda

    def log_density(self, t: Array) -> Array:
        x = self.log_lambda - t
        return self.nu / 2 * (x - np.expm1(np.minimum(x, 300)))


Prior = BetaPrior | InverseChiSquarePrior

# v for a logit or a log. These have a natural scale, and a prior that is nearly flat in tau^2 up to it keeps
# its coverage whatever the groups' sizes are: see the simulation in docs/shrinking-prior.md.
LOG_SCALE_VARIANCE = 2.0


def reference_variance(variances: Array) -> float:
    """v for normal values: their common variance, as in Li (1981), or else the largest plus the range.

    A smaller v lets a few precise rows that happen to agree pool the noisy ones, whose intervals then miss.
    """
    return variances.max() + np.ptp(variances)


def default_alpha(freedom: float) -> float:
    """1, as in Li (1981), unless fewer than four degrees of freedom are left for tau.

    With three, alpha = 1 can give 1.055 times the squared error of the raw values.
    """
    return 1 if freedom >= 4 else 0.75


def choose_prior(
    alpha: float | None, nu: float | None, lam: float | None, freedom: float, typical: float, unit: float = 1
) -> Prior:
    """The prior that a caller's options name, for theta measured in ``unit`` and v = ``typical``."""
    if nu is None and lam is None:
        return BetaPrior(
            default_alpha(freedom) if alpha is None else number(alpha, "alpha", 1e-6, 1e6), np.log(typical)
        )
    if nu is None or lam is None:
        raise InputError("Leonard's prior needs both nu and lambda")
    if alpha is not None:
        raise InputError("give alpha, or nu and lambda, but not both: they select different priors")
    log_lambda = np.log(number(lam, "lambda", 1e-300, 1e300)) - 2 * np.log(unit)
    if abs(log_lambda) > np.log(1e50):
        raise InputError("lambda must be within a factor of 1e50 of the sampling variance")
    return InverseChiSquarePrior(number(nu, "nu", 1e-12, 1e9), log_lambda)
