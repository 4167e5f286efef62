"""Better corrections for the few quantities whose second-order terms are large.

The quantity is pinned at several values by a very precise site, and expectation propagation is run again on
the rest. The likelihood of each value is then its marginal density. That costs a whole fit for each value.
"""

import numpy as np
from scipy.interpolate import make_interp_spline

from verify.estimators.inputs import Array
from verify.estimators.latent.corrections import Z
from verify.estimators.latent.propagation import Approximation, propagate
from verify.estimators.latent.sites import Sites

_AT = np.array([2, 4, 6, 8, 10])  # the entries of Z at which a quantity is pinned
_TO_TABLE = make_interp_spline(Z[_AT], np.eye(len(_AT)), k=3)(Z.clip(*Z[_AT[[0, -1]]])).T
_SHARPNESS = 1e3  # the quantity's sd over the pin's


def pin_rows(approximation: Approximation, sites: Sites, rows: Array, tables: Array) -> Array:
    """The improved ``tables`` of these rows."""
    cavity, sd = approximation.cavity.of(rows), np.sqrt(approximation.gaussian.variance[0, rows, None])
    theta = cavity.centre[0, :, None] + sd * Z[_AT]
    pinned = np.arange(approximation.r.size) == rows.repeat(len(_AT))[:, None]
    r, h = np.where(pinned, 0, approximation.r), np.where(pinned, 0, approximation.h)
    r[pinned] = (_SHARPNESS / sd).repeat(len(_AT)) ** 2
    h[pinned] = r[pinned] * theta.ravel()
    log = _refit(approximation, sites, np.stack([r, h]), theta.size, pinned=pinned)
    return _improved(tables, log - cavity.log(theta[None])[0])


def pin_linear(approximation: Approximation, sites: Sites, linear: Array, tables: Array) -> Array:
    """The improved ``tables`` of these linear functions of beta."""
    gaussian = approximation.gaussian
    scaled = (linear / np.linalg.norm(linear @ gaussian.root[0], axis=1, keepdims=True)).repeat(
        len(_AT), axis=0
    )
    values = scaled @ gaussian.coefficients[0] + np.tile(Z[_AT], len(linear))
    start = np.stack([approximation.r, approximation.h])
    log = _refit(approximation, sites, start, len(values), observed=_SHARPNESS * np.c_[scaled, values])
    return _improved(tables, log + Z[_AT] ** 2 / 2)


def _refit(approximation: Approximation, sites: Sites, start: Array, fits: int, **pins: Array) -> Array:
    gaussian = approximation.gaussian
    tau2, log_rho = gaussian.tau2.repeat(fits), gaussian.log_rho.repeat(fits)
    log = propagate(gaussian.layout, approximation.seen, sites, tau2, log_rho, start, 0.03, **pins)[1]
    return log.reshape(-1, len(_AT))


def _improved(tables: Array, values: Array) -> Array:
    change = values - tables[:, _AT]
    return tables + (change - change[:, [len(_AT) // 2]]) @ _TO_TABLE
