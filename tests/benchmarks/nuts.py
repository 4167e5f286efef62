"""The general model in NumPyro, written from the manual's formulas and sharing no code with ebverify.

``python -m tests.benchmarks.nuts [CASE...]`` rewrites the reference values that the tests compare with.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

from tests.estimators.general_cases import cases

REFERENCE = Path(__file__).parents[1] / "estimators" / "nuts.json"
DRAWS, BATCHES = 500_000, 50


def numpyro_model(model, data):
    import jax
    import jax.numpy as jnp
    from numpyro import deterministic, factor, sample
    from numpyro import distributions as dist

    y = np.array(next(iter(data.values())), dtype=float)
    size, group = len(y), np.unique(data.get("by", [0] * len(y)), return_inverse=True)[1]
    columns = [np.ones(size)] * (model != "multinomial") + list(data.get("covariates", {}).values())
    for labels in data.get("factors", {}).values():
        columns += [np.array(labels) == level for level in sorted(set(labels))[1:]]
    design = np.array(columns, dtype=float).reshape(-1, size).T
    freedom = size - design.shape[1] - (group.max() + 1) * (model == "multinomial")
    se = np.array(data.get("se", 1))

    def flat(name, shape):
        return sample(name, dist.ImproperUniform(dist.constraints.real, (), shape))

    def spread(name, v, alpha):
        w = sample(name, dist.Beta(alpha, 1))
        return jnp.sqrt(v * (1 - w) / w)

    def joint():
        tau = deterministic(
            "tau",
            spread(
                "w", 2 * se.max() ** 2 - se.min() ** 2 if model == "normal" else 2, 1 if freedom > 3 else 0.75
            ),
        )
        u = sample("z", dist.Normal().expand([size]))
        if "ordered" in data:
            rho, lag = sample("rho", dist.Uniform()), np.subtract.outer(np.arange(size), np.arange(size))
            u = jnp.where(lag >= 0, rho ** abs(lag), 0) @ (
                u * jnp.where(np.arange(size) > 0, jnp.sqrt(1 - rho**2), 1)
            )
        theta = tau * u + (design @ flat("beta", design.shape[1:]) if design.size else 0)
        if model == "binomial":
            sample("y", dist.Binomial(np.array(data["trials"]), logits=theta), obs=y)
            deterministic("parameter", jax.nn.sigmoid(theta))
        elif model == "poisson":
            rate = deterministic("parameter", jnp.exp(theta))
            factor("y", y * theta - rate * np.array(data.get("exposure", 1)))
        elif model == "variance":
            half = np.array(data["df"]) / 2
            sample("y", dist.Gamma(half, half / deterministic("parameter", jnp.exp(theta))), obs=y)
        elif model == "multinomial":
            log = theta - jax.nn.logsumexp(jnp.where(group[:, None] == group, theta, -jnp.inf), axis=1)
            factor("y", y * log)
            deterministic("parameter", jnp.exp(log))
        else:
            variance = se**2
            if "df" in data:
                variance = jnp.exp(
                    flat("m", ()) + spread("w2", 2, 1) * sample("z2", dist.Normal().expand([size]))
                )
                half = np.array(data["df"]) / 2
                sample("s2", dist.Gamma(half, half / variance), obs=se**2)
            sample("y", dist.Normal(deterministic("parameter", theta), jnp.sqrt(variance)), obs=y)

    return joint


def summaries(draws):
    return np.array([draws.mean(axis=0), draws.std(axis=0), *np.quantile(draws, [0.025, 0.975], axis=0)])


def run(model, data, draws):
    """The summaries, their Monte Carlo standard errors, and the CPU time of the draws without compilation."""
    import jax
    import numpyro

    numpyro.enable_x64()
    kernel = numpyro.infer.NUTS(
        numpyro_model(model, data), target_accept_prob=0.9, dense_mass=True, max_tree_depth=7
    )
    sampler = numpyro.infer.MCMC(kernel, num_warmup=3000, num_samples=1, progress_bar=False)
    sampler.run(jax.random.PRNGKey(0))
    constrain = kernel.postprocess_fn((), {})

    def step(state, _):
        state = kernel.sample(state, (), {})
        return state, constrain(state.z)

    chain = (
        jax.jit(lambda state: jax.lax.scan(step, state, length=draws)[1]).lower(sampler.last_state).compile()
    )
    start = time.process_time()
    found = {name: np.asarray(values) for name, values in chain(sampler.last_state).items()}
    seconds = time.process_time() - start
    error = (
        np.std([summaries(batch) for batch in np.split(found["parameter"], BATCHES)], axis=0) / BATCHES**0.5
    )
    result = {"rows": summaries(found["parameter"]), "error": error}
    result |= {
        name: np.quantile(found[name], [0.5, 0.025, 0.975]) for name in ("tau", "rho") if name in found
    }
    if "beta" in found:
        result["beta"] = summaries(found["beta"])
    rounded = np.vectorize(lambda x: float(f"{x:.5g}"))
    return {name: rounded(values).tolist() for name, values in result.items()}, seconds


if __name__ == "__main__":
    reference = json.loads(REFERENCE.read_text()) if REFERENCE.exists() else {}
    for name in sys.argv[1:] or cases():
        reference[name], seconds = run(*cases()[name], DRAWS)
        print(f"{name}: {seconds:.1f} s", flush=True)
        lines = (f"{json.dumps(name)}: {json.dumps(result)}" for name, result in reference.items())
        REFERENCE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
