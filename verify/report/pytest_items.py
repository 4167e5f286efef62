"""Claims and twins as pytest items, with the statuses that ``ebverify run`` gives them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytest

from symbolic.errors import InputError
from verify.claims.contents import own_claims
from verify.ledger.book import Book
from verify.ledger.claim import Claim
from verify.ledger.records import Outcome
from verify.ledger.runner import attempt_here, remembered
from verify.ledger.status import rejection
from verify.report.prose import one_line
from verify.report.wording import trouble

_BOOK = pytest.StashKey[Book]()
_COLLECTED = pytest.StashKey[set[str]]()


def items(module: pytest.Module, claims: Iterable[Claim]) -> list[pytest.Item]:
    """The items of those ``claims`` that ``module`` has not yet given under another name."""
    if _BOOK not in module.stash:
        try:
            book = own_claims(module.obj)
            book.select()
        except InputError as error:
            raise module.CollectError(str(error)) from None
        module.stash[_BOOK], module.stash[_COLLECTED] = book, set()
    made: list[pytest.Item] = []
    for claim in claims:
        if not claim.decorated and claim.id not in module.stash[_COLLECTED]:
            module.stash[_COLLECTED].add(claim.id)
            shared = {"claim": claim, "book": module.stash[_BOOK]}
            made.append(ClaimItem.from_parent(module, name=f"claim[{claim.id}]", **shared))
            if claim.twin is not None:
                made.append(TwinItem.from_parent(module, name=f"twin[{claim.id}]", **shared))
    return made


class ClaimItem(pytest.Item):
    """Passes if the claim, held down by those that it rests on, has the status that it expects."""

    def __init__(self, *, claim: Claim, book: Book, **options: Any) -> None:
        super().__init__(**options)
        self.claim, self.book = claim, book

    def runtest(self) -> None:
        record = Outcome(self.book, attempt_here(self.book, [self.claim.id])).record(self.claim.id)
        self.user_properties.append(("status", record["status"]))
        if why := trouble(record):
            pytest.fail(f"{one_line(why)}\nThe claim: {one_line(self.claim.says)}", pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return (
            excinfo.value.msg
            if isinstance(excinfo.value, pytest.fail.Exception)
            else super().repr_failure(excinfo, style)
        )

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class TwinItem(ClaimItem):
    """Passes if the claim's checks tell its twin from it."""

    def runtest(self) -> None:
        told, how = rejection(self.claim, remembered(self.claim, True))
        if not told:
            pytest.fail(f"The checks cannot tell the twin from its claim: {one_line(how)}", pytrace=False)
