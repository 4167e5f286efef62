"""Showing that a set is null because it lies within a few null sets."""

from typing import Any

from verify.kernel import notation as say
from verify.kernel.terms import REAL, fresh, number, opened
from verify.tactics.lemmas import Lemma, law, written_out
from verify.tactics.proof import Proof
from verify.tactics.translation import term_of


def almost_everywhere(p: Proof, wanted: Any, known: list[Any], reason: str = "", *, by: Any = ()) -> Lemma:
    """Show an ``AlmostEverywhere`` from others under the same measure, which imply it point by point.

    Any of them may instead say that the mean of an indicator is 0.
    """
    null, *others = (written_out(term_of(each)).args[0] for each in (wanted, *known))
    measure, x = null.args[0], fresh(REAL)
    cover = say.function(x, say.total(*(opened(other.args[1], x) for other in others)))
    parts = {f"f{i}": other.args[1] for i, other in enumerate(others, 1)}
    ones = {f"c{i}": 1 for i in range(1, len(others) + 1)}
    p.use(law("linearity", 0, M=measure, g=say.function(x, number(0))))
    p.use(law("linearity", len(others), M=measure, g=cover, **parts, **ones))
    p.use(law("domination", M=measure, f=say.function(x, number(0)), g=null.args[1], h=cover), by=by)
    return p.have(wanted, reason)
