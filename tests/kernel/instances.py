"""Numerical instances of the laws and theorems, which ``instances.json`` stores for test_laws.py.

``python -m tests.kernel.instances`` searches for those of each law that has none yet, or of the laws named.
It prints any instance that seems to make a law false, and each hypothesis that it could not show is needed.
"""

import json
import random
import sys
from fractions import Fraction
from pathlib import Path

from tests.kernel.meaning import Meaning, Unsure
from verify.kernel import facts, laws, theorems
from verify.kernel import notation as say
from verify.kernel.notation import BOTTOM, TOP, exp, function, log, where
from verify.kernel.terms import FALSE, TRUE, make, number, variable, variables

STORE = Path(__file__).with_name("instances.json")
x, y = variable("x"), variable("y")
ZERO, ONE, HALF = number(0), number(1), Fraction(1, 2)
_ONE_VARIABLE = {
    **{str(k): number(k) for k in (0, 1, -1, 2)},
    "undefined": ONE / ZERO,
    "x": x,
    "-x": -x,
    "2x": 2 * x,
    "x/2": x / 2,
    "x^2": x**2,
    "x^3": x**3,
    "1/x": 1 / x,
    "sqrt(x)": x**HALF,
    "|x|": say.absolute(x),
    "log(x)": log(x),
    "exp(x)": exp(x),
    "exp(-x)": exp(-x),
    "-exp(-x)": -exp(-x),
    "x exp(-x)": x * exp(-x),
    "(1 - x) exp(-x)": (1 - x) * exp(-x),
    "chi-square density, 2": exp(-x / 2) / 2,
    "1 - x": 1 - x,
    "min(x, 1)": make("min", x, 1),
    "[x <= 1]": where(x <= 1, 1, 0),
    "x |x| - 2x": x * say.absolute(x) - 2 * x,
    "a root y of y |y| - 2y = x": where(x < 0, -1, 1) * (1 + (1 + say.absolute(x)) ** HALF),
    "exp(-x^2)": exp(-(x**2)),
    "1/(1 + x^2)": 1 / (1 + x**2),
    "[x > 0]": where(x > 0, 1, 0),
    "[x = 0]": where(say.equal(x, 0), 1, 0),
    "[x is whole]": where(say.integer(x), 1, 0),
}
# Changes of variable that are not strictly monotone, each with a right inverse.
_FLAT = where(x > 0, x**2, where(x < -1, -((x + 1) ** 2), 0))
_ONE_VARIABLE |= {
    "exp(-x^2) x/x": exp(-(x**2)) * x / x,
    "rising, flat on (-1, 0)": _FLAT,
    "its inverse": where(x > 0, x**HALF, -1 - (-x) ** HALF),
    "falling, flat on (-1, 0)": -_FLAT,
    "the inverse of that": where(x < 0, (-x) ** HALF, -1 - x**HALF),
    "(2x - x |x|)/4": (2 * x - x * say.absolute(x)) / 4,
    "a root y of 2y - y |y| = 4x": where(x > 0, -1, 1) * (1 + (1 + 4 * say.absolute(x)) ** HALF),
}
_TWO_VARIABLES = {
    "1": ONE,
    "x y": x * y,
    "x - y": x - y,
    "x/y": x / y,
    "x + 1/y": x + 1 / y,
    "x^2 + y^2": x**2 + y**2,
    "x |y|": x * say.absolute(y),
    "exp(-x^2 - y^2)": exp(-(x**2) - y**2),
    "y exp(-x y)": y * exp(-x * y),
    "1 + y (x - 1/2)": 1 + y * (x - HALF),
    "[x = y]": where(say.equal(x, y), 1, 0),
    "[x = y] - [x = y + 1]": where(say.equal(x, y), 1, 0) - where(say.equal(x, y + 1), 1, 0),
}
_SETS = {
    "all": TRUE,
    "none": FALSE,
    "x > 0": x > 0,
    "x < 2": x < 2,
    "x = 1": say.equal(x, 1),
    "|x| < 2": x**2 < 4,
}
_SETS |= {"x != 1": say.unequal(x, 1), "whole": say.integer(x)}
_KERNELS = {
    "1/x on -1..1": make("weighted", say.counting(-1, 1), function(y, 1 / x)),
    "point at x": make("normal", x, 0),
    "binomial(2, x)": make("binomial", 2, x),
    "0..x": say.counting(0, x),
    "-x..x": say.counting(-x, x),
}
_REALS = ["-2", "-1", "-1/2", "0", "1/3", "1/2", "1", "3/2", "2", "3", "4"]
_ENDS = {"-oo": BOTTOM, "oo": TOP} | {str(k): say.end(k) for k in (-1, 0, HALF, 1, 2)}
EXAMPLES = {
    "R": {text: number(Fraction(text)) for text in _REALS},
    "E": _ENDS,
    "A": {"integers": say.INTEGERS}
    | {f"{name}+": say.from_right(_ENDS[name]) for name in ("-oo", "0", "1")}
    | {f"{name}-": say.from_left(_ENDS[name]) for name in ("oo", "0")},
    "M": {
        "zero": say.counting(1, 0),
        "0..2": say.counting(0, 2),
        "1..3": say.counting(1, 3),
        "-1..1": say.counting(-1, 1),
        "0..oo": say.counting(0, TOP),
        "binomial(2, 1/3)": make("binomial", 2, Fraction(1, 3)),
        "point at 1": make("normal", 1, 0),
        "(0, 1)": say.lebesgue(0, 1),
        "(0, oo)": say.lebesgue(0, TOP),
    },
    "R>R": {name: function(x, body) for name, body in _ONE_VARIABLE.items()},
    "R>R>R": {name: function(x, function(y, body)) for name, body in _TWO_VARIABLES.items()},
    "R>P": {name: function(x, body) for name, body in _SETS.items()},
    "R>R>P": {name: function(x, function(y, body)) for name, body in {"y < x": y < x, "all": TRUE}.items()},
    "R>M": {name: function(x, body) for name, body in _KERNELS.items()},
}
SCHEMAS = {
    **{name: facts.law(name, 0).proposition for name in laws.LAWS},
    **{f"{name}, {size}": facts.law(name, size).proposition for name in laws.SIZED for size in range(5)},
    **{name: facts.theorem(name).proposition for name in theorems.THEOREMS},
}


def parts(schema):
    """The hypotheses, and the conclusion."""
    hypotheses = []
    while schema.op == "implies":
        given, schema = schema.args
        hypotheses += given.args if given.op == "and" else [given]
    return hypotheses, schema


def meaning(schema, instance, work=2_000_000):
    point = {name: EXAMPLES[name.sort][instance[name.data]] for name in variables(schema)}
    return Meaning(point, EXAMPLES, work)


def _search(name, tries=250, wanted=6):
    """A walk that changes a variable or two at a time, and keeps to where at most one hypothesis fails."""
    schema, choose = SCHEMAS[name], random.Random(name)
    hypotheses, conclusion = parts(schema)
    names = sorted(variables(schema), key=lambda each: each.data)
    if any(each.sort not in EXAMPLES for each in names):
        return {"holds": [], "needs": {}}
    here, fewest, seen = {}, len(hypotheses), []
    found = {"holds": [], "needs": {}}
    for _ in range(tries):
        changed = choose.sample(names, min(len(names), choose.choice([1, 1, 2, 3]))) if here else names
        instance = here | {each.data: choose.choice(list(EXAMPLES[each.sort])) for each in changed}
        if instance in seen:
            continue
        seen.append(instance)
        of = meaning(schema, instance, work=15_000)
        try:
            failed = [str(i) for i, hypothesis in enumerate(hypotheses) if not of(hypothesis)]
            if len(failed) <= max(fewest, 1 if choose.random() < 0.3 else 0):
                here, fewest = instance, len(failed)
            if not failed and of(conclusion):
                found["holds"].append(instance)
            elif not failed:
                print(f"{name}: seems false at {instance}")
            elif len(failed) == 1 and failed[0] not in found["needs"] and not of(conclusion):
                found["needs"][failed[0]] = instance
        except Unsure:
            continue
    found["holds"] = choose.sample(found["holds"], min(wanted, len(found["holds"])))
    return found


if __name__ == "__main__":
    stored = json.loads(STORE.read_text(encoding="utf-8"))
    for name in sys.argv[1:] or [name for name in SCHEMAS if name not in stored]:
        found = stored[name] = _search(name, tries=2000 if sys.argv[1:] else 250)
        unshown = [i for i in range(len(parts(SCHEMAS[name])[0])) if str(i) not in found["needs"]]
        if unshown or not found["holds"]:
            print(f"{name}: {len(found['holds'])} instances; not shown to need hypotheses {unshown}")
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(stored[name])}" for name in SCHEMAS if name in stored)
    STORE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
