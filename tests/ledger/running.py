"""Running claims that a test declares, as if a module held them."""

from types import ModuleType

from verify.ledger.book import Book
from verify.ledger.records import Outcome
from verify.ledger.runner import attempt_here


def book(*claims, library=None):
    module = ModuleType("paper", "A paper.\n\nMore.")
    module.claims, module.other = list(claims[1:]), [1, "two"]
    module.first = claims[0]
    return Book([module], library)


def outcome(*claims):
    ledger = book(*claims)
    return Outcome(ledger, attempt_here(ledger, ledger.select()))


def run(*claims):
    return {record["id"]: record for record in outcome(*claims).records()}


def statuses(*claims):
    return {id: record["status"] for id, record in run(*claims).items()}
