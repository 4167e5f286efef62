"""Points drawn in and round each set that ``solve`` finds, against the verdict at that one point and against
an integral of the loss that uses no identity."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy.special import hyp1f1

import verify
from verify.reference.compound_risks import normal_risk, poisson_risk, unknown_variance_risk

ROUNDING = 1e-7


def bayes(alpha, s, n):
    a = n / 2 + alpha
    return a / (a + 1) * hyp1f1(a + 1, a + 2, -s / 2) / hyp1f1(a, a + 1, -s / 2)


def james_stein(c, s, n):
    return (n - 2) / s


def nothing(c, s, n):
    return 0 * s


# The rule with {} for its constant, the same in NumPy, the other rule likewise, the least n, and the model.
CLAIMS = [
    ("{}/(S+2)", lambda c, s, n: c / (s + 2), None, nothing, 3, {}),
    ("{}/(S+2)", lambda c, s, n: c / (s + 2), None, nothing, 3, {"risk": "eb"}),
    ("{}/S", lambda c, s, n: c / s, "0", nothing, 3, {}),
    ("{}*S/(S^2+5)", lambda c, s, n: c * s / (s**2 + 5), "0", nothing, 3, {}),
    ("(n-2-{}/S)/S", lambda c, s, n: (n - 2 - c / s) / s, "james_stein", james_stein, 7, {}),
    ("min(1, {}/S)", lambda c, s, n: np.minimum(1, c / s), None, nothing, 3, {}),
    ("min(1, {}/S)", lambda c, s, n: np.minimum(1, c / s), "james_stein", james_stein, 3, {}),
    ("where(S < {}, 0, james_stein)", lambda c, s, n: (s >= c) * (n - 2) / s, "0", nothing, 3, {}),
    ("{}*(1-exp(-S/3))/S", lambda c, s, n: -c * np.expm1(-s / 3) / s, None, nothing, 3, {}),
    ("bayes({})", bayes, None, nothing, 3, {}),
    ("{}/(S+1)", None, "0", None, 4, {"subspace": 1}),
    ("{}*V/(S+V)", lambda c, s, n: c / (s + 1), None, nothing, 3, {"df": 5}),
    ("{}/(S+n-1)", lambda c, s, n: c / (s + n - 1), None, nothing, 2, {"model": "poisson"}),
]


def integral(rule, c, n, at, options):
    def phi(s):
        return rule(c, s, n)

    if options.get("model") == "poisson":
        return poisson_risk(phi, [at / n] * n)
    if "df" in options:
        return unknown_variance_risk(phi, n, options["df"], at)
    return normal_risk(phi, n, at, [c] if c > 0 else [])


def ends_at(interval, n):
    return [sympy.sympify(end.exact.replace("inf", "oo"), {"n": n}, rational=True) for end in interval]


@pytest.mark.parametrize(("rule", "phi", "other", "psi", "least", "options"), CLAIMS)
def test_points_of_a_solution(rule, phi, other, psi, least, options):
    kind, draw = "dominates" if other else "minimax", random.Random(f"{rule} {other} {options}")
    solution = verify.Question(kind, rule.format("c"), other or "0", **options).solve("c", f"{least}..")
    (interval,) = solution.holds
    assert not solution.undecided
    for _ in range(5):
        n = least + draw.choice([0, 1, 4, 40])
        low, high = ends_at(interval, n)
        edge = draw.choice([end for end in (low, high) if end.is_finite] or [sympy.Integer(n)])
        c = edge + draw.choice([0, 1, -1]) * sympy.Rational(draw.randint(1, 30), 20)
        inside = sympy.Interval(low, high, not interval.start.closed, not interval.stop.closed).contains(c)
        try:
            verdict = verify.Question(kind, rule.format(f"({c})"), other or "0", **options).answer(n)
        except verify.InputError:
            assert not inside
            continue
        assert bool(verdict) == bool(inside), (n, c)
        if phi is None or n > (3 if options.get("model") else 12) or "risk" in options:
            continue
        if inside:
            at = draw.uniform(0.1, 8)
            assert integral(phi, float(c), n, at, options) < integral(psi, 0, n, at, options) + ROUNDING
        elif verdict.witness and 0 < (at := float(Fraction(next(iter(verdict.witness.values()))))) <= 10:
            assert integral(phi, float(c), n, at, options) > integral(psi, 0, n, at, options) - ROUNDING
