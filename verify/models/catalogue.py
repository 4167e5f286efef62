"""The models by their options, and the compound risk in any of them."""

from collections.abc import Iterable
from typing import Any

from symbolic.errors import InputError, unknown
from verify.models import inputs
from verify.models.inputs import Number, Rule
from verify.models.normal_means.compound import Compound
from verify.models.normal_means.empirical_bayes import EmpiricalBayes
from verify.models.poisson.model import Poisson
from verify.models.risk_model import RiskModel
from verify.models.unknown_variance.model import UnknownVariance


def risk_model(
    risk: str = "compound",
    model: str = "normal",
    subspace: int = 0,
    df: int | None = None,
    within: Number | None = None,
) -> RiskModel:
    """The model that these options of the command line choose.

    >>> risk_model(subspace=1, within=4).name
    'compound risk, shrinking to a subspace of dimension 1, within |theta|^2 <= 4'
    """
    for name, value, known in (("risk", risk, ("eb", "compound")), ("model", model, ("normal", "poisson"))):
        if value not in known:
            raise unknown(name, str(value), known)
    subspace = inputs.subspace(subspace)
    bound = None if within is None else inputs.exact("within", within)
    if bound is not None and bound <= 0:
        raise InputError(f"within must be positive, not {within}")
    if risk == "eb":
        for option, given in (
            ("--model poisson", model != "normal"),
            ("--df", df is not None),
            ("--within", bound),
        ):
            if given:
                raise InputError(f"{option} goes only with the compound risk")
        return EmpiricalBayes(subspace)
    if model == "poisson":
        if subspace or df is not None:
            raise InputError("--subspace and --df go only with normal means")
        return Poisson(within=bound)
    if df is None:
        return Compound(subspace, bound)
    return UnknownVariance(subspace, bound, inputs.whole("df", df, inputs.MAX_N))


def compound_risk(
    rule: Rule,
    n: int,
    theta2: Number | Iterable[Number] | None = None,
    digits: int = 30,
    *,
    model: str = "normal",
    subspace: int = 0,
    df: int | None = None,
    total: Number | Iterable[Number] | None = None,
    timeout: float | None = None,
) -> Any:
    """Enclose the risk per component, E|(1 - phi(S)) X - theta|^2 / n, where |theta|^2 = ``theta2``.

    One value gives an ``Enclosure``, and a sequence gives a list. For Poisson means the parameter is
    their ``total``.

    >>> 0.4 in compound_risk("james_stein", 5, 0, digits=5)
    True
    >>> compound_risk("clevenson_zidek", 5, total=[0], digits=2, model="poisson")
    [Enclosure(0.039999, 0.040001)]
    """
    chosen = risk_model("compound", model, subspace, df)
    given = {name: value for name, value in (("theta2", theta2), ("total", total)) if value is not None}
    if list(given) != [chosen.space.name]:
        raise InputError(
            f"the risk in the {model} model is a function of {chosen.space.name}: give that alone"
        )
    return chosen.enclose(rule, n, given[chosen.space.name], digits, timeout)
