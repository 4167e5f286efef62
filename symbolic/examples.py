"""Examples 2.1 to 2.4 of Li (1981), each declared by its component and its prior alone."""

from sympy import Interval, Symbol, oo

from symbolic.families import laws
from symbolic.families.family import Family
from symbolic.symbols import theta, w

alpha0 = Symbol("alpha_0", positive=True)
"""The fixed shape of the prior in Examples 2.2 and 2.3."""
a = Symbol("a", positive=True)
"""The least value of w in Example 2.4."""

_POSITIVE, _UNIT = Interval.open(0, oo), Interval.open(0, 1)

NORMAL = Family("normal", laws.normal(theta, 1), laws.normal(0, (1 - w) / w), Interval.Lopen(0, 1))
POISSON_GAMMA = Family(
    "poisson-gamma", laws.poisson(theta), laws.gamma(alpha0, w / (1 - w)), _UNIT, {alpha0: _POSITIVE}
)
BERNOULLI_BETA = Family(
    "bernoulli-beta",
    laws.binomial(1, theta),
    laws.beta(alpha0, alpha0 * (1 - w) / w),
    _UNIT,
    {alpha0: _POSITIVE},
)
UNIFORM_GAMMA = Family(
    "uniform-gamma", laws.uniform(0, theta), laws.gamma(2, 1 / w), Interval(a, oo), {a: _POSITIVE}
)

EXAMPLES = {family.name: family for family in (NORMAL, POISSON_GAMMA, BERNOULLI_BETA, UNIFORM_GAMMA)}
"""By name, in the order of the thesis."""
