"""Claims gathered from modules, in the order of their source, and the choice of some of them."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from types import ModuleType

from symbolic.errors import InputError, unknown
from verify.ledger.claim import Claim
from verify.ledger.status import PASSING


def declared_in(module: ModuleType) -> Iterator[Claim]:
    """The claims that a module holds in its variables, singly or in lists, from top to bottom."""
    for value in vars(module).values():
        yield from (
            item
            for item in (value if isinstance(value, list | tuple) else [value])
            if isinstance(item, Claim)
        )


class Book:
    """The claims of some modules. The first line of a module's docstring is the title of its section.

    Claims may rest on those of a ``library``, which are run only where they are needed.
    """

    def __init__(self, modules: Iterable[ModuleType], library: "Book | None" = None) -> None:
        self.claims: dict[str, Claim] = {}
        self.sections: dict[str, str] = {}
        for module in modules:
            title = (module.__doc__ or "Claims").strip().partition("\n")[0].removesuffix(".")
            for claim in declared_in(module):
                if self.claims.setdefault(claim.id, claim) is not claim:
                    raise InputError(f"two claims have the id {claim.id}")
                self.sections.setdefault(claim.id, title)
        self.own = list(self.claims)
        if library is not None:
            if shared := [
                id for id in self.own if id in library.claims and library.claims[id] is not self.claims[id]
            ]:
                raise InputError(
                    f"the id {shared[0]} is taken by a claim that yours can rest on; choose another"
                )
            self.claims |= library.claims
            self.sections |= library.sections

    def select(self, ids: Sequence[str] = ()) -> list[str]:
        """The claims named (all, if none is), their parts, and whatever they rest on or are repaired by."""
        wanted = [id for name in ids for id in self.parts(name)] if ids else list(self.own)
        chosen: set[str] = set()
        while wanted:
            claim = self.claims[wanted.pop()]
            chosen.add(claim.id)
            for id in (*claim.rests_on, *(claim.finding.named if claim.finding else ())):
                if id not in self.claims:
                    raise InputError(f"claim {claim.id} names an {unknown('claim', id, self.claims)}")
                if id not in chosen:
                    wanted.append(id)
            if claim.finding and (repair := self.claims[claim.finding.repair]).expect not in PASSING:
                raise InputError(
                    f"claim {claim.id}: its repair {repair.id} must hold, not be {repair.expect}"
                )
        self.dependencies_first(chosen)
        return [id for id in self.claims if id in chosen]

    def parts(self, name: str) -> list[str]:
        """The claim of this id, if there is one, and those whose ids go on from it after a slash."""
        stem = name.strip("()/ ").lower()
        found = [id for id in self.claims if f"{id.lower()}/".startswith(f"{stem}/")]
        if not found:
            raise unknown("claim", name, self.claims)
        return found

    def dependencies_first(self, ids: Iterable[str]) -> list[str]:
        try:
            return list(TopologicalSorter({id: self.claims[id].rests_on for id in ids}).static_order())
        except CycleError as error:
            raise InputError(f"claims rest on each other in a circle: {' -> '.join(error.args[1])}") from None
