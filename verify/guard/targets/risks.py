"""Excess empirical Bayes risks, wherever they are finite."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from verify.guard.cases import DIGITS, ORDINARY, Case, Suite, case_of
from verify.guard.properties import bounded
from verify.models.normal_means.risks import excess_risk

# Each rule as it is written, and the values of n and of its parameter. Those of alpha are exact in binary.
_RULES: dict[str, tuple[str, list[dict[str, Any]]]] = {
    "james-stein": ("james_stein", [{"n": n} for n in (3, 4, 5, 10, 21, 100, 2000, 1_000_000)]),
    "positive-part": ("plus(james_stein)", [{"n": n} for n in (3, 4, 5, 10, 21, 100, 2000)]),
    "nested": (
        "nested({j})",
        [{"n": n, "j": j} for j in (2, 3, 4) for n in (4 * j - 1, 4 * j, 21, 100, 2000)],
    ),
    "bayes": (
        "bayes({alpha})",
        [{"n": n, "alpha": alpha} for n, alpha in ((3, 0.5), (6, 1.0), (11, 2.5), (20, 1.0), (1000, 1.0))],
    ),
}
_POINTS = {ORDINARY: (0.01, 0.1, 0.25, 0.5, 0.9, 1.0), "small-w": (1e-4, 1e-8), "w-near-1": (0.999999,)}

_DOMINATES = bounded("domination: at most James-Stein's 2w/n", lambda w, n: [(-inf, 2 * w / n)])
_PROPERTIES = {
    "positive-part": [_DOMINATES],
    "nested": [
        bounded(
            "domination: at most James-Stein's 2w/n, for j < 4 or n > 16",
            lambda w, n, j: [(-inf, 2 * w / n if j < 4 or n > 16 else inf)],
        )
    ],
    "bayes": [
        bounded(
            "Remark 1.3: at most w, for n >= 4 + 2 alpha",
            lambda w, n, alpha: [(-inf, w if n >= 4 + 2 * alpha else inf)],
        )
    ],
}


def suite(name: str) -> Suite:
    positive = bounded("range: never negative", lambda **_: [(0, inf)])
    return Suite(_cases(name), positive, *_PROPERTIES.get(name, []))


def _cases(name: str) -> Iterator[Case]:
    rule, settings = _RULES[name]
    points = [(region, w) for region, values in _POINTS.items() for w in values]
    for setting in settings:
        exact = [Fraction(w) for _, w in points]
        risks = excess_risk(rule.format(**setting), setting["n"], exact, DIGITS + 1)
        for (region, w), risk in zip(points, risks, strict=True):
            yield case_of("large-n" if setting["n"] > 100 else region, {"w": w} | setting, [risk.ball])
