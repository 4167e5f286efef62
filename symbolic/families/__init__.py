"""Families of priors, and the laws that they are declared from."""
