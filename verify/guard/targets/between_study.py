"""The variance between studies in a meta-analysis, from their estimates x and standard errors se."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from math import fsum, inf, sqrt
from random import Random

from flint import ctx

from verify.guard.cases import ORDINARY, Case, Suite, Values, case_of, certified
from verify.guard.properties import bounded
from verify.reference.between_study import dersimonian_laird, reml_maxima

_NEVER_NEGATIVE = bounded("range: never negative", lambda **_: [(0, inf)])


def moments() -> Suite:
    cases = (
        certified(region, {"x": x, "se": se}, lambda x, se: [dersimonian_laird(x, se)], blur=True)
        for region, x, se in _studies()
    )
    return Suite(cases, _NEVER_NEGATIVE)


def reml() -> Suite:
    return Suite(_reml_cases(), _NEVER_NEGATIVE)


def _reml_cases() -> Iterator[Case]:
    """Only likelihoods with one maximum, so that every method which climbs has the same right answer."""
    for region, x, se in _studies():
        with ctx.workprec(96):
            maxima = reml_maxima(x, se)
        if len(maxima) == 1:
            # Rounding each x moves the squared residuals, and so tau^2, by this much.
            atol = 32 * sys.float_info.epsilon * max(map(abs, x)) * (max(x) - min(x))
            # An optimiser stops near 0, not at it, and tau^2 matters only beside the se^2.
            yield replace(case_of(region, {"x": x, "se": se}, maxima, [atol]), unit=min(se) ** 2)


def _studies() -> Iterator[tuple[str, Values, Values]]:
    random = Random(0)

    def study(k: int, tau: float, unevenness: float = 4) -> tuple[Values, Values]:
        """With few digits, so that a failure is easy to retype."""
        se = [float(f"{0.2 * unevenness ** random.random():.2g}") for _ in range(k)]
        x = (float(f"{0.5 + (3.4 * random.random() - 1.7) * sqrt(s * s + tau * tau):.3g}") for s in se)
        return tuple(x), tuple(se)

    yield ORDINARY, (1.0, 5.0, 9.0), (2.0, 2.0, 2.0)
    yield ORDINARY, (0.0, 1.0, 5.0), (0.5, 1.0, 2.0)
    yield ORDINARY, (1.0, 2.0, 3.0), (2.0, 3.0, 2.0)  # less spread than the errors alone would give
    for k in (2, 3, 4, 5, 8, 13):
        yield from ((ORDINARY, *study(k, tau)) for tau in (0, 0.2, 0.5, 1, 3))
    for k in (3, 8):
        x, se = study(k, 1)
        yield "equal-estimates", (0.5,) * k, se
        yield "far-from-zero", tuple(value + 1e6 for value in x), se
        for region, unit in (("small-units", 1e-3), ("small-units", 1e-8), ("large-units", 1e3)):
            yield region, *(tuple(float(f"{unit * v:.3g}") for v in column) for column in (x, se))  # type: ignore[misc]
        yield from (("large-tau", *study(k, tau)) for tau in (100, 1e4))
        yield from (("uneven-se", *study(k, tau, 1000)) for tau in (0.5, 20))
        yield "one-precise-study", x, (0.001, *se[1:])
        # With equal se, both estimates leave 0 where the sample variance of x passes se^2.
        spread = sqrt(fsum((value - fsum(x) / k) ** 2 for value in x) / (k - 1))
        yield from (("kink", x, (spread * (1 + nearness),) * k) for nearness in (1e-3, -1e-3, 1e-7, -1e-7))
    yield "many-studies", *study(25, 0.5)
