"""The posterior given tau for a normal likelihood: mu and every theta are then normal too."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import expit, ndtr

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.hierarchy.engine import Parts
from verify.estimators.inputs import Array

_BLOCK = 50_000  # pairs of a tau and a group, worked on at once


class NormalModel:
    """Values with known variances, ``copies`` of each. mu is flat, or 0 if ``centred``.

    With ``logits``, the summaries are those of the probability, and the estimate is the inverse logit of
    the posterior mean: Leonard's column (4).
    """

    def __init__(
        self, copies: Array, values: Array, variances: Array, centred: bool = False, logits: bool = False
    ) -> None:
        self.copies, self.values, self.variances = copies, values, variances
        self.centred, self.logits = centred, logits
        self.tail = copies.sum() - (not centred)
        widest = variances.max() + (abs(values).max() if centred else np.ptp(values)) ** 2
        self.span = np.log([1 / (copies / variances).sum(), widest])

    def centre(self, tau2: Array) -> tuple[Array, Array, Array]:
        """The mean and variance of mu given each tau, and the log likelihood of tau."""
        results = []
        for some in blocks(len(tau2), _BLOCK // len(self.values)):
            precision = 1 / (self.variances + tau2[some, None])
            information = precision @ self.copies
            mu, variance = np.zeros((2, len(precision)))
            if not self.centred:
                mu, variance = precision @ (self.copies * self.values) / information, 1 / information
            log = (np.log(precision) - precision * (self.values - mu[:, None]) ** 2) @ self.copies / 2
            results.append([mu, variance, log if self.centred else log + np.log(variance) / 2])
        mu, variance, log = np.hstack(results)
        return mu, variance, log

    def conditional(self, groups: slice, tau2: Array, mu: Array, variance: Array, origin: Array) -> Array:
        """The mean of theta less ``origin``, and its variance, for each tau and each of these groups."""
        own = self.variances[groups]
        kept, shrunk = tau2[:, None] / (own + tau2[:, None]), own / (own + tau2[:, None])
        mean = kept * (self.values[groups] - origin) + shrunk * (mu[:, None] - origin)
        return np.stack([mean, kept * own + shrunk**2 * variance[:, None]])

    def survey(self, t: Array) -> tuple[Array, Array]:
        tau2 = np.exp(t)
        mu, variance, log = self.centre(tau2)
        emphasis = [
            np.log(self.conditional(groups, tau2, mu, variance, np.zeros(1))[1])
            for groups in blocks(len(self.values), _BLOCK // len(t))
        ]
        return log, np.hstack(emphasis)

    def given(self, t: Array) -> tuple[Array, Parts]:
        tau2 = np.exp(t)
        mu, variance, log = self.centre(tau2)
        return log, partial(self._parts, tau2, mu, variance)

    def _parts(self, tau2: Array, mu: Array, variance: Array, best: int) -> Iterator["_Part"]:
        for groups in blocks(len(self.values), _BLOCK // len(tau2)):
            # Measuring from whichever of its value and mu a group ends nearer keeps every digit of its sd.
            origin = np.where(self.variances[groups] < tau2[best], self.values[groups], mu[best])
            kind = _LogitPart if self.logits else _Part
            yield kind(origin, self.conditional(groups, tau2, mu, variance, origin), best)


class _Part:
    """Some groups' normal posteriors given each tau, measured from ``origin``."""

    def __init__(self, origin: Array, conditional: Array, best: int) -> None:
        self.origin, self.moments = origin, np.full(len(origin), 2.0)
        self.mean, self.variance = conditional
        self.location, self.sd = self.mean, np.sqrt(self.variance)
        self.centre, self.radius = self.location[best], self.sd[best]

    def distribution(self, theta: Array) -> tuple[Array, Array]:
        z = np.clip((theta[:, None] - self.location) / self.sd, -30, 30)
        return ndtr(z), np.exp(-z * z / 2) / (np.sqrt(2 * np.pi) * self.sd)

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        return np.stack([self.origin + mean, sd, *(self.origin + limits)])


class _LogitPart(_Part):
    """The same posteriors, with the moments of the probability in place of those of its logit."""

    _Z = np.arange(-9, 9.1, 0.4)  # a logit's sd is at most sqrt(2), so this trapezoid rule errs by 1e-14
    _WEIGHTS = np.exp(-(_Z**2) / 2) * 0.4 / np.sqrt(2 * np.pi)

    def __init__(self, origin: Array, conditional: Array, best: int) -> None:
        super().__init__(origin, conditional, best)
        rarer = np.where(origin > 0, -1, 1)[:, None]  # the variance of 1 - p is that of p, without cancelling
        p = expit(rarer * ((origin + self.location)[..., None] + self.sd[..., None] * self._Z))
        self.mean = p @ self._WEIGHTS
        self.variance = (p - self.mean[..., None]) ** 2 @ self._WEIGHTS

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        return np.stack([expit(self.origin + weights @ self.location), sd, *expit(self.origin + limits)])
