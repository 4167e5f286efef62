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
    """

    verdict: Literal["holds", "fails", "undecided"]
    method: str
    certificate: tuple[str, ...] = ()
    witness: Witness | None = None
    settled: tuple[tuple[str, str], ...] = ()
    claim: str = ""
    n: int = 0
    in_eb_risk: str | None = None

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise Unresolved(f"undecided, so neither true nor false: {self.claim} at n = {self.n}")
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
            "settled": [list(ends) for ends in self.settled],
            "in_eb_risk": self.in_eb_risk,
        }

    def _steps(self) -> list[str]:
        asides = {"holds": "does hold", "fails": "fails too", "undecided": "is undecided"}
        aside = (
            self.in_eb_risk and f"In empirical Bayes risk (--risk eb) the claim {asides[self.in_eb_risk]}."
        )
        return [*self.certificate, *([aside] if aside else [])]

    def _details(self) -> list[tuple[str, str]]:
        details = [(key, str(value)) for key, value in (self.witness or {}).items()]
        if self.verdict == "undecided":
            details.append(("settled", ", ".join(f"[{a}, {b}]" for a, b in self.settled) or "nothing"))
        return details

    def __repr__(self) -> str:
        lines = [f"{self.verdict}: {self.claim}, at n = {self.n}", f"method: {self.method}"]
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
            f"<div><p><strong>{self.verdict}</strong>: {escape(self.claim)}, at n = {self.n}"
            f" (<em>{escape(self.method)}</em>)</p><ol>{steps}</ol><table>{rows}</table></div>"
        )
