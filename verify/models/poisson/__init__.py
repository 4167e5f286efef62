"""Poisson means, under the loss (d - lambda)^2 / lambda."""
