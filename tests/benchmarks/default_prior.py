"""The simulation behind the default prior: ``python -m tests.benchmarks.default_prior [MODEL...]``.

It prints the table of docs/shrinking-prior.md, and on stderr each design's own figures.
"""

import sys
from itertools import product

import numpy as np
from scipy.special import digamma, expit, polygamma

import verify

REPEATS = {4: 600, 12: 300, 100: 60}  # by the number of groups; the normal model gets twice as many
PRECISIONS = {
    "normal": ("equal", "one in eight", "graded"),
    "binomial": ("equal", "one in eight", "graded", "rare"),
    "poisson": ("equal", "one in eight", "graded", "rare"),
    "variance": ("equal", "one in eight", "graded"),
}


def sizes(model, precision, groups):
    """Each group's information, relative to the least."""
    if precision == "one in eight":
        return np.where(np.arange(groups) % 8 == 0, 10_000 if model == "normal" else 100, 1)
    return np.geomspace(1000, 1, groups) if precision == "graded" else np.ones(groups)


def draw(model, precision, size, tau, random):
    """The true parameters, the function's arguments, and what REML needs: estimates of theta, their variances
    and the way back from theta."""
    theta, rare = random.normal(0, tau, len(size)), precision == "rare"
    if model == "normal":
        values = random.normal(theta, size**-0.5)
        return theta, (values, size**-0.5), (values, 1 / size, np.positive)
    if model == "binomial":
        trials, p = np.round(size * (100 if rare else 20)), expit(theta - (4.6 if rare else 1.5))
        hits = random.binomial(trials.astype(int), p)
        a, b = hits + 0.5, trials - hits + 0.5
        return p, (hits, trials), (np.log(a / b), 1 / a + 1 / b, expit)
    if model == "poisson":
        rate = np.exp(theta) * (1 if rare else 5)
        count = random.poisson(size * rate)
        return rate, (count, size), (np.log((count + 0.5) / size), 1 / (count + 0.5), np.exp)
    df = np.round(6 * size)
    variance = np.exp(theta) * random.chisquare(df) / df
    unbiased = np.log(variance * df / 2) - digamma(df / 2)
    return np.exp(theta), (variance, df), (unbiased, polygamma(1, df / 2), np.exp)


def reml(values, variances, back):
    """The best linear unbiased predictor at the REML estimate of tau, and its 95% interval."""
    tau2 = np.r_[0, np.geomspace(variances.min() / 100, 10 * np.ptp(values) ** 2 + 1, 400)][:, None]
    weights = 1 / (variances + tau2)
    total = weights.sum(axis=1)
    mu = weights @ values / total
    best = np.argmax((np.log(weights) - weights * (values - mu[:, None]) ** 2).sum(axis=1) - np.log(total))
    shrunk = variances * weights[best]
    mean, sd = values + shrunk * (mu[best] - values), np.sqrt(shrunk * tau2[best] + shrunk**2 / total[best])
    return back(mean), back(mean - 1.96 * sd), back(mean + 1.96 * sd)


def simulate(model, precision, groups, tau, repeats):
    """For the default and for REML: the coverage of the precise and of the noisy rows, the ratio of the
    squared error to the raw values', and that ratio's standard error. A variance's error is that of its
    log."""
    random, size = np.random.default_rng([groups, round(100 * tau)]), sizes(model, precision, groups)
    precise, noisy, scale = (
        size >= size.mean(),
        size <= size.mean(),
        np.log if model == "variance" else np.positive,
    )
    covered, errors = [], []
    while len(errors) < repeats:
        truth, arguments, approximation = draw(model, precision, size, tau, random)
        if not arguments[0].any():
            continue  # no event at all, which is refused
        shrunk = getattr(verify, f"shrink_{model}")(*arguments)
        fits = (shrunk.estimate, shrunk.lower, shrunk.upper), reml(*approximation)
        covered.append([(lower <= truth) & (truth <= upper) for _, lower, upper in fits])
        errors.append([np.sum((scale(x) - scale(truth)) ** 2) for x in (fits[0][0], fits[1][0], shrunk.raw)])
    covered, errors = np.mean(covered, axis=0), np.array(errors)
    ratio = errors[:, :2].sum(axis=0) / errors[:, 2].sum()
    se = np.linalg.norm(errors[:, :2] - ratio * errors[:, 2:], axis=0) / errors[:, 2].sum()
    return np.c_[covered[:, precise].mean(axis=1), covered[:, noisy].mean(axis=1), ratio, se]


if __name__ == "__main__":
    for model in sys.argv[1:] or PRECISIONS:
        for precision in PRECISIONS[model]:
            found, taus = [], (0.01, 0.3, 1, 3, 10) if model == "normal" else (0.02, 0.4, 1, 2)
            for (groups, repeats), tau in product(REPEATS.items(), taus):
                found.append(
                    simulate(model, precision, groups, tau, repeats * (2 if model == "normal" else 1))
                )
                print(model, precision, groups, tau, *found[-1].round(3).ravel(), file=sys.stderr, flush=True)
            cells = [model, precision]
            for rule in np.array(found).transpose(1, 2, 0):
                cells += [
                    f"{rule[0].min():.1%}",
                    f"{rule[1].min():.1%}",
                    f"{rule[2].min():.2f} to {rule[2].max():.2f}",
                ]
            print("| " + " | ".join(cells) + " |", flush=True)
