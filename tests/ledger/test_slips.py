"""Slips that an author can make in a file of claims. None earns a status that the statement does not."""

import pytest
from flint import arb
from sympy import (
    Abs,
    Eq,
    FiniteSet,
    Function,
    Ge,
    Gt,
    Integral,
    Interval,
    Lambda,
    Le,
    Limit,
    Lt,
    Piecewise,
    Rational,
    Sum,
    Symbol,
    binomial,
    floor,
    oo,
    sin,
    symbols,
)

from symbolic.errors import InputError
from tests.ledger.running import run, statuses
from verify import (
    Finding,
    Lebesgue,
    Mean,
    Measure,
    Normal,
    Poisson,
    Quantity,
    Slope,
    Weighted,
    claim,
    define,
    holds,
    identity,
    settles,
)
from verify.report.graph import draw

x, y = symbols("x y", real=True)
a, k = Symbol("a", positive=True), Symbol("k", integer=True, positive=True)
UNIT, HALF = {x: Interval(0, 1)}, Rational(1, 2)
size = define("size_of_a", [a], Abs(a))
standard = define("standard_normal", [x], Normal(x, 1))


@pytest.mark.parametrize(
    "formula",
    [
        Eq(Mean(Abs(a), a, Normal(0, 1)), 0),
        Eq(Mean(Abs(a), a, standard(0)), 0),
        Eq(Mean(Piecewise((1, k > 0), (0, True)), k, Poisson(1)), 1),
        Eq(Integral(Abs(a), (a, -1, 1)), 1),
        Le(Mean(Abs(a), a, Lebesgue(x - 1, 1)), HALF),
        Eq(Integral(floor(k), (k, 0, 1)), HALF),
        Eq(Limit(Abs(a) / a + a, a, 0, "-"), 1),
        Lt(size(x - 2), 0),
        Eq(Slope(Abs(a), a, -1), 1),
        Eq(Slope(Abs(a), a, 0), 1),
        Eq(Mean(Abs(a), a, Weighted(1, y, Normal(0, 1))), 0),
        Eq(Sum(Abs(k), (k, 1, -2)), 1),
    ],
    ids=str,
)
def test_what_sympy_simplified_by_a_declaration_that_does_not_hold_is_not_decided(formula):
    record = run(claim("c", "", formula, UNIT))["c"]
    assert record["status"] == "undecided"
    assert "declare it real" in record["reason"]


def test_a_variable_that_keeps_to_its_declaration_is_accepted():
    kept = [Eq(Integral(Abs(a), (a, 0, 1)), HALF), Eq(Sum(k, (k, 1, 3)), 6), Gt(size(x + 1), 0)]
    assert statuses(claim("c", "", kept, UNIT))["c"] in ("proved", "certified")


def test_a_sum_over_a_positive_index_may_be_empty():
    n = Symbol("n", integer=True, positive=True)
    triangle = claim("c", "", Eq(Sum(k, (k, 1, n - 1)), n * (n - 1) / 2), {n: Interval(1, 4)})
    assert statuses(triangle)["c"] in ("proved", "certified")


def test_a_bound_variable_or_parameter_may_not_be_declared_even_or_nonzero():
    even, nonzero = Symbol("j", even=True), Symbol("j", nonzero=True)
    for formula in (
        Eq(Sum((-1) ** even, (even, 0, 3)), 4),
        Eq(Mean(Piecewise((1, Eq(nonzero, 0)), (0, True)), nonzero, Poisson(1)), 0),
    ):
        assert statuses(claim("c", "", formula, UNIT)) == {"c": "undecided"}
    with pytest.raises(InputError, match="and nothing else"):
        define("alternating", [even], (-1) ** even)


def test_a_binomial_coefficient_that_is_zero_neither_empties_a_domain_nor_refutes():
    n = Symbol("n", integer=True, positive=True)
    beyond = {n: Interval(1, 2), k: Interval(3, 4)}
    false = claim("c", "", Gt(x, 100), {**beyond, x: Interval(binomial(n, k), 1)})
    true = claim(
        "d",
        "",
        Eq(binomial(n, k), 0),
        beyond,
        expect="refuted",
        finding=Finding("r"),
        false_at={n: 2, k: 3},
        because=[Gt(k, n)],
    )
    found = statuses(false, true, claim("r", "", Le(x, 1), UNIT))
    assert (found["c"], found["d"]) == ("undecided", "undecided")


def test_a_definition_is_held_to_its_declarations():
    with pytest.raises(InputError, match="declare it real"):
        define("folded", [x], Mean(Abs(a), a, Normal(x, 1)))


def test_a_function_declared_positive_is_not_refuted_by_a_negative_one():
    f = Function("f", positive=True)
    assert statuses(claim("c", "", Le(f(x), 2 * f(x), evaluate=False), UNIT)) == {"c": "undecided"}


def test_an_argument_may_name_what_it_derives_by_a_function():
    risk = Function("R")(x)

    @claim("c", "", Eq(risk, 1 - x), UNIT)
    def derivation(s):
        yield s.check("Cancel", {risk: (1 - x**2) / (1 + x)})

    assert statuses(derivation) == {"c": "argued"}


def by_prose(p):
    p.argue(p.formula, "Clearly")


def by_a_slip(s):
    yield settles(holds("With 1 too many", x**2 + 1, "<=", 1, s.domain))


def by_nothing(s):
    yield identity("Beside the point", x, x)


def at_no_point(s):
    yield settles(identity("Beside the point", Rational(1), 2))


@pytest.mark.parametrize(
    ("argument", "point"), [(by_prose, {x: HALF}), (by_a_slip, None), (at_no_point, None)]
)
def test_no_argument_refutes_what_is_found_true(argument, point):
    true = claim("c", "", Le(x**2, 2 - HALF), UNIT, expect="refuted", finding=Finding("r"), false_at=point)
    assert statuses(true(argument), claim("r", "", Le(x, 1), UNIT))["c"] == "undecided"


@pytest.mark.parametrize("argument", [by_prose, by_nothing])
@pytest.mark.parametrize(
    ("formula", "domain"),
    [
        (Ge(Abs(x - Rational(3, 10)), Rational(1, 25)), UNIT),
        (Le(x, 1000), {x: Interval.open(0, oo)}),
    ],
    ids=str,
)
def test_an_argued_statement_is_searched_beyond_the_plainest_points(formula, domain, argument):
    assert statuses(claim("c", "", formula, domain, expect="argued")(argument)) == {"c": "refuted"}


@pytest.mark.parametrize(("sign", "status"), [(Gt, "undecided"), (Lt, "argued")])
def test_a_formula_that_no_step_takes_is_tried_with_what_was_derived(sign, status):
    gain = Quantity("D")

    @claim("c", "", [Eq(gain, -1 - x), sign(gain, 0)], UNIT)
    def derivation(s):
        yield s.check("Only the first", {gain: -1 - x}, part=0)

    assert statuses(derivation) == {"c": status}


def test_proofs_in_a_circle_can_be_reported():
    formula = Le(Mean(Abs(y), y, Measure("G")), x)
    first = claim("a", "", formula, UNIT)(lambda p: p.by(second))
    second = claim("b", "", formula, UNIT)(lambda p: p.by(first))
    records = run(first, second)
    assert {record["status"] for record in records.values()} == {"undecided"}
    assert set(draw({id: record["rests_on"] for id, record in records.items()}).boxes) == {"a", "b"}


def test_two_quantities_of_one_name_are_not_certified():
    low, high = (define("twice_named", [x], x + shift) for shift in (1, 2))
    record = run(claim("c", "", Lt(low(x), high(x)), UNIT, expect="certified"))["c"]
    assert record["status"] == "undecided"
    assert "two quantities are named twice_named" in record["reason"]


@pytest.mark.parametrize(("at", "status"), [(1, "certified"), (-1, "undecided")])
def test_an_enclosure_is_asked_only_where_its_quantity_is_meant(at, status):
    area = define(
        "area_under_a_power",
        [x],
        Mean(y ** (x - 1), y, Lebesgue(0, 1)),
        domain={x: Interval.open(0, oo)},
        enclosed_by=lambda x: arb(x.q) / x.p,
    )
    assert statuses(claim("c", "", Lt(area(x), 2), {x: FiniteSet(at)}, expect="certified")) == {"c": status}


def test_a_function_of_arb_may_stand_in_a_sum():
    assert statuses(claim("c", "", Lt(Sum(k * sin(k * x), (k, 1, 2)), 4), UNIT)) == {"c": "certified"}


def test_a_counterexample_may_be_a_function_that_ignores_an_argument():
    f = Function("f")
    false = claim("c", "", Le(f(x, y), 0), UNIT, examples=[{f(x, y): Lambda((x, y), 1 + y**2)}])
    assert statuses(false) == {"c": "refuted"}
