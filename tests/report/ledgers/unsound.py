"""Claims that do not pass, each in its own way."""

from sympy import Interval, Symbol, oo

import verify as v

x = Symbol("x", real=True)
TRUE = {
    "formula": x**2 >= x,
    "domain": {x: Interval(1, oo)},
    "twin": v.Twin("From 0.", ranges={x: Interval(0, 1)}),
}
FALSE = TRUE | {"domain": {x: Interval(0, oo)}}


def exactly(s):
    print("chatter")
    yield s.check("By its sign")


def by_samples(s):
    yield v.settles(v.for_all("A search", lambda x: x**2 >= x, s.domain))


def crashing(s):
    yield 1 / 0


CLAIMS = [
    v.claim("true", "It holds.", **TRUE)(exactly),
    v.claim("false", "It holds from 0.", **FALSE)(exactly),
    v.claim("sampled", "It holds at samples.", expect="checked", **FALSE | {"formula": ()})(by_samples),
    v.claim("modest", "It is only checked.", expect="checked", **TRUE)(exactly),
    v.claim("crashes", "Its checks raise.", **TRUE)(crashing),
    v.claim("leaning", "It rests on a crash.", rests_on="crashes", **TRUE)(exactly),
    v.claim("blind", "Its twin is true.", **TRUE | {"twin": v.Twin("The same.")})(exactly),
]
