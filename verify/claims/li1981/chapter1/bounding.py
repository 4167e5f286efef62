"""Steps that recur in the arguments that bound a posterior mean or a risk."""

from collections.abc import Iterable, Mapping

from flint import arb
from sympy import Basic, Expr, Rational, Set, Symbol, expand_log, log

from symbolic.algebra.domains import Domain, Point
from symbolic.integration.euler import gamma_integral
from symbolic.symbols import S, alpha, n
from verify.certify.outcome import Verdict
from verify.claims.li1981.chapter1.notation import w_hat
from verify.interval.balls import ball
from verify.ledger.claim import Statement
from verify.ledger.enclosed import enclosure
from verify.ledger.evidence import Evidence, derived, every, outcome_of
from verify.ledger.exact import describe, holds
from verify.ledger.notation import Quantity
from verify.models.normal_means.risks import excess_risk

SHAPE = n / 2 + alpha
"""The posterior density of w is proportional to w^(SHAPE - 1) exp(-w S/2) on (0, 1]."""
EDGE_DENSITY = SHAPE - S * w_hat / 2
"""The f of Li (1981), (1.44), which is the posterior density at w = 1."""

bayes_excess = Quantity("Ex(t^alpha)", r"\mathrm{Ex}(t^{(\alpha)})")

LIKELIHOOD_RATIO = derived(
    "If a density is L times a reference density of mean mu, and L never increases, then its mean is at "
    "most mu: (t - mu)(L(t) - L(mu)) is never positive, and its integral against the reference is the "
    "difference of the means"
)


def implied(
    s: Statement,
    what: str,
    known: Mapping[Basic, Expr],
    ranges: Mapping[Symbol, Set] | None = None,
    part: int = 0,
) -> Evidence:
    """A formula of the claim holds with ``known`` put in, wherever in ``ranges`` its quantities may lie.

    The ranges are wider than what can occur, so a failure here is no counterexample to the claim.
    """
    formula = s.formulas[part]
    left, right = (side.xreplace(known) for side in formula.args)
    return holds(what, left, formula.rel_op, right, s.domain.where(ranges or {}))


def enclosed_at(s: Statement, point: Point, known: Mapping[Basic, arb], part: int = 0) -> Evidence:
    """A formula of the claim at one point, with the enclosures ``known`` for its quantities."""
    at = {symbol: ball(value) for symbol, value in point.items()} | dict(known)
    formula = s.formulas[part]
    left, right = (ball(side, at) for side in formula.args)
    return enclosure(f"formula {part + 1} at {describe(point)}", left, formula.rel_op, right)


def bayes_excesses(
    shape: Expr | int, size: Expr | int, ws: Iterable[Rational], digits: int = 15
) -> list[arb]:
    """Enclosures of the excess risk of the Bayes rule under the Beta(``shape``, 1) prior."""
    return [found.ball for found in excess_risk(f"bayes({shape})", int(size), list(map(str, ws)), digits)]


def engine_refutes(what: str, verdict: Verdict) -> Evidence:
    """A negative verdict of ``ebverify certify``, as evidence for ``what``."""
    outcome = outcome_of({"fails": True, "holds": False}.get(verdict.verdict))
    return Evidence("enclosure", f"{what}, by the certifier", outcome, detail=(verdict.method,))


def log_slope(density: Expr, variable: Symbol) -> Expr:
    """The derivative of the log of a product of positive factors."""
    return expand_log(log(density), force=True).diff(variable)


def integrated(what: str, integrand: Expr, variable: Symbol, domain: Domain) -> tuple[Expr, Evidence]:
    """Euler's integral over (0, oo), with the proof that it converges throughout ``domain``."""
    value, conditions = gamma_integral(integrand, variable)
    return value, every(what, (holds(f"{part} > 0", part, ">", 0, domain) for part in conditions))
