"""From checked data to a result: choose how to integrate, predict the empty rows, and check the fit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from symbolic.errors import InputError
from verify.estimators import fit_check
from verify.estimators.catalogue import require_method
from verify.estimators.design import Design
from verify.estimators.hierarchy.binning import integrate_binned
from verify.estimators.hierarchy.engine import Posterior, integrate, require_proper
from verify.estimators.hierarchy.likelihoods import Likelihood, LogPrecision
from verify.estimators.hierarchy.population import Mixture, tau_quantiles
from verify.estimators.hierarchy.priors import Prior
from verify.estimators.hierarchy.shared_grid import integrate_on_shared_grid
from verify.estimators.inputs import Array, distinct, number
from verify.estimators.result import Shrunk, Summary, interval

_PROMISED = 0.02  # posterior sds: a larger estimated error gets a remark
_USELESS = 0.5  # and with this one, no result is given
_SLOWEST_DECAY = 0.9  # of the posterior of log tau, in the general model


@dataclass(frozen=True)
class Request:
    """What is wanted of each posterior.

    A table of summaries has rows: mean, sd, and quantiles at ``tails``.
    """

    method: str
    level: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "level", number(self.level, "level", 0.01, 0.9999))

    @property
    def tails(self) -> Array:
        return np.array([(1 - self.level) / 2, *[0.5] * (self.method == "median"), (1 + self.level) / 2])

    @property
    def with_median(self) -> Array:
        return replace(self, method="median").tails

    def reported(self, summaries: Array, moments: int = 2) -> Array:
        """The estimate, sd and limits.

        Where fewer ``moments`` are finite, the median stands in for the mean.
        """
        estimate = summaries[0 if moments and self.method != "median" else 3]
        return np.stack(
            [
                estimate,
                summaries[1] if moments > 1 else np.full(len(estimate), np.inf),
                summaries[2],
                summaries[-1],
            ]
        )


@dataclass(frozen=True)
class Scale:
    """How theta is reported: by a likelihood's transformation, or else as origin + unit theta."""

    kind: type[Likelihood] | None = None
    origin: float = 0.0
    unit: float = 1.0

    def transform(self, theta: Array) -> Array:
        with np.errstate(over="ignore"):
            return theta if self.kind is None else np.exp(self.kind.log_parameter(theta))

    def restore(self, reported: Array) -> Array:
        return self.unit * reported + self.origin * np.array([[1], [0], [1], [1]])

    def unseen_moments(self, decay: float) -> int:
        """How many moments are finite for a group without data. A log-normal's grow too fast with tau."""
        return _moments(decay) if self.kind is None else 2 * self.kind.bounded


def _moments(decay: float) -> int:
    """How many moments are finite for what spreads in proportion to tau."""
    return int(decay > 1.1) + int(decay > 2.1)


@dataclass(frozen=True)
class Data:
    """A table, checked. Only the rows ``seen`` have data."""

    raw: Array
    seen: Array
    weights: Array
    design: Design
    request: Request
    scale: Scale
    exact: Array | None = None  # rows that keep their values, and are left out of the fit

    @classmethod
    def checked(
        cls,
        model: str,
        raw: Array,
        seen: Array,
        weights: Array,
        design: Design,
        method: str,
        level: float,
        kind: type[Likelihood] | None = None,
    ) -> "Data":
        require_method(model, method)
        if method not in ("mean", "median") and not design.exchangeable:
            raise InputError(f"the method {method} takes no covariates, factors or order; use mean or median")
        if design.ranks is not None and np.any(weights != 1):
            raise InputError("a place in the order holds one group, so weights do not apply with ordered")
        if not weights[seen].any():
            raise InputError("no row has any data")
        return cls(raw, seen, weights, design, Request(method, level), Scale(kind))

    @property
    def freedom(self) -> float:
        """The degrees of freedom that the mean leaves for tau."""
        by, groups = self.design.by, self.weights[self.seen].sum()
        return groups - len(self.design.names) - (0 if by is None else len(np.unique(by.codes[self.seen])))

    def require_groups(self, spare: int = 1, purpose: str | None = None) -> None:
        groups = int(self.weights[self.seen].sum())
        if self.freedom < spare:
            terms = groups - int(self.freedom)
            purpose = purpose or ("estimating the centre" if terms == 1 else f"a mean with {terms:,} terms")
            raise InputError(
                f"too few groups: {purpose} needs at least {terms + spare:,} rows, not {groups:,}"
            )

    def result(
        self,
        reported: Array,
        summarise: Callable[[], Summary],
        residuals: Array | None = None,
        continuous: bool = False,
        remarks: tuple[str, ...] = (),
        error: float = 1e-6,
    ) -> Shrunk:
        """``reported`` is for every row, and may hold the estimates alone.

        ``residuals`` are for those seen.
        """
        present = self.seen if self.exact is None else self.seen | self.exact
        if left_out := int((present & ~self.seen).sum()):
            remarks += (f"the rows whose standard error is 0 ({left_out:,}) are left out of the fit",)
        if empty := int((~present).sum()):
            rows = "1 row has no data, and gets" if empty == 1 else f"{empty:,} rows have no data, and get"
            kind = self.scale.kind
            median = kind and not kind.bounded and self.request.method == "mean" and self.design.by is None
            which = " (its median, since its mean is infinite)" if median else ""
            remarks = (f"{rows} the prediction for an unseen group{which}", *remarks)
        if error > _PROMISED:
            remarks += (
                f"the numerical error may reach {error:.2g} posterior sd: the posterior is far from normal",
            )
        everywhere, far = None, np.empty(0, int)
        if residuals is not None:
            everywhere = np.full(len(self.raw), np.nan)
            everywhere[self.seen] = residuals
            far = fit_check.unexplained(everywhere, self.weights * self.seen)
            if remark := fit_check.misfit(everywhere, self.weights * self.seen, far, continuous):
                remarks += (remark,)
        estimate, (sd, lower, upper) = reported[0], reported[1:] if len(reported) > 1 else (None,) * 3
        raw, level = np.where(present, self.raw, np.nan), self.request.level
        return Shrunk(
            raw, estimate, sd, lower, upper, remarks, level, everywhere, tuple(far.tolist()), error, summarise
        )

    def summary(
        self, coefficients: Array, decay: float, prediction: Array | None, **scales: Array
    ) -> Summary:
        """From summaries with the median, of the original coefficients; and quantiles of tau and rho."""
        scale, design, summary = self.scale, self.design, Summary()
        values = scale.unit * self.request.reported(coefficients, _moments(decay))[[0, 2, 3]]
        if scale.kind and scale.kind.sign < 0:
            values = -values[[0, 2, 1]]
        values[:, :1] += scale.origin
        if design.has_terms:
            summary["coefficients"] = {
                name: interval(*row) for name, row in zip(design.names, values.T, strict=True)
            }
        elif design.by is None:
            summary["mu"] = interval(*(values[:, 0] if values.size else [scale.origin] * 3))
        for name, quantiles in scales.items():
            summary[name] = interval(*quantiles[[1, 0, 2]] * (scale.unit if name == "tau" else 1))
        if prediction is not None:
            summary["prediction"] = interval(*prediction[[0, 2, 3]])
        return summary

    @property
    def typical(self) -> Array:
        """The mean row of the design, at which the summary's prediction is made."""
        return np.average(self.design.matrix[self.seen], axis=0, weights=self.weights[self.seen])[None]


@dataclass(frozen=True)
class _Population:
    """What an exact integration says beyond the rows that have data."""

    data: Data
    posterior: Posterior

    def _mixture(self, rows: Array, unseen: bool) -> Mixture:
        parts, weights = self.posterior.parts, self.posterior.weights
        if hasattr(parts, "centres"):
            return Mixture.on_grids(self.posterior.t, self.posterior.probabilities, parts.centres(), unseen)
        means, variances = parts.linear(rows)
        return Mixture(weights, means, variances + unseen * parts.tau2[:, None])

    def predict(self, rows: Array) -> Array:
        """The estimate, sd and limits for unseen groups with these rows of the design."""
        scale, request = self.data.scale, self.data.request
        rows, which = (
            np.unique(rows, axis=0, return_inverse=True) if rows.size else (rows[:1], [0] * len(rows))
        )
        mixture = self._mixture(rows, unseen=True)
        moments = mixture.moments(scale.transform if scale.kind and scale.kind.bounded else None)
        summaries = np.vstack(
            [moments, np.sort(scale.transform(mixture.quantiles(request.with_median)), axis=0)]
        )
        return scale.restore(request.reported(summaries, scale.unseen_moments(self.posterior.decay)))[
            :, which
        ]

    def summary(self) -> Summary:
        data, posterior, tails = self.data, self.posterior, self.data.request.with_median
        coefficients = np.empty((5, 0))
        if data.design.names:
            mixture = self._mixture(data.design.original, unseen=False)
            coefficients = np.vstack([mixture.moments(), mixture.quantiles(tails)])
        tau = tau_quantiles(posterior.t, posterior.probabilities, tails)
        return data.summary(coefficients, posterior.decay, self.predict(data.typical)[:, 0], tau=tau)

    def result(self, rows: Array, residuals: Array, continuous: bool) -> Shrunk:
        data, reported = self.data, np.empty((4, len(self.data.raw)))
        reported[:, data.seen] = data.scale.restore(data.request.reported(self.posterior.summaries))[:, rows]
        if not data.seen.all():
            reported[:, ~data.seen] = self.predict(data.design.matrix[~data.seen])
        return data.result(reported, self.summary, residuals[rows], continuous)


def fit_normal(data: Data, values: Array, variances: Array, prior: Prior) -> Shrunk:
    """For the rows seen: normal values of theta, with known variances."""
    if data.design.ranks is not None:
        return fit_general(data, prior, values=values, variances=variances)
    from verify.estimators.hierarchy.normal import NormalModel  # it imports SciPy, which is slow to load

    rows, copies, design = np.arange(len(values)), data.weights[data.seen], data.design.matrix[data.seen]
    if not data.design.has_terms:
        rows, copies, values, variances = distinct(values, variances, copies)
        design = design[: len(values)]
    model = NormalModel(copies, values, variances, design, logits=data.scale.kind is not None)
    posterior = integrate(model, prior, data.request.tails)
    best, given = posterior.weights.argmax(), posterior.parts
    residuals = (values - design @ given.coefficients[best]) / np.sqrt(variances + given.tau2[best])
    return _Population(data, posterior).result(rows, residuals, continuous=True)


def merged(data: Data, likelihood: Likelihood) -> tuple[Likelihood, Array]:
    """The distinct groups among those seen, and which of them each row is."""
    rows, *columns = distinct(*likelihood.data, data.weights[data.seen])
    return type(likelihood)(*(column[:, None] for column in columns)), rows


def fit_likelihood(data: Data, likelihood: Likelihood, prior: Prior) -> Shrunk:
    """For the rows seen: counts or sample variances."""
    if not data.design.exchangeable:
        return fit_general(data, prior, likelihood=likelihood)
    (groups, rows), tails = merged(data, likelihood), data.request.tails
    posterior = integrate_on_shared_grid(groups, prior, tails) or integrate_binned(groups, prior, tails)
    tau2, mu, log = posterior.parts.centres()[posterior.weights.argmax()]
    residuals = fit_check.deviance_residuals(groups, np.array(mu[log.argmax()]), np.array(tau2))
    return _Population(data, posterior).result(rows, residuals, _continuous(likelihood))


def _continuous(likelihood: Likelihood) -> bool:
    """Whether the counts are large enough for their residuals to be nearly normal."""
    return bool(np.average(likelihood.rarer < 5, weights=likelihood.copies) < 0.05)


def fit_general(
    data: Data,
    prior: Prior,
    likelihood: Likelihood | None = None,
    values: Array | None = None,
    variances: Array | None = None,
    spreads: tuple[LogPrecision, Prior] | None = None,
    counts: Array | None = None,
) -> Shrunk:
    """By expectation propagation, for a ``likelihood`` or for normal ``values``: see ``latent.Problem``."""
    from verify.estimators.latent.gaussian import Layout
    from verify.estimators.latent.posterior import Problem, solve
    from verify.estimators.latent.sites import LogConcave, NormalMixture, Sites

    design, request, scale, size = data.design, data.request, data.scale, len(data.raw)
    tail = (
        data.freedom if likelihood is None else data.freedom + likelihood.tail() + 1 - likelihood.copies.sum()
    )
    decay = require_proper(tail, prior, _SLOWEST_DECAY)
    group = np.zeros(size, int) if design.by is None else design.by.codes
    order = np.lexsort((np.zeros(size) if design.ranks is None else design.ranks, group))
    matrix, copies, gaps = design.matrix[order], data.weights[order], None
    if counts is None:  # one more row, without data, gives the summary's prediction
        matrix, copies = np.vstack([matrix, data.typical]), np.r_[copies, 1]
    if design.ranks is not None:
        gaps = np.full(len(copies), np.inf)
        gaps[: size - 1] = np.where(np.diff(group[order]), np.inf, np.diff(design.ranks[order]))
        decay = min(decay, 2 + prior.decay)  # tau may be large if rho is near 1
    layout = Layout(matrix, copies, None if design.by is None else group[order], gaps)

    seen = np.flatnonzero(data.seen[order])
    among = (data.seen.cumsum() - 1)[order[seen]]  # the same rows, by their places among those seen
    sites: Sites
    if likelihood is not None:
        sites = LogConcave(likelihood[among])
    else:
        assert values is not None and variances is not None
        sites = NormalMixture.known(values[among], variances[among])
    spreads = spreads and (spreads[0][among], spreads[1])
    cells = None if counts is None else counts[order]
    problem = Problem(layout, seen, sites, prior, scale.transform, design.original, spreads, cells)
    solution = solve(problem, request.with_median)

    reported, residuals = request.reported(solution.rows), np.empty(len(seen))
    if counts is None:
        unseen = np.delete(np.arange(size + 1), seen)
        reported[:, unseen] = request.reported(solution.rows[:, unseen], scale.unseen_moments(decay))
    if likelihood is not None:
        moments = likelihood.moments[among, 0]
        reported[1, seen[moments < 2]] = np.inf
        if request.method == "mean":
            reported[0, seen[moments < 1]] = np.inf
    if np.isnan(reported).any():
        raise ArithmeticError("a marginal posterior could not be integrated")
    reported, residuals[among] = scale.restore(reported), solution.residuals
    summary = data.summary(
        solution.linear, decay, reported[:, -1] if counts is None else None, **solution.hyperparameters
    )
    continuous = likelihood is None or _continuous(likelihood)
    error = float(solution.error[:size].max())
    if not error <= _USELESS:
        raise ArithmeticError("the posterior is too far from normal to approximate; use fewer options")
    return data.result(
        reported[:, order.argsort()], partial(dict, summary), residuals, continuous, error=error
    )
