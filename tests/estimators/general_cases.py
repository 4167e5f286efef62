"""Data sets for the general model, with small and zero counts, on which it is compared with NUTS.

Each is a model's name and the keywords of its function. ``python -m tests.benchmarks.nuts`` runs NUTS on them
and writes ``nuts.json`` beside this file.
"""

import numpy as np


def cases():
    x = [-0.9, 0.3, 1.4, -1.6, 0.7, -0.2, 1.9, -0.5, 0.1, 1.1, -1.2, 0.6]
    n = [5, 12, 8, 30, 4, 20, 6, 9, 15, 3, 25, 10]
    rows, columns = np.repeat(list("abcd"), 4).tolist(), list("wxyz") * 4
    effects = [0.3, 1.9, -0.8, 2.6, 0.1, 1.2, 3.9, -1.4, 0.9, 0.4]
    errors = [0.5, 1.1, 0.3, 0.9, 0.7, 1.6, 0.8, 0.4, 1.2, 0.6]
    series = [0, 1, 0, 0, 2, 1, 3, 6, 4, 7, 3, 5, 2, 1, 0, 1, 0, 0, 2, 0]
    teams = [5, 2, 0, 1, 3, 3, 7, 0, 1, 0, 1, 2, 9, 4, 1]
    return {
        "binomial regression": (
            "binomial",
            {"successes": [0, 4, 6, 1, 4, 3, 5, 0, 8, 1, 2, 3], "trials": n, "covariates": {"x": x}},
        ),
        "binomial, a factor with a rare level": (
            "binomial",
            {
                "successes": [0, 1, 0, 0, 1, 9, 2, 5, 3, 0, 7, 2],
                "trials": n,
                "factors": {"f": sorted("abc" * 4)},
            },
        ),
        "Poisson regression, rare events": (
            "poisson",
            {"count": [0, 1, 3, 0, 0, 2, 1, 0, 0, 1, 1, 4], "exposure": n, "covariates": {"x": x}},
        ),
        "two-way table": (
            "poisson",
            {
                "count": [68, 20, 15, 5, 119, 84, 54, 29, 26, 17, 14, 14, 7, 94, 10, 16],
                "factors": {"r": rows, "c": columns},
            },
        ),
        "sparse two-way table": (
            "poisson",
            {"count": [3, 0, 1, 0, 7, 2, 0, 1, 0, 0, 2, 0, 4, 5, 1, 0], "factors": {"r": rows, "c": columns}},
        ),
        "log-variance regression": (
            "variance",
            {
                "variance": [0.3, 1.4, 5.1, 0.4, 0.6, 1.9, 3.3, 0.2, 2.2, 1.5, 0.9, 4.0],
                "df": [9, 12, 10, 30, 9, 20, 9, 9, 15, 10, 25, 10],
                "covariates": {"x": x},
            },
        ),
        "ordered Poisson": ("poisson", {"count": series, "ordered": range(20)}),
        "ordered binomial, with a covariate": (
            "binomial",
            {
                "successes": [0, 1, 3, 4, 3, 12, 6, 5, 6, 1, 1, 0],
                "trials": n,
                "covariates": {"x": x},
                "ordered": range(12),
            },
        ),
        "multinomial": ("multinomial", {"count": [0, 3, 5, 12, 1, 0]}),
        "multinomial, one large cell": ("multinomial", {"count": [95, 3, 0, 2]}),
        "several multinomials": (
            "multinomial",
            {"count": teams, "by": sorted("abcde" * 3), "factors": {"cell": list("xyz") * 5}},
        ),
        "histogram": ("multinomial", {"count": series, "ordered": range(20)}),
        "estimated standard errors": ("normal", {"values": effects, "se": errors, "df": [3, 5] * 5}),
        "estimated standard errors, 2 df and an outlier": (
            "normal",
            {"values": [0.1, -0.2, 0.3, 0.0, 4.0, 0.2, -0.4, 0.5], "se": errors[:8], "df": 2},
        ),
    }
