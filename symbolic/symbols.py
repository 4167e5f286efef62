"""The symbols of Li (1981), shared so that expressions from different modules combine."""

from sympy import Symbol

n = Symbol("n", integer=True, positive=True)
"""The number of observations."""
S = Symbol("S", positive=True)
"""The sum of their squares."""
V = Symbol("V", positive=True)
"""Where the variance is unknown, an independent sum of squares that estimates it."""
w = Symbol("w", positive=True)
"""The marginal precision of an observation (the thesis's omega)."""
alpha = Symbol("alpha", positive=True)
"""The shape of the Beta(alpha, 1) prior on w."""
x = Symbol("x", real=True)
"""One observation."""
theta = Symbol("theta", real=True)
"""Its mean."""
