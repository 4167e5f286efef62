"""The skewness that normal sites leave out of a marginal posterior, at one value of the hyperparameters.

The exact posterior is the normal one times, for each row j, the ratio e_j of its likelihood to its site. So
the exact density of a linear function of theta, standardised to z, is the normal one times E[prod e_j | z].
That is taken here as prod E[e_j | z], which is exact both when the rows are independent given z and when z
determines them. (From memory, this is the factorised correction of Cseke and Heskes.)

log E[e_j | z] depends on the linear function only through its correlation c with theta_j. It is written as a
polynomial in c, so that the sum over j is a few matrix products. The terms to c^4 come from the tilted
cumulants. Where c is large, the rest come from quadrature at a few values of it. Where the result is very
skew, the leading terms of the dependence between the other rows are added.
"""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial import hermite_e
from scipy.interpolate import make_interp_spline

from verify.estimators.hierarchy.conditional import blocks
from verify.estimators.inputs import Array
from verify.estimators.latent.propagation import Approximation, tilt
from verify.estimators.latent.sites import Cavity, Sites

Z = np.linspace(-5.4, 5.4, 13)  # where a correction is tabulated
_FINE = np.linspace(Z[0], Z[-1], 109)
_TO_FINE = make_interp_spline(Z, np.eye(len(Z)), k=5)(_FINE).T
_NORMAL = np.exp(-Z * Z / 2) / np.exp(-Z * Z / 2).sum()
_HERMITE = hermite_e.hermevander(Z, 4).T[1:] / [[1], [2], [6], [24]]

_FRACTIONS = np.array([0.3, 0.55, 0.75, 0.9, 0.99])  # of a row's largest correlation
_TO_POWERS = np.linalg.inv(_FRACTIONS[:, None] ** np.arange(5, 10))
_SKEWED = 0.08  # beyond this skewness, the dependence between the other rows is allowed for
_STRONG = 0.25  # the cumulants suffice while c, times the sd over the likelihood's own scale, is below this

_ALL_PAIRS = 1200  # rows; with more, each meets its neighbours and a systematic sample of the rest
_BLOCK, _NEIGHBOURS, _PAIRS = 256, 96, 4_000_000


def interpolate(table: Array, z: Array, precision: Array) -> Array:
    """A tabulated correction at the points z along a last axis.

    Beyond the table it keeps its curvature, but no more than cancels the cavity's ``precision`` in z. A
    series can run away far out, so it is also held below what would give the cavity an exponential tail.
    """
    fine, step = table @ _TO_FINE, _FINE[1] - _FINE[0]
    place = (z - _FINE[0]) / step
    below = place.clip(0, len(_FINE) - 2).astype(int)
    low, high = (np.take_along_axis(fine, index, axis=-1) for index in (below, below + 1))
    ends = np.diff(table, 2)[..., [0, -1]] / (Z[1] - Z[0]) ** 2
    curvature = np.where(z < 0, ends[..., :1], ends[..., 1:]).clip(0, precision[..., None])
    value = low + (high - low) * (place - below) + curvature * np.maximum(abs(z) - Z[-1], 0) ** 2 / 2
    return np.minimum(
        value - table[..., [len(Z) // 2]], 1.5 + precision[..., None] * (z * z / 2 - 0.6 * abs(z))
    )


def size(table: Array) -> Array:
    """The sd of a tabulated correction, for z standard normal."""
    table = table.clip(-3, 3)
    return np.sqrt((table - (table @ _NORMAL)[..., None]) ** 2 @ _NORMAL)


class Corrections:
    """``partners`` are always positions among the rows that have a likelihood."""

    def __init__(self, approximation: Approximation, sites: Sites) -> None:
        self.gaussian, self.seen, self.sites = approximation.gaussian, approximation.seen, sites
        self.sd, self.copies = np.sqrt(self.gaussian.variance[0]), self.gaussian.layout.copies
        self.cavity = approximation.cavity.of(self.seen)
        tilted, sd = tilt(sites, self.cavity), self.sd[self.seen]
        self.log_integral = tilted.log[0]
        ratio = tilted.variance[0] / sd**2
        shape = (
            tilted.shift[0] / sd,
            ratio - 1,
            tilted.skewness[0] * ratio**1.5,
            tilted.kurtosis[0] * ratio**2,
        )
        self.cumulants = np.array(shape)
        self.bend = np.minimum(sd / sites.scale, 1).ravel()
        self.sample = self._sample()

    def _sample(self) -> Array:
        """How many rows each stands for: 1 for those that matter most, and 0 for most of the others."""
        if len(self.sd) <= _ALL_PAIRS:
            return np.ones(len(self.seen))
        shared = self.gaussian.shared[0] / self.sd**2 * self.copies
        importance = (abs(self.cumulants[2]) + abs(self.cumulants[3]) / 4) * shared[self.seen] + 1e-30
        chance, wanted = np.zeros(len(importance)), max(_BLOCK, _PAIRS // len(self.sd))
        for _ in range(20):
            if (free := chance < 1).any():
                chance[free] = np.minimum(
                    importance[free] / importance[free].sum() * (wanted - (~free).sum()), 1
                )
        order, counts = importance.argsort(kind="stable"), np.zeros(len(importance))
        chosen = order[np.diff(np.floor(0.5 + np.r_[0, chance[order].cumsum()])) > 0]
        counts[chosen] = 1 / chance[chosen]
        return counts

    def blocks(self) -> Iterator[tuple[Array, Array, Array]]:
        """Rows; their partners; and for each pair, how many groups the partner stands for beside that row."""
        everything, layout = np.arange(len(self.sd)), self.gaussian.layout
        for some in blocks(len(everything), len(everything) if len(everything) <= _ALL_PAIRS else _BLOCK):
            rows, counts = everything[some], self.sample.copy()
            if layout.gaps is not None or layout.group is not None:
                counts[
                    slice(*np.searchsorted(self.seen, [rows[0] - _NEIGHBOURS, rows[-1] + _NEIGHBOURS]))
                ] = 1
            partners = np.flatnonzero(counts)
            others = self.seen[partners]
            own = (rows[:, None] == others) & (self.copies[others] > 0)
            yield rows, partners, (self.copies[others] - own) * counts[partners]

    def of_rows(self) -> tuple[Array, Array, float]:
        """Each row's table and the size of its second-order terms; and a correction to the log likelihood."""
        tables, sizes, log, skewness = [], [], 0.0, np.zeros(len(self.sd))
        skewness[self.seen] = self.cumulants[2] * self.copies[self.seen]
        for rows, partners, counts in self.blocks():
            others = self.seen[partners]
            correlation = self.gaussian.covariance(rows, others) / self.sd[rows, None] / self.sd[others]
            table, second, cubic = self.summed(correlation, partners, counts)
            tables.append(table)
            sizes.append(second)
            log += float(skewness[rows] @ cubic) / 12  # the leading term of log E[prod e_j]
        return np.vstack(tables), np.concatenate(sizes), log

    def of_linear(self, loadings: Array) -> tuple[Array, Array]:
        """The first two of those for linear functions of beta, from their loadings scaled to length 1."""
        partners = np.flatnonzero(self.sample)
        others = self.seen[partners]
        correlation = loadings @ self.gaussian.loadings[0, others].T / self.sd[others]
        return self.summed(correlation, partners, (self.copies[others] * self.sample[partners])[None])[:2]

    def summed(self, correlation: Array, partners: Array, counts: Array) -> tuple[Array, Array, Array]:
        """For each row of ``correlation``: its table, the size of its second-order terms, its skewness."""
        correlation = np.where(counts > 0, correlation.clip(-1, 1), 0)
        cumulants, power, sums = self.cumulants[:, partners], counts, []
        for cumulant in cumulants:
            power = power * correlation
            sums.append(power @ cumulant)
        table, second = np.array(sums).T @ _HERMITE, np.zeros(len(correlation))
        if np.isinf(self.sites.scale).all():
            return table, second, sums[2]
        for largest in correlation.max(axis=0, initial=0), correlation.min(axis=0, initial=0):
            if (strong := abs(largest) * self.bend[partners] > _STRONG).any():
                fraction = np.maximum(correlation[:, strong] / largest[strong], 0)
                power = counts[:, strong] * np.square(fraction * fraction)
                for coefficients in self._remainders(partners[strong], largest[strong]):
                    power *= fraction
                    table += power @ coefficients
        if (skewed := abs(sums[2]) > _SKEWED).any():
            counts = np.broadcast_to(counts, correlation.shape)
            dependence = self._dependence(correlation[skewed], partners, counts[skewed])
            table[skewed] += dependence
            second[skewed] = size(dependence)
        # The first two cumulants are matched unless a site's precision is at its floor.
        return table, second + np.minimum(sums[0] ** 2 + sums[1] ** 2, 1) / 10, sums[2]

    def _dependence(self, c: Array, partners: Array, counts: Array) -> Array:
        """The leading terms of log E[prod e_j | z] - sum log E[e_j | z], from pairs of partners.

        A pair with conditional covariance v adds v f_j' f_k' + v^2 f_j'' f_k'' / 2, where f_j is
        log E[e_j | z] as a function of the conditional mean. Their joint curvature damps the sum.
        """
        others, (skewness, kurtosis) = self.seen[partners], self.cumulants[2:, partners]
        between = self.gaussian.covariance(others, others) / np.outer(self.sd[others], self.sd[others])
        own = np.diag(between) - c * c

        def covariance(x: Array) -> Array:
            return (counts * x) @ between - c * np.vecdot(counts * x, c)[:, None]

        def over_pairs(x: Array, y: Array, with_y: Array) -> Array:
            return np.vecdot(counts * x, with_y - own * y)[:, None]

        second = skewness * c
        third, fourth = second * c, kurtosis * c**3
        with_third, with_fourth, weighted = covariance(third), covariance(fourth), counts * second
        slopes = (
            over_pairs(third, third, with_third) * _HERMITE[1] ** 2
            + over_pairs(third, fourth, with_fourth) * 2 * _HERMITE[1] * _HERMITE[2]
            + over_pairs(fourth, fourth, with_fourth) * _HERMITE[2] ** 2
        )
        # The square of the conditional covariance, between - c c', is expanded so that it is never formed.
        squares = np.vecdot(weighted @ between**2, weighted) - 2 * np.vecdot(
            weighted * c @ between, weighted * c
        )
        squares += np.vecdot(weighted, c * c) ** 2 - np.vecdot(weighted * second, own * own)
        curvature = np.vecdot(weighted, with_third**2) / np.maximum(
            np.vecdot(counts * third, with_third), 1e-12
        )
        damping = 1 + np.maximum(-curvature[:, None] * Z, 0)
        return (slopes / (2 * damping) + squares[:, None] * Z**2 / (4 * damping**2)).clip(-1, 1)

    def _remainders(self, partners: Array, largest: Array) -> Array:
        """What the cumulants leave of log E[e_j | z], as coefficients of (c / largest)^5 and on."""
        cavity, sd = self.cavity.of(partners), self.sd[self.seen[partners]]
        c = _FRACTIONS[:, None, None] * largest
        # Given z, theta_j is N(centre + sd c z, sd^2 (1 - c^2)). Dividing by its site leaves another cavity.
        shift, spread = sd * c * Z[:, None], (1 - c * c) * sd**2
        precision = np.broadcast_to(cavity.precision + 1 / spread - 1 / sd**2, shift.shape)
        parts = np.broadcast_arrays(cavity.centre, precision, cavity.slope + shift / spread)
        given = Cavity(*(part.reshape(-1, len(partners)) for part in parts))
        log = tilt(self.sites[partners], given).log.reshape(shift.shape) - self.log_integral[partners]
        log -= shift**2 / (2 * spread) + np.log(1 - c * c) / 2
        log -= sum(
            cumulant * c**power * hermite[:, None]
            for power, cumulant, hermite in zip(
                range(1, 5), self.cumulants[:, partners], _HERMITE, strict=True
            )
        )
        return np.einsum("pf,fzj->pjz", _TO_POWERS, log)
