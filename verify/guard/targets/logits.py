"""Leonard's estimates of proportions: columns (2), (3) and (4) of his table, on his counts and on others."""

from collections.abc import Sequence

from flint import arb

from verify.guard.cases import ORDINARY, Suite, certified
from verify.guard.properties import bounded
from verify.reference.logits.logit_means import approximate_means
from verify.reference.logits.modes import Model, expit, mode

_COURSES = (7, 3, 3, 10, 11, 42, 5, 32, 45, 12), (27, 16, 15, 26, 95, 89, 27, 72, 102, 84)
_COUNTS = (
    (ORDINARY, *_COURSES),
    (ORDINARY, (2, 8), (10, 10)),
    (ORDINARY, (1, 5, 9), (10, 10, 10)),
    (ORDINARY, (3, 20, 11, 45, 30), (30, 40, 25, 50, 90)),
    (ORDINARY, (18, 17, 16, 15, 14, 12, 11, 10, 9, 7), (45,) * 10),
    ("equal-groups", (3, 3, 3, 3), (12, 12, 12, 12)),
    ("large-counts", (100_000, 250_000, 400_000, 900_000), (1_000_000,) * 4),
    ("rare-events", (2, 15, 90, 400), (1_000_000,) * 4),
    ("near-certain-events", (999_998, 999_985, 999_910, 999_600), (1_000_000,) * 4),
    ("uneven-trials", (1, 4, 700, 100_000), (2, 20, 1000, 1_000_000)),
    ("many-groups", tuple(2 + 7 * i % 37 for i in range(40)), tuple(range(45, 85))),
)
_ZERO_COUNTS = ("zero-counts", (0, 4, 9, 20), (20, 20, 20, 20))  # these have no empirical logit
_PRIORS = ((1.0, 1.0), (4.0, 0.5), (10.0, 2.0))


def suite(method: str) -> Suite:
    def reference(successes: Sequence[int], trials: Sequence[int], nu: arb, lam: arb) -> list[arb]:
        model = Model(successes, trials, nu, lam, approximate=method != "mode")
        return [expit(a) for a in (approximate_means(model, 105) if method == "approx-mean" else mode(model))]

    counts = (*_COUNTS, _ZERO_COUNTS) if method == "mode" else _COUNTS
    # Leonard's own prior gives a second, collapsed mode, so it is used on his counts alone.
    points = [(*data, *prior) for data in counts for prior in _PRIORS] + [
        ("vague-prior", *_COURSES, 1e-4, 1.0)
    ]
    cases = (
        certified(region, dict(zip(("successes", "trials", "nu", "lam"), inputs, strict=True)), reference)
        for region, *inputs in points
    )
    return Suite(cases, bounded("range: between the least and the greatest raw proportion", _raw_range))


def _raw_range(successes: Sequence[int], trials: Sequence[int], **_: float) -> list[tuple[float, float]]:
    raw = [y / n for y, n in zip(successes, trials, strict=True)]
    return [(min(raw), max(raw))] * len(raw)
