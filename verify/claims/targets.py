"""The guard's targets by name: the built-in ones, rules, and the quantities that a file of claims defines."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from symbolic.errors import InputError, unknown
from verify.guard import catalogue
from verify.guard.catalogue import RTOL, Target
from verify.guard.functions import ask_function
from verify.guard.matching import guard
from verify.guard.wording import as_text, notes

if TYPE_CHECKING:
    from verify.guard.cases import Suite

Paper = str | os.PathLike[str] | ModuleType
_ESTABLISHED = ("proved", "reduced", "certified")


def assert_matches(
    function: Callable[..., Any],
    target: str,
    rtol: float = RTOL,
    *,
    timeout: float | None = None,
    se: bool = False,
    claims: Paper | None = None,
) -> None:
    """Raise AssertionError, with a report, unless ``function`` gives the reference values of ``target``.

    ``ebverify guard --help`` lists the targets and their signatures; a rule is a target too. With ``se``, an
    estimator on x[] gets a standard error as its last argument. With ``claims``, a file or a module, the
    target is a quantity that it defines.

    The function runs in a forked process, so its side effects stay there. A call that takes more than
    ``timeout`` seconds is a hang; by default the limit is scaled to the function's own speed.

    >>> assert_matches(lambda x: (1 - (len(x) - 2) / (x @ x)) * x, "james-stein")
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if not callable(function):
        raise InputError(f"the first argument must be a function, not {function!r}")
    comparison = guard(partial(ask_function, lambda: function), find(target, se, claims), rtol, timeout)
    if not comparison.matches:
        raise AssertionError(as_text(comparison))
    if comparison.printed:
        warnings.warn(f"the function matches {target}, but {notes(comparison)[0]}", stacklevel=2)


def find(name: str, se: bool = False, claims: Paper | None = None) -> Target:
    if not isinstance(name, str):
        raise InputError(f"the target must be a name such as 'posterior-mean', not {name!r}")
    target = catalogue.find(name) if claims is None else _defined(name, claims)
    return target.with_se() if se else target


def _defined(name: str, paper: Paper) -> Target:
    """The quantity that was defined under this name, or that a variable of this name holds."""
    from verify.claims.contents import imported
    from verify.kernel.terms import REAL
    from verify.tactics.quantities import Defined

    if not isinstance(paper, str | os.PathLike | ModuleType):
        raise InputError(f"claims must be a file or a module, not {paper!r}")
    module = paper if isinstance(paper, ModuleType) else imported(Path(paper))
    source = Path(getattr(module, "__file__", None) or module.__name__).name
    held: dict[str, Any] = {
        key: value if isinstance(value, type) else type(value)  # a quantity may be held at its arguments
        for key, value in vars(module).items()
    }
    held = {key: each for key, each in held.items() if issubclass(each, Defined) and each is not Defined}
    named = [*{each for each in held.values() if each.name == name}]
    if not held:
        raise InputError(f"{source} defines no quantity: make one with verify.define")
    if len(named) > 1 and name not in held:
        raise InputError(f"{source} has {len(named)} quantities named {name}: give a variable's name instead")
    if not named and name not in held:
        raise unknown("quantity", name, {*held, *(each.name for each in held.values())})
    quantity = named[0] if len(named) == 1 else held[name]
    if not quantity.parameters or any(part.sort != REAL for part in quantity.definition.args):
        raise InputError(f"{name} cannot be a target: it must be a number, and a function of numbers alone")
    signature = f"f({', '.join(map(str, quantity.parameters))})"
    return Target(name, signature, quantity.says, f"its definition in {source}", _suite, (quantity, module))


def _suite(quantity: Any, module: ModuleType) -> Suite:
    """With the properties of those claims about the quantity that are established in a run made now."""
    from verify.claims.contents import own_claims
    from verify.guard.targets import defined
    from verify.ledger.explicit import quantities_in
    from verify.ledger.records import Outcome
    from verify.ledger.runner import attempt_all

    book = own_claims(module)
    own = (book.claims[id] for id in book.own)
    about = [each for each in own if each.is_to_hold and quantity in quantities_in(*each.statement.formulas)]
    outcome = Outcome(book, attempt_all(lambda: book, [each.id for each in about]))
    statuses = {each.id: outcome.judgement(each.id).status for each in about}
    unused = [
        f"claim {id} is not checked: its status is {status}"
        for id, status in statuses.items()
        if status not in _ESTABLISHED
    ]
    return defined.suite(quantity, [each for each in about if statuses[each.id] in _ESTABLISHED], unused)
