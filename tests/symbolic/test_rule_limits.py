"""The limits of the grammar of rules, on both sides of each, and the place that an error names."""

import pytest
import sympy
from sympy import Rational, exp, log

from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.functions import Where
from symbolic.rules.grammar import parse_rule
from symbolic.symbols import S


@pytest.mark.parametrize(
    ("inside", "outside", "message"),
    [
        ("S" + " " * 3999, "S" + " " * 4000, "limit is 4,000"),
        ("-" * 40 + "S", "-" * 41 + "S", "40 deep"),
        ("abs(" * 40 + "1" + ")" * 40, "abs(" * 41 + "1" + ")" * 41, "40 deep"),
        ("(1+" * 40 + "S" + ")" * 40, "(1+" * 41 + "S" + ")" * 41, "40 deep"),
        ("abs(" * 39 + "S+1" + ")" * 39, "abs(" * 40 + "S+1" + ")" * 40, "40 deep"),
        ("-" * 38 + "(-S+1)", "-" * 39 + "(-S+1)", "40 deep"),
        ("1e1000", "1e1001", "exponent is beyond"),
        ("1e-1000", "1e-1001", "exponent is beyond"),
        ("1e000001", "1e0000001", "exponent is beyond"),
        ("(2^333)^9 * 2^332", "(2^333)^10", "1000 digits"),
        ("exp(2302)", "exp(2303)", "1000 digits"),
        ("gamma(1e6)/gamma(1e6 - 0.5)", "gamma(1e900)", "1000 digits"),
        ("bayes(1, 1000)", "bayes(1, 1001)", "0 < b <= 1,000"),
        ("S^-1000", "S^-1001", "limit of 1000"),
        ("S^999.5", "S^1000.5", "limit of 1000"),
        ("S^999.5*S^0.5", "S^999.5*S", "limit of 1000"),
        ("2^(1000*S)", "2^(1001*S)", "limit of 1000"),
        ("2^0.0001", "2^(1/10001)", "4 decimal places"),
        ("S^0.00001", "(2*S)^(S + 0.00001)", "4 decimal places"),
        ("exp(0.00001*log(S))", "exp(0.00001*log(2))", "4 decimal places"),
        ("(S^10 + 1)^100", "(S^11 + 1)^91", "multiply to beyond"),
        ("(sqrt(S + 1) + 2^S)^1000", "(sqrt(S^2 + 1) + 1)^-501", "multiply to beyond"),
        ("bayes(1e9)", "bayes(1e9 + 1)", "limited to"),
        ("(S)*(S)", "(S + 1)(S)", "a product needs"),
        ("nested(1)", "nested(0)", "from 1 to 12"),
        ("nested(12)", "nested(13)", "from 1 to 12"),
        ("nested(2)", "nested(1.5)", "from 1 to 12"),
        ("bayes(-2.4)", "bayes(-2.5)", "alpha > -n/2"),
        ("min(S, 1)", "min(S)", "2 or more"),
        ("0.5^S", "(-0.5)^S", "complex"),
        ("0^S", "(-2)^S", "complex"),
    ],
    ids=lambda text: text[:16],
)
def test_each_limit(inside, outside, message):
    assert isinstance(parse_rule(inside, 5), sympy.Expr)
    with pytest.raises(InputError, match=message):
        parse_rule(outside, 5)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("  S^2^2 + x", "column 11 of the rule:   S^2^2 + >>>x"),
        ("S +* 2", "column 4 of the rule: S +>>>* 2"),
        ("S +", "column 4 of the rule: S +>>>"),
        ("S+" * 20 + "xy" + "+S" * 20, "column 41 of the rule: " + "S+" * 15 + ">>>xy" + "+S" * 14),
        ("bayes(S)", "column 7 of the rule: bayes(>>>S)"),
        ("(S S)", "syntax error: invalid syntax, at column 2 of the rule: (>>>S S)"),
        ("...", "... is not a decimal number, at column 1 of the rule: >>>..."),
        ("1/0", "complex for every S, at column 3 of the rule: 1/>>>0"),
    ],
    ids=lambda text: text[:16],
)
def test_an_error_points_to_its_place(text, ending):
    with pytest.raises(InputError) as error:
        parse_rule(text)
    assert str(error.value).endswith(ending)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where(2 < 1, 1/0, S)", S),
        ("where(1 < 2 < 2, 0, S)", S),
        ("exp(2*log(S) + S)", S**2 * exp(S)),
        ("log(S) * 3 / 4", 3 * log(S) / 4),
        ("bayes(0.25)", PosteriorMean(Rational(11, 4), S)),
    ],
)
def test_meaning(text, expected):
    assert parse_rule(text, 5) == expected


def test_comparisons_of_irrationals_are_left_for_rigorous_arithmetic():
    assert parse_rule("plus(exp(1))").args[1].args == (1, sympy.E)
    assert isinstance(parse_rule("plus(exp(1))"), sympy.Max)
    assert isinstance(parse_rule("where(1 < exp(1), 1, 2)"), Where)
    assert isinstance(parse_rule("where(S < 1, 2, 2)"), Where)


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_product_of_either_sign_can_be_too_long(sign):
    assert parse_rule(f"{sign}exp(1151)*exp(1151)").is_number
    with pytest.raises(InputError, match="more than 1000 digits"):
        parse_rule(f"{sign}exp(1151)*exp(1152)")
