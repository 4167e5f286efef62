"""Cases as CSV. No field holds a comma, a quote or a comment sign, so any reader will do."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from verify.guard.cases import DIGITS, Case, spelled
from verify.guard.catalogue import RTOL, Target, suite

FORMAT = 1
_PLAIN = str.maketrans(",−×·\t\r\n\xa0", ";-**    ", "\"'#")


def questions(cases: Sequence[Case]) -> str:
    """What a program reads: a row for each number that it must print."""
    return _csv([_header(cases[0]), *(row for row, _, _ in _rows(cases))])


def reference_table(target: Target) -> str:
    """The same rows, each with its certified value and where that came from."""
    cases = suite(target).cases
    source = _plain(f"ebverify {version('ebverify')}: {target.name} from {target.source}")
    provenance = {
        True: f"{source} certified to {DIGITS} digits by Arb (python-flint {version('python-flint')})",
        False: f"{source} computed and not certified: atol includes an estimate of its error",
    }
    rows = (
        [*row, case.digits[i], _atol(case, i), _plain(case.region), str(FORMAT), provenance[case.certified]]
        for row, case, i in _rows(cases)
    )
    return _csv([[*_header(cases[0]), "expected", "atol", "region", "format", "provenance"], *rows])


def _plain(text: str) -> str:
    """A user's name or rule, with nothing that a CSV reader would take for more than text."""
    return text.translate(_PLAIN)


def _atol(case: Case, i: int) -> str:
    """A table has no column for the unit, so what that allows at the default rtol goes in here."""
    return spelled(float(f"{case.atol[i] + RTOL * case.unit:.1e}"))


def _header(case: Case) -> list[str]:
    return ["case"] * bool(case.length) + list(map(_plain, case.inputs))


def _rows(cases: Sequence[Case]) -> Iterator[tuple[list[str], Case, int]]:
    """A vector takes a row for each element, and its rows share a number in the column ``case``.

    With each row comes the element of the answer that belongs on it.
    """
    for number, case in enumerate(cases, 1):
        for i in range(case.length or 1):
            cells = [spelled(v[i] if isinstance(v, tuple) else v) for v in case.inputs.values()]
            yield [str(number)] * bool(case.length) + cells, case, i if case.is_vector else 0


def _csv(rows: Sequence[Sequence[str]]) -> str:
    return "".join(",".join(row) + "\n" for row in rows)
