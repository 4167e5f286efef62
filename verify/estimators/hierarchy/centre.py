"""Where mu lies for each tau, and roughly how likely each tau is. This only decides where the nodes go."""

import numpy as np

from verify.estimators.hierarchy.conditional import Conditional, Nodes, blocks
from verify.estimators.hierarchy.likelihoods import Likelihood
from verify.estimators.hierarchy.roots import rising_root
from verify.estimators.inputs import Array

_SIDES = np.array([-1.0, 1.0]).reshape(2, 1, 1, 1)
_TILE = 4096  # pairs of a tau and a group, worked on at once


def _total(likelihood: Likelihood, values: Array) -> Array:
    return (likelihood.copies * values).sum(axis=(-2, -1))


def _precision(information: Array, tau2: Array) -> Array:
    """1 / sd of mu. The floor gives a finite step where mu is so far out that the likelihood is straight."""
    return np.sqrt(np.maximum(information, 1e-6 / (1 + tau2)))


def joint_centre(likelihood: Likelihood, tau2: Array, start: Array, tolerance: float) -> Array:
    """The mu at the joint mode of mu and every theta, to within ``tolerance`` of its sd."""

    def equation(mu: Array) -> tuple[Array, Array]:
        slope, information = np.zeros((2, len(mu)))
        for groups in blocks(len(likelihood), 4 * _TILE // len(mu)):
            part = likelihood[groups]
            given = Conditional(part, mu[:, None, None], tau2[:, None, None])
            slope += _total(part, given.score)
            information += _total(part, given.curvature * (given.sd**2 / given.tau2))
        root = _precision(information, tau2)
        return -slope / root, root

    return rising_root(equation, start, 2 + np.sqrt(tau2), tolerance)


def _marginal(likelihood: Likelihood, mu: Array, tau2: Array) -> Array:
    """The log likelihood with every theta integrated out, and its slope and curvature in mu."""
    given = Conditional(likelihood, mu[:, None, None], tau2[:, None, None])
    nodes = Nodes.covering(likelihood.empirical, given.mode, given.end(_SIDES), coarseness=2)
    peak, z = likelihood.log(given.mode), (nodes.theta - given.mode) / np.sqrt(given.tau2)
    mass = np.exp(given.residual(nodes.theta, peak) - z * z / 2 + nodes.log_weight)
    total = mass.sum(axis=-1, keepdims=True)
    mean, square = (np.vecdot(mass, power)[..., None] / total for power in (z, z * z))
    log = peak - given.score**2 * given.tau2 / 2 + np.log(total) - np.log(given.tau2) / 2
    slope = given.score + mean / np.sqrt(given.tau2)
    # For tau small beside a group's own sd, 1 - Var z is lost in the error of the rule; Laplace's is exact.
    weak = given.curvature * given.tau2
    lost = np.where((weak < 1e-3) & (given.tau2 < 0.1), weak, 1 - square + mean * mean)
    return _total(likelihood, np.stack([log, slope, lost / given.tau2]))


def marginal_centre(likelihood: Likelihood, tau2: Array, start: Array) -> tuple[Array, Array, Array]:
    """The mode and sd of mu given each tau, and the log likelihood of tau by Laplace's method in mu alone.

    Laplace's method in theta too would be cheaper, but its error grows with the number of groups.
    """
    last, (log, slope, information) = np.full(len(tau2), np.nan), np.zeros((3, len(tau2)))

    def equation(mu: Array) -> tuple[Array, Array]:
        moved = np.flatnonzero(mu != last)
        last[:] = mu
        for some in (moved[part] for part in blocks(len(moved), _TILE // len(likelihood))):
            parts = (likelihood[groups] for groups in blocks(len(likelihood), _TILE))
            totals = np.sum([_marginal(part, mu[some], tau2[some]) for part in parts], axis=0)
            log[some], slope[some], information[some] = totals
        root = _precision(information, tau2)
        negligible = log + 2 * (slope / root) ** 2 < log.max() - 300
        return -np.where(negligible, 0, slope / root), root

    mu = rising_root(equation, start, 2 + np.sqrt(tau2), 0.5)
    sd = 1 / _precision(information, tau2)
    return mu, sd, log + (slope * sd) ** 2 / 2 + np.log(sd)


def log_emphasis(likelihood: Likelihood, mu: Array, tau2: Array) -> Array:
    """The log of each group's highest finite central moment of g given each tau, by Laplace's method."""
    mu, tau2, columns = mu[:, None, None], tau2[:, None, None], []
    for groups in blocks(len(likelihood), 4 * _TILE // len(mu)):
        part = likelihood[groups]
        plain, tilted = Conditional(part, mu, tau2), Conditional(part.tilted(True, True), mu, tau2)
        top, bottom = (part.log(c.mode) - c.score**2 * tau2 / 2 + np.log(c.sd) for c in (tilted, plain))
        spread = part.moments * np.log(np.minimum(tilted.sd, 1))
        columns.append(top - bottom + part.log_tilt(tilted.mode) + spread)
    return np.concatenate(columns, axis=1)[..., 0]
