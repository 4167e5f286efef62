"""A fast rule for the usual table of counts: every group is integrated on one grid of theta.

With L the likelihoods (groups by nodes) and K the normal densities (values of mu and tau, by nodes), the
marginal likelihoods are the product L K', and the posteriors are L times a second such product. So nearly
all the work is two matrix multiplications.

The grid is laid out from a normal approximation, which decides nothing else: the sums themselves must then
show that it was wide and fine enough. If they do not, or it would be too large, the caller is told None.
"""

from dataclasses import dataclass

import numpy as np

from verify.estimators.hierarchy.engine import Axis, Posterior
from verify.estimators.hierarchy.likelihoods import Likelihood, Logit, LogRate, softplus
from verify.estimators.hierarchy.population import Centre
from verify.estimators.hierarchy.priors import Prior
from verify.estimators.hierarchy.roots import rising_root
from verify.estimators.hierarchy.spectrum import Series, transform
from verify.estimators.inputs import Array

_LEAST_TAIL = 9  # informative groups; with fewer, tau has too long a tail for one grid
_MOST_GROUPS, _MOST_NODES, _LARGEST_COUNT = 20_000, 900, 1e5
_MOST_PAIRS = 3e6  # of a group and a node; beyond it, binning the groups is faster
_DROP = 21.0  # the rule covers the values of mu and tau whose log density is within this of the highest
_EDGE = 2e-8  # the most that an outermost node may add to a probability or, relatively, to a variance
_ALIASING = 1e-6  # the largest Fourier coefficient allowed at the grid's highest frequencies
_STENCIL = 11  # nodes on which a normal too narrow for the grid is represented, by matching its moments
_BLOCK = 256  # groups worked on at once, so that their arrays stay in the cache


@dataclass
class Centres:
    """The posterior of mu at each value of tau, in order."""

    found: list[Centre]

    def centres(self) -> list[Centre]:
        return self.found


@dataclass
class _Survey:
    """At each s on the axis of tau, roughly: the log posterior, and the mean and sd of mu."""

    s: Array
    log: Array
    mu: Array
    sd: Array


def integrate_on_shared_grid(likelihood: Likelihood, prior: Prior, tails: Array) -> Posterior | None:
    """What ``engine.integrate`` gives for binomial or Poisson counts, or None if this rule does not suit."""
    suits = type(likelihood) in (Logit, LogRate) and len(likelihood) <= _MOST_GROUPS
    if not suits or likelihood.tail() < _LEAST_TAIL or likelihood.rarer.max() > _LARGEST_COUNT:
        return None
    span = np.log([likelihood.pooled()[1] / likelihood.copies.sum(), 4 + np.ptp(likelihood.empirical) ** 2])
    axis = Axis.spanning(span + np.array([2, 0]), prior)
    survey = _approximate(likelihood, axis)
    for _ in range(4):
        rule = _Rule.planned(likelihood, axis, survey)
        if rule is None:
            return None
        if rule.covers():
            summaries = rule.summaries(tails)
            return None if summaries is None else rule.posterior(summaries, likelihood.tail() + prior.decay)
        survey = rule.survey()
    return None


def _approximate(likelihood: Likelihood, axis: Axis) -> _Survey:
    """Take each likelihood as normal, by its slope and curvature at a shrunken estimate of theta."""
    copies, theta = likelihood.copies[:, 0], likelihood.empirical
    s = np.linspace(axis.low - 3.2, axis.high, 24)
    for last in (False, False, True):
        slope, information = likelihood.derivatives(theta)
        values, variances = (theta + slope / information)[:, 0], 1 / information[:, 0]
        tau2 = np.exp(axis.t(s))
        precision = 1 / (variances + tau2[:, None])
        total = precision @ copies
        mu = precision @ (copies * values) / total
        log = (np.log(precision) - precision * (values - mu[:, None]) ** 2) @ copies - np.log(total)
        log = log / 2 + axis.log_prior(s)
        if not last:
            best = log.argmax()
            theta = (mu[best] + tau2[best] * precision[best] * (values - mu[best]))[:, None]
            near = np.flatnonzero(log > log[best] - 3 * _DROP)
            s = np.linspace(s[near[0]] - (s[1] - s[0]), s[near[-1]] + (s[1] - s[0]), len(s))
    return _Survey(s, log - log.max(), mu, total**-0.5)


class _Grid:
    """Nodes of theta at the whole values of u(theta), a sum of three terms that each resolve one thing.

    The first is the variance-stabilising transformation of the largest group, for the narrowest likelihood.
    The second is for the narrowest prior, of sd ``width`` about ``centre``. The third is for a zero count.
    If tau may be ``narrow`` beside the sd of mu, the spacing grows more slowly, for the sake of the stencils.
    """

    def __init__(
        self, likelihood: Likelihood, centre: float, width: float, narrow: bool, low: float, high: float
    ) -> None:
        self.binomial, self.centre, self.core = (
            isinstance(likelihood, Logit),
            centre,
            (4.0 if narrow else 3.0) * width,
        )
        self.grading = 10 if narrow else 6
        self.root_size = np.sqrt(_coefficients(likelihood)[:, 1].max())
        first, last = np.arcsinh((np.r_[low, high] - centre) / self.core)
        table = centre + self.core * np.sinh(np.linspace(first, last, 400))
        self.table = self.u(table)[0], table
        self.first, self.size = self.table[0][0], int(np.ptp(self.table[0])) + 1

    def u(self, theta: Array) -> tuple[Array, Array]:
        """u and its derivative."""
        root = np.exp(theta / 2)
        angle, slope = (np.arctan(root), root / (1 + root * root)) if self.binomial else (root, root)
        x = theta - self.centre
        u = 3.2 * self.root_size * angle + self.grading * np.arcsinh(x / self.core) + 2.2 * theta
        return u, 1.6 * self.root_size * slope + self.grading / np.hypot(x, self.core) + 2.2

    def theta(self, index: Array) -> tuple[Array, Array]:
        """The points at these indices, which need not be whole, and the spacing of the nodes there."""
        theta = np.interp(self.first + index, *self.table)
        for _ in range(3):
            u, slope = self.u(theta)
            theta = theta - (u - self.first - index) / slope
        return theta, 1 / slope


def _coefficients(likelihood: Likelihood) -> Array:
    """For each group, y and n such that its log likelihood is y theta - n b(theta)."""
    if isinstance(likelihood, Logit):
        return np.hstack([likelihood.successes, likelihood.successes + likelihood.failures])
    assert isinstance(likelihood, LogRate)
    return np.hstack([likelihood.count, np.exp(likelihood.log_exposure)])


class _Rule:
    """The trapezoid rule at the points ``s`` of the axis of tau, with its marginal likelihoods computed."""

    @classmethod
    def planned(cls, likelihood: Likelihood, axis: Axis, survey: _Survey) -> "_Rule | None":
        fine = np.linspace(survey.s[0], survey.s[-1], 300)
        log = np.interp(fine, survey.s, survey.log)
        curvature = -np.diff(survey.log, 2) / (survey.s[1] - survey.s[0]) ** 2
        sharpest = curvature[np.convolve(survey.log > -2, [1, 1, 1], "valid") > 0].max(initial=1)
        step = min(0.8 / np.sqrt(sharpest), 0.42)
        first, last = fine[log > -_DROP][[0, -1]]
        s = np.arange(first - step, last + 1.5 * step, step)
        if len(s) > 120:
            return None
        log, mu, log_sd = (np.interp(s, survey.s, y) for y in (survey.log, survey.mu, np.log(survey.sd)))
        tau, sd = np.exp(axis.t(s) / 2), np.exp(log_sd)
        sigmas, width = np.sqrt(2 * np.maximum(log + _DROP, 0) + 6), np.hypot(tau, sd)
        # A group's posterior lies within the prior's reach or towards its own data, and within its
        # likelihood.
        empirical, rarer, side = likelihood.empirical, likelihood.rarer + 0.5, likelihood.open_side
        long = 7 / np.sqrt(rarer) + 16 / rarer
        upward = long if isinstance(likelihood, Logit) else np.log1p(7 / np.sqrt(rarer) + 28 / rarer)
        best = log.argmax()
        kept = tau[best] ** 2 * rarer / (tau[best] ** 2 * rarer + 1)
        middle, reach = mu[best] + kept * (empirical - mu[best]), 7 * tau[best] * np.sqrt(1 - kept)
        low = min((mu - 1.15 * sigmas * width).min(), (middle - reach).min())
        high = max((mu + 1.15 * sigmas * width).max(), (middle + reach).max())
        low = max(low, np.where(side < 0, -np.inf, empirical - long).min())
        high = min(high, np.where(side > 0, np.inf, empirical + upward).max())
        low, high = min(low, (mu - 9 * sd).min()), max(high, (mu + 9 * sd).max())
        if not -100 < low < high < 100:
            return None
        narrowest = np.argmin(np.where(log > -12, width, np.inf))
        grid = _Grid(likelihood, mu[narrowest], width[narrowest], tau[narrowest] < sd[narrowest], low, high)
        affordable = grid.size <= min(_MOST_NODES, _MOST_PAIRS / len(likelihood))
        return cls(likelihood, axis, s, grid, mu, sd, sigmas) if affordable else None

    def __init__(
        self, likelihood: Likelihood, axis: Axis, s: Array, grid: _Grid, mu: Array, sd: Array, sigmas: Array
    ) -> None:
        self.likelihood, self.s, self.t, self.grid = likelihood, s, axis.t(s), grid
        self.theta, self.spacing = grid.theta(np.arange(grid.size))
        self.tau2 = np.exp(self.t)
        nodes = [self._nodes_of_mu(*at) for at in zip(np.sqrt(self.tau2), mu, sd, sigmas + 0.7, strict=True)]
        self.slice = np.repeat(np.arange(len(s)), [len(points) for points, _ in nodes])
        self.starts = np.searchsorted(self.slice, np.arange(len(s)))
        self.mu, mu_spacing = (np.concatenate(part) for part in zip(*nodes, strict=True))
        self.kernel = self._kernel(self.tau2[self.slice])

        b = softplus if grid.binomial else np.exp
        y, n = _coefficients(likelihood).T
        peak = y * likelihood.empirical[:, 0] - n * b(likelihood.empirical[:, 0])
        data, terms = np.c_[y, -n, -peak], np.stack([self.theta, b(self.theta), np.ones(grid.size)])
        self.log = np.log(mu_spacing) + axis.log_prior(s)[self.slice]
        self.blocks = []
        for start in range(0, len(y), _BLOCK):
            values = _exp(data[start : start + _BLOCK] @ terms)
            marginals = np.maximum(values @ self.kernel.T, 1e-200)
            self.log += likelihood.copies[start : start + _BLOCK, 0] @ np.log(marginals)
            self.blocks.append((values, marginals))
        self.log -= self.log.max()
        self.log -= np.log(np.exp(self.log).sum())
        self.weights = np.exp(self.log)
        self.probabilities = np.add.reduceat(self.weights, self.starts)

    def _nodes_of_mu(self, tau: float, mu: float, sd: float, sigmas: float) -> tuple[Array, Array]:
        """Nodes and their spacing. Where theta is nearly mu, they are those of theta."""
        if tau < 1.3 * sd:
            first, last = np.searchsorted(self.theta, [mu - sigmas * sd, mu + sigmas * sd])
            near = slice(max(first - 1, 0), last + 1)
            return self.theta[near], self.spacing[near]
        step = 0.92 * sd * tau / np.hypot(sd, tau)
        count = int(sigmas * sd / step) + 1
        return mu + step * np.arange(-count, count + 1), np.full(2 * count + 1, step)

    def _kernel(self, tau2: Array) -> Array:
        """For each mu and tau, the weights at the nodes of theta that integrate against N(mu, tau^2)."""
        z = self.theta - self.mu[:, None]
        z *= z
        z *= (-0.5 / tau2)[:, None]
        kernel = _exp(z)
        kernel *= self.spacing
        scale = np.sqrt(2 * np.pi * tau2)
        # An error common to all groups is multiplied by their number, so a normal that lies wholly on the
        # grid is made to sum to exactly 1.
        whole = np.minimum(self.mu - self.theta[0], self.theta[-1] - self.mu) > 8 * np.sqrt(tau2)
        kernel /= np.where(whole, kernel.sum(axis=1) + 1e-300, scale)[:, None]

        nearest = np.searchsorted(self.theta, self.mu).clip(0, len(self.theta) - 1)
        narrow = np.flatnonzero(tau2 < (1.05 * self.spacing[nearest]) ** 2)
        if narrow.size:
            places, which = np.unique(nearest[narrow], return_inverse=True)
            around = (places - _STENCIL // 2).clip(0, len(self.theta) - _STENCIL)[:, None] + np.arange(
                _STENCIL
            )
            x = (self.theta[around] - self.theta[places, None]) / self.spacing[places, None]
            inverse = np.linalg.inv(x[:, None] ** np.arange(_STENCIL)[:, None])
            unit = self.spacing[nearest[narrow]]
            mean, variance = (self.mu[narrow] - self.theta[nearest[narrow]]) / unit, tau2[narrow] / unit**2
            moments = [np.ones(len(narrow)), mean]
            for order in range(1, _STENCIL - 1):
                moments.append(mean * moments[-1] + order * variance * moments[-2])
            kernel[narrow] = 0
            kernel[narrow[:, None], around[which]] = np.vecdot(inverse[which], np.array(moments).T[:, None])
        return kernel

    def covers(self) -> bool:
        """Whether the outermost values of mu and tau are negligible, and the steps in both fine enough."""
        edges = np.r_[self.weights[self.starts], self.weights[self.starts - 1], self.probabilities[[0, -1]]]
        # The error is the Fourier transform at one cycle a step. It is read at half a cycle, and is at most
        # the square of that in tau, and about its fourth power in mu, where the density is nearly normal.
        alternating = np.add.reduceat(self.weights * (-1.0) ** np.arange(len(self.mu)), self.starts)
        in_tau = abs(self.probabilities @ np.exp(1j * np.pi * np.arange(len(self.s))))
        return edges.max() < _EDGE and in_tau < 3e-3 and abs(alternating).sum() < 0.015

    def survey(self) -> _Survey:
        """A better plan from these sums. Parabolas carry it on to where they did not reach."""
        found = []
        for _, mu, log in self._centres():
            top = np.clip(log.argmax(), 1, len(mu) - 2) + np.arange(-1, 2)
            a, b, c = np.polyfit(mu[top] - mu[top[1]], log[top] - np.log(np.gradient(mu)[top]), 2)
            a = min(a, -0.01 / np.ptp(mu) ** 2)
            found.append(
                [c - b * b / (4 * a) - np.log(-a) / 2, mu[top[1]] - b / (2 * a), -np.log(-2 * a) / 2]
            )
        columns, size = np.array(found).T, len(self.s)
        index = np.arange(-size // 2, size + size // 2)
        wider = np.array([np.interp(index, np.arange(size), column) for column in columns])
        for outside, inside in (index < 0, np.arange(3)), (index >= size, np.arange(size - 3, size)):
            for column, degree in (0, 2), (1, 1), (2, 1):
                fit = np.polyfit(inside, columns[column, inside], degree)
                if degree == 2 and fit[0] > 0:
                    fit = np.polyfit(inside, columns[column, inside], 1)
                wider[column, outside] = np.polyval(fit, index[outside])
        s = self.s[0] + index * (self.s[1] - self.s[0])
        return _Survey(s, wider[0] - wider[0].max(), wider[1], np.exp(wider[2]))

    def summaries(self, tails: Array) -> Array | None:
        """Each group's mean, sd and quantiles, or None if the grid of theta is too short or too coarse."""
        if min(marginals[:, self.weights.argmax()].min() for _, marginals in self.blocks) < 1e-80:
            return None  # a group so far out that the floor of ``_exp`` would show
        used = self.weights > 1e-14
        weighted = self.kernel * (self.weights * used)[:, None]
        posteriors = np.vstack([values * ((1 / marginals) @ weighted) for values, marginals in self.blocks])
        g = np.exp(self.likelihood.log_parameter(self.theta))
        mean = posteriors @ g
        squares = (g - mean[:, None]) ** 2
        variance = np.vecdot(posteriors, squares)
        ends = posteriors[:, [0, -1]] * (1 + squares[:, [0, -1]] / variance[:, None])
        coefficients = transform(posteriors)
        if not (abs(ends).max() < _EDGE and abs(coefficients[:, -2:]).max() < _ALIASING):
            return None

        series, levels, cell = Series(coefficients), tails[:, None], 2 * np.pi / self.grid.size
        below = posteriors.cumsum(axis=1)
        after, groups = (below[None] < levels[..., None]).argmin(axis=2), np.arange(len(mean))
        start = after + 0.5 - (below[groups, after] - levels) / posteriors[groups, after]

        def excess(phase: Array) -> tuple[Array, Array]:
            probability, density = series(phase)
            return probability - levels, density

        phase = rising_root(excess, start * cell, np.array(cell), 2e-4 * tails.min())
        limits = np.exp(self.likelihood.log_parameter(self.grid.theta(phase / cell)[0]))
        return np.vstack([mean, np.sqrt(variance), limits])

    def _centres(self) -> list[Centre]:
        pieces = (np.split(values, self.starts[1:]) for values in (self.mu, self.log))
        return [Centre(*at) for at in zip(self.tau2, *pieces, strict=True)]

    def posterior(self, summaries: Array, decay: float) -> Posterior:
        parts = Centres(self._centres())
        return Posterior(summaries, self.t, self.probabilities, parts, self.probabilities, decay)


def _exp(x: Array) -> Array:
    """e^x in place, but at least 1e-120: arithmetic on numbers that underflow is many times slower."""
    return np.exp(np.maximum(x, -276, out=x), out=x)
