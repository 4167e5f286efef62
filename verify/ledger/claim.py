"""A claim: one declaration that feeds the command, pytest and every report."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

from sympy import Basic, Expr, Max, Min, Pow, Set, Symbol, log, oo, sympify
from sympy.core.relational import Relational

from symbolic.algebra.domains import Domain, Ranges
from symbolic.algebra.signs import is_defined
from symbolic.errors import InputError, unknown
from verify.kernel.terms import Term
from verify.ledger.evidence import Evidence, Exhibit, every, settles
from verify.ledger.exact import holds, is_undefined
from verify.ledger.notation import Quantity
from verify.tactics.lemmas import Lemma, claim_lemma
from verify.tactics.proof import Proof
from verify.tactics.translation import statement_of

Reading = Literal["legible", "partial", "reconstructed"]
Expectation = Literal[
    "proved", "reduced", "certified", "argued", "checked", "refuted", "definition", "unchecked"
]
Fault = Literal["author", "scan", "unknown"]
Formula: TypeAlias = Basic | Sequence[Basic]
Checks = Callable[["Statement"], Iterable[Evidence | Exhibit]]
Script = Callable[[Proof], Any]

_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}

DECLARED = "__declared_claims__"
"""Where a module keeps every claim that it made, so that one which no variable holds is noticed."""


@dataclass(frozen=True)
class Statement:
    """What a claim, or its twin, says: its formulas hold throughout its domain."""

    formulas: tuple[Basic, ...] = ()
    domain: Domain = field(default_factory=Domain)
    given: Mapping[str, Any] = field(default_factory=dict)
    tested: list[tuple[int | None, Mapping[Basic, Expr]]] = field(default_factory=list, compare=False)
    """The part, and what was derived, in each call of ``check``."""

    @property
    def formula(self) -> Basic:
        return self.formulas[0]

    @cached_property
    def term(self) -> Term:
        """The statement in the kernel's terms."""
        self.require_explicit()
        return statement_of(self.formulas, self.domain)

    def require_explicit(self) -> None:
        if not self.formulas:
            raise InputError("the statement has no formula")
        loose = set().union(*(formula.free_symbols for formula in self.formulas)) - set(self.domain.ranges)
        if named := sorted(str(symbol) for symbol in loose if isinstance(symbol, Quantity)):
            raise InputError(f"{named[0]} has no definition, so nothing can be proved of it: use define")

    def __getitem__(self, name: str) -> Any:
        return self.given[name]

    def check(
        self, what: str, derived: Mapping[Basic, Expr] | None = None, part: int | None = None
    ) -> Evidence:
        """Decide the formulas, or only number ``part``, over the whole domain, given what was ``derived``."""
        self.tested.append((part, derived or {}))
        chosen = self.formulas if part is None else self.formulas[part : part + 1]
        cases = [self._decided(what, formula, derived or {}) for formula in chosen]
        return settles(cases[0] if len(cases) == 1 else every(what, cases))

    def overlooked(self) -> list[Evidence]:
        """The failures, with what was derived for some formulas, of the others, which no ``check`` took."""
        parts = {part for part, _ in self.tested}
        derived = {old: new for _, each in self.tested for old, new in each.items()}
        found = []
        for part, formula in enumerate(self.formulas):
            if parts.isdisjoint((None, part)) and any(map(formula.has, derived)):
                with suppress(InputError):  # it holds something else that was not derived
                    found.append(self._decided(f"Formula {part}, which no step took", formula, derived))
        return [settles(item) for item in found if item.outcome == "fails"]

    def _decided(self, what: str, formula: Basic, derived: Mapping[Basic, Expr]) -> Evidence:
        if not isinstance(formula, Relational):
            raise InputError(f"{formula} is not an equation or an inequality")
        used = {old: sympify(new, strict=True) for old, new in derived.items() if formula.has(old)}
        if fixed := sorted(str(old) for old in used if old in self.domain.ranges and not used[old].has(old)):
            raise InputError(f"{fixed[0]} ranges over the domain, so nothing can be derived for it")
        left, right = (_with_values(side, used) for side in formula.args)
        loose = (left.free_symbols | right.free_symbols) - set(self.domain.ranges)
        if loose:
            raise InputError(f"{min(map(str, loose))} is neither derived nor in the domain")
        evidence = holds(what, left, formula.rel_op, right, self.domain)
        at = {
            x: evidence.counterexample[x.name]
            for x in self.domain.ranges
            if x.name in evidence.counterexample
        }
        if evidence.outcome == "fails" and any(is_undefined(new, at) for new in used.values()):
            return replace(evidence, outcome="unknown", counterexample={})
        if evidence.outcome == "holds" and (doubt := self._doubt(formula, used)):
            return replace(evidence, outcome="unknown", detail=(doubt,))
        return evidence

    def _doubt(self, formula: Basic, used: Mapping[Basic, Expr]) -> str:
        """What SymPy may have hidden as it built the formula, or as it put in what was derived."""
        # A pole can cancel, as in x times 1/x, and two imaginary roots can make a real product.
        risky = [part for part in formula.atoms(Pow, log) if part.has(*used) and not part.has(oo)]
        parts = [*used.values(), *(_with_values(part, used) for part in risky)]
        if not all(is_defined(part, self.domain) for part in parts):
            return "what was derived may be undefined somewhere"
        for old, new in used.items():
            for sign, relation in _SIGNS.items():
                if isinstance(old, Symbol) and getattr(old, f"is_{sign}"):
                    if holds("", new, relation, 0, self.domain).outcome != "holds":
                        return f"{old} is declared {sign}, but what was derived for it may not be"
                    break
        return ""


def _with_values(node: Basic, values: Mapping[Basic, Expr]) -> Expr:
    """As ``xreplace``, but SymPy is not asked which of two numbers is the larger, since it can be wrong."""
    if node in values or not node.has(*values):
        return values.get(node, node)
    args = [_with_values(arg, values) for arg in node.args]
    return node.func(*args, evaluate=False) if isinstance(node, Min | Max) else node.func(*args)


@dataclass(frozen=True)
class Twin:
    """A near miss that the same checks must reject, given by how it differs from its claim.

    The twin of a refuted claim is the mirror image: a true neighbour, which they must not refute.
    """

    says: str
    formula: Formula | None = None
    swap: Mapping[Basic, Any] = field(default_factory=dict)
    """Parts of the claim's formulas, each with what the twin has in its place."""
    ranges: Mapping[Symbol, Set] = field(default_factory=dict)
    given: Mapping[str, Any] = field(default_factory=dict)

    def of(self, statement: Statement) -> Statement:
        formulas = statement.formulas if self.formula is None else _formulas(self.formula)
        swapped = tuple(
            formula.func(*(side.xreplace(self.swap) for side in formula.args), evaluate=False)
            if isinstance(formula, Relational)
            else formula.xreplace(self.swap)
            for formula in formulas
        )
        return replace(
            statement,
            formulas=swapped,
            domain=statement.domain.where(self.ranges),
            given={**statement.given, **self.given},
        )


@dataclass(frozen=True)
class Finding:
    """What goes with a refuted claim: the id of the claim that repairs it, and whose slip it is.

    The author's slip is an error in the source. Any other is a discrepancy, which may be the scan's, a
    reconstruction's or chance.
    """

    repair: str
    fault: Fault = "unknown"
    note: str = ""
    _: KW_ONLY
    place: str = ""
    """Where the source says it."""
    cause: str = ""
    """What went wrong, in one sentence. Findings of one kind with the same cause are reported as one."""
    harms: tuple[str, ...] | None = None
    """The ids of the main results that fail as printed because of it; None if that was not assessed."""

    def __post_init__(self) -> None:
        if isinstance(self.harms, str):
            object.__setattr__(self, "harms", (self.harms,))

    @property
    def kind(self) -> Literal["error", "discrepancy"]:
        return "error" if self.fault == "author" else "discrepancy"

    @property
    def named(self) -> tuple[str, ...]:
        """The claims that a report must show beside it."""
        return (self.repair, *(self.harms or ()))


@dataclass(frozen=True, eq=False)
class Claim:
    """Made by ``claim``, ``definition`` or ``unchecked``. A proof cites it, perhaps ``at`` some values."""

    id: str
    says: str
    expect: Expectation | None
    statement: Statement
    _: KW_ONLY
    reading: Reading = "legible"
    rests_on: tuple[str, ...] = ()
    script: Script | None = None
    argument: Checks | None = None
    """A generator whose evidence is the argument for the claim, in place of a script."""
    evidence: Checks | None = None
    """A generator of cross-checks, tables and charts."""
    false_at: dict[Symbol, Expr] | None = None
    because: tuple[Basic, ...] = ()
    examples: tuple[Mapping[Basic, Any], ...] = ()
    twin: Twin | None = None
    finding: Finding | None = None
    note: str = ""
    main: str = ""
    """The name of a main result of the source, under which the report's first screen lists it."""
    repaired: str = ""
    """What the statement has that the printed one lacks, if it holds only with that."""
    limit: str = ""
    """For a true result that bounds what the source says or suggests: what the source does say."""
    module: str = ""
    """The one that declared it."""
    decorated: list["Claim"] = field(default_factory=list, init=False, repr=False)
    """The claims that it has made as a decorator. If there are any, it is no claim itself."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][\w.+-]*(/[\w.+-]+)*", self.id, re.ASCII):
            raise InputError(f"the id {self.id!r} may hold only letters, digits and . + - _ /")
        for kind, value, allowed in (
            ("status", self.expect or "argued", Expectation),
            ("reading", self.reading, Reading),
            ("fault", self.finding.fault if self.finding else "unknown", Fault),
        ):
            if value not in get_args(allowed):
                raise unknown(kind, value, get_args(allowed))
        if (self.finding is None) == (self.expect == "refuted"):
            raise InputError(f"claim {self.id}: a finding and expect='refuted' go together")
        if self.expect == "refuted" and (self.main or self.repaired or self.limit):
            raise InputError(f"claim {self.id}: main, repaired and limit mark results that hold")
        if self.twin is not None and not isinstance(self.twin, Twin):
            raise InputError(f"claim {self.id}: its twin must be a Twin, not {self.twin!r}")
        if (self.false_at is not None or self.because) and (
            self.false_at is None or self.expect != "refuted"
        ):
            raise InputError(f"claim {self.id}: because goes with false_at, and that with expect='refuted'")
        if self.false_at is not None and (missing := set(self.statement.domain.ranges) - set(self.false_at)):
            raise InputError(f"claim {self.id}: false_at gives no value for {min(map(str, missing))}")
        if self.script and self.expect == "refuted" and self.false_at is None:
            raise InputError(f"claim {self.id}: a proof that it is false needs the point, as false_at")

    def __call__(self, function: Script | Checks) -> "Claim":
        """This claim with a proof script or, if ``function`` is a generator, with that as its argument."""
        if self.script or self.argument or self.expect in ("definition", "unchecked"):
            raise InputError(f"claim {self.id} is complete, and cannot be called; to cite it, use .at(...)")
        yields = inspect.isgeneratorfunction(inspect.unwrap(function))
        self.decorated.append(replace(self, **{"argument" if yields else "script": function}))  # type: ignore[arg-type]
        return self.decorated[-1]

    @property
    def is_to_hold(self) -> bool:
        return self.expect not in ("refuted", "definition", "unchecked")

    @property
    def lemma(self) -> Lemma:
        if not self.is_to_hold:
            raise InputError(f"claim {self.id} cannot be cited, since it is declared to be {self.expect}")
        try:
            return claim_lemma(self.id, self.statement.term)
        except InputError as error:
            raise InputError(f"claim {self.id} cannot be cited: {error}") from None

    def at(self, *in_order: Any, **by_name: Any) -> Lemma:
        return self.lemma.at(*in_order, **by_name)


def claim(
    id: str,
    says: str,
    formula: Formula = (),
    domain: Ranges | None = None,
    *,
    twin: Twin | None = None,
    expect: Expectation | None = None,
    evidence: Checks | None = None,
    false_at: Mapping[Symbol, Any] | None = None,
    because: Formula = (),
    examples: Sequence[Mapping[Basic, Any]] = (),
    reading: Reading = "legible",
    rests_on: str | Sequence[str] = (),
    given: Mapping[str, Any] | None = None,
    finding: Finding | None = None,
    note: str = "",
    main: str = "",
    repaired: str = "",
    limit: str = "",
) -> Claim:
    """Declare a claim. Left bare, it is tried by the kernel unaided, and then by ball arithmetic.

    It may instead decorate a proof script, which is a plain function of a ``Proof``; or a generator that
    takes a ``Statement`` and yields evidence, which earns at most ``argued``. ``evidence`` is such a
    generator for cross-checks, tables and charts. ``given`` holds other data that a twin may alter, which
    a generator reads as ``statement["name"]``.

    A claim that is to be refuted gives the point ``false_at``. Its script proves the opposite relation
    there, or else the formulas ``because``, which must contradict the statement.

    Each of the ``examples`` gives values that meet the hypotheses, such as ``{f(x): Lambda(x, 1 / x)}``, for
    variables that are functions or measures. The statement is evaluated with those first.
    """
    if expect in ("definition", "unchecked"):
        raise InputError(f"claim {id}: a claim with checks cannot expect to be {expect}")
    module = sys._getframe(1).f_globals
    made = Claim(
        id,
        says,
        expect,
        Statement(_formulas(formula), Domain.of(domain), given or {}),
        reading=reading,
        rests_on=(rests_on,) if isinstance(rests_on, str) else tuple(rests_on),
        evidence=evidence,
        false_at=None if false_at is None else {k: sympify(v, strict=True) for k, v in false_at.items()},
        because=_formulas(because),
        examples=tuple(examples),
        twin=twin,
        finding=finding,
        note=note,
        main=main,
        repaired=repaired,
        limit=limit,
        module=module.get("__name__", ""),
    )
    declared = module.setdefault(DECLARED, {})
    declared[len(declared)] = made  # in a list, it would count as held
    return made


def definition(
    id: str, says: str, formula: Formula = (), *, reading: Reading = "legible", note: str = ""
) -> Claim:
    """A numbered item in which there is nothing to verify."""
    return Claim(
        id, says, "definition", Statement(_formulas(formula)), reading=reading, note=note, module=_caller()
    )


def unchecked(id: str, says: str, *, why: str, reading: Reading = "legible") -> Claim:
    """A statement that cannot be checked from the source."""
    return Claim(id, says, "unchecked", Statement(), reading=reading, note=why, module=_caller())


def _caller() -> str:
    return str(sys._getframe(2).f_globals.get("__name__", ""))


def _formulas(formula: Formula) -> tuple[Basic, ...]:
    formulas = tuple(formula) if isinstance(formula, list | tuple) else (formula,)
    if not all(isinstance(part, Basic) and part not in (True, False) for part in formulas):
        raise InputError(
            f"{formula!r} is no formula: write Eq(a, b), with evaluate=False if SymPy decides it"
        )
    return formulas
