"""Each side condition, with the falsehood that would follow without it."""

from fractions import Fraction

import pytest

from tests.kernel.draws import HALF, B, E, M, P, f, guarded, ignoring, not_small, twice, x, y, z
from tests.kernel.meaning import Meaning
from verify.kernel import facts
from verify.kernel.facts import assume, by_arithmetic
from verify.kernel.notation import (
    BOTTOM,
    INTEGERS,
    PI,
    TOP,
    absolute,
    before,
    counting,
    defined,
    derivative,
    end,
    equal,
    erf,
    exp,
    floor,
    forall,
    from_left,
    from_right,
    function,
    gamma,
    iff,
    inside,
    integer,
    integral,
    lebesgue,
    limit,
    log,
    near,
    same,
    unequal,
    where,
)
from verify.kernel.printing import text
from verify.kernel.terms import (
    FALSE,
    TRUE,
    Refused,
    applied,
    bind,
    definition,
    fresh,
    make,
    number,
    opened,
    substitute,
    variable,
)

ZERO, ONE, TWO = map(number, range(3))
UNDEFINED, THIRD = ONE / ZERO, Fraction(1, 3)
DIVERGENT = integral(lebesgue(0, 1), z, z**-x)


def point(*values):
    """Values for x, y and z; the other variables have a fixed example each."""
    others = {f: function(x, 1 / x), P: function(x, x > 0), B: TRUE, M: counting(0, 2), E: end(0)}
    return dict(zip((x, y, z), map(number, [*values, 1, 1, 1]), strict=False)) | others


# A conclusion, the conditions under which it follows, and a point where it is false without the last.
CONDITIONS = [
    (equal(x / x, 1), [unequal(x, 0)], [0]),
    (x / y < 1, [x < y, unequal(y, 0), y > 0], [-2, -1]),
    (same(x, y), [x <= y, x >= y], [0, 1]),
    (~defined(x**-HALF), [x < 1, x <= 0], [HALF]),
    (integer(1 / x), [integer(x), x > 0, integer(1 / x + 1)], [2]),
    (integer(x / 2 + y), [integer(x), integer(y), integer(x / 2 + y - 1)], [1, 1]),
    (absolute(x) > 0, [unequal(x, 0)], [0]),
    (x**y > 0, [x >= 0, y > 0, x > 0], [0, 1]),
    (equal(x**y, 0), [x >= 0, y > 0, ~(x > 0)], [1, 1]),
    (equal(x**y, 1), [defined(x**y), y <= 0, y >= 0], [2, -1]),
    (equal(x**y, x), [defined(x**y), x < 0, y <= 1, y >= 1], [-2, -1]),
    (defined(x**y), [x < 0, y > 0, integer(y)], [-1, HALF]),
    (y > 0, [x <= 0, x >= 0, y >= 0, z < 0, ~(z ** (x / y) > 5), unequal(y, 0)], [0, 0, -1]),
    (x > 0, [~(exp(log(x) / 2) > 5), x > 1], [-1]),
    (equal(log(1 / (2 * x + 1)), -log(2 * x + 1)), [x > 0], [-1]),
    (equal(0 * (1 / x), 0), [x < 0], [0]),
    (equal(1 / x, 1 / x), [x > 0], [0]),
    (same(1 / (1 / x), x), [x > 0], [0]),
    (1 / x > 0, [x >= 0, unequal(x, 0)], [0]),
    (x / y < 1, [x < y, y > 0], [-2, -1]),
    (x / y**2 < 0, [x < 0, y < 0], [-1, 0]),
    (x**2 * y <= 0, [y <= 0], [1, 1]),
    (x**2 * y < 0, [y < 0, x > 0], [0, -1]),
    (equal(exp(log(x)), x), [x >= 0, x > 0], [0]),
    (equal(log(x * y), log(x) + log(y)), [x * y > 0, x > 0], [-1, -1]),
    (equal(log(x * y), log(-x) + log(-y)), [x * y > 0, x < 0], [1, 1]),
    (equal(log(x**2), 2 * log(absolute(x))), [x < 0], [0]),
    (equal(log(-x * y * z), log(-x) + log(y * z)), [x < 0, y * z > 0], [-1, -1]),
    (log(x) > 0, [x >= 1, x > 1], [1]),
    (log(x) < 0, [x > 0, x <= 1, x < 1], [1]),
    (log(x) >= 0, [x > 0, x >= 1], [HALF]),
    (log(x * y) > 0, [x * y > 0, x * y > 1], [-1, -HALF]),
    (equal((x**2) ** HALF, x), [x >= 0], [-1]),
    (equal((x**HALF) ** 2, x), [x >= 0], [-1]),
    (x**HALF > 0, [x >= 0, x > 0], [0]),
    (defined(x**-HALF), [x >= 0, x > 0], [0]),
    (defined(x**THIRD), [x >= 0], [-1]),
    (equal((x * y) ** HALF, x**HALF * y**HALF), [x * y > 0, x > 0], [-1, -1]),
    (defined(x**y), [x >= 0, y >= 0], [0, -1]),
    (defined(x**y), [x < 0, integer(y)], [-1, HALF]),
    (defined(x**y), [x <= 0, integer(y), x < 0], [0, -1]),
    (equal(x**y, 0), [x <= 0, x >= 0, y >= 0, y > 0], [0, 0]),
    (equal(x**y, 0), [x >= 0, y > 0, x <= 0], [1, 1]),
    (equal(x**y, 1), [x >= 0, y >= 0, y <= 0], [2, 1]),
    (equal(x**y, x), [x >= 0, y >= 1, y <= 1], [2, 2]),
    (x**y > 0, [defined(x**y), (x > 0) | equal(y, 0)], [-1, 1]),
    (equal(x ** (y + z), x**y * x**z), [x >= 0, x > 0], [0, -1, 1]),
    (equal(exp(x / y) ** y, exp(x)), [y < 0], [1, 0]),
    (equal(gamma(x + 1), x * gamma(x)), [x > -1, x > 0], [-HALF]),
    (equal(gamma(x) * x * (x + 1), gamma(x + 2)), [x >= 0, x > 0], [0]),
    (defined(gamma(x)) | (gamma(x + 1) > 0), [x > -1], [-1]),
    (x > 0, [defined(gamma(x)) | defined(gamma(x + 1)), x**2 > 1], [-HALF]),
    (erf(x) > 0, [x >= 0, x > 0], [0]),
    (erf(x) < 0, [x <= 0, x < 0], [0]),
    (equal(erf(x), 0), [x >= 0, x <= 0], [1]),
    (erf(1 / x) < 1, [x > 0], [0]),
    (floor(x) > x - 1 + y, [y <= 0], [HALF, 1]),
    (floor(1 / x) <= 1 / x, [x > 0], [0]),
    (floor(x) < x + y, [y >= 0, y > 0], [1, 0]),
    (integer(2 * x + y * x), [integer(x), integer(y)], [1, HALF]),
    (integer(x / 2 + 1), [integer(x), integer(x / 2)], [1]),
    (integer(1 / x), [integer(x), integer(1 / x - 3)], [2]),
    (integer(x + HALF), [integer(2 * x), integer(x - HALF)], [1]),
    (integer(x / x), [x > 0], [0]),
    (equal(absolute(x), x), [x >= 0], [-1]),
    (equal(make("min", x, y), x), [x <= y], [2, 1]),
    (equal(make("max", x, y), x), [y <= x], [1, 2]),
    (equal(make("max", 1, -1 / x**2), 1), [x > 0], [0]),
    (defined(where(y > 0, 1 / x, 0)), [(y <= 0) | (x > 0)], [0, 1]),
    (defined(where(y > 0, 0, 1 / x)), [(y > 0) | (x > 0)], [0, 0]),
    (equal(where(1 / x**2 > 0, 1, 0), 1), [x > 0], [0]),
    (equal(make("strict", 1 / x, y), y), [x > 0], [0]),
    (make("strict", 1 / x, y > 0), [y > 0, x > 0], [0]),
    (make("strict", 1 / x, y > 0), [x > 0, y > 0], [1, 0]),
    (equal(f(x), f(x)), [defined(f(x))], [0]),
    (equal(f(x / x), f(1)), [defined(f(1)), x > 0], [0]),
    (P(x / x), [P(1), x > 0], [0]),
    (defined(f(x)), [same(f(x), f(y)), defined(f(y))], [0, 0]),
    (equal(f(x), y), [f(x) <= y, f(x) >= y], [1, 2]),
    (equal(x, 1), [equal(x, y), equal(x, x + y - 1)], [2, 2]),
    (equal(DIVERGENT - DIVERGENT, 0), [defined(DIVERGENT)], [2]),
    (iff(x > 0, y > 0), [(x > 0) >> (y > 0), (y > 0) >> (x > 0)], [0, 1]),
    (iff(x > 0, y > 0), [(y > 0) >> (x > 0), (x > 0) >> (y > 0)], [1, 0]),
    (defined(make("normal", x, y)), [y >= 0], [0, -HALF]),
    (defined(make("normal", 1 / x, 1)), [x > 0], [0]),
    (defined(make("poisson", x)), [x >= 0, x > 0], [0]),
    *[
        (defined(make(law, *args)), [y > 0, x >= 0, x > 0], [0])
        for law in ("gamma law", "beta law")
        for args in [(x, y), (y, x)]
    ],
    (defined(make("binomial", x, HALF)), [x >= 0, integer(x)], [HALF]),
    (defined(make("binomial", x, HALF)), [integer(x), x >= 0], [-1]),
    (defined(make("binomial", 2, x)), [x >= 0, x <= 1], [3 * HALF]),
    (defined(make("binomial", 2, x)), [x <= 1, x >= 0], [-HALF]),
    (defined(integral(make("normal", 0, x), y, 1)) >> (x > 0), [unequal(x, 0)], [0]),
    (inside(x, make("normal", 0, y)), [y >= 0], [0, -1]),
    (inside(x, lebesgue(0, 1)), [x > 0, x <= 1, x < 1], [1]),
    (inside(x, lebesgue(0, TOP)), [x >= 0, x > 0], [0]),
    (inside(x, counting(0, 2)), [x >= 0, x <= 2, integer(x)], [HALF]),
    (inside(x, counting(0, 2)), [integer(x), x >= 0, x <= 2], [3]),
    (inside(x, counting(0, 2)), [integer(x), x <= 2, x >= 0], [-1]),
    (inside(x, make("gamma law", 1, 1)), [x >= 0, x > 0], [0]),
    (inside(x, make("beta law", 1, 1)), [x < 1, x >= 0, x > 0], [0]),
    (inside(x, make("beta law", 1, 1)), [x > 0, x <= 1, x < 1], [1]),
    (inside(x, make("poisson", 1)), [x >= 0, integer(x)], [HALF]),
    (x > 0, [inside(x, make("poisson", 1)), unequal(x, 0)], [0]),
    (x > 0, [inside(x, make("binomial", 2, HALF)), unequal(x, 0)], [0]),
    (x < 2, [inside(x, make("binomial", 2, HALF)), unequal(x, 2)], [2]),
    (x > 1, [inside(x, make("weighted", counting(0, 2), function(z, z))), x > 3 * HALF], [1]),
    (y < 1, [defined(make("binomial", x, y)), unequal(y, 1)], [0, 1]),
    (y > 0, [defined(make("binomial", x, y)), unequal(y, 0)], [1, 0]),
    (y <= 1, [defined(make("binomial", x, y))], [1, 2]),
    (equal(x, 0), [equal(x, x), equal(x * y, 0), y > 0], [1, 0]),
    (equal(x / y, 0), [y > 0, x <= 0, x >= 0], [-1, 1]),
    (inside(x, make("poisson", 1)), [integer(x), x >= 0], [-1]),
    (inside(x, make("binomial", 2, HALF)), [integer(x), x >= 0, x <= 2], [3]),
    (inside(x, make("binomial", 2, HALF)), [integer(x), x <= 2, x >= 0], [-1]),
    (inside(x, make("binomial", 2, HALF)), [x >= 0, x <= 2, integer(x)], [HALF]),
    (x > 0, [x >= 0, inside(x, make("weighted", counting(0, 2), function(z, z)))], [0]),
    (x < 3, [x > 0, inside(x, make("weighted", counting(0, 2), function(z, z)))], [3]),
    (before(end(x), end(y)), [x <= y, x < y], [1, 1]),
    (before(end(1 / x), TOP), [x > 0], [0]),
    (before(BOTTOM, end(1 / x)), [x > 0], [0]),
    (near(x, INTEGERS, 1), [x > 1, integer(x)], [3 * HALF]),
    (near(x, INTEGERS, 1), [integer(x), x >= 1, x > 1], [1]),
    (near(x, from_left(TOP), 1), [x >= 1, x > 1], [1]),
    (near(x, from_right(BOTTOM), 1), [x <= -1, x < -1], [-1]),
    (near(x, from_right(end(1)), 1), [x < 2, x >= 1, x > 1], [1]),
    (near(x, from_left(end(1)), 1), [x < 1, x >= 0, x > 0], [0]),
]


@pytest.mark.parametrize(
    ("conclusion", "conditions", "values"), CONDITIONS, ids=[text(c[0]) for c in CONDITIONS]
)
def test_arithmetic_needs_each_condition(conclusion, conditions, values):
    of = Meaning(point(*values))
    assert all(map(of, conditions[:-1])) and not of(conclusion)
    premises = [assume(each) for each in conditions]
    with pytest.raises(Refused):
        by_arithmetic(conclusion, premises[:-1])
    assert by_arithmetic(conclusion, premises).hypotheses == set(conditions)
    with pytest.raises(Refused):
        by_arithmetic(~conclusion, premises)


TINY = Fraction(1, 10**40)
CONSTANT_TRUTHS = [
    equal(ZERO**0, 1) & equal(ZERO**HALF, 0) & (x <= x) & (absolute(x) >= 0),
    equal(3 - ONE, 2) & equal(6 / TWO, 3) & equal(TWO / 4, HALF) & equal(TWO / (ONE + 3), HALF),
    equal(floor(5 * HALF), 2),
    iff(defined(x**-HALF), x > 0) & iff(defined(x**HALF), x >= 0),
    equal(erf(-x), -erf(x)) & (erf(-1) < 0),
    (exp(1 / PI) > Fraction(137, 100)) & (exp(1 / PI) < Fraction(138, 100)),
    (TWO**HALF > Fraction(141, 100)) & (TWO**HALF < Fraction(142, 100)),
    ~defined(ZERO**-1),
    ~defined(log(0)),
    ~defined(gamma(0)),
    same(UNDEFINED, log(-1)),
    ~same(UNDEFINED, 0),
    ~unequal(UNDEFINED, 0),
    equal(number(-2) ** 3, -8),
    equal(log(8) / log(2), 3),
    equal(log(Fraction(9, 4)), 2 * log(3) - 2 * log(2)),
    (log(2**70 + 1) > 48) & (log(2**70 + 1) < 49),
    equal(floor(-HALF), -1),
    equal(gamma(5), 24),
    equal(gamma(HALF) ** 2, PI),
    equal(gamma(5 * HALF), 3 * PI**HALF / 4),
    (gamma(THIRD) > Fraction(2678, 1000)) & (gamma(4 * THIRD) < Fraction(893, 1000)),
    equal(TWO**HALF * TWO**THIRD, TWO ** Fraction(5, 6)),
    equal(exp(2 * x) + exp(x * 3 / 2) + exp(x / 3), exp(x / 6) ** 2 + exp(x / 2) ** 3 + exp(x) ** 2),
    equal(log(exp(x) + 0), x),
    equal(log((exp(x) + exp(x / 2) + 1) - exp(x) - 1), x / 2),
    equal(log((1 + exp(-x)) - 1), -x),
    log(1 + exp(-30)) > 0,
    (PI > Fraction(314159, 10**5)) & (PI < Fraction(31416, 10**4)),
    (erf(1) > Fraction(842, 1000)) & (erf(-1) > -Fraction(843, 1000)) & equal(erf(0), 0),
    exp(1) < exp(1 + TINY),
    (x >= 1) >> (x * PI > 3),
    (x * exp(-1) > 1) >> (x > Fraction(27, 10)),
    (erf(x) < 1) & (erf(x) > -1) & (exp(x) > 0),
    integer(floor(x)),
    ~before(TOP, TOP) & ~before(BOTTOM, BOTTOM) & before(BOTTOM, TOP) & ~before(TOP, E) & ~before(E, BOTTOM),
]


@pytest.mark.parametrize("truth", CONSTANT_TRUTHS, ids=text)
def test_a_truth_follows_and_its_negation_does_not(truth):
    assert Meaning(point())(truth)
    by_arithmetic(truth, [])
    with pytest.raises(Refused):
        by_arithmetic(~truth, [])


@pytest.mark.parametrize(
    "contingent",
    [
        before(E, TOP),
        before(BOTTOM, E),
        near(x, from_left(E), 1),
        near(x, variable("A", "A"), 1),
        inside(x, M),
        defined(variable("K", "R>M")(x)),
        defined(make("weighted", M, function(x, f(x)))),
        defined(make("mixture", M, function(x, make("poisson", x)))),
        defined(make("sums", x, M, function(x, x))),
        same(f(x), f(y)),
        same(f(x), variable("g", "R>R")(x)),
        same(integral(M, x, x), integral(M, x, x**2)),
        same(derivative(x, f(x), 0), derivative(x, f(x), 1)),
        same(limit(from_left(end(0)), x, f(x)), limit(from_right(end(0)), x, f(x))),
        iff(B, variable("C", "P")),
        iff(forall(x, P(x)), forall(x, ~P(x))),
        iff(integer(x), integer(y)),
        same(floor(x), floor(y)),
        same(x**y, x**z),
        same(x**y, z**y),
        same(x**HALF, x**THIRD),
        same(x**HALF, y**HALF),
        same(log(x * y), log(x * z)),
        same(where(B, x, y), where(B, x, z)),
        same(where(B, x, y), where(P(x), x, y)),
        same(erf(x), exp(x)) | same(gamma(x), gamma(y)),
    ],
    ids=text,
)
def test_what_depends_on_the_variables_is_neither_proved_nor_refuted(contingent):
    for conclusion in (contingent, ~contingent):
        with pytest.raises(Refused):
            by_arithmetic(conclusion, [])


def test_a_ball_round_a_constant_decides_no_more_than_it_knows():
    zero = gamma(THIRD) * gamma(2 * THIRD) * 3 ** number(HALF) - 2 * PI  # by Euler's reflection formula
    below = Fraction(314159265358979323846264338327, 10**29)
    at_pi = [assume(x <= PI), assume(x >= PI)]
    for false in (zero < 0, zero > 0, x > below + Fraction(1, 10**29), x < below):
        assert not Meaning({x: PI})(false)
        with pytest.raises(Refused):
            by_arithmetic(false, at_pi)


POSITIVE, WHOLE = assume(x > 0), by_arithmetic(defined(x), [])
FOR_ALL = facts.generalise(x, WHOLE)
INSIDE_A_BINDER = forall(x, x > 0).args[1]
BOUND = INSIDE_A_BINDER.args[1]
UNSOUND = {
    "everything is positive, if one thing is": lambda: facts.generalise(x, POSITIVE),
    "-1 is positive, if x is": lambda: facts.instantiate(POSITIVE, [y, x], [ONE, -ONE]),
    "every function is defined, if one is": lambda: facts.instantiate(
        assume(defined(f(0))), [f], [function(x, 1 / x)]
    ),
    "false, if B is true": lambda: facts.instantiate(assume(B), [B], [FALSE]),
    "a number is replaced": lambda: facts.instantiate(by_arithmetic(ONE > 0, []), [ONE], [ZERO]),
    "a number is bound": lambda: facts.generalise(ONE, by_arithmetic(ONE > 0, [])),
    "a variable has no value": lambda: facts.instantiate(WHOLE, [x, y], [ONE]),
    "a proposition stands for a number": lambda: facts.instantiate(WHOLE, [x], [TRUE]),
    "the wrong premise": lambda: facts.modus_ponens(by_arithmetic(FALSE >> FALSE, []), WHOLE),
    "a disjunction as an implication": lambda: facts.modus_ponens(
        by_arithmetic(defined(x) | FALSE, []), WHOLE
    ),
    "a disjunction as an equivalence": lambda: facts.rephrase(by_arithmetic(defined(x) | FALSE, []), WHOLE),
    "neither side of an equivalence": lambda: facts.rephrase(by_arithmetic(iff(FALSE, FALSE), []), WHOLE),
    "a part of a disjunction": lambda: facts.select(by_arithmetic(FALSE | TRUE, []), 0),
    "a part that is not there": lambda: facts.select(facts.conjoin([WHOLE]), 1),
    "an implication as a universal": lambda: facts.specialise(by_arithmetic(B >> B, []), FALSE),
    "a chain with a gap": lambda: facts.transitivity([assume(ZERO < 1), assume(-ONE < 0)]),
    "a longer chain with a gap": lambda: facts.transitivity([assume(x < y), assume(y < z), assume(y < x)]),
    "a chain of unequals": lambda: facts.transitivity([assume(unequal(0, 1)), assume(equal(1, 1))]),
    "a chain of nothing": lambda: facts.transitivity([]),
    "unequals replace each other": lambda: facts.replace(by_arithmetic(ZERO < 1, []), x, x),
    "a number is the hole": lambda: facts.replace(by_arithmetic(equal(0, 0), []), ONE, ONE),
    "a number is a fact": lambda: assume(x),
    "a number follows by arithmetic": lambda: by_arithmetic(x, []),
    "a proposition is a premise": lambda: by_arithmetic(FALSE, [FALSE]),
    "a proposition is a fact": lambda: facts.discharge(B, FALSE),
    "an input is missing": lambda: facts.discharge(B),
    "the inside of a binder is assumed": lambda: assume(INSIDE_A_BINDER),
    "a bound variable is a value": lambda: substitute(forall(x, x > y), {y: BOUND}),
    "a bound variable is captured": lambda: bind("forall", y, INSIDE_A_BINDER),
    "a bound variable is bound again": lambda: bind("forall", BOUND, y > 0),
    "a binder has a name of its own": lambda: make("forall", x, x > 0),
    "a function of a proposition": lambda: function(B, x),
    "a number is quantified": lambda: forall(x, x),
    "a definition hides a variable": lambda: definition("c", (x,), x + y),
    "a parameter is repeated": lambda: definition("c", (x, x), x),
    "a parameter is a number": lambda: definition("c", (x, ONE), x),
    "a parameter is a bound variable": lambda: definition("c", (BOUND,), BOUND),
    "a definition is a function": lambda: definition("c", (), function(x, x)),
    "a definition is another": lambda: definition("c", (), guarded),
    "an argument is missing": lambda: ignoring(x),
    "a function has too many arguments": lambda: f(x, y),
    "a function is applied in place": lambda: make("apply", function(x, x), y),
    "a function is passed by name": lambda: make("integral", M, f),
    "a function is defined": lambda: defined(function(x, x)),
    "a proposition is defined": lambda: defined(B),
    "a proposition is strict": lambda: make("strict", B, x),
    "a function is made strict": lambda: make("strict", x, function(x, x)),
    "a proposition is added": lambda: x + B,
    "an unknown operator": lambda: make("sin", x),
    "a set may not be measurable": lambda: where(~forall(y, P(y)), 1, 0),
    "nor may one that is defined": lambda: where(
        definition("c", (P,), forall(y, P(y)))(function(x, P(x))), 1, 0
    ),
    "nor one that is put in": lambda: substitute(where(B, 1, 0), {B: forall(y, P(y))}),
    "a definition is an operand": lambda: make("exp", guarded, x),
    "a definition is the body of a function": lambda: make("lambda", BOUND, guarded),
    "a name is the body of a function": lambda: make("lambda", BOUND, f),
    "a sum is called": lambda: make("call", x + y, z),
    "a number is applied": lambda: make("apply", x),
    "a function is passed to a definition by name": lambda: twice(f, x),
    "a binder has two bodies": lambda: make("forall", BOUND, TRUE, FALSE),
    "strictness has three parts": lambda: make("strict", x, y, z),
    "a float": lambda: x + 0.1,
    "a function of a measure": lambda: variable("f", "M>R"),
    "an unknown sort": lambda: variable("x", "Z"),
    "an unknown law": lambda: facts.law("wishful thinking", 0),
    "a size for a law that has none": lambda: facts.law("order", 1),
    "a law of negative size": lambda: facts.law("normal moment", -2),
    "an unknown theorem": lambda: facts.theorem("Folklore"),
    "a fact is made directly": facts.Fact,
    "a fact is changed": lambda: setattr(POSITIVE, "hypotheses", frozenset()),
    "a term is changed": lambda: setattr(ZERO, "data", 1),
    "a term is tested in Python": lambda: bool(x > 0),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_step_is_refused(name):
    with pytest.raises(Refused):
        UNSOUND[name]()


@pytest.mark.parametrize(
    "value", [UNDEFINED, log(0), ZERO**-HALF, (-ONE) ** HALF, log(0) ** 2, 1 + gamma(0), f(0)], ids=text
)
def test_an_undefined_value_is_no_instance(value):
    assert not Meaning(point())(defined(value))
    for fact in (facts.specialise(FOR_ALL, value), facts.instantiate(WHOLE, [x], [value])):
        assert Meaning(point())(fact.proposition)


@pytest.mark.parametrize(
    "body",
    [
        ONE,
        where(y > 0, y, 1),
        integral(counting(1, 0), z, y),
        TRUE,
        ~(y > 0),
        (y > 0) | TRUE,
        (y > 0) >> FALSE,
        same(y, y),
        iff(y > 0, FALSE),
        make("strict", 1, ~(y > 0)),
        TRUE & ~(y > 0),
        definition("denied", (B,), ~B)(y > 0),
        forall(z, ~(y > z)),
    ],
    ids=text,
)
def test_a_function_of_something_undefined_is_undefined(body):
    result = applied(function(y, body), UNDEFINED)
    by_arithmetic(~result if body.sort == "P" else ~defined(result), [])


def test_unfolding_keeps_an_undefined_argument():
    for term in (ignoring(UNDEFINED, 1), guarded(UNDEFINED), not_small(UNDEFINED)):
        assert Meaning({})(facts.unfold(term, [ignoring, guarded, not_small]).proposition)
    assert facts.unfold(guarded(x), [ignoring]).proposition is same(guarded(x), guarded(x))


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [("<", "<=", "<"), ("=", "<=", "<="), ("same", "=", "="), ("same", "same", "same"), ("<=", "<=", "<=")],
)
def test_a_chain_says_no_more_than_its_links(first, second, whole):
    links = [assume(make(first, x, y)), assume(make(second, y, z))]
    assert facts.transitivity(links).proposition is make(whole, x, z)
    by_arithmetic(make(whole, x, z), links)


def test_each_rule_concludes_just_what_it_says():
    equivalence = assume(iff(B, x > 0))
    assert facts.rephrase(equivalence, POSITIVE).proposition is B
    assert facts.rephrase(equivalence, assume(B)).proposition is (x > 0)
    assert facts.modus_ponens(assume((x > 0) >> B), POSITIVE).proposition is B
    assert facts.select(facts.conjoin([POSITIVE, WHOLE]), 0).proposition is (x > 0)
    assert facts.specialise(FOR_ALL, y + 1).proposition is defined(y + 1)
    assert facts.replace(assume(equal(x, 1)), z, z > y).proposition is iff(x > y, ONE > y)
    chain = facts.transitivity([assume(x < y), assume(y <= z), assume(equal(z, 1)), assume(same(1, y + 1))])
    assert chain.proposition is (x < y + 1)
    assert facts.unfold(forall(x, not_small(x)), [not_small]).proposition.args[1] is forall(x, ~(x < 1))
    inner = integral(M, z, ignoring(x, z))
    assert facts.unfold(inner, [ignoring]).proposition is same(inner, integral(M, z, z + 1))
    with pytest.raises(Refused):
        facts.replace(assume(ZERO <= 1), x, x)


def test_substitution_captures_nothing():
    def total(name, body):
        return integral(counting(1, 2), name, body)

    assert substitute(total(x, x * y), {y: x}) is total(z, z * x)
    assert substitute(x - y, {x: y, y: x}) is y - x
    assert substitute(total(x, total(z, x * y * z)), {y: total(y, x * y)}) is total(
        y, total(z, y * total(z, x * z) * z)
    )
    assert substitute(total(x, f(x)), {f: function(y, total(z, x + y * z))}) is total(y, total(z, x + y * z))
    assert substitute(forall(x, x < y), {y: total(y, x)}) is forall(z, z < total(y, x))
    assert opened(forall(x, forall(y, x < y)), y) is forall(z, y < z)


def test_a_fresh_variable_is_not_one_that_an_author_has_named():
    taken = variable(f"%{int(fresh('R').data[1:]) + 1}")
    assert fresh("R", taken + 1) is not taken


def test_a_function_is_replaced_only_by_one_that_agrees_everywhere():
    F, g = variable("F", "R>R>R"), variable("g", "R>R>R")
    agree = assume(forall(x, forall(y, same(g(x, y), x - y))))
    assert facts.replace(agree, F, F(1, 2)).proposition is same(g(1, 2), ONE - TWO)
    with pytest.raises(Refused):
        facts.replace(assume(same(f(x), x)), f, integral(M, x, f(x)))


# A function, and a point where the formula for its derivative is defined but the derivative is not.
@pytest.mark.parametrize(
    ("term", "at"),
    [
        (log(x), -1),
        (x ** (3 * HALF), 0),
        (x**HALF * 0, 0),
        (number(-1) ** x, 1),
        (x ** (x / x + 1) * x**x, -1),
        (UNDEFINED + x, 1),
        (make("strict", absolute(x) ** -1, x), 0),
        (make("strict", x**HALF, x), 0),
        (absolute(x), 0),
        (make("strict", make("normal", 0, x), x), 0),
        (ignoring(x**HALF, x), 0),
        (floor(x), 1),
    ],
    ids=lambda each: each if isinstance(each, int) else text(each),
)
def test_a_derivative_is_claimed_only_where_it_exists(term, at):
    of = Meaning(point(at))
    assert not of(defined(derivative(x, term)))
    assert of(facts.differentiate(x, term).proposition)


@pytest.mark.parametrize(
    "term",
    [
        (-x) ** HALF,
        ZERO ** (-x),
        (x - 1) ** (x + 2),
        x**x * 0**x,
        floor(-x),
        1 / x,
        where(x > 0, 1, 0),
        make("strict", log(-x), 1),
    ],
    ids=text,
)
def test_a_limit_passes_only_through_what_is_continuous(term):
    assert Meaning({})(facts.pass_to_the_limit(from_right(end(0)), x, term, []).proposition)


@pytest.mark.parametrize(
    "term",
    [
        *(make(op, x**2 + x) for op in ("exp", "log", "erf", "gamma", "abs")),
        *((3 * x) ** power for power in (-2, 0, 1, 3, HALF, y, x**2)),
        make("strict", 1 / x, x * y * exp(x)),
        ignoring(1, x**2) + ignoring(x, x) + f(3 * x) + make("min", x, 1),
    ],
    ids=text,
)
def test_a_derivative_is_the_limit_of_difference_quotients(term):
    of = Meaning(point(THIRD, 2))
    assert all(map(of, facts.differentiate(x, term).proposition.args))


def test_a_limit_needs_somewhere_to_go():
    assert Meaning({})(facts.pass_to_the_limit(from_right(end(UNDEFINED)), x, ONE, []).proposition)


def test_hypotheses_and_trusts_are_inherited_by_every_route():
    prose, claim = facts.argued("plain to see", FALSE), facts.claimed("1.1", y > 0)
    theorem = facts.theorem("Dominated convergence")
    fact = by_arithmetic(x > 1, [facts.conjoin([prose, POSITIVE]), claim, theorem, assume(B)])
    fact = facts.discharge(B, fact)
    assert (fact.proposition, fact.hypotheses) == (B >> (x > 1), {x > 0})
    assert fact.trusts == {
        ("prose", "plain to see", FALSE),
        ("claim", "1.1", y > 0),
        ("theorem", "Dominated convergence", theorem.proposition),
    }
