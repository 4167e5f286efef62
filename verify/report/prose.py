"""Text from declarations, made readable and kept as text in a terminal, a page or Markdown."""

import re
import unicodedata
from collections.abc import Callable

from markupsafe import Markup, escape

SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "->": "→", "-": "−", "+-": "±", "+/-": "±"}
_LETTERS = {
    "alpha": "α",
    "delta": "δ",
    "epsilon": "ε",
    "theta": "θ",
    "lambda": "λ",
    "Lambda": "Λ",
    "mu": "μ",
    "nu": "ν",
    "pi": "π",
    "sigma": "σ",
    "tau": "τ",
    "phi": "φ",
    "Phi": "Φ",
    "psi": "ψ",
    "Omega": "Ω",
    "rho": "ρ",
    "eta": "η",
    "Theta": "Θ",
    "oo": "∞",
}
# A name that is part of a longer word, an id or an option stays as it is.
_SYMBOL = re.compile(
    rf"(?<= )(?:{'|'.join(map(re.escape, SIGNS))})(?= )"
    rf"|(?<![A-Za-z\\])(?<![A-Za-z]{{2}}[-_])(?<!beyond/)(?<!--)(?:{'|'.join(_LETTERS)})(?![A-Za-z])"
)
# Only a single letter takes a subscript, so that a name such as james_stein is left alone.
_SCRIPT = re.compile(
    r"(?<=[\w)\]|])(\^)((?<=\bt\^)\w\+(?![\w(])|-?\d+(?:\.\d+)?|-?[^\W\d_](?![^\W_]|\()|\([^()]{1,24}\)|\{[^{}]{1,24}\})"
    r"|(?:(?<=(?<![^\W\d])[^\W\d_])|(?<=\u0302))(_)("
    # A sign certificate names its variables after what they stand for: t_psi_0, t_R(G), t_[exp(a)].
    r"(?<=\bt_)(?:\[[^\[\]]{1,32}\]|[A-Z]\w*\([^()]{1,16}\)|[\w\u0302]+)"
    r"|\d+|[^\W\d_][₀\u0302]?(?![^\W_])|\([^()]{1,8}\)|\{[^{}]{1,12}\})"
)
_POWER = re.compile(r"\^((?<=\bt\^)\d\+(?![\w(])|\(\d\)|-?\d+(?!\.?\d))")
_INDEX = re.compile(r"(?:(?<=(?<![^\W\d])[^\W\d_])|(?<=\u0302))_(\d+|[ijn])(?![\w\u0302])")
_LOWERED = str.maketrans("0123456789ijn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ")
_RAISED = str.maketrans("0123456789-+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾")


def one_line(text: object) -> str:
    """Without line breaks, and without the control characters that a terminal obeys or XML forbids."""
    return "".join(char if char.isprintable() else "\ufffd" for char in " ".join(str(text).split()))


def symbols(text: object) -> str:
    """
    >>> symbols("n >= 4 + 2*alpha, by the alphabet of beyond/alpha")
    'n ≥ 4 + 2·α, by the alphabet of beyond/alpha'
    """
    written = _SYMBOL.sub(lambda found: (SIGNS | _LETTERS)[found[0]], one_line(text))
    written = re.sub(r"(?<![^\W_])([^\W\d_])_hat(?![^\W_])", _hatted, written)
    written = re.sub(r"(?<![^\W_])(?<![.-])([a-zα-ω])0\b", r"\1₀", written)
    written = re.sub(r"(?<![^ (\[])-(?=[\d(]|[^\W\d](?![A-Za-z])|exp\()", "−", written)
    written = re.sub(r"\bsqrt(?=\()", "√", re.sub(r"(?<=[\w)])\*\*(?=[\d(])", "^", written))
    return re.sub(r"(?<=[\w)\]'])\*(?=[\w(\[√])", "·", written)


def _hatted(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", f"{found[1]}\u0302")


def for_terminal(text: object) -> str:
    """
    >>> for_terminal("t^2 <= S^-10 + S^2.5")
    't² ≤ S⁻¹⁰ + S^2.5'
    >>> for_terminal("t^(1), t^1+ and t^1+2")
    't⁽¹⁾, t¹⁺ and t¹+2'
    """
    raised = _POWER.sub(lambda found: found[1].translate(_RAISED), symbols(text))
    return _INDEX.sub(lambda found: found[1].translate(_LOWERED), raised)


def for_html(text: object) -> Markup:
    """
    >>> print(for_html("<b> X_n^2 in james_stein"))
    &lt;b&gt; X<sub>n</sub><sup>2</sup> in james_stein
    """
    unbroken = re.sub(r"(?<=\b[^\W\d]) ([=<>≤≥]) (?=\S)", "\u00a0\\1\u00a0", symbols(text))  # as in n > 2
    return Markup(_scripted(unbroken, escape))


def for_markdown(text: object) -> str:
    r"""
    >>> print(for_markdown("# [a](b) costs $2, t^2 <i>"))
    \# \[a\](b) costs \$2, t<sup>2</sup> &lt;i&gt;
    """
    return _scripted(symbols(text), markdown_literal)


def markdown_literal(text: object) -> str:
    """Text that Markdown shows as it is, even at the start of a line or in a table."""
    text = str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]|$#~]|^[-+=](?=[-+=\s]|$)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)


def _scripted(text: str, literal: Callable[[str], str]) -> str:
    """``text`` with its powers and indices in tags, and everything else passed through ``literal``."""
    pieces, done = [], 0
    for found in _SCRIPT.finditer(text):
        tag, script = ("sup", found[2]) if found[1] else ("sub", found[4])
        # Brackets round a single term group nothing, so they mean something: t^(1) is not t^1.
        grouping = script[0] == "{" or (script[0] == "(" and not script[1:-1].isalnum())
        script = (script[1:-1] if grouping else script).replace("-", "−")
        pieces += [literal(text[done : found.start()]), f"<{tag}>{_scripted(script, literal)}</{tag}>"]
        done = found.end()
    return "".join([*pieces, literal(text[done:])])
