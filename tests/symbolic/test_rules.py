import pytest
import sympy
from sympy import Rational, exp, log, sqrt, tanh

from symbolic.errors import InputError
from symbolic.normal_means.posterior_mean import PosteriorMean
from symbolic.rules.grammar import MARITZ, Vocabulary, new_names, parse_condition, parse_rule
from symbolic.rules.spelling import spelled
from symbolic.symbols import S, n


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2^3^2 * S", 1 + 512 * S),
        ("-S^2 + +S**-1", 1 / S - S**2),
        ("0.1 + 1e-12 + .5 + 1_000", Rational(10006, 10) + Rational(1, 10**12)),
        pytest.param(" (n − 2)\n/ S", (n - 2) / S, id="pasted"),
        ("exp(-S) * log(S) / sqrt(S) - tanh(S)", exp(-S) * log(S) / sqrt(S) - tanh(S)),
        ("nested(2)", (n - 2) / S - 2 * (n - 6) / S**2),
        ("bayes(-0.5)", PosteriorMean((n - 1) / 2, S)),
        ("where(1 < 2, S, 1/0) + max(1, 3, 2) + abs(-1)", S + 4),
        ("+".join(["S"] * 500), 500 * S),
        ("S^1000", S**1000),
        (" maritz ", MARITZ),
    ],
)
def test_meaning(text, expected):
    assert sympy.expand(parse_rule(text) - expected) == 0


@pytest.mark.parametrize(("s", "value"), [(1, 0), (2, 1), (3, 1), (4, Rational(3, 4)), (5, 0)])
def test_kinks_and_jumps(s, value):
    assert parse_rule("where(1 < S <= 4, plus(james_stein), 0)", 5).subs(S, s) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("S^2 +* 3", r"column 6 of the rule: S\^2 \+>>>\* 3"),
        ("  S +", "column 6"),
        ("S # note", "unexpected '#', at column 3"),
        ("jame_stein", "nearest: james_stein"),
        ("s", "nearest: S,"),
        ("ln(S)", "nearest: log"),
        ("exp", "needs its arguments"),
        ("n(S)", "a product needs"),
        ("min(S)", "2 or more"),
        ("exp(S, S)", "takes 1"),
        ("S < 1", "first argument of where"),
        ("where(S == 1, 0, 1)", "needs a comparison"),
        ("S // 2", "the operators are"),
        ("plus(maritz)", "stand alone"),
        ("nested(0)", "from 1 to 12"),
        ("bayes(-2.5)", "alpha > -n/2"),
        ("bayes(S)", "constant alpha"),
        ("1/(n-5)", "undefined or complex for every S when n = 5"),
        ("(-8)^(1/3)", "complex"),
        ("S.real", "not part of the grammar"),
        ("exec(S)", "unknown function"),
        ("__import__('os')", "unexpected"),
        ("True", "not a decimal"),
        ("1j", "not a decimal"),
        ("9^9^9", "limit of 1000"),
        ("(S^100)^100", "limit of 1000"),
        ("exp(1e100*log(2))", "limit of 1000"),
        ("exp(exp(exp(exp(9))))", "1000 digits"),
        ("(2^1000)^1000", "1000 digits"),
        ("1e999999999", "limit of 1000"),
        ("12^0.123456789", "4 decimal places"),
        ("exp(" * 41 + "S" + ")" * 41, "40 deep"),
        ("-" * 3500 + "S", "40 deep"),
        ("S" + " " * 4000, "limit is 4,000"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_rule(text, 5)


def test_free_constants_and_conditions():
    b, c = sympy.Symbol("b", positive=True), sympy.Symbol("c", real=True)
    assert parse_rule("c/(S + b) + bayes(b)", None, ["c", b]) == c / (S + b) + PosteriorMean(n / 2 + b, S)
    assert parse_condition("0 ≤ c < 2*n", 5, ["c"]) == [sympy.Le(0, c), sympy.Lt(c, 10)]
    assert new_names("gamma(a) < m*pi*S") == ["a", "m"] and new_names("m < a", Vocabulary(df=3)) == ["a"]
    with pytest.raises(InputError, match="gamma already has a meaning"):
        parse_rule("1", 5, ["gamma"])
    with pytest.raises(InputError, match="a condition is a comparison"):
        parse_condition("c + 1", 5, ["c"])


@pytest.mark.parametrize(
    "text",
    [
        "plus(nested(2))",
        "abs(S - pi)^-1.5",
        "bayes(1, 0.5) - bayes(-1)",
        "erf(S)*gamma(1/3)*exp(1)",
        "(1 + sqrt(2))^(1/3)/S",
    ],
)
def test_a_rule_is_spelled_so_that_it_parses_again(text):
    for size in (7, None):
        phi = parse_rule(text, size)
        assert sympy.expand(parse_rule(spelled(phi, size or n), size) - phi) == 0


def test_a_chain_of_comparisons_is_spelled_as_nested_choices():
    again = parse_rule(spelled(parse_rule("where(1 < S <= 2, 5, 7)")))
    assert [again.subs(S, s) for s in (1, 2, 3)] == [7, 5, 7]
