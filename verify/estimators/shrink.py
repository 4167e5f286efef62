"""Shrinking normal means, proportions, rates and variances by Leonard's recipe.

Each function puts N(mu, tau^2) on a transformed parameter, with mu flat. By default w = v / (v + tau^2) is
Beta(``alpha``, 1) with alpha = 1, where v is a typical sampling variance of the transformed parameter.
Outside the normal model it is that of a group of the median size, but at most the larger of 1 and that for
the mean size. ``nu`` with ``lam`` selects Leonard's prior instead: nu lam / tau^2 is chi-square on nu degrees
of freedom.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from symbolic.errors import InputError
from verify.estimators.catalogue import require_method
from verify.estimators.hierarchy.condensed import summarise_condensed
from verify.estimators.hierarchy.engine import require_proper, summarise
from verify.estimators.hierarchy.likelihoods import Likelihood, Logit, LogPrecision, LogRate
from verify.estimators.hierarchy.modes import fit_likelihood, fit_normal, joint_mode
from verify.estimators.hierarchy.priors import Prior, choose_prior
from verify.estimators.hierarchy.slices import QuadratureModel
from verify.estimators.inputs import Array, column, counts, distinct, number, positives, require
from verify.estimators.result import Shrunk

_RANGE = 1e30  # the largest ratio between two groups' scales
_COLLAPSED = (
    "the joint mode has collapsed: every estimate is the pooled one, or next to it; "
    "the posterior mean (method mean) does not collapse"
)
_ONE_FACTOR = (
    "james-stein shrinks every row by the same factor, however precise it is; "
    "the posterior mean (method mean) shrinks the noisier rows more"
)
_DOMINATED = (
    "a few very precise rows set the scale of the prior, so it favours pooling the rest and can make their "
    "limits too narrow; state the spread that you expect with nu and lambda"
)


def shrink_normal(
    values: ArrayLike,
    se: ArrayLike,
    *,
    center: float | str = "mean",
    method: str = "mean",
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink values that are normal with known standard errors ``se``: one for all, or one each.

    ``center`` fixes mu; "mean" estimates it. v is the harmonic mean of se^2. The method "james-stein"
    multiplies each distance from the centre by max(0, 1 - k/S), where S is the sum of squared distances in
    standard errors, and k is n - 2, or n - 3 when the centre is estimated. With se = 1 and center = 0, the
    method "mean" is Li's rule (1.24):

    >>> shrink_normal([3.0, -1.0, 0.5, 2.0], 1, center=0).estimate.round(4).tolist()
    [1.7998, -0.5999, 0.3, 1.1999]
    """
    require_method("normal", method)
    values = column(values, "values")
    errors = positives(se, "se", len(values))
    require(errors / _RANGE <= errors.min(), errors, "se", f"must be within {_RANGE:g} times the smallest")
    estimated = isinstance(center, str) and center.lower() == "mean"
    weights = (errors.min() / errors) ** 2
    # Measuring from a median, not the mean, keeps one wild value from rounding away the others' digits.
    origin = _median(values, weights) if estimated else number(center, "center")
    unit = errors.min() / np.sqrt(weights.mean())
    near = abs(values / 2 - origin / 2) / _RANGE <= unit
    require(near, values, "values", f"must be within {_RANGE:g} standard errors of the centre")

    if method == "james-stein":
        if any(option is not None for option in (alpha, nu, lam)):
            raise InputError("james-stein has no prior, so alpha, nu and lambda do not apply")
        _require_groups(len(values), 3 + estimated, "james-stein")
        centre = origin + (values - origin) @ (weights / weights.sum()) if estimated else origin
        k, squares = len(values) - 2 - estimated, (((values - centre) / errors) ** 2).sum()
        estimate = values - k / squares * (values - centre) if squares > k else np.full(len(values), centre)
        return Shrunk(values, estimate, remarks=(_ONE_FACTOR,) if errors.max() > 1.5 * errors.min() else ())

    from verify.estimators.hierarchy.normal import NormalModel  # it imports SciPy, which is slow to load

    _require_groups(len(values), 1 + estimated, "estimating the centre")
    rows, copies, scaled, variances = distinct((values - origin) / unit, (errors / unit) ** 2)
    model = NormalModel(copies, scaled, variances, centred=not estimated)
    estimate, sd, lower, upper = unit * summarise(model, choose_prior(alpha, nu, lam, 1, unit))[:, rows]
    remarks = (_DOMINATED,) if nu is None and _median(errors) > 3 * unit else ()
    return Shrunk(values, origin + estimate, sd, origin + lower, origin + upper, remarks)


def shrink_binomial(
    successes: ArrayLike,
    trials: ArrayLike | None = None,
    *,
    failures: ArrayLike | None = None,
    method: str = "mean",
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink proportions, with a normal prior on their logits. Give ``trials`` or ``failures``.

    v = 1 / (n p (1 - p)), for the median number of trials n and the pooled proportion p. The methods
    "mode", "approx-mode" and "approx-mean" are columns (2), (3) and (4) of Leonard's table.

    >>> shrink_binomial([0, 4, 9], [20, 20, 20]).estimate.round(4).tolist()
    [0.0585, 0.1959, 0.3957]
    """
    require_method("binomial", method)
    successes = counts(successes, "successes")
    if trials is not None and failures is None:
        total = counts(trials, "trials", len(successes))
        require(total > 0, total, "trials", "must be at least 1")
        require(successes <= total, successes, "successes", "cannot be more than the trials")
        rest = total - successes
    elif failures is not None and trials is None:
        rest = counts(failures, "failures", len(successes))
        require(successes + rest > 0, rest, "failures", "so are the successes, and a row needs a trial")
    else:
        raise InputError("give either the trials or the failures")
    _require_groups(len(successes), 2, "estimating the centre")
    if not successes.any() or not rest.any():
        fault = "every trial is a success" if successes.any() else "all successes are zero"
        raise InputError(f"{fault}, so there is no proper posterior")

    raw = successes / (successes + rest)
    rows, *data = distinct(successes, rest)
    likelihood = Logit(*(array[:, None] for array in data))
    prior = choose_prior(alpha, nu, lam, _typical(likelihood, successes + rest))
    if not method.startswith("approx"):
        return _shrink(likelihood, raw, rows, method, prior)

    from verify.estimators.hierarchy.normal import NormalModel

    demand = f"{method} needs a success and a failure in every row for its empirical logit; use mean or mode"
    require((successes > 0) & (rest > 0), successes, "successes", demand)
    copies, hits, misses = data
    logits = copies, np.log(hits / misses), 1 / hits + 1 / misses
    model = NormalModel(*logits, logits=True)
    if method == "approx-mean":
        return Shrunk(raw, *summarise(model, prior)[:, rows])
    return _at_mode(likelihood, raw, rows, *joint_mode(fit_normal(*logits), copies, prior, model.span))


def shrink_poisson(
    count: ArrayLike,
    exposure: ArrayLike = 1,
    *,
    method: str = "mean",
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink rates per unit of ``exposure``, with a normal prior on their logs.

    v = 1 / (the median exposure times the pooled rate).

    >>> shrink_poisson([0, 4, 9], [1.0, 2.0, 1.5]).estimate.round(4).tolist()
    [1.3175, 2.1674, 4.8985]
    """
    require_method("poisson", method)
    events = counts(count, "count")
    exposures = _scales(exposure, "exposure", len(events))
    _require_groups(len(events), 2, "estimating the centre")
    if not events.any():
        raise InputError("all counts are zero, so there is no proper posterior")
    rows, *data = distinct(events, np.log(exposures))
    likelihood = LogRate(*(array[:, None] for array in data))
    prior = choose_prior(alpha, nu, lam, _typical(likelihood, exposures))
    return _shrink(likelihood, events / exposures, rows, method, prior)


def shrink_variance(
    variance: ArrayLike,
    df: ArrayLike,
    *,
    method: str = "mean",
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink sample variances on ``df`` degrees of freedom, with a normal prior on the log-variances.

    v = 2 / (the median df). A group's posterior mean is infinite if its df is below 2, and its sd if below 4.

    >>> shrink_variance([0.5, 1.0, 4.0], 10).estimate.round(4).tolist()
    [0.9156, 1.3394, 3.4199]
    """
    require_method("variance", method)
    variances = _scales(variance, "variance")
    freedom = column(df, "df", len(variances))
    require((freedom >= 1) & (freedom <= 1e13), freedom, "df", "must be between 1 and 1e13")
    _require_groups(len(variances), 2, "estimating the centre")
    rows, *data = distinct(freedom / 2, np.log(freedom / 2) + np.log(variances))
    likelihood = LogPrecision(*(array[:, None] for array in data))
    prior = choose_prior(alpha, nu, lam, _typical(likelihood, freedom))
    shrunk = _shrink(likelihood, variances, rows, method, prior)
    if method == "mode":
        return shrunk
    remarks = [
        f"the posterior {moment} is infinite where df is below {least} ({np.sum(freedom < least):,} of "
        f"{len(freedom):,} rows); {advice}"
        for moment, least, advice in (("mean", 2, "the method mode is finite"), ("sd", 4, "the limits hold"))
        if freedom.min() < least
    ]
    return replace(shrunk, remarks=tuple(remarks))


def _scales(values: ArrayLike, name: str, rows: int | None = None) -> Array:
    array = positives(values, name, rows)
    require((array >= 1e-200) & (array <= 1e200), array, name, "must be between 1e-200 and 1e200")
    require(array / _RANGE <= array.min(), array, name, f"must be within {_RANGE:g} times the smallest")
    return array


def _median(values: Array, weights: Array | None = None) -> float:
    """The lower median."""
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _typical(likelihood: Likelihood, sizes: Array) -> float:
    """v: the sampling variance of theta, at the pooled estimate, in a group of the median size.

    With the mean size, one giant group would make the prior pool all the rest. But many all but empty groups
    must not make it vague either, so the median may not raise v above 1, which is wide for a log or a logit.
    """
    at_mean = likelihood.pooled()[1]
    return min(at_mean * sizes.mean() / _median(sizes), max(at_mean, 1))


def _require_groups(groups: int, least: int, purpose: str) -> None:
    if groups < least:
        raise InputError(f"too few groups: {purpose} needs at least {least} rows, not {groups}")


def _shrink(likelihood: Likelihood, raw: Array, rows: Array, method: str, prior: Prior) -> Shrunk:
    if method == "mean":
        return Shrunk(raw, *summarise_condensed(likelihood, prior)[:, rows])
    model = QuadratureModel(likelihood)
    require_proper(model, prior)
    mode = joint_mode(fit_likelihood(likelihood), likelihood.copies[:, 0], prior, model.span)
    return _at_mode(likelihood, raw, rows, *mode)


def _at_mode(likelihood: Likelihood, raw: Array, rows: Array, theta: Array, collapsed: bool) -> Shrunk:
    estimate = np.exp(likelihood.log_parameter(theta))[rows]
    return Shrunk(raw, estimate, remarks=(_COLLAPSED,) if collapsed else ())
