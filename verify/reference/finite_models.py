"""Empirical Bayes problems so small that every risk is an exact sum, and every rule can be listed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

Weights = Sequence[Fraction]
Rule = Sequence[int]
"""The action taken at each observation."""
Past = tuple[int, ...]

ENTRIES = 24
"""How many positive integers describe a model."""


@dataclass(frozen=True)
class FiniteModel:
    """Three values each of w and theta, two observations and two actions, all counted from 0."""

    hyperprior: Weights
    priors: Sequence[Weights]
    component: Sequence[Weights]
    loss: Sequence[Sequence[int]]

    @classmethod
    def of(cls, entries: Sequence[int]) -> "FiniteModel":
        """The model whose tables are proportional to ``entries``, in the order of the fields."""
        triples = [_normalised(entries[i : i + 3]) for i in range(0, 12, 3)]
        pairs = [entries[i : i + 2] for i in range(12, ENTRIES, 2)]
        losses = [[entry - 1 for entry in pair] for pair in pairs[3:]]
        return cls(triples[0], triples[1:], [_normalised(pair) for pair in pairs[:3]], losses)

    def risk(self, prior: Weights, rule: Rule) -> Fraction:
        """(1.1)."""
        terms = product(enumerate(prior), enumerate(rule))
        return sum(
            (g * self.component[t][x] * self.loss[t][action] for (t, g), (x, action) in terms), Fraction()
        )

    def bayes_rule(self, prior: Weights) -> Rule:
        return min(product((0, 1), repeat=2), key=lambda rule: self.risk(prior, rule))

    def likelihood(self, prior: Weights, past: Past) -> Fraction:
        marginal = [sum(g * f[x] for g, f in zip(prior, self.component, strict=True)) for x in (0, 1)]
        return Fraction(prod(marginal[x] for x in past))

    def posterior(self, past: Past) -> Weights:
        """Lambda_n."""
        pairs = zip(self.hyperprior, self.priors, strict=True)
        return _normalised([weight * self.likelihood(prior, past) for weight, prior in pairs])

    def mixture(self, past: Past) -> Weights:
        """(2.3)."""
        pairs = list(zip(self.posterior(past), self.priors, strict=True))
        return [sum((weight * prior[t] for weight, prior in pairs), Fraction()) for t in range(3)]

    def posterior_mean(self, prior: Weights, x: int) -> Fraction:
        """(2.10)."""
        weights = _normalised([g * f[x] for g, f in zip(prior, self.component, strict=True)])
        return sum((t * weight for t, weight in enumerate(weights)), Fraction())

    def overall_risk(self, rules: Mapping[Past, Rule]) -> Fraction:
        """(1.6), for the procedure that uses ``rules[past]``."""
        terms = product(zip(self.hyperprior, self.priors, strict=True), rules.items())
        return sum(
            (weight * self.likelihood(g, past) * self.risk(g, rule) for (weight, g), (past, rule) in terms),
            Fraction(),
        )


def procedures() -> Iterator[dict[Past, Rule]]:
    """Every procedure with one past observation."""
    for rules in product(product((0, 1), repeat=2), repeat=2):
        yield {(x,): rule for x, rule in enumerate(rules)}


def _normalised(weights: Sequence[Fraction | int]) -> Weights:
    total = sum(weights)
    return [Fraction(weight) / total for weight in weights]
