from contextlib import suppress
from dataclasses import replace

import pytest
from sympy import Interval, Rational, Symbol, exp, oo

import verify
from symbolic.examples import NORMAL, POISSON_GAMMA, UNIFORM_GAMMA
from verify import Family, InputError, Law, laws, theta, w
from verify.certify.families.conditions import Answer
from verify.certify.families.hypotheses import HYPOTHESES, THEOREMS, Hypotheses, decide

POSITIVE, UNIT, ONE_TWO = Interval.open(0, oo), Interval.open(0, 1), Interval(1, 2)
m, k = Symbol("m", real=True), Symbol("k", positive=True)
MARKS = {"holds": "+", "fails": "-", "undecided": "?"}


def scales(least):
    prior = laws.inverse_gamma(k, w)
    return Family(
        f"shape > {least}", laws.exponential(1 / theta), prior, ONE_TWO, {k: Interval.open(least, oo)}
    )


# In order: density; factorisation, bounded, square-integrable, integrable; identifiable, mlr, information.
@pytest.mark.parametrize(
    ("family", "expected"),
    [
        (NORMAL, "- ++++ +++"),
        (POISSON_GAMMA, "+ ++++ +++"),
        (replace(UNIFORM_GAMMA, name="w > 0", omega=POSITIVE, constants={}), "+ +-++ +++"),
        (Family("location", laws.normal(theta, k), laws.normal(w, 1), ONE_TWO, {k: POSITIVE}), "+ ++++ +++"),
        (Family("anywhere", laws.normal(theta, 1), laws.normal(m, 1), Interval(-oo, oo), w=m), "+ +-++ +++"),
        (Family("folded", laws.normal(theta, 1), laws.normal(m**2, 1), Interval(-1, 1), w=m), "+ ++++ --+"),
        (Family("waits", laws.exponential(theta), laws.gamma(3, 1 / w), ONE_TWO), "+ ---- +-+"),
        (Family("tail", laws.exponential(1 / theta), laws.inverse_gamma(w, 1), ONE_TWO), "+ ++-- +++"),
        (scales(1), "+ ++-+ +-+"),
        (scales(2), "+ ++++ +-+"),
        (scales(0), "+ ++-- +-+"),
        (Family("three trials", laws.binomial(3, theta), laws.beta(2 * w, 2 - 2 * w), UNIT), "+ ++++ +-+"),
        (Family("symmetric", laws.binomial(1, theta), laws.beta(w, w), POSITIVE), "+ ++++ -?+"),
        (Family("shape", laws.poisson(theta), laws.gamma(w, 1), POSITIVE), "+ +-++ +-?"),
        (Family("failures", laws.geometric(theta), laws.beta(w, 2), ONE_TWO), "+ ---- +?+"),
        (Family("taxis", laws.uniform(0, theta), laws.pareto(3, w), ONE_TWO), "- ???? ???"),
        (
            Family("power", laws.binomial(1, theta), Law(lambda t: w * t ** (w - 1), UNIT), POSITIVE),
            "+ ++++ +++",
        ),
        (
            Family(
                "rayleigh",
                Law(lambda v: 2 * theta * v * exp(-theta * v**2), POSITIVE),
                laws.gamma(2, w),
                ONE_TWO,
            ),
            "+ ---- +-?",
        ),
        (
            Family("ramp", laws.poisson(theta), Law(lambda t: (w + 2 * t) / (w + 1), UNIT), ONE_TWO),
            "? ???? ???",
        ),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_verdicts(family, expected):
    found = verify.hypotheses(family)
    assert "".join(MARKS[found[name].verdict] for name in HYPOTHESES) == expected.replace(" ", "")


def test_a_failure_names_its_witness():
    assert decide(scales(1), "square-integrable").reason == "d_w(X) has no second moment (at k = 2, w = 3/2)"


def test_a_narrow_loss_of_identifiability_is_not_passed():
    family = Family("dip", laws.normal(theta, 1), laws.normal((w - 1 - Rational(1, 10**9)) ** 2, 1), ONE_TWO)
    assert "holds" not in (decide(family, "identifiable").verdict, decide(family, "mlr").verdict)


@pytest.mark.parametrize("quantity", ["marginal", "bayes_rule"])
def test_a_formula_that_quadrature_contradicts_decides_nothing(quantity):
    family = replace(UNIFORM_GAMMA)
    object.__setattr__(family, quantity, getattr(family, quantity) * (1 + Rational(1, 10**8)))
    found = verify.hypotheses(family)
    assert found["density"] and found["2.4"].verdict == "undecided"
    assert "quadrature does not confirm" in found["mlr"].reason


@pytest.mark.parametrize(
    ("component", "prior", "omega", "message"),
    [
        (laws.poisson(theta), laws.normal(0, w), POSITIVE, "component needs theta > 0"),
        (laws.poisson(theta), laws.gamma(2, w / (1 - w)), Interval.open(0, 2), "prior needs w/.* at w = 1"),
        (laws.normal(theta, 1), NORMAL.prior, Interval.Lopen(0, 2), "prior needs"),
        (laws.poisson(theta), Law(lambda t: exp(-w * t), POSITIVE), POSITIVE, "total mass is 1/w"),
        (laws.poisson(theta), Law(lambda t: 4 * t - 1, UNIT), POSITIVE, "density must be positive"),
    ],
)
def test_laws_that_are_no_distributions(component, prior, omega, message):
    with pytest.raises(InputError, match=message):
        verify.hypotheses(Family("bad", component, prior, omega))


def test_rows_that_are_not_reached_in_time_are_undecided(monkeypatch):
    def endless(family):
        while True:
            with suppress(Exception):
                sum(range(1000))

    family = replace(UNIFORM_GAMMA)
    assert decide(family, "density")
    monkeypatch.setattr("verify.certify.families.hypotheses.doubt_from_quadrature", endless)
    found = verify.hypotheses(family, timeout=0.2)
    assert found["density"] and found["mlr"] == Answer("undecided", "stopped after the 0.2 s allowed")


@pytest.mark.parametrize("timeout", [0, -1, float("inf"), float("nan"), None])
def test_a_timeout_is_a_positive_number(timeout):
    with pytest.raises(InputError, match="positive number of seconds"):
        verify.hypotheses(NORMAL, timeout=timeout)


def test_only_a_family_is_taken():
    with pytest.raises(InputError, match="takes a Family"):
        verify.hypotheses("normal")


@pytest.fixture
def table():
    answers = dict.fromkeys(HYPOTHESES, Answer("holds", "so it is " * 12))
    doubts = {"square-integrable": Answer("fails", "x < y"), "bounded": Answer("undecided", "who knows")}
    return Hypotheses("<b>mine</b>", answers | doubts)


def test_a_theorem_is_as_its_worst_hypothesis(table):
    assert [table[number].verdict for number in THEOREMS] == ["holds", "fails", "undecided", "holds"]
    assert table["2.2"].reason == "not met: phi square integrable"
    assert table["2.3"].reason == "not shown: psi bounded and continuous"
    assert table["2.1"] and not table["2.2"]
    with pytest.raises(verify.Unresolved, match="neither true nor false"):
        bool(table["2.3"])
    with pytest.raises(InputError, match="nearest: mlr"):
        table["mrl"]


@pytest.mark.parametrize(
    ("theorem", "needed"),
    [
        ("2.1", {"density"}),
        ("2.2", {"factorisation", "bounded", "square-integrable"}),
        ("2.3", {"factorisation", "bounded", "integrable"}),
        ("2.4", {"identifiable", "mlr", "information"}),
    ],
)
def test_what_each_theorem_needs(theorem, needed):
    met = dict.fromkeys(HYPOTHESES, Answer("holds", ""))
    assert {name for name in met if not Hypotheses("", met | {name: Answer("fails", "")})[theorem]} == needed


def test_display(table):
    lines = str(table).splitlines()
    assert lines[0] == "<b>mine</b>" and max(map(len, lines)) == 100
    assert "phi square integrable          2.2       fails      x < y" in lines
    rules = [i for i, line in enumerate(lines) if line == "-" * 100]
    assert [lines[i + 1][:20] for i in rules] == ["prior density contin", "all of Theorem 2.1's"]
    assert len(lines[4]) - len(lines[4].lstrip()) == lines[1].index("Reason")
    page = table._repr_html_()
    assert page.count("<tr>") == 13 and "x &lt; y" in page and "<b>" not in page
