"""The models that data can be shrunk under. Imports nothing heavy, so that the command's help can read it."""

from typing import NamedTuple

from symbolic.errors import InputError

_POSTERIOR = ("mean", "median")
_ALL = ("weights", "level", "alpha")
_RECIPE = (*_ALL, "nu", "lam", "covariates", "factors", "ordered")


class Entry(NamedTuple):
    """A model's public function, its methods (the default first), and that function's other arguments."""

    function: str
    methods: tuple[str, ...]
    required: tuple[str, ...]
    optional: tuple[str, ...]
    parameter: str  # what is estimated
    scale: str = "original"  # that of theta


MODELS = {
    "normal": Entry(
        "shrink_normal",
        (*_POSTERIOR, "james-stein"),
        ("values",),
        ("se", "sampling_variance", "df", "center", *_RECIPE),
        "value",
    ),
    "binomial": Entry(
        "shrink_binomial",
        (*_POSTERIOR, "mode", "approx-mode", "approx-mean"),
        ("successes",),
        ("trials", "failures", *_RECIPE),
        "proportion",
        "logit",
    ),
    "poisson": Entry(
        "shrink_poisson", (*_POSTERIOR, "mode"), ("count",), ("exposure", *_RECIPE), "rate", "log"
    ),
    "variance": Entry(
        "shrink_variance", (*_POSTERIOR, "mode"), ("variance", "df"), _RECIPE, "variance", "log"
    ),
    "multinomial": Entry("shrink_multinomial", _POSTERIOR, ("count",), ("by", *_RECIPE), "share", "log"),
    "poisson-gamma": Entry("shrink_poisson_gamma", _POSTERIOR, ("values",), ("a0", *_ALL), "Poisson mean"),
    "bernoulli-beta": Entry("shrink_bernoulli_beta", _POSTERIOR, ("values",), ("a0", *_ALL), "probability"),
    "uniform-gamma": Entry("shrink_uniform_gamma", _POSTERIOR, ("values",), ("a", *_ALL), "upper end"),
}


def require_method(model: str, method: str) -> None:
    if method not in MODELS[model].methods:
        raise InputError(
            f"the {model} model has no method {method!r}; use {', '.join(MODELS[model].methods)}"
        )
