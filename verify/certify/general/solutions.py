"""The set on which a claim holds, as ``solve`` returns it."""

from dataclasses import asdict, dataclass
from html import escape
from typing import Any, NamedTuple


@dataclass(frozen=True)
class End:
    """An end of an interval: ``exact`` if it has a formula; from ``lower`` to ``upper`` if it is a number.

    ``closed`` says whether it belongs to the interval, and is None if that is not known.
    """

    exact: str | None = None
    lower: str | None = None
    upper: str | None = None
    closed: bool | None = None

    @property
    def is_infinite(self) -> bool:
        return self.exact in ("inf", "-inf")

    def __str__(self) -> str:
        return self.exact or f"[{self.lower}, {self.upper}]"


class Interval(NamedTuple):
    start: End
    stop: End

    def text(self, name: str) -> str:
        start, stop = self
        if start == stop and start.closed:
            return f"{name} = {start}"
        if start.is_infinite and stop.is_infinite:
            return f"every {name}"
        low, high = ("<" if end.closed is False else "<=" for end in self)
        if stop.is_infinite:
            return f"{name} {low.replace('<', '>')} {start}"
        return ("" if start.is_infinite else f"{start} {low} ") + f"{name} {high} {stop}"


EVERYWHERE = Interval(End("-inf", closed=False), End("inf", closed=False))


@dataclass(frozen=True, repr=False)
class Solution:
    """Of the values of ``name`` that the conditions allow, the claim fails at all but those listed."""

    claim: str
    name: str
    holds: tuple[Interval, ...]
    undecided: tuple[Interval, ...] = ()
    methods: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        sets = {
            key: [{"from": asdict(start), "to": asdict(stop)} for start, stop in intervals]
            for key, intervals in (("holds", self.holds), ("undecided", self.undecided))
        }
        more = {"methods": list(self.methods), "notes": list(self.notes)}
        return {"claim": self.claim, "for": self.name, **sets, **more}

    def __repr__(self) -> str:
        holds, undecided = (
            ", and for ".join(each.text(self.name) for each in intervals)
            for intervals in (self.holds, self.undecided)
        )
        if not undecided:
            lines = [f"holds exactly for {holds}" if holds else f"holds for no {self.name}"]
        else:
            lines = [
                *([f"holds for {holds}"] if holds else []),
                f"undecided for {undecided}",
                *(["fails elsewhere"] if self.undecided != (EVERYWHERE,) else []),
            ]
        if any(end.exact is None for interval in self.holds for end in interval):
            lines.append("an end in brackets lies between those two numbers")
        lines += [f"methods: {'; '.join(self.methods)}"] if self.methods else []
        return "\n".join([self.claim, *(f"  {line}" for line in (*lines, *self.notes))])

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"
