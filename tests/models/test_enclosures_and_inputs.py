"""What goes into the risk functions, and what comes out."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx

from symbolic.errors import InputError
from tests.certify.risk_models import COMPOUND, EB
from verify.interval import limits
from verify.interval.enclosure import Enclosure
from verify.interval.limits import OutOfTime, check_time, working
from verify.models import inputs


def enclosure(lower, upper):
    return Enclosure(Decimal(lower), Decimal(upper))


def test_an_enclosure_holds_its_ends_and_nothing_beyond():
    found = enclosure(1, 4)
    assert [value in found for value in (0.99, 1, 4, 4.01)] == [False, True, True, False]
    assert float(found) == 2.5 and not found.is_infinite


def test_rounding_is_outward_with_three_more_digits():
    assert Enclosure.of(arb(2) / 3, 2) == enclosure("0.66666", "0.66667")
    assert Enclosure.of(arb("inf"), 2).is_infinite and Enclosure.of(arb("inf"), 2).ball == arb("inf")
    assert Enclosure.of(arb("nan"), 2) == enclosure("-inf", "inf")


def test_the_ball_keeps_every_digit():
    found = enclosure("0." + "3" * 200, "0." + "3" * 199 + "4").ball
    with ctx.workprec(1000):
        assert found.contains(arb(1) / 3) and found.rad() < 1e-200
    assert enclosure("0.1", "0.1").ball.rad() < 2.0**-64


@pytest.mark.parametrize(
    ("end", "text"),
    [("1e15", "1000000000000000"), ("1e16", "1e+16"), ("1e1", "10"), ("1e-9", "1e-9"), ("inf", "inf")],
)
def test_ends_are_written_plainly(end, text):
    assert str(enclosure(end, end)) == text
    assert repr(enclosure("-inf", end)) == f"Enclosure(-inf, {text})"


def test_whole_numbers():
    assert [inputs.whole("n", value, 9) for value in (1, np.int8(9))] == [1, 9]
    for value in (0, 10, True, 2.0, "2"):
        with pytest.raises(InputError, match="n must be a whole number from 1 to 9"):
            inputs.whole("n", value, 9)


def test_the_stated_limits():
    assert inputs.exact("x", "1e300/1e-300") == 10**600 and inputs.exact("x", "0e-999") == 0
    for value in ("1e301", "1/1e-301"):
        with pytest.raises(InputError, match="beyond the limits"):
            inputs.exact("x", value)


@pytest.mark.parametrize("value", ["1/2/3", "1/0", "nan", "inf", "", None])
def test_what_is_no_number(value):
    with pytest.raises(InputError, match="x must be a number"):
        inputs.exact("x", value)


def test_the_ranges_of_the_parameters():
    assert (EB.parameter(1), EB.parameter("3/4"), COMPOUND.parameter(0)) == (1, Fraction(3, 4), 0)
    for read, value in ((EB.parameter, 0), (EB.parameter, 1.01), (COMPOUND.parameter, "-1e-9")):
        with pytest.raises(InputError, match=str(value)):
            read(value)


def test_one_number_or_several():
    assert [inputs.several(value) for value in ("12", 1, np.array(1), (1,))] == [None, None, None, [1]]
    with pytest.raises(InputError, match="text or a SymPy expression, not float"):
        EB.factor(0.5, 3)


def test_the_earliest_deadline_holds_and_ends_with_its_block(monkeypatch):
    now = [100]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    with working(5), working(50), working():
        now[0] = 105
        check_time()
        now[0] = 106
        with pytest.raises(OutOfTime):
            check_time()
    check_time()
