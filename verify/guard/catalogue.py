"""What the guard can test. Nothing heavy is imported until a target's values are asked for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from symbolic.errors import InputError, unknown

if TYPE_CHECKING:
    from verify.guard.cases import Suite

RTOL = 1e-10


@dataclass(frozen=True)
class Target:
    """``builder`` makes the suite from ``options``: a function, or the name of one in ``guard.targets``.

    ``se`` is None unless the target is an estimator on x[], and then says whether it takes a standard error.
    """

    name: str
    signature: str
    says: str
    source: str
    builder: str | Callable[..., Suite]
    options: tuple[object, ...] = ()
    se: bool | None = None

    def with_se(self) -> Target:
        if self.se is None:
            raise InputError(f"--se is for the estimators on x[], and {self.name} is {self.signature}")
        return replace(self, signature=self.signature.replace(")", ", se)"), se=True)


def _examples() -> list[Target]:
    found = []
    for number, family in enumerate(("normal", "poisson-gamma", "bernoulli-beta", "uniform-gamma"), 1):
        shape, source = ", alpha0" if number in (2, 3) else "", f"Li (1981) Example 2.{number}"
        pair = f"f(w, w0{shape})"
        found += [
            Target(f"{kind}-{family}", signature, says, source, f"examples.{builder}", (family,))
            for kind, builder, signature, says in (
                ("bayes-rule", "bayes_rule", f"f(x, w{shape})", "E[theta | x] under the prior G_w"),
                ("kl", "information", pair, "K(w, w0), the mean of log h(X|w) under w0"),
                ("divergence", "divergence", pair, "K(w0, w0) - K(w, w0)"),
            )
        ]
    return found


def _shrinker(name: str, equation: str, says: str) -> Target:
    staged, clipped, to_mean = (word in name for word in ("nested", "positive-part", "to-mean"))
    signature, source = "f(x[], j)" if staged else "f(x[])", f"Li (1981) ({equation})"
    source += " about the mean" * to_mean
    return Target(name, signature, says, source, "shrinkers.suite", (staged, clipped, to_mean), se=False)


def _risk(rule: str, signature: str, says: str) -> Target:
    return Target(f"excess-risk-{rule}", signature, says, "Li (1981) (1.13)", "risks.suite", (rule,))


def _leonard(column: int, name: str, says: str) -> Target:
    signature, source = "f(successes[], trials[], nu, lam)", f"Leonard Table 1 column ({column})"
    return Target(f"leonard-{name}", signature, says, source, "logits.suite", (name,))


def _conjugate(name: str, arguments: str, says: str) -> Target:
    return Target(name, f"f({arguments})", says, "the conjugate prior", f"conjugate.{name.replace('-', '_')}")


def _tau2(name: str, builder: str, says: str) -> Target:
    return Target(f"tau2-{name}", "f(x[], se[])", says, "its definition", f"between_study.{builder}")


TARGETS = {
    target.name: target
    for target in (
        _conjugate("normal-mean", "x, se, mu, tau", "E[theta | x] under the prior N(mu, tau^2)"),
        _conjugate("beta-binomial-mean", "successes, trials, a, b", "E[p | successes] under Beta(a, b)"),
        _conjugate("beta-binomial-logpmf", "successes, trials, a, b", "log P(successes) under Beta(a, b)"),
        _conjugate("gamma-poisson-mean", "count, exposure, shape, rate", "E[lambda | count] under a gamma"),
        _tau2("dl", "moments", "DerSimonian and Laird's tau^2, one number"),
        _tau2("reml", "reml", "the tau^2 of restricted maximum likelihood, one number"),
        Target(
            "posterior-mean",
            "f(S, n, alpha)",
            "E[w | S] under the prior Beta(alpha, 1)",
            "Li (1981) (1.25)",
            "shrinking_factor.suite",
        ),
        _shrinker("james-stein", "1.7", "(1 - (n - 2)/S) x, where S = sum of x^2"),
        _shrinker("positive-part", "1.22", "the same, with no factor below 0"),
        _shrinker("james-stein-to-mean", "1.7", "towards the mean of x, with n - 3"),
        _shrinker("positive-part-to-mean", "1.22", "the same, with no factor below 0"),
        _shrinker("nested", "1.15 to 1.19", "the nested rule t^j, for j = 2, 3, 4"),
        _shrinker("nested-positive-part", "1.22", "the same, with its factor in [0, 1]"),
        _risk("james-stein", "f(w, n)", "R_n(w) - R(w) for James-Stein's rule"),
        _risk("positive-part", "f(w, n)", "the same for its positive part"),
        _risk("nested", "f(w, n, j)", "the same for t^j, where n > 4j - 2"),
        _risk("bayes", "f(w, n, alpha)", "the same for the Beta(alpha, 1) Bayes rule"),
        *_examples(),
        _leonard(2, "mode", "proportions at the joint mode that shrinks least"),
        _leonard(3, "approx-mode", "the same, under the normal approximation"),
        _leonard(4, "approx-mean", "inverse logits of the approximate mean logits"),
    )
}


def find(name: str) -> Target:
    """The target of that name or, failing that, the rule that the name spells."""
    return TARGETS.get(name) or _rule(name)


def _rule(text: str) -> Target:
    from symbolic.rules.grammar import parse_rule

    try:
        parse_rule(text)
    except InputError:
        if re.fullmatch(r"[\w -]*", text):  # more likely a name misspelt
            raise unknown("target", text, TARGETS) from None
        raise
    return Target(text, "f(x[])", "(1 - phi) x", "the rule as written", "shrinkers.rule", (text,), se=False)


@lru_cache(maxsize=64)
def suite(target: Target) -> Suite:
    """The target's cases and properties, computed on first use."""
    if callable(target.builder):
        return target.builder(*target.options)
    module, function = target.builder.split(".")
    build = getattr(import_module(f"verify.guard.targets.{module}"), function)
    return build(*target.options, se=True) if target.se else build(*target.options)
