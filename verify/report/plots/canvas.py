"""Matplotlib figures with one look, saved the same way byte for byte every time."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from symbolic.errors import InputError
from verify.report.files import require_writable, write_whole

# Leaving the date out is what makes each format reproducible.
_METADATA: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
}
# Okabe-Ito colours, each with its own dash, so that no curve is told apart by colour alone.
_CURVES = cycler(
    color=["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"]
) + cycler(linestyle=["-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)), (0, (2, 1))])
_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": _CURVES,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "ebverify",
    "savefig.dpi": 150,
}


@contextmanager
def figure(width: float = 7, height: float = 4.2) -> Iterator[Figure]:
    """A figure in the house style. Draw on it and save it inside the ``with`` block."""
    with rc_context(_STYLE):
        yield Figure(figsize=(width, height), layout="constrained")


def require_picture(path: Path) -> str:
    """The format that ``path`` asks for, once it is known that the picture could be written."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _METADATA:
        raise InputError(f"cannot draw {path}: the name must end in .png, .svg or .pdf")
    require_writable(path.parent)
    return kind


def encode(drawn: Figure, kind: str) -> bytes:
    buffer = BytesIO()
    drawn.savefig(buffer, format=kind, metadata=_METADATA[kind])
    return buffer.getvalue()


def save(drawn: Figure, path: Path) -> None:
    write_whole(path, encode(drawn, require_picture(path)))
