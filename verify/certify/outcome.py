"""The answer to a question about a rule, with its evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from verify.interval.enclosure import Enclosure
from verify.interval.limits import Unresolved

Witness = Mapping[str, str | int | Enclosure]


@dataclass(frozen=True)
class Verdict:
    """True if the claim holds and false if it fails. The truth value of an undecided verdict raises.

    ``certificate`` is the argument in sentences. ``witness`` names a place where the claim fails, with
    the enclosures that show it. ``settled`` lists the ranges on which an undecided claim was proved.
    ``in_eb_risk`` is the verdict in empirical Bayes risk, on a claim that has failed in compound risk.

    For a claim about many n, or with free constants, ``n`` may be a range such as "3..", ``given`` lists the
    conditions, and ``settled_where`` says for which values an undecided claim was proved. ``proof`` is the
    text of a kernel proof, if one was asked for and found.
    """

    verdict: Literal["holds", "fails", "undecided"]
    method: str
    certificate: tuple[str, ...] = ()
    witness: Witness | None = None
    settled: tuple[tuple[str, str], ...] = ()
    claim: str = ""
    n: Any = 0
    in_eb_risk: str | None = None
    given: tuple[str, ...] = ()
    settled_where: tuple[str, ...] = ()
    proof: str | None = None

    @property
    def scope(self) -> str:
        sizes = f"for every n in {self.n}" if isinstance(self.n, str) else f"at n = {self.n}"
        sizes = sizes.replace(" in ", " >= ").removesuffix("..") if sizes.endswith("..") else sizes
        return sizes + (f", given {' and '.join(self.given)}" if self.given else "")

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise Unresolved(f"undecided, so neither true nor false: {self.claim} {self.scope}")
        return self.verdict == "holds"

    def as_json(self) -> dict[str, Any]:
        witness = {
            key: value.text() if isinstance(value, Enclosure) else value
            for key, value in (self.witness or {}).items()
        }
        return {
            "claim": self.claim,
            "n": self.n,
            "verdict": self.verdict,
            "method": self.method,
            "certificate": list(self.certificate),
            "witness": witness or None,
            "settled": [*map(list, self.settled), *self.settled_where],
            "in_eb_risk": self.in_eb_risk,
        } | {key: value for key, value in (("given", list(self.given)), ("proof", bool(self.proof))) if value}

    def _steps(self) -> list[str]:
        asides = {"holds": "does hold", "fails": "fails too", "undecided": "is undecided"}
        aside = (
            self.in_eb_risk and f"In empirical Bayes risk (--risk eb) the claim {asides[self.in_eb_risk]}."
        )
        return [*self.certificate, *([aside] if aside else [])]

    def _details(self) -> list[tuple[str, str]]:
        details = [(key, str(value)) for key, value in (self.witness or {}).items()]
        if self.verdict == "undecided":
            ranges = ", ".join(f"[{a}, {b}]" for a, b in self.settled)
            details.append(("settled", ranges or "; ".join(self.settled_where) or "nothing"))
        return details

    def __repr__(self) -> str:
        lines = [f"{self.verdict}: {self.claim}, {self.scope}", f"method: {self.method}"]
        lines += [f"  {line}" for line in self._steps()]
        lines += ["witness:"] if self.witness else []
        return "\n".join(lines + [f"  {key} = {value}" for key, value in self._details()])

    def _repr_html_(self) -> str:
        steps = "".join(f"<li>{escape(line)}</li>" for line in self._steps())
        rows = "".join(
            f"<tr><th>{escape(key)}</th><td><code>{escape(value)}</code></td></tr>"
            for key, value in self._details()
        )
        return (
            f"<div><p><strong>{self.verdict}</strong>: {escape(self.claim)}, {escape(self.scope)}"
            f" (<em>{escape(self.method)}</em>)</p><ol>{steps}</ol><table>{rows}</table></div>"
        )
