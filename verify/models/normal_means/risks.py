"""The excess empirical Bayes risk, under its public name."""

from collections.abc import Iterable
from typing import Any, overload

from verify.interval.enclosure import Enclosure
from verify.models import inputs
from verify.models.inputs import Number, Rule
from verify.models.normal_means.empirical_bayes import EmpiricalBayes


@overload
def excess_risk(  # type: ignore[overload-overlap]
    rule: Rule, n: int, w: Number, digits: int = 30, *, subspace: int = 0, timeout: float | None = None
) -> Enclosure: ...
@overload
def excess_risk(
    rule: Rule,
    n: int,
    w: Iterable[Number],
    digits: int = 30,
    *,
    subspace: int = 0,
    timeout: float | None = None,
) -> list[Enclosure]: ...
def excess_risk(
    rule: Rule, n: int, w: Any, digits: int = 30, *, subspace: int = 0, timeout: float | None = None
) -> Enclosure | list[Enclosure]:
    """Enclose the excess empirical Bayes risk E[(phi(S) - w)^2 S] / n of Li (1981), (1.13).

    A sequence of w gives a list, and one w gives one enclosure.

    >>> excess_risk("plus(james_stein)", 11, [0.5], digits=5)
    [Enclosure(0.078488773, 0.078488774)]
    >>> excess_risk("james_stein + 1/S^2", 6, 1)
    Enclosure(inf, inf)
    """
    return EmpiricalBayes(inputs.subspace(subspace)).enclose(rule, n, w, digits, timeout)
