"""A multinomial's shares p = e^theta / (its sum over the group), at one value of the hyperparameters.

The counts are fitted as Poisson, with a flat level for each group. That gives the multinomial's posterior
exactly, and makes the group's total rate independent of the shares, so E p is E e^theta over its sum.

For the spread, a cell's likelihood is exactly binomial in psi = logit p = theta - log (the others' total).
To first order psi is the contrast between theta and the others' weighted mean. That contrast's cavity is
corrected for the curvature of the log of a sum and for the other rows' skewness, and is then moved to give
the mean of p above.
"""

import numpy as np
from scipy.special import digamma, expit

from verify.estimators.hierarchy.likelihoods import Logit
from verify.estimators.inputs import Array
from verify.estimators.latent.corrections import Corrections, Z
from verify.estimators.latent.marginals import Marginals
from verify.estimators.latent.propagation import Approximation
from verify.estimators.latent.sites import Cavity, LogConcave

_NOTHING = 1e-9  # the count of both outcomes in a cell without data, so that its likelihood is flat


def shares(
    approximation: Approximation, corrections: Corrections, rates: Array, counts: Array
) -> tuple[Array, Marginals, Array]:
    """Each cell's mean share, the marginal of its logit, and the variance that the contrast leaves out of it.

    ``rates`` is E e^theta in the rows that have a likelihood, and ``counts`` is nan where a cell is missing.
    """
    gaussian, seen = approximation.gaussian, approximation.seen
    layout, mean, variance = gaussian.layout, gaussian.mean[0], gaussian.variance[0]
    totals, copies, group = layout.totals, layout.copies, layout.group
    assert group is not None
    trials = totals(copies * np.nan_to_num(counts))
    weight = np.where(
        trials > 0, 0, np.exp((mean - totals(mean) / totals(np.ones(len(mean)))).clip(-300, 300))
    )
    weight[seen] = rates
    share = weight / totals(copies * weight)

    # A cell with most of its group's weight is measured from the others directly, or 1 - p would cancel.
    dominant = share > 0.5
    rest = np.where(dominant, 0, share)
    remainder = np.where(dominant, totals(copies * rest), 1 - share)
    factor = np.where(dominant, 1, 1 / remainder)
    averages = [share, rest / np.maximum(totals(copies * rest), 1e-300)]
    with_average, loadings = map(np.array, zip(*map(gaussian.with_average, averages), strict=True))
    spread = np.array([totals(copies * w * c) for w, c in zip(averages, with_average, strict=True)])
    pick = dominant.astype(int), np.arange(len(mean))
    with_own = (variance - with_average[pick]) * factor
    contrast_variance = with_own * factor - (with_average[pick] - spread[pick]) * factor**2
    sd = np.sqrt(np.maximum(contrast_variance, 1e-14 * variance))

    tables, curvature = [], []
    for rows, partners, counted in corrections.blocks():
        others = seen[partners]
        same = group[rows, None] == group[others]
        average = np.where(
            same,
            with_average[:, others][pick[0][rows]],
            loadings[pick][rows] @ gaussian.loadings[0, others].T,
        )
        covariance = (gaussian.covariance(rows, others) - average) * factor[rows, None]
        # Within the group, the other counts bear only on their cells' distances from their own mean.
        slopes = (covariance - same * (with_own - sd**2)[rows, None]) / sd[rows, None]
        tables.append(corrections.summed(slopes / corrections.sd[others], partners, counted)[0])
        curvature.append((same * counted * slopes**2) @ share[others] / remainder[rows])
    removed = with_own**2 * approximation.r[0] * (trials > 0) / (variance * approximation.cavity.precision[0])
    precision = 1 / (sd**2 + removed)
    # The contrast is (e^(bend z) - 1) / bend in sds, where z is psi in sds.
    bend = (np.concatenate(curvature) / sd).clip(1e-6, 0.3)[:, None]
    stretched = (np.expm1(bend * Z) - bend**2 / 2) / bend
    table = np.vstack(tables) + bend * Z - (precision * sd**2)[:, None] * (stretched**2 - Z**2) / 2

    observed = np.isfinite(counts) & (trials > 0)
    successes = np.where(observed, counts, _NOTHING)
    failures = np.where(observed, trials - counts, _NOTHING)
    missing = ~observed & (trials > 0)
    with np.errstate(divide="ignore"):
        logit = np.log(share / remainder)
    centre = np.where(
        missing, mean - digamma(np.maximum(trials, 1)), logit + (share - 0.5) * np.minimum(sd**2, 2 * sd)
    )
    slope = np.where(observed, failures * share - successes * remainder, 0)
    sites = LogConcave(Logit(copies[:, None], successes[:, None], failures[:, None]))
    marginals = Marginals(Cavity(centre[None], precision[None], slope[None]), sd[None], table[None], sites)
    for _ in range(4):
        psi, square, p, q, product = marginals.expect(
            lambda x: x, np.square, expit, lambda x: expit(-x), lambda x: x * expit(x)
        )[:, 0]
        deficit = np.where(dominant, q - remainder, share - p)
        rate = np.maximum(product - psi * p, 1e-3 * np.minimum(p, q) * np.minimum(sd, sd**2))
        step = np.where(missing, 0, (deficit / rate).clip(-1 / sd, 1 / sd))
        moved = np.where(missing, 0, psi - centre + step * (square - psi**2))
        centre, slope = centre + moved, slope + step - precision * moved
        marginals.cavity = Cavity(centre[None], precision[None], slope[None])
    # Half the sum of w^2 s^4 over the others, with s^2 the variance of a cell about the group's mean.
    squares = (share * (variance - 2 * with_average[0] + spread[0])) ** 2
    neglected = np.maximum(totals(copies * squares) - squares, 0) / (2 * remainder**2)
    neglected *= totals(copies * (share > 0)) > 2
    return np.where(missing, p, share), marginals, neglected * precision**2 * sd**2
