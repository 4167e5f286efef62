"""Numbers whose signs floating point gets wrong, in rules."""

import pickle
import subprocess
import sys

import pytest
from flint import arb, ctx
from mpmath import mp
from sympy import (
    Integer,
    Rational,
    exp,
    log,
)

import verify
from symbolic.rules.grammar import parse_rule
from verify.interval.balls import accurate
from verify.interval.limits import Unresolved
from verify.interval.panels import stretches_of
from verify.interval.pieces import Piece
from verify.interval.points import INFINITY, Point


def small(k):
    return log(1 + exp(-Integer(k)))


@pytest.mark.parametrize("k", [1, 20, 150, 700, 2500])
def test_cancellation_costs_an_enclosure_few_bits(k):
    with ctx.workprec(100):
        value = accurate(small(k))
        assert value.rel_accuracy_bits() >= 76 and value.overlaps(arb(-k).exp().log1p())


@pytest.mark.parametrize(
    ("rule", "factor"),
    [
        ("where(log(1+exp(-200)) > log(1+exp(-201)), 3, 0)", lambda: 3),
        ("tanh(log(1+exp(-30)) - log(1+exp(-40)))", lambda: mp.tanh(tiny(30) - tiny(40))),
        ("sqrt((1 - 1e14*log(1+exp(-30)))^2)", lambda: 10**14 * tiny(30) - 1),
        ("log(log(1+exp(-100)))", lambda: mp.log(tiny(100))),
        ("1/log(1+exp(-100))", lambda: 1 / tiny(100)),
        ("where(where(abs(S) < S - 1, 1, 3) < 2, 5, 4)", lambda: 4),
    ],
)
def test_a_constant_rule_has_the_risk_of_its_value(rule, factor):
    found = verify.excess_risk(rule, 5, 1)
    with mp.workdps(60):
        assert mp.mpf(str(found.lower)) <= (factor() - 1) ** 2 <= mp.mpf(str(found.upper))


def tiny(k):
    return mp.log1p(mp.exp(-k))


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        (("dominates", "log(1+exp(-200))/S", "log(1+exp(-201))/S", "compound"), "holds"),
        (("minimax", "tanh(S*(log(1+exp(-30)) - log(1+exp(-40))))"), "fails"),
        (("minimax", "sqrt((1 - 1e44*log(1+exp(-100)))^2)/S"), "holds"),
        (("minimax", "where(where(S < 3, log(tanh(50)), 1) < 0, 5, 0)"), "fails"),
        (
            ("monotone", "where(S<1, log(1+exp(50*(S-6))), log(1+exp(50*(S-5))))*where(S<2, 1, 0)"),
            "fails",
        ),
        (("monotone", "where(log(1+exp(-9000)) > log(1+exp(-9001)), S, 0)"), "undecided"),
        # It jumps to (e - 1)/4 at S = 3, where substitution gives 0^0.
        (("monotone", "where(S <= 3, 0, where(S < 3.5, ((S-3)^(1/(log(S-3)-1)) - 1)/4, 0))"), "undecided"),
    ],
    ids=str,
)
def test_verdicts(question, verdict):
    assert verify.Question(*question).answer(5).verdict == verdict


def test_a_cut_may_lie_at_a_number_that_cancels():
    found = verify.excess_risk("where(S < log(1+exp(-100)), 1e90, 1)", 1, 1, digits=10)
    with mp.workdps(60):
        true = (10**90 - 1) ** 2 * mp.gammainc(1.5, 0, tiny(100) / 2, regularized=True)
        assert mp.mpf(str(found.lower)) <= true <= mp.mpf(str(found.upper)) < true * 1.000001


def test_a_piece_whose_end_cannot_be_located_is_not_integrated():
    with pytest.raises(Unresolved, match="cannot locate"):
        stretches_of(Piece(Point(small(9000)), INFINITY, Rational(1)), 53)


@pytest.mark.parametrize("gap", ["1e-37", "1e-39", "1e-45"])
def test_a_sliver_next_to_an_irrational_cut_is_found(gap):
    rule = f"where(S^2 > 1 + 1e-20, where(log(S) < 5e-21 - 2.5e-41 + {gap}, 1e30, 1), 1)"
    found = verify.excess_risk(rule, 5, 1, digits=5)
    with mp.workdps(100):
        low, high = mp.sqrt(1 + mp.mpf("1e-20")), mp.exp(mp.mpf("5e-21") - mp.mpf("2.5e-41") + mp.mpf(gap))
        true = (10**30 - 1) ** 2 * mp.gammainc(3.5, low / 2, high / 2, regularized=True)
        assert 0 < mp.mpf(str(found.lower)) <= true <= mp.mpf(str(found.upper))


@pytest.mark.parametrize("rule", ["where(S < exp(-1e7), 1, 0.25)", "min(1, exp(-exp(30))/S)"])
def test_a_cut_at_an_absurdly_small_number_is_unresolved(rule):
    with pytest.raises(Unresolved, match=r"^S = [0-9][.][0-9]{2}e-[0-9]+ is too close to 0"):
        verify.excess_risk(rule, 5, 1)


@pytest.mark.parametrize(
    "text",
    [
        "log(1+exp(-30))",
        "log(1+exp(-2000))",
        "log(1+1e-30)",
        "-log(tanh(50))",
        "sqrt(1 - tanh(200))",
        "1/(1 - erf(20))",
    ],
)
def test_a_tiny_constant_is_known_to_be_positive(text):
    number = parse_rule(text)
    assert number.is_positive or accurate(number) > 0
    assert number.is_positive is not False and not number.is_zero and parse_rule(f"tanh({text})") != 0
    assert pickle.loads(pickle.dumps(number)) == number


def test_a_sign_that_arb_cannot_tell_is_unknown():
    number = parse_rule("tanh(log(1+exp(-9000)) - log(1+exp(-9001)))")
    assert (number.is_positive, number.is_negative, number.is_zero) == (None, None, None)


@pytest.mark.parametrize(
    "rule",
    [
        "where(S < sqrt(2), 1/2, 1/S^2)",
        "where(S < log(2), 1/2, exp(-S))",
        "where(S < 1, tanh(1), tanh(1/S))",
        "where(S < sqrt(1 + sqrt(2)), 1/(1 + sqrt(2))/2, 1/(2*S^2))",
        "where(S < 3, log(1 + exp(-30)), log(1 + exp(-10*S)))",
    ],
)
def test_a_rule_is_still_proved_continuous_at_an_irrational_value(rule):
    assert verify.is_monotone(rule, 5)


SCRIPT = """
import sys, flint, mpmath, sympy
from sympy import exp, log
(1 - 10**14 * log(1 + exp(-30))).is_positive  # SymPy gets this wrong, and remembers it

def state():
    modules = [m for name, m in sys.modules.items() if name.split(".")[0] in ("sympy", "mpmath", "flint")]
    owners = modules + [c for m in modules for c in vars(m).values() if isinstance(c, type)]
    code = {(id(o), key): value for o in owners for key, value in vars(o).items() if callable(value)}
    return code, (flint.ctx.prec, flint.ctx.cap, mpmath.mp.prec)

before, settings = state()
import verify
for name in verify.__all__:
    getattr(verify, name)
rule = "sqrt((1 - 1e14*log(1+exp(-30)))^2)"
assert abs(float(verify.excess_risk(f"1 + {rule}", 5, 0.5)) - 156.915) < 1e-3
assert verify.is_minimax(f"{rule}/S", 10) and not verify.is_monotone(f"1 + {rule}", 5)
assert verify.is_minimax("erf(S)*bayes(1, 2)", 9).verdict != "undecided"
after, later = state()
assert [key for key, value in before.items() if after[key] is not value] == [] and later == settings
"""


def test_earlier_use_of_sympy_changes_no_verdict_and_no_library_is_changed():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
