"""The trapezoid rule for a few hyperparameters, on a lattice that is grown outwards from their mode."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from scipy.optimize import nnls

from verify.estimators.inputs import Array

Evaluate = Callable[[Array], tuple[Array, Array]]  # points -> their log densities, and a row of features each

# By the number of dimensions: the step in sds, and how far the log density is followed down.
_STEP = {1: 0.9, 2: 1.15, 3: 1.35, 4: 1.45}
_DROP = {1: 12.0, 2: 9.0, 3: 8.0, 4: 8.0}
_WIDEST_SD = (
    0.85  # on the log or logit scale: what is integrated changes within this, however flat the density
)
_GRADING = 5.0  # beyond this many sds the steps grow, since the tails fall only exponentially
_ROUGHNESS = 0.1  # the most by which alternate points may disagree; the rule's error is below its square
_MOST_POINTS = 80_000
_RANK_TOLERANCE = 2e-3  # in sds: a combination of features that varies by less is not matched


def find_mode(evaluate: Evaluate, x: Array) -> tuple[Array, Array]:
    """The mode, and the covariance of the normal approximation there, by Newton's method on differences."""
    size, unit = len(x), np.eye(len(x))
    pairs = list(combinations(range(size), 2))
    stencil = np.array(
        [np.zeros(size), *unit, *-unit, *(s * (unit[i] + unit[j]) for s in (1, -1) for i, j in pairs)]
    )
    width, best, height = np.full(size, 0.4), x, -np.inf
    for _ in range(60):
        log = evaluate(x + stencil * width)[0]
        if log[0] < height - 0.02:
            x = (x + best) / 2
            continue
        best, height = x, log[0]
        up, down, both = log[1 : size + 1], log[size + 1 : 2 * size + 1], log[2 * size + 1 :].reshape(2, -1)
        curvature = np.diag(2 * height - up - down)
        for (i, j), total in zip(pairs, both.sum(axis=0), strict=True):
            curvature[i, j] = curvature[j, i] = (2 * height - total - curvature[i, i] - curvature[j, j]) / 2
        values, vectors = np.linalg.eigh(curvature / np.outer(width, width))
        covariance = vectors / np.maximum(abs(values), 0.3) @ vectors.T
        gradient = (up - down) / (2 * width)
        step, wanted = covariance @ gradient, np.minimum(np.diag(np.linalg.inv(covariance)) ** -0.5, 0.6)
        if step @ gradient < 0.1 and np.all(width < 3 * wanted):
            return x + step, covariance
        x, width = x + step / max(1, abs(step).max() / 2), wanted
    return best, covariance


@dataclass
class Lattice:
    """Points ``centre + basis @ graded(index)``. ``log`` includes the volume of each one's cell."""

    centre: Array
    basis: Array  # lower triangular, so that the first coordinate depends on the first index alone
    steps: Array
    index: Array
    log: Array
    features: Array

    @classmethod
    def grown(cls, evaluate: Evaluate, centre: Array, covariance: Array) -> "Lattice":
        size, basis = len(centre), np.linalg.cholesky(covariance)
        steps = _STEP[size] * np.minimum(1, _WIDEST_SD / np.diag(basis))
        while True:
            lattice = cls(centre, basis, steps, np.empty((0, size), int), np.empty(0), np.empty(0))
            lattice._fill(evaluate)
            rough = lattice.roughness > _ROUGHNESS * (2 if size > 2 else 1)
            # A lattice that would grow too large is left rough, which the estimate of error then shows.
            if not rough.any() or len(lattice.log) > _MOST_POINTS / 4 * 0.6 ** rough.sum():
                return lattice
            steps = np.where(rough, 0.6 * steps, steps)

    def points(self, index: Array) -> Array:
        return self.centre + _GRADING * np.sinh(index * self.steps / _GRADING) @ self.basis.T

    def _fill(self, evaluate: Evaluate) -> None:
        """Start with a ball, and add the neighbours of every point that matters."""
        size = len(self.centre)
        radius = np.sqrt(2 * _DROP[size]) * 0.9
        box = np.array(
            list(product(*(range(-int(radius / step), int(radius / step) + 1) for step in self.steps)))
        )
        fresh, known = box[np.linalg.norm(box * self.steps, axis=1) <= radius], set[tuple[int, ...]]()
        moves, features = np.vstack([np.eye(size, dtype=int), -np.eye(size, dtype=int)]), []
        while len(fresh):
            if len(self.index) + len(fresh) > _MOST_POINTS:
                raise ArithmeticError("the hyperparameters' posterior is too irregular to integrate")
            log, found = evaluate(self.points(fresh))
            log = log + np.log(np.cosh(fresh * self.steps / _GRADING)).sum(axis=1)
            known.update(map(tuple, fresh.tolist()))
            features.append(found)
            self.index, self.log = np.vstack([self.index, fresh]), np.r_[self.log, log]
            around = (fresh[log > self.log.max() - _DROP[size], None] + moves).reshape(-1, size)
            fresh = np.array(sorted(set(map(tuple, around.tolist())) - known))
        self.features = np.vstack(features)

    @property
    def weights(self) -> Array:
        weights = np.exp(self.log - self.log.max())
        return weights / weights.sum()

    @property
    def roughness(self) -> Array:
        """Along each axis, how far the sums over the even and the odd points differ."""
        return abs(self.weights @ (-1.0) ** self.index)

    def subdivided(self, axes: list[int], parts: int, log_factor: Array, values: Array) -> tuple[Array, ...]:
        """Cut each cell that matters into ``parts`` along each of the ``axes``, by parabolic interpolation.

        Return the small cells' indices, their weights times e^``log_factor``, and their rows of ``values``.
        """
        place = {tuple(index): i for i, index in enumerate(self.index.tolist())}
        live = np.flatnonzero(self.log > self.log.max() - _DROP[len(self.centre)])
        offsets = np.zeros((parts ** len(axes), len(self.centre)))
        offsets[:, axes] = list(product((np.arange(parts) + 0.5) / parts - 0.5, repeat=len(axes)))
        columns = np.c_[self.log + log_factor, values]
        fine = columns[live, None]
        for axis in axes:
            x, move = offsets[:, axis, None], np.eye(len(self.centre), dtype=int)[axis]
            beside = ([place[tuple(i)] for i in (self.index[live] + way).tolist()] for way in (move, -move))
            up, down = (columns[points, None] - columns[live, None] for points in beside)
            for change in up, down:
                change[..., 0] = np.maximum(change[..., 0], -12)
            fine = fine + x * ((up - down) + (up + down) * x) / 2
        fine = fine.reshape(-1, columns.shape[1])
        weights = np.exp(fine[:, 0] - fine[:, 0].max())
        return (self.index[live, None] + offsets).reshape(len(fine), -1), weights / weights.sum(), fine[:, 1:]


def thin(weights: Array, features: Array) -> tuple[Array, Array, float]:
    """A few of the points, new weights that keep the means of the ``features``, and the error in those."""
    live = np.flatnonzero(weights > 1e-7)
    root = np.sqrt(weights[live])
    centred = features[live] - weights[live] @ features[live] / weights[live].sum()
    vectors, values, _ = np.linalg.svd(root[:, None] * centred, full_matrices=False)
    tolerance = _RANK_TOLERANCE
    while True:
        system = np.c_[root, vectors[:, values > tolerance]].T
        new = root * nnls(system, system @ root, maxiter=100 * len(root))[0]
        error = abs(new @ centred).max()
        if error < _RANK_TOLERANCE or tolerance < 1e-6:
            return live[new > 0], new[new > 0] / new.sum(), float(error)
        tolerance /= 3
