"""Shrinking normal means, proportions, rates, variances and shares by Leonard's recipe.

Each function transforms a group's parameter to theta, and lets theta be N(mu, tau^2) with mu flat. They share
these keywords:

- ``alpha``: w = v / (v + tau^2) is Beta(alpha, 1). In the normal model v is the largest se^2 plus their
  range, and otherwise it is 2.
  ``nu`` with ``lam`` selects Leonard's prior instead: nu lam / tau^2 is chi-square on nu degrees of freedom.
- ``covariates`` and ``factors``: named columns, a matrix or one column. mu becomes a linear model in them.
- ``ordered``: numbers or dates. theta less its mean is a stationary AR(1) in their order.
- ``weights``: how many groups each row stands for.
- ``method``: "mean" or "median", of the posterior. ``level``: the probability of each interval.

A row without data (nan, None, no trials, no exposure, an infinite se) gets the prediction for an unseen
group.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from symbolic.errors import InputError
from verify.estimators.design import Categories, Columns, Design
from verify.estimators.fitting import Data, Scale, fit_general, fit_likelihood, fit_normal, merged
from verify.estimators.hierarchy import modes
from verify.estimators.hierarchy.engine import require_proper
from verify.estimators.hierarchy.likelihoods import Likelihood, Logit, LogPrecision, LogRate
from verify.estimators.hierarchy.priors import LOG_SCALE_VARIANCE, Prior, choose_prior, reference_variance
from verify.estimators.hierarchy.slices import QuadratureModel
from verify.estimators.inputs import RANGE, Array, Rows, floats, number
from verify.estimators.result import Shrunk, point_summary

_EXACT = 1e-6  # a standard error of 0 is fitted as this share of the smallest other one
_COLLAPSED = (
    "the joint mode has collapsed: every estimate is the pooled one, or next to it; "
    "the posterior mean (method mean) does not collapse"
)
_BESIDE = (
    "the cells with counts share 1 between them, so a multinomial with a missing count sums to more than 1; "
    "if the cell had no events, write 0"
)
_ONE_FACTOR = (
    "james-stein shrinks every row by the same factor, however precise it is; "
    "the posterior mean (method mean) shrinks the noisier rows more"
)


def shrink_normal(
    values: ArrayLike,
    se: ArrayLike | None = None,
    *,
    sampling_variance: ArrayLike | None = None,
    df: ArrayLike | None = None,
    center: float | str = "mean",
    weights: ArrayLike | None = None,
    covariates: Columns | None = None,
    factors: Columns | None = None,
    ordered: ArrayLike | None = None,
    method: str = "mean",
    level: float = 0.95,
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink values that are normal with standard errors ``se``, or their squares ``sampling_variance``.

    With ``df`` the standard errors are estimates, and their log-variances are smoothed too. ``center`` fixes
    mu; "mean" estimates it. The method "james-stein" multiplies each distance from the centre by
    max(0, 1 - k/S), where S is the sum of squared distances in standard errors, and k is n - 2, or n - 3 when
    the centre is estimated. With se = 1 and center = 0, the method "mean" is Li's rule (1.24):

    >>> shrink_normal([3.0, -1.0, 0.5, 2.0], 1, center=0).estimate.round(4).tolist()
    [1.7998, -0.5999, 0.3, 1.1999]
    """
    rows = Rows()
    raw = rows.column(values, "values")
    errors = _standard_errors(rows, se, sampling_variance)
    freedom = None if df is None else _degrees_of_freedom(rows, df)
    seen = np.isfinite(raw + errors) & (freedom is None or freedom > 0)
    estimated = isinstance(center, str) and center.lower() == "mean"
    copies = rows.weights(weights)
    design = Design(rows, covariates, factors, ordered, intercept=estimated)
    if design.has_terms and not estimated:
        raise InputError("center fixes the mean, so covariates and factors do not apply")
    data = Data.checked("normal", raw, seen, copies, design, method, level)
    exact = seen & (errors == 0)
    if not (seen & ~exact & (copies > 0)).any():
        raise InputError("no row has a standard error above 0, so there is nothing to shrink")
    errors = np.where(exact, _EXACT * errors[seen & ~exact].min(), errors)

    # Measuring from a median, not the mean, keeps one wild value from rounding away the others' digits.
    precision = copies[seen] * (errors[seen].min() / errors[seen]) ** 2
    median = np.quantile(raw[seen], 0.5, weights=precision, method="inverted_cdf")
    origin = float(median) if estimated else number(center, "center")
    unit = errors[seen & (copies > 0)].max()
    near = ~seen | (abs(raw / 2 - origin / 2) / RANGE <= errors[seen].min())
    rows.require(near, raw, "values", f"must be within {RANGE:g} standard errors of the centre")
    rows.finish()
    data, scaled, variances = (
        replace(data, scale=Scale(None, origin, unit)),
        (raw - origin) / unit,
        (errors / unit) ** 2,
    )

    ignored = (
        method == "james-stein"
        or freedom is not None
        or _degenerate(design, scaled, exact, copies, errors / unit)
    )
    if exact.any() and ignored:
        data = replace(data, weights=np.where(exact, 0, copies))
    if method == "james-stein":
        if any(option is not None for option in (alpha, nu, lam, df)):
            raise InputError("james-stein has no prior, so alpha, nu, lambda and df do not apply")
        shrunk = _james_stein(data, errors)
    else:
        data.require_groups()
        design.require_identified(seen & (data.weights > 0))
        prior = choose_prior(
            alpha, nu, lam, data.freedom, reference_variance(variances[seen & (data.weights > 0)]), unit
        )
        if freedom is None and not (exact.any() and ignored):
            shrunk = fit_normal(data, scaled[seen], variances[seen], prior)
        else:
            shrunk = _fit_noisy_rows(data, exact, scaled, variances, freedom, prior)
    for column, kept in (
        (shrunk.estimate, raw),
        (shrunk.sd, np.zeros(len(raw))),
        (shrunk.lower, raw),
        (shrunk.upper, raw),
    ):
        if column is not None:
            column[exact] = kept[exact]
    return shrunk


def _standard_errors(rows: Rows, se: ArrayLike | None, sampling_variance: ArrayLike | None) -> Array:
    """nan where there is none, or it is infinite."""
    if (se is None) == (sampling_variance is None):
        raise InputError("give either the standard errors or the sampling variances")
    name, given = ("sampling_variance", sampling_variance) if se is None else ("se", se)
    assert given is not None
    array = floats(given, name)
    array = rows.column(np.where(array == np.inf, np.nan, array), name)
    rows.require(array >= 0, array, name, "must not be negative")
    rows.require_range(array, name, RANGE**2 if se is None else RANGE)
    return np.sqrt(abs(array)) if se is None else array


def _degrees_of_freedom(rows: Rows, df: ArrayLike) -> Array:
    freedom = rows.column(df, "df")
    rows.require(
        (freedom == 0) | ((freedom >= 1) & (freedom <= 1e13)), freedom, "df", "must be between 1 and 1e13"
    )
    return freedom


def _degenerate(design: Design, values: Array, exact: Array, copies: Array, errors: Array) -> bool:
    """Whether the exact rows fit the mean perfectly with some to spare, which would force tau to be 0."""
    if not exact.any():
        return False
    coefficients, _, rank, _ = np.linalg.lstsq(design.matrix[exact], values[exact])
    misfit = abs(design.matrix[exact] @ coefficients - values[exact]).max()
    # Agreement is to rounding, or closer than the small errors that stand in for 0 can resolve.
    tolerance = max(errors[exact].max(), 1e-13 * abs(values[exact]).max())
    return bool(rank < copies[exact].sum() and misfit < tolerance)


def _fit_noisy_rows(
    data: Data, exact: Array, values: Array, variances: Array, df: Array | None, prior: Prior
) -> Shrunk:
    """Leave out the rows whose standard error is 0, and smooth the others' if they have ``df``."""
    seen = data.seen & ~exact
    noisy = replace(data, seen=seen, weights=np.where(exact, 1, data.weights), exact=exact)
    if df is None:
        return fit_normal(noisy, values[seen], variances[seen], prior)
    spreads = _sample_variances(variances[seen], df[seen], data.weights[seen])
    if spreads.copies.sum() < 2:
        raise InputError("too few groups: smoothing the standard errors needs at least 2 rows, not 1")
    second = choose_prior(None, None, None, spreads.copies.sum() - 1, LOG_SCALE_VARIANCE)
    return fit_general(
        noisy, prior, values=values[seen], variances=variances[seen], spreads=(spreads, second)
    )


def _james_stein(data: Data, errors: Array) -> Shrunk:
    data.require_groups(3, "james-stein")
    seen, origin = data.seen & (data.weights > 0), data.scale.origin
    values, errors, copies = data.raw[seen], errors[seen], data.weights[seen]
    weights = copies * (errors.min() / errors) ** 2
    centre = origin + (values - origin) @ (weights / weights.sum()) if data.design.names else origin
    k, squares = data.freedom - 2, copies @ ((values - centre) / errors) ** 2
    estimate = np.where(
        data.seen & (squares > k), data.raw - k / max(squares, k) * (data.raw - centre), centre
    )
    summary = point_summary(centre, centre)
    return data.result(
        estimate[None], summary, remarks=(_ONE_FACTOR,) if errors.max() > 1.5 * errors.min() else ()
    )


def shrink_binomial(
    successes: ArrayLike,
    trials: ArrayLike | None = None,
    *,
    failures: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    covariates: Columns | None = None,
    factors: Columns | None = None,
    ordered: ArrayLike | None = None,
    method: str = "mean",
    level: float = 0.95,
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink proportions, with a normal prior on their logits. Give ``trials`` or ``failures``.

    The methods "mode", "approx-mode" and "approx-mean" are columns (2), (3) and (4) of Leonard's table.

    >>> shrink_binomial([0, 4, 9], [20, 20, 20]).estimate.round(4).tolist()
    [0.0301, 0.195, 0.4249]
    """
    rows = Rows()
    hits = rows.counts(successes, "successes")
    if trials is not None and failures is None:
        misses = rows.counts(trials, "trials") - hits
        rows.require(~(misses < 0), hits, "successes", "cannot be more than the trials")
    elif failures is not None and trials is None:
        misses = rows.counts(failures, "failures")
    else:
        raise InputError("give either the trials or the failures")
    seen, copies = hits + misses > 0, rows.weights(weights)
    if method in ("approx-mode", "approx-mean"):
        demand = (
            f"{method} needs a success and a failure in every row for its empirical logit; use mean or mode"
        )
        rows.require(~seen | (hits * misses != 0), hits, "successes", demand)
    design, raw = Design(rows, covariates, factors, ordered), hits / np.where(seen, hits + misses, 1)
    data = Data.checked("binomial", raw, seen, copies, design, method, level, Logit)
    data.require_groups()
    copies, hits, misses = copies[seen], hits[seen], misses[seen]
    if not copies @ hits or not copies @ misses:
        fault = "every trial is a success" if copies @ hits else "all successes are zero"
        raise InputError(f"{fault}, so there is no proper posterior")

    prior = choose_prior(alpha, nu, lam, data.freedom, LOG_SCALE_VARIANCE)
    if not method.startswith("approx"):
        return _fit(data, Logit(copies[:, None], hits[:, None], misses[:, None]), prior)
    logits, variances = np.log(hits / misses), 1 / hits + 1 / misses
    if method == "approx-mean":
        return fit_normal(data, logits, variances, prior)
    span = np.log([1 / (copies / variances).sum(), variances.max() + np.ptp(logits) ** 2])
    return _at_mode(data, *modes.joint_mode(modes.fit_normal(copies, logits, variances), copies, prior, span))


def shrink_poisson(
    count: ArrayLike,
    exposure: ArrayLike = 1,
    *,
    weights: ArrayLike | None = None,
    covariates: Columns | None = None,
    factors: Columns | None = None,
    ordered: ArrayLike | None = None,
    method: str = "mean",
    level: float = 0.95,
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink rates per unit of ``exposure``, with a normal prior on their logs.

    With two ``factors``, this shrinks a two-way table towards independence.

    >>> shrink_poisson([0, 4, 9], [1.0, 2.0, 1.5]).estimate.round(4).tolist()
    [0.6489, 2.0052, 5.5605]
    """
    rows = Rows()
    events, exposures = rows.counts(count, "count"), rows.scales(exposure, "exposure")
    rows.require(
        (exposures != 0) | ~(events > 0), exposures, "exposure", "must be above 0 where there are events"
    )
    seen, copies = np.isfinite(events) & (exposures > 0), rows.weights(weights)
    design, raw = Design(rows, covariates, factors, ordered), events / np.where(seen, exposures, 1)
    data = Data.checked("poisson", raw, seen, copies, design, method, level, LogRate)
    data.require_groups()
    if not copies[seen] @ events[seen]:
        raise InputError("all counts are zero, so there is no proper posterior")
    likelihood = LogRate(copies[seen, None], events[seen, None], np.log(exposures[seen, None]))
    return _fit(data, likelihood, choose_prior(alpha, nu, lam, data.freedom, LOG_SCALE_VARIANCE))


def shrink_variance(
    variance: ArrayLike,
    df: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    covariates: Columns | None = None,
    factors: Columns | None = None,
    ordered: ArrayLike | None = None,
    method: str = "mean",
    level: float = 0.95,
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink sample variances on ``df`` degrees of freedom, with a normal prior on the log-variances.

    A group's posterior mean is infinite if its df is below 2, and its sd if below 4. Its median is finite.

    >>> shrink_variance([0.5, 1.0, 4.0], 10).estimate.round(4).tolist()
    [0.7405, 1.2769, 4.1046]
    """
    rows = Rows()
    variances, freedom = rows.scales(variance, "variance"), _degrees_of_freedom(rows, df)
    rows.require((variances > 0) | ~(freedom > 0), variances, "variance", "must be above 0")
    seen, copies = np.isfinite(variances) & (freedom > 0), rows.weights(weights)
    design = Design(rows, covariates, factors, ordered)
    data = Data.checked("variance", variances, seen, copies, design, method, level, LogPrecision)
    data.require_groups()
    likelihood = _sample_variances(variances[seen], freedom[seen], copies[seen])
    shrunk = _fit(data, likelihood, choose_prior(alpha, nu, lam, data.freedom, LOG_SCALE_VARIANCE))
    moments = [("mean", 2, "the method median is finite")] * (method == "mean")
    moments += [("sd", 4, "the limits hold")] * (method != "mode")
    remarks = [
        f"the posterior {moment} is infinite where df is below {least} ({np.sum(freedom[seen] < least):,} of "
        f"{len(freedom):,} rows); {advice}"
        for moment, least, advice in moments
        if freedom[seen].min() < least
    ]
    return replace(shrunk, remarks=(*remarks, *shrunk.remarks))


def _sample_variances(variances: Array, df: Array, copies: Array) -> LogPrecision:
    return LogPrecision(copies[:, None], df[:, None] / 2, (np.log(df / 2) + np.log(variances))[:, None])


def shrink_multinomial(
    count: ArrayLike,
    by: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    covariates: Columns | None = None,
    factors: Columns | None = None,
    ordered: ArrayLike | None = None,
    method: str = "mean",
    level: float = 0.95,
    alpha: float | None = None,
    nu: float | None = None,
    lam: float | None = None,
) -> Shrunk:
    """Shrink the shares of a multinomial's cells, or of one multinomial for each value of ``by``.

    A share is e^theta over its sum. Without other options the cells are shrunk towards equal shares. With the
    category as a factor, several multinomials are shrunk towards a common one; ``ordered`` smooths a
    histogram.

    >>> shrink_multinomial([0, 3, 5, 12]).estimate.round(2).tolist()
    [0.04, 0.15, 0.24, 0.56]
    """
    rows = Rows()
    counts = rows.counts(count, "count")
    groups, copies = Categories.read(rows, 0 if by is None else by, "by"), rows.weights(weights)
    rows.require(copies > 0, copies, "weights", "a multinomial's must be at least 1")
    design = Design(rows, covariates, factors, ordered, intercept=False, by=groups)
    trials = np.bincount(groups.codes, copies * np.nan_to_num(counts))[groups.codes]
    seen = np.isfinite(counts) & (trials > 0)
    if not seen.any():
        raise InputError("all counts are zero, so there is no proper posterior")
    cells = np.bincount(groups.codes, copies * (seen | (trials == 0)))
    if cells.min() < 2:
        which = "" if by is None else f", but {groups.describe(int(cells.argmin()))} has one"
        raise InputError(f"a multinomial needs at least 2 cells with counts{which}")
    data = Data.checked(
        "multinomial", counts / np.maximum(trials, 1), seen, copies, design, method, level, LogRate
    )
    data.require_groups()
    likelihood = LogRate(copies[seen, None], counts[seen, None], np.zeros((seen.sum(), 1)))
    design.require_identified(seen, likelihood.open_side[:, 0])
    prior = choose_prior(alpha, nu, lam, data.freedom, LOG_SCALE_VARIANCE)
    shrunk = fit_general(data, prior, likelihood, counts=counts)
    return replace(shrunk, remarks=shrunk.remarks + (_BESIDE,) * bool(np.any(~seen & (trials > 0))))


def _fit(data: Data, likelihood: Likelihood, prior: Prior) -> Shrunk:
    counted = likelihood.copies[:, 0] > 0
    data.design.require_identified(data.seen & (data.weights > 0), likelihood.open_side[counted, 0])
    if data.request.method != "mode":
        return fit_likelihood(data, likelihood, prior)
    groups, rows = merged(data, likelihood)
    require_proper(groups.tail(), prior, slowest=0)
    span = QuadratureModel(groups).span
    theta, collapsed = modes.joint_mode(modes.fit_likelihood(groups), groups.copies[:, 0], prior, span)
    return _at_mode(data, theta[rows], collapsed)


def _at_mode(data: Data, theta: Array, collapsed: bool) -> Shrunk:
    assert data.scale.kind is not None
    mu = np.average(theta, weights=data.weights[data.seen])
    everywhere = np.full(len(data.raw), mu)
    everywhere[data.seen] = theta
    summary = point_summary(data.scale.kind.sign * mu, float(data.scale.transform(mu)))
    return data.result(
        data.scale.transform(everywhere)[None], summary, remarks=(_COLLAPSED,) if collapsed else ()
    )
