"""The general model's posterior: integrate the hyperparameters out of the corrected marginals."""

from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, log_expit, ndtr

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.hierarchy.likelihoods import LogPrecision
from verify.estimators.hierarchy.population import weighted_quantiles
from verify.estimators.hierarchy.priors import Prior
from verify.estimators.inputs import Array
from verify.estimators.latent.corrections import Corrections, size
from verify.estimators.latent.gaussian import Gaussian, Layout
from verify.estimators.latent.lattice import Lattice, find_mode, thin
from verify.estimators.latent.marginals import Marginals, Transform
from verify.estimators.latent.pinning import pin_linear, pin_rows
from verify.estimators.latent.propagation import Approximation, propagate
from verify.estimators.latent.shares import shares
from verify.estimators.latent.sites import Cavity, NormalMixture, Sites

_BATCH = 400_000  # numbers in an array of (hyperparameters, rows, coefficients)
_WATCHED = 24  # rows whose posteriors decide which points of the lattice are kept
_UNTHINNED = 4000  # pairs of a point and a row that a single hyperparameter may use in full
_DOUBTFUL = 0.001  # a row whose second-order terms are larger is recomputed by pinning it
_PINNINGS = 6000  # the most pairs of such a row and any row, at one value of the hyperparameters
_FAR = 25.0  # the logit of rho is cut here


@dataclass(frozen=True)
class Problem:
    """A model and its data. Only the rows ``seen`` have ``sites``."""

    layout: Layout
    seen: Array
    sites: Sites
    prior: Prior
    transform: Transform  # from theta to the parameter that is reported
    linear: Array  # each row is a linear function of beta to report
    spreads: tuple[LogPrecision, Prior] | None = None  # estimated variances, and the prior of their logs' sd
    counts: Array | None = None  # a multinomial's, whose shares are reported


@dataclass
class Solution:
    """Summaries have a column for each quantity: its mean, its sd and its quantiles."""

    rows: Array
    linear: Array
    hyperparameters: dict[str, Array] = field(default_factory=dict)  # quantiles
    residuals: Array = field(default_factory=lambda: np.empty(0))
    error: Array = field(default_factory=lambda: np.empty(0))  # for each row, in posterior sds


class _Hyperparameters:
    """The log posterior at points (logit rho, t, log omega^2, m), less the coordinates that the model lacks.

    t is log tau^2 (1 - rho^2), the log variance of an innovation, which the data fix better than tau. The
    log-variances of estimated standard errors have sd omega, and m is their mean, standardised given omega.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.ordered = problem, problem.layout.gaps is not None
        layout, (values, precisions) = problem.layout, problem.sites.start()
        self.sites = np.zeros((2, len(layout.copies)))
        if layout.group is not None:
            # The level of a group without data is arbitrary, so one of its rows is tied down.
            self.sites[0, np.delete(layout.starts, layout.group[problem.seen])] = 1
        self.sites[:, problem.seen] = precisions[0], precisions[0] * values[0]
        self.best, self.size = -np.inf, _BATCH // (layout.design.size + 20 * len(layout.copies))
        order = np.lexsort((self.sites[1], self.sites[0]))
        self.watched = order[np.unique(np.linspace(0, len(order) - 1, _WATCHED).round().astype(int))]

    def scales(self, x: Array) -> tuple[Array, Array]:
        """log tau^2 and log rho."""
        if not self.ordered:
            return x[:, 0], np.zeros(len(x))
        log_rho = log_expit(x[:, 0].clip(-_FAR, _FAR))
        return x[:, 1] - np.log(-np.expm1(2 * log_rho)), log_rho

    def likelihoods(self, x: Array, rows: slice = slice(None)) -> tuple[Sites, Array]:
        """The likelihoods of these rows at these points, and the log prior there."""
        problem = self.problem
        log = problem.prior.log_density(self.scales(x)[0])
        if self.ordered:
            log = log + log_expit(x[:, 0]) + log_expit(-x[:, 0])
        if problem.spreads is None:
            return problem.sites[rows], log
        (spreads, prior), variance = problem.spreads, np.exp(x[:, -2].clip(-40, 12))
        assert isinstance(problem.sites, NormalMixture)
        weights = spreads.copies[:, 0] / (
            variance[:, None] + (1 + 0.5 / spreads.count[:, 0]) / spreads.count[:, 0]
        )
        sd = weights.sum(axis=1) ** -0.5
        mean = weights @ (np.log(spreads.count) - spreads.log_exposure)[:, 0] * sd**2 + sd * x[:, -1]
        sites = NormalMixture.estimated(problem.sites.values[rows], spreads[rows], mean, variance)
        return sites, log + prior.log_density(x[:, -2]) + np.log(sd)

    def start(self) -> Array:
        """The best of a scan over tau and rho, with each likelihood taken as normal."""
        problem, (r, h) = self.problem, self.sites
        values, copies = h[problem.seen] / r[problem.seen], problem.layout.copies[problem.seen]
        low = min(-float(np.log(r[problem.seen] @ copies)), problem.prior.span[1])
        high = max(np.log(np.ptp(values) ** 2 + abs(values).min() ** 2 + 1), problem.prior.span[0])
        x = np.linspace(low, high, min(int((high - low) / 1.5) + 3, 40))[:, None]
        if self.ordered:
            x = np.vstack([np.c_[np.full(len(x), logit), x] for logit in (-1, 1.5, 4)])
        logs = []
        for some in blocks(len(x), self.size):
            t, log_rho = self.scales(x[some])
            gaussian = Gaussian(
                problem.layout, np.exp(t), log_rho, np.tile(r, (len(t), 1)), np.tile(h, (len(t), 1))
            )
            misfit = (gaussian.mean[:, problem.seen] - values) ** 2 @ (copies * r[problem.seen])
            logs.append(gaussian.log - misfit / 2 + problem.prior.log_density(t))
        return np.r_[x[np.concatenate(logs).argmax()], [-1.0, 0.0] if problem.spreads else []]

    def settle(self, x: Array, tolerance: float) -> tuple[Approximation, Sites, Array]:
        (t, log_rho), (sites, log_prior) = self.scales(x), self.likelihoods(x)
        problem, tau2 = self.problem, np.exp(t.clip(-200, 200))
        found, log = propagate(problem.layout, problem.seen, sites, tau2, log_rho, self.sites, tolerance)
        log += log_prior
        if log.max() > self.best:  # the next points start from the best so far
            self.best, self.sites = log.max(), np.stack([found.r[log.argmax()], found.h[log.argmax()]])
        return found, sites, log

    def __call__(self, x: Array) -> tuple[Array, Array]:
        """The log posterior, and the means and then the variances of the watched rows and coefficients."""
        logs, features = [], []
        for some in blocks(len(x), self.size):
            found, _, log = self.settle(x[some], 0.01)
            gaussian, linear = found.gaussian, self.problem.linear
            means = gaussian.mean[:, self.watched], gaussian.coefficients @ linear.T
            variances = gaussian.variance[:, self.watched], ((linear @ gaussian.root) ** 2).sum(axis=-1)
            if self.problem.counts is not None:  # the groups' levels would hide what tau does to a share
                variances = variances[0] - gaussian.level_loading[:, self.watched] ** 2, variances[1]
            logs.append(log)
            features.append(np.hstack([*means, *variances]))
        return np.concatenate(logs), np.vstack(features)


def _thinned(lattice: Lattice, rows: int, watched: int, tails: Array) -> tuple[Array, Array, float]:
    """The points at which marginals are computed, their weights, and the error of leaving out the others."""
    weights = lattice.weights
    if len(lattice.centre) == 1 and len(weights) * rows <= _UNTHINNED:
        return np.arange(len(weights)), weights, 0.0
    means, variances = (half[:, :watched] for half in np.split(lattice.features, 2, axis=1))
    means = means - weights @ means
    # A typical spread, since the variance itself may be infinite.
    sd = np.exp(weights @ np.log(variances + means**2) / 2)
    z, spread = means / sd, np.sqrt(variances) / sd
    total = np.minimum(z * z + spread**2, 1e4)
    limit, density = np.sqrt(weights @ total), 2.3 * tails[0]
    beyond = [
        ndtr((side * z - np.sqrt(-2 * np.log(6 * min(tails[0], 0.1))) * limit) / spread) / density
        for side in (-1, 1)
    ]
    return thin(weights, np.hstack([z.clip(-100, 100) / limit, total / limit**2 / 2, *beyond]))


def solve(problem: Problem, tails: Array) -> Solution:
    """Every summary, with quantiles at ``tails``.

    Hyperparameters get those at the first, 1/2 and the last.
    """
    model, seen, rows = _Hyperparameters(problem), problem.seen, len(problem.layout.copies)
    lattice = Lattice.grown(model, *find_mode(model, model.start()))
    chosen, weights, error = _thinned(lattice, rows, len(model.watched), tails)
    points = lattice.points(lattice.index)
    given = [
        _Given(problem, *model.settle(x[None], 1e-3)[:2], w)
        for x, w in zip(points[chosen], weights, strict=True)
    ]
    log_factor = np.array([one.log_factor for one in given])
    log_factor = _smoothed(points, chosen, weights, log_factor - weights @ log_factor)
    weights = weights * np.exp(log_factor[chosen])
    weights /= weights.sum()

    marginals = Marginals.stacked([one.rows for one in given])
    if problem.counts is not None:
        summaries = marginals.summarise(weights, expit, tails)
        summaries[0] = weights @ np.array([one.share for one in given])
    else:
        summaries, unseen = np.empty((2 + len(tails), rows)), np.delete(np.arange(rows), seen)
        summaries[:, unseen] = marginals.of(unseen).summarise(weights, problem.transform, tails)
        for some in blocks(len(seen), _BATCH // (20 * len(chosen))):
            part = marginals.of(seen[some])
            part.sites = model.likelihoods(points[chosen], some)[0]
            summaries[:, seen[some]] = part.summarise(weights, problem.transform, tails)
    tables = np.array([one.linear for one in given])
    solution = Solution(summaries, _linear(lattice, model, chosen, tables, log_factor, tails))

    axes, parts = ([0, 1], 13) if model.ordered else ([0], 41)
    fine, mass, _ = lattice.subdivided(axes, parts, log_factor, np.empty((len(points), 0)))
    levels, (t, log_rho) = np.array([tails[0], 0.5, tails[-1]]), model.scales(lattice.points(fine))
    solution.hyperparameters["tau"] = np.exp(weighted_quantiles(t, mass, levels) / 2)
    if model.ordered:
        solution.hyperparameters["rho"] = np.exp(weighted_quantiles(log_rho, mass, levels))
    best, sites, _ = model.settle(points[[lattice.log.argmax()]], 1e-3)
    solution.residuals = sites.residuals(best.cavity.of(seen)).ravel()
    error += (
        0.005
        + (lattice.roughness**2 * np.minimum(2 * lattice.roughness, 1)).sum()
        + np.sqrt(weights @ log_factor[chosen] ** 2) / 10
    )
    solution.error = error + weights @ np.array([one.error for one in given])
    return solution


def _linear(
    lattice: Lattice, model: _Hyperparameters, chosen: Array, tables: Array, log_factor: Array, tails: Array
) -> Array:
    """The coefficients' summaries. They follow tau so closely that they need the whole lattice, cut finer.

    Each small cell borrows the corrections of the nearest chosen point.
    """
    means, variances = (half[:, len(model.watched) :] for half in np.split(lattice.features, 2, axis=1))
    parts = {1: 7, 2: 3}.get(len(lattice.centre), 1)
    index, weights, values = lattice.subdivided(
        [int(model.ordered)], parts, log_factor, np.c_[means, np.log(variances)]
    )
    nearest = abs(index[:, None] - lattice.index[chosen]).sum(axis=-1).argmin(axis=1)
    means, log_variances = np.split(values, 2, axis=1)
    cavity = Cavity(means, np.exp(-log_variances), 0 * means)
    return Marginals(cavity, np.exp(log_variances / 2), tables[nearest]).summarise(
        weights, np.positive, tails
    )


def _smoothed(points: Array, chosen: Array, weights: Array, values: Array) -> Array:
    """``values`` at the chosen points, carried to the others by a quadratic held within their range."""
    x = points - weights @ points[chosen]
    x = np.tanh(x / (3 * np.sqrt(weights @ x[chosen] ** 2) + 1e-12))
    basis, root = np.c_[np.ones(len(x)), x, x * x], np.sqrt(weights)
    fitted = basis @ np.linalg.lstsq(basis[chosen] * root[:, None], values * root, rcond=1e-3)[0]
    fitted[chosen] = values
    return fitted.clip(values.min(), values.max())


def _doubtful(second: Array, weight: float, rows: int) -> Array:
    """The quantities to pin at a point of this weight, from the sizes of their second-order terms."""
    doubtful = np.flatnonzero(second * weight**0.25 > _DOUBTFUL)
    return doubtful[np.argsort(-second[doubtful])][: _PINNINGS // rows]


class _Given:
    """The corrected marginals at one value of the hyperparameters."""

    def __init__(self, problem: Problem, approximation: Approximation, sites: Sites, weight: float) -> None:
        gaussian, corrections = approximation.gaussian, Corrections(approximation, sites)
        tables, second, self.log_factor = corrections.of_rows()
        if (rows := _doubtful(second * (problem.layout.copies == 1), weight, len(tables))).size:
            tables[rows] = pin_rows(approximation, sites, rows, tables[rows])
            second[rows] /= 5
        self.rows = Marginals(approximation.cavity, corrections.sd[None], tables[None].astype(np.float32))
        loadings = problem.linear @ gaussian.root[0]
        loadings /= np.linalg.norm(loadings, axis=1, keepdims=True)
        self.linear, sizes = corrections.of_linear(loadings)
        if (terms := _doubtful(sizes / 3, weight, len(tables))).size:
            self.linear[terms] = pin_linear(approximation, sites, problem.linear[terms], self.linear[terms])
        # What the first-order correction leaves is of the order of its square. The constants are set so that
        # the estimate exceeds the errors found against long runs of NUTS: see docs/shrinking-models.md.
        self.error = 0.03 * size(tables) + 3 * second + min(approximation.unsettled, 1)
        if problem.counts is not None:
            observed = self.rows.of(problem.seen)
            observed.sites = sites
            rates = observed.expect(lambda theta: np.exp(np.minimum(theta, 200)))[0, 0]
            self.share, self.rows, neglected = shares(approximation, corrections, rates, problem.counts)
            self.error += np.minimum(neglected / 2, 0.3)
