"""A small input cannot make the kernel work for long, and its answers do not depend on what came before."""

import os
import subprocess
import sys
from functools import reduce

import pytest

from tests.kernel.draws import f, x, y, z
from verify import workers
from verify.kernel import facts, solver
from verify.kernel.notation import equal, exp, function, gamma, product, same, total, where
from verify.kernel.terms import FALSE, Refused, definition, number, variable

MANY = [variable(f"x{i}") for i in range(200)]


def nested(step, start, times):
    return reduce(lambda term, _: step(term), range(times), start)


def follows(conclusion, *premises):
    return facts.by_arithmetic(conclusion, [facts.assume(each) for each in premises])


TOO_MUCH = {
    "deep": lambda: nested(exp, x, 10_000),
    "huge, though shared": lambda: nested(lambda term: term + term, x, 60),
    "huge once substituted": lambda: facts.instantiate(
        follows(same(*[nested(f, x, 60)] * 2)), [f], [function(y, y * y)]
    ),
    "a long derivative": lambda: facts.differentiate(x, product(*[x] * 20_000)),
    "many atoms": lambda: follows(total(*MANY) ** 2 >= 0),
    "many terms": lambda: follows(total(*MANY[:12]) ** 40 >= 0),
    "a high degree": lambda: follows(x**100_000 >= 0),
    "a tower": lambda: follows(nested(lambda term: term**50_000, number(2), 6) > 0),
    "a huge exponent": lambda: follows(number(2) ** 10**1000 > 0),
    "long coefficients": lambda: follows((x + 10**3000) ** 500 >= 0),
    "a high root": lambda: follows(exp(x) + exp(x / 10**9) + 1 > 0),
    "a long recurrence": lambda: follows(
        gamma(total(*MANY[:4]) + 500) > gamma(total(*MANY[:4])), total(*MANY[:4]) > 0
    ),
    "a large law": lambda: facts.law("normal moment", 10**9),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(name):
    with pytest.raises(Refused):
        workers.run(lambda: bool(TOO_MUCH[name]()), 30)


def test_definitions_that_double_at_each_level_cost_no_more_than_their_text():
    def work():
        same_again, both = [definition("same", (x,), x)], definition("both", (x,), x > 0)
        for _ in range(40):
            same_again.append(definition("same", (x,), same_again[-1](same_again[-1](x))))
            both = definition("both", (x,), both(x) & both(x + 1))
        term = where(both(y), same_again[-1](y), 0)
        return facts.unfold(term, same_again).proposition is same(term, where(both(y), y, 0))

    assert workers.run(work, 30)


def test_z3_is_stopped_where_its_own_count_of_steps_fails(monkeypatch):
    monkeypatch.setattr(solver, "MOST_SECONDS", 0.2)
    for run in (lambda work: work(), lambda work: workers.run(work, 30)):  # its timer survives a fork
        with pytest.raises(Refused, match="Z3 ran for over"):
            run(lambda: follows(x**512 + 3 * x**256 + 1 > x**500))


def test_what_z3_cannot_decide_does_not_follow(monkeypatch):
    monkeypatch.setattr(solver, "THOROUGH", (("cells", 5_000),))
    w = variable("w")
    with pytest.raises(Refused, match="does not follow"):
        follows(
            FALSE,
            *(
                equal(a**3 + b**2 * c + w**3 * a, k)
                for k, (a, b, c) in enumerate([(x, y, z), (y, z, w), (z, w, x)], 1)
            ),
            w * x * y * z > 7,
        )


def test_the_same_questions_reach_z3_in_any_process():
    script = """
import sys, hashlib
scattered = [bytes(i % 300) for i in range(int(sys.argv[1]))][::3]
from tests.kernel.draws import Draws
from verify.kernel import arithmetic, notation, solver
asked, draw = hashlib.sha256(), Draws(0)
solver.contradictory = lambda statement, effort: asked.update(statement.encode())
for _ in range(60):
    arithmetic.follows(notation.same(*draw.lookalikes()), [draw.truth(1), draw.geometry()])
print(asked.hexdigest())
"""
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script, seed],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "20000")
    )
    assert first == second
