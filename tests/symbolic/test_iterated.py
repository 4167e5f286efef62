from sympy import Function, Rational, latex, symbols

from symbolic.integration.iterated import Over, flattened, on_two_points, same_integrals

u, v, c = symbols("u v c")
f, g = Function("f"), Function("g")


def test_linearity_and_order():
    left = Over(Over(c * f(u, v) + g(u) * g(v), u), v)
    assert same_integrals(left, c * Over(Over(f(u, v), v), u) + Over(Over(g(u) * g(v), v), u)) is True


def test_a_normalised_density_has_mass_one():
    assert same_integrals(Over(f(u, v) / Over(f(u, v), u), u), Rational(1)) is True


def test_an_inner_variable_does_not_capture_an_outer_one():
    nested = Over(g(u) * Over(f(u, v), u, v), u)
    assert same_integrals(nested, Over(g(u) * f(u, v), u, v)) is False


def test_a_product_left_unexpanded_is_no_counterexample():
    assert same_integrals(Over((c**2 + 2 * c + 1) * g(u), u), (c + 1) ** 2 * Over(g(u), u)) is True


def test_agreement_on_two_points_is_no_proof():
    assert same_integrals(Over(u**2 * g(u), u), Over(u * g(u), u)) is None
    assert same_integrals(Over(c, u), 2 * c) is None


def test_two_points():
    assert on_two_points(Over(g(u) + u, u)) == Rational(1, 2) + Rational(1, 3) + 1


def test_display():
    assert str(Over(f(u, v), u, v)) == "int[f(u, v)] du dv"
    assert latex(Over(c, u)) == r"\int \left[c\right]\,du"


def test_an_inner_integral_joins_the_outer_one():
    assert same_integrals(Over(c * g(u) * Over(f(u, v), v), u), c * Over(g(u) * f(u, v), v, u)) is True


def test_an_inner_integral_stays_apart_if_its_variable_is_in_use():
    free = Over(g(u) * g(v) * Over(f(u, v), v), u)
    assert flattened(free) == g(v) * Over(g(u) * f(u, v), u, v)
    for factor, variables in ((g(u, v), (u,)), (g(u), (u, v))):
        nested = Over(factor * Over(f(u, v), v), *variables)
        assert flattened(nested) == nested


def test_one_argument_written_in_two_ways_is_no_counterexample():
    assert same_integrals(Over(f(u, (c + 1) ** 2), u), Over(f(u, c**2 + 2 * c + 1), u)) is not False
    assert same_integrals(f((g(c) + 1) ** 2), f(g(c) ** 2 + 2 * g(c) + 1)) is not False
