"""Which hypotheses of Li (1981), Theorems 2.1 to 2.4, a declared family meets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from itertools import islice
from textwrap import wrap
from threading import TIMEOUT_MAX
from typing import NamedTuple

from mpmath import mp
from sympy import Expr, Interval, Rational, S, Symbol, Tuple, postorder_traversal

from symbolic.algebra.domains import Domain
from symbolic.algebra.identities import vanishes
from symbolic.algebra.products import rational, tidy
from symbolic.algebra.signs import critical_points, is_defined, positivity
from symbolic.errors import InputError, unknown
from symbolic.families import laws as laws
from symbolic.families.family import Family as Family
from symbolic.families.laws import Law as Law
from symbolic.integration.standard_forms import classical
from symbolic.printing import plain
from symbolic.symbols import theta as theta
from symbolic.symbols import w as w
from symbolic.symbols import x
from verify import workers
from verify.certify.families import conditions
from verify.certify.families.conditions import (
    Answer,
    converges,
    is_at_most_zero,
    named,
    point_masses,
    with_densities,
)
from verify.interval.balls import accurate, ball, sign_of
from verify.reference.family_integrals import Definitions

_WIDTH = 100
_SEARCHED = 60


class Hypothesis(NamedTuple):
    says: str
    theorems: tuple[str, ...]
    decide: Callable[[Family], Answer]


HYPOTHESES = {
    "density": Hypothesis("prior density continuous in w", ("2.1",), conditions.continuous_density),
    "factorisation": Hypothesis("d_w(x) = sum of phi(x) psi(w)", ("2.2", "2.3"), conditions.factorised_rule),
    "bounded": Hypothesis("psi bounded and continuous", ("2.2", "2.3"), conditions.bounded_factors),
    "square-integrable": Hypothesis(
        "phi square integrable", ("2.2",), partial(conditions.integrable_factors, power=2)
    ),
    "integrable": Hypothesis("phi integrable", ("2.3",), partial(conditions.integrable_factors, power=1)),
    "identifiable": Hypothesis("marginals identifiable", ("2.4",), conditions.identifiable),
    "mlr": Hypothesis("monotone likelihood ratio", ("2.4",), conditions.monotone_ratio),
    "information": Hypothesis("K finite and continuous", ("2.4",), conditions.continuous_information),
}
THEOREMS = {
    "2.1": "optimal under bounded loss, given (A)",
    "2.2": "optimal under squared error, given (A)",
    "2.3": "optimal under linear loss, given (A)",
    "2.4": "(A): the posterior of w is consistent",
}


@dataclass(frozen=True, repr=False)
class Hypotheses:
    """``table["mlr"]`` is the answer for one hypothesis, and ``table["2.4"]`` for all of a theorem's."""

    name: str
    answers: Mapping[str, Answer]

    COLUMNS = ("Hypothesis", "Theorem", "Verdict", "Reason")

    def __getitem__(self, key: str) -> Answer:
        if key in self.answers:
            return self.answers[key]
        if key not in THEOREMS:
            raise unknown("hypothesis or theorem", str(key), [*HYPOTHESES, *THEOREMS])
        needed = [(h.says, self.answers[name]) for name, h in HYPOTHESES.items() if key in h.theorems]
        for verdict in ("fails", "undecided"):
            for says, answer in needed:
                if answer.verdict == verdict:
                    return Answer(
                        answer.verdict, f"{'not met' if verdict == 'fails' else 'not shown'}: {says}"
                    )
        return Answer("holds", THEOREMS[key])

    def rows(self) -> list[tuple[str, str, str, str]]:
        """A row for each hypothesis, then one for each theorem."""
        listed = [(h.says, ", ".join(h.theorems), self[name]) for name, h in HYPOTHESES.items()]
        listed += [(f"all of Theorem {number}'s", number, self[number]) for number in THEOREMS]
        return [(says, theorems, answer.verdict, answer.reason) for says, theorems, answer in listed]

    def __repr__(self) -> str:
        rows = [self.COLUMNS, *self.rows()]
        widths = [max(len(row[column]) for row in rows) + 2 for column in range(3)]
        lines = [self.name]
        for index, row in enumerate(rows):
            if index in (1, 1 + len(HYPOTHESES)):
                lines.append("-" * _WIDTH)
            start = "".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False))
            lines += wrap(row[3], _WIDTH, initial_indent=start, subsequent_indent=" " * len(start))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            shown = (f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{''.join(shown)}</tr>"

        rows, cut = [row("td", cells) for cells in self.rows()], len(HYPOTHESES)
        return (
            f"<table><caption>{escape(self.name)}</caption><thead>{row('th', self.COLUMNS)}</thead>"
            f"<tbody>{''.join(rows[:cut])}</tbody>"
            f'<tfoot style="font-weight: bold">{"".join(rows[cut:])}</tfoot></table>'
        )


def hypotheses(family: Family, *, timeout: float = 30) -> Hypotheses:
    """Decide each hypothesis, once mpmath has confirmed the marginal and the Bayes rule by quadrature.

    Those not reached within ``timeout`` seconds are undecided.

    >>> from symbolic.examples import NORMAL
    >>> table = hypotheses(NORMAL)
    >>> table["2.2"].verdict, table["density"]
    ('holds', Answer(verdict='fails', reason='at w = 1 the prior is the point mass at 0'))
    """
    if not isinstance(family, Family):
        raise InputError(f"hypotheses takes a Family, not {family!r}")
    if not (isinstance(timeout, int | float) and 0 < timeout < TIMEOUT_MAX):
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout}")
    answers: dict[str, Answer] = {}

    def fill() -> None:
        workers.tell({"density": decide(family, "density")})
        doubt = doubt_about_laws(family) or doubt_about_marginal(family) or doubt_from_quadrature(family)
        for name in HYPOTHESES:
            if name != "density":
                workers.tell({name: Answer("undecided", doubt) if doubt else decide(family, name)})

    unreached = f"stopped after the {timeout:g} s allowed"
    try:
        workers.run(fill, timeout, listen=answers.update)
    except workers.OutOfTime:
        pass
    except workers.Died as death:
        unreached = f"the computation died: its process {death}"
    return Hypotheses(family.name, dict.fromkeys(HYPOTHESES, Answer("undecided", unreached)) | answers)


@cache
def decide(family: Family, name: str) -> Answer:
    """One hypothesis, by exact arithmetic and Arb alone."""
    doubt = doubt_about_laws(family) or ("" if name == "density" else doubt_about_marginal(family))
    return Answer("undecided", doubt) if doubt else HYPOTHESES[name].decide(family)


@cache
def doubt_about_laws(family: Family) -> str:
    """Why the two laws are not shown to be distributions, or nothing if they are. Raises if one is not."""
    if (number := _misread(family)) is not None:
        return f"SymPy, which derives the formulas, evaluates {plain(number)} wrongly"
    priors = with_densities(family)
    inside = Interval.open(family.prior.support.start, family.prior.support.end)
    observed = Symbol(x.name, integer=True) if family.component.discrete else x
    for role, law, variable, domain in (
        ("prior", family.prior, theta, priors),
        ("component", family.component, observed, priors.where({theta: inside})),
    ):
        density = law.formula(variable)
        for condition in law.positive:
            if not _is_positive(f"the {role} needs {plain(condition)} > 0", condition, domain):
                return f"{plain(condition)} is not shown to be positive"
        values = law.support if law.discrete else Interval.open(law.support.start, law.support.end)
        if not _is_positive(
            f"the {role}'s density must be positive", density, domain.where({variable: values})
        ):
            return f"the {role}'s density is not shown to be positive"
        standard = classical(density, variable, law.support, law.discrete)
        if standard is None or not converges(standard, 0, domain):
            return f"the {role}'s total mass is not a classical integral or sum that is shown to converge"
        mass = tidy(rational(standard.mass), domain)
        for point in islice(domain.points(), 3):
            total = ball(mass.xreplace(point))
            if total > 1 or total < 1:
                raise InputError(f"the {role}'s total mass is {plain(mass)}, not 1")
        if not vanishes(mass - 1, domain):
            return f"the {role}'s total mass is not shown to be 1"
    return ""


def _misread(family: Family) -> Expr | None:
    """A number in the declaration that SymPy gets wrong at the two digits from which it takes signs.

    It takes log(1 + exp(-30)) for zero, and any formula that it has built round that may be wrong.
    """
    parts = [family.omega, *family.constants.values()]
    for law, variable in ((family.prior, theta), (family.component, x)):
        parts += [law.formula(variable), law.support, *law.positive]
    for node in postorder_traversal(Tuple(*parts)):
        if isinstance(node, Expr) and node.args and node.is_number and sign_of(value := accurate(node)):
            rough = node.evalf(2)
            if not (rough.is_Float and abs(ball(Rational(rough)) / value - 1) < 0.25):
                return node
    return None


def _is_positive(need: str, value: Expr, domain: Domain) -> bool:
    if is_defined(value, domain) and positivity(value, domain) is not None:
        return True
    for points in (islice(domain.points(), _SEARCHED), critical_points(value, domain)):
        for point in points:
            at = value.xreplace(point)
            if at.has(S.NaN, S.ComplexInfinity) or is_at_most_zero(at):
                raise InputError(f"{need}, which is not so at {named(point)}")
    return False


@cache
def doubt_about_marginal(family: Family) -> str:
    """Why the marginal's formula is not proved on all of omega, or nothing if it is."""
    if not converges(family.posterior, 0, family.with_x(with_densities(family))):
        return "the marginal is not proved in closed form"
    values = family.with_x(Domain(family.constants))
    for end, mean in point_masses(family).items():
        exact = tidy(family.component.formula(x).subs(theta, mean), values)
        same = is_defined(exact, values) and vanishes(family.marginal.subs(family.w, end) - exact, values)
        if not (same and family.bayes_rule.subs(family.w, end) == mean):
            return f"the formulas are not shown to hold for the point mass at {family.w} = {plain(end)}"
    if not is_defined(family.marginal, family.with_x(family.domain)):
        return "the marginal is not shown to be defined throughout"
    return ""


def doubt_from_quadrature(family: Family) -> str:
    """How quadrature contradicts the derived marginal or Bayes rule, or nothing if it does not."""
    domain = family.with_x(family.interior)
    points = (p for p in domain.points() if p[x].is_integer or not family.component.discrete)
    checks = [("marginal", family.marginal, Definitions.marginal)]
    if converges(family.posterior, 1, domain):
        checks.append(("Bayes rule", family.bayes_rule, Definitions.bayes_rule))
    with mp.workdps(20):
        for point in islice(points, 3):
            at = {symbol.name: mp.convert(value.evalf(25)) for symbol, value in point.items()}
            for name, formula, definition in checks:
                direct = definition(Definitions(family, at), at[x.name], at[family.w.name])
                if not mp.almosteq(direct, mp.convert(formula.xreplace(point).evalf(25)), 1e-10, 1e-15):
                    return f"quadrature does not confirm the {name} at {named(point)}"
    return ""
