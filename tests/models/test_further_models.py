"""Subspaces, unknown variance and Poisson means: risks against their definitions, and known theorems."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from flint import arb, ctx
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sympy import Integer, Symbol, exp

import verify
from symbolic.symbols import S, n
from verify.models.catalogue import risk_model
from verify.models.poisson.sums import Run, poisson_means
from verify.models.unknown_variance.model import UnknownVariance
from verify.reference import compound_risks as reference

# Each rule in a placeholder F, with the same rule in NumPy, and its kinks and jumps.
RULES = [
    ("min(1, 0.75/F)", lambda f: np.minimum(1, 0.75 / f), [0.75]),
    ("where(F < 2, 1, 0.5/F)", lambda f: np.where(f < 2, 1, 0.5 / f), [2]),
    (
        "where(F <= 3, 2, where(F >= 5, -1/F, 0.5))",
        lambda f: np.select([f <= 3, f >= 5], [2, -1 / f], 0.5),
        [3, 5],
    ),
    ("3/(F + 3) - exp(-F)", lambda f: 3 / (f + 3) - np.exp(-f), []),
]
each_rule = pytest.mark.parametrize(("rule", "phi", "kinks"), RULES, ids=range(len(RULES)))


@each_rule
@pytest.mark.parametrize("size", [1, 4])
def test_known_variance(rule, phi, kinks, size):
    found = verify.compound_risk(rule.replace("F", "S"), size, [0, 1, 6, 30], 10)
    true = [reference.normal_risk(phi, size, theta2, kinks) for theta2 in (0, 1, 6, 30)]
    assert list(map(float, found)) == pytest.approx(true, rel=1e-9)


@each_rule
@pytest.mark.parametrize(("size", "m", "theta2"), [(1, 4, 2), (5, 1, 0), (4, 12, 20)])
def test_unknown_variance(rule, phi, kinks, size, m, theta2):
    found = verify.compound_risk(rule.replace("F", "(S/V)"), size, theta2, 10, df=m)
    assert float(found) == pytest.approx(
        reference.unknown_variance_risk(phi, size, m, theta2, kinks), rel=1e-6
    )


@each_rule
@pytest.mark.parametrize("means", [[2.5], [0.25, 4], [1, 1, 0.125]], ids=str)
def test_poisson_means(rule, phi, kinks, means):
    found = verify.compound_risk(rule.replace("F", "S"), len(means), total=sum(means), model="poisson")
    assert float(found) == pytest.approx(reference.poisson_risk(phi, means), rel=1e-12)


def test_shrinking_to_a_line():
    generator, design = np.random.default_rng(1), np.vander(np.arange(7), 2)
    noise, theta = generator.normal(size=(100_000, 7)), np.array([9, 8, 9, 6, 7, 3, 4.0])
    distance = np.linalg.lstsq(design, theta)[1][0]
    fixed = reference.subspace_losses(lambda s: np.minimum(1, 3 / s), design, theta, noise)
    drawn = reference.subspace_losses(
        lambda s: np.minimum(1, 3 / s), design, generator.normal(size=noise.shape), noise
    )
    for losses, found in (
        (fixed, verify.compound_risk("plus(james_stein)", 7, distance, subspace=2)),
        (drawn - 0.5, verify.excess_risk("plus(james_stein)", 7, 0.5, subspace=2)),
    ):
        assert abs(losses.mean() - float(found)) < 4 * losses.std() / len(losses) ** 0.5 < 0.01


@pytest.mark.parametrize(
    "options", [{"df": 7}, {"df": 3, "subspace": 2}, {"model": "poisson"}, {"subspace": 1}], ids=str
)
@pytest.mark.parametrize("point", [Fraction(1, 2), Fraction(40)])
def test_the_mean_of_d_is_the_difference_of_the_risks(options, point):
    model = risk_model(**options)
    phis = [
        model.factor(rule.replace("F", "(S/V)" if "df" in options else "S"), 6) for rule, _, _ in RULES[1:3]
    ]
    d = model.difference(*(model.cut(phi, 6) for phi in phis), 6)
    with ctx.workprec(80):
        (first,), (second,) = (model.risks(phi, 6, [point], 40) for phi in phis)
        mean = sum(each.sign * model.share(each, d.degrees, point, 40) for each in d.segments) / 6
        assert mean.overlaps(first - second) and mean.rad() < 1e-8


@pytest.mark.parametrize(
    ("rule", "size", "options", "minimax"),
    [
        ("2*(n-2)/(m+2)*V/S", 5, {"df": 10}, True),
        ("(2*(n-2)/(m+2) + 1e-20)*V/S", 5, {"df": 10}, False),
        ("-1e-20*V/S", 5, {"df": 1}, False),
        ("plus(james_stein)", 3, {"df": 1}, True),
        ("james_stein*V/(V + 1e-9*S)", 4, {"df": 2, "subspace": 1}, False),
        ("1e-3", 5, {"df": 2}, False),
        ("8/(S+8)", 5, {"model": "poisson"}, True),
        ("8.5/(S+8.5)", 5, {"model": "poisson"}, False),
        ("(8+1e-12)/(S+8)", 5, {"model": "poisson"}, False),
        ("where(S < 3, 1, clevenson_zidek)", 5, {"model": "poisson"}, True),
        ("where(S <= 1, 2, 0)", 5, {"model": "poisson"}, False),
        ("1/(S+1)", 1, {"model": "poisson"}, False),
        ("2*james_stein", 6, {"subspace": 1}, True),
        ("(2*(n-3) + 1e-9)/S", 6, {"subspace": 1}, False),
        ("bayes(1)", 8, {"subspace": 2}, True),
        ("bayes(1)", 8, {"subspace": 3}, False),
    ],
    ids=str,
)
def test_minimax(rule, size, options, minimax):
    verdict = verify.is_minimax(rule, size, **options)
    assert bool(verdict) is minimax
    if not minimax:
        name, point = next(iter(verdict.witness.items()))
        assert verify.compound_risk(rule, size, **{name: point}, **options).lower > 1


def test_a_poisson_witness_is_a_real_parameter_and_only_counts_matter():
    assert Fraction(verify.is_minimax("3", 2, model="poisson").witness["total"]) > 0
    same = verify.dominates("where(1.2 < S < 1.8, 9, 1/S)", "1/S", 4, model="poisson")
    assert not same and same.witness is None
    assert verify.compound_risk("sqrt(S - 1)/S^2", 2, total=0, model="poisson") == verify.compound_risk(
        "0", 2, total=0, model="poisson"
    )
    with pytest.raises(verify.InputError, match="undefined at S = 1"):
        verify.compound_risk("1/(S - 1)", 2, total=1, model="poisson")
    with pytest.raises(verify.InputError, match="not for Poisson"):
        verify.is_minimax("bayes(1)", 5, model="poisson")


@settings(max_examples=8, phases=[Phase.generate])
@given(st.sampled_from([{"df": 3}, {"df": 20}, {"model": "poisson"}]), st.integers(2, 7), st.data())
def test_no_verdict_contradicts_the_risks(options, size, data):
    """The risks of the unknown variance use no identity, and those of counts are tested above."""
    f = "(S/V*m)" if "df" in options else "S"
    cut, top, c, b = (data.draw(st.integers(0, most)) / 2 for most in (12, 3, 4 * size, 8))
    rule = f"where({f} <= {cut}, {top}, {c}/({f} + {b} + 0.5))"
    verdict, model = verify.is_minimax(rule, size, **options), risk_model(**options)
    risks = model.enclose(rule, size, [f"{1.6**k - 1:.3g}" for k in range(12)], 8)
    assert all(risk.lower <= 1 for risk in risks) if verdict else verdict.witness["risk"].lower > 1
    assert max(risk.lower for risk in risks) <= verify.max_risk(rule, size, 4, **options).upper


@pytest.mark.parametrize("bits", [3, 60])
@pytest.mark.parametrize("mean", [Fraction(1, 10**9), Fraction(7), Fraction(10**5), Fraction(10**40)])
def test_poisson_sums_hold_what_they_leave_out(mean, bits):
    with ctx.workprec(300):
        t = arb(mean.numerator) / mean.denominator
        known = [(S**2, t * (t + 1)), (1 / (S + 1), -(-t).expm1() / t - (-t).exp())]
        known += [(exp(S), (t * (arb(1).exp() - 1)).exp() - (-t).exp())] * (mean < 10)
        for formula, true in known:
            (found,) = poisson_means([Run(1, None, formula)], [mean], bits)
            assert found.overlaps(true) and found.rel_accuracy_bits() > bits - 4
        assert poisson_means([Run(2, 2, Integer(6))], [mean], bits)[0].overlaps(3 * t * t * (-t).exp())


def test_infinite_risks():
    assert verify.compound_risk("S/V", 5, 1, df=4).is_infinite
    assert not verify.compound_risk("S/V", 5, 1, 5, df=5).is_infinite
    assert verify.compound_risk("exp(S^2/9)", 5, total=1, model="poisson").is_infinite


@pytest.mark.parametrize("options", [{}, {"df": 10}], ids=str)
def test_the_far_end_of_the_range_is_reached(options):
    found = verify.compound_risk("plus(james_stein)", 5, "1e300", **options)
    assert 1 in found and found.upper - found.lower < 1e-30


def test_the_unbiased_estimates_take_symbols():
    c, m, k = Symbol("c", real=True), Symbol("m", positive=True), Symbol("k", integer=True)
    model = UnknownVariance(subspace=k, df=m)
    found = model.sure(model.factor("c*V/S", constants=["c"]), n)
    assert sympy.simplify(found - c * ((m + 2) * c - 2 * (n - k - 2)) / S) == 0
    assert model.powers(n) == (-(n - k + 2) / 4, -(n - k) / 2, m / 4, (m - 2) / 4)
