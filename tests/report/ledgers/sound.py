"""Squares <b>and</b> roots."""

from flint import arb
from sympy import Eq, Interval, Rational, Symbol, oo

import verify as v

x = Symbol("x", real=True)
HOSTILE = "<script>alert(1)</script> [a](b) *c* $d$ | \x1b[31m & `e`"

setting = v.definition("setting", f"A real number x. {HOSTILE}", Eq(v.Quantity("<q>", r"\nosuch{<q>}"), x))
lost = v.unchecked("lost", "A remark on cubes.", why="The page is missing.", reading="reconstructed")


@v.claim(
    "lemma-1",
    "A square is never negative.",
    x**2 >= 2 * x - 1,
    {x: Interval(-oo, oo)},
    rests_on="setting",
    twin=v.Twin("Strictly.", formula=x**2 > 2 * x - 1),
)
def square(s):
    yield v.derived("Complete the square", (x - 1) ** 2)
    yield v.fact("It expands", ((x - 1) ** 2).expand() == x**2 - 2 * x + 1, x**2 - 2 * x + 1)
    yield s.check("By its sign")


@v.claim(
    "lemma-1/root",
    "The root of 2 is below 3/2.",
    expect="argued",
    given={"bound": Rational(3, 2)},
    twin=v.Twin("It is below 7/5.", given={"bound": Rational(7, 5)}),
)
def root(s):
    yield v.settles(v.enclosure("The root", arb(2).sqrt(), "<", s["bound"]))
    yield v.table("Roots", ["x", HOSTILE], [[2, "1.41"], [3, "1.75"]], marked=[(1, 1)], note="It is 1.73.")


@v.claim(
    "growth",
    "A square exceeds its root.",
    x**2 >= x,
    {x: Interval(0, oo)},
    expect="refuted",
    finding=v.Finding("growth/repaired", "author"),
    twin=v.Twin("From 2 on.", ranges={x: Interval(2, oo)}),
)
def growth(s):
    yield s.check("By its sign")


@v.claim(
    "growth/repaired",
    "So it does from 1 on.",
    x**2 >= x,
    {x: Interval(1, oo)},
    expect="argued",
    rests_on="lemma-1",
    twin=v.Twin("From 0 on.", ranges={x: Interval(0, oo)}),
)
def repaired(s):
    yield s.check("By its sign")
    yield v.cite(v.Theorem("Archimedes' axiom", "The integers are unbounded."))
    yield v.chart("Growth", HOSTILE, r"$\bad{$", {"_square": ([1, 2, 3], [1, 4, float("inf")])}, log_y=True)
