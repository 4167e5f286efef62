"""The likelihoods of theta that need quadrature.

Each is log-concave, and is most curved near its ``empirical`` logit or log: the raw estimate of theta with a
half added to the counts. A group's data stand in a column, shape (groups, 1), so that they broadcast against
arrays that are (values of tau, groups, nodes). ``copies`` counts the groups that share those data.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from verify.estimators.inputs import Array

_HUGE = 300.0  # exponents are cut here: far past where any mass is left, and short of overflow


def softplus(x: Array) -> Array:
    """log(1 + e^x), several times as fast as ``np.logaddexp``."""
    return np.maximum(x, 0) + np.log1p(np.exp(-abs(x)))


def _above_mode(count: Array, log_rate: Array, mu: Array, tau2: Array) -> Array:
    """A point at most 0.6 above the root of count - e^(log_rate + theta) = (theta - mu) / tau^2.

    With y = theta + log_rate + log tau^2, the equation is y + e^y = r, as for Lambert's W.
    """
    shift = log_rate + np.log(tau2)
    r = shift + mu + count * tau2
    return np.minimum(r, np.log(np.maximum(r, 1))) - shift


@dataclass(frozen=True)
class Likelihood(ABC):
    """What the engine asks of a model. The parameter that users want is g(theta)."""

    copies: Array

    bounded: ClassVar[bool] = False  # whether g is
    sign: ClassVar[int] = 1  # theta times this is the logit or log that users are told of

    def __getitem__(self, groups: slice | Array) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[groups] for field in fields(self)})

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        return cls(*(np.vstack([getattr(piece, field.name) for piece in pieces]) for field in fields(cls)))

    @property
    def data(self) -> tuple[Array, Array]:
        """The two numbers of each group, after its copies."""
        first, second = (getattr(self, field.name)[:, 0] for field in fields(self)[1:])
        return first, second

    def __len__(self) -> int:
        return len(self.copies)

    @property
    def moments(self) -> Array:
        """How many of the first two posterior moments of g are finite."""
        return np.full(self.copies.shape, 2.0)

    @property
    @abstractmethod
    def empirical(self) -> Array:
        """The raw estimate of theta, with a half added to the counts."""

    @property
    @abstractmethod
    def rarer(self) -> Array:
        """The count that sets the likelihood's width. With the empirical estimate, it identifies a group."""

    @classmethod
    @abstractmethod
    def located(cls, copies: Array, rarer: Array, empirical: Array) -> Self:
        """The groups that have these counts and empirical estimates."""

    @abstractmethod
    def pooled(self) -> tuple[float, float]:
        """The best single theta for all groups, and there the reciprocal of a group's mean information."""

    @property
    @abstractmethod
    def open_side(self) -> Array:
        """-1 or 1 if the likelihood keeps rising as theta goes that way, as for a zero count; else 0."""

    def tail(self) -> float:
        """The k for which the integrals wanted fall like tau^-k for large tau, leaving the prior aside."""
        return self.copies[self.open_side == 0].sum() - 1

    @abstractmethod
    def peak(self) -> Array:
        """The supremum of ``log``."""

    @abstractmethod
    def log(self, theta: Array) -> Array:
        """The log likelihood less its value at the empirical estimate, so that large counts do not cancel."""

    @abstractmethod
    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        """The slope of ``log``, and minus its second derivative."""

    @abstractmethod
    def near_mode(self, mu: Array, tau2: Array) -> Array:
        """A start from which Newton's method goes straight to the mode of theta under N(mu, tau^2)."""

    @staticmethod
    @abstractmethod
    def log_parameter(theta: Array) -> Array:
        """log g."""

    @abstractmethod
    def log_tilt(self, theta: Array) -> Array:
        """log |g'|^moments: how much more than its probability a value of theta can add to a moment."""

    @abstractmethod
    def tilted(self, down: Array | bool, up: Array | bool) -> Self:
        """This likelihood times those factors of the tilt that push theta ``down`` and ``up``."""


@dataclass(frozen=True)
class Logit(Likelihood):
    """Binomial counts; theta is the logit and g the probability."""

    successes: Array
    failures: Array

    bounded = True

    @cached_property
    def empirical(self) -> Array:
        return np.log((self.successes + 0.5) / (self.failures + 0.5))

    @property
    def rarer(self) -> Array:
        return np.minimum(self.successes, self.failures)

    @classmethod
    def located(cls, copies: Array, rarer: Array, empirical: Array) -> Self:
        return cls(
            copies, *(rarer + (rarer + 0.5) * np.expm1(np.maximum(x, 0)) for x in (empirical, -empirical))
        )

    def pooled(self) -> tuple[float, float]:
        successes, failures = (np.average(n, weights=self.copies) for n in (self.successes, self.failures))
        return np.log(successes / failures), 1 / successes + 1 / failures

    @property
    def open_side(self) -> Array:
        return (self.failures == 0) * 1.0 - (self.successes == 0)

    def peak(self) -> Array:
        return self.log(np.log((self.successes + 1e-12) / (self.failures + 1e-12)))

    def log(self, theta: Array) -> Array:
        # Counting the rarer outcome keeps the probability at the empirical logit at most 1/2.
        rarer, trials = self.rarer, self.successes + self.failures
        x = (theta - self.empirical) * np.where(self.empirical > 0, -1.0, 1.0)
        cut = np.minimum(x, _HUGE)
        return rarer * x - trials * (np.log1p((rarer + 0.5) / (trials + 1) * np.expm1(cut)) + (x - cut))

    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        odds = np.exp(np.clip(theta, -_HUGE * 2, _HUGE * 2))
        q = 1 / (1 + odds)
        p = odds * q
        return self.successes * q - self.failures * p, (self.successes + self.failures) * p * q

    def near_mode(self, mu: Array, tau2: Array) -> Array:
        # Mirror the problem so that the mode is negative. There p is convex, and at least e^theta / 2.
        mirror = (self.successes - self.failures) / 2 + mu / tau2 > 0
        sign, count = np.where(mirror, -1.0, 1.0), np.where(mirror, self.failures, self.successes)
        log_rate = np.log((self.successes + self.failures) / 2)
        return sign * np.minimum(_above_mode(count, log_rate, sign * mu, tau2), 0)

    @staticmethod
    def log_parameter(theta: Array) -> Array:
        return -softplus(-theta)

    def log_tilt(self, theta: Array) -> Array:
        return 2 * theta - 4 * softplus(theta)

    def tilted(self, down: Array | bool, up: Array | bool) -> Self:
        return replace(self, successes=self.successes + 2 * up, failures=self.failures + 2 * down)


@dataclass(frozen=True)
class LogRate(Likelihood):
    """Poisson counts, with likelihood exp(count theta - exposure e^theta); g is the rate e^theta."""

    count: Array
    log_exposure: Array

    @cached_property
    def empirical(self) -> Array:
        return np.log(self.count + 0.5) - self.log_exposure

    @property
    def rarer(self) -> Array:
        return self.count

    @classmethod
    def located(cls, copies: Array, rarer: Array, empirical: Array) -> Self:
        return cls(copies, rarer, np.log(rarer + 0.5) - empirical)

    def pooled(self) -> tuple[float, float]:
        count, top = np.average(self.count, weights=self.copies), self.log_exposure.max()
        exposure = np.average(np.exp(self.log_exposure - top), weights=self.copies)
        return np.log(count / exposure) - top, 1 / count

    @property
    def open_side(self) -> Array:
        return -1.0 * (self.count == 0)

    def peak(self) -> Array:
        return self.log(np.log(self.count + 1e-12) - self.log_exposure)

    def log(self, theta: Array) -> Array:
        x = np.minimum(theta - self.empirical, _HUGE)
        return self.count * x - (self.count + 0.5) * np.expm1(x)

    def derivatives(self, theta: Array) -> tuple[Array, Array]:
        expected = np.exp(np.minimum(theta + self.log_exposure, _HUGE))
        return self.count - expected, expected

    def near_mode(self, mu: Array, tau2: Array) -> Array:
        return _above_mode(self.count, self.log_exposure, mu, tau2)

    @staticmethod
    def log_parameter(theta: Array) -> Array:
        return theta

    def log_tilt(self, theta: Array) -> Array:
        return 2 * theta

    def tilted(self, down: Array | bool, up: Array | bool) -> Self:
        return replace(self, count=self.count + 2 * up)


class LogPrecision(LogRate):
    """Sample variances. In theta = -log sigma^2 they are Poisson, with count df/2 and exposure df s^2/2.

    g = e^-theta. Its r-th moment takes r from the count, and a negative count makes the integral over theta
    grow like exp(c tau^2), which no prior here can offset. So that moment is finite only if df >= 2r.
    """

    sign = -1

    @property
    def moments(self) -> Array:
        return np.minimum(np.floor(self.count), 2)

    def tail(self) -> float:
        # A count that a moment brings down to 0 no longer holds tau back.
        return super().tail() - np.any(self.count - self.moments < 1e-9)

    @staticmethod
    def log_parameter(theta: Array) -> Array:
        return -theta

    def log_tilt(self, theta: Array) -> Array:
        return -self.moments * theta

    def tilted(self, down: Array | bool, up: Array | bool) -> Self:
        return replace(self, count=self.count - self.moments * down)
