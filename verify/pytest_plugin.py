"""The pytest plugin: each claim that a collected module holds is a test, and so is its twin.

pytest loads this in every project that has ebverify installed, and such a project may have a verify.py
of its own. So this file is installed as the top-level module pytest_ebverify, and imports nothing of ours
until it meets a claim.
"""

import sys

import pytest


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[pytest.Item] | None:
    ledger = sys.modules.get("verify.ledger.claim")  # if nothing has imported it, no claim exists
    if ledger is None or not isinstance(collector, pytest.Module):
        return None
    held = obj if isinstance(obj, list | tuple) else [obj]
    if not (claims := [item for item in held if isinstance(item, ledger.Claim)]):
        return None
    from verify.report.pytest_items import items

    return items(collector, claims)
