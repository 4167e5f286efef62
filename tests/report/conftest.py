from functools import cache
from pathlib import Path

import pytest

from verify.claims.contents import load
from verify.ledger.records import Outcome
from verify.ledger.runner import attempt_here
from verify.report.overview import Overview
from verify.report.pages import render
from verify.report.results import assemble, scope_of


@cache
def _overview(name):
    path = Path(__file__).parent / "ledgers" / name
    book = load(path)
    return Overview(
        assemble(Outcome(book, attempt_here(book, book.own)).records(), scope_of(path, complete=True), 50)
    )


@pytest.fixture(scope="session")
def sound():
    return _overview("sound.py")


@pytest.fixture(scope="session")
def unsound():
    return _overview("unsound.py")


@pytest.fixture(scope="session")
def files(sound):
    return render(sound)
