"""Proofs as data: writing facts down as ``proofs.json``, and taking each of their steps again.

The file is ``{"format": 1, "terms": [...], "proofs": [...]}``. A term is its operator and then the places of
its arguments earlier in that list: ``["add", 4, 7]``, ``["number", "3/2"]``, ``["variable", "x", "R"]``,
``["definition", name, parameters..., body]``. A step is a rule of inference and then its inputs: k >= 0 is
term k, -k is the fact of k steps back, ``{"int": k}`` is the integer k, and text and lists are themselves.
The last step is the result. Nothing in the file is ever run as code.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from typing import Any, NamedTuple

from verify.kernel.facts import RULES, Fact
from verify.kernel.printing import name_of, text
from verify.kernel.terms import Refused, Term, definition, make, number, variable

FORMAT = 1
MOST_BYTES, MOST_NAME = 32_000_000, 200
STATUSES = ("proved", "reduced", "argued", "refused")
REFUTING = "This is false: "
"""How the sentence of a proof begins if what it proves is the negation of its claim."""
_FIELDS = {"id": str, "says": str, "statement": str, "trusts": list, "digest": str, "steps": list}
_HEAD = {"number": 2, "variable": 3, "definition": 2}  # the items of a term that come before its arguments

Proof = dict[str, Any]


class Unreadable(Exception):
    """The bytes are no file of proofs. The message completes "the file ..."."""


# Writing


def written(id: str, fact: Fact, says: str = "") -> Proof:
    """One proof as plain data, with its own list of terms. ``document`` makes a file of some of these."""
    if fact.hypotheses:
        raise Refused("a fact that has hypotheses is no proof of its proposition")
    # A temporary variable is numbered by what else the process has done, so it is numbered anew.
    stated = [fact.proposition, *(trust.statement for trust in fact.trusts if trust.kind == "claim")]
    terms = _Table(
        {name for term in (*stated, *definitions_in(*stated)) for name in (*term.free, *term.args)}
    )
    place = terms.place

    def encoded(value: Any, fact_as: Any) -> Any:
        if isinstance(value, tuple):
            return [encoded(item, fact_as) for item in value]
        if isinstance(value, Term | Fact):
            return place(value) if isinstance(value, Term) else fact_as(numbers[value])
        return value if isinstance(value, str) else {"int": value}

    steps: list[list[Any]] = []
    numbers: dict[Fact, int] = {}
    taken: dict[str, int] = {}
    for step in premises_first(fact, set()):
        key = repr([step.rule, encoded(step.inputs, lambda number: -1 - number)])
        numbers[step] = taken.setdefault(key, len(steps))
        if numbers[step] == len(steps):
            steps.append([step.rule, *encoded(step.inputs, lambda number: number - len(steps))])
    proof = {"id": id, "says": says, "statement": text(fact.proposition), "trusts": _trusts(fact)}
    return proof | {"digest": _digest(proof, fact), "steps": steps, "terms": terms.rows}


class _Table:
    def __init__(self, kept: set[Term] | None = None) -> None:
        self.rows: list[list[Any]] = []
        self._kept, self._places, self._renamed = kept, dict[Term, int](), dict[str, str]()

    def place(self, term: Term) -> int:
        if term not in self._places:
            head = [term.op, str(term.data), term.sort][: _HEAD.get(term.op, 1)]
            temporary = term.op == "variable" and re.fullmatch(r"(.*[%~])\d+", term.data)
            if temporary and self._kept is not None and term not in self._kept:
                head[1] = self._renamed.setdefault(term.data, f"{temporary[1]}.{len(self._renamed)}")
            self.rows.append([*head, *map(self.place, term.args)])
            self._places[term] = len(self.rows) - 1
        return self._places[term]


def fingerprint(term: Term) -> str:
    """The same, in any process, just when the term is, with every definition in it."""
    table = _Table()
    table.place(term)
    return sha256(_compact(table.rows).encode()).hexdigest()


def definitions_of(proof: Proof | None) -> dict[str, str]:
    """A digest of each definition in a written proof, by name. A name that has two gets neither."""
    digests: list[Any] = []
    found: dict[str, str] = {}
    for row in proof["terms"] if proof else ():
        digests.append(hash(tuple(_moved(row, digests))))
        if row[0] == "definition":
            found[row[1]] = "" if row[1] in found else str(digests[-1])
    return found


def document(proofs: Iterable[Proof]) -> str:
    """The text of ``proofs.json``. It must be given every claim that one of the proofs rests on."""
    shared: dict[tuple[Any, ...], int] = {}
    lines = []
    for proof in proofs:
        places: list[int] = []
        for term in proof["terms"]:
            places.append(shared.setdefault(tuple(_moved(term, places)), len(shared)))
        lines.append(
            _compact({field: proof[field] for field in _FIELDS} | {"steps": _moved(proof["steps"], places)})
        )
    listed = ",\n".join(lines)
    return f'{{"format":{FORMAT},\n"proofs":[\n{listed}\n],\n"terms":{_compact(list(shared))}}}\n'


def _moved(value: Any, places: list[int]) -> Any:
    if type(value) is list:
        return [_moved(item, places) for item in value]
    return places[value] if type(value) is int and value >= 0 else value


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def premises_first(last: Fact, seen: set[Fact]) -> Iterator[Fact]:
    """The facts that lead to ``last`` and are not yet in ``seen``, to which they are added."""
    stack = [(last, False)]
    while stack:
        fact, ready = stack.pop()
        if ready:
            yield fact
        elif fact not in seen:
            seen.add(fact)
            inputs = [item for each in fact.inputs for item in (each if type(each) is tuple else [each])]
            stack += [(fact, True), *((item, False) for item in reversed(inputs) if isinstance(item, Fact))]


def _trusts(fact: Fact) -> list[list[str]]:
    return [list(pair) for pair in sorted({(trust.kind, trust.name) for trust in fact.trusts})]


def _digest(proof: Proof, fact: Fact) -> str:
    """It shows that a label or a definition was edited. It is no signature: anyone can compute it again."""
    return sha256(_compact([proof["id"], proof["says"], fingerprint(fact.proposition)]).encode()).hexdigest()[
        :16
    ]


# Reading


class Checked(NamedTuple):
    """What the kernel made of one proof, before the claims that it rests on are looked at."""

    id: str
    says: str = ""
    statement: str = ""
    fault: str = ""
    fingerprint: str = ""
    claims: tuple[tuple[str, str], ...] = ()
    """Each claim that it uses, with the fingerprint of the statement that it takes that claim to make."""
    theorems: tuple[str, ...] = ()
    prose: tuple[tuple[str, str], ...] = ()
    """The reason given for each link, and what it asserts."""
    definitions: tuple[tuple[str, str], ...] = ()
    """The name and the text of each that the statement, a theorem or a link that is prose depends on."""


class Replay:
    """A file of proofs whose terms have been built. Each step of a proof is taken by ``checked``."""

    def __init__(self, data: bytes) -> None:
        content = _parsed(data)
        self.proofs: list[Proof] = content["proofs"]
        self._terms: list[Term] = []
        self._named: dict[str, Term] = {}
        for item in content["terms"]:
            try:
                term = self._built(item)
            except Refused as refusal:
                raise Unreadable(f"has a faulty term, number {len(self._terms)}: {refusal}") from None
            if term.op == "definition" and self._named.setdefault(term.data, term) is not term:
                raise Unreadable(f"has two definitions of {name_of(term.data)}")
            self._terms.append(term)

    def _built(self, item: Any) -> Term:
        length = _HEAD.get(item[0], 1) if type(item) is list and item and type(item[0]) is str else 0
        if not length or len(item) < length:
            raise Refused("it is not a list that begins with an operator")
        (op, *head), args = item[:length], [self._term(place) for place in item[length:]]
        if any(type(part) is not str for part in head) or (args and op in ("number", "variable")):
            raise Refused(f"it is no {op}")
        if op == "number":
            if not re.fullmatch(r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?", head[0]):
                raise Refused("a number must be a fraction of whole numbers, of up to 4,000 digits")
            return number(Fraction(head[0]))
        if any(len(part) > MOST_NAME for part in (op, *head)):
            raise Refused(f"a name has over {MOST_NAME} characters")
        if op == "definition" and args:
            return definition(head[0], tuple(args[:-1]), args[-1])
        return variable(*head) if op == "variable" else make(op, *args)

    def _term(self, place: Any) -> Term:
        if type(place) is not int or not 0 <= place < len(self._terms):
            raise Refused("it names a term that is not there")
        return self._terms[place]

    def _input(self, value: Any, facts: list[Fact], *, listed: bool = False) -> Any:
        if type(value) is list and not listed:
            return [self._input(item, facts, listed=True) for item in value]
        if type(value) is int and -len(facts) <= value < 0:
            return facts[value]
        if type(value) is dict and list(value) == ["int"]:
            return value["int"] if type(value["int"]) is int else None
        return value if type(value) is str else self._term(value)

    def checked(self, proof: Proof) -> Checked:
        facts: list[Fact] = []
        for step in proof["steps"]:
            try:
                if type(step) is not list or not step or type(step[0]) is not str or step[0] not in RULES:
                    raise Refused("it names no rule of inference")
                facts.append(RULES[step[0]](*(self._input(value, facts) for value in step[1:])))
            except Exception as error:  # whatever stops a rule, the step is not taken
                why = str(error) if isinstance(error, Refused) else f"{type(error).__name__} in the kernel"
                return Checked(proof["id"], fault=f"step {len(facts) + 1} is refused: {why}")
        if fault := _mismatch(proof, facts[-1] if facts else None):
            return Checked(proof["id"], fault=fault)
        fact = facts[-1]
        claims, theorems, prose = (
            [trust for trust in fact.trusts if trust.kind == kind] for kind in ("claim", "theorem", "prose")
        )
        used = definitions_in(fact.proposition, *(trust.statement for trust in (*prose, *theorems)))
        for each in used:  # a theorem brings definitions of its own, which an author could imitate
            if self._named.get(each.data, each) is not each:
                return Checked(proof["id"], fault=f"the file has another definition of {name_of(each.data)}")
        return Checked(
            proof["id"],
            proof["says"],
            proof["statement"],
            fingerprint=fingerprint(fact.proposition),
            claims=tuple(sorted((trust.name, fingerprint(trust.statement)) for trust in claims)),
            theorems=tuple(sorted(trust.name for trust in theorems)),
            prose=tuple(sorted((trust.name, text(trust.statement)) for trust in prose)),
            definitions=tuple(sorted((name_of(each.data), text(each)) for each in used)),
        )


def _parsed(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"is larger than {MOST_BYTES // 10**6} MB")
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    except ValueError as error:
        raise Unreadable(f"is cut short or is not JSON: {error}") from None
    found = content.get("format") if type(content) is dict else None
    if type(found) is int and found > FORMAT and "proofs" in content:
        raise Unreadable(f"has format {found}, newer than this ebverify reads ({FORMAT}): upgrade it")
    if (
        type(found) is not int
        or found != FORMAT
        or {type(content.get(k)) for k in ("proofs", "terms")} != {list}
    ):
        raise Unreadable(f'holds no proofs: it needs "format": {FORMAT}, and lists of "proofs" and "terms"')
    ids = set()
    for place, proof in enumerate(content["proofs"], 1):
        for field, kind in _FIELDS.items():
            if type(proof) is not dict or type(proof.get(field)) is not kind:
                raise Unreadable(f'has no proper "{field}" in proof number {place}')
        if proof["id"] in ids:
            raise Unreadable(f"has two proofs of {proof['id'][:MOST_NAME]!r}")
        ids.add(proof["id"])
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Or a reader of the file could see one statement while another is checked."""
    if len(found := dict(pairs)) != len(pairs):
        raise Unreadable("gives one field twice")
    return found


def _mismatch(proof: Proof, fact: Fact | None) -> str:
    if fact is None:
        return "it has no steps"
    if fact.hypotheses:
        return "its last step still has a hypothesis"
    if text(fact.proposition) != proof["statement"]:
        return "its steps do not end in its statement"
    if _trusts(fact) != proof["trusts"]:
        return "it does not list what its steps take on trust"
    return (
        "its id, its wording or a definition has been edited"
        if _digest(proof, fact) != proof["digest"]
        else ""
    )


def definitions_in(*terms: Term) -> list[Term]:
    """The definitions that these terms use, directly or through others, each after those that it uses."""
    seen: set[Term] = set()
    found = []

    def visit(term: Term) -> None:
        if term not in seen:
            seen.add(term)
            for arg in term.args:
                visit(arg)
            if term.op == "definition":
                found.append(term)

    for term in terms:
        visit(term)
    return found


class Verdict(NamedTuple):
    status: str
    reason: str = ""
    theorems: frozenset[str] = frozenset()
    """Those that it trusts, itself or through the claims that it uses."""


def verdicts(proofs: Mapping[str, Checked]) -> dict[str, Verdict]:
    """The status of each proof, given that it is no stronger than the claims that it uses."""
    order = TopologicalSorter({id: [other for other, _ in proof.claims] for id, proof in proofs.items()})
    with suppress(CycleError):  # what is not in a circle, or above one, still comes out
        order.prepare()
    found: dict[str, Verdict] = {}
    while ready := order.get_ready():
        found |= {id: _verdict(proofs[id], proofs, found) for id in ready if id in proofs}
        order.done(*ready)
    circular = Verdict("refused", "it depends on claims that rest on each other in a circle")
    return {id: found.get(id, circular) for id in proofs}


def _verdict(proof: Checked, proofs: Mapping[str, Checked], found: Mapping[str, Verdict]) -> Verdict:
    if proof.fault:
        return Verdict("refused", proof.fault)
    for id, statement in proof.claims:
        if id not in proofs:
            return Verdict("refused", f"it uses {id}, which the file does not prove")
        if found[id].status == "refused":
            return Verdict("refused", f"it uses {id}, which is refused")
        if proofs[id].fingerprint != statement:
            return Verdict("refused", f"it uses {id} for a statement that {id} does not make")
    theorems = frozenset(proof.theorems).union(*(found[id].theorems for id, _ in proof.claims))
    if proof.prose:
        return Verdict("argued", "a link is only prose", theorems)
    if argued := [id for id, _ in proof.claims if found[id].status == "argued"]:
        return Verdict("argued", f"it uses {argued[0]}, which is only argued", theorems)
    return Verdict("reduced" if theorems else "proved", "", theorems)
