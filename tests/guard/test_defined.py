"""A quantity of a user's paper is a target."""

import csv
import io
import json
import math

import pytest
from mpmath import mp
from scipy import special

from tests.guard import paper
from verify import InputError, assert_matches


def soft(x, cut):
    return math.copysign(max(abs(x) - cut, 0), x)


def size(x, se):
    return se * math.sqrt(2 / math.pi) * math.exp(-((x / se) ** 2) / 2) + x * math.erf(x / se / math.sqrt(2))


def tilted(x):
    with mp.workdps(60):
        return float(-1 / mp.expm1(-x) - 1 / mp.mpf(x)) if x else 0.5


def proportion(k, n, a, b):
    assert type(k) is type(n) is int and 0 <= k <= n and a > 0 and b > 0
    return (k + a) / (n + a + b)


CORRECT = {
    "soft": soft,
    "hard": lambda x, cut: x * (abs(x) > cut),
    "p_hat": proportion,
    "saturation": lambda a: -math.expm1(-a),
    "gap": lambda a: 1 / (math.hypot(a * a, 1) + a * a),
    "root": lambda p: math.sqrt(1 - p),
    "size": size,
    "log_rate": lambda a, b: special.digamma(a) - math.log(b),
    "tilted": tilted,
}


def report(function, name, **options):
    with pytest.raises(AssertionError) as failure:
        assert_matches(function, name, claims=paper, **options)
    return str(failure.value)


@pytest.mark.parametrize("name", CORRECT)
def test_right_code_passes_and_an_error_of_1e_8_does_not(name):
    assert_matches(CORRECT[name], name, claims=paper)
    text = report(lambda *inputs: CORRECT[name](*inputs) * (1 + 1e-8), name)
    assert "Ordinary inputs: all" not in text
    assert (
        ("the computed values" in text)
        == ("not certified" in text)
        == (name in ("size", "log_rate", "tilted"))
    )


@pytest.mark.parametrize(
    ("name", "corner", "function"),
    [
        ("saturation", "a-near-0", lambda a: 1 - math.exp(-a)),
        ("saturation", "large-a", lambda a: math.expm1(a) / math.exp(a)),
        ("gap", "large-a", lambda a: math.hypot(a * a, 1) - a * a),
        ("root", "p-at-1", lambda p: (1 - p) / math.sqrt(1 - p)),
        ("proportion", "n-at-0", lambda k, n, a, b: (n * (k / n) + a) / (n + a + b)),
        ("hard", "kink", lambda x, cut: x * (abs(x) > cut * 1.00001)),
    ],
)
def test_the_corners_come_from_the_domain_and_the_branches(name, corner, function):
    text = report(function, name)
    assert "Ordinary inputs: all" in text and f"{corner} (" in text


@pytest.mark.parametrize(
    ("name", "function", "broken"),
    [
        ("soft", lambda x, cut: 2 * soft(x, cut), ["shrinks"]),
        ("soft", lambda x, cut: max(x - cut, 0), ["odd"]),
        ("soft", lambda x, cut: -soft(x, cut), ["rises"]),
        ("saturation", lambda a: math.exp(-a), ["slope"]),
    ],
)
def test_a_proved_claim_is_a_property_however_loose_rtol_is(name, function, broken):
    lines = report(function, name, rtol=1e6).splitlines()
    assert [line.split()[3].rstrip(":") for line in lines if line.startswith("Property FAILS")] == broken


def test_a_claim_that_is_not_proved_is_no_property(ebverify):
    status, out, _ = ebverify(
        "guard", "soft", "--claims", paper.__file__, "--python", f"{__file__}:soft", "--json"
    )
    found = json.loads(out)
    assert (status, found["values"], found["signature"]) == (0, "certified", "f(x, cut)")
    assert len(found["properties"]) == 3
    assert found["notes"] == ["claim false is not checked: its status is refuted"]


def test_the_table_says_how_each_value_was_found(ebverify):
    rows = list(csv.DictReader(io.StringIO(ebverify("reference", "tilted", "--claims", paper.__file__).out)))
    assert len(rows) > 20 and all("not certified" in row["provenance"] for row in rows)
    for row in rows:
        assert abs(tilted(float(row["x"])) - float(row["expected"])) <= 2e-16 + float(row["atol"])


def test_an_edit_to_the_definition_changes_the_target(tmp_path):
    file = tmp_path / "mine.py"
    for factor in (2, 30):
        file.write_text(
            f"import sympy, verify\nx = sympy.Symbol('x')\nq = verify.define('q', [x], {factor} * x)"
        )
        assert_matches(lambda x, factor=factor: factor * x, "q", claims=file)


@pytest.mark.parametrize(
    ("name", "options", "says"),
    [
        ("sotf", {}, "nearest: soft"),
        ("nowhere", {}, "could not be evaluated"),
        ("law", {}, "must be a number"),
        ("of_a_rule", {}, "function of numbers alone"),
        ("root", {"se": True}, "--se is for"),
        ("soft", {"claims": math}, "defines no quantity"),
        ("soft", {"claims": "absent.py"}, "not a Python file"),
        ("soft", {"claims": 3}, "a file or a module"),
    ],
)
def test_bad_input_names_its_cause(name, options, says):
    with pytest.raises(InputError, match=says):
        assert_matches(soft, name, **{"claims": paper} | options)


def with_shortcut(folder, shortcut):
    """A paper that defines the mean of log(a + t), and offers another way to find it."""
    path = folder / "shortcut.py"
    path.write_text(
        "from flint import arb\nfrom sympy import *\nfrom verify import Lebesgue, Mean, define\n"
        "a, t = symbols('a t', positive=True)\n"
        f"mean_log = define('mean_log', [a], Mean(log(a + t), t, Lebesgue(0, 1)), {shortcut})\n"
    )
    return path


def mean_log(a):
    with mp.workdps(60):
        return float((mp.mpf(a) + 1) * mp.log1p(a) - a * mp.log(a) - 1)


@pytest.mark.parametrize("shortcut", ["computed_as=log(a + S.Half)", "enclosed_by=lambda a: arb(7)"])
def test_a_wrong_shortcut_gives_no_reference_values(tmp_path, shortcut):
    with pytest.raises(
        InputError, match=f"at a = 2 the definition of mean_log gives {mean_log(2):.10g}, but"
    ):
        assert_matches(lambda a: math.log(a + 0.5), "mean_log", claims=with_shortcut(tmp_path, shortcut))


def test_a_right_shortcut_is_used_and_named(ebverify, tmp_path):
    file = with_shortcut(tmp_path, "computed_as=(a + 1) * log(a + 1) - a * log(a) - 1")
    status, out, _ = ebverify("guard", "mean_log", "--claims", file, "--python", f"{__file__}:mean_log")
    assert status == 0 and "computed_as, which is not proved, and agrees with the definition" in out
