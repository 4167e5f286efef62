"""Whatever the rules make, of any terms, must be true by an evaluator that shares none of their logic."""

from collections import Counter
from contextlib import suppress

import pytest

from tests.kernel.draws import DEFINITIONS, NAMES, NUMBERS, B, Draws, P, f, x
from tests.kernel.meaning import Meaning, Unsure
from verify.kernel import facts
from verify.kernel import notation as say
from verify.kernel.printing import text
from verify.kernel.terms import REAL, Refused, make, subterms


def shown(point):
    return {name.data: text(value) for name, value in point.items()}


def evaluated(fact, point):
    """Whether the fact could be evaluated at the point, and said something there. It must not be false."""
    of = Meaning(point, work=5000)
    try:
        if not all(map(of, fact.hypotheses)):
            return False
        holds = of(fact.proposition)
        telling = fact.proposition.op != "implies" or of(fact.proposition.args[0])
    except Unsure:
        return False
    assert holds, f"{fact.rule} made {text(fact.proposition)}, which is false at {shown(point)}"
    return telling


def _circumstances(draw, claim, point):
    """Propositions about the parts of a claim, in the order in which a proof would give them."""
    parts = [part for part in subterms(claim) if part.sort == REAL and part.op != "number"] or [x]
    for name in NAMES:
        value = point[name]
        signs = [name > 0, name < 0, name >= 0, say.integer(name)]
        yield from draw.choice([[say.equal(name, value)], [name <= value, name >= value], signs, signs, []])
    for part in draw.choices(parts, k=draw.randrange(4)):
        relation = draw.choice(["=", "same", "!=", "<", "<="])
        yield draw.choice(
            [make(relation, part, draw.choice([*NUMBERS, *parts])), part > 0, say.defined(part)]
        )


CLAIMS = {
    "lookalikes": lambda draw: make(draw.choice(["same", "same", "=", "<", "<=", "!="]), *draw.lookalikes()),
    "signs": lambda draw: make(draw.choice(["=", "<", "<="]), draw.real(2), draw.choice(NUMBERS[:5])),
    "logic": lambda draw: draw.truth(draw.choice([1, 1, 2])),
    "measures": Draws.geometry,
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", CLAIMS)
def test_arithmetic_derives_nothing_false_from_what_is_true(kind, seed):
    draw, outcomes = Draws(f"{kind} {seed}"), Counter()
    for _ in range(90):
        claim, point = CLAIMS[kind](draw), draw.point()
        of = Meaning(point, work=5000)
        try:
            given = [each if of(each) else ~each for each in _circumstances(draw, claim, point)]
            true, false = (claim, ~claim) if of(claim) else (~claim, claim)
        except Unsure:
            continue
        premises = [facts.assume(each) for each in given]
        with suppress(Refused):
            facts.by_arithmetic(false, premises)
            pytest.fail(f"{text(false)} from {[text(each) for each in given]}, at {shown(point)}")
        outcomes["refused"] += 1
        if seed == 0:
            with suppress(Refused):
                outcomes["proved"] += bool(facts.by_arithmetic(true, premises))
    assert outcomes["refused"] > 75
    assert seed or outcomes["proved"] > 30, "a kernel that refuses everything would pass"


def _value(draw, sort):
    return {
        "R": lambda: draw.real(draw.randrange(3)),
        "P": lambda: draw.truth(0),
        "R>R": lambda: draw.function(draw.randrange(3)),
        "R>P": lambda: say.function(x, draw.truth(0)),
    }[sort]()


def _step(draw, known):
    """A rule at random, with inputs that it often accepts and sometimes should not."""

    def fact(*ops):
        return draw.choice([each for each in known[-25:] if each.proposition.op in ops] or known[-10:])

    def like(term):
        return draw.choice([each for each in known if each.proposition is term] + [fact()])

    def first(of):
        return [*of.proposition.args, B][0]

    def general():
        a, b = draw.lookalikes()
        true = draw.choice(
            [say.defined(x), say.defined(a) >> say.same(a, b), f(x) < f(x) + 1, P(x) >> say.defined(x)]
        )
        return facts.by_arithmetic(true, [])

    name, any_fact = draw.choice([*NAMES, x, f, P, B]), fact()
    implication, equivalence, universal = fact("implies"), fact("iff"), fact("forall")
    return draw.choice(
        [
            lambda: facts.assume(draw.truth(draw.randrange(2))),
            lambda: facts.assume(make(draw.choice(["=", "same"]), draw.real(1), draw.real(1))),
            lambda: facts.assume(first(draw.choice([implication, equivalence]))),
            general,
            lambda: facts.discharge(draw.choice([*sorted(any_fact.hypotheses, key=text), B]), any_fact),
            lambda: facts.modus_ponens(implication, like(first(implication))),
            lambda: facts.rephrase(equivalence, like(draw.choice([*equivalence.proposition.args, B]))),
            lambda: facts.conjoin([any_fact, fact()]),
            lambda: facts.select(fact("and", "or"), draw.randrange(-1, 3)),
            lambda: facts.generalise(name, any_fact),
            lambda: facts.specialise(
                universal,
                _value(draw, first(universal).sort if universal.proposition.op == "forall" else REAL),
            ),
            lambda: facts.instantiate(any_fact, [name], [_value(draw, name.sort)]),
            lambda: facts.instantiate(any_fact, [f, x], [draw.function(1), draw.real(1)]),
            lambda: facts.replace(
                fact("=", "same", "iff", "<", "forall"), name, _value(draw, draw.choice("RP"))
            ),
            lambda: facts.unfold(_value(draw, draw.choice("RP")), draw.sample(DEFINITIONS, 4)),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_rules_composed_at_random_make_only_truths(seed):
    draw, known, met = Draws(seed), [facts.assume(B)], Counter()
    for _ in range(700):
        with suppress(Refused):
            fact = _step(draw, known)
            met[fact.rule] += sum(evaluated(fact, draw.point()) for _ in range(4))
            if fact.proposition.size < 60 and len(fact.hypotheses) < 3:
                known.append(fact)
    assert len(+met) >= 11


@pytest.mark.parametrize("seed", range(2))
def test_definitions_unfold_to_what_they_mean(seed):
    draw, count = Draws(seed), 0
    for _ in range(150):
        called = draw.choice(DEFINITIONS)
        term = called(*(_value(draw, each.sort) for each in called.args[:-1]))
        fact = facts.unfold(term, DEFINITIONS)
        count += sum(evaluated(fact, draw.point()) for _ in range(3))
    assert count > 350


@pytest.mark.parametrize("seed", range(2))
def test_derivatives_match_difference_quotients(seed):
    draw = Draws(seed)
    made = (facts.differentiate(x, draw.real(draw.choice([1, 2, 2]))) for _ in range(400))
    assert sum(evaluated(fact, draw.point()) for fact in made for _ in range(3)) > 500


@pytest.mark.parametrize("seed", range(2))
def test_limits_match_values_nearby(seed):
    draw = Draws(seed)
    terms = (draw.real(draw.choice([1, 2])) for _ in range(400))
    made = (
        facts.pass_to_the_limit(draw.approach(0), x, term, term.args[: draw.randrange(2)]) for term in terms
    )
    assert sum(evaluated(fact, draw.point()) for fact in made for _ in range(3)) > 400
