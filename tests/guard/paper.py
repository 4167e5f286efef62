"""Quantities of several kinds, and claims about them: true, false and unproved."""

from sympy import Abs, Derivative, Eq, Function, Interval, Max, Piecewise, exp, log, oo, sqrt, symbols

from verify import Beta, Gamma, Lebesgue, Mean, Normal, claim, define

x, y, u, p, theta = symbols("x y u p theta", real=True)
cut, a, b, se = symbols("cut a b se", positive=True)
k, n = symbols("k n", integer=True, nonnegative=True)
LINE, POSITIVE = Interval(-oo, oo), Interval.open(0, oo)

soft = define("soft", [x, cut], Max(x - cut, 0) - Max(-x - cut, 0))
hard = define("hard", [x, cut], Piecewise((x, Abs(x) > cut), (0, True)))
COUNTS = {n: Interval(0, oo), k: Interval(0, n), a: POSITIVE, b: POSITIVE}
proportion = define("p_hat", [k, n, a, b], Mean(p, p, Beta(a + k, b + n - k)), domain=COUNTS)
saturation = define("saturation", [a], 1 - exp(-a))
gap = define("gap", [a], sqrt(a**4 + 1) - a**2)
root = define("root", [p], sqrt(1 - p), domain={p: Interval(0, 1)})
size = define("size", [x, se], Mean(Abs(theta), theta, Normal(x, se**2)))
log_rate = define("log_rate", [a, b], Mean(log(theta), theta, Gamma(a, b)))
tilted = define("tilted", [x], Mean(u * exp(x * u), u, Lebesgue(0, 1)) / Mean(exp(x * u), u, Lebesgue(0, 1)))
nowhere = define("nowhere", [a], log(-a, evaluate=False))
law = define("law", [a], Normal(0, a))
of_a_rule = define("of_a_rule", [Function("f")(x)], Function("f")(1))

shrinks = claim("shrinks", "It shrinks.", Abs(soft(x, cut)) <= Abs(x), {x: LINE, cut: POSITIVE})
odd = claim("odd", "It is odd.", Eq(soft(-x, cut), -soft(x, cut)), {x: LINE, cut: POSITIVE})
rises = claim(
    "rises", "It rises.", soft(x, cut) <= soft(y, cut), {x: LINE, y: Interval(x, oo), cut: POSITIVE}
)
false = claim("false", "It is never negative.", soft(x, cut) >= 0, {x: LINE, cut: POSITIVE})
slope = claim("slope", "It rises.", Derivative(saturation(a), a) > 0, {a: POSITIVE})
