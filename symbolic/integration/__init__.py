"""Integrals and sums in closed form."""
