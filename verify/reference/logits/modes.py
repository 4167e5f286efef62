"""Leonard's exchangeable model for binomial logits, and certified modes of its posterior.

The logits are N(mu, s2) with mu flat and nu lambda / s2 chi-square on nu degrees of freedom. With mu and
s2 integrated out their log prior is -(nu + m - 1)/2 log(nu lambda + SS), where SS is the sum of squares
of the m logits about their mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import arb, arb_mat, ctx

_MOST_SWEEPS = 2000


@dataclass(frozen=True)
class Model:
    """Counts and a prior. If ``approximate``, each likelihood is replaced by its normal approximation."""

    successes: Sequence[int]
    trials: Sequence[int]
    nu: arb
    lam: arb
    approximate: bool = False

    def empirical(self) -> tuple[list[arb], list[arb]]:
        """The empirical logits log(y/(n - y)) and their variances 1/y + 1/(n - y)."""
        counts = [(arb(y), arb(n - y)) for y, n in zip(self.successes, self.trials, strict=True)]
        return [(y / rest).log() for y, rest in counts], [1 / y + 1 / rest for y, rest in counts]

    def likelihoods(self, logits: Sequence[arb]) -> list[tuple[arb, arb, arb]]:
        """Each group's log likelihood, its derivative, and minus its second derivative."""
        if self.approximate:
            gaps = zip(logits, *self.empirical(), strict=True)
            return [(-(z - a) * (z - a) / (2 * v), (z - a) / v, 1 / v) for a, z, v in gaps]
        return [
            (y * a - n * a.exp().log1p(), y - n * expit(a), n * expit(a) * expit(-a))
            for a, y, n in zip(logits, self.successes, self.trials, strict=True)
        ]

    def variance(self, logits: Sequence[arb]) -> arb:
        """s2 = (nu lambda + SS) / (nu + m - 1)."""
        return (self.nu * self.lam + sum(d * d for d in deviations(logits))) / (self.nu + len(logits) - 1)

    def log_posterior(self, logits: Sequence[arb]) -> arb:
        """The log of the joint posterior density of the logits, up to a constant."""
        log_prior = -(self.nu + len(logits) - 1) / 2 * self.variance(logits).log()
        return log_prior + sum(value for value, _, _ in self.likelihoods(logits))

    def gradient(self, logits: Sequence[arb]) -> arb_mat:
        s2 = self.variance(logits)
        terms = zip(self.likelihoods(logits), deviations(logits), strict=True)
        return arb_mat([[score - d / s2] for (_, score, _), d in terms])

    def curvature(self, logits: Sequence[arb]) -> arb_mat:
        """Minus the Hessian of the log posterior."""
        m, s2, gaps = len(logits), self.variance(logits), deviations(logits)
        pull = 2 / ((self.nu + m - 1) * s2 * s2)
        matrix = arb_mat([[-1 / (m * s2) - pull * d * e for e in gaps] for d in gaps])
        for i, (_, _, information) in enumerate(self.likelihoods(logits)):
            matrix[i, i] += information + 1 / s2
        return matrix


def expit(logit: arb) -> arb:
    return 1 / (1 + (-logit).exp())


def deviations(values: Sequence[arb]) -> list[arb]:
    mean = sum(values) / len(values)
    return [value - mean for value in values]


def smoothed(values: Sequence[arb], variances: Sequence[arb], s2: arb) -> list[arb]:
    """The posterior means of normal means given s2: each value drawn towards the weighted mean of all."""
    weights = [1 / (v + s2) for v in variances]
    centre = sum(w * z for w, z in zip(weights, values, strict=True)) / sum(weights)
    return [centre + s2 * w * (z - centre) for w, z in zip(weights, values, strict=True)]


def mode(model: Model, start: Sequence[arb] | None = None) -> list[arb]:
    """Enclose the strict local maximum to which the modal equations lead from ``start``, or give nan.

    The default start is the raw logits, which leads to the mode that shrinks least. The search is
    heuristic; the result rests on ``enclose_root`` and ``positive_definite`` alone.
    """
    raw = [
        (arb(2 * y + 1) / (2 * (n - y) + 1)).log() for y, n in zip(model.successes, model.trials, strict=True)
    ]
    box = enclose_root(model, search(model, list(start or raw)), arb((1, -ctx.prec // 2)))
    if box is None or not positive_definite(model.curvature(box)):
        return [arb("nan")] * len(raw)
    return box


def peak(model: Model, centre: Sequence[arb], radius: arb) -> list[arb]:
    """Enclose the one point within ``radius`` of ``centre`` where the posterior is greatest, or give nan.

    It is a mode inside that box, on the whole of which the log posterior is strictly concave.
    """
    found, box = mode(model, [a.mid() for a in centre]), [a + arb(0, radius) for a in centre]
    inside = all(abs(a - middle) < radius for a, middle in zip(found, centre, strict=True))
    # The log likelihood is strictly concave. So is the log prior, weakly, wherever SS <= nu lambda; and the
    # root of SS, a seminorm, is at most its value at the centre plus the distance from there.
    reach = sum(abs(d) for d in deviations(centre)) + radius * arb(len(centre)).sqrt()
    concave = reach * reach < model.nu * model.lam or positive_definite(model.curvature(box))
    return found if inside and concave else [arb("nan")] * len(found)


def enclose_root(model: Model, centre: Sequence[arb], radius: arb) -> list[arb] | None:
    """Krawczyk's test: balls that hold the one zero of the gradient within ``radius`` of ``centre``, or None.

    With C the curvature and Y any matrix, x + Y g(x) + (I - Y C(X))(X - x) holds every zero in the
    box X, and if it lies strictly inside X there is exactly one.
    """
    m, x, offset = len(centre), [a.mid() for a in centre], arb(0, radius)
    box = [a + offset for a in x]
    identity = arb_mat([[int(i == j) for j in range(m)] for i in range(m)])
    inverse = model.curvature(x).solve(identity, nonstop=True).mid()
    step = inverse * model.gradient(x) + (identity - inverse * model.curvature(box)) * arb_mat(
        m, 1, [offset] * m
    )
    if not all(abs(move) < radius for move in step.entries()):
        return None
    return [a + move for a, move in zip(x, step.entries(), strict=True)]


def positive_definite(matrix: arb_mat) -> bool:
    """Whether every symmetric matrix in the ball is certainly so, by Sylvester's leading minors."""
    rows = matrix.tolist()
    return all(arb_mat([row[:k] for row in rows[:k]]).det() > 0 for k in range(1, len(rows) + 1))


def search(model: Model, logits: list[arb]) -> list[arb]:
    """Re-estimate s2 and the logits in turn; then polish by Newton's method."""
    for _ in range(_MOST_SWEEPS):
        terms = model.likelihoods(logits)
        working = [a + score / information for a, (_, score, information) in zip(logits, terms, strict=True)]
        moved = smoothed(working, [1 / information for _, _, information in terms], model.variance(logits))
        # Far from its peak a likelihood is nearly linear, and a full step would overshoot.
        before, logits = logits, [b.min(a + 1).max(a - 1).mid() for a, b in zip(logits, moved, strict=True)]
        if not any(abs(a - b) > 1e-5 for a, b in zip(logits, before, strict=True)):
            break
    for _ in range(ctx.prec.bit_length() - 2):
        step = model.curvature(logits).solve(model.gradient(logits), nonstop=True)
        logits = [(a + move).mid() for a, move in zip(logits, step.entries(), strict=True)]
    return logits
