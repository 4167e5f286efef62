"""A status above `argued`, and a refutation, come only from the statement itself."""

import json
from types import SimpleNamespace

import pytest
from flint import arb
from sympy import (
    Eq,
    FiniteSet,
    Function,
    Gt,
    Implies,
    Interval,
    Le,
    Lt,
    Rational,
    Symbol,
    exp,
    log,
    oo,
    simplify,
    sin,
    sqrt,
    symbols,
)

from tests.ledger.running import outcome, run, statuses
from verify import (
    Binomial,
    Finding,
    Finite,
    Gamma,
    Mean,
    Normal,
    Quantity,
    Twin,
    claim,
    define,
    fact,
    holds,
    settles,
    table,
    theorem,
)
from verify.kernel import facts
from verify.kernel.replay import Replay, document, verdicts
from verify.report.results import standing
from verify.tactics.lemmas import Lemma, claim_lemma

x, p, t = symbols("x p t", real=True)
m, Y = Symbol("m", integer=True, positive=True), Symbol("Y", integer=True)
SIZES, UNIT = {m: Interval(1, oo), p: Interval(0, 1)}, {p: Interval(0, 1)}
VALUE = 1 / (4 * (1 + sqrt(m)) ** 2)
MGF = Mean(exp(x), x, Normal(p, 1))
kept = SimpleNamespace(
    fix=claim("fix", "so", Le(1 - exp(-x), x))
)  # pytest would run a claim that a variable held
REFUTED = {"expect": "refuted", "finding": Finding("fix")}


def risk_of(estimate):
    return define("R", (m, p), Mean((estimate - p) ** 2, Y, Binomial(m, p)), says="The risk.")


risk = risk_of((Y + sqrt(m) / 2) / (m + sqrt(m)))
kept.constant = claim("constant", "so", Eq(risk(m, p), VALUE), SIZES)(lambda q: q.by(risk))


def small(by, **options):
    @claim("small", "so", Le(risk(m, p), Rational(1, 16)), SIZES, **options)
    def made(q):
        q.chain(risk(m, p), ("=", VALUE, "The lemma", by), ("<=", Rational(1, 16), "From m = 1 on"))

    return made


def replayed(*claims):
    file = Replay(document(outcome(*claims).proofs()).encode())
    return {
        id: v.status for id, v in verdicts({each["id"]: file.checked(each) for each in file.proofs}).items()
    }


def test_a_bare_claim_needs_no_proof_and_passes():
    record = run(kept.fix)["fix"]
    assert (record["status"], standing(record), record["twin"]) == ("proved", "passes", None)


def test_what_a_proof_rests_on_is_read_off_its_fact():
    record = run(small(kept.constant), kept.constant)["small"]
    assert (record["status"], record["rests_on"], record["gaps"]) == ("proved", ["constant"], [])
    first, second = record["derivation"]
    assert (first["left"]["text"], first["relation"], first["uses"]) == ("R(m, p)", "=", ["constant"])
    assert (second["left"], second["formula"]["text"], second["uses"]) == (None, "1/16", [])
    assert [(each["symbol"]["text"], each["says"]) for each in record["definitions"]] == [
        ("R(m, p)", "The risk.")
    ]
    assert replayed(small(kept.constant), kept.constant) == {"small": "proved", "constant": "proved"}


def test_a_textbook_theorem_makes_a_claim_and_its_users_reduced():
    cited = theorem("Dominated convergence").fact

    trusted = Lemma(facts.select(facts.conjoin([kept.constant.lemma.fact, cited]), 0), general=True)
    base = small(trusted)
    above = claim("above", "so", Le(risk(m, p), 1), SIZES)(lambda q: q.by(base))
    found = run(base, kept.constant, above)
    assert (found["small"]["status"], found["above"]["status"]) == ("reduced", "reduced")
    assert [each["name"] for each in found["above"]["trusts"]] == ["Dominated convergence"]


def test_a_link_of_prose_is_named_and_holds_down_all_that_uses_it():
    waved = claim("constant", "so", Eq(risk(m, p), VALUE), SIZES)(lambda q: q.argue(q.formula, "Plainly"))
    found = run(small(waved, expect="proved"), waved)
    assert [(r["status"], standing(r)) for r in found.values()] == [("argued", "passes"), ("argued", "fails")]
    assert found["constant"]["gaps"] == ["Plainly"]
    assert found["small"]["gaps"] == ["It rests on constant, which is only argued."]
    assert set(replayed(small(waved), waved).values()) == {"argued"}


def test_a_support_that_only_evidence_argues_is_prose_in_the_file_of_proofs():
    @claim("constant", "so", Eq(risk(m, p), VALUE), SIZES, expect="argued")
    def by_hand(s):
        yield fact("On paper", True)

    assert (
        statuses(small(by_hand), by_hand)
        == replayed(small(by_hand), by_hand)
        == dict.fromkeys(["small", "constant"], "argued")
    )


def test_a_claim_is_used_only_for_what_it_says():
    weaker = claim("constant", "so", Eq(risk(m, p), VALUE), SIZES | {m: Interval(5, oo)})(
        lambda q: q.by(risk)
    )
    assert "a statement that constant does not make" in run(small(kept.constant), weaker)["small"]["reason"]
    assert "not among the claims" in run(small(kept.constant))["small"]["reason"]
    assert replayed(small(kept.constant), weaker) == {"constant": "proved"}


def test_a_lemma_is_not_used_outside_its_range():
    lemma = claim("lemma", "so", Le(risk(m, p), VALUE), SIZES | {p: FiniteSet(0)})(lambda q: q.by(risk))
    misuse = claim("misuse", "so", Le(risk(m, p), VALUE), SIZES)(lambda q: q.use(lemma))
    assert statuses(lemma, misuse) == {"lemma": "proved", "misuse": "undecided"}


def test_proofs_that_use_each_other_prove_nothing():
    def leaning(id, other):
        return claim(id, "so", Eq(risk(m, p), VALUE), SIZES)(
            lambda q: q.by(claim_lemma(other, kept.constant.statement.term))
        )

    assert set(statuses(leaning("a", "b"), leaning("b", "a"), leaning("c", "c")).values()) == {"undecided"}


def test_a_changed_definition_fails_the_proofs_that_use_it():
    other = risk_of(Y / m)
    changed = claim("constant", "so", Eq(other(m, p), VALUE), SIZES)(lambda q: q.by(other))
    assert statuses(changed, small(kept.constant)) == {"constant": "refuted", "small": "undecided"}


def test_one_name_has_one_definition():
    other = risk_of(Y / m)
    usual = claim("usual", "so", Eq(other(m, p), p * (1 - p) / m), SIZES)(lambda q: q.by(other))
    assert sorted(statuses(kept.constant, usual).values()) == ["proved", "undecided"]


def test_a_proof_that_fails_shows_the_goal_that_is_left():
    record = run(
        claim("a", "so", Le(Mean(abs(x) ** 3, x, Normal(p, 1)) ** 2, Mean(x**6, x, Normal(p, 1))), UNIT)(
            lambda q: q.have(q.formula, "Clearly")
        )
    )["a"]
    assert standing(record) == "undecided"
    assert record["reason"].startswith("Clearly: no proof of E[")


@pytest.mark.parametrize(
    ("made", "reason"),
    [
        (claim("a", "so", Eq(Quantity("R"), 1)), "R has no definition"),
        (claim("a", "so")(lambda q: None), "has no formula"),
        (claim("a", "so", x**2 + 1 > x)(lambda q: [fact("it", True)]), "to give evidence, yield it"),
        (claim("a", "so", x > 7, {m: Interval(Rational(1, 3), Rational(1, 2))}), "yields no points"),
        (claim("a", "so", Implies((x > 1) & (x**2 < 1), x > 7)), "no point of its domain can meet"),
    ],
)
def test_what_says_nothing_is_undecided(made, reason):
    record = run(made)["a"]
    assert record["status"] == "undecided" and reason in record["reason"]


def test_evidence_beside_a_proof_can_only_stop_it():
    def beside(truth):
        def evidence(s):
            yield fact("Another route", truth)
            yield table("Risks", ["m"], [[1]])

        return run(claim("a", "so", x**2 + 1 > x, evidence=evidence))["a"]

    assert [beside(truth)["status"] for truth in (True, False, None)] == ["proved", "undecided", "undecided"]
    assert beside(True)["exhibits"][0]["title"] == "Risks"


def test_a_written_twin_of_a_proof_must_be_told_apart():
    def with_twin(value):
        twin = Twin("near", formula=Eq(risk(m, p), value))
        return run(claim("a", "so", Eq(risk(m, p), VALUE), SIZES, twin=twin)(lambda q: q.by(risk)))["a"]

    assert (with_twin(1 / (4 * m))["status"], with_twin(VALUE.expand())["status"]) == ("proved", "undecided")


def test_steps_that_miss_the_statement_do_not_save_it():
    @claim("a", "so", Le(x**2, 2 * x), {x: Interval.open(0, oo)})
    def narrow(s):
        yield holds("On a smaller range", x**2, "<=", 2 * x, {x: Interval(0, 1)})

    example = run(narrow)["a"]["counterexample"]
    at = Rational(example["at"]["x"])
    assert at > 2 and not example["argued"]
    assert [side["value"] for side in example["sides"]] == [str(at**2), str(2 * at)]


def test_sympys_word_on_a_hidden_zero_neither_proves_nor_refutes():
    def by_sympy(s):
        yield settles(fact("SymPy says so", simplify(s.formula)))

    sides = log(3 + 2 * sqrt(2)), 2 * log(1 + sqrt(2))
    found = statuses(
        *(claim(kind.__name__, "so", kind(*sides, evaluate=False))(by_sympy) for kind in (Gt, Eq))
    )
    assert found["StrictGreaterThan"] in ("argued", "undecided") and found["Equality"] != "refuted"


@pytest.mark.parametrize(
    "formula",
    [
        Eq(sqrt(x - 2) ** 3, (x - 2) * sqrt(x - 2), evaluate=False),
        1 / x > 0,
        Finite(Mean(1 / t, t, Gamma(1, 1))),
    ],
)
def test_an_undefined_term_neither_proves_nor_refutes(formula):
    assert statuses(claim("a", "so", formula, {x: Interval(0, 1)})) == {"a": "undecided"}


def test_quadrature_alone_fails_a_claim_but_does_not_refute_it():
    record = run(claim("a", "so", Eq(MGF, exp(p)), UNIT))["a"]
    assert (record["status"], standing(record), record["counterexample"]) == ("undecided", "fails", None)


def refutation(point, script=lambda q: q.have(Eq(MGF, exp(p + Rational(1, 2)))), **options):
    return claim("a", "so", Eq(MGF, exp(p)), UNIT, false_at={p: point}, **REFUTED, **options)(script)


def test_the_kernel_refutes_at_a_point_of_the_domain():
    record = run(refutation(0), kept.fix)["a"]
    assert (record["status"], record["counterexample"]["at"], record["counterexample"]["argued"]) == (
        "refuted",
        {"p": "0"},
        False,
    )
    (proof,) = [
        each
        for each in json.loads(document(outcome(refutation(0), kept.fix).proofs()))["proofs"]
        if each["id"] == "a"
    ]
    assert (
        proof["statement"].startswith("not (for all") and replayed(refutation(0), kept.fix)["a"] == "proved"
    )
    assert statuses(refutation(0, lambda q: None, because=exp(p) < MGF), kept.fix)["a"] == "refuted"


def test_a_refutation_needs_the_domain_a_contradiction_and_no_prose():
    assert "outside the domain" in run(refutation(2), kept.fix)["a"]["reason"]
    assert statuses(refutation(0, because=MGF > 0), kept.fix)["a"] == "undecided"
    waved = run(refutation(0, lambda q: q.argue(q.formula, "By Jensen")), kept.fix)["a"]
    assert (waved["status"], waved["counterexample"]["argued"], waved["gaps"]) == (
        "refuted",
        True,
        ["By Jensen"],
    )


@pytest.mark.parametrize(
    ("formula", "domain", "status"),
    [
        (sin(x) < x, {x: Interval(Rational(1, 10), 2)}, "certified"),
        (sin(x) < x, {x: Interval.open(Rational(1, 10), oo)}, "undecided"),
        (sin(x) < x, {x: Interval.Lopen(0, 2)}, "undecided"),
        (sin(x * m) < x * m, {m: Interval(1, 5), x: Interval(1 / (2 * m), 1)}, "certified"),
        (sin(m) < 1 - Rational(1, 10**4), {m: Interval.Ropen(1, 11)}, "certified"),
        (sin(m) > Rational(1, 10**4) - 1, {m: Interval(1, 11)}, "refuted"),
        (sin(x) + exp(-(10**8) * (x - Rational(7, 13)) ** 2) < 1, {x: Interval(0, 1)}, "refuted"),
        (Eq(sin(x), sin(x) + exp(-1000 * x), evaluate=False), {x: FiniteSet(1)}, "undecided"),
        (MGF > 1, {p: FiniteSet(0)}, "undecided"),
    ],
)
def test_only_balls_over_the_whole_domain_certify(formula, domain, status):
    assert statuses(claim("a", "so", formula, domain, expect="certified")) == {"a": status}


def test_a_quantity_is_enclosed_by_its_own_function_which_its_definition_must_bear_out():
    f = Function("f")

    def certified(enclose):
        mean = define("M", (f(x), p), Mean(exp(f(x)), x, Normal(p, 1)), enclosed_by=enclose)
        return claim("a", "so", Lt(mean(m * x, p), 3), {m: FiniteSet(1), p: FiniteSet(0, Rational(1, 3))})

    def right(line, p):
        exponent = line(p) + Rational(line(1) ** 2, 2)
        return (arb(exponent.p) / exponent.q).exp()

    assert statuses(certified(right)) == {"a": "certified"}
    mean = define("N", (p,), MGF, enclosed_by=lambda p: arb(1))
    assert statuses(claim("a", "so", Lt(mean(p), 2), {p: FiniteSet(1)}, expect="certified")) == {
        "a": "undecided"
    }
