"""Claims gathered from modules, in the order of their source, and the choice of some of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from types import ModuleType

from symbolic.errors import InputError, unknown
from verify.ledger.claim import Claim


def declared_in(module: ModuleType) -> Iterator[Claim]:
    """The claims that a module holds in its variables, singly or in lists, from top to bottom."""
    for value in list(vars(module).values()):
        yield from (
            item
            for item in (value if isinstance(value, list | tuple) else [value])
            if isinstance(item, Claim) and not item.decorated
        )


class Book:
    """The claims of some modules. The first line of a module's docstring is the title of its section.

    They may use other claims, which are run only where they are needed. ``library`` is asked for those by
    id, and returns a book that has the claim if any has. ``order`` names the modules of the whole library.
    """

    def __init__(
        self,
        modules: Iterable[ModuleType],
        library: Callable[[str], "Book"] | None = None,
        order: Sequence[str] = (),
    ) -> None:
        self.claims: dict[str, Claim] = {}
        self.sections: dict[str, str] = {}
        self._library, self._ranks = library, dict[str, int]()
        held = {module: list(declared_in(module)) for module in modules}
        at_home = {id(each) for module in held for each in held[module] if each.module == module.__name__}
        for module, claims in held.items():
            title = (module.__doc__ or "Claims").strip().partition("\n")[0].removesuffix(".")
            for claim in claims:
                if id(claim) in at_home and claim.module != module.__name__:
                    continue  # it was imported to be cited
                if self.claims.setdefault(claim.id, claim) is not claim:
                    raise InputError(f"two claims have the id {claim.id}")
                self.sections.setdefault(claim.id, title)
                self._ranks.setdefault(claim.id, order.index(module.__name__) if order else -1)
        self.own = list(self.claims)

    def has(self, id: str) -> bool:
        if id not in self.claims and self._library is not None:
            self._take(self._library(id))
        return id in self.claims

    def claim(self, id: str) -> Claim:
        if not self.has(id):
            raise unknown("claim", id, self.claims)
        return self.claims[id]

    def _take(self, library: "Book") -> None:
        for id, claim in library.claims.items():
            if self.claims.setdefault(id, claim) is not claim:
                raise InputError(f"the id {id} is taken by a claim that yours can rest on; choose another")
        self.sections |= library.sections
        self._ranks = library._ranks | self._ranks
        self.claims = {id: self.claims[id] for id in sorted(self.claims, key=self._ranks.__getitem__)}

    def select(self, ids: Sequence[str] = ()) -> list[str]:
        """The claims named (all, if none is), their parts, and whatever they rest on or are repaired by."""
        return self.needed_by([id for name in ids for id in self.parts(name)] if ids else self.own)

    def needed_by(self, ids: Iterable[str]) -> list[str]:
        """These claims, and those that their declarations name. What a proof uses is known only later."""
        wanted, chosen = list(ids), set[str]()
        while wanted:
            claim = self.claim(wanted.pop())
            chosen.add(claim.id)
            for id in (*claim.rests_on, *(claim.finding.named if claim.finding else ())):
                if not self.has(id):
                    raise InputError(f"claim {claim.id} names an {unknown('claim', id, self.claims)}")
                if id not in chosen:
                    wanted.append(id)
            if claim.finding and not (repair := self.claims[claim.finding.repair]).is_to_hold:
                raise InputError(
                    f"claim {claim.id}: its repair {repair.id} must hold, not be {repair.expect}"
                )
        try:
            TopologicalSorter({id: self.claims[id].rests_on for id in sorted(chosen)}).prepare()
        except CycleError as error:
            raise InputError(f"claims rest on each other in a circle: {' -> '.join(error.args[1])}") from None
        return [id for id in self.claims if id in chosen]

    def parts(self, name: str) -> list[str]:
        """The claim of this id, if there is one, and those whose ids go on from it after a slash."""
        found = [id for id in self.claims if is_part(id, name)]
        if not found:
            raise unknown("claim", name, self.claims)
        return found


def stem_of(name: str) -> str:
    """An id as a user may write it, such as (1.13) or Lemma-1.1, in the form in which ids are compared."""
    return name.strip("()/ ").lower()


def is_part(id: str, name: str) -> bool:
    return f"{id.lower()}/".startswith(f"{stem_of(name)}/")
