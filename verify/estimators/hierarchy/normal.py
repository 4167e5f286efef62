"""The posterior given tau for a normal likelihood: the coefficients and every theta are then normal too."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit, ndtr

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.inputs import Array

_BLOCK = 50_000  # pairs of a tau and a group, worked on at once
_WELL_SCALED = 1e6  # up to this ratio of weights, the normal equations keep enough digits


class NormalModel:
    """Values with known variances, ``copies`` of each. Their mean is ``design`` times flat coefficients.

    The design may have no columns, which fixes the mean at 0. With ``logits``, the summaries are those of the
    probability, and the estimate is the inverse logit of the posterior mean: Leonard's column (4).
    """

    def __init__(
        self, copies: Array, values: Array, variances: Array, design: Array, logits: bool = False
    ) -> None:
        self.copies, self.values, self.variances = copies, values, variances
        self.design, self.logits = design, logits
        self.tail = copies.sum() - design.shape[1]
        widest = variances.max() + (np.ptp(values) if design.size else abs(values).max()) ** 2
        self.span = np.log([1 / (copies / variances).sum(), widest])

    def survey(self, t: Array) -> tuple[Array, Array]:
        given = Regression(self, np.exp(t))
        some = blocks(len(self.values), _BLOCK // len(t))
        return given.log, np.hstack([np.log(given.conditional(groups)[1]) for groups in some])

    def given(self, t: Array) -> tuple[Array, "Regression"]:
        given = Regression(self, np.exp(t))
        return given.log, given


class Regression:
    """Weighted least squares at each of ``tau2``.

    The coefficients' covariance is ``root`` times its transpose.
    """

    def __init__(self, model: NormalModel, tau2: Array) -> None:
        self.model, self.tau2 = model, tau2
        fits = [self._fit(tau2[some]) for some in blocks(len(tau2), _BLOCK // len(model.values))]
        self.coefficients, self.root, self.log = (np.concatenate(part) for part in zip(*fits, strict=True))

    def _fit(self, tau2: Array) -> tuple[Array, Array, Array]:
        model, design = self.model, self.model.design
        precision = 1 / (model.variances + tau2[:, None])
        weights = precision * model.copies
        if design.shape[1] < 2 or np.all(precision.max(axis=1) < _WELL_SCALED * precision.min(axis=1)):
            root = np.linalg.inv(np.linalg.cholesky((design.T * weights[:, None]) @ design)).mT
            projected = ((weights * model.values) @ design)[:, None] @ root
        else:
            order = model.variances.argsort()  # QR is stable if the heaviest rows come first
            scaled = np.sqrt(weights[:, order, None]) * np.c_[design, model.values][order]
            triangle = np.asarray(np.linalg.qr(scaled, mode="r"))[:, : design.shape[1]]
            root, projected = np.linalg.inv(triangle[..., :-1]), triangle[:, None, :, -1]
        coefficients = (projected @ root.mT)[:, 0]
        squares = precision * (model.values - coefficients @ design.T) ** 2
        log_determinant = np.log(abs(np.diagonal(root, axis1=1, axis2=2))).sum(axis=1)
        return coefficients, root, (np.log(precision) - squares) @ model.copies / 2 + log_determinant

    def linear(self, rows: Array) -> tuple[Array, Array]:
        """The mean and variance of each of ``rows`` times the coefficients, at each tau."""
        loadings = rows @ self.root
        return self.coefficients @ rows.T, np.vecdot(loadings, loadings)

    def conditional(self, groups: slice, best: int = 0) -> tuple[Array, Array, Array]:
        """For each tau and these groups: the mean of theta less an origin, its variance, and the origin."""
        own, values, tau2 = self.model.variances[groups], self.model.values[groups], self.tau2[:, None]
        fitted, uncertainty = self.linear(self.model.design[groups])
        # Measuring from whichever of its value and its fitted value a group ends nearer keeps every digit.
        origin = np.where(own < tau2[best], values, fitted[best])
        kept, shrunk = tau2 / (own + tau2), own / (own + tau2)
        mean = kept * (values - origin) + shrunk * (fitted - origin)
        return mean, kept * own + shrunk**2 * uncertainty, origin

    def __call__(self, best: int) -> Iterator["_Part"]:
        kind = _LogitPart if self.model.logits else _Part
        for groups in blocks(len(self.model.values), _BLOCK // len(self.tau2)):
            yield kind(*self.conditional(groups, best), best)


class _Part:
    """Some groups' normal posteriors given each tau, measured from ``origin``."""

    def __init__(self, mean: Array, variance: Array, origin: Array, best: int) -> None:
        self.origin, self.moments = origin, np.full(len(origin), 2.0)
        self.mean, self.variance = mean, variance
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

    def __init__(self, mean: Array, variance: Array, origin: Array, best: int) -> None:
        super().__init__(mean, variance, origin, best)
        rarer = np.where(origin > 0, -1, 1)[:, None]  # the variance of 1 - p is that of p, without cancelling
        p = expit(rarer * ((origin + self.location)[..., None] + self.sd[..., None] * self._Z))
        self.mean = p @ self._WEIGHTS
        self.variance = (p - self.mean[..., None]) ** 2 @ self._WEIGHTS

    def restore(self, weights: Array, mean: Array, sd: Array, limits: Array) -> Array:
        return np.stack([expit(self.origin + weights @ self.location), sd, *expit(self.origin + limits)])
