"""The table of contents of the ledger, and users' files of claims that build on it."""

import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from symbolic.errors import InputError
from verify.ledger.book import Book, is_part, stem_of
from verify.ledger.claim import DECLARED

SECTIONS = (
    "li1981.abstract",
    # Li (1981), Chapter I
    "li1981.chapter1.framework",
    "li1981.chapter1.compound_risk",
    "li1981.chapter1.normal_model",
    "li1981.chapter1.sampling",
    "li1981.chapter1.nested_rules",
    "li1981.chapter1.posterior",
    "li1981.chapter1.bayes_rules",
    "li1981.chapter1.admissibility",
    "li1981.chapter1.beta_posterior",
    "li1981.chapter1.beta_prior",
    "li1981.chapter1.strawderman",
    "li1981.chapter1.mean_and_mode",
    "li1981.chapter1.posterior_tails",
    "li1981.chapter1.risk_bound",
    "li1981.chapter1.uniform_rate",
    "li1981.chapter1.delete_rule",
    "li1981.chapter1.three_point",
    "li1981.chapter1.risk_table",
    # Li (1981), Chapter II
    "li1981.chapter2.bayes_rule",
    "li1981.chapter2.bounded_loss",
    "li1981.chapter2.posterior_mean",
    "li1981.chapter2.excess_risk",
    "li1981.chapter2.vanishing_means",
    "li1981.chapter2.unbounded_loss",
    "li1981.chapter2.coin_counterexample",
    "li1981.chapter2.consistency",
    "li1981.chapter2.gap_counterexample",
    "li1981.chapter2.optimality",
    "li1981.chapter2.examples",
    "li1981.chapter2.example_hypotheses",
    "li1981.chapter2.example_learning",
    "li1981.chapter2.conclusion",
    "li1981.chapter2.analysis",
    # Leonard
    "leonard.model",
    "leonard.courses_table",
    "leonard.other_models",
    # Beyond the sources
    "extensions.posterior_bounds",
    "extensions.sharp_lemma",
    "extensions.minimax_threshold",
    "extensions.risk_bounds",
    "extensions.nested_thresholds",
)
_MODULES = tuple(f"verify.claims.{name}" for name in SECTIONS)


@cache
def load(path: Path | None = None) -> Book:
    """The claims about the sources or, given a Python file, the claims that it declares."""
    if path is None:
        return Book(map(import_module, _MODULES), order=_MODULES)
    book = own_claims(imported(path))
    if not book.own:
        raise InputError(f"{path} declares no claims")
    return book


def holding(names: Sequence[str]) -> Book:
    """A book with these built-in claims and their parts, from only the modules that name them."""
    stems = "|".join(re.escape(stem_of(name).partition("/")[0]) for name in names)
    named = re.compile(rf"""\(\s*f?["']({stems})["'/]""", re.IGNORECASE)
    book = _of_sections(tuple(section for section in _MODULES if named.search(_source(section))))
    return book if all(any(is_part(id, name) for id in book.claims) for name in names) else load()


@cache
def _of_sections(sections: tuple[str, ...]) -> Book:
    return Book(map(import_module, sections), _library, _MODULES)


def _library(id: str) -> Book:
    book = holding([id])
    return book if id in book.claims else load()


@cache
def _source(section: str) -> str:
    spec = find_spec(section)
    return Path(spec.origin).read_text(encoding="utf-8") if spec and spec.origin else ""


def own_claims(module: ModuleType) -> Book:
    """The claims of a user's module, with the ledger behind them for those that they use."""
    book = Book([module], lambda id: load())
    for declared in getattr(module, DECLARED, {}).values():
        for made in declared.decorated or [declared]:
            if book.claims.get(made.id) is not made:
                raise InputError(
                    f"claim {made.id} would never be checked: give it, or its function, a name that no other "
                    "has, or keep it in a list of the module"
                )
    return book


def chosen(path: Path | None, names: Sequence[str]) -> Book:
    """The book for a run of these claims, or of all if none is named."""
    return holding(names) if names and path is None else load(path)


def imported(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"_claims_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise InputError(f"{path} is not a Python file")
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.insert(0, str(path.resolve().parent))  # as when Python runs it: its neighbours can be imported
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == spec.origin
        ]
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{path}{f', line {lines[-1]}' if lines else ''}: {cause}") from None
    return module
